"""Facts from a survey's axes and its grid."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from tieout.ingest.seismic.survey import LAST_RESORT, MEASURED, STRUCTURED, Axis, Fact

GRID = "SurveyCoordinateSystem"
_DOMAINS = {"s": "time", "ms": "time", "us": "time", "m": "depth", "ft": "depth", "ftUS": "depth"}
_GATHERS = {"offset", "shot", "receiver"}
_FARTHEST = 1e15
_MOST_SAMPLES = 2**63


def axis_facts(axes: Sequence[Axis], trace_count: int | None) -> Iterator[Fact]:
    """Ranges and steps are given ascending. `trace_count` is a SEG-Y file's own, which may have holes."""
    for axis in axes:
        evidence, (low, high) = f"{axis.name} axis", sorted((axis.first, axis.last))
        numbers = {"min": low, "max": high, "step": axis.step and abs(axis.step), "count": axis.count}
        if axis.role == "sample":
            yield from _sample_facts(axis, low, high)
        elif axis.counts_traces:
            yield Fact("traces_per_record", None, axis.count, None, evidence, MEASURED)
            yield Fact("trace_count", None, axis.count, None, evidence, MEASURED)
        elif axis.role != "other":
            for part, number in numbers.items():
                if number is not None:
                    yield Fact(f"{axis.role}_{part}", None, number, None, evidence, MEASURED)

    roles, evidence = {axis.role for axis in axes}, "axes " + ", ".join(axis.name for axis in axes)
    if "sample" not in roles:
        return
    traces = trace_count or math.prod(axis.count for axis in axes if axis.role != "sample")
    samples = math.prod(axis.count for axis in axes if axis.role == "sample")
    counted = "the number of traces in the file" if trace_count else evidence
    if traces * samples < _MOST_SAMPLES:
        yield Fact("total_traces", None, traces, None, counted, MEASURED)
        yield Fact("total_samples", None, traces * samples, None, counted, MEASURED)
    if {"inline", "crossline"} <= roles:
        yield Fact("survey_type", "3D", evidence=evidence, rank=MEASURED)
    elif "cdp" in roles and not trace_count:  # in SEG-Y, a 3D survey's CDPs can count up just as a line's do
        yield Fact("survey_type", "2D", evidence=evidence, rank=MEASURED)
    if any(axis.role in _GATHERS and axis.count > 1 for axis in axes):
        yield Fact("survey_type", "prestack", evidence=evidence, rank=MEASURED)
    elif roles == {"sample", "inline", "crossline"} and (trace_count or 0) <= math.prod(a.count for a in axes[1:]):
        yield Fact("survey_type", "poststack", evidence=evidence, rank=MEASURED)
    if len(axes) > 1:
        yield Fact("dimensionality", None, len(axes), None, evidence, MEASURED)


def _sample_facts(axis: Axis, low: float, high: float) -> Iterator[Fact]:
    evidence = f"{axis.name} axis"
    yield Fact("sample_count", None, axis.count, None, evidence, MEASURED)
    if axis.unit in _DOMAINS:
        yield Fact("domain", _DOMAINS[axis.unit], evidence=f"{evidence}, in {axis.unit}", rank=MEASURED)
        yield Fact("sample_unit", axis.unit, evidence=evidence, rank=MEASURED)
        yield Fact("sample_min", None, low, axis.unit, evidence, MEASURED)
        if axis.step:
            yield Fact("sample_max", None, high, axis.unit, evidence, MEASURED)
            yield Fact("sample_interval", None, abs(axis.step), axis.unit, evidence, MEASURED)
            yield Fact("record_length", None, float(f"{high - low:.12g}"), axis.unit, evidence, LAST_RESORT)


def grid_facts(axes: Sequence[Axis], keys: dict[str, Any], unit: str | None) -> Iterator[Fact]:
    """A spacing vector is per line number, the origin is line 0 and no corner, and (0, 0) is unknown."""
    lines = {axis.role: axis for axis in axes if axis.role in ("inline", "crossline") and axis.step}
    vectors = {role: vector_of(keys, f"{role.title()}Spacing") for role in lines}
    origin = vector_of(keys, "Origin")
    source = f"trace header bytes {keys['File/CoordinateBytes']}" if "File/CoordinateBytes" in keys else None
    yield from _first_trace(axes, keys, unit, source)
    for role, vector in vectors.items():
        if vector:
            evidence = f"{source or f'{GRID}/{role.title()}Spacing'} and the {lines[role].name} axis"
            yield Fact(
                f"{role}_spacing", None, round(abs(vector * (lines[role].step or 0)), 4), unit, evidence, STRUCTURED
            )
            along = "crossline" if role == "inline" else "inline"  # inline numbers grow along a crossline
            azimuth = round(math.degrees(math.atan2(vector.real, vector.imag)) % 360, 3)
            yield Fact(f"{along}_azimuth", None, azimuth, "deg", evidence, STRUCTURED)
    if "File/Least" in keys:  # a corner of the axes may have no trace
        for end, name in (("min", "Least"), ("max", "Most")):
            for axis, number in zip("xy", keys[f"File/{name}"], strict=True):
                yield Fact(f"{axis}_{end}", None, number, unit, source or "", STRUCTURED)
    if not origin:
        return
    if keys.get("File/GridIsExact", True):  # rounded coordinates are no guide that far from the traces
        evidence = f"line 0 of the grid in {source}" if source else f"{GRID}/Origin"
        yield Fact("origin_x", None, origin.real, unit, evidence, STRUCTURED)
        yield Fact("origin_y", None, origin.imag, unit, evidence, STRUCTURED)
    ends = [(vector * lines[role].first, vector * lines[role].last) for role, vector in vectors.items() if vector]
    if len(ends) == 2 and "File/Least" not in keys:
        corners = [origin + along + across for along, across in product(*ends)]
        for name, values in (("x", [c.real for c in corners]), ("y", [c.imag for c in corners])):
            evidence = f"the corners of the axes, by {source or GRID}"
            yield Fact(f"{name}_min", None, round(min(values), 2), unit, evidence, STRUCTURED)
            yield Fact(f"{name}_max", None, round(max(values), 2), unit, evidence, STRUCTURED)


def _first_trace(axes: Sequence[Axis], keys: dict[str, Any], unit: str | None, source: str | None) -> Iterator[Fact]:
    lines = [axis for axis in axes if axis.role in ("inline", "crossline")]
    spacings = [vector_of(keys, f"{axis.role.title()}Spacing") for axis in lines]
    if source:
        place = complex(*keys.get("File/FirstTrace", ()))
    elif (origin := vector_of(keys, "Origin")) and len(lines) == 2 and all(spacings):
        place = origin + sum(spacing * axis.first for spacing, axis in zip(spacings, lines, strict=True))
    else:
        return
    for name, number in (("x", place.real), ("y", place.imag)) if place else ():
        evidence = f"the first trace, by {source or GRID}"
        yield Fact(f"first_trace_{name}", None, round(number, 4), unit, evidence, STRUCTURED)


def vector_of(keys: dict[str, Any], name: str) -> complex:
    """The `Origin` or a spacing of the grid, as X + iY. 0 if it is unknown."""
    match keys.get(f"{GRID}/{name}"):
        case [int(x) | float(x), int(y) | float(y)] if max(abs(x), abs(y)) < _FARTHEST:
            return complex(x, y)
    return 0
