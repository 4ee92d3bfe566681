"""Says which servers a game passes through, and what they see, before it is begun."""

from collections.abc import Callable

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from uttt_qt.errors import NetworkError
from uttt_qt.i18n import _
from uttt_qt.net.relay.address import PUBLIC_RELAY, PUBLIC_RELAY_TERMS, chosen_mailboxes, short_name
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.widgets import STRETCH, Label, column, row


class PrivacyNote(QWidget):
    def __init__(self, settings: SettingsStore) -> None:
        super().__init__()
        self._settings, self.text = settings, Label(kind="muted", scale=0.86)
        self.terms_button = Button(
            lambda: _("Terms of {relay}", relay=short_name(PUBLIC_RELAY)),
            lambda: QDesktopServices.openUrl(QUrl(PUBLIC_RELAY_TERMS)),
            "link",
        )
        self.setLayout(column(self.text, row(self.terms_button, STRETCH), spacing=0))

    def show_relay(self, choose: Callable[[], str]) -> None:
        """It takes no room without one."""
        relay = ""
        try:
            relay = choose()
            said = self._about(relay) if relay else ""
        except NetworkError as error:
            said = str(error)
        self.text.setText(said)
        self.terms_button.setVisible(relay == PUBLIC_RELAY)
        self.setVisible(bool(said))

    def _about(self, relay: str) -> str:
        said = _(
            "Moves are encrypted, and pass through {relay}, which sees only your internet "
            "addresses and when you play.",
            relay=short_name(relay),
        )
        if mailboxes := chosen_mailboxes(self._settings.values, relay):
            names = ", ".join(map(short_name, mailboxes))
            more = _(
                "A slow move also waits in mailboxes, which see the same: {names}.", names=names
            )
            return f"{said} {more}"
        return said
