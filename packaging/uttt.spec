# The one PyInstaller spec, for every system. Run it through build.py, which prepares its inputs.
import re
import sys
from pathlib import Path

sys.path.insert(0, SPECPATH)
from for_macos import oldest_system
from ingredients import add_licences
from layout import KERNELS, MADE, ROOT

from uttt_qt import __version__
from uttt_qt.i18n import LANGUAGES
from uttt_qt.system.licences import BUNDLED_NAME

SPOKEN = "|".join(LANGUAGES)
UNUSED_MODULES = """
    PIL _bz2 _curses _decimal _hashlib _ssl _tkinter _uuid hypothesis llvmlite mypy numba
    pkg_resources pycparser pygments pyspiel pytest readline rich scipy setuptools ssl tkinter yaml
    PySide6.QtDBus PySide6.QtTest uttt_qt.engine.native.cache uttt_qt.engine.native.host
""".split()
UNUSED_FILES = re.compile(
    rf"""
      locale-data/(?!(root|{SPOKEN})\.dat|LICENSE)
    | translations/qt(?!base_({SPOKEN})\.qm)
    | plugins/(egldeviceintegrations|generic|networkinformation|xcbglintegrations)/
    | plugins/imageformats/(?!(lib)?qsvg)
    | plugins/platforms/(lib)?q(?!xcb|wayland|offscreen|windows|cocoa)
    # A copy of OpenSSL would go out of date. Linux has its own, and the others need none.
    | libssl | libcrypto | qopensslbackend\.(dll|dylib)
    | qgtk3 | virtualkeyboard | opengl32sw | Qt6?(EglFS|EglFs|Pdf|Qml|Quick)
    """,
    re.VERBOSE,
)


def is_wanted(entry):
    target, source, _kind = entry
    # On Linux the system's own libraries are dependencies of the package, never copies in it.
    is_system = sys.platform == "linux" and re.match(r"(/usr)?/lib(64)?/(?!python)", source)
    is_system = is_system and not re.search("libpython|libffi|libexpat|libsqlite3", target)
    return not (is_system or UNUSED_FILES.search(Path(target).as_posix()))


found = Analysis(
    [str(ROOT / "packaging" / "entry.py")],
    pathex=[str(ROOT)],
    binaries=[(str(KERNELS / "*"), "uttt_qt/resources/kernel")],
    datas=[
        (str(ROOT / "resources"), "uttt_qt/resources"),
        *((str(mo), f"uttt_qt/{mo.parent.relative_to(ROOT)}") for mo in ROOT.glob("translations/*/*/*.mo")),
    ],
    hiddenimports=["PySide6.QtSvg", "_cffi_backend"],
    excludes=UNUSED_MODULES,
)
libraries = add_licences(name for name, _source, _kind in (*found.pure, *found.binaries))
found.datas.append((str(Path("uttt_qt/resources", BUNDLED_NAME)), str(MADE / BUNDLED_NAME), "DATA"))
code = PYZ(found.pure)
# Nothing here starts processes through multiprocessing, reads its own source or lists its modules.
UNUSED_HOOKS = ("pyi_rth_multiprocessing", "pyi_rth_inspect", "pyi_rth_pkgutil")
scripts = [script for script in found.scripts if script[0] not in UNUSED_HOOKS]


def program(name, console):
    on_windows = {"icon": str(MADE / "app.ico"), "version": str(MADE / "version.txt")}
    extras = on_windows if sys.platform == "win32" else {}
    return EXE(code, scripts, exclude_binaries=True, name=name, console=console, upx=False, **extras)


folder = COLLECT(
    program("uttt", console=True),
    program("uttt-qt", console=False),
    filter(is_wanted, found.binaries),
    filter(is_wanted, found.datas),
    name="uttt-qt",
    upx=False,
)

if sys.platform == "darwin":
    GAME_TYPE = "org.uttt-qt.game"
    BUNDLE(
        folder,
        name="Ultimate Tic-Tac-Toe.app",
        icon=str(MADE / "app.icns"),
        bundle_identifier="org.uttt-qt.app",
        version=__version__,
        info_plist={
            "CFBundleExecutable": "uttt-qt",
            "CFBundleLocalizations": list(LANGUAGES),
            "LSApplicationCategoryType": "public.app-category.board-games",
            "LSBackgroundOnly": False,
            "LSMinimumSystemVersion": oldest_system(libraries),
            "NSHighResolutionCapable": True,
            "NSLocalNetworkUsageDescription": "To find and join a friend's game.",
            "NSBonjourServices": ["_uttt._tcp"],
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Ultimate Tic-Tac-Toe game",
                    "CFBundleTypeRole": "Viewer",
                    "CFBundleTypeIconFile": "app.icns",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [GAME_TYPE],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": GAME_TYPE,
                    "UTTypeConformsTo": ["public.plain-text"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["utn"]},
                }
            ],
        },
    )
