"""A list of moves, each with a figure and a bar of results. Choosing one plays it."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.rules import Move
from uttt_qt.ui.board.move_list import ModelIndex
from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.focus import has_ring
from uttt_qt.ui.kit.strokes import pen
from uttt_qt.ui.kit.widgets import CENTRE, em, name_for_readers, scaled_font
from uttt_qt.ui.screens.study.chances_bar import paint_shares

# In lines of text.
_ROW, _MOVE = 1.35, 1.9


class MoveRow(NamedTuple):
    move: Move
    figure: str
    percents: tuple[int, ...]
    spoken: str


class MoveTable(QListWidget):
    chosen = Signal(object)  # Move

    def __init__(self) -> None:
        super().__init__()
        self.rows: Sequence[MoveRow] = ()
        self.setItemDelegate(_RowPainter(self))
        self.setFrameShape(QListWidget.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        name_for_readers(self, lambda: _("Moves in this position"))
        self.clicked.connect(lambda index: self.chosen.emit(self.rows[index.row()].move))

    def show_rows(self, rows: Sequence[MoveRow]) -> None:
        if rows != self.rows:
            self.rows = rows
            self.clear()
            self.addItems([f"{each.move}: {each.spoken}" for each in rows])
            for place, each in enumerate(rows):
                self.item(place).setToolTip(each.spoken)
            self.setCurrentRow(0)
            self.setMaximumHeight(len(rows) * em(_ROW) + 2)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        """Half a row shows that there are more."""
        return QSize(em(8), min(self.maximumHeight(), em(_ROW * 2.5)))

    @property
    def bar_start(self) -> int:
        widest = max(
            map(self.fontMetrics().horizontalAdvance, (it.figure for it in self.rows)), default=0
        )
        return em(_MOVE) + max(widest + 8, em(1.6))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            super().keyPressEvent(event)
        elif self.rows:
            self.chosen.emit(self.rows[self.currentRow()].move)


class MoveTableHeader(QWidget):
    """Names the figure, and the parts of the bar."""

    def __init__(self, table: MoveTable) -> None:
        super().__init__()
        self._table, self._figure = table, ""
        self.setFixedHeight(em(0.95))

    def show_title(self, figure: str) -> None:
        self._figure = figure
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        start, colours, align = self._table.bar_start, theme(), Qt.AlignmentFlag
        figure = QRect(0, 0, start - 6, self.height())
        bar = QRect(start, 0, self._table.viewport().width() - start - 4, self.height())
        with QPainter(self) as painter:
            painter.setFont(scaled_font(0.8))
            for text, ink, area, side in (
                (self._figure, colours.muted, figure, align.AlignTrailing),
                ("X", colours.x, bar, align.AlignLeading),
                (wording.result_heading(None), colours.muted, bar, align.AlignHCenter),
                ("O", colours.o, bar, align.AlignTrailing),
            ):
                painter.setPen(QColor(ink))
                place = QStyle.visualRect(self.layoutDirection(), self.rect(), area)
                painter.drawText(place, side | align.AlignVCenter | Qt.TextFlag.TextDontClip, text)


class _RowPainter(QStyledItemDelegate):
    def sizeHint(self, _option: QStyleOptionViewItem, _index: ModelIndex) -> QSize:
        return QSize(em(8), em(_ROW))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        table, area = self.parent(), option.rect
        assert isinstance(table, MoveTable)
        shown, colours = table.rows[index.row()], theme()
        figure_end = table.bar_start

        def part(left: int, right: int) -> QRect:
            inside = QRect(area.left() + left, area.top() + 3, right - left, area.height() - 6)
            return QStyle.visualRect(option.direction, area, inside)

        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        is_current = has_ring(table) and index.row() == table.currentRow()
        if is_current or option.state & QStyle.StateFlag.State_MouseOver:
            painter.setPen(pen(colours.text, 2) if is_current else Qt.PenStyle.NoPen)
            painter.setBrush(colours.tint(colours.x, 0.1))
            painter.drawRoundedRect(area.adjusted(1, 1, -1, -1), 6, 6)
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        for text, place, is_bold in (
            (str(shown.move), part(0, em(_MOVE)), True),
            (shown.figure, part(em(_MOVE), figure_end), False),
        ):
            painter.setFont(scaled_font(bold=is_bold))
            painter.setPen(QColor(colours.text if is_bold else colours.muted))
            painter.drawText(place, CENTRE | Qt.TextFlag.TextDontClip, text)
        paint_shares(painter, QRectF(part(figure_end, area.width() - 4)), shown.percents)
        painter.restore()
