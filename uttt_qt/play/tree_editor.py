"""What a player does to a game's tree besides playing: trying, noting, promoting and deleting."""

import contextlib
from collections.abc import Iterable, Iterator

from PySide6.QtCore import QTimer

from uttt_qt.errors import RecordError
from uttt_qt.play.game_model import GameModel
from uttt_qt.play.tree_edits import Edit, UndoHistory, branching_at, node_after, revert
from uttt_qt.rules import Event
from uttt_qt.rules.drawings import Drawing, take_drawings, toggled, with_drawings
from uttt_qt.rules.notation.tokens import SIGNS
from uttt_qt.rules.tree import Node, loose_line
from uttt_qt.storage.game_file import encode, may_be_too_large

# To save and show a tree of this many moves takes longer than a frame, so it waits for a pause.
_LARGE_TREE, _TYPING_PAUSE_MILLISECONDS = 200, 400


def tidy_note(text: str) -> str:
    """As it would be read back from a file."""
    return "\n".join(text.replace("\0", "").splitlines()).strip()


class TreeEditor:
    """The moves of a game that was played stay as they were. An analysis may change in any way."""

    def __init__(self, model: GameModel, history: UndoHistory) -> None:
        self._model, self.history = model, history
        # The nodes of a line that is only being looked at, and is not in the tree.
        self._loose: set[Node] = set()
        # The last edit, while it is a note that is still being typed.
        self._typed: Edit | None = None
        self._typing = QTimer(singleShot=True, interval=_TYPING_PAUSE_MILLISECONDS)
        self._typing.timeout.connect(model.note_edit)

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
    def has_just_deleted(self) -> bool:
        return any(edit.is_deletion for edit in self.history.done[-1:])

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
        self._add([*self._loose_events(self._node), event], to_the_end=True)

    def try_line(self, events: list[Event]) -> None:
        """From the start, as one edit."""
        self._model.cursor.go_to(self._model.tree.root)
        self._add(events, to_the_end=True)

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
        """The drawings stay. A note that would make the game too large to read is refused."""
        node, done = self._node, self.history.done
        earlier, drawings = take_drawings(node.comment)
        if not self.can_annotate or (note := tidy_note(text)) == earlier:
            return
        before, place = branching_at(node), node.game.events
        if not self._write(node, with_drawings(note, drawings)):
            return
        if done[-1:] == [self._typed] and done[-1].place == place:
            before = done.pop().before
        self._typed = Edit(place, before, branching_at(node), place)
        done.append(self._typed)
        self.history.undone.clear()
        self._typing.start()
        if self._model.tree.size < _LARGE_TREE:
            self.finish_typing()

    def finish_typing(self) -> None:
        if self._typing.isActive():
            self._typing.stop()
            self._model.note_edit()

    def draw(self, drawing: Drawing) -> None:
        if self.can_annotate:
            text, drawings = take_drawings(self._node.comment)
            with self._editing(self._node):
                self._write(self._node, with_drawings(text, toggled(drawings, drawing)))

    def _write(self, node: Node, comment: str) -> bool:
        """False if that changes nothing."""
        earlier, node.comment = node.comment, comment
        try:
            if len(comment) > len(earlier) and may_be_too_large(self._model.tree, self._model.tags):
                encode(self._model.stored_record)
        except RecordError:
            node.comment = earlier
            raise
        return comment != earlier

    def set_sign(self, sign: int | None) -> None:
        """One of the six grade signs, or none. Any other signs stay."""
        node = self._node
        if self.can_annotate and node.parent:
            with self._editing(node):
                others = (each for each in node.signs if each not in SIGNS.values())
                node.signs = (*([sign] if sign else []), *others)

    def promote(self) -> None:
        """Make the cursor's side line the first choice where it branches off."""
        branch = self._branch
        if branch and branch.parent and self.can_promote and not self.promoting_changes_the_game:
            with self._editing(branch.parent):
                self._model.tree.promote(branch)

    def delete(self) -> None:
        """The move at the cursor, and all that follows it."""
        node, model = self._node, self._model
        if self.can_delete and node.parent:
            with self._editing(node.parent):
                model.tree.remove(node)
                model.cursor.take_line(node.parent.leaf)

    def undo(self) -> None:
        self._revert(self.history.done, self.history.undone)

    def redo(self) -> None:
        self._revert(self.history.undone, self.history.done)

    @contextlib.contextmanager
    def _editing(self, node: Node) -> Iterator[None]:
        """Whatever changes this node, or which moves follow it, can be undone."""
        before, shown = branching_at(node), self._node.game.events
        try:
            yield
        finally:
            edit = Edit(node.game.events, before, branching_at(node), shown)
            if edit.changes_anything:
                self.history.done.append(edit)
                self.history.undone.clear()
                self._model.note_edit()
            else:
                self._model.look_at(self._model.cursor.depth)

    def _revert(self, edits: list[Edit], reverted: list[Edit]) -> None:
        if not edits:
            return
        model, tree = self._model, self._model.tree
        played = [] if model.is_analysis else tree.end.path
        reverted.append(revert(tree, edits[-1], played, self._node.game.events))
        node, self._typed = node_after(tree, edits.pop().shown), None
        model.cursor.take_line(node.leaf)
        model.cursor.step_to(node.depth)
        model.note_edit()

    def _last_kept(self, node: Node) -> Node:
        while node in self._loose and node.parent:
            node = node.parent
        return node

    def _loose_events(self, end: Node) -> list[Event]:
        return [node.step.event for node in end.path if node in self._loose and node.step]

    def _add(self, events: list[Event], to_the_end: bool) -> None:
        model, cursor = self._model, self._model.cursor
        node = self._last_kept(cursor.node if to_the_end else cursor.line[-1])
        depth, rest = cursor.depth, list(events)
        while rest and (child := node.child(rest[0])):
            node, rest = child, rest[1:]
        with self._editing(node):
            try:
                for event in rest:
                    node = model.tree.add(node, event)
            finally:
                if self.is_previewing:
                    cursor.take_line(node.leaf)
                cursor.go_to(node)
                cursor.step_to(node.depth if to_the_end else depth)
