"""The painter, the pen and the two marks, for everything that is drawn by hand."""

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPaintDevice, QPainter, QPen

from uttt_qt.rules import Mark

FULL_CIRCLE = 360 * 16


def inset(rect: QRectF, amount: float) -> QRectF:
    return rect.adjusted(amount, amount, -amount, -amount)


def smooth_painter(device: QPaintDevice) -> QPainter:
    painter = QPainter(device)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter


def pen(colour: QColor | str, width: float) -> QPen:
    return QPen(QColor(colour), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap)


def paint_mark(
    painter: QPainter, area: QRectF, mark: Mark, colour: QColor, drawn: float = 1
) -> None:
    painter.setPen(pen(colour, area.width() * 0.15))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if mark is Mark.O:
        if drawn >= 1:
            painter.drawEllipse(area)
        elif drawn > 0:
            painter.drawArc(area, 90 * 16, -round(FULL_CIRCLE * drawn))
        return
    area = inset(area, area.width() * 0.05)
    strokes = (
        QLineF(area.topLeft(), area.bottomRight()),
        QLineF(area.topRight(), area.bottomLeft()),
    )
    for index, stroke in enumerate(strokes):
        if (share := min(1.0, 2 * drawn - index)) > 0:
            painter.drawLine(stroke.p1(), stroke.pointAt(share))
