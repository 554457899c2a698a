"""From a file's metadata to all that it states."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import orjson

from tieout.engine.files import digest
from tieout.engine.records import from_row
from tieout.ingest.seismic import crs
from tieout.ingest.seismic.binary_header import binary_facts
from tieout.ingest.seismic.geometry import axis_facts, grid_facts
from tieout.ingest.seismic.header import facts as text_facts
from tieout.ingest.seismic.survey import LAST_RESORT, STRUCTURED, Axis, Fact, Metadata, Survey

_CARD_WIDTH = 80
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
_LENGTHS = {"metres": "m", "feet": "ft"}
_WKT, _UNIT = "SurveyCoordinateSystem/CRSWkt", "SurveyCoordinateSystem/Unit"


def read_summary(summary: bytes) -> list[Survey]:
    """The one survey in a summary that `archive` made."""
    given = orjson.loads(summary)
    if (metadata := given.pop("metadata", None)) is None:
        return [Survey(**given)]
    return [replace(_describe(orjson.dumps(metadata, option=orjson.OPT_SORT_KEYS)), **given)]


def read_cards(header: bytes) -> tuple[list[str], str]:
    """The lines of a text header, and whether it is EBCDIC or ASCII."""
    readings = {"ASCII": header.decode("cp1252", "replace"), "EBCDIC": header.decode("cp037")}
    encoding = max(readings, key=lambda name: len(re.findall("[A-Za-z0-9 ]", readings[name])))
    text = readings[encoding]
    lines = re.split("\r\n?|\n", text.rstrip("\0 "))
    if len(lines) < 2 or max(map(len, lines)) > _CARD_WIDTH:
        lines = [text[start : start + _CARD_WIDTH] for start in range(0, len(text), _CARD_WIDTH)]
    cards = [re.sub("[\x00-\x1f\x7f-\xa0]", " ", line).rstrip() for line in lines]
    return cards if any(cards) else [], encoding


@lru_cache(maxsize=256)
def _describe(stored: bytes) -> Survey:
    metadata = from_row(Metadata, orjson.loads(stored))
    keys, binary = metadata.keys, bytes.fromhex(metadata.binary_header)
    cards, encoding = read_cards(bytes.fromhex(metadata.text_header))
    written = text_facts(cards)
    length_unit = _LENGTHS.get(_stated([*binary_facts(binary, keys, None)], "measurement_system") or "")
    axes = metadata.axes
    if "File/Name" in keys and axes:
        axes = [_with_unit(axes[0], written, length_unit), *axes[1:]]
    sample_unit = next((axis.unit for axis in axes if axis.role == "sample"), None)
    traces = keys.get("File/TraceCount")
    facts = [
        *axis_facts(axes, traces if isinstance(traces, int) and traces > 0 else None),
        *binary_facts(binary, keys, "ms" if sample_unit in ("s", "us") else sample_unit),
        *grid_facts(axes, keys, _text(keys, _UNIT) or length_unit),
        *_crs_facts(keys),
        *_provenance(keys),
        *written,
    ]
    if cards:
        facts.append(Fact("text_encoding", encoding, evidence="the text header's bytes", rank=STRUCTURED))
    if binary:
        facts.append(Fact("input_file_format", "SEG-Y", evidence="the SEG-Y binary header", rank=STRUCTURED))
    # A copy of a SEG-Y file under another name has the same metadata.
    identity = {**vars(metadata), "keys": {**keys, "File/Name": None}}
    return Survey("", cards, axes, facts, metadata_hash=digest(orjson.dumps(identity)))


def _with_unit(axis: Axis, written: Sequence[Fact], length_unit: str | None) -> Axis:
    """SEG-Y is in time unless its text header says depth."""
    interval = next((fact for fact in written if fact.attribute == "sample_interval" and fact.unit), None)
    if interval and interval.unit in ("m", "ft"):
        return replace(axis, unit=interval.unit)
    in_depth = re.search("depth|tvd", _stated(written, "domain") or "", re.IGNORECASE)
    return replace(axis, unit=length_unit if in_depth else "ms")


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
