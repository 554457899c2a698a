"""Where a SEG-Y file's traces lie."""

from collections.abc import Sequence
from typing import Any

from tieout.ingest.seismic.segy.fields import STANDARD, Fields, Pair, size_of
from tieout.ingest.seismic.segy.lines import Lines
from tieout.ingest.seismic.segy.traces import Field, SegyFile, spots

_UNITS, _ANGLES = Field(89, "h"), (2, 3, 4)


def scaled(value: float, scalar: float) -> float:
    """A negative scalar divides, and 0 stands for 1."""
    return value / -scalar if scalar < 0 else float(value * (scalar or 1))


def place_of(field: Field) -> str:
    """Such as `181-184`."""
    return f"{field.byte}-{field.byte + size_of(field) - 1}"


def read_coordinates(file: SegyFile, fields: Fields, lines: Lines) -> dict[str, Any]:
    """The first trace, the grid and, of a survey with holes, its outermost traces. Nothing, if they are angles."""
    traces, scalar = lines.traces or range(file.count), fields.others.get("scalar")
    checked = [traces[index] for index in spots(len(traces))]
    if not scalar or file.value(traces[0], _UNITS) in _ANGLES:
        return {}
    for pair in fields.coordinates:
        if pair[0] == STANDARD["x"] and not (
            file.binary.revision or lines.fields
        ):  # revision 0 leaves those bytes free
            continue
        is_float = pair[0].code in ("f", "d", "ibm")
        if is_float and abs(file.value(traces[0], scalar)) > 1:  # programs differ on whether it applies to a float
            continue
        if not any(map(any, _places(file, pair, scalar, checked))):
            continue
        x, y = map(place_of, pair)
        is_joined = pair[1].byte == pair[0].byte + size_of(pair[0])
        keys: dict[str, Any] = {
            "File/CoordinateBytes": f"{x.split('-')[0]}-{y.split('-')[1]}" if is_joined else f"{x} and {y}"
        }
        if any(first := _places(file, pair, scalar, traces[:1])[0]):
            keys["File/FirstTrace"] = first
        if lines.traces and (known := [place for place in _places(file, pair, scalar, traces) if any(place)]):
            keys |= {
                f"File/{name}": list(map(end, zip(*known, strict=True)))
                for name, end in (("Least", min), ("Most", max))
            }
        return keys | (fit_grid(file, lines, pair, scalar, checked) if lines.fields else {})
    return {}


def read_scalars(file: SegyFile, fields: Fields) -> dict[str, float]:
    """The coordinate scalar, if the traces that are looked at agree on it."""
    scalar = fields.others.get("scalar")
    found = {file.value(trace, scalar) for trace in spots(file.count)} if scalar else set()
    return {place_of(scalar): found.pop()} if scalar and len(found) == 1 and any(found) else {}


def fit_grid(file: SegyFile, lines: Lines, pair: Pair, scalar: Field, traces: Sequence[int]) -> dict[str, Any]:
    """The origin and the spacing per line number, if the traces' coordinates lie on such a grid."""
    import numpy as np

    numbers = np.array([[1, *(file.value(trace, one) for one in lines.fields.values())] for trace in traces], float)
    places = np.array(_places(file, pair, scalar, traces))
    grid, _, rank, _ = np.linalg.lstsq(numbers, places)
    misfit = float(np.abs(numbers @ grid - places).max())
    if rank < 3 or file.value(0, _UNITS) in _ANGLES or misfit > np.hypot(*grid[1:].T).min() / 4:
        return {}
    names = ("Origin", "InlineSpacing", "CrosslineSpacing")
    keys = {f"SurveyCoordinateSystem/{name}": row.round(6).tolist() for name, row in zip(names, grid, strict=True)}
    return keys | {"File/GridIsExact": misfit < 1e-4}


def _places(file: SegyFile, pair: Pair, scalar: Field, traces: Sequence[int]) -> list[list[float]]:
    def coordinate(trace: int, field: Field) -> float:
        wide = field.override and file.value(trace, field.override)  # which is never scaled
        return wide or scaled(file.value(trace, field), file.value(trace, scalar))

    return [[coordinate(trace, field) for field in pair] for trace in traces]
