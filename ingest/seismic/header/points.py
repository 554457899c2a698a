"""Points that a text header places: an inline and a crossline with their X and Y, and the bounds in degrees."""

import re
from collections.abc import Iterator

from tieout.ingest.seismic.header.values import number
from tieout.ingest.seismic.header.vocabulary import NUMBER, whole_words
from tieout.ingest.seismic.survey import Fact

_IS = r"[ .:=]*"
_PARTS = {
    "inline": "{il}",
    "crossline": "{xl}",
    "x": r"(?:UTM |CDP )?(?:X|EASTING)(?: CO ORD(?:INATE|\.)?)?",
    "y": r"(?:UTM |CDP )?(?:Y|NORTHING)(?: CO ORD(?:INATE|\.)?)?",
}
_SHORT = re.compile(r"(?P<inline>\d+)/(?P<crossline>\d+) *= *\((?P<x>-?\d+(?:\.\d+)?), *(?P<y>-?\d+(?:\.\d+)?)\)")
_CORNER = re.compile(r"\bCORNER[ #]*(\d)\b", re.I)
_ANGLE = r"(-?\d{1,3})(?:[.°: ](\d\d?)'(\d\d?(?:\.\d+)?)\"|(\.\d+))? ?([NSEW])?\b"
_BOUNDS = re.compile(rf"\b(LAT|LON)[A-Z]* MIN{_IS}{_ANGLE}[ ,]*MAX{_IS}{_ANGLE}(?![.'\d])", re.I)
_ORIGIN_Y = re.compile(rf"\bORIG(?:O|IN)\b.*X{_IS}{NUMBER} ?E?[ ;,]+(?:UTM[ -]?)?Y{_IS}({NUMBER})", re.I)


def read_points(text: str) -> Iterator[Fact]:
    """Those of one card."""
    if found := _BOUNDS.search(text):
        name = "latitude" if found[1].upper() == "LAT" else "longitude"
        low, high = sorted(_degrees(*parts) for parts in (found.groups()[1:6], found.groups()[6:]))
        yield from (Fact(f"{name}_min", None, low, "deg"), Fact(f"{name}_max", None, high, "deg"))
    if found := _ORIGIN_Y.search(text):
        yield Fact("origin_y", number=number(found[1]))
    if not (parts := _point(text)):
        return
    lines = f"{parts['inline']:.10g}/{parts['crossline']:.10g}"
    yield from (Fact(f"point_{name}", number=parts[name], label=lines) for name in "xy")
    if corner := _CORNER.search(text):
        yield from (Fact(f"point_{name}", number=at, label=f"corner {corner[1]}") for name, at in parts.items())


def _point(text: str) -> dict[str, float]:
    if short := _SHORT.search(text):
        return {name: float(value) for name, value in short.groupdict().items()}
    if len(re.findall(r"\d+", text)) < len(_PARTS) or re.search(r"BYTE|\d *- *\d", text, re.I):
        return {}
    parts = {}
    for name, label in _PARTS.items():
        values = [
            at
            for found in whole_words(label).finditer(text)
            if (at := re.match(rf"{_IS}({NUMBER})", text[found.end() :]))
        ]
        if len(values) != 1:
            return {}
        parts[name] = number(values[0][1])
    # Four small numbers may be the bytes that hold them.
    return parts if max(parts.values()) > 240 else {}


def _degrees(whole: str, minutes: str | None, seconds: str | None, decimals: str | None, side: str | None) -> float:
    size = abs(float(whole + (decimals or ""))) + float(minutes or 0) / 60 + float(seconds or 0) / 3600
    return round(-size if whole.startswith("-") or (side or "N") in "SsWw" else size, 10)
