"""The log that two players share: its entries, and what each does to the game.

Only the side to move adds to it, so the two copies can differ in length but never disagree. The
exception is `rematch`, which both may add, since nothing else can follow a finished game.
"""

import re
from collections.abc import Iterable, Sequence

from uttt_qt.errors import NetworkError
from uttt_qt.net.protocol.encryption import digest
from uttt_qt.net.protocol.offers import Offer
from uttt_qt.net.protocol.terms import Terms
from uttt_qt.rules import Game, Mark, parse_event

DRAW, FLAG = "draw", "flag"
_CLOCK = re.compile(r"[0-9]{1,9}\.[0-9]")
_UNDO, _REMATCH = "undo ", "rematch "
_HASH_BYTES = 12


def hash_after(earlier: str, entries: Iterable[str]) -> str:
    for entry in entries:
        earlier = digest(f"{earlier} {entry}".encode(errors="replace"), b"log")[:_HASH_BYTES].hex()
    return earlier


def entry_for(offer: Offer, game: Game) -> str:
    """A rematch states the result, so that both sides keep the same one."""
    if offer.kind == "rematch":
        assert game.outcome
        return " ".join([_REMATCH + game.outcome.result, *offer.terms])
    return DRAW if offer.kind == "draw" else f"{_UNDO}{offer.back}"


def is_rematch(entry: str) -> bool:
    return entry.startswith(_REMATCH)


def offer_behind(entry: str) -> Offer | None:
    """What both players must have agreed to for this entry. None for a move or a time-out."""
    if entry.startswith(_UNDO) and entry.removeprefix(_UNDO).isdecimal():
        return Offer("undo", int(entry.removeprefix(_UNDO)))
    if is_rematch(entry):
        return Offer("rematch", terms=tuple(entry.split()[2:]))
    return Offer("draw") if entry == DRAW else None


def clock_in(entry: str) -> float | None:
    """The seconds that the mover has left after an event, if the entry has them."""
    seconds = entry.partition(" ")[2]
    if seconds and not _CLOCK.fullmatch(seconds):
        raise NetworkError("not a time")
    return float(seconds) if seconds else None


def replayed(events: Sequence[str], terms: Terms) -> Game:
    """From the entries that stand in one game. Only the last can be other than an event."""
    ending = [entry for entry in events[-1:] if entry in (DRAW, FLAG)]
    played = events[: len(events) - len(ending)]
    for entry in played:
        clock_in(entry)
    game = Game(terms.start).play_all(parse_event(entry.partition(" ")[0]) for entry in played)
    return after(game, ending[0], terms) if ending else game


def after(game: Game, entry: str, terms: Terms) -> Game:
    """The game after one more entry. It raises the project's own error if that is illegal."""
    offer = offer_behind(entry)
    has_clock = game.position.turn in terms.clocks
    if entry == FLAG and has_clock:
        return game.lose_on_time()
    if offer is None:
        if has_clock != (clock_in(entry) is not None):
            raise NetworkError("a move and its clock do not go together")
        longer = game.play(parse_event(entry.partition(" ")[0]))
        if longer.steps[-1].penalty and not game.turn_is_timed:
            raise NetworkError("a time-out without a timer")
        return longer
    if offer.kind == "rematch":
        return Game(terms.start)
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
