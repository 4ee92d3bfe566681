"""A tournament. All that is stored is who entered, the games and who left: the rest follows."""

from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple, Self

from msgspec import Meta

FEWEST_ENTRANTS, MOST_ENTRANTS = 3, 12
# In a knockout a draw is played again. After this many, whoever had O in the last goes through.
MOST_DRAWS = 3
# The tournament's id, the numbers of its entrants at X and O, and how often they have played.
TOURNAMENT_TAG = "TournamentGame"


@dataclass(frozen=True)
class TournamentGame:
    """The entrants' numbers, from 0, and X's points."""

    x: int
    o: int
    points: Annotated[float, Meta(ge=0, le=1, multiple_of=0.5)]


class Pairing(NamedTuple):
    """In a knockout, a side is None for a bye and while it `is_waiting` for an earlier round."""

    x: int | None
    o: int | None
    round: int = 0
    winner: int | None = None
    is_decided: bool = False
    is_waiting: bool = False


@dataclass(frozen=True)
class Tournament:
    """An entrant is a level's name, or a player's id after an at sign. The strongest is first."""

    id: str
    name: str
    entrants: Annotated[tuple[str, ...], Meta(min_length=FEWEST_ENTRANTS, max_length=MOST_ENTRANTS)]
    is_knockout: bool = False
    games: tuple[TournamentGame, ...] = ()
    # In the order in which they did.
    left: tuple[int, ...] = ()

    def between(self, one: int | None, other: int | None) -> list[TournamentGame]:
        return [game for game in self.games if {game.x, game.o} == {one, other}]

    @property
    def pairings(self) -> list[Pairing]:
        return self._knockout() if self.is_knockout else self._all_play_all()

    @property
    def due(self) -> list[tuple[int, int]]:
        """The games that can be played now, each with whoever is to have X first."""
        open_ones = (each for each in self.pairings if not (each.is_decided or each.is_waiting))
        return [(x, o) for x, o, *_rest in open_ones if x is not None and o is not None]

    @property
    def to_play(self) -> int:
        """How many games are still to come, if none is drawn and played again."""
        return sum(not each.is_decided for each in self.pairings)

    def is_still_in(self, entrant: int) -> bool:
        """Whether they have a game to come."""
        return entrant not in self.left and any(
            entrant in (each.x, each.o) and not each.is_decided for each in self.pairings
        )

    def tag(self, x: int, o: int) -> str:
        return f"{self.id} {x} {o} {len(self.between(x, o))}"

    def with_result(self, tag: str, points: float) -> Self:
        """Only a game that is due counts, whichever way round it was played."""
        for pair in self.due:
            for x, o in (pair, pair[::-1]):
                if tag == self.tag(x, o):
                    return replace(self, games=(*self.games, TournamentGame(x, o, points)))
        return self

    def without(self, entrant: int) -> Self:
        """What they have played stands, and what they have not goes to their opponents."""
        return self if entrant in self.left else replace(self, left=(*self.left, entrant))

    def score(self, entrant: int, other: int) -> float | None:
        """When all play all: against that one, or None if that is still open."""
        for game in self.between(entrant, other):
            return game.points if game.x == entrant else 1 - game.points
        if entrant in self.left or other in self.left:
            return float(entrant not in self.left)
        return None

    def points(self, entrant: int, among: list[int] | None = None) -> float:
        others = range(len(self.entrants)) if among is None else among
        return sum(self.score(entrant, other) or 0 for other in others if other != entrant)

    def _merit(self, entrant: int) -> tuple[bool, float, float, int]:
        """Level points are parted by the games between those who have them, and then by wins."""
        everyone, points = range(len(self.entrants)), self.points(entrant)
        level = [n for n in everyone if self.points(n) == points and n not in self.left]
        wins = sum(self.score(entrant, other) == 1 for other in everyone if other != entrant)
        return entrant not in self.left, points, self.points(entrant, level), wins

    @property
    def standings(self) -> list[int]:
        return sorted(range(len(self.entrants)), key=self._merit, reverse=True)

    @property
    def winners(self) -> list[int]:
        """Nobody until it is over."""
        if self.due:
            return []
        if self.is_knockout:
            return [each for each in [self.pairings[-1].winner] if each is not None]
        best = self._merit(self.standings[0])
        return [entrant for entrant in self.standings if self._merit(entrant) == best]

    def _all_play_all(self) -> list[Pairing]:
        """Berger's rounds, in which everybody has X as often as O, or once more or less."""
        count = len(self.entrants)
        circle, pairings = count - 1 + count % 2, []
        for number in range(circle):
            pairs = [(number, circle) if number % 2 else (circle, number)] * (circle < count)
            for step in range(1, circle // 2 + 1):
                one, other = (number + step) % circle, (number - step) % circle
                pairs.append((one, other) if step % 2 else (other, one))
            pairings += [
                Pairing(x, o, number, is_decided=self.score(x, o) is not None) for x, o in pairs
            ]
        return pairings

    def _knockout(self) -> list[Pairing]:
        """The strongest get the byes, and meet last."""
        seeds = [0]
        while len(seeds) < len(self.entrants):
            seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
        field = [
            Pairing(None, None, winner=seed if seed < len(self.entrants) else None, is_decided=True)
            for seed in seeds
        ]
        pairings: list[Pairing] = []
        number = 0
        while len(field) > 1:
            field = [self._match(*two, number) for two in zip(field[::2], field[1::2], strict=True)]
            pairings, number = pairings + field, number + 1
        return pairings

    def _match(self, above: Pairing, below: Pairing, number: int) -> Pairing:
        one, other = above.winner, below.winner
        if not (above.is_decided and below.is_decided):
            return Pairing(one, other, number, is_waiting=True)
        if one is None or other is None:
            return Pairing(one, other, number, other if one is None else one, is_decided=True)
        games = self.between(one, other)
        if games and (games[-1].points != 0.5 or len(games) >= MOST_DRAWS):
            last = games[-1]
            return Pairing(last.x, last.o, number, last.x if last.points == 1 else last.o, True)
        if leaver := [each for each in self.left if each in (one, other)][:1]:
            return Pairing(one, other, number, other if leaver == [one] else one, is_decided=True)
        if games:
            return Pairing(games[-1].o, games[-1].x, number)
        x, o = sorted((one, other), key=lambda each: (self._lead_at_x(each), -each))
        return Pairing(x, o, number)

    def _lead_at_x(self, entrant: int) -> int:
        return sum((game.x == entrant) - (game.o == entrant) for game in self.games)
