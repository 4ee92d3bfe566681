"""A long history, as a player who improves would leave it under Match me."""

import datetime
import random

from uttt_qt.players.level_ratings import even_match, level_rating
from uttt_qt.players.ratings import GameResult


def enter(history, player, game, level, points):
    today = datetime.date.today()
    history.record(GameResult(game, "gone.utn", today, level.value, points, player=player))
    return history.result(player, game)


def fill_history(history, player, games):
    rng = random.Random(games)
    history.blockSignals(True)
    for game in range(games):
        level = even_match(history.rating(player).value)
        lead = 700 + 900 * game / games - level_rating(level)
        points = int(rng.random() < 1 / (1 + 10 ** (-lead / 400)))
        enter(history, player, f"game-{game}", level, points)
        history.note_accuracy(player, f"game-{game}", rng.uniform(0.6, 0.9))
    history.blockSignals(False)
    history.changed.emit()
