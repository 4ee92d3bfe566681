"""Plays sounds from a thread that holds the device only while there is something to hear."""

import atexit
import contextlib
import ctypes
import functools
import sys
import threading
import time
from collections import deque
from collections.abc import Generator

from uttt_qt.system.folders import APP_ID
from uttt_qt.ui.kit.sound.names import Sound

_BUFFER_MILLISECONDS = 25
_LINGER_SECONDS, _POLL_SECONDS = 1.0, 0.02
# After a device has failed, and how late a sound may be before it is better left out.
_RETRY_SECONDS, _LATEST_SECONDS = 10.0, 1.0
_BACKENDS = {"win32": ("WASAPI", "DSOUND"), "darwin": ("COREAUDIO",)}.get(
    sys.platform, ("PULSEAUDIO", "ALSA")
)


@functools.cache
def _hush_alsa() -> object:
    """Without a card, ALSA prints a page of errors. The handler must outlive the call."""
    handler = ctypes.CFUNCTYPE(None)(lambda: None)
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(handler)
    return handler


class Speaker:
    def __init__(self) -> None:
        self._asked: deque[tuple[Sound, float, float]] = deque(maxlen=8)
        self._lock = threading.Lock()
        self._worker: threading.Thread | None = None
        self._is_taking = False
        self._busy_until = self._broken_until = 0.0
        self._closing = threading.Event()
        atexit.register(self.close)

    def play(self, sound: Sound, volume: float) -> None:
        """Returns at once, whatever the device is doing."""
        now = time.monotonic()
        if now < self._broken_until:
            return
        with self._lock:
            self._asked.append((sound, volume, now))
            self._busy_until = max(self._busy_until, now + _LINGER_SECONDS)
            # A thread that is closing its device may never return from it, so it is not waited for.
            if not self._is_taking:
                self._is_taking = True
                self._worker = threading.Thread(target=self._work, daemon=True)
                self._worker.start()

    def close(self) -> None:
        """The device must not call into Python while Python shuts down."""
        self._closing.set()
        if self._worker:
            self._worker.join(timeout=1)

    def _work(self) -> None:
        try:
            import miniaudio

            from uttt_qt.ui.kit.sound.tones import RATE

            _hush_alsa()
            device = miniaudio.PlaybackDevice(
                miniaudio.SampleFormat.FLOAT32,
                nchannels=1,
                sample_rate=RATE,
                buffersize_msec=_BUFFER_MILLISECONDS,
                backends=[miniaudio.Backend[name] for name in _BACKENDS],
                app_name=APP_ID,
            )
            with device:
                mixer = self._mix()
                next(mixer)
                device.start(mixer)
                while self._goes_on():
                    self._closing.wait(_POLL_SECONDS)
        except Exception:  # no library, no server, no card: the game goes on in silence
            with self._lock:
                self._is_taking, self._broken_until = False, time.monotonic() + _RETRY_SECONDS

    def _goes_on(self) -> bool:
        with self._lock:
            self._is_taking = time.monotonic() < self._busy_until and not self._closing.is_set()
            return self._is_taking

    def _mix(self) -> Generator[bytes, int, None]:
        import numpy as np

        from uttt_qt.ui.kit.sound.tones import RATE, wave_of

        ahead = np.zeros(0, np.float32)
        frames = yield b""
        while True:
            now = time.monotonic()
            while self._asked:
                sound, volume, asked = self._asked.popleft()
                if now - asked < _LATEST_SECONDS:
                    wave = wave_of(sound)
                    ahead = np.pad(ahead, (0, max(0, len(wave) - len(ahead))))
                    # The ear hears loudness roughly as the root of the amplitude.
                    ahead[: len(wave)] += wave * volume**2
                    self._busy_until = now + len(ahead) / RATE + _LINGER_SECONDS
            part, ahead = ahead[:frames], ahead[frames:]
            frames = yield np.clip(part, -1, 1).tobytes()
