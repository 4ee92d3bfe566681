"""Visits every screen and dialog of the window, in each of its fuller states."""

import os
import time

from histories import fill_history
from online_rig import hear, let_in
from PySide6.QtWidgets import QApplication, QComboBox
from samples import ALMOST_DRAWN, DATA, O_WON, X_WON, game_of, last_board, position

from uttt_qt.coach.course.lessons import LESSONS
from uttt_qt.coach.puzzles.choice import Source
from uttt_qt.coach.puzzles.themes import PuzzleTheme
from uttt_qt.engine.levels import Level
from uttt_qt.net.protocol import pairing
from uttt_qt.net.protocol.invitation import Invitation
from uttt_qt.net.protocol.offers import Offer
from uttt_qt.net.protocol.terms import Terms
from uttt_qt.options import ExplorerPage, Opponent, PairOptions
from uttt_qt.rules import Game, Mark, Move, Penalty, Rules
from uttt_qt.rules.drawings import Drawing, Ink
from uttt_qt.session.study import Mode
from uttt_qt.storage.outside_engine import EngineProgram

TIMED = Rules(turn_seconds=30, penalty=Penalty.LOSE_BOARD, most_boards=True, clear_board=True)
OPENING = "5-5 5-1 1-9 9-5 5-3 3-7 7-5 5-7 7-1 1-5 5-4 4-5 5-6 6-2"
AMBIGUOUS = "4 4"
NEARLY_WON = position(
    {1: X_WON, 2: X_WON, 3: "xx.x.....", 7: O_WON, 8: O_WON, 9: "oo......."}, required=3
)


def tour(app, disk):
    """Yields a name for each sight, and the window that shows it."""
    parts = (_start, _games, _coach, _puzzles, _library, _study, _progress, _course, _friends)
    for part in (*parts, _tournament, _dialogs):
        for name in part(app):
            for _round in range(3):
                QApplication.processEvents()
            manual = vars(app.window).get("manual")
            front = manual if manual and manual.isVisible() else app.window
            yield name, QApplication.activeModalWidget() or front
    disk.fill()
    _take_up(app, game_of("1-1"))
    QApplication.processEvents()
    yield "not saved", app.window
    disk.mend()


def _take_up(app, game, **tags):
    app.menu.home.trigger()
    app.paste(game, **tags)
    if app.live_game.pause:
        app.menu.pause.trigger()


def _start(app):
    app.menu.library.trigger()
    yield "no games"
    app.menu.progress.trigger()
    yield "no progress"
    app.menu.home.trigger()
    yield "start"
    app.press(app.screen.two_players)
    yield "two players"
    app.screen.pair.head_start.switch.click()
    yield "evenly matched"
    app.screen.pair.head_start.slider.setValue(0)
    app.choose_rules(Opponent.HUMAN, clock="900+10", second_clock="180+2", most_boards=True)
    yield "head start"
    app.screen.pair.rules.click()
    yield "own clocks"
    QApplication.activeModalWidget().reject()
    app.press(app.screen.play_button)
    yield "uneven game"
    app.click(app.game.position.legal_moves[0])
    app.screen.moves_button.click()
    yield "moves"
    app.screen.moves_button.click()
    app.live_game.model.replace(app.game.agree_draw())
    yield "two ratings"
    app.choose_rules(Opponent.HUMAN, **vars(PairOptions()))
    app.menu.home.trigger()
    app.services.settings.update(offer_tutorial=False)
    app.choose_rules(Level.HARD, turn_seconds=5)
    app.services.players.choose_level(Level.HARD)
    app.screen.opponent.pair.head_start.switch.click()
    yield "start evened out"
    app.screen.opponent.pair.head_start.switch.click()
    app.choose_rules(Level.HARD, turn_seconds=0)


def _games(app):
    app.new_game(Level.EASY)
    yield "new game"
    _take_up(app, game_of(OPENING, TIMED), OLevel="easy")
    app.warm_up()
    app.menu.hint.trigger()
    app.wait(lambda: app.live_game.hints.hint)
    yield "hint"
    app.menu.previous_move.trigger()
    yield "looking back"
    app.menu.last_move.trigger()
    app.menu.pause.trigger()
    yield "paused"
    app.menu.home.trigger()
    yield "start continue"
    _take_up(app, Game(last_board(ALMOST_DRAWN, Rules(clear_all=True))))
    app.click("9-9")
    yield "cleared"
    app.menu.home.trigger()
    app.open(DATA / "dead-draw.utn")
    yield "dead draw"
    app.menu.end_as_draw.trigger()
    yield "drawn"
    _take_up(app, Game(NEARLY_WON), OLevel="beginner")
    app.warn_of_oversights()
    app.click("3-9")
    yield "look again"
    app.warn_of_oversights(False)
    app.click("3-3")
    yield "won"
    _take_up(app, Game(NEARLY_WON).play_all([Move(2, 8), Move(8, 2)]), OLevel="master")
    yield "lost"


def _coach(app):
    app.menu.review.trigger()
    screen = app.screen
    app.wait(lambda: screen.study.review.is_complete)
    yield "moments"
    screen.moments_panel.card.details_button.click()
    yield "details"
    screen.moments_panel.card.details_button.click()
    screen.moments_panel.show_button.click()
    yield "what happened"
    screen.study.set_mode(Mode.REVIEW)
    screen.review_panel.turning_button.click()
    yield "review"
    screen.review_panel.comment.buttons[0].click()
    yield "show me"
    screen.review_panel.comment.buttons[1].click()
    yield "retry"
    screen.study.retry.reveal()
    yield "retry answer"
    screen.study.set_mode(Mode.ANALYSIS)
    app.click("3-5")
    app.wait(lambda: screen.study.analysis.lines)
    yield "analysis"
    panel = screen.analysis_panel
    app.more(panel.add_title)
    panel.title.insert("A trap")
    panel.title.textEdited.emit("A trap")
    panel.note.setPlainText("Look where it sends.")
    panel.explorer.best.lines[0].click()
    yield "best line"
    panel.offer.buttons[0].click()
    app.more(panel.delete)
    yield "line deleted"
    app.more(panel.play)
    yield "play from here"
    QApplication.activeModalWidget().reject()
    app.more(app.menu.edit_position)
    app.click("1-4", "1-5", "1-6")
    yield "editor"


def _puzzles(app):
    app.menu.puzzles.trigger()
    practice = app.screen.practice
    practice.choose_topic(PuzzleTheme.SACRIFICE)
    practice.hint()
    practice.hint()
    yield "puzzle"
    app.click(next(m for m in practice.game.position.legal_moves if m not in practice.solutions))
    app.wait(lambda: practice.wrong)
    yield "puzzle refuted"
    practice.reveal()
    app.wait(lambda: practice.explanation)
    yield "puzzle answer"
    while not practice.is_set_over:
        practice.next()
    yield "end of the set"
    practice.choose_topic(Source.OWN)
    yield "own mistakes"


def _library(app):
    app.listed_games()
    yield "games"
    screen = app.screen
    screen.star_button.click()
    screen.export_button.click()
    yield "export"
    QApplication.activeModalWidget().reject()
    screen.delete_button.click()
    yield "game deleted"
    for category, button in reversed(screen.categories.buttons.items()):
        button.click()
        yield f"shelf {category.name.lower() if category else 'results'}"
    screen.filters.search.setText("nobody")
    yield "no match"
    app.paste("1. 5-5 5-1 1-0\n\n1. 1-1 1-1 0-1")
    yield "importing"
    app.wait(lambda: app.boxes)
    yield "imported"
    QApplication.activeModalWidget().reject()
    app.paste(AMBIGUOUS)
    yield "which reading"
    QApplication.activeModalWidget().reject()


def _study(app):
    names = ("Łukasz", "Maximiliane")
    results = ("1-0", "0-1", "0-1", "1/2-1/2", "0-1")
    games = (
        f'[X "{names[0]}"] [O "{names[1]}"] [Round "{number}"]\n1. 5-5 5-1 1-{number + 1} {result}'
        for number, result in enumerate(results)
    )
    app.paste("\n\n".join(games))
    app.wait(lambda: app.boxes)
    QApplication.activeModalWidget().reject()
    reviews = app.workspace.background_reviews
    reviews.hold(True)
    app.screen.list.selectAll()
    app.screen.review_button.click()
    yield "reviewing games"
    reviews.hold(False)
    app.wait(lambda: not reviews.left)
    yield "games reviewed"
    app.screen.reviewing.buttons[0].click()
    yield "worst openings"
    app.screen.openings.rows[0].button.click()
    panel, study = app.screen.analysis_panel, app.workspace.study
    app.wait(lambda: study.analysis.lines)
    yield "explorer"
    panel.explorer.games_button.click()
    yield "games that reached it"
    app.screen.go_back()
    panel.explorer.pages.buttons[ExplorerPage.BOOK].click()
    app.click("1-9", "9-5", "5-3")
    study.editor.draw(Drawing(Ink.GREEN, Move(4, 2), Move(2, 6)))
    study.editor.draw(Drawing(Ink.RED, Move(0, 0), Move(0, 0)))
    study.model.look_at(2)
    yield "book"
    panel.explorer.pages.buttons[ExplorerPage.LINES].click()
    study.model.look_at(5)
    app.services.engines.choose(EngineProgram("/engines/rival", name="Rival 2.1"))
    yield "drawings"
    panel.engine.switch.click()
    yield "engine off"
    panel.engine.switch.click()
    panel.drill_button.click()
    yield "which side"
    app.boxes[0].buttons[0].click()
    app.click("1-1")
    yield "drill missed"
    study.drill.reveal()
    yield "drill answer"
    study.drill.next()
    while not study.drill.is_over:
        app.click(study.drill.solutions[0])
        app.wait(lambda: not study.drill.is_due)
    study.drill.next()
    yield "drill over"
    reviews.drop_chosen()


def _progress(app):
    app.services.settings.update(confirm_help=True)
    app.services.players.choose_level(None)
    for name, points in (("moving up", 1), ("moving down", 0)):
        app.new_game(app.services.roster.level)
        app.click("5-5")
        app.wait_for_turn()
        app.menu.hint.trigger()
        yield "before help"
        QApplication.activeModalWidget().reject()
        app.live_game.model.replace(app.game.resign(Mark.O if points else Mark.X))
        yield name
    app.menu.progress.trigger()
    yield "first progress"
    fill_history(app.services.history, "Player 1", 130)
    yield "long progress"
    app.menu.home.trigger()
    yield "start matched"
    app.services.settings.update(confirm_help=False)


def _course(app):
    app.menu.learn.trigger()
    yield "learn"
    course = app.workspace.course
    for number, lesson in enumerate(LESSONS, 1):
        app.navigator.show_lesson(lesson)
        while True:
            name = f"lesson {number} step {course.number + 1}"
            wrong = [m for m in course.game.position.legal_moves if m not in course.solutions]
            app.click(*wrong[:1])
            yield name
            while not course.is_over:
                app.click(course.solutions[-1])
                app.wait(lambda: not course.is_due)
            yield f"{name} done"
            if course.is_finished:
                break
            course.next_step()


def _friends(app):
    app.navigator.show_host("127.0.0.1", 0, None)
    yield "host"
    app.navigator.show_join()
    lobby = app.screen
    app.press(lobby.nearby.join_button)
    yield "join"
    app.press(lobby.nearby.cancel_button)
    yield "lobby"
    app.press(lobby.invite.create_button)
    app.wait(lambda: app.workspace.lobby.trouble)
    yield "invitation"
    app.press(lobby.invite.withdraw_button)
    invitation = str(Invitation.to_meet(b"key", os.environ["UTTT_RELAY"], time.time()))
    for name, text in (("mistyped", invitation[1:]), ("invited", invitation)):
        lobby.accept.field.setText(text)
        app.press(lobby.accept.join_button)
        yield name
    yield from _online(app)


def _online(app):
    """The friend's letters come by hand, as no relay is listening."""
    friend = let_in(app, "Bo")
    app.click("5-5")
    yield "move waiting"
    hear(friend, app.live_game.referee.delivery.message)
    friend.play(Move(4, 0))
    friend.offer(Offer("undo"))
    app.paste(friend.state.sealed)
    yield "asked to undo"
    app.menu.library.trigger()
    assert app.window.friend_banner.isVisible()
    yield "a friend is waiting"
    let_in(app, "Cy")
    app.menu.home.trigger()
    yield "your move online"
    app.press(app.screen.friend)
    yield "online games"
    friend.resign()
    app.paste(friend.state.sealed)
    yield "online game over"
    hear(
        friend, app.live_game.referee.delivery.message or app.workspace.online_games[0].state.sealed
    )
    friend.offer(Offer("rematch", terms=Terms(Mark.O, Rules(most_boards=True)).words))
    app.paste(friend.state.sealed)
    yield "a challenge"
    app.press(app.screen.status.buttons[1])
    hear(friend, app.live_game.referee.delivery.message)
    friend.acknowledge()
    app.paste(friend.state.sealed)
    app.navigator.show_lobby()
    app.press(app.screen.friends.remove_button)
    yield "removing a friend"
    app.boxes[0].reject()
    yield "a friend to challenge"
    host = pairing.hosts_state("http://127.0.0.1:9", Terms(Mark.O, Rules()), "Cy", time.time())
    app.workspace.lobby.accept(str(host.invitation))
    app.paste(host.sealed)
    assert app.screen.terms.isVisible()
    yield "the terms of an invitation"
    app.workspace.lobby.cancel()
    app.window.close()
    yield "quit with a move unsent"
    app.boxes[0].reject()


def _tournament(app):
    app.menu.home.trigger()
    app.press(app.screen.tournament)
    yield "nobody entered"
    screen = app.screen
    screen.set_up.level_button.click()
    yield "enter a level"
    QApplication.activeModalWidget().reject()
    names = ("Ann", "Bo", "Zoë", "Max", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo")
    seats = [app.services.players.welcome(name).seat for name in names]
    screen.open_at_form()
    yield "twelve entered"
    for count, is_knockout in ((12, False), (6, True), (4, False)):
        screen.director.begin("", seats[:count], is_knockout, PairOptions(even_it_out=True))
        screen.open_at()
        for points in (1, 0.5, 0, 0.5):
            tournament = app.services.tournaments.all[-1]
            app.services.tournaments.enter_result(tournament.tag(*tournament.due[0]), points)
        yield f"tournament of {count}"
    screen.leave_button.click()
    yield "who leaves"
    app.boxes[0].findChild(QComboBox).setCurrentIndex(1)
    app.boxes[0].buttons[0].click()
    while screen.next.play_button.isVisible():
        screen.next.play_button.click()
        app.click("5-5")
        app.live_game.model.replace(app.game.resign(Mark.O))
        yield "tournament game over"
        app.screen.result.buttons[0].click()
    yield "tournament over"
    for name in names[4:]:
        app.services.players.set_hidden(app.services.players.find(name), True)


def _dialogs(app):
    app.new_game(None, Mark.X)
    app.click("5-5")
    openers = {
        "resign": app.menu.resign.trigger,
        "rules": app.menu.rules.trigger,
        "reset score": app.menu.reset_score.trigger,
        "quit": app.window.close,
        "leave": lambda: app.paste("1-1"),
        "unreadable": lambda: app.paste("5-5 5-5"),
    }
    for name, show in openers.items():
        show()
        yield name
        QApplication.activeModalWidget().reject()
    for name in ("Ann", "Maximiliane", "Zoë"):
        app.services.players.seat("player1", name)
    app.menu.home.trigger()
    yield "start family"
    app.menu.progress.trigger()
    yield "everyones rating"
    app.menu.players.trigger()
    yield "players"
    players = app.window.players
    for name in ("add", "rename", "merge"):
        getattr(players, f"{name}_button").click()
        yield f"{name} player"
        QApplication.activeModalWidget().reject()
    players.accept()
    app.menu.options.trigger()
    options = app.window.options
    for tab in range(options.tabs.count()):
        options.tabs.setCurrentIndex(tab)
        yield f"options {tab + 1}"
    options.reset_button.click()
    yield "reset options"
    QApplication.activeModalWidget().reject()
    options.accept()
    app.menu.about.trigger()
    yield "about"
    QApplication.activeModalWidget().licences_button.click()
    yield "licences"
    QApplication.activeModalWidget().reject()
    app.menu.manual.trigger()
    yield "manual"
    app.window.manual.close()
