"""What the board shows beside a plain sentence: lit cells, marks to come, and the sending."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise

from uttt_qt.coach.reasons import Reason, Why
from uttt_qt.coach.variation import (
    lines_with_a_board,
    open_lines,
    rows_through,
    rows_with,
    winning_moves,
)
from uttt_qt.rules import Mark, Move, Position
from uttt_qt.rules.grid import PLACES

Cells = frozenset[Move]
CellRows = tuple[tuple[Move, ...], ...]
# From a move to the reply, or to the board that it points to.
Arrow = tuple[Move, Move | int]

# These are about what the better move would have done, so they show it.
_MISSED = (
    Why.MISSED_WIN,
    Why.MISSED_FORCED_WIN,
    Why.MISSED_BOARD,
    Why.MISSED_BLOCK,
    Why.MISSED_THREAT,
    Why.MISSED_DOUBLE_THREAT,
    Why.MISSED_GAIN,
    Why.MISSED_SACRIFICE,
    Why.MISSED_BUILD_UP,
    Why.MISSED_SQUEEZE,
    Why.WEAK_CELL,
    Why.LEFT_LINES_OPEN,
    Why.MINOR_BOARD,
    Why.DEAD_BOARD,
    Why.TOOK_TOO_SOON,
)
_COMPARED = (Why.POOR_SENDING, Why.SENT_TO_KEY_BOARD, Why.WORSE_CHANCES, Why.MISSED_SQUEEZE)
# More than these would hide the board.
_FEW_ARROWS, _FEW_STEPS = 3, 7


@dataclass(frozen=True)
class Picture:
    """The move that is `right` gets a tick, and the `wrong` one a question mark.

    `good` and `bad` are the other lit cells, as the mover sees them. A stroke runs along
    each of the big board's `lines`, and of a small board's `rows`.
    """

    right: Move | None = None
    wrong: Move | None = None
    good: Cells = frozenset()
    bad: Cells = frozenset()
    marks: tuple[tuple[Move, Mark], ...] = ()
    arrows: tuple[Arrow, ...] = ()
    lines: tuple[tuple[int, ...], ...] = ()
    rows: CellRows = ()
    # The row that the wrong move completes.
    won: CellRows = ()
    # The moves that follow, which are numbered.
    steps: tuple[Move, ...] = ()
    # The side that the move sends, where an arrow cannot show it: anywhere, or to the same board.
    frees: Mark | None = None
    keeps: Mark | None = None

    @property
    def cells(self) -> list[Move]:
        """All that are lit."""
        return sorted({*self.good, *self.bad, *filter(None, (self.right, self.wrong))})

    @property
    def boards(self) -> set[int]:
        """All that it is about."""
        ends = {end if isinstance(end, int) else end.board for _move, end in self.arrows}
        lined = {board for line in self.lines for board in line}
        return ends | lined | {move.board for move in (*self.cells, *dict(self.marks))}


def picture_of(position: Position, reason: Reason, better: tuple[Move, ...] = ()) -> Picture:
    """For a reason against a move, `better` is the better move's line."""
    cause = reason.feature
    if cause.why in (Why.ALREADY_LOST, Why.NEARLY_LOST):
        return Picture()
    if not cause.why.is_fault:
        return _praise(position, cause)
    picture = _missed(position, cause, better) if cause.why in _MISSED else _harm(position, cause)
    if cause.why in _COMPARED and better:
        return replace(
            picture, right=better[0], arrows=(*picture.arrows, *_arrows(position, better[:1]))
        )
    return picture


def shown_win(cause: Reason) -> tuple[Move, ...]:
    """The line of a forced win, if it is short enough to be shown whole."""
    lines = (each.line for each in cause.more if each.why is Why.WINNING_LINE)
    return next((line for line in lines if len(line) <= _FEW_STEPS + 1), ())


def threats_of(position: Position, mark: Mark) -> Picture:
    """This side's two in a row, in the boards that the mover could send it to."""
    boards = {move.cell for move in position.legal_moves} - set(position.playable_boards)
    rows = tuple(
        row
        for board in sorted(boards.intersection(position.open_boards))
        for row in rows_with(position, board, mark, 2)
    )
    return Picture(bad=_cells(rows), rows=rows)


def rows_at(position: Position, move: Move) -> Picture:
    """What a move does in its own board: the rows that it completes, blocks or makes two of."""
    mover = position.turn
    for mark, count in ((mover, 2), (mover.other, 2), (mover, 1)):
        if rows := rows_through(position, move, mark, count):
            return Picture(right=move, rows=rows)
    return Picture(right=move)


def _harm(position: Position, cause: Reason) -> Picture:
    """What the move lets the opponent do."""
    move, other, line = cause.line[0], cause.mover.other, cause.line
    after, use = position.play(move), cause
    won = rows_through(position, move, cause.mover, 2)
    picture = Picture(wrong=move, marks=((move, cause.mover),), won=won)
    match cause.why:
        case Why.ALLOWED_FORCED_WIN if win := shown_win(cause):
            return _followed(
                replace(picture, lines=_big_lines(position, cause, other)), position, win
            )
        case Why.LOST_BOARD | Why.LED_TO_THREAT:
            picture = replace(picture, bad=_lit(position, cause), rows=_rows(position, cause))
            return _followed(picture, position, line)
        case Why.NO_SAFE_CELL:
            picture = _followed(picture, position, line)
            unsafe, last = frozenset(after.play(line[1]).legal_moves), (line[1], line[1].cell)
            return replace(picture, bad=unsafe, arrows=(*picture.arrows, last))
        case Why.GAVE_FREE_CHOICE:
            use = next((each for each in cause.more if each.why is Why.GAVE_BOARD), cause)
    lines = _big_lines(position, use, other)
    if cause.why is Why.SENT_TO_KEY_BOARD:
        lines = _lines_through(position, move.cell, other)
    elif cause.why is Why.SENT_BESIDE_BOARD:
        lines = tuple(PLACES[each] for each in lines_with_a_board(position, move.cell, other))
    return replace(
        picture,
        bad=_lit(position, use),
        rows=_rows(position, use),
        marks=(*picture.marks, *use.marks),
        arrows=_arrows(position, (move, cause.marks[-1][0]) if cause.rows else (move,)),
        lines=lines,
        frees=other if len(after.playable_boards) > 1 else None,
        keeps=other if after.required == move.board and not cause.rows else None,
    )


def _missed(position: Position, cause: Reason, better: tuple[Move, ...]) -> Picture:
    """What the better move would have done."""
    move, best, mover = cause.line[0], better[0], cause.mover
    picture = Picture(
        right=best,
        wrong=move,
        good=_lit(position, cause),
        marks=(*cause.marks, (move, mover)),
        rows=_rows(position, cause),
    )
    match cause.why:
        case Why.MISSED_GAIN | Why.MISSED_SACRIFICE | Why.MISSED_BUILD_UP:
            return _followed(picture, position, better[: better.index(cause.marks[-1][0]) + 1])
        case Why.MISSED_BLOCK:
            return replace(picture, good=frozenset(), bad=picture.good)
        case Why.WEAK_CELL:
            return replace(picture, rows=rows_through(position, best, mover, 0, 1, 2))
        case Why.LEFT_LINES_OPEN:
            rows = rows_through(position, best, mover.other, 1, 2)
            return replace(
                picture, rows=rows, bad=frozenset(filter(position.mark_at, _cells(rows)))
            )
        case Why.MINOR_BOARD | Why.DEAD_BOARD:
            lines = _lines_through(position, best.board, mover)
            return replace(picture, lines=lines, marks=((best, mover), (move, mover)))
        case Why.MISSED_SQUEEZE:
            return replace(picture, good=frozenset(position.play(best).legal_moves))
        case Why.TOOK_TOO_SOON:
            return replace(picture, good=_cells(rows_with(position, move.board, mover, 2)))
        case Why.MISSED_WIN:
            return replace(picture, lines=_winning_line(position.play(best)))
    return picture


def _praise(position: Position, cause: Reason) -> Picture:
    move, mover = cause.line[0], cause.mover
    after, is_about_sending = position.play(move), not cause.rows
    picture = Picture(
        right=move,
        good=_lit(position, cause),
        marks=(*cause.marks, (move, mover)),
        rows=_rows(position, cause),
        arrows=_arrows(position, (move,)) if is_about_sending else (),
        lines=_big_lines(position, cause, mover),
        keeps=mover.other if is_about_sending and after.required == move.board else None,
    )
    match cause.why:
        case Why.GAINS_BOARD | Why.SACRIFICE | Why.PREPARES_THREAT:
            return _followed(picture, position, cause.line)
        case Why.BLOCKS_LINE:
            return replace(picture, good=frozenset(), bad=picture.good, lines=())
        case Why.REFUSES_BOARD:
            taking = cause.marks[-1][0]
            arrows = _arrows(position, (taking,))
            return Picture(move, taking, picture.good, marks=((move, mover),), arrows=arrows)
        case Why.EVERY_REPLY_LOSES:
            return _no_way_out(position, move)
        case Why.ONLY_SAFE_CELL:
            return replace(picture, bad=frozenset(position.legal_moves) - {move})
        case Why.LEAVES_NO_SAFE_CELL:
            return replace(picture, good=frozenset(after.legal_moves))
        case Why.STRONG_CELL:
            return replace(
                picture, rows=rows_through(position, move, mover, 0, 1, 2), arrows=(), keeps=None
            )
        case Why.SPOILS_LINES:
            return replace(
                picture, rows=rows_through(position, move, mover.other, 1, 2), arrows=(), keeps=None
            )
        case Why.PLAYS_KEY_BOARD:
            return replace(
                picture, lines=_lines_through(position, move.board, mover), arrows=(), keeps=None
            )
        case Why.KEEPS_THREAT if cause.board is not None:
            return replace(picture, good=_cells(rows_with(position, cause.board, mover, 2)))
        case Why.OFFERS_POISON:
            return replace(picture, bad=_cells(rows_with(after, move.cell, mover.other, 2)))
        case Why.STOPS_WIN:
            wins = winning_moves(replace(after, required=None))
            rows = (row for win in wins for row in rows_with(after, win.board, mover.other, 2))
            return replace(picture, bad=_cells(rows))
    return picture


def _followed(picture: Picture, position: Position, line: tuple[Move, ...]) -> Picture:
    """With the line's moves numbered, and joined by arrows if they are few."""
    sendings = tuple((move, reply) for move, reply in pairwise(line) if reply.board == move.cell)
    return replace(
        picture,
        marks=(*picture.marks, *_marks(position, line)),
        arrows=sendings if len(line) <= _FEW_ARROWS + 1 else (),
        steps=line[1:],
    )


def _no_way_out(position: Position, move: Move) -> Picture:
    """Every reply, and the rows with which the mover then wins."""
    after, mover = position.play(move), position.turn
    wins = {each: won[0] for each in after.legal_moves if (won := winning_moves(after.play(each)))}
    rows = [row for win in wins.values() for row in rows_with(after, win.board, mover, 2)]
    is_few = len(wins) <= _FEW_ARROWS
    onwards = [(reply, win) for reply, win in wins.items() if reply.cell == win.board]
    return Picture(
        right=move,
        good=_cells(rows),
        bad=frozenset(wins if after.required is not None else ()),
        marks=((move, mover), *((win, mover) for win in wins.values() if win not in wins)),
        arrows=(*_arrows(position, (move,)), *(onwards if is_few else ())),
    )


def _rows(position: Position, cause: Reason) -> CellRows:
    """Those of the deciding move. One of a double threat's two may have been there before."""
    if not cause.rows:
        return ()
    key, mark = cause.marks[-1]
    is_double = cause.why in (
        Why.DOUBLE_THREAT,
        Why.MISSED_DOUBLE_THREAT,
        Why.ALLOWED_DOUBLE_THREAT,
    )
    earlier = rows_with(position, key.board, mark, 2) if is_double else []
    return (*(row for row in cause.rows if key in row), *earlier)


def _lit(position: Position, cause: Reason) -> Cells:
    """Several whole rows would run together, so of those only the marks are lit."""
    rows, coming = _rows(position, cause), dict(cause.marks)
    cells = _cells(rows)
    return frozenset(
        each for each in cells if len(rows) == 1 or each in coming or position.mark_at(each)
    )


def _cells(rows: Iterable[tuple[Move, ...]]) -> Cells:
    return frozenset(cell for row in rows for cell in row)


def _marks(position: Position, line: tuple[Move, ...]) -> tuple[tuple[Move, Mark], ...]:
    sides = (position.turn, position.turn.other)
    return tuple((move, sides[ply % 2]) for ply, move in enumerate(line))


def _arrows(position: Position, line: tuple[Move, ...]) -> tuple[Arrow, ...]:
    """A move that gives a free choice points to the closed board, and not to the reply."""
    if len(line) == 1:
        return () if position.play(line[0]).outcome else ((line[0], line[0].cell),)
    return tuple(
        (move, reply if reply.board == move.cell else move.cell) for move, reply in pairwise(line)
    )


def _lines_through(position: Position, board: int, mark: Mark) -> tuple[tuple[int, ...], ...]:
    return tuple(PLACES[line] for line in open_lines(position, mark) if line >> board & 1)


def _winning_line(position: Position) -> tuple[tuple[int, ...], ...]:
    return (position.winning_line,) if position.winning_line else ()


def _big_lines(position: Position, cause: Reason, mark: Mark) -> tuple[tuple[int, ...], ...]:
    """The line of boards with which this side wins the game, if the claim goes that far."""
    if cause.why in (Why.ALLOWED_WIN, Why.WINS_GAME):
        return _winning_line(reduce(Position.play, cause.line, position))
    for each in cause.more:
        if each.why is Why.WINNING_LINE:
            return (each.boards,)
        if each.why is Why.DECIDES_GAME and each.mover is mark and each.board is not None:
            won = position.boards_of(mark) | 1 << each.board
            return tuple(PLACES[line] for line in open_lines(position, mark) if line & won == line)
    return ()
