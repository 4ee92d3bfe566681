"""The list of stored games. A game is read only when its row comes into view."""

import functools
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractListModel, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from uttt_qt import wording
from uttt_qt.errors import RecordError
from uttt_qt.i18n import _, format_date, join_facts
from uttt_qt.players.helped import HELPED_TAG, Help
from uttt_qt.players.lineup import Lineup, clean_line
from uttt_qt.players.people import People
from uttt_qt.rules import Mark, Record, Rules
from uttt_qt.rules.notation.record import tree_of
from uttt_qt.rules.time_control import time_controls
from uttt_qt.storage.game_file import STAR_TAG, TITLE_TAG, is_analysis, read_stored
from uttt_qt.storage.index_row import FileEntry, day_of
from uttt_qt.storage.library import Library
from uttt_qt.storage.players import PlayerStore
from uttt_qt.storage.query import Query
from uttt_qt.storage.safe_file import CONFLICT
from uttt_qt.ui.board.move_list import ROOT, ModelIndex
from uttt_qt.ui.board.painting import board_image
from uttt_qt.ui.board.state import state_of
from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.icons import paint_icon
from uttt_qt.ui.kit.theme import Theme
from uttt_qt.ui.kit.widgets import em, name_for_readers, scaled_font

_PAGE = 200


@functools.lru_cache(maxsize=128)
def record_at(folder: Path, entry: FileEntry) -> Record | None:
    try:
        return read_stored(folder / entry.name)
    except RecordError:
        return None


@functools.lru_cache(maxsize=128)
def _thumbnail(folder: Path, entry: FileEntry, colours: Theme, pixels: int) -> Any:
    record = record_at(folder, entry)
    return board_image(state_of(record.game), colours, pixels) if record else None


def describe(folder: Path, entry: FileEntry, people: People) -> tuple[str, str, str]:
    """A row's three lines: the title or the players, the result and date, and the rules."""
    record = record_at(folder, entry)
    if record is None:
        return _("Damaged file"), Path(entry.name).name, ""
    lineup, outcome = people.current(Lineup.from_tags(record.tags)), record.game.outcome
    x, o = (lineup.shown_names[m] for m in Mark)
    title, players = clean_line(record.tags.get(TITLE_TAG, "")), wording.lineup_title(x, o)
    result, rules = (
        _("Unfinished"),
        wording.rules_summary(record.game.rules, time_controls(record.tags), lineup.shown_names),
    )
    if is_analysis(record):
        title, result = title or _("Untitled analysis"), _("Analysis")
    elif outcome:
        result = wording.result_heading(outcome.winner and lineup.shown_names[outcome.winner])
    if not is_analysis(record) and tree_of(record).has_side_lines:
        result = join_facts([result, _("With side lines")])
    if record.tags.get(HELPED_TAG, Help.POSITION) != Help.POSITION and not is_analysis(record):
        result = join_facts([result, _("Helped")])
    if f".{CONFLICT}-" in entry.name:
        result = join_facts([_("Other version"), result])
    if occasion := wording.occasion(record.tags, lineup.shown_names[Mark.X]):
        rules = join_facts([*occasion, *[rules] * (rules != wording.rules_summary(Rules()))])
    below = players if title and not is_analysis(record) else rules
    return title or players, join_facts([result, format_date(*day_of(entry, record))]), below


class GameList(QAbstractListModel):
    """The games that a query finds, fetched a page at a time."""

    def __init__(self, library: Library, players: PlayerStore) -> None:
        super().__init__()
        self.players = players
        self._index, self.folder = library.index, library.folder
        self.query, self._count = Query(), 0
        self._pages: dict[int, list[FileEntry]] = {}

    def entry_at(self, row: int) -> FileEntry:
        page, place = divmod(row, _PAGE)
        if page not in self._pages:
            self._pages[page] = self._index.find(self.query, _PAGE, page * _PAGE)
        # Another window may have deleted games since they were counted.
        return next(iter(self._pages[page][place:]), FileEntry("", 0, 0))

    def paths_in(self, first: int, last: int) -> list[Path]:
        if last - first < _PAGE:
            entries = [self.entry_at(row) for row in range(first, last + 1)]
        else:
            entries = self._index.find(self.query, last + 1 - first, first)
        return [self.folder / entry.name for entry in entries if entry.name]

    def is_starred(self, row: int) -> bool:
        record = record_at(self.folder, self.entry_at(row))
        return record is not None and STAR_TAG in record.tags

    def row_of(self, name: str, near: int) -> int | None:
        rows = range(max(0, near - _PAGE), min(self._count, near + _PAGE))
        return next((row for row in rows if self.entry_at(row).name == name), None)

    def reload(self, query: Query, around: int = 0) -> bool:
        """False if the same games are in the same rows, so that a selection can stay."""
        before, count = self._pages.get(around // _PAGE, []), self._index.count(query)
        page = self._index.find(query, _PAGE, around // _PAGE * _PAGE)
        names = [[entry.name for entry in entries] for entries in (before, page)]
        is_same = (query, count, names[0]) == (self.query, self._count, names[1])
        if not is_same:
            self.beginResetModel()
        self.query, self._count, self._pages = query, count, {around // _PAGE: page}
        if not is_same:
            self.endResetModel()
        return not is_same

    def rowCount(self, parent: ModelIndex = ROOT) -> int:
        return 0 if parent.isValid() else self._count

    def data(self, index: ModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            lines = describe(self.folder, self.entry_at(index.row()), self.players.people)
            return "\n".join([*lines, *[_("Starred")] * self.is_starred(index.row())])
        return None


class GameView(QTableView):
    """A table of one column, which unlike a list does no work for rows that are out of sight."""

    def __init__(self, games: GameList) -> None:
        super().__init__(showGrid=False)
        self.setModel(games)
        self.setItemDelegate(_GamePainter(self))
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalScrollBar().setSingleStep(em(1.2))
        for header in (self.verticalHeader(), self.horizontalHeader()):
            header.hide()
        self.verticalHeader().setDefaultSectionSize(em(4.2))
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        name_for_readers(self, lambda: _("Games"))

    @property
    def selected_ranges(self) -> list[tuple[int, int]]:
        selection = self.selectionModel().selection()
        spans = (selection.at(place) for place in range(selection.count()))
        return sorted((span.top(), span.bottom()) for span in spans)

    def keyboardSearch(self, _text: str) -> None:
        """Qt's own would read every game in the list."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        ends: dict[int, int] = {Qt.Key.Key_Home: 0, Qt.Key.Key_End: self.model().rowCount() - 1}
        if event.key() in ends:
            self.setCurrentIndex(self.model().index(ends[event.key()], 0))
        else:
            super().keyPressEvent(event)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(em(14), em(5))


class _GamePainter(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        games, colours, area = index.model(), theme(), option.rect
        assert isinstance(games, GameList)
        entry, side = games.entry_at(index.row()), area.height() - 10

        def mirrored(part: QRect) -> QRect:
            return QStyle.visualRect(option.direction, area, part)

        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(QColor(colours.x))
            painter.setBrush(colours.tint(colours.x, 0.08))
            painter.drawRoundedRect(QRectF(area).adjusted(0.5, 1.5, -0.5, -1.5), 9, 9)
        pixels = round(side * painter.device().devicePixelRatioF())
        if picture := _thumbnail(games.folder, entry, colours, pixels):
            painter.drawImage(mirrored(QRect(area.left() + 6, area.top() + 5, side, side)), picture)
        if games.is_starred(index.row()):
            star = QRect(area.right() - em(1.7), area.top() + em(0.5), em(1.1), em(1.1))
            paint_icon(painter, QRectF(mirrored(star)), "star", colours.o)
        painter.setLayoutDirection(option.direction)
        leading = Qt.AlignmentFlag.AlignLeading | Qt.AlignmentFlag.AlignVCenter
        for number, text in enumerate(describe(games.folder, entry, games.players.people)):
            top, width = area.top() + em(0.35 + 1.15 * number), area.width() - side - 20 - em(2)
            painter.setFont(scaled_font(0.92 if number == 2 else 1, bold=number == 0))
            painter.setPen(QColor(colours.muted if number == 2 else colours.text))
            fitting = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, width)
            line = QRect(area.left() + side + 20, top, width, em(1.2))
            painter.drawText(mirrored(line), leading | Qt.TextFlag.TextDontClip, fitting)
        painter.restore()
