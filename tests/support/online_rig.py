"""Online players without windows: each has a home and a desk of its own, and can be killed."""

from driver import FakeTime
from network_rig import spin
from PySide6.QtWidgets import QApplication

from uttt_qt.net.online import encryption, pairing
from uttt_qt.net.online.log import Terms
from uttt_qt.net.online.protocol import Meeting, letter_in
from uttt_qt.net.online.relay import Pace
from uttt_qt.play.services import Services
from uttt_qt.rules import Mark, Rules, parse_event, read_record
from uttt_qt.session.workspace import Desk

HASTY = Pace(
    first_retry=0.02,
    last_retry=0.1,
    when_busy=0.05,
    when_day_is_used_up=0.1,
    settle=0.1,
    between_checks=0.1,
)


class Player:
    def __init__(self, home, **saved):
        self.home, self._saved, self.desk = home, saved, None
        self.launch()

    def launch(self):
        self.time = FakeTime()
        self.services = Services(
            settings_file=self.home / "settings.json",
            games_folder=self.home / "games",
            time=self.time.source,
        )
        self.services.settings.use(**self._saved)
        self.desk = Desk(self.services, QApplication.instance())
        self.services.library.indexer.catch_up()
        self.desk.look_for_online_games()

    def kill(self):
        """Whatever has not been written is lost, and nothing more is sent."""
        if self.desk:
            self.services.saves.close()
            self.desk.shut_down()
            self.services.close()
            self.desk.deleteLater()
        self.desk = None

    def resume(self):
        if not self.desk:
            self.launch()
        self.desk.open_online(self.standing.path)

    @property
    def table(self):
        return self.desk and self.desk.table

    @property
    def lobby(self):
        return self.desk.lobby

    @property
    def standing(self):
        (only,) = self.desk.online_games
        return only

    @property
    def delivery(self):
        return self.table.referee.delivery

    @property
    def events(self):
        return " ".join(map(str, self.table.game.events))

    @property
    def stored_games(self):
        paths = sorted(self.home.glob("games/*.utn"), key=lambda path: path.stat().st_mtime_ns)
        return [read_record(path).game for path in paths]

    def invite(self):
        self.lobby.invite()
        return str(self.lobby.invited.ticket.invitation)

    def click(self, move):
        self.table.click(parse_event(move))

    def choose(self, label):
        spin(lambda: self.table.prompt and self.table.prompt.choices)
        dict(self.table.prompt.choices)[label]()


def play(host, guest, moves):
    for move in moves.split():
        count = len(agree(host, guest).steps)
        (host if host.table.awaits_click else guest).click(move)
        assert len(agree(host, guest).steps) == count + 1


def agree(host, guest):
    spin(lambda: host.table and guest.table and host.table.game == guest.table.game)
    return host.table.game


# The protocol alone, with messages carried by hand.


def envelope_of(ticket):
    return encryption.unseal(ticket.sealed, ticket.invitation.secret)


def paired(rules=None, host_mark=Mark.X):
    host = pairing.hosts_ticket("http://127.0.0.1:9", Terms(host_mark, rules or Rules()), "Ann", 0)
    guest = pairing.answered(pairing.guests_ticket(host.invitation, "Bo"), envelope_of(host))
    host = pairing.meet(host, envelope_of(guest))
    return host, pairing.meet(guest, envelope_of(host.ticket))


def let_in(app, name):
    """Start an online game in a window. Returns the friend's side of it."""
    app.navigator.show_lobby()
    app.desk.lobby.invite(first_mark=Mark.X)
    host = app.desk.lobby.invited.ticket
    guest = pairing.answered(pairing.guests_ticket(host.invitation, name), envelope_of(host))
    app.paste(guest.sealed)
    app.wait(lambda: app.table)
    return pairing.meet(
        guest, encryption.unseal(app.table.referee.delivery.message, host.invitation.secret)
    )


def hear(meeting: Meeting, text):
    ticket = meeting.ticket
    envelope = encryption.unseal(text, ticket.invitation.secret)
    if letter := envelope and letter_in(envelope, ticket, bytes.fromhex(ticket.friends_key)):
        meeting.hear(letter)


def exchange(first, second):
    """Until neither has anything more to say."""
    for _round in range(10):
        before = first.ticket, second.ticket
        hear(second, first.ticket.sealed)
        hear(first, second.ticket.sealed)
        if (first.ticket, second.ticket) == before:
            return
    raise AssertionError("the letters never stop")
