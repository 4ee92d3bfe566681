"""The place in a game's tree that the player is looking at."""

from uttt_qt.rules.tree import Node


class Cursor:
    """It stands on a line, from the start of the game to that line's end, and steps along it."""

    def __init__(self, node: Node) -> None:
        self.line = node.path
        self.depth = node.depth

    @property
    def node(self) -> Node:
        return self.line[self.depth]

    @property
    def is_at_end(self) -> bool:
        return self.depth == len(self.line) - 1

    def is_on_line(self, node: Node) -> bool:
        return node.depth < len(self.line) and self.line[node.depth] is node

    def step_to(self, depth: int) -> None:
        self.depth = max(0, min(depth, len(self.line) - 1))

    def take_line(self, end: Node) -> None:
        """Change lines, going back to where the two part if the cursor is beyond it."""
        node, self.line = self.node, end.path
        while node.parent and not self.is_on_line(node):
            node = node.parent
        self.depth = node.depth

    def go_to(self, node: Node) -> None:
        """The line is kept if it passes through the node, so that stepping on retraces it."""
        if not self.is_on_line(node):
            self.line = node.leaf.path
        self.depth = node.depth
