"""A game's graph, accuracies and graded moves."""

from dataclasses import replace

from uttt_qt import wording
from uttt_qt.coach import words as coach_words
from uttt_qt.coach.reasons import Why
from uttt_qt.coach.review import SOUND, Grade, accuracy, turning_point
from uttt_qt.i18n import _, format_percent
from uttt_qt.model.study import Study
from uttt_qt.rules import Mark, Move
from uttt_qt.storage.lineup import Lineup
from uttt_qt.ui.board.look import look_at
from uttt_qt.ui.board.move_list import MoveList
from uttt_qt.ui.kit.banner import Banner
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.widgets import Label, LineLabel, column, em, row
from uttt_qt.ui.screens.study.graph import ChanceGraph
from uttt_qt.ui.screens.study.panel import StudyPanel


class ReviewPanel(StudyPanel):
    def __init__(self, study: Study) -> None:
        super().__init__()
        self._study, self._review = study, study.review
        self.graph, self.comment, self.moves = ChanceGraph(study.review), Banner(), MoveList()
        self._names = {mark: LineLabel() for mark in Mark}
        self.accuracies = {mark: Label(bold=True, wrap=False) for mark in Mark}
        self.turning_button = Button(
            lambda: _("Go to the turning point"), self._show_turning_point, "", "review"
        )
        self.run_button = Button(None, self._stop_or_go_on)
        layout = column(self.graph, spacing=6)
        for mark in Mark:
            line = row(self._names[mark], self.accuracies[mark])
            line.setStretch(0, 1)
            line.setContentsMargins(6, 0, 6, 0)
            layout.addLayout(line)
        for widget in (self.comment, self.moves, self.turning_button, self.run_button):
            layout.addWidget(widget, widget is self.moves)
        self.setLayout(layout)
        self.graph.count_chosen.connect(self._look_at)
        self.moves.count_chosen.connect(self._look_at)

    @property
    def lineup(self) -> Lineup:
        return self._study.model.lineup

    @property
    def shown(self) -> int:
        return min(self._study.model.cursor.depth, len(self._review.game.steps))

    def set_roomy(self, is_roomy: bool) -> None:
        self.graph.setFixedHeight(em(6 if is_roomy else 4.2))
        self.moves.set_roomy(is_roomy)

    def _look_at(self, count: int) -> None:
        self._study.model.look_at(count)

    def _grade_of(self, index: int) -> Grade | None:
        verdict = self._review.verdict(index)
        return verdict.grade if verdict else None

    @property
    def _turning_point(self) -> int | None:
        review, outcome = self._review, self._review.game.outcome
        if not review.is_complete:
            return None
        return turning_point(review.findings.values(), outcome.winner if outcome else None)

    def refresh(self) -> None:
        review, game, model = self._review, self._review.game, self._study.model
        verdict = review.verdict(self.shown - 1)
        better = verdict.best.move if verdict and verdict.grade not in SOUND else None
        self.look = replace(look_at(game, self.shown), ring=better)
        self.heading = wording.place_in_game(model.cursor.node.step, model.tip.step)
        self.graph.show_count(self.shown)
        self.moves.show_game(game, self.shown, self._grade_of)
        for mark in Mark:
            share = accuracy(review.findings.values(), mark) if review.is_complete else None
            self._names[mark].setText(
                _("{name} ({mark})", name=self.lineup.seat(mark).shown_name, mark=mark.name)
            )
            self._names[mark].setVisible(share is not None)
            self.accuracies[mark].show_text(
                "" if share is None else _("Accuracy {share}", share=format_percent(share))
            )
        self._show_comment()
        self.turning_button.setVisible(self._turning_point not in (None, self.shown - 1))
        self.run_button.setVisible(not review.is_complete)
        done = format_percent(len(review.findings) / (len(game.steps) + 1))
        self.run_button.setText(
            _("Stop reviewing ({share})", share=done) if review.is_running else _("Go on reviewing")
        )

    def _show_comment(self) -> None:
        index, verdict = self.shown - 1, self._review.verdict(self.shown - 1)
        step = self._review.game.steps[index] if self.shown else None
        if verdict:
            title = _(
                "{name}: {move}",
                name=coach_words.grade_name(verdict.grade),
                move=verdict.played.move,
            )
            is_told = verdict.grade is not Grade.GOOD or verdict.reason.why is Why.MISSED_WIN
            sentences = [coach_words.reason(verdict.reason)] * is_told
            if verdict.best != verdict.played:
                sentences.append(_("The best move was {move}.", move=verdict.best.move))
            if index == self._turning_point:
                sentences.append(_("This was the turning point."))
            self.comment.show_message(
                " ".join(sentences), "hint" if verdict.grade in SOUND else "notice", title
            )
        elif step and not isinstance(step.event, Move):
            name = self.lineup.seat(step.mover).shown_name
            self.comment.show_message(
                wording.step_notice(step, name), "card", wording.timeout_label()
            )
        else:
            self.comment.show_message("")

    def _show_turning_point(self) -> None:
        if (index := self._turning_point) is not None:
            self.moves.setFocus()
            self._look_at(index + 1)

    def _stop_or_go_on(self) -> None:
        (self._review.cancel if self._review.is_running else self._review.start)()
