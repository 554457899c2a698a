"""A SEG-Y file's sample axis."""

from collections.abc import Sequence
from typing import Any

from tieout.ingest.seismic.segy.binary import INTERVAL
from tieout.ingest.seismic.segy.coordinates import scaled
from tieout.ingest.seismic.segy.fields import Fields
from tieout.ingest.seismic.segy.traces import OWN_COUNT, Field, SegyFile
from tieout.ingest.seismic.survey import Axis

DELAY, OWN_INTERVAL = Field(109, "h"), Field(117, "H", Field(240 + 145, "d"))
_KIND, _NOT_DATA = Field(29, "h"), range(2, 11)
"""Dead, dummy and auxiliary traces."""
_TIME, _DEPTH = 1, 25
_SCALARS = (0, 1, 10, 100, 1000, 10_000)


def read_sampling(file: SegyFile, fields: Fields, checked: Sequence[int]) -> tuple[Axis, dict[str, Any]]:
    """The axis, in thousandths of the interval's unit, and what the trace headers say of it.

    `File/Varies` lists what the traces have no one value for: their `start`, `count` or `interval`.
    """
    traces = [trace for trace in checked if file.value(trace, _KIND) not in _NOT_DATA] or checked
    intervals, counts = (_values(file, field, traces) for field in (OWN_INTERVAL, OWN_COUNT))
    stated = file.binary.stated(INTERVAL)[0]
    is_binding = stated and (file.binary.has_fixed_length or not file.binary.revision)
    interval = (stated if is_binding or not intervals else intervals[0]) / 1000
    starts = [_start(file, fields, trace) for trace in traces]
    varies = {
        "start": len(set(starts)) > 1 or None in starts,
        "count": file.sample_count is None,
        "interval": len(intervals) > 1 and not (stated and file.binary.has_fixed_length),
    }
    keys: dict[str, Any] = {"File/Varies": [name for name, does in varies.items() if does]}
    keys |= {"File/TraceIntervals": intervals[:3], "File/TraceSampleCounts": counts[:3]}
    kinds = {int(file.value(trace, _KIND)) % 2**14 for trace in traces}  # the next bit marks an interpolated trace
    if file.binary.revision >= 2 and kinds in ({_TIME}, {_DEPTH}):
        keys["File/Domain"] = "depth" if _DEPTH in kinds else "time"
    start, count = starts[0] or 0.0, file.sample_count or int(max(counts, default=1))
    last = float(f"{start + interval * (count - 1):.12g}")
    return Axis("Sample", "sample", 0, None, start, last, count, interval or None), keys


def _values(file: SegyFile, field: Field, traces: Sequence[int]) -> list[float]:
    return list(dict.fromkeys(value for trace in traces if (value := file.value(trace, field)) > 1e-9))


def _start(file: SegyFile, fields: Fields, trace: int) -> float | None:
    """None where the scalar is not one that the standard allows."""
    delay = file.value(trace, DELAY)
    scalar = file.value(trace, fields.others["time_scalar"]) if delay and "time_scalar" in fields.others else 0
    return scaled(delay, scalar) if abs(scalar) in _SCALARS else None
