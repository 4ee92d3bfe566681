"""Each pair's rules, as the players' file keeps them."""

from dataclasses import dataclass, field, fields

from uttt_qt.options import HouseRules, PairOptions, Settings
from uttt_qt.players.lineup import Lineup
from uttt_qt.players.people import People

# An opponent is one of these, or else a player's id after an at sign.
COMPUTER, FRIEND = "computer", "friend"


@dataclass(frozen=True)
class Pair:
    player: str
    opponent: str
    options: PairOptions = field(default_factory=PairOptions)


Pairs = tuple[Pair, ...]


def _sides(player: str, opponent: str, people: People) -> tuple[str, str]:
    """Under today's ids."""
    is_person = opponent.startswith("@")
    other = f"@{people.ids_of(opponent[1:])[0]}" if is_person else opponent
    return f"@{people.ids_of(player)[0]}", other


def _pair_of(lineup: Lineup) -> tuple[str, str]:
    second = lineup.second
    opponent = COMPUTER if second.opponent else FRIEND if second.is_remote else f"@{second.key}"
    return lineup.first.key, opponent


def options_of(pairs: Pairs, lineup: Lineup, people: People) -> PairOptions:
    """Where a merge has left several, the one that was changed last."""
    wanted = _sides(*_pair_of(lineup), people)
    for pair in reversed(pairs):
        sides = _sides(pair.player, pair.opponent, people)
        if wanted in (sides, sides[::-1]):
            return pair.options if sides == wanted else pair.options.mirrored
    return PairOptions()


def with_options(pairs: Pairs, lineup: Lineup, people: People, options: PairOptions) -> Pairs:
    wanted = set(_sides(*_pair_of(lineup), people))
    others = (each for each in pairs if set(_sides(each.player, each.opponent, people)) != wanted)
    return (*others, Pair(*_pair_of(lineup), options))


def joined(own: Pairs, others: Pairs) -> Pairs:
    """The earlier one stands in the list, the less it counts."""
    known = {(each.player, each.opponent) for each in own}
    return (*(each for each in others if (each.player, each.opponent) not in known), *own)


def earlier_pairs(settings: Settings, first: str, second: str) -> Pairs:
    """Releases up to 1.1 had one set of rules. It stays with whoever was seated."""
    options = PairOptions(**{row.name: getattr(settings, row.name) for row in fields(HouseRules)})
    opponents = (COMPUTER, FRIEND, f"@{second}") if options != PairOptions() else ()
    return tuple(Pair(first, opponent, options) for opponent in opponents)
