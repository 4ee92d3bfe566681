"""Asks for a file to open or to save."""

import datetime
import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImageWriter
from PySide6.QtWidgets import QFileDialog, QWidget

from uttt_qt import wording
from uttt_qt.errors import RecordError
from uttt_qt.i18n import _
from uttt_qt.play.game_model import GameModel
from uttt_qt.rules import Record
from uttt_qt.rules.notation.record import SUFFIX
from uttt_qt.session.importing import GAME_SUFFIXES
from uttt_qt.session.practice import Practice
from uttt_qt.storage.game_file import TITLE_TAG, encode
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.system.folders import write_atomically
from uttt_qt.ui.board.painting import board_svg
from uttt_qt.ui.board.state import BoardState
from uttt_qt.ui.clipboard import picture
from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.file_dialog import file_dialog
from uttt_qt.ui.kit.question import warn

_Mode = QFileDialog.FileMode
_LONGEST_STEM = 60


def _filters(kind: str, *suffixes: str) -> list[str]:
    everything, patterns = _("All files"), " ".join(f"*{suffix}" for suffix in suffixes)
    return [f"{kind} ({patterns})", f"{everything} (*)"]


class FileDialogs:
    """Each opens in the folder that the last one was used in."""

    def __init__(self, window: QWidget, settings: SettingsStore) -> None:
        self._window, self._settings = window, settings

    def ask_for_game(self, on_chosen: Callable[[Path], object]) -> None:
        self._ask_to_open(
            _filters(_("Games"), *GAME_SUFFIXES),
            _Mode.ExistingFile,
            lambda paths: on_chosen(paths[0]),
        )

    def ask_for_files(self, on_chosen: Callable[[list[Path]], object]) -> None:
        self._ask_to_open(_filters(_("Games"), *GAME_SUFFIXES), _Mode.ExistingFiles, on_chosen)

    def ask_for_folder(self, on_chosen: Callable[[list[Path]], object]) -> None:
        self._ask_to_open([], _Mode.Directory, on_chosen)

    def save_game(self, record: Record, then: Callable[[], object] | None = None) -> None:
        try:
            data = encode(record)
        except RecordError as error:
            warn(self._window, _("The file could not be saved."), str(error))
        else:
            self._save({SUFFIX: _("Games")}, lambda _path: data, then)

    def save_picture(self, state: BoardState) -> None:
        def contents(path: Path) -> bytes:
            if path.suffix.lower() == ".svg":
                return board_svg(state, theme())
            QImageWriter(buffer := QBuffer(), b"png").write(picture(state))
            return bytes(buffer.data().data())

        self._save({".png": "PNG", ".svg": "SVG"}, contents)

    def save_game_as_pdf(self, model: GameModel) -> None:
        from uttt_qt.ui.dialogs.printouts import game_printout

        title = " ".join(re.findall(r"[\w-]+", model.tags.get(TITLE_TAG, "")))[:_LONGEST_STEM]
        self._save({".pdf": "PDF"}, lambda _path: game_printout(model), stem=title or "uttt")

    def save_puzzles(self, practice: Practice) -> None:
        from uttt_qt.ui.board.paper import DIAGRAMS_ON_A_SHEET
        from uttt_qt.ui.dialogs.printouts import puzzle_printout

        problems = practice.problems_for_a_sheet(DIAGRAMS_ON_A_SHEET)
        self._save({".pdf": "PDF"}, lambda _path: puzzle_printout(problems), stem=_("Puzzles"))

    def ask_where_to_save(self, on_chosen: Callable[[Path], object]) -> None:
        self._ask_for_name({SUFFIX: _("Games")}, on_chosen)

    def ask_for_backup(self, on_chosen: Callable[[Path], object]) -> None:
        filters = _filters(_("Backups"), ".zip")
        self._ask_to_open(filters, _Mode.ExistingFile, lambda paths: on_chosen(paths[0]))

    def ask_where_to_back_up(self, on_chosen: Callable[[Path], object]) -> None:
        self._ask_for_name({".zip": _("Backups")}, on_chosen, f"uttt-{datetime.date.today()}")

    def _save(
        self,
        kinds: dict[str, str],
        contents: Callable[[Path], bytes],
        then: Callable[[], object] | None = None,
        stem: str = "uttt",
    ) -> None:
        def write(path: Path) -> None:
            try:
                write_atomically(path, contents(path))
            except OSError as error:
                cause = f"{path}\n{wording.cause(error)}"
                warn(self._window, _("The file could not be saved."), cause)
            else:
                if then:
                    then()

        self._ask_for_name(kinds, write, stem)

    def _ask_for_name(
        self, kinds: dict[str, str], on_chosen: Callable[[Path], object], stem: str = "uttt"
    ) -> None:
        """`kinds` has the name of each suffix."""
        filters = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
        dialog = self._dialog([*filters], lambda paths: on_chosen(paths[0]))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(first := next(iter(kinds)))
        dialog.filterSelected.connect(
            lambda chosen: dialog.setDefaultSuffix(filters.get(chosen, first))
        )
        dialog.selectFile(f"{stem}{first}")
        dialog.open()

    def _ask_to_open(
        self,
        filters: list[str],
        mode: QFileDialog.FileMode,
        on_chosen: Callable[[list[Path]], object],
    ) -> None:
        dialog = self._dialog(filters, on_chosen)
        dialog.setFileMode(mode)
        dialog.open()

    def _dialog(self, filters: list[str], on_chosen: Callable[[list[Path]], object]) -> QFileDialog:
        dialog = file_dialog(self._window, self._settings.values.last_folder, filters)

        # `finished` comes once the dialog is gone, so that a warning can take its place.
        def finish(is_accepted: int) -> None:
            if is_accepted:
                paths = [Path(name) for name in dialog.selectedFiles()]
                self._settings.update(last_folder=str(paths[0].parent))
                on_chosen(paths)

        dialog.finished.connect(finish)
        return dialog
