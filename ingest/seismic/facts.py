"""From a file's metadata to all that it states."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import msgspec

from tieout.engine.files import digest
from tieout.engine.records import from_row
from tieout.ingest.seismic import crs
from tieout.ingest.seismic.binary_header import binary_facts, is_raw_interval, with_interval_unit
from tieout.ingest.seismic.derived import derived_facts, read_grid
from tieout.ingest.seismic.entries import entry_facts
from tieout.ingest.seismic.geometry import axis_facts, grid_facts
from tieout.ingest.seismic.header import facts as text_facts
from tieout.ingest.seismic.header.cards import split_cards
from tieout.ingest.seismic.survey import LAST_RESORT, STRUCTURED, Axis, Fact, Identity, Metadata, Survey
from tieout.ingest.seismic.trace_facts import with_traces

_PLACEHOLDERS = ("", "unknown", "none", "null", "n/a", "unitless")
_PROVENANCE = {
    "ImportInformation/InputFileName": "input_file_name",
    "ImportInformation/InputFileSize": "input_file_size",
    "ImportInformation/ImportTimeStamp": "import_time",
    "ImportInformation/InputTimeStamp": "input_time",
    "ImportInformation/DisplayName": "display_name",
    "File/Name": "input_file_name",
    "File/Size": "input_file_size",
}
_STRING_OR_EXPONENT = re.compile(rb'("(?:[^"\\]+|\\.)*+")|e(?=\d)')
_LENGTHS = {"metres": "m", "feet": "ft"}
_WKT, _UNIT = "SurveyCoordinateSystem/CRSWkt", "SurveyCoordinateSystem/Unit"


def read_summary(summary: bytes) -> list[Survey]:
    """The one survey in a summary that `archive` made."""
    given = msgspec.json.decode(summary)
    if (metadata := given.pop("metadata", None)) is None:
        return [Survey(**given)]
    return [replace(_describe(msgspec.json.encode(metadata, order="sorted")), **given)]


@lru_cache(maxsize=256)
def _describe(stored: bytes) -> Survey:
    metadata = from_row(Metadata, msgspec.json.decode(stored))
    keys, binary, axes = metadata.keys, bytes.fromhex(metadata.binary_header), metadata.axes
    cards, encoding = split_cards(bytes.fromhex(metadata.text_header))
    written, coded = text_facts(cards), list(binary_facts(binary, keys))
    length_unit = _LENGTHS.get(_stated(coded, "measurement_system") or "")
    facts = [
        *written,
        *coded,
        *grid_facts(axes, keys, _text(keys, _UNIT) or length_unit),
        *_crs_facts(keys),
        *_provenance(keys),
    ]
    if metadata.identity:
        axes, facts = with_traces(axes, facts, keys, length_unit)
    else:
        facts = [*axis_facts(axes, None), *_in_unit(axes, facts)]
    if cards:
        facts.append(Fact("text_encoding", encoding, evidence="the text header's bytes", rank=STRUCTURED))
    if binary:
        facts.append(Fact("input_file_format", "SEG-Y", evidence="the SEG-Y binary header", rank=STRUCTURED))
    for place, scalar in metadata.coordinate_scalar.items():
        facts.append(Fact("coordinate_scalar", None, scalar, None, f"trace header bytes {place}", STRUCTURED))
    grid = read_grid(axes, keys, facts)
    facts += [*entry_facts(cards, written), *derived_facts(axes, keys, facts, grid)]
    return Survey("", cards, axes, facts, grid=grid, **_hashes(metadata))


def _in_unit(axes: Sequence[Axis], facts: Sequence[Fact]) -> list[Fact]:
    """A VDS keeps the binary header of the file that it was made from."""
    axis = next((axis for axis in axes if axis.role == "sample"), None)
    unit = ("ms" if axis.unit in ("s", "us") else axis.unit) if axis else None
    is_whole = axis and unit != "ms" and any(is_raw_interval(fact) and fact.number == axis.step for fact in facts)
    return with_interval_unit(facts, unit, 1 if is_whole else 1000)


def _hashes(metadata: Metadata) -> dict[str, Any]:
    """A copy of a SEG-Y file under another name has the same."""
    read = Identity(metadata.axes, {**metadata.keys, "File/Name": None})
    headers = {"text_header": metadata.text_header, "binary_header": metadata.binary_header}
    return {
        "metadata_hash": _json_digest(headers | vars(metadata.identity or read)),
        "geometry_hash": metadata.identity and _json_digest(read),
    }


def _json_digest(value: Any) -> str:
    """A claim's basis rests on this, so the JSON must never change. In it, every exponent has a sign."""
    return digest(_STRING_OR_EXPONENT.sub(lambda found: found[1] or b"e+", msgspec.json.encode(value)))


def _stated(facts: Sequence[Fact], attribute: str) -> str | None:
    found = [fact for fact in facts if fact.attribute == attribute and not (fact.negated or fact.placeholder)]
    return min(found, key=lambda fact: fact.rank).text if found else None


def _text(keys: dict[str, Any], key: str) -> str | None:
    text = str(keys.get(key) or "").strip()
    return None if text.lower() in _PLACEHOLDERS else text


def _crs_facts(keys: dict[str, Any]) -> Iterator[Fact]:
    for fact in crs.facts(str(keys[_WKT]), _WKT) if keys.get(_WKT) else []:
        yield replace(fact, rank=LAST_RESORT) if fact.placeholder else fact
    if unit := _text(keys, _UNIT):  # importers write metres when they are told nothing
        yield Fact("crs_unit", crs.canonical("unit", unit) or unit, evidence=_UNIT, rank=LAST_RESORT)


def _provenance(keys: dict[str, Any]) -> Iterator[Fact]:
    for key, attribute in _PROVENANCE.items():
        if key not in keys:
            continue
        evidence = f"the file's own {key.removeprefix('File/').lower()}" if key.startswith("File/") else key
        fact, text = Fact(attribute, evidence=evidence, rank=STRUCTURED), _text(keys, key) or ""
        if attribute == "input_file_size" and re.fullmatch(r"[1-9]\d{0,18}(\.0*)?", text):
            yield replace(fact, number=float(text), unit="bytes")
        elif attribute == "input_file_size" or not text:
            yield replace(fact, text=str(keys[key]), placeholder=True)
        else:
            yield replace(fact, text=re.split(r"[/\\]", text)[-1] if attribute.endswith("name") else text)
