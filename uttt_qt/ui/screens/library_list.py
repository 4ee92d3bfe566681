"""The list of stored games. A game is read only when its row comes into view."""

import datetime
import functools
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractListModel, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from uttt_qt import wording
from uttt_qt.errors import RecordError
from uttt_qt.i18n import _, format_date
from uttt_qt.rules import Mark, Record
from uttt_qt.storage.game_file import is_analysis, read_stored
from uttt_qt.storage.library import Library
from uttt_qt.storage.lineup import Lineup
from uttt_qt.storage.summary import Entry
from uttt_qt.ui.board.look import look_at
from uttt_qt.ui.board.move_list import ROOT, Index
from uttt_qt.ui.board.painting import paint_board
from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.widgets import em, scaled_font

_PAGE = 200


@functools.lru_cache(maxsize=64)
def _read(folder: Path, entry: Entry) -> Record | None:
    try:
        return read_stored(folder / entry.name)
    except RecordError:
        return None


def _day(entry: Entry, record: Record) -> datetime.date:
    try:
        return datetime.datetime.strptime(record.tags.get("Date", ""), "%Y.%m.%d").date()
    except ValueError:
        return datetime.date.fromtimestamp(entry.modified_ns / 1e9)


def describe(folder: Path, entry: Entry) -> tuple[str, str, str]:
    """A row's three lines: the players, the result and date, and the rules."""
    record = _read(folder, entry)
    if record is None:
        return _("Damaged file"), entry.name, ""
    lineup, outcome = Lineup.from_tags(record.tags), record.game.outcome
    x, o = (wording.seat_name(lineup.seat(m).shown_name, lineup.seat(m).level) for m in Mark)
    result = _("Unfinished")
    if is_analysis(record):
        result = _("Analysis")
    elif outcome:
        result = wording.result_heading(
            lineup.seat(outcome.winner).shown_name if outcome.winner else None
        )
    players = wording.lineup_title(x, o)
    return (
        players,
        f"{result} · {format_date(_day(entry, record))}",
        wording.rules_summary(record.game.rules),
    )


class GameView(QListView):
    def __init__(self) -> None:
        super().__init__(uniformItemSizes=True)

    def keyboardSearch(self, _text: str) -> None:
        """Qt's own would read every game in the list."""


class GameList(QAbstractListModel):
    """The newest games, and more of them as the list is scrolled."""

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._index, self.folder = library.index, library.folder
        self.entries: list[Entry] = []
        self._wanted = _PAGE

    def path_at(self, row: int) -> Path:
        return self.folder / self.entries[row].name

    def reload(self) -> bool:
        """False if the list is as it was."""
        entries = self._index.newest(self._wanted)
        if entries == self.entries:
            return False
        self.beginResetModel()
        self.entries = entries
        self.endResetModel()
        return True

    def canFetchMore(self, parent: Index = ROOT) -> bool:
        return not parent.isValid() and len(self.entries) == self._wanted

    def fetchMore(self, _parent: Index = ROOT) -> None:
        self._wanted += _PAGE
        if more := self._index.newest(_PAGE, skipping=len(self.entries)):
            self.beginInsertRows(ROOT, len(self.entries), len(self.entries) + len(more) - 1)
            self.entries += more
            self.endInsertRows()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return "\n".join(describe(self.folder, self.entries[index.row()]))
        return None


class GamePainter(QStyledItemDelegate):
    def sizeHint(self, _option: QStyleOptionViewItem, _index: Index) -> QSize:
        return QSize(em(10), em(5))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        games, colours, area = index.model(), theme(), option.rect
        assert isinstance(games, GameList)
        entry = games.entries[index.row()]

        def mirrored(part: QRect) -> QRect:
            return QStyle.visualRect(option.direction, area, part)

        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(QColor(colours.x))
            painter.setBrush(colours.tint(colours.x, 0.08))
            painter.drawRoundedRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5), 9, 9)
        side = area.height() - 12
        if record := _read(games.folder, entry):
            thumbnail = mirrored(QRect(area.left() + 6, area.top() + 6, side, side))
            paint_board(painter, QRectF(thumbnail), look_at(record.game), colours)
        painter.setLayoutDirection(option.direction)
        for number, text in enumerate(describe(games.folder, entry)):
            line = QRect(
                area.left() + side + 20,
                area.top() + em(0.6 + 1.3 * number),
                area.width() - side - 26,
                em(1.3),
            )
            painter.setFont(scaled_font(bold=number == 0))
            painter.setPen(QColor(colours.muted if number == 2 else colours.text))
            fitting = painter.fontMetrics().elidedText(
                text, Qt.TextElideMode.ElideRight, line.width()
            )
            painter.drawText(
                mirrored(line),
                Qt.AlignmentFlag.AlignLeading | Qt.AlignmentFlag.AlignVCenter,
                fitting,
            )
        painter.restore()
