from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from uttt_qt import __version__
from uttt_qt.coach.explain import explain_move
from uttt_qt.coach.reasons import Why
from uttt_qt.engine.levels import Level
from uttt_qt.engine.limits import Limits
from uttt_qt.engine.scores import Line, Score
from uttt_qt.rules import Mark
from uttt_qt.session.tutorial import LESSONS
from uttt_qt.ui.dialogs.manual.content import manual_pages
from uttt_qt.ui.dialogs.manual.pages import Diagram
from uttt_qt.ui.dialogs.manual.strategy import strategy_page


def test_each_diagram_shows_what_its_caption_says(app):
    diagrams = {
        b.name: b for page in manual_pages(app.menu) for b in page.blocks if isinstance(b, Diagram)
    }
    goal, boards, sent, free, hint = (
        diagrams.pop(name) for name in ("goal", "boards", "sent", "free", "hint")
    )
    assert set(diagrams) == {"double", "poisoned", "sacrifice", "squeeze"}
    assert (goal.game.outcome.winner, goal.game.position.winning_line) == (Mark.X, (0, 4, 8))
    shown = boards.game.position
    assert [shown.board_winner(board) for board in (4, 2, 0)] == [Mark.X, Mark.O, None]
    assert shown.is_closed(0)
    assert (sent.game.events[0].cell, sent.game.position.required, sent.game.position.turn) == (
        2,
        2,
        Mark.O,
    )
    assert free.game.position.is_closed(free.game.events[0].cell)
    assert (free.game.position.required, free.game.position.turn) == (None, Mark.O)
    assert explain_move(hint.game.position, Line(hint.ring, Score(0))).why is Why.WINS_GAME


def test_the_examples_of_strategy_are_what_the_coach_calls_them(engine):
    double, poisoned, sacrifice, squeeze = (
        block for block in strategy_page().blocks if isinstance(block, Diagram)
    )
    assert double.caption.startswith("5-7 makes a double threat in board 5")
    assert poisoned.caption.startswith("Board 2 is poisoned")
    assert sacrifice.caption.startswith("3-7 gives up board 7, but in return O takes board 1")
    assert squeeze.caption.startswith("9-1 sends O to board 1, where every cell gives X")
    for diagram, wins in ((poisoned, False), (sacrifice, True), (squeeze, True)):
        game = diagram.game
        assert diagram.state.numbers == {move: n for n, move in enumerate(game.events, 1)}
        score = engine.search(game.start, Limits(nodes=3_000_000), moves=game.events[:1]).best.score
        assert score.wins_in if wins else score.loses_in


def test_search_narrows_the_contents(app):
    app.menu.manual.trigger()
    viewer = app.window.manual
    QTest.keyClicks(viewer.search, "DAILY game")
    titles = [
        viewer.contents.item(i).text()
        for i in range(viewer.contents.count())
        if not viewer.contents.isRowHidden(i)
    ]
    assert titles == ["Common questions"]
    assert "Is there a daily game?" in viewer.page.toPlainText()
    QTest.keyClicks(viewer.search, "<b>")
    assert viewer.page.toPlainText() == "Nothing found"
    app.menu.news.trigger()
    assert f"Version {__version__}" in viewer.page.toPlainText()


def test_the_page_and_its_diagrams_follow_the_theme(app):
    app.menu.manual.trigger()
    page = app.window.manual.page
    for paper in ("#1d222d", "#ffffff"):
        app.press(app.window.rail.theme_button)
        picture = page.grab().toImage()
        assert picture.pixelColor(12, 100).name() == paper
        across = [picture.pixelColor(x, 260).lightness() > 128 for x in range(picture.width())]
        assert (sum(across) > 0.8 * len(across)) == (paper == "#ffffff")


def test_the_tutorial_is_offered_once_and_teaches_what_it_says(app, make_app):
    app.press(app.screen.strip.tutorial_button)
    screen, reached = app.screen, []
    tutorial = screen.tutorial
    for number in range(len(LESSONS)):
        before = tutorial.game
        if wrong := [
            move for move in before.position.legal_moves if move not in tutorial.solutions
        ]:
            app.click(wrong[0])
            assert (tutorial.game, [app.drawn.ring]) == (before, tutorial.solutions)
        app.click(tutorial.solutions[0])
        app.wait(screen.feedback.buttons[0].isVisible)
        assert tutorial.number == number
        reached.append(tutorial.game.position)
        app.key(Qt.Key.Key_Return)
    assert (reached[0].turn, reached[0].required is None) == (Mark.X, False)
    assert reached[2].board_winner(4) is Mark.X
    assert (reached[3].turn, reached[3].required) == (Mark.X, None)
    assert reached[-1].outcome.winner is Mark.X
    assert app.live_game.lineup.second.level is Level.BEGINNER
    assert not make_app().screen.strip.tutorial_button.isVisible()


def test_every_board_that_the_tutorial_outlines_takes_a_move(app):
    app.menu.tutorial.trigger()
    tutorial, outlined = app.screen.tutorial, []
    while tutorial.number < len(LESSONS) - 1:
        number = tutorial.number
        if not tutorial.is_done:
            app.click(tutorial.solutions[0])
        app.wait(lambda: not tutorial.awaits_reply)
        if app.drawn.outlined:
            outlined.append(number)
            assert app.drawn.send.move == tutorial.game.events[-1]
            assert number == 0 or "=" in app.screen.feedback.text.text()
            move = app.drawn.position.legal_moves[0]
            app.click(move)
            assert (tutorial.number, tutorial.game.events[-1]) == (number + 1, move)
        else:
            app.press(app.screen.feedback.buttons[0])
    assert outlined == [0, 3]


def test_about_reaches_the_licences(app):
    app.menu.about.trigger()
    dialog = QApplication.activeModalWidget()
    screen = dialog.screen().availableGeometry()
    dialog.move(screen.right() - dialog.width() - 9, screen.bottom() - dialog.height() - 9)
    app.press(dialog.licences_button)
    assert screen.contains(dialog.frameGeometry())
    assert "libsodium" in dialog.licences.toPlainText()
    assert "LGPL" in dialog.licences.toPlainText()
    assert "Redistribution" in dialog.licences.toPlainText()


def test_the_tutorial_goes_on_where_it_was_left_and_lessons_can_be_skipped(app):
    app.menu.tutorial.trigger()
    for number in range(1, len(LESSONS)):
        app.press(app.screen.skip_button)
        app.menu.home.trigger()
        app.menu.tutorial.trigger()
        assert (app.screen.tutorial.number, app.drawn.position.turn.name) == (number, "X")
    app.click(app.screen.tutorial.solutions[0])
    app.menu.home.trigger()
    app.menu.tutorial.trigger()
    assert app.screen.tutorial.number == 0
