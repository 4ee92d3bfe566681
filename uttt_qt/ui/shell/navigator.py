"""The screens, the game in play, and every way of getting from one to another."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from uttt_qt import wording
from uttt_qt.ai.levels import Level
from uttt_qt.errors import UtttError
from uttt_qt.i18n import _
from uttt_qt.play.services import Services
from uttt_qt.rules import Mark, Position, Record, parse_record, read_record
from uttt_qt.storage.games import TICKET_SUFFIX
from uttt_qt.storage.lineup import Lineup
from uttt_qt.storage.settings import Opponent
from uttt_qt.ui.kit.prompts import confirm, warn
from uttt_qt.ui.screens.start import StartScreen
from uttt_qt.ui.shell import sharing
from uttt_qt.ui.shell.actions import Actions

# Sessions and the other screens are imported on first use, so that the window paints sooner.
if TYPE_CHECKING:
    from uttt_qt.play.local_session import LocalSession
    from uttt_qt.play.session import Session
    from uttt_qt.ui.screens.game import GameScreen
    from uttt_qt.ui.screens.library import LibraryScreen
    from uttt_qt.ui.screens.lobby import LobbyScreen
    from uttt_qt.ui.screens.study.screen import StudyScreen
    from uttt_qt.ui.screens.tutorial import TutorialScreen

Screen = TypeVar("Screen", bound=QWidget)


class Navigator(QStackedWidget):
    changed = Signal()
    save_failed = Signal(object)  # OSError

    def __init__(self, services: Services, actions: Actions) -> None:
        super().__init__()
        self._services, self._actions = services, actions
        self.session: Session | None = None
        self._unfinished: Path | None = None
        self._on_leaving: Callable[[], object] | None = None
        self._after_study: Callable[[], None] = self.show_start
        self.start = self._added(StartScreen(services, actions))
        self.start.play_requested.connect(self._play_as_chosen)
        self.start.join_requested.connect(lambda: self.after_asking(self.show_join))
        self.start.continue_requested.connect(self.continue_game)

    def _added(self, screen: Screen) -> Screen:
        self.addWidget(screen)
        if home_requested := getattr(screen, "home_requested", None):
            home_requested.connect(self.show_start)
        return screen

    @cached_property
    def game(self) -> "GameScreen":
        from uttt_qt.ui.screens.game import GameScreen

        assert self.session
        screen = self._added(GameScreen(self._services, self._actions, self.session))
        screen.refreshed.connect(self.changed)
        return screen

    @cached_property
    def study(self) -> "StudyScreen":
        from uttt_qt.ui.screens.study.screen import StudyScreen

        screen = self._added(StudyScreen(self._services))
        screen.closed.connect(lambda: self._after_study())
        screen.failed.connect(self._report_engine_failure)
        screen.analysis_panel.play_requested.connect(self._play_from)
        return screen

    @cached_property
    def library(self) -> "LibraryScreen":
        from uttt_qt.ui.screens.library import LibraryScreen

        screen = self._added(LibraryScreen(self._services.store))
        screen.open_requested.connect(self.open)
        screen.review_requested.connect(self._review_file)
        screen.export_requested.connect(
            lambda path: self._reading(path, partial(sharing.save_game, self))
        )
        screen.about_to_delete.connect(self._let_go_of)
        screen.level_requested.connect(self._move_up_to)
        return screen

    @cached_property
    def tutorial(self) -> "TutorialScreen":
        from uttt_qt.ui.screens.tutorial import TutorialScreen

        screen = self._added(TutorialScreen(self._services))
        screen.finished.connect(lambda: self._move_up_to(Level.BEGINNER))
        return screen

    @cached_property
    def lobby(self) -> "LobbyScreen":
        from uttt_qt.ui.screens.lobby import LobbyScreen

        screen = self._added(LobbyScreen(self._services))
        screen.started.connect(self.play)
        return screen

    @property
    def local_session(self) -> "LocalSession | None":
        return (
            None
            if self.session and self.session.is_shared
            else cast("LocalSession | None", self.session)
        )

    def is_showing(self, name: str) -> bool:
        """Whether the screen of this name is in front, without building it to find out."""
        return self.currentWidget() is vars(self).get(name)

    def _show(self, screen: QWidget, on_leaving: Callable[[], object] | None = None) -> None:
        if screen is not self.currentWidget():
            self._leave()
            self.setCurrentWidget(screen)
        self._on_leaving = on_leaving
        self.changed.emit()

    def _leave(self) -> None:
        leave, self._on_leaving = self._on_leaving, None
        if leave:
            leave()

    def shut_down(self) -> None:
        self._leave()
        self._set_session(None)

    # Screens.

    def show_start(self) -> None:
        found, damaged = self._services.store.newest_unfinished()
        self._unfinished, record = found or (None, None)
        if self.session and self.session.is_in_progress:
            self._unfinished, record = self.session.file.path, self.session.model.record
        self.start.offer(record, damaged)
        self._show(self.start)

    def show_game(self) -> None:
        self._show(self.game, self._pause)

    def show_library(self) -> None:
        self._show(self.library)
        self.library.reload()

    def show_tutorial(self) -> None:
        self._services.settings.update(offer_tutorial=False)
        self.tutorial.tutorial.go_to(0)
        self._show(self.tutorial)

    def show_study(self, analyse: bool) -> None:
        if self.is_showing("study"):
            self.study.open_mode(analyse)
        elif self.session:
            model = self.session.model
            self._open_study(model.record, model.lineup, analyse, self.game.shown, self.show_game)

    def show_host(
        self, address: str | None = None, port: int | None = None, code: str | None = None
    ) -> None:
        self._show_lobby()
        self.lobby.host(address, port, code)

    def show_join(self, address: str = "", code: str = "") -> None:
        self._show_lobby()
        self.lobby.join(address, code)

    def _show_lobby(self) -> None:
        self._set_session(None)
        self._show(self.lobby, self.lobby.stop)

    def _open_study(
        self, record: Record, lineup: Lineup, analyse: bool, shown: int, back: Callable[[], None]
    ) -> None:
        self._after_study = back
        self._show(self.study, self.study.stop)
        self.study.open(record, lineup, shown, analyse)

    # Games.

    def play(self, session: "Session") -> None:
        self._set_session(session)
        self.show_game()
        self.game.board.take_focus()

    def play_new(
        self, level: Level | None, first_mark: Mark | None = None, start: Position | None = None
    ) -> None:
        from uttt_qt.play.local_session import LocalSession

        self.play(
            LocalSession.new(self._services, self._services.new_lineup(level, first_mark), start)
        )

    def new_game(self) -> None:
        """Another game against the same kind of opponent, with the options as they now are."""
        if self.session and self.is_showing("game") and not self.session.is_shared:
            self.after_asking(partial(self.play_new, self.session.lineup.second.level))
        else:
            self._play_as_chosen()

    def continue_game(self) -> None:
        if self._unfinished:
            self.open(self._unfinished)

    def open(self, source: Path | str) -> None:
        """Open a game file, or pasted text. What cannot be read leaves everything as it was."""
        if self.session and source == self.session.file.path:
            self.show_game()
        else:
            self._reading(
                source, lambda record: self.after_asking(partial(self.take_up, source, record))
            )

    def take_up(self, source: Path | str, record: Record) -> None:
        from uttt_qt.play.local_session import LocalSession

        services = self._services
        try:
            if not (isinstance(source, Path) and services.store.holds(source)):
                self.play(LocalSession.imported(services, record))
            elif not record.game.outcome and source.with_suffix(TICKET_SUFFIX).exists():
                from uttt_qt.net.direct.lobby import resume

                self._set_session(None)
                self.play(resume(services, source))
            else:
                self.play(LocalSession.resumed(services, services.store.folder / source.name))
        except UtttError as error:
            self.show_start()
            self.report_unreadable(str(error))

    def report_unreadable(self, cause: str) -> None:
        warn(self, _("This game could not be opened."), cause)

    def after_asking(self, proceed: Callable[[], object]) -> None:
        """Go ahead, but ask first if that abandons a game in progress."""
        if self.session is None or not self.session.is_in_progress:
            proceed()
        else:
            confirm(self, _("Leave this game?"), self.parting_words(), _("Leave"), proceed)

    def parting_words(self) -> str:
        assert self.session
        if self.session.save_error:
            return _("The game could not be saved, so it will be lost.")
        saved = _("The game is saved, and you can continue it later.")
        return (
            " ".join([_("Your opponent will be left waiting."), saved])
            if self.session.is_shared
            else saved
        )

    def _set_session(self, session: "Session | None") -> None:
        before, self.session = self.session, session
        if before:
            before.blockSignals(True)
            before.close()
        if session:
            session.save_failed.connect(self.save_failed)
            if session.save_error:
                self.save_failed.emit(session.save_error)
            session.engine_failed.connect(self._report_engine_failure)
            if "game" in vars(self):
                self.game.attach(session)

    def _pause(self) -> None:
        if session := self.local_session:
            session.pause()

    def _play_as_chosen(self) -> None:
        saved = self._services.settings.values
        level = saved.level if saved.opponent is Opponent.COMPUTER else None
        self.after_asking(
            self.show_host if saved.opponent is Opponent.NETWORK else partial(self.play_new, level)
        )

    def _play_from(self, position: Position, level: Level) -> None:
        self.after_asking(partial(self.play_new, level, position.turn, position))

    def _move_up_to(self, level: Level) -> None:
        self._services.settings.update(opponent=Opponent.COMPUTER, level=level)
        self._play_as_chosen()

    def _reading(self, source: Path | str, use: Callable[[Record], object]) -> None:
        try:
            record = read_record(source) if isinstance(source, Path) else parse_record(source)
        except UtttError as error:
            where = f"{source.name}\n" if isinstance(source, Path) else ""
            self.report_unreadable(f"{where}{error}")
        else:
            use(record)

    def _review_file(self, path: Path) -> None:
        def review(record: Record) -> None:
            self._open_study(
                record,
                Lineup.from_tags(record.tags),
                False,
                len(record.game.steps),
                self.show_library,
            )

        if self.session and not self.session.allows_help:
            warn(self, _("Review"), _("Hints and analysis are off until the network game ends."))
        else:
            self._reading(path, review)

    def _let_go_of(self, path: Path) -> None:
        if self.session and self.session.file.path == path:
            self._set_session(None)

    def _report_engine_failure(self, error: Exception) -> None:
        warn(self, _("The computer could not finish thinking."), wording.cause(error))
