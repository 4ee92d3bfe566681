"""What a fresh Linux lacks comes from its packages: here, from a repository in a folder."""

import contextlib
import ctypes.util
import getpass
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from uttt_qt.errors import UtttError
from uttt_qt.system import packages

pytestmark = pytest.mark.skipif(not shutil.which("apt-get"), reason="needs apt")
WANTED = {"libwanted.so.1": "libwanted1"}


@pytest.fixture(autouse=True)
def repository(tmp_path, monkeypatch):
    """It also offers an upgrade of a package that is installed."""
    for name in ("LD_LIBRARY_PATH", "FONTCONFIG_FILE"):
        # So that they are put back afterwards.
        monkeypatch.setenv(name, os.environ.get(name, ""))
    zlib = next(Path("/usr/lib").glob(f"*/{ctypes.util.find_library('z')}")).read_bytes()
    offered = {
        "libwanted1": ("Depends: needed, hostname (>= 99)", "usr/lib/any/libwanted.so.1", zlib),
        "needed": ("Section: misc", "etc/fonts/fonts.conf", b""),
        "hostname": ("Section: misc", "usr/lib/any/libc.so.6", b"not a library"),
    }
    (folder := tmp_path / "repository").mkdir()
    index = []
    for name, (more, file, data) in offered.items():
        control = f"Package: {name}\nVersion: 99\nArchitecture: all\n{more}\n"
        control += "Maintainer: -\nDescription: -\n"
        for path, content in (("DEBIAN/control", control.encode()), (file, data)):
            (tmp_path / name / path).parent.mkdir(parents=True)
            (tmp_path / name / path).write_bytes(content)
        deb = folder / f"{name}.deb"
        subprocess.run(["dpkg-deb", "-b", tmp_path / name, deb], check=True, capture_output=True)
        digest = hashlib.sha256(deb.read_bytes()).hexdigest()
        index.append(
            f"{control}Filename: {deb.name}\nSize: {deb.stat().st_size}\nSHA256: {digest}\n"
        )
    (folder / "Packages").write_text("\n".join(index))
    (tmp_path / "sources.list").write_text(f"deb [trusted=yes] copy:{folder} ./\n")
    (tmp_path / "apt.conf").write_text(
        f'Dir::Etc "{tmp_path}"; APT::Sandbox::User "{getpass.getuser()}";'
    )
    monkeypatch.setenv("APT_CONFIG", str(tmp_path / "apt.conf"))
    return folder


def test_a_missing_library_is_unpacked_once_with_what_it_needs_but_no_upgrade(
    tmp_path, repository, capsys
):
    folder = tmp_path / "a & b"
    packages.provide_libraries(WANTED, folder)
    shutil.rmtree(repository)
    packages.provide_libraries(WANTED, folder)
    assert capsys.readouterr().err.count("Fetching") == 1
    subprocess.run(
        [sys.executable, "-c", "import ctypes; ctypes.CDLL('libwanted.so.1')"], check=True
    )
    assert "a &amp; b/usr/share/fonts" in Path(os.environ["FONTCONFIG_FILE"]).read_text()
    assert not list(folder.rglob("libc.so.6"))


@pytest.mark.parametrize("answer", ["y", "", None])
def test_what_cannot_be_unpacked_is_installed_only_after_one_yes(
    tmp_path, repository, monkeypatch, capsys, answer
):
    shutil.rmtree(repository)
    asked, ran = [], []
    monkeypatch.setattr(sys.stdin, "isatty", lambda: answer is not None)
    monkeypatch.setattr("builtins.input", lambda text: asked.append(text) or answer)
    monkeypatch.setattr(packages.subprocess, "call", ran.append)
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    with contextlib.nullcontext() if answer else pytest.raises(UtttError, match="Nothing was"):
        packages.provide_libraries(WANTED, tmp_path / "system")
    assert "apt-get install -y libwanted1" in capsys.readouterr().err
    assert (len(asked), len(ran)) == (answer is not None, answer == "y")
