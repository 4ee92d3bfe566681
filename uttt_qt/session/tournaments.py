"""Runs a tournament: who its entrants are, and the games of its pairings."""

import os
import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from uttt_qt.engine.levels import Level, choose_move
from uttt_qt.engine.limits import Limits, StopFlag
from uttt_qt.options import PairOptions
from uttt_qt.play.engine_jobs import JobSlot
from uttt_qt.play.services import Services
from uttt_qt.players.handicaps import HeadStart
from uttt_qt.players.lineup import Lineup, Seat, computer_seat
from uttt_qt.players.tournament import TOURNAMENT_TAG
from uttt_qt.rules import Game, Mark, Position, Record
from uttt_qt.rules.terms import points_for
from uttt_qt.storage.library import StoredGame
from uttt_qt.storage.tournaments import StoredTournament

if TYPE_CHECKING:
    from uttt_qt.engine.engine import Engine

# A pairing's own game is among the last that its players have begun.
_LATEST_UNFINISHED = 20
# Nobody watches two levels play each other, and at its own pace Master would keep people waiting.
_UNWATCHED = Limits(seconds=0.2)


def _play_out(
    engine: "Engine", stop: StopFlag, game: Game, levels: dict[Mark, Level], rng: random.Random
) -> float | None:
    """X's points, unless it was stopped."""
    while not (game.outcome or stop.is_set):
        level = levels[game.position.turn]
        limits = _UNWATCHED if level is Level.MASTER else None
        move = choose_move(engine, game.position, level, rng, stop=stop, limits=limits).best.move
        game = game.agree_draw() if game.offers_draw else game.play(move)
    return points_for(Mark.X, game.outcome) if game.outcome and not stop.is_set else None


class Director(QObject):
    failed = Signal(object)  # Exception

    def __init__(self, services: Services, parent: QObject) -> None:
        super().__init__(parent)
        self._services, self._store = services, services.tournaments
        self._job = JobSlot(services.engine, self.failed.emit, lengthy=True)

    def begin(
        self, name: str, seats: Sequence[Seat], is_knockout: bool, options: PairOptions
    ) -> None:
        seeded = sorted(seats, key=self._services.new_games.rating_of, reverse=True)
        entrants = tuple(seat.opponent or f"@{seat.player}" for seat in seeded)
        self._store.begin(
            StoredTournament(os.urandom(6).hex(), name, entrants, is_knockout, options=options)
        )

    def seats(self, tournament: StoredTournament) -> list[Seat]:
        def seat(entrant: str) -> Seat:
            if not entrant.startswith("@"):
                return replace(computer_seat(Level.BEGINNER), opponent=entrant)
            player = self._services.players.people.get(entrant[1:])
            return player.seat if player else Seat(entrant[1:].title(), player=entrant[1:])

        return [seat(entrant) for entrant in tournament.entrants]

    def sides(
        self, tournament: StoredTournament, pair: tuple[int, int]
    ) -> tuple[int, int, HeadStart | None]:
        """Who has X and who O. A head start goes before whose turn at X it is."""
        (x, o), lineup = pair, self._lineup(tournament, pair)
        given = self._services.new_games.head_start(lineup, self._options(tournament, lineup))
        is_os = given and (given.place > 0) != (lineup.first_mark is Mark.X)
        return (o, x, given) if is_os else (x, o, given)

    def _lineup(self, tournament: StoredTournament, pair: tuple[int, int]) -> Lineup:
        x, o = (self.seats(tournament)[each] for each in pair)
        return Lineup(x, o) if x.is_local_human else Lineup(o, x, Mark.O)

    def _options(self, tournament: StoredTournament, lineup: Lineup) -> PairOptions:
        """Two people who have chosen their own head start keep it."""
        own = self._services.players.options_of(lineup)
        chosen = own.head_start if lineup.second.is_local_human else None
        return replace(tournament.options, head_start=chosen)

    def begun_game(self, tournament: StoredTournament, pair: tuple[int, int]) -> StoredGame | None:
        services, seats = self._services, self.seats(tournament)
        tags = (tournament.tag(*pair), tournament.tag(*pair[::-1]))
        ids = [
            key for n in pair if seats[n].player for key in services.players.ids_of(seats[n].player)
        ]
        games = islice(services.library.unfinished(ids), _LATEST_UNFINISHED)
        return next((each for each in games if each.record.tags.get(TOURNAMENT_TAG) in tags), None)

    def new_record(self, tournament: StoredTournament, pair: tuple[int, int]) -> Record:
        x, o, _given = self.sides(tournament, pair)
        lineup = self._lineup(tournament, (x, o))
        record = self._services.new_games.record(lineup, options=self._options(tournament, lineup))
        tags = {TOURNAMENT_TAG: tournament.tag(x, o)}
        tags |= {"Event": tournament.name} if tournament.name else {}
        return replace(record, tags={**record.tags, **tags})

    def is_between_levels(self, tournament: StoredTournament, pair: tuple[int, int]) -> bool:
        seats = self.seats(tournament)
        return all(seats[each].level for each in pair)

    def play_between_levels(self, tournament: StoredTournament) -> None:
        """One of their games, if any is due. Its result is a change, which asks for the next."""
        pair = next((p for p in tournament.due if self.is_between_levels(tournament, p)), None)
        if pair is None or self._job.is_busy:
            return
        seats, (x, o, given) = self.seats(tournament), self.sides(tournament, pair)
        rules = tournament.options.rules
        game = Game(given.handicap.start(rules) if given else Position(rules=rules))
        levels = {Mark.X: Level(seats[x].opponent), Mark.O: Level(seats[o].opponent)}
        rng, tag = random.Random(self._services.rng.getrandbits(64)), tournament.tag(x, o)
        self._job.start(
            lambda engine, stop, _report: _play_out(engine, stop, game, levels, rng),
            lambda points: self._store.enter_result(tag, points),
        )

    def stop(self) -> None:
        self._job.cancel()
