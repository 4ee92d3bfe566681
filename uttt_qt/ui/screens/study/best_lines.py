"""The engine's best lines, each to step through."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QSizePolicy, QWidget

from uttt_qt.coach import words as coach_words
from uttt_qt.engine.scores import Score
from uttt_qt.engine.ugi_client import Info
from uttt_qt.i18n import _, format_change, format_number, format_percent
from uttt_qt.rules import Mark, Move
from uttt_qt.session.study import Study
from uttt_qt.ui.board.state import CellNote
from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.buttons import Button, ButtonRow
from uttt_qt.ui.kit.widgets import Label, column, em, scaled_font

FEW_LINES, _LONGEST_LINE = 3, 12


def note_of(score: Score, mover: Mark) -> CellNote:
    if count := score.wins_in or score.loses_in:
        text = f"{'+' if score.wins_in else '−'}{format_number(count)}"
    else:
        # Only a proof is certain.
        text = "=" if score.is_proven_draw else format_percent(min(0.99, max(0.01, score.chance)))
    return CellNote(text, score.chance, coach_words.prospects(score, mover))


def outside_note(info: Info, mover: Mark) -> CellNote:
    """What another engine's score means is not known, so it is shown as it was given."""
    text = "" if info.score is None else "#" * info.is_mate + format_change(info.score)
    return CellNote(
        text,
        0.5,
        _("Its own score for {mark}: {score}", mark=mover.name, score=text) if text else "",
    )


class _LineButton(Button):
    """A line's score, and as many of its moves as there is room for."""

    def __init__(self, step_through: Callable[[Sequence[Move]], object]) -> None:
        super().__init__(None, lambda: step_through(self.moves), "link")
        self.moves: Sequence[Move] = ()
        self._score = ""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_line(self, moves: Sequence[Move], note: CellNote | None) -> None:
        self.moves, self._score = moves[:_LONGEST_LINE], note.text if note else ""
        said = _("Step through this line: {moves}", moves=" ".join(map(str, self.moves)))
        self.setText(f"{note.spoken} {said}" if note else said)
        self.setToolTip(note.spoken if note else "")
        self.setEnabled(note is not None)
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


class BestLines(QWidget):
    def __init__(self, study: Study) -> None:
        super().__init__()
        self._study, self._is_roomy = study, True
        self.think_button = Button(None, self._think_or_stop, "link")
        self.all_button = Button(None, study.changed.emit, "link")
        self.all_button.setCheckable(True)
        self.lines = [
            _LineButton(lambda moves: study.editor.preview(moves)) for _n in range(FEW_LINES)
        ]
        self._foot = ButtonRow([self.all_button, self.think_button], spacing=0)
        self._off = Label(lambda: _("The engine is switched off."), "muted", centred=True)
        self._off.setContentsMargins(0, 4, 0, 6)
        self.setLayout(column(*self.lines, self._foot, self._off, spacing=0))

    def set_roomy(self, is_roomy: bool) -> None:
        self._is_roomy = is_roomy
        self.refresh()

    def refresh(self) -> None:
        study, analysis = self._study, self._study.analysis
        mover, is_on = (
            study.model.cursor.node.position.turn,
            study.services.settings.values.engine_is_on,
        )
        shown = [
            ((it.move, *it.continuation), note_of(it.score, mover))
            for it in analysis.lines[:FEW_LINES]
        ] or [(info.moves, outside_note(info, mover)) for info in study.outside.lines]
        for place, button in enumerate(self.lines):
            button.show_line(*next(iter(shown[place:]), ((), None)))
            button.setVisible(is_on and (self._is_roomy or not place))
        self._off.setVisible(not is_on)
        self._foot.setVisible(is_on and not study.uses_outside)
        self.all_button.setText(_("Best moves") if self.all_button.isChecked() else _("All moves"))
        self.think_button.setText(_("Stop") if analysis.is_endless else _("Keep thinking"))

    def _think_or_stop(self) -> None:
        analysis = self._study.analysis
        (analysis.stop if analysis.is_endless else analysis.think_on)()
