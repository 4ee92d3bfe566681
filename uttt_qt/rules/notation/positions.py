"""A position as text: our own notation, and the ones we only read."""

import functools
import re
from dataclasses import replace

from uttt_qt.errors import NotationError, excerpt
from uttt_qt.i18n import _
from uttt_qt.rules.grid import FULL, HAS_LINE, PLACES
from uttt_qt.rules.house_rules import STANDARD, Rules
from uttt_qt.rules.notation.text import plain
from uttt_qt.rules.position import Position
from uttt_qt.rules.terms import Mark

_UTTT_AI = re.compile(r"([012]{81})([0-3]{9})([12])([0-9])([0-3])")
_ULTIMATTT = re.compile(r"([xo]);([xo#@.]{9});(\S+)")


def format_position(position: Position) -> str:
    boards = "/".join(_format_board(position, board) for board in range(9))
    required = "-" if position.required is None else position.required + 1
    return f"{boards} {position.turn.value} {required}"


def _format_board(position: Position, board: int) -> str:
    if position.was_lost_on_time(board) and (winner := position.board_winner(board)):
        return winner.value
    return _format_cells(position.x_cells[board], position.o_cells[board])


@functools.cache
def _format_cells(x: int, o: int) -> str:
    return "".join("x" if x >> cell & 1 else "o" if o >> cell & 1 else "." for cell in range(9))


def looks_like_position(text: str) -> bool:
    """Whether this is an attempt at a position, rather than at a list of moves."""
    return bool(re.match(r"[0-9]{20}|[xo];|[xo.]+/[xo.]+/", plain(text).lower()))


def parse_position(text: str, rules: Rules = STANDARD) -> Position:
    """Read a position in our notation, uttt.ai's or ultimattt's."""
    text = plain(text).lower()
    if text.isdecimal():
        return _parse_uttt_ai(text, rules)
    if ";" in text:
        return _parse_ultimattt(text, rules)
    fields = text.split()
    if len(fields) != 3:
        raise NotationError(
            _("A position has three parts: the boards, the side to move and the required board.")
        )
    boards, turn, required = fields
    if turn not in ("x", "o"):
        raise NotationError(_("The side to move must be x or o, not “{text}”.", text=excerpt(turn)))
    if required != "-" and required not in tuple("123456789"):
        raise NotationError(
            _("The required board must be 1 to 9 or a dash, not “{text}”.", text=excerpt(required))
        )
    board = None if required == "-" else int(required) - 1
    return _build(boards.split("/"), Mark(turn), board, rules)


def _parse_uttt_ai(text: str, rules: Rules) -> Position:
    match = _UTTT_AI.fullmatch(text)
    if not match:
        raise NotationError(_("This is not a valid uttt.ai position of 93 digits."))
    cells, results, turn, required, result = match.groups()
    marks = cells.translate(str.maketrans("012", ".xo"))
    boards = [marks[start : start + 9] for start in range(0, 81, 9)]
    side = Mark.X if turn == "1" else Mark.O
    position = _build(boards, side, None if required == "9" else int(required), rules)
    _check_foreign(position, results.translate(str.maketrans("0123", ".xo#")))
    outcome = replace(position, rules=STANDARD).outcome
    if result != ({Mark.X: "1", Mark.O: "2", None: "3"}[outcome.winner] if outcome else "0"):
        raise _impossible(_("The results it states do not match its marks."))
    return position


def _parse_ultimattt(text: str, rules: Rules) -> Position:
    match = _ULTIMATTT.fullmatch(text.replace(" ", ""))
    if not match or match[2].count("@") > 1:
        raise NotationError(_("This is not a valid ultimattt position."))
    turn, results, boards = match.groups()
    required = results.index("@") if "@" in results else None
    position = _build(boards.split("/"), Mark(turn), required, rules)
    _check_foreign(position, results.replace("@", "."))
    return position


def _check_foreign(position: Position, stated_results: str) -> None:
    """Other notations repeat each board's result, and their games have no skipped turns."""
    for board, stated in enumerate(stated_results):
        winner = position.board_winner(board)
        if stated != (winner.value if winner else "#" if position.is_closed(board) else "."):
            raise _impossible(_("The results it states do not match its marks."))
    x_count, o_count = (sum(cells.bit_count() for cells in position.cells_of(m)) for m in Mark)
    if x_count - o_count != (position.turn is Mark.O):
        raise _impossible(_("The numbers of marks do not fit the side to move."))


def _build(boards: list[str], turn: Mark, required: int | None, rules: Rules) -> Position:
    if len(boards) != 9:
        raise NotationError(_("A position needs nine boards, separated by slashes."))
    x_cells, o_cells = zip(*(_parse_board(b, text) for b, text in enumerate(boards)), strict=True)
    position = Position(x_cells=x_cells, o_cells=o_cells, turn=turn, rules=rules)
    outcome = position.outcome
    if not _could_arise(position.boards_of(Mark.X), position.boards_of(Mark.O)):
        raise _impossible(_("Play went on after the game was won."))
    drawn = any(position.is_closed(b) and not position.board_winner(b) for b in range(9))
    if (rules.clear_board and drawn) or (rules.clear_all and outcome and not outcome.winner):
        raise _impossible(_("These rules would have cleared what is drawn."))
    if outcome or required is None:
        return position
    if position.is_closed(required):
        raise _impossible(_("The required board is closed."))
    return replace(position, required=required)


def _parse_board(board: int, text: str) -> tuple[int, int]:
    if text in ("x", "o"):
        return (FULL, 0) if text == "x" else (0, FULL)
    if not re.fullmatch(r"[xo.]{9}", text):
        raise NotationError(
            _(
                "Board {number} must be nine of x, o and dot, not “{text}”.",
                number=board + 1,
                text=excerpt(text),
            )
        )
    x, o = (sum(1 << cell for cell in range(9) if text[cell] == mark) for mark in "xo")
    if not _could_arise(x, o):
        raise _impossible(_("Play went on in board {number} after it was won.", number=board + 1))
    return x, o


def _could_arise(x: int, o: int) -> bool:
    """A grid closes at its first line, so one last mark must account for every line in it."""
    if HAS_LINE[x] and HAS_LINE[o]:
        return False
    won = x if HAS_LINE[x] else o
    return not HAS_LINE[won] or any(not HAS_LINE[won ^ 1 << place] for place in PLACES[won])


def _impossible(cause: str) -> NotationError:
    return NotationError(_("This position is impossible. {cause}", cause=cause))
