"""What the coach can say of a move, as codes. `sentences.py` puts them in sentences."""

from dataclasses import dataclass, replace
from enum import Enum

from uttt_qt.rules import Mark, Move
from uttt_qt.rules.symmetry import Symmetry


class Why(Enum):
    """The values are stable, and docs/coach.md says what each of them claims."""

    # For a move.
    WINS_GAME = "wins-game"
    FORCES_WIN = "forces-win"
    STOPS_WIN = "stops-win"
    HOLDS_DRAW = "holds-draw"
    HOLDS_OUT = "holds-out"
    WINS_BOARD = "wins-board"
    SACRIFICE = "sacrifice"
    DOUBLE_THREAT = "double-threat"
    BLOCKS_LINE = "blocks-line"
    LEAVES_NO_SAFE_CELL = "leaves-no-safe-cell"
    OFFERS_POISON = "offers-poison"
    GAINS_BOARD = "gains-board"
    MAKES_THREAT = "makes-threat"
    PREPARES_THREAT = "prepares-threat"
    KEEPS_THREAT = "keeps-threat"
    SAVES_BOARD = "saves-board"
    GIVES_LESS = "gives-less"
    PLAYS_KEY_BOARD = "plays-key-board"
    STRONG_CELL = "strong-cell"
    SPOILS_LINES = "spoils-lines"
    GAINS_FREE_CHOICE = "gains-free-choice"
    KEEPS_IN_BOARD = "keeps-in-board"
    SENDS_TO_DEAD_BOARD = "sends-to-dead-board"
    SENDS_TO_MINOR_BOARD = "sends-to-minor-board"
    SENDS_QUIETLY = "sends-quietly"
    ONLY_SAFE_CELL = "only-safe-cell"
    REFUSES_BOARD = "refuses-board"
    SENDS_SAFELY = "sends-safely"
    QUIET_REPLY = "quiet-reply"
    ONLY_MOVE = "only-move"
    BEST_FOUND = "best-found"
    # Against one, compared with a better one.
    MISSED_WIN = "missed-win"
    LOST_GAME = "lost-game"
    ALLOWED_WIN = "allowed-win"
    MISSED_FORCED_WIN = "missed-forced-win"
    ALLOWED_FORCED_WIN = "allowed-forced-win"
    POISONED_BOARD = "poisoned-board"
    TOOK_TOO_SOON = "took-too-soon"
    GAVE_FREE_CHOICE = "gave-free-choice"
    GAVE_BOARD = "gave-board"
    SENT_TO_THREAT = "sent-to-threat"
    ALLOWED_DOUBLE_THREAT = "allowed-double-threat"
    ALLOWED_BLOCK = "allowed-block"
    ALLOWED_SPOILING = "allowed-spoiling"
    ALLOWED_THREAT = "allowed-threat"
    NO_SAFE_CELL = "no-safe-cell"
    LOST_BOARD = "lost-board"
    LED_TO_THREAT = "led-to-threat"
    SENT_TO_KEY_BOARD = "sent-to-key-board"
    SENT_BESIDE_BOARD = "sent-beside-board"
    POOR_SENDING = "poor-sending"
    MISSED_BOARD = "missed-board"
    MISSED_BLOCK = "missed-block"
    MISSED_DOUBLE_THREAT = "missed-double-threat"
    MISSED_THREAT = "missed-threat"
    MISSED_SACRIFICE = "missed-sacrifice"
    MISSED_SQUEEZE = "missed-squeeze"
    MISSED_GAIN = "missed-gain"
    MISSED_BUILD_UP = "missed-build-up"
    WEAK_CELL = "weak-cell"
    LEFT_LINES_OPEN = "left-lines-open"
    MINOR_BOARD = "minor-board"
    DEAD_BOARD = "dead-board"
    WORSE_CHANCES = "worse-chances"
    # Where there was nothing left to save.
    ALREADY_LOST = "already-lost"
    NEARLY_LOST = "nearly-lost"
    # What a board means on the big board, or what a move costs. These only follow another reason.
    DECIDES_GAME = "decides-game"
    MAKES_BIG_THREAT = "makes-big-threat"
    MAKES_BIG_FORK = "makes-big-fork"
    KILLS_BIG_LINE = "kills-big-line"
    KILLS_LAST_LINE = "kills-last-line"
    KEY_BOARD = "key-board"
    WINNING_LINE = "winning-line"
    EVERY_REPLY_LOSES = "every-reply-loses"
    PAYS_BOARD = "pays-board"

    @property
    def is_fault(self) -> bool:
        codes = list(Why)
        return codes.index(Why.MISSED_WIN) <= codes.index(self) <= codes.index(Why.WORSE_CHANCES)


@dataclass(frozen=True, slots=True)
class Reason:
    """One claim, and in `more` those that explain it further.

    `line` runs from the move that is being explained to the one that bears the claim out.
    `mover` is the side that the claim is about, and `moves` a count. A claim about two or three in
    a row has those `rows`, and in `marks` what is played there, the deciding move last.
    """

    why: Why
    mover: Mark
    board: int | None = None
    moves: int | None = None
    line: tuple[Move, ...] = ()
    more: tuple["Reason", ...] = ()
    boards: tuple[int, ...] = ()
    rows: tuple[tuple[Move, ...], ...] = ()
    marks: tuple[tuple[Move, Mark], ...] = ()
    # Whether it is taken away by sending elsewhere, although it has rows.
    is_of_sending: bool = False

    @property
    def cause(self) -> "Reason":
        """What a player could see of it: of a proven result, the means if they are known."""
        has_means = self.why in _RESULTS and self.more and self.more[0].why not in _AFTERTHOUGHTS
        return self.more[0] if has_means else self

    @property
    def feature(self) -> "Reason":
        """What its picture shows, and what was taken away to test it."""
        cause = self.cause
        has_part = cause.why in (Why.POISONED_BOARD, Why.WORSE_CHANCES) and cause.more
        return cause.more[0] if has_part else cause

    def turned(self, symmetry: Symmetry) -> "Reason":
        boards = [symmetry.places[board] for board in self.boards]
        return replace(
            self,
            board=None if self.board is None else symmetry.places[self.board],
            line=tuple(map(symmetry.move, self.line)),
            more=tuple(reason.turned(symmetry) for reason in self.more),
            boards=tuple(sorted(boards) if self.why is Why.WINNING_LINE else boards),
            rows=tuple(sorted(tuple(sorted(map(symmetry.move, row))) for row in self.rows)),
            marks=tuple((symmetry.move(move), mark) for move, mark in self.marks),
        )


_RESULTS = (
    Why.FORCES_WIN,
    Why.HOLDS_DRAW,
    Why.MISSED_FORCED_WIN,
    Why.ALLOWED_FORCED_WIN,
    Why.ALREADY_LOST,
    Why.NEARLY_LOST,
)
_AFTERTHOUGHTS = (Why.WINNING_LINE, Why.PAYS_BOARD)

_ALIKE = {
    Why.ALLOWED_WIN: (Why.LOST_GAME,),
    Why.POISONED_BOARD: (Why.TOOK_TOO_SOON,),
    Why.GAVE_BOARD: (Why.LOST_BOARD, Why.SENT_TO_THREAT),
    Why.ALLOWED_THREAT: (
        Why.ALLOWED_DOUBLE_THREAT,
        Why.ALLOWED_BLOCK,
        Why.ALLOWED_SPOILING,
        Why.LED_TO_THREAT,
        Why.SENT_TO_KEY_BOARD,
        Why.SENT_BESIDE_BOARD,
        Why.POOR_SENDING,
    ),
    Why.MISSED_BOARD: (Why.MISSED_GAIN, Why.MISSED_SACRIFICE),
    Why.MISSED_BLOCK: (Why.LEFT_LINES_OPEN,),
    Why.MISSED_THREAT: (Why.MISSED_DOUBLE_THREAT, Why.MISSED_BUILD_UP, Why.MISSED_SQUEEZE),
    Why.WEAK_CELL: (Why.MINOR_BOARD, Why.DEAD_BOARD),
}


def kind_of(why: Why) -> Why:
    """The one code that stands for all mistakes which call for the same practice."""
    return next((kind for kind, alike in _ALIKE.items() if why in alike), why)
