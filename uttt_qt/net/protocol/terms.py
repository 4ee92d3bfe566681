"""What two friends have agreed to play by, as a list of words."""

from collections.abc import Sequence
from typing import NamedTuple

from uttt_qt.errors import NetworkError, UtttError
from uttt_qt.rules import Mark, Outcome, Penalty, Position, Rules, format_position, parse_position
from uttt_qt.rules.house_rules import TURN_SECONDS
from uttt_qt.rules.time_control import TimeControl, parse_time_control


class Terms(NamedTuple):
    """X has any head start."""

    host_mark: Mark
    rules: Rules
    host_clock: TimeControl | None = None
    guest_clock: TimeControl | None = None
    head_start: Position | None = None
    # What the head start is taken to be worth.
    points: int = 0

    @property
    def start(self) -> Position:
        return self.head_start or Position(rules=self.rules)

    @property
    def clocks(self) -> dict[Mark, TimeControl]:
        both = {self.host_mark: self.host_clock, self.host_mark.other: self.guest_clock}
        return {mark: control for mark, control in both.items() if control}

    def after(self, outcome: Outcome) -> "Terms":
        """Of a rematch. The loser takes X and after a draw they swap, but a head start stays."""
        stays = self.head_start or outcome.winner is Mark.O
        return self if stays else self._replace(host_mark=self.host_mark.other)

    @property
    def words(self) -> tuple[str, ...]:
        rules = self.rules
        named = {
            "host-clock": self.host_clock,
            "guest-clock": self.guest_clock,
            "start": self.head_start and format_position(self.head_start).replace(" ", "_"),
            "points": self.points,
        }
        return (
            *(self.host_mark.value, str(rules.turn_seconds), rules.penalty.value),
            *rules.draw_rules,
            *(f"{name}={value}" for name, value in named.items() if value),
        )

    @classmethod
    def read(cls, words: Sequence[str]) -> "Terms":
        try:
            mark, seconds, penalty, *rest = words
            named = {name: value for name, _, value in (word.partition("=") for word in rest)}
            rules, start = Rules.named(named, int(seconds), Penalty(penalty)), named.get("start")
            terms = cls(
                Mark(mark),
                rules,
                parse_time_control(named.get("host-clock", "")),
                parse_time_control(named.get("guest-clock", "")),
                parse_position(start.replace("_", " "), rules) if start else None,
                int(named.get("points", 0)),
            )
        except (ValueError, UtttError) as error:
            raise NetworkError("unknown terms") from error
        is_playable = rules.turn_seconds in (0, *TURN_SECONDS) and not terms.start.outcome
        # Written again, they lack any word that was not understood.
        if not is_playable or terms.words != tuple(words):
            raise NetworkError("unknown terms")
        return terms
