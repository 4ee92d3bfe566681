"""A real Nostr relay, the one inside nostr-sdk, in a process that a test can kill and wipe."""

import asyncio
import json
import shutil
import subprocess
import sys
from pathlib import Path

from relay_server import free_port
from websockets.sync.client import connect


class MailboxServer:
    def __init__(self, folder):
        self.folder, self.port, self._process = folder, free_port(), None
        self.address = f"ws://127.0.0.1:{self.port}"

    def start(self, difficulty=0):
        """With a `difficulty` it refuses all events, as they lack the proof of work."""
        self.kill()
        words = [sys.executable, __file__, self.folder, str(self.port), str(difficulty)]
        self._process = subprocess.Popen(words, stdout=subprocess.PIPE)
        assert self._process.stdout.readline()

    def kill(self):
        if self._process:
            with self._process:
                self._process.kill()
        self._process = None

    def wipe(self):
        self.kill()
        shutil.rmtree(self.folder)

    def events(self):
        with connect(self.address, proxy=None) as socket:
            socket.send(json.dumps(["REQ", "all", {"limit": 500}]))
            answers = iter(lambda: json.loads(socket.recv()), ["EOSE", "all"])
            return [event for _kind, _request, event in answers]


async def _serve(folder, port, difficulty):
    import nostr_sdk as nostr

    nostr.uniffi_set_event_loop(asyncio.get_running_loop())
    Path(folder).mkdir(exist_ok=True)
    builder = nostr.LocalRelayBuilder().addr("127.0.0.1").port(int(port))
    builder = builder.database(await nostr.NostrLmdb.open(folder)).min_pow(int(difficulty))
    relay = builder.rate_limit(nostr.RateLimit(max_reqs=20, notes_per_minute=9999)).build()
    await relay.run()
    print(await relay.url(), flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(_serve(*sys.argv[1:]))
