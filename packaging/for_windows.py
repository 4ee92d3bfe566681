"""The NSIS installer."""

from pathlib import Path

from layout import APP_FOLDER, DIST, HERE, MADE, require, run

from uttt_qt import __version__


def check_tools() -> str:
    return require("makensis", "install NSIS", r"C:\Program Files (x86)\NSIS\makensis.exe")


def package() -> list[Path]:
    installer = DIST / f"uttt-qt-{__version__}-setup.exe"
    make_installer(APP_FOLDER, installer)
    return [installer]


def make_installer(folder: Path, installer: Path) -> None:
    facts = {
        "VERSION": __version__,
        "SOURCE": folder,
        "ICON": MADE / "app.ico",
        "OUTPUT": installer,
    }
    defines = (f"-D{name}={value}" for name, value in facts.items())
    run(check_tools(), "-V2", "-INPUTCHARSET", "UTF8", *defines, HERE / "windows" / "installer.nsi")
