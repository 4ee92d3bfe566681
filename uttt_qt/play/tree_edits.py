"""The edits of a game's tree, in a form that can be taken back even after the game was closed.

Each edit changes one branching: which moves follow a position, their order, or their notes.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from uttt_qt.rules import Event
from uttt_qt.rules.tree import Node, Tree


class _Branch(NamedTuple):
    node: Node
    notes: tuple[str, str, tuple[int, ...]]


# The position's own notes stand under None.
Branching = dict[Event | None, _Branch]


def branching_at(parent: Node) -> Branching:
    nodes = {None: parent} | {child.step.event: child for child in parent.children if child.step}
    return {
        key: _Branch(node, (node.intro, node.comment, node.signs)) for key, node in nodes.items()
    }


class Edit(NamedTuple):
    """`place` is the way to the branching, and `shown` the way to where the cursor was before."""

    place: list[Event]
    before: Branching
    after: Branching
    shown: list[Event]

    @property
    def changes_anything(self) -> bool:
        return [*self.before.items()] != [*self.after.items()]

    @property
    def is_deletion(self) -> bool:
        return not self.before.keys() <= self.after.keys()


@dataclass
class UndoHistory:
    done: list[Edit] = field(default_factory=list)
    undone: list[Edit] = field(default_factory=list)


def node_after(tree: Tree, events: list[Event]) -> Node:
    """Or the last one on that way that the tree has."""
    node = tree.root
    for event in events:
        if (child := node.child(event)) is None:
            break
        node = child
    return node


def revert(tree: Tree, edit: Edit, kept: list[Node], shown: list[Event]) -> Edit:
    """Take back what the edit changed, but remove none of the `kept`. Returns the way back."""
    parent = tree.root
    for step in edit.place:
        parent = tree.add(parent, step)
    found = branching_at(parent)
    for place, (event, (node, _notes)) in enumerate(edit.before.items()):
        if event not in edit.after:
            tree.put_back(node, place - 1)
    for event in edit.after.keys() - edit.before.keys():
        if event in found and found[event].node not in kept:
            tree.remove(found[event].node)
    now = branching_at(parent)
    order = [now[event].node for event in edit.before if event and event in now]
    if [*edit.before] != [*edit.after]:
        tree.reorder(parent, order)
    for event, (node, _notes) in now.items():
        before, after = edit.before.get(event), edit.after.get(event)
        if before and (after.notes != before.notes if after else event not in found):
            node.intro, node.comment, node.signs = before.notes
    return Edit(edit.place, found, branching_at(parent), shown)
