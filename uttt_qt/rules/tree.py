"""A game with every line that was tried in it, and the notes on its moves."""

from collections.abc import Iterable, Iterator

from uttt_qt.errors import IllegalMoveError
from uttt_qt.i18n import _
from uttt_qt.rules.game import MAX_EVENTS, Game, Step, next_step
from uttt_qt.rules.position import Position
from uttt_qt.rules.terms import Event, Outcome

MAX_NODES = 2 * MAX_EVENTS
MAX_NESTING = 50


class Node:
    """A position in a tree. Its first child goes on with its line; the others are side lines."""

    __slots__ = (
        "children",
        "clock",
        "comment",
        "depth",
        "intro",
        "nesting",
        "parent",
        "position",
        "signs",
        "step",
    )

    def __init__(self, position: Position, step: Step | None, parent: "Node | None") -> None:
        self.position, self.step, self.parent = position, step, parent
        self.children: list[Node] = []
        # How many events lead here, and into how many side lines they turn.
        self.depth: int = parent.depth + 1 if parent else 0
        self.nesting: int = parent.nesting + bool(parent.children) if parent else 0
        # `intro` stands before the first move of a side line. Signs are numbered as in PGN.
        self.comment = self.intro = ""
        self.signs: tuple[int, ...] = ()
        # The seconds that the mover had left after this event, where a clock was kept.
        self.clock: float | None = None

    @property
    def outcome(self) -> Outcome | None:
        return self.step.outcome if self.step else self.position.outcome

    @property
    def path(self) -> list["Node"]:
        """The nodes from the root to this one, so that each one's index is its depth."""
        path = [self]
        while parent := path[-1].parent:
            path.append(parent)
        return path[::-1]

    @property
    def leaf(self) -> "Node":
        """The last node of this node's own line."""
        node = self
        while node.children:
            node = node.children[0]
        return node

    @property
    def game(self) -> Game:
        """The game that leads here."""
        path = self.path
        return Game(path[0].position, tuple(node.step for node in path if node.step))

    def child(self, event: Event) -> "Node | None":
        for child in self.children:
            if child.step and child.step.event == event:
                return child
        return None

    def walk(self) -> Iterator["Node"]:
        """This node and all that follow from it, each before its children."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.children)

    def add_comment(self, text: str) -> None:
        self.comment = f"{self.comment} {text}".strip()


class Tree:
    """The main line runs through first children to `end`. Moves undone or tried lie beyond it."""

    def __init__(self, start: Position) -> None:
        self.root = self.end = Node(start, None, None)
        self.declared: Outcome | None = None
        self.size = 0

    @property
    def game(self) -> Game:
        return Game(self.root.position, self.end.game.steps, self.declared)

    @property
    def has_side_lines(self) -> bool:
        return self.size > self.end.depth

    def add(self, parent: Node, event: Event) -> Node:
        """The node after this event, made unless it is there. The main line stays as it is."""
        return parent.child(event) or self._attach(
            parent, next_step(parent.position, parent.step, parent.depth, event)
        )

    def add_game(self, game: Game) -> None:
        """Make a game from the same start the main line."""
        node = self.root
        for step in game.steps:
            node = node.child(step.event) or self._attach(node, step)
        self.end_at(node, game.declared)

    def end_at(self, end: Node, declared: Outcome | None = None) -> None:
        """Make the main line lead to this node and stop there."""
        self.end, self.declared = end, declared
        if end.nesting:
            for node in end.path[1:]:
                _put_first(node)
            self._tidy()

    def promote(self, node: Node) -> None:
        """Make a node its parent's first choice. The caller says where the main line then ends."""
        _put_first(node)
        self._tidy()

    def reorder(self, parent: Node, first: list[Node]) -> None:
        """Put these children before the others. The caller says where the main line then ends."""
        parent.children = [*first, *(child for child in parent.children if child not in first)]
        self._tidy()

    def remove(self, node: Node) -> None:
        """Take out a node with all that follows it."""
        assert node.parent
        siblings = node.parent.children
        siblings.remove(node)
        self.size -= sum(1 for _each in node.walk())
        if siblings:
            _put_first(siblings[0])
        self._tidy()

    def put_back(self, removed: Node, place: int) -> Node:
        """Join a removed line to whatever has been added since. Returns its first node."""
        assert removed.parent
        parent = self.root
        for event in removed.parent.game.events:
            parent = self.add(parent, event)
        twins = {removed.parent: parent}
        for node in removed.walk():
            assert node.parent and node.step  # noqa: PT018
            twin = twins[node] = self.add(twins[node.parent], node.step.event)
            twin.intro, twin.signs = twin.intro or node.intro, twin.signs or node.signs
            twin.add_comment(node.comment)
            twin.clock = node.clock if twin.clock is None else twin.clock
        first = twins[removed]
        parent.children.remove(first)
        parent.children.insert(place, first)
        _put_first(parent.children[0])
        self._tidy()
        return first

    def copy(self) -> "Tree":
        copy = Tree(self.root.position)
        twins = {self.root: copy.root}
        for node in self.root.walk():
            if node.parent and node.step:
                twins[node] = copy._attach(twins[node.parent], node.step)
            twin = twins[node]
            twin.comment, twin.intro, twin.signs = node.comment, node.intro, node.signs
            twin.clock = node.clock
        copy.end, copy.declared = twins[self.end], self.declared
        return copy

    def _attach(self, parent: Node, step: Step) -> Node:
        if self.size >= MAX_NODES:
            raise IllegalMoveError(too_many())
        node = Node(step.position, step, parent)
        if node.nesting > MAX_NESTING:
            raise IllegalMoveError(too_deep())
        parent.children.append(node)
        self.size += 1
        return node

    def _tidy(self) -> None:
        if self._count_nesting() > MAX_NESTING:
            self._untangle()

    def _count_nesting(self) -> int:
        deepest = 0
        for node in self.root.walk():
            deepest = max(deepest, node.nesting)
            for place, child in enumerate(node.children):
                child.nesting = node.nesting + bool(place)
        return deepest

    def _untangle(self) -> None:
        """Each undo nests the lines before it deeper. With the larger branch first, few are."""
        sizes: dict[Node, int] = {}
        for node in reversed(list(self.root.walk())):
            sizes[node] = 1 + sum(sizes[child] for child in node.children)
            if node.children and (node.nesting or node.depth >= self.end.depth):
                _put_first(max(node.children, key=sizes.__getitem__))
        self._count_nesting()


def too_many() -> str:
    return _(
        "A game with all its side lines can hold no more moves than this: {limit}.", limit=MAX_NODES
    )


def loose_line(start: Node, events: Iterable[Event]) -> list[Node]:
    """The nodes after these events. One that the tree lacks has a parent, but is not its child."""
    line = [start]
    for event in events:
        last = line[-1]
        if not (node := last.child(event)):
            step = next_step(last.position, last.step, last.depth, event)
            node = Node(step.position, step, last)
        line.append(node)
    return line


def too_deep() -> str:
    return _("Side lines can be nested no deeper than this: {limit}.", limit=MAX_NESTING)


def _put_first(node: Node) -> None:
    assert node.parent
    node.parent.children.remove(node)
    node.parent.children.insert(0, node)
    node.comment, node.intro = f"{node.intro} {node.comment}".strip(), ""
