"""The few moments that decided a game, one at a time."""

from dataclasses import replace

from PySide6.QtCore import Signal

from uttt_qt import wording
from uttt_qt.coach import words as coach_words
from uttt_qt.coach.course.lessons import Lesson, lesson_for
from uttt_qt.coach.plain import plain
from uttt_qt.coach.verdicts import SOUND, Verdict
from uttt_qt.i18n import _, format_percent, ngettext
from uttt_qt.session.study import Study
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.board.coach_card import CoachCard
from uttt_qt.ui.board.line_bar import LineBar
from uttt_qt.ui.board.state import state_along, state_of
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.dots import Dots
from uttt_qt.ui.kit.link_card import LinkCard
from uttt_qt.ui.kit.widgets import STRETCH, column, row
from uttt_qt.ui.screens.study.panel import StudyPanel
from uttt_qt.ui.screens.study.reading_pane import ReadingPane


class MomentsPanel(StudyPanel):
    retry_requested = Signal(int)
    lesson_requested = Signal(object)  # Lesson

    def __init__(self, study: Study, settings: SettingsStore) -> None:
        super().__init__()
        self._study = study
        self._lesson: Lesson | None = None
        self.dots, self.card, self.line_bar = Dots(1), CoachCard(settings), LineBar(study.playback)
        self.next_button = Button(lambda: _("Next"), self._show_next, "link", "forward")
        self.retry_button = Button(None, self._retry, "primary")
        self.show_button = Button(lambda: _("Show me what happened"), self._show_what_happened)
        self.lesson_card = LinkCard(None, ("learn", "x"), self._open_lesson)
        self.lesson_card.set_roomy(False)
        parts = (self.card, self.line_bar, self.retry_button, self.show_button, STRETCH)
        self._pane = ReadingPane(column(*parts, self.lesson_card, spacing=6))
        self.setLayout(column(row(self.dots, STRETCH, self.next_button), self._pane, spacing=4))
        self.dots.valueChanged.connect(study.show_moment)
        self.line_bar.closed.connect(self.close_line)

    def close_line(self) -> bool:
        was_active = self._study.playback.is_active
        self._study.playback.stop()
        if was_active:
            self.show_button.setFocus()
        return was_active

    def dismiss(self) -> None:
        self.close_line()

    def refresh(self) -> None:
        study, review, found = self._study, self._study.review, self._study.moments
        index = found[min(study.moment, len(found) - 1)] if found else -1
        verdict, is_showing = review.verdict(index), study.playback.is_active
        if verdict:
            self._show_moment(index, verdict, found)
        else:
            self._show_none()
        self._lesson = lesson_for(verdict.reason.cause.why) if verdict else None
        if self._lesson:
            self.lesson_card.setText(self._lesson.title())
        self.lesson_card.show_about(_("A lesson on this"))
        self.lesson_card.setVisible(self._lesson is not None)
        self.dots.setVisible(len(found) > 1)
        self.next_button.setVisible(study.moment + 1 < len(found))
        self.retry_button.setVisible(verdict is not None and verdict.grade not in SOUND)
        self.show_button.setVisible(verdict is not None and not is_showing)
        self.line_bar.refresh()
        self._pane.settle()

    def _show_moment(self, index: int, verdict: Verdict, found: list[int]) -> None:
        study, review = self._study, self._study.review
        names, picture = study.model.lineup.shown_names, review.picture(index)
        is_good, playback = verdict.grade in SOUND, study.playback
        self.heading = ngettext(
            "{count} moment decided this game", "{count} moments decided this game", len(found)
        )
        name, mark = names[verdict.mover], verdict.mover.name
        grade, number = coach_words.verdict_name(verdict), review.game.steps[index].number
        self.card.explain(
            plain(verdict.reason, names),
            picture,
            coach_words.against(verdict),
            title=_("Well played, {name} ({mark})", name=name, mark=mark)
            if is_good
            else _("{grade}: {name}, move {number}", grade=grade, name=name, number=number),
            tone="good" if is_good else "error",
            better="" if is_good else coach_words.better(verdict),
        )
        self.retry_button.setText(coach_words.retry_label(picture))
        if playback.is_active:
            state = state_along(playback.line, playback.shown)
            state = replace(state, fault=None if is_good else verdict.played.move)
        else:
            state = state_of(review.game, index)
            state = replace(state, picture=picture, outlined=False, last_move=None)
        self.state = replace(state, coordinates=self.card.shows_details)
        place = _("{number} of {total}", number=study.moment + 1, total=len(found))
        self.dots.show_steps(len(found), study.moment, range(study.moment), place)

    def _show_none(self) -> None:
        review, model = self._study.review, self._study.model
        self.state = state_of(review.game)
        self.heading = wording.place_in_game(model.tip.step, model.tip.step)
        if review.is_complete:
            self.card.explain(_("No single move decided this game."))
        else:
            done = format_percent(len(review.findings) / (len(review.game.steps) + 1))
            self.card.explain(_("The coach is looking at the game…"))
            self.card.aside.show_text(done)

    def _show_next(self) -> None:
        self._study.show_moment(self._study.moment + 1)

    def _retry(self) -> None:
        self.retry_requested.emit(self._study.moments[self._study.moment])

    def _show_what_happened(self) -> None:
        self._study.show_what_happened()
        self.line_bar.forward_button.setFocus()

    def _open_lesson(self) -> None:
        self.lesson_requested.emit(self._lesson)
