"""What one player has learnt: their lessons, skill at puzzles and mistakes, and what comes back."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from uttt_qt.coach.puzzles.bundled import EASIEST, HARDEST, key_of
from uttt_qt.coach.reasons import Why, kind_of
from uttt_qt.coach.review import Finding
from uttt_qt.coach.verdicts import ERRORS
from uttt_qt.rules import Game, Mark, Move, Position, format_position

# A puzzle that is this much easier than a player's skill is solved about three times in four.
COMFORT = 1.0
NEWCOMER = EASIEST + COMFORT
# The number of other puzzles after which a missed one comes back.
RETURNS_AFTER = 8
# Older mistakes say little of how somebody plays now.
MOST_MISTAKES = 300
# How far one result can move the skill: far at first, to find it quickly.
_FIRST_STRIDE, _LAST_STRIDE, _SETTLING_TURNS = 2.5, 0.6, 12
# Stored mistakes have these too.
_DROPPED_CODES = {"kept-in-board": "no-safe-cell", "led-to-free-choice": "gave-free-choice"}


@dataclass(frozen=True, slots=True)
class Mistake:
    """`game` is the name of the file. `code` is a `Why`, unless a later release wrote it."""

    game: str
    position: Position
    played: Move
    best: Move
    code: str

    @property
    def key(self) -> str:
        return key_of(" ".join((format_position(self.position), *self.position.rules.draw_rules)))

    @property
    def kind(self) -> Why | None:
        return _kind_of_code(self.code)


def _kind_of_code(code: str) -> Why | None:
    code = _DROPPED_CODES.get(code, code)
    return next((kind_of(why) for why in Why if why.value == code), None)


def commonest_kinds(codes: Counter[str]) -> list[tuple[Why, int]]:
    kinds = Counter[Why]()
    for code, count in codes.items():
        if (kind := _kind_of_code(code)) and kind is not Why.WORSE_CHANCES:
            kinds[kind] += count
    return kinds.most_common()


def mistakes_in(file: str, game: Game, mark: Mark, findings: Iterable[Finding]) -> list[Mistake]:
    verdicts = {each.index: each.verdict for each in findings if each.verdict}
    return [
        Mistake(
            file, game.position_after(index), v.played.move, v.best.move, v.reason.cause.why.value
        )
        for index, v in sorted(verdicts.items())
        if v.mover is mark and v.grade in ERRORS
    ]


@dataclass(frozen=True)
class Attempt:
    """A puzzle that was left after a hint or a miss: the moves so far, and the hint on show."""

    key: str
    played: str = ""
    help: str = ""
    hints: int = 0
    misses: int = 0


@dataclass
class PlayerRecord:
    """`turn` counts the puzzles tried, and `due` has the turn at which each missed one returns."""

    skill: float = NEWCOMER
    turn: int = 0
    solved: set[str] = field(default_factory=set)
    due: dict[str, int] = field(default_factory=dict)
    # The oldest first.
    mistakes: list[Mistake] = field(default_factory=list)
    attempt: Attempt | None = None
    # The keys of the lessons that were finished.
    lessons: set[str] = field(default_factory=set)

    def has_tried(self, key: str) -> bool:
        return key in self.solved or key in self.due

    @property
    def commonest_mistakes(self) -> list[tuple[Why, int]]:
        return commonest_kinds(Counter(each.code for each in reversed(self.mistakes)))

    def note_try(self, key: str, difficulty: int | None, credit: float) -> None:
        """`credit` is 1 for a puzzle solved unaided. Only a first try tells of skill."""
        if difficulty is not None and not self.has_tried(key):
            expected = 1 / (1 + math.exp(difficulty - self.skill))
            stride = max(_LAST_STRIDE, _FIRST_STRIDE / (1 + self.turn / _SETTLING_TURNS))
            skill = self.skill + stride * (credit - expected)
            self.skill = round(max(EASIEST, min(HARDEST + COMFORT, skill)), 2)
        self.turn += 1
        if credit < 1:
            self.due[key] = self.turn + RETURNS_AFTER
        else:
            self.due.pop(key, None)

    def note_line(self, key: str, is_known: bool) -> None:
        """A drill's line is due for as long as it was last missed."""
        if is_known:
            self.due.pop(key, None)
        else:
            self.due[key] = self.turn

    def note_solved(self, key: str) -> None:
        self.solved.add(key)

    def note_lesson(self, key: str) -> None:
        self.lessons.add(key)

    def note_attempt(self, attempt: Attempt | None) -> None:
        self.attempt = attempt

    def add(self, other: "PlayerRecord") -> None:
        """Take from another record of this player whatever this one has no word on."""
        if not self.turn:
            self.skill, self.attempt = other.skill, self.attempt or other.attempt
        self.turn = max(self.turn, other.turn)
        self.due |= {key: turn for key, turn in other.due.items() if not self.has_tried(key)}
        self.solved |= other.solved
        self.lessons |= other.lessons
        games = {each.game for each in self.mistakes}
        earlier = [each for each in other.mistakes if each.game not in games]
        self.mistakes = [*earlier, *self.mistakes][-MOST_MISTAKES:]

    def keep_mistakes(self, game: str, mistakes: list[Mistake]) -> None:
        """They take the place of any that were kept of that game before."""
        games = [each.game for each in self.mistakes]
        place = games.index(game) if game in games else len(games)
        others = [each for each in self.mistakes if each.game != game]
        if game not in games:
            # Whoever makes a mistake again has not learnt its puzzle.
            self.due |= {each.key: self.turn for each in mistakes if each.key in self.solved}
        self.mistakes = [*others[:place], *mistakes, *others[place:]][-MOST_MISTAKES:]
