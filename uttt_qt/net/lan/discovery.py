"""Finding games on the local network, by mDNS. If it fails, typing an address still works.

Zeroconf blocks while it probes and says goodbye, so each task runs on a thread of its own.
"""

import ipaddress
import logging
import secrets
import threading
from collections.abc import Callable

from PySide6.QtCore import Signal
from zeroconf import ServiceBrowser, ServiceInfo, ServiceStateChange, Zeroconf

from uttt_qt.net.lan.address import Address
from uttt_qt.system.owned import AppOwned

SERVICE = "_uttt._tcp.local."
_MOST_GAMES, MOST_ADDRESSES = 50, 8
_LOOKUP_MILLISECONDS = 2000
_log = logging.getLogger(__name__)


# The addresses of one host.
FoundGame = tuple[Address, ...]


class _Task(AppOwned):
    failed = Signal()
    _ended = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._stopped = threading.Event()
        self._is_working = False
        self._ended.connect(self._note_end)

    def stop(self) -> None:
        """It is deleted once its thread, which may still signal, has ended."""
        self._stopped.set()
        if not self._is_working:
            self.deleteLater()

    def _note_end(self) -> None:
        self._is_working = False
        if self._stopped.is_set():
            self.deleteLater()
        else:
            self.failed.emit()

    def _run(
        self, open_zeroconf: Callable[[], Zeroconf], begin: Callable[[Zeroconf], object]
    ) -> None:
        def work() -> None:
            try:
                with open_zeroconf() as zeroconf:
                    begin(zeroconf)
                    self._stopped.wait()
            except Exception:  # no interface, no multicast, a port taken: all end the same way
                _log.info("Discovery is unavailable", exc_info=True)
            self._ended.emit()

        self._is_working = True
        threading.Thread(target=work, daemon=True).start()


class Announcer(_Task):
    """Announces the host's addresses, and nothing of who is playing."""

    def start(self, addresses: list[Address]) -> None:
        parsed = (ipaddress.ip_address(address.host) for address in addresses)
        hosts = [str(host) for host in parsed if host.version == 4 and not host.is_loopback]
        if not hosts:
            return
        label = f"uttt-{secrets.token_hex(4)}"
        info = ServiceInfo(
            SERVICE,
            f"{label}.{SERVICE}",
            port=addresses[0].port,
            server=f"{label}.local.",
            parsed_addresses=hosts,
        )
        self._run(
            lambda: Zeroconf(interfaces=hosts), lambda zeroconf: zeroconf.register_service(info)
        )


class Browser(_Task):
    changed = Signal(object)  # list[FoundGame]

    def start(self) -> None:
        games: dict[str, FoundGame] = {}

        def note(
            zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
        ) -> None:
            games.pop(name, None)
            if state_change is not ServiceStateChange.Removed and len(games) < _MOST_GAMES:
                info = zeroconf.get_service_info(service_type, name, _LOOKUP_MILLISECONDS)
                if info and info.port and (hosts := info.parsed_addresses()):
                    games[name] = tuple(Address(it, info.port) for it in hosts[:MOST_ADDRESSES])
            if not self._stopped.is_set():
                self.changed.emit(sorted(games.values()))

        self._run(Zeroconf, lambda zeroconf: ServiceBrowser(zeroconf, SERVICE, handlers=[note]))
