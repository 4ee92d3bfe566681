"""One session while this window holds its files: it stores each change, then shows it."""

import contextlib
import time
from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import Any

from uttt_qt.errors import UtttError
from uttt_qt.net.protocol import log, pairing
from uttt_qt.net.protocol.encryption import Envelope
from uttt_qt.net.protocol.peer import PeerProtocol
from uttt_qt.net.protocol.sealing import message_in
from uttt_qt.net.protocol.state import PeerState
from uttt_qt.net.store import PeerStateStore
from uttt_qt.play.document import GameDocument
from uttt_qt.play.live_game import LiveGame
from uttt_qt.play.new_games import date_tag
from uttt_qt.play.services import Services
from uttt_qt.players.handicaps import HEAD_START_TAG
from uttt_qt.players.lineup import Lineup, human_seat
from uttt_qt.players.scores import SERIES_TAG, new_id_tag
from uttt_qt.rules import Game, Mark, Record
from uttt_qt.rules.time_control import clock_tags
from uttt_qt.storage.lock import Lock


class OnlineSession:
    def __init__(
        self, services: Services, store: PeerStateStore, file: Lock, state: PeerState
    ) -> None:
        self._services, self._store, self._file = services, store, file
        self._stored = self._unpaired = state
        self.protocol = PeerProtocol(state) if state.is_paired else None
        self.document: GameDocument | None = None
        self.live_game: LiveGame | None = None
        self.is_in_view = True

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def state(self) -> PeerState:
        return self.protocol.state if self.protocol else self._unpaired

    @property
    def is_over(self) -> bool:
        return self.protocol is not None and self.protocol.game.outcome is not None

    def change(self, **changes: Any) -> None:
        """For what the protocol does not mind."""
        if self.protocol:
            self.protocol.state = replace(self.state, **changes)
        else:
            self._unpaired = replace(self.state, **changes)

    def acknowledge(self) -> None:
        if self.protocol:
            self.protocol.acknowledge()
            self.store()

    def agree(self) -> None:
        if not self.state.has_agreed and self.state.terms:
            self._unpaired = pairing.agreed(self.state)

    def receive(self, envelopes: Iterable[Envelope]) -> int:
        """Returns the serial of the latest that wants an answer, if any does."""
        asked = 0
        for envelope in envelopes:
            state = self.state
            if not self.protocol and state.role == "guest" and not state.sealed:
                self._unpaired = pairing.answered(state, envelope)
            elif not self.protocol:
                self.protocol = pairing.meet(state, envelope)
                asked = self.state.heard
            elif message := message_in(envelope, state, bytes.fromhex(state.friends_key)):
                asked = asked if message.receipt else max(asked, message.serial)
                self.protocol.hear(message)
            self.store()
        return asked

    def store(self) -> None:
        """The state first. After a crash in between, the game's file catches up with it."""
        protocol = self.protocol
        if protocol and protocol.finished:
            finished, protocol.finished = protocol.finished, None
            self._show(finished, PeerProtocol(finished).game)
            self._move_on()
        if protocol:
            self._note_players()
        if protocol and self.live_game:
            protocol.note_seen()
        if (self.state.news, self.state.heard) != (self._stored.news, self._stored.heard):
            self.change(changed_at=time.time())
        if self.state != self._stored:
            self._stored = self.state
            self._store.write(self.path, self.state)
        if protocol:
            self._show(self.state, protocol.game)

    def leave_file(self) -> None:
        """The finished game is about to be deleted, and the friend must outlast it."""
        self.store()
        self.change(is_game_deleted=True)
        self._move_on()
        self.store()

    def release(self) -> None:
        if self.document:
            self.document.release()
        else:
            self._services.library.release(self._file)

    def _note_players(self) -> None:
        state, players = self.state, self._services.players
        if player := players.people.get(state.player):
            self.change(name="" if player.is_nameless else player.name)
        known = state.series, state.friend, state.friends_seat.name
        if players.people.befriend(*known) != players.people:
            players.change(lambda people: people.befriend(*known))

    def _move_on(self) -> None:
        earlier, self._file = self.path, new_file(self._services)
        self._store.move(earlier, self.path)
        self.release()
        self.document = None

    def _show(self, state: PeerState, game: Game) -> None:
        model = (self.document or self._take_up(state, game)).model
        pairs = zip(model.game.events, game.events, strict=False)
        same = sum(1 for _pair in takewhile(lambda pair: pair[0] == pair[1], pairs))
        if same < len(game.steps):
            if same < len(model.game.steps) or model.game.declared:
                model.replace(game.truncated(same))
            for step, entry in zip(game.steps[same:], state.events[same:], strict=False):
                model.propose(step.event, model.turn, log.clock_in(entry))
        if model.game.declared != game.declared or model.game.events != game.events:
            model.replace(game)

    def _take_up(self, state: PeerState, game: Game) -> GameDocument:
        """The game's file as it is stored, or a new one, whose saving keeps what is in the way."""
        library, lineup, record = self._services.library, self._lineup(state), None
        with contextlib.suppress(UtttError):
            record = library.read_to_change(self.path)
        kept = record if record and record.game.start == game.start else None
        if state.is_game_deleted:
            kept = kept or Record(game, lineup.to_tags())
        record = kept or self._new_record(state)
        document = self.document = GameDocument(library, record, self._file, lineup)
        document.hold()
        if not kept:
            document.save()
        if self.live_game:
            self.live_game.current.go_on_with(document)
        return document

    def _new_record(self, state: PeerState) -> Record:
        # It is scored from the start, since it may end before it is ever opened.
        series = f"{state.series}/{self._services.settings.resets_of(state.series)}"
        terms, tags = state.agreed_terms, date_tag() | new_id_tag() | self._lineup(state).to_tags()
        tags |= {HEAD_START_TAG: str(terms.points)} if terms.head_start else {}
        return Record(Game(terms.start), tags | clock_tags(terms.clocks) | {SERIES_TAG: series})

    def _lineup(self, state: PeerState) -> Lineup:
        own = human_seat(state.name, 1 if state.role == "host" else 2)
        lineup = Lineup(replace(own, player=state.player), state.friends_seat, Mark(state.mark))
        return self._services.players.people.current(lineup)


def new_file(services: Services) -> Lock:
    """Locked from the start, since its state comes before it."""
    with contextlib.suppress(OSError):
        services.library.folder.mkdir(parents=True, exist_ok=True)
    return services.library.lock(services.library.new_file().path)
