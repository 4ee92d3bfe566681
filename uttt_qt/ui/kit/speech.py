"""What a screen reader says without being asked."""

# Its classes are named late, as building them would delay the first paint.
from PySide6 import QtGui
from PySide6.QtWidgets import QWidget


def announce(source: QWidget, text: str) -> None:
    if text:
        QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(source, text))
