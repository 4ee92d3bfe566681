"""Plays the window from inside, for smoke.py. No tool can do that from outside on every system.

It presses keys and menu entries. A task yields conditions, and goes on once each one holds.
"""

import os
import random
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from typing import Any

_PATIENCE_SECONDS = 240

Task = Iterator[Callable[[], object]]


def _type_move(position: Any, move: Any) -> None:
    from PySide6.QtCore import QEvent, Qt
    from PySide6.QtGui import QKeyEvent
    from PySide6.QtWidgets import QApplication

    (window,) = (each for each in QApplication.topLevelWidgets() if hasattr(each, "navigator"))
    for digit in str(move).split("-")[position.required is not None :]:
        for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
            event = QKeyEvent(kind, ord(digit), Qt.KeyboardModifier.NoModifier, digit)
            QApplication.sendEvent(window.focusWidget(), event)


def _listen_to_the_speaker() -> list[bytes]:
    """What the sound device takes. On a machine that has none, miniaudio stands in for one."""
    import miniaudio

    from uttt_qt.ui.kit.sound import device

    taken, mix = [], device.Speaker._mix
    device._hush_alsa()
    try:
        miniaudio.PlaybackDevice(backends=[miniaudio.Backend[x] for x in device._BACKENDS]).close()
    except miniaudio.MiniaudioError:
        # As a last choice it would never be reached: a sound system starts without a device.
        device._BACKENDS = ("NULL",)

    def mix_and_note(speaker: Any) -> Any:
        mixer = mix(speaker)
        part = next(mixer)
        while True:
            part = mixer.send((yield part))
            if any(part):
                taken.append(part[:4])

    device.Speaker._mix = mix_and_note
    return taken


def _play(live: Any, most_events: int) -> Task:
    rng = random.Random(0)

    def is_over() -> bool:
        return bool(live.game.outcome) or len(live.game.steps) >= most_events

    while True:
        yield lambda: live.awaits_click or is_over()
        if is_over():
            return
        game = live.game
        _type_move(game.position, rng.choice(game.position.legal_moves))
        yield lambda game=game: live.game != game


def tour(window: Any) -> Task:
    from PySide6.QtNetwork import QSslSocket

    from uttt_qt.coach.course.lessons import LESSONS
    from uttt_qt.coach.puzzles.bundled import bundled_puzzles
    from uttt_qt.engine import book
    from uttt_qt.system.licences import licence_text

    workspace, heard = window.workspace, _listen_to_the_speaker()
    yield from _play(workspace.live_game, most_events=81)
    print("game", workspace.live_game.model.record.result)
    yield lambda: heard
    print("sound", len(heard))

    window.menu.review.trigger()
    yield lambda: workspace.study.review.game.steps and workspace.study.review.is_complete
    print("review", len(workspace.study.review.findings))

    window.menu.tutorial.trigger()
    course = workspace.course
    _type_move(course.game.position, course.solutions[0])
    yield lambda: course.played
    print("lessons", len(LESSONS))
    print("book", sum(len(book.read_book(book.book_path(rules)).rows) for rules in book.RULES))

    window.menu.puzzles.trigger()
    puzzle = workspace.practice
    while not puzzle.is_over:
        yield lambda: puzzle.is_asking
        played = puzzle.played
        _type_move(puzzle.game.position, puzzle.solutions[0])
        yield lambda played=played: puzzle.played != played
    yield lambda: puzzle.explanation
    print("puzzle", puzzle.stage.name.lower(), "of", len(bundled_puzzles()))

    window.menu.library.trigger()
    yield lambda: window.navigator.current.games.rowCount() == 1
    print("library 1")
    print("tls", QSslSocket.activeBackend() if QSslSocket.supportsSsl() else "none")
    print("licences", len(licence_text()))


def online(window: Any) -> Task:
    """Each side makes a move. The one who moves last stays until it has left."""
    from uttt_qt.net.relay.nostr import author_of

    print("waiting", flush=True)
    yield lambda: window.workspace.live_game
    yield from _play(window.workspace.live_game, most_events=2)
    yield lambda: not window.workspace.has_unsent_news
    print("online", *window.workspace.live_game.game.events)
    print("signature", author_of("00", "host").event("", 0).sig)


def take_over(name: str) -> None:
    if not os.environ.get("UTTT_HOME"):
        sys.exit("The robot plays only in a UTTT_HOME, away from a player's own games.")
    from uttt_qt import app

    open_window = app.open_window

    def open_and_play(args: Any, services: Any) -> Any:
        services.reply_pause = 0
        window = open_window(args, services)
        _run({"tour": tour, "online": online}[name](window), window)
        return window

    app.open_window = open_and_play


def _run(task: Task, window: Any) -> None:
    from PySide6.QtCore import QTimer

    timer, deadline = QTimer(window, interval=20), time.monotonic() + _PATIENCE_SECONDS
    awaited: Callable[[], object] = window.isVisible

    def step() -> None:
        nonlocal awaited
        try:
            if awaited():
                awaited = next(task)
            elif time.monotonic() > deadline:
                task.throw(TimeoutError)
        except StopIteration:
            timer.stop()
            window.close_without_asking()
        except Exception:
            print(traceback.format_exc(), flush=True)
            os._exit(1)

    timer.timeout.connect(step)
    timer.start()
