"""Facts from a SEG-Y file's trace headers, and the unit of its sample axis."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from tieout.ingest.seismic.binary_header import with_interval_unit
from tieout.ingest.seismic.geometry import axis_facts
from tieout.ingest.seismic.survey import MEASURED, STRUCTURED, Axis, Fact

_UNKNOWN_IF_VARIES = {
    "start": {"sample_min", "sample_max"},
    "count": {"sample_count", "sample_max", "total_samples", "record_length"},
    "interval": {"sample_interval", "sample_max", "record_length"},
}
_VERTICAL = ("sample_interval", "sample_min", "sample_max")
_DEPTH = re.compile(r"depth|tvd|P(?:RE|O|OST)?SDM|RTM|REVERSE TIME", re.IGNORECASE)
_LEAST_THOUSANDTHS = 250
_LEAST_SHARE_SEEN = 0.8


def with_traces(
    axes: Sequence[Axis], facts: Sequence[Fact], keys: dict[str, Any], length_unit: str | None
) -> tuple[list[Axis], list[Fact]]:
    """The axes, and all facts: those of the traces, and those of the other headers that the traces leave standing."""
    facts = [*facts, *_trace_header_facts(keys)]
    domain, unit = _domain_and_unit(facts, length_unit)
    samples, parts = replace(axes[0], unit=unit), 1000
    if domain == "depth" and samples.step and _is_in_whole_units(samples.step * 1000, facts):
        step, parts = round(samples.step * 1000, 9), 1
        samples = replace(samples, step=step, last=round(samples.first + step * (samples.count - 1), 6))
    axes = [samples, *axes[1:]]
    measured = [_cited(fact, keys) for fact in axis_facts(axes, keys["File/TraceCount"])]
    if "File/BinCount" in keys:
        measured.append(Fact("cdp_count", None, keys["File/BinCount"], None, "the bins that have a trace", MEASURED))
    kept = [fact for fact in measured if _is_shown(fact, axes, keys, domain)]
    kept += [fact for fact in with_interval_unit(facts, unit, parts) if _agrees_with_lines_seen(fact, facts, keys)]
    unknown = {attribute for name in keys["File/Varies"] for attribute in _UNKNOWN_IF_VARIES[name]}
    return axes[1:] if unknown else axes, [fact for fact in kept if fact.attribute not in unknown]


def _trace_header_facts(keys: dict[str, Any]) -> Iterator[Fact]:
    for interval in keys["File/TraceIntervals"]:
        yield Fact("sample_interval", None, interval, None, "trace header bytes 117-118", STRUCTURED)
    for count in keys["File/TraceSampleCounts"]:
        yield Fact("sample_count", None, count, None, "trace header bytes 115-116", STRUCTURED)
    if "File/Domain" in keys:
        yield Fact("domain", keys["File/Domain"], evidence="trace header bytes 29-30", rank=STRUCTURED)


def _domain_and_unit(facts: Sequence[Fact], length_unit: str | None) -> tuple[str | None, str | None]:
    """The standard gives the interval in microseconds. That holds unless the file says depth, or hints at it."""
    stated = [fact for fact in facts if not (fact.negated or fact.placeholder)]
    units = [fact.unit for name in _VERTICAL for fact in stated if fact.attribute == name and fact.unit]
    named = [fact.text or "" for fact in stated if fact.attribute == "domain"]
    # Many programs mark every trace as time data, so only the mark of depth data outranks the text header.
    if any(fact.text == "depth" and fact.rank == STRUCTURED for fact in stated):
        units, named = [unit for unit in units if unit in ("m", "ft")], ["depth"]
    if units and units[0] in ("m", "ft"):
        return "depth", units[0]
    if named and re.search("depth|tvd", named[0], re.IGNORECASE):
        own = re.search(r"\b(?:(m|met[re]+s?)|ft|feet)\b", named[0], re.IGNORECASE)
        return "depth", ("m" if own[1] else "ft") if own else length_unit
    if named and not re.search("time|twt|ms", named[0], re.IGNORECASE):
        return None, None
    if units or named:
        return "time", "ms"
    hints = [fact.text or "" for fact in stated if fact.attribute in ("migration", "data_type", "processing_step")]
    return None, None if any(map(_DEPTH.search, hints)) else "ms"


def _is_in_whole_units(interval: float, facts: Sequence[Fact]) -> bool:
    """Revision 2 gives a depth interval in metres or feet, and most programs give it in thousandths of them."""
    written = [fact.number for fact in facts if fact.attribute == "sample_interval" and fact.unit in ("m", "ft")]
    is_recent = any(fact.attribute == "segy_revision" and (fact.number or 0) >= 2 for fact in facts)
    return round(interval, 9) in written if written else is_recent and interval < _LEAST_THOUSANDTHS


def _cited(fact: Fact, keys: dict[str, Any]) -> Fact:
    place = keys.get(f"File/{fact.evidence.removesuffix(' axis')}Bytes")
    return replace(fact, evidence=f"{fact.evidence}, from trace header bytes {place}") if place else fact


def _is_shown(fact: Fact, axes: Sequence[Axis], keys: dict[str, Any], domain: str | None) -> bool:
    """Whether the traces bear out what the axes suggest."""
    if fact.attribute == "domain":
        return domain is not None
    if fact.text == "poststack":
        return bool(keys.get("File/MostInBin", 1) == 1)
    # A 2D line may keep its name and its CDPs in the bytes of the line numbers.
    return fact.text != "3D" or all(axis.count > 1 for axis in axes if axis.role in ("inline", "crossline"))


def _agrees_with_lines_seen(fact: Fact, facts: Sequence[Fact], keys: dict[str, Any]) -> bool:
    """Where not all traces were read, the text header's lines count only if those that were seen fill its range."""
    role, _, part = fact.attribute.partition("_")
    if not (seen := keys.get(f"File/{role.title()}sSeen")) or part not in ("min", "max", "step", "count"):
        return True
    ends = [one.number or 0 for one in facts if one.attribute in (f"{role}_min", f"{role}_max")] or [0]
    low, high = min(ends), max(ends)
    return bool(low <= seen[0] and seen[1] <= high and seen[1] - seen[0] >= _LEAST_SHARE_SEEN * (high - low))
