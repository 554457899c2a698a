"""Claims about one point: a numbered corner, or the place of an inline and a crossline."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tieout.ingest.seismic.claims.figures import stated
from tieout.ingest.seismic.claims.quantities import read_quantities
from tieout.ingest.seismic.claims.ranking import without_unit
from tieout.ingest.seismic.claims.records import NotUnderstoodError, Statement
from tieout.ingest.seismic.claims.value_words import read_clauses
from tieout.ingest.seismic.key_words import split, uniform, word_set

_LINES = {
    "inline": re.compile(r"\b(?:in ?line|iline|inl|il)[ =:]*(-?\d+)\b(?! ?(?:-|to) ?\d)"),
    "crossline": re.compile(r"\b(?:cross ?line|x ?line|crl|xl)[ =:]*(-?\d+)\b(?! ?(?:-|to) ?\d)"),
}
_CORNER = re.compile(r"\bcorner (?:point |number |no )?(\d)\b|\b(first|second|third|fourth) corner\b")
_ORDINALS = ("first", "second", "third", "fourth")
_PARTS = ("inline", "crossline", "x", "y", "latitude", "longitude")
_OF_ANY_POINT = {
    "corner",
    "point",
    "coordinate",
    "location",
    "utm",
    "grid",
    "cdp",
    "bin",
    "world",
    "tie",
    "number",
    "setup",
}


def place_among(path: Sequence[str], pairs: Sequence[tuple[str, Any]]) -> list[tuple[str, Any]]:
    """The inline and the crossline of an object that also has coordinates, unless it is a numbered corner."""
    if not 2 < len(pairs) <= len(_PARTS) + 1 or _CORNER.search(_spaced(path)):
        return []
    named = [(uniform(split(key)), (key, item)) for key, item in pairs if len(key) < 40]
    lines = [pair for words, pair in named if words in ({"inline"}, {"crossline"}) and type(pair[1]) is int]
    return lines if len(lines) == 2 and any(words & set(_PARTS[2:]) for words, _ in named) else []


def read_point(path: Sequence[str], value: Any) -> list[Statement] | None:
    """None if neither the key nor the value names a point."""
    key, text = _spaced(path), value.lower() if isinstance(value, str) else ""
    if corner := _CORNER.search(key):
        label, key = f"corner {corner[1] or _ORDINALS.index(corner[2]) + 1}", key.replace(corner[0], " ")
    elif all(lines := [pattern.search(f"{key} ; {text}") for pattern in _LINES.values()]):
        label = "/".join(str(int(line[1])) for line in lines if line)
        for pattern in _LINES.values():
            key, text = pattern.sub(" ", key, count=1), pattern.sub(" ", text, count=1)
        value = re.sub(r"^(?:[\s,/:=→>]|-(?!\d)|\b(?:is|at|lies)\b)*", "", text) if text else value
    else:
        return None
    written, unit = list(without_unit(split(key)))[-1]
    if not value or uniform(written) - word_set("neutral") - _OF_ANY_POINT - set(_PARTS):
        return None
    clauses = read_clauses(value)
    if clauses and all(clause.label for clause in clauses):
        found = [one for clause in clauses for one in _figures(split(clause.label), clause.figures, unit)]
    else:
        found = _figures(written, value, unit)
    return [replace(one, label=label) for one in found]


def _figures(written: Sequence[str], value: Any, unit: str | None) -> list[Statement]:
    words, figures = uniform(written), read_quantities(value, unit)
    in_order = [word for one in written for word in sorted(uniform([one])) if word in _PARTS]
    names = list(
        dict.fromkeys(in_order if set(in_order) == words & set(_PARTS) else [one for one in _PARTS if one in words])
    )
    if not names:
        names = ["latitude", "longitude"] if figures[0].unit == "deg" else ["x", "y"]
    if len(names) != len(figures) or words - word_set("neutral") - _OF_ANY_POINT - set(_PARTS):
        raise NotUnderstoodError("say which of its figures is the X, the Y, the latitude or the longitude")
    return [stated(f"point_{name}", figure) for name, figure in zip(names, figures, strict=True)]


def _spaced(path: Sequence[str]) -> str:
    """A minus sign after a space stays, as in `inline -7`."""
    text = re.sub(r"(?<= )-(?=\d)", "minus", " ".join(path))
    return re.sub(r"(?<=[a-z]{2})(?=\d)|(?<=\d)(?=[a-z]{2})", " ", " ".join(split(text))).replace("minus ", "-")
