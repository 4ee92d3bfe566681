import math
import random
import statistics
from dataclasses import replace

import pytest
from samples import open_positions, random_game

from uttt_qt.coach.puzzles.bundled import EASIEST, Puzzle, bundled_puzzles
from uttt_qt.coach.puzzles.choice import Source, next_problem
from uttt_qt.coach.puzzles.record import MOST_MISTAKES, RETURNS_AFTER, Mistake, PlayerRecord
from uttt_qt.coach.puzzles.themes import PuzzleTheme
from uttt_qt.coach.reasons import Why, kind_of
from uttt_qt.rules import Move, Position

ERRED = [start for start in open_positions(random_game(1)) if len(start.legal_moves) > 1]


def mistake(number, why=Why.MISSED_WIN, game="a.utn"):
    return Mistake(game, ERRED[number], *ERRED[number].legal_moves[:2], why.value)


def solve(record, count, solves=lambda _problem: True, topic=Source.ALL):
    met, rng = [], random.Random(0)
    while len(met) < count and (problem := next_problem(record, bundled_puzzles(), topic, rng)):
        met.append(problem)
        is_solved = solves(problem)
        record.note_try(problem.key, getattr(problem, "difficulty", None), float(is_solved))
        if is_solved:
            record.note_solved(problem.key)
    return met


@pytest.mark.parametrize("skill", [3, 6, 9])
def test_the_difficulty_comes_to_fit_the_player(skill):
    rng = random.Random(skill)
    met = solve(
        PlayerRecord(), 80, lambda each: rng.random() < 1 / (1 + math.exp(each.difficulty - skill))
    )
    assert met[0].difficulty == EASIEST
    assert abs(statistics.mean(each.difficulty for each in met[30:]) - (skill - 1)) < 1


def test_a_missed_puzzle_comes_back_later_until_it_is_solved_and_no_other_does():
    results = iter([False, *[True] * RETURNS_AFTER, False, *[True] * 40])
    record = PlayerRecord()
    met = solve(record, 40, lambda _problem: next(results))
    turns = [turn for turn, each in enumerate(met) if each == met[0]]
    assert turns == [0, RETURNS_AFTER + 1, 2 * RETURNS_AFTER + 2]
    assert len(set(met)) == len(record.solved) == 38


def test_a_second_try_leaves_the_skill_alone():
    record = PlayerRecord(skill=5.0)
    record.note_try("key", 5, 0)
    lowered = record.skill
    record.note_try("key", 5, 1)
    assert record.skill == lowered < 5


def test_practising_a_kind_takes_its_own_mistakes_and_then_puzzles_that_train_it():
    own = [mistake(0), mistake(1, Why.GAVE_FREE_CHOICE), mistake(2)]
    met = solve(PlayerRecord(mistakes=own), 5, topic=Why.MISSED_WIN)
    assert met[:2] == [own[2], own[0]]
    assert {each.theme for each in met[2:]} == {PuzzleTheme.FINISH}


def test_every_topic_has_puzzles():
    for topic in {*map(kind_of, Why), *PuzzleTheme}:
        assert isinstance(solve(PlayerRecord(), 1, topic=topic)[0], Puzzle)


def test_a_topic_ends_once_all_of_it_is_solved():
    own, results = [mistake(0), mistake(1)], iter([False, True, True])
    met = solve(PlayerRecord(mistakes=own), 9, lambda _problem: next(results), Source.OWN)
    assert met == [own[1], own[0], own[1]]


def test_a_mistake_that_is_made_again_is_asked_again():
    record = PlayerRecord()
    record.keep_mistakes("a.utn", [mistake(0)])
    assert len(solve(record, 9, topic=Source.OWN)) == 1
    record.keep_mistakes("a.utn", [mistake(0)])
    assert not solve(record, 9, topic=Source.OWN)
    record.keep_mistakes("b.utn", [mistake(0, game="b.utn")])
    assert len(solve(record, 9, topic=Source.OWN)) == 1


def test_the_commonest_kinds_are_of_recent_games_and_have_a_cause():
    record = PlayerRecord()
    record.keep_mistakes("old.utn", [mistake(0, Why.ALLOWED_WIN, "old.utn")] * 200)
    kinds = [Why.MISSED_WIN, Why.GAVE_BOARD, Why.LOST_BOARD]
    kinds += [Why.WORSE_CHANCES] * MOST_MISTAKES
    recent = [mistake(1, why) for why in kinds[: MOST_MISTAKES - 1]]
    record.keep_mistakes("a.utn", [*recent, replace(mistake(2), code="from-a-later-release")])
    assert record.commonest_mistakes == [(Why.GAVE_BOARD, 2), (Why.MISSED_WIN, 1)]


def test_a_stored_mistake_with_a_dropped_code_keeps_its_kind():
    codes = ("kept-in-board", "led-to-free-choice")
    kinds = [Mistake("a.utn", Position(), Move(0, 0), Move(4, 4), code).kind for code in codes]
    assert kinds == [Why.NO_SAFE_CELL, Why.GAVE_FREE_CHOICE]
