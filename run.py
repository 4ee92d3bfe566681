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
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
NTFY = ROOT / ".venv" / "ntfy"
CHECKS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])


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
        target = f".[{extra}]" if extra else "."
        install = ["-m", "pip", "install", "--quiet", "-c", "constraints.txt", "-e", target]
        subprocess.run(
            [str(programs / "python"), *install], cwd=ROOT, stdout=sys.stderr, check=True
        )
        compileall.compile_dir(ROOT / "uttt_qt", quiet=1)
    except subprocess.CalledProcessError:
        sys.exit("Setting up failed. On Debian or Ubuntu, it needs: sudo apt install python3-venv")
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
