"""The winning chance of every legal move, the best line, and moves to try."""

from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import Signal

from uttt_qt import wording
from uttt_qt.ai.levels import Level
from uttt_qt.ai.scores import Score
from uttt_qt.coach import words as coach_words
from uttt_qt.i18n import _, format_number, format_percent
from uttt_qt.model.study import Study
from uttt_qt.rules import Mark, Move
from uttt_qt.ui.board.look import Note, look_at_node
from uttt_qt.ui.kit.buttons import Button, ButtonRow
from uttt_qt.ui.kit.controls import Choices
from uttt_qt.ui.kit.widgets import STRETCH, Label, card, column
from uttt_qt.ui.screens.study.panel import StudyPanel

_LONGEST_LINE = 10


def _note(score: Score, mover: Mark) -> Note:
    if count := score.wins_in or score.loses_in:
        text = f"{'+' if score.wins_in else '−'}{format_number(count)}"
    else:
        # Only a proof is certain.
        text = "=" if score.is_proven_draw else format_percent(min(0.99, max(0.01, score.chance)))
    return Note(text, score.chance, coach_words.prospects(score, mover))


def _notation(moves: Iterable[object]) -> str:
    """With hyphens that do not break, so that no move is split between two lines."""
    return " ".join(map(str, moves)).replace("-", "\u2011")


class AnalysisPanel(StudyPanel):
    play_requested = Signal(object, object)  # Position, Level

    def __init__(self, study: Study, level: Level) -> None:
        super().__init__()
        self._study = study
        self.verdict, self.line, self.tried = Label(bold=True), Label(), Label(kind="muted")
        key = Label(
            lambda: _(
                "Each cell shows the mover’s winning chance, a draw counting half. "
                "+3 is a proven win within 3 moves, −3 a proven loss, = a proven draw."
            ),
            "muted",
            scale=0.92,
        )
        self.kept = Label(kind="muted")
        self.return_button = Button(lambda: _("Back to the game"), self._return, "", "undo")
        self.level = Choices(lambda: _("Level"))
        self.level.show_choices(
            [wording.level_name(each) for each in Level], list(Level).index(level)
        )
        self.play_button = Button(lambda: _("Play from here"), self._play, "primary", "start")
        summary = card(column(self.verdict, self.line, self.tried, self.kept, spacing=4))
        self.setLayout(
            column(
                summary,
                self.return_button,
                key,
                STRETCH,
                ButtonRow([self.level, self.play_button]),
            )
        )

    def choose(self, move: Move) -> None:
        self._study.model.try_move(move)

    def refresh(self) -> None:
        model, report = self._study.model, self._study.analysis.report
        node = model.cursor.node
        position, outcome = node.position, node.outcome
        self.look, self.takes_moves = look_at_node(node), outcome is None
        self.line.show_text("")
        if outcome:
            self.heading = wording.result_heading(outcome.winner.name if outcome.winner else None)
            self.verdict.setText(wording.ending(outcome))
        else:
            self.heading = wording.turn_heading(position.turn.name, position.required)
            self.verdict.setText(
                coach_words.prospects(report.best.score, position.turn)
                if report
                else _("Thinking…")
            )
        if report:
            notes = {line.move: _note(line.score, position.turn) for line in report.lines}
            self.look = replace(self.look, notes=notes, ring=report.best.move)
            moves = [report.best.move, *report.best.continuation][:_LONGEST_LINE]
            self.line.show_text(_("Best line: {moves}", moves=_notation(moves)))
        tried = model.events_off_the_game
        self.tried.show_text(_("You are trying: {moves}", moves=_notation(tried)) if tried else "")
        kept = [child.step.event for child in node.children if child.step]
        is_news = len(kept) > 1 or bool(kept and model.cursor.is_at_end)
        self.kept.show_text(_("Kept from here: {moves}", moves=_notation(kept)) if is_news else "")
        self.return_button.setVisible(bool(tried))
        self.play_button.setEnabled(outcome is None)
        for index, level in enumerate(Level):
            self.level.setItemText(index, wording.level_name(level))

    def _return(self) -> None:
        self._study.model.look_along(self._study.model.tip)

    def _play(self) -> None:
        position = self._study.model.cursor.node.position
        self.play_requested.emit(position, list(Level)[self.level.currentIndex()])
