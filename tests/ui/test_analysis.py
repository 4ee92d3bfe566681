import random
import subprocess
import sys

import pytest
from effort import hurry_the_coach
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from samples import ONE_GAME, SUPPORT, X_WON, game_of, last_board, position, random_game
from tour import NEARLY_WON

from uttt_qt.engine.levels import Level
from uttt_qt.engine.limits import Limits
from uttt_qt.play.game_model import GameModel
from uttt_qt.play.tree_editor import TreeEditor
from uttt_qt.play.tree_edits import UndoHistory
from uttt_qt.rules import Game, Mark, Move, format_record, parse_record, read_record
from uttt_qt.rules.notation.record import tree_of
from uttt_qt.session import coaching
from uttt_qt.session.study import Mode
from uttt_qt.storage import reviews
from uttt_qt.ui.screens.screen import Section

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(coaching, "ANALYSIS_BUDGET", Limits(depth=4))
    hurry_the_coach(monkeypatch, 1500)


@pytest.fixture
def board(app):
    app.press(app.window.rail.entries[Section.ANALYSIS])
    return app


def saved_moves(app):
    return " ".join(app.workspace.study.document.path.read_text().split("\n\n", 1)[1].split())


def back(app, steps):
    for _step in range(steps):
        app.menu.previous_move.trigger()


def click_in_the_tree(app, moves):
    tree, node = app.screen.analysis_panel.tree, app.screen.model.tree.root
    for event in game_of(moves).events:
        node = node.child(event)
    point = tree.cursorRect(tree.point_of(node)).center()
    QTest.mouseClick(tree.viewport(), Qt.MouseButton.LeftButton, pos=point)


def test_lines_are_annotated_promoted_deleted_and_brought_back(board, home):
    panel = board.screen.analysis_panel
    assert (board.live_game, list(home.glob("games/*"))) == (None, [])
    board.click("5-5", "5-1", "1-9")
    back(board, 2)
    board.click("5-9", "9-5")
    back(board, 1)
    board.click("9-1")
    QTest.keyClicks(panel.note, "a <b>trap</b> {p}")
    board.pick(panel.sign, 3)
    assert saved_moves(board) == (
        r"1. 5-5 5-1 (1... 5-9 2. 9-5 (2. 9-1!? {a <b>trap</b> \{p\}})) 2. 1-9 *"
    )
    assert "9‑1!?" in panel.tree.toPlainText()
    assert "a <b>trap</b> {p}" in panel.tree.toPlainText()
    for _level in range(2):
        board.more(panel.promote)
    assert read_record(board.workspace.study.document.path).game == game_of("5-5 5-9 9-1")
    assert not panel.promote.isEnabled()
    whole = saved_moves(board)
    click_in_the_tree(board, "5-5 5-9")
    assert (board.drawn.last_move, panel.note.toPlainText()) == (Move(4, 8), "")
    board.more(panel.delete)
    assert saved_moves(board) == "1. 5-5 5-1 2. 1-9 *"
    board.menu.undo.trigger()
    assert (saved_moves(board), board.drawn.last_move) == (whole, Move(4, 8))


@pytest.mark.parametrize("moves", ["5-5 5-1 1-9", "5-5 5-9"])
def test_undo_in_a_review_steps_back_and_leaves_a_deleted_line_to_analysis(board, moves):
    board.click("5-5", "5-1", "1-9")
    back(board, 2)
    board.click("5-9")
    whole, modes = saved_moves(board), board.screen.modes.buttons
    click_in_the_tree(board, moves)
    board.more(board.screen.analysis_panel.delete)
    pruned = saved_moves(board)
    board.press(modes[Mode.REVIEW])
    board.menu.last_move.trigger()
    board.menu.undo.trigger()
    game = board.screen.model.game
    assert saved_moves(board) == pruned != whole
    assert board.drawn.position == game.position_after(len(game.steps) - 1)
    board.press(modes[Mode.ANALYSIS])
    board.press(board.screen.analysis_panel.offer.buttons[0])
    assert saved_moves(board) == whole


def test_the_delete_key_deletes_a_line_only_in_analysis_and_not_while_typing(board):
    board.click("5-5", "5-1", "1-9")
    board.activate()
    board.key(Key.Key_Delete)
    assert saved_moves(board) == "1. 5-5 5-1 *"
    board.screen.analysis_panel.note.setFocus()
    board.key(Key.Key_Delete)
    board.press(board.screen.modes.buttons[Mode.REVIEW])
    board.key(Key.Key_Delete)
    assert saved_moves(board) == "1. 5-5 5-1 *"


def test_the_move_on_the_board_stays_in_view_when_the_list_shrinks(board):
    board.window.resize(1000, 900)
    board.paste(random_game(1, longest=50))
    board.window.resize(760, 460)
    QApplication.processEvents()
    tree = board.screen.analysis_panel.tree
    assert tree.verticalScrollBar().maximum() > 0
    place = tree.cursorRect(tree.point_of(board.screen.model.cursor.node))
    assert tree.viewport().rect().contains(place.center())


def test_either_side_can_be_taken_to_play_from_a_position(board):
    board.click("5-5")
    board.more(board.screen.analysis_panel.play)
    board.answer("Play X")
    board.wait_for_turn()
    assert (board.live_game.lineup.local_marks, len(board.game.steps)) == ([Mark.X], 1)
    assert "Helped" not in " ".join(board.listed_games())


def test_a_finished_game_with_a_title_opens_on_that_work(app):
    app.paste("5-5 5-1 1-9 1-0")
    app.menu.analyse.trigger()
    app.more(app.screen.analysis_panel.add_title)
    QTest.keyClicks(app.screen.analysis_panel.title, "Why")
    app.new_game()
    app.listed_games()
    app.press(app.screen.open_button)
    title = app.screen.analysis_panel.title
    assert (title.isVisible(), title.text()) == (True, "Why")


def test_the_keys_walk_the_tree(board):
    board.click("5-5", "5-1")
    back(board, 1)
    board.click("5-9", "9-5")
    board.screen.analysis_panel.tree.setFocus()
    seen = []
    for key in (Key.Key_Left, Key.Key_Up, Key.Key_Down, Key.Key_End, Key.Key_Home):
        board.key(key)
        seen.append(str(board.drawn.last_move))
    assert seen == ["5-9", "5-1", "5-9", "9-5", "None"]


def test_a_played_game_keeps_its_moves_and_a_promoted_line_gets_a_copy(app):
    app.paste("5-5 5-1 (5-9 9-5) 1-9 1-0")
    path, played = app.live_game.document.path, app.game
    app.menu.analyse.trigger()
    panel = app.screen.analysis_panel
    assert not panel.delete.isEnabled()
    click_in_the_tree(app, "5-5 5-9")
    app.more(panel.promote)
    app.answer("Make a copy")
    assert saved_moves(app) == "1. 5-5 5-9 (1... 5-1 2. 1-9) 2. 9-5 *"
    assert (read_record(path).game, app.game) == (played, played)


def test_a_best_line_is_stepped_through_and_kept_only_if_asked(board):
    panel, analysis = board.screen.analysis_panel, board.workspace.study.analysis
    board.click("5-5")
    for is_kept in (False, True):
        board.wait(lambda: analysis.lines and not analysis.is_running)
        line = Game().play_all([Move(4, 4), *panel.explorer.best.lines[0].moves])
        board.press(panel.explorer.best.lines[0])
        board.menu.next_move.trigger()
        assert (board.drawn.position, saved_moves(board)) == (line.position_after(3), "1. 5-5 *")
        board.press(panel.offer.buttons[not is_kept])
        assert board.drawn.position == line.position_after(3 if is_kept else 1)
    assert read_record(board.workspace.study.document.path).game == line


def test_the_engine_thinks_until_it_is_told_to_stop(board):
    card, analysis = board.screen.analysis_panel.explorer.best, board.workspace.study.analysis
    board.paste("1-2 2-4 4-6 6-8 8-1")
    board.wait(lambda: analysis.lines and not analysis.is_running)
    board.press(card.think_button)
    board.click("1-5")
    board.wait(lambda: analysis.evaluation and analysis.evaluation.depth > 6)
    assert analysis.is_running
    board.press(card.think_button)
    board.wait(lambda: board.services.engine.is_idle)
    assert board.drawn.notes


@pytest.mark.parametrize("is_analysis", [True, False])
@pytest.mark.parametrize("seed", range(25))
def test_whatever_is_done_to_a_tree_it_reads_back_the_same(seed, is_analysis):
    rng = random.Random(seed)
    model = GameModel(parse_record('[Kind "analysis"] ' * is_analysis + "5-5 5-1 1-9"))
    editor, cursor = TreeEditor(model, UndoHistory()), lambda: model.cursor.node

    def line():
        moves, now = [], cursor().position
        for _move in range(3):
            moves.append(rng.choice(now.legal_moves[:2]))
            now = now.play(moves[-1])
        return moves

    deeds = [
        *[lambda: editor.try_move(line()[0]), lambda: model.look_at(rng.randrange(6))] * 2,
        lambda: model.look_at_node(rng.choice(list(model.tree.root.walk()))),
        lambda: editor.preview(line()),
        lambda: editor.set_comment(rng.choice(["", "a\r\nb ", "}"])),
        lambda: editor.set_sign(rng.choice([None, 2, 6])),
        *(
            editor.keep_preview,
            editor.end_preview,
            editor.promote,
            editor.delete,
            editor.undo,
            editor.redo,
        ),
    ]
    for _deed in range(80):
        rng.choice(deeds)()
        text, nodes = format_record(model.record), list(model.tree.root.walk())
        assert format_record(parse_record(text)) == text
        assert tree_of(parse_record(text)).size == model.tree.size == len(nodes) - 1
        assert (cursor() in nodes) == editor.can_annotate
        assert (model.cursor.line[-1] in nodes) != editor.is_previewing
        assert model.game == (model.tree.root.leaf.game if is_analysis else game_of("5-5 5-1 1-9"))


@pytest.mark.skipif(sys.platform == "win32", reason="a pipe cannot be watched there as a socket")
def test_a_repertoire_outlives_a_kill(make_app):
    deeds = [
        "analyse",
        "title Centre",
        "5-5",
        "5-1",
        "back",
        "5-9",
        "9-5",
        "back",
        "9-1",
        "note Mine",
    ]
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, SUPPORT / "told_player.py"], text=True, **pipes
    ) as child:
        for deed in ("mute", *deeds):
            print(deed, file=child.stdin, flush=True)
            child.stdout.readline()
        child.kill()
    app = make_app()
    assert app.listed_games()[0].startswith("Centre\nAnalysis")
    app.press(app.screen.open_button)
    assert saved_moves(app) == "1. 5-5 5-1 (1... 5-9 2. 9-5 (2. 9-1 {Mine})) *"
    assert app.screen.analysis_panel.title.text() == "Centre"


def test_a_position_is_set_up_by_clicks_and_says_why_it_is_impossible(app):
    app.menu.edit_position.trigger()
    screen = app.screen
    app.click("1-1", "1-2", "1-3", *["1-4", "1-5", "1-6"] * 2)
    assert "Play went on in board 1 after it was won" in screen.message.text.text()
    assert not screen.analyse_button.isEnabled()
    app.click("1-4", "1-5")
    for key in "16":
        app.key(key)
    app.pick(screen.required, 1)
    assert "The required board is closed" in screen.message.text.text()
    app.pick(screen.required, 5)
    app.press(list(screen.turn.buttons.values())[1])
    start = position({1: X_WON}, "o", 5)
    app.press(screen.analyse_button)
    app.click("5-5")
    assert read_record(app.workspace.study.document.path).game == Game(start).play(Move(4, 4))
    back(app, 1)
    app.more(app.menu.edit_position)
    app.press(screen.play_button)
    app.answer("Play O")
    assert (app.game, app.live_game.lineup.second.level) == (Game(start), Level.BEGINNER)
    assert app.live_game.awaits_click


def test_a_review_is_kept_until_the_moves_or_the_engine_change(make_app, monkeypatch):
    def reviewed(app):
        """The findings, and whether they were there at once."""
        app.menu.review.trigger()
        work = app.workspace.study.review
        was_stored = work.is_complete and not work.is_running
        app.wait(lambda: work.is_complete)
        app.press(app.screen.back_button)
        return work.findings, was_stored

    app = make_app()
    app.paste(Game(NEARLY_WON).play(Move(2, 8)))
    path = app.live_game.document.path
    first, was_stored = reviewed(app)
    assert not was_stored
    for harm, is_kept in (
        (lambda: None, True),
        (lambda: monkeypatch.setattr(reviews, "_knowledge", lambda: 1), False),
        (lambda: path.with_suffix(".review").write_text('{"version": 1, "findings": 3}'), False),
    ):
        app.window.close_without_asking()
        harm()
        app = make_app()
        app.open(path)
        assert reviewed(app) == (first, is_kept)
    app.click("9-9")
    assert not reviewed(app)[1]


def test_analysis_goes_on_where_it_was_left_until_a_new_one_is_asked_for(board):
    board.click("5-5", "5-1", "1-9")
    back(board, 2)
    board.click("5-9")
    left = board.drawn.position
    board.menu.library.trigger()
    board.press(board.window.rail.entries[Section.ANALYSIS])
    assert (board.drawn.position, board.screen.model.tree.size) == (left, 4)
    board.more(board.screen.analysis_panel.start_new)
    assert board.screen.model.tree.size == 0
    assert len(board.listed_games()) == 1


def test_a_click_on_a_mode_hands_it_the_keyboard(app):
    app.paste(game_of("5-5 5-1"))
    app.menu.review.trigger()
    app.activate()
    app.press(app.screen.modes.buttons[Mode.ANALYSIS])
    app.key("9")
    assert app.drawn.last_move == Move(0, 8)


def test_after_a_restart_analysis_opens_the_newest_one(board, make_app):
    board.click("5-5", "5-1")
    board.menu.home.trigger()
    again = make_app()
    again.menu.analyse.trigger()
    assert again.drawn.position == game_of("5-5 5-1").position


def test_typing_ends_with_enter_escape_or_another_move_and_escape_ends_a_preview(board):
    panel = board.screen.analysis_panel
    board.click("5-5")
    board.activate()
    for end in (Key.Key_Return, Key.Key_Escape):
        board.more(panel.add_title)
        board.activate()
        assert panel.is_typing
        board.key(end)
        assert (board.screen.section, panel.is_typing) == (Section.ANALYSIS, False)
    panel.note.setFocus()
    for key in (
        ("a",),
        (Key.Key_Return, Qt.KeyboardModifier.ShiftModifier),
        ("b",),
        (Key.Key_Return,),
    ):
        board.key(*key)
    assert (board.screen.model.cursor.node.comment, panel.is_typing) == ("a\nb", False)
    panel.note.setFocus()
    board.more(panel.delete)
    board.key("z", CONTROL)
    assert board.screen.model.tree.size == 1
    board.screen.study.editor.preview([Move(4, 0), Move(0, 8)])
    assert panel.offer.text.text().replace("\u2011", "-") == "[5-1]  1-9"
    board.key(Key.Key_Escape)
    assert (board.screen.section, board.drawn.last_move) == (Section.ANALYSIS, Move(4, 4))


def test_the_editor_undoes_even_a_set_up_that_was_left(app):
    app.menu.edit_position.trigger()
    app.click("5-5", "1-1")
    set_up = app.drawn.position
    app.press(app.screen.clear_button)
    app.menu.undo.trigger()
    assert app.drawn.position == set_up
    app.press(app.screen.back_button)
    app.menu.edit_position.trigger()
    app.menu.undo.trigger()
    assert app.drawn.position == set_up


def figure(bar):
    return bar.shares.percents


def settled(app):
    analysis = app.workspace.study.analysis
    app.wait(lambda: analysis.lines and not analysis.is_running)
    return figure(app.screen.analysis_panel.engine.chances), analysis.lines


def test_the_empty_board_has_the_same_figures_before_and_after_a_game(board):
    first = settled(board)
    for move in ONE_GAME.split()[:12]:
        board.click(move)
        settled(board)
    # Nothing that was merely remembered may stand in for a search.
    board.workspace.study.analysis.forget()
    board.workspace.study._evaluations.clear()
    board.menu.first_move.trigger()
    assert settled(board) == first
    assert (sum(first[0]), min(first[0]) > 0) == (100, True)


@pytest.mark.parametrize("nodes", [100, 400_000])
def test_review_and_analysis_show_one_figure_the_best_founded(app, monkeypatch, nodes):
    monkeypatch.setattr(coaching, "ANALYSIS_BUDGET", Limits(nodes=nodes))
    app.paste(game_of(ONE_GAME))
    app.menu.review.trigger()
    work, bar = app.screen.study.review, app.screen.review_panel.chances
    app.wait(lambda: work.is_complete)
    app.menu.last_move.trigger()
    reviewed = figure(bar)
    app.press(app.screen.modes.buttons[Mode.ANALYSIS])
    analysed, lines = settled(app)
    assert (analysed == reviewed) == (nodes == 100)
    app.press(app.screen.modes.buttons[Mode.REVIEW])
    app.wait(lambda: work.is_complete)
    assert figure(bar) == analysed
    assert work.verdict(29).played.score.value == -lines[0].score.value
    stored = reviews.load_review(app.live_game.document.path, app.game)
    assert stored[-1].evaluation.best == lines[0]


def test_a_proven_draw_says_draw(app):
    app.paste(Game(last_board("xoxxoo...")))
    app.menu.analyse.trigger()
    assert settled(app)[0] == (0, 100, 0)
    assert app.screen.analysis_panel.engine.chances.verdict.text() == "Draw"


def test_twin_moves_share_a_line_and_a_figure(board):
    board.click("5-5")
    settled(board)
    cells = [
        line.moves[0].cell for line in board.screen.analysis_panel.explorer.best.lines if line.moves
    ]
    assert sorted(cell % 2 for cell in cells) == [0, 1]
    notes = board.drawn.notes
    assert (len(notes), len({notes[Move(4, corner)] for corner in (0, 2, 6, 8)})) == (8, 1)
