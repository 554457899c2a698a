"""Claim files and calls, as claims whose inner values are each understood."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import islice, starmap
from pathlib import Path
from typing import Any, Literal, get_args

from tieout.engine.errors import InputError
from tieout.engine.files import decode
from tieout.ingest.seismic.claims.meaning import search_words, understand
from tieout.ingest.seismic.claims.points import place_among
from tieout.ingest.seismic.claims.ranking import read_key
from tieout.ingest.seismic.claims.records import Claim, Part, Statement
from tieout.ingest.seismic.limits import (
    LONGEST_VALUE,
    MOST_CHARACTERS,
    MOST_OTHER_SURVEYS,
    MOST_STATEMENTS,
    MOST_VALUES,
    MOST_VALUES_IN_FILE,
    few_values,
    require_short,
    require_small,
)

ValidationType = Literal["all", "segy_header", "crs", "dimensions", "import_info", "discover"]
_TYPES = get_args(ValidationType)
_LONGEST_DOCUMENT = 10 * MOST_CHARACTERS
_LONGEST_UNIT = 40


class _Pairs(dict[str, Any]):
    """A JSON object that keeps every pair, also where a key is used twice."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def read_claims(path: Path) -> list[Claim]:
    """One claim for each line that is not blank, or each item of a JSON array. A broken one has a `failure`."""
    text = decode(path.read_bytes())
    if "\0" in text.rstrip("\0") and not text.lstrip().startswith("{"):
        raise InputError("it is not text")
    if next(islice(re.finditer(r"\S.*", text), MOST_VALUES_IN_FILE, None), None):
        raise InputError(f"it has more than {MOST_VALUES_IN_FILE:,} lines; split it")
    claims, values = [], 0
    for claim in _read_document(text) or _read_lines(text):
        claims.append(claim)
        # Five statements cost about as much as a line of its own.
        if (values := values + max(1, len(claim.parts), len(_statements(claim.parts)) // 5)) > MOST_VALUES_IN_FILE:
            raise InputError(f"it claims more than {MOST_VALUES_IN_FILE:,} values; split it")
    if not claims:
        raise InputError("it holds no claim")
    return claims


def _read_document(text: str) -> Iterator[Claim] | None:
    """A file that is one array of objects, or one object on several lines. The claims are numbered from 1."""
    if len(text) > _LONGEST_DOCUMENT or not re.match(r"\s*(?:\[\s*[{\]]|\{.*\n\s*[^\s{])", text):
        return None
    try:
        whole = json.loads(text, object_pairs_hook=_Pairs)
    except (ValueError, RecursionError):
        return None
    return starmap(_read_object, enumerate(whole if isinstance(whole, list) else [whole], 1))


def _read_lines(text: str) -> Iterator[Claim]:
    number, counted = 1, 0
    for found in re.finditer(r"\S.*", text):
        number, counted = number + text.count("\n", counted, found.start()), found.start()
        if line := found[0].strip().strip("\ufeff\x1a"):
            yield _read_line(number, line)


def call_claim(survey_id: str, claimed_metadata: Mapping[str, Any], validation_type: str = "all") -> Claim:
    """A call, as if it were the one line of a file."""
    return _claim(1, {"survey_id": survey_id, "claimed_metadata": claimed_metadata, "validation_type": validation_type})


def _read_line(number: int, line: str) -> Claim:
    try:
        require_short(len(line))
        given = json.loads(line, object_pairs_hook=_Pairs)
    except InputError as error:
        return Claim(number, failure=str(error))
    except json.JSONDecodeError as error:
        return Claim(number, failure=f"it is not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})")
    except (ValueError, RecursionError):
        return Claim(number, failure="it holds a number that is too long, or is nested too deeply")
    return _read_object(number, given)


def _read_object(number: int, given: Any) -> Claim:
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
        parts = _parts(few_values(inner for outer, item in pairs for inner in _inner_values([outer], item)), kind)
    except InputError as error:
        return Claim(number, name, survey_id, failure=str(error))
    return Claim(number, name, survey_id, key, _clean(value) if isinstance(value, str) else _json(value), kind, parts)


def _parts(values: list[tuple[list[str], Any]], kind: str) -> list[Part]:
    parts, count = [], 0
    for path, item in values:
        parts.append(Part(".".join(path), _json(item), understand(path, _plain(item), kind), search_words(path)))
        if (count := count + len(parts[-1].statements)) > MOST_STATEMENTS:
            raise InputError(f"its values list more than {MOST_STATEMENTS:,} things to compare, the most at once")
    if len({one.other_survey_id for one in _statements(parts)} - {None}) > MOST_OTHER_SURVEYS:
        raise InputError(f"it names more than {MOST_OTHER_SURVEYS} other surveys, the most at once")
    return parts


def _statements(parts: list[Part]) -> list[Statement]:
    return [statement for part in parts for statement in part.statements]


def _content(given: Mapping[str, Any]) -> tuple[str, Any, list[tuple[str, Any]]]:
    """The key and the value to show, and the outermost claims."""
    metadata, key = given.get("claimed_metadata"), _name(given.get("claim_key"))
    if metadata is not None and key is not None:
        raise InputError("it has both claim_key and claimed_metadata; give one")
    if key is not None and "claimed_value" in given:
        require_small(given["claimed_value"], key)
        return key, given["claimed_value"], [(key, _in_unit(key, given["claimed_value"], given))]
    if isinstance(metadata, Mapping) and metadata:
        require_small(metadata)
        return ", ".join(key for key, _ in _pairs(metadata)), metadata, _pairs(metadata)
    raise InputError("it needs claim_key and claimed_value, or claimed_metadata with at least one key")


def _in_unit(key: str, value: Any, line: Mapping[str, Any]) -> Any:
    """The value, in the `unit` that its line gives beside it."""
    unit = _name(line.get("unit") or line.get("units"))
    if unit and len(unit) > _LONGEST_UNIT:
        raise InputError(f"its unit is longer than {_LONGEST_UNIT} characters")
    if unit and isinstance(value, Mapping) and not {"unit", "units"} & set(value):
        return _Pairs([*_pairs(value), ("unit", unit)])
    return _measured(value, unit) if unit and _is_measured([], key, value) else value


def _measured(item: Any, unit: str) -> Any:
    return [f"{one} {unit}" for one in item] if isinstance(item, list) else f"{item} {unit}"


def _pairs(value: Mapping[Any, Any]) -> list[tuple[str, Any]]:
    return [(_clean(key), item) for key, item in (value.pairs if isinstance(value, _Pairs) else value.items())]


def _inner_values(path: list[str], value: Any) -> Iterator[tuple[list[str], Any]]:
    """A `unit` beside numbers is their unit, and line numbers beside coordinates are their place: no claims."""
    if isinstance(value, list) and value and all(map(_is_named, value)):
        for item in value:
            yield from _inner_values([*path, _clean(item["name"])], _Pairs([p for p in _pairs(item) if p[0] != "name"]))
        return
    if not isinstance(value, Mapping) or not value:
        yield path, value
        return
    pairs = _pairs(value)
    if place := place_among(path, pairs):
        path, pairs = [*path, ", ".join(f"{key} {item}" for key, item in place)], [p for p in pairs if p not in place]
    unit = [item for key, item in pairs if key.lower() in ("unit", "units") and isinstance(item, str)]
    has_unit = unit and len(unit[0]) <= _LONGEST_UNIT and len(pairs) <= MOST_VALUES + 1
    measured = [key for key, item in pairs if has_unit and _is_measured(path, key, item)]
    for key, item in pairs:
        if key in measured:
            yield [*path, key], _measured(item, unit[0])
        elif not (measured and len(unit) == 1 and key.lower() in ("unit", "units")):
            yield from _inner_values([*path, key], item)


def _is_named(item: Any) -> bool:
    """Such as one of a list of axes."""
    return isinstance(item, Mapping) and isinstance(item.get("name"), str) and len(item) > 1


def _is_measured(path: list[str], key: str, item: Any) -> bool:
    known = read_key([*path, key])
    items = item if isinstance(item, list) and 0 < len(item) <= LONGEST_VALUE else [item]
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
