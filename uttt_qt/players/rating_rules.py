"""What one game is worth to the rating of each person who played it."""

import datetime
from collections.abc import Callable, Sequence

from uttt_qt.players.glicko import Rating, expected_points
from uttt_qt.players.handicaps import head_start_points
from uttt_qt.players.helped import RATING_TAG, counts, helped_marks
from uttt_qt.players.level_ratings import level_rating
from uttt_qt.players.lineup import Lineup
from uttt_qt.players.ratings import GameResult, Opposition, first_rating, last_rated
from uttt_qt.players.scores import ID_TAG
from uttt_qt.rules import Mark, Record
from uttt_qt.rules.notation.record import tree_of

# A game that is left before this many moves, counting both sides', was only a false start.
SHORTEST_LEFT_GAME = 10


def loser_by_leaving(record: Record, lineup: Lineup) -> Mark | None:
    """Against the computer, the person. Between two, whoever has won fewer boards in play.

    A game without an id was begun in a release in which leaving cost nothing.
    """
    if ID_TAG not in record.tags or tree_of(record).size < SHORTEST_LEFT_GAME:
        return None
    if lineup.second.opponent:
        return lineup.first_mark
    game = record.game
    x, o = (
        game.position.boards_of(mark).bit_count() - game.start.boards_of(mark).bit_count()
        for mark in Mark
    )
    return None if x == o else Mark.X if x < o else Mark.O


def results_of(
    record: Record,
    file: str,
    lineup: Lineup,
    winner: Mark | None,
    history: Callable[[str], Sequence[GameResult]],
) -> list[GameResult]:
    """For each person, a result that has yet to be given its rating. None for an unrated game."""
    game, level = record.tags.get(RATING_TAG), lineup.second.level
    is_a_pair = lineup.second.is_local_human and lineup.first.key != lineup.second.key
    if not game or not (level or is_a_pair):
        return []

    def rating_before(mark: Mark) -> Rating:
        seat = lineup.seat(mark)
        if seat.level:
            return Rating(level_rating(seat.level), 0)
        last = last_rated([each for each in history(seat.key) if each.game != game])
        return last.rating if last else first_rating()

    ratings, lead = {mark: rating_before(mark) for mark in Mark}, head_start_points(record.tags)
    helped, results = helped_marks(record.tags, lineup.local_marks), []
    for mark in lineup.local_marks:
        other = ratings[mark.other]
        against = Opposition(other.value + (lead if mark is Mark.O else -lead), other.deviation)
        points = 0.5 if winner is None else int(winner is mark)
        surprise = points - expected_points(ratings[mark].value, against.rating)
        results.append(
            GameResult(
                *(game, file, datetime.date.today(), lineup.second.opponent, points),
                change=0 if counts(mark, surprise, helped) else None,
                opposition=against if is_a_pair or lead else None,
                is_left=record.game.outcome is None,
                player=lineup.seat(mark).key,
            )
        )
    return results
