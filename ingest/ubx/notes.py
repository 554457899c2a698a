"""Protocol notes: earlier rulings on messages that really differ between manuals."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tieout.engine.errors import InputError
from tieout.ingest.text import read_json
from tieout.ingest.ubx.loose import Loose, integer, text


@dataclass(slots=True)
class Note:
    """One ruling."""

    message: str
    protocol_version: int | None
    """The message's version. Null where the note is about every version."""
    variant: str | None
    issue: str | None
    details: str | None
    recommendation: str | None
    canonical_source: str | None
    """A short manual name, such as `F9-HPG-1.51`."""
    older_manuals: list[str]
    newer_manuals: list[str]
    original: str
    """The whole note as JSON text, so that keys unknown here are written back."""


def read_notes(path: Path) -> list[Note]:
    """The notes of a file that holds `{"notes": [...]}`, a bare list, or one note."""
    content = read_json(path)
    if isinstance(content, dict):
        keys = Loose(content)
        content = [content] if keys.get("message", "message_name") else keys.get("notes", "protocol_notes")
    if not isinstance(content, list):
        raise InputError('it holds no protocol notes (expected {"notes": [{"message": ...}]})')
    return [_note(entry, number) for number, entry in enumerate(content, 1)]


def _note(entry: Any, number: int) -> Note:
    keys = Loose(entry if isinstance(entry, dict) else {})
    message = text(keys.get("message", "message_name", "name"))
    if message is None:
        raise InputError(f'note {number} names no "message"')
    version = keys.get("protocol_version", "version")
    if text(version) is not None and integer(version) is None:
        raise InputError(f"the protocol_version of note {number} is {text(version)}, not a whole number")
    return Note(
        message=message,
        protocol_version=integer(version),
        variant=text(keys.get("variant")),
        issue=text(keys.get("issue")),
        details=text(keys.get("details")),
        recommendation=text(keys.get("recommendation")),
        canonical_source=text(keys.get("canonical_source")),
        older_manuals=_names(keys.get("older_manuals")),
        newer_manuals=_names(keys.get("newer_manuals")),
        original=json.dumps(entry),
    )


def _names(value: Any) -> list[str]:
    items = value if isinstance(value, list) else (text(value) or "").split(",")
    return [name for item in items if (name := text(item))]
