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


def _bits(*places: int) -> int:
    return sum(1 << place for place in places)


_AVX2 = Features(
    # SSE3, SSSE3, FMA, CMPXCHG16B, SSE4.1, SSE4.2, MOVBE, POPCNT, XSAVE, OSXSAVE, AVX and F16C
    basic=_bits(0, 9, 12, 13, 19, 20, 22, 23, 26, 27, 28, 29),
    structured=_bits(3, 5, 8),  # BMI1, AVX2 and BMI2
    extended=_bits(0, 5),  # LAHF and LZCNT
    preserved=_bits(1, 2),
)
_AVX512 = _AVX2._replace(
    structured=_AVX2.structured | _bits(16, 17, 28, 30, 31),  # F, DQ, CD, BW and VL
    preserved=_AVX2.preserved | _bits(5, 6, 7),
)
# Each family's best comes last.
X86 = (
    Processor("x86-64", "x86-64"),
    Processor("avx2", "x86-64-v3", _AVX2),
    Processor("avx512", "x86-64-v4", _AVX512),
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
