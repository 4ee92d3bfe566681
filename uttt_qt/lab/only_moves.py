"""Proves lines in which one side has exactly one right move at each step.

The engine's "wins within n" is only an upper bound. But if no other move wins at all at any step
of a line, no win is shorter than that line. So a line that is as long as the bound is exact.
"""

from uttt_qt.engine.engine import Engine
from uttt_qt.engine.limits import Limits
from uttt_qt.engine.scores import Line
from uttt_qt.rules import Move, Position

# What is not proven within this is passed over.
_PROOF = Limits(nodes=400_000)
_MOST_SAVES = 4

MoveSequence = tuple[Move, ...]


def _ranked(engine: Engine, position: Position) -> tuple[Line, ...]:
    """Every move, best first, or none unless all are proven."""
    lines = engine.search(position, _PROOF, rank_all=True).lines
    return lines if all(line.score.proven for line in lines) else ()


def only_win(engine: Engine, position: Position) -> MoveSequence:
    """The shortest win against a longest defence, if only its last move has any rival."""
    best = engine.search(position, _PROOF).best
    if best.score.wins_in == 1:
        return (best.move,)
    if not best.score.wins_in:
        return ()
    if others := [move for move in position.legal_moves if move != best.move]:
        rival = engine.search(position, _PROOF, moves=others).best.score
        if rival.wins_in or not rival.proven:
            return ()
    after = position.play(best.move)
    defences = _ranked(engine, after)
    bounds = [line.score.loses_in or 0 for line in defences]
    for defence, bound in zip(defences, bounds, strict=True):
        if min(bounds) and bound == max(bounds):
            rest = only_win(engine, after.play(defence.move))
            if len(rest) == 2 * bound - 1:
                return (best.move, defence.move, *rest)
    return ()


def only_draw(engine: Engine, position: Position, saves: int = _MOST_SAVES) -> MoveSequence:
    """The longest run of moves that alone hold a draw, against replies that hold it too."""
    if position.outcome or not saves or len(position.legal_moves) < 2:
        return ()
    lines = _ranked(engine, position)
    if not (lines and lines[0].score.is_proven_draw and lines[1].score.loses_in):
        return ()
    move, after = lines[0].move, position.play(lines[0].move)
    runs: list[MoveSequence] = [(move,)]
    for reply in () if after.outcome else _ranked(engine, after):
        if reply.score.is_proven_draw:
            rest = only_draw(engine, after.play(reply.move), saves - 1)
            runs += [(move, reply.move, *rest)] * bool(rest)
    return max(runs, key=len)
