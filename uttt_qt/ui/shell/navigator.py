"""The screens, and every way of getting from one to another."""

import contextlib
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from uttt_qt import wording
from uttt_qt.ai.levels import Level
from uttt_qt.errors import UtttError
from uttt_qt.i18n import _
from uttt_qt.model.desk import Desk
from uttt_qt.rules import Mark, Position, Rules
from uttt_qt.storage.helped import Help, is_rated
from uttt_qt.storage.settings import Opponent
from uttt_qt.ui.kit.prompts import confirm, warn
from uttt_qt.ui.screens.screen import Screen
from uttt_qt.ui.screens.start.screen import StartScreen
from uttt_qt.ui.shell.actions import Actions
from uttt_qt.ui.shell.intake import Intake
from uttt_qt.ui.shell.sharing import FileDialogs

# The other screens are imported on first use, so that the window paints sooner.
if TYPE_CHECKING:
    from uttt_qt.coach.reasons import Why
    from uttt_qt.ui.screens.editor import EditorScreen
    from uttt_qt.ui.screens.game.screen import GameScreen
    from uttt_qt.ui.screens.library.screen import LibraryScreen
    from uttt_qt.ui.screens.lobby.screen import LobbyScreen
    from uttt_qt.ui.screens.progress.screen import ProgressScreen
    from uttt_qt.ui.screens.puzzles.screen import PuzzleScreen
    from uttt_qt.ui.screens.study.screen import StudyScreen
    from uttt_qt.ui.screens.tutorial import TutorialScreen
    from uttt_qt.ui.shell.bulk import Bulk

AnyScreen = TypeVar("AnyScreen", bound=Screen)


class Navigator(QStackedWidget):
    changed = Signal()

    def __init__(self, desk: Desk, actions: Actions, files: FileDialogs) -> None:
        super().__init__()
        self._files = files
        self._desk, self._services, self._actions = desk, desk.services, actions
        self._entered: Screen | None = None
        self._after_study: Callable[[], None] = self.show_start
        self._after_editor: Callable[[], None] = self.show_start
        self.intake = Intake(self, desk)
        self.start = self._added(StartScreen(desk, actions))
        self.start.set_up.play_requested.connect(self._play_as_chosen)
        self.start.strip.list_requested.connect(lambda: self.after_asking(self.show_lobby))
        self.start.strip.online_requested.connect(self.go_to_online_game)
        self.start.strip.continue_requested.connect(self.intake.open)
        desk.friend_arrived.connect(self.show_game)

    def _added(self, screen: AnyScreen) -> AnyScreen:
        self.addWidget(screen)
        screen.home_requested.connect(self.show_start)
        screen.refreshed.connect(self.changed)
        return screen

    @cached_property
    def game(self) -> "GameScreen":
        from uttt_qt.ui.screens.game.screen import GameScreen

        screen = self._added(GameScreen(self._desk, self._actions))
        screen.failed.connect(self._report_engine_failure)
        screen.level_requested.connect(self._play_level)
        return screen

    @cached_property
    def study(self) -> "StudyScreen":
        from uttt_qt.ui.screens.study.screen import StudyScreen

        screen = self._added(StudyScreen(self._desk.study, self._services, self._actions))
        screen.closed.connect(lambda: self._after_study())
        screen.analysis_panel.play_requested.connect(self._play_from)
        screen.analysis_panel.editor_requested.connect(self.show_editor)
        screen.analysis_panel.new_requested.connect(self._analyse_from)
        screen.analysis_panel.copy_requested.connect(self._desk.promote_in_a_copy)
        self._desk.study.failed.connect(self._report_engine_failure)
        return screen

    @cached_property
    def puzzles(self) -> "PuzzleScreen":
        from uttt_qt.ui.screens.puzzles.screen import PuzzleScreen

        self._desk.practice.failed.connect(self._report_engine_failure)
        return self._added(PuzzleScreen(self._desk.practice, self._services))

    @cached_property
    def library(self) -> "LibraryScreen":
        from uttt_qt.ui.screens.library.screen import LibraryScreen

        screen = self._added(LibraryScreen(self._desk, self.bulk))
        screen.open_requested.connect(self.intake.open)
        screen.review_requested.connect(partial(self.study_stored, analyse=False))
        screen.import_requested.connect(self._actions.open.trigger)
        screen.records.level_requested.connect(self._play_level)
        return screen

    @cached_property
    def progress(self) -> "ProgressScreen":
        from uttt_qt.ui.screens.progress.screen import ProgressScreen

        screen = self._added(ProgressScreen(self._desk))
        screen.play_requested.connect(lambda: self._play_level(self._services.level))
        return screen

    @cached_property
    def bulk(self) -> "Bulk":
        from uttt_qt.ui.shell.bulk import Bulk

        return Bulk(self.window(), self._desk, self._files)

    @cached_property
    def editor(self) -> "EditorScreen":
        from uttt_qt.ui.screens.editor import EditorScreen

        screen = self._added(EditorScreen(self._desk.editor, self._services.settings))
        screen.closed.connect(lambda: self._after_editor())
        screen.analysis_requested.connect(self._analyse_from)
        screen.play_requested.connect(self._play_from)
        return screen

    @cached_property
    def tutorial(self) -> "TutorialScreen":
        from uttt_qt.ui.screens.tutorial import TutorialScreen

        screen = self._added(TutorialScreen(self._services))
        screen.finished.connect(lambda: self._play_level(Level.BEGINNER))
        return screen

    @cached_property
    def lobby(self) -> "LobbyScreen":
        from uttt_qt.ui.screens.lobby.screen import LobbyScreen

        screen = self._added(LobbyScreen(self._desk))
        screen.accept.move_pasted.connect(self.intake.open)
        screen.online_games.chosen.connect(self.show_online_game)
        return screen

    @property
    def current(self) -> Screen:
        return self._entered or self.start

    def _show(self, screen: Screen) -> None:
        if screen is not self._entered:
            self.leave()
            self._entered = screen
            self.setCurrentWidget(screen)
            screen.enter()
        self.changed.emit()

    def leave(self) -> None:
        left, self._entered = self._entered, None
        if left:
            left.leave()

    # Screens.

    def show_start(self) -> None:
        self._show(self.start)
        self._desk.put_slow_game_away()

    def show_game(self) -> None:
        self._show(self.game if self._desk.table else self.start)

    def show_library(self) -> None:
        self._show(self.library)

    def show_progress(self) -> None:
        self._show(self.progress)

    def show_puzzles(self) -> None:
        self._show(self.puzzles)

    def practise(self, kind: "Why") -> None:
        self._desk.practice.choose_topic(kind)
        self.show_puzzles()

    def show_tutorial(self) -> None:
        self._services.settings.update(offer_tutorial=False)
        self._show(self.tutorial)

    def show_study(self, analyse: bool) -> None:
        """Study the game that is shown. Without one, analysis goes on where it was left."""
        table = self.current.table
        if table and (table.model.tree.size or table.game.outcome):
            self._desk.study_table()
        elif table:
            self._desk.study_afresh(table.game.start)
        elif not self.current.model:
            self._desk.study_on()
        if table or not self.current.model:
            self._after_study = self.show_game if table else self.show_start
        self._show_study(analyse)

    def show_editor(self, position: Position | None = None) -> None:
        sheet = self._desk.study.sheet
        if sheet and self._services.library.has(sheet.path):
            self._after_editor = self._return_to_study
        elif self.current is not vars(self).get("editor"):
            self._after_editor = self.show_game if self.current.table else self.show_start
        draw_rules = (position or self._services.settings.values).rules.draw_rules
        self._desk.editor.begin(replace(position or Position(), rules=Rules.named(draw_rules)))
        self._show(self.editor)

    def show_host(
        self, address: str | None = None, port: int | None = None, code: str | None = None
    ) -> None:
        self.show_lobby()
        self._desk.lobby.host(address, port, code)

    def show_join(self, address: str = "", code: str = "") -> None:
        self.show_lobby()
        nearby = self.lobby.nearby
        nearby.address.setText(address or nearby.address.text())
        nearby.code.setText(code)
        (nearby.call if address else nearby.search)()

    def show_invitation(self, text: str) -> None:
        """Ready to join, which is left to the player."""
        self.show_lobby()
        self._desk.lobby.stop()
        self.lobby.accept.field.setText(text)
        self.lobby.accept.join_button.setFocus()

    def show_lobby(self) -> None:
        self._show(self.lobby)
        self._desk.clear_table()

    def show_online_game(self, path: Path) -> None:
        try:
            self._desk.open_online(path)
        except UtttError as error:
            self._show(self.current)
            self.report_unreadable(str(error))
        else:
            self._show(self.game if self._desk.table else self.lobby)

    def go_to_online_game(self, path: Path) -> None:
        if self._desk.is_on_table(path):
            self.show_game()
        else:
            self.after_asking(partial(self.show_online_game, path))

    def _show_study(self, analyse: bool) -> None:
        self._show(self.study)
        self.study.open_mode(analyse)

    def _return_to_study(self) -> None:
        self._desk.study_on()
        self._show_study(analyse=True)

    def _analyse_from(self, position: Position | None = None) -> None:
        self._desk.study_afresh(position)
        self._after_study = self.show_start
        self._show_study(analyse=True)

    def study_stored(self, path: Path, analyse: bool) -> None:
        is_at_stake = False
        with contextlib.suppress(UtttError):
            record = self._services.library.read(path)
            is_at_stake = is_rated(record.tags) and not record.game.outcome
        self.with_help(Help.ANALYSIS, partial(self._study_stored, path, analyse), is_at_stake)

    def _study_stored(self, path: Path, analyse: bool) -> None:
        try:
            if not self._desk.allows_study_of(path):
                text = _("Hints and analysis are off until the network game ends.")
                warn(self, _("Review"), text)
                return
            self._desk.study_stored(path)
        except UtttError as error:
            self.report_unreadable(f"{path.name}\n{error}")
        else:
            self._after_study = self.show_library
            self._show_study(analyse)

    # Games.

    def play_new(
        self, level: Level | None, first_mark: Mark | None = None, start: Position | None = None
    ) -> None:
        self._desk.new_game(level, first_mark, start)
        self.show_game()

    def new_game(self) -> None:
        """To the start screen, where Enter starts a game and the opponent can be changed first."""
        if self.current is self.start:
            self._play_as_chosen()
        else:
            self.show_start()
            self.start.play_button.setFocus()

    def report_unreadable(self, cause: str) -> None:
        warn(self, _("This game could not be opened."), cause)

    def after_asking(self, proceed: Callable[[], object]) -> None:
        """Go ahead, but ask first if that leaves the game in front, or a friend, waiting."""
        table = self._desk.table
        is_missed = table and (
            table.referee.keeps_friend_waiting
            if table.lineup.second.is_remote
            else self.current.table
        )
        if table and is_missed and table.is_in_progress:
            leave = (_("Leave the game"), proceed)
            confirm(self, _("Leave this game?"), self.parting_words(), leave, _("Keep playing"))
        else:
            proceed()

    def with_help(self, kind: Help, proceed: Callable[[], object], is_at_stake: bool) -> None:
        """Go ahead, but ask first if that would cost a game its rating."""
        from uttt_qt.ui.shell.questions import ask_before_help

        if is_at_stake:
            ask_before_help(self, self._services.settings, kind, proceed)
        else:
            proceed()

    def parting_words(self) -> str:
        table, words = self._desk.table, []
        if table and table.referee.keeps_friend_waiting:
            words.append(_("Your opponent will be left waiting."))
        if table and table.sheet.path in self._services.library.unsaved:
            words.append(_("The game is not saved yet. It is kept while this window stays open."))
        else:
            words.append(_("The game is saved, and you can continue it later."))
        return " ".join(words)

    def _play_as_chosen(self) -> None:
        saved = self._services.settings.values
        level = self._services.level if saved.opponent is Opponent.COMPUTER else None
        self.after_asking(
            self.show_lobby if saved.opponent is Opponent.NETWORK else partial(self.play_new, level)
        )

    def _play_from(self, position: Position) -> None:
        from uttt_qt.ui.shell.questions import ask_for_opponent

        def play(level: Level | None) -> None:
            self.after_asking(partial(self.play_new, level, position.turn, position))

        ask_for_opponent(self, position, self._services.level, play)

    def _play_level(self, level: Level) -> None:
        """Match me stays on. A level that was chosen by hand gives way to this one."""
        settings = self._services.settings
        settings.update(opponent=Opponent.COMPUTER, level=settings.values.level and level)
        self.after_asking(partial(self.play_new, level))

    def _report_engine_failure(self, error: Exception) -> None:
        warn(self, _("The computer could not finish thinking."), wording.cause(error))
