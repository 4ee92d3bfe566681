"""For tests between whole programs: network namespaces, and what a robot has played."""

import os
import shutil
import subprocess

import pytest

from uttt_qt.rules import read_record


def games_of(process):
    paths = process.stdout.read().splitlines()
    assert process.wait() == 0
    return [read_record(path).game for path in paths]


def _ip(words):
    return subprocess.run(["ip", *words.split()], capture_output=True).returncode == 0


class Networks:
    """Namespaces that reach nothing but what they are joined to."""

    def __init__(self):
        self._names = []

    def add(self):
        name = f"uttt{os.getpid()}-{len(self._names)}"
        if not (shutil.which("ip") and _ip(f"netns add {name}")):
            pytest.skip("needs Linux, iproute2 and the right to make network namespaces")
        self._names.append(name)
        assert _ip(f"-n {name} link set lo up")
        return name

    def join(self, first, second, subnet):
        """They become 10.77.SUBNET.1 and .2."""
        link = f"lan{subnet}"
        assert _ip(f"link add {link} netns {first} type veth peer name {link} netns {second}")
        for number, name in enumerate((first, second), 1):
            assert _ip(f"-n {name} addr add 10.77.{subnet}.{number}/24 dev {link}")
            assert _ip(f"-n {name} link set {link} up")

    def star(self, hub_address):
        """A hub and two homes. Each home has a route to the hub's address, and to nothing else."""
        hub, *homes = (self.add() for _each in range(3))
        assert _ip(f"-n {hub} addr add {hub_address}/32 dev lo")
        for subnet, home in enumerate(homes, 1):
            self.join(hub, home, subnet)
            assert _ip(f"-n {home} route add {hub_address}/32 via 10.77.{subnet}.1")
        assert not _ip(f"-n {homes[0]} route get 10.77.2.2")
        assert not _ip(f"-n {homes[1]} route get 10.77.1.2")
        return [self.prefix(name) for name in (hub, *homes)]

    @staticmethod
    def prefix(name):
        return "ip", "netns", "exec", name

    def delete(self):
        for name in self._names:
            _ip(f"netns delete {name}")
