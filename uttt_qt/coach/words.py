"""The words for the coach's codes: reasons, grades and chances."""

from uttt_qt.ai.scores import Score
from uttt_qt.coach.hint import Hint
from uttt_qt.coach.reasons import Reason, Why
from uttt_qt.coach.review import Grade, Verdict
from uttt_qt.i18n import _, format_percent, ngettext
from uttt_qt.rules import Mark
from uttt_qt.wording import board_name


def reason(code: Reason) -> str:
    other, count = code.mover.other.name, code.moves or 0
    board = "" if code.board is None else board_name(code.board)
    return {
        Why.WINS_GAME: _("This wins the game."),
        Why.FORCES_WIN: ngettext(
            "This forces a win within {count} move.",
            "This forces a win within {count} moves.",
            count,
        ),
        Why.STOPS_WIN: _("This stops {mark} from winning the game next turn.", mark=other),
        Why.WINS_BOARD: _("This wins a board: {board}.", board=board),
        Why.BLOCKS_LINE: _("This blocks a line that {mark} could complete.", mark=other),
        Why.SENDS_SAFELY: _(
            "This sends {mark} to a board where they have no line to complete.", mark=other
        ),
        Why.MAKES_THREAT: _("This makes two in a row, and threatens to win the board."),
        Why.BEST_FOUND: _("This is the best move found."),
        Why.MISSED_WIN: _("Another move would have won the game at once."),
        Why.LOST_GAME: _("This closed the last board while {mark} had won more.", mark=other),
        Why.ALLOWED_WIN: _("This let {mark} win the game next turn.", mark=other),
        Why.MISSED_FORCED_WIN: ngettext(
            "There was a forced win within {count} move.",
            "There was a forced win within {count} moves.",
            count,
        ),
        Why.ALLOWED_FORCED_WIN: ngettext(
            "This let {mark} force a win within {count} move.",
            "This let {mark} force a win within {count} moves.",
            count,
            mark=other,
        ),
        Why.GAVE_FREE_CHOICE: _("This gave {mark} a free choice.", mark=other),
        Why.GAVE_BOARD: _("This let {mark} win a board: {board}.", mark=other, board=board),
        Why.MISSED_BOARD: _("Another move would have won a board: {board}.", board=board),
        Why.MISSED_BLOCK: _("Another move would have blocked a line of {mark}.", mark=other),
        Why.WORSE_CHANCES: _("Another move kept better chances."),
    }[code.why]


def against(verdict: Verdict) -> str:
    """What the played move does, or what is wrong with it. It never names the better move."""
    return reason(verdict.reason)


def better(verdict: Verdict) -> str:
    """The best move and what speaks for it. Empty if it was played."""
    if verdict.best == verdict.played:
        return ""
    named = _("The best move was {move}.", move=verdict.best.move)
    return f"{named} {reason(verdict.best_reason)}"


def hint(found: Hint) -> str:
    return reason(found.reason)


def verdict_name(verdict: Verdict) -> str:
    return grade_name(verdict.grade)


def kind_name(why: Why) -> str:
    """A heading for the mistakes that have this cause."""
    return why.value


def grade_name(grade: Grade) -> str:
    return {
        Grade.BEST: _("Best move"),
        Grade.GOOD: _("Good move"),
        Grade.INACCURACY: _("Inaccuracy"),
        Grade.MISTAKE: _("Mistake"),
        Grade.BLUNDER: _("Blunder"),
        Grade.FORCED: _("Only move"),
    }[grade]


def key_to_scores() -> str:
    return _(
        "Each cell shows the mover’s winning chance, a draw counting half. "
        "+3 is a proven win within 3 moves, −3 a proven loss, = a proven draw."
    )


def prospects(score: Score, mover: Mark) -> str:
    if count := score.wins_in or score.loses_in:
        return ngettext(
            "{mark} can force a win within {count} move.",
            "{mark} can force a win within {count} moves.",
            count,
            mark=(mover if score.wins_in else mover.other).name,
        )
    if score.is_proven_draw:
        return _("With best play this is a draw.")
    return _(
        "Winning chance for {mark}: {chance}", mark=mover.name, chance=format_percent(score.chance)
    )
