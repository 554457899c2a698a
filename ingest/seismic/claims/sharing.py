"""Claims that another survey has the same value."""

from collections.abc import Sequence
from dataclasses import replace

from tieout.ingest.seismic.claims.records import NotUnderstoodError, Statement
from tieout.ingest.seismic.claims.vocabulary import AXES, Key, attributes

_BIN = "inline_spacing crossline_spacing"
_SHARED = {
    **{axis: [f"{axis}_min {axis}_max {axis}_count"] for axis in AXES},
    "bin": [_BIN],
    "shape": ["inline_count crossline_count sample_count"],
    "geometry": [f"inline_min inline_max inline_count crossline_min crossline_max crossline_count {_BIN} x_min y_min"],
    "crs": ["epsg_code", "crs_name"],
    "zone": ["utm_zone hemisphere"],
    "sample_format": ["sample_format_code"],
    "nyquist_frequency": ["sample_interval"],
    "sample_frequency": ["sample_interval"],
}
"""The attributes that two surveys must share, for each way of reading the claim."""
_DEFINITION = "datum crs_unit central_meridian latitude_of_origin false_easting false_northing scale_factor"
_GRID_NOISE = 0.05
"""Two files of one grid differ by this much, since their coordinates are rounded."""


def read_shared(key: Key, others: Sequence[str]) -> list[Statement]:
    """That each of the other surveys has this one's value."""
    target = "geometry" if key.words[-1] in ("geometry", "survey") and "geometry" in key.words else key.target
    readings = [names.split() for names in _SHARED.get(target, [target])]
    if target == "processing_step" or not attributes().keys() >= set(readings[0]):
        raise NotUnderstoodError("that cannot be compared between surveys")
    found = [_same(name, option) for option, names in enumerate(readings) for name in names]
    if target == "crs":  # an edited definition may keep its name
        found += [replace(_same(name, 1), strength="refutes") for name in _DEFINITION.split()]
    return [replace(one, other_survey_id=other) for one in found for other in others]


def _same(name: str, option: int) -> Statement:
    return Statement(name, precision=_GRID_NOISE if attributes()[name]["type"] == "measure" else 0.0, option=option)
