"""The app's icons: strokes on a grid of 24, in whatever colour and size they are asked for."""

import functools

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPixmap

from uttt_qt import i18n

_SPEAKER = "M4 9.5h3.5L12 5.5v13l-4.5-4H4z"
_RING = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0"
_STROKES = {
    "add": "M12 5v14M5 12h14",
    "alert": "M12 4l9 16H3zM12 10v4M12 17v.1",
    "analysis": "M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M15.5 15.5L20 20",
    "back": "M14.5 6l-6 6l6 6",
    "check": "M5 12.5l4.5 4.5L19 7.5",
    "close": "M6 6l12 12M18 6L6 18",
    "computer": "M8 8h8a3 3 0 0 1 3 3v5a3 3 0 0 1-3 3H8a3 3 0 0 1-3-3v-5a3 3 0 0 1 3-3M12 8V4.5"
    "M9.5 12.5v1.5M14.5 12.5v1.5",
    "copy": "M9 9h11v11H9zM5 15H4V4h11v1",
    "dark": "M20 14.5A8.5 8.5 0 1 1 9.5 4A7 7 0 0 0 20 14.5",
    "delete": "M4.5 7h15M10 7V4.5h4V7M6.5 7l1 13h9l1-13M10.5 11v5M13.5 11v5",
    "down": "M6 9.5l6 6l6-6",
    "draw": "M6 9.5h12M6 14.5h12",
    "edit": "M4 20l1-4.5L16.5 4L20 7.5L8.5 19zM14 6.5l3.5 3.5",
    "export": "M12 15V4M8 8l4-4l4 4M5 14v6h14v-6",
    "first": "M17 6l-6 6l6 6M7 6v12",
    "forward": "M9.5 6l6 6l-6 6",
    "games": "M5 7h14M5 12h14M5 17h14",
    "globe": f"{_RING}M3 12h18M12 3c-5 5-5 13 0 18c5-5 5-13 0-18",
    "help": f"{_RING}M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 1.8M12 16.8v.1",
    "hint": "M9.5 16.5c0-2.5-3.5-3.5-3.5-7a6 6 0 0 1 12 0c0 3.5-3.5 4.5-3.5 7zM10 20h4",
    "last": "M7 6l6 6l-6 6M17 6v12",
    "learn": "M2.5 9.5L12 5l9.5 4.5L12 14zM6.5 12v4.5c3.5 3 7.5 3 11 0V12",
    "light": "M8 12a4 4 0 1 0 8 0a4 4 0 1 0-8 0M12 3v2M12 19v2M3 12h2M19 12h2M5.6 5.6L7 7"
    "M17 17l1.4 1.4M5.6 18.4L7 17M17 7l1.4-1.4",
    "muted": f"{_SPEAKER}M16 9.5l5 5M21 9.5l-5 5",
    "open": "M3.5 18.5v-13H9l2 2.5h9.5v10.5z",
    "options": "M4 8h8M17 8h3M4 16h3M12 16h8M12 8a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0"
    "M7 16a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
    "pause": "M9 6v12M15 6v12",
    "people": "M5 8a3 3 0 1 0 6 0a3 3 0 1 0-6 0M2.5 19c0-7 11-7 11 0"
    "M14.5 5.3a3 3 0 1 1 0 5.4M16 13.8c3 0 5.5 1.7 5.5 5.2",
    "play": "M9 4v16M15 4v16M4 9h16M4 15h16",
    "progress": "M3.5 17.5l6-6.5l4 4l7-8M15.5 7h5v5",
    "puzzles": f"{_RING}M8 12a4 4 0 1 0 8 0a4 4 0 1 0-8 0M12 12v.1",
    "redo": "M15 5l4 4l-4 4M19 9h-9a5 5 0 0 0 0 10h5",
    "rematch": "M19.5 12a7.5 7.5 0 1 1-2.5-5.6L19.5 9M19.5 4v5h-5",
    "resign": "M6 21V4h12l-3 4.5l3 4.5H6",
    "review": "M4 4v16h16M7.5 14.5l4-5l3 3l5-6",
    "sound": f"{_SPEAKER}M15.5 9a4 4 0 0 1 0 6M18 6.5a7.5 7.5 0 0 1 0 11",
    "star": "M12 3.5l2.6 5.6l6 .7l-4.5 4.2l1.2 6L12 17l-5.3 3l1.2-6l-4.5-4.2l6-.7z",
    "start": "M8 5.5v13l11-6.5z",
    "swap": "M4 8h15M15.5 4.5L19 8l-3.5 3.5M20 16H5M8.5 12.5L5 16l3.5 3.5",
    "trophy": "M7 4h10v5a5 5 0 0 1-10 0zM7 6H4c0 3 1 4.5 3.3 4.7M17 6h3c0 3-1 4.5-3.3 4.7"
    "M12 14v6M8 20h8",
    "undo": "M9 5L5 9l4 4M5 9h9a5 5 0 0 1 0 10H9",
    "up": "M6 12l6-6l6 6M6 18l6-6l6 6",
    "waiting": f"{_RING}M12 7v5l3.5 2",
}
# These point along the direction of reading.
_MIRRORED = {"back", "forward", "first", "last", "undo", "redo", "start"}


@functools.lru_cache(maxsize=256)
def _picture(name: str, colour: str, pixels: int, is_mirrored: bool) -> QPixmap:
    turn = 'transform="matrix(-1 0 0 1 24 0)"' if is_mirrored else ""
    drawing = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" width="{pixels}" '
        f'height="{pixels}"><path d="{_STROKES[name]}" {turn} fill="none" stroke="{colour}" '
        'stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    # Unnamed, the format is looked for in every plug-in. PySide's stub has its type wrong.
    return QPixmap.fromImage(QImage.fromData(drawing.encode(), "svg"))  # type: ignore[arg-type]


def _pixmap(name: str, colour: QColor | str, pixels: int) -> QPixmap:
    is_mirrored = name in _MIRRORED and i18n.is_right_to_left()
    return _picture(name, QColor(colour).name(), pixels, is_mirrored)


def still_icon(name: str, colour: QColor | str) -> QIcon:
    """For a widget of Qt's own. It does not follow a change of theme."""
    return QIcon(_pixmap(name, colour, 48))


def paint_icon(painter: QPainter, area: QRectF, name: str, colour: QColor | str) -> None:
    """Drawn afresh for each size on the screen, so that it is always sharp."""
    picture = _pixmap(name, colour, round(area.width() * painter.device().devicePixelRatioF()))
    painter.drawPixmap(area.toRect(), picture)
