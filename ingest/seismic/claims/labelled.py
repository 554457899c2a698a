"""Claims about what the text header gives under a label of its own: a field's bytes, a step's figures, any entry."""

import re
from collections.abc import Sequence
from contextlib import suppress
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
_PLACE = re.compile(
    r"\b(?:first|start\w*|range|span|offset(?= *$)(?<=byte offset)|offset(?= *$)(?<=bytes offset))\b(?! (?:time|depth|sample))"
)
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
    "target",
}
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
    """Such as `bytes_per_sample` and `input_file_bytes`."""
    rest = uniform(written) - {"byte"}
    return (
        "bytes per" in " ".join(written)
        or rest <= {"sample", "file", "input", "source", "import", "count", "data"}
        and "header" not in rest
        and rest != {"sample", "count"}
    )


def read_entry(path: Sequence[str], value: Any, problem: str) -> list[Statement]:
    """A claim whose key names no attribute. It stays not understood, unless a label in the file has the key's words."""
    while len(path) > 1 and is_group(path[0]):
        path = path[1:]
    written, unit = list(without_unit(split(" ".join(path))))[-1]
    words = set(label_of(written).split())
    if not words or truth_of(value) is not None or isinstance(value, dict):
        return [Statement(problem=problem)]
    with suppress(NotUnderstoodError):
        is_step = names_a_step(" ".join(written))
        clauses = read_clauses(value)
        if (
            len(clauses) == 1
            and clauses[0].figures
            and (is_step or set(label_of(split(clauses[0].label)).split()) <= words)
        ):
            words, value = words | set(label_of(split(clauses[0].label)).split()), clauses[0].figures
        figures = read_quantities(value, unit)
        ends = [end for end, names in _ENDS.items() if words & names]
        if len(figures) > 2:
            raise NotUnderstoodError(problem)
        readings = [("entry", words - {"range"}, [])]
        if is_step:
            readings.append(("step", words.difference(_OF_ANY_FIGURE, *_ENDS.values()), ends))
        return [
            Statement(
                f"{kind}_{place}figure",
                None,
                one.number,
                one.unit,
                one.precision,
                problem=problem,
                option=option,
                label=" ".join(sorted(label)),
            )
            for option, (kind, label, named) in enumerate(readings)
            for place, one in zip(_places(len(figures), named), figures, strict=True)
        ]
    if not isinstance(value, str):
        return [Statement(problem=problem)]
    found = [Statement("entry_text", value, problem=problem, label=" ".join(sorted(words)))]
    if names_a_step(" ".join(written)):  # as in `radon_type: parabolic`, where each word must be in one step
        return [
            *found,
            Statement("processing_step", f"{value} {telling_words(' '.join(written))}", option=1, problem=problem),
        ]
    return found


def _places(count: int, ends: Sequence[str]) -> list[str]:
    return ["first_", "second_"] if count == 2 else [f"{ends[0]}_"] if len(ends) == 1 else [""]
