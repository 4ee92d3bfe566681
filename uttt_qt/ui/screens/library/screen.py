"""Games: every stored game to search, open, star, export, delete and restore."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QItemSelectionModel, Signal
from PySide6.QtGui import QKeySequence, QShortcut

from uttt_qt.i18n import _, ngettext
from uttt_qt.rules import Position
from uttt_qt.session.workspace import Workspace
from uttt_qt.storage.explorer import Sides
from uttt_qt.storage.game_file import STAR_TAG
from uttt_qt.storage.query import Category
from uttt_qt.ui.actions import Actions
from uttt_qt.ui.dialogs.bulk import BulkActions
from uttt_qt.ui.kit import question
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.banner import Banner
from uttt_qt.ui.kit.buttons import Button, ButtonRow, MenuButton, Segments
from uttt_qt.ui.kit.page import Page, back_button, page_header
from uttt_qt.ui.kit.speech import announce
from uttt_qt.ui.kit.widgets import Label, column, row
from uttt_qt.ui.screens.library.filters import Filters
from uttt_qt.ui.screens.library.rows import GameList, GameView
from uttt_qt.ui.screens.review_banner import ReviewBanner
from uttt_qt.ui.screens.screen import Screen, Section


class LibraryScreen(Screen):
    section = Section.GAMES
    open_requested = Signal(object)  # Path
    review_requested = Signal(object)  # Path
    # A game that the explorer led to, and the way back there.
    position_requested = Signal(object, object)  # Path, Position
    explorer_requested = Signal()
    play_requested = Signal()

    def __init__(self, workspace: Workspace, bulk: BulkActions, actions: Actions) -> None:
        super().__init__()
        self._workspace, self._library, self._bulk = workspace, workspace.services.library, bulk
        self._category = Category.ALL
        self._deleted: list[Path] = []
        self._exported = 0
        self.games = GameList(self._library, workspace.services.players)
        self.filters = Filters(workspace.services.players, self)
        self.list, self.message = GameView(self.games), Banner(is_wide=True)
        self.reviewing = ReviewBanner(workspace.background_reviews, leads_on=True)
        self.count = Label(kind="muted", wrap=False)
        self.categories = Segments(
            lambda: _("Games"),
            {
                Category.ALL: lambda: _("All"),
                Category.STARRED: lambda: _("Starred"),
                Category.DELETED: lambda: _("Deleted"),
            },
        )
        self.import_button = MenuButton(
            lambda: _("Import"), "add", [actions.import_files, actions.import_folder]
        )
        self._build_buttons()
        self.back_button = back_button(self.go_back)
        header = row(
            page_header(self.back_button, lambda: _("Games")), self.count, self.import_button
        )
        header.setStretch(0, 1)
        search = row(self.categories, self.filters.search), ButtonRow(self.filters.lists)
        body = column(
            header, *search, self.reviewing, self.message, self.list, self._button_row, spacing=6
        )
        self.setLayout(column(Page(body, 46, 52)))

        self.categories.chosen.connect(self._show_category)
        self.filters.changed.connect(self._search)
        self.filters.search.returnPressed.connect(self.list.setFocus)
        self.list.activated.connect(self._activate)
        self.list.selectionModel().selectionChanged.connect(self._refresh)
        QShortcut(QKeySequence.StandardKey.Delete, self, self.delete_button.click)
        QShortcut(QKeySequence.StandardKey.Find, self, self.filters.search.setFocus)
        follow_appearance(self, self._refresh)

    def _build_buttons(self) -> None:
        self.open_button = Button(lambda: _("Open"), self._open, "primary", "open")
        self.review_button = Button(lambda: _("Review"), self._review, "", "review")
        self.star_button = Button(None, self._star, "", "star")
        self.export_button = Button(lambda: _("Export…"), self._export, "", "export")
        self.delete_button = Button(lambda: _("Delete"), self._delete, "", "delete")
        self.restore_button = Button(
            lambda: _("Restore"), lambda: self._restore(self._selected), "primary", "undo"
        )
        self.remove_button = Button(lambda: _("Remove for good"), self._ask_to_remove, "", "delete")
        self._for_deleted = (self.restore_button, self.remove_button)
        self._for_kept = (
            self.open_button,
            self.review_button,
            self.star_button,
            self.export_button,
            self.delete_button,
        )
        self._button_row = ButtonRow([*self._for_kept, *self._for_deleted])

    @property
    def undo(self) -> Callable[[], object] | None:
        return partial(self._restore, self._deleted) if self._deleted else None

    def enter(self) -> None:
        self._library.changed.connect(self._reload)
        self._library.indexer.watch(True)
        self._reload()
        self.list.setFocus()

    def leave(self) -> None:
        self._library.changed.disconnect(self._reload)
        self._library.indexer.watch(False)
        self._deleted, self._exported = [], 0

    def show_everything(self) -> None:
        self._category = Category.ALL
        self.filters.clear()

    def show_games_reaching(self, position: Position, sides: Sides) -> None:
        self._category = Category.ALL
        self.filters.clear(reached=(position, sides))

    def go_back(self) -> None:
        (self.explorer_requested if self.filters.reached else self.back_requested).emit()

    @property
    def _selected(self) -> list[Path]:
        spans = self.list.selected_ranges
        return [path for first, last in spans for path in self.games.paths_in(first, last)]

    @property
    def _is_selection_starred(self) -> bool:
        spans = self.list.selected_ranges
        return bool(spans) and self.games.is_starred(spans[0][0])

    def _show_category(self, category: Category) -> None:
        self._category = category
        self._search()

    def _search(self) -> None:
        self._deleted, self._exported = [], 0
        if self.games.reload(self.filters.query(self._category)):
            self._select(0)
        self._refresh()
        announce(self, self.count.text())

    def _reload(self) -> None:
        """The selected game, and the place in the list, stay as they were if they can."""
        bar, row_number = self.list.verticalScrollBar(), max(0, self.list.currentIndex().row())
        name = self.games.entry_at(row_number).name if self.games.rowCount() else ""
        scrolled = bar.value()
        if self.games.reload(self.filters.query(self._category), row_number):
            found = self.games.row_of(name, row_number) if row_number else None
            self.list.doItemsLayout()
            bar.setValue(scrolled)
            self._select(min(row_number, self.games.rowCount() - 1) if found is None else found)
        self.list.viewport().update()
        self._refresh()

    def _select(self, row_number: int) -> None:
        flag = QItemSelectionModel.SelectionFlag.ClearAndSelect
        self.list.selectionModel().setCurrentIndex(self.games.index(row_number), flag)

    def _refresh(self) -> None:
        category, total = self._category, self.games.rowCount()
        chosen = sum(last + 1 - first for first, last in self.list.selected_ranges)
        self.categories.select(category)
        counted = ngettext("{count} game", "{count} games", total)
        some = _("{chosen} of {total} selected", chosen=chosen, total=total)
        self.count.setText(some if chosen > 1 else counted)
        self.star_button.setText(_("Unstar") if self._is_selection_starred else _("Star"))
        for button in (*self._for_kept, *self._for_deleted):
            is_offered = (button in self._for_deleted) == (category is Category.DELETED)
            button.setVisible(is_offered)
            button.setEnabled(
                is_offered and (chosen == 1 if button is self.open_button else chosen > 0)
            )
        self._button_row.arrange()
        self.back_button.setVisible(self.filters.reached is not None)
        self._show_message()
        self.refreshed.emit()

    def _show_message(self) -> None:
        show, is_empty = self.message.show_message, not self.games.rowCount()
        if self._deleted:
            text = ngettext(
                "{count} game was deleted.", "{count} games were deleted.", len(self._deleted)
            )
            show(text, choices=[(_("Undo"), lambda: self._restore(self._deleted), "undo")])
        elif count := self._exported:
            show(
                ngettext("{count} game was exported.", "{count} games were exported.", count),
                "hint",
            )
        elif self.filters.reached and not is_empty:
            everything = (_("Show all games"), self.filters.clear, "close")
            show(_("These games reached the position in Analysis."), "card", choices=[everything])
        elif is_empty and self.games.query.is_narrowed:
            everything = (_("Clear the search"), self.filters.clear, "close")
            show(_("No game matches."), "card", choices=[everything])
        elif self._category is Category.DELETED:
            show(_("Deleted games are kept until you remove them for good."), "card")
        elif is_empty and self._category is Category.STARRED:
            show(_("Star a game to find it here."), "card")
        elif is_empty:
            play = (_("Play"), self.play_requested.emit, "start")
            show(_("The games you play will appear here."), "card", choices=[play], leads=True)
        else:
            show("")

    def _activate(self) -> None:
        (self.restore_button if self._category is Category.DELETED else self.open_button).click()

    def _open(self) -> None:
        for path in self._selected[:1]:
            if reached := self.filters.reached:
                self.position_requested.emit(path, reached[0])
            else:
                self.open_requested.emit(path)

    def _review(self) -> None:
        if len(paths := self._selected) == 1:
            self.review_requested.emit(paths[0])
        else:
            self._workspace.background_reviews.choose(paths)

    def _star(self) -> None:
        value = "" if self._is_selection_starred else "yes"
        self._bulk.change(
            self._selected, lambda path: self._workspace.set_label(path, STAR_TAG, value)
        )

    def _export(self) -> None:
        def tell(count: int) -> None:
            self._deleted, self._exported = [], count
            self._refresh()

        self._bulk.export(self._selected, tell)

    def _delete(self) -> None:
        first = min(first for first, _last in self.list.selected_ranges)

        def offer_undo(moved: list[Path]) -> None:
            self._deleted, self._exported = moved, 0
            self._select(min(first, self.games.rowCount() - 1))
            self._refresh()
            self.list.setFocus()

        self._bulk.change(self._selected, self._workspace.delete, offer_undo)

    def _ask_to_remove(self) -> None:
        paths = self._selected
        title = ngettext(
            "Remove {count} game for good?", "Remove {count} games for good?", len(paths)
        )
        remove = partial(self._bulk.change, paths, self._library.remove_for_good)
        answers = [(_("Remove for good"), remove), (_("Back"), None)]
        question.ask(self, title, _("This cannot be undone."), answers, icon="alert")

    def _restore(self, paths: list[Path]) -> None:
        self._deleted = []
        self._bulk.change(paths, self._library.restore, lambda _moved: self.list.setFocus())
