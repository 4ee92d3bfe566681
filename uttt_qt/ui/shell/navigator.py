"""The screens, and every way of getting from one to another."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from uttt_qt import wording
from uttt_qt.coach.reasons import Why
from uttt_qt.engine.levels import Level
from uttt_qt.errors import UtttError
from uttt_qt.i18n import _
from uttt_qt.options import Opponent
from uttt_qt.play.game_model import GameModel
from uttt_qt.players.helped import Help
from uttt_qt.players.lineup import Seat, outside_engine_seat
from uttt_qt.rules import Mark, Position, Record
from uttt_qt.session.workspace import Workspace
from uttt_qt.ui.actions import Actions
from uttt_qt.ui.dialogs.bulk import BulkActions
from uttt_qt.ui.dialogs.questions import ask_before_help
from uttt_qt.ui.kit.question import confirm, warn
from uttt_qt.ui.screens.screen import Screen
from uttt_qt.ui.screens.start.screen import StartScreen

# A screen is imported when it is first shown, so that the window opens sooner.
if TYPE_CHECKING:
    from uttt_qt.coach.course.lessons import Lesson
    from uttt_qt.ui.screens.game.screen import GameScreen
    from uttt_qt.ui.screens.learn.lesson import LessonScreen
    from uttt_qt.ui.screens.learn.screen import LearnScreen
    from uttt_qt.ui.screens.library.screen import LibraryScreen
    from uttt_qt.ui.screens.lobby.screen import LobbyScreen
    from uttt_qt.ui.screens.progress.screen import ProgressScreen
    from uttt_qt.ui.screens.puzzles.screen import PuzzleScreen
    from uttt_qt.ui.screens.start.two_players import TwoPlayersScreen
    from uttt_qt.ui.screens.tournament.screen import TournamentScreen

AnyScreen = TypeVar("AnyScreen", bound=Screen)


class Navigator(QStackedWidget):
    changed = Signal()
    open_requested = Signal(object)  # Path, or pasted text
    review_requested = Signal(object)  # Path
    position_requested = Signal(object, object)  # Path, Position
    explorer_requested = Signal()
    opening_requested = Signal(object, object)  # Player, Opening

    def __init__(self, workspace: Workspace, actions: Actions, bulk: BulkActions) -> None:
        super().__init__()
        self._workspace, self._services, self._actions = workspace, workspace.services, actions
        self.bulk = bulk
        self._entered: Screen | None = None
        self._after_lesson: Callable[[], object] = self.show_learn
        self.start = self.add_screen(StartScreen(workspace, actions))
        self.start.opponent.play_requested.connect(partial(self._play, Opponent.COMPUTER))
        self.start.two_players_requested.connect(lambda: self.show_screen(self.two_players))
        self.start.tournament_requested.connect(self.show_tournament)
        self.start.friend_requested.connect(partial(self._play, Opponent.NETWORK))
        self.start.strip.online_requested.connect(self.go_to_online_game)
        self.start.continue_requested.connect(self.open_requested)
        workspace.friend_arrived.connect(self.show_game)

    def add_screen(self, screen: AnyScreen, back: Callable[[], object] | None = None) -> AnyScreen:
        self.addWidget(screen)
        screen.back_requested.connect(back or self.show_start)
        screen.refreshed.connect(self.changed)
        return screen

    @cached_property
    def game(self) -> "GameScreen":
        from uttt_qt.ui.screens.game.screen import GameScreen

        screen = self.add_screen(GameScreen(self._workspace, self._actions))
        screen.failed.connect(self.report_engine_failure)
        screen.level_requested.connect(self._play_level)
        screen.tournament_requested.connect(self.show_tournament)
        return screen

    @cached_property
    def two_players(self) -> "TwoPlayersScreen":
        from uttt_qt.ui.screens.start.two_players import TwoPlayersScreen

        screen = self.add_screen(TwoPlayersScreen(self._services))
        screen.play_requested.connect(partial(self._play, Opponent.HUMAN))
        return screen

    @cached_property
    def tournament(self) -> "TournamentScreen":
        from uttt_qt.ui.screens.tournament.screen import TournamentScreen

        screen = self.add_screen(TournamentScreen(self._services))
        screen.next.continue_requested.connect(self.open_requested)
        screen.next.new_game_requested.connect(
            lambda record: self.after_asking(partial(self._play_record, record))
        )
        screen.director.failed.connect(self.report_engine_failure)
        return screen

    @cached_property
    def puzzles(self) -> "PuzzleScreen":
        from uttt_qt.ui.screens.puzzles.screen import PuzzleScreen

        self._workspace.practice.failed.connect(self.report_engine_failure)
        return self.add_screen(
            PuzzleScreen(self._workspace.practice, self._services, self._actions), self.show_learn
        )

    @cached_property
    def library(self) -> "LibraryScreen":
        from uttt_qt.ui.screens.library.screen import LibraryScreen

        screen = self.add_screen(LibraryScreen(self._workspace, self.bulk, self._actions))
        screen.open_requested.connect(self.open_requested)
        screen.review_requested.connect(self.review_requested)
        screen.position_requested.connect(self.position_requested)
        screen.explorer_requested.connect(self.explorer_requested)
        screen.play_requested.connect(self._play_next_opponent)
        screen.reviewing.progress_requested.connect(self.show_progress_of)
        return screen

    @cached_property
    def progress(self) -> "ProgressScreen":
        from uttt_qt.ui.screens.progress.screen import ProgressScreen

        screen = self.add_screen(ProgressScreen(self._workspace))
        screen.play_requested.connect(self._play_next_opponent)
        screen.opening_requested.connect(self.opening_requested)
        screen.mistakes.practise_requested.connect(self.practise)
        return screen

    @cached_property
    def learn(self) -> "LearnScreen":
        from uttt_qt.ui.screens.learn.screen import LearnScreen

        screen = self.add_screen(LearnScreen(self._workspace.course, self._services))
        screen.lesson_requested.connect(self.show_lesson)
        screen.puzzles_requested.connect(self.show_puzzles)
        return screen

    @cached_property
    def lesson(self) -> "LessonScreen":
        from uttt_qt.ui.screens.learn.lesson import LessonScreen

        screen = LessonScreen(self._workspace.course, self._services)
        screen.play_requested.connect(self._play_next_opponent)
        return self.add_screen(screen, lambda: self._after_lesson())

    @cached_property
    def lobby(self) -> "LobbyScreen":
        from uttt_qt.ui.screens.lobby.screen import LobbyScreen

        screen = self.add_screen(LobbyScreen(self._workspace))
        screen.accept.move_pasted.connect(self.open_requested)
        screen.friends.chosen.connect(self.show_online_game)
        screen.friends.challenged.connect(self.challenge)
        return screen

    @property
    def current(self) -> Screen:
        return self._entered or self.start

    def show_screen(self, screen: Screen) -> None:
        if screen is not self._entered:
            self.leave()
            self._entered, screen.is_in_front = screen, True
            self.setCurrentWidget(screen)
            screen.enter()
        self.changed.emit()

    def leave(self) -> None:
        left, self._entered = self._entered, None
        if left:
            left.is_in_front = False
            left.leave()

    # Screens.

    def show_start(self) -> None:
        self.show_screen(self.start)
        self._workspace.put_slow_game_away()

    def show_game(self) -> None:
        self.show_screen(self.game if self._workspace.live_game else self.start)

    def show_tournament(self, key: str = "") -> None:
        self.show_screen(self.tournament)
        self.tournament.open_at(key)

    def show_library(self) -> None:
        if self.library.filters.reached:
            self.library.show_everything()
        self.show_screen(self.library)

    def show_progress(self) -> None:
        self.show_screen(self.progress)

    def show_progress_of(self, key: str) -> None:
        self.show_progress()
        known = self._services.players.people.get(key)
        others = (each for each in self._services.roster.with_games() if each.id == key)
        self.progress.show_player(known or next(others, self._services.player))

    def show_puzzles(self) -> None:
        self.show_screen(self.puzzles)

    def practise(self, kind: Why) -> None:
        self._workspace.practice.choose_topic(kind)
        self.show_puzzles()

    def show_learn(self) -> None:
        self.show_screen(self.learn)

    def show_lesson(self, lesson: "Lesson", back: Callable[[], object] | None = None) -> None:
        self._services.settings.update(offer_tutorial=False)
        self._after_lesson = back or self.show_learn
        self._workspace.course.open(lesson)
        self.show_screen(self.lesson)

    def show_tutorial(self) -> None:
        self.show_lesson(self._workspace.course.first_of_the_rules)

    def show_host(
        self, address: str | None = None, port: int | None = None, code: str | None = None
    ) -> None:
        self.show_lobby()
        self._workspace.lobby.host(address, port, code)

    def show_join(self, address: str = "", code: str = "") -> None:
        self.show_lobby()
        nearby = self.lobby.nearby
        nearby.address.setText(address or nearby.address.text())
        nearby.code.setText(code)
        if address:
            self._workspace.lobby.call(address, code, agrees=True)
        else:
            nearby.search()

    def show_invitation(self, text: str) -> None:
        """Ready to join, which is left to the player."""
        self.show_lobby()
        self._workspace.lobby.stop()
        self.lobby.accept.field.setText(text)
        self.lobby.accept.join_button.setFocus()

    def show_lobby(self) -> None:
        self.show_screen(self.lobby)
        self._workspace.close_game()

    def show_online_game(self, path: Path) -> None:
        self._go_online(partial(self._workspace.open_online, path))

    def challenge(self, friend: str, earlier: GameModel | None = None) -> None:
        self._go_online(partial(self._workspace.challenge, friend, earlier))

    def _go_online(self, open_it: Callable[[], None]) -> None:
        try:
            open_it()
        except UtttError as error:
            self.show_screen(self.current)
            self.report_unreadable(str(error))
        else:
            self.show_screen(self.game if self._workspace.live_game else self.lobby)

    def go_to_online_game(self, path: Path) -> None:
        if self._workspace.is_in_play(path):
            self.show_game()
        else:
            self.after_asking(partial(self.show_online_game, path))

    # Games.

    def play_new(
        self,
        level: Level | Seat | None,
        first_mark: Mark | None = None,
        start: Position | None = None,
    ) -> None:
        self._workspace.new_game(level, first_mark, start)
        self.show_game()

    def play_outside_engine(self) -> None:
        if program := self._services.engines.chosen:
            self.after_asking(partial(self.play_new, outside_engine_seat(program.name)))

    def _play_record(self, record: Record) -> None:
        self._workspace.play_record(record)
        self.show_game()

    def new_game(self) -> None:
        """To where Enter starts a game of the last kind, and its players can be changed first."""
        live = self.current.live_game
        if self.current is self.start:
            self._play(Opponent.COMPUTER)
        elif self.current is vars(self).get("two_players"):
            self._play(Opponent.HUMAN)
        elif live and live.lineup.second.is_local_human:
            self.show_screen(self.two_players)
        else:
            self.show_start()
            self.start.play_button.setFocus()

    def report_unreadable(self, cause: str) -> None:
        warn(self, _("This game could not be opened."), cause)

    def after_asking(self, proceed: Callable[[], object]) -> None:
        """Go ahead, but ask first if that leaves the game in front, or a friend, waiting."""
        live = self._workspace.live_game
        is_missed = live and (
            live.referee.keeps_friend_waiting
            if live.lineup.second.is_remote
            else self.current.live_game
        )
        if live and is_missed and live.is_in_progress:
            leave = (_("Leave the game"), proceed)
            confirm(self, _("Leave this game?"), self.parting_words(), leave, _("Keep playing"))
        else:
            proceed()

    def with_help(self, kind: Help, proceed: Callable[[], object], is_at_stake: bool) -> None:
        """Go ahead, but ask first if that would cost a game its rating."""

        if is_at_stake:
            ask_before_help(self, self._services.settings, kind, proceed)
        else:
            proceed()

    def parting_words(self) -> str:
        live, words = self._workspace.live_game, []
        if live and live.referee.keeps_friend_waiting:
            words.append(_("Your opponent will be left waiting."))
        if live and live.document.path in self._services.library.unsaved:
            words.append(_("The game is not saved yet. It is kept while this window stays open."))
        else:
            words.append(_("The game is saved, and you can continue it later."))
        return " ".join(words)

    def _play(self, opponent: Opponent) -> None:
        self._services.settings.update(opponent=opponent)
        level = self._services.roster.level if opponent is Opponent.COMPUTER else None
        self.after_asking(
            self.show_lobby if opponent is Opponent.NETWORK else partial(self.play_new, level)
        )

    def _play_next_opponent(self) -> None:
        self._play_level(self._services.roster.level)

    def _play_level(self, level: Level) -> None:
        """Match me stays on. A level that was chosen by hand gives way to this one."""
        services = self._services
        services.settings.update(opponent=Opponent.COMPUTER)
        services.players.choose_level(services.players.level_of(services.player) and level)
        self.after_asking(partial(self.play_new, level))

    def report_engine_failure(self, error: Exception) -> None:
        warn(self, _("The computer could not finish thinking."), wording.cause(error))
