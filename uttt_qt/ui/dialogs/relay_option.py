"""The option that names the relay for new online games."""

import os

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from uttt_qt.errors import NetworkError
from uttt_qt.i18n import _
from uttt_qt.net.relay.address import PUBLIC_RELAY, VARIABLE, parse_relay, relay_is_unknown
from uttt_qt.options import OPTIONS, UNKNOWN_RELAY
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.status import Sign, StatusLine
from uttt_qt.ui.kit.widgets import column, name_for_readers


class RelayOption(QWidget):
    def __init__(self, store: SettingsStore) -> None:
        super().__init__()
        self._store, self._shown = store, ""
        self.field, self.status = QLineEdit(placeholderText=PUBLIC_RELAY), StatusLine()
        self.field.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        name_for_readers(self.field, OPTIONS["relay"].title)
        self.field.editingFinished.connect(self._save)
        self.setLayout(column(self.field, self.status, spacing=4))
        store.changed.connect(self._refresh)
        follow_appearance(self, self._refresh)

    def _save(self) -> None:
        typed = self.field.text().strip()
        try:
            relay = typed if typed in ("", self._store.values.relay) else parse_relay(typed)
        except NetworkError as error:
            self.status.show_status(str(error), Sign.PROBLEM)
            return
        if relay != self._store.values.relay:
            self._store.update(relay=relay)
        self.field.setText(relay)
        self._refresh()

    def _refresh(self) -> None:
        if self._shown != self._store.values.relay:
            self._shown = self._store.values.relay
            self.field.setText(self._shown)
        if self._shown == UNKNOWN_RELAY:
            self.status.show_status(relay_is_unknown(), Sign.PROBLEM)
            return
        note = _("{variable} is set, and is used instead.", variable=VARIABLE)
        self.status.show_status(note if os.environ.get(VARIABLE, "").strip() else "", Sign.READY)
