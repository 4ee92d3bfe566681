"""Learns, while searching, where the network misjudges this game.

A searched move's error amends its own estimate in the memo, and three running means that other
positions share: for the move, the move on its board's pattern, and the move given the boards won.
"""

from uttt_qt.engine.kernel.board import estimate
from uttt_qt.engine.kernel.jit import inlined
from uttt_qt.engine.kernel.memo import amend, recall
from uttt_qt.engine.kernel.reductions import PLY
from uttt_qt.engine.kernel.state import CORRECTIONS, MOVER, WAITER, Struct
from uttt_qt.engine.scores import DECIDED, ESTIMATE_LIMIT

# The share of an error, in 64ths, that the memo takes, and the most error that counts there.
_AMEND_UP, _AMEND_DOWN, _MOST_AMENDED = 39, 25, 480
# A mean moves towards its error times _SCALE, the faster the deeper the search was.
_SCALE, _MOST_LEARNED, _DEEPEST_LESSON = 128, 96, 8 * PLY
_SLOWNESS = 12
_WEIGHT = 45


@inlined
def _slots(s: Struct, ply: int, move: int) -> tuple[int, int, int]:
    def spread(number: int) -> int:
        return number * 0x9E3779B1 >> 20

    with_pattern = spread(s.patterns[ply, MOVER, move >> 4] << 8 | move)
    with_boards = spread(s.won[ply, MOVER] << 9 | s.won[ply, WAITER]) ^ move
    return move & 255, with_pattern & CORRECTIONS - 1, with_boards & CORRECTIONS - 1


@inlined
def best_guess(s: Struct, net: Struct, ply: int, move: int) -> int:
    """Score a move without playing it. This is what a node counts."""
    s.nodes += 1
    if not s.open[ply] & s.open[ply] - 1:
        return estimate(s, net, ply, move)  # The last board can end in a draw, which is exactly 0.
    guess = recall(s, net, ply, move)
    if abs(guess) > DECIDED:
        return guess
    means = s.corrections[(ply ^ s.root_side) & 1]
    first, second, third = _slots(s, ply, move)
    guess += (means[0, first] + means[1, second] + means[2, third]) * _WEIGHT >> 10
    return max(-ESTIMATE_LIMIT, min(ESTIMATE_LIMIT, guess))


@inlined
def learn(s: Struct, ply: int, move: int, error: int, depth: int) -> None:
    """Note that a search of this depth found a move better than its guess by `error`."""
    share = _AMEND_UP if error > 0 else _AMEND_DOWN
    amend(s, ply, move, max(-_MOST_AMENDED, min(_MOST_AMENDED, error)) * share >> 6)
    aim = max(-_MOST_LEARNED, min(_MOST_LEARNED, error)) * _SCALE
    pace = max(PLY, min(depth, _DEEPEST_LESSON))
    means = s.corrections[(ply ^ s.root_side) & 1]
    first, second, third = _slots(s, ply, move)
    means[0, first] += (aim - means[0, first]) * pace >> _SLOWNESS + 1
    means[1, second] += (aim - means[1, second]) * pace >> _SLOWNESS
    means[2, third] += (aim - means[2, third]) * pace >> _SLOWNESS
