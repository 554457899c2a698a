"""Text and JSON files, as people save them."""

import codecs
import json
import re
from pathlib import Path
from typing import Any

import orjson

from tieout.engine.errors import InputError
from tieout.engine.files import decode


def read_text(path: Path) -> str:
    """The file's text with `\\n` line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    return decode(path.read_bytes())


def read_json(path: Path) -> Any:
    """The file's one JSON value."""
    data = path.read_bytes()
    try:
        return orjson.loads(data.removeprefix(codecs.BOM_UTF8))
    except orjson.JSONDecodeError:
        return parse_json(decode(data))


def parse_json(text: str) -> Any:
    """Parse leniently (a Markdown fence around it, NaN, raw line breaks in strings), or say where it is broken."""
    if text.lstrip().startswith("```"):
        text = re.sub(r"```[A-Za-z]*", "", text, count=1).rstrip().removesuffix("```")
    if not text.strip():
        raise InputError("it is empty")
    try:
        value = json.loads(text, strict=False)
        if re.search(r"\\u[dD][89a-fA-F]", text):  # half of a surrogate pair cannot be stored as UTF-8
            value = json.loads(json.dumps(value, ensure_ascii=False).encode("utf-8", "replace"))
        return value
    except json.JSONDecodeError as error:
        raise InputError(f"it is not valid JSON ({error.msg}: line {error.lineno}, column {error.colno})") from None
    except RecursionError:
        raise InputError("its JSON is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"it is not valid JSON ({error})") from None
