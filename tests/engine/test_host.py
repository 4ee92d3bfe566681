"""What the kernel is compiled for, on processors other than the one that runs the tests."""

import llvmlite.binding as llvm
import pytest
from llvmlite import ir

from uttt_qt.engine.kernel import vectors
from uttt_qt.engine.native import compiler, host

NEHALEM = "sse2 sse3 ssse3 sse4.1 sse4.2 cx16 popcnt sahf"
HASWELL = f"{NEHALEM} avx avx2 bmi bmi2 f16c fma lzcnt movbe xsave"
SKYLAKE_X = f"{HASWELL} avx512f avx512dq avx512cd avx512bw avx512vl"
ICE_LAKE = f"{SKYLAKE_X} avx512vbmi avx512vbmi2 avx512vnni avx512bitalg gfni"


@pytest.fixture
def processor_of(monkeypatch):
    def pretend(name, features):
        has = dict.fromkeys(ICE_LAKE.split(), False) | dict.fromkeys(features.split(), True)
        monkeypatch.setattr(llvm, "get_host_cpu_name", lambda: name)
        monkeypatch.setattr(llvm, "get_host_cpu_features", lambda: llvm.FeatureMap(has))
        return host.processor()

    return pretend


def one_run():
    """The heart of the hidden layer, as a function of its own."""
    module, memory = ir.Module(), vectors._SHORTS.as_pointer()
    function = ir.Function(module, ir.FunctionType(ir.VoidType(), [memory] * 2), "run")
    writer = object.__new__(vectors._Vectors)
    writer.builder = ir.IRBuilder(function.append_basic_block())
    sums = writer.sum_run(*function.args, number=vectors._INT(0))
    writer.builder.store(writer.sum_vectors(sums), function.args[0])
    writer.builder.ret_void()
    return str(module)


@pytest.mark.parametrize(
    ("name", "features", "register"),
    [
        ("nehalem", NEHALEM, "%xmm"),
        ("haswell", HASWELL, "%ymm"),
        ("alderlake", f"{HASWELL} avxvnni gfni", "%ymm"),
        ("skylake-avx512", SKYLAKE_X, "%zmm"),
        ("icelake-server", ICE_LAKE, "%zmm"),
        ("znver4", ICE_LAKE, "%zmm"),
    ],
)
def test_bytes_are_multiplied_in_one_step_in_the_widest_registers(
    processor_of, name, features, register
):
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple("x86_64-unknown-linux-gnu")
    machine = target.create_target_machine(*processor_of(name, features), opt=3)
    machine.emit_object = machine.emit_assembly
    lines = compiler.emit(one_run(), machine).splitlines()
    assert any("pmaddubsw" in line and register in line for line in lines)


@pytest.mark.parametrize(
    ("name", "features", "compiled_for"),
    [
        ("znver4", ICE_LAKE, "x86-64-v4"),
        pytest.param("znver4", HASWELL, "x86-64-v3", id="the system keeps no AVX-512 registers"),
        pytest.param("knl", f"{HASWELL} avx512f avx512cd", "x86-64-v3", id="part of AVX-512"),
        pytest.param("haswell", HASWELL.replace("bmi2", ""), "haswell", id="BMI2 is hidden"),
        ("cortex-a53", "neon", "cortex-a53"),
    ],
)
def test_no_instruction_is_used_that_the_machine_lacks(processor_of, name, features, compiled_for):
    chosen, flags = processor_of(name, features)
    assert chosen == compiled_for
    assert ("-avx512bw" in flags) == (chosen == name)
