"""From nothing to a live game: hosting, joining, and taking up a stored game with its ticket."""

import secrets
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Signal

from uttt_qt.errors import NetworkError, UtttError
from uttt_qt.net.lan import messages
from uttt_qt.net.lan.address import DEFAULT_PORT, Address, new_code
from uttt_qt.net.lan.connection import USUAL_TIMING, Connection, Timing
from uttt_qt.net.lan.dialer import Dialer
from uttt_qt.net.lan.guest import Guest, guests_record
from uttt_qt.net.lan.host import Host, new_game_id
from uttt_qt.net.lan.listener import Listener
from uttt_qt.net.lan.ticket import LanTicket, stored_tickets
from uttt_qt.options import Opponent
from uttt_qt.play.document import GameDocument
from uttt_qt.play.live_game import LiveGame
from uttt_qt.play.services import Services
from uttt_qt.players.lineup import Lineup, clean_name, human_seat
from uttt_qt.storage.library import Library
from uttt_qt.system.owned import AppOwned


def _stored_document(library: Library, path: Path) -> GameDocument:
    file, record = library.claim(path)
    return GameDocument(library, record, file, Lineup.from_tags(record.tags).with_remote_second())


def _seat_host(
    services: Services, document: GameDocument, ticket: LanTicket, listener: Listener
) -> tuple[Host, LiveGame]:
    host = Host(ticket, listener, listener.timing.heartbeat)
    listener.known_tokens, listener.is_full = [ticket.token], True
    listener.admitted.connect(lambda connection, _hello: host.admit(connection))
    return host, LiveGame(services, document, host)


def _seat_guest(
    services: Services, document: GameDocument, ticket: LanTicket, timing: Timing
) -> tuple[Guest, LiveGame]:
    dialer = Dialer(Address(ticket.address, ticket.port), timing)
    guest = Guest(ticket, dialer)
    dialer.connected.connect(guest.take_over)
    dialer.failed.connect(guest.lose)
    return guest, LiveGame(services, document, guest)


def resume(
    services: Services, path: Path, ticket: LanTicket, timing: Timing = USUAL_TIMING
) -> LiveGame:
    document = _stored_document(services.library, path)
    if ticket.role == "guest":
        guest, live = _seat_guest(services, document, ticket, timing)
        guest.reconnect()
        return live
    with document.held():
        listener = Listener(ticket.address, ticket.port, ticket.code, timing)
        return _seat_host(services, document, ticket, listener)[1]


class Hosting(AppOwned):
    """Waits for a guest. One who shows the token of a stored game gets that game back."""

    started = Signal(object)  # LiveGame

    def __init__(
        self,
        services: Services,
        address: str = "",
        port: int | None = None,
        code: str = "",
        timing: Timing = USUAL_TIMING,
    ) -> None:
        code = code or new_code()
        try:
            listener = Listener(address, DEFAULT_PORT if port is None else port, code, timing)
        except NetworkError:
            if port is not None:
                raise
            listener = Listener(address, 0, code, timing)
        super().__init__()
        self._services, self.listener = services, listener
        stored = [*stored_tickets(services.library.folder, "host", services.saves)][::-1]
        self._earlier = {ticket.token: (path, ticket) for path, ticket in stored}
        self._has_started = False
        listener.known_tokens = self._earlier
        listener.admitted.connect(self._start)

    def close(self) -> None:
        """Once a game has started, the listener is that game's, for reconnections."""
        if not self._has_started:
            self.listener.close()
        self.deleteLater()

    def _start(self, connection: Connection, hello: messages.Hello) -> None:
        services, listener = self._services, self.listener
        if earlier := self._earlier.get(hello.token):
            try:
                document, game_id = _stored_document(services.library, earlier[0]), earlier[1].game
            except UtttError:
                connection.send(messages.Rejection("unknown-game"))
                connection.close()
                return
        else:
            guest = human_seat(clean_name(hello.name), 2, is_remote=True)
            lineup, game_id = (
                replace(services.new_games.lineup(Opponent.NETWORK), second=guest),
                new_game_id(),
            )
            document = GameDocument(
                services.library, services.new_games.record(lineup), lineup=lineup
            )
        listener.admitted.disconnect(self._start)
        self._has_started = True
        ticket = LanTicket(
            role="host",
            address=listener.address,
            port=listener.port,
            code=listener.code,
            token=hello.token,
            game=game_id,
        )
        host, live = _seat_host(services, document, ticket, listener)
        host.admit(connection)
        self.started.emit(live)


class Joining(AppOwned):
    """Calls a host. With the code of an unfinished stored game, it asks for that game back."""

    started = Signal(object)  # LiveGame
    failed = Signal(object)  # see describe_failure

    def __init__(
        self, services: Services, address: Address, code: str, timing: Timing = USUAL_TIMING
    ) -> None:
        super().__init__()
        self._services, self._timing = services, timing
        library = services.library
        tickets = stored_tickets(library.folder, "guest", services.saves)
        self._earlier = next(
            (t for t in tickets if t[1].code == code and _is_open(library, t[0])), None
        )
        token = self._earlier[1].token if self._earlier else secrets.token_hex(16)
        self._ticket = LanTicket(
            role="guest", address=address.host, port=address.port, code=code, token=token
        )
        self._dialer = Dialer(address, timing)
        self._dialer.connected.connect(self._start)
        self._dialer.failed.connect(self.failed)

    def dial(self) -> None:
        name = self._services.roster.name_for_friends
        self._dialer.dial(messages.Hello(self._ticket.code, name, self._ticket.token, game=""))

    def close(self) -> None:
        self._dialer.close()
        self.deleteLater()

    def _start(self, connection: Connection, state: messages.GameState) -> None:
        services, ticket = self._services, replace(self._ticket, game=state.game)
        try:
            if self._earlier and self._earlier[1].game == state.game:
                document = _stored_document(services.library, self._earlier[0])
                ticket = replace(self._earlier[1], address=ticket.address, port=ticket.port)
            else:
                record, lineup = guests_record(services, state)
                document = GameDocument(services.library, record, lineup=lineup)
        except UtttError as error:
            connection.close()
            self.failed.emit(NetworkError(str(error)))
            return
        guest, live = _seat_guest(services, document, ticket, self._timing)
        guest.take_over(connection, state)
        self.started.emit(live)


def _is_open(library: Library, path: Path) -> bool:
    """Whether a stored game is unfinished, and in no other window."""
    try:
        file, record = library.claim(path)
    except UtttError:
        return False
    library.release(file)
    return record.game.outcome is None
