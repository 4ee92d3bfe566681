"""One short sentence for each reason, to go with its picture. None has a coordinate or a figure."""

from collections.abc import Mapping

from uttt_qt import wording
from uttt_qt.coach.pictures import Picture, shown_win
from uttt_qt.coach.reasons import Reason, Why
from uttt_qt.i18n import _
from uttt_qt.rules import Mark

_Names = dict[str, str]
_CENTRE, _CORNERS, _SIDES = 4, {0, 2, 6, 8}, {1, 3, 5, 7}


def plain(reason: Reason, names: Mapping[Mark, str] | None = None) -> str:
    """Without `names`, the players are X and O."""
    feature, shown = reason.feature, names or {mark: mark.name for mark in Mark}
    n = {"mark": shown[feature.mover], "other": shown[feature.mover.other]}
    if reason.cause.why is Why.POISONED_BOARD and (said := _poisoned(n).get(feature.why)):
        return said
    if reason.why is Why.WORSE_CHANCES and reason.more:
        return _("One problem: {sentence}", sentence=_sentence(feature, n))
    return _sentence(feature, n)


def _sentence(feature: Reason, n: _Names) -> str:
    why, further = feature.why, {each.why for each in feature.more}
    if why is Why.GAVE_FREE_CHOICE and Why.GAVE_BOARD in further:
        return _(
            "This points to a closed board, so {other} may play anywhere and win a board.", **n
        )
    if Why.PAYS_BOARD in further and not feature.rows:
        return _("This lets {other} win a board, but is a good move all the same.", **n)
    if why is Why.ALLOWED_THREAT and Why.DECIDES_GAME in further:
        return _("This lets {other} make two in a row in the board that decides the game.", **n)
    if why is Why.SENT_TO_KEY_BOARD and feature.board == _CENTRE:
        return _("This lets {other} play in the centre board, the most important of all.", **n)
    if why is Why.SENT_TO_KEY_BOARD and feature.board in _CORNERS and _SIDES & set(feature.boards):
        return _(
            "This sends {other} to a corner board, which is worth more than a side board.", **n
        )
    if why is Why.ALLOWED_FORCED_WIN and shown_win(feature):
        return _("The numbered moves follow from this, until {other} wins the game.", **n)
    return (_against(n) if why.is_fault else _for(n))[why]


def _poisoned(n: _Names) -> dict[Why, str]:
    threat = _("This wins a board, but lets {other} make two in a row.", **n)
    return {
        Why.GAVE_BOARD: _("This wins a board, but sends {other} to one that {other} can win.", **n),
        Why.GAVE_FREE_CHOICE: _("This wins a board, but lets {other} play anywhere.", **n),
        Why.ALLOWED_THREAT: threat,
        Why.ALLOWED_DOUBLE_THREAT: threat,
    }


def in_words(picture: Picture) -> str:
    """For a screen reader."""
    boards: dict[int, list[str]] = {}
    for cell in picture.cells:
        if cell not in (picture.right, picture.wrong):
            boards.setdefault(cell.board, []).append(wording.cell_name(cell.cell))
    said = []
    if picture.wrong:
        said.append(_("The wrong move: {move}.", move=wording.move_name(picture.wrong)))
    if picture.right:
        said.append(_("The ticked cell: {move}.", move=wording.move_name(picture.right)))
    for number, move in enumerate(picture.steps, 1):
        said.append(_("Then move {number}: {move}.", number=number, move=wording.move_name(move)))
    for move, _end in () if picture.steps else picture.arrows[:1]:
        said.append(_("The arrow points to: {board}.", board=wording.board_name(move.cell)))
    for board, cells in boards.items():
        said.append(
            _("Lit: {board}: {cells}.", board=wording.board_name(board), cells=", ".join(cells))
        )
    return " ".join(said)


def _against(n: _Names) -> dict[Why, str]:
    soon = _("The ticked cell and then the numbered moves would have won {mark} a board.", **n)
    gift = _("This sends {other} to a board that {other} can win at once.", **n)
    minor = _("The board with the tick has more ways to make three boards in a row.")
    return {
        Why.MISSED_WIN: _("This misses the ticked cell, which wins the game."),
        Why.LOST_GAME: _("This closes the last board while {other} has won more of them.", **n),
        Why.ALLOWED_WIN: _("This lets {other} win the game with the very next move.", **n),
        Why.MISSED_FORCED_WIN: _("With the ticked cell, {mark} could have forced a win.", **n),
        Why.ALLOWED_FORCED_WIN: _(
            "After this, {other} can win the game, whatever {mark} does.", **n
        ),
        Why.TOOK_TOO_SOON: _("This board could have waited: the ticked cell was more urgent."),
        Why.GAVE_FREE_CHOICE: _(
            "This points to a closed board, so {other} may play anywhere.", **n
        ),
        Why.GAVE_BOARD: gift,
        Why.SENT_TO_THREAT: gift,
        Why.ALLOWED_SPOILING: _(
            "This sends {other} to a board where {other} can spoil what {mark} has begun.", **n
        ),
        Why.ALLOWED_DOUBLE_THREAT: _(
            "This sends {other} to a board where {other} gets two ways to win it.", **n
        ),
        Why.ALLOWED_BLOCK: _(
            "This sends {other} to a board where {other} can block {mark}’s two in a row.", **n
        ),
        Why.ALLOWED_THREAT: _(
            "This sends {other} to a board where {other} can make two in a row.", **n
        ),
        Why.NO_SAFE_CELL: _(
            "Now {other} can send {mark} to a board where every cell gives something away.", **n
        ),
        Why.LOST_BOARD: _("The numbered moves follow from this, until {other} wins a board.", **n),
        Why.LED_TO_THREAT: _(
            "The numbered moves follow from this, until {other} gets two in a row.", **n
        ),
        Why.SENT_TO_KEY_BOARD: _(
            "This lets {other} play in an important board, where these lines of boards meet.",
            **n,
        ),
        Why.SENT_BESIDE_BOARD: _(
            "This sends {other} to a board in line with one that {other} has won.", **n
        ),
        Why.POOR_SENDING: _(
            "This sends {other} to the wrong board; why is hard to see without playing on.", **n
        ),
        Why.MISSED_BOARD: _("{mark} could have won a board with the ticked cell.", **n),
        Why.MISSED_BLOCK: _(
            "{other} has two in a row, and the ticked cell would have blocked it.", **n
        ),
        Why.MISSED_DOUBLE_THREAT: _(
            "The ticked cell would have given {mark} two ways to win this board.", **n
        ),
        Why.MISSED_THREAT: _("{mark} could have made two in a row with the ticked cell.", **n),
        Why.MISSED_SACRIFICE: soon,
        Why.MISSED_GAIN: soon,
        Why.MISSED_SQUEEZE: _("The ticked cell would have left {other} no safe cell.", **n),
        Why.MISSED_BUILD_UP: _(
            "The ticked cell and then the numbered moves would have given {mark} two in a row.", **n
        ),
        Why.WEAK_CELL: _(
            "The ticked cell has more ways to make three in a row than the one played."
        ),
        Why.LEFT_LINES_OPEN: _(
            "{other} has begun a row here, and the ticked cell would have blocked it.", **n
        ),
        Why.MINOR_BOARD: minor,
        Why.DEAD_BOARD: minor,
        Why.WORSE_CHANCES: _("The ticked cell was stronger, though for no single reason."),
    }


def _for(n: _Names) -> dict[Why, str]:
    minor = _("This sends {other} to a board that matters little.", **n)
    return {
        Why.WINS_GAME: _("This wins the game."),
        Why.FORCES_WIN: _("From here, {mark} can force a win.", **n),
        Why.EVERY_REPLY_LOSES: _("Whatever {other} answers, {mark} then wins the game.", **n),
        Why.STOPS_WIN: _("This keeps {other} away from the move that wins the game.", **n),
        Why.HOLDS_DRAW: _("This holds the draw."),
        Why.HOLDS_OUT: _("The game is lost, but this holds out longest."),
        Why.WINS_BOARD: _("This makes three in a row, and wins the board."),
        Why.SACRIFICE: _("This gives up a board, but {mark} wins the lit one in return.", **n),
        Why.DOUBLE_THREAT: _(
            "This gives {mark} two ways to win the board, and {other} can block only one.", **n
        ),
        Why.BLOCKS_LINE: _("{other} has two in a row, and this blocks it.", **n),
        Why.LEAVES_NO_SAFE_CELL: _(
            "This sends {other} to a board where every cell gives something away.", **n
        ),
        Why.OFFERS_POISON: _("{other} could win that board, but would give something away.", **n),
        Why.GAINS_BOARD: _("The numbered moves follow from this, until {mark} wins a board.", **n),
        Why.MAKES_THREAT: _("This makes two in a row."),
        Why.PREPARES_THREAT: _(
            "The numbered moves follow from this, until {mark} gets two in a row.", **n
        ),
        Why.KEEPS_THREAT: _("This keeps the two in a row from being blocked."),
        Why.SAVES_BOARD: _("This keeps {other} from winning a board for now.", **n),
        Why.GIVES_LESS: _("This gives up a board, but one that matters less."),
        Why.PLAYS_KEY_BOARD: _("This board has many ways to make three boards in a row."),
        Why.STRONG_CELL: _("This cell has many ways to make three in a row."),
        Why.SPOILS_LINES: _("This blocks rows that {other} has begun.", **n),
        Why.GAINS_FREE_CHOICE: _("The best answer to this gives {mark} a free choice.", **n),
        Why.KEEPS_IN_BOARD: _("{mark} can keep sending {other} to the same board.", **n),
        Why.SENDS_TO_DEAD_BOARD: minor,
        Why.SENDS_TO_MINOR_BOARD: minor,
        Why.SENDS_QUIETLY: _(
            "This sends {other} to a board where {other} cannot make two in a row.", **n
        ),
        Why.ONLY_SAFE_CELL: _("Every other cell gives {other} a board or a free choice.", **n),
        Why.REFUSES_BOARD: _(
            "Winning the board now would give {other} too much, so the ticked cell waits.", **n
        ),
        Why.SENDS_SAFELY: _("This sends {other} to a board that {other} cannot win yet.", **n),
        Why.QUIET_REPLY: _("This sends {other} to a board with little to gain.", **n),
        Why.ONLY_MOVE: _("This is the only move there is."),
        Why.BEST_FOUND: _("This is a good move, though it is hard to see why."),
        Why.ALREADY_LOST: _("The game was already lost."),
        Why.NEARLY_LOST: _("The game was all but lost already."),
    }
