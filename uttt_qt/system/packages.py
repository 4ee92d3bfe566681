"""Gives a checkout what a Linux system lacks, from the system's own packages. `run.py` uses it.

It runs before anything is installed, so it needs only the standard library.
"""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from xml.sax.saxutils import escape

from uttt_qt.errors import UtttError
from uttt_qt.system.preflight import missing_packages

_PIP, _PIP_WHEEL = "python3-pip-whl", "usr/share/python-wheels/pip-*.whl"
_FONTS = """<fontconfig>
  <dir>{folder}/usr/share/fonts</dir><dir>/usr/share/fonts</dir><dir prefix="xdg">fonts</dir>
  <cachedir>{folder}/font-cache</cachedir>
  <match><edit name="family" mode="append"><string>DejaVu Sans</string></edit></match>
</fontconfig>
"""


def provide_libraries(libraries: Mapping[str, str], folder: Path) -> None:
    """Each is named with its Debian package. Programs that are started from now on find them."""
    if not (packages := missing_packages(libraries)):
        return
    missing = [library for library, package in libraries.items() if package in packages]
    if not _load_from(folder, missing):
        _unpack(packages, folder)
        if not _load_from(folder, missing):
            _ask_to_install(packages, missing)
            return
    os.environ.update(_variables(folder))


def provide_pip(folder: Path) -> Path:
    """The wheel that Debian's Python leaves out, and the certificates that pip needs."""
    if not _pip_wheels(folder):
        _unpack([_PIP], folder)
    if not _pip_wheels(folder):
        _ask_to_install([_PIP])
    os.environ.update(_certificates(folder))
    return _pip_wheels(folder)[0]


def _pip_wheels(folder: Path) -> list[Path]:
    return [each for root in (folder, Path("/")) for each in root.glob(_PIP_WHEEL)]


def _certificates(folder: Path) -> dict[str, str]:
    """Installing their package would have joined them into one file."""
    if not (parts := sorted(folder.glob("usr/share/ca-certificates/*/*.crt"))):
        return {}
    (bundle := folder / "certificates.pem").write_bytes(b"\n".join(map(Path.read_bytes, parts)))
    return {name: os.environ.get(name, str(bundle)) for name in ("PIP_CERT", "SSL_CERT_FILE")}


def _variables(folder: Path) -> dict[str, str]:
    places = sorted({str(each.parent) for each in folder.glob("**/lib/*/lib*.so.*")})
    path = os.pathsep.join(filter(None, [*places, os.environ.get("LD_LIBRARY_PATH")]))
    variables = {"LD_LIBRARY_PATH": path} | _certificates(folder)
    if (folder / "etc/fonts").exists():
        (fonts := folder / "fonts.conf").write_text(_FONTS.format(folder=escape(str(folder))))
        variables["FONTCONFIG_FILE"] = str(fonts)
    if (keyboards := folder / "usr/share/X11/xkb").exists():
        variables["XKB_CONFIG_ROOT"] = str(keyboards)
    return variables


def _load_from(folder: Path, libraries: Iterable[str]) -> bool:
    """In another process, since this one read its search path when it started."""
    load = [sys.executable, "-c", "import ctypes, sys; [*map(ctypes.CDLL, sys.argv[1:])]"]
    return _quietly(*load, *libraries, environment=os.environ | _variables(folder)) is not None


def _unpack(packages: list[str], folder: Path) -> None:
    """With those that they depend on. It needs no root, since apt gets lists of its own."""
    if not shutil.which("apt-get"):
        return
    print(f"Fetching {', '.join(packages)} into {folder}, once.", file=sys.stderr, flush=True)
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as work:
        for part in ("lists", "archives"):
            Path(work, part, "partial").mkdir(parents=True)
        options = (f"Dir::State::Lists={work}/lists", f"Dir::Cache={work}", "Debug::NoLocking=1")
        apt = ["apt-get", *(f"-o{option}" for option in options)]
        _quietly(*apt, "update")
        _quietly(*apt, "install", "--download-only", "--no-install-recommends", "-y", *packages)
        for file in Path(work, "archives").glob("*.deb"):
            status = _quietly("dpkg-query", "-Wf${db:Status-Status} ", file.name.partition("_")[0])
            # An upgrade, such as of the C library, must not come before the system's own copy.
            if "installed" not in (status or "").split():
                _quietly("dpkg-deb", "--extract", str(file), str(folder))


def _ask_to_install(packages: list[str], libraries: Sequence[str] = ()) -> None:
    # RPM's tools find a package by the library in it.
    by_library = [f"{library}()(64bit)" for library in libraries]
    wanted = {"apt-get": packages, "dnf": by_library, "zypper": by_library}
    tool = next((tool for tool, names in wanted.items() if names and shutil.which(tool)), None)
    if tool is None:
        raise UtttError(f"Please install what provides: {' '.join(libraries or packages)}")
    command = [*(["sudo"] if os.geteuid() else []), tool, "install", "-y", *wanted[tool]]
    print(f"This has to be installed on the system: {shlex.join(command)}", file=sys.stderr)
    if not sys.stdin.isatty() or input("Run that now? [y/N] ").strip().lower() not in ("y", "yes"):
        raise UtttError("Nothing was installed.")
    if not shutil.which(command[0]) or subprocess.call(command):
        raise UtttError("That did not work. An administrator has to run it.")


def _quietly(*words: str, environment: Mapping[str, str] | None = None) -> str | None:
    """What it prints, or None if it fails."""
    done = subprocess.run(
        words, env=environment, capture_output=True, errors="replace", check=False
    )
    return None if done.returncode else done.stdout
