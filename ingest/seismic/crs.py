"""Facts about a coordinate system, from a WKT, an EPSG code or a name. Works offline."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from tieout.ingest.seismic.crs_names import code_of, state_plane_zone
from tieout.ingest.seismic.survey import STRUCTURED, Fact

if TYPE_CHECKING:
    from pyproj import CRS, Transformer

Parts = dict[str, str]
"""What a name says, by attribute."""
_Stated = tuple[str, str | None, float | None, str | None]

_WKT = re.compile(r"\s*(?:[A-Z_]+(?:CS|CRS)\s*[\[(]\s*\"|\+proj=)", re.I)
_CODE = re.compile(r"\bEPSG\b(?:\W{0,3}(?:CODE|NO|ID))?\W{0,4}(\d{4,5})\b|^\W*(?:EPSG)?(\d{4,5})(?:\.0)?\W*$", re.I)
_ZONE = re.compile(
    r"(?<![A-Z])(?:U\.?T\.?M\.?|MGA|AMG|UNIVERSAL TRANSVERSE MERCATOR)[ ,:-]*(?:ZONE[ :=-]*)?(\d\d?)(?!\d|\.\d)"
    r"(?:[ ,(]{0,2}(NORTH|SOUTH|N|S)(?:ERN)?\b)?",
    re.I,
)
_STATE_PLANE = re.compile(r"\b(?:CS27|SPCS83)\b|(?<=zone) \(.*\)$")
_PARAMETERS = {
    "central_meridian": ("8802", "8822", "8812"),
    "latitude_of_origin": ("8801", "8821", "8811"),
    "false_easting": ("8806", "8826"),
    "false_northing": ("8807", "8827"),
    "scale_factor": ("8805", "8815"),
}
_NEAR_DEGREES = 3
_UNITS = {"degree": "deg", "metre": "m", "foot": "ft", "US survey foot": "ft"}


def warm() -> None:
    """Load pyproj and the names, so that the first survey is as quick as the rest."""
    facts("WGS 84 / UTM zone 1N")
    code_of("datum", "")
    code_of("ellipsoid", "")
    state_plane_zone("Texas South")
    to_degrees("EPSG:32601")


def facts(text: str, evidence: str = "", rank: int = STRUCTURED) -> list[Fact]:
    """All that a WKT, a code or a name determines. Text that determines nothing gives one placeholder."""
    if system := identify(text):
        return _as_facts(_described(system), evidence, rank)
    parts = {} if _WKT.match(text) else read_parts(text)
    found = from_parts(parts, evidence, rank) if parts.keys() - {"crs_unit"} else []
    return found or [Fact("crs_name", text.strip()[:80], evidence=evidence, rank=rank, placeholder=True)]


def from_parts(parts: Mapping[str, str], evidence: str = "", rank: int = STRUCTURED) -> list[Fact]:
    """The parts as facts, with the EPSG system if they leave only one and none of them contradicts it."""
    stated: list[_Stated] = [
        (name, None, float(value), None) if name == "utm_zone" else (name, value, None, None)
        for name, value in parts.items()
    ]
    if system := _determined(parts):
        return _as_facts(_described(system), evidence, rank)
    if parts.get("projection") in ("UTM", "MGA", "AMG"):
        stated.append(("projection", "Transverse Mercator", None, None))
    if "ellipsoid" not in parts and (code := code_of("datum", parts.get("datum", ""))):
        stated += [row for row in _described(f"EPSG:{code}") if row[0] == "ellipsoid"]
    return _as_facts(tuple(stated), evidence, rank)


def identify(text: str) -> str | None:
    """The WKT or `EPSG:code` of the one system that the text defines, numbers or names in full."""
    if _WKT.match(text):
        return text if _parse(text) else None
    if codes := {first or second for first, second in _CODE.findall(text)}:
        known = [f"EPSG:{code}" for code in codes if _parse(f"EPSG:{code}")]
        return known[0] if len(known) == 1 else None
    code = code_of("projected", text)
    return f"EPSG:{code}" if code else None


@lru_cache(maxsize=64)
def to_degrees(system: str) -> "Transformer | None":
    """From X and Y to longitude and latitude on the system's own datum, so that no datum shift is guessed."""
    from pyproj import Transformer
    from pyproj.exceptions import ProjError

    crs = _parse(system)
    base = crs.geodetic_crs if crs and crs.is_projected else None
    if (
        not (crs and base and base.prime_meridian)
        or base.prime_meridian.longitude
        or base.axis_info[0].unit_name != "degree"
    ):
        return None
    try:
        return Transformer.from_crs(crs, base, always_xy=True)
    except ProjError:
        return None


def is_meant_for(system: str, longitude: float, latitude: float) -> bool:
    """Whether a place is in or near the part of the world that the system is for, where it names one."""
    crs = _parse(system)
    if not (crs and (area := crs.area_of_use)):
        return abs(latitude) <= 90
    width = (area.east - area.west) % 360 or 360
    is_between = (longitude - area.west + _NEAR_DEGREES) % 360 <= width + 2 * _NEAR_DEGREES
    return is_between and area.south - _NEAR_DEGREES <= latitude <= area.north + _NEAR_DEGREES


def canonical(kind: str, text: str, *, labelled: bool = True) -> str | None:
    """The usual name of a `datum`, `ellipsoid`, `projection` or `unit`. Unlabelled text must use a common name."""
    if labelled and kind in ("datum", "ellipsoid") and (code := code_of(kind, text)):
        from pyproj import CRS
        from pyproj.crs import Ellipsoid  # type: ignore[attr-defined]

        return str((CRS if kind == "datum" else Ellipsoid).from_epsg(code).name)
    spaced = text.replace("_", " ").strip()
    found = [name for name, pattern in common_names()[kind] if pattern.search(spaced)]
    return found[0] if found and (kind != "datum" or len(found) == 1) else None


def read_parts(text: str) -> Parts:
    """The datum, projection, zone, hemisphere and unit that a name spells out."""
    text = text.replace("_", " ")
    lead = re.split(r"\s*/|\W+UTM", text, maxsplit=1, flags=re.I)[0]
    found = {
        "datum": canonical("datum", lead) or canonical("datum", text, labelled=False),
        "projection": canonical("projection", text),
        "crs_unit": canonical("unit", text),
    }
    zones = [(int(zone), side[:1].upper()) for zone, side in _ZONE.findall(text) if 1 <= int(zone) <= 60]
    if len({zone for zone, _ in zones}) == 1:
        found["utm_zone"] = str(zones[0][0])
        sides = {side for _, side in zones if side} | ({"S"} if found["projection"] in ("MGA", "AMG") else set())
        found["hemisphere"] = {"N": "north", "S": "south"}.get("".join(sides))
    return {name: value for name, value in found.items() if value}


@cache
def common_names() -> dict[str, list[tuple[str, re.Pattern[str]]]]:
    """For each kind of part, the usual names and what finds them in a text."""
    given = tomllib.loads(Path(__file__).with_name("crs_words.toml").read_text(encoding="utf-8"))
    return {
        kind: [(name, re.compile(f"(?<![A-Z])(?:{words})(?![A-Z])", re.I)) for name, words in names.items()]
        for kind, names in given.items()
    }


def _determined(parts: Mapping[str, str]) -> str | None:
    datum, projection, zone = (parts.get(name, "") for name in ("datum", "projection", "utm_zone"))
    if not datum or not projection:
        return None
    names = [f"{projection} {zone}"]
    if zone and projection in ("UTM", "Transverse Mercator"):
        sides = parts["hemisphere"][0] if "hemisphere" in parts else "ns"
        names = [f"UTM {zone}{side}" for side in sides] + ([f"MGA {zone}", f"AMG {zone}"] if "s" in sides else [])
    codes = {code for name in names if (code := code_of("projected", f"{datum} / {name}"))}
    if len(codes) != 1:
        return None
    system = f"EPSG:{codes.pop()}"
    defined = {name: text or "" for name, text, _, _ in _described(system)}
    agrees = all(defined.get(name, "").endswith(parts.get(name, "")) for name in ("ellipsoid", "crs_unit"))
    return system if agrees else None


@lru_cache(maxsize=256)
def _parse(system: str) -> "CRS | None":
    from pyproj import CRS
    from pyproj.exceptions import CRSError

    try:
        crs = CRS(system)
    except (CRSError, ValueError):
        return None
    while inner := (crs.source_crs if crs.is_bound else next(iter(crs.sub_crs_list), None)):
        crs = inner
    return crs if crs.is_projected or crs.is_geographic else None


@lru_cache(maxsize=256)
def _described(system: str) -> tuple[_Stated, ...]:
    crs = _parse(system)
    return tuple(_describe(crs)) if crs else ()


def _describe(crs: "CRS") -> Iterator[_Stated]:
    if (code := _code(crs)) and (official := _parse(f"EPSG:{code}")):
        yield "epsg_code", None, code, None
        if official.name != crs.name:
            yield "crs_name", official.name, None, None
        conversion = official.coordinate_operation.name if official.coordinate_operation else ""
        if _STATE_PLANE.search(conversion) and (zone := state_plane_zone(_STATE_PLANE.sub(" ", conversion))):
            yield "state_plane_zone", zone, None, None
            yield "projection", "State Plane", None, None
    texts = {
        "crs_name": crs.name,
        "datum": crs.datum and (canonical("datum", crs.datum.name.removesuffix(" ensemble")) or crs.datum.name),
        "ellipsoid": crs.ellipsoid and crs.ellipsoid.name,
        "crs_unit": crs.axis_info[0].unit_name if crs.axis_info else None,
    }
    for attribute, text in texts.items():
        if text and not re.match("unknown|unnamed|undefined|not specified", text, re.I):
            yield attribute, text, None, None
    yield from _projection(crs)


def _code(crs: "CRS") -> int | None:
    """The code whose definition is the same. PROJ also offers near matches, and matches with an unknown datum."""
    from pyproj import CRS

    if not crs.datum or re.search("unknown|not specified", crs.datum.name, re.I):
        return None
    given = crs.to_json_dict().get("id", {})
    named = given.get("code") if given.get("authority") == "EPSG" else code_of("projected", crs.name)
    if (official := _parse(f"EPSG:{named}")) and crs.equals(official, ignore_axis_order=True):
        return int(str(named))
    matches = crs.list_authority("EPSG", min_confidence=70)
    best = [int(match.code) for match in matches if match.confidence == matches[0].confidence]
    best = [code for code in best if not CRS.from_epsg(code).is_deprecated]
    return best[0] if len(best) == 1 else None


def _projection(crs: "CRS") -> Iterator[_Stated]:
    conversion = crs.coordinate_operation if crs.is_projected else None
    if conversion is None:
        yield "projection", "geographic", None, None
        return
    values = {}
    for attribute, codes in _PARAMETERS.items():
        for given in conversion.params:
            if given.code in codes:
                values[attribute] = float(given.value) * (given.unit_conversion_factor if "false" in attribute else 1)
                if given.unit_name != "grad":
                    yield attribute, None, float(given.value), _UNITS.get(given.unit_name)
    families = [canonical("projection", crs.name), conversion.method_name]
    if conversion.method_name == "Transverse Mercator" and (zone := _utm_zone(values)):
        families.insert(0, "UTM")
        yield "utm_zone", None, zone, None
        yield "hemisphere", "south" if values["false_northing"] else "north", None, None
    else:
        yield "not utm_zone", crs.name, None, None
        if abs(latitude := values.get("latitude_of_origin", 0)) > 15:
            yield "hemisphere", "north" if latitude > 0 else "south", None, None
    yield from (("projection", name, None, None) for name in dict.fromkeys(families) if name)


def _utm_zone(values: Mapping[str, float]) -> int | None:
    """By the parameters, since MGA and others are UTM under another name."""
    fixed = {"latitude_of_origin": 0, "scale_factor": 0.9996, "false_easting": 500_000}
    if len(values) < len(_PARAMETERS) or any(abs(values[name] - due) > due * 1e-7 for name, due in fixed.items()):
        return None
    zone = (values["central_meridian"] + 183) / 6
    return round(zone) if abs(zone - round(zone)) < 1e-9 and round(values["false_northing"]) in (0, 10**7) else None


def _as_facts(stated: tuple[_Stated, ...], evidence: str, rank: int) -> list[Fact]:
    return [
        Fact(name.removeprefix("not "), text, number, unit, evidence, rank, negated=name.startswith("not "))
        for name, text, number, unit in stated
    ]
