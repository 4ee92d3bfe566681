from types import SimpleNamespace

import pytest
from referee import check_reason
from samples import (
    EVERY_RULE_SET,
    O_WON,
    X_WON,
    endgames,
    game_of,
    open_positions,
    position,
    random_game,
)

from uttt_qt.ai.limits import Limits
from uttt_qt.ai.scores import Line, Score
from uttt_qt.coach import review
from uttt_qt.coach import words as coach_words
from uttt_qt.coach.reasons import Reason, Why, explain_mistake, explain_move
from uttt_qt.coach.review import ERRORS, Grade, accuracy, judge, review_game, turning_point
from uttt_qt.rules import Game, Mark, Move


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr(review, "BEST_MOVE_BUDGET", Limits(nodes=6000))
    monkeypatch.setattr(review, "PLAYED_MOVE_BUDGET", Limits(nodes=4000))


def test_every_reason_is_true_of_its_position(engine):
    seen = set()
    for seed in range(24):
        for start in open_positions(random_game(seed, EVERY_RULE_SET[seed % 8], longest=80))[20::2]:
            lines = engine.search(start, Limits(nodes=2000), rank_all=True).lines
            best, worst = lines[0], lines[-1]
            cases = [(explain_move(start, best), best.move, None)]
            if worst.score.value < best.score.value:
                cases.append((explain_mistake(start, worst, best), worst.move, best.move))
            for reason, move, better in cases:
                check_reason(reason, start, move, better)
                assert "{" not in coach_words.reason(reason)
                seen.add(reason.why)
    assert seen >= set(Why) - {Why.LOST_GAME}


@pytest.mark.usefixtures("quick")
@pytest.mark.parametrize("rules", EVERY_RULE_SET)
def test_the_engines_own_move_is_graded_best(engine, rules):
    game = random_game(5, rules, longest=70)
    for start in open_positions(game):
        engine.forget()
        own = engine.search(start, review.BEST_MOVE_BUDGET).best.move
        engine.forget()
        assert judge(engine, start, own).grade in (Grade.BEST, Grade.FORCED)
    for finding in review_game(engine, game):
        if verdict := finding.verdict:
            assert (verdict.played.move == verdict.best.move) == (
                verdict.grade in (Grade.BEST, Grade.FORCED)
            )
            check_reason(
                verdict.reason,
                game.position_after(finding.index),
                verdict.played.move,
                verdict.best.move,
            )


def test_throwing_away_a_solved_endgame_is_an_error(engine):
    for start, _value, right in list(endgames())[:2]:
        for move in start.legal_moves[:6]:
            assert (judge(engine, start, move).grade in ERRORS) == (move not in right)


@pytest.mark.usefixtures("quick")
def test_a_missed_win_is_the_turning_point(engine):
    start = position(
        {1: X_WON, 2: X_WON, 3: "xx.......", 7: O_WON, 8: O_WON, 9: "oo......."}, required=3
    )
    findings = list(review_game(engine, Game(start).play_all([Move(2, 8), Move(8, 2)])))
    verdict = findings[-1].verdict
    assert (verdict.grade, verdict.reason.why, verdict.best.move) == (
        Grade.BLUNDER,
        Why.MISSED_WIN,
        Move(2, 2),
    )
    assert [finding.x_chance for finding in findings] == [0, 0, 1]
    assert turning_point(findings, Mark.O) == 0
    assert accuracy(findings, Mark.X) < 0.01
    assert accuracy(findings, Mark.O) == 1


@pytest.mark.usefixtures("quick")
def test_a_timeout_is_not_graded(engine):
    findings = list(review_game(engine, game_of("5-5 timeout 1-1")))
    assert [(f.index, f.verdict is None) for f in findings] == [
        (3, True),
        (2, False),
        (1, True),
        (0, False),
    ]


@pytest.mark.parametrize(
    ("loss", "grade"),
    [
        (0.01, Grade.BEST),
        (0.02, Grade.GOOD),
        (0.045, Grade.GOOD),
        (0.055, Grade.INACCURACY),
        (0.095, Grade.INACCURACY),
        (0.105, Grade.MISTAKE),
        (0.245, Grade.MISTAKE),
        (0.255, Grade.BLUNDER),
    ],
)
def test_a_grade_follows_the_chance_that_was_lost(loss, grade):
    worse = min(map(Score, range(-1000, 0)), key=lambda score: abs(0.5 - score.chance - loss))

    def search(_position, _limits, stop=None, moves=None):
        line = Line(moves[0], worse) if moves else Line(Move(4, 4), Score(0))
        return SimpleNamespace(best=line)

    assert judge(SimpleNamespace(search=search), Game().position, Move(0, 0)).grade is grade


def test_the_referee_refuses_a_long_win_that_is_not_there():
    start, _value, right = next(each for each in endgames() if each[1] == "draw")
    with pytest.raises(AssertionError):
        check_reason(Reason(Why.FORCES_WIN, start.turn, moves=7), start, min(right))


def test_a_slower_win_is_good_but_names_the_win_at_once(engine):
    start = position({1: X_WON, 2: X_WON, 3: "xx.x.....", 5: X_WON, 8: "xx......."}, required=3)
    verdict = judge(engine, start, Move(2, 4))
    assert (verdict.grade, verdict.reason.why) == (Grade.GOOD, Why.MISSED_WIN)
