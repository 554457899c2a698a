"""The samples of one inline, crossline or time slice. Nothing else of the file is read. Call it in a worker."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tieout.engine.errors import InputError
from tieout.ingest.seismic.locations import describe, nearest
from tieout.ingest.seismic.samples import summarise
from tieout.ingest.seismic.segy import traces_to_check
from tieout.ingest.seismic.segy.fields import read_fields
from tieout.ingest.seismic.segy.lines import read_lines
from tieout.ingest.seismic.segy.samples import decode
from tieout.ingest.seismic.segy.traces import SegyFile, open_segy
from tieout.ingest.seismic.survey import Axis
from tieout.ingest.seismic.vds import open_vds, vds_axes
from tieout.ingest.seismic.workers import connection_string

if TYPE_CHECKING:
    from tieout.ingest.seismic.catalogue import Entry

ROLES = {"inline": "inline", "crossline": "crossline", "timeslice": "sample"}
"""The axis that each type of section cuts."""

_MOST_SAMPLES = 50_000_000


@dataclass(frozen=True)
class Section:
    """What was found on one section."""

    statistics: dict[str, float]
    is_lossy: bool
    """The file is compressed with loss, so its samples differ slightly from those that were imported."""


def read_section(entry: "Entry", axes: Sequence[Axis], role: str, number: float, levels: Sequence[float]) -> Section:
    """The statistics where the axis with this role is at `number`. Traces that were never recorded do not count."""
    if entry.format == "SEG-Y":
        return Section(summarise(_from_segy(Path(entry.location), axes, role, number), levels), False)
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


def _from_segy(path: Path, axes: Sequence[Axis], role: str, number: float) -> Any:
    _axis(axes, role)
    with open_segy(path) as file:
        if role == "sample":
            _require_small(file.count)
            index = _locate(axes, role, number)[1]
            data = b"".join(file.samples(trace, index) for trace in range(file.count))
        else:
            traces = _traces_on(file, role, number)
            _require_small(len(traces) * (file.sample_count or 1))
            data = b"".join(map(file.samples, traces))
        return decode(data, file.sample_format, file.binary.order)


def _traces_on(file: SegyFile, role: str, number: float) -> list[int]:
    lines = read_lines(file, read_fields(file), traces_to_check(file))
    axis, field = _axis(lines.axes, role), lines.fields[role]
    if axis.step is not None or axis.count == 1:
        _, index = _locate(lines.axes, role, number)
        number = round(number)
        if lines.traces is None:
            run = math.prod(other.count for other in lines.axes[: axis.dimension - 1])
            wanted = [start + at for start in range(index * run, file.count, run * axis.count) for at in range(run)]
            if all(file.value(trace, field) == number for trace in wanted):
                return wanted
    # The survey has holes, or its traces are in no order.
    return [trace for trace in lines.traces or range(file.count) if file.value(trace, field) == number]


def _axis(axes: Sequence[Axis], role: str) -> Axis:
    for axis in axes:
        if axis.role == role:
            _require_small(math.prod(other.count for other in axes if other is not axis))
            return axis
    raise InputError(f"it has no {role} axis (its axes are {', '.join(axis.name for axis in axes) or 'unknown'})")


def _locate(axes: Sequence[Axis], role: str, number: float) -> tuple[Axis, int]:
    axis = _axis(axes, role)
    index, closest, is_on = nearest(axis, number)
    if not is_on:
        raise InputError(f"it has no {role} {number:.8g}: {describe(axis)}, so the nearest is {closest:.8g}")
    return axis, index


def _require_small(count: int) -> None:
    if count > _MOST_SAMPLES:
        raise InputError(f"that section has {count:,} samples, and at most {_MOST_SAMPLES:,} are read")
