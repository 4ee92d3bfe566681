"""Practises the lines of a tree for one side. A line that was missed comes back."""

from collections.abc import Iterator

from PySide6.QtCore import QObject

from uttt_qt.coach.puzzles.bundled import key_of
from uttt_qt.play.services import Services
from uttt_qt.play.tree_edits import node_after
from uttt_qt.rules import Game, Mark, Move, Position, format_position
from uttt_qt.rules.notation.tokens import SIGNS
from uttt_qt.rules.symmetry import twins_of
from uttt_qt.rules.tree import Node, Tree
from uttt_qt.session.exercise import Exercise, Moves, Stage, Task

# The number of other lines after which a missed one is asked for again.
_RETURNS_AFTER = 2
_BAD_SIGNS = {SIGNS["?"], SIGNS["??"], SIGNS["?!"]}


def lines_to_drill(tree: Tree, mark: Mark) -> list[Moves]:
    """Each ends in a move of this side. None goes through a time-out, or its own marked errors."""

    def ways_on(node: Node) -> Iterator[Node]:
        for child in node.children:
            is_error = node.position.turn is mark and _BAD_SIGNS.intersection(child.signs)
            if child.step and isinstance(child.step.event, Move) and not is_error:
                yield child

    ends, waiting = [], [tree.root]
    while waiting:
        onward = list(ways_on(node := waiting.pop()))
        is_own = node.step is not None and node.step.mover is mark
        if is_own and not any(next(ways_on(reply), None) for reply in onward):
            ends.append(node)
        waiting += reversed(onward)
    return [tuple(move for move in end.game.events if isinstance(move, Move)) for end in ends]


class Drill(Exercise):
    gives_ideas = False

    def __init__(self, services: Services, parent: QObject) -> None:
        super().__init__(services.engine, parent)
        self._services = services
        self.tree, self.mark, self.total = Tree(Position()), Mark.X, 0
        # The lines that have yet to be played without a slip, the next one first.
        self.left: list[Moves] = []
        # A move that is no miss: its lines are all done, or it is the twin of a right one.
        self.excused: Move | None = None
        self.is_mirrored = False
        self.ended.connect(self._note_end)

    @property
    def node(self) -> Node:
        return node_after(self.tree, self.game.events)

    @property
    def was_faultless(self) -> bool:
        return self.stage is Stage.SOLVED and not (self.misses or self.hints)

    def go_through(self, tree: Tree, mark: Mark) -> None:
        """The lines that were missed last time come first."""
        self.tree, self.mark = tree, mark
        due = self._services.practice.record_of(self._services.player.id).due
        self.left = sorted(lines_to_drill(tree, mark), key=lambda line: self._key(line) not in due)
        self.total = len(self.left)
        self._ask()

    def next(self) -> None:
        if not self.is_over and self.left:
            self.left.append(self.left.pop(0))
        self._ask()

    def stop(self) -> None:
        self.left = []
        self._ask()

    def choose(self, move: Move) -> None:
        is_other = self.is_asking and move not in self.solutions
        known = self.node.child(move) if is_other else None
        self.is_mirrored = (
            is_other
            and not known
            and bool(set(twins_of(self.game.position, move)).intersection(self.solutions))
        )
        is_fair = self.is_mirrored or (known and not _BAD_SIGNS.intersection(known.signs))
        self.excused = move if is_fair else None
        if self.excused:
            self.wrong = None
            self.changed.emit()
        else:
            super().choose(move)

    def _ask(self) -> None:
        start, self.excused = Game(self.tree.root.position), None
        given = self.left[0][: start.position.turn is not self.mark] if self.left else ()
        lines = tuple(line[len(given) :] for line in self.left if line[: len(given)] == given)
        self.begin(Task(start.play_all(given), lines))

    def _key(self, line: Moves) -> str:
        return key_of(" ".join([format_position(self.tree.root.position), *map(str, line)]))

    def _note_end(self) -> None:
        line = (*(move for move in self.task.start.events if isinstance(move, Move)), *self.answer)
        self.left.remove(line)
        if not (is_known := self.was_faultless):
            self.left.insert(_RETURNS_AFTER, line)
        key, store = self._key(line), self._services.practice
        store.change(self._services.player.id, lambda record: record.note_line(key, is_known))
