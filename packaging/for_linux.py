"""The .deb and the portable archive."""

import datetime
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from layout import APP_FOLDER, BUILD, DIST, HERE, ICON, ICON_SIZES, MADE, fresh, require, run

from uttt_qt import __version__
from uttt_qt.system.licences import BUNDLED_NAME
from uttt_qt.system.preflight import (
    BASE_LIBRARIES,
    WAYLAND_LIBRARIES,
    X11_LIBRARIES,
    missing_packages,
)

# A font that covers all seven languages, and the libraries that HTTPS and sound load late.
_UNLINKED_DEPENDENCIES = (
    "fonts-dejavu-core, libssl3 | libssl3t64, ca-certificates, "
    "libpulse0, libasound2t64 | libasound2"
)


def check_tools() -> None:
    require("dpkg-shlibdeps", "sudo apt install dpkg-dev")
    # To name the .deb's dependencies, the last step must find all that any of Qt's plugins link to.
    if missing := missing_packages(BASE_LIBRARIES | X11_LIBRARIES | WAYLAND_LIBRARIES):
        sys.exit(f"This build needs Qt's system libraries: sudo apt install {' '.join(missing)}")


def package() -> list[Path]:
    # The two programs differ only on Windows and macOS.
    (APP_FOLDER / "uttt-qt").unlink()
    (APP_FOLDER / "uttt-qt").symlink_to("uttt")
    # A Python built from source brings some 25 MB of debugging symbols.
    run(
        "strip",
        *APP_FOLDER.glob("_internal/libpython*"),
        *APP_FOLDER.glob("_internal/*/lib-dynload/*.so"),
    )
    archive = DIST / f"uttt-qt-{__version__}-linux-{platform.machine()}.tar.xz"
    run("tar", "--owner=0", "--group=0", "-cJf", archive, APP_FOLDER.name, cwd=APP_FOLDER.parent)
    deb = DIST / f"uttt-qt_{__version__}_{_output('dpkg', '--print-architecture')}.deb"
    make_deb(deb, "xz")
    return [archive, deb]


def _output(*words: object) -> str:
    return subprocess.check_output([str(word) for word in words], cwd=BUILD, text=True).strip()


def _dependencies(root: Path) -> str:
    """The packages of every system library that a bundled file links to, with their versions."""
    # The tool insists on these two marks of a package being built.
    _write(BUILD / "debian" / "control", b"Source: uttt-qt\n")
    (root / "DEBIAN").mkdir()
    libraries = [path for path in root.rglob("*.so*") if not path.is_symlink()]
    options = (
        "-O",
        "--ignore-missing-info",
        "--warnings=0",
        *{f"-l{path.parent}" for path in libraries},
    )
    found = _output("dpkg-shlibdeps", *options, root / "usr/lib/uttt-qt/uttt", *libraries)
    return f"{found.removeprefix('shlibs:Depends=')}, {_UNLINKED_DEPENDENCIES}"


def make_deb(deb: Path, compression: str) -> None:
    root = fresh(BUILD / "deb")
    shutil.copytree(APP_FOLDER, root / "usr/lib/uttt-qt", symlinks=True)
    (root / "usr/bin").mkdir()
    for name in ("uttt", "uttt-qt"):
        (root / "usr/bin" / name).symlink_to("../lib/uttt-qt/uttt")
    icons = {
        f"icons/hicolor/{size}x{size}/apps/uttt-qt.png": MADE / f"{size}.png" for size in ICON_SIZES
    }
    shared = icons | {
        "icons/hicolor/scalable/apps/uttt-qt.svg": ICON,
        "applications/uttt-qt.desktop": HERE / "linux/uttt-qt.desktop",
        "mime/packages/uttt-qt.xml": HERE / "linux/mime.xml",
        "doc/uttt-qt/copyright": MADE / BUNDLED_NAME,
    }
    for target, source in shared.items():
        _write(root / "usr/share" / target, source.read_bytes())

    facts = {
        "version": __version__,
        "date": datetime.date.today().isoformat(),
        "architecture": _output("dpkg", "--print-architecture"),
        "depends": _dependencies(root),
        "size": _output("du", "-sk", root).split()[0],
    }
    templates = {
        "DEBIAN/control": "control",
        "usr/share/metainfo/org.uttt_qt.app.metainfo.xml": "metainfo.xml",
    }
    for target, template in templates.items():
        text = (HERE / "linux" / template).read_text(encoding="utf-8").format_map(facts)
        _write(root / target, text.encode())
    run("chmod", "-R", "u+w,go=u-w", root)
    run("dpkg-deb", "--root-owner-group", f"-Z{compression}", "--build", root, deb)


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
