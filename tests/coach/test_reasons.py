"""The reasons, on lines that no search chose: whatever is said must be true of them."""

import functools
import random
import re
from collections import Counter
from dataclasses import replace

import pytest
from referee import AGAINST, FOR, MEANINGS, check_picture, check_reason
from replay import Replay
from samples import DRAWN, EVERY_RULE_SET, O_WON, ROOT, X_WON, open_positions, position, random_game

from uttt_qt import i18n
from uttt_qt.coach import words
from uttt_qt.coach.explain import explain_mistake, explain_move
from uttt_qt.coach.pictures import picture_of
from uttt_qt.coach.plain import plain
from uttt_qt.coach.puzzles.themes import PuzzleTheme
from uttt_qt.coach.puzzles.words import idea
from uttt_qt.coach.reasons import Reason, Why, kind_of
from uttt_qt.coach.verdicts import Grade, Verdict, grade
from uttt_qt.engine.scores import WIN, Line, Score
from uttt_qt.rules import Mark, Move, Rules, parse_event

# These rest on a search's proof or on the end of the game, which test_coach.py has.
PROVEN = {
    *("wins-game", "forces-win", "holds-draw", "holds-out", "only-move", "winning-line"),
    "every-reply-loses",
    *("missed-win", "lost-game", "allowed-win", "missed-forced-win", "allowed-forced-win"),
    *("already-lost", "nearly-lost"),
}
CASES_OF_A_KIND = 6
DEAD_CORNER = position({2: DRAWN, 4: DRAWN, 5: DRAWN})
LAST_LINE = position({2: DRAWN, 4: DRAWN, 5: DRAWN, 7: DRAWN, 9: "xx......."}, required=9)


def decides(_reason):
    return 1


def line_of(moves, value=0):
    first, *rest = map(parse_event, moves.split()) if isinstance(moves, str) else moves
    return Line(first, Score(value, abs(value) > 3000), tuple(rest))


def random_line(rng, start, move):
    moves, at = [move], start.play(move)
    while len(moves) < 8 and not at.outcome:
        moves.append(rng.choice(at.legal_moves))
        at = at.play(moves[-1])
    return None if at.outcome else moves


def with_all_that_follows(reason):
    return [reason, *(each for more in reason.more for each in with_all_that_follows(more))]


def pairs_of_lines(rng):
    yield DEAD_CORNER, [Move(0, 8), Move(8, 0)], [Move(8, 8), Move(8, 0)], 0
    yield DEAD_CORNER, [Move(8, 8), Move(8, 0)], [Move(8, 0), Move(0, 8)], 1
    for _lot in range(6):
        yield LAST_LINE, [Move(8, 8), Move(8, 7)], [Move(8, 2), Move(2, 2)], 0
    for seed in range(48):
        for start in open_positions(random_game(seed, EVERY_RULE_SET[seed % 8], longest=64))[14:]:
            if len(start.legal_moves) > 1:
                pair = [random_line(rng, start, move) for move in rng.sample(start.legal_moves, 2)]
                if all(pair):
                    yield start, *pair, rng.random()


@functools.cache
def cases():
    """Each is a reason, the line that it is about, and the line that it is set against."""
    found, seen, rng = [], Counter(), random.Random(2)
    for number, (start, played, best, blame) in enumerate(pairs_of_lines(random.Random(1))):
        lines = line_of(played, -100), line_of(best, 100)
        against, instead = explain_mistake(start, *lines, blame, lambda _reason: rng.random() ** 2)
        said = [(against, played, best), (instead, best, played)]
        if number % 6 == 0:
            said.append((explain_move(start, lines[1]), best, None))
        for reason, own, alt in said:
            codes = tuple(each.why for each in with_all_that_follows(reason)), alt is None
            seen[codes] += 1
            if seen[codes] <= CASES_OF_A_KIND:
                found.append((reason, Replay(start, own), alt and Replay(start, alt)))
    return found


def test_every_reason_is_true_of_its_move_and_not_of_the_other():
    seen = set()
    for reason, own, alt in cases():
        check_reason(reason, own, alt)
        check_picture(own.start, picture_of(own.start, reason, alt.moves if alt else ()), own.move)
        seen |= {each.why.value for each in with_all_that_follows(reason)}
    assert {why.value for why in Why} - seen <= PROVEN


def test_the_referee_knows_every_code_and_can_refuse_each():
    assert {*FOR, *AGAINST, *MEANINGS} == {why.value for why in Why}
    unrefused = {why.value for why in Why} - PROVEN - {"best-found", "worse-chances"}
    for reason, own, alt in cases():
        for each in with_all_that_follows(reason):
            if alt and each.why.value in unrefused:
                swapped = replace(each, line=alt.moves[: len(each.line)], more=())
                if each.why is Why.DECIDES_GAME:  # true of the position, whatever is played
                    swapped = replace(swapped, board=(each.board + 1) % 9)
                try:
                    check_reason(swapped, alt, own)
                except AssertionError:
                    unrefused.remove(each.why.value)
    assert not unrefused


def test_the_words_name_only_moves_of_the_line_and_the_board_of_the_claim():
    for reason, own, _alt in cases():
        said = words.reason(reason)
        assert set(re.findall(r"\d-\d", said)) <= set(map(str, own.moves))
        if reason.board is not None:
            assert f"board {reason.board + 1}" in said.lower()


@pytest.mark.parametrize("code", i18n.LANGUAGES)
def test_every_code_has_words_and_a_place_in_the_docs(code):
    i18n.set_language(code)
    docs, line = (ROOT / "docs" / "coach.md").read_text(encoding="utf-8"), (Move(0, 1), Move(1, 2))
    use = Reason(Why.GAVE_BOARD, Mark.X, 1, None, line)
    for why in Why:
        for more in ((), (use,)):
            assert "{" not in words.reason(Reason(why, Mark.X, 1, 3, line, more, (0, 4, 8)))
        assert f"`{why.value}`" in docs


def test_each_kind_of_mistake_has_a_name_of_its_own():
    causes = [Why(code) for code in AGAINST if not code.endswith("-lost")]
    assert len({words.kind_name(why) for why in causes}) == len(set(map(kind_of, causes)))


POISON = position({2: "x..x.....", 7: "oo.......", 8: O_WON}, required=2)


@pytest.mark.parametrize(
    ("start", "played", "best", "blame", "against", "better"),
    [
        (
            POISON,
            "2-7 7-3 3-5",
            "2-2 2-7 7-3",
            0.9,
            "Board 2 is poisoned: taking it now costs more than it gains. 2-7 sends O to board 7, "
            "and O takes it with 7-3. O then has two boards of a line, and needs only board 9.",
            "2-2 leaves board 2 for later: taking it now would give O too much.",
        ),
        (
            position({1: X_WON, 4: "oo......."}, required=5),
            "5-1 4-3 3-3",
            "5-9 9-9 9-2",
            0.9,
            "5-1 gives O a free choice. O uses it to take board 4 with 4-3.",
            "5-9 sends O to board 9, where O cannot make two in a row.",
        ),
        (
            position({2: "oo.......", 3: "xx......."}, required=5),
            "5-9 9-8 8-8",
            "5-2 2-3 3-3",
            0.9,
            "5-9 is too careful: giving up a board would have won board 3.",
            "5-2 gives up board 2, but in return X takes board 3 with 3-3.",
        ),
        (
            position({}, required=5),
            "5-1 1-2 2-2 2-3 3-4",
            "5-9 9-8 8-8 8-7 7-4",
            0.5,
            "No single cause stands out. 5-1 leads to 1-2 2-2 2-3 3-4 with best play.",
            "5-9 leads to 9-8 8-8 8-7 7-4 with best play.",
        ),
    ],
)
def test_an_explanation_in_full(start, played, best, blame, against, better):
    def decides(reason):
        return reason.why is not Why.POOR_SENDING

    reasons = explain_mistake(start, line_of(played, -100), line_of(best, 100), blame, decides)
    assert [words.reason(reason) for reason in reasons] == [against, better]


def test_praise_names_the_board_that_the_move_gives_up():
    start = position({4: "oo.......", 3: "x........"}, required=3)
    assert words.reason(explain_move(start, line_of("3-4 4-3 3-2"))).endswith(
        "The price is board 4, which O takes with 4-3."
    )


def test_of_two_boards_that_would_win_the_game_both_are_named():
    start = position({3: X_WON, 8: X_WON, 9: "xx......."}, required=9)
    assert words.reason(explain_move(start, line_of("9-3 1-1"))) == (
        "9-3 takes board 9. X then needs only board 6 or board 7."
    )


@pytest.mark.parametrize(("best", "tried", "will_do"), [(0, -40, True), (-520, -640, False)])
def test_far_behind_a_second_try_must_still_keep_most_of_the_chance(best, tried, will_do):
    lines = line_of("5-1", tried), line_of("5-2", best)
    reason = Reason(Why.BEST_FOUND, Mark.X)
    verdict = Verdict(Mark.X, *lines, grade(*lines), reason, reason)
    assert (verdict.grade, verdict.is_an_answer) == (Grade.GOOD, will_do)


def test_of_two_true_things_the_one_that_did_the_harm_is_named():
    start = position({5: "xx.......", 7: "oo......."}, required=5)
    lines = line_of("5-7 7-3 3-1", -100), line_of("5-3 3-1 1-1", 100)
    assert explain_mistake(start, *lines, 0.9, decides)[0].why is Why.GAVE_BOARD
    assert explain_mistake(start, *lines, 0.1, decides)[0].why is Why.MISSED_BOARD


def test_a_board_that_the_best_reply_leaves_alone_is_not_said_to_be_taken():
    start = position({7: "oo......."}, required=5)
    against, _instead = explain_mistake(
        start, line_of("5-7 7-9 9-1", -9), line_of("5-3 3-1", 9), 1, decides
    )
    assert Why.GAVE_BOARD not in [each.why for each in with_all_that_follows(against)]


@pytest.mark.parametrize("clears_all", [False, True])
def test_no_line_is_gone_for_good_where_all_boards_can_clear(clears_all):
    start = replace(LAST_LINE, rules=Rules(clear_all=clears_all))
    said = words.reason(explain_move(start, line_of("9-3")))
    assert ("O can then no longer get three" in said) != clears_all


def test_the_referee_refuses_a_win_that_needs_the_losers_help():
    start = position({1: X_WON, 2: X_WON, 3: "xx......."}, required=5)
    helped = line_of("5-9 9-3 3-3", WIN - 3)
    reason = explain_move(start, helped)
    assert (reason.why, reason.moves) == (Why.FORCES_WIN, 2)
    with pytest.raises(AssertionError):
        check_reason(reason, Replay(start, [helped.move, *helped.continuation]))


def test_a_fault_is_passed_over_unless_the_loss_goes_with_it():
    start = position({5: "xx.......", 7: "oo......."}, required=5)
    lines = line_of("5-7 7-3 3-1", -100), line_of("5-3 3-1 1-1", 100)

    def named(**shares):
        return explain_mistake(start, *lines, 0.9, lambda r: shares.get(r.why.name, 0))[0].why

    assert named(GAVE_BOARD=0.4, MISSED_BOARD=0.7) is Why.MISSED_BOARD
    assert named(GAVE_BOARD=0.7, MISSED_BOARD=1) is Why.GAVE_BOARD
    assert named(GAVE_BOARD=0.55, MISSED_BOARD=0.6) is Why.MISSED_BOARD
    assert named(GAVE_BOARD=0.45, MISSED_BOARD=0.45) is Why.WORSE_CHANCES
    part, _instead = explain_mistake(start, *lines, 0.9, lambda _reason: 0.4)
    assert plain(part) == "One problem: This sends O to a board that O can win at once."


@pytest.mark.parametrize("code", i18n.LANGUAGES)
def test_every_plain_sentence_is_one_short_sentence_without_figures(code):
    i18n.set_language(code)
    names, line = {Mark.X: "Anna Lena", Mark.O: "Uncle Bo"}, (Move(0, 1), Move(1, 2))
    firsts = [why for why in Why if why.value not in MEANINGS and why is not Why.POISONED_BOARD]
    further = (Why.GAVE_BOARD, Why.DECIDES_GAME, Why.WINNING_LINE)
    reasons = [Reason(why, Mark.X, 1, 3, line) for why in firsts]
    reasons += [
        Reason(Why.POISONED_BOARD, Mark.X, more=(each,)) for each in reasons if each.why.is_fault
    ]
    for why, more in zip(
        (Why.GAVE_FREE_CHOICE, Why.ALLOWED_THREAT, Why.ALLOWED_FORCED_WIN), further, strict=True
    ):
        reasons.append(Reason(why, Mark.X, more=(Reason(more, Mark.X),)))
    parts = [
        each
        for each in reasons
        if each.why.is_fault and each.why.value not in PROVEN and not each.more
    ]
    reasons += [Reason(Why.WORSE_CHANCES, Mark.X, more=(each,)) for each in parts]
    said = {plain(reason, names) for reason in reasons} | set(map(idea, PuzzleTheme))
    assert len(said) > 70
    for sentence in said:
        assert len(re.findall(r"\w[\w’'\u064b-\u0652-]*", sentence)) <= 20, sentence
        assert not re.search(r"[\d%{]|[.!?؟] ", sentence), sentence
