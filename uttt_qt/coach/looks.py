"""What a look at a move shows, and whether the looks so far are enough.

A look is a search of the positions before and after the move. The figures here were tuned against
far longer searches, as in benchmarks/verdicts.py. Losses are shares of the expected score.
"""

from typing import NamedTuple

from uttt_qt.engine.scores import Score

_NOTICEABLE, _FIRM, _PLAIN = 0.04, 0.03, 0.06
_SUSPECT = 0.055
# A move that seems to gain this much shows that the position before it was misjudged.
_SURPRISE = 0.13
# With more empty cells than the first, longer searches change little. With the second, they prove.
_OPENING_CELLS, _ENDING_CELLS = 64, 40
# Late in a game, longer searches make the likeliest result likelier still: about as if the chances
# were raised to a power, which grows by this much with each cell that fills.
_SHARPNESS_PER_CELL = 0.14
# In the middle game, a lead of this size is either won or lost by moves that look alike at first.
_MIDDLE_CELLS, _TENSE_LEAD = range(48, 68), (0.15, 0.42)
# Beside a won position, an estimate above the second may well be a win that is too long to prove.
_WON, _MAY_STILL_WIN = 0.98, 0.65


class Comparison(NamedTuple):
    """What one look made of the best move and of the played one."""

    cells: int
    best: Score
    played: Score
    is_same_move: bool = False

    @property
    def drop(self) -> float:
        return self.best.chance - self.played.chance

    @property
    def firm_loss(self) -> float:
        """Little is left of a drop between two likely draws, or between two likely wins."""
        sharpened = self._sharpened(self.best) - self._sharpened(self.played)
        return 0 if self.is_same_move else min(self.drop, sharpened)

    @property
    def shows_a_fault(self) -> bool:
        return self.drop >= _NOTICEABLE and self.firm_loss >= _FIRM

    @property
    def is_proven(self) -> bool:
        return self.best.proven and self.played.proven

    @property
    def doubts_a_win(self) -> bool:
        return self.best.chance > _WON and not (self.played.proven or self.is_same_move)

    @property
    def is_tense(self) -> bool:
        least, most = _TENSE_LEAD
        has_lead = least < abs(self.best.chance - 0.5) < most
        return self.cells in _MIDDLE_CELLS and has_lead and not self.is_same_move

    def _sharpened(self, score: Score) -> float:
        power = 1 + max(0, _OPENING_CELLS - self.cells) * _SHARPNESS_PER_CELL
        win, draw, loss = (float(chance**power) for chance in score.chances)
        return (win + draw / 2) / (win + draw + loss)


def _agree(looks: list[Comparison]) -> bool:
    """Whether the longest look shows a fault, and another found a drop too."""
    return looks[-1].shows_a_fault and any(look.drop >= _NOTICEABLE for look in looks[:-1])


def _wants_proof(last: Comparison, is_first: bool) -> bool:
    """A proof beside an estimate is no fair comparison, and the other proof is near."""
    scores = (last.best, last.played)
    if is_first:
        return last.cells <= _ENDING_CELLS or any(score.proven for score in scores)
    is_open = max(1 - last.best.chance, last.played.chance) < _WON
    return is_open and (last.cells <= _ENDING_CELLS or any(s.is_proven_draw for s in scores))


def are_enough(looks: list[Comparison], best_founded: Comparison) -> bool:
    """Every move gets one look, a suspect two, and a close case three. A fourth breaks a tie."""
    first, last = looks[0], looks[-1]
    if last.is_proven:
        return True
    if len(looks) > 2:
        if last.shows_a_fault:
            return _agree(looks) and not last.doubts_a_win
        is_misjudged = last.is_same_move and last.drop >= _SURPRISE
        return not is_misjudged and last.cells > _ENDING_CELLS
    if _wants_proof(last, is_first=len(looks) == 1):
        return False
    if all(-_SURPRISE < look.drop < _SUSPECT for look in (last, best_founded)):
        return first.firm_loss < _SURPRISE and not last.is_tense
    is_plain = all(look.firm_loss >= _PLAIN for look in looks) and not last.doubts_a_win
    return _agree(looks) and (is_plain or last.cells >= _OPENING_CELLS)


def needs_a_second_opinion(looks: list[Comparison], best_founded: Comparison) -> bool:
    return best_founded.firm_loss >= _PLAIN and not _agree(looks)


def show_a_fault(looks: list[Comparison], best_founded: Comparison) -> bool:
    """Whether the best founded figures show a loss that proofs, or two looks, bear out."""
    if best_founded.is_proven:
        return True
    if best_founded.doubts_a_win and best_founded.played.chance > _MAY_STILL_WIN:
        return False
    return best_founded.shows_a_fault and _agree(looks)
