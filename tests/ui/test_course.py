import pytest
from prover import loses_within, wins_within
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from uttt_qt import i18n
from uttt_qt.coach.course.lessons import LESSONS, lesson_for, next_lesson
from uttt_qt.coach.puzzles.bundled import parse_moves
from uttt_qt.coach.puzzles.record import Mistake
from uttt_qt.coach.reasons import Why
from uttt_qt.coach.warnings import oversight
from uttt_qt.engine.levels import Level
from uttt_qt.engine.limits import Limits
from uttt_qt.rules import Mark, Move, Position, parse_position

STEPS = [step for lesson in LESSONS for step in lesson.steps]


def by_mouse(app, move=None, button=None):
    app.press(button) if button else app.click(move)


def by_keyboard(app, move=None, button=None):
    if move:
        for digit in move[app.drawn.position.required is not None :]:
            app.key(str(digit + 1))
        return
    for _press in range(40):
        if QApplication.focusWidget() is not button:
            app.key(Qt.Key.Key_Tab)
    assert QApplication.focusWidget() is button
    app.key(Qt.Key.Key_Return)


def finish(app, act=by_mouse):
    course = app.workspace.course
    while not course.is_finished:
        if course.is_over:
            act(app, button=app.screen.feedback.buttons[0])
        assert app.screen.task.text.text()
        act(app, course.solutions[-1])
        app.wait(lambda: not course.is_due)


@pytest.mark.parametrize("act", [by_mouse, by_keyboard])
@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_every_lesson_can_be_finished(make_app, language, act):
    app, titles = make_app(language=language, animations=False), set()
    app.menu.learn.trigger()
    for lesson in LESSONS:
        act(app, button=app.screen.start_button)
        assert app.workspace.course.lesson is lesson
        finish(app, act)
        titles.add(app.screen.heading.text())
        assert ("the" in app.screen.feedback.text.text().split()) <= (language == "en")
        act(app, button=app.screen.back_button)
    assert len(titles) == 12
    assert app.screen.lesson.about.text() == i18n._(
        "You have finished the course! Take a lesson again."
    )
    assert make_app().services.practice.record_of("Player 1").lessons == {
        each.key for each in LESSONS
    }


def test_the_tutorial_is_the_beginning_is_offered_once_and_ends_in_a_game(app, make_app):
    app.press(app.screen.strip.tutorial_button)
    reached = []
    for _lesson in range(3):
        finish(app)
        reached.append(app.drawn.position)
        app.key(Qt.Key.Key_Return)
    assert (reached[0].required, reached[1].outcome.winner) == (4, Mark.X)
    assert app.live_game.lineup.second.level is Level.BEGINNER
    assert not make_app().screen.strip.tutorial_button.isVisible()


def test_a_lesson_goes_on_where_it_was_left_and_an_outlined_board_takes_a_move(app):
    app.menu.tutorial.trigger()
    course = app.workspace.course
    app.click("1-5")
    app.wait(lambda: course.is_over)
    assert app.drawn.outlined
    app.click(app.drawn.position.legal_moves[0])
    assert (course.number, app.drawn.outlined) == (1, False)
    app.menu.home.trigger()
    app.menu.tutorial.trigger()
    assert (course.number, course.is_over) == (1, True)


def test_a_wrong_move_is_shown_and_after_two_the_right_one(app):
    app.navigator.show_lesson(LESSONS[3])
    course = app.workspace.course
    assert app.drawn.picture.bad
    assert app.drawn.picture.bad.isdisjoint(course.game.position.legal_moves)
    first, second = (m for m in course.game.position.legal_moves if m not in course.solutions)
    app.click(first)
    assert (app.drawn.picture.wrong, app.drawn.ring) == (first, None)
    assert (
        "O can win" in app.screen.feedback.text.text()
        or "win a board" in app.screen.feedback.text.text()
    )
    app.click(second)
    assert app.drawn.ring in course.solutions


def test_a_players_own_mistakes_choose_the_next_lesson(app):
    def advised():
        app.menu.home.trigger()
        app.menu.learn.trigger()
        return app.screen.lesson.title.text(), "your games" in app.screen.lesson.about.text()

    assert advised() == ("Where you send", False)
    codes = ["missed-block", "gave-free-choice", "gave-free-choice"]
    mistakes = [
        Mistake("a.utn", Position(), Move(0, n), Move(4, 4), c) for n, c in enumerate(codes)
    ]
    app.services.practice.change("Player 1", lambda record: record.keep_mistakes("a.utn", mistakes))
    for expected in (
        ("Give no free choice", True),
        ("Threats", True),
        ("Look where you send", False),
    ):
        assert advised() == expected
        app.press(app.screen.start_button)
        finish(app)
    assert next_lesson({LESSONS[0].key}, [Why.GAVE_BOARD]) == (LESSONS[1], False)
    assert next_lesson({each.key for each in LESSONS}, [Why.GAVE_BOARD]) == (LESSONS[3], True)


def test_every_fault_leads_to_a_lesson():
    assert all(lesson_for(why) for why in Why if why.is_fault)


def test_a_step_has_a_right_move_that_gives_nothing_away():
    for step in STEPS[7:]:
        if callable(step.goal):
            start = parse_position(step.start)
            right = [move for move in start.legal_moves if step.goal(start, move)]
            assert 0 < len(right) < len(start.legal_moves)
            assert not any(oversight(start, move) for move in right)


@pytest.mark.parametrize("step", [step for step in STEPS if isinstance(step.goal, str)])
def test_a_step_with_one_line_has_no_other_answer(engine, step):
    start, line = parse_position(step.start), parse_moves(step.goal)
    others = [move for move in start.legal_moves if move != line[0]]
    rival = engine.search(start, Limits(nodes=200_000), moves=others).best.score
    if len(line) > 1:
        assert loses_within(start.play(line[0]), 1)
        assert (rival.proven, rival.wins_in) == (True, None)
        last = start.play(line[0]).play(line[1])
        assert [move for move in last.legal_moves if last.play(move).outcome] == [line[2]]
    else:
        assert engine.search(start, Limits(nodes=200_000)).best.score.is_proven_draw
        assert all(wins_within(start.play(move), 1) for move in others)
        assert start.play(line[0]).required is not None
