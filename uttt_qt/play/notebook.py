"""What a player does to a game's tree besides playing: trying, noting, promoting and deleting."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from uttt_qt.rules import Event
from uttt_qt.rules.tokens import SIGNS
from uttt_qt.rules.tree import Node, loose_line

if TYPE_CHECKING:
    from uttt_qt.play.game_model import GameModel


def tidy_note(text: str) -> str:
    """As it would be read back from a file."""
    return "\n".join(text.splitlines()).strip()


class Notebook:
    """The moves of a game that was played stay as they were. An analysis may change in any way."""

    def __init__(self, model: "GameModel") -> None:
        self._model = model
        # The nodes of a line that is only being looked at, and is not in the tree.
        self._loose: set[Node] = set()
        self._deleted: list[tuple[Node, int]] = []
        # Whether nothing has been tried since the last deletion, so that Undo is about that.
        self._is_deletion_fresh = False

    @property
    def _node(self) -> Node:
        return self._model.cursor.node

    @property
    def is_previewing(self) -> bool:
        """Whether the cursor's line is one that has not been added."""
        return self._model.cursor.line[-1] in self._loose

    @property
    def previewed(self) -> list[Node]:
        return [node for node in self._model.cursor.line if node in self._loose]

    @property
    def can_annotate(self) -> bool:
        return self._node not in self._loose

    @property
    def can_delete(self) -> bool:
        model, node = self._model, self._node
        is_played = not node.nesting and node.depth <= model.tree.end.depth
        return (
            self.can_annotate and node.parent is not None and (model.is_analysis or not is_played)
        )

    @property
    def can_restore(self) -> bool:
        return bool(self._deleted)

    @property
    def has_just_deleted(self) -> bool:
        return self.can_restore and self._is_deletion_fresh

    @property
    def can_promote(self) -> bool:
        return self.can_annotate and self._branch is not None

    @property
    def promoting_changes_the_game(self) -> bool:
        branch, model = self._branch, self._model
        return (
            branch is not None
            and not model.is_analysis
            and branch.nesting == 1
            and branch.depth <= model.tree.end.depth
        )

    @property
    def _branch(self) -> Node | None:
        """The first move of the side line that the cursor is in."""
        nodes = reversed(self._node.path)
        return next((n for n in nodes if n.parent and n.nesting > n.parent.nesting), None)

    def try_move(self, event: Event) -> None:
        """Move the cursor on by a move, which is kept."""
        self.settle_deletion()
        self._add([*self._loose_events(self._node), event], to_the_end=True)

    def preview(self, events: Iterable[Event]) -> None:
        """Step onto the first move of a line, without keeping any of it."""
        depth, line = self._node.depth, loose_line(self._node, events)
        self._loose = {n for n in line[-1].path if n in self._loose}
        self._loose.update(n for n in line if n.parent and n not in n.parent.children)
        self._model.look_along(line[-1])
        self._model.look_at(depth + 1)

    def keep_preview(self) -> None:
        self._add(self._loose_events(self._model.cursor.line[-1]), to_the_end=False)

    def end_preview(self) -> None:
        self._model.look_along(self._last_kept(self._model.cursor.line[-1]).leaf)

    def set_comment(self, text: str) -> None:
        if self.can_annotate and (note := tidy_note(text)) != self._node.comment:
            self._node.comment = note
            self._model.note_edit()

    def set_sign(self, sign: int | None) -> None:
        """One of the six grade signs, or none. Any other signs stay."""
        node = self._node
        if self.can_annotate and node.parent:
            others = (each for each in node.signs if each not in SIGNS.values())
            node.signs = (*([sign] if sign else []), *others)
            self._model.note_edit()

    def promote(self) -> None:
        """Make the cursor's side line the first choice where it branches off."""
        if (branch := self._branch) and self.can_promote and not self.promoting_changes_the_game:
            self._model.tree.promote(branch)
            self._model.note_edit()

    def delete(self) -> None:
        """The move at the cursor, and all that follows it."""
        node, model = self._node, self._model
        if self.can_delete and node.parent:
            self._is_deletion_fresh = True
            self._deleted.append((node, model.tree.remove(node)))
            model.cursor.take_line(node.parent.leaf)
            model.note_edit()

    def restore(self) -> None:
        if self._deleted:
            node, place = self._deleted[-1]
            restored = self._model.tree.put_back(node, place)
            self._deleted.pop()
            self._model.cursor.take_line(restored.leaf)
            self._model.cursor.step_to(restored.depth)
            self._model.note_edit()

    def settle_deletion(self) -> None:
        """Undo is no longer about it, though it can still be restored."""
        self._is_deletion_fresh = False

    def forget_deleted(self) -> None:
        self._deleted.clear()

    def _last_kept(self, node: Node) -> Node:
        while node in self._loose and node.parent:
            node = node.parent
        return node

    def _loose_events(self, end: Node) -> list[Event]:
        return [node.step.event for node in end.path if node in self._loose and node.step]

    def _add(self, events: list[Event], to_the_end: bool) -> None:
        model, cursor = self._model, self._model.cursor
        node = self._last_kept(cursor.node if to_the_end else cursor.line[-1])
        size, depth = model.tree.size, cursor.depth
        try:
            for event in events:
                node = model.tree.add(node, event)
        finally:
            if self.is_previewing:
                cursor.take_line(node.leaf)
            cursor.go_to(node)
            cursor.step_to(node.depth if to_the_end else depth)
            if model.tree.size > size:
                model.note_edit()
            else:
                model.look_at(cursor.depth)
