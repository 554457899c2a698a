"""From a key and a value to the statements that must hold. The key's words and the value's form decide together."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from tieout.ingest.seismic.claims.figures import counts_another
from tieout.ingest.seismic.claims.flags import read_truth
from tieout.ingest.seismic.claims.labelled import read_bytes, read_entry
from tieout.ingest.seismic.claims.points import read_point
from tieout.ingest.seismic.claims.quantities import read_quantities
from tieout.ingest.seismic.claims.ranking import closest_targets, is_rival, rank_keys, read_key, without_unit
from tieout.ingest.seismic.claims.records import NotUnderstoodError, Statement, all_of
from tieout.ingest.seismic.claims.sharing import read_shared
from tieout.ingest.seismic.claims.steps import read_place_in_history
from tieout.ingest.seismic.claims.value_words import (
    Clause,
    implied_words,
    is_date,
    is_file_name,
    quantity_of,
    read_clauses,
)
from tieout.ingest.seismic.claims.values import as_texts, read_value
from tieout.ingest.seismic.claims.vocabulary import (
    AXES,
    COUPLES,
    Key,
    attributes,
    is_group,
    read_choice,
    read_sharing,
    words_of,
)
from tieout.ingest.seismic.key_words import spellings_of, split, word_set
from tieout.ingest.seismic.limits import LONGEST_VALUE

_SAME_AS = re.compile(r"(?:the )?(?:same as|identical to|matches)\s+(?:survey )?(.+)", re.IGNORECASE)
_TIME_OR_LENGTH = ("sample_interval", "sample_min", "sample_max", "record_length")
_MAY_BE_FIGURES = (
    "line_name",
    "crew",
    "survey_name",
    "area",
    "instrument",
    "receiver_type",
    "sample_format",
    "sample_unit",
)
_GENERAL = {
    "range",
    "line",
    "grid",
    "geometry",
    "dimension",
    "size",
    "number",
    "coordinate",
    "bounding",
    "box",
    "location",
}
_MOST_SEARCH_WORDS, _LONGEST_REMEMBERED = 6, 300


def understand(key: str | Sequence[str], value: Any, validation_type: str = "all") -> list[Statement]:
    """What one value claims, under a key or a path of nested keys. There is always at least one statement.

    The type of validation is where a vague key, such as `format` or `units`, is looked up first.
    """
    path = (key,) if isinstance(key, str) else tuple(key)
    is_short = isinstance(value, str | int | float) and len(f"{path}{value}") <= _LONGEST_REMEMBERED
    return list((_understand if is_short else _understand.__wrapped__)(path, value, validation_type))


@lru_cache(maxsize=4096, typed=True)
def _understand(keys: Sequence[str], value: Any, validation_type: str) -> list[Statement]:
    path = list(keys)
    try:
        if len(str(value)) > LONGEST_VALUE or len("".join(path)) > LONGEST_VALUE:
            raise NotUnderstoodError(f"it is longer than {LONGEST_VALUE:,} characters")
        if value is None or value in ([], {}) or not str(value).strip():
            raise NotUnderstoodError("it has no value")
        found, source = _statements(path, value, validation_type), _source(path)
        is_placed = any(one.attribute and one.attribute.endswith("_byte") for one in found)
        return [replace(one, source=source) for one in found] if source and not is_placed else found
    except NotUnderstoodError as error:
        return [Statement(problem=str(error))]


def search_words(path: Sequence[str]) -> list[str]:
    """The words by which to find the cards that may speak of a key."""
    written, _ = list(without_unit(split(" ".join(path[-2:])[:LONGEST_VALUE])))[-1]
    words = words_of(written)
    telling = words - word_set("neutral")
    return [spellings_of(word) for word in sorted(telling or words)[:_MOST_SEARCH_WORDS]]


def _source(path: list[str]) -> str | None:
    named = re.search(r"\b(?:(binary|trace)|text|textual|ebcdic) header\b", " ".join(split(" ".join(path))))
    return named and f"{named[1] or 'text'} header"


def _statements(path: list[str], value: Any, validation_type: str) -> list[Statement]:
    key = read_key(path)
    if validation_type == "import_info" and key and key.words in (("format",), ("date",), ("name",), ("source",)):
        path = ["import", *path] if read_key(["import", *path]) else path
    is_other = key and key.cost == 0 and key.target != "processing_step"
    if not is_other and (found := read_place_in_history(path, value)):
        return found
    if truth := read_truth(path, value):
        return [truth]
    if key is None and (choice := read_choice(path[-1])):
        path = [*path[:-1], choice]
    if key is None and (shared := read_sharing(path[-1])) and (key := read_key([*path[:-1], shared])):
        return read_shared(key, as_texts(value))
    if key and isinstance(value, str) and (other := _SAME_AS.fullmatch(value.strip())):
        return read_shared(key, [other[1]])
    if found := read_point(path, value) or read_bytes(path, value):
        return found
    try:
        return _best(path, value)
    except NotUnderstoodError as error:
        with suppress(NotUnderstoodError):
            return _in_clauses(path, read_clauses(value))
        return read_entry(path, value, str(error))


def _best(path: list[str], value: Any, noun: str = "") -> list[Statement]:
    """The cheapest meaning that suits the value, if no other is within the margin."""
    keys, name = rank_keys(path, implied_words(value)), ".".join(path)[:80]
    suited = _suited([key for key in keys if not counts_another(key.target, noun)], value)
    if (first := next(suited, None)) is None:
        if keys and keys[0].cost == 0:
            read_value(keys[0], value)  # which says what is wrong with the value
        closest = ", ".join(closest_targets(path))
        problem = f"its value does not suit the key {name!r}" if keys else f"no rule knows the key {name!r}"
        raise NotUnderstoodError(problem + f". The closest attributes are {closest}" * bool(closest))
    for other, found in suited if first[0].cost else ():
        if is_rival(first[0], other) and found != first[1]:
            raise NotUnderstoodError(f"{name!r} may mean {first[0].target} or {other.target}; use one of those")
    return first[1]


def _suited(keys: Sequence[Key], value: Any) -> Iterator[tuple[Key, list[Statement]]]:
    for key in keys:
        with suppress(NotUnderstoodError):
            found = read_value(key, value)
            if _suits(key, found[0], value):
                yield key, found


def _suits(key: Key, statement: Statement, value: Any) -> bool:
    """Whether the value has the form of the attribute: a length is no frequency, and a measurement no name."""
    name = statement.attribute or ""
    kind = attributes()[name]
    if statement.number is not None and key.cost and is_date(value) and not str(value).isdigit():
        return False
    if name == "scale_factor":  # that of a projection is near 1
        return 0.5 < (statement.number or 0) < 2 and not statement.unit
    if statement.number is not None:
        quantities = {"time", "length"} if name in _TIME_OR_LENGTH else {quantity_of(kind["unit"]) or "length"}
        return not statement.unit or quantity_of(statement.unit) in quantities
    if kind["type"] == "file":
        return key.cost == 0 or is_file_name(value)
    if kind["type"] in ("date", "code") or key.target != name:
        return True
    with suppress(NotUnderstoodError):
        figures = read_quantities(value, key.unit)
        return (name in _MAY_BE_FIGURES and not figures[0].unit) or name == "state_plane_zone"
    return True


def _in_clauses(path: list[str], clauses: Sequence[Clause]) -> list[Statement]:
    """A value with words of its own, such as `IL 1 to 5, XL 10 to 11`. They are read as a part of the key."""
    if not clauses or not clauses[0].figures:
        raise NotUnderstoodError("it holds no number")
    found = [_clause(path, clauses[0], True)]
    for clause in clauses[1:]:
        try:
            found.append(_clause(path, clause, False))
        except NotUnderstoodError:
            remark = f"{clause.before} {clause.figures} {clause.after}".strip()
            found.append([Statement(problem=f"no rule knows what {remark[:60]!r} adds")])
    return all_of(found) if len(found) > 1 else found[0]


def _clause(path: list[str], clause: Clause, is_first: bool) -> list[Statement]:
    """A clause stands alone only under a general key, or as a remark on one that was understood."""
    written, unit = list(without_unit(split(path[-1])))[-1]
    words = words_of(written) - word_set("neutral")
    if not clause.figures:  # it adds nothing if the key would mean the same with its words
        plain, longer = read_key(path), read_key([*path[:-1], f"{clause.label} {path[-1]}"])
        if (
            plain
            and longer
            and plain.target == longer.target
            and not {"time", "depth"} & set(longer.words) - set(plain.words)
        ):
            return []
        if not (plain and plain.target.startswith(("sample", "record_length"))):
            raise NotUnderstoodError("its words do not suit its key")
        return [Statement("domain", _domain(clause.label))]
    own = " ".join(word for word in written if not any(both <= words and words_of([word]) & both for both in COUPLES))
    is_general = words.difference(_GENERAL, *(both for both in COUPLES if both <= words)) == set()
    keys = [f"{' '.join(written)} {clause.label}", f"{own} {clause.label}"]
    if clause.label and (not is_first or (is_general and all(map(is_group, path[:-1])))):
        axis = " ".join(words & set(AXES)) if not words_of(split(clause.label)) & set(AXES) else ""
        keys += [f"{axis} {clause.label}", clause.label]
    for key in dict.fromkeys(keys):
        with suppress(NotUnderstoodError):
            found = _best([*path[:-1], f"{key} {unit or ''}"], clause.figures, clause.after)
            if found[0].number is not None:
                # A bare figure in brackets may be the same in another unit, or something else.
                is_bare = not (is_first or clause.label)
                return [
                    replace(one, strength="confirms") if is_bare and one.strength == "decides" else one for one in found
                ]
    raise NotUnderstoodError("its words do not suit its key")


def _domain(text: str) -> str:
    words = words_of(split(text)) - {"domain"}
    if words not in ({"time"}, {"depth"}):
        raise NotUnderstoodError("it names no domain")
    return min(words)
