"""From a collection to its worst opening, and from the explorer to the games."""

import pytest
from effort import hurry_the_coach
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from samples import game_of, random_game

from uttt_qt.coach.losses import Phase
from uttt_qt.coach.verdicts import ERRORS
from uttt_qt.engine.book import book_ranking
from uttt_qt.options import ExplorerPage
from uttt_qt.rules import Mark, Position, Record, format_record, read_record
from uttt_qt.session.weaknesses import weaknesses_of
from uttt_qt.storage.index import FILE_NAME
from uttt_qt.storage.reviews import load_review

CLUB = [
    *[("Ann", "Bo", "5-5 5-1 1-9 0-1")] * 2,
    ("Ann", "Bo", "5-5 5-9 9-1 1/2-1/2"),
    ("Ann", "Cy", "5-5 5-3 3-3 0-1"),
    *[("Ann", "Bo", "1-1 1-5 1-0")] * 3,
    *[("Bo", "Ann", "5-5 5-1 1-1 1-0"), ("Bo", "Ann", "5-5 5-1 1-1 0-1")] * 2,
]


def import_text(app, games):
    app.paste("\n".join(games))
    app.answer("Close")


@pytest.fixture
def club(make_app):
    app = make_app(engine_is_on=False)
    import_text(
        app, (f'[X "{x}"] [O "{o}"] [Round "{n}"]\n{text}\n' for n, (x, o, text) in enumerate(CLUB))
    )
    return app


def rows(card):
    return [(str(row.move), row.figure, row.percents) for row in card.moves.rows]


def test_the_explorer_lists_moves_for_everyone_or_for_one_player_and_plays_them(club):
    club.menu.analyse.trigger()
    card = club.screen.analysis_panel.explorer
    club.press(card.pages.buttons[ExplorerPage.GAMES])
    assert rows(card) == [("5-5", "8", (25, 12, 62)), ("1-1", "3", (100, 0, 0))]
    assert card.moves.item(0).text() == "5-5: 8 games. X wins: 2. Draw: 1. O wins: 5."
    QTest.keyClick(card.moves, Qt.Key.Key_Return)
    club.click("5-7")
    assert [row[:2] for row in rows(card)] == [("7-7", "5"), ("7-3", "3")]
    club.pick(card.player, card.player.findText("Ann"))
    club.pick(card.side, 1)
    assert rows(card) == [("7-3", "3", (0, 33, 67)), ("7-7", "1", (0, 0, 100))]
    first = card.moves.visualItemRect(card.moves.item(0)).center()
    QTest.mouseClick(card.moves.viewport(), Qt.MouseButton.LeftButton, pos=first)
    assert (club.drawn.position, rows(card)) == (game_of("5-5 5-7 7-3").position, [])
    assert card.games_button.text() == "Show 3 games"
    club.click("3-1")
    assert card.empty.text() == "None of your games reached this position."


def test_it_leads_to_the_games_and_back(club):
    club.menu.analyse.trigger()
    card = club.screen.analysis_panel.explorer
    club.press(card.pages.buttons[ExplorerPage.GAMES])
    club.click("9-9")
    club.press(card.games_button)
    library = club.screen
    assert library.games.rowCount() == 3
    club.press(library.open_button)
    assert (club.drawn.position, club.screen.model.tags["X"]) == (game_of("1-1").position, "Ann")
    assert club.screen.notice.text.text().splitlines() == [
        "Ann against Bo · Ann wins",
        "It is the same position, turned or mirrored.",
    ]
    club.screen.go_back()
    assert (club.screen, library.games.rowCount()) == (library, 3)
    library.go_back()
    assert (club.drawn.position, club.screen.model.is_analysis) == (game_of("9-9").position, True)
    assert len(club.listed_games()) == len(CLUB) + 1


def test_the_book_page_lists_the_books_moves_with_the_engine_off(club):
    club.menu.analyse.trigger()
    card = club.screen.analysis_panel.explorer
    club.press(card.pages.buttons[ExplorerPage.BOOK])
    assert [row.move for row in card.moves.rows] == [
        line.move for line in book_ranking(Position()).lines
    ]
    assert (card.caption.isVisible(), card.caption.text()) == (True, "Expected score for X")
    club.paste(random_game(1, longest=20))
    assert not card.caption.isVisible()
    assert (card.moves.isVisible(), card.empty.text()) == (
        False,
        "This position is not in the book.",
    )


def test_progress_finds_the_worst_opening_of_anyone_in_the_library(club):
    club.menu.progress.trigger()
    screen = club.screen
    club.pick(screen.player, screen.player.findText("Ann"))
    assert [row.name.text() for row in screen.openings.rows if row.isVisible()] == [
        "5-5 5-1, as X: you score 12%",
        "5-5 5-1, as O: you score 50%",
    ]
    assert [each.name for each in club.services.roster.on_show()] == ["Player 1"]
    club.press(screen.openings.rows[0].button)
    card = club.screen.analysis_panel.explorer
    assert (club.drawn.position, card.games_button.text()) == (
        game_of("5-5 5-1").position,
        "Show 4 games",
    )
    club.screen.go_back()
    assert (club.screen, screen.player.currentText()) == (screen, "Ann")


def test_chosen_games_are_reviewed_in_the_background_for_progress(make_app, home, monkeypatch):
    hurry_the_coach(monkeypatch)
    app = make_app()
    ann, reviews = app.services.players.welcome("Ann"), app.workspace.background_reviews
    tags = [{"X": "Ann", "O": "Bo"}, {"X": "Cy", "O": "Ann"}, {"Kind": "analysis"}]
    import_text(app, (format_record(Record(random_game(n), each)) for n, each in enumerate(tags)))
    library = app.screen
    library.list.selectAll()
    reviews.hold(True)
    app.press(library.review_button)
    assert library.reviewing.text.text() == "Reviewing in the background: 1 of 3"
    app.press(library.reviewing.buttons[1])
    reviews.hold(False)
    assert (library.reviewing.isVisible(), reviews.left) == (False, 0)
    app.press(library.review_button)
    app.wait(lambda: not reviews.left)
    assert len(list(home.glob("games/*.review"))) == 2

    errors = []
    for path in (each.with_suffix(".utn") for each in home.glob("games/*.review")):
        record = read_record(path)
        own = Mark.X if record.tags["X"] == "Ann" else Mark.O
        verdicts = (each.verdict for each in load_review(path, record.game) if each.verdict)
        errors += [it for it in verdicts if it.mover is own and it.grade in ERRORS]
    found = weaknesses_of(app.services, ann.id)
    named = [it for it in errors if it.reason.cause.why.value != "worse-chances"]
    assert (found.reviewed, sum(count for _kind, count in found.kinds)) == (2, len(named))
    assert len(app.services.practice.record_of(ann.id).mistakes) == len(errors) > 4
    assert sum(found.phases.values()) == pytest.approx(1)
    assert found.phases[Phase.OPENING] < found.phases[Phase.ENDGAME]

    app.press(library.reviewing.buttons[0])
    screen = app.screen
    assert (screen.player.currentText(), screen.phases.review_button.isVisible()) == ("Ann", False)
    assert screen.phases.about.text().endswith("in 2 reviewed games.")
    assert screen.mistakes.counts[0].text() == str(found.kinds[0][1])
    assert screen.accuracy.value.text() == f"{found.accuracy:.0%}"
    assert "choose or add Ann" in screen.mistakes.whose.text()
    app.dispose()
    (home / FILE_NAME).unlink()
    assert weaknesses_of(make_app().services, ann.id) == found


def test_progress_offers_to_review_the_games_that_are_not(club, monkeypatch):
    hurry_the_coach(monkeypatch)
    club.menu.progress.trigger()
    screen = club.screen
    club.pick(screen.player, screen.player.findText("Cy"))
    assert screen.phases.review_button.text() == "Review 1 game"
    club.press(screen.phases.review_button)
    club.wait(lambda: not club.workspace.background_reviews.left)
    assert not screen.phases.review_button.isVisible()
    assert weaknesses_of(club.services, "cy").reviewed == 1
