"""The rules and timers of one pair. A change is saved as it is made."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.options import PAIR_OPTIONS, PairOptions
from uttt_qt.players.lineup import Lineup, Starter
from uttt_qt.session.pair_choice import PairChoice
from uttt_qt.ui.dialogs.clock_option import ClockOption
from uttt_qt.ui.dialogs.head_start_option import HeadStartOption
from uttt_qt.ui.dialogs.option_rows import OptionRows
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.controls import Dropdown, OptionStore
from uttt_qt.ui.kit.page import Scroller
from uttt_qt.ui.kit.widgets import STRETCH, Item, Label, column, em, fit_to_screen, row


def _names(lineup: Lineup) -> tuple[str, str]:
    first, second = lineup.shown_pair
    if lineup.second.is_local_human or lineup.second.player:
        return first, second
    return first, _("The computer") if lineup.second.opponent else _("The guest")


def _starters(lineup: Lineup) -> dict[Starter, str]:
    return dict(zip(Starter, (*_names(lineup), _("Random")), strict=True))


def _title(lineup: Lineup | None) -> str:
    if lineup is None:
        return _("Rules for the tournament")
    first, second = lineup.shown_pair
    if lineup.second.opponent:
        return _("Rules for {name} against the computer", name=first)
    if not lineup.second.player and lineup.second.is_remote:
        return _("Rules for the games that {name} hosts", name=first)
    return _("Rules for {first} and {second}", first=first, second=second)


class RulesDialog(QDialog):
    def __init__(self, store: OptionStore, lineup: Lineup | None, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._store = store
        self.setWindowTitle(_title(lineup))
        title = Label(self.windowTitle, scale=1.2, bold=True)
        own: dict[str, QWidget] = {}
        if lineup:
            starters = partial(_starters, lineup)
            own["starter"] = Dropdown(store, "starter", PAIR_OPTIONS["starter"].title, starters)
        own["clock"] = ClockOption(store, _names(lineup) if lineup else None)
        names = [*own, *(name for name in PAIR_OPTIONS if name not in ("starter", "clock"))]
        self._rows = OptionRows(store, {name: PAIR_OPTIONS[name] for name in names}, own)
        self.controls, self.notes = self._rows.controls, self._rows.notes
        when = Label(lambda: _("Changes to the rules and the timer apply from the next game."))
        draws = Label(wording.draw_offer_note, "muted", scale=0.92)
        # Other pairs have it where their game is started.
        self.head_start: HeadStartOption | None = None
        if isinstance(store, PairChoice) and lineup and lineup.second.is_friend:
            self.head_start = HeadStartOption(store)
        evening: list[Item] = (
            [row(self.head_start.switch, STRETCH), self.head_start] if self.head_start else []
        )
        page = column(
            title, when, *evening, *self._rows.rows.values(), draws, STRETCH, spacing=12, margin=8
        )
        self.reset_button = Button(lambda: _("Standard rules"), self._reset, "", "rematch")
        self.close_button = Button(lambda: _("Close"), self.accept, "primary", "check")
        self.close_button.setDefault(True)
        foot = row(self.reset_button, STRETCH, self.close_button)
        self.setLayout(column(Scroller(page), foot, margin=12))
        fit_to_screen(self, em(34), em(33))
        store.changed.connect(self._refresh)
        follow_appearance(self, self._refresh)

    def _refresh(self) -> None:
        self._rows.refresh()
        if self.head_start:
            self.head_start.refresh()
        if isinstance(self._store, PairChoice) and self._store.head_start:
            self.controls["starter"].setEnabled(False)
            self.notes["starter"].show_text(_("Whoever has the head start plays X."))

    def _reset(self) -> None:
        more = ["even_it_out"] if self.head_start else []
        self._store.update(
            **{n: getattr(PairOptions(), n) for n in (*PAIR_OPTIONS, "second_clock", *more)}
        )
