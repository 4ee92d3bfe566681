"""A lesson, played on the board."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Signal

from uttt_qt import wording
from uttt_qt.coach.course.lessons import LESSONS, RULES
from uttt_qt.coach.pictures import Picture, rows_at, threats_of
from uttt_qt.coach.plain import plain
from uttt_qt.coach.warnings import oversight
from uttt_qt.i18n import _
from uttt_qt.play.services import Services
from uttt_qt.rules import Mark, Move
from uttt_qt.session.course import Course
from uttt_qt.session.exercise import Stage
from uttt_qt.ui.board.coach_card import CoachCard
from uttt_qt.ui.board.pacer import Pacer
from uttt_qt.ui.board.state import send_of, state_of
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.banner import Choice
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.dots import Dots
from uttt_qt.ui.kit.widgets import STRETCH, column, row
from uttt_qt.ui.screens.board_screen import BoardScreen
from uttt_qt.ui.screens.screen import Section

# After so many wrong moves, the right one is ticked without being asked for.
_PATIENCE = 2


class LessonScreen(BoardScreen):
    section = Section.LEARN
    play_requested = Signal()

    def __init__(self, course: Course, services: Services) -> None:
        super().__init__(services.settings)
        self.course, self.dots = course, Dots(1, is_chosen_from=False)
        self.task, self.feedback = CoachCard(services.settings), CoachCard(services.settings)
        self.hint_button = Button(lambda: _("Hint"), self._hint, "link", "hint")
        top = row(self.dots, STRETCH, self.hint_button)
        self.lay_out(column(top, self.task, self.feedback, STRETCH, spacing=6))
        # Twice the usual pause: there is an outline to notice first.
        self._pacer = Pacer(self.board, services, course, pauses=2)
        self.board.chosen.connect(course.choose)
        course.changed.connect(self._refresh)
        follow_appearance(self, self._refresh)

    @property
    def hint(self) -> Callable[[], object] | None:
        return self._hint if self.course.is_asking else None

    def enter(self) -> None:
        self._refresh()
        self._pacer.follow()
        super().enter()

    def leave(self) -> None:
        self._pacer.stop()

    def _refresh(self) -> None:
        course, step, count = self.course, self.course.step, len(self.course.lesson.steps)
        state, is_replying = state_of(course.game), course.stage is Stage.REPLYING
        is_untouched = course.is_asking and not (course.played or course.wrong)
        threats = (
            threats_of(state.position, Mark.O) if step.shows_threats and is_untouched else None
        )
        task = (
            _("Right. Now win the game.") if course.played and not step.has_reply else step.task()
        )
        self.task.explain("" if course.is_over else task, threats)
        is_helped = course.is_asking and (course.help or course.misses >= _PATIENCE)
        ring = course.solutions[0] if is_helped else None
        picture = self._show_feedback(ring) or threats
        state = replace(
            state,
            # A board is outlined only while somebody is about to play in it.
            outlined=state.outlined and (course.takes_moves or is_replying),
            send=send_of(state.last_move, state.position)
            if state.last_move and not picture
            else None,
            picture=picture,
            ring=ring,
        )
        self.board.show_state(state, course.takes_moves)
        self.heading.setText(course.lesson.title())
        name = _("{number} of {total}", number=course.number + 1, total=count)
        done = course.number + course.is_over
        self.dots.show_steps(count, count if course.is_over else done, range(done), name)
        self.hint_button.setEnabled(course.is_asking)
        self.refreshed.emit()

    def _show_feedback(self, ring: Move | None) -> Picture | None:
        course, position = self.course, self.course.game.position
        if course.is_over:
            title = _("Lesson done") if course.is_finished else ""
            self.feedback.explain(
                course.step.success(), kind="hint", title=title, choices=self._ways_on()
            )
            self.feedback.buttons[0].setFocus()
            if not course.step.is_about_sending:
                return rows_at(course.task.start.position, course.played[0])
        elif not (wrong := course.wrong):
            self.feedback.explain(
                _("Play the ticked cell.") if ring else "", Picture(ring), kind="hint"
            )
        elif cause := wording.why_illegal(position, wrong):
            self.feedback.explain(cause, kind="notice")
        else:
            # In the lessons on the rules, nothing is at stake yet.
            seen = None if course.lesson in RULES else oversight(position, wrong)
            arrows = ((wrong, wrong.cell),) * course.step.is_about_sending
            picture = seen.picture if seen else Picture(wrong=wrong, arrows=arrows)
            text = plain(seen.reason) if seen else _("Try another cell.")
            self.feedback.explain(text, picture, kind="notice", title=_("Not quite"))
            return picture
        return None

    def _ways_on(self) -> list[Choice]:
        course = self.course
        if not course.is_finished:
            return [(_("Next"), self._then(course.next_step), "forward")]
        later = LESSONS[LESSONS.index(course.lesson) + 1 :]
        ways: list[Choice] = [
            (_("Next lesson"), self._then(lambda: course.open(later[0])), "forward")
        ] * bool(later)
        if course.lesson is RULES[-1]:
            return [(_("Play"), self.play_requested.emit, "start"), *ways]
        return [*ways, (_("Done"), self.go_back, "check")]

    def _then(self, action: Callable[[], object]) -> Callable[[], None]:
        def run() -> None:
            self.board.take_focus()
            action()

        return run

    def _hint(self) -> None:
        self.board.take_focus()
        self.course.hint()
