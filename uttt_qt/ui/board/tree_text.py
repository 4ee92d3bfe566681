"""Writes a game's moves, with their notes and side lines, as running text."""

import re
from collections.abc import Callable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextOption,
)

from uttt_qt import wording
from uttt_qt.rules import Mark, Move
from uttt_qt.rules.drawings import take_drawings
from uttt_qt.rules.notation.movetext import shown_signs
from uttt_qt.rules.tree import Node, Tree
from uttt_qt.ui.kit.theme import Theme

# Indenting stops here, or a deep line would have no room left.
_DEEPEST = 6
# Qt takes minutes to wrap one endless word, unless it is shown where it may break.
_LONG_WORD = re.compile(r"\S{200}")
_MOVE = re.compile(r"\b[1-9]-[1-9]\b")


def _in_reading_order(tree: Tree) -> Iterator[tuple[Node, int, bool]]:
    """Each move, how deep its line lies, and whether it begins a paragraph."""
    waiting = [(tree.root, 0, True, False)]
    while waiting:
        node, depth, begins, is_shown = waiting.pop()
        if is_shown:
            yield node, depth, begins
            begins = False
        if node is tree.end and node.children:
            waiting += [(child, 1, True, True) for child in reversed(node.children)]
        elif node.children:
            first, *others = node.children
            yield first, depth, begins
            waiting.append((first, depth, bool(others), False))
            waiting += [(other, depth + 1, True, True) for other in reversed(others)]


def move_label(node: Node, begins: bool) -> str:
    step = node.step
    assert step
    number = f"{step.number}. " if step.mover is Mark.X else f"{step.number}… " * begins
    move = str(step.event) if isinstance(step.event, Move) else wording.timeout_label()
    return f"{number}{move}{shown_signs(node.signs)}".replace("-", "\u2011").replace(" ", "\u00a0")


class TreeWriter:
    """`spans` has the place of each move in the text, and `starts` that of its intro."""

    def __init__(self, document: QTextDocument, colours: Theme, indent: float) -> None:
        option = QTextOption(Qt.AlignmentFlag.AlignLeft)
        option.setTextDirection(Qt.LayoutDirection.LeftToRight)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        document.setDefaultTextOption(option)
        self.cursor, self._colours, self._indent = QTextCursor(document), colours, indent
        self.spans: dict[Node, tuple[int, int]] = {}
        self.starts: list[tuple[int, Node]] = []

    def write(self, tree: Tree, insert: Callable[[Node], bool] = lambda _node: False) -> None:
        """After any node, `insert` may add paragraphs of its own, and says whether it did."""
        cursor, main, side = self.cursor, QTextCharFormat(), QTextCharFormat()
        main.setFontWeight(QFont.Weight.DemiBold)
        cursor.beginEditBlock()
        self.write_note(tree.root.comment)
        is_broken = insert(tree.root)
        for node, depth, begins in _in_reading_order(tree):
            if begins or is_broken:
                block = QTextBlockFormat()
                block.setLeftMargin(self._indent * min(depth, _DEEPEST))
                block.setTopMargin(3)
                (cursor.insertBlock if cursor.position() else cursor.setBlockFormat)(block)
            self.starts.append((cursor.position(), node))
            self.write_note(node.intro)
            start = cursor.position()
            cursor.insertText(move_label(node, begins or is_broken), side if depth else main)
            self.spans[node] = (start, cursor.position())
            cursor.insertText("  ", side)
            self.write_note(node.comment)
            is_broken = insert(node)
        cursor.endEditBlock()

    def write_note(self, comment: str, is_muted: bool = False) -> None:
        if text := comment and take_drawings(comment)[0]:
            style = QTextCharFormat()
            style.setForeground(QColor(self._colours.muted if is_muted else self._colours.hint))
            # Isolated, so that a note in Arabic leaves the moves in it and around it in order.
            words = _MOVE.sub("\u2066\\g<0>\u2069", " ".join(text.split()))
            words = _LONG_WORD.sub("\\g<0>\u200b", words)
            self.cursor.insertText(f"\u2068{words}\u2069  ", style)
