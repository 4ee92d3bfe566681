"""Finds what a player would see as cut off, covered or out of reach in a window."""

from itertools import combinations

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QScrollArea,
    QScrollBar,
    QStyle,
    QTabBar,
    QWidget,
)

from uttt_qt.ui.board.cells import CellButton
from uttt_qt.ui.kit.link_card import LinkCard
from uttt_qt.ui.kit.widgets import LineLabel

LEAST_ROWS_TO_SCROLL = 12
KINDS = (QLabel, QAbstractButton, QComboBox, QLineEdit, QAbstractSlider, QAbstractItemView, QTabBar)


def faults_in(window):
    parts = [
        part
        for part in window.findChildren(QWidget)
        if isinstance(part, KINDS) and part.isVisible() and part.window() is window
        if not isinstance(part, CellButton | QScrollBar)
        and not isinstance(part.parent(), QLineEdit)
    ]
    found = [f"{fault}: {_name(part)}" for part in parts for fault in _faults(part)]
    for first, second in combinations((part for part in parts if part.isVisible()), 2):
        if first.parent() is second.parent() and first.geometry().intersects(second.geometry()):
            found.append(f"overlap: {_name(first)} and {_name(second)}")
    mains = [part for part in parts if part.property("kind") == "primary" and part.isEnabled()]
    if len(mains) > 1:
        found.append(f"several main actions: {', '.join(map(_name, mains))}")
    return found


def _name(part):
    text = part.text() if hasattr(part, "text") else part.accessibleName()
    return f"{type(part).__name__} {text[:40]!r}"


def _faults(part):
    # Events run while a list is inspected, and a background job may hide a part meanwhile.
    if not part.isVisible():
        return
    if not _is_in_reach(part):
        yield "out of reach"
    if not _shows_its_text(part):
        yield "clipped"
    if isinstance(part, QComboBox) and part.isEnabled() and not _list_is_whole(part):
        yield "list cut off"


def _is_in_reach(part):
    """Inside each of its ancestors, except where one can be scrolled up and down to it."""
    area, scrolls = part.rect(), False
    while not part.isWindow():
        area.translate(part.pos())
        part = part.parentWidget()
        scroller = part.parentWidget()
        scrolls = isinstance(scroller, QScrollArea) and scroller.viewport() is part
        if scrolls:
            area = QRect(area.left(), 0, area.width(), min(area.height(), part.height()))
        if not part.rect().contains(area):
            return False
    return True


def _shows_its_text(part):
    if isinstance(part, LineLabel):
        return part.fitted()[1].replace("\n", " ") == part.text()
    if isinstance(part, QLabel):
        room = part.contentsRect().adjusted(part.margin(), 0, -part.margin(), 0)
        return not part.text() or _fits(part.font(), part.text(), room, part.wordWrap())
    if isinstance(part, LinkCard):
        return all(_fits(font, text, area, wraps=True) for area, font, text in part.texts())
    if isinstance(part, QComboBox):
        return part.shown_text() == part.closed_text()
    if isinstance(part, QAbstractButton | QTabBar):
        needed = part.sizeHint()
        return needed.width() <= part.width() and needed.height() <= part.height()
    return True


def _fits(font, text, room, wraps):
    """By the ink: a line's height includes space that a typeface may leave empty."""
    metrics = QFontMetrics(font)
    flags = Qt.TextFlag.TextWordWrap if wraps else 0
    needed = metrics.boundingRect(QRect(0, 0, room.width(), 10_000), flags, text)
    first_line = metrics.boundingRect(QRect(), 0, text[:40].splitlines()[0]).height()
    spare = first_line - metrics.tightBoundingRect(text).height()
    return needed.width() <= room.width() + 1 and needed.height() - spare <= room.height()


def _list_is_whole(dropdown):
    dropdown.showPopup()
    QApplication.processEvents()
    view = dropdown.view()
    rows = [view.visualRect(view.model().index(row, 0)) for row in range(dropdown.count())]
    widest = max(
        view.fontMetrics().horizontalAdvance(dropdown.itemText(r)) for r in range(len(rows))
    )
    viewport, popup = view.viewport(), view.window()
    inside = QRect(viewport.mapTo(popup, QPoint()), viewport.size())
    margin = 2 * view.style().pixelMetric(QStyle.PixelMetric.PM_FocusFrameHMargin)
    is_long = dropdown.count() > dropdown.maxVisibleItems() >= LEAST_ROWS_TO_SCROLL

    def can_be_seen(row):
        index = view.model().index(row, 0)
        if is_long:
            view.scrollTo(index)
        return viewport.rect().contains(view.visualRect(index))

    is_whole = (
        popup.rect().contains(inside)
        and all(map(can_be_seen, range(len(rows))))
        and view.verticalScrollBar().isVisible() == is_long
        and min(row.height() for row in rows) >= view.fontMetrics().height()
        and widest + margin <= viewport.width()
    )
    dropdown.hidePopup()
    return is_whole
