"""A player's card: mark, name, status, countdown and score."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from uttt_qt import wording
from uttt_qt.i18n import _, format_number, ngettext
from uttt_qt.play.table import Table
from uttt_qt.rules import Mark
from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.art import MarkIcon
from uttt_qt.ui.kit.strokes import FULL_CIRCLE, inset, pen, smooth_painter
from uttt_qt.ui.kit.widgets import CENTRE, Label, LineLabel, column, em, row, scaled_font, set_kind


def seconds_left(seconds: float) -> str:
    return ngettext("{count} second left", "{count} seconds left", math.ceil(seconds))


class CountdownRing(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(em(2.4), em(2.4))
        self.seconds, self.share, self.is_warning = 0, 1.0, False
        self._mark = Mark.X

    def show_time(self, mark: Mark, left: float, total: float, warn: bool) -> None:
        self._mark, self.seconds, self.share, self.is_warning = (
            mark,
            math.ceil(left),
            left / total,
            warn,
        )
        if self.accessibleName() != (name := seconds_left(left)):
            self.setAccessibleName(name)
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        colours, area = theme(), inset(QRectF(self.rect()), 3)
        # The warning is a thicker ring on a filled face as well as a colour.
        width = 5 if self.is_warning else 3
        with smooth_painter(self) as painter:
            painter.setPen(pen(colours.line, width))
            painter.setBrush(colours.tint(colours.danger, 0.2 if self.is_warning else 0))
            painter.drawEllipse(area)
            painter.setPen(
                pen(colours.danger if self.is_warning else colours.mark(self._mark), width)
            )
            painter.drawArc(area, 90 * 16, -round(FULL_CIRCLE * self.share))
            painter.setPen(QColor(colours.text))
            painter.setFont(scaled_font(0.9, bold=True))
            painter.drawText(area, CENTRE, format_number(self.seconds))


class PlayerCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.icon = MarkIcon(em(1.7))
        self.name = LineLabel(bold=True)
        self.status = LineLabel("muted", scale=0.92)
        self.ring = CountdownRing()
        self.score = Label(scale=1.6, bold=True, wrap=False)
        layout = row(
            self.icon, column(self.name, self.status, spacing=1), self.ring, self.score, spacing=10
        )
        layout.setStretch(1, 1)
        layout.setContentsMargins(12, 8, 14, 8)
        self.setLayout(layout)
        self.setMinimumHeight(self.ring.height() + 20)

    def show_player(self, table: Table, person: int) -> None:
        mark = table.lineup.marks[person]
        seat, game, tally = table.lineup.seat(mark), table.game, table.score.tally
        is_to_move = not game.outcome and game.position.turn is mark
        has_won = game.outcome is not None and game.outcome.winner is mark
        facts = (
            [wording.level_name(seat.level)]
            if seat.level
            else [seat.opponent] * bool(seat.opponent)
        )
        if has_won:
            facts.append(_("Winner"))
        elif is_to_move and not table.pause:
            facts.append(_("Your turn") if seat.is_local_human else _("Thinking…"))
        if shots := tally.shots[person]:
            facts.append(ngettext("{count} shot", "{count} shots", shots))
        set_kind(self, mark.value if is_to_move or has_won else "card")
        self.icon.show_mark(mark)
        self.name.setText(seat.shown_name)
        self.status.show_text(" · ".join(facts))
        self.score.setText(format_number(tally.wins[person]))
        self.score.setAccessibleName(ngettext("{count} win", "{count} wins", tally.wins[person]))
        self.show_clock(table, person)

    def show_clock(self, table: Table, person: int) -> None:
        mark, clock = table.lineup.marks[person], table.clock
        is_timed = clock.total > 0 and table.game.position.turn is mark
        self.ring.setVisible(is_timed)
        if is_timed:
            self.ring.show_time(mark, clock.remaining, clock.total, clock.is_nearly_up)
