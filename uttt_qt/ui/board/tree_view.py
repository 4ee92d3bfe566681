"""A game's moves with their notes and side lines, as running text to click and step through."""

import bisect

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QResizeEvent,
    QTextCursor,
)
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.play.game_model import GameModel
from uttt_qt.rules.drawings import take_drawings
from uttt_qt.rules.tree import Node, Tree
from uttt_qt.ui.board.tree_text import TreeWriter
from uttt_qt.ui.kit.appearance import follow_appearance, theme
from uttt_qt.ui.kit.speech import announce
from uttt_qt.ui.kit.widgets import em


class TreeView(QTextBrowser):
    """Left and Right step along a line; Up and Down change to the lines beside it."""

    def __init__(self) -> None:
        super().__init__()
        self._model: GameModel | None = None
        self._written: object = None
        self._spans: dict[Node, tuple[int, int]] = {}
        self._starts: list[tuple[int, Node]] = []
        self._shown: Node | None = None
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setUndoRedoEnabled(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        # Notation runs left to right in every language.
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        follow_appearance(self, self._follow_appearance)

    def show_model(self, model: GameModel) -> None:
        self._model = model
        if self._written != (model, model.edits):
            self._written, self._shown = (model, model.edits), None
            self._write(model.tree)
        if (node := model.cursor.node) is not self._shown:
            self._shown = node
            self._highlight(node)

    def point_of(self, node: Node) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(self._spans[node][1] - 1)
        return cursor

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(em(10), em(4))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.ensureCursorVisible()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = self.cursorForPosition(event.position().toPoint()).position()
        if self._model:
            found = bisect.bisect_right(self._starts, place, key=lambda start: start[0])
            self._model.look_at_node(self._starts[found - 1][1] if found else self._model.tree.root)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, model = event.key(), self._model
        if model is None:
            return
        node, depth = model.cursor.node, model.cursor.depth
        along: dict[int, int] = {
            Qt.Key.Key_Left: depth - 1,
            Qt.Key.Key_Right: depth + 1,
            Qt.Key.Key_Home: 0,
            Qt.Key.Key_End: len(model.cursor.line),
        }
        if key in along:
            model.look_at(along[key])
        elif key not in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            event.ignore()
        elif node.parent and node in (beside := node.parent.children):
            place = beside.index(node) + (1 if key == Qt.Key.Key_Down else -1)
            model.look_at_node(beside[place % len(beside)])

    def _follow_appearance(self) -> None:
        self.setAccessibleName(_("Moves and side lines"))
        self._written = None
        if self._model:
            self.show_model(self._model)

    def _write(self, tree: Tree) -> None:
        scrolled = self.verticalScrollBar().value()
        self.clear()
        writer = TreeWriter(self.document(), theme(), em(0.7))
        if not (tree.size or tree.root.comment):
            writer.write_note(_("Play a move on the board. Every line you try is kept here."), True)
            writer.write_note(_("The right mouse button draws arrows and rings."), True)
        writer.write(tree)
        self._spans, self._starts = writer.spans, writer.starts
        self.verticalScrollBar().setValue(scrolled)

    def _highlight(self, node: Node) -> None:
        marks = []
        if node in self._spans and node.step:
            mark, cursor = QTextEdit.ExtraSelection(), QTextCursor(self.document())
            cursor.setPosition(self._spans[node][0])
            self.setTextCursor(cursor)
            cursor.setPosition(self._spans[node][1], QTextCursor.MoveMode.KeepAnchor)
            mark.cursor = cursor
            mark.format.setBackground(theme().tint(theme().mark(node.step.mover), 0.3))
            mark.format.setFontUnderline(True)
            marks.append(mark)
            if self.hasFocus():
                told = wording.last_move_told(node.step, node.step.mover.name)
                announce(self, f"{told} {take_drawings(node.comment)[0]}".strip())
        self.setExtraSelections(marks)
