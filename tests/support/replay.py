"""What a line of moves does, found by trying moves on the rules alone. It serves the referee."""

from dataclasses import replace

from uttt_qt.rules import Mark, Move

ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
# A claim may look this far along a line.
HORIZON = 8


def marks_in(at, board, row):
    return [at.mark_at(Move(board, cell)) for cell in row]


def threats(at, board, mark):
    """The cells with which this side would win this board."""
    if at.is_closed(board):
        return set()
    rows = ((row, marks_in(at, board, row)) for row in ROWS)
    return {row[m.index(None)] for row, m in rows if m.count(mark) == 2 and None in m}


def holds(at, board, mark):
    return at.board_winner(board) is mark or bool(threats(at, board, mark))


def may_win(at, board, mark):
    if at.is_closed(board):
        return at.board_winner(board) is mark
    return at.rules.clear_board or any(mark.other not in marks_in(at, board, row) for row in ROWS)


def open_rows(at, mark):
    return [row for row in ROWS if all(may_win(at, board, mark) for board in row)]


def rows_through(at, board, mark):
    return sum(board in row for row in open_rows(at, mark))


def needed_boards(at, mark):
    """The boards that would give this side its third in a row."""
    gaps = ([board for board in row if not at.is_closed(board)] for row in open_rows(at, mark))
    return {gap[0] for gap in gaps if len(gap) == 1}


def is_dead(at, board):
    could_count = at.rules.most_boards or at.rules.clear_all
    return not could_count and not any(rows_through(at, board, mark) for mark in Mark)


def is_free(at):
    return len({move.board for move in at.legal_moves}) > 1


def takings(at):
    return [move for move in at.legal_moves if at.settle_move(move).won_board is not None]


def is_gift(at):
    """Whether the last move was not a safe one."""
    return is_free(at) or bool(takings(at))


def winner(at):
    return at.outcome and at.outcome.winner


def wins_now(at):
    return any(winner(each) is at.turn for each in (at, *map(at.play, at.legal_moves)))


class Replay:
    """Raises IllegalMoveError unless the line is legal."""

    def __init__(self, start, moves):
        self.moves, self.at, self.taken = tuple(moves), [start], []
        for move in moves:
            settled = self.at[-1].settle_move(move)
            self.at.append(settled.position)
            self.taken.append(settled.won_board)
        self.start, self.after, self.end = start, self.at[1], self.at[-1]
        self.horizon = self.at[: HORIZON + 1][-1]
        self.move, self.me, self.you = moves[0], start.turn, start.turn.other

    def took(self, ply):
        return self.taken[ply] if ply < len(self.moves) else None

    def boards_taken(self, mark):
        plies = range(0 if mark is self.me else 1, HORIZON, 2)
        return {self.took(ply) for ply in plies} - {None}

    def new_threats(self, ply):
        """How many cells would win the board after this ply, if that is more than before."""
        if ply >= len(self.moves):
            return 0
        board, mark = self.moves[ply].board, self.at[ply].turn
        before, after = (len(threats(at, board, mark)) for at in self.at[ply : ply + 2])
        return after if after > before else 0

    def blocks(self, ply):
        if ply >= len(self.moves) or self.took(ply) is not None:
            return False
        move, at = self.moves[ply], self.at[ply]
        theirs = replace(at, turn=at.turn.other, required=move.board)
        return takings(theirs) == [move]

    def frees(self, ply):
        return ply < len(self.moves) and is_free(self.at[ply + 1])

    def corners(self, ply):
        """Whether this ply leaves no safe cell, and the line shows the price."""
        if ply + 1 >= len(self.moves) or self.took(ply + 1) is not None:
            return False
        at, pays = self.at[ply + 1], self.frees(ply + 1) or self.took(ply + 2) is not None
        return pays and at.required is not None and all(map(is_gift, map(at.play, at.legal_moves)))

    def confines(self, ply):
        """The board to which this ply and the mover's next both send, if it is never lost."""
        if ply + 3 >= len(self.moves):
            return None
        board, victim = self.at[ply + 1].required, self.at[ply + 1].turn
        is_held = board == self.at[ply + 3].required and board not in self.boards_taken(victim)
        return board if is_held else None

    def builds(self, board, mark):
        return holds(self.horizon, board, mark) and not holds(self.start, board, mark)

    def worth(self, ply):
        """Of a ply's board to its mover: whether it bears on two boards in a row, and its rows."""
        before, after, board = self.at[ply], self.at[ply + 1], self.moves[ply].board
        mark = before.turn
        is_vital = (
            any(board in needed_boards(before, side) for side in Mark)
            or bool(needed_boards(after, mark) - needed_boards(before, mark))
            or bool(open_rows(before, mark.other) and not open_rows(after, mark.other))
        )
        return is_vital, max(rows_through(at, board, mark) for at in (self.start, before))

    def rows_at_cell(self):
        """The marks in each row of the move's board that runs through its cell."""
        return [marks_in(self.start, self.move.board, row) for row in ROWS if self.move.cell in row]
