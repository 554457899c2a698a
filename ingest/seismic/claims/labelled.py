"""Claims about what the text header gives under a label of its own: a field's bytes, a step's figures, any entry."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tieout.ingest.seismic.claims.flags import truth_of
from tieout.ingest.seismic.claims.quantities import read_quantities
from tieout.ingest.seismic.claims.ranking import without_unit
from tieout.ingest.seismic.claims.records import NotUnderstoodError, Statement
from tieout.ingest.seismic.claims.steps import names_a_step, telling_words
from tieout.ingest.seismic.claims.value_words import read_clauses
from tieout.ingest.seismic.claims.vocabulary import field_name, is_group, mended
from tieout.ingest.seismic.key_words import label_of, split, uniform

_WITH_ATTRIBUTE = ("inline", "crossline", "x", "y")
_PLACE = re.compile(r"\b(?:first|start\w*|range|span)\b(?! (?:time|depth|sample))|\bbytes? offset$")
"""Words about the bytes themselves, and not about their field."""
_OF_ANY_FIGURE = {
    "range",
    "interval",
    "size",
    "grid",
    "spacing",
    "rate",
    "sample",
    "amount",
    "processing",
    "step",
    "bin",
}
_HAS_A_SIZE = {"sample", "file", "input", "source", "import", "count", "data"}
_ENDS = {"first": {"min", "first", "inner"}, "second": {"max", "last", "outer"}}


def read_bytes(path: Sequence[str], value: Any) -> list[Statement] | None:
    """Where a header keeps a field. None if the claim is about something else."""
    written = mended(split(" ".join(path)))
    words, clauses = uniform(written), read_clauses(value)
    said = uniform(split(clauses[0].before)) if len(clauses) == 1 and not clauses[0].after else frozenset()
    is_place = "byte" in words | said or ("header" in words and words & {"location", "word"})
    if not is_place or (words & {"size", "length", "width", "order"}) or ("byte" not in said and _is_size(written)):
        return None
    if said - {"byte", "trace", "header", "binary"}:
        return None
    try:
        numbers = [one.number for one in read_quantities(clauses[0].figures if said else value)]
    except NotUnderstoodError:
        return None
    name = field_name(_PLACE.sub(" ", " ".join(written)).split())
    if not name or len(numbers) > 2 or not all(number.is_integer() for number in numbers):
        return None
    if name in _WITH_ATTRIBUTE and numbers[-1] - numbers[0] in (0, 3) and "binary" not in words | said:
        return [Statement(f"{name}_byte", number=numbers[0])]
    named = re.findall(r"\b(binary|trace) header", " ".join([*written, str(value).lower()]))
    span = f"{numbers[0]:.0f}-{numbers[1]:.0f}" if len(numbers) == 2 else None
    return [
        Statement(f"{header}_header_byte", span, None if span else numbers[0], label=name, option=option)
        for option, header in enumerate(named[:1] or ["trace", "binary"])
    ]


def _is_size(written: Sequence[str]) -> bool:
    """Such as `bytes_per_sample` and `input_file_bytes`, but not `sample_count_byte`."""
    rest = uniform(written) - {"byte"}
    return "bytes per" in " ".join(written) or (rest <= _HAS_A_SIZE and rest != {"sample", "count"})


def read_entry(path: Sequence[str], value: Any, problem: str) -> list[Statement]:
    """A claim whose key names no attribute. It stays not understood, unless a label in the file has the key's words."""
    while len(path) > 1 and is_group(path[0]):
        path = path[1:]
    written, unit = list(without_unit(split(" ".join(path))))[-1]
    key, words = " ".join(written), set(label_of(written).split())
    found = []
    if words and truth_of(value) is None and not isinstance(value, dict):
        with suppress(NotUnderstoodError):
            found = [] if "version" in words else _figures(words, value, unit, names_a_step(key))
        if not found and (isinstance(value, str) or ("version" in words and isinstance(value, int | float))):
            found = [Statement("entry_text", str(value), label=" ".join(sorted(words)))]
            if names_a_step(key):  # as in `radon_type: parabolic`, where each word must be in one step
                found.append(Statement("processing_step", f"{value} {telling_words(key)}", option=1))
    return [replace(one, problem=problem) for one in found or [Statement()]]


def _figures(words: set[str], value: Any, unit: str | None, is_step: bool) -> list[Statement]:
    """An entry's label has the key's words and no others. A step may have more."""
    if len(clauses := read_clauses(value)) == 1 and clauses[0].figures:
        said = set(label_of(split(clauses[0].label)).split())
        words, value = (words | said, clauses[0].figures) if is_step or said <= words else (words, value)
    figures, labels = read_quantities(value, unit), {"entry": words - {"range"}}
    if is_step:
        labels["step"] = words.difference(_OF_ANY_FIGURE, *_ENDS.values())
    found = []
    for option, (kind, label) in enumerate(labels.items() if len(figures) <= 2 else ()):
        ends = [end for end, names in _ENDS.items() if words & names and kind == "step"]
        places = ["first_", "second_"] if len(figures) == 2 else [f"{ends[0]}_" if len(ends) == 1 else ""]
        for place, one in zip(places, figures, strict=True):
            figure = Statement(f"{kind}_{place}figure", None, one.number, one.unit, one.precision)
            found.append(replace(figure, option=option, label=" ".join(sorted(label))))
    return found
