"""Run the game from a checkout, setting up `.venv` first if need be. It needs only Python.

python run.py [ARGUMENTS]        the game, or any `uttt` command
python run.py test [ARGUMENTS]   the tests
python run.py lint               ruff, mypy and the import rule
"""

import compileall
import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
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
        return subprocess.call([str(programs / "pytest"), *words[1:]], cwd=ROOT)
    return subprocess.call([str(programs / "uttt"), *words])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
