"""The tutorial's screen."""

from dataclasses import replace

from PySide6.QtCore import QTimer, Signal

from uttt_qt.i18n import _
from uttt_qt.model.tutorial import LESSONS, Tutorial
from uttt_qt.play.services import Services
from uttt_qt.ui.board.look import look_at
from uttt_qt.ui.kit.appearance import live
from uttt_qt.ui.kit.banner import Banner
from uttt_qt.ui.kit.widgets import STRETCH, Button, column
from uttt_qt.ui.screens.board_screen import BoardScreen


class TutorialScreen(BoardScreen):
    finished = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__(services.settings)
        self.tutorial = Tutorial(self)
        self.task, self.feedback = Banner(), Banner()
        self.leave_button = Button(lambda: _("Leave the tutorial"), self.home_requested.emit)
        panel = column(self.task, self.feedback, STRETCH, self.leave_button)
        panel.setContentsMargins(0, self.home_button.height() + 7, 0, 0)
        self.lay_out(panel)
        # Twice the usual pause: there is an outline to notice first.
        self._reply = QTimer(self, singleShot=True, interval=round(services.reply_pause * 2000))
        self._reply.timeout.connect(self.tutorial.reply)
        self.board.chosen.connect(self.tutorial.choose)
        self.tutorial.changed.connect(self._refresh)
        self.tutorial.stepped.connect(self.board.animate)
        live(self, self._refresh)

    def enter(self) -> None:
        self.tutorial.go_to(0)

    def leave(self) -> None:
        self._reply.stop()

    def _refresh(self) -> None:
        tutorial, lesson = self.tutorial, self.tutorial.lesson
        solutions = tutorial.solutions if tutorial.has_missed and not tutorial.is_done else []
        ring = solutions[0] if len(solutions) == 1 else None
        self.board.show_look(replace(look_at(tutorial.game), ring=ring), not tutorial.is_done)
        self.heading.setText(
            _("Lesson {number} of {total}", number=tutorial.number + 1, total=len(LESSONS))
        )
        self.task.show_message(lesson.task(), "card", lesson.title())
        if tutorial.awaits_reply:
            self.feedback.show_message("")
            self._reply.start()
        elif tutorial.is_done:
            is_last = tutorial.number + 1 == len(LESSONS)
            onwards = (_("Play"), self.finished.emit) if is_last else (_("Next"), self._next)
            self.feedback.show_message(lesson.success(), "hint", choices=[onwards])
            self.feedback.buttons[0].setFocus()
        else:
            self.feedback.show_message(tutorial.correction() if tutorial.correction else "")

    def _next(self) -> None:
        self.board.take_focus()
        self.tutorial.go_to(self.tutorial.number + 1)
