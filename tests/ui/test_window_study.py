import itertools
import os
from dataclasses import replace

import pytest
from effort import hurry_the_coach
from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from samples import O_WON, X_WON, game_of, position, random_game
from work import calls_made_by

from uttt_qt.coach import evidence, review, words
from uttt_qt.coach.evaluations import Evaluation
from uttt_qt.coach.puzzles.bundled import Goal, bundled_puzzles
from uttt_qt.engine.levels import Level
from uttt_qt.engine.scores import Line, Score
from uttt_qt.players.scores import new_id_tag
from uttt_qt.rules import Game, Mark, Move, Record, Rules, format_record, read_record
from uttt_qt.session import coaching
from uttt_qt.session.study import Mode
from uttt_qt.storage import game_file
from uttt_qt.ui.board.geometry import SIZE, cell_rect
from uttt_qt.ui.board.painting import paint_board
from uttt_qt.ui.board.state import BoardState
from uttt_qt.ui.kit.controls import Choices
from uttt_qt.ui.kit.theme import LIGHT
from uttt_qt.ui.screens.study.reading_pane import ReadingPane

# X can win at once with 3-3 or 3-7, and instead lets O win.
CHANCE = position(
    {1: X_WON, 2: X_WON, 3: "xx.x.....", 7: O_WON, 8: O_WON, 9: "oo......."}, required=3
)
SPOILED = Game(CHANCE).play_all([Move(2, 8), Move(8, 2)])


@pytest.fixture
def reviewed(app):
    app.paste(SPOILED)
    app.press(app.screen.result.buttons[1])
    app.press(app.screen.modes.buttons[Mode.REVIEW])
    app.wait(lambda: app.screen.study.review.is_complete)
    return app


def test_the_review_finds_and_explains_the_turning_point(reviewed):
    panel = reviewed.screen.review_panel
    reviewed.press(panel.turning_button)
    assert panel.comment.title.text() == "Blunder: the turning point"
    verdict = reviewed.screen.study.review.verdict(0)
    assert panel.comment.text.text() == "This misses the ticked cell, which wins the game."
    assert not any(each.isVisible() for each in (panel.comment.details, panel.comment.aside))
    assert not reviewed.drawn.coordinates
    reviewed.press(panel.comment.details_button)
    assert (panel.comment.details.isVisible(), reviewed.drawn.coordinates) == (True, True)
    assert panel.comment.details.text() == words.against(verdict)
    assert panel.comment.better.text() == words.better(verdict)
    assert panel.comment.aside.text() == "winning → lost"
    assert (reviewed.drawn.ring, reviewed.drawn.fault) == (verdict.best.move, Move(2, 8))
    assert [label.text() for label in panel.accuracies.values()] == ["Accuracy 1%", "Accuracy 100%"]
    QTest.mouseClick(panel.graph, Qt.MouseButton.LeftButton, pos=panel.graph.point(0).toPoint())
    panel.moves.setFocus()
    assert reviewed.drawn.position == CHANCE
    reviewed.key(Qt.Key.Key_End)
    assert panel.comment.title.text() == "Best move"


def test_show_me_plays_either_line_with_numbers_and_changes_nothing(reviewed):
    screen, panel = reviewed.screen, reviewed.screen.review_panel
    reviewed.press(panel.error_button)
    best = screen.study.review.verdict(0).best.move
    reviewed.press(panel.comment.buttons[0])
    reviewed.wait(lambda: reviewed.drawn.position.outcome)
    assert reviewed.drawn.numbers == {Move(2, 8): 1, Move(8, 2): 2}
    assert (reviewed.drawn.fault, reviewed.drawn.ring) == (Move(2, 8), best)
    assert "move 2 of the line" in screen.board.cells[Move(8, 2)].accessibleName()
    for _step in range(3):
        reviewed.key(Qt.Key.Key_Left)
    assert (reviewed.drawn.position, panel.line_bar.place.text()) == (CHANCE, "0 of 2")
    assert panel.comment.buttons[0].words == "The other move"
    reviewed.press(panel.comment.buttons[0])
    assert (reviewed.drawn.numbers, reviewed.drawn.position.outcome.winner) == ({best: 1}, Mark.X)
    reviewed.key(Qt.Key.Key_Escape)
    assert (reviewed.drawn.position, reviewed.drawn.numbers) == (SPOILED.position_after(1), {})
    reviewed.press(panel.comment.buttons[0])
    reviewed.key(Qt.Key.Key_PageUp)
    assert (reviewed.drawn.position, panel.line_bar.isVisible()) == (CHANCE, False)
    assert (screen.model.tree.size, panel.moves.hasFocus()) == (2, True)


def test_a_missed_win_is_shown_to_its_very_end(app):
    puzzle = next(p for p in bundled_puzzles() if (p.goal, p.length) == (Goal.WIN, 6))
    start, right = puzzle.position, puzzle.solution[0]
    app.paste(Game(start).play(next(move for move in start.legal_moves if move != right)))
    app.menu.review.trigger()
    app.wait(lambda: app.screen.study.review.is_complete)
    card = app.screen.review_panel.comment
    for _line in range(2):
        if app.drawn.numbers.get(right) != 1:
            app.press(card.buttons[0])
    app.wait(lambda: app.drawn.position.outcome)
    assert (app.drawn.position.outcome.winner, len(app.drawn.numbers) >= 11) == (start.turn, True)


def test_after_the_last_mistake_come_the_others(app):
    app.paste(Game(CHANCE).play_all([Move(2, 8), Move(8, 8)]))
    app.menu.review.trigger()
    screen = app.screen
    app.wait(lambda: screen.study.review.is_complete)
    assert screen.study.model.cursor.depth == 2
    app.press(screen.review_panel.comment.buttons[1])
    assert app.drawn.fault == Move(8, 8)
    app.press(screen.retry_panel.skip_button)
    assert (app.drawn.fault, screen.heading.text()) == (Move(2, 8), "Mistake 2 of 2")
    app.press(screen.retry_panel.skip_button)
    assert "all your mistakes" in screen.retry_panel.task.text.text()


def test_a_move_in_a_lost_position_earns_no_praise(app):
    boards = {1: X_WON, 2: X_WON, 3: "xx.x.....", 5: "..xxxooox"}
    app.paste(Game(position(boards, turn="o", required=5)).play(Move(4, 0)))
    app.menu.review.trigger()
    app.wait(lambda: app.screen.study.review.is_complete)
    panel, verdict = app.screen.review_panel, app.screen.study.review.verdict(0)
    assert panel.comment.title.text() == words.verdict_name(verdict)
    app.press(panel.comment.details_button)
    assert (panel.comment.aside.text(), app.drawn.picture.right) == ("lost", None)
    assert "·" not in panel.moves.index_of(0).data(Qt.ItemDataRole.AccessibleTextRole)


@pytest.mark.parametrize("answer", ["3-3", "3-7"])
def test_try_again_refutes_a_wrong_move_and_takes_any_good_one(reviewed, answer):
    screen, retry = reviewed.screen, reviewed.screen.study.retry
    panel = screen.retry_panel
    reviewed.press(screen.review_panel.turning_button)
    reviewed.press(screen.review_panel.comment.buttons[1])
    assert (reviewed.drawn.position, reviewed.drawn.fault) == (CHANCE, Move(2, 8))
    assert not screen.review_panel.isVisible()
    reviewed.key("9")
    reviewed.wait(lambda: retry.wrong)
    assert (reviewed.drawn.picture.cells, reviewed.drawn.ring) == ([Move(2, 8)], None)
    reviewed.press(panel.feedback.buttons[0])
    reviewed.wait(lambda: reviewed.drawn.position.outcome)
    assert (reviewed.drawn.position, reviewed.drawn.ring) == (SPOILED.position, None)
    assert panel.feedback.details.text() == words.against(retry.mistake)
    assert not panel.feedback.better.text()
    reviewed.press(panel.again_button)
    reviewed.key(answer[-1])
    reviewed.wait(lambda: retry.explanation)
    assert panel.feedback.title.text() == "Well done"
    assert panel.feedback.text.text() == "This wins the game."
    reviewed.key(Qt.Key.Key_Return)
    assert "all your mistakes" in panel.task.text.text()
    panel.task.buttons[0].setFocus()
    for key in (Qt.Key.Key_Return, answer[-1]):
        reviewed.key(key)
    reviewed.wait(lambda: retry.is_over)


def test_try_again_names_the_best_move_if_there_was_a_better(app):
    boards = {1: X_WON, 2: X_WON, 3: "xx.x.....", 5: "ox.xxooox", 7: O_WON, 8: O_WON}
    start = position({**boards, 9: "oo......."}, required=3)
    app.paste(Game(start).play_all(SPOILED.events))
    app.menu.review.trigger()
    app.wait(app.screen.moments_panel.retry_button.isVisible)
    app.press(app.screen.moments_panel.retry_button)
    retry = app.screen.study.retry
    app.click("3-5")
    app.wait(lambda: retry.is_over)
    assert str(retry.mistake.best.move) in app.screen.retry_panel.feedback.better.text()


def test_the_move_list_and_the_buttons_stay_in_view_beside_a_long_reason(reviewed, monkeypatch):
    monkeypatch.setattr(words, "against", lambda _verdict: "A long reason. " * 30)
    reviewed.window.resize(760, 460)
    panel = reviewed.screen.review_panel
    reviewed.services.settings.update(show_details=True)
    reviewed.press(panel.error_button)
    reviewed.qtbot.wait(10)
    in_view = panel.moves.viewport().visibleRegion().boundingRect()
    assert in_view.height() >= 3 * panel.moves.rowHeight(0)
    for button in panel.comment.buttons[:2]:
        assert button.visibleRegion().boundingRect() == button.rect()
    assert panel.comment.better.visibleRegion().isEmpty()
    for _press in range(20):
        if not isinstance(QApplication.focusWidget(), ReadingPane):
            reviewed.key(Qt.Key.Key_Tab)
    for _press in range(30):
        reviewed.key(Qt.Key.Key_Down)
    assert not panel.comment.better.visibleRegion().isEmpty()


def test_the_ring_leaves_a_cells_number_clear(qapp):
    def corner(state):
        image = QImage(round(SIZE), round(SIZE), QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            paint_board(painter, QRectF(image.rect()), state, LIGHT)
        place = cell_rect(Move(2, 4)).topLeft().toPoint()
        pixels = itertools.product(range(5, 13), range(4, 14))
        return {image.pixelColor(place + QPoint(*pixel)).name() for pixel in pixels}

    ringed = BoardState(position=CHANCE, ring=Move(2, 4))
    assert LIGHT.hint.lower() in corner(ringed)
    assert LIGHT.hint.lower() not in corner(replace(ringed, coordinates=True))


def test_analysis_tries_moves_without_changing_the_game(reviewed):
    screen = reviewed.screen
    reviewed.menu.first_move.trigger()
    reviewed.menu.analyse.trigger()
    reviewed.wait(lambda: not screen.study.analysis.is_running)
    assert (len(reviewed.drawn.notes), {Move(2, 2), Move(2, 6)} < set(reviewed.drawn.notes)) == (
        3,
        True,
    )
    reviewed.press(screen.analysis_panel.explorer.best.all_button)
    screen.board.take_focus()
    notes = reviewed.drawn.notes
    assert sorted(notes) == CHANCE.legal_moves
    assert (notes[Move(2, 2)].text, notes[Move(2, 8)].text) == ("+1", "−1")
    reviewed.key("5")
    assert reviewed.drawn.position == CHANCE.play(Move(2, 4))
    reviewed.key(Qt.Key.Key_PageUp)
    assert read_record(reviewed.live_game.document.path).game == SPOILED
    reviewed.more(screen.analysis_panel.play)
    reviewed.pick(reviewed.boxes[0].findChild(Choices), 3)
    reviewed.answer("Play X")
    assert (reviewed.game, reviewed.live_game.lineup.second.level) == (Game(CHANCE), Level.EASY)
    reviewed.click("3-3")
    assert reviewed.live_game.score.tally.wins == (0, 0)


@pytest.mark.parametrize("button", ["run_button", "back_button"])
def test_cancelling_a_review_stops_all_its_work(app, monkeypatch, button):
    monkeypatch.setattr(evidence, "LOOKS", (10**15,))
    app.paste(game_of("5-5 timeout 1-1"))
    app.menu.review.trigger()
    screen = app.screen
    app.warm_up()
    app.wait(lambda: not app.services.engine.is_idle)
    app.press(getattr(screen, button, None) or screen.review_panel.run_button)
    app.wait(lambda: app.services.engine.is_idle)
    app.qtbot.wait(20)
    assert not screen.study.review.findings
    hurry_the_coach(monkeypatch)
    app.menu.review.trigger()
    app.wait(lambda: screen.study.review.is_complete)
    screen.model.look_at(2)
    assert screen.review_panel.comment.title.text() == "Time-out"


def fill(home, records):
    (home / "games").mkdir(parents=True, exist_ok=True)
    for number, record in enumerate(records):
        path = home / "games" / f"{number}.utn"
        path.write_text(record if isinstance(record, str) else format_record(record))
        os.utime(path, (1e9 + number, 1e9 + number))


def against(level, winner):
    return Record(
        game_of("5-5").resign(winner.other),
        {"OLevel": level, "Series": f"{level}/0", "Date": "2026.12.25"} | new_id_tag(),
    )


def test_my_games_lists_results_and_damaged_files(app, home):
    fill(home, [against("easy", Mark.O), "5-5 5-5", *(against("easy", Mark.X) for _n in range(3))])
    rows = app.listed_games()
    assert rows[0].splitlines() == [
        "Player 1 against Frog",
        "Player 1 wins · Dec 25, 2026",
        "Standard rules",
    ]
    assert rows[3].startswith("Damaged file\n1.utn")


def test_a_game_is_exported_deleted_restored_and_opened(app, home, tmp_path):
    fill(home, [Record(game_of("1-1")), Record(game_of("5-5", Rules(clear_all=True)))])
    app.listed_games()
    screen = app.screen
    app.press(screen.export_button)
    app.answer("Choose a file…")
    app.choose_file(tmp_path / "out.utn")
    assert read_record(tmp_path / "out.utn").game.rules.clear_all
    app.press(screen.delete_button)
    assert screen.games.rowCount() == 1
    app.press(screen.message.buttons[0])
    app.activate()
    app.key(Qt.Key.Key_Return)
    assert (app.events, app.live_game.document.path.name) == ("5-5", "1.utn")


def test_my_games_replays_only_the_games_in_view(app, home, monkeypatch):
    fill(home, [Record(random_game(1))] * 300)
    app.catch_up()
    opened = []
    monkeypatch.setattr(
        game_file, "read_bytes", lambda path: opened.append(path) or path.read_bytes()
    )
    app.menu.library.trigger()
    app.key("z")
    app.window.grab()
    app.wait(lambda: app.services.library.indexer.is_idle)
    assert 0 < len(opened) < 20
    assert app.screen.games.rowCount() == 300


def test_retry_leaves_out_the_computers_mistakes(app):
    # Each side in turn passes up a win at once.
    both_err = Game(CHANCE).play_all([Move(2, 8), Move(8, 8)])
    for tags, expected in (({}, [0, 1]), ({"OLevel": "easy"}, [0]), ({"XLevel": "easy"}, [1])):
        app.paste(both_err.resign(Mark.X), **tags)
        app.menu.review.trigger()
        app.press(app.screen.modes.buttons[Mode.REVIEW])
        app.wait(lambda: app.screen.study.review.is_complete)
        app.screen.study.try_again(expected[0])
        assert app.screen.study.retry.indices == expected


def test_analysis_starts_where_retry_stands(reviewed):
    reviewed.screen.study.try_again(0)
    reviewed.press(reviewed.screen.modes.buttons[Mode.ANALYSIS])
    assert reviewed.drawn.position == CHANCE


def test_showing_a_finding_takes_no_more_work_in_a_longer_game(app, monkeypatch):
    monkeypatch.setattr(coaching.Review, "start", lambda _review: None)

    def work_for_a_finding(events):
        app.paste("timeout " * events + "1-0")
        app.menu.review.trigger()
        work, level = app.screen.study.review, Evaluation(Line(Move(0, 0), Score(0)))
        for index in range(events, 1, -1):
            work.findings[index] = review.Finding(index, level)

        def show():
            work._add(review.Finding(1, level))
            app.screen.review_panel.graph.grab()

        return calls_made_by(show)

    assert work_for_a_finding(400) * 2 > work_for_a_finding(4000)
