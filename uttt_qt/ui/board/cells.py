"""The 81 cells as a screen reader meets them.

Scene items are invisible to assistive tools, so an unpainted button lies over each cell. Being
real widgets, they bring names, focus and the press action on every platform.
"""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QWidget

from uttt_qt import wording
from uttt_qt.coach.pictures import Picture
from uttt_qt.i18n import _
from uttt_qt.rules import Move
from uttt_qt.rules.drawings import Drawing, Ink
from uttt_qt.ui.board.state import BoardState


class CellButton(QPushButton):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setUpdatesEnabled(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # The view handles every key, where a button would move the focus on an arrow.
        event.ignore()


def _drawn(drawing: Drawing) -> str:
    inks = {Ink.GREEN: _("green"), Ink.RED: _("red"), Ink.BLUE: _("blue"), Ink.YELLOW: _("yellow")}
    if drawing.is_ring:
        return _("ring ({colour})", colour=inks[drawing.ink])
    end = wording.move_name(drawing.end)
    return _("arrow ({colour}) to {cell}", colour=inks[drawing.ink], cell=end)


def describe_cell(state: BoardState, move: Move, legal: set[Move]) -> str:
    position = state.position
    if state.covered:
        states = [_("hidden while paused")]
    else:
        mark, winner = position.mark_at(move), position.board_winner(move.board)
        states = [mark.name if mark else _("empty")]
        if move in legal:
            states.append(_("playable"))
        if move == state.last_move:
            states.append(_("last move"))
        picture = state.picture or Picture()
        if move in (state.ring, picture.right):
            states.append(_("suggested"))
        if move in (state.fault, picture.wrong):
            states.append(_("the wrong move"))
        if move in picture.good | picture.bad:
            states.append(_("lit"))
        if move in state.candidates:
            states.append(_("worth a look"))
        if move in state.numbers:
            states.append(_("move {number} of the line", number=state.numbers[move]))
        if winner:
            states.append(_("board won by {mark}", mark=winner.name))
        elif position.is_closed(move.board):
            states.append(_("board drawn"))
        states += [_drawn(each) for each in state.drawings if each.start == move]
        if move in state.notes:
            states.append(state.notes[move].spoken)
    return f"{wording.move_name(move)}: {', '.join(states)}"
