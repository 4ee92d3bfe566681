"""Learn: the next lesson, a set of puzzles, and the whole course."""

from functools import partial

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QSizePolicy

from uttt_qt.coach.course.lessons import CHAPTERS, LESSONS, Lesson
from uttt_qt.i18n import Words, _
from uttt_qt.play.services import Services
from uttt_qt.session.course import Course
from uttt_qt.ui.kit.appearance import follow_appearance, theme
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.dots import paint_dot
from uttt_qt.ui.kit.page import Page
from uttt_qt.ui.kit.player_picker import PlayerPicker
from uttt_qt.ui.kit.widgets import STRETCH, Label, card, column, em, row, set_kind
from uttt_qt.ui.screens.screen import Screen, Section


class LessonButton(Button):
    def __init__(self, lesson: Lesson, screen: "LearnScreen") -> None:
        super().__init__(lesson.title, partial(screen.lesson_requested.emit, lesson), "link")
        self._number, self._is_next, self._is_done = LESSONS.index(lesson) + 1, False, False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_progress(self, is_next: bool, is_done: bool) -> None:
        self._is_next, self._is_done = is_next and not is_done, is_done
        self.setAccessibleDescription(_("Done") if is_done else _("Next lesson") if is_next else "")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(em(8), em(1.8))

    def texts(self) -> list[tuple[QRect, QFont, str]]:
        """The title, with the room that it has."""
        return [(self.rect().adjusted(em(2.1), 0, 0, 0), self.font(), self.words)]

    def _paint_label(self, painter: QPainter) -> None:
        side, ((area, font, title),) = em(1.35), self.texts()
        dot = self._mirrored(QRect(4, (self.height() - side) // 2, side, side))
        paint_dot(painter, QRectF(dot), self._number, self._is_next, self._is_done)
        painter.setFont(font)
        painter.setPen(theme().text)
        leading = Qt.AlignmentFlag.AlignLeading | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(self._mirrored(area), leading | Qt.TextFlag.TextDontClip, title)


class _Offer(QFrame):
    def __init__(self, button: Button) -> None:
        super().__init__()
        set_kind(self, "card")
        self.title, self.about = Label(scale=1.1, bold=True), Label(kind="muted", scale=0.9)
        words = column(STRETCH, self.title, self.about, STRETCH, spacing=0)
        self.setLayout(row(words, button, grow=words, margin=12))
        self._button = button

    def show_offer(self, title: str, about: str) -> None:
        self.title.setText(title)
        self.about.setText(about)
        self._button.setAccessibleDescription(f"{title}. {about}")


class LearnScreen(Screen):
    section = Section.LEARN
    lesson_requested = Signal(object)  # Lesson
    puzzles_requested = Signal()

    def __init__(self, course: Course, services: Services) -> None:
        super().__init__()
        self._course, self._services, self._columns = course, services, 0
        self.player = PlayerPicker()
        self.start_button = Button(lambda: _("Start"), self._start, "primary")
        self.solve_button = Button(lambda: _("Solve"), self.puzzles_requested.emit)
        self.lesson, self.puzzles = _Offer(self.start_button), _Offer(self.solve_button)
        self.buttons = {lesson.key: LessonButton(lesson, self) for lesson in LESSONS}
        self._cards = [self.lesson, self.puzzles, *(self._chapter(*each) for each in CHAPTERS)]
        self._grid = QGridLayout()
        self._grid.setSpacing(10)
        title = Label(lambda: _("Learn"), scale=1.5, bold=True)
        head = row(title, self.player, grow=title)
        body = column(head, self._grid, STRETCH, spacing=10)
        self.setLayout(column(Page(body, 46, 33)))
        self._arrange(2)
        self.player.chosen.connect(lambda chosen: services.players.seat("player1", chosen.name))
        services.players.changed.connect(self._refresh)
        follow_appearance(self, self._refresh)

    def enter(self) -> None:
        self._refresh()
        self.start_button.setFocus()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._arrange(2 if self.width() > em(32) else 1)

    def _chapter(self, title: Words, lessons: tuple[Lesson, ...]) -> QFrame:
        buttons = (self.buttons[lesson.key] for lesson in lessons)
        return card(column(Label(title, bold=True), *buttons, spacing=2))

    def _arrange(self, columns: int) -> None:
        if columns != self._columns:
            self._columns = columns
            for place, each in enumerate(self._cards):
                self._grid.removeWidget(each)
                self._grid.addWidget(each, *divmod(place, columns))
            self._grid.setColumnStretch(0, 1)
            self._grid.setColumnStretch(1, columns - 1)

    def _refresh(self) -> None:
        if not self.is_in_front:
            return
        services, (advised, is_called_for) = self._services, self._course.advice
        record = services.practice.record_of(services.player.id)
        self.player.show_players(services.roster.on_show(), services.player)
        about = _("Next lesson, chosen from your games") if is_called_for else _("Next lesson")
        if advised.key in record.lessons:
            about = _("You have finished the course! Take a lesson again.")
        self.lesson.show_offer(advised.title(), about)
        has_own = any(not record.has_tried(each.key) for each in record.mistakes)
        solved = _("Solved: {count}", count=len(record.solved))
        self.puzzles.show_offer(
            _("Five puzzles"), _("Some from your own games") if has_own else solved
        )
        for key, button in self.buttons.items():
            button.show_progress(key == advised.key, key in record.lessons)

    def _start(self) -> None:
        self.lesson_requested.emit(self._course.advice[0])
