import os
import random
from dataclasses import replace

import pytest
from samples import (
    ALMOST_DRAWN,
    DRAWN,
    EVERY_RULE_SET,
    O_WON,
    X_WON,
    game_of,
    last_board,
    position,
    random_game,
)

from uttt_qt.lab.contestants import spiel_actions
from uttt_qt.rules import (
    TIMEOUT,
    Ending,
    Game,
    IllegalMoveError,
    Mark,
    Move,
    Outcome,
    Penalty,
    Position,
    Rules,
    format_position,
    parse_event,
)
from uttt_qt.rules.game import leaves_only_a_draw

REFEREED_GAMES = int(os.environ.get("UTTT_REFEREED_GAMES", "150"))


def play(start, moves):
    return Game(start).play_all(map(parse_event, moves.split()))


def test_perft():
    positions, counts = [Position()], []
    for _depth in range(3):
        positions = [each.play(move) for each in positions for move in each.legal_moves]
        counts.append(len(positions))
    assert [*counts, sum(len(each.legal_moves) for each in positions)] == [81, 720, 6336, 55080]


def test_random_games_agree_with_openspiel():
    pyspiel = pytest.importorskip("pyspiel")
    referee, results = pyspiel.load_game("ultimate_tic_tac_toe"), set()
    for seed in range(REFEREED_GAMES):
        rng, ours, theirs = random.Random(seed), Position(), referee.new_initial_state()
        while not ours.outcome:
            if ours.required is None:
                legal = [
                    Move(b, c)
                    for b in theirs.legal_actions()
                    for c in theirs.child(b).legal_actions()
                ]
            else:
                legal = [Move(ours.required, cell) for cell in theirs.legal_actions()]
            assert ours.legal_moves == legal
            assert theirs.current_player() == (ours.turn is Mark.O)
            move = rng.choice(legal)
            for action in spiel_actions(ours, move):
                theirs.apply_action(action)
            ours = ours.play(move)
        assert theirs.is_terminal()
        assert theirs.returns()[0] == {Mark.X: 1, Mark.O: -1, None: 0}[ours.outcome.winner]
        results.add(ours.outcome.result)
    assert len(results) == 3


def test_being_sent_to_the_board_just_closed_is_a_free_choice():
    after = position({3: "xx......."}, required=3).play(Move(2, 2))
    assert (after.board_winner(2), after.required, after.outcome) == (Mark.X, None, None)
    assert after.playable_boards == (0, 1, 3, 4, 5, 6, 7, 8)


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (Move(4, 0), "taken"),
        (Move(1, 1), "board 5"),
        (Move(0, 8), "closed"),
        (Move(4, -1), "no such"),
    ],
)
def test_an_illegal_move_says_why(move, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        position({1: X_WON, 5: "o........"}, required=5).play(move)


def test_play_goes_on_when_no_line_is_possible():
    start = position({1: DRAWN, 5: DRAWN, 9: DRAWN})
    assert not start.can_make_line(Mark.X)
    assert start.outcome is None


@pytest.mark.parametrize(
    ("names", "x_leads", "outcome", "cleared"),
    [
        ([], True, Outcome(None, Ending.ALL_CLOSED), 0),
        (["most-boards"], True, Outcome(Mark.X, Ending.MOST_BOARDS), 0),
        (["most-boards"], False, Outcome(None, Ending.ALL_CLOSED), 0),
        (["most-boards", "clear-all"], True, Outcome(Mark.X, Ending.MOST_BOARDS), 0),
        (["most-boards", "clear-all"], False, None, 9),
        (["clear-all"], True, None, 9),
        (["clear-board", "clear-all", "most-boards"], False, None, 1),
    ],
)
def test_the_order_in_which_a_move_is_settled(names, x_leads, outcome, cleared):
    game = play(last_board(ALMOST_DRAWN, Rules.named(names), x_leads), "9-9")
    assert (game.outcome, len(game.steps[0].cleared_boards)) == (outcome, cleared)
    assert game.position.turn is Mark.O
    if cleared:
        assert len(game.position.legal_moves) == 9 * cleared
        assert game.position.required == (8 if cleared == 1 else None)
        assert game.offers_draw == (cleared == 9)


def test_a_draw_is_offered_after_three_clearings_without_a_won_board():
    drawn_board = "9-1 9-2 9-3 9-5 9-4 9-6 9-8 9-7 9-9 "
    start = last_board(".........", Rules(clear_board=True))
    assert [play(start, drawn_board * count).offers_draw for count in (1, 2, 3)] == [
        False,
        False,
        True,
    ]


def test_skip_passes_the_turn_with_a_free_choice():
    after = game_of("5-5 timeout").position
    assert (after.turn, after.required, len(after.legal_moves)) == (Mark.X, None, 80)


def test_lose_board():
    rules = Rules(penalty=Penalty.LOSE_BOARD)
    after = game_of("5-5 timeout", rules).position
    assert format_position(after).split("/")[4] == "x"
    assert (after.turn, after.required, after.mark_at(Move(4, 0))) == (Mark.X, None, None)
    assert game_of("timeout", rules).steps[0].penalty is Penalty.SKIP
    assert play(
        position({1: O_WON, 2: O_WON}, required=3, rules=rules), "timeout"
    ).outcome == Outcome(Mark.O, Ending.LINE)
    only_one_open = last_board(".........", replace(rules, most_boards=True))
    assert play(only_one_open, "timeout").outcome == Outcome(Mark.O, Ending.MOST_BOARDS)


def test_lose_game():
    game = game_of("5-5 timeout", Rules(penalty=Penalty.LOSE_GAME))
    assert game.outcome == Outcome(Mark.X, Ending.TIME)
    with pytest.raises(IllegalMoveError, match="over"):
        game.play(Move(4, 0))


def test_drink_leaves_the_turn_untimed():
    game = game_of("5-5 timeout", Rules(turn_seconds=5, penalty=Penalty.DRINK))
    assert (game.position.turn, game.position.required, game.turn_is_timed) == (Mark.O, 4, False)
    assert (game.shots(Mark.X), game.shots(Mark.O)) == (0, 1)
    assert game.play(Move(4, 0)).turn_is_timed
    with pytest.raises(IllegalMoveError):
        game.play(TIMEOUT)


@pytest.mark.parametrize("penalty", Penalty)
@pytest.mark.parametrize("rules", EVERY_RULE_SET)
def test_there_is_always_a_move_or_a_result(rules, penalty):
    for seed in range(5):
        game = random_game(seed, replace(rules, turn_seconds=5, penalty=penalty), timeouts=0.1)
        for step in game.steps:
            assert bool(step.position.legal_moves) != bool(step.position.outcome)


@pytest.mark.parametrize(
    ("cells", "names", "x_leads", "is_dead"),
    [
        (".........", [], False, True),
        (".........", ["clear-board"], False, True),
        (".........", ["clear-all"], False, False),
        (".........", ["most-boards"], False, False),
        (ALMOST_DRAWN, ["most-boards"], False, True),
        (ALMOST_DRAWN, ["most-boards"], True, False),
        (ALMOST_DRAWN, ["most-boards", "clear-board"], False, False),
    ],
)
def test_only_a_draw_is_left_when_no_moves_could_win(cells, names, x_leads, is_dead):
    assert leaves_only_a_draw(last_board(cells, Rules.named(names), x_leads)) == is_dead
    assert not leaves_only_a_draw(Position(rules=Rules.named(names)))
