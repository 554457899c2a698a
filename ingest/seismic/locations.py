"""Whether a claimed location lies on a survey's axes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from tieout.ingest.seismic.answers import Result, inner_values
from tieout.ingest.seismic.statistics import read_number
from tieout.ingest.seismic.survey import Axis

_KEYS = {
    "inline": "inline|iline|il|inl",
    "crossline": "crossline|xline|xl|crl",
    "sample": "sample|z|time|twt|depth",
    "cdp": "cdp|cmp",
    "shot": "shot|shotpoint",
    "receiver": "receiver",
    "offset": "offset",
    "trace": "trace",
}
_UNITS = {
    "us": ("time", 1e-3),
    "ms": ("time", 1.0),
    "s": ("time", 1e3),
    "m": ("depth", 1.0),
    "km": ("depth", 1e3),
    "ft": ("depth", 0.3048),
}
_UNIT = "|".join(_UNITS)
_KINDS = {"time": "time", "twt": "time", "depth": "depth"}


def nearest(axis: Axis, number: float) -> tuple[int, float, bool]:
    """The index and the value of the closest position of an even axis, and whether the number is on it."""
    step = (axis.last - axis.first) / (axis.count - 1) if axis.count > 1 else 0
    index = round(min(max((number - axis.first) / step, 0), axis.count - 1)) if step else 0
    value = axis.first + index * step
    # Axes are stored as float32.
    return index, float(f"{value:.8g}"), abs(number - value) <= min(max(abs(step) * 1e-3, abs(value) * 1e-7), 0.01)


def describe(axis: Axis) -> str:
    """Such as `Inline runs from 1 to 5 in steps of 2`."""
    unit = f" {axis.unit}" if axis.unit in _UNITS else ""
    steps = f" in steps of {abs(axis.step):.7g}" if axis.step else ""
    return f"{axis.name} runs from {axis.first:.8g} to {axis.last:.8g}{unit}{steps}"


def check_location(axes: Sequence[Axis], claimed: Mapping[str, Any]) -> list[Result]:
    """One result for each inner value."""
    axes = [replace(axis, role="trace") if axis.counts_traces else axis for axis in axes]
    return [Result(".".join(path), value, *_judge(axes, path[-1], value)) for path, value in inner_values(claimed)]


def _judge(axes: Sequence[Axis], key: str, value: Any) -> tuple[float | None, str, str, str | None]:
    spelled = re.sub(r"[^a-z]|number|no$", "", key.lower())
    found = {role: re.fullmatch(f"({names})({_UNIT})?", spelled) for role, names in _KEYS.items()}
    role, name = next(((role, name) for role, name in found.items() if name), (None, None))
    written = re.fullmatch(rf"(.*?)({_UNIT})?", str(value).strip().lower(), re.DOTALL)
    if not name or not written or (number := read_number(written[1])) is None:
        why = f"give one number for any of {', '.join(_KEYS)}"
        return None, "NOT_FOUND", f"The claim was not understood: {why}.", None
    if not (axis := next((axis for axis in axes if axis.role == role), None)):
        has = ", ".join(axis.name for axis in axes)
        return None, "NOT_FOUND", f"The survey has no {role} axis. Its axes are: {has}.", None

    said, evidence = describe(axis), f"axis {axis.name}"
    unit = written[2] or name[2]
    kind, scale = _UNITS.get(axis.unit or "", (None, 1.0))
    if kinds := {_UNITS[unit][0] if unit else None, _KINDS.get(name[1])} - {None}:
        if kind is None:
            return None, "NOT_FOUND", f"The file gives no unit of time or depth for it. {said}.", evidence
        if kinds != {kind}:
            return None, "FAIL", f"The survey is in {kind}. {said}.", evidence
    number *= _UNITS[unit][1] / scale if unit else 1
    _, closest, is_on = nearest(axis, number)
    is_inside = min(axis.first, axis.last) < number < max(axis.first, axis.last)
    if axis.step is None and axis.count > 2:
        if is_inside:
            return None, "NOT_FOUND", f"It is in range, but the positions are uneven. {said}.", evidence
        is_on = number in (axis.first, axis.last)
    if is_on:
        return closest, "PASS", f"It is on the axis. {said}.", evidence
    where = "between two stored positions" if is_inside else "outside the survey"
    return closest, "FAIL", f"It is {where}; the nearest is {closest:.8g}. {said}.", evidence
