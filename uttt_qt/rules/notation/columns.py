"""A table whose header names its columns. Those that hold no moves are left out."""

import csv
import re
from collections.abc import Iterator, Sequence

from uttt_qt.rules.notation.scanner import TextLine
from uttt_qt.rules.notation.tokens import Located

_OF_MOVES = {"move", "row", "col", "column", "x", "y", "o", "board", "cell", "white", "black"}
_OF_NO_MOVES = re.compile(
    r"(?:ms|seconds|time|clock|date|eval|score|nodes|depth|comment|note|remark)s?(?![a-z])"
)
_COUNTING = {"no", "no.", "nr", "nr.", "number", "#", "ply"}


def without_other_columns(text: Sequence[Located]) -> Iterator[Located]:
    header: list[str] = []
    for piece in text:
        if isinstance(piece, TextLine) and len(piece.text) < csv.field_size_limit():
            separator = next((each for each in ";|," if each in piece.text), " ")
            (cells,) = csv.reader([piece.text], delimiter=separator, skipinitialspace=True)
            names = [cell.strip().lower() for cell in cells]
            if _OF_MOVES.intersection(names) and not re.search("[0-9]", piece.text):
                header = header or names
            if len(cells) == len(header):
                columns = sorted(
                    zip(header, cells, strict=True), key=lambda c: c[0] not in _COUNTING
                )
                kept = " ".join(cell for name, cell in columns if not _OF_NO_MOVES.match(name))
                # Spreadsheets may give whole numbers a point.
                piece = TextLine(piece.line, re.sub(r"(?<=[0-9])\.0+\b", "", kept).strip())
        yield piece
