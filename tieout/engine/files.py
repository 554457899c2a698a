"""Hashing, decoding and safe writing of files."""

import codecs
import hashlib
import os
import stat
import time
import uuid
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from tieout.engine.errors import InputError, TieoutError

_ENCODINGS = ("ascii", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_HEAD_BYTES = 8192
_SETTLED_SECONDS = 3
"""Clocks are coarse on some file systems."""


def digest(*parts: object) -> str:
    """A short, stable hash of the parts' text."""
    return hashlib.sha256("\x1f".join(map(str, parts)).encode("utf-8", "backslashreplace")).hexdigest()[:32]


def file_digest(path: Path) -> str:
    """A short hash of the file's content."""
    with path.open("rb", buffering=0) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


class KnownDigests:
    """Gives `file_digest`, and reads a file again only if its `inode_state` has changed."""

    def __init__(self) -> None:
        self.known: dict[Path, tuple[str, str]] = {}
        """Each file's state and hash, the one that was read longest ago first."""

    def of(self, path: Path) -> str:
        """The file's hash."""
        if not (state := inode_state(path.stat())):
            return file_digest(path)
        if path not in self.known or self.known[path][0] != state:
            self.known[path] = state, file_digest(path)
        return self.known[path][1]

    def recheck(self, seconds: float) -> None:
        """The state can miss a write. So an owner that lives long gives some time to reading its oldest files again."""
        end = time.monotonic() + seconds
        for path in takewhile(lambda _: time.monotonic() < end, list(self.known)):
            del self.known[path]
            with suppress(OSError):
                if path.is_file():
                    self.of(path)


def data_digest(data: bytes) -> str:
    """The `file_digest` of a file with this content."""
    return hashlib.sha256(data).hexdigest()[:32]


def inode_state(status: os.stat_result) -> str | None:
    """Changes with a write to a file, unless that is through a memory map. None where it cannot be relied on."""
    settled = os.name == "posix" and time.time() - status.st_ctime > _SETTLED_SECONDS
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}" if settled else None


def state_with_head(path: Path) -> str | None:
    """For a file that is too large to hash: its `inode_state` and a hash of its first bytes."""
    status = path.stat()
    if not (state := inode_state(status)) or not stat.S_ISREG(status.st_mode):
        return None
    with path.open("rb", buffering=0) as file:
        return f"{state} {data_digest(file.read(_HEAD_BYTES))}"


def decode(data: bytes, *, is_whole: bool = True) -> str:
    """Text with `\\n` line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252. A part may end within a character."""
    import chardet

    data = data.removeprefix(codecs.BOM_UTF8)
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"] or "utf-8"
    with suppress(UnicodeError):
        text = codecs.getincrementaldecoder(encoding)().decode(data, is_whole)
        if not (is_whole and text.startswith("\0")):  # as UTF-32 that is cut short does, which passes for UTF-16
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise InputError(f"it starts as {encoding.upper()} text but is cut short or damaged")


def files_under(folder: Path, suffix: str) -> Iterator[Path]:
    """Those that are not hidden, through links too. A folder that cannot be listed is an error, not an empty one."""

    def refuse(error: OSError) -> None:
        if not error.filename.endswith("lost+found"):
            raise TieoutError(f"{error.filename} cannot be listed: {error.strerror}.")

    if not os.path.lexists(folder):
        return
    seen = set[str]()
    for place, subfolders, names in os.walk(folder, onerror=refuse, followlinks=True):
        is_new = (real := os.path.realpath(place)) not in seen
        seen.add(real)
        subfolders[:] = sorted(name for name in subfolders if is_new and not name.startswith("."))
        for name in names:
            if is_new and name.lower().endswith(suffix) and not name.startswith("."):
                yield Path(place, name)


def write_whole(path: Path, data: bytes) -> None:
    """Write so that a reader, or a later run after a kill, sees all of the file or none."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{uuid.uuid4().hex}.partial")
    partial.write_bytes(data)
    partial.replace(path)
