"""The card on which a game is set up. It is the same size for every kind of game."""

from itertools import pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QStackedLayout, QWidget

from uttt_qt import wording
from uttt_qt.engine.levels import LADDER, Level
from uttt_qt.i18n import Words, _
from uttt_qt.options import Opponent
from uttt_qt.play.scoreboard import series_by_pairing
from uttt_qt.play.services import Services
from uttt_qt.players.level_ratings import level_rating
from uttt_qt.players.lineup import computer_seat
from uttt_qt.players.ratings import last_rated
from uttt_qt.rules import Mark
from uttt_qt.session.pair_choice import PairChoice
from uttt_qt.storage.players import Chair
from uttt_qt.ui.dialogs.rules_button import RulesButton
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.art import Badge
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.faces import Face
from uttt_qt.ui.kit.player_picker import PlayerPicker
from uttt_qt.ui.kit.slider import StopSlider
from uttt_qt.ui.kit.toggle import Toggle
from uttt_qt.ui.kit.widgets import STRETCH, Label, LineLabel, column, em, holder, row, set_kind

PICTURES = {
    Opponent.COMPUTER: ("computer", "x"),
    Opponent.HUMAN: ("people", "o"),
    Opponent.NETWORK: ("globe", "hint"),
}


def _field(title: Words, control: QWidget) -> QWidget:
    label = LineLabel("muted", scale=0.86)
    follow_appearance(label, lambda: label.setText(title()))
    control.setMinimumWidth(em(5))
    layout = column(label, control, spacing=2, grow=control)
    field = holder(layout)
    field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return field


class SetUpCard(QFrame):
    play_requested = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__()
        set_kind(self, "card")
        self._services, self._settings = services, services.settings
        store, self._is_roomy = self._settings, True
        self._face, self._badge = Face(em(3)), Badge("people", "o", em(3))
        self.title, self.score = LineLabel(scale=1.25, bold=True), Label(kind="muted", wrap=False)
        self.about = Label(kind="muted", scale=0.95)
        self.about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.match_me = Toggle(lambda: _("Match me"))
        self.match_me.clicked.connect(self._switch_matching)
        self.rating = Label(kind="muted", wrap=False)
        heading = row(self.title, self.rating, self.score, STRETCH, self.match_me, spacing=12)
        heading.setStretch(0, 1000)
        self._header = holder(
            row(self._face, self._badge, column(heading, self.about, spacing=0), spacing=14)
        )

        self.level = StopSlider(
            len(LADDER) - 1,
            lambda: {LADDER.index(level): name for level, name in wording.named_levels().items()},
        )
        self.level.valueChanged.connect(self._choose_level)
        self.first = self._picker("player1", lambda: _("First player"))
        self.second = self._picker("player2", lambda: _("Second player"))
        pair = row(
            _field(lambda: _("First player"), self.first),
            _field(lambda: _("Second player"), self.second),
        )
        network = Label(
            lambda: _("One of you sends an invitation, and the other pastes it."), "muted"
        )
        self._middle = QStackedLayout()

        self.player = self._picker("player1", lambda: _("Playing as"))
        self.rules = RulesButton(
            PairChoice(services.players, lambda: services.pair(store.values.opponent), self)
        )
        self._player_field = _field(lambda: _("Playing as"), self.player)
        fields = row(
            self._player_field,
            _field(lambda: _("Rules"), self.rules),
        )
        for place, share in enumerate((3, 4)):
            fields.setStretch(place, share)
        self.play_button = Button(None, self.play_requested.emit, "primary", "start")
        self._column = column(self._header, self._middle, fields, self.play_button)
        self.setLayout(self._column)
        # A stack shows its first page at once: as a window, unless the stack is in one.
        for page in (holder(column(self.level)), holder(pair), network):
            self._middle.addWidget(page)
        order = (self.match_me, self.level, self.first, self.second, self.player)
        for control, following in pairwise((*order, self.rules, self.play_button)):
            self.setTabOrder(control, following)
        store.changed.connect(self.refresh)
        services.players.changed.connect(self.refresh)
        follow_appearance(self, self.refresh)

    @property
    def _chosen_level(self) -> Level | None:
        return self._services.players.level_of(self._services.player)

    def _picker(self, chair: Chair, name: Words) -> PlayerPicker:
        picker, store = PlayerPicker(name), self._services.players

        def show() -> None:
            picker.show_players(self._services.on_show(), store.seated(chair))

        picker.chosen.connect(lambda player: store.seat(chair, player.name))
        store.changed.connect(show)
        follow_appearance(picker, show)
        return picker

    def set_roomy(self, is_roomy: bool) -> None:
        side, margin = (em(3.8), 16) if is_roomy else (em(2.4), 8)
        for picture in (self._face, self._badge):
            picture.setFixedSize(side, side)
        self._header.setFixedHeight(max(side, em(2.6)))
        self.title.setContentsMargins(0, 2 * is_roomy, 0, 0)
        self._column.setContentsMargins(margin + 2, margin, margin + 2, margin)
        self._column.setSpacing(12 if is_roomy else 6)
        self.play_button.setMinimumHeight(em(2.4 if is_roomy else 2))
        if is_roomy != self._is_roomy:
            self._is_roomy = is_roomy
            self.refresh()

    def refresh(self) -> None:
        saved, level = self._settings.values, self._services.level
        kind, is_computer = saved.opponent, saved.opponent is Opponent.COMPUTER
        lineup = self._services.new_lineup(level if is_computer else Opponent.HUMAN, Mark.X)
        title, about = {
            Opponent.COMPUTER: (wording.level_name(level), self._about_the_level()),
            Opponent.HUMAN: (
                wording.lineup_title(lineup.first.shown_name, lineup.shown_pair[1]),
                _("Take turns on this machine."),
            ),
            Opponent.NETWORK: (_("A friend elsewhere"), _("Play a friend who has this app.")),
        }[kind]
        self.title.setText(title)
        self.title.setMaximumWidth(round(self.title.fontMetrics().horizontalAdvance(title) * 1.08))
        rating, own = wording.rating(level_rating(level)), self._own_rating()
        # A low window has no line for the player's own rating, which then replaces the score.
        has_both = is_computer and bool(own) and not self._is_roomy
        both = _("Rating {rating} · Yours: {own}", rating=rating, own=own)
        self.rating.show_text(
            both if has_both else _("Rating {rating}", rating=rating) * is_computer
        )
        self.about.setText(about)
        self._face.show_seat(computer_seat(level), Mark.O)
        self._badge.icon, self._badge.colour = PICTURES[kind]
        self._badge.update()
        self._face.setVisible(is_computer)
        self._badge.setVisible(not is_computer)
        self._middle.setCurrentIndex(list(PICTURES).index(kind))
        self.match_me.setVisible(is_computer)
        self.match_me.setChecked(self._chosen_level is None)
        self.match_me.setToolTip(_("Picks the level for an even game, from your rating."))
        self.level.setValue(LADDER.index(level))
        self.level.setAccessibleName(_("Level: {level}", level=wording.level_name(level)))
        self.level.setAccessibleDescription(about)
        self._player_field.setVisible(kind is not Opponent.HUMAN)
        self.rules.refresh()
        self.play_button.setText(_("Invite or join") if kind is Opponent.NETWORK else _("Play"))

        series = series_by_pairing(self._services, lineup).values()
        wins = self._services.library.pair_tally(series).wins
        has_score = any(wins) and kind is not Opponent.NETWORK and not has_both
        self.score.show_text(
            _("Score: {first} to {second}", first=wins[0], second=wins[1]) * has_score
        )

    def _own_rating(self) -> str:
        last = last_rated(self._services.history.results(self._services.player.id))
        return wording.rating(last.rating.value) if last else ""

    def _about_the_level(self) -> str:
        lines = [wording.level_summary(self._services.level)]
        if own := self._own_rating():
            lines.append(_("Your own rating is {rating}.", rating=own))
        elif self._chosen_level is None:
            lines.append(_("Match me starts low, and moves up as you win."))
        return "\n".join(lines if self._is_roomy else lines[:1])

    def _switch_matching(self, is_on: bool) -> None:
        self._services.players.choose_level(None if is_on else self._services.level)

    def _choose_level(self, place: int) -> None:
        if LADDER[place] is not self._services.level:
            self._services.players.choose_level(LADDER[place])
