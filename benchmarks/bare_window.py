"""The least that a PySide6 program can be: the yardstick for the first paint."""

from PySide6.QtWidgets import QApplication, QMainWindow

application = QApplication([])
window = QMainWindow()
window.setGeometry(application.primaryScreen().geometry().adjusted(100, 100, -100, -100))
window.show()
application.exec()
