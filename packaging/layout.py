"""Where a build keeps things, and how it runs tools."""

import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
MADE, FROZEN = BUILD / "made", BUILD / "frozen"
KERNELS = MADE / "kernel"
APP_FOLDER = FROZEN / "uttt-qt"
MAC_APP = FROZEN / "Ultimate Tic-Tac-Toe.app"
ICON = ROOT / "resources" / "icons" / "app.svg"
ICON_SIZES = (16, 24, 32, 48, 64, 128, 256, 512)


def run(*words: object, cwd: Path = ROOT) -> None:
    subprocess.run([str(word) for word in words], cwd=cwd, check=True)


def require(tool: str, remedy: str, *places: str) -> str:
    found = next(filter(None, map(shutil.which, (tool, *places))), None)
    return found or sys.exit(f"This build needs {tool}: {remedy}")


def fresh(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder
