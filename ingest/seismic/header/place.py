"""The coordinate system, put together from the cards that name its parts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tieout.ingest.seismic import crs
from tieout.ingest.seismic.crs_names import state_plane_zone
from tieout.ingest.seismic.header.cards import Card
from tieout.ingest.seismic.survey import TEXT_HEADER, Fact

_KINDS = {"datum": "datum", "ellipsoid": "ellipsoid", "projection": "projection", "crs_unit": "unit"}
_ANOTHER = re.compile(r"\b(?:NOT|FROM|ORIGINAL(?:LY)?|SHIFT|GPS|SATELLITE|NAVIGATION|INPUT)\b", re.I)
_PARAMETERS = ("central_meridian", "false_easting", "false_northing", "latitude_of_origin")


def read_place(cards: Sequence[Card], labelled: Sequence[Fact], others: Sequence[Fact]) -> list[Fact]:
    """The parts that are stated, and the whole system if they determine one that nothing contradicts."""
    stated = [fact for fact in labelled if fact.placeholder]
    read = [(fact, _labelled(fact)) for fact in labelled if not fact.placeholder]
    projected = any(part.attribute == "false_easting" for _, parts in read for part in parts)
    for fact, parts in read:
        # A geographic system that is named beside a projected one is only its base.
        if not (projected and any(part.text == "geographic" for part in parts)):
            stated += [replace(part, evidence=fact.evidence, card=fact.card) for part in parts]
    for card in cards:
        stated += map(card.cite, _unlabelled(card.text))
    if any(fact.text == "UTM" for fact in stated) and any(fact.text == "geographic" for fact in stated):
        stated = [
            fact for fact in stated if fact.attribute in ("datum", "utm_zone", "hemisphere") or fact.text == "UTM"
        ]
    usable = [fact for fact in stated if not (fact.placeholder or fact.negated)]
    if not any(fact.attribute == "projection" and fact.text in ("UTM", "MGA", "AMG") for fact in usable):
        return [fact for fact in stated if fact.attribute != "utm_zone" or fact.negated] + _whole(usable, others)
    return stated + _whole(usable, others)


def _facts(parts: crs.Parts) -> list[Fact]:
    return [Fact(name, number=int(text)) if name == "utm_zone" else Fact(name, text) for name, text in parts.items()]


def _labelled(fact: Fact) -> list[Fact]:
    text, attribute = fact.text or "", fact.attribute
    if _ANOTHER.search(text):
        return []
    if attribute in ("crs_name", "epsg_code", "projection") and crs.identify(text):
        return crs.facts(text, rank=TEXT_HEADER)
    if attribute == "hemisphere":
        side = re.match(r"(N|S)(?:ORTH|OUTH)?(?:ERN)?\b", text, re.I)
        return [Fact(attribute, "north" if side[1] in "Nn" else "south")] if side else []
    if attribute == "utm_zone":
        parts = crs.read_parts(f"UTM {text}")
        return _facts({name: parts[name] for name in ("utm_zone", "hemisphere") if name in parts})
    if attribute in ("crs_name", "projection"):
        zone = state_plane_zone(re.sub(r"(?i)NAD ?\d+", "", text))
        return _facts(crs.read_parts(text) | ({"state_plane_zone": zone} if zone else {}))
    name = crs.canonical(_KINDS[attribute], text) if attribute in _KINDS else None
    return [Fact(attribute, name)] if name else []


def _unlabelled(text: str) -> Iterator[Fact]:
    if _ANOTHER.search(text) or not re.search(r"UTM|MGA|AMG|ZONE|PROJECTION|EPSG|DATUM|COORD|STATE ?PLANE", text, re.I):
        return
    text = re.sub(
        r"(?:SPHEROID|ELLIPSOID)\W*WGS\W*\d+|WGS\W*\d+ (?:SPHEROID|ELLIPSOID)(?! *[:=])", "", text, flags=re.I
    )
    parts = crs.read_parts(f"/{text}")
    parts.pop("crs_unit", None)
    if parts.get("projection") == "UTM" and not re.search(r"ZONE|PROJ", text, re.I) and "hemisphere" not in parts:
        parts = {name: value for name, value in parts.items() if name == "datum" or "datum" in parts}
    yield from _facts(parts)
    if zone := re.search(r"(?:NEW |NORTH |SOUTH |WEST )?[A-Z]+ STATE ?PLANE[ A-Z]*? ZONE(?: \d+)?", text, re.I):
        yield Fact("crs_name", zone[0])
        yield Fact("utm_zone", zone[0], negated=True)
        yield Fact("projection", "State Plane")
        if name := state_plane_zone(zone[0]):
            yield Fact("state_plane_zone", name)


def _whole(usable: Sequence[Fact], others: Sequence[Fact]) -> list[Fact]:
    parts: crs.Parts = {}
    for fact in usable:
        value = fact.text or f"{fact.number:g}"
        if fact.attribute == "projection" and parts.get("projection") in (None, "Transverse Mercator"):
            parts["projection"] = value
        elif fact.attribute != "projection" and parts.setdefault(fact.attribute, value) != value:
            return []
    if "epsg_code" in parts or not usable:
        return []
    parts.pop("crs_name", None)
    parts.pop("state_plane_zone", None)
    evidence = "; ".join(dict.fromkeys(fact.evidence for fact in usable))
    derived = crs.from_parts(parts, evidence, TEXT_HEADER)
    defined = {fact.attribute: fact.number for fact in derived if fact.attribute in _PARAMETERS}
    if any(fact.number is not None and defined.get(fact.attribute, fact.number) != fact.number for fact in others):
        return []
    known = {fact.attribute for fact in usable} - {"projection"}
    return [replace(fact, card=usable[0].card) for fact in derived if fact.attribute not in known]
