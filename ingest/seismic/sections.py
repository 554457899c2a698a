"""The samples of one inline, crossline or time slice. Nothing else of the file is read. Call through a `Prober`."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tieout.engine.errors import InputError
from tieout.ingest.seismic.locations import describe, nearest
from tieout.ingest.seismic.probe import connection_string
from tieout.ingest.seismic.samples import summarise
from tieout.ingest.seismic.segy import open_segy, read_segy
from tieout.ingest.seismic.survey import Axis
from tieout.ingest.seismic.vds import open_vds, vds_axes

if TYPE_CHECKING:
    from tieout.ingest.seismic.catalogue import Entry

ROLES = {"inline": "inline", "crossline": "crossline", "timeslice": "sample"}
"""The axis that each type of section cuts."""

_MOST_SAMPLES = 50_000_000
_HEADER_BYTES = {"inline": 189, "crossline": 193}


@dataclass(frozen=True)
class Section:
    """What was found on one section."""

    statistics: dict[str, float]
    is_lossy: bool
    """The file is compressed with loss, so its samples differ slightly from those that were imported."""


def read_section(entry: "Entry", role: str, number: float, levels: Sequence[float]) -> Section:
    """The statistics where the axis with this role is at `number`. Traces that were never recorded do not count."""
    if entry.format == "SEG-Y":
        return Section(summarise(_from_segy(Path(entry.location), role, number), levels), False)
    with open_vds(entry.location, connection_string(entry)) as handle:
        import openvds

        is_lossy = openvds.getCompressionMethod(handle).name not in ("None", "Zip", "RLE")
        is_lossy &= "Lossless" not in openvds.getCompressionMethod(handle).name
        return Section(summarise(_from_vds(handle, role, number), levels), is_lossy)


def _from_vds(handle: Any, role: str, number: float) -> Any:
    import numpy as np
    import openvds

    layout, manager = openvds.getLayout(handle), openvds.getAccessManager(handle)
    axes = vds_axes(layout)
    axis, index = _locate(axes, role, number)
    start = [index if other is axis else 0 for other in axes]
    end = [index + 1 if other is axis else other.count for other in axes]

    def read(channel: int, start: list[int], end: list[int]) -> Any:
        for group in openvds.DimensionsND.__members__.values():
            if manager.getVDSProduceStatus(group, 0, channel) == openvds.VDSProduceStatus.Normal:
                gap = math.nan if layout.isChannelUseNoValue(channel) else None
                request = manager.requestVolumeSubset(
                    start, end, dimensionsND=group, channel=channel, replacementNoValue=gap
                )
                if not request.waitForCompletion():
                    raise InputError(f"its samples cannot be read ({request.errorMessage})")
                return np.array(request.data).reshape(-1, end[0] - start[0])
        raise InputError("it holds metadata only, and no samples")

    traces = read(0, start, end)
    if axes[0].role == "sample" and layout.isChannelAvailable("Trace"):
        traces = traces[read(layout.getChannelIndex("Trace"), [0, *start[1:]], [1, *end[1:]])[:, 0] > 0]
    return traces


def _from_segy(path: Path, role: str, number: float) -> Any:
    import numpy as np

    axes = read_segy(path).axes
    with open_segy(path) as file:
        counts = [axis.count for axis in axes[1:]] or [file.tracecount]
        if role == "sample":
            _require_small(file.tracecount)
            return file.depth_slice[_locate(axes, role, number)[1]]
        field, axis = _HEADER_BYTES[role], _axis(axes, role)
        if axis.step is not None or axis.count == 1:
            _, index = _locate(axes, role, number)
            number = round(number)
            if math.prod(counts) == file.tracecount:
                run = math.prod(counts[: axis.dimension - 1])
                starts = range(index * run, file.tracecount, run * axis.count)
                wanted = [start + offset for start in starts for offset in range(run)]
                if all(file.header[trace][field] == number for trace in wanted):
                    return np.array([file.trace.raw[trace] for trace in wanted])
        # The survey has holes, or its traces are in no order.
        return np.array([file.trace.raw[int(trace)] for trace in np.flatnonzero(file.attributes(field)[:] == number)])


def _axis(axes: Sequence[Axis], role: str) -> Axis:
    for axis in axes:
        if axis.role == role:
            _require_small(math.prod(other.count for other in axes if other is not axis))
            return axis
    raise InputError(f"it has no {role} axis (its axes are {', '.join(axis.name for axis in axes)})")


def _locate(axes: Sequence[Axis], role: str, number: float) -> tuple[Axis, int]:
    axis = _axis(axes, role)
    index, closest, is_on = nearest(axis, number)
    if not is_on:
        raise InputError(f"it has no {role} {number:.8g}: {describe(axis)}, so the nearest is {closest:.8g}")
    return axis, index


def _require_small(count: int) -> None:
    if count > _MOST_SAMPLES:
        raise InputError(f"that section has {count:,} samples, and at most {_MOST_SAMPLES:,} are read")
