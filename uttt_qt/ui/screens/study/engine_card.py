"""What the engine makes of a position: its verdict, and its best lines to step through."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QFrame, QSizePolicy

from uttt_qt import wording
from uttt_qt.coach import words as coach_words
from uttt_qt.engine.scores import Line, Score
from uttt_qt.i18n import _, format_number, format_percent
from uttt_qt.rules import Mark, Move
from uttt_qt.session.study import Study
from uttt_qt.ui.board.state import CellNote
from uttt_qt.ui.kit.appearance import follow_appearance, theme
from uttt_qt.ui.kit.buttons import Button, ButtonRow
from uttt_qt.ui.kit.widgets import Label, column, em, scaled_font, set_kind
from uttt_qt.ui.screens.study.chances_bar import ChancesBar

FEW_LINES, _LONGEST_LINE = 3, 12


def note_of(score: Score, mover: Mark) -> CellNote:
    if count := score.wins_in or score.loses_in:
        text = f"{'+' if score.wins_in else '−'}{format_number(count)}"
    else:
        # Only a proof is certain.
        text = "=" if score.is_proven_draw else format_percent(min(0.99, max(0.01, score.chance)))
    return CellNote(text, score.chance, coach_words.prospects(score, mover))


class _LineButton(Button):
    """A line's score, and as many of its moves as there is room for."""

    def __init__(self, step_through: Callable[[Sequence[Move]], object]) -> None:
        super().__init__(None, lambda: step_through(self.moves), "link")
        self.moves: Sequence[Move] = ()
        self._score = ""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_line(self, line: Line | None, mover: Mark) -> None:
        self.moves = (line.move, *line.continuation)[:_LONGEST_LINE] if line else ()
        self._score = note_of(line.score, mover).text if line else ""
        moves = " ".join(map(str, self.moves))
        said = _("Step through this line: {moves}", moves=moves)
        self.setText(f"{coach_words.prospects(line.score, mover)} {said}" if line else said)
        self.setEnabled(line is not None)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(em(8), em(1.3))

    def _paint_label(self, painter: QPainter) -> None:
        left = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        area, shown = self.rect().adjusted(em(2.9), 0, -2, 0), list(map(str, self.moves))
        while shown and self.fontMetrics().horizontalAdvance("  ".join(shown)) > area.width():
            shown.pop()
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        painter.setPen(QColor(theme().x))
        painter.drawText(area, left, "  ".join(shown))
        painter.setFont(scaled_font(bold=True))
        painter.setPen(QColor(theme().text))
        painter.drawText(self.rect().adjusted(4, 0, 0, 0), left, self._score)


class EngineCard(QFrame):
    def __init__(self, study: Study) -> None:
        super().__init__()
        set_kind(self, "card")
        self._study = study
        self.chances, self.effort = ChancesBar(), Label(kind="muted", scale=0.86, wrap=False)
        self.think_button = Button(None, self._think_or_stop, "link")
        self.all_button = Button(None, study.changed.emit, "link")
        self.all_button.setCheckable(True)
        self.lines = [
            _LineButton(lambda moves: study.editor.preview(moves)) for _n in range(FEW_LINES)
        ]
        self.effort.setContentsMargins(4, 0, 4, 0)
        foot = ButtonRow([self.all_button, self.think_button], spacing=0)
        self.setLayout(
            column(self.chances, *self.lines, self.effort, foot, spacing=0, margin=(7, 0, 7, 0))
        )
        follow_appearance(self, lambda: self.setToolTip(coach_words.key_to_scores()))

    def set_roomy(self, is_roomy: bool) -> None:
        for part in (*self.lines[1:], self.effort):
            part.setVisible(is_roomy)

    def refresh(self) -> None:
        analysis, node = self._study.analysis, self._study.model.cursor.node
        evaluation, lines, mover = analysis.evaluation, analysis.lines, node.position.turn
        if evaluation:
            self.chances.show_score(evaluation.best.score, mover)
        else:
            self.chances.show_text(wording.ending(node.outcome) if node.outcome else _("Thinking…"))
        for place, button in enumerate(self.lines):
            button.show_line(next(iter(lines[place:]), None), mover)
        depth = evaluation.depth if evaluation and not evaluation.best.score.proven else 0
        self.effort.setText(_("Depth {depth}", depth=depth) if depth else "")
        self.all_button.setText(_("Best moves") if self.all_button.isChecked() else _("All moves"))
        self.think_button.setText(_("Stop") if analysis.is_endless else _("Keep thinking"))

    def _think_or_stop(self) -> None:
        analysis = self._study.analysis
        (analysis.stop if analysis.is_endless else analysis.think_on)()
