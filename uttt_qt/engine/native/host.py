"""This processor as LLVM sees it, for a kernel that is compiled where it runs."""

import contextlib
from collections.abc import Callable

import llvmlite.binding as llvm

from uttt_qt.engine.native import processors


def processor() -> tuple[str, str]:
    """A name to compile for, and features that both the processor and the system support.

    From AVX2 on it is one that the installers use. Told of later extensions, LLVM no longer sees
    the network's products of bytes for what they are, and the search runs at half its speed.
    """
    features = llvm.FeatureMap()
    with contextlib.suppress(RuntimeError):  # on some systems LLVM goes by the name alone
        features = llvm.get_host_cpu_features()
    for level in reversed(processors.X86):
        if level.llvm_needs and all(map(features.get, level.llvm_needs.split())):
            return level.llvm_name, ""
    return llvm.get_host_cpu_name(), features.flatten()


def machine() -> llvm.TargetMachine:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    llvm.initialize_native_asmparser()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    # LLVM's loader can relocate x86 code only if it is static.
    reloc = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(*processor(), opt=3, reloc=reloc, jit=True)


def link(machine_code: bytes) -> Callable[[str], int]:
    """Put an object file in memory, for as long as the function that finds its symbols lives."""
    linker = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine())
    linker.add_object_file(llvm.ObjectFileRef.from_data(machine_code))
    linker.finalize_object()
    find: Callable[[str], int] = linker.get_function_address
    return find
