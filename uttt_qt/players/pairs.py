"""Names the scoreboard of two players, so that a score belongs to them and not to their seats."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from uttt_qt.players.lineup import Lineup, human_seat
from uttt_qt.players.people import People

# Ends the name of a series in which the pair sits the other way round.
_SWAPPED = "/swapped"


def _escaped(key: str) -> str:
    return key.replace("\\", "\\\\").replace("|", "\\|")


def _owners(names: Sequence[str]) -> list[str]:
    """Release 1.0 kept one score for each kind of opponent. It is that of the names it had."""
    return [_escaped(human_seat(name, number).key) for number, name in enumerate(names, 1)]


def pairing_of(lineup: Lineup, old_names: Sequence[str]) -> str:
    owners, first, opponent = _owners(old_names), _escaped(lineup.first.key), lineup.second.opponent
    if lineup.second.is_friend:
        return lineup.second.player
    if opponent:
        return opponent if first == owners[0] else f"{opponent}|{first}"
    names = sorted([first, _escaped(lineup.second.key)])
    return "human" if names == sorted(owners) else "|".join(["human", *names])


def series_of(
    pairing: str, resets: int, lineup: Lineup, old_names: Sequence[str]
) -> tuple[str, str]:
    """The series that a game of this lineup counts towards, and the one with the seats swapped."""
    series, names = f"{pairing}/{resets}", [_escaped(lineup.first.key), _escaped(lineup.second.key)]
    usual = _owners(old_names) if pairing == "human" else sorted(names)
    is_swapped = not (lineup.second.opponent or lineup.second.is_friend) and names != usual
    return (series + _SWAPPED, series) if is_swapped else (series, series + _SWAPPED)


def under_every_id(lineup: Lineup, people: People) -> list[Lineup]:
    """The pair as it is today, and then as it was before each renaming or merging."""
    first, second = lineup.first, lineup.second
    return [
        Lineup(replace(first, player=one), replace(second, player=other), lineup.first_mark)
        for one, other in product(people.ids_of(first.player), people.ids_of(second.player))
    ]
