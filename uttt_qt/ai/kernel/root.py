"""The root of the search: one more ply of depth for the best move, or for every move."""

from numba import int64, void

from uttt_qt.ai.kernel.board import GOES_ON, estimate, list_moves, play, position_key, verdict
from uttt_qt.ai.kernel.jit import compiled, inlined
from uttt_qt.ai.kernel.search import INFINITY, is_final, reduction, search
from uttt_qt.ai.kernel.state import MAX_PLY, NETWORK, STATE, Struct
from uttt_qt.ai.kernel.table import NO_MOVE, probe, stored_move
from uttt_qt.ai.scores import DECIDED, ESTIMATE_LIMIT, WIN

MAX_DEPTH = MAX_PLY - 8
FIRST_WINDOW = 32


@inlined
def _biased(s: Struct, index: int) -> int:
    """A root move's score as the choice sees it. Variety never outweighs a proof."""
    score: int = s.root_scores[index]
    return score if abs(score) > DECIDED else score + s.bias[s.root_moves[index]]


@inlined
def _raise_to(s: Struct, index: int, place: int) -> None:
    move, score, proven = s.root_moves[index], s.root_scores[index], s.root_proven[index]
    for slot in range(index, place, -1):
        s.root_moves[slot] = s.root_moves[slot - 1]
        s.root_scores[slot] = s.root_scores[slot - 1]
        s.root_proven[slot] = s.root_proven[slot - 1]
    s.root_moves[place], s.root_scores[place], s.root_proven[place] = move, score, proven


@inlined
def _sort(s: Struct) -> None:
    for index in range(1, s.root_count):
        place = index
        while place and _biased(s, place - 1) < _biased(s, index):
            place -= 1
        _raise_to(s, index, place)


@compiled(void(STATE))
def list_root_moves(s: Struct) -> None:
    s.root_count = list_moves(s, 0)
    for index in range(s.root_count):
        s.root_moves[index] = s.moves[0, index]


@compiled(void(STATE, NETWORK))
def begin(s: Struct, net: Struct) -> None:
    """Search the root's moves one ply deep. This cannot be stopped, so there is always a move."""
    s.nodes, s.stopped, s.solved = 0, False, True
    s.age += 1
    for index in range(s.root_count):
        score = estimate(s, net, 0, s.root_moves[index])
        s.root_scores[index] = score
        is_final(s, 0, s.root_moves[index], score)
        s.root_proven[index] = s.proven
        s.solved &= s.proven
    _sort(s)


@compiled(void(STATE, NETWORK, int64, int64, int64))
def _score_move(s: Struct, net: Struct, index: int, depth: int, guess: int) -> None:
    """Find a root move's score, widening a window around the guess until it fits."""
    move = s.root_moves[index]
    if is_final(s, 0, move, estimate(s, net, 0, move)):
        return
    play(s, net, 0, move)
    margin = FIRST_WINDOW
    alpha, beta = guess - margin, guess + margin
    while True:
        alpha = -INFINITY if alpha < -ESTIMATE_LIMIT else min(alpha, ESTIMATE_LIMIT)
        beta = INFINITY if beta > ESTIMATE_LIMIT else max(beta, -ESTIMATE_LIMIT)
        score = -search(s, net, 1, depth - 1, -beta, -alpha)
        if s.stopped:
            return
        if alpha < score < beta:
            break
        margin *= 2
        if score <= alpha:
            alpha = score - margin
        else:
            beta = score + margin
    known = s.root_scores[index]
    # A proof stands even if a later search, its table overwritten, fails to find it again.
    if abs(known) <= DECIDED or (abs(score) > DECIDED and abs(score) > abs(known)):
        s.root_scores[index] = score
    s.root_proven[index] = s.proven or abs(s.root_scores[index]) > DECIDED


@compiled(void(STATE, NETWORK, int64))
def deepen(s: Struct, net: Struct, depth: int) -> None:
    """Bring the best move to the front. If stopped, the front is still the best one known."""
    _score_move(s, net, 0, depth, s.root_scores[0])
    solved = s.root_proven[0] != 0
    for index in range(1, s.root_count):
        if s.stopped:
            return
        move = s.root_moves[index]
        guess = estimate(s, net, 0, move)
        if not is_final(s, 0, move, guess):
            bar = _biased(s, 0) - (0 if abs(s.root_scores[0]) > DECIDED else s.bias[move])
            play(s, net, 0, move)
            trial_depth = max(1, depth - 1 - reduction(s, 0, depth, index, bar - guess))
            score = -search(s, net, 1, trial_depth, -bar - 1, -bar)
            if score > bar and trial_depth < depth - 1 and not s.stopped:
                score = -search(s, net, 1, depth - 1, -bar - 1, -bar)
            if s.stopped:
                return
            if score <= bar:
                solved &= s.proven != 0
                continue
            _score_move(s, net, index, depth, score)
            if s.stopped:
                # Its exact score is missing, but it has been shown to beat the front move.
                s.root_scores[index], s.root_proven[index] = score, score > DECIDED
        solved &= s.root_proven[index] != 0
        if _biased(s, index) > _biased(s, 0):
            _raise_to(s, index, 0)
    s.solved = solved and not s.stopped


@compiled(void(STATE, NETWORK, int64))
def rank(s: Struct, net: Struct, depth: int) -> None:
    """Give every root move its own score, and sort them."""
    solved = True
    for index in range(s.root_count):
        if not s.stopped:
            _score_move(s, net, index, depth, s.root_scores[index])
        solved &= s.root_proven[index] != 0
    s.solved = solved
    _sort(s)


@compiled(int64(STATE, NETWORK, int64, int64))
def follow(s: Struct, net: Struct, ply: int, move: int) -> int:
    """Play a move, and return the table's reply to it, or NO_MOVE."""
    if ply + 2 >= MAX_PLY or verdict(s, ply, move) != GOES_ON:
        return NO_MOVE
    play(s, net, ply, move)
    reply = stored_move(probe(s, position_key(s, ply + 1)))
    for index in range(list_moves(s, ply + 1)):
        # A game that ends next move is seen without a search, so the table may not have it.
        if estimate(s, net, ply + 1, s.moves[ply + 1, index]) == WIN - ply - 2:
            return s.moves[ply + 1, index]
    return reply
