"""Says by which rules a pair plays, and opens the place where they are changed."""

from uttt_qt import wording
from uttt_qt.i18n import _, join_facts
from uttt_qt.rules import Mark, Rules
from uttt_qt.session.pair_choice import DraftOptions, PairChoice
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.buttons import SummaryButton


class RulesButton(SummaryButton):
    def __init__(self, pair: PairChoice | DraftOptions) -> None:
        super().__init__(self._open)
        self._pair = pair
        pair.changed.connect(self.refresh)
        follow_appearance(self, self.refresh)

    def refresh(self) -> None:
        options, lineup = self._pair.values, self._pair.lineup()
        clocks = options.clocks(Mark.X)
        names = dict(zip(Mark, lineup.shown_pair, strict=True)) if lineup else {}
        self.is_unusual = bool(clocks) or options.rules != Rules()
        said = [wording.rules_summary(options.rules, clocks, names)]
        if isinstance(self._pair, PairChoice) and self._pair.lineup().second.is_friend:
            said += [_("Head start")] if self._pair.head_start else []
            self.is_unusual |= bool(said[1:])
        short = _("House rules") if self.is_unusual else _("Standard rules")
        self.show_summary(join_facts(said), short)

    def _open(self) -> None:
        from uttt_qt.ui.dialogs.rules import RulesDialog

        RulesDialog(self._pair, self._pair.lineup(), self.window()).open()
