from dataclasses import replace

import pytest
import referee
from effort import hurry_the_coach
from samples import (
    DATA,
    DRAWN,
    EVERY_RULE_SET,
    O_WON,
    X_WON,
    endgames,
    game_of,
    last_board,
    open_positions,
    position,
    random_game,
)

from uttt_qt.coach import blame, hint, words
from uttt_qt.coach.annotate import with_grades
from uttt_qt.coach.judge import judge, judge_attempt, refute
from uttt_qt.coach.reasons import Why
from uttt_qt.coach.review import accuracy, review_game, turning_point
from uttt_qt.coach.verdicts import ERRORS, SOUND, Grade, compare
from uttt_qt.engine.limits import Limits
from uttt_qt.engine.scores import WIN, Line, Score
from uttt_qt.rules import Game, Mark, Move, Penalty, Record, Rules, format_record, read_record
from uttt_qt.storage import reviews

RACE = position(
    {1: X_WON, 2: X_WON, 3: "xx.......", 7: O_WON, 8: O_WON, 9: "oo......."}, required=3
)


@pytest.fixture
def quick(monkeypatch):
    hurry_the_coach(monkeypatch, 3000)
    monkeypatch.setattr(referee, "PROVED_MOVES", 3)


def reviewed_ending(engine, name, first):
    """The verdicts from one event on, after the referee has seen them."""
    whole = read_record(DATA / name).game
    game = Game(whole.position_after(first)).play_all(whole.events[first:])
    findings = list(review_game(engine, game))
    referee.check_review(game, findings)
    return {finding.index + first: finding.verdict for finding in findings}


@pytest.mark.usefixtures("quick")
@pytest.mark.parametrize("number", range(8))
def test_the_referee_confirms_reviews_and_hints_under_all_rules(engine, number):
    penalty = (Penalty.SKIP, Penalty.LOSE_BOARD, Penalty.DRINK)[number % 3]
    rules = replace(EVERY_RULE_SET[number], turn_seconds=5, penalty=penalty)
    game = random_game(number, rules, timeouts=0.06, longest=70)
    findings = list(review_game(engine, game))
    referee.check_review(game, findings)
    for verdict in filter(None, (finding.verdict for finding in findings)):
        assert (verdict.played == verdict.best) == (verdict.grade in (Grade.BEST, Grade.FORCED))
    for start in open_positions(game)[::-8]:
        referee.check_hint(start, hint.find_hint(engine, start))


@pytest.mark.usefixtures("quick")
def test_the_engines_own_move_is_graded_sound(engine):
    for start in open_positions(random_game(5))[::3]:
        own = judge(engine, start, start.legal_moves[0]).best.move
        assert judge(engine, start, own).grade in SOUND


def test_a_win_that_one_move_allows_is_missed_by_the_next(engine):
    verdicts = reviewed_ending(engine, "review-false-best.utn", 35)
    allowing, missing = verdicts[35], verdicts[36]
    assert (allowing.reason.why, allowing.line) == (Why.ALLOWED_FORCED_WIN, missing.best_line)
    assert (missing.grade, missing.reason.why) == (Grade.BLUNDER, Why.MISSED_FORCED_WIN)
    assert (str(missing.played.move), str(missing.best.move)) == ("9-8", "9-2")


def test_a_bait_is_not_blamed_and_a_lost_game_is_called_lost(engine):
    verdicts = reviewed_ending(engine, "review-bait.utn", 31)
    bait, last = verdicts[31], verdicts[44]
    assert (str(bait.played.move), str(last.played.move)) == ("1-2", "4-3")
    assert str(bait.line[0]) != "2-7"
    assert "takes it with 2-7" not in words.against(bait)
    assert (last.reason.why, words.verdict_name(last)) == (Why.ALREADY_LOST, "Already lost")
    assert last.grade not in SOUND


@pytest.mark.usefixtures("quick")
def test_moves_in_a_lost_game_do_not_flatter_accuracy(engine):
    whole = read_record(DATA / "review-bait.utn").game
    game = Game(whole.position_after(40)).play_all(whole.events[40:])
    findings = list(review_game(engine, game))
    assert [finding.score_for_x(game).chance for finding in findings] == [0] * 7
    assert (accuracy(findings, Mark.X), accuracy(findings, Mark.O)) == (None, 1)
    assert turning_point(findings, Mark.O) is None


@pytest.mark.usefixtures("quick")
def test_a_review_that_was_stopped_at_any_point_agrees_with_itself(engine):
    game = Game(random_game(3).position_after(36)).play_all(random_game(3).events[36:])
    findings = []
    while len(findings) <= len(game.steps):
        known = {game.position_after(f.index): f.evaluation for f in findings if f.evaluation}
        done = [finding.index for finding in findings]
        findings.append(next(review_game(engine, game, None, known, done)))
    referee.check_review(game, findings)
    assert [f.verdict and f.verdict.grade for f in findings] == [
        f.verdict and f.verdict.grade for f in review_game(engine, game)
    ]


def test_throwing_away_a_solved_endgame_is_an_error(engine):
    for start, _value, right in list(endgames())[:2]:
        for move in start.legal_moves[:6]:
            assert (judge(engine, start, move).grade in ERRORS) == (move not in right)


def test_an_unproven_draw_is_searched_further_for_the_win_behind_it(engine):
    start, value, right = list(endgames())[76]
    assert (value, right) == ("win", {Move(8, 0)})
    engine.forget()
    verdict = judge(engine, start, Move(8, 1))
    assert (verdict.grade, verdict.best.move) == (Grade.BLUNDER, Move(8, 0))


@pytest.mark.usefixtures("quick")
def test_a_missed_win_is_the_turning_point(engine):
    game = Game(RACE).play_all([Move(2, 8), Move(8, 2)])
    findings = list(review_game(engine, game))
    verdict = findings[-1].verdict
    assert (verdict.grade, verdict.reason.why, verdict.best.move) == (
        Grade.BLUNDER,
        Why.MISSED_WIN,
        Move(2, 2),
    )
    assert [finding.score_for_x(game).chance for finding in findings] == [0, 0, 1]
    assert turning_point(findings, Mark.O) == 0
    assert accuracy(findings, Mark.X) < 0.2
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
@pytest.mark.usefixtures("quick")
def test_a_grade_follows_the_chance_that_was_lost(engine, loss, grade):
    worse = min(map(Score, range(-1000, 0)), key=lambda score: abs(0.5 - score.chance - loss))
    played, best = Line(Move(0, 0), worse, (Move(0, 1),)), Line(Move(4, 4), Score(0))
    assert compare(engine, Game().position, played, best, True, None).grade is grade
    assert compare(engine, Game().position, played, best, False, None).grade in SOUND


def test_a_slower_win_is_good_but_names_the_win_at_once(engine):
    closed = {1: X_WON, 2: X_WON, 5: X_WON, **dict.fromkeys((4, 6, 7, 9), DRAWN)}
    start = position({**closed, 3: "xx.x.....", 8: "xx......."}, required=3)
    verdict = judge(engine, start, Move(2, 4))
    assert (verdict.grade, verdict.reason.why) == (Grade.GOOD, Why.MISSED_WIN)


def test_under_most_boards_filling_the_last_board_can_lose(engine):
    start = replace(last_board("xoxxooo..", Rules(most_boards=True), x_leads=True), turn=Mark.O)
    verdicts = [judge(engine, start, move) for move in start.legal_moves]
    for verdict in verdicts:
        referee.check_verdict(start, verdict)
    assert [verdict.reason.why for verdict in verdicts] == [Why.STOPS_WIN, Why.ALLOWED_WIN]


def test_a_second_try_is_refuted_without_giving_the_answer_away(engine):
    mistake = judge(engine, RACE, Move(2, 8))
    assert judge_attempt(engine, RACE, Move(2, 8), mistake) == mistake
    assert words.against(judge_attempt(engine, RACE, Move(2, 2), mistake)) == "3-3 wins the game."
    wrong = refute(engine, RACE, Move(2, 6), Move(2, 2))
    referee.check_verdict(RACE, wrong)
    assert (wrong.grade, wrong.line) == (Grade.BLUNDER, (Move(8, 2),))
    assert ("3-3" in words.against(wrong), words.better(wrong)) == (
        False,
        "Better: 3-3 wins the game.",
    )


def test_a_hint_says_when_the_game_is_won_or_lost_and_shows_it_to_the_end(engine):
    game = read_record(DATA / "review-bait.utn").game
    for index, opening in ((39, "The game is already won."), (40, "The game is already lost.")):
        found = hint.find_hint(engine, game.position_after(index))
        assert words.hint(found).startswith(opening)
        assert len(found.best_line) == WIN - abs(found.score.value)
        assert game.truncated(index).play_all(found.best_line).outcome.winner is Mark.O


def test_the_blame_falls_on_the_sending_or_on_the_mark(engine):
    def share(start, *moves):
        found = (engine.search(start, Limits(nodes=5000), moves=[move]).best for move in moves)
        return blame.Blame(engine, start, *found, None).of_sending

    # Whatever the mark, O wins if sent to board 9, and from board 4 must let X win in board 3.
    boards = {1: X_WON, 2: X_WON, 3: "xx.......", 4: "..xxoooxx", 7: O_WON, 8: O_WON}
    assert share(position(boards | {9: "oo......."}, required=5), Move(4, 8), Move(4, 3)) == 1
    # Either move sends O to an empty board, but only one of them takes the centre.
    assert share(position({5: "xx..o..o."}, required=5), Move(4, 8), Move(4, 2)) < 0.5


@pytest.mark.usefixtures("quick")
def test_a_stored_review_comes_back_as_it_was(engine, tmp_path):
    game = random_game(2, Rules(turn_seconds=5), timeouts=0.05)
    findings = list(review_game(engine, game))
    reviews.save_review(tmp_path / "game.utn", game, findings)
    assert reviews.load_review(tmp_path / "game.utn", game) == findings[::-1]


def test_the_sample_of_version_4_opens_whole_and_earlier_ones_are_made_again(monkeypatch):
    monkeypatch.setattr(reviews, "reviewer", lambda: "sample")
    game = Game(RACE).play_all([Move(2, 8), Move(8, 2)])
    findings = reviews.load_review(DATA / "review-4.utn", game)
    referee.check_review(game, findings)
    assert "3-9?? {Blunder. Another move would have won the game at once. Better: 3-3 wins" in (
        " ".join(format_record(with_grades(Record(game), findings)).split())
    )
    assert [reviews.load_review(DATA / f"review-{old}.utn", game) for old in (1, 2, 3)] == [[]] * 3
