"""What a SEG-Y file's `metadata_hash` takes from its traces: a plain reading of the standard's bytes.

Decisions and paid replies rest on that hash. So this reading heeds no text header and no revision, and must not change
when the reader learns to understand more of them.
"""

from typing import Any

from tieout.ingest.seismic.segy.binary import INTERVAL
from tieout.ingest.seismic.segy.coordinates import fit_grid, scaled
from tieout.ingest.seismic.segy.fields import STANDARD, Fields
from tieout.ingest.seismic.segy.lines import Lines, axes_of, read_cdps, read_pair
from tieout.ingest.seismic.segy.sampling import DELAY, OWN_INTERVAL
from tieout.ingest.seismic.segy.traces import SegyFile, spots
from tieout.ingest.seismic.survey import Axis, Identity


def read_identity(file: SegyFile) -> Identity:
    """The same for a copy of the file under another name."""
    interval = (file.binary.get(INTERVAL) or file.value(0, OWN_INTERVAL)) / 1000
    start, count = scaled(file.value(0, DELAY), file.value(0, STANDARD["time_scalar"])), file.sample_count or 0
    samples = Axis(
        "Sample", "sample", 0, None, start, round(start + interval * (count - 1), 6), count, interval or None
    )
    fields, checked = Fields(), spots(file.count)
    if all(file.value(0, one) or file.value(file.count - 1, one) for one in fields.lines[0]):
        lines = read_pair(file, fields.lines[0], fields, checked)
    else:
        lines = read_cdps(file, fields, checked)
    if lines.traces:
        numbers = {role: [file.value(trace, one) for trace in range(file.count)] for role, one in lines.fields.items()}
        lines = Lines(axes_of(numbers), lines.fields)
    keys: dict[str, Any] = {"File/Name": None, "File/Size": file.size, "File/TraceCount": file.count}
    if lines.fields:
        keys |= fit_grid(file, lines, fields.coordinates[0], STANDARD["scalar"], checked)
    return Identity([samples, *lines.axes], keys)
