"""The manual's page on strategy. The coach itself words the captions of its examples."""

from dataclasses import replace

from uttt_qt.coach import words
from uttt_qt.coach.explain import explain_mistake, explain_move
from uttt_qt.engine.scores import Line, Score
from uttt_qt.i18n import _
from uttt_qt.rules import Move, parse_event, parse_position
from uttt_qt.ui.dialogs.manual.pages import Block, Diagram, ManualPage, Term

_TWO_WAYS = (
    "........./....x..../........./....o..../.o.x...x./........./........./....o..../......... x 5"
)
_POISONED = (
    ".o.....o./x..x....o/.o...o..x/......oo./....xoo.o/x..x..ox./.xo..oxx./.ox.x.xo./..x.xx..o x 2"
)
_SACRIFICE = (
    "......o.o/.x....ooo/...o...o./.x.oxxxx./.x.o..o../..x..ooox/.x.oxox.x/x.x..x..x/.o.xox.o. o -"
)
_SQUEEZE = (
    "oxox.x.o./.xo..oo../..xo.x..x/xxoo.o.oo/o..xx.o../x..xooxo./x..x.ox.o/o..xxx.x./.o.....ox x 9"
)


def _line(moves: str) -> Line:
    first, *rest = (event for event in map(parse_event, moves.split()) if isinstance(event, Move))
    return Line(first, Score(0), tuple(rest))


def _example(name: str, start: str, moves: str, shown: int, better: str = "") -> Diagram:
    """The first `shown` moves of a line, which is a mistake if there is a `better` one."""
    position = parse_position(start)
    if better:
        reason, _instead = explain_mistake(
            position, _line(moves), _line(better), 1, lambda _reason: 1
        )
    else:
        reason = explain_move(position, _line(moves))
    # One point is enough for a picture.
    caption = words.reason(reason if better else replace(reason, more=()))
    played = " ".join(moves.split()[:shown])
    return Diagram(name, caption, played, start, coordinates=True, is_numbered=True)


def strategy_page() -> ManualPage:
    blocks: list[Block] = [
        _("A move names its board, then its cell: 5-7 is the centre board’s bottom-left cell."),
        Term(
            _("Look where you send"),
            _(
                "Before every move, look at the board it sends to. If your opponent has two in a "
                "row there, you are handing it over."
            ),
        ),
        Term(
            _("Threats"),
            _(
                "Two in a row is a threat: it makes every cell that sends you to that board unsafe "
                "for your opponent. A double threat has two ways to win the board."
            ),
        ),
        _example("double", _TWO_WAYS, "5-7", 1),
        Term(
            _("Poisoned board"),
            _(
                "A board is poisoned when the cell that wins it gives your opponent something "
                "worth more."
            ),
        ),
        _example("poisoned", _POISONED, "2-7 7-9", 2, better="2-2 2-3"),
        Term(
            _("Not every board matters"),
            _(
                "The centre board lies on four lines, a corner on three, an edge on two. Give up a "
                "board that fits no line to gain one that does."
            ),
        ),
        _example("sacrifice", _SACRIFICE, "3-7 7-1 1-8", 3),
        Term(
            _("Safe cells"),
            _(
                "A safe cell gives your opponent neither a board nor a free choice. Each threat "
                "and each closed board leaves fewer of them, and whoever runs out first often "
                "loses."
            ),
        ),
        _example("squeeze", _SQUEEZE, "9-1 1-5 5-6", 1),
    ]
    return ManualPage("strategy", _("Basic strategy"), blocks)
