"""Claims about a coordinate system. Each word of one must be accounted for."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from tieout.ingest.seismic.claims.records import NotUnderstoodError, Statement
from tieout.ingest.seismic.crs import canonical, common_names
from tieout.ingest.seismic.crs_names import code_of, state_plane_zone

_CODE = re.compile(r"(?:urn:ogc:def:crs:)?EPSG(?: code)?[\s:#]*(\d{4,6})\b|^(\d{4,6})$", re.IGNORECASE)
_ZONE = re.compile(r"(?<![\w.])(?:zone\s*)?(\d\d?)(?:[\s,]*(north|south|n|s)(?:ern)?(?: hemisphere)?)?\b", re.I)
_FILLERS = re.compile(r"\b(?:zone|datum|projection|projected|coordinates?|system|based|on|in|the|with)\b|[\W_]", re.I)
_ATTRIBUTES = {"datum": "datum", "ellipsoid": "ellipsoid", "projection": "projection", "unit": "crs_unit"}


def _take(kind: str, text: str) -> tuple[list[Statement], str]:
    """The names of this kind in the text, and the rest of it."""
    found = []
    for name, pattern in common_names()[kind]:
        text, count = pattern.subn(" ", text)
        if count:
            found.append(Statement(_ATTRIBUTES[kind], name))
    return found, text


@lru_cache(maxsize=256)
def _crs(code: int) -> Any:
    from pyproj import CRS
    from pyproj.exceptions import CRSError

    try:
        return CRS.from_epsg(code)
    except CRSError:
        return None


def by_code(code: int) -> list[Statement]:
    """A file that gives no code can still refute one, by its datum or its zone."""
    crs, implied = _crs(code), []
    if crs and crs.geodetic_crs:
        implied.append(Statement("datum", crs.geodetic_crs.name))
    if crs and crs.utm_zone:
        implied += [*_zone(_ZONE.search(crs.utm_zone)), Statement("projection", "UTM")]
    return [Statement("epsg_code", number=code), *(replace(one, strength="refutes") for one in implied)]


def _zone(match: re.Match[str] | None) -> Iterator[Statement]:
    if match:
        yield Statement("utm_zone", number=int(match[1]))
        if match[2]:
            yield Statement("hemisphere", "north" if match[2][0] in "nN" else "south")


def read_crs(text: str) -> list[Statement]:
    """A code, a whole name, or some parts of one."""
    if match := _CODE.search(text):
        rest = text.replace(match[0], " ", 1).strip(" ()[],;:-/")
        return by_code(int(match[1] or match[2])) + (_named(rest) if rest else [])
    return _named(text)


def _named(text: str) -> list[Statement]:
    found, rest = [], text.replace("_", " ")
    for kind in _ATTRIBUTES:
        taken, rest = _take(kind, rest)
        found += taken
    if any(one.text in ("UTM", "MGA", "AMG") for one in found):
        found += _zone(_ZONE.search(rest))
        rest = _ZONE.sub(" ", rest, count=1)
    rest = " ".join(_FILLERS.sub(" ", rest).split())
    code = code_of("projected", text) if rest else None
    if rest and (zone := state_plane_zone(rest)):
        found, rest = [*found, Statement("state_plane_zone", zone)], ""
    if rest:  # words that are no system's name may be a remark, and so cannot be held against the claim
        found.append(Statement("crs_name", rest, strength="confirms" if found and not code else "decides"))
    if rest and len(found) == 1 and not code:
        found.append(Statement("projection", rest, strength="confirms", option=1))
    if not found:
        raise NotUnderstoodError("it names no coordinate system")
    if code:
        return [*found, *(replace(one, option=1) for one in by_code(code))]
    return found


def read_zone(text: str) -> list[Statement]:
    """Such as `31`, `31N` or `UTM zone 31 north`. A file in another projection refutes it."""
    if match := _ZONE.fullmatch(text):
        return [*_zone(match), Statement("projection", "UTM", strength="refutes")]
    return read_crs(text)


def read_state_plane(text: str) -> list[Statement]:
    """A zone by its name or its FIPS code, alone or with other parts of a system."""
    zone = state_plane_zone(f"FIPS {text}" if text.isdigit() else text)
    found = [Statement("state_plane_zone", zone)] if zone else read_crs(text)
    if all(one.attribute not in ("state_plane_zone", "epsg_code") for one in found):
        raise NotUnderstoodError("it names no State Plane zone")
    return found


def read_name(kind: str, text: str) -> list[Statement]:
    """A `datum` or an `ellipsoid`, under the name that facts have for it."""
    found, rest = _take(kind, text.replace("_", " "))
    if found and not _FILLERS.sub("", rest):
        return found
    if code_of(kind, text):
        return [Statement(kind, canonical(kind, text))]
    return [*found, Statement(kind, text, strength="confirms")]
