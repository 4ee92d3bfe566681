"""The list of a game's events, X's beside O's, to click and step through."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from uttt_qt import wording
from uttt_qt.coach import words as coach_words
from uttt_qt.coach.verdicts import ERRORS, Grade
from uttt_qt.i18n import _, format_number, join_facts
from uttt_qt.rules import Game, Mark, Move
from uttt_qt.ui.kit.appearance import follow_appearance, theme
from uttt_qt.ui.kit.widgets import CENTRE, em, scaled_font

ModelIndex = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_ROW, _TIGHT_ROW = 1.6, 1.3
_COLUMNS = {Mark.X: 1, Mark.O: 2}
GRADE_SIGNS = {
    Grade.BEST: "★",
    Grade.GOOD: "✓",
    Grade.INACCURACY: "?!",
    Grade.MISTAKE: "?",
    Grade.BLUNDER: "??",
    Grade.FORCED: "→",
}


def _ungraded(_index: int) -> None:
    return


class _Events(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.game = Game()
        self.grade_of: Callable[[int], Grade | None] = _ungraded
        self.shown = 0
        self.places: list[tuple[int, int]] = []
        self.index_at: dict[tuple[int, int], int] = {}

    def set_game(self, game: Game) -> None:
        self.beginResetModel()
        self.game = game
        self.places = [(step.number - 1, _COLUMNS[step.mover]) for step in game.steps]
        self.index_at = {place: index for index, place in enumerate(self.places)}
        self.endResetModel()

    def rowCount(self, parent: ModelIndex = ROOT) -> int:
        return self.places[-1][0] + 1 if self.places and not parent.isValid() else 0

    def columnCount(self, parent: ModelIndex = ROOT) -> int:
        return 0 if parent.isValid() else 3

    def event_index(self, index: ModelIndex) -> int | None:
        return self.index_at.get((index.row(), index.column()))

    def data(self, index: ModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        number = self.event_index(index)
        if number is None:
            is_number = index.column() == 0 and role == Qt.ItemDataRole.DisplayRole
            return format_number(index.row() + 1) if is_number else None
        step, grade = self.game.steps[number], self.grade_of(number)
        if role == Qt.ItemDataRole.DisplayRole:
            return str(step.event) if isinstance(step.event, Move) else wording.timeout_label()
        if role in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            what = (
                wording.move_name(step.event)
                if isinstance(step.event, Move)
                else wording.timeout_label()
            )
            said = _("{name}: {move}", name=step.mover.name, move=what)
            return join_facts([said, coach_words.grade_name(grade)]) if grade else said
        return None


class _EventPainter(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        events, colours = index.model(), theme()
        assert isinstance(events, _Events)
        number, area = events.event_index(index), QRectF(option.rect).adjusted(2, 1, -2, -1)
        is_shown = number == events.shown - 1
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if number is not None and is_shown:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colours.tint(colours.mark(events.game.steps[number].mover), 0.16))
            painter.drawRoundedRect(area, 7, 7)
        painter.setFont(scaled_font(bold=is_shown))
        painter.setPen(QColor(colours.muted if number is None else colours.text))
        text = painter.fontMetrics().elidedText(
            index.data() or "", Qt.TextElideMode.ElideRight, round(area.width())
        )
        painter.drawText(area, CENTRE, text)
        if number is not None and (grade := events.grade_of(number)):
            sign = (
                colours.danger
                if grade in ERRORS
                else colours.hint
                if grade is Grade.BEST
                else colours.muted
            )
            painter.setPen(QColor(colours.text if is_shown else sign))
            painter.setFont(scaled_font(bold=True))
            painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
            painter.drawText(
                area.adjusted(area.width() / 2 + em(0.9), 0, 0, 0), CENTRE, GRADE_SIGNS[grade]
            )
        painter.restore()


class MoveList(QTableView):
    """Reports how many events the player wants to see played; it never changes the game."""

    count_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__(showGrid=False)
        self.setTabKeyNavigation(False)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self._events, self._is_roomy = _Events(), True
        self.setModel(self._events)
        self.setItemDelegate(_EventPainter(self))
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(em(_TIGHT_ROW))
        self.verticalHeader().setDefaultSectionSize(em(_ROW))
        header = self.horizontalHeader()
        header.hide()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        header.resizeSection(0, em(2.6))
        self.clicked.connect(self._choose)
        follow_appearance(self, lambda: self.setAccessibleName(_("Moves")))

    def show_game(
        self, game: Game, shown: int, grade_of: Callable[[int], Grade | None] = _ungraded
    ) -> None:
        """Showing the same game again takes no longer for a long one."""
        events = self._events
        is_new = game.steps is not events.game.steps
        has_moved = is_new or shown != events.shown
        if is_new:
            events.set_game(game)
        events.shown, events.grade_of = shown, grade_of
        if has_moved:
            self._scroll_to_shown()
        self.viewport().update()

    def set_roomy(self, is_roomy: bool) -> None:
        if is_roomy != self._is_roomy:
            self._is_roomy = is_roomy
            self.verticalHeader().setDefaultSectionSize(em(_ROW if is_roomy else _TIGHT_ROW))
            self.updateGeometry()

    def height_for(self, rows: int) -> int:
        return rows * self.verticalHeader().defaultSectionSize() + 2 * self.frameWidth()

    def index_of(self, event: int) -> QModelIndex:
        return self._events.index(*self._events.places[event])

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(em(10), em(4.2 if self._is_roomy else 2.4))

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        self._scroll_to_shown()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        shown, total = self._events.shown, len(self._events.places)
        forwards = -1 if self.isRightToLeft() else 1
        targets: dict[int, int] = {
            Qt.Key.Key_Left: shown - forwards,
            Qt.Key.Key_Right: shown + forwards,
            Qt.Key.Key_Up: shown - 1,
            Qt.Key.Key_Down: shown + 1,
            Qt.Key.Key_Home: 0,
            Qt.Key.Key_End: total,
        }
        if event.key() in targets:
            self.count_chosen.emit(max(0, min(total, targets[event.key()])))
        else:
            event.ignore()

    def _scroll_to_shown(self) -> None:
        if self._events.shown:
            self.setCurrentIndex(self.index_of(self._events.shown - 1))
            self.scrollTo(self.currentIndex())
        else:
            self.scrollToTop()

    def _choose(self, index: QModelIndex) -> None:
        if (number := self._events.event_index(index)) is not None:
            self.count_chosen.emit(number + 1)
