"""A position that is being set up, which may be impossible along the way."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from uttt_qt.i18n import _
from uttt_qt.rules import Mark, Move, NotationError, Position, format_position, parse_position


class PositionEditor(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.position = Position()
        # It outlasts the screen, so that a set-up left by mistake can be had back.
        self.earlier: list[Position] = []

    @property
    def problem(self) -> str:
        """Why nobody can play from here, or nothing."""
        position = self.position
        try:
            parse_position(format_position(position), position.rules)
        except NotationError as error:
            return str(error)
        return _("The game is already over in this position.") if position.outcome else ""

    @property
    def needs_time_outs(self) -> bool:
        """Whether only skipped turns or clearings could have left these numbers of marks."""
        x_marks, o_marks = (sum(map(int.bit_count, self.position.cells_of(m))) for m in Mark)
        return x_marks - o_marks != (self.position.turn is Mark.O)

    def begin(self, position: Position) -> None:
        self._set(position)

    def cycle(self, move: Move) -> None:
        """An empty cell gets an X, an X becomes an O, and an O goes."""
        position, bit = self.position, 1 << move.cell
        x_cells, o_cells = list(position.x_cells), list(position.o_cells)
        was_x, was_o = x_cells[move.board] & bit, o_cells[move.board] & bit
        x_cells[move.board] ^= 0 if was_o else bit
        o_cells[move.board] ^= bit if was_x or was_o else 0
        self._set(replace(position, x_cells=tuple(x_cells), o_cells=tuple(o_cells)))

    def set_turn(self, mark: Mark) -> None:
        self._set(replace(self.position, turn=mark))

    def set_required(self, board: int | None) -> None:
        self._set(replace(self.position, required=board))

    def clear(self) -> None:
        self._set(Position(rules=self.position.rules))

    def undo(self) -> None:
        self.position = self.earlier.pop()
        self.changed.emit()

    def _set(self, position: Position) -> None:
        if position != self.position:
            self.earlier.append(self.position)
        self.position = position
        self.changed.emit()
