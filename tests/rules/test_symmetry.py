from dataclasses import replace

import pytest
from samples import EVERY_RULE_SET, game_of, open_positions, random_game

from uttt_qt.rules import Move, Penalty
from uttt_qt.rules.symmetry import SYMMETRIES, standard_form, standard_form_of_game, twins_of


@pytest.mark.parametrize("seed", range(8))
def test_mirror_images_play_alike_and_share_a_standard_form(seed):
    rules = replace(EVERY_RULE_SET[seed], turn_seconds=5, penalty=Penalty.LOSE_BOARD)
    game = random_game(seed, rules, timeouts=0.05)
    images = [symmetry.game(game) for symmetry in SYMMETRIES]
    assert len(set(images)) == 8
    assert len({standard_form_of_game(image).game(image) for image in images}) == 1
    for symmetry, image in zip(SYMMETRIES, images, strict=True):
        assert (image.outcome, symmetry.inverse.game(image)) == (game.outcome, game)
        assert open_positions(image) == [*map(symmetry.position, open_positions(game))]
    for alike in zip(*map(open_positions, images), strict=False):
        assert len({standard_form(position).position(position) for position in alike}) == 1


def test_twins_are_the_moves_that_a_positions_own_symmetries_swap():
    assert twins_of(game_of("5-5").position, Move(4, 2)) == [Move(4, c) for c in (0, 2, 6, 8)]
    assert twins_of(game_of("5-1").position, Move(0, 1)) == [Move(0, 1), Move(0, 3)]
    assert twins_of(game_of("4-1").position, Move(0, 1)) == [Move(0, 1)]
