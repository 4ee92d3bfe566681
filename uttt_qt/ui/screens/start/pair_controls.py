"""How a pair will play: its rules, and a head start for the weaker if they want one."""

from PySide6.QtWidgets import QWidget

from uttt_qt.options import Opponent
from uttt_qt.play.services import Services
from uttt_qt.session.pair_choice import PairChoice
from uttt_qt.ui.dialogs.head_start_option import HeadStartOption
from uttt_qt.ui.dialogs.rules_button import RulesButton
from uttt_qt.ui.kit.widgets import STRETCH, column, row


class PairControls(QWidget):
    """`first` is any switches that stand before its own."""

    def __init__(self, services: Services, opponent: Opponent, *first: QWidget) -> None:
        super().__init__()
        pair = PairChoice(services, lambda: services.new_games.pair(opponent), self)
        self.rules = RulesButton(pair)
        self.head_start = HeadStartOption(pair)
        switches = self._switches = row(
            *first, self.head_start.switch, STRETCH, self.rules, spacing=14
        )
        self.setLayout(column(switches, self.head_start))

    def refresh(self) -> None:
        self.rules.refresh()
        self._switches.setStretchFactor(self.rules, 100 * self.rules.is_unusual)
        self.head_start.refresh()
