"""The .dmg. It is signed and notarised when the environment names the credentials."""

import os
import platform
import plistlib
from pathlib import Path

from layout import BUILD, DIST, MAC_APP, MADE, fresh, require, run

from uttt_qt import __version__

# Numba writes machine code at run time, which the hardened runtime otherwise forbids.
_ENTITLEMENTS = {
    "com.apple.security.cs.allow-jit": True,
    "com.apple.security.cs.allow-unsigned-executable-memory": True,
}


def check_tools() -> None:
    require("codesign", "xcode-select --install")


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
