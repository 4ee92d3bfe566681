"""Run the game from a checkout, setting up `.venv` first if need be. It needs only Python.

python run.py [ARGUMENTS]        the game, or any `uttt` command
python run.py test [ARGUMENTS]   the tests
python run.py lint               ruff, mypy and the import rule
"""

import compileall
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("This needs Python 3.11 or later.")

from uttt_qt.errors import UtttError
from uttt_qt.system import packages, preflight

ROOT = Path(__file__).resolve().parent
NTFY, NTFY_PACKAGE = ROOT / ".venv" / "ntfy", "ntfy=2.21.0"
# Building any of these from source would take a compiler, and long.
NEED_WHEELS = "llvmlite,numba,numpy,open-spiel,pyside6-essentials,scipy,shiboken6"
CHECKS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])


def install(python: Path, target: str) -> None:
    """The pinned versions, or else the newest that have wheels for this Python and system."""
    pip = [str(python), "-m", "pip", "install", "--quiet", "--prefer-binary", "-e", target]
    for pins in (["-c", "constraints.txt"], []):
        attempt = subprocess.run(
            [*pip, "--only-binary", NEED_WHEELS, *pins],
            cwd=ROOT,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
        if attempt.returncode == 0:
            return
        if pins:
            print("The pinned versions did not install. Trying others.", file=sys.stderr)
    system = f"Python {sys.version.split()[0]} on {sysconfig.get_platform()}"
    sys.exit(f"{attempt.stdout}\nThe libraries could not be installed for {system}; pip says why.")


def set_up(folder: Path, extra: str = "") -> Path:
    """Install the project with this extra, unless that is done. Returns the programs' folder."""
    programs = folder / ("Scripts" if os.name == "nt" else "bin")
    inputs = [
        ROOT / "pyproject.toml",
        ROOT / "constraints.txt",
        *sorted(ROOT.glob("translations/*/*/*.po")),
    ]
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, inputs)) + bytes(ROOT)).hexdigest()
    done = folder / f"installed-{extra or 'game'}"
    if done.exists() and done.read_text() == digest:
        return programs
    print(
        f"Setting up {folder.name}. This takes a minute or two, once.", file=sys.stderr, flush=True
    )
    has_pip = importlib.util.find_spec("ensurepip") is not None
    venv.create(folder, with_pip=has_pip, symlinks=os.name != "nt")
    if not has_pip:
        wheel = packages.provide_pip(folder / "system")
        subprocess.check_call([programs / "python", wheel / "pip", "install", "--quiet", wheel])
    install(programs / "python", f".[{extra}]" if extra else ".")
    compileall.compile_dir(ROOT / "uttt_qt", quiet=1)
    done.write_text(digest)
    return programs


def set_up_libraries(is_for_tests: bool) -> None:
    """Those that Qt needs for this display. Without one, only the tests use Qt's windows."""
    for_displays = {
        "DISPLAY": preflight.X11_LIBRARIES,
        "WAYLAND_DISPLAY": preflight.WAYLAND_LIBRARIES,
    }
    needed = dict(preflight.BASE_LIBRARIES) if is_for_tests else {}
    for variable, libraries in for_displays.items():
        needed |= preflight.BASE_LIBRARIES | libraries if os.environ.get(variable) else {}
    if sys.platform == "linux":
        packages.provide_libraries(needed, ROOT / ".venv" / "system")


def find_ntfy() -> str | None:
    """The server that the tests of online play use. PyPI has another program of that name."""
    installed = os.pathsep.join(str(NTFY / folder) for folder in ("bin", "Library/bin"))
    for program in filter(None, (shutil.which("ntfy", path=installed), shutil.which("ntfy"))):
        said = subprocess.run([program, "serve", "--help"], capture_output=True, check=False)
        if b"--cache-file" in said.stdout + said.stderr:
            return program
    return None


def set_up_ntfy() -> None:
    """Without it, those tests skip and say why."""
    if not find_ntfy() and (micromamba := shutil.which("micromamba")):
        print("Installing ntfy from conda-forge, once.", file=sys.stderr, flush=True)
        install = ["create", "--yes", "--quiet", "-p", str(NTFY), "-c", "conda-forge", NTFY_PACKAGE]
        subprocess.call([micromamba, *install], stdout=sys.stderr)


def main(words: list[str]) -> int:
    task = words[0] if words[:1] in (["test"], ["lint"]) else ""
    programs = set_up(ROOT / ".venv", task)
    if task == "lint":
        return max(
            subprocess.call([str(programs / name), *rest], cwd=ROOT) for name, *rest in CHECKS
        )
    set_up_libraries(is_for_tests=task == "test")
    if task == "test":
        set_up_ntfy()
        return subprocess.call([str(programs / "pytest"), *words[1:]], cwd=ROOT)
    return subprocess.call([str(programs / "uttt"), *words])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except UtttError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
