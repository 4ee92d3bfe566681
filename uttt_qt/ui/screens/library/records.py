"""The results against each level of the computer, and the level to try next."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from uttt_qt import wording
from uttt_qt.ai.levels import Level
from uttt_qt.i18n import _
from uttt_qt.rules import Mark
from uttt_qt.storage.lineup import computer_seat
from uttt_qt.storage.records import LevelRecords
from uttt_qt.ui.kit.banner import Banner
from uttt_qt.ui.kit.faces import Face
from uttt_qt.ui.kit.page import Scroller
from uttt_qt.ui.kit.widgets import STRETCH, Label, card, column, em, holder, row


class RecordsPanel(QWidget):
    level_requested = Signal(object)  # Level

    def __init__(self) -> None:
        super().__init__()
        self.suggestion = Banner(is_wide=True)
        self.tallies = {level: Label(kind="muted", wrap=False) for level in Level}
        self._rows: dict[Level, QWidget] = {}
        scope = Label(
            lambda: _(
                "All players together, in the games kept here. Progress has each player’s own."
            ),
            "muted",
        )
        lines = column(Label(lambda: _("Against the computer"), bold=True), scope, spacing=8)
        for level, tally in self.tallies.items():
            face = Face(em(1.8))
            face.show_seat(computer_seat(level), Mark.O)
            name = Label(partial(wording.level_name, level), wrap=False)
            self._rows[level] = holder(row(face, name, STRETCH, tally, spacing=12))
            lines.addWidget(self._rows[level])
        self.setLayout(column(self.suggestion, Scroller(column(card(lines, margin=16), STRETCH))))

    def show_records(self, records: LevelRecords) -> None:
        for level, tally in records.tallies.items():
            won, lost = tally.wins
            self._rows[level].setVisible(
                level in wording.named_levels() or won + lost + tally.draws > 0
            )
            self.tallies[level].setText(wording.results(won, tally.draws, lost))
        if harder := records.suggestion:
            text = _(
                "You are on a winning run. Try the next level: {level}.",
                level=wording.level_name(harder),
            )
            play = (_("Play"), lambda: self.level_requested.emit(harder), "up")
            self.suggestion.show_message(text, "hint", choices=[play])
        else:
            self.suggestion.show_message("")
