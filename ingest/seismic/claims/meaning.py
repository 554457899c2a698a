"""From a key and a value to the statements that must hold."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from tieout.ingest.seismic.claims import coordinates, figures
from tieout.ingest.seismic.claims.flags import read_truth
from tieout.ingest.seismic.claims.quantities import read_date
from tieout.ingest.seismic.claims.records import NotUnderstoodError, Statement
from tieout.ingest.seismic.claims.sharing import read_shared
from tieout.ingest.seismic.claims.vocabulary import (
    AXES,
    Key,
    attributes,
    is_open_ended,
    ordering_of,
    read_key,
    read_sharing,
    split,
    units,
)
from tieout.ingest.seismic.limits import LONGEST_VALUE

_KINDS_OF_DATA = ("survey_type", "data_type", "sample_format")
_ANY_STEP = {"processing", "step", "workflow", "process", "processes", "order", "sequence"}
_DENIAL = re.compile(
    r"(?:no|not|without)\s+(.+)|(.*?[^\s:])[\s:]+(?:(?:was )?not (?:applied|used|done|performed)|none|off)",
    re.IGNORECASE,
)
_THEN = re.compile(r"-*[-=]>|→|\s>\s|\b(?:and )?then\b|\bfollowed by\b", re.IGNORECASE)
_OF_THE_AXES = re.compile(r"\b[23][ -]?d\b|^(?:(?:pre|post)[ -]?stack|time|depth)$", re.IGNORECASE)
_SAME_AS = re.compile(r"(?:the )?(?:same as|identical to|matches)\s+(?:survey )?(.+)", re.IGNORECASE)
_FORMS: dict[str, Callable[[Key, Any], list[Statement]]] = {
    **dict.fromkeys(AXES, figures.read_axis),
    "bin": figures.read_bin,
    "shape": figures.read_shape,
    **dict.fromkeys(("nyquist_frequency", "sample_frequency"), figures.read_frequency),
    **dict.fromkeys(("origin_x origin_y", "origin_x", "origin_y"), figures.read_origin),
    "sample_bytes": figures.read_sample_size,
    "sample_bits": figures.read_sample_size,
    "crs": lambda _, value: coordinates.read_crs(_text(value)),
    "epsg_code": lambda _, value: coordinates.read_crs(_text(value)),
    "zone": lambda _, value: coordinates.read_zone(_text(value)),
    "datum": lambda _, value: coordinates.read_name("datum", _text(value)),
    "ellipsoid": lambda _, value: coordinates.read_name("ellipsoid", _text(value)),
}


def understand(key: str | Sequence[str], value: Any, validation_type: str = "all") -> list[Statement]:
    """What one value claims, under a key or a path of nested keys. There is always at least one statement.

    The type of validation is where a vague key, such as `format` or `units`, is looked up first.
    """
    path = [key] if isinstance(key, str) else list(key)
    try:
        if len(str(value)) > LONGEST_VALUE or len("".join(path)) > LONGEST_VALUE:
            raise NotUnderstoodError(f"it is longer than {LONGEST_VALUE:,} characters")
        if value is None or value in ([], {}) or not str(value).strip():
            raise NotUnderstoodError("it has no value")
        found, source = _statements(path, value, validation_type), _source(path)
        return [replace(one, source=source) for one in found] if source else found
    except NotUnderstoodError as error:
        return [Statement(problem=str(error))]


def _source(path: list[str]) -> str | None:
    named = re.search(r"\b(?:(binary|trace)|text|textual|ebcdic) header\b", " ".join(split(" ".join(path))))
    return named and f"{named[1] or 'text'} header"


def _statements(path: list[str], value: Any, validation_type: str) -> list[Statement]:
    key = read_key(path)
    if validation_type == "import_info" and key and key.words in (("format",), ("date",), ("name",), ("source",)):
        key = read_key(["import", *path]) or key
    if truth := read_truth(path, value):
        return [truth]
    if key is None and (shared := read_sharing(path[-1])) and (key := read_key([*path[:-1], shared])):
        return read_shared(key, _texts(value))
    if key is None:
        raise NotUnderstoodError(f"no rule knows the key {'.'.join(path)[:80]!r}")
    if isinstance(value, str) and (other := _SAME_AS.fullmatch(value.strip())):
        return read_shared(key, [other[1]])
    found = _read(key, value)
    for domain in {"time", "depth"} & set(key.words) if key.target.startswith("sample") else ():
        found.append(Statement("domain", domain, strength="refutes"))
    return found


def _text(value: Any) -> str:
    if isinstance(value, list | dict | bool) or value is None:
        raise NotUnderstoodError("it should be one name or number")
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()


def _texts(value: Any) -> list[str]:
    return [_text(item) for item in (value if isinstance(value, list) else [value])]


def _read(key: Key, value: Any) -> list[Statement]:
    target = key.target
    if key.words == ("filter",) and not re.search(r"\d", str(value)):
        return _read(replace(key, target="processing_step", words=("filters",), text="filter"), value)
    if key.words == ("sample",) and "sampling" in key.text:
        return figures.read_figure(replace(key, target="sample_interval"), value)
    if key.words == ("unit",) and units().get(str(value).lower(), {}).get("quantity") == "time":
        return [Statement("sample_unit", _text(value))]
    if target.startswith("input_file") and "file" in key.words and _is_of_the_vds(key, value):
        raise NotUnderstoodError("only the imported file's name and format are checked, and not the VDS file's own")
    if target == "central_meridian" and (side := re.fullmatch(r"(?i)(\d.*?)(e|w)(?:ast|est)?", str(value))):
        value = f"{'-' * (side[2].lower() == 'w')}{side[1]}"
    if target in _FORMS:
        return _FORMS[target](key, value)
    if " " in target:
        return figures.read_pair(key, value)
    if target not in attributes():
        raise NotUnderstoodError(f"no file states a {target.replace('_', ' ')}")
    is_number = re.fullmatch(r"\d+(\.0)?", str(value).strip())
    if target in ("sample_format", "sample_format_code"):
        return _format(_text(value))
    if target == "dimensionality" and not is_number:
        return [Statement("survey_type", _text(value))]
    if target == "crew" and isinstance(value, str):
        value = re.sub(r"(?i)^(?:crew|party)\W+(?=\d)", "", value)
    if target == "segy_revision":
        value = re.sub(r"(?i)^(seg[- ]?y)?\s*(rev(ision)?|v)?\.?", "", _text(value))
    kind = attributes()[target]["type"]
    if kind in ("whole", "number", "measure"):
        return figures.read_figure(key, value)
    if kind == "date":
        return [Statement(target, read_date(_text(value)))]
    if kind == "file":
        return [Statement(target, _text(value))]
    return _worded(key, _texts(value))


def _is_of_the_vds(key: Key, value: Any) -> bool:
    return not {"input", "source", "import"} & set(key.words) and str(value).lower().endswith("vds")


def _format(text: str) -> list[Statement]:
    """A code, a description, or both."""
    match = re.fullmatch(r"(?i)(?:format |code )*(\d+)(?:\s*[(=:](.+?)\)?)?", text)
    if match:
        code, words = match[1], match[2]
    elif match := re.fullmatch(r"(?i)(.+?)\s*\((?:format |code )+(\d+)\)", text):
        code, words = match[2], match[1]
    elif re.fullmatch(r"(?i)seg[- ]?[yd]", text):
        return [Statement("input_file_format", text)]
    else:
        return [Statement("sample_format", text)]
    described = [Statement("sample_format", words)] if words else []
    return [Statement("sample_format_code", number=float(code[:18])), *described]


def _worded(key: Key, texts: list[str]) -> list[Statement]:
    target, is_chain = key.target, any(map(_THEN.search, texts))
    if target in ("processing_step", "area"):
        parts = [part.strip() for text in texts for piece in _THEN.split(text) for part in re.split("[,;]", piece)]
        texts = list(filter(None, parts)) or texts
    found = [Statement(target, text, strength="confirms" if is_open_ended(key) else "decides") for text in texts]
    if target == "processing_step":
        kind = "" if _ANY_STEP & set(key.words) else re.sub(r"\b(type|method|applied|used)\b", "", key.text)
        ordering = "stated" if is_chain else ordering_of(key)
        return [replace(_step(one, kind), ordering=ordering if len(found) > 1 else None) for one in found]
    if target == "area":  # the later parts are wider, and a header seldom names them all
        found[0] = replace(found[0], place_kind=" ".join(key.words) if is_open_ended(key) else None)
        named = [replace(one, attribute="survey_name", strength="confirms", option=1) for one in found]
        return [found[0], *(replace(one, strength="confirms") for one in found[1:]), *named]
    if len(found) == 1 and target in ("survey_type", "data_type"):
        kinds = [replace(found[0], attribute=name, option=at) for at, name in enumerate(_KINDS_OF_DATA)]
        measured = dict.fromkeys(_OF_THE_AXES.findall(texts[0]))  # the axes outrank the header's word for the product
        return kinds + [Statement("survey_type", word, option=1, strength="refutes") for word in measured]
    return found


def _step(statement: Statement, kind: str) -> Statement:
    """Under a key such as `demultiple`, the step must be of that kind."""
    denial = _DENIAL.fullmatch(statement.text or "")
    text = (denial[1] or denial[2]) if denial else statement.text
    return replace(statement, text=f"{text} {kind}".strip(), negated=bool(denial))
