"""The processors that an installer has a library for, and which of them this machine can be."""

from collections.abc import Callable
from typing import NamedTuple


class Features(NamedTuple):
    """Bits as an x86 processor reports them: three words of CPUID, and one of XGETBV."""

    basic: int = 0
    structured: int = 0
    extended: int = 0
    # The registers that the system preserves when it switches threads.
    preserved: int = 0


class Processor(NamedTuple):
    name: str
    llvm_name: str
    needs: Features = Features()
    # The same needs, by the names that LLVM gives them.
    llvm_needs: str = ""


def _bits(*places: int) -> int:
    return sum(1 << place for place in places)


# The names are in the order of the bits, and leave out OSXSAVE.
_AVX2_NAMES = (
    "sse3 ssse3 fma cx16 sse4.1 sse4.2 movbe popcnt xsave avx f16c bmi avx2 bmi2 sahf lzcnt"
)
_AVX512_NAMES = f"{_AVX2_NAMES} avx512f avx512dq avx512cd avx512bw avx512vl"
_AVX2 = Features(
    basic=_bits(0, 9, 12, 13, 19, 20, 22, 23, 26, 27, 28, 29),
    structured=_bits(3, 5, 8),
    extended=_bits(0, 5),
    preserved=_bits(1, 2),
)
_AVX512 = _AVX2._replace(
    structured=_AVX2.structured | _bits(16, 17, 28, 30, 31),
    preserved=_AVX2.preserved | _bits(5, 6, 7),
)
# Each family's best comes last.
X86 = (
    Processor("x86-64", "x86-64"),
    Processor("avx2", "x86-64-v3", _AVX2, _AVX2_NAMES),
    Processor("avx512", "x86-64-v4", _AVX512, _AVX512_NAMES),
)
ARM = (Processor("arm64", "generic"),)
_EAX, _EBX, _ECX = range(3)
_OSXSAVE = _bits(27)


def ask(cpuid: Callable[[int, int], int], xgetbv: Callable[[], int]) -> Features:
    """A leaf that a processor lacks answers nonsense, and XGETBV without OSXSAVE is a crash."""
    basic = cpuid(1, _ECX)
    structured = cpuid(7, _EBX) if cpuid(0, _EAX) >= 7 else 0
    return Features(basic, structured, cpuid(0x80000001, _ECX), xgetbv() if basic & _OSXSAVE else 0)


def usable(features: Features) -> list[Processor]:
    return [
        processor
        for processor in X86
        if all(has & need == need for has, need in zip(features, processor.needs, strict=True))
    ]
