"""Says by which rules a pair plays, and opens the place where they are changed."""

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.rules import Rules
from uttt_qt.session.pair_choice import PairChoice
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.buttons import SummaryButton


class RulesButton(SummaryButton):
    def __init__(self, pair: PairChoice) -> None:
        super().__init__(self._open)
        self._pair = pair
        pair.changed.connect(self.refresh)
        follow_appearance(self, self.refresh)

    def refresh(self) -> None:
        options, lineup = self._pair.values, self._pair.lineup()
        clocks = options.clocks(lineup.first_mark)
        short = _("House rules") if clocks or options.rules != Rules() else _("Standard rules")
        self.show_summary(wording.rules_summary(options.rules, clocks, lineup.shown_names), short)

    def _open(self) -> None:
        from uttt_qt.ui.dialogs.rules import RulesDialog

        RulesDialog(self._pair, self._pair.lineup(), self.window()).open()
