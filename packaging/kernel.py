"""Compile the engine's kernel into one library for each processor of a system and family."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import llvmlite.binding as llvm
from layout import ROOT, run

from uttt_qt.engine.native import cache, compiler, host, library, processors

_FAMILIES = {"x86_64": processors.X86, "aarch64": processors.ARM}
# Each system as LLVM and as Zig name it. Zig only links, and does so for any system on any other.
_SYSTEMS = {
    "linux": ("unknown-linux-gnu", "linux-gnu"),
    "win32": ("w64-windows-gnu", "windows-gnu"),
    "darwin": ("apple-macosx11.0.0", "macos.11.0"),
}
# What `processors.ask` needs. It goes in the one library that every x86 processor can run.
_PROBES = """
define i32 @uttt_cpuid(i32 %leaf, i32 %register) {
  %four = call {i32, i32, i32, i32} asm "cpuid", "={ax},={bx},={cx},={dx},0,2"(i32 %leaf, i32 0)
  %memory = alloca {i32, i32, i32, i32}
  store {i32, i32, i32, i32} %four, ptr %memory
  %place = getelementptr i32, ptr %memory, i32 %register
  %word = load i32, ptr %place
  ret i32 %word
}
define i32 @uttt_xgetbv() {
  %word = call i32 asm sideeffect "xgetbv", "={ax},{cx},~{dx}"(i32 0)
  ret i32 %word
}
"""
# Windows calls this as it loads a library. It usually starts the C library, which is not linked.
_DLL_START = "define i32 @DllMainCRTStartup(ptr, i32, ptr) { ret i32 1 }"


def own_family() -> str:
    """That of this Python, which may be emulated on the other."""
    return "x86_64" if llvm.get_process_triple().startswith("x86_64") else "aarch64"


def build(code: str, folder: Path, system: str, family: str) -> None:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    llvm.initialize_native_asmparser()
    llvm_system, zig_system = _SYSTEMS[system]
    target = llvm.Target.from_triple(f"{family}-{llvm_system}")
    folder.mkdir(parents=True, exist_ok=True)
    for processor in _FAMILIES[family]:
        machine = target.create_target_machine(
            processor.llvm_name, opt=3, reloc="pic", codemodel="small"
        )
        whole = code + _PROBES if processor is processors.X86[0] else code
        if system == "win32":
            whole = whole.replace("define i32 @uttt_", "define dllexport i32 @uttt_") + _DLL_START
        with tempfile.TemporaryDirectory() as work:
            machine_code = Path(work, "kernel.o")
            machine_code.write_bytes(compiler.emit(whole, machine))
            linked = Path(work, processor.name + library.SUFFIXES[system])
            link = ("cc", "-shared", "-nostdlib", "-s", "-target", f"{family}-{zig_system}")
            if system == "darwin":
                link += ("-install_name", f"@rpath/{linked.name}")
            run(sys.executable, "-m", "ziglang", *link, machine_code, "-o", linked)
            (folder / linked.name).write_bytes(linked.read_bytes())


def check(code: str, folder: Path) -> None:
    """Each library that can run here must search exactly as the source does."""

    def count(named: object) -> str:
        bench = (sys.executable, "-m", "uttt_qt", "lab", "bench", "--depth", "16")
        variables = {**os.environ, "UTTT_KERNEL": str(named)}
        return subprocess.check_output(bench, cwd=ROOT, env=variables, text=True).splitlines()[0]

    cache.write(cache.kernel_file(), compiler.emit(code, host.machine()))
    expected = count("")
    for path in library.usable_libraries(folder):
        if (found := count(path)) != expected:
            sys.exit(f"{path.name} counts {found}, and the source {expected}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--system", choices=_SYSTEMS, default=sys.platform)
    parser.add_argument("--family", choices=_FAMILIES, default=own_family())
    args = parser.parse_args()
    code = compiler.kernel_code()
    build(code, args.folder, args.system, args.family)
    if (args.system, args.family) == (sys.platform, own_family()):
        check(code, args.folder.absolute())
