"""Using a friend's invitation, and waiting to be let in."""

import contextlib

from PySide6.QtCore import Signal

from uttt_qt.errors import NetworkError
from uttt_qt.i18n import _
from uttt_qt.net.protocol.invitation import find_invitation
from uttt_qt.session.lobby import Lobby, LobbyRole
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.clipboard import holds_a_sealed_move
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.status import StatusLine
from uttt_qt.ui.kit.widgets import Label, column, row
from uttt_qt.ui.screens.lobby.parts import Card, code_field, show_progress
from uttt_qt.ui.screens.lobby.privacy_note import PrivacyNote


class AcceptCard(Card):
    move_pasted = Signal(object)  # str

    def __init__(self, lobby: Lobby, settings: SettingsStore) -> None:
        super().__init__()
        self._lobby = lobby
        self.field = code_field(lambda: _("Invitation"), self.join)
        self.join_button = Button(lambda: _("Join"), self.join, "", "start")
        self.cancel_button = Button(lambda: _("Cancel"), self._cancel, "", "close")
        self.status, self.note = StatusLine(), PrivacyNote(settings)
        title = Label(lambda: _("Got an invitation?"), scale=1.14, bold=True)
        entry = row(self.field, self.join_button, self.cancel_button)
        self.fill(column(title, entry, self.status, self.note))
        self.field.textChanged.connect(self._show_relay)
        self.field.textEdited.connect(lambda: lobby.dismiss_problem(LobbyRole.INVITED))

    def join(self) -> None:
        text = self.field.text()
        if not text.strip():
            self.field.setFocus()
        elif holds_a_sealed_move(text):
            self.move_pasted.emit(text)
        elif not self.field.isReadOnly():
            self._lobby.accept(text)

    def refresh(self) -> None:
        lobby = self._lobby
        is_mine = lobby.role is LobbyRole.INVITED
        state = lobby.invited.state if is_mine and lobby.invited else None
        self.field.setPlaceholderText(_("Paste it here"))
        if state and self.field.text() != str(state.invitation):
            self.field.setText(str(state.invitation))
            self.field.setCursorPosition(0)
        self.field.setReadOnly(bool(state))
        self.join_button.setVisible(not state)
        self.cancel_button.setVisible(bool(state))
        waiting = _(
            "The game starts when your friend’s app answers. You can close this one meanwhile."
        )
        show_progress(self.status, lobby, LobbyRole.INVITED, waiting)
        self._show_relay()

    def _show_relay(self) -> None:
        """An invitation may name any relay, so the player sees which before joining."""
        invitation = None
        with contextlib.suppress(NetworkError):
            invitation = find_invitation(self.field.text())
        self.note.show_relay(lambda: invitation.relay if invitation else "")

    def _cancel(self) -> None:
        self._lobby.cancel()
        self.field.clear()
        self.field.setFocus()
