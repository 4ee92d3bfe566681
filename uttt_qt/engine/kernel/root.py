"""The root of the search: a deeper search for the best move, or for every move."""

from numba import int64, void

from uttt_qt.engine.kernel.board import GOES_ON, estimate, list_moves, play, position_key, verdict
from uttt_qt.engine.kernel.jit import NETWORK, STATE, compiled, inlined
from uttt_qt.engine.kernel.reductions import PLY, reduction
from uttt_qt.engine.kernel.search import INFINITY, is_final, search
from uttt_qt.engine.kernel.state import MAX_PLY, NO_MOVE, Struct
from uttt_qt.engine.kernel.table import probe, stored_move
from uttt_qt.engine.scores import DECIDED, ESTIMATE_LIMIT, WIN

FIRST_WINDOW = 28


@inlined
def _biased(s: Struct, index: int) -> int:
    """A root move's score as the choice sees it. Variety never outweighs a proof."""
    score: int = s.root_scores[index]
    return score if abs(score) > DECIDED else score + s.bias[s.root_moves[index]]


@inlined
def _is_settled(s: Struct, index: int) -> bool:
    """A proven draw has no more to tell. A win may yet turn out to be faster."""
    return s.root_proven[index] != 0 and s.root_scores[index] == 0


@inlined
def _note_score(s: Struct, index: int, score: int, proven: bool) -> None:
    """A proof stands even if a later search, its table overwritten, fails to find it again."""
    known = s.root_scores[index]
    if abs(known) <= DECIDED or abs(score) > abs(known):
        s.root_scores[index] = score
    s.root_proven[index] = proven or abs(s.root_scores[index]) > DECIDED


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
    s.nodes, s.stopped, s.solved = s.root_count, False, True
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
    if _is_settled(s, index) or is_final(s, 0, move, estimate(s, net, 0, move)):
        return
    play(s, net, 0, move)
    margin = FIRST_WINDOW
    alpha, beta = guess - margin, guess + margin
    while True:
        alpha = -INFINITY if alpha < -ESTIMATE_LIMIT else min(alpha, ESTIMATE_LIMIT)
        beta = INFINITY if beta > ESTIMATE_LIMIT else max(beta, -ESTIMATE_LIMIT)
        score = -search(s, net, 1, (depth - 1) * PLY, -beta, -alpha)
        if s.stopped:
            return
        if alpha < score < beta:
            break
        margin *= 2
        if score <= alpha:
            alpha = score - margin
        else:
            beta = score + margin
    _note_score(s, index, score, s.proven != 0)


@compiled(void(STATE, NETWORK, int64, int64))
def deepen(s: Struct, net: Struct, depth: int, rank_all: int) -> None:
    """Bring the best move to the front, or with `rank_all` score every move and sort them.

    If stopped, the front is still the best move known, and is lost only if every move is.
    """
    solved, full_depth = True, (depth - 1) * PLY
    for index in range(s.root_count):
        move, score = s.root_moves[index], s.root_scores[index]
        guess = estimate(s, net, 0, move)
        is_open = not (is_final(s, 0, move, guess) or _is_settled(s, index))
        if is_open and index and not rank_all:
            bar = _biased(s, 0) - (0 if abs(s.root_scores[0]) > DECIDED else s.bias[move])
            if score < -DECIDED and score <= bar:
                continue
            play(s, net, 0, move)
            cut = reduction(s, 0, depth * PLY, index, bar, guess, bar) * 7 >> 3
            score = -search(s, net, 1, full_depth - cut, -bar - 1, -bar)
            if score > bar and cut and full_depth > PLY:
                score = -search(s, net, 1, full_depth, -bar - 1, -bar)
            if s.stopped:
                break
            if score <= bar:
                solved &= s.proven != 0
                if score <= DECIDED:
                    _note_score(s, index, score, False)
                continue
            if score >= -DECIDED:
                # Should the search stop now, this much shows that it beats the front move.
                _note_score(s, index, score, False)
        if is_open:
            _score_move(s, net, index, depth, score)
        solved &= s.root_proven[index] != 0
        if not rank_all and _biased(s, index) > _biased(s, 0):
            _raise_to(s, index, 0)
        if s.stopped:
            break
    s.solved = solved and not s.stopped
    if rank_all or s.root_scores[0] < -DECIDED:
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
