"""Everything that is open in a window: the game in play, the one being studied, and the lobby."""

import contextlib
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from uttt_qt.engine.levels import Level
from uttt_qt.errors import RecordError
from uttt_qt.i18n import _
from uttt_qt.options import Opponent
from uttt_qt.play.document import GameDocument
from uttt_qt.play.events import Began, GameEvent, Played, Rewritten
from uttt_qt.play.game_model import GameModel
from uttt_qt.play.live_game import LiveGame
from uttt_qt.play.local_referee import LocalReferee
from uttt_qt.play.rater import enter_as_left
from uttt_qt.play.referee import PlayerAction
from uttt_qt.play.services import Services
from uttt_qt.play.turn_loop import Pause
from uttt_qt.players.lineup import Lineup, Seat
from uttt_qt.players.scores import unscored
from uttt_qt.rules import Mark, Position, Record
from uttt_qt.session.background_reviews import BackgroundReviews
from uttt_qt.session.course import Course
from uttt_qt.session.position_editor import PositionEditor
from uttt_qt.session.practice import Practice
from uttt_qt.session.study import Study
from uttt_qt.storage.game_file import LINK_SUFFIX
from uttt_qt.storage.index_row import FileEntry
from uttt_qt.storage.library import InUseError, StoredGame
from uttt_qt.storage.lock import Lock

# The network's libraries are loaded only for a player who plays a friend.
if TYPE_CHECKING:
    from uttt_qt.net.games import OnlineGames
    from uttt_qt.net.summary import OnlineSummary
    from uttt_qt.session.friends import Friends
    from uttt_qt.session.lobby import Lobby

# Long enough for the window to have been painted.
_ONLINE_DELAY_MILLISECONDS = 100


class Workspace(QObject):
    live_game_changed = Signal()
    # Of whichever game is live.
    game_event = Signal(object)  # GameEvent
    clock_ticked = Signal()
    # A game with a friend, or a rematch, has begun.
    friend_arrived = Signal()
    online_changed = Signal()

    def __init__(self, services: Services, parent: QObject) -> None:
        super().__init__(parent)
        self.services = services
        self.live_game: LiveGame | None = None
        self.study, self.editor = Study(services, self), PositionEditor(self)
        self.practice = Practice(services, self)
        self.background_reviews = BackgroundReviews(services, self)
        review = self.study.review
        review.changed.connect(lambda: self.background_reviews.hold(review.is_running))
        review.completed.connect(self.background_reviews.take_over)
        self._lobby: Lobby | None = None
        self._online: OnlineGames | None = None
        self._online_timer = QTimer(self, singleShot=True, interval=_ONLINE_DELAY_MILLISECONDS)
        self._online_timer.timeout.connect(self.look_for_online_games)
        services.library.changed.connect(self._online_timer.start)

    @cached_property
    def course(self) -> Course:
        return Course(self.services, self)

    @property
    def lobby(self) -> "Lobby":
        if self._lobby is None:
            from uttt_qt.session.lobby import Lobby

            self._lobby = Lobby(self.services, self.online, self)
            self._lobby.started.connect(self._welcome)
        return self._lobby

    @property
    def online(self) -> "OnlineGames":
        if self._online is None:
            from uttt_qt.net.games import OnlineGames

            self._online = OnlineGames(self.services)
            self._online.changed.connect(self._follow_online)
        return self._online

    @cached_property
    def friends(self) -> "Friends":
        from uttt_qt.session.friends import Friends

        return Friends(self.services, self.online)

    @property
    def online_games(self) -> list["OnlineSummary"]:
        return self._online.summaries if self._online else []

    @property
    def has_unsent_news(self) -> bool:
        return self._online is not None and self._online.outbox.has_unsent_news

    def look_for_online_games(self) -> None:
        """Nothing is loaded, let alone contacted, for a player who has never played a friend."""
        if (linked := self.services.library.indexer.linked) or self._online:
            self.online.look_through(linked)

    @property
    def allows_study(self) -> bool:
        return self.live_game is None or PlayerAction.STUDY in self.live_game.allowed

    def allows_study_of(self, path: Path) -> bool:
        """An online game gets no help while it waits, either."""
        return self.allows_study and not (
            self._is_with_a_friend(path) and self.services.library.read(path).game.outcome is None
        )

    def _is_with_a_friend(self, path: Path) -> bool:
        return path.with_suffix(LINK_SUFFIX).exists() and self.online.is_online(path)

    def online_game_to_resume(self, stored: StoredGame | None) -> Path | None:
        """One that comes before this stored game, such as an invitation, which has no file yet."""
        self.look_for_online_games()
        entry = FileEntry.of(stored.path) if stored else None
        games = [
            each
            for each in self.online_games
            if each.is_live
            if not entry or (not each.path.exists() and each.changed_at > entry.modified_ns / 1e9)
        ]
        return max(games, key=lambda each: each.changed_at).path if games else None

    def games_to_continue(self, most: int) -> tuple[list[StoredGame], str]:
        """The seated player's, and any that are no player's. The game in play comes first.

        With them comes the name of a damaged file that is newer, if there is one.
        """
        library, players, live = self.services.library, self.services.players, self.live_game
        own = players.ids_of(self.services.player.id)
        everyone = {each.id for each in players.people.players}
        games = list(islice(library.unfinished(own, others=everyone), most))
        damaged = library.newer_damaged(next(iter(games), None))
        if live and live.is_in_progress:
            playing = {live.lineup.first.player, live.lineup.second.player}
            if playing & set(own) or not playing & everyone:
                others = (each for each in games if each.path != live.document.path)
                games = [StoredGame(live.document.path, live.model.record), *others]
        return games[:most], damaged

    def is_in_play(self, path: Path) -> bool:
        return self.live_game is not None and self.live_game.document.path == path

    # Games to play.

    def new_game(
        self,
        level: Level | Seat | None,
        first_mark: Mark | None = None,
        start: Position | None = None,
    ) -> None:
        services = self.services
        lineup = services.new_games.lineup(level or Opponent.HUMAN, first_mark)
        options = services.players.options_of(lineup)
        given = services.new_games.head_start(lineup, options)
        # A side that was asked for goes before a head start, which only X can have.
        if given and first_mark and (given.place > 0) != (first_mark is Mark.X):
            options = replace(options, even_it_out=False)
        self.play_record(services.new_games.record(lineup, start, options))

    def play_record(self, record: Record) -> None:
        self._play(self.new_document(record))

    def play_stored(self, path: Path) -> None:
        """Go on with a stored game, or with a copy if another window has it."""
        if self.is_in_play(path):
            return
        if self._is_with_a_friend(path):
            self.open_online(path)
            return
        document = self.stored_document(path)
        live = self._play(document, is_reopened=True)
        if document.is_copy:
            live.notices.tell(lambda: _("Another window has this game open, so this is a copy."))
        elif path.with_suffix(LINK_SUFFIX).exists() and not live.game.outcome:
            live.notices.tell(
                lambda: _("The link to your friend cannot be used, so this game goes on here.")
            )

    def open_online(self, path: Path) -> None:
        """Take up an online game, or show an invitation in the lobby."""
        if not self.is_in_play(path):
            self.study.close()
            self.lobby.reopen(path)
        if not self.is_in_play(path) and self.lobby.invited:
            self.close_game()

    def challenge(self, friend: str, earlier: GameModel | None = None) -> None:
        """A game that goes on with them is opened instead. Without a link, the lobby says so."""
        self.look_for_online_games()
        if summary := self.friends.session_with(friend):
            self.open_online(summary.path)
            self.lobby.challenge(self.live_game, earlier)
        else:
            self.close_game()
            self.lobby.report_unlinked()

    def take_in(self, record: Record) -> Path:
        """Store a copy of a game from outside, whose original is never written to."""
        library, copy = self.services.library, unscored(record)
        path = library.path_for_import(copy)
        if not library.has(path):
            document = self.new_document(copy, Lock(path))
            with document.held():
                document.save()
        return path

    def close_game(self) -> None:
        self._set_live_game(None)

    def put_slow_game_away(self) -> None:
        """An untimed online game goes on in the background, and no longer holds up analysis."""
        live = self.live_game
        is_online = live and live.is_in_progress and live.referee.delivery
        if live and is_online and not live.referee.keeps_friend_waiting:
            self.close_game()

    # Stored games.

    def set_label(self, path: Path, tag: str, value: str) -> Path:
        if self.live_game and self.is_in_play(path):
            self.live_game.model.set_label(tag, value)
            return path
        return self.services.library.set_label(path, tag, value)

    def delete(self, path: Path) -> Path:
        if self.is_in_play(path):
            self.close_game()
        if path.with_suffix(LINK_SUFFIX).exists():
            self.look_for_online_games()
            self.friends.outlast(path)
        library = self.services.library
        moved = library.delete(path)
        with contextlib.suppress(RecordError):
            enter_as_left(self.services, path, library.read(moved))
        return moved

    def close(self) -> None:
        if self._lobby:
            self._lobby.stop()
        self.study.close()
        self.close_game()

    def part(self) -> None:
        """On quitting: give whatever a friend lacks a moment to be left for them."""
        self.close()
        if self._online:
            self._online.outbox.part()

    def shut_down(self) -> None:
        self.close()
        self._online_timer.stop()
        self._online_timer.blockSignals(True)
        online, self._online = self._online, None
        if online:
            online.close()

    def new_document(self, record: Record, file: Lock | None = None) -> GameDocument:
        lineup = self.services.players.people.current(Lineup.from_tags(record.tags))
        return GameDocument(self.services.library, record, file, lineup)

    def stored_document(self, path: Path) -> GameDocument:
        library = self.services.library
        for holder in (self.live_game, self.study):
            if holder and holder.document and holder.document.path == path:
                return holder.document
        try:
            file, record = library.claim(path)
        except InUseError:
            copy = self.new_document(unscored(library.read(path)))
            copy.is_copy = True
            return copy
        return self.new_document(record, file)

    def _play(self, document: GameDocument, is_reopened: bool = False) -> LiveGame:
        live = LiveGame(self.services, document, LocalReferee())
        if is_reopened and live.loop.is_timed:
            live.referee.interrupt(Pause.REOPENED)
        self._set_live_game(live)
        return live

    def _follow_online(self) -> None:
        # Another game with the same friend may have ended.
        if self.live_game and self.live_game.lineup.second.is_friend:
            self.live_game.score.recount()
        self.online_changed.emit()

    def _welcome(self, live: LiveGame) -> None:
        self._set_live_game(live)
        self.friend_arrived.emit()

    def _hear(self, event: GameEvent) -> None:
        live = self.live_game
        if isinstance(event, Played | Rewritten) and live and live.rater.result:
            for mark in live.lineup.local_marks:
                self.background_reviews.catch_up(live.lineup.seat(mark).key)
        if isinstance(event, Began) and live and live.lineup.second.is_remote:
            self.friend_arrived.emit()
        self.game_event.emit(event)

    def _set_live_game(self, live: LiveGame | None) -> None:
        before, self.live_game = self.live_game, live
        if before:
            before.close()
        if live:
            live.events.listen(self._hear)
            for clock in live.loop.clocks:
                clock.ticked.connect(self.clock_ticked)
        self.live_game_changed.emit()
