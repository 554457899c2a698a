"""Exact look-ups of names in PROJ's EPSG database. PROJ's own search is slow, and settles for a near match."""

import re
import sqlite3
from collections import defaultdict
from contextlib import closing
from functools import cache
from pathlib import Path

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
_NOISE = re.compile(r"^(?:d|gcs)_|zone|[^a-z0-9]")


def _key(name: str) -> str:
    return _NOISE.sub("", name.lower())


@cache
def _index(kind: str) -> dict[str, set[tuple[int, int]]]:
    from pyproj.datadir import get_data_dir

    index = defaultdict(set)
    with closing(sqlite3.connect(f"{Path(get_data_dir(), 'proj.db').as_uri()}?mode=ro", uri=True)) as database:
        for name, code, remoteness in database.execute(_QUERIES[kind]):
            index[_key(name)].add((remoteness, int(code)))
    return dict(index)


def code_of(kind: str, name: str) -> int | None:
    """The EPSG code of the one `projected` CRS or `ellipsoid` so named, or of the geographic CRS of a `datum`.

    Case and punctuation do not count, and an official name outranks an alias.
    """
    found = sorted(_index(kind).get(_key(name), ()))
    nearest = [code for remoteness, code in found if remoteness == found[0][0]]
    return nearest[0] if len(nearest) == 1 else None
