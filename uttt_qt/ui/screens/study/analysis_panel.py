"""The winning chance of every legal move, the best line, and moves to try."""

from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox

from uttt_qt import wording
from uttt_qt.ai.levels import Level
from uttt_qt.ai.scores import Score
from uttt_qt.coach import words as coach_words
from uttt_qt.i18n import _, format_number, format_percent
from uttt_qt.model.study import Analysis
from uttt_qt.rules import Mark, Move
from uttt_qt.ui.board.look import Note, look_at
from uttt_qt.ui.kit.widgets import STRETCH, Button, Label, card, column, name_for_readers, row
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
    returned = Signal()

    def __init__(self, analysis: Analysis, level: Level) -> None:
        super().__init__()
        self._analysis = analysis
        self.verdict, self.line, self.tried = Label(bold=True), Label(), Label(kind="muted")
        key = Label(
            lambda: _(
                "Each cell shows the mover’s winning chance, a draw counting half. "
                "+3 is a proven win within 3 moves, −3 a proven loss, = a proven draw."
            ),
            "muted",
            scale=0.92,
        )
        self.back_button = Button(lambda: _("Undo"), analysis.take_back, "tool")
        self.return_button = Button(lambda: _("Back to the game"), self.returned.emit, "tool")
        self.level = QComboBox()
        self.level.addItems([wording.level_name(each) for each in Level])
        self.level.setCurrentIndex(list(Level).index(level))
        name_for_readers(self.level, lambda: _("Level"))
        self.play_button = Button(lambda: _("Play from here"), self._play, "primary")
        summary = card(column(self.verdict, self.line, self.tried, spacing=4))
        self.setLayout(
            column(
                summary,
                row(self.back_button, self.return_button),
                key,
                STRETCH,
                self.level,
                self.play_button,
            )
        )
        analysis.changed.connect(self.changed)

    def choose(self, move: Move) -> None:
        self._analysis.try_move(move)

    def refresh(self) -> None:
        analysis = self._analysis
        position, report, outcome = analysis.position, analysis.report, analysis.position.outcome
        self.look, self.takes_moves = look_at(analysis.variation), outcome is None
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
        tried = analysis.variation.events
        self.tried.show_text(_("You are trying: {moves}", moves=_notation(tried)) if tried else "")
        self.back_button.setEnabled(bool(tried))
        self.return_button.setEnabled(bool(tried))
        self.play_button.setEnabled(outcome is None)
        for index, level in enumerate(Level):
            self.level.setItemText(index, wording.level_name(level))

    def _play(self) -> None:
        self.play_requested.emit(self._analysis.position, list(Level)[self.level.currentIndex()])
