"""Hashing, decoding and safe writing of files."""

import codecs
import hashlib
import os
import stat
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from tieout.engine.errors import InputError, TieoutError

_ENCODINGS = ("ascii", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_HEAD_BYTES = 8192
_SETTLED_SECONDS = 3
"""Clocks are coarse on some file systems."""

Digests = dict[Path, tuple[str, str]]
"""Each file's `inode_state` and hash, the one that was read longest ago first."""

_digests = ContextVar[Digests | None]("digests", default=None)


def digest(*parts: object) -> str:
    """A short, stable hash of the parts' text."""
    return hashlib.sha256("\x1f".join(map(str, parts)).encode("utf-8", "backslashreplace")).hexdigest()[:32]


def file_digest(path: Path) -> str:
    """A short hash of the file's content. It is read each time, except within `remembering_digests`."""
    known = _digests.get()
    state = None if known is None else inode_state(path.stat())
    if known and path in known and known[path][0] == state:
        return known[path][1]
    with path.open("rb", buffering=0) as file:
        content_hash = hashlib.file_digest(file, "sha256").hexdigest()[:32]
    if known is not None and state:
        known[path] = state, content_hash
    return content_hash


@contextmanager
def remembering_digests(known: Digests | None, recheck_seconds: float = 0) -> Iterator[None]:
    """In here, a file in `known` is read again only if its `inode_state` has changed. None remembers nothing.

    That state can miss a write. So a caller that keeps `known` gives some time to reading its oldest files again.
    """
    token, end = _digests.set(known), time.monotonic() + recheck_seconds
    try:
        for path in list(known or ()):
            if known is None or time.monotonic() >= end:
                break
            known.pop(path, None)
            with suppress(OSError):
                if path.is_file():
                    file_digest(path)
        yield
    finally:
        _digests.reset(token)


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
