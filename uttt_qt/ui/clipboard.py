"""What is copied, pasted and dropped."""

import re
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication, QImage

from uttt_qt.rules import Position, Record, format_position, format_record
from uttt_qt.rules.notation.export import clipboard_text
from uttt_qt.storage.game_file import TITLE_TAG, for_sharing
from uttt_qt.ui.board.painting import board_image
from uttt_qt.ui.board.state import BoardState
from uttt_qt.ui.kit.appearance import theme

_PICTURE_PIXELS = 1200


def picture(state: BoardState) -> QImage:
    return board_image(state, theme(), _PICTURE_PIXELS)


def copy_game(record: Record) -> None:
    QGuiApplication.clipboard().setText(clipboard_text(for_sharing(record, TITLE_TAG)))


def copy_with_notes(record: Record) -> None:
    QGuiApplication.clipboard().setText(format_record(for_sharing(record)))


def copy_position(position: Position) -> None:
    QGuiApplication.clipboard().setText(format_position(position))


def copy_picture(state: BoardState) -> None:
    QGuiApplication.clipboard().setImage(picture(state))


def offered_by(data: QMimeData | None) -> list[Path] | str:
    """What was pasted or dropped: files if there are any, and otherwise text."""
    if data is None:
        return ""
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()] or data.text()


def holds_a_sealed_move(text: str) -> bool:
    """Enough to tell what a friend's app wrote from anything else."""
    return re.search(r"\[\s*uttt[0-9]", text, re.IGNORECASE) is not None
