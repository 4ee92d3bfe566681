"""A real ntfy server, which a test can kill, wipe, limit, read and post to."""

import functools
import http.client
import json
import os
import socket
import sqlite3
import subprocess
import time

import pytest

from run import find_ntfy


@functools.cache
def _program():
    return find_ntfy()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def make_certificate(folder, host):
    """Returns the files of a certificate that signs itself, and of its key.

    The certificate's folder has the form of a system's store.
    """
    files = folder / "trusted" / "certificate.pem", folder / "key.pem"
    files[0].parent.mkdir()
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
    names = ["-subj", "/CN=test relay", "-addext", f"subjectAltName=IP:{host}"]
    try:
        subprocess.run(
            [*command.split(), *names, "-out", files[0], "-keyout", files[1]],
            check=True,
            capture_output=True,
        )
    except FileNotFoundError:
        pytest.skip("needs the openssl command")
    name = subprocess.check_output(
        ["openssl", "x509", "-hash", "-noout", "-in", files[0]], text=True
    )
    files[0].with_name(f"{name.strip()}.0").write_bytes(files[0].read_bytes())
    return files


class RelayServer:
    """`prefix` runs it elsewhere, such as in a network namespace, where `host` is its address."""

    def __init__(self, folder, host="127.0.0.1", is_secure=False, prefix=()):
        if not _program():
            give_up = pytest.fail if os.environ.get("UTTT_NEEDS_NTFY") else pytest.skip
            give_up("needs the ntfy server, or micromamba so that `run.py test` can install it")
        folder.mkdir()
        (folder / "empty.yml").touch()
        self.folder, self.host, self.port, self._prefix = folder, host, free_port(), prefix
        self.address = f"{'https' if is_secure else 'http'}://{host}:{self.port}"
        self._listening = ["--listen-http", f"{host}:{self.port}"]
        if is_secure:
            self.certificate, key = make_certificate(folder, host)
            self._listening = ["--listen-http", "-", "--listen-https", f"{host}:{self.port}"]
            self._listening += ["--cert-file", self.certificate, "--key-file", key]
        self._process, self.usual_options = None, ()

    @property
    def is_running(self):
        return self._process is not None

    def start(self, *options):
        self.kill()
        command = [*self._prefix, _program(), "serve", "-c", "empty.yml", *self._listening]
        command += ["--cache-file", "cache.db", "--cache-startup-queries", "pragma synchronous=off"]
        command += ["--visitor-request-limit-burst", "99999", *self.usual_options, *options]
        log = self.folder / "log.txt"
        with log.open("wb") as output:
            self._process = subprocess.Popen(command, cwd=self.folder, stdout=output, stderr=output)
        while not (b"Listening" in log.read_bytes() if self._prefix else self._answers()):
            assert self._process.poll() is None, log.read_text()
            time.sleep(0.01)

    def _answers(self):
        with socket.socket() as probe:
            return probe.connect_ex((self.host, self.port)) == 0

    def kill(self):
        if self._process:
            self._process.kill()
            self._process.wait()
        self._process = None

    def wipe(self):
        """It is left stopped."""
        self.kill()
        for path in self.folder.glob("cache.db*"):
            path.unlink()

    def forget(self):
        """Its messages expire while it keeps running."""
        store = sqlite3.connect(self.folder / "cache.db")
        with store:
            store.execute("DELETE FROM messages")
        store.close()

    def _ask(self, method, path, body=None):
        connection = http.client.HTTPConnection(self.host, self.port)
        try:
            connection.request(method, path, body)
            answer = connection.getresponse()
            return answer.status, answer.read()
        finally:
            connection.close()

    def post(self, topic, text):
        return self._ask("POST", f"/{topic}", text.encode() if isinstance(text, str) else text)[0]

    def messages(self, topic):
        status, body = self._ask("GET", f"/{topic}/json?poll=1")
        return [json.loads(line)["message"] for line in body.splitlines()] if status == 200 else []
