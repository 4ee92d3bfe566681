"""Meeting a friend, online or on the same network, and what the player is waiting for."""

import time
from enum import Enum, auto
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from uttt_qt.errors import NetworkError, UtttError
from uttt_qt.i18n import Words, _
from uttt_qt.net.games import OnlineGames
from uttt_qt.net.lan.address import DEFAULT_PORT, Address, check_code, new_code, parse_address
from uttt_qt.net.lan.connection import Connection
from uttt_qt.net.lan.dialer import Dialer, describe_failure
from uttt_qt.net.lan.discovery import Browser, FoundGame
from uttt_qt.net.lan.handshake import Rejection
from uttt_qt.net.lan.link import HostLink, Link
from uttt_qt.net.lan.listener import Listener
from uttt_qt.net.proposals import proposed_terms, rematch_terms
from uttt_qt.net.protocol.invitation import Invitation, parse_invitation
from uttt_qt.net.protocol.state import NOWHERE, Place
from uttt_qt.net.referee import OnlineReferee, seat
from uttt_qt.net.relay.address import chosen_relay
from uttt_qt.net.session import OnlineSession
from uttt_qt.net.trouble import Trouble
from uttt_qt.options import Opponent
from uttt_qt.play.game_model import GameModel
from uttt_qt.play.live_game import LiveGame
from uttt_qt.play.services import Services
from uttt_qt.rules import Mark


class LobbyRole(Enum):
    UNDECIDED = auto()
    # Online.
    INVITER = auto()
    INVITED = auto()
    # On the same network.
    HOST = auto()
    GUEST = auto()


_ROLES = {
    ("host", True): LobbyRole.INVITER,
    ("guest", True): LobbyRole.INVITED,
    ("host", False): LobbyRole.HOST,
    ("guest", False): LobbyRole.GUEST,
}


class Lobby(QObject):
    changed = Signal()
    started = Signal(object)  # LiveGame

    def __init__(self, services: Services, online: OnlineGames, parent: QObject) -> None:
        super().__init__(parent)
        self._services, self._online = services, online
        self.role = LobbyRole.UNDECIDED
        # An invitation, made or accepted here, that has yet to lead to a game.
        self.invited: OnlineSession | None = None
        self.found: list[FoundGame] = []
        self.problem: Words | None = None
        self._browser: Browser | None = None
        self._dialer, self._place = Dialer(online.carriers.pace), Place()
        self._agrees = False
        self._dialer.setParent(self)
        self._dialer.connected.connect(self._join)
        self._dialer.failed.connect(self._note_failure)
        online.changed.connect(self._follow_online)

    @property
    def is_searching(self) -> bool:
        return self._browser is not None

    @property
    def is_calling(self) -> bool:
        return self._dialer.is_calling

    # Online.

    @property
    def trouble(self) -> Trouble | None:
        session = self.invited
        return self._online.trouble_with(session.path, session.state) if session else None

    @property
    def is_posted(self) -> bool:
        return self.invited is not None and self._online.outbox.is_sent(self.invited.state)

    def invite(self, relay: str = "", first_mark: Mark | None = None) -> None:
        self._begin(LobbyRole.INVITER)
        try:
            relay = relay or chosen_relay(self._services.settings.values.relay)
        except NetworkError as error:
            self._report(partial(str, error))
            return
        self._invite(relay, first_mark)

    def _invite(self, relay: str, first_mark: Mark | None, place: Place = NOWHERE) -> None:
        services = self._services
        lineup = services.new_games.lineup(Opponent.NETWORK, first_mark)
        terms = proposed_terms(services, lineup, "host", may_swap=first_mark is None)
        self._wait_for(self._online.invite(relay, terms, services.roster.name_for_friends, place))

    def accept(self, text: str, agrees: bool = False) -> None:
        self._begin(LobbyRole.INVITED)
        name = self._services.roster.name_for_friends
        try:
            self._wait_for(self._online.accept(parse_invitation(text), name, agrees))
        except UtttError as error:
            self._report(partial(str, error))

    @property
    def is_asking(self) -> bool:
        """Whether the host's terms are known, and the player has yet to say yes to them."""
        state = self.invited.state if self.invited and self.trouble is not Trouble.USED else None
        return bool(state and state.terms and not state.has_agreed)

    def agree(self) -> None:
        if session := self.invited:
            session.agree()
            self._online.note(session)

    def challenge(self, live: LiveGame | None, earlier: GameModel | None) -> None:
        """On the terms of that earlier game, or else by the player's options."""
        if live and isinstance(referee := live.referee, OnlineReferee):
            lineup = self._services.new_games.lineup(Opponent.NETWORK)
            referee.challenge(
                rematch_terms(earlier, referee.role)
                if earlier
                else proposed_terms(self._services, lineup, referee.role)
            )

    def report_unlinked(self) -> None:
        self._begin(LobbyRole.INVITER)
        self._report(lambda: _("To play this friend again, invite them anew."))

    def reopen(self, path: Path) -> None:
        self.stop()
        self._wait_for(self._online.open(path))

    def cancel(self) -> None:
        """Unlike leaving the lobby, this gives up an invitation for good."""
        session, self.invited = self.invited, None
        if session:
            self._online.withdraw(session)
        self.stop()

    def _wait_for(self, session: OnlineSession) -> None:
        self.role = _ROLES[session.state.role, bool(session.state.relay)]
        self.invited = session
        self._follow_online()

    def _follow_online(self) -> None:
        if session := self.invited:
            if session.protocol:
                self.invited, self.role = None, LobbyRole.UNDECIDED
                self.started.emit(seat(self._services, self._online, session))
            self.changed.emit()

    # On the same network.

    @property
    def link(self) -> Link | None:
        return self._online.link_of(self.invited.state) if self.invited else None

    @property
    def listener(self) -> Listener | None:
        return link.listener if isinstance(link := self.link, HostLink) else None

    def host(self, address: str | None, port: int | None, code: str | None) -> None:
        """The guest of an unfinished game gets that game back."""
        self._begin(LobbyRole.HOST)
        wanted = DEFAULT_PORT if port is None else port
        try:
            code = check_code(code) if code else new_code()
            trial = Listener(address or "", wanted, self._online.carriers.pace, port is None)
        except NetworkError as error:
            self._report(partial(str, error))
            return
        trial.close()
        earlier = self._online.unfinished_on_lan("host")
        self._place = Place((address,) if address else (), trial.port, code)
        self._invite("", None, self._place)
        link = self.link
        assert isinstance(link, HostLink)
        paths = {state.topic: path for path, state in earlier.items()}
        link.earlier = {state.topic: bytes.fromhex(state.secret) for state in earlier.values()}
        link.returned.connect(lambda line, topic: self._take_up(line, paths[topic]))
        link.keep(link.wanted)

    def search(self) -> None:
        self._begin(LobbyRole.GUEST)
        self._browser = Browser()
        self._browser.changed.connect(self._list_games)
        self._browser.failed.connect(self._give_up_searching)
        self._browser.start()
        self.changed.emit()

    def call(self, address_text: str, code_text: str, agrees: bool = False) -> None:
        """With the code of an unfinished game, it first asks for that game back."""
        if self.role is not LobbyRole.GUEST or self.invited:
            self._begin(LobbyRole.GUEST)
        self._dialer.hang_up()
        if not address_text.strip():
            if len(self.found) != 1:
                self._report(lambda: _("Choose a game from the list, or type its address."))
                return
            address_text = str(self.found[0][0])
        try:
            address, code = parse_address(address_text), check_code(code_text)
        except NetworkError as error:
            self._report(partial(str, error))
            return
        addresses = next((game for game in self.found if address in game), (address,))
        self._place = Place(tuple(each.host for each in addresses), address.port, code)
        self._agrees = agrees
        unfinished = self._online.unfinished_on_lan("guest").values()
        if earlier := next((each for each in unfinished if each.code == code), None):
            self._dialer.dial(addresses, bytes.fromhex(earlier.secret), earlier.topic)
        else:
            self._dialer.dial(addresses, code.encode())
        self._report(None)

    def _note_failure(self, cause: object, address: Address) -> None:
        if cause == Rejection("unknown-game"):
            self._dialer.dial([address], self._place.code.encode())
        else:
            self._report(partial(describe_failure, cause, address))

    def _join(self, connection: Connection, secret: bytes) -> None:
        self._take_up(connection, Invitation.on_lan(secret, time.time()))

    def _take_up(self, connection: Connection, game: Invitation | Path) -> None:
        name, place = self._services.roster.name_for_friends, self._place
        self._begin(self.role)
        try:
            if isinstance(game, Path):
                session = self._online.open(game, place)
            else:
                session = self._online.accept(game, name, self._agrees, place)
        except UtttError as error:
            connection.close()
            self._report(partial(str, error))
            return
        if link := self._online.link_of(session.state):
            link.attach(connection)
        else:
            connection.close()
        self._wait_for(session)

    def stop(self) -> None:
        """An invitation stays unless another guest has used it: the clock may be wrong.

        A join code does not, but a guest who has said yes may have been let in.
        """
        is_void = self.trouble is Trouble.USED
        session, self.invited = self.invited, None
        if session:
            state = session.state
            is_void |= not (state.relay or (state.role == "guest" and state.sealed))
            (self._online.withdraw if is_void else self._online.put_away)(session)
        self.role, self.problem, self.found = LobbyRole.UNDECIDED, None, []
        self._dialer.hang_up()
        self._stop_searching()
        self.changed.emit()

    def dismiss_problem(self, role: LobbyRole) -> None:
        """What was wrong with a text says nothing of the one that replaces it."""
        if self.role is role and self.problem:
            self._report(None)

    def _begin(self, role: LobbyRole) -> None:
        self.stop()
        self.role = role

    def _stop_searching(self) -> None:
        if self._browser:
            self._browser.stop()
        self._browser = None

    def _give_up_searching(self) -> None:
        self._stop_searching()
        self.changed.emit()

    def _list_games(self, found: list[FoundGame]) -> None:
        self.found = found
        self.changed.emit()

    def _report(self, problem: Words | None) -> None:
        self.problem = problem
        self.changed.emit()
