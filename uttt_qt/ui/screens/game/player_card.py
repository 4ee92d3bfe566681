"""A player's card: face, name, mark, status and wins."""

from PySide6.QtWidgets import QFrame

from uttt_qt import wording
from uttt_qt.i18n import _, format_number, ngettext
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
        self.score = Label(scale=1.2, bold=True, wrap=False, centred=True)
        self._unit = Label(kind="muted", scale=0.8, wrap=False, centred=True)
        self.score.setFixedHeight(em(1.2))
        words = column(self.name, row(self.icon, self.status, spacing=5), spacing=0)
        layout = row(
            self.face,
            words,
            column(self.score, self._unit, spacing=0),
            spacing=10,
            grow=words,
            margin=(9, 3, 12, 4),
        )
        self.setLayout(layout)

    def show_player(self, live: LiveGame, person: int) -> None:
        mark = live.lineup.marks[person]
        seat, game, tally = live.lineup.seat(mark), live.game, live.score.tally
        is_to_move = not game.outcome and game.position.turn is mark
        has_won = game.outcome is not None and game.outcome.winner is mark
        facts = [wording.level_name(seat.level) if seat.level else seat.opponent]
        if live.lineup.seat(mark.other).is_remote and not is_to_move:
            # Translators: on the card of the player at this machine, in a game with a friend.
            facts.append(_("You"))
        if has_won:
            facts.append(_("Winner"))
        elif is_to_move and not live.pause:
            # Nobody knows whether a friend elsewhere is thinking, or even there.
            other = _("To move") if seat.is_remote else _("Thinking…")
            facts.append(_("Your turn") if seat.is_local_human else other)
        # A game that is on no scoreboard still counts its own shots.
        shots = tally.shots[person] + game.shots(mark) * (SERIES_TAG not in live.model.tags)
        if shots and game.rules.penalty is Penalty.DRINK:
            facts.append(ngettext("{count} shot", "{count} shots", shots))
        set_kind(self, f"{mark.value}-card" if is_to_move or has_won else "card")
        self.face.show_seat(seat, mark)
        self.icon.show_mark(mark)
        self.name.setText(live.lineup.shown_names[mark])
        self.status.setText(" · ".join(filter(None, facts)))
        self.score.setText(format_number(tally.wins[person]))
        self.score.setAccessibleName(ngettext("{count} win", "{count} wins", tally.wins[person]))
        # Translators: it stands under the number of games that a player has won.
        self._unit.setText(_("won"))
