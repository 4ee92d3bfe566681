"""Makes a search's line fit to be shown: short if it is an estimate, whole if it is a win."""

from dataclasses import replace
from functools import reduce
from typing import TYPE_CHECKING

from uttt_qt.engine.analysis import analyse
from uttt_qt.engine.limits import Limits, StopFlag
from uttt_qt.engine.scores import DECIDED, WIN, Line, Score
from uttt_qt.rules import Mark, Move, Position

if TYPE_CHECKING:
    from uttt_qt.engine.engine import Engine

# The plies of a line that wins for nobody, its first move included. The rest is mostly guesswork.
SHOWN_PLIES = 8
# So many plies of a search's own line are well founded. Each further one gets a search.
_TRUSTED_PLIES = 5
STEP_BUDGET, DRAW_BUDGET = Limits(nodes=8000), Limits(nodes=100_000)
# After a win's first move the table holds most of its proof, so the first of these will mostly do.
# A proof that only the move before suggested may need the last.
_EFFORTS = (2_000, 60_000, 600_000, 20_000_000, 300_000_000)
# Beyond this effort, a win that takes longer than was promised will do.
_PATIENCE = 60_000
_AFTER_A_PROOF = 20_000
# Where boards are cleared, wins that get no nearer could go on for ever.
_LONGEST = 200


def plies_to_end(score: Score) -> int | None:
    """For a proven win or loss."""
    return WIN - abs(score.value) if abs(score.value) > DECIDED else None


def moves_of(line: Line) -> tuple[Move, ...]:
    return (line.move, *line.continuation)


def leading_to(move: Move, reply: Line) -> Line:
    """A move's line, from the best line in the position after it."""
    if plies := plies_to_end(reply.score):
        return Line(move, _decided(plies + 1, reply.score.value < 0), moves_of(reply))
    score = replace(reply.score, value=-reply.score.value)
    return Line(move, score, moves_of(reply)[: SHOWN_PLIES - 1])


def last_move(position: Position, move: Move) -> Line:
    """The line of a move that ends the game."""
    outcome = position.play(move).outcome
    assert outcome
    if outcome.winner is None:
        return Line(move, Score(0, proven=True))
    return Line(move, _decided(1, outcome.winner is position.turn))


def played_out(
    engine: "Engine",
    position: Position,
    line: Line,
    stop: StopFlag | None = None,
    has_proof: bool = False,
) -> Line:
    """Unless the engine `has_proof` from the search that it has just made, it starts afresh."""
    after = position.play(line.move)
    if plies := plies_to_end(line.score):
        if not has_proof:
            engine.forget()
        winner = position.turn if line.score.value > 0 else after.turn
        steps = _win(engine, after, winner, plies - 1, stop)
        if steps:
            plies = 1 + max(len(steps), plies_to_end(steps[0].score) or 0)
        moves = tuple(step.move for step in steps)
        return Line(line.move, _decided(plies, line.score.value > 0), moves)
    if line.score.is_proven_draw:
        return replace(line, continuation=_drawing(engine, after, stop))
    return replace(line, continuation=_sequel(engine, after, line.continuation, stop))


def with_whole_win(engine: "Engine", stop: StopFlag | None, position: Position, line: Line) -> Line:
    """For `analyse` to call while the engine still holds the proof, which can be hard to find."""
    return (
        played_out(engine, position, line, stop, has_proof=True)
        if plies_to_end(line.score)
        else line
    )


def _decided(plies: int, wins: bool) -> Score:
    return Score(WIN - plies if wins else plies - WIN, proven=True)


def _win(
    engine: "Engine", position: Position, winner: Mark, plies: int, stop: StopFlag | None
) -> list[Line]:
    """The quickest win against the longest defence, where it is known to come within `plies`."""
    steps: list[Line] = []
    while not position.outcome and len(steps) < _LONGEST:
        find = _quickest_win if position.turn is winner else _longest_defence
        if not (step := find(engine, position, plies, stop)):
            break
        steps.append(step)
        position, plies = position.play(step.move), (plies_to_end(step.score) or 0) - 1
    return steps


def _quickest_win(
    engine: "Engine", position: Position, plies: int, stop: StopFlag | None
) -> Line | None:
    for nodes in _EFFORTS:
        line = engine.search(
            position, Limits(nodes=nodes, after_proof=_AFTER_A_PROOF), stop=stop
        ).best
        if line.score.wins_in and (WIN - line.score.value <= plies or nodes >= _PATIENCE):
            return line
    return None


def _longest_defence(
    engine: "Engine", position: Position, plies: int, stop: StopFlag | None
) -> Line | None:
    line = engine.search(position, Limits(nodes=_EFFORTS[0]), stop=stop).best
    if (plies_to_end(line.score) or WIN) <= plies:
        return line
    # A search recalls the solver's proofs only for the side that wins, so ask after each move.
    defences = []
    for move in position.legal_moves:
        after = position.play(move)
        if after.outcome:
            defences.append(Line(move, _decided(1, wins=False)))
        elif win := _quickest_win(engine, after, plies - 1, stop):
            defences.append(leading_to(move, win))
        else:
            return None
    return max(defences, key=lambda defence: defence.score.value)


def _drawing(engine: "Engine", position: Position, stop: StopFlag | None) -> tuple[Move, ...]:
    """The solver keeps no line, so the search's own may not hold the draw that it proved."""
    engine.forget()
    moves: list[Move] = []
    while not position.outcome and len(moves) < SHOWN_PLIES - 1:
        step = engine.search(position, DRAW_BUDGET, stop=stop).best
        if plies_to_end(step.score):
            return tuple(moves[:-1])
        moves.append(step.move)
        position = position.play(step.move)
    return tuple(moves)


def _sequel(
    engine: "Engine", position: Position, expected: tuple[Move, ...], stop: StopFlag | None
) -> tuple[Move, ...]:
    moves = list(expected[: _TRUSTED_PLIES - 1])
    position = reduce(Position.play, moves, position)
    while not position.outcome and len(moves) < SHOWN_PLIES - 1:
        moves.append(analyse(engine, position, STEP_BUDGET, stop=stop).best.move)
        position = position.play(moves[-1])
    return tuple(moves)
