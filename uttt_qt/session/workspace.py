"""Everything that is open in a window: the game in play, the one being studied, and the lobby."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from uttt_qt.engine.levels import Level
from uttt_qt.i18n import _
from uttt_qt.play.events import Began, GameEvent, Played, Rewritten
from uttt_qt.play.referee import Act, Pause
from uttt_qt.play.services import Services
from uttt_qt.players.scores import unscored
from uttt_qt.rules import Mark, Position, Record
from uttt_qt.storage.game_file import TICKET_SUFFIX
from uttt_qt.storage.library import InUseError, StoredGame
from uttt_qt.storage.lock import Lock
from uttt_qt.storage.summary import FileEntry

# What the start screen does not need is imported on first use, so that it paints sooner.
if TYPE_CHECKING:
    from uttt_qt.net.online.games import PostOffice
    from uttt_qt.net.online.summary import OnlineSummary
    from uttt_qt.play.document import Sheet
    from uttt_qt.play.live_game import Table
    from uttt_qt.session.background_reviews import QuietReviews
    from uttt_qt.session.lobby import Lobby
    from uttt_qt.session.position_editor import Editor
    from uttt_qt.session.practice import Practice
    from uttt_qt.session.study import Study
    from uttt_qt.storage.practice import PracticeBook

# Long enough for the window to have been painted.
_ONLINE_DELAY_MILLISECONDS = 100


class Desk(QObject):
    table_changed = Signal()
    # A game with a friend, or a rematch, has begun on the table.
    friend_arrived = Signal()
    online_changed = Signal()

    def __init__(self, services: Services, parent: QObject) -> None:
        super().__init__(parent)
        self.services = services
        self.table: Table | None = None
        self._study: Study | None = None
        self._lobby: Lobby | None = None
        self._office: PostOffice | None = None
        self._online_timer = QTimer(self, singleShot=True, interval=_ONLINE_DELAY_MILLISECONDS)
        self._online_timer.timeout.connect(self.look_for_online_games)
        services.library.changed.connect(self._online_timer.start)
        QTimer.singleShot(_ONLINE_DELAY_MILLISECONDS, self, self._check_practice)

    @property
    def study(self) -> "Study":
        if self._study is None:
            from uttt_qt.session.study import Study

            self._study = Study(self.services.engine, self)
            review = self._study.review
            review.changed.connect(lambda: self.quiet_reviews.hold(review.is_running))
        return self._study

    @cached_property
    def quiet_reviews(self) -> "QuietReviews":
        from uttt_qt.session.background_reviews import QuietReviews

        return QuietReviews(self.services, self.practice_book, self)

    def review_quietly(self, player: str) -> None:
        self.quiet_reviews.catch_up(player)

    @cached_property
    def editor(self) -> "Editor":
        from uttt_qt.session.position_editor import Editor

        return Editor(self)

    @cached_property
    def practice_book(self) -> "PracticeBook":
        from uttt_qt.storage.practice import PracticeBook

        return PracticeBook(self.services.library.folder.parent, self.services.saves, self)

    def _check_practice(self) -> None:
        """Damage is told of at launch, although the file is not needed for the first paint."""
        if self.services.library.folder.with_name("practice.json").exists():
            self.practice_book.record_of(self.services.player)

    @cached_property
    def practice(self) -> "Practice":
        from uttt_qt.session.practice import Practice

        return Practice(self.services, self.practice_book, self)

    @property
    def lobby(self) -> "Lobby":
        if self._lobby is None:
            from uttt_qt.session.lobby import Lobby

            self._lobby = Lobby(self.services, self.office, self)
            self._lobby.started.connect(self._welcome)
        return self._lobby

    @property
    def office(self) -> "PostOffice":
        if self._office is None:
            from uttt_qt.net.online.games import PostOffice

            self._office = PostOffice(self.services)
            self._office.changed.connect(self.online_changed)
        return self._office

    @property
    def online_games(self) -> list["OnlineSummary"]:
        return self._office.standings if self._office else []

    @property
    def has_unsent_news(self) -> bool:
        return self._office is not None and self._office.has_unsent_news

    def look_for_online_games(self) -> None:
        """Nothing is loaded, let alone contacted, for a player who has never played a friend."""
        if (linked := self.services.library.indexer.linked) or self._office:
            self.office.look_through(linked)

    @property
    def allows_study(self) -> bool:
        return self.table is None or Act.STUDY in self.table.allowed

    def allows_study_of(self, path: Path) -> bool:
        """An online game gets no help while it waits, either."""
        is_online = path.with_suffix(TICKET_SUFFIX).exists() and self.office.has_ticket(path)
        return self.allows_study and not (
            is_online and self.services.library.read(path).game.outcome is None
        )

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

    def game_to_continue(self) -> tuple[StoredGame | None, str]:
        """With it comes the name of a damaged file that is newer, if there is one."""
        found, damaged = self.services.library.newest_unfinished()
        if self.table and self.table.is_in_progress:
            return StoredGame(self.table.sheet.path, self.table.model.record), damaged
        return found, damaged

    def is_on_table(self, path: Path) -> bool:
        return self.table is not None and self.table.sheet.path == path

    # Games to play.

    def new_game(
        self, level: Level | None, first_mark: Mark | None = None, start: Position | None = None
    ) -> None:
        services = self.services
        self._play(
            self.new_sheet(services.new_record(services.new_lineup(level, first_mark), start))
        )

    def play_stored(self, path: Path) -> None:
        """Go on with a stored game, or with a copy if another window has it."""
        if self.is_on_table(path):
            return
        if path.with_suffix(TICKET_SUFFIX).exists() and self._rejoin(path):
            return
        sheet = self.stored_sheet(path)
        table = self._play(sheet, is_reopened=True)
        if sheet.is_copy:
            table.notices.tell(lambda: _("Another window has this game open, so this is a copy."))
        elif path.with_suffix(TICKET_SUFFIX).exists() and not table.game.outcome:
            table.notices.tell(
                lambda: _("The link to your friend cannot be used, so this game goes on here.")
            )

    def open_online(self, path: Path) -> None:
        """Bring an online game to the table, or an invitation to the lobby."""
        if not self.is_on_table(path):
            if self._study:
                self._study.close()
            self.lobby.reopen(path)
        if not self.is_on_table(path) and self.lobby.invited:
            self.clear_table()

    def take_in(self, record: Record) -> Path:
        """Store a copy of a game from outside, whose original is never written to."""
        library, copy = self.services.library, unscored(record)
        path = library.path_for_import(copy)
        if not library.has(path):
            sheet = self.new_sheet(copy, Lock(path))
            with sheet.held():
                sheet.save()
        return path

    def clear_table(self) -> None:
        self._set_table(None)

    def put_slow_game_away(self) -> None:
        """An untimed online game goes on in the background, and no longer holds up analysis."""
        table = self.table
        is_online = table and table.is_in_progress and table.referee.delivery
        if table and is_online and not table.referee.keeps_friend_waiting:
            self.clear_table()

    # Stored games.

    def set_label(self, path: Path, tag: str, value: str) -> Path:
        if self.table and self.is_on_table(path):
            self.table.model.set_label(tag, value)
            return path
        return self.services.library.set_label(path, tag, value)

    def delete(self, path: Path) -> Path:
        if self.is_on_table(path):
            self.clear_table()
        return self.services.library.delete(path)

    def close(self) -> None:
        if self._lobby:
            self._lobby.stop()
        if self._study:
            self._study.close()
        self.clear_table()

    def shut_down(self) -> None:
        self.close()
        self._online_timer.stop()
        self._online_timer.blockSignals(True)
        office, self._office = self._office, None
        if office:
            office.close()

    def new_sheet(self, record: Record, file: Lock | None = None) -> "Sheet":
        from uttt_qt.play.document import Sheet

        return Sheet(self.services.library, record, file)

    def stored_sheet(self, path: Path) -> "Sheet":
        library = self.services.library
        for holder in (self.table, self._study):
            if holder and holder.sheet and holder.sheet.path == path:
                return holder.sheet
        try:
            file, record = library.claim(path)
        except InUseError:
            copy = self.new_sheet(unscored(library.read(path)))
            copy.is_copy = True
            return copy
        return self.new_sheet(record, file)

    def _rejoin(self, path: Path) -> bool:
        """False if the game is over, or its ticket damaged: it then goes on at this machine."""
        from uttt_qt.net.lan.lobby import resume
        from uttt_qt.net.lan.ticket import LanTicket

        if self.office.has_ticket(path):
            self.open_online(path)
            return True
        ticket = LanTicket.beside(path, self.services.saves)
        if ticket is None or self.services.library.read(path).game.outcome:
            return False
        self.close()
        self._set_table(resume(self.services, path, ticket))
        return True

    def _play(self, sheet: "Sheet", is_reopened: bool = False) -> "Table":
        from uttt_qt.play.live_game import Table
        from uttt_qt.play.local_referee import LocalReferee

        table = Table(self.services, sheet, LocalReferee())
        if is_reopened and table.game.rules.turn_seconds:
            table.referee.interrupt(Pause.REOPENED)
        self._set_table(table)
        return table

    def _welcome(self, table: "Table") -> None:
        self._set_table(table)
        self.friend_arrived.emit()

    def _hear(self, event: GameEvent) -> None:
        if isinstance(event, Played | Rewritten) and self.table and self.table.rater.result:
            self.review_quietly(self.table.lineup.first.name)
        if isinstance(event, Began) and self.table and self.table.lineup.second.is_remote:
            self.friend_arrived.emit()

    def _set_table(self, table: "Table | None") -> None:
        before, self.table = self.table, table
        if before:
            before.close()
        if table:
            table.events.listen(self._hear)
        self.table_changed.emit()
