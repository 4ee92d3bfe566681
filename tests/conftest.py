import os
import random
import sys
from types import SimpleNamespace

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["QT_STYLE_OVERRIDE"] = "fusion"
if sys.platform == "win32":
    # There the offscreen plug-in finds no fonts by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))
os.environ["LANGUAGE"] = "en"
os.environ["OPENBLAS_NUM_THREADS"] = "1"
# No test may reach the public relay. Nothing listens here; tests that need a relay start one.
os.environ["UTTT_RELAY"] = "http://127.0.0.1:9"
os.environ["UTTT_MAILBOXES"] = ""

import pytest
from hypothesis import HealthCheck, settings

from uttt_qt import i18n
from uttt_qt.errors import UtttError
from uttt_qt.system import preflight

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    try:
        preflight.require(preflight.BASE_LIBRARIES)
    except UtttError as error:
        raise pytest.UsageError(str(error)) from error
    if not hasattr(config, "workerinput"):
        # Compile once, before the workers start, rather than in each of them.
        from uttt_qt.engine.native import library

        library.load()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("UTTT_HOME", str(tmp_path / "home"))
    yield tmp_path / "home"
    i18n.set_language("en")


@pytest.fixture(autouse=True)
def _no_public_relay(monkeypatch):
    monkeypatch.setenv("UTTT_RELAY", "http://127.0.0.1:9")


@pytest.fixture(scope="session")
def engine():
    from uttt_qt.engine.engine import Engine

    return Engine()


@pytest.fixture
def heard(monkeypatch):
    """The sounds that the app plays, which never reach the user's own speakers."""
    from uttt_qt.ui.kit.sound import player

    played = []
    speaker = SimpleNamespace(play=lambda which, _volume: played.append(which))
    monkeypatch.setattr(player, "speaker", lambda: speaker)
    return played


@pytest.fixture
def make_app(qtbot, monkeypatch, heard):
    """Opens real windows, each with a clock that the test moves by hand."""
    from driver import App, FakeTime

    from uttt_qt.engine.limits import Limits
    from uttt_qt.net.lan import discovery
    from uttt_qt.play.services import Services
    from uttt_qt.session import coaching

    # Discovery speaks to the whole local network. Its own test has a network to itself.
    monkeypatch.setattr(discovery._Task, "_run", lambda task, *_steps: task.failed.emit())
    # Analysis would otherwise take seconds of a core from the other tests, for each position.
    monkeypatch.setattr(
        coaching, "ANALYSIS_BUDGET", coaching.ANALYSIS_BUDGET.within(Limits(nodes=300_000))
    )
    apps = []

    def make(**saved):
        time = FakeTime()
        services = Services(time=time.source, rng=random.Random(1), reply_pause=0)
        services.settings.use(**{"language": "en", "confirm_help": False, **saved})
        apps.append(App(qtbot, services, time))
        return apps[-1]

    yield make
    for app in apps:
        app.dispose()


@pytest.fixture
def make_relay(tmp_path):
    """Starts real ntfy servers."""
    from relay_server import RelayServer

    servers = []

    def make(*options, **where):
        servers.append(RelayServer(tmp_path / f"relay-{len(servers)}", **where))
        servers[-1].start(*options)
        return servers[-1]

    yield make
    for server in servers:
        server.kill()


@pytest.fixture
def _hasty(monkeypatch):
    """The app tries again without the usual long waits."""
    from online_rig import HASTY

    monkeypatch.setattr("uttt_qt.net.games.USUAL_PACE", HASTY)


@pytest.fixture
def relay(make_relay, monkeypatch, _hasty):
    """A relay on loopback, which the app uses."""
    server = make_relay()
    monkeypatch.setenv("UTTT_RELAY", server.address)
    return server


@pytest.fixture
def mailbox(tmp_path, monkeypatch):
    """A Nostr relay on loopback, which the app uses."""
    from mailbox_server import MailboxServer

    server = MailboxServer(tmp_path / "mailbox")
    server.start()
    monkeypatch.setenv("UTTT_MAILBOXES", server.address)
    yield server
    server.kill()


@pytest.fixture
def disk(monkeypatch):
    from faulty_disk import FaultyDisk

    return FaultyDisk(monkeypatch)


@pytest.fixture
def app(make_app):
    return make_app()
