"""Runs a copy of the installers' recipe with stand-ins for PyInstaller and for the engine.

Freezing takes a minute. This takes seconds, and fails on a wrong name, path or template.
"""

import runpy
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

sys.path.insert(0, sys.argv[1])

import for_linux
import for_windows
from ingredients import prepare
from layout import APP_FOLDER, BUILD, HERE, KERNELS


def analyse(scripts, *, binaries, datas, **_options):
    for source in map(Path, [*scripts, *(source for source, _target in (*binaries, *datas))]):
        assert any(source.parent.glob(source.name)), source
    files = [(str(Path(target, Path(source).name)), source, "DATA") for source, target in datas]
    return SimpleNamespace(pure=[("nacl", "", "")], binaries=[], datas=files, scripts=[])


def collect(*parts, name, **_options):
    for target, source, _kind in (entry for part in parts for entry in part):
        assert Path(source).exists(), source
        print(Path(target).as_posix())
    assert name == APP_FOLDER.name


prepare(Path("/usr/share/common-licenses"))
KERNELS.mkdir()
(KERNELS / "x86-64.so").touch()
stand_ins = {"Analysis": analyse, "COLLECT": collect, "SPECPATH": str(HERE)}
stand_ins |= dict.fromkeys(["PYZ", "EXE", "BUNDLE"], lambda *_parts, **_options: ())
runpy.run_path(str(HERE / "uttt.spec"), stand_ins)

APP_FOLDER.mkdir(parents=True)
shutil.copy(shutil.which("true"), APP_FOLDER / "uttt")
for_linux.make_deb(BUILD / "trial.deb", "none")
for_windows.make_installer(APP_FOLDER, BUILD / "trial.exe")
