"""Claim files and calls, as claims whose inner values are each understood."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from tieout.engine.errors import InputError
from tieout.engine.files import decode
from tieout.ingest.seismic.claims.meaning import understand
from tieout.ingest.seismic.claims.records import Claim, Part
from tieout.ingest.seismic.claims.vocabulary import read_key

MOST_LEVELS = 8
"""Of objects and lists inside one another."""
MOST_VALUES = 500
"""In one call or one line."""
_TYPES = ("all", "segy_header", "crs", "dimensions", "import_info", "discover")


class _Pairs(dict[str, Any]):
    """A JSON object that keeps every pair, also where a key is used twice."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def read_claims(path: Path) -> list[Claim]:
    """One claim for each line that is not blank. A broken line is a claim with a `failure`."""
    text = decode(path.read_bytes())
    if "\0" in text.rstrip("\0") and not text.lstrip().startswith("{"):
        raise InputError("it is not text")
    lines = (line.strip().strip("\ufeff\x1a") for line in text.split("\n"))
    return [_read_line(number, line) for number, line in enumerate(lines, 1) if line]


def call_claim(survey_id: str, claimed_metadata: Mapping[str, Any], validation_type: str = "all") -> Claim:
    """A call, as if it were the one line of a file."""
    return _claim(1, {"survey_id": survey_id, "claimed_metadata": claimed_metadata, "validation_type": validation_type})


def _read_line(number: int, line: str) -> Claim:
    try:
        given = json.loads(line, object_pairs_hook=_Pairs)
    except json.JSONDecodeError as error:
        return Claim(number, failure=f"it is not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})")
    except (ValueError, RecursionError):
        return Claim(number, failure="it holds a number that is too long, or is nested too deeply")
    if not isinstance(given, _Pairs):
        return Claim(number, failure="it is not a JSON object")
    if len(given.pairs) > len(given):
        return Claim(number, failure="it gives one field twice")
    return _claim(number, given)


def _claim(number: int, given: Mapping[str, Any]) -> Claim:
    name, survey_id = (_name(given.get(field)) for field in ("id", "survey_id"))
    kind = given.get("validation_type") or "all"
    try:
        if survey_id is None:
            raise InputError("it has no survey_id")
        if kind not in _TYPES:
            raise InputError(f"its validation_type is not one of {', '.join(_TYPES)}")
        key, value, pairs = _content(given)
        _require_shallow(value, MOST_LEVELS)
        values = [inner for outer, item in pairs for inner in _inner_values([outer], item)]
        if len(values) > MOST_VALUES:
            raise InputError(f"it claims {len(values):,} values, and the most at once is {MOST_VALUES}")
    except InputError as error:
        return Claim(number, name, survey_id, failure=str(error))
    parts = [Part(".".join(path), _json(item), understand(path, _plain(item), kind)) for path, item in values]
    return Claim(number, name, survey_id, key, _clean(value) if isinstance(value, str) else _json(value), kind, parts)


def _content(given: Mapping[str, Any]) -> tuple[str, Any, list[tuple[str, Any]]]:
    """The key and the value to show, and the outermost claims."""
    metadata, key = given.get("claimed_metadata"), _name(given.get("claim_key"))
    if metadata is not None and key is not None:
        raise InputError("it has both claim_key and claimed_metadata; give one")
    if key is not None and "claimed_value" in given:
        return key, given["claimed_value"], [(key, given["claimed_value"])]
    if isinstance(metadata, Mapping) and metadata:
        return ", ".join(key for key, _ in _pairs(metadata)), metadata, _pairs(metadata)
    raise InputError("it needs claim_key and claimed_value, or claimed_metadata with at least one key")


def _require_shallow(value: Any, levels: int) -> None:
    if isinstance(value, Mapping | list | tuple):
        if not levels:
            raise InputError(f"it is nested more than {MOST_LEVELS} levels deep")
        for item in [item for _, item in _pairs(value)] if isinstance(value, Mapping) else value:
            _require_shallow(item, levels - 1)


def _pairs(value: Mapping[Any, Any]) -> list[tuple[str, Any]]:
    return [(_clean(key), item) for key, item in (value.pairs if isinstance(value, _Pairs) else value.items())]


def _inner_values(path: list[str], value: Any) -> Iterator[tuple[list[str], Any]]:
    """A `unit` beside numbers is their unit, and no claim of its own."""
    if isinstance(value, list) and value and all(map(_is_named, value)):
        for item in value:
            yield from _inner_values([*path, _clean(item["name"])], _Pairs([p for p in _pairs(item) if p[0] != "name"]))
        return
    if not isinstance(value, Mapping) or not value:
        yield path, value
        return
    pairs = _pairs(value)
    unit = [item for key, item in pairs if key.lower() in ("unit", "units") and isinstance(item, str)]
    measured = [key for key, item in pairs if unit and _is_measured(path, key, item)]
    for key, item in pairs:
        if key in measured:
            yield [*path, key], [f"{one} {unit[0]}" for one in item] if isinstance(item, list) else f"{item} {unit[0]}"
        elif not (measured and len(unit) == 1 and key.lower() in ("unit", "units")):
            yield from _inner_values([*path, key], item)


def _is_named(item: Any) -> bool:
    """Such as one of a list of axes."""
    return isinstance(item, Mapping) and isinstance(item.get("name"), str) and len(item) > 1


def _is_measured(path: list[str], key: str, item: Any) -> bool:
    known = read_key([*path, key])
    items = item if isinstance(item, list) and item else [item]
    return bool(known and known.takes_unit) and all(re.fullmatch(r"-?[\d.]+", str(one)) for one in items)


def _name(value: Any) -> str | None:
    return (_clean(value).strip() or None) if isinstance(value, str | int | float) else None


def _clean(value: object) -> str:
    """Text that can be stored: half of a surrogate pair cannot."""
    return str(value).encode("utf-8", "backslashreplace").decode().replace("\0", "\\0")


def _plain(value: Any) -> Any:
    """Only what JSON can hold."""
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in _pairs(value)}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if value is None or isinstance(value, int) or (isinstance(value, float) and value - value == 0):
        return value
    return _clean(value)


def _json(value: Any) -> str:
    return json.dumps(_plain(value), ensure_ascii=False)
