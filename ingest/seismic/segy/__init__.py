"""Metadata from a SEG-Y file of revision 0 to 2.1. Of a large one, only a few hundred trace headers are read."""

from collections.abc import Sequence
from pathlib import Path

from tieout.ingest.seismic.segy.coordinates import place_of, read_coordinates, read_scalars
from tieout.ingest.seismic.segy.fields import STANDARD, read_fields
from tieout.ingest.seismic.segy.identity import read_identity
from tieout.ingest.seismic.segy.lines import read_lines
from tieout.ingest.seismic.segy.sampling import read_sampling
from tieout.ingest.seismic.segy.traces import SegyFile, open_segy, spots
from tieout.ingest.seismic.survey import Metadata

_MOST_TRACES_CHECKED = 2000


def read_segy(path: Path) -> Metadata:
    """The headers, the axes and the grid. The sample axis has no unit yet, since that takes the text header's facts."""
    with open_segy(path) as file:
        fields, checked = read_fields(file), traces_to_check(file)
        samples, keys = read_sampling(file, fields, checked)
        lines = read_lines(file, fields, checked)
        keys |= {"File/Name": path.name, "File/Size": file.size, "File/TraceCount": file.count}
        keys |= lines.keys | read_coordinates(file, fields, lines)
        keys |= {f"File/{role.title()}Bytes": place_of(at) for role, at in lines.fields.items() if at != STANDARD[role]}
        headers = file.text_header.hex(), file.binary_header.hex()
        scalars, identity = read_scalars(file, fields), read_identity(file)
        return Metadata(*headers, [samples, *lines.axes], keys, identity, file.reader.excerpt(), scalars)


def traces_to_check(file: SegyFile) -> Sequence[int]:
    """All of a small file's."""
    return range(file.count) if file.count <= _MOST_TRACES_CHECKED else spots(file.count)
