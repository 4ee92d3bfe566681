"""The scene: nine small boards and the winning line, and the animation of a move."""

from dataclasses import replace

from PySide6.QtCore import QRectF, QVariantAnimation
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QStyleOptionGraphicsItem, QWidget

from uttt_qt.rules import Move, Step
from uttt_qt.ui.board.geometry import MARGIN, WHOLE, board_rect
from uttt_qt.ui.board.overlay import paint_overlay
from uttt_qt.ui.board.painting import AT_REST, AnimationProgress, paint_small_board
from uttt_qt.ui.board.state import BoardState
from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.strokes import inset

# When each part of a move's animation starts and ends, in milliseconds.
_MARK, _WON_BOARD, _LINE, _FADE = (0, 160), (120, 400), (350, 700), (550, 800)


class _Item(QGraphicsItem):
    """A small board, or with `board` None what lies across them."""

    def __init__(self, board: int | None) -> None:
        super().__init__()
        self._board = board
        self._bounds = WHOLE if board is None else inset(board_rect(board), -MARGIN)
        self._shown = (BoardState(), AT_REST)

    def show_state(self, state: BoardState, progress: AnimationProgress) -> None:
        if self._shown != (state, progress):
            self._shown = (state, progress)
            self.update()

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(
        self, painter: QPainter, _option: QStyleOptionGraphicsItem, _widget: QWidget | None = None
    ) -> None:
        state, progress = self._shown
        if self._board is None:
            paint_overlay(painter, state, theme(), progress.line)
        else:
            paint_small_board(painter, state, self._board, theme(), progress)


class BoardScene(QGraphicsScene):
    """An animation only changes what is painted, so it never holds up input."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(WHOLE, parent)
        self._boards = [_Item(board) for board in range(9)]
        self._overlay = _Item(None)
        for item in (*self._boards, self._overlay):
            self.addItem(item)
        self.state = BoardState()
        self._step: Step | None = None
        self._is_moving = True
        self._animation = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._animation.valueChanged.connect(self._show_frame)
        self._animation.finished.connect(self._come_to_rest)

    def show_state(self, state: BoardState) -> None:
        if state.position != self.state.position and not (self._step and self._step.cleared_boards):
            self._step = None
        self.state = state
        self._show_frame()

    def animate(self, step: Step, moving: bool) -> None:
        """Without motion, a board about to be cleared is still shown full for a moment."""
        if not (moving or step.cleared_boards):
            return
        self._animation.stop()
        self._step, self._is_moving = step, moving
        parts = [_MARK]
        parts += [_WON_BOARD] * (step.won_board is not None) + [_FADE] * bool(step.cleared_boards)
        parts += [_LINE] * bool(step.outcome)
        self._animation.setDuration(max(end for _start, end in parts))
        self._animation.start()
        self._show_frame()

    def frame_of(self, board: int) -> tuple[BoardState, AnimationProgress]:
        """What this small board shows at this moment."""
        step, state = self._step, self.state
        if step is None or state.position != step.position:
            return state, AT_REST
        move = step.event if isinstance(step.event, Move) else None
        is_cleared = board in step.cleared_boards
        line = self._share(_LINE) if self._is_moving and step.outcome else 1
        if not (is_cleared or board == step.won_board or (move and board == move.board)):
            return state, AnimationProgress(line=line)
        if is_cleared and step.before_clearing:
            state = replace(
                state,
                position=step.before_clearing,
                last_move=move,
                outlined=False,
                ghost=None,
                send=None,
            )
        if not self._is_moving:
            return state, AT_REST
        return state, AnimationProgress(
            line=line,
            mark=self._share(_MARK),
            won_board=self._share(_WON_BOARD) if board == step.won_board else 1,
            marks_opacity=1 - self._share(_FADE) if is_cleared else 1,
        )

    def _share(self, span: tuple[int, int]) -> float:
        share = (self._animation.currentTime() - span[0]) / (span[1] - span[0])
        return 1 - (1 - max(0.0, min(1.0, share))) ** 2

    def _show_frame(self) -> None:
        for board, item in enumerate(self._boards):
            item.show_state(*self.frame_of(board))
        self._overlay.show_state(self.state, self.frame_of(0)[1])

    def _come_to_rest(self) -> None:
        self._step = None
        self._show_frame()
