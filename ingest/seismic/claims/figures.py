"""Claims whose values are numbers."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from tieout.ingest.seismic.claims.quantities import Quantity, read_quantities
from tieout.ingest.seismic.claims.records import NotUnderstoodError, Statement
from tieout.ingest.seismic.claims.vocabulary import AXES, Key, attributes, words_of
from tieout.ingest.seismic.key_words import split

_STEP = re.compile(
    r"(.*?[^\s,;])[\s,;]*(?:\((?:step |inc )?"
    r"|\b(?:(?:in |with )?(?:an? )?(?:step|increment|inc)s?(?: of)?|every|by|at)[\s:=]+)"
    r"([\d.]+ ?\w*)\)?"
)
_NOUNS = {
    "inline_count": "(?:in-?|i)lines",
    "crossline_count": "(?:cross-?|x-?)lines",
    "sample_count": "(?:time |depth )?samples?(?: per trace|/trace)?",
    "total_samples": "samples",
    "total_traces": "traces|cdps|bins",
    "cdp_count": "cdps|cmps|traces",
    "shot_count": "shots|gathers|records",
    "cable_count": "streamers|cables",
    "source_count": "sources|arrays",
    "group_count": "groups|channels|traces",
    "receivers_per_group": "geophones|hydrophones",
    "fold": "-?fold|traces",
    **dict.fromkeys(("traces_per_record", "auxiliary_traces", "trace_count"), "traces|channels"),
}
"""What may follow each count. Another noun makes it a count of something else."""
_SHAPE = ("inline_count", "crossline_count", "sample_count")
_LEAST_MICROSECONDS, _MOST_SECONDS = 250, 0.05


def stated(attribute: str, quantity: Quantity) -> Statement:
    """That the attribute has this value."""
    if attribute not in attributes():
        raise NotUnderstoodError(f"no file states a {attribute.replace('_', ' ')}")
    kind = attributes()[attribute]
    if (
        quantity.unit
        and not kind["unit"]
        and not (kind["type"] == "number" and attribute.startswith(("sample_", "false_")))
    ):
        raise NotUnderstoodError(f"the {attribute.replace('_', ' ')} is not measured in {quantity.unit}")
    precision = 0.0 if kind["type"] == "whole" else quantity.precision
    return Statement(attribute, number=quantity.number, unit=quantity.unit, precision=precision)


def _all(names: Sequence[str], quantities: Sequence[Quantity]) -> list[Statement]:
    if len(names) != len(quantities):
        raise NotUnderstoodError(f"it should hold {len(names)} number{'s' * (len(names) > 1)}, not {len(quantities)}")
    return [stated(name, quantity) for name, quantity in zip(names, quantities, strict=True)]


def read_figure(key: Key, value: Any) -> list[Statement]:
    """One number."""
    if isinstance(value, str) and key.target in _NOUNS:
        value = re.sub(f"(?:{_NOUNS[key.target]})$", "", value.lower().strip())
    found = read_quantities(value, key.unit)
    first = found[0]
    if len(found) == 1 and key.target == "sample_interval":
        if first.unit in ("Hz", "kHz"):
            return read_frequency(replace(key, target="sample_frequency"), value)
        if first.unit is None and first.number >= _LEAST_MICROSECONDS:  # as the binary header has it
            in_us, in_mm = (stated(key.target, replace(first, unit=unit)) for unit in ("us", "mm"))
            return [in_us, replace(in_mm, option=1)]
        if first.unit is None and first.number < _MOST_SECONDS:
            found = [replace(first, unit="s")]
    if key.target == "record_length" and not first.unit and {"time", "duration"} & set(key.words):
        in_ms, in_s = (_all([key.target], [replace(one, unit=unit) for one in found]) for unit in ("ms", "s"))
        return [*in_ms, replace(in_s[0], option=1)]
    if key.target == "traces_per_record" and "data" not in key.words:
        with_auxiliary = replace(stated("all_traces_per_record", first), option=1, strength="confirms")
        return [*_all([key.target], found), with_auxiliary]
    if first.unit and key.target in ("inline_step", "crossline_step"):
        return _all([key.target.replace("step", "spacing")], found)
    return _all([key.target], found)


def read_frequency(key: Key, value: Any) -> list[Statement]:
    """The sampling or the Nyquist frequency, which only a survey in time has."""
    return [*_all([key.target], read_quantities(value, key.unit)), Statement("domain", "time", strength="refutes")]


def read_area(key: Key, value: Any) -> list[Statement]:
    """That of the bins, or the smaller one between the corner traces."""
    found = read_quantities(value, key.unit)
    if not found[0].unit:
        raise NotUnderstoodError("an area needs its unit, such as km2")
    return [*_all(["covered_area"], found), replace(stated("outline_area", found[0]), option=1)]


def counts_another(target: str, noun: str) -> bool:
    """Whether the words after a figure make it a count of something else."""
    if target not in _NOUNS and (per := re.search(r"\b(?:per|each) (\w+)", noun)):
        return not words_of([per[1]]) & {*target.split("_"), "line"}
    counted = words_of(split(noun)[:1]) & {*AXES, "cable", "source", "group", "gather"}
    return (
        bool(counted)
        and target in _NOUNS
        and not re.search(_NOUNS[target], noun)
        and not counted & set(target.split("_")[:1])
    )


def read_origin(key: Key, value: Any) -> list[Statement]:
    """An origin is the first trace, line 0 of the grid, or the point that the text header gives."""
    of_grid = [replace(one, shares_option=True) for one in _all(_names(key), read_quantities(value, key.unit))]
    return [
        *(replace(one, attribute=f"first_trace_{(one.attribute or '')[-1]}") for one in of_grid),
        *(replace(one, option=1) for one in of_grid),
        *(replace(one, option=2, source="text header") for one in of_grid),
    ]


def read_pair(key: Key, value: Any) -> list[Statement]:
    """Two numbers. A range may run either way, and may add its step."""
    names, step = _names(key), []
    is_range = names[0].endswith("_min")
    if is_range and isinstance(value, str) and (match := _STEP.fullmatch(value.lower())):
        value, step = match[1], read_quantities(match[2], key.unit)
    found = read_quantities(value, key.unit)
    if len(found) == 1 and names[0].endswith("_step"):
        found *= 2
    if is_range and len(found) == 3 and not step:
        found, step = found[:2], found[2:]
    if is_range and len({one.unit for one in found}) == 1:
        found.sort(key=lambda one: one.number)
    return _all([*names, *([_step_of(names[0].removesuffix("_min"))] if step else [])], found + step)


def _names(key: Key) -> list[str]:
    """The attributes of a pair, in the order that the key has them: `longitude_latitude` has the longitude first."""
    names, written = key.target.split(), split(key.text)
    own = [words_of(split(name)) - words_of(split(other)) for name, other in zip(names, names[::-1], strict=True)]
    places = [next((at for at in range(len(written)) if words_of(written[: at + 1]) & words), None) for words in own]
    is_reversed = None not in places and places != sorted(places, key=lambda at: at or 0)
    return names[::-1] if is_reversed and not names[0].endswith("_min") else names


def _step_of(axis: str) -> str:
    return "sample_interval" if axis == "sample" else f"{axis}_step"


def read_axis(key: Key, value: Any) -> list[Statement]:
    """A bare axis name: with a count, a range, every position, or the only one."""
    axis = key.target
    ends = replace(key, target=f"{axis}_min {axis}_max")
    if axis == "sample" and isinstance(value, str) and re.fullmatch(r"(?i)\D*(time|twt|depth)\D*", value):
        return [Statement("domain", value)]
    if isinstance(value, str) and _STEP.fullmatch(value.lower()):
        return read_pair(ends, value)
    found = read_quantities(value, key.unit)
    if len(found) == 1:
        if key.is_plural or axis == "sample":
            return _all(["total_traces" if axis == "trace" else f"{axis}_count"], found)
        return _all(ends.target.split(), found * 2)
    if len(found) == 2:
        return read_pair(ends, value)
    found.sort(key=lambda one: one.number)
    steps = {round(second.number - first.number, 6) for first, second in pairwise(found)}
    if len(steps) > 1:
        raise NotUnderstoodError("those positions are not evenly spaced")
    count = Quantity(len(found), None, 0)
    return _all([*ends.target.split(), f"{axis}_count"], [found[0], found[-1], count])


def read_bin(key: Key, value: Any) -> list[Statement]:
    """One side or two. Conventions differ on which comes first, so either order holds."""
    found = read_quantities(value, key.unit)
    found *= 2 if len(found) == 1 else 1
    sides = _all(["bin_short_side", "bin_long_side"], sorted(found, key=lambda one: one.number))
    return _either_way(["inline_spacing", "crossline_spacing"], found) + [replace(one, option=2) for one in sides]


def _either_way(names: Sequence[str], quantities: Sequence[Quantity]) -> list[Statement]:
    return _all(names, quantities) + [replace(one, option=1) for one in _all(names, quantities[::-1])]


def read_shape(key: Key, value: Any) -> list[Statement]:
    """The counts of inlines, crosslines and samples, in that order or, as a VDS stores them, the reverse."""
    if re.fullmatch(r"[234][ -]?d", str(value).lower()):
        return [Statement("survey_type", str(value))]
    parts = re.split(r" (?:x|×|by|and) |, ", str(value).lower())
    named = [(name, part) for part in parts for name in _SHAPE if re.fullmatch(rf"[\d,]+ (?:{_NOUNS[name]})", part)]
    if len(named) == len(parts):
        return [one for name, part in named for one in read_figure(replace(key, target=name), part)]
    found = read_quantities(value, key.unit)
    written = split(key.text)
    axes = dict.fromkeys(
        name for at in range(len(written)) for name in _SHAPE if name.split("_")[0] in words_of(written[: at + 1])
    )
    if axes:  # the key gives the order
        return _all(list(axes), found)
    if len(found) == 1:
        return _all(["dimensionality"], found)
    if len(found) == 2:
        return _all(["inline_count", "crossline_count"], found)
    return _either_way(_SHAPE, found)


def read_sample_size(key: Key, value: Any) -> list[Statement]:
    """Bytes or bits per sample, as a part of the format."""
    is_bits = key.target == "sample_bits" or "bit" in str(value).lower()
    found = read_quantities(re.sub(r"[ -]?bits?$", "", str(value).lower()))
    if len(found) != 1 or found[0].number <= 0 or found[0].unit not in (None, "bytes"):
        raise NotUnderstoodError("it is not a number of bytes or bits")
    if "size" in key.words and not (is_bits or found[0].unit):  # of a sample, or of the sample axis
        raise NotUnderstoodError("give it in bytes or bits, or as sample_count")
    return [Statement("sample_format", f"{found[0].number * (1 if is_bits and not found[0].unit else 8):g} bit")]
