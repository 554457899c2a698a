"""The axes that a SEG-Y file's traces are numbered along."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from tieout.ingest.seismic.segy.fields import STANDARD, Fields, Pair
from tieout.ingest.seismic.segy.traces import MOST_TRACES_SCANNED, Field, SegyFile, spots
from tieout.ingest.seismic.survey import Axis

_NAMES = {"inline": "Inline", "crossline": "Crossline", "offset": "Offset", "cdp": "CDP"}
_LARGEST_LINE, _WIDEST_SPAN = 10**6, 2**16 - 1
"""Past these, the bytes hold coordinates, floats or two short numbers."""


@dataclass(frozen=True)
class Lines:
    """What the trace headers show."""

    axes: list[Axis] = field(default_factory=list)
    fields: dict[str, Field] = field(default_factory=dict)
    """Where the inline and the crossline numbers are."""
    traces: Sequence[int] | None = None
    """Those that lie on the lines, where they fill no even grid."""
    keys: dict[str, Any] = field(default_factory=dict)


def read_lines(file: SegyFile, fields: Fields, checked: Sequence[int]) -> Lines:
    """An even grid must hold for the `checked` traces. Without line numbers or CDPs, the traces are just counted."""
    possible = fields.possible_lines and _even(file, fields.possible_lines, fields, checked)
    if possible and min(axis.count for axis in possible.axes) > 1:
        return possible
    pairs = [pair for pair in fields.lines if holds_numbers(file, pair)]
    usual = STANDARD["inline"], STANDARD["crossline"]
    named = [one for pair in fields.lines for one in pair]
    is_blank = named and not any(file.value(trace, one) for one in named for trace in checked)
    if is_blank and holds_numbers(file, usual):  # the text header came from another file
        pairs = [usual]
    found = [read_pair(file, pair, fields, checked) for pair in pairs if _are_line_numbers(file, pair, checked)]
    if found:
        return found[0] if all(lines.axes == found[0].axes for lines in found) else Lines()
    return read_cdps(file, fields, checked)


def holds_numbers(file: SegyFile, pair: Pair) -> bool:
    """Whether both fields were filled in."""
    return all(any(file.value(trace, one) for trace in spots(file.count)) for one in pair)


def read_pair(file: SegyFile, pair: Pair, fields: Fields, checked: Sequence[int]) -> Lines:
    """The inlines and the crosslines in these two fields."""
    if lines := _even(file, pair, fields, checked):
        return lines
    roles = dict(zip(("inline", "crossline"), pair, strict=True))
    return _uneven(file, roles) if file.count <= MOST_TRACES_SCANNED else _sampled(file, roles, checked)


def read_cdps(file: SegyFile, fields: Fields, checked: Sequence[int]) -> Lines:
    """The axis of a line whose CDPs count up evenly."""
    cdp = fields.others.get("cdp")
    differs = cdp and file.value(0, cdp) != file.value(file.count - 1, cdp)
    return Lines(_regular(file, {"cdp": cdp}, checked)) if cdp and differs else Lines()


def axes_of(numbers: Mapping[str, Sequence[float]]) -> list[Axis]:
    """The ascending axes of the line numbers in a survey with holes, or in no order."""
    axes = []
    for dimension, role in enumerate(("crossline", "inline"), 1):
        lines = sorted(set(numbers[role]))
        steps = {second - first for first, second in pairwise(lines)}
        axes.append(_axis(role, dimension, lines[0], lines[-1], len(lines), steps.pop() if len(steps) == 1 else 0))
    return axes


def _are_line_numbers(file: SegyFile, pair: Pair, checked: Sequence[int]) -> bool:
    if file.binary.revision and pair == (STANDARD["inline"], STANDARD["crossline"]):
        return True
    seen = [[number for trace in checked if (number := file.value(trace, one))] or [0] for one in pair]
    is_whole = all(number % 1 == 0 for numbers in seen for number in numbers)
    is_usual = pair == (STANDARD["inline"], STANDARD["crossline"])
    is_narrow = is_usual or all(max(numbers) - min(numbers) < _WIDEST_SPAN for numbers in seen)
    return is_whole and is_narrow and all(max(map(abs, numbers)) < _LARGEST_LINE for numbers in seen)


def _even(file: SegyFile, pair: Pair, fields: Fields, checked: Sequence[int]) -> Lines | None:
    roles = dict(zip(("inline", "crossline"), pair, strict=True))
    gather = {"offset": fields.others["offset"]} if "offset" in fields.others else {}
    for order in (roles, dict(reversed(roles.items()))):
        if axes := _regular(file, order, checked) or _regular(file, order | gather, checked):
            return Lines(axes, roles)
    return None


def _regular(file: SegyFile, fields: Mapping[str, Field], checked: Sequence[int]) -> list[Axis]:
    """The axes, if the traces fill an even grid that is sorted by these fields, the slowest first."""
    span, axes = file.count, list[Axis]()
    for role, one in fields.items():
        first = file.value(0, one)
        run = bisect_left(range(span), True, key=lambda trace: file.value(trace, one) != first)
        count, step = span // run, file.value(run, one) - first if run < span else 0
        if span % run or any(file.value(trace, one) != first + trace // run % count * step for trace in checked):
            return []
        axes.insert(0, _axis(role, len(fields) - len(axes), first, first + (count - 1) * step, count, step))
        span = run
    return axes if span == 1 else []


def _placed(file: SegyFile, roles: Mapping[str, Field], traces: Sequence[int]) -> dict[int, tuple[float, ...]]:
    """Each trace's inline and crossline. Padding and auxiliary traces have 0 for both, and are on no line."""
    bins = {trace: tuple(file.value(trace, one) for one in roles.values()) for trace in traces}
    has_line_zero = any(any(numbers) and not all(numbers) for numbers in bins.values())
    return {trace: numbers for trace, numbers in bins.items() if has_line_zero or any(numbers)}


def _uneven(file: SegyFile, roles: dict[str, Field]) -> Lines:
    bins = _placed(file, roles, range(file.count))
    axes = axes_of(dict(zip(roles, zip(*bins.values(), strict=True), strict=True)))
    filled = Counter(bins.values())
    return Lines(axes, roles, list(bins), {"File/BinCount": len(filled), "File/MostInBin": max(filled.values())})


def _sampled(file: SegyFile, roles: dict[str, Field], checked: Sequence[int]) -> Lines:
    """Too many traces to read, so only the least and the greatest numbers that were seen."""
    seen = zip(roles, zip(*_placed(file, roles, checked).values(), strict=True), strict=True)
    return Lines(keys={f"File/{_NAMES[role]}sSeen": [min(numbers), max(numbers)] for role, numbers in seen})


def _axis(role: str, dimension: int, first: float, last: float, count: int, step: float) -> Axis:
    return Axis(_NAMES[role], role, dimension, None, float(first), float(last), count, float(step) or None)
