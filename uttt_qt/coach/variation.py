"""What happens on the boards along a line. Ply 0 is the move itself, and ply 1 the reply."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from uttt_qt.coach.reasons import Reason, Why
from uttt_qt.rules import Mark, Move, Position
from uttt_qt.rules.grid import HAS_LINE, LINE_MASKS, PLACES
from uttt_qt.rules.position import takes_board

# A claim rests on this many plies of a line at most, and the rest must not undo it.
_NEAR = 6
_FAR = 8
# A board is worth a word of its own if it lies on this many of a side's open lines.
_MANY_LINES = 3
_BLOCKS = (Why.BLOCKS_LINE, Why.ALLOWED_BLOCK, Why.MISSED_BLOCK)


class Variation:
    def __init__(self, start: Position, moves: Sequence[Move]) -> None:
        self.moves = tuple(moves[:_FAR])
        self.positions = list(accumulate(self.moves, Position.play, initial=start))
        self.start, self.after = self.positions[:2]
        self.move, self.mover, self.other = moves[0], start.turn, start.turn.other

    def claim(self, why: Why, ply: int = 0, board: int | None = None, *more: Reason) -> Reason:
        return Reason(why, self.mover, board, line=self.moves[: ply + 1], more=more)

    def proof(self, why: Why, moves: int, ply: int, *more: Reason) -> Reason:
        return Reason(why, self.mover, None, moves, self.moves[: ply + 1], more)

    def event(self, why: Why, ply: int) -> Reason:
        """A claim about what a ply does to its board."""
        claim = self.claim(why, ply, self.moves[ply].board, *self.meaning(ply, why in _BLOCKS))
        return self.with_rows(claim, ply)

    def with_rows(self, claim: Reason, ply: int) -> Reason:
        """Add the rows that a ply completes, blocks or makes two of."""
        before, move = self.positions[ply], self.moves[ply]
        side = before.turn.other if claim.why in _BLOCKS else before.turn
        if self.takes(ply) or claim.why in _BLOCKS:
            rows = rows_with(before, move.board, side, 2)
        else:
            rows = [*rows_through(before, move, side, 1)]
        played = zip(self.moves[: ply + 1], self.positions, strict=False)
        cells = {move, *(cell for row in rows for cell in row)}
        marks = tuple((cell, at.turn) for cell, at in played if cell in cells)
        return replace(claim, rows=tuple(sorted(rows)), marks=marks)

    def placed(self, claim: Reason, mark: Mark) -> Reason:
        """Unless the claim says what its board means, add this side's open lines through it."""
        assert claim.board is not None
        count = lines_through(self.start, claim.board, mark)
        place = Reason(Why.KEY_BOARD, mark, claim.board, count, self.moves[:1])
        return replace(claim, more=claim.more or (place,))

    def plies_of(self, mark: Mark) -> range:
        return range(mark is not self.mover, min(len(self.moves), _NEAR), 2)

    def takes(self, ply: int) -> bool:
        return ply < len(self.moves) and takes_board(self.positions[ply], self.moves[ply])

    def taking(self, board: int, mark: Mark) -> int | None:
        """The ply at which this side takes this board."""
        plies = range(mark is not self.mover, len(self.moves), 2)
        return next((p for p in plies if self.moves[p].board == board and self.takes(p)), None)

    @property
    def gain(self) -> int | None:
        """The first later ply at which the mover takes a board."""
        return next((ply for ply in self.plies_of(self.mover)[1:] if self.takes(ply)), None)

    @property
    def balance(self) -> int:
        """The boards that the mover takes, less those that the opponent does."""
        return sum((-1) ** ply for ply in range(len(self.moves)) if self.takes(ply))

    def threats(self, ply: int) -> int:
        """The cells that would win its board after this ply, if it added one. Else 0."""
        if ply >= len(self.moves):
            return 0
        before, after = self.positions[ply : ply + 2]
        board, mark = self.moves[ply].board, before.turn
        count = after.winning_cells(board, mark).bit_count()
        return count if count > before.winning_cells(board, mark).bit_count() else 0

    def keeps_threat(self, board: int) -> bool:
        """Whether the mover's two in a row in this board lasts, or wins it."""
        had_it = self.start.winning_cells(board, self.mover) != 0
        return had_it and board in _held(self.positions[-1], self.mover)

    def footholds(self, mark: Mark) -> set[int]:
        """The boards that this side has won or threatens at the end, and did not at the start."""
        return _held(self.positions[-1], mark) - _held(self.start, mark)

    @property
    def ground(self) -> int:
        return len(self.footholds(self.mover)) - len(self.footholds(self.other))

    def later_threats(self, mark: Mark) -> list[int]:
        """The plies, after this side's first, that make a two in a row which lasts."""
        boards = self.footholds(mark)
        return [
            ply
            for ply in self.plies_of(mark)[1:]
            if self.threats(ply)
            and self.moves[ply].board in boards - _held(self.positions[ply], mark)
        ]

    @property
    def room(self) -> int:
        """The lines of the move's board, through its cell, that the mover can still complete."""
        barred = self.start.cells_of(self.other)[self.move.board]
        return sum(line >> self.move.cell & 1 for line in LINE_MASKS if not line & barred)

    @property
    def spoiled(self) -> int:
        """The lines that the opponent had begun in the move's board, and that it blocks."""
        own, other = (self.start.cells_of(m)[self.move.board] for m in (self.mover, self.other))
        begun = (line for line in LINE_MASKS if line & other and not line & own)
        return sum(line >> self.move.cell & 1 for line in begun)

    def blocks(self, ply: int) -> bool:
        """Whether this ply takes the only cell with which the other side would win its board."""
        if ply >= len(self.moves) or self.takes(ply):
            return False
        before, move = self.positions[ply], self.moves[ply]
        return before.winning_cells(move.board, before.turn.other) == 1 << move.cell

    def frees(self, ply: int) -> bool:
        """Whether this ply gives a free choice."""
        return ply < len(self.moves) and len(self.positions[ply + 1].playable_boards) > 1

    def sends_to_closed(self, ply: int) -> bool:
        """As `frees`, unless that is because all the boards were cleared."""
        return self.frees(ply) and self.positions[ply + 1].is_closed(self.moves[ply].cell)

    def squeezes(self, ply: int) -> bool:
        """Whether this ply sends to a board with no safe cell, and the line cashes in on that."""
        if not (self.takes(ply + 2) or self.frees(ply + 1)) or self.takes(ply + 1):
            return False
        position = self.positions[ply + 1]
        return position.required is not None and all(
            is_inviting(position.play(move)) for move in position.legal_moves
        )

    def is_kept(self, ply: int) -> bool:
        """Whether this ply and its side's next are both sent to one board, and in vain."""
        if ply + 2 >= len(self.moves):
            return False
        first, second = self.positions[ply], self.positions[ply + 2]
        board = self.moves[ply].board
        return first.required == second.required == board and self.taking(board, first.turn) is None

    def meaning(self, ply: int, as_block: bool = False) -> tuple[Reason, ...]:
        """What the board that this ply takes, threatens or blocks means on the big board."""
        before, after = self.positions[ply : ply + 2]
        board, mark = self.moves[ply].board, before.turn

        def said(why: Why, of: Mark, board: int, count: int | None = None) -> tuple[Reason]:
            return (Reason(why, of, board, count, self.moves[: ply + 1]),)

        if after.outcome:
            return ()
        if not self.takes(ply):
            owner = mark.other if as_block else mark
            if board in deciding_boards(before, owner):
                return said(Why.DECIDES_GAME, owner, board)
            return ()
        if new := deciding_boards(after, mark) - deciding_boards(before, mark):
            (threat,) = said(Why.MAKES_BIG_THREAT, mark, min(new))
            others = deciding_boards(after, mark) - {min(new)}
            if not others:
                return (threat,)
            # Of several others, the one that the line goes on to take.
            other = min(others, key=lambda each: (self.taking(each, mark) is None, each))
            return (replace(threat, why=Why.MAKES_BIG_FORK, boards=(min(new), other)),)
        ends_hope = before.can_make_line(mark.other) and not after.can_make_line(mark.other)
        if ends_hope and not after.rules.clear_all:
            return said(Why.KILLS_LAST_LINE, mark.other, board)
        if board in deciding_boards(before, mark.other):
            return said(Why.KILLS_BIG_LINE, mark.other, board)
        if is_key(before, board, mark):
            return said(Why.KEY_BOARD, mark, board, lines_through(before, board, mark))
        return ()


def _held(position: Position, mark: Mark) -> set[int]:
    won = position.boards_of(mark)
    return {board for board in range(9) if won >> board & 1 or position.winning_cells(board, mark)}


def rows_with(position: Position, board: int, mark: Mark, count: int) -> list[tuple[Move, ...]]:
    """The rows of a board in which this side has so many marks, and the other side none."""
    own, other = (position.cells_of(side)[board] for side in (mark, mark.other))
    lines = (line for line in LINE_MASKS if (line & own).bit_count() == count and not line & other)
    return [tuple(Move(board, cell) for cell in PLACES[line]) for line in lines]


def rows_through(
    position: Position, move: Move, mark: Mark, *counts: int
) -> tuple[tuple[Move, ...], ...]:
    """As `rows_with` for each of these counts, but only those through this cell."""
    rows = (row for count in counts for row in rows_with(position, move.board, mark, count))
    return tuple(row for row in rows if move in row)


def can_take_a_board(position: Position) -> bool:
    return any(position.winning_cells(board, position.turn) for board in position.playable_boards)


def is_inviting(position: Position) -> bool:
    """Whether the side to move has a free choice, or a board to take."""
    return len(position.playable_boards) > 1 or can_take_a_board(position)


def safe_cells(position: Position) -> list[Move]:
    """The moves that give the opponent neither a board nor a free choice."""
    return [move for move in position.legal_moves if not is_inviting(position.play(move))]


def can_win_now(position: Position) -> bool:
    """Whether the side to move has won, or can with this move."""
    if outcome := position.outcome:
        return outcome.winner is position.turn
    return bool(winning_moves(position))


def winning_moves(position: Position) -> list[Move]:
    # Only a move that closes a board can end the game.
    closing = (
        (move, position.play(move).outcome)
        for move in position.legal_moves
        if takes_board(position, move) or position.empty_cells(move.board).bit_count() == 1
    )
    return [move for move, outcome in closing if outcome and outcome.winner is position.turn]


def open_lines(position: Position, mark: Mark) -> list[int]:
    reachable = position.boards_of(mark)
    for board in position.open_boards:
        room = position.cells_of(mark)[board] | position.empty_cells(board)
        reachable |= (position.rules.clear_board or HAS_LINE[room]) << board
    return [line for line in LINE_MASKS if reachable & line == line]


def lines_through(position: Position, board: int, mark: Mark) -> int:
    """The lines of the big board, through this board, that this side can still complete."""
    return sum(line >> board & 1 for line in open_lines(position, mark))


def lines_with_a_board(position: Position, board: int, mark: Mark) -> list[int]:
    """Of those lines, the ones in which this side has already won a board."""
    won = position.boards_of(mark)
    return [line for line in open_lines(position, mark) if line >> board & 1 and line & won]


def is_key(position: Position, board: int, mark: Mark) -> bool:
    """Whether it lies on many of this side's open lines, and no open board on more."""
    most = max(lines_through(position, each, mark) for each in position.open_boards)
    return lines_through(position, board, mark) == most >= _MANY_LINES


def is_dead(position: Position, board: int) -> bool:
    """Whether this board can no longer help anybody to win, while some other still can."""
    return (
        not (position.rules.most_boards or position.rules.clear_all)
        and not any(lines_through(position, board, mark) for mark in Mark)
        and any(map(position.can_make_line, Mark))
    )


def deciding_boards(position: Position, mark: Mark) -> set[int]:
    """The boards that this side can still win, and that would complete its line."""
    missing = (line & ~position.boards_of(mark) for line in open_lines(position, mark))
    return {boards.bit_length() - 1 for boards in missing if boards.bit_count() == 1}
