"""The tutorial's screen."""

from dataclasses import replace

from PySide6.QtCore import Signal

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.play.services import Services
from uttt_qt.session.tutorial import LESSONS, Tutorial
from uttt_qt.ui.board.pacer import Pacer
from uttt_qt.ui.board.state import send_of, state_of
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.banner import Banner, Choice
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.widgets import STRETCH, column
from uttt_qt.ui.screens.board_screen import BoardScreen
from uttt_qt.ui.screens.screen import Section


class TutorialScreen(BoardScreen):
    section = Section.LEARN
    finished = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__(services.settings)
        self.tutorial = Tutorial(services.engine, self)
        self.task, self.feedback = Banner(), Banner()
        self.skip_button = Button(lambda: _("Skip this lesson"), self._skip, "link")
        self.lay_out(column(self.task, self.feedback, self.skip_button, STRETCH))
        # Twice the usual pause: there is an outline to notice first.
        self._pacer = Pacer(self.board, services, self.tutorial, pauses=2)
        self.board.chosen.connect(self.tutorial.choose)
        self.tutorial.changed.connect(self._refresh)
        follow_appearance(self, self._refresh)

    def enter(self) -> None:
        if self.tutorial.is_last and self.tutorial.is_done:
            self.tutorial.go_to(0)
        self._refresh()
        self._pacer.follow()
        super().enter()

    def leave(self) -> None:
        self._pacer.stop()

    def _refresh(self) -> None:
        tutorial, lesson = self.tutorial, self.tutorial.lesson
        solutions = tutorial.solutions if tutorial.misses and tutorial.is_asking else []
        ring = solutions[0] if len(solutions) == 1 else None
        state = replace(state_of(tutorial.game), ring=ring)
        # A board is outlined only while somebody is about to play in it.
        is_outlined = state.outlined and (tutorial.takes_moves or tutorial.awaits_reply)
        send = send_of(state.last_move, state.position) if state.last_move else None
        self.board.show_state(replace(state, outlined=is_outlined, send=send), tutorial.takes_moves)
        self.heading.setText(
            _("Lesson {number} of {total}", number=tutorial.number + 1, total=len(LESSONS))
        )
        self.task.show_message(lesson.task(), "card", lesson.title())
        self.skip_button.setVisible(not (tutorial.is_done or tutorial.is_last))
        if tutorial.awaits_reply:
            self.feedback.show_message("")
        elif tutorial.is_done:
            onwards: Choice = (_("Play"), self.finished.emit, "start")
            onwards = onwards if tutorial.is_last else (_("Next"), self._next, "forward")
            self.feedback.show_message(lesson.success(), "hint", choices=[onwards])
            self.feedback.buttons[0].setFocus()
        elif tutorial.wrong:
            cause = wording.why_illegal(tutorial.game.position, tutorial.wrong)
            self.feedback.show_message(cause or _("Not quite. Try the ringed cell."))
        else:
            self.feedback.show_message("")

    def _skip(self) -> None:
        self.tutorial.skip()
        self.board.take_focus()

    def _next(self) -> None:
        self.board.take_focus()
        self.tutorial.go_to(self.tutorial.number + 1)
