from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from samples import O_WON, X_WON, position

from uttt_qt.coach import words
from uttt_qt.coach.puzzles import words as puzzle_words
from uttt_qt.coach.puzzles.bundled import Goal, Puzzle, bundled_puzzles, parse_moves
from uttt_qt.coach.puzzles.record import NEWCOMER, Mistake
from uttt_qt.coach.puzzles.themes import PuzzleTheme
from uttt_qt.coach.reasons import Why
from uttt_qt.coach.review import review_game
from uttt_qt.rules import Game, Mark, Move, format_position
from uttt_qt.session import practice
from uttt_qt.ui.kit.sound.names import Sound

# X wins at once with 3-3 or 3-7, a move later with 3-5, and loses with 3-9.
CHANCE = position(
    {1: X_WON, 2: X_WON, 3: "xx.x.....", 5: "ox.xxooox", 7: O_WON, 8: O_WON, 9: "oo......."},
    required=3,
)
AT_ONCE = Puzzle(format_position(CHANCE), Goal.WIN, parse_moves("3-3"), PuzzleTheme.FINISH, 1)


def bundled(goal, length):
    return next(
        each
        for each in bundled_puzzles()
        if (each.goal, each.length) == (goal, length) and len(each.position.legal_moves) > 3
    )


def wrong_move(puzzle):
    return next(move for move in puzzle.position.legal_moves if move != puzzle.solution[0])


@pytest.fixture
def offer(app, monkeypatch):
    def open_screen(*puzzles):
        monkeypatch.setattr(practice, "bundled_puzzles", lambda: puzzles)
        app.menu.learn.trigger()
        app.press(app.screen.solve_button)
        return app.screen.panel

    return open_screen


def record(app, name="Player 1"):
    return app.services.practice.record_of(name)


def type_move(app, move):
    app.wait(lambda: app.screen.practice.is_asking)
    for digit in move[app.drawn.position.required is not None :]:
        app.key(str(digit + 1))


@pytest.mark.parametrize("goal", [Goal.WIN, Goal.DRAW])
def test_a_puzzle_is_solved_by_keys_with_the_replies_played(app, offer, goal, heard):
    puzzle = bundled(goal, 3)
    panel = offer(puzzle)
    for move in puzzle.solution[::2]:
        type_move(app, move)
    assert app.drawn.position == Game(puzzle.position).play_all(puzzle.solution).position
    assert (len(heard), heard[-1] is Sound.WIN) == (5, goal is Goal.WIN)
    app.wait(lambda: app.screen.practice.explanation)
    assert panel.feedback.title.text() == "Well done"
    assert words.against(app.screen.practice.explanation) in panel.feedback.details.text()
    app.wait(lambda: app.drawn.picture)
    assert (app.drawn.position, app.drawn.picture.right) == (puzzle.position, puzzle.solution[0])
    assert (record(app).skill > NEWCOMER, record(app).due) == (True, {})
    app.key(Qt.Key.Key_Return)
    assert panel.task.text.text() == "You solved 1 of 1."
    app.press(panel.task.buttons[1])
    assert panel.task.text.text() == "You have solved all of these."


def test_a_wrong_move_is_refuted_to_the_end_and_the_puzzle_comes_back(app, offer):
    puzzle = bundled(Goal.DRAW, 1)
    panel, wrong = offer(puzzle), wrong_move(puzzle)
    app.click(wrong)
    app.wait(lambda: app.drawn.picture)
    assert (app.drawn.picture.wrong, app.drawn.picture.right) == (wrong, None)
    app.press(panel.feedback.buttons[0])
    app.wait(lambda: app.drawn.position.outcome)
    assert app.drawn.position.outcome.winner is puzzle.position.turn.other
    assert (app.drawn.fault, app.drawn.numbers[wrong], app.drawn.ring) == (wrong, 1, None)
    assert panel.feedback.title.text() == "That loses"
    assert panel.feedback.details.text() == words.against(app.screen.practice.attempt)
    app.key(Qt.Key.Key_Return)
    assert (app.drawn.position, app.drawn.numbers) == (puzzle.position, {})
    type_move(app, puzzle.solution[0])
    assert (record(app).turn, record(app).skill < NEWCOMER) == (1, True)
    app.press(panel.next_button)
    assert "You have met this one before." in panel.task.text.text()


@pytest.mark.parametrize(("move", "is_slower"), [("3-3", False), ("3-7", False), ("3-5", True)])
def test_any_win_is_taken_at_the_last_step(app, offer, move, is_slower):
    panel = offer(AT_ONCE)
    app.click(move)
    app.wait(lambda: app.screen.practice.explanation)
    assert (record(app).solved, record(app).due) == ({AT_ONCE.key}, {})
    assert ("3-3" in panel.feedback.better.text()) == is_slower
    assert ("X can force a win." in panel.feedback.text.text()) == is_slower
    app.press(panel.show_button)
    app.wait(lambda: app.drawn.numbers and app.drawn.position.outcome)
    assert len(app.drawn.numbers) == 1 + 2 * is_slower


def test_hints_come_in_steps_and_cost_credit(app, offer):
    puzzle = bundled(Goal.WIN, 2)
    panel, right = offer(puzzle), puzzle.solution[0]
    app.key("h")
    assert panel.feedback.text.text() == puzzle_words.idea(puzzle.theme)
    assert (app.drawn.candidates, app.drawn.ring) == ((), None)
    app.press(panel.hint_button)
    assert (len(app.drawn.candidates), right in app.drawn.candidates) == (3, True)
    assert "worth a look" in app.screen.board.cells[right].accessibleName()
    app.key("h")
    assert (app.drawn.ring, panel.hint_button.isEnabled()) == (right, False)
    app.key(Qt.Key.Key_Return)
    app.wait(lambda: app.screen.practice.is_asking)
    assert (app.drawn.ring, panel.hint_button.isEnabled()) == (None, True)
    app.click(puzzle.solution[2])
    assert record(app).solved == record(app).due.keys() == {puzzle.key}


def test_the_answer_is_played_with_numbers_and_is_not_a_solve(app, offer):
    puzzle = bundled(Goal.WIN, 4)
    panel = offer(puzzle)
    app.click(puzzle.solution[0])
    app.press(panel.reveal_button)
    assert app.drawn.picture.right == puzzle.solution[0]
    app.press(panel.show_button)
    app.wait(lambda: app.drawn.position.outcome)
    assert app.drawn.numbers == {move: number for number, move in enumerate(puzzle.solution, 1)}
    app.press(panel.line_bar.back_button)
    assert (len(app.drawn.numbers), panel.line_bar.place.text()) == (6, "6 of 7")
    app.key(Qt.Key.Key_Escape)
    assert (app.drawn.position, QApplication.focusWidget()) == (puzzle.position, panel.next_button)
    assert (record(app).solved, [*record(app).due]) == (set(), [puzzle.key])


def test_an_illegal_move_and_a_skip_cost_nothing(app, offer):
    other = bundled(Goal.WIN, 8)
    panel = offer(AT_ONCE, other)
    app.click("4-4")
    assert "top-right" in app.screen.notice.text.text()
    for expected in (other, AT_ONCE):
        app.press(panel.skip_button)
        assert app.drawn.position == expected.position
    assert (record(app).turn, app.screen.notice.isVisible()) == (0, False)


def test_a_puzzle_waits_while_another_screen_is_shown(app, offer, heard):
    puzzle = bundled(Goal.WIN, 3)
    offer(puzzle)
    app.screen.practice.choose(puzzle.solution[0])
    app.menu.home.trigger()
    app.qtbot.wait(20)
    assert len(heard) == 1
    app.menu.puzzles.trigger()
    app.wait(lambda: app.screen.practice.played == puzzle.solution[:2])


def test_each_player_has_their_own_record(app, offer):
    offer(AT_ONCE)
    app.click("3-3")
    app.services.players.seat("player1", "Ann")
    assert (app.screen.player.text(), app.drawn.position) == ("Ann", CHANCE)
    app.press(app.screen.back_button)
    assert app.screen.puzzles.about.text() == "Solved: 0"
    app.pick(app.screen.player, 1)
    assert (app.screen.puzzles.about.text(), record(app, "Ann").turn) == ("Solved: 1", 0)


def test_a_full_disk_is_told_and_loses_nothing(app, offer, disk, make_app):
    offer(AT_ONCE)
    disk.fill()
    app.click("3-3")
    assert (app.window.unsaved_banner.isVisible(), len(record(app).solved)) == (True, 1)
    disk.mend()
    app.press(app.window.unsaved_banner.retry_button)
    assert record(make_app()).solved == {AT_ONCE.key}


def test_practise_opens_the_players_own_mistake(app, engine):
    store, game = app.services.practice, Game(CHANCE).play_all(parse_moves("3-9 9-3"))
    app.menu.progress.trigger()
    card = app.screen.mistakes
    assert (card.empty.isVisible(), card.buttons[0].isVisible()) == (True, False)
    store.keep_mistakes("Player 1", Path("a.utn"), game, Mark.X, review_game(engine, game))
    assert (card.names[0].text(), card.counts[0].text()) == (words.kind_name(Why.MISSED_WIN), "1")
    app.press(card.buttons[0])
    assert (app.drawn.position, app.drawn.fault) == (CHANCE, Move(2, 8))
    assert app.screen.topics.currentText() == card.names[0].text()
    app.click("3-9")
    app.wait(lambda: app.screen.practice.wrong)
    app.click("3-7")
    app.wait(lambda: store.solved_count("Player 1") == 1)


def test_a_set_has_five_puzzles_and_then_ends(app, offer):
    panel = offer(*[each for each in bundled_puzzles() if each.goal is Goal.BEST][:9])
    seen = set()
    for number in range(5):
        problem = app.screen.practice.problem
        seen.add(problem)
        assert (app.screen.dots.value(), "best move" in app.screen.heading.text()) == (number, True)
        if number == 3:
            app.press(panel.skip_button)
        else:
            app.click(problem.solution[0])
            app.press(panel.next_button)
    assert (len(seen), panel.task.text.text()) == (5, "You solved 4 of 5.")
    assert (app.screen.dots.ticked, panel.skip_button.isVisible()) == ([0, 1, 2, 4], False)
    app.key(Qt.Key.Key_Return)
    assert app.screen is app.navigator.learn
    app.press(app.screen.solve_button)
    assert (app.screen.dots.ticked, app.screen.practice.is_asking) == ([], True)


def test_any_click_puts_the_keyboards_cursor_away(app, offer):
    panel = offer(AT_ONCE, bundled(Goal.WIN, 2))
    app.key(Qt.Key.Key_Left)
    assert app.drawn.cursor
    QApplication.processEvents()
    place = panel.skip_button.mapTo(app.window, panel.skip_button.rect().center())
    QTest.mouseClick(app.window.windowHandle(), Qt.MouseButton.LeftButton, pos=place)
    assert (app.drawn.position != CHANCE, app.drawn.cursor, app.drawn.ghost) == (True, None, None)


def test_two_of_a_set_are_the_players_own_the_newest_first_even_after_skipping(app, offer):
    starts = [each.position for each in bundled_puzzles()[:3]]
    own = [Mistake("a.utn", at, *at.legal_moves[:2], "gave-board") for at in starts]
    app.services.practice.change("Player 1", lambda record: record.keep_mistakes("a.utn", own))
    panel, met = offer(*bundled_puzzles()[10:20]), []
    for _puzzle in range(5):
        met.append(app.screen.practice.problem)
        app.press(panel.skip_button)
    assert [each if each in own else None for each in met] == [None, own[2], None, own[1], None]
