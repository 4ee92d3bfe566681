import subprocess
import sys

import pytest

from uttt_qt.system.quick_enums import IS_AVAILABLE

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


LOADING = """
import sys, threading
from uttt_qt import cli
from uttt_qt.system.pyside import load_qt_while_importing
load_qt_while_importing(["uttt_qt.is_not_there", *cli._WITHOUT_QT])
print(set(cli._WITHOUT_QT) <= set(sys.modules), "PySide6" in sys.modules, threading.active_count())
print(all(name in open("/proc/self/maps").read() for name in ("libQt6Widgets", "libQt6XcbQpa")))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere nothing is loaded early")
def test_what_is_imported_while_qt_loads_does_not_use_qt():
    said = subprocess.check_output([sys.executable, "-c", LOADING], text=True)
    assert said.splitlines() == ["True False 1", "True"]


ENUMS = """
import contextlib, enum, pickle, sys
from uttt_qt.system import quick_enums
calls, add = [], quick_enums._add_members
quick_enums._add_members = lambda kind, members: (calls.extend(members), add(kind, members))
usual = enum.EnumType._create_
with quick_enums.making_enums_quickly() if sys.argv[1:] else contextlib.nullcontext():
    from PySide6.QtCore import QEvent, QLocale, Qt
    from PySide6.QtGui import QKeySequence, QPainter
    odd = enum.Enum("Odd", [("name", 1), ("Text", "a")]), enum.Enum("Words", "A B")
print(len(calls) > 2000, enum.EnumType._create_ is usual)
owners = (Qt, QEvent, QLocale, QKeySequence, QPainter)
kinds = [kind for o in owners for kind in vars(o).values() if isinstance(kind, enum.EnumType)]
for kind in (*kinds, *odd):
    print(kind, kind.__mro__, sorted(vars(kind)), list(kind))
    for name, member in kind.__members__.items():
        print(name, member, vars(member), getattr(kind, name) is member is kind(member.value))
print(pickle.loads(pickle.dumps(Qt.Key.Key_A)), QEvent(QEvent.Type.Paint).type(), Qt.Key(7))
"""


@pytest.mark.skipif(not IS_AVAILABLE, reason="this Python makes its enums itself")
def test_enums_that_were_made_quickly_equal_the_usual_ones():
    usual, quick = (
        subprocess.check_output([sys.executable, "-c", ENUMS, *how], text=True).splitlines()
        for how in ([], ["quickly"])
    )
    assert (usual[0], quick[0]) == ("False True", "True True")
    assert quick[1:] == usual[1:]
