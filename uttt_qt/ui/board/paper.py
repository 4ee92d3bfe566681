"""A game with its notes, or a sheet of puzzles, as a PDF."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QRectF, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QImage,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextBlockFormat,
    QTextCharFormat,
    QTextDocument,
    QTextImageFormat,
)

from uttt_qt.rules.drawings import take_drawings
from uttt_qt.rules.tree import Node, Tree
from uttt_qt.ui.board.painting import paint_board
from uttt_qt.ui.board.signs import board_font
from uttt_qt.ui.board.state import BoardState, state_with_drawings
from uttt_qt.ui.board.tree_text import TreeWriter, move_label
from uttt_qt.ui.kit.theme import LIGHT

# Lengths are in pixels at this resolution.
_DOTS_PER_INCH, _MARGIN_MILLIMETRES = 96, 16
_DIAGRAM, _GUTTER, _HEADING, _CAPTION = 250, 28, 44, 40
_MOST_DIAGRAMS, _MOVES_IN_A_CAPTION = 60, 10
# A printer loses the screen's pale lines.
_INK = LIGHT._replace(line="#B4BCCB", grid=LIGHT.text)
_ACROSS, _DOWN = 2, 3
DIAGRAMS_ON_A_SHEET = _ACROSS * _DOWN
_TEXT = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap


class CaptionedBoard(NamedTuple):
    state: BoardState
    caption: str


@contextlib.contextmanager
def _pdf(buffer: QBuffer, title: str) -> Iterator[tuple[QPdfWriter, QPainter]]:
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer, sizes = QPdfWriter(buffer), QPageSize.PageSizeId
    is_american = QLocale.system().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    writer.setTitle(title)
    writer.setResolution(_DOTS_PER_INCH)
    writer.setPageSize(sizes.Letter if is_american else sizes.A4)
    writer.setPageMargins(QMarginsF(*[_MARGIN_MILLIMETRES] * 4), QPageLayout.Unit.Millimeter)
    with QPainter(writer) as painter:
        yield writer, painter


def _paint_diagram(painter: QPainter, area: QRectF, diagram: CaptionedBoard) -> None:
    """The board is as large as leaves room for its caption."""
    side = min(area.width(), area.height() - _CAPTION)
    board = QRectF(area.center().x() - side / 2, area.top(), side, side)
    paint_board(painter, board, replace(diagram.state, coordinates=True), _INK)
    painter.setFont(board_font(12))
    painter.setPen(QColor(_INK.text))
    painter.drawText(area.adjusted(0, side + 2, 0, 0), _TEXT, diagram.caption)


def sheets_pdf(pages: Sequence[tuple[str, Sequence[CaptionedBoard]]]) -> bytes:
    """Each page has a heading."""
    with _pdf(buffer := QBuffer(), pages[0][0]) as (writer, painter):
        width, height = writer.width() / _ACROSS, (writer.height() - _HEADING) / _DOWN
        for number, (heading, diagrams) in enumerate(pages):
            if number:
                writer.newPage()
            painter.setFont(board_font(20))
            painter.drawText(QRectF(0, 0, writer.width(), _HEADING), _TEXT, heading)
            for place, diagram in enumerate(diagrams):
                down, across = divmod(place, _ACROSS)
                area = QRectF(across * width, _HEADING + down * height, width, height)
                _paint_diagram(painter, area, diagram)
    return bytes(buffer.data().data())


def game_pdf(tree: Tree, title: str, facts: Sequence[str]) -> bytes:
    """In two columns, with a diagram for a set-up start, each drawing and each line's end."""
    with _pdf(buffer := QBuffer(), title) as (writer, painter):
        column = QSizeF((writer.width() - _GUTTER) / 2, writer.height())
        document = QTextDocument()
        document.documentLayout().setPaintDevice(writer)
        document.setPageSize(column)
        diagrams = _write_game(document, tree, title, facts)
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette = _INK.palette()
        for number in range(document.pageCount()):
            if number and not number % 2:
                writer.newPage()
            shown = context.clip = QRectF(
                0, number * column.height(), column.width(), column.height()
            )
            painter.save()
            painter.translate(number % 2 * (column.width() + _GUTTER), -shown.top())
            painter.setClipRect(shown)
            document.documentLayout().draw(painter, context)
            for place, diagram in diagrams.items():
                layout = document.findBlock(place).layout()
                top = layout.position().y() + layout.lineAt(0).y()
                if shown.top() <= top < shown.bottom():
                    area = QRectF(0, top, column.width(), _DIAGRAM + _CAPTION)
                    _paint_diagram(painter, area, diagram)
            painter.restore()
    return bytes(buffer.data().data())


def _write_game(
    document: QTextDocument, tree: Tree, title: str, facts: Sequence[str]
) -> dict[int, CaptionedBoard]:
    """An empty picture keeps each diagram's place, where it is then painted in lines."""
    font, blank = board_font(14), QImage(1, 1, QImage.Format.Format_ARGB32)
    font.setBold(False)
    document.setDefaultFont(font)
    blank.fill(Qt.GlobalColor.transparent)
    document.addResource(QTextDocument.ResourceType.ImageResource, QUrl("blank"), blank)
    room, spaced = QTextImageFormat(), QTextBlockFormat()
    room.setName("blank")
    room.setWidth(1)
    room.setHeight(_DIAGRAM + _CAPTION)
    spaced.setTopMargin(8)
    writer, large = TreeWriter(document, _INK, indent=14), QTextCharFormat()
    large.setFont(board_font(20))
    cursor, diagrams, shown = writer.cursor, dict[int, CaptionedBoard](), set[Node]()
    cursor.insertText(title, large)
    for fact in facts:
        cursor.insertBlock(QTextBlockFormat(), QTextCharFormat())
        cursor.insertText(fact)
    cursor.insertBlock(spaced, QTextCharFormat())

    def add_diagram(node: Node) -> None:
        cursor.insertBlock(spaced)
        way = node.path[1:]
        moves = (move_label(each, not n) for n, each in enumerate(way[-_MOVES_IN_A_CAPTION:]))
        caption = " ".join([*["…"] * bool(way[_MOVES_IN_A_CAPTION:]), *moves])
        diagrams[cursor.position()] = CaptionedBoard(
            state_with_drawings(node), f"\u202a{caption}\u202c"
        )
        cursor.insertImage(room)
        shown.add(node)

    def insert(node: Node) -> bool:
        is_set_up = node is tree.root and not node.position.is_the_start
        if (is_set_up or take_drawings(node.comment)[1]) and len(shown) < _MOST_DIAGRAMS:
            add_diagram(node)
        return node in shown

    writer.write(tree, insert)
    # Among the moves, these would part a line from its sequel.
    ends = dict.fromkeys([tree.end, *(node for node in tree.root.walk() if not node.children)])
    for node in [node for node in ends if node not in shown][:_MOST_DIAGRAMS]:
        add_diagram(node)
    return diagrams
