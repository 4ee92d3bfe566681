import sys

import pytest
from samples import run_uttt

from uttt_qt.cli import main
from uttt_qt.system import preflight


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux's Qt relies on system libraries")
def test_a_missing_library_is_named_by_its_package(monkeypatch, capsys):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr(preflight, "X11_LIBRARIES", {"libxcb-absent.so.0": "libxcb-absent0"})
    assert main([]) == 1
    assert capsys.readouterr().err.endswith("sudo apt install libxcb-absent0\n")


@pytest.mark.skipif(
    sys.platform != "linux", reason="elsewhere Qt reports this in a dialog of its own"
)
def test_qt_failing_to_start_is_one_line_and_no_abort():
    status, _out, err = run_uttt("-platform", "nonsense")
    assert (status, len(err.splitlines())) == (1, 1)
