"""Games going in and out: file dialogs and the clipboard."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

# PySide builds a class when it is first named, so the rarely used ones are named late.
from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.rules import Position, Record, format_position, format_record
from uttt_qt.rules.record import SUFFIX
from uttt_qt.system.folders import write_atomically
from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.prompts import warn

if TYPE_CHECKING:
    from uttt_qt.ui.board.look import Look

_PICTURE_PIXELS = 1200


def _file_dialog(
    parent: QWidget, filters: list[str], on_chosen: Callable[[Path], object]
) -> "QtWidgets.QFileDialog":
    documents = QtCore.QStandardPaths.writableLocation(
        QtCore.QStandardPaths.StandardLocation.DocumentsLocation
    )
    dialog = QtWidgets.QFileDialog(parent, directory=documents)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setNameFilters(filters)
    # `finished` comes once the dialog is gone, so that a warning can take its place.
    dialog.finished.connect(
        lambda accepted: accepted and on_chosen(Path(dialog.selectedFiles()[0]))
    )
    return dialog


def ask_for_game(parent: QWidget, on_chosen: Callable[[Path], object]) -> None:
    games, everything = _("Games"), _("All files")
    dialog = _file_dialog(parent, [f"{games} (*{SUFFIX})", f"{everything} (*)"], on_chosen)
    dialog.setFileMode(QtWidgets.QFileDialog.FileMode.ExistingFile)
    dialog.open()


def _save(
    parent: QWidget, data: bytes, kind: str, suffix: str, then: Callable[[], object] | None = None
) -> None:
    def write(path: Path) -> None:
        try:
            write_atomically(path, data)
        except OSError as error:
            warn(parent, _("The file could not be saved."), f"{path}\n{wording.cause(error)}")
        else:
            if then:
                then()

    dialog = _file_dialog(parent, [f"{kind} (*{suffix})"], write)
    dialog.setAcceptMode(QtWidgets.QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(f"uttt{suffix}")
    dialog.open()


def save_game(parent: QWidget, record: Record, then: Callable[[], object] | None = None) -> None:
    _save(parent, format_record(record).encode(errors="replace"), _("Games"), SUFFIX, then)


def _picture(look: "Look") -> "QtGui.QImage":
    from uttt_qt.ui.board.painting import board_image

    return board_image(look, theme(), _PICTURE_PIXELS)


def save_picture(parent: QWidget, look: "Look") -> None:
    buffer = QtCore.QBuffer()
    QtGui.QImageWriter(buffer, b"png").write(_picture(look))
    _save(parent, bytes(buffer.data().data()), _("Pictures"), ".png")


def copy_game(record: Record) -> None:
    QGuiApplication.clipboard().setText(format_record(record))


def copy_position(position: Position) -> None:
    QGuiApplication.clipboard().setText(format_position(position))


def copy_picture(look: "Look") -> None:
    QGuiApplication.clipboard().setImage(_picture(look))


def offered_by(data: QMimeData | None) -> Path | str:
    """What was pasted or dropped: a file if there is one, and otherwise text."""
    if data is None:
        return ""
    files = (Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile())
    return next(files, None) or data.text()
