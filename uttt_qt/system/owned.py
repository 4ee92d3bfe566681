"""Objects with timers or sockets, whose end must not be left to Python's garbage collector."""

from PySide6.QtCore import QCoreApplication, QObject


class AppOwned(QObject):
    """Lives until `deleteLater`. A collection can run on a worker thread, or inside a signal."""

    def __init__(self) -> None:
        super().__init__(QCoreApplication.instance())
