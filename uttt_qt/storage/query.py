"""Which of the stored games to list, and in what order."""

import datetime
from dataclasses import dataclass
from enum import Enum

from uttt_qt.rules import Position
from uttt_qt.storage.database import among, storable
from uttt_qt.storage.explorer import Sides, reaching
from uttt_qt.storage.index_row import FileState, ResultKind, searchable

# Besides a level's name, `opponent` takes these.
ANY_LEVEL, PEOPLE = "*", "people"
_MOST_WORDS = 12


class Category(Enum):
    ALL = f"state != {FileState.DELETED:d}"
    STARRED = f"state != {FileState.DELETED:d} AND is_starred"
    DELETED = f"state = {FileState.DELETED:d}"


class Order(Enum):
    CHANGED = "modified_ns DESC, name DESC"
    NEWEST = "day DESC, modified_ns DESC, name DESC"
    OLDEST = "day, modified_ns, name"
    NAME = "substr(words, 1, 60), day DESC, name"
    LONGEST = "length DESC, modified_ns DESC, name"


@dataclass(frozen=True, kw_only=True)
class Query:
    """`texts` are other ways to put one search. A game is found if it has every word of any."""

    category: Category = Category.ALL
    texts: tuple[str, ...] = ()
    opponent: str | None = None
    result: ResultKind | None = None
    # Whose wins and losses count between people. Against the computer, anybody's do.
    player_ids: tuple[str, ...] = ()
    days: tuple[datetime.date, datetime.date] | None = None
    # The games that came to this position, or to one of its mirror images.
    reached: tuple[Position, Sides] | None = None
    order: Order = Order.CHANGED

    @property
    def is_narrowed(self) -> bool:
        return any(
            (any(map(str.strip, self.texts)), self.opponent, self.result, self.days, self.reached)
        )

    def condition(self) -> tuple[str, list[object]]:
        """SQL, and the values for its question marks."""
        parts: list[str] = [self.category.value]
        values: list[object] = []
        if self.opponent == ANY_LEVEL:
            parts.append("opponent != ''")
        elif self.opponent == PEOPLE:
            parts.append(f"opponent = '' AND result NOT IN ('', '{ResultKind.ANALYSIS}')")
        elif self.opponent:
            parts.append("opponent = ?")
            values.append(self.opponent)
        if self.result in (ResultKind.WON, ResultKind.LOST):
            other = ResultKind.LOST if self.result is ResultKind.WON else ResultKind.WON
            ids = [*map(storable, self.player_ids)]
            parts.append(
                f"(result = ? AND (opponent != '' OR first_player {among(ids)})"
                f" OR result = ? AND second_player {among(ids)})"
            )
            values += [self.result.value, *ids, other.value, *ids]
        elif self.result:
            parts.append("result = ?")
            values.append(self.result.value)
        if self.days:
            parts.append("day BETWEEN ? AND ?")
            values += [day.toordinal() for day in self.days]
        if self.reached:
            source, own = reaching(*self.reached)
            parts.append(
                f"""result != '{ResultKind.ANALYSIS}' AND
                identity IN (SELECT identity FROM explored WHERE id IN (SELECT game {source}))"""
            )
            values += own
        texts = (storable(searchable(text)) for text in self.texts)
        if searches := [words for text in texts if (words := text.split()[:_MOST_WORDS])]:
            each = (" AND ".join(["instr(words, ?)"] * len(words)) for words in searches)
            parts.append(f"({' OR '.join(each)})")
            values += [word for words in searches for word in words]
        return " AND ".join(parts), values
