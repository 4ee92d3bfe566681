"""Takes in whatever is opened, pasted or dropped, and brings up the screen that it belongs on."""

import contextlib
import re
from functools import partial
from pathlib import Path

from uttt_qt.errors import UtttError
from uttt_qt.i18n import _
from uttt_qt.rules import Record
from uttt_qt.rules.notation.reader import SeveralGamesError
from uttt_qt.rules.notation.record import assumptions_of, read_bytes
from uttt_qt.session.importing import Importable
from uttt_qt.session.workspace import Workspace
from uttt_qt.storage.game_file import TITLE_TAG, is_analysis
from uttt_qt.ui.clipboard import holds_a_sealed_move
from uttt_qt.ui.dialogs.readings import read_offered
from uttt_qt.ui.kit.question import warn
from uttt_qt.ui.shell.navigator import Navigator
from uttt_qt.ui.shell.study_routes import StudyRoutes

# Enough to tell an invitation from the notation of a game.
_INVITATION = re.compile(r"\b(?:[0-9A-Z]{4}-){7}[0-9A-Z]{4}\b", re.IGNORECASE)


def _opens_in_analysis(record: Record, is_stored: bool) -> bool:
    """A finished game with a title has been studied, and only Analysis shows that work."""
    return is_analysis(record) or bool(
        is_stored and record.game.outcome and record.tags.get(TITLE_TAG)
    )


class GameOpener:
    def __init__(self, navigator: Navigator, study: StudyRoutes, workspace: Workspace) -> None:
        self._navigator, self._study, self._workspace = navigator, study, workspace
        navigator.open_requested.connect(self.open)

    def open(self, source: list[Path] | Path | str) -> None:
        """Open a game file, or pasted text. What cannot be read leaves everything as it was."""
        if isinstance(source, list):
            if source[1:]:
                self.import_games(source)
                return
            source = source[0]
        if isinstance(source, Path) and self._workspace.is_in_play(source):
            self._navigator.show_game()
            return
        if isinstance(source, str) and self._take_from_a_friend(source):
            return

        try:
            self.read(source)
        except UtttError as error:
            where = f"{source.name}\n" if isinstance(source, Path) else ""
            self._navigator.report_unreadable(f"{where}{error}")

    def read(self, source: Path | str | bytes) -> None:
        """As `open`, but what cannot be read is raised."""
        library = self._workspace.services.library

        def use(record: Record) -> None:
            is_stored = isinstance(source, Path) and library.holds(source)
            if not is_stored and self._study.open_in_place(record):
                return
            take_up = partial(self.take_up, source, record)
            if _opens_in_analysis(record, is_stored):
                take_up()
            else:
                self._navigator.after_asking(take_up)

        if isinstance(source, Path) and source.is_dir():
            self.import_games([source])
            return
        if isinstance(source, Path) and library.holds(source):
            with contextlib.suppress(SeveralGamesError):
                use(library.read(source))
                return
        read_offered(
            self._navigator,
            read_bytes(source) if isinstance(source, Path) else source,
            use,
            self.import_games,
        )

    def import_games(self, source: Importable) -> None:
        self._navigator.show_library()
        self._navigator.library.show_everything()
        self._navigator.bulk.import_games(source)

    def take_up(self, source: Path | str | bytes, record: Record) -> None:
        workspace, library = self._workspace, self._workspace.services.library
        if isinstance(source, Path) and library.holds(source):
            path, is_stored = library.folder / source.name, True
        else:
            path, is_stored = workspace.take_in(record), False
        if _opens_in_analysis(record, is_stored):
            self._study.study_stored(path, analyse=True)
            return
        try:
            workspace.play_stored(path)
        except UtttError as error:
            self._navigator.show_start()
            self._navigator.report_unreadable(str(error))
            return
        self._navigator.show_game()
        live = workspace.live_game
        if live and (notes := assumptions_of(record)):
            live.notices.tell(lambda: " ".join(note() for note in notes))
        elif live and not is_stored and live.model.tree.has_side_lines:
            live.notices.tell(lambda: _("This game has side lines. Analysis shows them."))

    def _take_from_a_friend(self, text: str) -> bool:
        """False unless the pasted text holds a sealed move or an invitation."""
        if holds_a_sealed_move(text):
            try:
                self._navigator.go_to_online_game(self._workspace.online.take_pasted(text))
            except UtttError as error:
                warn(self._navigator, _("This move could not be played."), str(error))
            return True
        if is_invitation := bool(_INVITATION.search(text)):
            self._navigator.after_asking(partial(self._navigator.show_invitation, text))
        return is_invitation
