import json

import pytest
from effort import hurry_the_coach
from histories import fill_history
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox
from samples import game_of, random_game

from uttt_qt.app import open_window
from uttt_qt.cli import parse_arguments
from uttt_qt.coach.review import accuracy
from uttt_qt.engine.levels import LADDER, Level
from uttt_qt.players.lineup import computer_seat
from uttt_qt.rules import Mark, Position, Record, format_record, read_record
from uttt_qt.ui.kit.faces import Face

WARNING = "With help, a win does not raise your rating. A loss still lowers it."


@pytest.fixture
def app(make_app, monkeypatch):
    hurry_the_coach(monkeypatch, 2000)
    return make_app(confirm_help=True, animations=False)


def begin(app):
    app.menu.home.trigger()
    app.press(app.screen.play_button)
    app.wait_for_turn()
    app.click(app.game.position.legal_moves[0])
    app.wait_for_turn()


def finish(app, is_won):
    """Few tests need the forty moves that would lead to it."""
    if is_won:
        app.live_game.model.replace(app.game.resign(app.live_game.lineup.first_mark.other))
    else:
        app.menu.resign.trigger()
        app.answer("Resign")


def play(app, is_won):
    begin(app)
    finish(app, is_won)


def rating(app):
    return round(app.services.history.rating(app.services.player.id).value)


def offers(app):
    return [button.words for button in app.screen.result.buttons if button.isVisible()]


def test_a_new_player_is_matched_from_the_bottom_and_moves_up_and_down(app):
    card = app.screen.opponent
    assert (card.match_me.isChecked(), card.title.text()) == (True, "Chick")
    play(app, is_won=True)
    result = app.screen.result
    assert (result.rating.spoken, result.text.text()) == (
        "Provisional rating 348 (+148)",
        "Your first win at this level.",
    )
    assert offers(app)[3] == "Move up: Mouse"
    app.press(result.buttons[3])
    assert (app.live_game.lineup.second.level, card.match_me.isChecked()) == (Level.LEVEL_2, True)
    app.click("5-5")
    finish(app, is_won=False)
    assert offers(app)[3] == "Next game: Chick"


def test_a_run_of_losses_at_the_bottom_is_met_with_puzzles(app):
    for offer in ("New game", "New game", "Try a few puzzles"):
        begin(app)
        app.menu.resign.trigger()
        assert app.answer("Resign").endswith("It counts as a loss for your rating.")
        assert offers(app)[-1] == offer
    assert app.screen.result.rating.spoken == "Lowest rating 100 (±0)"
    app.press(app.screen.result.buttons[3])
    assert app.screen is app.navigator.puzzles


def test_the_buttons_after_a_game_stay_where_they_are(app):
    seen = set()
    for is_won in (False, False, False, True):
        play(app, is_won)
        QApplication.processEvents()
        buttons = app.screen.result.buttons[:3]
        seen.add(
            tuple((b.words, b.mapTo(app.screen, b.rect().center()).toTuple()) for b in buttons)
        )
    assert offers(app) == ["Rematch", "Review", "New game", "Move up: Mouse"]
    assert len(seen) == 1


@pytest.mark.parametrize(
    ("action", "blue"), [("hint", "Show the hint"), ("resign", "Keep playing")]
)
def test_enter_presses_the_blue_button_which_destroys_nothing(app, action, blue):
    begin(app)
    getattr(app.menu, action).trigger()
    (box,) = app.boxes
    assert [each.words for each in box.buttons if each.property("kind") == "primary"] == [blue]
    QTest.keyClick(box.focusWidget(), Qt.Key.Key_Return)
    assert (app.boxes, app.game.outcome) == ([], None)
    assert ("Helped" in app.live_game.model.tags) == (action == "hint")


def test_after_a_rematch_by_keyboard_the_digits_play(app):
    play(app, is_won=False)
    app.activate()
    app.screen.result.buttons[0].setFocus()
    app.key(Qt.Key.Key_Return)
    app.key("5")
    app.key("5")
    assert app.events.startswith("5-5")


def test_tab_goes_down_the_start_screen_in_order(app):
    app.services.players.welcome("Ann")
    screen, card, visited = app.screen, app.screen.opponent, []
    expected = [*screen.players.chips, screen.players.new_button, card.play_button, card.level]
    expected += [card.match_me, card.pair.head_start.switch, card.pair.rules, screen.two_players]
    screen.language.setFocus()
    for _step in expected:
        app.key(Qt.Key.Key_Tab)
        visited.append(QApplication.focusWidget())
    assert visited == expected


def test_a_very_short_game_has_no_accuracy(app):
    play(app, is_won=False)
    strip = app.screen.result.rating
    assert strip.accuracy.value.text() == "…"
    app.wait(lambda: strip.accuracy.value.text() == "–")


def test_a_chosen_level_stays_and_the_next_is_offered_only_once_earned(app):
    card = app.screen.opponent
    for _step in range(3):
        QTest.keyClick(card.level, Qt.Key.Key_Right)
    assert (card.match_me.isChecked(), card.title.text()) == (False, "Frog")
    play(app, is_won=True)
    assert len(offers(app)) == 3
    while len(offers(app)) == 3:
        play(app, is_won=True)
        assert app.live_game.lineup.second.level is Level.EASY
    assert offers(app)[3] == "Move up: Pig"
    app.press(app.screen.result.buttons[3])
    assert app.services.player.chosen_level is app.live_game.lineup.second.level is Level.LEVEL_5
    app.menu.home.trigger()
    app.press(card.match_me)
    assert app.services.player.chosen_level is None


def test_each_player_has_a_rating_and_a_choice_of_level(app):
    app.services.players.choose_level(Level.HARD)
    play(app, is_won=True)
    app.services.players.seat("player1", "Bo")
    assert (app.services.player.chosen_level, app.services.roster.level, rating(app)) == (
        None,
        Level.BEGINNER,
        200,
    )
    app.services.players.seat("player1", "player 1")
    assert (app.services.player.chosen_level, rating(app) > 400) == (Level.HARD, True)


HELPS = {
    "hint": ("hint", "Show the hint"),
    "undo": ("undo", "Take it back"),
    "analyse": ("analysis", "Study it"),
    "review": ("analysis", "Study it"),
    "edit_position": ("analysis", "Study it"),
}


@pytest.mark.parametrize("action", HELPS)
def test_help_is_asked_about_first_and_the_game_is_then_not_rated(app, action):
    kind, yes = HELPS[action]
    begin(app)
    path, before = app.live_game.document.path, app.events
    getattr(app.menu, action).trigger()
    assert app.answer("Play without help").endswith(WARNING)
    assert (app.screen.live_game, app.events, app.live_game.hints.is_searching) == (
        app.live_game,
        before,
        False,
    )
    assert "Helped" not in read_record(path).tags
    getattr(app.menu, action).trigger()
    app.answer(yes)
    assert read_record(path).tags["Helped"] == kind
    app.navigator.show_game()
    app.menu.hint.trigger()
    assert not app.boxes
    assert "Helped" in app.screen.facts.text()
    finish(app, is_won=True)
    assert (rating(app), app.screen.result.rating.spoken) == (200, "Helped, so not rated")
    assert "Helped" in app.listed_games()[0]


def test_a_hint_in_a_timed_game_comes_after_the_question(app):
    app.services.settings.update(turn_seconds=30)
    begin(app)
    app.menu.hint.trigger()
    app.wait(lambda: app.live_game.pause)
    app.boxes[0].findChild(QCheckBox).setChecked(True)
    app.answer("Show the hint")
    app.wait(lambda: app.live_game.hints.hint)
    assert not app.services.settings.values.confirm_help


def test_studying_an_unfinished_game_from_my_games_is_help_too(app):
    begin(app)
    path = app.live_game.document.path
    app.workspace.close_game()
    app.listed_games()
    app.press(app.screen.review_button)
    assert app.answer("Study it").endswith(WARNING)
    assert read_record(path).tags["Helped"] == "analysis"


def test_undoing_or_deleting_a_loss_does_not_erase_it(app, make_app):
    play(app, is_won=False)
    path = app.live_game.document.path
    for action in (app.menu.undo, app.menu.redo, app.menu.undo):
        action.trigger()
        assert (app.boxes, rating(app)) == ([], 100)
    app.click(app.game.position.legal_moves[0])
    finish(app, is_won=True)
    assert app.screen.result.rating.spoken == "Not rated"
    app.workspace.delete(path)
    later = make_app()
    later.menu.progress.trigger()
    assert (later.screen.rating.value.text(), later.screen.results.value.text()) == (
        "100",
        "0 · 0 · 1",
    )


def test_a_rated_game_stays_rated_after_a_restart(app, make_app):
    begin(app)
    app.dispose()
    later = make_app()
    later.press(later.screen.continue_button)
    finish(later, is_won=True)
    assert rating(later) == 348


@pytest.mark.parametrize("source", ["release 1.0", "pasted", "set up"])
def test_games_whose_help_is_unknown_are_not_rated(app, source):
    if source == "set up":
        app.navigator.play_new(Level.EASY, Mark.X, Position())
    elif source == "pasted":
        app.paste(game_of("5-5 5-1"), OLevel="easy", RatingId="abc")
    else:
        (path := app.services.library.new_file().path).parent.mkdir(parents=True, exist_ok=True)
        tags = {"OLevel": "easy", "Series": "easy/0"}
        path.write_text(format_record(Record(game_of("5-5 5-1"), tags)))
        app.open(path)
    app.menu.hint.trigger()
    assert not app.boxes
    finish(app, is_won=True)
    assert (app.screen.result.rating.spoken, rating(app)) == ("Not rated", 200)


def test_a_game_is_reviewed_quietly_and_a_missed_one_is_caught_up(app, make_app, monkeypatch):
    monkeypatch.setattr("uttt_qt.session.background_reviews.SHORTEST_GAME", 0)
    play(app, is_won=True)
    strip = app.screen.result.rating
    app.wait(lambda: strip.accuracy.value.text().endswith("%"))
    assert app.live_game.document.path.with_suffix(".review").exists()
    play(app, is_won=True)
    app.dispose()
    later = make_app()
    assert len(later.services.history.accuracies("Player 1")) == 1
    later.menu.progress.trigger()
    later.wait(lambda: later.screen.accuracy_chart.isVisible())


def test_the_stored_accuracy_follows_a_review_that_analysis_has_changed(app):
    app.new_game(None, Mark.X)
    app.click(*random_game(3, longest=40).events)
    finish(app, is_won=True)
    history, study = app.services.history, app.workspace.study
    app.wait(lambda: history.accuracies("Player 1"))
    (first,) = history.accuracies("Player 1").values()
    app.menu.analyse.trigger()
    for depth in range(34, 40):
        study.model.look_at(depth)
        app.wait(lambda: not study.analysis.is_running)
    app.menu.review.trigger()
    app.wait(lambda: study.review.is_complete)
    shown = round(accuracy(list(study.review.findings.values()), Mark.X), 4)
    assert shown != first
    app.wait(lambda: list(history.accuracies("Player 1").values()) == [shown])


def test_accuracies_on_the_earlier_scale_are_made_again(app, make_app, home, monkeypatch):
    monkeypatch.setattr("uttt_qt.session.background_reviews.SHORTEST_GAME", 0)
    monkeypatch.setattr("uttt_qt.session.background_reviews._LATEST", 1)
    for count in (1, 2):
        play(app, is_won=True)
        app.wait(lambda n=count: len(app.services.history.accuracies("Player 1")) == n)
    made = app.services.history.accuracies("Player 1")
    app.dispose()
    rows = map(json.loads, (home / "results.jsonl").read_text().strip().splitlines())
    earlier = (row | {"version": 1, "accuracy": 0.77} if "accuracy" in row else row for row in rows)
    (home / "results.jsonl").write_text("\n".join(map(json.dumps, earlier)))
    later = make_app()
    assert later.services.history.accuracies("Player 1") == {}
    later.menu.progress.trigger()
    later.wait(lambda: later.services.history.accuracies("Player 1") == made)


def test_a_mistake_in_a_finished_game_can_be_practised_from_progress(app):
    app.services.players.choose_level(Level.HARD)
    app.press(app.screen.play_button)
    app.play_out()
    app.menu.progress.trigger()
    card = app.screen.mistakes
    app.wait(card.buttons[0].isVisible)
    app.press(card.buttons[0])
    game = app.game
    app.wait(lambda: app.screen.state)
    assert app.screen.state.position in map(game.position_after, range(len(game.steps)))


def test_a_review_that_was_asked_for_goes_first_and_is_not_made_twice(app, monkeypatch):
    begin(app)
    app.workspace.background_reviews.hold(True)
    monkeypatch.setattr("uttt_qt.session.background_reviews.review_game", None)
    finish(app, is_won=True)
    monkeypatch.setattr(app.workspace.background_reviews, "hold", lambda _is_held: None)
    app.menu.review.trigger()
    monkeypatch.delattr(app.workspace.background_reviews, "hold")
    app.wait(lambda: app.services.history.accuracies("Player 1"))
    assert app.workspace.study.review.is_complete


@pytest.mark.parametrize(("games", "has_advice"), [(0, True), (3, True), (500, False)])
def test_progress_is_whole_with_no_games_a_few_and_hundreds(app, disk, games, has_advice):
    fill_history(app.services.history, "Player 1", games)
    app.press(app.window.rail.entries[app.navigator.progress.section])
    screen = app.screen
    assert screen.rating.value.text() == (str(rating(app)) if games else "–")
    assert sum(map(int, screen.results.value.text().replace(",", "").split(" · "))) == games
    assert (screen.advice.isVisible(), screen.levels.isVisible()) == (has_advice, bool(games))
    assert "this app’s own" in screen.scale_note.text()
    values = screen.rating_chart.values
    assert (values[0], round(values[-1]), len(values) <= 120) == (200, rating(app), True)
    assert not screen.grab().isNull()


def test_each_level_has_a_face_of_its_own(qapp):
    def picture(level):
        face = Face(40)
        face.show_seat(computer_seat(level), Mark.O)
        image = face.grab().toImage()
        return bytes(image.constBits())

    assert len(set(map(picture, LADDER))) == len(LADDER)


@pytest.mark.parametrize(("opponent", "level"), [("auto", "level-2"), ("level-9", "level-9")])
def test_the_command_line_takes_auto_and_every_level(app, opponent, level):
    play(app, is_won=True)
    app.services.players.choose_level(Level.HARD)
    window = open_window(parse_arguments(["play", "--opponent", opponent]), app.services)
    assert window.workspace.live_game.lineup.second.opponent == level
    assert app.services.player.chosen_level is Level.HARD
    window.close_without_asking()
    window.deleteLater()
