"""What a beginner is told: the reason that decides, in one sentence and a picture."""

import random

import pytest
from effort import hurry_the_coach
from referee import check_picture, check_reason
from replay import Replay, is_free, takings, wins_now
from samples import (
    DRAWN,
    EVERY_RULE_SET,
    O_WON,
    X_WON,
    game_of,
    open_positions,
    position,
    random_game,
)

from uttt_qt.coach.blame import Blame, without_rows
from uttt_qt.coach.judge import judge, refute
from uttt_qt.coach.moments import moments
from uttt_qt.coach.pictures import picture_of
from uttt_qt.coach.plain import in_words, plain
from uttt_qt.coach.puzzles.bundled import Goal, bundled_puzzles, parse_moves
from uttt_qt.coach.puzzles.themes import PuzzleTheme
from uttt_qt.coach.reasons import Reason, Why
from uttt_qt.coach.review import Finding
from uttt_qt.coach.verdicts import Grade, Verdict, grade
from uttt_qt.coach.warnings import oversight, rank_moves
from uttt_qt.engine.analysis import analyse
from uttt_qt.engine.limits import Limits
from uttt_qt.engine.scores import Line, Score
from uttt_qt.rules import Mark, Move, parse_position

GIFT = position({5: "oo.......", 2: "x........", 9: "..x......"}, required=2)

LONG_WIN = (
    "o.xo.xx.x/......x../o.x...o.o/x..xo.x../......x.x/..x.oo.../xo.oox.xo/o.....o.x/o.oo..oxx x 5"
)


def test_a_gift_is_one_sentence_the_row_and_the_arrow(engine):
    verdict = judge(engine, GIFT, Move(1, 4))
    picture = picture_of(GIFT, verdict.reason, verdict.best_line)
    assert plain(verdict.reason) == "This sends O to a board that O can win at once."
    assert " ".join(map(str, picture.cells)) == "2-5 5-1 5-2 5-3"
    assert picture.arrows == ((Move(1, 4), Move(4, 2)),)
    assert in_words(picture) == (
        "The wrong move: top-middle board, centre cell. The arrow points to: centre board. "
        "Lit: centre board: top-left cell, top-middle cell, top-right cell."
    )


def test_the_loss_goes_with_the_row_that_decides_and_not_with_another(engine):
    lines = (
        analyse(engine, GIFT, Limits(nodes=50_000), moves=[m]).best for m in parse_moves("2-5 2-2")
    )
    blame, given = Blame(engine, GIFT, *lines, None), judge(engine, GIFT, Move(1, 4)).reason
    corner = (Move(8, 0), Move(8, 1), Move(8, 2))
    assert without_rows(GIFT, given).o_cells[4].bit_count() == 1
    assert blame.of(given) > 0.5 > blame.of(Reason(Why.MISSED_THREAT, Mark.X, rows=(corner,)))


def test_a_beginner_hears_of_the_board_and_not_of_the_long_win(engine):
    start = parse_position(LONG_WIN)
    verdict = judge(engine, start, Move(4, 3))
    assert (verdict.reason.why, verdict.reason.moves > 4) == (Why.ALLOWED_FORCED_WIN, True)
    assert plain(verdict.reason, {verdict.mover: "Ann", verdict.mover.other: "Fox"}) == (
        "This points to a closed board, so Fox may play anywhere and win a board."
    )


def test_a_poisoned_board_puzzle_gives_the_reason_that_its_move_is_the_only_one(
    engine, monkeypatch
):
    hurry_the_coach(monkeypatch, 20_000)
    poisoned = [each for each in bundled_puzzles() if each.theme is PuzzleTheme.POISONED_BOARD]
    short = [each for each in poisoned if (each.goal, each.length) == (Goal.WIN, 2)]
    for puzzle in random.Random(1).sample(short, 6):
        start, move = puzzle.position, puzzle.solution[0]
        reason = refute(engine, start, move, move).reason
        assert reason.cause.why is Why.EVERY_REPLY_LOSES
        assert len(picture_of(start, reason).good) >= 3
    beside_the_point = {Why.DOUBLE_THREAT, Why.MAKES_THREAT, Why.BLOCKS_LINE}
    for puzzle in random.Random(1).sample([each for each in poisoned if each.length > 2], 12):
        move = puzzle.solution[0]
        assert refute(engine, puzzle.position, move, move).reason.cause.why not in beside_the_point


@pytest.mark.parametrize("seed", range(8))
def test_a_warning_is_true_avoidable_and_never_missed(seed):
    codes = set()
    for start in open_positions(random_game(seed, EVERY_RULE_SET[seed], longest=70))[10:]:
        moves = start.legal_moves[:9]
        afters = [start.play(move) for move in start.legal_moves]
        for move, after in zip(moves, afters, strict=False):
            if seen := oversight(start, move):
                codes.add(seen.reason.why)
                check_picture(start, seen.picture, move)
                own = Replay(start, seen.reason.line)
                if seen.reason.why is Why.GAVE_BOARD:
                    assert own.took(1) == seen.reason.board == move.cell or not is_free(after)
                    assert not all(map(takings, afters))
                elif seen.reason.why is Why.GAVE_FREE_CHOICE:
                    assert is_free(after)
                    assert not all(takings(each) and is_free(each) for each in afters)
                elif seen.reason.why is Why.ALLOWED_WIN:
                    assert (wins_now(after), all(map(wins_now, afters))) == (True, False)
                else:
                    check_reason(seen.reason, own, Replay(start, [seen.picture.right]))
            elif takings(after) and not wins_now(start):
                assert all(map(takings, afters))
    assert Why.GAVE_BOARD in codes


def test_a_board_that_is_well_spent_gets_no_warning(engine):
    puzzle = next(
        p
        for p in bundled_puzzles()
        if (p.theme, p.length) == (PuzzleTheme.SACRIFICE, 2)
        and oversight(p.position, p.solution[0])
    )
    start, move = puzzle.position, puzzle.solution[0]
    assert not oversight(start, move, rank_moves(engine, start, None))
    assert oversight(GIFT, Move(1, 4), rank_moves(engine, GIFT, None))


def test_a_move_that_loses_at_once_gets_one_even_in_a_lost_game():
    start = position({1: O_WON, 2: O_WON, 3: "oo.......", 4: DRAWN, 6: X_WON}, required=5)
    worth = dict.fromkeys(start.legal_moves, 0)
    assert oversight(start, Move(4, 2), worth).reason.why is Why.ALLOWED_WIN


def finding(index, best, played, why, stake=0.0):
    mover = (Mark.X, Mark.O)[index % 2]
    lines = Line(Move(0, 0), Score(played)), Line(Move(0, played != best), Score(best))
    graded, reason = Grade.BEST if best == played else grade(*lines), Reason(why, mover)
    return Finding(index, None, Verdict(mover, *lines, graded, reason, reason), stake)


def test_the_moments_are_a_good_move_the_costliest_error_that_stuck_and_the_last():
    game = [
        (0, 0, Why.MAKES_THREAT, 0.04),
        (0, 0, Why.WINS_BOARD, 0.5),
        (0, 0, Why.BLOCKS_LINE, 0.2),
        (0, 0, Why.BEST_FOUND),
        (300, -300, Why.GAVE_BOARD),
        (300, -300, Why.MISSED_BOARD),
        (300, 0, Why.GAVE_BOARD),
        (0, 0, Why.BEST_FOUND),
        (0, -170, Why.GAVE_FREE_CHOICE),
        (170, 170, Why.BEST_FOUND),
        (-170, -330, Why.GAVE_BOARD),
    ]
    findings = {index: finding(index, *each) for index, each in enumerate(game)}
    assert moments(findings, [Mark.X], Mark.O) == [2, 6, 10]
    assert moments(findings, [Mark.O], Mark.O) == [1, 5]
    assert moments({3: findings[3]}, list(Mark), None) == []


def test_an_early_gift_of_the_centre_gets_a_warning_although_it_costs_little(engine):
    start = game_of("1-5 5-2 2-5 5-3").position
    assert (
        oversight(start, Move(2, 4), rank_moves(engine, start, None)).reason.why is Why.GAVE_BOARD
    )
