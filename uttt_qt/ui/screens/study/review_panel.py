"""A game's graph, accuracies and graded moves, and what the coach says of the move on show."""

from dataclasses import replace

from PySide6.QtCore import QEvent, Signal

from uttt_qt import wording
from uttt_qt.coach.review import accuracy, turning_point
from uttt_qt.coach.verdicts import SOUND, Grade
from uttt_qt.i18n import _, format_percent
from uttt_qt.players.lineup import Lineup
from uttt_qt.rules import Mark, Move
from uttt_qt.session.study import Study
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.board.line_bar import LineBar
from uttt_qt.ui.board.move_list import MoveList
from uttt_qt.ui.board.state import BoardState, state_along, state_of
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.widgets import Label, LineLabel, column, row
from uttt_qt.ui.screens.study.chances_bar import ChancesBar
from uttt_qt.ui.screens.study.graph import ChanceGraph
from uttt_qt.ui.screens.study.panel import StudyPanel
from uttt_qt.ui.screens.study.reading_pane import ReadingPane
from uttt_qt.ui.screens.study.verdict_card import VerdictCard

_FEWEST_ROWS = 3


class ReviewPanel(StudyPanel):
    retry_requested = Signal(int)

    def __init__(self, study: Study, settings: SettingsStore) -> None:
        super().__init__()
        self._study, self._review, self._is_roomy = study, study.review, True
        self.graph, self.moves = ChanceGraph(study.review), MoveList()
        self.chances = ChancesBar()
        self.comment = VerdictCard(
            settings, self._show_line, lambda: self.retry_requested.emit(self.shown - 1)
        )
        self.line_bar = LineBar(study.playback)
        self._names = {mark: LineLabel() for mark in Mark}
        self.accuracies = {mark: Label(bold=True, wrap=False) for mark in Mark}
        self.turning_button = Button(
            lambda: _("Go to the turning point"), self._show_turning_point, "", "review"
        )
        self.error_button = Button(lambda: _("Next mistake"), self._show_next_error)
        self.run_button = Button(None, self._stop_or_go_on)
        upper = column(self.graph, self.chances, spacing=6)
        for mark in Mark:
            line = row(self._names[mark], self.accuracies[mark])
            line.setStretch(0, 1)
            line.setContentsMargins(6, 0, 6, 0)
            upper.addLayout(line)
        for widget in (self.run_button, self.turning_button, self.comment):
            upper.addWidget(widget)
        upper.addStretch()
        # In a low window this part scrolls, so that the list of moves keeps its rows.
        self._upper, self._scrolled_for = ReadingPane(upper), 0
        layout = column(self._upper, self.moves, spacing=6)
        layout.setStretch(0, 1000)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._upper.verticalScrollBar().rangeChanged.connect(self._scroll_to_comment)
        self.graph.count_chosen.connect(self._go_to)
        self.moves.count_chosen.connect(self._go_to)
        self.line_bar.closed.connect(self.close_line)

    @property
    def lineup(self) -> Lineup:
        return self._study.model.lineup

    @property
    def shown(self) -> int:
        return min(self._study.model.cursor.depth, len(self._review.game.steps))

    def set_roomy(self, is_roomy: bool) -> None:
        self._is_roomy = is_roomy
        self.graph.set_roomy(is_roomy)
        self.chances.setVisible(is_roomy)
        self.moves.set_roomy(is_roomy)
        self.moves.ensurePolished()
        self.moves.setMinimumHeight(self.moves.height_for(_FEWEST_ROWS))
        self._show_summary()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self._fit_upper_part()
        return super().event(event)

    def _fit_upper_part(self) -> None:
        content = self._upper.content
        height = content.heightForWidth(self.width())
        self._upper.setMaximumHeight(height if height > 0 else content.sizeHint().height())

    def _scroll_to_comment(self) -> None:
        """The graph gives way to the reason of an error."""
        self._scrolled_for = self.shown
        self._upper.verticalScrollBar().setValue(self.comment.y() if self._is_error else 0)

    def close_line(self) -> bool:
        was_active = self._study.playback.is_active
        if was_active:
            self.moves.setFocus()
            self._study.playback.stop()
        return was_active

    def dismiss(self) -> None:
        self.close_line()

    def _show_line(self, is_better: bool) -> None:
        self._study.show_line(self.shown - 1, is_better)
        self.line_bar.forward_button.setFocus()

    def _go_to(self, count: int) -> None:
        self._study.model.look_at(count)

    def _grade_of(self, index: int) -> Grade | None:
        """Where every move loses, none earns praise."""
        verdict = self._review.verdict(index)
        return verdict.grade if verdict and not verdict.is_lost else None

    @property
    def _is_error(self) -> bool:
        return self._grade_of(self.shown - 1) not in (None, *SOUND)

    @property
    def _turning_point(self) -> int | None:
        review, outcome = self._review, self._review.game.outcome
        if not review.is_complete:
            return None
        return turning_point(review.findings.values(), outcome.winner if outcome else None)

    def _state(self) -> BoardState:
        verdict, playback = self._review.verdict(self.shown - 1), self._study.playback
        if not playback.is_active:
            picture = self._review.picture(self.shown - 1)
            state = state_of(self._review.game, self.shown)
            state = replace(state, picture=picture, outlined=state.outlined and not self._is_error)
        else:
            state = state_along(playback.line, playback.shown)
        if not (verdict and self._is_error):
            return state
        # Further on in a line, either cell may be taken by some other move.
        played, best = (
            move if state.numbers.get(move, 1) == 1 else None
            for move in (verdict.played.move, verdict.best.move)
        )
        return replace(state, fault=played, ring=best)

    def refresh(self) -> None:
        review, game, model = self._review, self._review.game, self._study.model
        self.state = self._state()
        if self.line_bar.has_focus and not self._study.playback.is_active:
            self.moves.setFocus()
        self.heading = wording.place_in_game(model.cursor.node.step, model.tip.step)
        self.graph.show_count(self.shown)
        self.moves.show_game(game, self.shown, self._grade_of)
        self._show_chances()
        self._show_summary()
        self._show_comment()
        self.state = replace(self.state, coordinates=self.comment.shows_details)
        self.error_button.setEnabled(not review.is_complete or self._next_error is not None)
        self.run_button.setVisible(not review.is_complete)
        done = format_percent(len(review.findings) / (len(game.steps) + 1))
        self.run_button.setText(
            _("Stop reviewing ({share})", share=done) if review.is_running else _("Go on reviewing")
        )
        self._upper.settle()
        self._fit_upper_part()
        if self.shown != self._scrolled_for:
            self._scroll_to_comment()

    def _show_chances(self) -> None:
        game, finding = self._review.game, self._review.findings.get(self.shown)
        position = game.position_after(self.shown)
        if position.outcome:
            self.chances.show_text(wording.ending(position.outcome))
        elif finding and finding.evaluation:
            self.chances.show_score(finding.evaluation.best.score, position.turn)
        else:
            self.chances.show_text(_("Thinking…") if self._review.is_running else "")

    def _show_summary(self) -> None:
        """A low window has room for it only at either end of the game."""
        review = self._review
        is_at_an_end = self.shown in (0, len(review.game.steps)) and not self._is_error
        are_shown = review.is_complete and (self._is_roomy or is_at_an_end)
        has_turn = are_shown and self._turning_point is not None
        self.turning_button.setVisible(has_turn and not self._is_error)
        for mark in Mark:
            share = accuracy(review.findings.values(), mark) if are_shown else None
            self._names[mark].setText(
                _("{name} ({mark})", name=self.lineup.shown_names[mark], mark=mark.name)
            )
            self._names[mark].setVisible(share is not None)
            self.accuracies[mark].show_text(
                "" if share is None else _("Accuracy {share}", share=format_percent(share))
            )

    def _show_comment(self) -> None:
        index, verdict = self.shown - 1, self._review.verdict(self.shown - 1)
        step = self._review.game.steps[index] if self.shown else None
        if verdict and (picture := self._review.picture(index)):
            steps = self._study.playback.line.steps
            self.comment.show_verdict(
                verdict,
                picture,
                self.lineup.shown_names,
                is_turning_point=index == self._turning_point,
                can_retry=self._review.is_complete,
                on_show=steps[0].event if steps else None,
            )
            return
        if step and not isinstance(step.event, Move):
            name = self.lineup.shown_names[step.mover]
            self.comment.explain(wording.step_notice(step, name), title=wording.timeout_label())
        else:
            self.comment.explain()

    @property
    def _next_error(self) -> int | None:
        """After the last comes the first again."""
        errors = self._review.errors_of(list(Mark))
        return next((index for index in errors if index >= self.shown), next(iter(errors), None))

    def _show_next_error(self) -> None:
        if (index := self._next_error) is not None:
            self._go_to(index + 1)

    def _show_turning_point(self) -> None:
        if (index := self._turning_point) is not None:
            self.moves.setFocus()
            self._go_to(index + 1)

    def _stop_or_go_on(self) -> None:
        (self._review.cancel if self._review.is_running else self._review.start)()
