"""Text and JSON files, as people save them."""

import codecs
import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import orjson

from tieout.engine.errors import InputError
from tieout.engine.files import decode

MOST_LEVELS = 100
"""Arrays and objects within one another."""

_SPARE_LEVELS = 1024 - MOST_LEVELS
"""orjson's own limit is fixed at 1024."""
_SHORT = 20_000
_STRING_OR_BRACKET = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?|(?P<opens>[\[{])|(?P<closes>[\]}])', re.DOTALL)


def read_text(path: Path) -> str:
    """The file's text with `\\n` line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    return decode(path.read_bytes())


def read_json(path: Path) -> Any:
    """The file's one JSON value."""
    data = path.read_bytes()
    with suppress(ValueError):
        return _parse_strictly(data.removeprefix(codecs.BOM_UTF8))
    return parse_json(decode(data))


def parse_json(text: str) -> Any:
    """Parse leniently (a Markdown fence around it, NaN, raw line breaks in strings), or say where it is broken."""
    if text.lstrip().startswith("```"):
        text = re.sub(r"```[A-Za-z]*", "", text, count=1).rstrip().removesuffix("```")
    if not text.strip():
        raise InputError("it is empty")
    _require_shallow(text)
    try:
        value = json.loads(text, strict=False)
        if re.search(r"\\u[dD][89a-fA-F]", text):  # half of a surrogate pair cannot be stored as UTF-8
            value = json.loads(json.dumps(value, ensure_ascii=False).encode("utf-8", "replace"))
        return value
    except json.JSONDecodeError as error:
        raise InputError(f"it is not valid JSON ({error.msg}: line {error.lineno}, column {error.colno})") from None
    except ValueError as error:
        raise InputError(f"it is not valid JSON ({error})") from None


def _parse_strictly(data: bytes) -> Any:
    """Arrays around the value use up orjson's spare levels, so that it applies our limit with no second pass."""
    spare = _SPARE_LEVELS
    if data.count(b"[", 0, _SHORT) + data.count(b"{", 0, _SHORT) <= MOST_LEVELS and len(data) <= _SHORT:
        spare = 0  # it has too few brackets to pass the limit
    value = orjson.loads(b"".join((b"[" * spare, data, b"]" * spare)))
    for _ in range(spare):
        [value] = value  # a ValueError, unless the data was exactly one value
    return value


def _require_shallow(text: str) -> None:
    level = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        level += (token.lastgroup == "opens") - (token.lastgroup == "closes")
        if level > MOST_LEVELS:
            raise InputError(f"its JSON is nested too deeply: the limit is {MOST_LEVELS} levels")
