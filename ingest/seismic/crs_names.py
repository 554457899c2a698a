"""Exact look-ups of names in PROJ's EPSG database. PROJ's own search is slow, and settles for a near match."""

import re
import sqlite3
from collections import defaultdict
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

_DATUMS = """
    with geographic as (
        select * from geodetic_crs where auth_name = 'EPSG' and type = 'geographic 2D' and not deprecated
    ),
    named as (
        select geographic.code, datum.code as datum_code, datum.name
        from geographic join geodetic_datum as datum on datum.auth_name = 'EPSG' and datum.code = datum_code
    )
    select name, code, 0 from geographic
    union all select replace(name, ' ensemble', ''), code, 1 from named
    union all select alt_name, named.code, 2 from alias_name join named on datum_code = alias_name.code
    where table_name = 'geodetic_datum' and auth_name = 'EPSG'
"""
_NAMES = """
    select name, code, 0 from {table} where auth_name = 'EPSG' and not deprecated
    union all select alt_name, code, 1 from alias_name where table_name = '{table}' and auth_name = 'EPSG'
    and code in (select code from {table} where auth_name = 'EPSG' and not deprecated)
"""
_QUERIES = {
    "datum": _DATUMS,
    "projected": _NAMES.format(table="projected_crs"),
    "ellipsoid": _NAMES.format(table="ellipsoid"),
}
_ZONES = """
    select alt_name from alias_name where table_name = 'projected_crs' and alt_name like 'NAD_19___StatePlane%FIPS%'
    union select name from projected_crs where name like 'NAD_19___StatePlane%FIPS%'
"""
_OF_ANY_ZONE = re.compile(r"\b(?:state ?plane|spcs ?(?:27|83)?|zone|coordinates?|system|code|of|the|us)\b")
_NUMERALS = {"1": "i", "2": "ii", "3": "iii", "4": "iv", "5": "v", "6": "vi", "7": "vii"}
_NOISE = re.compile(r"^(?:d|gcs)_|zone|[^a-z0-9]")


def _key(name: str) -> str:
    return _NOISE.sub("", name.lower())


def _rows(query: str) -> list[Any]:
    from pyproj.datadir import get_data_dir

    with closing(sqlite3.connect(f"{Path(get_data_dir(), 'proj.db').as_uri()}?mode=ro", uri=True)) as database:
        return database.execute(query).fetchall()


@cache
def _index(kind: str) -> dict[str, set[tuple[int, int]]]:
    index = defaultdict(set)
    for name, code, remoteness in _rows(_QUERIES[kind]):
        index[_key(name)].add((remoteness, int(code)))
    return dict(index)


def code_of(kind: str, name: str) -> int | None:
    """The EPSG code of the one `projected` CRS or `ellipsoid` so named, or of the geographic CRS of a `datum`.

    Case and punctuation do not count, and an official name outranks an alias.
    """
    found = sorted(_index(kind).get(_key(name), ()))
    nearest = [code for remoteness, code in found if remoteness == found[0][0]]
    return nearest[0] if len(nearest) == 1 else None


def state_plane_zone(text: str) -> str | None:
    """The State Plane zone, such as `Texas South`, that the whole text names or gives the FIPS code of."""
    text = _OF_ANY_ZONE.sub(" ", re.sub(r"[\W_]+", " ", text.lower()))
    code = re.search(r"\b(?:fips +(\d{3,4})|(\d{4}))\b", text)
    names = [f"{int(code[1] or code[2])}"] if code else []
    if words := (text.replace(code[0], " ") if code else text).split():
        names.append(_zone_key(words))
    found = {_zones().get(name) for name in names}
    return found.pop() if len(found) == 1 and (words or (code and code[1])) else None


def _zone_key(words: list[str]) -> str:
    return " ".join(sorted(_NUMERALS.get(word, word) for word in words))


@cache
def _zones() -> dict[str, str]:
    zones: dict[str, str] = {}
    for (name,) in sorted(_rows(_ZONES)):
        if found := re.fullmatch(r"NAD_19\d\d_StatePlane_(\w+)_FIPS_(\d+)", name):
            zone = zones.setdefault(str(int(found[2])), found[1].replace("_", " "))
            zones[_zone_key(found[1].lower().split("_"))] = zone
    return zones
