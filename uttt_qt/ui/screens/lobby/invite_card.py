"""Making an invitation, and waiting for the friend to use it."""

from PySide6.QtGui import QGuiApplication

from uttt_qt.i18n import _
from uttt_qt.net.relay.address import chosen_relay
from uttt_qt.session.lobby import Lobby, LobbyRole
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.speech import announce
from uttt_qt.ui.kit.status import StatusLine
from uttt_qt.ui.kit.widgets import Label, card, column, em, holder, row
from uttt_qt.ui.screens.lobby.parts import Card, code_label, heading, hosts_terms, show_progress
from uttt_qt.ui.screens.lobby.privacy_note import PrivacyNote


class InviteCard(Card):
    def __init__(self, lobby: Lobby, settings: SettingsStore) -> None:
        super().__init__()
        self._lobby, self._settings = lobby, settings
        self._invitation = self._copied = ""
        self._about = Label(kind="muted", scale=0.92)
        self.create_button = Button(
            lambda: _("Create an invitation"), self._invite, "primary", "add"
        )
        self.invitation_shown = code_label(1.1)
        self.copy_button = Button(None, self._copy, "primary", "copy")
        for button in (self.create_button, self.copy_button):
            button.setMinimumHeight(em(2.4))
        shown = row(card(column(self.invitation_shown), "track", 10), self.copy_button)
        shown.setStretch(0, 1)
        self._shown = holder(shown)
        self.status, self.note = StatusLine(), PrivacyNote(settings)
        self.terms = Label(kind="muted", scale=0.92)
        self.withdraw_button = Button(lambda: _("Withdraw"), self._withdraw, "link")
        waiting = row(self.status, self.withdraw_button, grow=self.status)
        title = heading("globe", "hint", lambda: _("Invite a friend"), self._about)
        self.fill(
            column(
                title, self.create_button, self._shown, waiting, self.terms, self.note, spacing=10
            )
        )

    def refresh(self) -> None:
        lobby, saved = self._lobby, self._settings.values
        is_mine = lobby.role is LobbyRole.INVITER
        state = lobby.invited.state if is_mine and lobby.invited else None
        self._invitation = str(state.invitation) if state else ""
        self._about.setText(
            _("Send them this, by any chat or mail. It works once.")
            if state
            else _("Play online, from anywhere, with no account.")
        )
        self.invitation_shown.setText(self._invitation.replace("@", "\n@"))
        self.copy_button.setText(_("Copied") if self._copied == self._invitation else _("Copy"))
        self.copy_button.setAccessibleDescription(self._invitation)
        self.create_button.setVisible(not state)
        self._shown.setVisible(bool(state))
        self.withdraw_button.setVisible(bool(state))
        waiting = _("Waiting for them. You can close the app and come back.")
        show_progress(self.status, lobby, LobbyRole.INVITER, waiting)
        self.terms.show_text(hosts_terms(state) if state else "")
        self.note.show_relay(lambda: state.relay if state else chosen_relay(saved.relay))

    def _invite(self) -> None:
        self._lobby.invite()
        self.copy_button.setFocus()

    def _withdraw(self) -> None:
        self._lobby.cancel()
        self.create_button.setFocus()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._invitation)
        self._copied = self._invitation
        self.refresh()
        announce(self, _("Copied"))
