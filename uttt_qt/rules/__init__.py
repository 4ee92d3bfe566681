"""The rules of the game, its notation and its file format, in plain Python."""

from uttt_qt.errors import IllegalMoveError, NotationError, RecordError, UtttError
from uttt_qt.rules.game import Game, Step
from uttt_qt.rules.house_rules import Penalty, Rules
from uttt_qt.rules.notation.moves import parse_event
from uttt_qt.rules.notation.positions import format_position, parse_position
from uttt_qt.rules.notation.reader import parse_record, read_record
from uttt_qt.rules.notation.record import Record, format_record
from uttt_qt.rules.position import Position
from uttt_qt.rules.terms import TIMEOUT, Ending, Event, Mark, Move, Outcome

__all__ = [
    "TIMEOUT",
    "Ending",
    "Event",
    "Game",
    "IllegalMoveError",
    "Mark",
    "Move",
    "NotationError",
    "Outcome",
    "Penalty",
    "Position",
    "Record",
    "RecordError",
    "Rules",
    "Step",
    "UtttError",
    "format_position",
    "format_record",
    "parse_event",
    "parse_position",
    "parse_record",
    "read_record",
]
