"""Text and JSON files, as people save them."""

import codecs
import json
import re
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from tieout.engine.errors import InputError
from tieout.engine.files import decode

MOST_LEVELS = 100
"""Arrays and objects within one another."""

_FENCED = re.compile(r"^```(?:json\w*)?\s*\n(.*?)^```", re.DOTALL | re.MULTILINE | re.IGNORECASE)
_ESCAPE = re.compile(rb"\\.", re.DOTALL)
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
"""As signed bytes, a bracket that opens is 1 and one that closes is -1."""
_NO_QUOTE_OR_BRACKET = bytes(byte for byte in range(256) if byte not in b'"[{]}')


class Entry(NamedTuple):
    """One value, with its line in a file that has several. A line that cannot be read has a `problem`."""

    data: Any
    line: int | None = None
    problem: str | None = None


def read_text(path: Path) -> str:
    """The file's text with `\\n` line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    return decode(path.read_bytes())


def read_json(path: Path) -> Any:
    """The file's one JSON value. What is not strict JSON in UTF-8 goes to `parse_json`."""
    data = path.read_bytes()
    if _levels(data) <= MOST_LEVELS:
        with suppress(ValueError):
            return msgspec.json.decode(data.removeprefix(codecs.BOM_UTF8))
    return parse_json(decode(data))


def parse_answer(text: str) -> Any:
    """JSON, which may be in a code fence among an LLM's other words."""
    fenced = _FENCED.findall(text) if not text.lstrip().startswith(("{", "[")) else []
    return parse_json(fenced[0] if len(fenced) == 1 else text)


def parse_json_lines(text: str) -> list[Entry]:
    """One bad line costs only itself. The file may also be one array of what would be its lines."""
    with suppress(InputError):
        if isinstance(whole := parse_json(text), list) and whole and all(isinstance(each, dict) for each in whole):
            return [Entry(each, number) for number, each in enumerate(whole, 1)]
    entries = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and not line.startswith("```"):
            try:
                entries.append(Entry(parse_json(line), number))
            except InputError as error:
                entries.append(Entry(None, number, str(error)))
    return entries


def parse_json(text: str) -> Any:
    """Parse leniently (a Markdown fence around it, NaN, raw line breaks in strings), or say where it is broken."""
    if text.lstrip().startswith("```"):
        text = re.sub(r"```[A-Za-z]*", "", text, count=1).rstrip().removesuffix("```")
    if not text.strip():
        raise InputError("it is empty")
    if _levels(text.encode("utf-8", "replace")) > MOST_LEVELS:
        raise InputError(f"its JSON is nested too deeply: the limit is {MOST_LEVELS} levels")
    try:
        value = json.loads(text, strict=False)
        if re.search(r"\\u[dD][89a-fA-F]", text):  # half of a surrogate pair cannot be stored as UTF-8
            value = json.loads(json.dumps(value, ensure_ascii=False).encode("utf-8", "replace"))
        return value
    except json.JSONDecodeError as error:
        raise InputError(f"it is not valid JSON ({error.msg}: line {error.lineno}, column {error.colno})") from None
    except ValueError as error:
        raise InputError(f"it is not valid JSON ({error})") from None


def _levels(data: bytes) -> int:
    """How deep the brackets outside strings go, whether or not it is valid JSON."""
    marks = _ESCAPE.sub(b"", data).translate(_STEPS, _NO_QUOTE_OR_BRACKET)
    steps = b"".join(marks.replace(b'""', b"").split(b'"')[::2])
    return max(accumulate(memoryview(steps).cast("b")), default=0)
