"""What smoke.py gives the app to talk to: a relay on loopback, and a sound server that records."""

import array
import contextlib
import json
import shutil
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar


class _Relay(BaseHTTPRequestHandler):
    """The part of ntfy that the app uses. The real server does not run on every system."""

    messages: ClassVar[list[dict[str, str]]] = []

    def do_POST(self) -> None:
        text = self.rfile.read(int(self.headers["Content-Length"])).decode()
        message = {
            "id": str(len(self.messages)),
            "event": "message",
            "topic": self.path[1:],
            "message": text,
        }
        self.messages.append(message)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(message).encode())

    def do_GET(self) -> None:
        topics, is_poll = self.path.split("/")[1].split(","), self.path.endswith("poll=1")
        self.send_response(200)
        self.end_headers()
        events, sent = [] if is_poll else [{"event": "open"}], 0
        with contextlib.suppress(OSError):
            while self.server.fileno() >= 0:
                news = self.messages[sent:]
                events += [message for message in news if message["topic"] in topics]
                self.wfile.write(b"".join(json.dumps(event).encode() + b"\n" for event in events))
                if is_poll:
                    return
                events, sent = [], sent + len(news)
                time.sleep(0.05)

    def log_message(self, *_words: object) -> None:
        return


@contextlib.contextmanager
def relay() -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), _Relay) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextlib.contextmanager
def running(*words: object, **how: object) -> Iterator[subprocess.Popen]:
    with subprocess.Popen([str(word) for word in words], **how) as process:
        try:
            yield process
        finally:
            process.kill()


@contextlib.contextmanager
def sound_server(folder: Path) -> Iterator[tuple[dict[str, str], Callable[[], int]] | None]:
    """The variable that leads to it, and the loudest sample so far. None without PulseAudio."""
    if not (shutil.which("pulseaudio") and shutil.which("parec")):
        yield None
        return
    socket, recording = folder / "pulse", folder / "heard.raw"
    modules = ("module-null-sink sink_name=ear", f"module-native-protocol-unix socket={socket}")
    serve = ("-n", "--exit-idle-time=-1", "--use-pid-file=no", "--log-target=null", "--disable-shm")
    load = ("-L", modules[0], "-L", f"{modules[1]} auth-anonymous=1")
    record = ("-s", f"unix:{socket}", "-d", "ear.monitor", "--format=s16le", "--latency-msec=50")

    def loudest() -> int:
        data = recording.read_bytes()
        return max(array.array("h", data[: len(data) // 2 * 2]), default=0)

    with running("pulseaudio", *serve, *load, stderr=subprocess.DEVNULL) as server:
        while not socket.exists() and server.poll() is None:
            time.sleep(0.05)
        with recording.open("wb") as output, running("parec", *record, stdout=output):
            yield {"PULSE_SERVER": f"unix:{socket}"}, loudest
