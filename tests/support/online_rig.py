"""Online players without windows: each has a home and a desk of its own, and can be killed."""

from driver import FakeTime
from network_rig import CODE, LOOPBACK, spin
from PySide6.QtWidgets import QApplication

from uttt_qt.net.carrier import Pace
from uttt_qt.net.protocol import encryption, pairing
from uttt_qt.net.protocol.offers import Offer, events_since_decision
from uttt_qt.net.protocol.peer import PeerProtocol
from uttt_qt.net.protocol.sealing import message_in, sealed
from uttt_qt.net.protocol.terms import Terms
from uttt_qt.options import Opponent
from uttt_qt.play.services import Services
from uttt_qt.rules import TIMEOUT, Mark, Rules, parse_event, read_record
from uttt_qt.session.workspace import Workspace

HASTY = Pace(
    first_retry=0.02,
    last_retry=0.1,
    when_busy=0.05,
    when_day_is_used_up=0.1,
    settle=0.1,
    between_checks=0.1,
    missed_beats=30,
    redial=0.01,
    parting=30,
)


class Player:
    def __init__(self, home, **saved):
        self.home, self._saved, self.workspace = home, saved, None
        self.launch()

    def launch(self):
        self.time = FakeTime()
        self.services = Services(
            settings_file=self.home / "settings.json",
            games_folder=self.home / "games",
            time=self.time.source,
        )
        self.services.settings.use(**self._saved)
        self.workspace = Workspace(self.services, QApplication.instance())
        self.services.library.indexer.catch_up()
        self.workspace.look_for_online_games()

    def kill(self):
        """Whatever has not been written is lost, and nothing more is sent."""
        if self.workspace:
            self.services.saves.close()
            self.workspace.shut_down()
            self.services.close()
            self.workspace.deleteLater()
        self.workspace = None

    def quit(self):
        self.workspace.part()
        self.kill()

    def resume(self):
        if not self.workspace:
            self.launch()
        self.workspace.open_online(self.summary.path)

    @property
    def live_game(self):
        return self.workspace and self.workspace.live_game

    @property
    def lobby(self):
        return self.workspace.lobby

    @property
    def summary(self):
        (only,) = self.workspace.online_games
        return only

    @property
    def delivery(self):
        return self.live_game.referee.delivery

    @property
    def events(self):
        return " ".join(map(str, self.live_game.game.events))

    @property
    def stored_games(self):
        paths = sorted(self.home.glob("games/*.utn"), key=lambda path: path.stat().st_mtime_ns)
        return [read_record(path).game for path in paths]

    def invite(self):
        self.lobby.invite()
        return str(self.lobby.invited.state.invitation)

    def accept(self, invitation):
        self.lobby.accept(invitation, agrees=True)

    def host(self, port=0, code=CODE):
        self.lobby.host(LOOPBACK, port, code)
        return self.lobby.listener.port

    def join(self, port, code=CODE):
        """Returns what went wrong, if anything."""
        self.lobby.call(f"{LOOPBACK}:{port}", code, agrees=True)
        spin(lambda: self.live_game or self.lobby.problem)
        return self.lobby.problem and self.lobby.problem()

    def choose_rules(self, **options):
        pair = self.services.new_games.pair(Opponent.NETWORK)
        self.services.players.change_options(pair, **options)

    @property
    def link(self):
        return self.workspace.online.link_of(self.summary.state)

    def click(self, move):
        self.live_game.click(parse_event(move))

    def choose(self, label):
        spin(lambda: self.live_game.prompt and label in dict(self.live_game.prompt.choices))
        dict(self.live_game.prompt.choices)[label]()


def play(host, guest, moves):
    for move in moves.split():
        count = len(agree(host, guest).steps)
        spin(lambda: host.live_game.awaits_click or guest.live_game.awaits_click)
        (host if host.live_game.awaits_click else guest).click(move)
        assert len(agree(host, guest).steps) == count + 1


def agree(host, guest):
    spin(lambda: host.live_game and guest.live_game and host.live_game.game == guest.live_game.game)
    return host.live_game.game


# The protocol alone, with messages carried by hand.


def envelope_of(state):
    return encryption.unseal(state.sealed, state.invitation.secret)


def paired(rules=None, host_mark=Mark.X, **more):
    terms = Terms(host_mark, rules or Rules(), **more)
    host = pairing.hosts_state("http://127.0.0.1:9", terms, "Ann", 0)
    guest = pairing.answered(pairing.guests_state(host.invitation, "Bo"), envelope_of(host))
    host = pairing.meet(host, envelope_of(guest))
    return host, pairing.meet(guest, envelope_of(host.state))


def let_in(app, name):
    """Start an online game in a window. Returns the friend's side of it."""
    app.navigator.show_lobby()
    app.workspace.lobby.invite(first_mark=Mark.X)
    host = app.workspace.lobby.invited.state
    guest = pairing.answered(pairing.guests_state(host.invitation, name), envelope_of(host))
    app.paste(guest.sealed)
    app.wait(lambda: app.live_game)
    return pairing.meet(
        guest, encryption.unseal(app.live_game.referee.delivery.message, host.invitation.secret)
    )


def hear(protocol: PeerProtocol, text):
    state = protocol.state
    envelope = encryption.unseal(text, state.invitation.secret)
    if message := envelope and message_in(envelope, state, bytes.fromhex(state.friends_key)):
        protocol.hear(message)


def exchange(first, second):
    """Until neither has anything more to say."""
    for _round in range(10):
        before = first.state, second.state
        hear(second, first.state.sealed)
        hear(first, second.state.sealed)
        if (first.state, second.state) == before:
            return
    raise AssertionError("the letters never stop")


def is_set_aside(protocol, friends_state):
    """Whether the next message from that state leaves the game as it was, and stops it."""
    before = protocol.game, protocol.state.hash
    hear(protocol, sealed(friends_state).sealed)
    return protocol.state.has_diverged and (protocol.game, protocol.state.hash) == before


def act_at_random(protocol, rng):
    game, roll = protocol.game, rng.random()
    if protocol.state.their_offer and roll < 0.7:
        protocol.answer(accept=rng.random() < 0.7)
    elif game.outcome:
        protocol.offer(Offer("rematch"))
    elif roll < 0.03:
        protocol.resign()
    elif roll < 0.06 and game.offers_draw:
        protocol.offer(Offer("draw"))
    elif roll < 0.25 and (back := events_since_decision(game, protocol.mark)):
        protocol.offer(Offer("undo", back))
    else:
        runs_out = roll > 0.9 and game.turn_is_timed
        seconds = 60 if protocol.mark in protocol.state.agreed_terms.clocks else None
        protocol.play(TIMEOUT if runs_out else rng.choice(game.position.legal_moves), seconds)
