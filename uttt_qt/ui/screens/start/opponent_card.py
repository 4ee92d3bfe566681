"""The level that the seated player will play next."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from uttt_qt import wording
from uttt_qt.engine.levels import LADDER
from uttt_qt.i18n import _, join_facts
from uttt_qt.options import Opponent
from uttt_qt.play.services import Services
from uttt_qt.players.level_names import level_name
from uttt_qt.players.level_ratings import level_rating
from uttt_qt.players.lineup import computer_seat
from uttt_qt.players.ratings import is_provisional, last_rated
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.dots import Dots
from uttt_qt.ui.kit.faces import Face
from uttt_qt.ui.kit.toggle import Toggle
from uttt_qt.ui.kit.widgets import LineLabel, column, em, row, set_kind
from uttt_qt.ui.screens.start.pair_controls import PairControls


class OpponentCard(QFrame):
    play_requested = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__()
        set_kind(self, "card")
        self._services, self._face = services, Face(em(3.8))
        self.caption = LineLabel("muted", scale=0.9)
        self.title, self.about = LineLabel(scale=1.4, bold=True), LineLabel(scale=0.95)
        self.play_button = Button(lambda: _("Play"), self.play_requested.emit, "primary", "start")
        self.play_button.setMinimumSize(em(6), em(2.5))
        words = column(self.caption, self.title, self.about, spacing=0)
        top = row(self._face, words, self.play_button, spacing=14, grow=words)
        self.level, self.match_me = Dots(len(LADDER)), Toggle(lambda: _("Match me"))
        self.level.valueChanged.connect(self._choose_level)
        self.match_me.clicked.connect(self._switch_matching)
        self.pair = PairControls(services, Opponent.COMPUTER, self.match_me)
        self._column = column(top, self.level, self.pair)
        self.setLayout(self._column)

    def set_roomy(self, is_roomy: bool) -> None:
        side, margin = (em(3.8), 16) if is_roomy else (em(3), 7)
        self._face.setFixedSize(side, side)
        self._column.setContentsMargins(margin + 4, margin, margin + 4, margin)
        self._column.setSpacing(12 if is_roomy else 4)

    def refresh(self) -> None:
        services = self._services
        level, results = services.roster.level, services.history.results(services.player.id)
        name, about = level_name(level), wording.level_summary(level)
        facts = [
            _("Your next opponent"),
            _("Rating {rating}", rating=wording.rating(level_rating(level))),
        ]
        if last := last_rated(results):
            own = wording.rating(last.rating.value)
            is_new = is_provisional(results)
            facts.append(
                _("Yours: {own} (provisional)", own=own) if is_new else _("Yours: {own}", own=own)
            )
        self.caption.setText(join_facts(facts if last else facts[:1]))
        self.title.setText(name)
        self.about.setText(about)
        self._face.show_seat(computer_seat(level))
        self.match_me.setChecked(services.players.level_of(services.player) is None)
        self.match_me.setToolTip(_("Picks the level for an even game, from your rating."))
        won = {each.level for each in results if each.points == 1 and not each.opposition}
        self.level.ticked = [place for place, each in enumerate(LADDER) if each.value in won]
        self.level.setValue(LADDER.index(level))
        self.level.setAccessibleName(_("Level: {level}", level=name))
        self.level.setAccessibleDescription(about)
        self.level.update()
        self.pair.refresh()

    def _switch_matching(self, is_on: bool) -> None:
        self._services.players.choose_level(None if is_on else self._services.roster.level)

    def _choose_level(self, place: int) -> None:
        if LADDER[place] is not self._services.roster.level:
            self._services.players.choose_level(LADDER[place])
