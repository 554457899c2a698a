"""What a survey's grid implies: the area that it covers, its corners and its middle, also in latitude and longitude."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from tieout.ingest.seismic import crs
from tieout.ingest.seismic.geometry import GRID, vector_of
from tieout.ingest.seismic.survey import COMPUTED, LAST_RESORT, STRUCTURED, Axis, Fact, Grid

_METRES = {"m": 1.0, "ft": 0.3048}


def read_grid(axes: Sequence[Axis], keys: dict[str, Any], facts: Sequence[Fact]) -> Grid | None:
    """None unless the file places its lines: an origin of (0, 0) is unknown."""
    lines = {axis.role: axis for axis in axes}
    origin, inline, crossline = (vector_of(keys, name) for name in ("Origin", "InlineSpacing", "CrosslineSpacing"))
    if not (origin and (inline.conjugate() * crossline).imag and {"inline", "crossline"} <= lines.keys()):
        return None
    unit, code = _length_unit(facts), _only(facts, "epsg_code")
    system = f"EPSG:{code.number:.0f}" if code else crs.identify(str(keys.get(f"{GRID}/CRSWkt", "")))
    return Grid(
        origin=[origin.real, origin.imag],
        per_inline=[inline.real, inline.imag],
        per_crossline=[crossline.real, crossline.imag],
        inlines=[lines["inline"].first, lines["inline"].last],
        crosslines=[lines["crossline"].first, lines["crossline"].last],
        unit=unit,
        system=system if unit else None,
        evidence=f"trace header bytes {keys['File/CoordinateBytes']}" if "File/CoordinateBytes" in keys else GRID,
    )


def place_of(grid: Grid, inline: float, crossline: float) -> complex:
    """The X and the Y."""
    return complex(*grid.origin) + complex(*grid.per_inline) * inline + complex(*grid.per_crossline) * crossline


def degrees_of(grid: Grid, place: complex) -> tuple[float, float] | None:
    """The latitude and the longitude. None if the file has no coordinate system, or one for somewhere else."""
    if not (grid.system and (transformer := crs.to_degrees(grid.system))):
        return None
    longitude, latitude = transformer.transform(place.real, place.imag)
    return (round(latitude, 8), round(longitude, 8)) if crs.is_meant_for(grid.system, longitude, latitude) else None


def derived_facts(
    axes: Sequence[Axis], keys: dict[str, Any], facts: Sequence[Fact], grid: Grid | None
) -> Iterator[Fact]:
    """Each is marked as derived, and its evidence says from what."""
    yield from _areas(axes, keys, facts, grid)
    yield from _all_traces(facts)
    for axis in "xy":
        low, high = _only(facts, f"{axis}_min"), _only(facts, f"{axis}_max")
        if low and high and low.rank == high.rank:
            span = round((high.number or 0) - (low.number or 0), 2)
            yield _fact(f"{axis}_span", span, low.unit, f"the least and the greatest {axis.upper()} ({low.evidence})")
    for name in () if grid else ("latitude", "longitude"):
        low, high = _only(facts, f"{name}_min"), _only(facts, f"{name}_max")
        if low and high and (high.number or 0) - (low.number or 0) < 180:
            yield _fact(f"centre_{name}", round(((low.number or 0) + (high.number or 0)) / 2, 8), "deg", low.evidence)
    if grid:
        yield from _places(grid, has_holes="File/Least" in keys)


def _all_traces(facts: Sequence[Fact]) -> Iterator[Fact]:
    """A text header may count the auxiliary traces too, which the binary header keeps apart."""
    data, auxiliary = _only(facts, "traces_per_record"), _only(facts, "auxiliary_traces")
    total = (data.number or 0) + (auxiliary.number or 0) if data and auxiliary and auxiliary.number else None
    for fact in facts:
        if total and fact.attribute == "traces_per_record" and fact.number == total:
            yield _fact("all_traces_per_record", total, None, f"the data and auxiliary traces, as in {fact.evidence}")


def _areas(axes: Sequence[Axis], keys: dict[str, Any], facts: Sequence[Fact], grid: Grid | None) -> Iterator[Fact]:
    lines = [axis for axis in axes if axis.role in ("inline", "crossline") and axis.step]
    if len(lines) != 2:
        return
    steps = abs((lines[0].step or 0) * (lines[1].step or 0))
    sides = [_only(facts, name) for name in ("inline_spacing", "crossline_spacing")]
    sides = sides if all(sides) else [_only(facts, name) for name in ("bin_short_side", "bin_long_side")]
    if grid:
        size = abs((complex(*grid.per_inline).conjugate() * complex(*grid.per_crossline)).imag) * steps
        size, source = size * _METRES.get(grid.unit or "", 0) ** 2, grid.evidence
    elif (
        sides[0] and sides[1] and sides[0].card and steps == 1
    ):  # a header's bin may be that of more lines than are kept
        one, other = (
            (side.number or 0) * _METRES.get(side.unit or _length_unit(facts) or "", 0) for side in sides if side
        )
        size, source = one * other, sides[0].evidence
    else:
        return
    counts = {"covered_area": keys.get("File/BinCount") or lines[0].count * lines[1].count}
    if counts["covered_area"] == lines[0].count * lines[1].count:
        counts["outline_area"] = (lines[0].count - 1) * (lines[1].count - 1)
    for name, count in counts.items() if size else ():
        yield _fact(name, float(f"{count * size / 1e6:.7g}"), "km2", f"{count:,} bins of {size:.6g} m2 ({source})")


def _places(grid: Grid, has_holes: bool) -> Iterator[Fact]:
    source, corners = f"the axes and {grid.evidence}", []
    in_degrees = f"{source}, on the datum of {grid.system if len(grid.system or '') < 20 else 'its coordinate system'}"
    middle = sum(grid.inlines) / 2, sum(grid.crosslines) / 2
    for kind, lines in [
        *(("point", ends) for ends in dict.fromkeys(product(grid.inlines, grid.crosslines))),
        ("centre", middle),
    ]:
        place, label = place_of(grid, *lines), "{:.10g}/{:.10g}".format(*lines) if kind == "point" else None
        for name, number in (("x", place.real), ("y", place.imag)):
            yield _fact(f"{kind}_{name}", round(number, 2), grid.unit, source, label)
        if degrees := degrees_of(grid, place):
            corners.append(degrees)
            for name, number in zip(("latitude", "longitude"), degrees, strict=True):
                yield _fact(f"{kind}_{name}", number, "deg", in_degrees, label)
    # A corner may have no trace, and a survey across the date line has no least longitude.
    for name, numbers in zip(("latitude", "longitude"), zip(*corners, strict=True), strict=False):
        if not has_holes and max(numbers) - min(numbers) < 180:
            yield _fact(f"{name}_min", min(numbers), "deg", in_degrees, rank=STRUCTURED)
            yield _fact(f"{name}_max", max(numbers), "deg", in_degrees, rank=STRUCTURED)


def _fact(
    name: str, number: float, unit: str | None, source: str, label: str | None = None, rank: int = COMPUTED
) -> Fact:
    return Fact(name, None, number, unit, f"derived from {source}", rank, label=label, derived=True)


def _only(facts: Sequence[Fact], attribute: str) -> Fact | None:
    """The fact that counts, if there is just one."""
    stated = [
        fact for fact in facts if fact.attribute == attribute and fact.number is not None and not fact.placeholder
    ]
    best = [fact for fact in stated if fact.rank == min(one.rank for one in stated)]
    return best[0] if len({fact.number for fact in best}) == 1 else None


def _length_unit(facts: Sequence[Fact]) -> str | None:
    """As `seismic.length_units` has it: an importer's default counts only where nothing else does."""
    stated = [fact for fact in facts if fact.attribute in ("crs_unit", "measurement_system") and not fact.placeholder]
    texts = [fact.text or "" for fact in [fact for fact in stated if fact.rank < LAST_RESORT] or stated]
    units = {
        "ft" if re.search("(?i)foot|feet", text) else "m" if re.match("(?i)met(re|er)", text) else "" for text in texts
    }
    return (units.pop() or None) if len(units) == 1 else None
