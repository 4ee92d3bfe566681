"""The game file: a game and its tags, and how it is written."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from uttt_qt.errors import RecordError
from uttt_qt.i18n import Words, _
from uttt_qt.rules.game import Game
from uttt_qt.rules.house_rules import Penalty
from uttt_qt.rules.notation.movetext import in_lines, needs_format_2, write_steps, write_tree
from uttt_qt.rules.notation.positions import format_position
from uttt_qt.rules.tree import Tree

MAX_BYTES = 64 << 20
SUFFIX = ".utn"
_USUAL_BYTES = 1 << 16


@dataclass(frozen=True)
class Record:
    """A game with the tags that describe it: players, date, and any we do not know."""

    game: Game = field(default_factory=Game)
    tags: Mapping[str, str] = field(default_factory=dict)
    # The notes and side lines. They do not carry over to a record that is given other moves.
    _tree: Tree | None = field(default=None, compare=False, repr=False)
    _assumptions: tuple[Words, ...] = field(default=(), compare=False, repr=False)

    @property
    def result(self) -> str:
        return self.game.outcome.result if self.game.outcome else "*"

    @property
    def all_tags(self) -> dict[str, str]:
        """Every tag of the file, in the order written."""
        return self._tags_for(notes_of(self))

    def _tags_for(self, tree: Tree | None) -> dict[str, str]:
        game, rules = self.game, self.game.rules
        tags = {"Format": "", **self.tags}
        tags["Format"] = "2" if tree and needs_format_2(tree) else "1"
        if rules.draw_rules:
            tags["Rules"] = " ".join(rules.draw_rules)
        if rules.turn_seconds:
            tags["TurnTimer"] = str(rules.turn_seconds)
        if rules.turn_seconds or rules.penalty is not Penalty.SKIP:
            tags["Penalty"] = rules.penalty.value
        if not game.start.is_the_start:
            tags["Position"] = format_position(game.start)
        tags["Result"] = self.result
        if game.declared:
            tags.setdefault("Termination", game.declared.ending.value)
        return tags


def assumptions_of(record: Record) -> tuple[Words, ...]:
    """One sentence for each thing that the reader had to assume."""
    return record._assumptions


def record_of(tree: Tree, tags: Mapping[str, str]) -> Record:
    return Record(tree.game, tags, _tree=tree.copy())


def notes_of(record: Record) -> Tree | None:
    """Its tree, unless that is no more than its game."""
    tree = record._tree and tree_of(record)
    if tree is None or tree.has_side_lines:
        return tree
    has_notes = (node.comment or node.signs or node.clock is not None for node in tree.end.path)
    return tree if any(has_notes) else None


def tree_of(record: Record) -> Tree:
    """The record's game with its notes and side lines. To change them, take a copy."""
    game, tree = record.game, record._tree
    if tree and tree.game == game:
        return tree
    is_of_this_game = tree and tree.end.game == game.truncated(len(game.steps))
    tree = tree.copy() if tree and is_of_this_game else Tree(game.start)
    tree.add_game(game)
    return tree


def format_record(record: Record) -> str:
    tree = notes_of(record)
    tags = record._tags_for(tree)
    lines = [format_tag(name, value) for name, value in tags.items()]
    moves = write_tree(tree, tags["Format"] == "2") if tree else write_steps(record.game.steps)
    return "\n".join([*lines, "", *in_lines([*moves, record.result]), ""])


def format_tag(name: str, value: str) -> str:
    escaped = " ".join(value.splitlines()).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]'


def read_bytes(path: Path) -> bytes:
    """As much of a file as it takes to read it, or to see that it is too large."""
    try:
        with path.open("rb") as stream:
            # A read sets aside all the memory that it may need.
            data = stream.read(_USUAL_BYTES)
            if len(data) == _USUAL_BYTES:
                data += stream.read(MAX_BYTES + 1 - _USUAL_BYTES)
            return data
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise RecordError(_("The file cannot be read: {cause}", cause=cause)) from error


def cut_short() -> RecordError:
    return RecordError(_("This file is damaged: it stops before the end of its game."))
