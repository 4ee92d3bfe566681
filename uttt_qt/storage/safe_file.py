"""The one way to store: nothing is replaced that could not be read, or that has changed unseen."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from uttt_qt.i18n import Words, _
from uttt_qt.system.folders import PRIVATE, write_atomically

# These stand in the name of a copy that was kept, before a mark of its contents.
DAMAGED, CONFLICT = "damaged", "conflict"


def read_if_there(path: Path) -> bytes | None:
    """A file that is there but cannot be read raises, so that it never passes for an empty one."""
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None


def fingerprint(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=6).hexdigest()


def copy_path(path: Path, why: str, data: bytes) -> Path:
    """Named after its contents, so that no copy takes another's place and none is made twice."""
    return path.with_name(f"{path.name}.{why}-{fingerprint(data)}")


class SafeFile:
    """One file, and what this window last saw in it. `tell` gets what the player should hear."""

    def __init__(self, path: Path, tell: Callable[[Words], None]) -> None:
        self.path, self._tell = path, tell
        self._seen: str | None = None

    def read(self) -> bytes | None:
        data = read_if_there(self.path)
        self.note_seen(data)
        return data

    def note_seen(self, data: bytes | None) -> None:
        self._seen = None if data is None else fingerprint(data)

    def write(
        self, data: bytes, mode: int = 0o666, on_change: Callable[[bytes], object] | None = None
    ) -> None:
        """What someone else has put there goes to `on_change` first, or else into a copy."""

        def look_again() -> None:
            theirs = read_if_there(self.path)
            if theirs and theirs != data and fingerprint(theirs) != self._seen:
                (on_change or self.keep_other_version)(theirs)

        self.path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self.path, data, mode, before_replacing=look_again)
        self.note_seen(data)

    def keep_other_version(self, data: bytes, copy: Path | None = None) -> None:
        """Without a path, the copy is one that the app passes over."""
        kept = copy or copy_path(self.path, CONFLICT, data)
        _keep(kept, data)
        self._tell(
            lambda: _(
                "{name} was changed elsewhere too. Both versions are kept. The other is {copy}",
                name=self.path.name,
                copy=kept,
            )
        )

    def keep_damaged(self, data: bytes, is_told_once: bool = False) -> None:
        copy = copy_path(self.path, DAMAGED, data)
        if _keep(copy, data) or not is_told_once:
            self._tell(
                lambda: _(
                    "{name} was damaged. What could still be read is in use, and the damaged file "
                    "is kept as {copy}",
                    name=self.path.name,
                    copy=copy,
                )
            )


def _keep(copy: Path, data: bytes) -> bool:
    """False if it was there already. It may hold keys, so only its owner may read it."""
    is_new = not copy.exists()
    if is_new:
        write_atomically(copy, data, PRIVATE)
    return is_new
