import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication, QWidget
from samples import ALMOST_DRAWN, SUPPORT, X_WON, game_of, position
from tour import NEARLY_WON

from uttt_qt.engine.levels import Level
from uttt_qt.rules import Game, Rules
from uttt_qt.ui.kit.sound.names import Sound
from uttt_qt.ui.kit.sound.tones import RATE, wave_of


def test_every_sound_is_soft_short_and_its_own():
    waves = [wave_of(sound) for sound in Sound]
    for wave in waves:
        assert 0.1 < np.abs(wave).max() < 0.8
        assert len(wave) < 1.2 * RATE
        assert np.abs(wave[[0, -1]]).max() < 0.001  # or it would click
    assert len({wave.tobytes() for wave in waves}) == len(Sound)


def test_each_thing_that_happens_has_its_sound(app, heard):
    rules = Rules(clear_board=True, turn_seconds=10)
    app.paste(Game(position({1: X_WON, 5: ALMOST_DRAWN, 9: "oo......."}, required=5, rules=rules)))
    app.menu.pause.trigger()
    app.click("5-9", "1-1", "9-3", "3-3", "3-4")
    assert heard == [Sound.CLEARING, Sound.REFUSED, Sound.BOARD_WON, Sound.MOVE_X, Sound.MOVE_O]
    heard.clear()
    app.run_out_of_time()
    assert heard == [Sound.TICK] * 5 + [Sound.REFUSED]


def test_the_end_sounds_as_it_is_for_whoever_is_here(app, heard):
    app.paste(Game(NEARLY_WON), OLevel="hard")
    app.click("3-3")
    app.paste(Game(NEARLY_WON), OLevel="medium")
    app.click("3-9")
    app.wait(lambda: app.game.outcome)
    assert heard == [Sound.WIN, Sound.MOVE_X, Sound.LOSS]


def test_the_rail_mutes_and_the_options_set_the_volume(app, heard):
    app.new_game()
    app.press(app.window.rail.sound_button)
    app.click("5-5")
    assert (heard, app.window.rail.sound_button.text()) == ([], "Turn sound on")
    assert app.window.options.controls["volume"].value() == 0
    app.window.options.controls["volume"].setValue(3)
    assert (heard, app.services.settings.values.volume) == ([Sound.MOVE_X], 30)
    assert app.window.rail.sound_button.text() == "Turn sound off"


def test_the_task_bar_says_when_it_is_your_move(app, monkeypatch, qtbot):
    alerts = []
    monkeypatch.setattr(QApplication, "alert", alerts.append)
    app.new_game(Level.EASY)
    app.click("5-5")
    monkeypatch.setattr(QApplication, "activeWindow", lambda: None)
    other = QWidget()
    qtbot.addWidget(other)
    other.show()
    other.activateWindow()
    app.wait_for_turn()
    assert (app.window.windowTitle(), alerts) == ("Your move – Ultimate Tic-Tac-Toe", [app.window])
    monkeypatch.setattr(QApplication, "activeWindow", lambda: app.window)
    app.activate()
    assert app.window.windowTitle() == "Ultimate Tic-Tac-Toe"


def test_no_sound_library_is_loaded_before_a_sound(home):
    script = (
        "import sys; from PySide6.QtWidgets import QApplication; app = QApplication([])\n"
        "from uttt_qt.app import open_window; from uttt_qt.cli import parse_arguments\n"
        "from uttt_qt.play.services import Services\n"
        "window = open_window(parse_arguments(['play']), Services()); app.processEvents()\n"
        "print(sorted({'miniaudio', 'numpy', 'uttt_qt.ui.kit.sound.player'} & set(sys.modules)))"
    )
    said = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert said.strip() == "['uttt_qt.ui.kit.sound.player']"


class Studio:
    """A private PulseAudio server, a recording of it, and the real window playing to it."""

    def __init__(self, stack, folder):
        self._stack, self._tape = stack, folder / "heard.raw"
        self.environment = {
            **os.environ,
            "HOME": str(folder),
            "XDG_RUNTIME_DIR": str(folder),
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "PULSE_SERVER": f"unix:{folder}/p",
            # Without the server, no card of this machine may take over.
            "ALSA_CONFIG_PATH": os.devnull,
        }
        socket = f"module-native-protocol-unix socket={folder}/p auth-anonymous=1"
        sink = f"module-null-sink sink_name=t rate={RATE} channels=1"
        quiet = {"stderr": subprocess.DEVNULL}
        self.server = self._start(
            "pulseaudio", "-n", "--exit-idle-time=-1", "-L", sink, "-L", socket, **quiet
        )
        self.until((folder / "p").exists)
        form = ("--format=float32le", "--channels=1", f"--rate={RATE}", "--latency-msec=20")
        tape = stack.enter_context(self._tape.open("wb"))
        self._start("parec", "-d", "t.monitor", *form, stdout=tape, **quiet)
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.app = self._start(sys.executable, SUPPORT / "told_player.py", text=True, **pipes)
        self.until(lambda: len(self.recording))

    def _start(self, *command, **options):
        process = subprocess.Popen(command, env=self.environment, **options)
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process

    @staticmethod
    def until(condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.05)

    @property
    def recording(self):
        data = self._tape.read_bytes()
        return np.frombuffer(data[: len(data) // 4 * 4], np.float32)

    @property
    def is_device_open(self):
        listing = ["pactl", "list", "short", "sink-inputs"]
        return bool(subprocess.check_output(listing, env=self.environment).strip())

    def tell(self, word):
        """Returns the moves that the window then shows."""
        print(word, file=self.app.stdin, flush=True)
        return self.app.stdout.readline().strip()


@pytest.fixture
def studio(tmp_path_factory):
    if not all(map(shutil.which, ("pulseaudio", "parec", "pactl"))):
        pytest.skip("needs PulseAudio")
    with ExitStack() as stack:
        yield Studio(stack, tmp_path_factory.mktemp("pa"))


def pitch_of(wave):
    return np.abs(np.fft.rfft(wave, RATE)).argmax()


def test_a_real_server_records_the_sounds_and_silence_when_muted(studio):
    for move, sound in (("5-5", Sound.MOVE_X), ("5-1", Sound.MOVE_O)):
        start = len(studio.recording)
        studio.tell(move)
        studio.until(lambda start=start: studio.recording[start:].any())
        studio.until(lambda: not studio.is_device_open)
        taken = np.trim_zeros(studio.recording[start:])
        assert pitch_of(taken) == pytest.approx(pitch_of(wave_of(sound)), abs=8)
    start = len(studio.recording)
    studio.tell("mute")
    assert studio.tell("1-9") == "5-5 5-1 1-9"
    studio.until(lambda: len(studio.recording) > start + RATE)
    assert not studio.recording[start:].any()

    # The device goes away in the middle of a sound, and stays away.
    studio.tell("mute")
    studio.tell("9-5")
    studio.until(lambda: studio.recording[start:].any())
    studio.server.kill()
    for move in ("5-3", "3-7"):
        time.sleep(1.2)
        shown = studio.tell(move)
    assert shown.split() == list(map(str, game_of("5-5 5-1 1-9 9-5 5-3 3-7").events))
    _out, complaints = studio.app.communicate("quit\n", timeout=30)
    assert (studio.app.returncode, "ALSA" in complaints, "Traceback" in complaints) == (0, 0, 0)
