"""What costs you games: a player's commonest kinds of mistake, each with Practise."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from uttt_qt.coach import words as coach_words
from uttt_qt.coach.reasons import Why
from uttt_qt.i18n import _, format_number
from uttt_qt.storage.practice import PracticeStore
from uttt_qt.ui.kit.appearance import follow_appearance, theme
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.strokes import smooth_painter
from uttt_qt.ui.kit.widgets import Label, column, em, set_kind

_ROWS, _BAR = 3, 8


class _Bar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.share = 0.0

    def minimumSizeHint(self) -> QSize:
        return QSize(em(3), _BAR)

    def paintEvent(self, _event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            painter.setPen(Qt.PenStyle.NoPen)
            for share, colour in ((1, theme().line), (self.share, theme().o)):
                width = max(_BAR, self.width() * share)
                left = (self.width() - width) * self.isRightToLeft()
                painter.setBrush(QColor(colour))
                area = QRectF(left, (self.height() - _BAR) / 2, width, _BAR)
                painter.drawRoundedRect(area, _BAR / 2, _BAR / 2)


class MistakesCard(QFrame):
    practise_requested = Signal(object)  # Why

    def __init__(self, store: PracticeStore) -> None:
        super().__init__()
        set_kind(self, "card")
        self._store, self._player = store, ""
        self._kinds: list[tuple[Why, int]] = []
        self.names = [Label() for _row in range(_ROWS)]
        self._bars = [_Bar() for _row in range(_ROWS)]
        self.counts = [Label(bold=True, wrap=False) for _row in range(_ROWS)]
        self.buttons = [self._button(place) for place in range(_ROWS)]
        self._rows = list(zip(self.names, self._bars, self.counts, self.buttons, strict=True))
        self.empty = Label(
            lambda: _("Mistakes from your finished games will appear here."), "muted"
        )
        title, grid = Label(lambda: _("What costs you games"), scale=1.1, bold=True), QGridLayout()
        grid.setHorizontalSpacing(12)
        for place, parts in enumerate(self._rows):
            for across, part in enumerate(parts):
                grid.addWidget(part, place, across)
        for across in (0, 1):
            grid.setColumnStretch(across, 1)
        self.setLayout(column(title, self.empty, grid, margin=12))
        store.changed.connect(self._read)
        follow_appearance(self, self._refresh)

    def show_player(self, name: str) -> None:
        self._player = name
        self._read()

    def _button(self, place: int) -> Button:
        return Button(
            lambda: _("Practise"),
            lambda: self.practise_requested.emit(self._kinds[place][0]),
            "" if place else "primary",
        )

    def _read(self) -> None:
        self._kinds = self._store.record_of(self._player).commonest_mistakes[:_ROWS]
        self._refresh()

    def _refresh(self) -> None:
        self.empty.setVisible(not self._kinds)
        for place, parts in enumerate(self._rows):
            for part in parts:
                part.setVisible(place < len(self._kinds))
        for (name, bar, count, button), (why, times) in zip(self._rows, self._kinds, strict=False):
            name.setText(coach_words.kind_name(why))
            count.setText(format_number(times))
            button.setAccessibleDescription(name.text())
            bar.share = times / self._kinds[0][1]
            bar.update()
