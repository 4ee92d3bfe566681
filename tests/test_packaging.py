import contextlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import for_linux
import for_macos
import pytest
import smoke
from samples import ROOT, SUPPORT

import run


@pytest.fixture
def unfrozen(tmp_path):
    """The installers' entry point, so that the smoke test cannot fall behind the window."""
    program = [sys.executable, Path(smoke.__file__).with_name("entry.py")]
    return smoke.App(program, program, tmp_path)


@pytest.mark.skipif(sys.platform != "linux", reason="only here can a test hide the sound devices")
def test_the_smoke_tests_tour_passes_without_a_sound_device(unfrozen, monkeypatch):
    monkeypatch.setattr(smoke.stand_ins, "sound_server", lambda _folder: contextlib.nullcontext())
    monkeypatch.setenv("PULSE_SERVER", "unix:/nowhere")
    monkeypatch.setenv("ALSA_CONFIG_PATH", os.devnull)
    assert "recorded" not in smoke.check_window(unfrozen)


def test_the_smoke_tests_games_with_a_friend_pass(unfrozen):
    assert "through http://127.0.0.1" in smoke.check_online(unfrozen)
    assert len(smoke.check_same_network(unfrozen).split()) == 2


@pytest.mark.skipif(
    not all(map(shutil.which, ("dpkg-shlibdeps", "makensis"))), reason="needs dpkg-dev and NSIS"
)
def test_the_recipe_runs_and_takes_the_resources_and_catalogs(tmp_path):
    shutil.copytree(ROOT / "packaging", tmp_path / "packaging")
    for name in ("resources", "translations"):
        (tmp_path / name).symlink_to(ROOT / name)
    recipe = [sys.executable, SUPPORT / "recipe.py", tmp_path / "packaging"]
    taken = subprocess.check_output(recipe, text=True).splitlines()
    assert "uttt_qt/resources/resources" in taken
    assert sum(each.endswith("uttt.mo") for each in taken) == 6
    assert {each.suffix for each in tmp_path.glob("build/trial.*")} == {".deb", ".exe"}


@pytest.fixture
def pip(monkeypatch):
    """Answers each attempt to install with the next of these statuses."""
    statuses, attempts = [], []

    def answer(words, **_how):
        attempts.append("constraints.txt" in words)
        return subprocess.CompletedProcess(words, statuses.pop(0), "No matching distribution")

    monkeypatch.setattr(run.subprocess, "run", answer)
    monkeypatch.setattr(run.importlib.util, "find_spec", lambda name: name)
    monkeypatch.setattr(run.venv, "create", lambda *_folder, **_how: None)
    monkeypatch.setattr(run.compileall, "compile_dir", lambda *_folder, **_how: None)
    return statuses, attempts


@pytest.mark.parametrize(("statuses", "pinned"), [([0], [True]), ([1, 0], [True, False])])
def test_setting_up_does_without_pins_only_if_they_do_not_fit(pip, tmp_path, statuses, pinned):
    pip[0].extend(statuses)
    run.set_up(tmp_path)
    run.set_up(tmp_path)
    assert pip[1] == pinned


def test_setting_up_names_the_real_cause(pip, tmp_path):
    pip[0].extend([1, 1])
    with pytest.raises(SystemExit, match="No matching distribution"):
        run.set_up(tmp_path)


@pytest.mark.parametrize(
    ("library", "package"),
    [
        ("libEGL.so.1", "libegl1"),
        ("libxcb-cursor.so.0", "libxcb-cursor0"),
        ("libwayland-cursor.so.0", "libwayland-cursor0"),
        ("libwayland-egl.so.1", "libwayland-egl1"),
    ],
)
def test_a_linux_build_names_a_missing_library_before_it_begins(monkeypatch, library, package):
    absent = set()

    def load(name):
        if name in absent:
            raise OSError(name)

    monkeypatch.setattr("ctypes.CDLL", load)
    monkeypatch.setattr("shutil.which", lambda tool: tool)
    for_linux.check_tools()
    absent.add(library)
    with pytest.raises(SystemExit, match=f"sudo apt install {package}$"):
        for_linux.check_tools()


def test_a_mac_app_needs_the_newest_system_that_any_part_needs(monkeypatch):
    wheels = {
        "plain": "Tag: py3-none-any",
        "both": "Tag: cp311-cp311-macosx_10_9_x86_64\nTag: cp311-cp311-macosx_15_0_arm64",
        "qt": "Tag: cp310-abi3-macosx_14_0_universal2",
    }
    monkeypatch.setattr(for_macos.sysconfig, "get_platform", lambda: "macosx-12.3-arm64")
    monkeypatch.setattr(
        for_macos.metadata,
        "distribution",
        lambda name: SimpleNamespace(read_text=lambda _file: wheels[name]),
    )
    assert for_macos.oldest_system(["plain", "both"]) == "12.3"
    assert for_macos.oldest_system(wheels) == "14.0"


def test_the_app_imports_nothing_that_the_installers_leave_out():
    spec = (ROOT / "packaging" / "uttt.spec").read_text()
    left_out = re.search(r'UNUSED_MODULES = """(.*?)"""', spec, re.DOTALL)[1].split()
    script = """
import importlib, pkgutil, sys, uttt_qt
sys.modules.update(dict.fromkeys(sys.argv[1:]))
for module in pkgutil.walk_packages(uttt_qt.__path__, "uttt_qt."):
    # An installer brings the engine compiled, and has an entry point of its own.
    if not any(part in module.name for part in (".kernel.", ".native.", "__main__")):
        importlib.import_module(module.name)
"""
    subprocess.run([sys.executable, "-c", script, *left_out], check=True)
