from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from uttt_qt import __version__
from uttt_qt.coach.explain import explain_move
from uttt_qt.coach.reasons import Why
from uttt_qt.engine.limits import Limits
from uttt_qt.engine.scores import Line, Score
from uttt_qt.rules import Mark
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


def test_a_search_opens_the_page_that_has_the_whole_phrase(app):
    app.menu.manual.trigger()
    viewer = app.window.manual
    QTest.keyClicks(viewer.search, "new computer")
    assert viewer.contents.currentItem().text() == "Games"
