"""The sign that stands above every screen for as long as anything is not saved."""

from PySide6.QtWidgets import QFrame

from uttt_qt import wording
from uttt_qt.i18n import _, ngettext
from uttt_qt.play.services import Services
from uttt_qt.rules import Record
from uttt_qt.ui.dialogs.files import FileDialogs
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.speech import announce
from uttt_qt.ui.kit.widgets import Label, row, set_kind


class UnsavedBanner(QFrame):
    def __init__(self, services: Services, files: FileDialogs) -> None:
        super().__init__()
        self._files = files
        self._saves, self._library = services.saves, services.library
        set_kind(self, "alarm")
        self.text = Label()
        self.retry_button = Button(lambda: _("Try again"), self._saves.retry, "", "rematch")
        self.copy_button = Button(lambda: _("Save a copy…"), self._save_copies, "", "export")
        layout = row(
            self.text, self.retry_button, self.copy_button, grow=self.text, margin=(14, 4, 14, 4)
        )
        self.setLayout(layout)

    def refresh(self) -> None:
        error, games, before = self._saves.error, len(self._library.unsaved), self.text.text()
        text = ""
        if error and games:
            text = ngettext(
                "{count} game is not saved: {cause}",
                "{count} games are not saved: {cause}",
                games,
                cause=wording.cause(error),
            )
        elif error:
            text = _("Your latest changes are not saved: {cause}", cause=wording.cause(error))
        self.text.setText(text)
        self.copy_button.setVisible(games > 0)
        self.setVisible(bool(text))
        if text != before:
            announce(self, text)

    def _save_copies(self, records: list[Record] | None = None) -> None:
        """One dialog after another, the newest game first."""
        records = list(self._library.unsaved.values()) if records is None else records
        if records:
            self._files.save_game(records[-1], lambda: self._save_copies(records[:-1]))
