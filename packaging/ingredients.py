"""What is made before freezing: icons from the one SVG, version information, and licences."""

import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from layout import ICON, ICON_SIZES, MADE, fresh
from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from uttt_qt import __version__
from uttt_qt.system.licences import BUNDLED_NAME, library_sections, section

_FIXED_LICENCES = MADE / "fixed-licences.txt"
_QT_NOTICE = """Qt and PySide6 are used, unmodified, under the GNU Lesser General Public License,
version 3 (https://www.gnu.org/licenses/lgpl-3.0). They are separate files in this program's
folder, which you may replace. Their source is at https://code.qt.io, and the notices of the code
within Qt are at https://doc.qt.io/qt-6/licenses-used-in-qt.html."""


def prepare(licence_texts: Path) -> None:
    fresh(MADE)
    _make_icons()
    _make_version_information()
    _gather_licences(licence_texts)


def _make_icons() -> None:
    for size in ICON_SIZES:
        image = QImage(size, size, QImage.Format.Format_ARGB32)
        image.fill(0)
        with QPainter(image) as painter:
            QSvgRenderer(str(ICON)).render(painter)
        image.save(str(MADE / f"{size}.png"))
    *smaller, largest = (Image.open(MADE / f"{size}.png") for size in ICON_SIZES)
    for name in ("app.ico", "app.icns"):
        largest.save(MADE / name, append_images=smaller)


def _make_version_information() -> None:
    numbers = (*(int(part) for part in __version__.split(".")[:3]), 0)
    facts = {
        "FileDescription": "Ultimate Tic-Tac-Toe",
        "ProductName": "Ultimate Tic-Tac-Toe",
        "FileVersion": __version__,
        "ProductVersion": __version__,
    }
    strings = ", ".join(f"StringStruct({name!r}, {value!r})" for name, value in facts.items())
    (MADE / "version.txt").write_text(
        f"VSVersionInfo(ffi=FixedFileInfo(filevers={numbers}, prodvers={numbers}), kids=["
        f"StringFileInfo([StringTable('040904B0', [{strings}])]), "
        "VarFileInfo([VarStruct('Translation', [1033, 1200])])])"
    )


def _gather_licences(licence_texts: Path) -> None:
    def read(*paths: Path) -> list[str]:
        return [
            path.read_text(encoding="utf-8", errors="replace") for path in paths if path.exists()
        ]

    gnu = read(licence_texts / "LGPL-3", licence_texts / "GPL-3")
    if len(gnu) < 2:
        print("Qt's licence is only linked to. To publish, pass --licence-texts.", file=sys.stderr)
    base, library = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
    python = read(library / "LICENSE.txt", base / "LICENSE.txt", base / "LICENSE_PYTHON.txt")
    helpers = [
        section(name, *texts)
        for name, package in (("libffi", "libffi8"), ("Expat", "libexpat1"))
        if (texts := read(Path("/usr/share/doc", package, "copyright")))
    ]
    parts = [
        section("Qt", _QT_NOTICE, *gnu),
        section("Python", *python[:1]),
        section("SQLite", "SQLite is in the public domain (https://sqlite.org/copyright.html)."),
        *helpers,
    ]
    _FIXED_LICENCES.write_text("\n\n\n".join(parts), encoding="utf-8")


def add_licences(modules: Iterable[str]) -> list[str]:
    """Add those of the libraries that these frozen modules come from, and return their names."""
    owners = metadata.packages_distributions()
    frozen = {name for module in modules for name in owners.get(module.partition(".")[0], ())}
    libraries = sorted(frozen - {"uttt-qt"}, key=str.lower)
    # Numba is not there itself, but wrote some of the kernel's code.
    parts = _FIXED_LICENCES.read_text(encoding="utf-8"), library_sections([*libraries, "numba"])
    (MADE / BUNDLED_NAME).write_text("\n\n\n".join(parts), encoding="utf-8")
    return libraries
