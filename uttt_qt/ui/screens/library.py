"""My games: every stored game, and the record against each level."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal, SignalInstance
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QListView

from uttt_qt import wording
from uttt_qt.ai.levels import Level
from uttt_qt.errors import UtttError
from uttt_qt.i18n import _
from uttt_qt.model.desk import Desk
from uttt_qt.storage.records import LevelRecords, level_records
from uttt_qt.ui.kit.appearance import live
from uttt_qt.ui.kit.banner import Banner
from uttt_qt.ui.kit.buttons import Button, ButtonRow
from uttt_qt.ui.kit.page import Page, Scroller, back_button, page_header
from uttt_qt.ui.kit.prompts import warn
from uttt_qt.ui.kit.widgets import STRETCH, Label, card, column, em, name_for_readers, row, set_kind
from uttt_qt.ui.screens.library_list import GameList, GamePainter, GameView
from uttt_qt.ui.screens.screen import Part, Screen


class LibraryScreen(Screen):
    open_requested = Signal(object)  # Path
    review_requested = Signal(object)  # Path
    export_requested = Signal(object)  # Path
    level_requested = Signal(object)  # Level

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._library = desk, desk.services.library
        self._records = LevelRecords({}, None)
        self._deleted: list[Path] = []
        self.games = GameList(self._library)
        self.list = GameView()
        set_kind(self.list, "list")
        name_for_readers(self.list, lambda: _("My games"))
        self.list.setModel(self.games)
        self.list.setItemDelegate(GamePainter(self.list))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.open_button = Button(
            lambda: _("Open"), self._sender(self.open_requested), "primary", "open"
        )
        self.review_button = Button(
            lambda: _("Review"), self._sender(self.review_requested), "", "review"
        )
        self.export_button = Button(
            lambda: _("Export…"), self._sender(self.export_requested), "", "export"
        )
        self.delete_button = Button(lambda: _("Delete"), self._delete, "", "delete")
        self._buttons = (
            self.open_button,
            self.review_button,
            self.export_button,
            self.delete_button,
        )
        self.list.activated.connect(self.open_button.click)
        QShortcut(QKeySequence.StandardKey.Delete, self, self.delete_button.click)

        self.message, self.suggestion = Banner(), Banner()
        self.tallies = {level: Label(kind="muted", scale=0.9) for level in Level}
        record = column(Label(lambda: _("Against the computer"), bold=True), spacing=6)
        for level, tally in self.tallies.items():
            record.addLayout(column(Label(partial(wording.level_name, level)), tally, spacing=0))
        side = Scroller(column(self.message, self.suggestion, card(record), STRETCH))
        side.ask_for_width(em(13.5))
        self.back_button = back_button(self.go_back)
        body = row(column(self.list, ButtonRow(self._buttons)), side, spacing=12)
        header = page_header(self.back_button, lambda: _("My games"))
        self.setLayout(column(Page(column(header, body), 54, 52)))
        live(self, self._refresh)

    @property
    def part(self) -> Part:
        return Part.GAMES

    def enter(self) -> None:
        self._library.changed.connect(self._reload)
        self._library.indexer.watch(True)
        self._reload()
        self.list.setFocus()

    def leave(self) -> None:
        self._library.changed.disconnect(self._reload)
        self._library.indexer.watch(False)

    def _reload(self) -> None:
        """The selected game, and the place in the list, stay as they were if they can."""
        row, scrolled = (
            max(0, self.list.currentIndex().row()),
            self.list.verticalScrollBar().value(),
        )
        name = self.games.entries[row].name if self.games.entries else ""
        if self.games.reload():
            names = [entry.name for entry in self.games.entries]
            row = names.index(name) if row and name in names else min(row, len(names) - 1)
            self.list.doItemsLayout()
            self.list.verticalScrollBar().setValue(scrolled)
            self.list.setCurrentIndex(self.games.index(row))
        self._records = level_records(self._library.index)
        self._refresh()

    @property
    def _selected(self) -> Path:
        return self.games.path_at(max(0, self.list.currentIndex().row()))

    def _sender(self, signal: SignalInstance) -> Callable[[], None]:
        return lambda: signal.emit(self._selected)

    def _refresh(self) -> None:
        for button in self._buttons:
            button.setEnabled(bool(self.games.entries))
        for level, tally in self._records.tallies.items():
            won, lost = tally.wins
            self.tallies[level].setText(
                _(
                    "Won: {won} · Drawn: {drawn} · Lost: {lost}",
                    won=won,
                    drawn=tally.draws,
                    lost=lost,
                )
            )
        if harder := self._records.suggestion:
            text = _(
                "You are on a winning run. Try the next level: {level}.",
                level=wording.level_name(harder),
            )
            self.suggestion.show_message(
                text, "hint", choices=[(_("Play"), lambda: self.level_requested.emit(harder), "up")]
            )
        else:
            self.suggestion.show_message("")
        if self._deleted:
            self.message.show_message(
                _("The game was deleted."), choices=[(_("Undo"), self._restore, "undo")]
            )
        else:
            self.message.show_message(
                "" if self.games.entries else _("The games you play will appear here."), "card"
            )

    def _delete(self) -> None:
        path = self._selected
        self._change_store(lambda: self._deleted.append(self._desk.delete(path)))

    def _restore(self) -> None:
        self._change_store(lambda: self._library.restore(self._deleted.pop()))

    def _change_store(self, change: Callable[[], None]) -> None:
        try:
            change()
        except (UtttError, OSError) as error:
            warn(self, _("The file could not be moved."), wording.cause(error))
        self._reload()
        self.list.setFocus()
