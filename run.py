"""Run the game from a checkout, setting up `.venv` first if need be. It needs only Python.

python run.py [ARGUMENTS]        the game, or any `uttt` command
python run.py test [ARGUMENTS]   the tests
python run.py lint               ruff, mypy and the import rule
"""

import compileall
import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
NTFY = ROOT / ".venv" / "ntfy"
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
    try:
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
    except (subprocess.CalledProcessError, SystemExit):  # Debian's own venv exits
        sys.exit("Python has no pip. On Debian or Ubuntu, run: sudo apt install python3-venv")
    install(programs / "python", f".[{extra}]" if extra else ".")
    compileall.compile_dir(ROOT / "uttt_qt", quiet=1)
    done.write_text(digest)
    return programs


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
        install = ["create", "--yes", "--quiet", "-p", str(NTFY), "-c", "conda-forge", "ntfy"]
        subprocess.call([micromamba, *install], stdout=sys.stderr)


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("This needs Python 3.11 or later.")
    task = words[0] if words[:1] in (["test"], ["lint"]) else ""
    programs = set_up(ROOT / ".venv", task)
    if task == "lint":
        return max(
            subprocess.call([str(programs / name), *rest], cwd=ROOT) for name, *rest in CHECKS
        )
    if task == "test":
        set_up_ntfy()
        return subprocess.call([str(programs / "pytest"), *words[1:]], cwd=ROOT)
    return subprocess.call([str(programs / "uttt"), *words])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
