"""The game file: a game and its tags, read forgivingly and written one way."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from uttt_qt.errors import NotationError, RecordError, excerpt
from uttt_qt.i18n import _
from uttt_qt.rules.game import Game
from uttt_qt.rules.movetext import needs_format_2, read_tree, write_tree
from uttt_qt.rules.notation import format_position, parse_position
from uttt_qt.rules.options import DRAW_RULES, TURN_SECONDS, Penalty, Rules
from uttt_qt.rules.position import Position
from uttt_qt.rules.scanner import RESULTS, Comment, Located, fault, scan
from uttt_qt.rules.terms import Mark
from uttt_qt.rules.text import decode, plain
from uttt_qt.rules.tree import Tree

NEWEST_FORMAT = 2
MAX_BYTES = 1 << 20
SUFFIX = ".utn"
# These tags say what the Game itself knows, so they are written from it and never kept.
_GAME_TAGS = ("Format", "Rules", "TurnTimer", "Penalty", "Position", "Result")
_OTHER_TAGS = (
    "X",
    "O",
    "XLevel",
    "OLevel",
    "Date",
    "Termination",
    "Player1",
    "Series",
    "ShotsFrom",
)
_SPELLING = {name.lower(): name for name in (*_GAME_TAGS, *_OTHER_TAGS)}
# The app writes these into every game that it stores, and ends each with its result.
_SIGNATURE = {"Format", "X", "O"}


@dataclass(frozen=True)
class Record:
    """A game with the tags that describe it: players, date, and any we do not know."""

    game: Game = field(default_factory=Game)
    tags: Mapping[str, str] = field(default_factory=dict)
    # True when moves such as `53` were read, which some sites count from the bottom.
    has_digit_pairs: bool = field(default=False, compare=False)
    # The notes and side lines. They do not carry over to a record that is given other moves.
    _tree: Tree | None = field(default=None, compare=False, repr=False)

    @property
    def result(self) -> str:
        return self.game.outcome.result if self.game.outcome else "*"

    @property
    def all_tags(self) -> dict[str, str]:
        """Every tag of the file, in the order written."""
        return self._tags_for(tree_of(self))

    def _tags_for(self, tree: Tree) -> dict[str, str]:
        game, rules = self.game, self.game.rules
        tags = {"Format": "", **self.tags}
        tags["Format"] = "2" if needs_format_2(tree) else "1"
        if rules.draw_rules:
            tags["Rules"] = " ".join(rules.draw_rules)
        if rules.turn_seconds:
            tags["TurnTimer"] = str(rules.turn_seconds)
        if rules.turn_seconds or rules.penalty is not Penalty.SKIP:
            tags["Penalty"] = rules.penalty.value
        if game.start != Position(rules=rules):
            tags["Position"] = format_position(game.start)
        tags["Result"] = self.result
        if game.declared:
            tags.setdefault("Termination", game.declared.ending.value)
        return tags


def record_of(tree: Tree, tags: Mapping[str, str]) -> Record:
    return Record(tree.game, tags, _tree=tree.copy())


def tree_of(record: Record) -> Tree:
    """The record's game with its notes and side lines, in a tree that the caller may change."""
    game, tree = record.game, record._tree
    is_of_this_game = tree and tree.end.game == game.truncated(len(game.steps))
    tree = tree.copy() if tree and is_of_this_game else Tree(game.start)
    tree.add_game(game)
    return tree


def format_record(record: Record) -> str:
    tree = tree_of(record)
    tags = record._tags_for(tree)
    lines = [f'[{name} "{_escape(value)}"]' for name, value in tags.items()]
    return "\n".join([*lines, "", *write_tree(tree, record.result, tags["Format"] == "2"), ""])


def _escape(value: str) -> str:
    return re.sub(r'["\\]', r"\\\g<0>", " ".join(value.splitlines()))


def read_record(path: Path | str) -> Record:
    """Read a game file. Every failure, the disk's included, is a RecordError."""
    return parse_record(read_bytes(Path(path)))


def read_bytes(path: Path) -> bytes:
    """As much of a file as it takes to read it, or to see that it is too large."""
    try:
        with path.open("rb") as stream:
            return stream.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise RecordError(_("The file cannot be read: {cause}", cause=cause)) from error


def parse_record(source: str | bytes) -> Record:
    """Read a game, a bare list of moves or a bare position, checking every event by replay."""
    if len(source) > MAX_BYTES:
        raise RecordError(_("This is too large to be a game: the limit is 1 MiB."))
    text = decode(source) if isinstance(source, bytes) else source
    try:
        found = scan(text)
    except RecordError:
        # A newer format may have syntax that we cannot scan, and is still refused by name.
        if stated := re.search(r'\[Format "([0-9]+)"\]', text):
            _check_format(Located(text.count("\n", 0, stated.start()) + 1, stated[1]))
        raise
    tags = _collect_tags(found.tags)
    _check_format(tags.get("Format"))
    tokens = found.tokens
    words = [place for place, token in enumerate(tokens) if not isinstance(token, Comment)]
    closing = tokens.pop(words[-1]) if words and tokens[words[-1]].text in RESULTS else None
    tree = read_tree(_read_start(tags), tokens)
    game = _apply_result(tree.game, [place for place in (tags.get("Result"), closing) if place])
    if game.declared and not closing and tags.keys() >= _SIGNATURE:
        raise cut_short()
    kept = {name: value.text for name, value in tags.items() if name not in _GAME_TAGS}
    if game.declared and kept.get("Termination", "").lower() == game.declared.ending.value:
        del kept["Termination"]
    has_digit_pairs = any(t.text.isdecimal() and not isinstance(t, Comment) for t in tokens)
    return Record(game, kept, has_digit_pairs, tree)


def cut_short() -> RecordError:
    return RecordError(_("This file is damaged: it stops before the end of its game."))


def _collect_tags(found: list[tuple[str, Located]]) -> dict[str, Located]:
    tags: dict[str, Located] = {}
    for written, value in found:
        name = _SPELLING.get(written.lower(), written)
        if tags.setdefault(name, value).text != value.text:
            raise fault(value, _("The tag {name} appears twice.", name=excerpt(name)))
    return tags


def _word(place: Located) -> str:
    return plain(place.text).lower()


def _check_format(place: Located | None) -> None:
    if place is None or _word(place) in map(str, range(1, NEWEST_FORMAT + 1)):
        return
    if re.fullmatch(r"[1-9][0-9]*", _word(place)):
        raise RecordError(
            _(
                "This game is in format {format}, which needs a newer version of the app.",
                format=excerpt(_word(place)),
            )
        )
    raise fault(place, _("The format must be a whole number, starting from 1."))


def _choice(place: Located, word: str, choices: list[str]) -> str:
    if word not in choices:
        cause = _("Expected one of these: {choices}.", choices=", ".join(choices))
        raise fault(Located(place.line, word), cause)
    return word


def _read_start(tags: Mapping[str, Located]) -> Position:
    names: set[str] = set()
    seconds, penalty = 0, Penalty.SKIP
    if place := tags.get("Rules"):
        words = _word(place).replace(",", " ").split()
        names = {_choice(place, word, [*DRAW_RULES, "standard"]) for word in words}
    if (place := tags.get("TurnTimer")) and _word(place) not in ("", "0", "off"):
        seconds = int(_choice(place, _word(place), [str(choice) for choice in TURN_SECONDS]))
    if (place := tags.get("Penalty")) and _word(place):
        penalty = Penalty(_choice(place, _word(place), [choice.value for choice in Penalty]))
    rules = Rules.named(names, seconds, penalty)
    if (place := tags.get("Position")) is None:
        return Position(rules=rules)
    try:
        return parse_position(place.text, rules)
    except NotationError as error:
        raise fault(place, error) from error


def _apply_result(game: Game, stated: list[Located]) -> Game:
    """A result that the moves do not reach was a resignation or an agreed draw."""
    for place in stated:
        result = _choice(place, _word(place) or "*", list(RESULTS))
        if result == "*":
            continue
        if game.outcome is None:
            loser = {"1-0": Mark.O, "0-1": Mark.X}.get(result)
            game = game.resign(loser) if loser else game.agree_draw()
        elif game.outcome.result != result:
            raise fault(place, _("The game's result is {result}.", result=game.outcome.result))
    return game
