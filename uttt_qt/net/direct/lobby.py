"""From nothing to a session: hosting, joining, and taking up a stored network game."""

import secrets
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Signal

from uttt_qt.errors import NetworkError, UtttError
from uttt_qt.i18n import _
from uttt_qt.net.direct import messages
from uttt_qt.net.direct.address import DEFAULT_PORT, Address, new_code
from uttt_qt.net.direct.connection import USUAL_TIMING, Connection, Timing
from uttt_qt.net.direct.dialer import Dialer
from uttt_qt.net.direct.guest import GuestSession, guests_record
from uttt_qt.net.direct.host import HostSession, new_game_id
from uttt_qt.net.direct.listener import Listener
from uttt_qt.net.direct.ticket import Ticket, stored_tickets
from uttt_qt.play.local_session import LocalSession
from uttt_qt.play.owned import AppOwned
from uttt_qt.play.services import Services
from uttt_qt.play.session import Session
from uttt_qt.rules import Record, read_record
from uttt_qt.storage.games import GameFile
from uttt_qt.storage.lineup import clean_name, human_seat


def _claim(path: Path) -> tuple[Record, GameFile]:
    record, file = read_record(path), GameFile(path)
    if not file.lock():
        raise NetworkError(_("Another window has this game open."))
    return record, file


def resume(services: Services, path: Path, timing: Timing = USUAL_TIMING) -> Session:
    """Take up a stored network game, or go on with it locally if its ticket is damaged."""
    if not (ticket := Ticket.beside(path)):
        return LocalSession.resumed(services, path)
    record, file = _claim(path)
    if ticket.role == "guest":
        guest = GuestSession(services, record, file, ticket, timing)
        guest.reconnect()
        return guest
    try:
        listener = Listener(ticket.address, ticket.port, ticket.code, timing)
    except NetworkError:
        file.release()
        raise
    return HostSession(services, record, file, ticket, listener)


class Hosting(AppOwned):
    """Waits for a guest. One who shows the token of a stored game gets that game back."""

    started = Signal(object)  # HostSession

    def __init__(
        self,
        services: Services,
        address: str = "",
        port: int | None = None,
        code: str = "",
        timing: Timing = USUAL_TIMING,
    ) -> None:
        super().__init__()
        self._services, code = services, code or new_code()
        try:
            self.listener = Listener(address, DEFAULT_PORT if port is None else port, code, timing)
        except NetworkError:
            if port is not None:
                raise
            self.listener = Listener(address, 0, code, timing)
        stored = reversed(list(stored_tickets(services.store, "host")))
        self._earlier = {ticket.token: (path, ticket) for path, ticket in stored}
        self._has_started = False
        self.listener.known_tokens = self._earlier
        self.listener.admitted.connect(self._start)

    def close(self) -> None:
        """Once a session has started, the listener is that session's, for reconnections."""
        if not self._has_started:
            self.listener.close()
        self.deleteLater()

    def _start(self, connection: Connection, hello: messages.Hello) -> None:
        services, listener = self._services, self.listener
        game_id = new_game_id()
        if earlier := self._earlier.get(hello.token):
            try:
                (record, file), game_id = _claim(earlier[0]), earlier[1].game
            except UtttError:
                connection.send(messages.Refused("unknown-game"))
                connection.close()
                return
        else:
            guest = human_seat(clean_name(hello.name), 2, is_remote=True)
            record = services.new_record(replace(services.new_lineup(None), second=guest))
            file = services.store.new_file()
        listener.admitted.disconnect(self._start)
        self._has_started = True
        ticket = Ticket(
            role="host",
            address=listener.address,
            port=listener.port,
            code=listener.code,
            token=hello.token,
            game=game_id,
        )
        session = HostSession(services, record, file, ticket, listener)
        session.admit(connection)
        self.started.emit(session)


class Joining(AppOwned):
    """Calls a host. With the code of an unfinished stored game, it asks for that game back."""

    started = Signal(object)  # GuestSession
    failed = Signal(object)  # see describe_failure

    def __init__(
        self, services: Services, address: Address, code: str, timing: Timing = USUAL_TIMING
    ) -> None:
        super().__init__()
        self._services, self._timing = services, timing
        tickets = stored_tickets(services.store, "guest")
        self._earlier = next(
            (found for found in tickets if found[1].code == code and _is_open(found[0])), None
        )
        token = self._earlier[1].token if self._earlier else secrets.token_hex(16)
        self._ticket = Ticket(
            role="guest", address=address.host, port=address.port, code=code, token=token
        )
        self._dialer = Dialer(address, timing, self)
        self._dialer.connected.connect(self._start)
        self._dialer.failed.connect(self.failed)

    def dial(self) -> None:
        name = self._services.settings.values.player1
        self._dialer.dial(messages.Hello(self._ticket.code, name, self._ticket.token, game=""))

    def close(self) -> None:
        self._dialer.hang_up()
        self.deleteLater()

    def _start(self, connection: Connection, state: messages.State) -> None:
        services, ticket = self._services, replace(self._ticket, game=state.game)
        try:
            if self._earlier and self._earlier[1].game == state.game:
                record, file = _claim(self._earlier[0])
                ticket = replace(self._earlier[1], address=ticket.address, port=ticket.port)
            else:
                record, file = guests_record(services, state)[0], services.store.new_file()
        except UtttError as error:
            connection.close()
            self.failed.emit(NetworkError(str(error)))
            return
        session = GuestSession(services, record, file, ticket, self._timing)
        session.take_over(connection, state)
        self.started.emit(session)


def _is_open(path: Path) -> bool:
    """Whether a stored game is unfinished, and in no other window."""
    try:
        record, file = _claim(path)
    except UtttError:
        return False
    file.release()
    return record.game.outcome is None
