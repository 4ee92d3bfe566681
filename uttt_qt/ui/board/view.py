"""The board that is played on, by pointer, keyboard or screen reader."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QTransform
from PySide6.QtWidgets import QGraphicsView

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.rules import Move, Step
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.board.cells import CellButton, describe_cell
from uttt_qt.ui.board.geometry import ALL_MOVES, SIZE, cell_rect, move_at, neighbour
from uttt_qt.ui.board.items import BoardScene
from uttt_qt.ui.board.state import BoardState, send_of
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.clicks import FirstClick
from uttt_qt.ui.kit.focus import show_focus_for_the_keyboard
from uttt_qt.ui.kit.keys import digit_of
from uttt_qt.ui.kit.speech import announce

_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_PLAY_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
_COMMAND_MODIFIERS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
_TAB_REASONS = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


class BoardView(QGraphicsView):
    """Shows a BoardState, and reports chosen cells, legal or not. It knows nothing of turns."""

    chosen = Signal(object)  # Move

    def __init__(self, settings: SettingsStore) -> None:
        super().__init__()
        self._settings = settings
        self.board_scene = BoardScene(self)
        self.setScene(self.board_scene)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter)
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)
        self.viewport().setAcceptDrops(False)
        self.setMouseTracking(True)
        self.state, self._legal = BoardState(), set[Move]()
        self._hovered: Move | None = None
        self._picked_board: int | None = None
        self._uses_keys = self._is_editing = False
        self.cursor_move, self._first_click = Move(4, 4), FirstClick()
        self.cells = {move: CellButton(self.viewport()) for move in ALL_MOVES}
        for move, cell in self.cells.items():
            cell.clicked.connect(partial(self._press_cell, move))
        self._place_cursor(self.cursor_move)
        settings.changed.connect(self._redraw)
        show_focus_for_the_keyboard().clicked.connect(self._put_cursor_away)
        follow_appearance(self, self._follow_appearance)

    def show_state(self, state: BoardState, interactive: bool) -> None:
        legal = set(state.position.legal_moves if interactive and not state.covered else ())
        if (state, legal) == (self.state, self._legal):
            return
        if state.position != self.state.position:
            self._picked_board = None
        has_new_ring = state.ring != self.state.ring and state.ring in legal and not state.notes
        has_new_turn = legal != self._legal and self.cursor_move not in legal
        self.state, self._legal = state, legal
        self._name_cells()
        if has_new_ring and state.ring:
            self._place_cursor(state.ring)
        elif has_new_turn and legal:
            self._place_cursor(self._most_central(legal))
        self._redraw()

    def show_for_editing(self, state: BoardState) -> None:
        """Every cell can be chosen, and none is a move."""
        self._is_editing, self._picked_board = True, None
        self.state, self._legal = state, set(ALL_MOVES)
        self._name_cells()
        self._redraw()

    def animate(self, step: Step) -> None:
        self.board_scene.animate(step, self._settings.values.animations)

    def take_focus(self) -> None:
        self.cells[self.cursor_move].setFocus()

    def centre_of(self, move: Move) -> QPoint:
        return self.mapFromScene(cell_rect(move).center())

    def sizeHint(self) -> QSize:
        return QSize(600, 600)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 200)

    def resizeEvent(self, event: QResizeEvent) -> None:
        scale = min(self.viewport().width(), self.viewport().height()) / SIZE
        self.setTransform(QTransform.fromScale(scale, scale))
        super().resizeEvent(event)
        if overlay := self.layout():
            overlay.setContentsMargins(0, 0, 0, max(0, self.height() - self.width()))
        for move, cell in self.cells.items():
            cell.setGeometry(self.mapFromScene(cell_rect(move)).boundingRect())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(move_at(self.mapToScene(event.position().toPoint())))

    def leaveEvent(self, _event: QEvent) -> None:
        self._hover(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._first_click.note()
        move = move_at(self.mapToScene(event.position().toPoint()))
        if move and event.button() == Qt.MouseButton.LeftButton:
            self._uses_keys, self._picked_board = False, None
            self._press_cell(move)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # The second half of a double click would only be told that the cell is taken.
        move = move_at(self.mapToScene(event.position().toPoint()))
        if self._first_click.was_here and move in self._legal:
            self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        was_using_keys, self._uses_keys = self._uses_keys, True
        if event.modifiers() & _COMMAND_MODIFIERS:
            self._uses_keys = was_using_keys
            event.ignore()
        elif key in _ARROWS:
            self._picked_board = None
            self._place_cursor(neighbour(self.cursor_move, *_ARROWS[key]))
        elif key in _PLAY_KEYS:
            if not event.isAutoRepeat():
                self.chosen.emit(self.cursor_move)
        elif (place := _digit_place(event)) is not None:
            if not event.isAutoRepeat():
                self._press_digit(place)
        elif key in (Qt.Key.Key_Escape, Qt.Key.Key_Backspace) and self._picked_board is not None:
            self._picked_board = None
        else:
            self._uses_keys = was_using_keys
            event.ignore()
        self._redraw()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent):
            self._uses_keys |= event.gotFocus() and event.reason() in _TAB_REASONS
            self._redraw()
        return super().eventFilter(watched, event)

    def _put_cursor_away(self) -> None:
        if self._uses_keys:
            self._uses_keys, self._picked_board = False, None
            self._redraw()

    def _press_cell(self, move: Move, _checked: bool = False) -> None:
        self._place_cursor(move)
        self.take_focus()
        self.chosen.emit(move)

    def _press_digit(self, place: int) -> None:
        position = self.state.position
        is_free = position.required is None or self._is_editing
        board = self._picked_board if is_free else position.required
        if board is not None:
            self._press_cell(Move(board, place))
        elif inside := {move for move in self._legal if move.board == place}:
            self._picked_board = place
            self._place_cursor(self._most_central(inside))
            announce(self, wording.board_name(place))
        else:
            self.chosen.emit(Move(place, 4))

    @staticmethod
    def _most_central(moves: set[Move]) -> Move:
        return min(moves, key=lambda move: (move.board != 4, move.board, move.cell != 4, move.cell))

    def _place_cursor(self, move: Move) -> None:
        """Only the cursor's cell takes the focus, so that the whole board is one Tab stop."""
        old, new = self.cells[self.cursor_move], self.cells[move]
        had_focus = self.window().focusWidget() is old
        self.cursor_move = move
        old.removeEventFilter(self)
        old.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        new.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        new.installEventFilter(self)
        if had_focus:
            new.setFocus()

    def _hover(self, move: Move | None) -> None:
        if move != self._hovered:
            self._hovered = move
            self._uses_keys &= move is None
            self._redraw()

    def _redraw(self) -> None:
        cursor = (
            self.cursor_move
            if self._uses_keys and self.cells[self.cursor_move].hasFocus()
            else None
        )
        pointed = cursor or self._hovered
        note = self.state.notes.get(self._hovered) if self._hovered else None
        self.setToolTip(note.spoken if note else "")
        ghost = pointed if pointed in self._legal and not self._is_editing else None
        saved, send = self._settings.values, self.state.send
        is_pictured = self.state.picture and ghost == self.state.picture.wrong
        if ghost and saved.preview and not is_pictured:
            send = send_of(ghost, self.state.position.play(ghost))
        hand = self._hovered in self._legal
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if hand else Qt.CursorShape.ArrowCursor
        )
        state = replace(
            self.state,
            ghost=ghost,
            send=send,
            coordinates=self.state.coordinates or saved.coordinates,
            cursor=cursor,
            picked_board=self._picked_board,
        )
        self.board_scene.show_state(self._painted(state))

    def _painted(self, state: BoardState) -> BoardState:
        return state

    def _name_cells(self) -> None:
        playable = set() if self._is_editing else self._legal
        for move, cell in self.cells.items():
            cell.setAccessibleName(describe_cell(self.state, move, playable))

    def _follow_appearance(self) -> None:
        self.setAccessibleName(_("Game board"))
        self._name_cells()
        self.board_scene.update()


def _digit_place(event: QKeyEvent) -> int | None:
    """The top row counts in reading order, the numeric keypad by where its keys lie."""
    if (digit := digit_of(event)) is None:
        return None
    row, column = divmod(digit - 1, 3)
    on_keypad = event.modifiers() & Qt.KeyboardModifier.KeypadModifier
    return (2 - row if on_keypad else row) * 3 + column
