"""One stored game's file: its own tags, the files beside it, and its bytes."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from uttt_qt.errors import RecordError
from uttt_qt.i18n import _
from uttt_qt.players.helped import HELPED_SIDES_TAG, HELPED_TAG
from uttt_qt.players.lineup import ID_TAGS
from uttt_qt.players.scores import ID_TAG, UNSCORED_TAG, unscored_tags
from uttt_qt.rules import Record, format_record, parse_record
from uttt_qt.rules.drawings import take_drawings
from uttt_qt.rules.notation.record import cut_short, read_bytes, tree_of
from uttt_qt.rules.notation.scanner import MAX_GAME_LENGTH
from uttt_qt.rules.time_control import TIME_LEFT_TAG
from uttt_qt.rules.tree import Tree
from uttt_qt.storage.safe_file import CONFLICT, fingerprint

# Beside a network game lies a file of this type, with what it takes to reconnect.
LINK_SUFFIX = ".link"
REVIEW_SUFFIX = ".review"
TITLE_TAG, STAR_TAG = "Title", "Starred"
# A record with this tag is not a game that anybody played, but a board to try moves on.
KIND_TAG, ANALYSIS = "Kind", "analysis"


def is_analysis(record: Record) -> bool:
    return record.tags.get(KIND_TAG) == ANALYSIS


def for_sharing(record: Record, *also_private: str) -> Record:
    """Without what the app notes for itself."""
    private = (
        ID_TAG,
        UNSCORED_TAG,
        HELPED_TAG,
        HELPED_SIDES_TAG,
        STAR_TAG,
        *ID_TAGS,
        *also_private,
    )
    tags = {name: text for name, text in unscored_tags(record.tags).items() if name not in private}
    return replace(record, tags=tags)


def read_stored(path: Path) -> Record:
    return parse_stored(read_bytes(path))


def parse_stored(data: bytes) -> Record:
    """A file of the games folder. The app writes a result into each, so one is expected."""
    record = parse_record(data)
    if data.startswith(b'[Format "') and b'[Result "' not in data and not record.game.steps:
        raise cut_short()
    return record


def encode(record: Record) -> bytes:
    """It refuses a game that the reader would."""
    text = format_record(record)
    if len(text) > MAX_GAME_LENGTH:
        raise RecordError(_("This game has grown too large to be read again."))
    return text.encode(errors="replace")


def may_be_too_large(tree: Tree, tags: Mapping[str, str]) -> bool:
    """A quick bound, for which each letter is escaped, and a noted move has every sign."""
    noted = [n for n in tree.root.walk() if n.comment or n.intro or n.signs or n.clock is not None]
    letters = sum(len(node.comment) + len(node.intro) + 40 for node in noted)
    letters += sum(len(name) + len(value) + 3 for name, value in tags.items())
    return 2 * letters + 20 * tree.size + 1000 > MAX_GAME_LENGTH


def other_version_path(path: Path, data: bytes) -> Path:
    """Another version of a game is a game too, so it is kept where Games shows it."""
    return path.with_stem(f"{path.stem}.{CONFLICT}-{fingerprint(data)}")


def covers(record: Record, other: Record) -> bool:
    """Whether a record has every line and note of another, and its title, star and result."""
    game = other.game
    if game.start != record.game.start or (game.outcome and game != record.game):
        return False
    if any(
        other.tags.get(tag) not in (None, record.tags.get(tag)) for tag in (TITLE_TAG, STAR_TAG)
    ):
        return False
    root = tree_of(other).root
    twins = {root: tree_of(record).root}
    for node in root.walk():
        if node.parent and node.step:
            if (child := twins[node.parent].child(node.step.event)) is None:
                return False
            twins[node] = child
        twin = twins[node]
        notes = f"{twin.intro} {twin.comment}"
        (text, drawings), (own_text, own) = take_drawings(node.comment), take_drawings(notes)
        has_notes = node.intro in notes and text in own_text and set(drawings) <= set(own)
        if not has_notes or set(node.signs) - set(twin.signs):
            return False
    return True


def supersedes(record: Record, other: Record) -> bool:
    """Whether it is certain that the other is only an earlier state of the same file."""
    tags = {name: text for name, text in other.tags.items() if name != TIME_LEFT_TAG}
    return tags.items() <= record.tags.items() and covers(record, other)
