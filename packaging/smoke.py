"""Check a frozen app from outside: its engine answers, and its window plays and saves a move."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from layout import APP_FOLDER, MAC_APP

_PATIENCE_SECONDS = 300


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    built = MAC_APP / "Contents" / "MacOS" if sys.platform == "darwin" else APP_FOLDER
    parser.add_argument("folder", nargs="?", type=Path, default=built, help="where `uttt` is")
    folder = parser.parse_args().folder
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["UTTT_HOME"] = home
        game = ["play", "--opponent", "master", "--side", "o", "--language", "ar"]
        window = subprocess.Popen(
            [folder / "uttt-qt", *game, "-platform", "offscreen", "-style", "fusion"]
        )
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not (saved := list(Path(home).glob("games/*.utn"))):
            if window.poll() is not None or time.monotonic() > deadline:
                window.kill()
                sys.exit("The window played no move.")
            time.sleep(0.2)
        time.sleep(1)
        has_survived = window.poll() is None
        window.kill()
        if not has_survived or Path(home, "logs").exists():
            sys.exit("The window met an error.")
        print(subprocess.check_output([folder / "uttt", "show", saved[0]], text=True))
    said = subprocess.check_output([folder / "uttt", "engine"], input="go depth 8\n", text=True)
    print(said)
    if "bestmove" not in said:
        sys.exit("The engine gave no move.")


if __name__ == "__main__":
    main()
