"""A player's results in the order played, and the rating that they add up to."""

import datetime
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from uttt_qt.engine.levels import Level
from uttt_qt.players.glicko import Rating, after_game
from uttt_qt.players.level_ratings import level_rating

# Until this many rated games, and above this deviation, a rating is mostly a guess.
PROVISIONAL_GAMES, _UNSURE = 5, 200
_FORM_GAMES = 100


class Opposition(NamedTuple):
    """How strong the opponent was, with any head start, and the deviation of that."""

    rating: float
    doubt: float = 0


class GameResult(NamedTuple):
    """A game, and the rating after it. `change` is None if help kept it from being rated.

    `level` is empty between people. Without an `opposition`, it is that of the level.
    """

    game: str
    file: str
    day: datetime.date
    level: str
    points: float
    rating: Rating = Rating(0)
    change: int | None = 0
    opposition: Opposition | None = None
    # An unfinished game that counts as lost, until it has a result of its own.
    is_left: bool = False
    player: str = ""


def first_rating() -> Rating:
    return Rating(level_rating(Level.BEGINNER))


def last_rated(results: Sequence[GameResult]) -> GameResult | None:
    return next((each for each in reversed(results) if each.change is not None), None)


def rated_after(last: GameResult | None, result: GameResult) -> GameResult:
    """The result with the rating that it leads to from the player's last rated game."""
    before = after = last.rating if last else first_rating()
    if result.change is None:
        return result._replace(rating=before)
    level = next((each for each in Level if each.value == result.level), None)
    # A level of a later release has no rating here.
    if opposition := result.opposition or (level and Opposition(level_rating(level))):
        idle_days = (result.day - last.day).days if last else 0
        after = after_game(before, opposition.rating, result.points, idle_days, opposition.doubt)
    after = Rating(round(after.value, 1), round(after.deviation, 1), after.run)
    return result._replace(rating=after, change=round(after.value) - round(before.value))


def in_one_line(stored: Iterable[GameResult]) -> list[GameResult]:
    """Each result once, and each rating following from the one before.

    Stored ratings stand, unless players were merged or a game that was left has been finished.
    """
    stored = list(stored)
    finished = {each.game for each in stored if not each.is_left}
    results: dict[str, GameResult] = {}
    last, is_in_step = None, True
    for each in stored:
        if each.game in results or (each.is_left and each.game in finished):
            is_in_step &= each.change is None
            continue
        results[each.game] = each
        if each.change is not None:
            before = (last.rating if last else first_rating()).value
            is_in_step &= last is None or last.player == each.player
            is_in_step |= round(each.rating.value) - each.change == round(before)
            last = results[each.game] = each if is_in_step else rated_after(last, each)
    return list(results.values())


def form(results: Sequence[GameResult]) -> float:
    """The rating as it would be if help had not mattered of late. Match me goes by it."""
    last, has_parted = last_rated(results[:-_FORM_GAMES]), False
    for each in results[-_FORM_GAMES:]:
        has_parted |= each.change is None
        last = rated_after(last, each._replace(change=0)) if has_parted else each
    return (last.rating if last else first_rating()).value


def is_provisional(results: Sequence[GameResult]) -> bool:
    rated = [each for each in results if each.change is not None]
    return len(rated) < PROVISIONAL_GAMES or rated[-1].rating.deviation > _UNSURE
