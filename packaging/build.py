"""Build the installer for this system into dist/. It sets up its own environment in build/."""

import argparse
import importlib
import subprocess
import sys
from pathlib import Path

from layout import BUILD, DIST, FROZEN, HERE, KERNELS, ROOT, run

SYSTEMS = {"linux": "for_linux", "win32": "for_windows", "darwin": "for_macos"}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-setup", action="store_true", help="use this Python's own packages")
    parser.add_argument(
        "--licence-texts",
        type=Path,
        default=Path("/usr/share/common-licenses"),
        help="a folder with the files LGPL-3 and GPL-3, which Qt's wheels leave out",
    )
    parser.add_argument(
        "--trial",
        action="store_true",
        help="on Linux, try the recipes of the .deb and of NSIS in build/, without compressing",
    )
    args = parser.parse_args()
    sys.path.insert(0, str(ROOT))
    if not args.no_setup:
        from run import set_up

        python = set_up(BUILD / "venv", "package") / "python"
        return subprocess.call([python, __file__, "--no-setup", *sys.argv[1:]])

    from ingredients import prepare

    system = importlib.import_module(SYSTEMS[sys.platform])
    system.check_tools()
    prepare(args.licence_texts)
    run(sys.executable, HERE / "kernel.py", KERNELS)
    places = ("--distpath", FROZEN, "--workpath", BUILD / "work")
    run(
        sys.executable,
        "-m",
        "PyInstaller",
        "--noconfirm",
        "--log-level=WARN",
        *places,
        HERE / "uttt.spec",
    )
    if args.trial:
        system.make_deb(BUILD / "trial.deb", "none")
        # Its script takes any folder, and this one is small.
        importlib.import_module("for_windows").make_installer(KERNELS, BUILD / "trial.exe")
        return 0
    DIST.mkdir(exist_ok=True)
    for product in system.package():
        print(f"{product.relative_to(ROOT)}: {product.stat().st_size / 1e6:.1f} MB")
    return 0


if __name__ == "__main__":
    sys.exit(main())
