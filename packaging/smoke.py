"""Check a frozen app: its engine, its lab, and its window through a game and what follows one."""

import argparse
import contextlib
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import stand_ins
from layout import APP_FOLDER, MAC_APP

_PATIENCE_SECONDS = 400
_SILENCE = {"PULSE_SERVER": "unix:/nowhere"}


def expect(holds: object, complaint: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {complaint}")


@dataclass
class App:
    """The commands of its two programs, and a folder in which each run finds an empty home."""

    console: Sequence[object]
    windowed: Sequence[object]
    folder: Path
    platform: str = "offscreen"

    @contextlib.contextmanager
    def _start(
        self, home: str, *words: object, **variables: str
    ) -> Iterator[subprocess.Popen[str]]:
        environment = {
            **os.environ,
            "UTTT_HOME": str(self.folder / home),
            # Nothing may reach the public relay.
            "UTTT_RELAY": "http://127.0.0.1:9",
            **variables,
        }
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with stand_ins.running(*words, env=environment, text=True, **pipes) as process:
            yield process
        log = self.folder / home / "logs" / "errors.log"
        expect(not log.exists(), log.read_text(encoding="utf-8") if log.exists() else "")

    def run(self, *words: object, given: str = "") -> str:
        with self._start("text", *self.console, *words) as process:
            return finish(process, given)

    def window(
        self, home: str, task: str, *words: object, **variables: str
    ) -> contextlib.AbstractContextManager[subprocess.Popen[str]]:
        where = ("-platform", self.platform)
        return self._start(home, *self.windowed, *words, *where, UTTT_ROBOT=task, **variables)


def finish(process: subprocess.Popen[str], given: str = "") -> str:
    said = process.communicate(given, timeout=_PATIENCE_SECONDS)[0]
    expect(process.returncode == 0, f"{process.args} ended with {process.returncode}:\n{said}")
    return said


def facts_in(said: str) -> dict[str, str]:
    return dict(line.partition(" ")[::2] for line in said.splitlines())


def check_engine(app: App) -> str:
    started = time.monotonic()
    move = facts_in(app.run("engine", given="go depth 8\n")).get("bestmove")
    expect(move, "The engine gave no move.")
    return f"{move}, {time.monotonic() - started:.2f} s from launch to exit"


def check_lab(app: App) -> str:
    games, network = app.folder / "self-play", app.folder / "network.bin"
    app.run("lab", "selfplay", games, "--games", 40, "--nodes", 30)
    app.run("lab", "train", games, "--output", network, "--epochs", 1)
    app.run("lab", "selfplay", games, "--games", 2, "--nodes", 30, "--network", network)
    match = app.run("lab", "match", "hard", "random", "--games", 2, "--rules", "most-boards")
    expect("+2 =0 -0" in match, match)
    return ", ".join(app.run("lab", "bench").splitlines())


def check_window(app: App) -> str:
    words = ("play", "--opponent", "hard", "--side", "o", "--language", "ar")
    with stand_ins.sound_server(app.folder) as server:
        speakers, loudest = server or ({}, None)
        with app.window("tour", "tour", *words, **speakers) as window:
            facts = facts_in(finish(window))
        if loudest:
            facts["recorded"] = str(loudest())
            expect(loudest() > 100, "The sound server heard nothing.")
    expect(facts["puzzle"].startswith("solved"), "The puzzle was not solved.")
    expect(int(facts["book"]) > 10_000, "The book is missing.")
    expect(facts["tls"] != "none", "Qt has no TLS.")
    expect(int(facts["licences"]) > 10_000, "The licences are missing.")
    home = app.folder / "tour"
    (game,) = home.glob("games/*.utn")
    saved = json.loads(app.run("show", game, "--json"))
    expect(saved["result"] == facts["game"] != "*", "The finished game was not saved.")
    expect(int(facts["review"]) > len(saved["events"]), "The review left out moves.")
    expect([*home.glob("index-*.sqlite")], "There is no index of the games.")
    return ", ".join(f"{name} {value}" for name, value in facts.items())


def check_online(app: App, relay: str | None = None) -> str:
    with contextlib.ExitStack() as stack:
        relay = relay or stack.enter_context(stand_ins.relay())
        # Nothing listens at this mailbox, but its libraries are loaded.
        variables = {**_SILENCE, "UTTT_MAILBOXES": "ws://127.0.0.1:9"}
        hosting = ("host", "--online", "--relay", relay)
        host = stack.enter_context(app.window("host", "online", *hosting, **variables))
        joining = ("join", host.stdout.readline().strip())
        guest = stack.enter_context(app.window("guest", "online", *joining, **variables))
        return f"{_moves_seen_by(guest, host)} through {relay}"


def check_same_network(app: App) -> str:
    with socket.create_server(("127.0.0.1", 0)) as trial:
        port = trial.getsockname()[1]
    hosting = ("host", "--address", "127.0.0.1", "--port", port, "--code", "abc")
    joining = ("join", f"127.0.0.1:{port}", "--code", "abc")
    with app.window("near-host", "online", *hosting, **_SILENCE) as host:
        host.stdout.readline()
        with app.window("near-guest", "online", *joining, **_SILENCE) as guest:
            return _moves_seen_by(guest, host)


def _moves_seen_by(*sides: subprocess.Popen[str]) -> str:
    seen = [facts_in(finish(side))["online"] for side in sides]
    expect(seen[0] == seen[1] and len(seen[0].split()) == 2, f"The two sides saw {seen}.")
    return seen[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    built = MAC_APP / "Contents" / "MacOS" if sys.platform == "darwin" else APP_FOLDER
    parser.add_argument("folder", nargs="?", type=Path, default=built, help="where `uttt` is")
    parser.add_argument("--platform", default="offscreen", help="Qt's, such as xcb")
    parser.add_argument("--relay", help="an ntfy server of your own (default: a stand-in)")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["XDG_CACHE_HOME"] = str(Path(folder, "cache"))
        app = App([args.folder / "uttt"], [args.folder / "uttt-qt"], Path(folder), args.platform)
        print("engine:", check_engine(app), flush=True)
        print("lab:", check_lab(app), flush=True)
        print("window:", check_window(app), flush=True)
        print("online:", check_online(app, args.relay), flush=True)
        print("same network:", check_same_network(app), flush=True)
        expect(not Path(folder, "cache", "uttt-qt").exists(), "The app compiled its engine.")
    print("All passed.")


if __name__ == "__main__":
    main()
