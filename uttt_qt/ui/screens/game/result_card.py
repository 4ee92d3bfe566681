"""The end of a game: who won, a short shower of confetti, and what to do next."""

import random
from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QFrame

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.play.live_game import LiveGame
from uttt_qt.players.lineup import Lineup
from uttt_qt.rules import Outcome
from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.banner import Choice, ChoiceButtons
from uttt_qt.ui.kit.buttons import ButtonRow
from uttt_qt.ui.kit.speech import announce
from uttt_qt.ui.kit.strokes import smooth_painter
from uttt_qt.ui.kit.widgets import Label, LineLabel, column, set_kind
from uttt_qt.ui.screens.game.rating_strip import RatingStrip

_PIECES, _MILLISECONDS, _MOST_CHOICES = 46, 1900, 4


def is_won_here(outcome: Outcome, lineup: Lineup) -> bool:
    return outcome.winner is not None and lineup.seat(outcome.winner).is_local_human


def result_title(outcome: Outcome, lineup: Lineup) -> str:
    """Said to whoever is at this screen."""
    if outcome.winner is None:
        return _("It’s a draw")
    name = lineup.shown_names[outcome.winner]
    if lineup.second.is_local_human:
        return _("{name} wins!", name=name)
    return _("You win!") if is_won_here(outcome, lineup) else _("{name} wins", name=name)


class ResultCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.title = LineLabel(scale=2, bold=True, centred=True)
        self.text = Label(kind="muted", centred=True)
        self.buttons = ChoiceButtons(_MOST_CHOICES)
        self._others = ButtonRow(self.buttons[1:3])
        self.rating = RatingStrip()
        self._column = column(
            self.title,
            self.text,
            self.rating,
            self.buttons[0],
            self._others,
            self.buttons[3],
            spacing=6,
        )
        self.setLayout(self._column)
        self.confetti = QVariantAnimation(
            self, startValue=0.0, endValue=1.0, duration=_MILLISECONDS
        )
        self.confetti.valueChanged.connect(lambda _time: self.update())
        self.hide()

    def set_roomy(self, is_roomy: bool) -> None:
        self._column.setContentsMargins(12, 22 if is_roomy else 6, 12, 10)
        self.text.setContentsMargins(0, 0, 0, 8 if is_roomy else 0)
        self.rating.set_roomy(is_roomy)

    def show_result(self, outcome: Outcome, live: LiveGame, choices: Sequence[Choice]) -> None:
        lineup, how = live.lineup, wording.ending(outcome, live.lineup.shown_names)
        if live.rater.is_first_win:
            how = _("Your first win at this level.")
        said = (result_title(outcome, lineup), how)
        self.rating.show_game(live)
        is_new = self.isHidden() or said != (self.title.text(), self.text.text())
        set_kind(self, f"{outcome.winner.value}-card" if outcome.winner else "card")
        set_kind(self.title, outcome.winner.value if outcome.winner else "")
        self.title.setText(said[0])
        self.text.setText(said[1])
        self.buttons.show_choices(choices)
        self._others.arrange()
        self.show()
        if is_new:
            announce(self, " ".join([*said, self.rating.spoken]).strip())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.confetti.state() != QVariantAnimation.State.Running:
            return
        colours, time, rng = theme(), self.confetti.currentValue(), random.Random(1)
        with smooth_painter(self) as painter:
            painter.setClipRect(self.rect().adjusted(4, 3, -4, -3))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setOpacity(min(1, 4 * (1 - time)))
            for piece in range(_PIECES):
                across, drift, fall, spin = (rng.random() for _trait in range(4))
                painter.setBrush(QColor((colours.x, colours.o, colours.hint)[piece % 3]))
                painter.resetTransform()
                painter.translate(
                    self.width() * (across + (drift - 0.5) * time / 3),
                    self.height() * (time * (0.45 + 0.7 * fall) - 0.3 * spin),
                )
                painter.rotate(360 * (spin + time * (drift - 0.5) * 4))
                painter.drawRoundedRect(QRectF(-5, -2, 10, 4), 2, 2)
