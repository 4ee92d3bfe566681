import doctest
import re

from samples import ROOT

from uttt_qt.rules import parse_record

INTERFACES = ROOT / "docs" / "interfaces.md"


def test_the_python_example_runs():
    result = doctest.testfile(str(INTERFACES), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 3) == (0, True)


def test_the_example_game_file_reads():
    (example,) = re.findall(r"```\n(\[Format.*?)```", INTERFACES.read_text(encoding="utf-8"), re.S)
    assert len(parse_record(example).game.steps) == 4
