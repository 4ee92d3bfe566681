"""This processor as LLVM sees it, for a kernel that is compiled where it runs."""

import contextlib
from collections.abc import Callable

import llvmlite.binding as llvm


def processor() -> tuple[str, str]:
    """Its name, and the features that both it and the system support."""
    features = ""
    with contextlib.suppress(RuntimeError):  # on some systems LLVM goes by the name alone
        features = llvm.get_host_cpu_features().flatten()
    return llvm.get_host_cpu_name(), features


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
