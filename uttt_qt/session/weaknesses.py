"""Where a player loses most: by phase and kind of mistake in reviewed games, and by opening."""

import statistics
from collections import Counter
from typing import NamedTuple

from uttt_qt.coach.losses import Phase
from uttt_qt.coach.puzzles.record import commonest_kinds
from uttt_qt.coach.reasons import Why
from uttt_qt.play.services import Services
from uttt_qt.rules import Game, Mark
from uttt_qt.storage.explorer import Results, Sides

# An opening's score says something once it has this many games, and this share of that side's.
_FEWEST_GAMES, _LEAST_SHARE = 3, 0.02


class Opening(NamedTuple):
    moves: Game
    mark: Mark
    results: Results

    @property
    def score(self) -> float:
        return (self.results.wins_for(self.mark) + self.results.draws / 2) / self.results.finished


class Weaknesses(NamedTuple):
    """`phases` has each one's share of what errors gave away. The lists have the worst first."""

    reviewed: int
    accuracy: float | None
    phases: dict[Phase, float]
    kinds: list[tuple[Why, int]]
    openings: list[Opening]


def weaknesses_of(services: Services, player: str) -> Weaknesses:
    index, ids = services.library.index, services.players.ids_of(player)
    losses = index.losses(ids)
    lost = [sum(each.by_phase[place] for each in losses.values()) for place in range(len(Phase))]
    phases = {phase: loss / sum(lost) for phase, loss in zip(Phase, lost, strict=True) if sum(lost)}
    # The mistakes that are kept as puzzles outlast their games' reviews.
    kept = reversed(services.practice.record_of(player).mistakes)
    codes = Counter(each.code for each in kept if each.game not in losses)
    for each in losses.values():
        codes.update(each.by_code)
    openings = []
    for mark in Mark:
        played = index.explorer.openings(Sides(ids, (mark,)))
        fewest = max(_FEWEST_GAMES, _LEAST_SHARE * sum(each.finished for each in played.values()))
        openings += [
            Opening(moves, mark, it) for moves, it in played.items() if it.finished >= fewest
        ]
    known = [each.accuracy for each in losses.values() if each.accuracy is not None]
    accuracy = statistics.fmean(known) if known else None
    openings = [each for each in openings if each.score <= 0.5]
    openings.sort(key=lambda each: (each.score, -each.results.finished))
    return Weaknesses(len(losses), accuracy, phases, commonest_kinds(codes), openings)
