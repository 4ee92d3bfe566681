"""The lesson that the seated player is taking."""

from PySide6.QtCore import QObject

from uttt_qt.coach.course.lessons import LESSONS, RULES, Lesson, LessonStep, next_lesson
from uttt_qt.coach.puzzles.bundled import parse_moves
from uttt_qt.play.services import Services
from uttt_qt.rules import Game, Move, Position, parse_position
from uttt_qt.session.exercise import Exercise, Task


def _task(step: LessonStep, start: Game) -> Task:
    if isinstance(step.goal, str):
        return Task(start, (parse_moves(step.goal),))
    position = start.position
    moves = [move for move in position.legal_moves if step.goal(position, move)]
    if step.has_reply:
        return Task(start, tuple((move, _reply(position.play(move))) for move in moves))
    return Task(start, tuple((move,) for move in moves))


def _reply(position: Position) -> Move:
    """O's answer, which sends X to another board where it can."""
    moves = position.legal_moves
    return next((move for move in moves if move.cell != move.board), moves[0])


class Course(Exercise):
    def __init__(self, services: Services, parent: QObject) -> None:
        super().__init__(services.engine, parent)
        self._services = services
        self.ended.connect(self._note_end)
        self.lesson = LESSONS[0]
        self._go_to(0)

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.number]

    @property
    def is_finished(self) -> bool:
        return self.is_over and self.number + 1 == len(self.lesson.steps)

    @property
    def takes_moves(self) -> bool:
        """Where the next step goes on from this one, a move on the board begins it."""
        goes_on = any(step.start is None for step in self.lesson.steps[self.number + 1 :][:1])
        return self.is_asking or (goes_on and self.is_over)

    @property
    def first_of_the_rules(self) -> Lesson:
        """That the player has not finished, or else the very first."""
        done = self._services.practice.record_of(self._services.player.id).lessons
        return next((each for each in RULES if each.key not in done), RULES[0])

    @property
    def advice(self) -> tuple[Lesson, bool]:
        """The lesson to take next, and whether the player's own mistakes call for it."""
        record = self._services.practice.record_of(self._services.player.id)
        return next_lesson(record.lessons, (why for why, _count in record.commonest_mistakes))

    def open(self, lesson: Lesson) -> None:
        """One that was left halfway goes on from there."""
        if lesson is not self.lesson or self.is_finished:
            self.lesson = lesson
            self._go_to(0)

    def next_step(self) -> None:
        self._go_to(self.number + 1)

    def choose(self, move: Move) -> None:
        """Any cell will do: one that the rules refuse is one more way to miss."""
        if self.is_over and self.takes_moves:
            self.next_step()
        super().choose(move)

    def _go_to(self, number: int) -> None:
        self.number = number
        start = self.step.start
        self.begin(_task(self.step, Game(parse_position(start)) if start else self.game))

    def _note_end(self) -> None:
        if self.is_finished:
            key = self.lesson.key
            self._services.practice.change(
                self._services.player.id, lambda record: record.note_lesson(key)
            )
