import pytest
from samples import game_of

from uttt_qt.rules import Mark, parse_record
from uttt_qt.rules.notation.record import tree_of
from uttt_qt.session.drill import lines_to_drill
from uttt_qt.session.study import Mode

LINES = (
    "1. 5-5 5-1 (1... 5-2 2. 2-2 {Stay here.}) (1... 5-9 2. 9-9 (2. 9-5? {Too soon.})) 2. 1-1 1-5"
)


def lines(text, mark):
    found = lines_to_drill(tree_of(parse_record(text)), mark)
    return [" ".join(map(str, line)) for line in found]


def test_a_line_ends_in_ones_own_move_and_has_none_of_ones_marked_errors():
    assert lines(LINES, Mark.X) == ["5-5 5-1 1-1", "5-5 5-2 2-2", "5-5 5-9 9-9"]
    assert lines(LINES, Mark.O) == ["5-5 5-1 1-1 1-5", "5-5 5-2", "5-5 5-9"]
    assert lines("5-5", Mark.O) == []
    assert lines('[TurnTimer "5"] 5-5 timeout 1-1', Mark.X) == ["5-5"]


@pytest.fixture
def begin(make_app):
    def open_drill(text, side):
        app = make_app(engine_is_on=False)
        app.menu.analyse.trigger()
        app.paste(text)
        app.press(app.screen.analysis_panel.drill_button)
        app.answer(f"Play {side}")
        app.activate()
        return app, app.workspace.study.drill, app.screen.drill_panel

    return open_drill


def play(app, *moves):
    for move in moves:
        app.click(move)
        app.wait(lambda: not app.workspace.study.drill.is_due)
    return " ".join(map(str, app.workspace.study.drill.game.events))


def test_a_missed_line_comes_back_until_it_is_played_without_a_slip(begin):
    app, drill, panel = begin(LINES, "X")
    before = app.workspace.study.document.path.read_text()
    assert play(app, "5-5", "1-2") == "5-5 5-1"
    assert panel.feedback.text.text() == "That is not the move that you prepared."
    play(app, "1-1")
    assert "This line will come back." in panel.feedback.text.text()
    app.press(panel.next_button)
    assert play(app, "5-5", "2-2") == "5-5 5-2 2-2"
    assert "Stay here." in panel.feedback.text.text()
    app.press(panel.next_button)
    assert panel.task.title.text() == "Lines known: 1 of 3"
    play(app, "5-5", "9-5")
    assert panel.feedback.text.text() == "Too soon."
    app.press(panel.reveal_button)
    for last in ("1-1", "9-9"):
        app.press(panel.next_button)
        play(app, "5-5", last)
        assert drill.was_faultless
    app.press(panel.next_button)
    assert panel.task.text.text() == "Now you know all 3 lines."
    app.press(panel.task.buttons[0])
    assert app.workspace.study.mode is Mode.ANALYSIS
    assert app.workspace.study.document.path.read_text() == before
    assert app.services.practice.solved_count(app.services.player.id) == 0


def test_a_line_that_was_missed_comes_first_on_another_day(begin):
    app, drill, panel = begin(LINES, "X")
    app.press(panel.skip_button)
    play(app, "5-5")
    app.key("h")
    assert app.drawn.candidates
    assert play(app, "2-2") == "5-5 5-2 2-2"
    app.dispose()
    app, drill, panel = begin(LINES, "X")
    assert play(app, "5-5", "2-2") == "5-5 5-2 2-2"
    app.screen.escape()
    app.screen.study.begin_drill(Mark.X)
    assert drill.left[0] == tuple(game_of("5-5 5-1 1-1").events)


def test_as_o_the_app_begins_and_any_prepared_move_is_right(begin):
    app, drill, panel = begin("1. 5-5 (1. 1-1 1-5) 5-1 (1... 5-9)", "O")
    assert play(app, "5-3") == "5-5"
    assert "mirror image" in panel.task.text.text()
    assert play(app, "5-9") == "5-5 5-9"
    assert drill.was_faultless
    app.press(panel.next_button)
    assert play(app, "5-9") == "5-5"
    assert "you have had its lines" in panel.task.text.text()
    play(app, "5-1")
    assert drill.was_faultless
    app.press(panel.next_button)
    assert play(app, "1-5") == "1-1 1-5"
