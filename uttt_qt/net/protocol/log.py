"""The log that two players share: its terms, its entries, and what each does to the game.

Only the side to move adds to it, so the two copies can differ in length but never disagree. The
exception is `rematch`, which both may add, since nothing else can follow a finished game.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from uttt_qt.errors import NetworkError
from uttt_qt.net.protocol.encryption import digest
from uttt_qt.net.protocol.offers import Offer
from uttt_qt.rules import Game, Mark, Penalty, Position, Rules, parse_event
from uttt_qt.rules.house_rules import DRAW_RULES, TURN_SECONDS

DRAW = "draw"
_UNDO, _REMATCH = "undo ", "rematch "
_HASH_BYTES = 12


class Terms(NamedTuple):
    """What the host chose. The mark is the one that it has in the first game."""

    host_mark: Mark
    rules: Rules

    @property
    def words(self) -> tuple[str, ...]:
        rules = self.rules
        return self.host_mark.value, str(rules.turn_seconds), rules.penalty.value, *rules.draw_rules

    @classmethod
    def read(cls, words: Sequence[str]) -> "Terms":
        try:
            mark, seconds, penalty, *draw_rules = words
            if int(seconds) in (0, *TURN_SECONDS) and set(draw_rules) <= set(DRAW_RULES):
                return cls(Mark(mark), Rules.named(draw_rules, int(seconds), Penalty(penalty)))
        except ValueError:
            pass
        raise NetworkError("unknown terms")


def hash_after(earlier: str, entries: Iterable[str]) -> str:
    for entry in entries:
        earlier = digest(f"{earlier} {entry}".encode(errors="replace"), b"log")[:_HASH_BYTES].hex()
    return earlier


def entry_for(offer: Offer, game: Game) -> str:
    """A rematch states the result, so that both sides keep the same one."""
    if offer.kind == "rematch":
        assert game.outcome
        return _REMATCH + game.outcome.result
    return DRAW if offer.kind == "draw" else f"{_UNDO}{offer.back}"


def is_rematch(entry: str) -> bool:
    return entry.startswith(_REMATCH)


def offer_behind(entry: str) -> Offer | None:
    """What both players must have agreed to for this entry. None for a move or a time-out."""
    if entry.startswith(_UNDO) and entry.removeprefix(_UNDO).isdecimal():
        return Offer("undo", int(entry.removeprefix(_UNDO)))
    return Offer("draw") if entry == DRAW else Offer("rematch") if is_rematch(entry) else None


def after(game: Game, entry: str) -> Game:
    """The game after one more entry. It raises the project's own error if that is illegal."""
    offer = offer_behind(entry)
    if offer is None:
        longer = game.play(parse_event(entry))
        if longer.steps[-1].penalty and not game.turn_is_timed:
            raise NetworkError("a time-out without a timer")
        return longer
    if offer.kind == "rematch":
        return Game(Position(rules=game.rules))
    return (
        game.agree_draw() if offer.kind == "draw" else game.truncated(len(game.steps) - offer.back)
    )


def with_resignations(game: Game, resigned: Sequence[Mark]) -> Game:
    """Either side may resign at any time, so that is kept beside the log, and may cross an entry.

    A result in the log comes first. If both resign, the side to move has lost.
    """
    if game.outcome or not resigned:
        return game
    return game.resign(resigned[0] if len(resigned) == 1 else game.position.turn)
