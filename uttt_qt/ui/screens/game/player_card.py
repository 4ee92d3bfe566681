"""A player's card: face, name, mark, status, clock and boards won."""

from collections.abc import Iterator

from PySide6.QtWidgets import QFrame

from uttt_qt import wording
from uttt_qt.i18n import _, format_number, join_facts, ngettext
from uttt_qt.play.live_game import LiveGame
from uttt_qt.players.scores import SERIES_TAG
from uttt_qt.rules import Penalty
from uttt_qt.ui.kit.art import MarkIcon
from uttt_qt.ui.kit.faces import Face
from uttt_qt.ui.kit.widgets import Label, LineLabel, column, em, row, set_kind


class PlayerCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.face, self.icon = Face(em(1.9)), MarkIcon(em(0.75))
        self.name = LineLabel(bold=True)
        self.status = LineLabel("muted", scale=0.9)
        self.boards = Label(scale=1.2, bold=True, wrap=False, centred=True)
        self._unit = Label(kind="muted", scale=0.8, wrap=False, centred=True)
        self.boards.setFixedHeight(em(1.2))
        self.clock = Label(kind="clock", scale=1.1, bold=True, wrap=False, centred=True)
        self.clock.setFixedHeight(em(1.6))
        words = column(self.name, row(self.icon, self.status, spacing=5), spacing=0)
        layout = row(
            self.face,
            words,
            self.clock,
            column(self.boards, self._unit, spacing=0),
            spacing=10,
            grow=words,
            margin=(9, 3, 12, 4),
        )
        self.setLayout(layout)

    def show_player(self, live: LiveGame, person: int) -> None:
        mark = live.lineup.marks[person]
        seat, game = live.lineup.seat(mark), live.game
        is_to_move = not game.outcome and game.position.turn is mark
        has_won = game.outcome is not None and game.outcome.winner is mark
        set_kind(self, f"{mark.value}-card" if is_to_move or has_won else "card")
        self.face.show_seat(seat, mark)
        self.icon.show_mark(mark)
        self.name.setText(live.lineup.shown_names[mark])
        self.status.setText(join_facts(_facts(live, person)))
        boards = live.model.cursor.node.position.boards_of(mark).bit_count()
        self.boards.setText(format_number(boards))
        self.boards.setAccessibleName(_("Boards won: {count}", count=boards))
        # Translators: it stands under the number of small boards that a player has won.
        self._unit.setText(_("Boards"))
        self.show_time(live, person)

    def show_time(self, live: LiveGame, person: int) -> None:
        left = live.loop.time_left(mark := live.lineup.marks[person])
        is_short = live.loop.game_clock.is_nearly_up and mark is live.game.position.turn
        self.clock.show_text("" if left is None else wording.clock_time(left))
        set_kind(self.clock, "short-clock" if is_short else "clock")
        name = _("{time} left", time=self.clock.text())
        if name != self.clock.accessibleName():
            self.clock.setAccessibleName(name)


def _facts(live: LiveGame, person: int) -> Iterator[str]:
    mark = live.lineup.marks[person]
    seat, game = live.lineup.seat(mark), live.game
    if seat.level:
        yield _("Level {number}", number=seat.level.number)
    else:
        yield _("Other engine") if seat.is_outside_engine else seat.opponent
    is_to_move = not game.outcome and game.position.turn is mark
    if live.lineup.seat(mark.other).is_remote and not is_to_move:
        # Translators: on the card of the player at this machine, in a game with a friend.
        yield _("You")
    if game.outcome and game.outcome.winner is mark:
        yield _("Winner")
    elif is_to_move and not live.pause:
        # Nobody knows whether a friend elsewhere is thinking, or even there.
        other = _("To move") if seat.is_remote else _("Thinking…")
        yield _("Your turn") if seat.is_local_human else other
    # A game that is on no scoreboard still counts its own shots.
    shots = live.score.tally.shots[person] + game.shots(mark) * (SERIES_TAG not in live.model.tags)
    if shots and game.rules.penalty is Penalty.DRINK:
        yield ngettext("{count} shot", "{count} shots", shots)
