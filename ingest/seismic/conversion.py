"""Converts a place between line numbers, X and Y, and latitude and longitude, by a survey's own grid."""

import math
from collections.abc import Mapping
from typing import Any

from tieout.engine.errors import InputError
from tieout.ingest.seismic import crs
from tieout.ingest.seismic.answers import Answer
from tieout.ingest.seismic.derived import degrees_of, place_of
from tieout.ingest.seismic.locations import nearest
from tieout.ingest.seismic.statistics import read_number
from tieout.ingest.seismic.survey import Grid, Survey

_PAIRS = (("inline", "crossline"), ("x", "y"), ("latitude", "longitude"))
_FARTHEST = 1e12


def convert(survey: Survey, given: Mapping[str, Any]) -> Answer:
    """The place in all three ways, and the stored position nearest to it."""
    names = tuple(name for name, value in given.items() if value is not None)
    if names not in _PAIRS:
        raise InputError("Give one pair: inline and crossline, x and y, or latitude and longitude")
    one, other = (read_number(given[name]) for name in names)
    if one is None or other is None or max(abs(one), abs(other)) > _FARTHEST:
        raise InputError(f"{names[0]} and {names[1]} must be finite numbers, and no more than {_FARTHEST:g}")
    if (grid := survey.grid) is None:
        raise InputError("The file has no grid that places its inlines and crosslines, so nothing can be converted")
    if names[0] == "inline":
        place = place_of(grid, one, other)
    else:
        place = complex(one, other) if names[0] == "x" else _projected(grid, one, other)
    lines, axes = _lines_of(grid, place), {axis.role: axis for axis in survey.axes}
    closest, is_inside = {}, True
    for role, number in lines.items():
        axis = axes[role]
        is_even = axis.step is not None or axis.count == 1
        closest[role] = _whole(nearest(axis, number)[1]) if is_even else None
        half = abs(axis.step or 1) / 2
        is_inside &= min(axis.first, axis.last) - half <= number <= max(axis.first, axis.last) + half
    latitude, longitude = degrees_of(grid, place) or (None, None)
    datums = sorted(
        (fact.rank, fact.text) for fact in survey.facts if fact.attribute == "datum" and not fact.placeholder
    )
    return {
        **{role: _whole(round(number, 3)) for role, number in lines.items()},
        "x": round(place.real, 2),
        "y": round(place.imag, 2),
        "unit": grid.unit,
        "latitude": latitude,
        "longitude": longitude,
        "datum": datums[0][1] if datums and latitude is not None else None,
        "is_inside": is_inside,
        "nearest": closest,
        "derived": True,
        "evidence": grid.evidence,
    }


def _projected(grid: Grid, latitude: float, longitude: float) -> complex:
    if not (
        grid.system
        and (transformer := crs.to_degrees(grid.system))
        and degrees_of(grid, place_of(grid, grid.inlines[0], grid.crosslines[0]))
    ):
        raise InputError("The file has no coordinate system that fits its grid, so give x and y, or line numbers")
    x, y = transformer.transform(longitude, latitude, direction="INVERSE")
    if not (math.isfinite(x + y) and abs(longitude) <= 360 and crs.is_meant_for(grid.system, longitude, latitude)):
        raise InputError("That latitude and longitude are outside the area of the survey's coordinate system")
    return complex(x, y)


def _lines_of(grid: Grid, place: complex) -> dict[str, float]:
    offset, inline, crossline = place - complex(*grid.origin), complex(*grid.per_inline), complex(*grid.per_crossline)
    size = (inline.conjugate() * crossline).imag
    return {
        "inline": (offset.conjugate() * crossline).imag / size,
        "crossline": (inline.conjugate() * offset).imag / size,
    }


def _whole(number: float) -> float:
    return int(number) if float(number).is_integer() else number
