"""Makes an invitation at the relay that it is given, and prints how that went."""

import sys

from PySide6.QtCore import QCoreApplication, QTimer

from uttt_qt.play.services import Services
from uttt_qt.session.workspace import Workspace

application = QCoreApplication([])
lobby = Workspace(Services(), application).lobby
lobby.invite(sys.argv[1])
lobby.changed.connect(lambda: (lobby.trouble or lobby.is_posted) and application.quit())
QTimer.singleShot(60_000, application.quit)
application.exec()
print("POSTED" if lobby.is_posted else f"TROUBLE {lobby.trouble.name}")
