"""Keys and values as LLMs write them: in any letter case, with numbers as text and `N/A` for nothing."""

import json
import math
import re
from functools import lru_cache
from typing import Any

LARGEST = 2**31 - 1
"""No offset, size or id is larger, and SQL can multiply two of them without overflow."""

_WHOLE = re.compile(r"([+-]?)(?:0x([0-9a-f]{1,8})|([0-9]{1,10})(?:\.0*)?)", re.IGNORECASE)
_NOTHING = frozenset({"", "-", "–", "—", "null", "none", "n/a", "nan"})


@lru_cache(maxsize=4096)
def fold(key: str) -> str:
    """One spelling for `byte_offset`, `byteOffset` and `Byte offset`."""
    return "".join(filter(str.isalnum, key)).lower()


class _Shape(dict[tuple[str, ...], list[str]]):
    """For all objects with the same keys: which of those keys spell the names that are asked for."""

    def __init__(self, keys: tuple[str, ...]) -> None:
        self._keys = keys

    def __missing__(self, names: tuple[str, ...]) -> list[str]:
        self[names] = [key for name in names for key in self._keys if fold(key) == fold(name)]
        return self[names]


_shape = lru_cache(maxsize=1024)(_Shape)


class Loose:
    """A JSON object whose keys are found in any spelling."""

    __slots__ = ("_shape", "_values")

    def __init__(self, values: dict[str, Any]) -> None:
        self._values = values
        self._shape = _shape(tuple(values))

    def get(self, *names: str) -> Any:
        """The value under the first of the names that has one, or None."""
        for key in self._shape[names]:
            if (value := self._values[key]) is not None:
                return value
        return None


def text(value: Any) -> str | None:
    """Any value as trimmed text, or None where it is blank."""
    if value is None:
        return None
    if isinstance(value, str):
        return value.strip() or None
    return str(value) if type(value) is int else json.dumps(value)


def stated(value: Any) -> str | None:
    """Like `text`, and None for a placeholder such as `-` or `N/A`."""
    written = text(value)
    return None if written is None or written.lower() in _NOTHING else written


def integer(value: Any) -> int | None:
    """A whole number from `12`, `12.0`, `"12"` or `"0x0C"`."""
    if value is None:
        return None
    if type(value) is not int:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        elif isinstance(value, str) and (match := _WHOLE.fullmatch(value.strip())):
            sign, hexadecimal, decimal = match.groups()
            value = int(sign + hexadecimal, 16) if hexadecimal else int(sign + decimal)
        else:
            return None
    return value if -LARGEST <= value <= LARGEST else None


def number(value: Any) -> float | None:
    """A finite number from a JSON number or its text."""
    try:
        result = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return result if math.isfinite(result) and not isinstance(value, bool) else None


def flag(value: Any) -> bool:
    """True for `true`, `1`, `"true"` and `"yes"`."""
    return value is not None and str(value).strip().lower() in {"true", "yes", "1", "1.0"}


def named_items(value: Any, what: str, problems: list[str]) -> list[dict[str, Any]]:
    """The objects of a list, or of an object keyed by their names. Anything else is added to `problems`."""
    if not value:
        return []
    if isinstance(value, dict):
        if any(fold(key) == "name" and isinstance(item, str) for key, item in value.items()):
            return [value]
        value = [{"name": key, **item} if isinstance(item, dict) else item for key, item in value.items()]
    if not isinstance(value, list):
        if stated(value) is not None:
            problems.append(f"The {what} are given as {excerpt(value)}, not as a list.")
        return []
    items = [item for item in value if type(item) is dict]
    if len(items) < len(value):
        problems.extend(f"One of the {what} is {excerpt(v)}, not an object." for v in value if type(v) is not dict)
    return items


def excerpt(value: Any) -> str:
    """The start of a value's JSON, for a message."""
    written = json.dumps(value, ensure_ascii=False)
    return written if len(written) <= 80 else written[:79] + "…"
