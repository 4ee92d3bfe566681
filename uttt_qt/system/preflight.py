"""Checks that Qt can open a window here. Left to itself, it aborts with a puzzling message."""

import ctypes
import os
import sys
from collections.abc import Mapping, Sequence

from uttt_qt.errors import UtttError

# The system libraries that Qt's wheels rely on, each with its Debian and Ubuntu package.
BASE_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
}
X11_LIBRARIES = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
WAYLAND_LIBRARIES = {
    "libwayland-cursor.so.0": "libwayland-cursor0",
    "libwayland-egl.so.1": "libwayland-egl1",
}


def missing_packages(libraries: Mapping[str, str]) -> list[str]:
    missing = []
    for library, package in libraries.items():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    return missing


def require(libraries: Mapping[str, str]) -> None:
    if sys.platform == "linux" and (missing := missing_packages(libraries)):
        raise UtttError(
            "Qt needs system libraries that are missing. On Debian or Ubuntu, run: "
            f"sudo apt install {' '.join(missing)}"
        )


def check_qt(qt_arguments: Sequence[str]) -> None:
    if sys.platform != "linux":
        return
    options = dict(zip(qt_arguments[::2], qt_arguments[1::2], strict=False))
    platform = options.get("-platform") or os.environ.get("QT_QPA_PLATFORM", "")
    uses_x11 = platform == "xcb" if platform else not os.environ.get("WAYLAND_DISPLAY")
    require(BASE_LIBRARIES | X11_LIBRARIES if uses_x11 else BASE_LIBRARIES)
    if uses_x11 and not (options.get("-display") or os.environ.get("DISPLAY")):
        raise UtttError(
            "There is no display to open a window on. `uttt --help` lists the text commands."
        )
