"""A long history, as a player who improves would leave it under Match me."""

import random
from pathlib import Path

from uttt_qt.players.level_ratings import even_match, level_rating


def fill_history(history, player, games):
    rng = random.Random(games)
    history.blockSignals(True)
    for game in range(games):
        level = even_match(history.rating(player).value)
        lead = 700 + 900 * game / games - level_rating(level)
        points = int(rng.random() < 1 / (1 + 10 ** (-lead / 400)))
        history.record(player, f"game-{game}", Path("gone.utn"), level, points, is_helped=False)
        history.note_accuracy(player, f"game-{game}", rng.uniform(0.6, 0.9))
    history.blockSignals(False)
    history.changed.emit()
