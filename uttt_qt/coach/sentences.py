"""One whole sentence for each reason. Boards go by number, as they do in a move's notation."""

from uttt_qt.coach.reasons import Reason, Why
from uttt_qt.i18n import _, ngettext

Names = dict[str, object]
_THREE = ("first", "second", "third")


def sentences(reason: Reason) -> list[str]:
    names, count = _names(reason), reason.moves or 0
    if reason.cause is not reason and (result := _results(names, count).get(reason.why)):
        return [*sentences(reason.cause), result]
    if reason.more and reason.why is Why.GAVE_FREE_CHOICE:
        (use,) = reason.more
        said = [_against(names, count)[reason.why], _uses(_names(use))[use.why]]
        return said + _further(use)
    if reason.why is Why.WORSE_CHANCES:
        line = _for(names, count)[Why.BEST_FOUND]
        return [_("No single cause stands out."), *_further(reason), line]
    table = _for(names, count) | _against(names, count) | _meanings(names, count)
    return [table[reason.why], *_further(reason)]


def _further(reason: Reason) -> list[str]:
    return [sentence for each in reason.more for sentence in sentences(each)]


def _names(reason: Reason) -> Names:
    move, *rest = reason.line
    reply = rest[0] if rest else move
    is_spelled_out = reason.why in (Why.BEST_FOUND, Why.WORSE_CHANCES)
    return {
        "mark": reason.mover.name,
        "other": reason.mover.other.name,
        "move": move,
        "reply": reply,
        "key": reason.line[-1],
        "line": " ".join(map(str, rest if is_spelled_out else rest[:-1])),
        "number": (reason.board or 0) + 1,
        "given": reply.board + 1,
        **{name: board + 1 for name, board in zip(_THREE, (*reason.boards, 0, 0, 0), strict=False)},
    }


def _results(n: Names, count: int) -> dict[Why, str]:
    """For a proof, after the sentence that says how it comes about."""
    return {
        Why.FORCES_WIN: ngettext(
            "This forces a win within {count} move.",
            "This forces a win within {count} moves.",
            count,
        ),
        Why.HOLDS_DRAW: _("This holds the draw."),
        Why.MISSED_FORCED_WIN: _against(n, count)[Why.MISSED_FORCED_WIN],
        Why.ALLOWED_FORCED_WIN: ngettext(
            "{other} then forces a win within {count} move.",
            "{other} then forces a win within {count} moves.",
            count,
            **n,
        ),
    }


def _uses(n: Names) -> dict[Why, str]:
    """For the reply to a move that gave a free choice."""
    return {
        Why.GAVE_BOARD: _("{other} uses it to take board {number} with {reply}.", **n),
        Why.ALLOWED_DOUBLE_THREAT: _("{other} uses it to make a double threat with {reply}.", **n),
        Why.ALLOWED_BLOCK: _("{other} uses it to block {mark}’s two in a row with {reply}.", **n),
        Why.ALLOWED_THREAT: _("{other} uses it to make two in a row with {reply}.", **n),
    }


def _for(n: Names, count: int) -> dict[Why, str]:
    return {
        Why.WINS_GAME: _("{move} wins the game.", **n),
        Why.FORCES_WIN: ngettext(
            "{move} forces a win within {count} move.",
            "{move} forces a win within {count} moves.",
            count,
            **n,
        ),
        Why.STOPS_WIN: _("{move} stops {other} from winning the game next turn.", **n),
        Why.HOLDS_DRAW: _("{move} holds the draw.", **n),
        Why.HOLDS_OUT: _("{move} holds out longest.", **n),
        Why.WINS_BOARD: _("{move} takes board {number}.", **n),
        Why.SACRIFICE: _(
            "{move} gives up board {given}, but in return {mark} takes board {number} with {key}.",
            **n,
        ),
        Why.DOUBLE_THREAT: _(
            "{move} makes a double threat in board {number}, which one block cannot stop.", **n
        ),
        Why.BLOCKS_LINE: _("{move} blocks {other}’s two in a row in board {number}.", **n),
        Why.LEAVES_NO_SAFE_CELL: _(
            "{move} sends {other} to board {number}, where every cell gives {mark} a board or a "
            "free choice.",
            **n,
        ),
        Why.OFFERS_POISON: _(
            "{move} offers board {number}, but it is poisoned: taking it would give {mark} a board "
            "or a free choice.",
            **n,
        ),
        Why.GAINS_BOARD: _(
            "{move} goes after board {number}: after {line}, {mark} takes it with {key}.", **n
        ),
        Why.MAKES_THREAT: _(
            "{move} makes two in a row in board {number}, so {other} can no longer safely send "
            "{mark} there.",
            **n,
        ),
        Why.PREPARES_THREAT: _(
            "{move} prepares two in a row in board {number}: after {line}, {mark} plays {key}.", **n
        ),
        Why.KEEPS_THREAT: _("{move} keeps {mark}’s two in a row in board {number} alive.", **n),
        Why.SAVES_BOARD: _("{move} keeps {other} from taking board {number} for now.", **n),
        Why.GIVES_LESS: _("{move} gives up only board {number}, which matters less.", **n),
        Why.PLAYS_KEY_BOARD: _("{move} builds in a valuable board: board {number}.", **n),
        Why.STRONG_CELL: _("{move} lies on more of {mark}’s open lines in board {number}.", **n),
        Why.SPOILS_LINES: _(
            "{move} cuts more of the lines that {other} has begun in board {number}.", **n
        ),
        Why.GAINS_FREE_CHOICE: _(
            "{move} earns a free choice: the best reply, {reply}, sends {mark} to a closed board.",
            **n,
        ),
        Why.KEEPS_IN_BOARD: _(
            "{move} keeps {other} in board {number} for at least two moves, and {other} does not "
            "get it.",
            **n,
        ),
        Why.SENDS_TO_DEAD_BOARD: _(
            "{move} sends {other} to board {number}, which no longer matters: nobody can complete "
            "a line through it.",
            **n,
        ),
        Why.SENDS_TO_MINOR_BOARD: _(
            "{move} sends {other} to board {number}, which lies on fewer of {other}’s open lines.",
            **n,
        ),
        Why.SENDS_QUIETLY: _(
            "{move} sends {other} to board {number}, where {other} cannot make two in a row.", **n
        ),
        Why.ONLY_SAFE_CELL: _(
            "{move} is the only safe cell: it sends {other} to board {number}, and every other "
            "move gives away a board or a free choice.",
            **n,
        ),
        Why.REFUSES_BOARD: _(
            "{move} leaves board {number} for later: taking it now would give {other} too much.",
            **n,
        ),
        Why.EVERY_REPLY_LOSES: _("After {move}, every reply lets {mark} win the game.", **n),
        Why.SENDS_SAFELY: _(
            "{move} sends {other} to board {number}, which {other} cannot take yet.", **n
        ),
        Why.QUIET_REPLY: _(
            "{move} sends {other} to board {number}, where the best reply, {reply}, neither makes "
            "a threat nor blocks one.",
            **n,
        ),
        Why.ONLY_MOVE: _("{move} is the only legal move.", **n),
        Why.BEST_FOUND: _("{move} leads to {line} with best play.", **n),
    }


def _against(n: Names, count: int) -> dict[Why, str]:
    return {
        Why.MISSED_WIN: _("Another move would have won the game at once."),
        Why.LOST_GAME: _("This closed the last board while {mark} had won more.", mark=n["other"]),
        Why.ALLOWED_WIN: _("{move} lets {other} win the game at once with {reply}.", **n),
        Why.MISSED_FORCED_WIN: ngettext(
            "There was a forced win within {count} move.",
            "There was a forced win within {count} moves.",
            count,
        ),
        Why.ALLOWED_FORCED_WIN: ngettext(
            "{move} lets {other} force a win within {count} move, starting with {reply}.",
            "{move} lets {other} force a win within {count} moves, starting with {reply}.",
            count,
            **n,
        ),
        Why.POISONED_BOARD: _(
            "Board {number} is poisoned: taking it now costs more than it gains.", **n
        ),
        Why.TOOK_TOO_SOON: _(
            "{move} takes board {number} too soon: the two in a row there would have lasted, and "
            "the move was needed for something else.",
            **n,
        ),
        Why.GAVE_FREE_CHOICE: _("{move} gives {other} a free choice.", **n),
        Why.GAVE_BOARD: _(
            "{move} sends {other} to board {number}, and {other} takes it with {reply}.", **n
        ),
        Why.SENT_TO_THREAT: _(
            "{move} sends {other} to board {number}, where {other} already has two in a row.", **n
        ),
        Why.ALLOWED_SPOILING: _(
            "{move} sends {other} to board {number}, where {reply} cuts lines that {mark} has "
            "begun.",
            **n,
        ),
        Why.ALLOWED_DOUBLE_THREAT: _(
            "{move} sends {other} to board {number}, where {reply} makes a double threat.", **n
        ),
        Why.ALLOWED_BLOCK: _(
            "{move} sends {other} to board {number}, where {reply} blocks {mark}’s two in a row.",
            **n,
        ),
        Why.ALLOWED_THREAT: _(
            "{move} sends {other} to board {number}, where {reply} makes two in a row. After that, "
            "{mark} can no longer safely send {other} there.",
            **n,
        ),
        Why.NO_SAFE_CELL: _(
            "{move} runs out of safe cells: {reply} sends {mark} to board {number}, where every "
            "cell gives {other} a board or a free choice.",
            **n,
        ),
        Why.LOST_BOARD: _(
            "{move} costs board {number}: after {line}, {other} takes it with {key}.", **n
        ),
        Why.LED_TO_THREAT: _(
            "{move} lets {other} build up in board {number}: after {line}, {other} makes two in a "
            "row with {key}.",
            **n,
        ),
        Why.SENT_TO_KEY_BOARD: _("{move} lets {other} into a valuable board: board {number}.", **n),
        Why.SENT_BESIDE_BOARD: _(
            "{move} sends {other} to board {number}, in line with a board that {other} has won.",
            **n,
        ),
        Why.POOR_SENDING: _(
            "{move} sends {other} to board {number}, where {reply} is strong.", **n
        ),
        Why.MISSED_BOARD: _("{move} passes up the chance to take board {number}.", **n),
        Why.MISSED_BLOCK: _(
            "{move} leaves {other}’s two in a row in board {number} unblocked, so {mark} cannot "
            "safely send {other} there.",
            **n,
        ),
        Why.MISSED_DOUBLE_THREAT: _("{move} passes up a double threat in board {number}.", **n),
        Why.MISSED_THREAT: _("{move} passes up two in a row in board {number}.", **n),
        Why.MISSED_SACRIFICE: _(
            "{move} is too careful: giving up a board would have won board {number}.", **n
        ),
        Why.MISSED_SQUEEZE: _(
            "{move} leaves {other} a safe reply, {reply}. Another move leaves none.", **n
        ),
        Why.MISSED_GAIN: _("{move} misses a short way to win board {number}.", **n),
        Why.MISSED_BUILD_UP: _("{move} misses a way to build two in a row in board {number}.", **n),
        Why.WEAK_CELL: _(
            "{move} is hard to build on: another cell of board {number} lies on more open lines.",
            **n,
        ),
        Why.LEFT_LINES_OPEN: _(
            "{move} does too little against the lines that {other} has begun in board {number}.",
            **n,
        ),
        Why.MINOR_BOARD: _("{move} spends a free choice on a minor board: board {number}.", **n),
        Why.DEAD_BOARD: _(
            "{move} is spent on board {number}, which no longer matters: nobody can complete a "
            "line through it.",
            **n,
        ),
        Why.ALREADY_LOST: _("The game was already lost."),
        Why.NEARLY_LOST: _("The game was all but lost already."),
    }


def _meanings(n: Names, count: int) -> dict[Why, str]:
    return {
        Why.DECIDES_GAME: _("Taking board {number} would win {mark} the game.", **n),
        Why.MAKES_BIG_THREAT: _(
            "{mark} then has two boards of a line, and needs only board {number}.", **n
        ),
        Why.MAKES_BIG_FORK: _("{mark} then needs only board {first} or board {second}.", **n),
        Why.PAYS_BOARD: _("The price is board {number}, which {other} takes with {reply}.", **n),
        Why.KILLS_BIG_LINE: _("That kills a line in which {mark} already had two boards.", **n),
        Why.KILLS_LAST_LINE: _("{mark} can then no longer get three boards in a row.", **n),
        Why.WINNING_LINE: _(
            "With best play, {mark} wins with boards {first}, {second} and {third}.", **n
        ),
        Why.KEY_BOARD: ngettext(
            "That board lies on {count} line that {mark} can still complete.",
            "That board lies on {count} lines that {mark} can still complete.",
            count,
            **n,
        ),
    }
