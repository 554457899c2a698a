"""What a value claims, once its key is known."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tieout.ingest.seismic.claims import coordinates, figures
from tieout.ingest.seismic.claims.quantities import has_wrong_weekday, read_date
from tieout.ingest.seismic.claims.records import NotUnderstoodError, Statement
from tieout.ingest.seismic.claims.steps import read_steps
from tieout.ingest.seismic.claims.vocabulary import AXES, Key, attributes, place_kind, units

_KINDS_OF_DATA = ("survey_type", "data_type", "sample_format")
_OF_THE_AXES = re.compile(r"\b[23][ -]?d\b|^(?:(?:pre|post)[ -]?stack|time|depth)$", re.IGNORECASE)
_FORMAT_CODE = re.compile(r"(?:seg-?y )?\b(?:(?:format|code)[ :#=]*)+(\d+)\b(?![ -]?(?:bit|byte))", re.IGNORECASE)
_OF_THE_WHOLE = re.compile(
    r"\b(?:in|of|across) (?:the )?(?:whole |entire |full )?(?:file|volume|cube|dataset|survey)\b"
)
_OTHER_NAME = {"survey_name": "dataset_name", "dataset_name": "survey_name"}
_FORMS: dict[str, Callable[[Key, Any], list[Statement]]] = {
    **dict.fromkeys(AXES, figures.read_axis),
    "bin": figures.read_bin,
    "shape": figures.read_shape,
    **dict.fromkeys(("nyquist_frequency", "sample_frequency"), figures.read_frequency),
    **dict.fromkeys(("origin_x origin_y", "origin_x", "origin_y"), figures.read_origin),
    "sample_bytes": figures.read_sample_size,
    "sample_bits": figures.read_sample_size,
    "crs": lambda _, value: coordinates.read_crs(as_text(value)),
    "epsg_code": lambda _, value: coordinates.read_crs(as_text(value)),
    "state_plane_zone": lambda _, value: coordinates.read_state_plane(as_text(value)),
    "covered_area": figures.read_area,
    "zone": lambda _, value: coordinates.read_zone(as_text(value)),
    "datum": lambda _, value: coordinates.read_name("datum", as_text(value)),
    "ellipsoid": lambda _, value: coordinates.read_name("ellipsoid", as_text(value)),
}


def as_text(value: Any) -> str:
    """One name or number."""
    if isinstance(value, list | dict | bool) or value is None:
        raise NotUnderstoodError("it should be one name or number")
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()


def as_texts(value: Any) -> list[str]:
    """One, or a list of them."""
    return [as_text(item) for item in (value if isinstance(value, list) else [value])]


def read_value(key: Key, value: Any) -> list[Statement]:
    """Raises `NotUnderstoodError` if the value is not of a form that the key's target can have."""
    found = _read(key, value)
    named = {"time", "depth"} & set(key.words) if key.target.startswith("sample") else set()
    options = sorted({one.option for one in found})
    return found + [Statement("domain", name, strength="refutes", option=at) for name in named for at in options]


def _read(key: Key, value: Any) -> list[Statement]:
    target = key.target
    if key.words == ("filter",) and not re.search(r"\d", str(value)):
        return _read(replace(key, target="processing_step", words=("filters",), text="filter"), value)
    if target in ("sample", "sample_count") and "trace" not in key.words and _OF_THE_WHOLE.search(key.text):
        return figures.read_figure(replace(key, target="total_samples"), value)
    if target.startswith("centre_") and "centre" not in key.words:  # any place in the survey may be meant
        return [replace(one, strength="confirms") for one in _read(replace(key, words=("centre",)), value)]
    if key.words == ("unit",) and units().get(str(value).lower(), {}).get("quantity") == "time":
        return [Statement("sample_unit", as_text(value))]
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
        return _format(as_text(value))
    if target == "dimensionality" and not is_number:
        return [Statement("survey_type", as_text(value))]
    if target == "crew" and isinstance(value, str):
        value = re.sub(r"(?i)^(?:crew|party)\W+(?=\d)", "", value)
    if target == "software_version" and not re.match(r"(?i)(?:version|v)?\W*\d", as_text(value)):
        return [Statement("software", as_text(value))]
    if target == "segy_revision":
        value = re.sub(r"(?i)^(seg[- ]?y)?\s*(rev(ision)?|v)?\.?", "", as_text(value))
    kind = attributes()[target]["type"]
    if kind in ("whole", "number", "measure"):
        return figures.read_figure(key, value)
    if kind == "date":
        doubts = [Statement(problem="that date was on another day of the week")] * has_wrong_weekday(as_text(value))
        return [Statement(target, read_date(as_text(value))), *doubts]
    if kind == "code":
        return [Statement(target, re.sub(r"(?i)^(?:version|v)\W*(?=\d)", "", as_text(value)))]
    if kind == "file":
        return [Statement(target, as_text(value))]
    return _worded(key, as_texts(value))


def _is_of_the_vds(key: Key, value: Any) -> bool:
    return not {"input", "source", "import"} & set(key.words) and str(value).lower().endswith("vds")


def _format(text: str) -> list[Statement]:
    """A code, a description, or both."""
    match = re.fullmatch(r"(?i)(?:format |code )*(\d+)(?:\s*(?:[(=:,]|[-–—] )(.+?)\)?)?", text)
    if match:
        code, words = match[1], match[2]
    elif match := _FORMAT_CODE.search(text):
        code, words = match[1], text.replace(match[0], " ").strip(" ,;:=-()")
    elif re.fullmatch(r"(?i)seg[- ]?[yd]", text):
        return [Statement("input_file_format", text)]
    else:
        return [Statement("sample_format", text)]
    described = [Statement("sample_format", words)] if words else []
    return [Statement("sample_format_code", number=float(code[:18])), *described]


def _worded(key: Key, texts: list[str]) -> list[Statement]:
    target, kind = key.target, place_kind(key)
    if target == "processing_step":
        return read_steps(key, texts)
    if target in ("survey_name", "line_name", "area", "vessel"):  # this "no" denies nothing
        texts = [re.sub(r"(?i)\b(?:no|nr|number)\.? ?(?=\d)", "#", text) for text in texts]
    if target == "area":
        texts = [part.strip() for text in texts for part in re.split("[,;]", text) if part.strip()] or texts
    found = [Statement(target, text, strength="confirms" if kind else "decides") for text in texts]
    if target in _OTHER_NAME:
        return found + [replace(one, attribute=_OTHER_NAME[target], strength="confirms", option=1) for one in found]
    if target == "area":  # the later parts are wider, and a header seldom names them all
        found[0] = replace(found[0], place_kind=kind)
        named = [replace(one, attribute="survey_name", strength="confirms", option=1) for one in found]
        return [found[0], *(replace(one, strength="confirms") for one in found[1:]), *named]
    if len(found) == 1 and target in ("survey_type", "data_type"):
        kinds = [replace(found[0], attribute=name, option=at) for at, name in enumerate(_KINDS_OF_DATA)]
        measured = dict.fromkeys(_OF_THE_AXES.findall(texts[0]))  # the axes outrank the header's word for the product
        return kinds + [Statement("survey_type", word, option=1, strength="refutes") for word in measured]
    return found
