"""An immutable position, and how a move or a lost board changes it."""

from dataclasses import dataclass, field, fields, replace
from typing import NamedTuple

from uttt_qt.errors import IllegalMoveError, OutOfRangeError
from uttt_qt.i18n import _
from uttt_qt.rules.grid import COMPLETING, FULL, HAS_LINE, LINE_MASKS, PLACES
from uttt_qt.rules.house_rules import STANDARD, Rules
from uttt_qt.rules.terms import Ending, Mark, Move, Outcome

# An enum looks its members up slowly.
_X, _O = Mark.X, Mark.O
_EMPTY, _NINE = (0,) * 9, frozenset(range(9))
_MOVES = tuple(tuple(Move(board, cell) for cell in range(9)) for board in range(9))


def _bit(board: int) -> int:
    if not 0 <= board < 9:
        raise OutOfRangeError(_("There is no such board."))
    return 1 << board


class Settled(NamedTuple):
    """A new position, and what happened on the way to it."""

    position: "Position"
    won_board: int | None = None
    cleared_boards: tuple[int, ...] = ()
    before_clearing: "Position | None" = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Position:
    """The marks, the side to move, the required board (None for a free choice) and the rules.

    A board lost on time has no marks of its own, and is stored as full of its winner's.
    """

    x_cells: tuple[int, ...] = _EMPTY
    o_cells: tuple[int, ...] = _EMPTY
    turn: Mark = Mark.X
    required: int | None = None
    rules: Rules = STANDARD
    _x_boards: int = field(init=False, repr=False, compare=False)
    _o_boards: int = field(init=False, repr=False, compare=False)
    _closed: int = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        x_boards = o_boards = full = 0
        if len(self.x_cells) != 9 or len(self.o_cells) != 9:
            raise OutOfRangeError(_("There is no such board."))
        for board, (x, o) in enumerate(zip(self.x_cells, self.o_cells, strict=True)):
            if not 0 <= x | o <= FULL:
                raise OutOfRangeError(_("There is no such cell."))
            if HAS_LINE[x]:
                x_boards |= 1 << board
            elif HAS_LINE[o]:
                o_boards |= 1 << board
            elif x | o == FULL:
                full |= 1 << board
        object.__setattr__(self, "_x_boards", x_boards)
        object.__setattr__(self, "_o_boards", o_boards)
        object.__setattr__(self, "_closed", x_boards | o_boards | full)

    def cells_of(self, mark: Mark) -> tuple[int, ...]:
        return self.x_cells if mark is Mark.X else self.o_cells

    def boards_of(self, mark: Mark) -> int:
        """The mask of the boards that this side has won."""
        return self._x_boards if mark is Mark.X else self._o_boards

    def mark_at(self, move: Move) -> Mark | None:
        if not 0 <= move.cell < 9:
            raise OutOfRangeError(_("There is no such cell."))
        if self.was_lost_on_time(move.board):
            return None
        return next((m for m in Mark if self.cells_of(m)[move.board] >> move.cell & 1), None)

    def board_winner(self, board: int) -> Mark | None:
        return next((mark for mark in Mark if self.boards_of(mark) & _bit(board)), None)

    def is_closed(self, board: int) -> bool:
        return bool(self._closed & _bit(board))

    def was_lost_on_time(self, board: int) -> bool:
        return self.is_closed(board) and FULL in (self.x_cells[board], self.o_cells[board])

    def empty_cells(self, board: int) -> int:
        """The mask of the cells that can still be played in this board."""
        return 0 if self.is_closed(board) else FULL ^ (self.x_cells[board] | self.o_cells[board])

    def winning_cells(self, board: int, mark: Mark) -> int:
        """The mask of the cells with which this side would win this board."""
        return self.empty_cells(board) & COMPLETING[self.cells_of(mark)[board]]

    @property
    def is_the_start(self) -> bool:
        """Whether it is the empty board, with X to move anywhere."""
        is_empty = self.x_cells == self.o_cells == _EMPTY
        return is_empty and self.turn is _X and self.required is None

    @property
    def open_boards(self) -> tuple[int, ...]:
        return PLACES[FULL ^ self._closed]

    @property
    def playable_boards(self) -> tuple[int, ...]:
        if self.outcome:
            return ()
        return self.open_boards if self.required is None else (self.required,)

    @property
    def legal_moves(self) -> list[Move]:
        boards = self.playable_boards
        return [_MOVES[b][cell] for b in boards for cell in PLACES[self.empty_cells(b)]]

    @property
    def outcome(self) -> Outcome | None:
        if HAS_LINE[self._x_boards]:
            return Outcome(Mark.X, Ending.LINE)
        if HAS_LINE[self._o_boards]:
            return Outcome(Mark.O, Ending.LINE)
        if self._closed != FULL:
            return None
        lead = self._x_boards.bit_count() - self._o_boards.bit_count()
        if self.rules.most_boards and lead:
            return Outcome(Mark.X if lead > 0 else Mark.O, Ending.MOST_BOARDS)
        return Outcome(None, Ending.ALL_CLOSED)

    @property
    def winning_line(self) -> tuple[int, ...] | None:
        """The three boards that won the game, if a line did."""
        won = (line for m in Mark for line in LINE_MASKS if self.boards_of(m) & line == line)
        return next((PLACES[line] for line in won), None)

    def can_make_line(self, mark: Mark) -> bool:
        """Whether three boards in a row are still within this side's reach."""
        reachable = self.boards_of(mark)
        for board in self.open_boards:
            room = self.cells_of(mark)[board] | self.empty_cells(board)
            if self.rules.clear_board or HAS_LINE[room]:
                reachable |= 1 << board
        return HAS_LINE[reachable]

    def check(self, move: Move) -> None:
        """Raise IllegalMoveError, with the reason, unless the move is legal."""
        board, cell = move
        if board not in _NINE or cell not in _NINE:
            raise IllegalMoveError(_("There is no such cell."))
        if HAS_LINE[self._x_boards] or HAS_LINE[self._o_boards] or self._closed == FULL:
            raise IllegalMoveError(_("The game is over."))
        if self._closed >> board & 1:
            raise IllegalMoveError(_("That board is closed: nobody plays in it again."))
        if self.required is not None and board != self.required:
            raise IllegalMoveError(
                _("This move must be played in board {number}.", number=self.required + 1)
            )
        if (self.x_cells[board] | self.o_cells[board]) >> cell & 1:
            raise IllegalMoveError(_("That cell is already taken."))

    def play(self, move: Move) -> "Position":
        return self.settle_move(move).position

    def settle_move(self, move: Move) -> Settled:
        self.check(move)
        (board, cell), x_cells, o_cells, turn = move, self.x_cells, self.o_cells, self.turn
        cells = [*x_cells] if turn is _X else [*o_cells]
        own = cells[board] = cells[board] | 1 << cell
        x_cells, o_cells = (tuple(cells), o_cells) if turn is _X else (x_cells, tuple(cells))
        x_boards, o_boards, closed, won = self._x_boards, self._o_boards, self._closed, None
        if HAS_LINE[own]:
            won, closed = board, closed | 1 << board
            x_boards, o_boards = x_boards | (turn is _X) << board, o_boards | (turn is _O) << board
        elif x_cells[board] | o_cells[board] == FULL:
            closed |= 1 << board
        is_over = HAS_LINE[x_boards] or HAS_LINE[o_boards] or closed == FULL
        # Reading a collection is little else than this, and `__init__` would look at every board.
        after = object.__new__(Position)
        _SET_X_CELLS(after, x_cells)
        _SET_O_CELLS(after, o_cells)
        _SET_TURN(after, _O if turn is _X else _X)
        _SET_REQUIRED(after, None if is_over or closed >> cell & 1 else cell)
        _SET_RULES(after, self.rules)
        _SET_X_BOARDS(after, x_boards)
        _SET_O_BOARDS(after, o_boards)
        _SET_CLOSED(after, closed)
        if closed == self._closed:
            return tuple.__new__(Settled, (after, None, (), None))
        return after._clear(board, won, cell)

    def settle_lost_board(self, board: int) -> Settled:
        """The side to move forfeits an open board, and the opponent chooses freely."""
        if self.is_closed(board):
            raise IllegalMoveError(_("That board is closed: nobody plays in it again."))
        x, o = (0, FULL) if self.turn is _X else (FULL, 0)
        return self._with_board(board, x, o).skip_turn()._clear(board, board, sent_to=None)

    def skip_turn(self) -> "Position":
        return replace(self, turn=self.turn.other, required=None)

    def _with_board(self, board: int, x: int, o: int, required: int | None = None) -> "Position":
        return replace(
            self,
            x_cells=(*self.x_cells[:board], x, *self.x_cells[board + 1 :]),
            o_cells=(*self.o_cells[:board], o, *self.o_cells[board + 1 :]),
            required=required,
        )

    def _clear(self, board: int, won: int | None, sent_to: int | None) -> Settled:
        """What the draw rules make of this position, in which a board has just been closed."""
        rules = self.rules
        if rules.clear_board and won is None:
            after = self._with_board(board, 0, 0, sent_to if sent_to == board else self.required)
            return Settled(after, won, (board,), self.skip_turn())
        if rules.clear_all and (outcome := self.outcome) and outcome.winner is None:
            after = Position(turn=self.turn, rules=rules)
            return Settled(after, won, PLACES[FULL], self.skip_turn())
        return Settled(self, won)


(
    _SET_X_CELLS,
    _SET_O_CELLS,
    _SET_TURN,
    _SET_REQUIRED,
    _SET_RULES,
    _SET_X_BOARDS,
    _SET_O_BOARDS,
    _SET_CLOSED,
) = (vars(Position)[each.name].__set__ for each in fields(Position))


def takes_board(position: Position, move: Move, mark: Mark | None = None) -> bool:
    """Whether this cell completes a line in its board for the side to move, or else for `mark`."""
    return bool(position.winning_cells(move.board, mark or position.turn) >> move.cell & 1)


def count_empty(position: Position) -> int:
    """The cells that can still be played, in all open boards."""
    return sum(position.empty_cells(board).bit_count() for board in position.open_boards)


def count_marks(position: Position) -> int:
    return sum(cells.bit_count() for cells in (*position.x_cells, *position.o_cells))
