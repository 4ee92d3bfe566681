"""What a screen reader says without being asked."""

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QWidget


def announce(source: QWidget, text: str) -> None:
    if text:
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, text))
