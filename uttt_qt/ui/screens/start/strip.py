"""Offers an online game to continue, or else the tutorial to a newcomer."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from uttt_qt.i18n import _
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.actions import Actions
from uttt_qt.ui.kit.buttons import ActionButton, Button
from uttt_qt.ui.kit.widgets import Label, row, set_kind

if TYPE_CHECKING:
    from uttt_qt.net.summary import OnlineSummary

_MOST_NAMES = 3


class Strip(QFrame):
    online_requested = Signal(object)  # Path

    def __init__(self, settings: SettingsStore, actions: Actions) -> None:
        super().__init__()
        self._settings = settings
        self._online: OnlineSummary | None = None
        self.text = Label()
        self.continue_button = Button(lambda: _("Continue"), self._continue, "", "start")
        self.tutorial_button = ActionButton(actions.tutorial, "", "learn")
        self.dismiss_button = Button(
            lambda: _("No, thanks"), lambda: settings.update(offer_tutorial=False), "icon", "close"
        )
        parts = (self.text, self.continue_button, self.tutorial_button, self.dismiss_button)
        self.setLayout(row(*parts, spacing=6, grow=self.text, margin=(8, 4, 8, 4)))

    def offer(self, live: list["OnlineSummary"], is_unsent: bool, is_new: bool) -> None:
        """`live` has the online games that go on, the most pressing first."""
        pressing = [each for each in live if each.is_pressing]
        self._online = live[0] if live else None
        offers_tutorial = self._settings.values.offer_tutorial and is_new and not live
        is_unsent = is_unsent and bool(live) and not pressing
        set_kind(self, "notice" if is_unsent else "hint")
        self.setVisible(bool(live) or offers_tutorial)
        self.continue_button.setVisible(bool(live))
        self.tutorial_button.setVisible(offers_tutorial)
        self.dismiss_button.setVisible(offers_tutorial)
        if len(pressing) > 1:
            names = [*dict.fromkeys(each.friend for each in pressing)]
            names[_MOST_NAMES:] = ["…"] * (len(names) > _MOST_NAMES)
            self.text.setText(_("Your move against {name}", name=", ".join(names)))
        elif is_unsent:
            self.text.setText(_("Something has not been sent to your friend yet."))
        elif self._online:
            self.text.setText(self._online.summary)
        else:
            self.text.setText(_("New here? Learn the game in two minutes."))

    def _continue(self) -> None:
        if self._online:
            self.online_requested.emit(self._online.path)
