import subprocess
import sys

SCRIPT = """
import builtins, sys
from uttt_qt.system.pyside import import_pyside
before = builtins.compile, builtins.__import__
import_pyside()
from PySide6.QtCore import QPoint
parser = vars(sys.modules["shibokensupport.signature.parser"])
print(before == (builtins.compile, builtins.__import__), "pyside_type_init" in parser)
try:
    QPoint("a", "b")
except TypeError as error:
    print("pyside_type_init" in parser, error)
"""


def test_a_wrong_call_still_names_the_signatures_that_were_put_off():
    said = subprocess.check_output([sys.executable, "-c", SCRIPT], text=True).splitlines()
    assert said[0] == "True False"
    assert said[1].startswith("True ")
    assert "Supported signatures:" in said
