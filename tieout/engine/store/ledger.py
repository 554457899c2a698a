"""The ledger: all that cannot be rebuilt, as JSON lines that are only ever added.

Each batch of records has a file of its own, so two git branches never conflict.
"""

import os
import secrets
import shutil
import subprocess
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import IO, Any

import msgspec

from tieout.engine.errors import InputError, TieoutError
from tieout.engine.files import decode, digest, file_digest, files_under
from tieout.engine.progress import log
from tieout.engine.records import json_line

FORMAT = 1
_FOLDERS = {"attempt": "attempts", "call": "calls", "reply": "replies", "decision": "decisions"}
_TEXTS = ("domain", "subject", "basis", "decision_id", "ruling", "target", "request")
Record = dict[str, Any]


def new_id(after: str = "") -> str:
    """Unique, and sorts by time. It sorts `after` that id even if the clock that made it was ahead."""
    return f"{max(after, f'{datetime.now(UTC):%Y%m%dT%H%M%S%f}')}-{secrets.token_hex(3)}"


def ledger_hash(folder: Path) -> str:
    """Changes when a record is added."""
    return digest(*map(file_digest, _files(folder)))


def read_ledger(folder: Path) -> list[Record]:
    """Every record once, oldest first."""
    records = {record["id"]: record for file in _files(folder) for record in _read_file(file)}
    return [records[key] for key in sorted(records)]


def read_decision_files(folder: Path) -> list[Record]:
    """The decisions, and the readings of those that are corrections. A file is parsed again only if it has changed."""
    files = [(file, file.stat()) for file in _files(folder / _FOLDERS["decision"])]
    return [record for file, stat in files for record in _read_version(file, stat.st_size, stat.st_mtime_ns)]


@cache
def _read_version(file: Path, size: int, modified: int) -> list[Record]:
    return list(_read_file(file))


@contextmanager
def appending(folder: Path, kind: str) -> Iterator[Callable[[Record], None]]:
    """A function that adds one record, which outlives a kill once it returns. No record, no file."""
    with ExitStack() as stack:
        file: IO[bytes] | None = None

        lock = threading.Lock()

        def append(record: Record) -> None:
            with lock:
                write(record)

        def write(record: Record) -> None:
            nonlocal file
            if file is None:
                path = folder / _FOLDERS[kind] / f"{new_id()}.jsonl"
                path.parent.mkdir(parents=True, exist_ok=True)
                file = stack.enter_context(path.open("xb"))
            file.write(_line(kind, record))
            file.flush()
            if kind != "attempt":  # an attempt can be made again for nothing, from its reply
                os.fsync(file.fileno())

        yield append
        if file is not None:
            os.fsync(file.fileno())


def add_together(folder: Path, kind: str, records: Sequence[Record]) -> None:
    """Add all of the records or, if the process is killed, none. One that names no `kind` of its own has this one."""
    path = folder / _FOLDERS[kind] / f"{new_id()}.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("xb") as file:
            file.write(b"".join(_line(kind, record) for record in records))
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _line(kind: str, record: Record) -> bytes:
    at = datetime.now(UTC).isoformat(timespec="microseconds")
    return json_line({"format": FORMAT, "kind": kind, "id": new_id(), "at": at, **record})


def warn_if_ignored(folder: Path) -> None:
    """Paid replies and decisions cannot be had again, so they belong in version control."""
    kept = [file for kind in ("reply", "decision") for file in _files(folder / _FOLDERS[kind])[:1]]
    if kept and shutil.which("git"):
        command = ["git", "-C", str(folder), "check-ignore", *map(str, kept)]
        if subprocess.run(command, capture_output=True, check=False).returncode == 0:
            log.warning(f"git ignores {folder}, which holds paid replies or decisions. Commit it, or back it up.")


def _files(folder: Path) -> list[Path]:
    return sorted(files_under(folder, ".jsonl"))


def _read_file(file: Path) -> Iterator[Record]:
    try:
        lines = decode(file.read_bytes(), is_whole=False).split("\n") if file.stat().st_size else []
    except InputError as error:
        raise TieoutError(f"The ledger file {file} cannot be read: {error}. Restore it from a backup.") from None
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            record = msgspec.json.decode(line)
        except (ValueError, RecursionError):
            if number == len(lines):
                log.warning(f"{file}:{number}: this record was cut off as it was written, and is skipped.")
                continue
            record = None
        if isinstance(record, dict) and isinstance(record.get("format"), int) and record["format"] > FORMAT:
            raise TieoutError(
                f"{file}:{number} has ledger format {record['format']}, and this tieout reads up to {FORMAT}. "
                "Upgrade tieout."
            )
        if not isinstance(record, dict) or not all(isinstance(record.get(key), str) for key in ("id", "kind", "at")):
            raise TieoutError(f"{file}:{number} is not a ledger record. Restore the file, or remove that line.")
        if key := next((key for key in _TEXTS if not isinstance(record.get(key), str | None)), None):
            raise TieoutError(f"{file}:{number}: its {key} is not text. Restore the file, or remove that line.")
        yield record
