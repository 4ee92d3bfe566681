"""The licences of the libraries that the app runs on."""

import re
from collections.abc import Iterable
from importlib import metadata

from uttt_qt.system.assets import RESOURCES

# Written when an installer is built: a frozen app has no package metadata to read.
BUNDLED_NAME = "THIRD-PARTY-LICENCES.txt"
_LIBRARIES = (
    "PySide6-Essentials",
    "shiboken6",
    "numpy",
    "numba",
    "llvmlite",
    "babel",
    "charset-normalizer",
    "msgspec",
    "miniaudio",
    "cffi",
    "platformdirs",
    "tqdm",
    "zeroconf",
    "ifaddr",
    "PyNaCl",
)


def section(title: str, *texts: str) -> str:
    return "\n\n".join([f"{title}\n{'=' * len(title)}", *(text.strip() for text in texts)])


def licence_text() -> str:
    bundled = RESOURCES / BUNDLED_NAME
    if bundled.exists():
        return bundled.read_text(encoding="utf-8")
    return library_sections(_LIBRARIES)


def library_sections(names: Iterable[str]) -> str:
    return "\n\n\n".join(_library_section(metadata.distribution(name)) for name in names)


def _library_section(library: metadata.Distribution) -> str:
    facts = library.metadata
    stated = (facts.get_all("License-Expression") or facts.get_all("License") or [""])[0]
    # Only a file's name may tell that it is the licence of something that the library carries.
    texts = [
        f"{file.name}:\n\n{file.read_binary().decode(errors='replace')}"
        for file in library.files or ()
        if file.parts[0].endswith(".dist-info") and re.search("LICEN[CS]E|COPYING", str(file), re.I)
    ]
    return section(f"{library.name} {library.version}", stated, *texts)
