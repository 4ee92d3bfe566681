"""Says what a puzzle asks for."""

from PySide6.QtCore import Signal

from uttt_qt.coach.puzzles import words as puzzle_words
from uttt_qt.coach.puzzles.bundled import HARDEST, Goal, Puzzle
from uttt_qt.coach.puzzles.choice import Source
from uttt_qt.coach.puzzles.record import Mistake
from uttt_qt.i18n import _
from uttt_qt.session.practice import Practice
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.board.state import BoardState
from uttt_qt.ui.kit.banner import Choice
from uttt_qt.ui.screens.study.exercise_panel import ExercisePanel
from uttt_qt.wording import rules_summary


class PuzzlePanel(ExercisePanel):
    done = Signal()

    def __init__(self, practice: Practice, settings: SettingsStore) -> None:
        super().__init__(practice, settings, practice.next)
        self._practice = practice

    def refresh(self) -> None:
        problem = self._practice.problem
        if isinstance(problem, Puzzle):
            self._show_puzzle(problem)
        elif problem:
            self._show_mistake(problem)
        elif self._practice.is_set_over:
            self._show_end()
        else:
            self._show_nothing()

    def _show_task(self, title: str, *sentences: str) -> None:
        repeat = [_("You have met this one before.")] * self._practice.is_repeat
        self.task.show_message(" ".join((*sentences, *repeat)), "card", title)

    def _show_puzzle(self, puzzle: Puzzle) -> None:
        practice = self._practice
        made = 0 if practice.is_over else len(practice.played) // 2
        self.heading = puzzle_words.task(puzzle, made)
        if puzzle.goal is Goal.WIN:
            left = puzzle.length - made
            task = _("Only one move keeps the win.") if left > 1 else _("Finish the game.")
            failure = _("That does not win")
        elif puzzle.goal is Goal.BEST:
            task, failure = _("One move is much stronger than the others."), ""
        else:
            task, failure = _("Every move but one loses."), _("That loses")
        level = _("Difficulty {number} of {total}", number=puzzle.difficulty, total=HARDEST)
        self._show_task(level, task)
        theme = _("Theme: {name}", name=puzzle_words.theme_name(puzzle.theme))
        self.show_exercise(failure=failure, theme=theme)

    def _show_mistake(self, mistake: Mistake) -> None:
        self.heading, rules = puzzle_words.task(mistake), mistake.position.rules
        task = _("You played the cell with the question mark.")
        variant = [f"({rules_summary(rules)})"] * bool(rules.draw_rules)
        self._show_task(_("From one of your games"), task, *variant)
        self.show_exercise(fault=mistake.played)

    def _show_end(self) -> None:
        practice, was_hidden = self._practice, self.task.buttons[1].isHidden()
        self.heading = _("Puzzles")
        text = _(
            "You solved {count} of {total}.",
            count=sum(practice.results),
            total=len(practice.results),
        )
        more = (_("Five more"), self.on_the_board(practice.begin_set), "puzzles")
        choices: list[Choice] = [(_("Done"), self.done.emit, "check"), more]
        self.task.show_message(text, "hint", _("End of the set"), choices)
        last = self.state.position
        self.show_exercise()
        self.state = BoardState(position=last, outlined=False)
        if was_hidden:
            self.task.buttons[0].setFocus()

    def _show_nothing(self) -> None:
        practice = self._practice
        self.heading, text = _("Puzzles"), _("You have solved all of these.")
        if practice.topic is Source.OWN and not practice.record.mistakes:
            text = _("Mistakes from your finished games will appear here.")
        widen = self.on_the_board(lambda: practice.choose_topic(Source.ALL))
        others = (_("All puzzles"), widen, "forward")
        self.task.show_message(text, "hint", choices=[others] * (practice.topic is not Source.ALL))
        self.show_exercise()
