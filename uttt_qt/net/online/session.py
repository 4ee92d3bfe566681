"""One meeting while this window holds its files: it stores each change, then shows it."""

import contextlib
from collections.abc import Callable, Iterable
from pathlib import Path

from uttt_qt.errors import NetworkError, UtttError
from uttt_qt.net.online import pairing
from uttt_qt.net.online.encryption import Envelope, digest
from uttt_qt.net.online.protocol import Meeting, letter_in
from uttt_qt.net.online.state import PeerState
from uttt_qt.net.online.store import TicketStore
from uttt_qt.play.document import Sheet
from uttt_qt.play.live_game import Table
from uttt_qt.play.services import Services
from uttt_qt.players.lineup import Lineup, human_seat
from uttt_qt.players.scores import SERIES_TAG
from uttt_qt.rules import Game, Mark, Record
from uttt_qt.storage.lock import Lock


class Correspondence:
    def __init__(
        self, services: Services, store: TicketStore, file: Lock, ticket: PeerState
    ) -> None:
        self._services, self._store, self._file = services, store, file
        self._stored = self._unpaired = ticket
        self.meeting = Meeting(ticket) if ticket.is_paired else None
        self.sheet: Sheet | None = None
        self.table: Table | None = None
        self.on_declined: Callable[[], None] = lambda: None
        # Why the friend's latest letter was set aside, if it was.
        self.refusal: NetworkError | None = None

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def ticket(self) -> PeerState:
        return self.meeting.ticket if self.meeting else self._unpaired

    @property
    def pairing(self) -> str:
        """The name of the meeting's scoreboard, which goes into game files."""
        return f"network-{digest(b'', b'score', bytes.fromhex(self.ticket.secret))[:4].hex()}"

    def receive(self, envelopes: Iterable[Envelope]) -> None:
        was_declined = False
        for envelope in envelopes:
            if self.meeting:
                was_declined |= self._read(envelope, self.meeting)
            elif self.ticket.role == "guest" and not self.ticket.sealed:
                self._unpaired = pairing.answered(self.ticket, envelope)
            else:
                self.meeting = pairing.meet(self.ticket, envelope)
            self.store()
        if was_declined:
            self.on_declined()

    def store(self) -> None:
        """The ticket first. After a crash in between, the game's file catches up with it."""
        meeting = self.meeting
        if meeting and meeting.finished:
            finished, meeting.finished = meeting.finished, None
            self._begin_rematch(finished)
        if meeting and self.table:
            meeting.note_seen()
        if self.ticket != self._stored:
            self._stored = self.ticket
            self._store.write(self.path, self.ticket)
        if meeting:
            self._show(meeting.game)

    def release(self) -> None:
        if self.sheet:
            self.sheet.release()
        else:
            self._services.library.release(self._file)

    def _read(self, envelope: Envelope, meeting: Meeting) -> bool:
        letter = letter_in(envelope, self.ticket, bytes.fromhex(self.ticket.friends_key))
        if letter is None or letter.serial <= self.ticket.heard:
            return False
        self.refusal = None
        try:
            return meeting.hear(letter)
        except NetworkError as error:
            self.refusal = error
            return False

    def _begin_rematch(self, finished: Game) -> None:
        self._show(finished)
        earlier, self._file = self.path, new_file(self._services)
        self._store.move(earlier, self.path)
        self.release()
        self.sheet = None

    def _show(self, game: Game) -> None:
        model = (self.sheet or self._take_up(game)).model
        shown = len(model.game.steps)
        if not model.game.declared and game.events[:shown] == model.game.events:
            for step in game.steps[shown:]:
                model.propose(step.event, model.turn)
        if model.game.declared != game.declared or model.game.events != game.events:
            model.replace(game)

    def _take_up(self, game: Game) -> Sheet:
        """The game's file as it is stored, or a new one, whose saving keeps what is in the way."""
        library, lineup, record = self._services.library, self._lineup, None
        with contextlib.suppress(UtttError):
            record = library.read_to_change(self.path)
        kept = record if record and record.game.start == game.start else None
        sheet = self.sheet = Sheet(library, kept or self._new_record(game), self._file, lineup)
        sheet.hold()
        if not kept:
            sheet.save()
        if self.table:
            self.table.go_on_with(sheet)
        return sheet

    def _new_record(self, game: Game) -> Record:
        # It is scored from the start, since it may end before it ever comes to a table.
        record = self._services.new_record(self._lineup, game.start)
        series = f"{self.pairing}/{self._services.settings.resets_of(self.pairing)}"
        return Record(record.game, {**record.tags, SERIES_TAG: series})

    @property
    def _lineup(self) -> Lineup:
        ticket = self.ticket
        own, theirs = (1, 2) if ticket.role == "host" else (2, 1)
        friend = human_seat(ticket.friends_name, theirs, is_remote=True)
        return Lineup(human_seat(ticket.name, own), friend, Mark(ticket.mark))


def new_file(services: Services) -> Lock:
    """Locked from the start, since its ticket comes before it."""
    with contextlib.suppress(OSError):
        services.library.folder.mkdir(parents=True, exist_ok=True)
    return services.library.lock(services.library.new_file().path)
