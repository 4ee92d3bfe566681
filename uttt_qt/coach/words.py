"""The words for the coach's codes: reasons, grades and chances."""

from uttt_qt.coach.hint import Hint
from uttt_qt.coach.pictures import Picture
from uttt_qt.coach.reasons import Reason, Why, kind_of
from uttt_qt.coach.sentences import sentences
from uttt_qt.coach.verdicts import SOUND, Grade, Verdict
from uttt_qt.engine.scores import Score
from uttt_qt.i18n import _, format_percent, ngettext
from uttt_qt.rules import Mark

# These make sense only beside what another move would allow.
_SAYS_LITTLE = (
    Why.HOLDS_DRAW,
    Why.SENDS_TO_MINOR_BOARD,
    Why.SENDS_QUIETLY,
    Why.SENDS_SAFELY,
    Why.QUIET_REPLY,
    Why.PLAYS_KEY_BOARD,
    Why.STRONG_CELL,
    Why.SPOILS_LINES,
    Why.GIVES_LESS,
    Why.SAVES_BOARD,
    Why.KEEPS_THREAT,
    Why.BEST_FOUND,
)


def reason(code: Reason) -> str:
    return " ".join(sentences(code))


def against(verdict: Verdict) -> str:
    """What the played move does, or what is wrong with it. It never names the better move."""
    return reason(verdict.reason)


def better(verdict: Verdict) -> str:
    """The best move and what speaks for it. Empty if it was played."""
    if verdict.best == verdict.played:
        return ""
    return _("Better: {reason}", reason=reason(verdict.best_reason))


def in_full(verdict: Verdict) -> str:
    """With the better move, unless the played one is sound."""
    if verdict.grade in SOUND:
        return against(verdict)
    return f"{against(verdict)} {better(verdict)}"


def hint(found: Hint) -> str:
    said = [reason(found.reason)]
    if found.score.loses_in is not None:
        said.insert(0, _("The game is already lost."))
        if found.score.loses_in:
            said.append(prospects(found.score, found.reason.mover))
    elif found.reason.why is Why.FORCES_WIN:
        said.insert(0, _("The game is already won."))
    elif found.rival and found.reason.why in _SAYS_LITTLE:
        said.append(_("Not as good: {reason}", reason=against(found.rival)))
    elif found.is_close and found.reason.why is Why.BEST_FOUND:
        said.insert(0, _("Several moves are about equally good."))
    return " ".join(said)


def verdict_name(verdict: Verdict) -> str:
    return _("Already lost") if verdict.is_lost else grade_name(verdict.grade)


def kind_name(why: Why) -> str:
    """A heading for the mistakes that have this cause."""
    return {
        Why.MISSED_WIN: _("Missing a win at once"),
        Why.MISSED_FORCED_WIN: _("Missing a forced win"),
        Why.ALLOWED_WIN: _("Letting them win at once"),
        Why.ALLOWED_FORCED_WIN: _("Letting them force a win"),
        Why.POISONED_BOARD: _("Taking a board at the wrong time"),
        Why.GAVE_FREE_CHOICE: _("Giving a free choice"),
        Why.GAVE_BOARD: _("Sending them to a board they can take"),
        Why.ALLOWED_THREAT: _("Sending them where they gain ground"),
        Why.NO_SAFE_CELL: _("Running out of safe cells"),
        Why.MISSED_BOARD: _("Passing up a board"),
        Why.MISSED_BLOCK: _("Missing a block"),
        Why.MISSED_THREAT: _("Passing up a threat"),
        Why.WEAK_CELL: _("Playing where it counts for little"),
    }.get(kind_of(why), _("Other mistakes"))


def grade_name(grade: Grade) -> str:
    return {
        Grade.BEST: _("Best move"),
        Grade.GOOD: _("Good move"),
        Grade.INACCURACY: _("Inaccuracy"),
        Grade.MISTAKE: _("Mistake"),
        Grade.BLUNDER: _("Blunder"),
        Grade.FORCED: _("Only move"),
    }[grade]


def retry_label(picture: Picture | None) -> str:
    """A move that the picture has ticked is no longer there to be found."""
    return _("Play the better move") if picture and picture.right else _("Find a better move")


def key_to_scores() -> str:
    return _(
        "A percentage on the board is the mover’s expected score: the chance of a win, plus half "
        "that of a draw. "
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
    x, draw, o = (format_percent(share / 100) for share in percents(score, mover))
    return _("X wins: {x}. Draw: {draw}. O wins: {o}.", x=x, draw=draw, o=o)


def percents(score: Score, mover: Mark) -> tuple[int, int, int]:
    """Of a win for X, a draw and a win for O. They add up to 100, which only a proof has alone."""
    chances = score.chances
    shares = [round(100 * chance) for chance in chances]
    _least, second, most = sorted(range(3), key=chances.__getitem__)
    shares[second] = max(shares[second], int(not score.proven))
    shares[most] += 100 - sum(shares)
    win, draw, loss = shares
    return (win, draw, loss) if mover is Mark.X else (loss, draw, win)
