import subprocess
import sys

LAUNCHER = """
from PySide6.QtGui import QFileOpenEvent
from uttt_qt import app, cli

def hand_over_files(application):
    application.window.opener.open = lambda path: print(path.name)
    for file in (__file__, "given.utn", "dropped.utn", "given.utn"):
        application.postEvent(application, QFileOpenEvent(file))
    application.sendPostedEvents()
    application.window.close_without_asking()

app._Application.exec = hand_over_files
cli.main()
"""


def test_words_of_the_command_line_are_not_opened_again(tmp_path):
    (tmp_path / "launcher.py").write_text(LAUNCHER)
    (tmp_path / "given.utn").write_text("5-5")
    command = [sys.executable, "launcher.py", str(tmp_path / "given.utn")]
    opened = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert opened.split() == ["dropped.utn", "given.utn"]
