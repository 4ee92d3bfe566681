"""The .dmg. It is signed and notarised when the environment names the credentials."""

import os
import platform
import plistlib
import re
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from layout import BUILD, DIST, MAC_APP, MADE, fresh, require, run

from uttt_qt import __version__

# Callbacks from C, by ctypes and cffi, are small pieces of code written at run time.
_ENTITLEMENTS = {
    "com.apple.security.cs.allow-jit": True,
    "com.apple.security.cs.allow-unsigned-executable-memory": True,
}


def check_tools() -> None:
    require("codesign", "xcode-select --install")


def oldest_system(libraries: Iterable[str]) -> str:
    """The first macOS that Python, the kernel and all these libraries' wheels were built for."""
    needs = [(11, 0)]
    wheels = [metadata.distribution(name).read_text("WHEEL") or "" for name in libraries]
    for tags in (sysconfig.get_platform(), *wheels):
        versions = re.findall(r"macosx[-_]([0-9]+)[._]([0-9]+)", tags)
        needs.append(min(((int(major), int(minor)) for major, minor in versions), default=(0, 0)))
    return "{}.{}".format(*max(needs))


def package() -> list[Path]:
    identity, profile = (
        os.environ.get("MACOS_SIGNING_IDENTITY"),
        os.environ.get("MACOS_NOTARY_PROFILE"),
    )
    if identity:
        entitlements = MADE / "entitlements.plist"
        entitlements.write_bytes(plistlib.dumps(_ENTITLEMENTS))
        hardened = ("--options", "runtime", "--entitlements", entitlements)
        run("codesign", "--force", "--deep", "--timestamp", *hardened, "--sign", identity, MAC_APP)
    contents = fresh(BUILD / "dmg")
    run("ditto", MAC_APP, contents / MAC_APP.name)
    (contents / "Applications").symlink_to("/Applications")
    image = DIST / f"uttt-qt-{__version__}-macos-{platform.machine()}.dmg"
    run(
        "hdiutil",
        "create",
        "-ov",
        "-format",
        "ULMO",
        "-volname",
        MAC_APP.stem,
        "-srcfolder",
        contents,
        image,
    )
    if identity:
        run("codesign", "--timestamp", "--sign", identity, image)
    if identity and profile:
        run("xcrun", "notarytool", "submit", image, "--keychain-profile", profile, "--wait")
        run("xcrun", "stapler", "staple", image)
    return [image]
