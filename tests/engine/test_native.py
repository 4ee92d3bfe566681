import ast
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest

from uttt_qt.engine.limits import StopFlag
from uttt_qt.engine.native import cache, calls, host, library, processors
from uttt_qt.errors import EngineError
from uttt_qt.play.engine_jobs import EngineService, EngineState, JobSlot

PACKAGE = Path(cache.__file__).parents[2]


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """Loads as a new process would. Its compiler copies the real one's work, and counts runs."""
    library.load()
    monkeypatch.delenv("UTTT_KERNEL", raising=False)
    (tmp_path / "kernel.o").write_bytes(cache.read(cache.kernel_file()))
    script = (
        f"import os, sys; os.chdir({str(tmp_path)!r}); open('runs', 'a').write('x');"
        "print('Welcome!'); print('kernel', open('kernel.o', 'rb').read().hex()); print('Bye')"
    )
    monkeypatch.setattr(library, "_COMPILER", (sys.executable, "-c", script))
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(library, "_loaded", None)

    def compilations_after_loading():
        library._loaded = None
        assert library.kernel().find(calls.deepen.symbol)
        return len((tmp_path / "runs").read_text())

    return compilations_after_loading


def test_damaged_machine_code_is_compiled_again(launch):
    assert (launch(), launch()) == (1, 1)
    path = cache.kernel_file()
    whole = path.read_bytes()
    damaged = [whole[:8192] + bytes(4096) + whole[12288:], whole[:-1], whole[:32], b""]
    for count, data in enumerate(damaged, 2):
        path.write_bytes(data)
        assert (launch(), path.read_bytes() == whole) == (count, True)


def test_a_window_that_cannot_write_the_cache_compiles_once(launch, tmp_path, qtbot):
    (tmp_path / "cache").write_text("a file, where the folder should be")
    service, states, done = EngineService(), [], []
    service.state_changed.connect(lambda: states.append(service.state))
    for lengthy in (False, True):
        JobSlot(service, done.append, lengthy=lengthy).start(lambda *_unused: "done", done.append)
    qtbot.waitUntil(lambda: done == ["done"] * 2, timeout=60_000)
    service.shut_down()
    assert states == [EngineState.LOADING, EngineState.COMPILING, EngineState.READY]
    assert (tmp_path / "runs").read_text() == "x"


@pytest.mark.usefixtures("launch")
def test_a_compilation_can_be_stopped(monkeypatch):
    monkeypatch.setattr(library, "_COMPILER", (sys.executable, "-c", "import time; time.sleep(60)"))
    stop, started = StopFlag(), time.monotonic()
    assert library.load(stop, lambda _share: stop.set()) is None
    assert time.monotonic() - started < 50
    assert not cache.kernel_file().exists()


@pytest.mark.usefixtures("launch")
def test_a_compilation_reports_its_steps_as_they_come(monkeypatch):
    script = "import time; print('step\\n' * 80, end='', flush=True); time.sleep(60)"
    monkeypatch.setattr(library, "_COMPILER", (sys.executable, "-c", script))
    stop = StopFlag()
    assert library.load(stop, lambda share: share == 0.5 and stop.set()) is None


@pytest.mark.usefixtures("launch")
def test_a_failure_to_load_names_its_cause(monkeypatch, tmp_path):
    monkeypatch.setattr(library, "_COMPILER", (sys.executable, "-c", "import no_such_tool"))
    with pytest.raises(EngineError, match="No module named 'no_such_tool'"):
        library.load()
    monkeypatch.setenv("UTTT_KERNEL", str(tmp_path / "absent.so"))
    with pytest.raises(EngineError, match=r"absent\.so"):
        library.load()


@pytest.mark.usefixtures("launch")
def test_the_compiler_sees_these_sources_and_no_numba_settings(monkeypatch, tmp_path):
    (tmp_path / "uttt_qt").mkdir()
    (tmp_path / "uttt_qt" / "__init__.py").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    script = "import os, uttt_qt; exit(f'{uttt_qt.__file__} {os.getenv(\"NUMBA_DISABLE_JIT\")}')"
    monkeypatch.setattr(library, "_COMPILER", (*library._COMPILER[:1], "-P", "-c", script))
    with pytest.raises(EngineError) as failure:
        library.load()
    assert str(failure.value).endswith(f"{PACKAGE / '__init__.py'} None")


def test_the_cache_is_named_after_all_that_shapes_the_code(tmp_path, monkeypatch):
    shutil.copytree(PACKAGE / "engine", tmp_path / "engine", ignore=shutil.ignore_patterns("*.pyc"))
    shutil.copytree(PACKAGE / "rules", tmp_path / "rules", ignore=shutil.ignore_patterns("*.pyc"))
    monkeypatch.setattr(cache, "_PACKAGE", tmp_path)
    sources = {tmp_path / "rules/grid.py", *tmp_path.glob("engine/kernel/*.py")}
    for source in tmp_path.glob("engine/kernel/*.py"):
        for node in ast.walk(ast.parse(source.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("uttt_qt"):
                module = tmp_path.joinpath(*node.module.split(".")[1:])
                paths = [module / name.name for name in node.names] if module.is_dir() else [module]
                sources |= {path.with_suffix(".py") for path in paths}
    names = [cache.kernel_file()]
    for source in sources:
        source.write_bytes(source.read_bytes() + b"\n")
        names.append(cache.kernel_file())
    for tool in ("numba", "llvmlite"):
        monkeypatch.setattr(cache.metadata, "version", lambda name, tool=tool: name == tool)
        names.append(cache.kernel_file())
    monkeypatch.setattr(host, "processor", lambda: ("another", ""))
    assert len({*names, cache.kernel_file()}) == len(sources) + 4


def test_a_later_launch_needs_no_compiler_and_little_stack():
    script = """if True:
        import sys, threading
        from uttt_qt.engine.engine import Engine
        from uttt_qt.engine.limits import Limits
        from uttt_qt.engine.native import library
        from uttt_qt.rules import Position
        library._COMPILER = None
        threading.stack_size(512 << 10)
        search = lambda: print(Engine().search(Position(), Limits(depth=9)).depth)
        (thread := threading.Thread(target=search)).start()
        thread.join()
        print("numba" in sys.modules)
    """
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"9", b"False"]


def test_the_kernel_is_never_given_memory_of_another_shape(engine):
    floats = np.zeros(8, np.float32)
    for wrong in (floats.astype(float), floats[::2], floats.reshape(2, 4)):
        with pytest.raises(TypeError, match="cannot take"):
            calls.adam_step(wrong, floats, floats, floats, 0.1, 1)
    with pytest.raises(TypeError, match="cannot take"):
        calls.begin(engine.net, engine.state)


# The highest leaf, three words of CPUID, and XCR0.
HASWELL = (13, 0x7FFAFBFF, 0x000027AB, 0x21, 0x07)
SKYLAKE_X = (22, 0x7FFEFBFF, 0xD39FFFFB, 0x121, 0xFF)


@pytest.mark.parametrize(
    ("answers", "best"),
    [
        ((5, 0x0000E3BD, 0xFFFFFFFF, 0x01, None), "x86-64"),
        (HASWELL, "avx2"),
        (SKYLAKE_X, "avx512"),
        pytest.param((*SKYLAKE_X[:4], 0x07), "avx2", id="the system keeps no AVX-512 registers"),
        pytest.param((*SKYLAKE_X[:4], 0x03), "x86-64", id="the system keeps no AVX registers"),
        pytest.param((13, 0x77FAFBFF, *HASWELL[2:4], None), "x86-64", id="XSAVE is switched off"),
        pytest.param((13, HASWELL[1], 0x26AB, *HASWELL[3:]), "x86-64", id="BMI2 is hidden"),
        pytest.param((3, *HASWELL[1:]), "x86-64", id="the firmware limits CPUID"),
    ],
)
def test_the_best_library_that_processor_and_system_support(answers, best):
    highest, basic, structured, extended, preserved = answers
    words = {(0, 0): highest, (1, 2): basic, (7, 1): structured, (0x80000001, 2): extended}
    features = processors.ask(lambda *word: words[word], lambda: int(preserved))
    assert processors.usable(features)[-1].name == best


def test_the_engine_gets_ready_while_its_input_stays_open():
    """On Windows, a pending read once held up the loading of NumPy."""
    command, pipe = [sys.executable, "-m", "uttt_qt", "engine"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as program:
        impatience = threading.Timer(120, program.kill)
        impatience.start()
        print("isready", file=program.stdin, flush=True)
        answer = program.stdout.readline()
        impatience.cancel()
    assert answer == "readyok\n"
