"""The players as a row of chips, each with a face, of which some are chosen."""

from collections.abc import Collection, Sequence
from functools import partial

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QPainter

from uttt_qt.i18n import _
from uttt_qt.players.lineup import Seat
from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.buttons import Button, ButtonRow
from uttt_qt.ui.kit.faces import paint_face
from uttt_qt.ui.kit.icons import paint_icon
from uttt_qt.ui.kit.widgets import em, name_for_readers, scaled_font


class Chip(Button):
    seat = Seat("")

    def show_seat(self, seat: Seat, is_chosen: bool) -> None:
        self.seat = seat
        self.setText(seat.shown_name)
        self.setCheckable(True)
        self.setChecked(is_chosen)
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        width = min(em(8), round(self.fontMetrics().horizontalAdvance(self.words) * 1.14))
        return QSize(width + em(3.4), em(2))

    def texts(self) -> list[tuple[QRect, QFont, str]]:
        """The name, shortened if need be, with the room that it has."""
        font = scaled_font(bold=self.isChecked())
        area = self.rect().adjusted(em(2.1), 0, -em(1.2), 0)
        name = QFontMetrics(font).elidedText(self.words, Qt.TextElideMode.ElideRight, area.width())
        return [(area, font, name)]

    def _paint_label(self, painter: QPainter) -> None:
        side, ((area, font, name),) = em(1.5), self.texts()
        edge = (self.height() - side) // 2
        paint_face(painter, QRectF(self._mirrored(QRect(edge, edge, side, side))), self.seat)
        painter.setFont(font)
        painter.setPen(self._ink())
        leading = Qt.AlignmentFlag.AlignLeading | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(self._mirrored(area), leading | Qt.TextFlag.TextDontClip, name)
        if self.isChecked():
            tick = QRect(area.right() + 2, (self.height() - em(0.8)) // 2, em(0.8), em(0.8))
            paint_icon(painter, QRectF(self._mirrored(tick)), "check", theme().x)


class Chips(ButtonRow):
    clicked = Signal(object)  # Seat
    new_requested = Signal()

    def __init__(self) -> None:
        super().__init__([], fills=False)
        self.chips: list[Chip] = []
        # Translators: it adds a player.
        self.new_button = Button(lambda: _("New"), self.new_requested.emit, "chip", "add")
        name_for_readers(self.new_button, lambda: _("New player"))
        self.insert(0, self.new_button)

    def show_seats(self, seats: Sequence[Seat], chosen: Collection[Seat]) -> None:
        while (place := len(self.chips)) < len(seats):
            self.chips.append(Chip(None, partial(self._click, place), "chip"))
            self.insert(place, self.chips[place])
        for chip, seat in zip(self.chips, seats, strict=False):
            chip.show_seat(seat, seat in chosen)
        for place, chip in enumerate(self.chips):
            chip.setVisible(place < len(seats))
        self.arrange()

    def _click(self, place: int) -> None:
        self.clicked.emit(self.chips[place].seat)
