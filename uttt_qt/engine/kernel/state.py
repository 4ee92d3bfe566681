"""What the kernel and Python share: a search's state, the network, and training samples.

A record is passed as one pointer, which is over twice as fast as a tuple of arrays.
The kernel knows no X or O. At every ply, index MOVER is the side to move and WAITER the other.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from uttt_qt.engine import features, network, patterns

Struct = Any

MOVER, WAITER = 0, 1
MAX_PLY = 96
MAX_DEPTH = MAX_PLY - 8
MAX_MOVES = 81
NO_MOVE = 255
# The table tells this many searches apart.
AGES = 1 << 14
# The solver's answer when the attacker cannot win. Any other is the plies within which it does.
NO_WIN = 0
# Moves are listed nine at a time, and the queue is read sixteen at a time.
MOVES_ROOM, QUEUE_ROOM = 96, 112
CORRECTIONS = 4096
CACHE_LINE = 64
# The sizes of a bucket in the table, a line in the memo, and the list of moves being solved.
BUCKET_BYTES, LINE_BYTES, CLAIM_SLOTS = 32, 32, 1024

# Vectors come first in both records, so that they start on cache lines.
STATE_FIELDS = np.dtype(
    [
        ("sums", "i2", (MAX_PLY, 2, network.WIDTH)),
        ("products", "u1", (network.PRODUCTS,)),
        # The moves that a ply has yet to search, each packed with its estimate.
        ("queue", "i4", (MAX_PLY, QUEUE_ROOM)),
        # For each side, how far searches have found estimates to be wrong. See corrections.py.
        ("corrections", "i2", (2, 3, CORRECTIONS)),
        # The solver's position, and what each board is worth, both as its attacker sees them.
        ("solver_patterns", "u2", (16,)),
        ("board_worth", "i8", (9,)),
        # The position at each ply. The masks have one bit for each small board.
        ("patterns", "u2", (MAX_PLY, 2, 16)),
        ("keys", "i8", (MAX_PLY, 2)),
        ("won", "u2", (MAX_PLY, 2)),
        ("threats", "u2", (MAX_PLY, 2)),
        ("winnable", "u2", (MAX_PLY, 2)),
        ("open", "u2", (MAX_PLY,)),
        ("empty_cells", "u1", (MAX_PLY,)),
        ("required", "u1", (MAX_PLY,)),
        ("moves", "u1", (MAX_PLY, MOVES_ROOM)),
        # The board that changed to reach a ply, and whether each side's sums have caught up.
        ("changed", "u1", (MAX_PLY,)),
        ("summed", "u1", (MAX_PLY, 2)),
        ("most_boards", "u1"),
        ("clear_board", "u1"),
        ("clear_all", "u1"),
        ("opening_score", "i8"),
        # Which side's corrections belong to the mover at the root.
        ("root_side", "u1"),
        # The root's moves, best first, with what is known of each.
        ("root_count", "i8"),
        ("root_moves", "u1", (MAX_MOVES,)),
        ("root_scores", "i2", (MAX_MOVES,)),
        ("root_proven", "u1", (MAX_MOVES,)),
        ("solved", "u1"),
        # Points added to a root move, by its code, to vary play.
        ("bias", "i2", (256,)),
        # Whether the score just returned rests on finished games alone.
        ("proven", "u1"),
        ("nodes", "i8"),
        ("node_limit", "i8"),
        ("stop_address", "i8"),
        ("stopped", "u1"),
        ("table_address", "i8"),
        ("table_buckets", "i8"),
        ("memo_address", "i8"),
        ("memo_lines", "i8"),
        # Zero, unless several threads are searching.
        ("claims_address", "i8"),
        ("age", "i8"),
        # Mixed into every stored key. A new one empties the table and the memo at no cost.
        ("salt", "i8"),
        # Self-play's source of chance.
        ("dice", "i8"),
    ],
    align=True,
)
NETWORK_FIELDS = np.dtype(
    [
        ("board_rows", "i2", (9, patterns.COUNT, network.WIDTH)),
        ("sent_cell_rows", "i2", (patterns.COUNT, network.WIDTH)),
        ("sent_status_rows", "i2", (9, features.STATUSES, network.WIDTH)),
        ("rule_rows", "i2", (features.INPUTS - features.RULE, network.WIDTH)),
        ("zero_row", "i2", (network.WIDTH,)),
        ("ones", "i2", (network.WIDTH,)),
        ("inputs", "i2", (features.INPUTS, network.WIDTH)),
        ("hidden", "i1", (features.HEADS, network.PRODUCTS * network.HIDDEN)),
        ("hidden_bias", "i4", (features.HEADS, network.HIDDEN)),
        ("output", "i4", (features.HEADS, network.HIDDEN)),
        ("output_bias", "i4", (features.HEADS,)),
        ("scratch", "i4", (network.WIDTH,)),
    ],
    align=True,
)

# A position from self-play, as its mover sees it. `target` runs from 0 (lost) to 1 (won),
# `half_points` is how the game ended, and `explored` marks one whose best move was not played.
SAMPLE = np.dtype(
    [
        ("patterns", "u2", (9,)),
        ("required", "u1"),
        ("rules", "u1"),
        ("target", "f4"),
        ("score", "i2"),
        ("half_points", "u1"),
        ("explored", "u1"),
    ],
    align=True,
)
Samples = NDArray[Any]
# The bits of `rules`.
MOST_BOARDS, CLEAR_BOARD, CLEAR_ALL = 1, 2, 4
LONGEST_GAME = 128
# The inputs that one position can switch on.
MOST_INPUTS = 10 * 10 + 3


def aligned_zeros(count: int, dtype: np.dtype[Any]) -> Any:
    size = count * dtype.itemsize
    memory = np.zeros(size + CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    return memory[start : start + size].view(dtype)


def new_state() -> Struct:
    return aligned_zeros(1, STATE_FIELDS)[0]
