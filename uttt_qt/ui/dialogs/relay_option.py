"""The options that name the relay for new online games, and the mailboxes."""

import os

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from uttt_qt.errors import NetworkError
from uttt_qt.i18n import _
from uttt_qt.net.relay import address
from uttt_qt.options import OPTIONS, UNKNOWN_RELAY
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.status import Sign, StatusLine
from uttt_qt.ui.kit.widgets import column, name_for_readers, row


class _AddressOption(QWidget):
    def __init__(self, store: SettingsStore, name: str, *beside: QWidget) -> None:
        super().__init__()
        self._store, self._name, self._shown = store, name, ""
        self.field, self.status = QLineEdit(), StatusLine()
        self.field.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        name_for_readers(self.field, OPTIONS[name].title)
        self.field.editingFinished.connect(self._save)
        self.setLayout(column(row(self.field, *beside), self.status, spacing=4))
        store.changed.connect(self._refresh)
        follow_appearance(self, self._refresh)

    def _saved(self) -> str:
        raise NotImplementedError

    def _checked(self, typed: str) -> str:
        raise NotImplementedError

    def _overriding_variable(self) -> str:
        raise NotImplementedError

    def _save(self) -> None:
        typed = self.field.text().strip()
        try:
            text = typed if typed in ("", self._saved()) else self._checked(typed)
        except NetworkError as error:
            self.status.show_status(str(error), Sign.PROBLEM)
            return
        if text != self._saved():
            self._store.update(**{self._name: text})
        self.field.setText(text)
        self._refresh()

    def _refresh(self) -> None:
        if self._shown != self._saved():
            self._shown = self._saved()
            self.field.setText(self._shown)
            self.field.setCursorPosition(0)
        if self._shown == UNKNOWN_RELAY:
            self.status.show_status(address.relay_is_unknown(), Sign.PROBLEM)
            return
        variable = self._overriding_variable()
        note = _("{variable} is set, and is used instead.", variable=variable)
        self.status.show_status(note if variable else "", Sign.READY)


class RelayOption(_AddressOption):
    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store, "relay")
        self.field.setPlaceholderText(address.PUBLIC_RELAY)

    def _saved(self) -> str:
        return self._store.values.relay

    def _checked(self, typed: str) -> str:
        return address.parse_relay(typed)

    def _overriding_variable(self) -> str:
        return address.VARIABLE if os.environ.get(address.VARIABLE, "").strip() else ""


class MailboxesOption(_AddressOption):
    def __init__(self, store: SettingsStore) -> None:
        self.reset_button = Button(
            lambda: _("The usual ones"), lambda: store.update(mailboxes=None), "link"
        )
        super().__init__(store, "mailboxes", self.reset_button)

    def _saved(self) -> str:
        saved = self._store.values
        usual = address.usual_mailboxes(saved.relay or address.PUBLIC_RELAY)
        return ", ".join(usual) if saved.mailboxes is None else saved.mailboxes

    def _checked(self, typed: str) -> str:
        return ", ".join(address.parse_mailboxes(typed))

    def _overriding_variable(self) -> str:
        return address.MAILBOXES_VARIABLE if address.MAILBOXES_VARIABLE in os.environ else ""

    def _refresh(self) -> None:
        super()._refresh()
        self.reset_button.setVisible(self._store.values.mailboxes is not None)
