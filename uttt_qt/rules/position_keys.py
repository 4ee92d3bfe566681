"""A position's key: one hash for all its eight mirror images, however it was reached.

The images' Zobrist hashes lie side by side in one large number, so a move changes them all at once.
"""

import functools
import hashlib
import struct
from collections.abc import Iterator
from typing import NamedTuple

from uttt_qt.rules.game import Game
from uttt_qt.rules.grid import PLACES, SYMMETRIES
from uttt_qt.rules.position import Position
from uttt_qt.rules.terms import Mark, Move

KEY_BYTES = 8
_split = struct.Struct(f"{KEY_BYTES}s" * len(SYMMETRIES)).unpack
_WIDTH = KEY_BYTES * len(SYMMETRIES)


class _Hashes(NamedTuple):
    # By 9 * board + cell.
    x: list[int]
    o: list[int]
    # By the required board, or None.
    x_to_move: dict[int | None, int]
    o_to_move: dict[int | None, int]


def _hash(name: str, *places: int) -> int:
    images = (f"{name} {[symmetry[place] for place in places]}" for symmetry in SYMMETRIES)
    digests = (hashlib.blake2b(image.encode(), digest_size=KEY_BYTES) for image in images)
    return int.from_bytes(b"".join(each.digest() for each in digests))


@functools.cache
def _hashes() -> _Hashes:
    x, o = ([_hash(mark.value, *divmod(cell, 9)) for cell in range(81)] for mark in Mark)
    x_to_move, o_to_move = (
        {
            board: _hash(f"{mark} to move", *[board or 0] * (board is not None))
            for board in (None, *range(9))
        }
        for mark in "xo"
    )
    return _Hashes(x, o, x_to_move, o_to_move)


_rule_hash = functools.cache(_hash)


def _hash_of_marks(position: Position) -> tuple[int, int]:
    """With the draw rules. The number of marks comes second."""
    total, count = _rule_hash(" ".join(position.rules.draw_rules)), 0
    for cells, hashes in ((position.x_cells, _hashes().x), (position.o_cells, _hashes().o)):
        for board, mask in enumerate(cells):
            for cell in PLACES[mask]:
                total, count = total ^ hashes[9 * board + cell], count + 1
    return total, count


def keys_along(game: Game) -> Iterator[tuple[int, bytes, int | None]]:
    """For each position: its number of marks, its key, and the code of the move played in it.

    Moves that are the same by symmetry have the same code, from 0 to 80.
    """
    x, o, x_to_move, o_to_move = _hashes()
    position, x_mark = game.start, Mark.X
    marks, count = _hash_of_marks(position)
    for step in (*game.steps, None):
        is_x = position.turn is x_mark
        turn = (x_to_move if is_x else o_to_move)[position.required]
        keys = _split((marks ^ turn).to_bytes(_WIDTH))
        key, code, move = min(keys), None, None if step is None else step.event
        if type(move) is Move:
            board, cell = move
            if keys.count(key) == 1:
                places = SYMMETRIES[keys.index(key)]
                code = 9 * places[board] + places[cell]
            else:
                least = (each for each, own in zip(SYMMETRIES, keys, strict=True) if own == key)
                code = min(9 * places[board] + places[cell] for places in least)
        yield count, key, code
        if step is not None:
            position = step.position
            if code is None or step.cleared_boards:
                marks, count = _hash_of_marks(position)
            else:
                marks, count = marks ^ (x if is_x else o)[9 * board + cell], count + 1


def key_of_position(position: Position) -> tuple[int, bytes]:
    """After its number of marks."""
    return next(keys_along(Game(position)))[:2]


def code_of_move(position: Position, move: Move) -> int | None:
    return next(keys_along(Game(position).play(move)))[2]
