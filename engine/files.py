"""Hashing, decoding and safe writing of files."""

import codecs
import hashlib
import os
import time
from pathlib import Path

from tieout.engine.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_digests: dict[Path, tuple[str, str]] = {}


def digest(*parts: object) -> str:
    """A short, stable hash of the parts' text."""
    return hashlib.sha256("\x1f".join(map(str, parts)).encode("utf-8", "backslashreplace")).hexdigest()[:32]


def file_digest(path: Path) -> str:
    """A short hash of the file's content. A process reads it again only if its `inode_state` has changed."""
    identity = inode_state(path.stat())
    if path in _digests and _digests[path][0] == identity:
        return _digests[path][1]
    with path.open("rb", buffering=0) as file:
        content_hash = hashlib.file_digest(file, "sha256").hexdigest()[:32]
    if identity:
        _digests[path] = identity, content_hash
    return content_hash


def data_digest(data: bytes) -> str:
    """The `file_digest` of a file with this content."""
    return hashlib.sha256(data).hexdigest()[:32]


def inode_state(status: os.stat_result) -> str | None:
    """Changes with a write to a file, unless that is through a memory map. None where it cannot be relied on."""
    settled = os.name == "posix" and time.time() - status.st_ctime > 3  # clocks are coarse on some file systems
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}" if settled else None


def decode(data: bytes) -> str:
    """Text with `\\n` line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8-sig")
    head = data[:400]
    if encoding == "utf-8-sig" and head.count(0) > len(head) // 4:
        encoding = "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8-sig":
            raise InputError(f"it starts as {encoding.upper()} text but is cut short or damaged") from None
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_whole(path: Path, data: bytes) -> None:
    """Write so that a reader, or a later run after a kill, sees all of the file or none."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    partial.write_bytes(data)
    partial.replace(path)
