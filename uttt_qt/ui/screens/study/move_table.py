"""A list of moves, each with a figure and a bar of results. Choosing one plays it."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from uttt_qt.i18n import _
from uttt_qt.rules import Move
from uttt_qt.ui.board.move_list import ModelIndex
from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.focus import has_ring
from uttt_qt.ui.kit.strokes import pen
from uttt_qt.ui.kit.widgets import CENTRE, em, name_for_readers, scaled_font
from uttt_qt.ui.screens.study.chances_bar import paint_shares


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

    def show_at_most(self, count: float) -> None:
        """Half a row shows that there are more."""
        self.setFixedHeight(round(count * em(1.35)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            super().keyPressEvent(event)
        elif self.rows:
            self.chosen.emit(self.rows[self.currentRow()].move)


class _RowPainter(QStyledItemDelegate):
    def sizeHint(self, _option: QStyleOptionViewItem, _index: ModelIndex) -> QSize:
        return QSize(em(8), em(1.35))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        table, area = self.parent(), option.rect
        assert isinstance(table, MoveTable)
        shown, colours = table.rows[index.row()], theme()
        widest = max(map(option.fontMetrics.horizontalAdvance, (it.figure for it in table.rows)))
        figure_end = em(1.9) + max(widest + 8, em(1.6))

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
            (str(shown.move), part(0, em(1.9)), True),
            (shown.figure, part(em(1.9), figure_end), False),
        ):
            painter.setFont(scaled_font(bold=is_bold))
            painter.setPen(QColor(colours.text if is_bold else colours.muted))
            painter.drawText(place, CENTRE | Qt.TextFlag.TextDontClip, text)
        paint_shares(painter, QRectF(part(figure_end, area.width() - 4)), shown.percents)
        painter.restore()
