"""A sequential probability ratio test: a match that ends as soon as its answer is sure."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

# The chance of either wrong answer, when the truth lies at one of the two hypotheses.
ERROR_RATE = 0.05
BOUND = math.log((1 - ERROR_RATE) / ERROR_RATE)
# One imagined pair of each result keeps a few like pairs from passing for certainty.
_IMAGINED_PAIRS = (0, 0.25, 0.5, 0.75, 1)


@dataclass(frozen=True)
class Sprt:
    """Whether the first contestant is ahead by `better` Elo, rather than by `worse`."""

    worse: float
    better: float

    def evidence(self, pairs: Sequence[float]) -> float:
        """The log-likelihood ratio of the pairs' mean scores, taken as normally distributed."""
        if not pairs:
            return 0
        low, high = (1 / (1 + 10 ** (-elo / 400)) for elo in (self.worse, self.better))
        variance = statistics.pvariance([*pairs, *_IMAGINED_PAIRS])
        return len(pairs) * (high - low) * (statistics.fmean(pairs) - (low + high) / 2) / variance

    def is_settled(self, pairs: Sequence[float]) -> bool:
        return abs(self.evidence(pairs)) >= BOUND

    def describe(self, pairs: Sequence[float]) -> str:
        evidence = self.evidence(pairs)
        answer = "passed" if evidence >= BOUND else "failed" if evidence <= -BOUND else "undecided"
        return (
            f"SPRT {self.worse:g} against {self.better:g} Elo: {answer}, "
            f"LLR {evidence:+.2f} (bounds {-BOUND:+.2f} and {BOUND:+.2f})"
        )
