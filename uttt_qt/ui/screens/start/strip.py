"""The strip at the top of the start screen: a game to continue, the tutorial, or else a tip."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.players.lineup import Lineup
from uttt_qt.rules.game import next_number
from uttt_qt.storage.library import StoredGame
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.actions import Actions
from uttt_qt.ui.kit.buttons import ActionButton, Button
from uttt_qt.ui.kit.widgets import Label, em, row, set_kind

if TYPE_CHECKING:
    from uttt_qt.net.online.summary import OnlineSummary

_MOST_NAMES = 3


class Strip(QFrame):
    """It is always there, so that nothing below it moves when a game is found."""

    continue_requested = Signal(object)  # Path
    online_requested = Signal(object)  # Path
    list_requested = Signal()

    def __init__(self, settings: SettingsStore, actions: Actions) -> None:
        super().__init__()
        self._settings = settings
        self._unfinished: StoredGame | None = None
        self._online: OnlineSummary | None = None
        self.text = Label()
        self.list_button = Button(None, self.list_requested.emit, "", "globe")
        self.continue_button = Button(lambda: _("Continue"), self._continue, "", "start")
        self.tutorial_button = ActionButton(actions.tutorial, "", "learn")
        self.dismiss_button = Button(
            lambda: _("No, thanks"), lambda: settings.update(offer_tutorial=False), "icon", "close"
        )
        self._manual_button = ActionButton(actions.manual, "", "help")
        buttons = (
            self.list_button,
            self.continue_button,
            self.tutorial_button,
            self._manual_button,
        )
        layout = row(
            self.text,
            *buttons,
            self.dismiss_button,
            spacing=6,
            grow=self.text,
            margin=(14, 0, 5, 0),
        )
        self.setLayout(layout)

    def set_roomy(self, is_roomy: bool) -> None:
        self.setFixedHeight(em(3 if is_roomy else 2.5))

    def offer(
        self, unfinished: StoredGame | None, online: list["OnlineSummary"], is_unsent: bool
    ) -> None:
        """A game at this machine stays in front if it is the newest. Online ones are counted."""
        if unfinished and any(each.path == unfinished.path for each in online):
            unfinished = None
        live = [each for each in online if each.is_live]
        pressing = [each for each in live if each.is_pressing]
        self._unfinished, self._online = unfinished, live[0] if live and not unfinished else None
        has_game = bool(unfinished or live)
        offers_tutorial = self._settings.values.offer_tutorial and not has_game
        is_tip = not (has_game or offers_tutorial)
        self.list_button.setVisible(len(live) > bool(self._online))
        self.list_button.setText(
            _("Your move online: {count}", count=len(pressing))
            if pressing and unfinished
            else _("Online games: {count}", count=len(live))
        )
        is_unsent = is_unsent and self._online is not None and not pressing
        set_kind(self, "card" if is_tip else "notice" if is_unsent else "hint")
        self.continue_button.setVisible(has_game)
        self.tutorial_button.setVisible(offers_tutorial)
        self.dismiss_button.setVisible(offers_tutorial)
        self._manual_button.setVisible(is_tip)
        if unfinished:
            self.text.setText(self._describe(unfinished))
        elif len(pressing) > 1:
            names = [each.friend for each in pressing[:_MOST_NAMES]]
            names += ["…"] * (len(pressing) > _MOST_NAMES)
            self.text.setText(_("Your move against {name}, online", name=", ".join(names)))
        elif is_unsent:
            self.text.setText(_("Something has not been sent to your friend yet."))
        elif self._online:
            self.text.setText(self._online.summary)
        elif offers_tutorial:
            self.text.setText(_("New here? Learn the game in two minutes."))
        else:
            self.text.setText(_("Before every move, look at the board it sends to."))

    @staticmethod
    def _describe(unfinished: StoredGame) -> str:
        lineup, game = Lineup.from_tags(unfinished.record.tags), unfinished.record.game
        first, second = (
            lineup.shown_pair[0],
            wording.seat_name(lineup.shown_pair[1], lineup.second.level),
        )
        number = next_number(game.steps[-1] if game.steps else None, game.position.turn)
        return _(
            "{first} against {second}, move {number}", first=first, second=second, number=number
        )

    def _continue(self) -> None:
        if self._unfinished:
            self.continue_requested.emit(self._unfinished.path)
        elif self._online:
            self.online_requested.emit(self._online.path)
