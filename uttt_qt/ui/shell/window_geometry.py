"""Remembers where the window was, and never puts it back where no screen is."""

from PySide6.QtCore import QMargins, QRect, QSize, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.kit.widgets import em

SMALLEST = QSize(760, 460)
# Room for the title bar and the borders, which the geometry leaves out.
_FRAME = QMargins(4, 32, 4, 4)


def _overlap(first: QRect, second: QRect) -> int:
    shared = first.intersected(second)
    return shared.width() * shared.height()


def restore_geometry(window: QWidget, store: SettingsStore) -> None:
    saved = store.values
    wanted = QRect(*saved.geometry) if len(saved.geometry) == 4 else QRect()
    screens = [screen.availableGeometry() for screen in QGuiApplication.screens()]
    screen = max(screens, key=lambda area: _overlap(area, wanted)).marginsRemoved(_FRAME)
    window.setMinimumSize(SMALLEST)
    is_visible = _overlap(screen, wanted) > 0
    wanted.setSize(
        (wanted.size() if wanted.isValid() else QSize(em(56), em(38)))
        .boundedTo(screen.size())
        .expandedTo(SMALLEST)
    )
    if not is_visible:
        wanted.moveCenter(screen.center())
    wanted.moveLeft(max(screen.left(), min(wanted.left(), screen.right() + 1 - wanted.width())))
    wanted.moveTop(max(screen.top(), min(wanted.top(), screen.bottom() + 1 - wanted.height())))
    window.setGeometry(wanted)
    if saved.maximised:
        window.setWindowState(Qt.WindowState.WindowMaximized)


def save_geometry(window: QWidget, store: SettingsStore) -> None:
    area = window.normalGeometry() if window.normalGeometry().isValid() else window.geometry()
    store.update(
        geometry=(area.x(), area.y(), area.width(), area.height()), maximised=window.isMaximized()
    )
