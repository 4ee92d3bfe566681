"""Chooses a pair's whole-game clocks: a usual one or their own, and one each if they like."""

from functools import partial

from PySide6.QtCore import QLocale, QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from uttt_qt import wording
from uttt_qt.i18n import Words, _
from uttt_qt.rules.time_control import TimeControl, parse_time_control
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.controls import Choices, OptionStore
from uttt_qt.ui.kit.widgets import CENTRE, Label, column, holder, name_for_readers, row

_USUAL = (None, TimeControl(180, 2), TimeControl(300), TimeControl(600, 5))
_FIRST_OF_ONES_OWN = TimeControl(900, 10)
_MOST_MINUTES, _MOST_INCREMENT = 180, 60


class ClockField(QWidget):
    chosen = Signal(str)

    def __init__(self, name: Words) -> None:
        super().__init__()
        self.title, self.choices = Label(name), Choices(name)
        self.minutes = QSpinBox(minimum=1, maximum=_MOST_MINUTES)
        self.increment = QSpinBox(maximum=_MOST_INCREMENT)
        boxes = {
            self.minutes: lambda: _("Minutes"),
            self.increment: lambda: _("Seconds added a move"),
        }
        for box, words in boxes.items():
            name_for_readers(box, words)
            box.setAlignment(CENTRE)
            # The app's digits are the same in every language.
            box.setLocale(QLocale.c())
            box.valueChanged.connect(self._choose_own)
        self._own = holder(
            row(*(column(Label(w, "muted"), b, spacing=2) for b, w in boxes.items()))
        )
        self._is_own = False
        self.setLayout(column(self.title, self.choices, self._own, spacing=4))
        self.choices.activated.connect(self._choose)

    def show_clock(self, stated: str) -> None:
        control = parse_time_control(stated)
        self._is_own = control is not None and (self._is_own or control not in _USUAL)
        texts = [wording.time_control(each) if each else _("No timer") for each in _USUAL]
        place = len(_USUAL) if self._is_own else _USUAL.index(control)
        self.choices.show_choices([*texts, _("Your own")], place)
        self._own.setVisible(self._is_own)
        base, increment = control or _FIRST_OF_ONES_OWN
        for box, value in ((self.minutes, base // 60), (self.increment, increment)):
            if box.value() != value:
                with QSignalBlocker(box):
                    box.setValue(value)

    def _choose(self, place: int) -> None:
        self._is_own = place == len(_USUAL)
        if self._is_own:
            self._choose_own()
        else:
            self.chosen.emit(str(_USUAL[place] or ""))

    def _choose_own(self) -> None:
        self.chosen.emit(str(TimeControl(60 * self.minutes.value(), self.increment.value())))


class ClockOption(QWidget):
    """Without `names`, both sides always have the same."""

    def __init__(self, store: OptionStore, names: tuple[str, str] | None) -> None:
        super().__init__()
        self._store = store
        self.first, self.second = (ClockField(partial(str, name)) for name in names or ("", ""))
        self.apart = QCheckBox()
        self.setLayout(column(self.first, self.second, self.apart, spacing=6))
        self.apart.setVisible(names is not None)
        self.first.chosen.connect(lambda stated: store.update(clock=stated))
        self.second.chosen.connect(lambda stated: store.update(second_clock=stated))
        self.apart.clicked.connect(
            lambda is_on: store.update(second_clock=store.values.clock if is_on else None)
        )
        store.changed.connect(self._refresh)
        follow_appearance(self, self._refresh)

    def _refresh(self) -> None:
        options = self._store.values
        is_apart = options.second_clock is not None
        self.apart.setText(_("A different time for each"))
        self.apart.setChecked(is_apart)
        self.first.title.setVisible(is_apart)
        name = self.first.title.text() if is_apart else _("Time for the whole game")
        self.first.choices.setAccessibleName(name)
        self.first.show_clock(options.clock)
        self.second.setVisible(is_apart)
        self.second.show_clock(options.second_clock or "")
