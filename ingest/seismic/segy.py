"""Metadata from a SEG-Y file. Its geometry comes from a few hundred trace headers, however large it is."""

import warnings
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from tieout.engine.errors import InputError
from tieout.ingest.seismic.survey import Axis, Metadata

_HEADERS = 3600
_FORMAT_CODES = (*range(1, 13), 15, 16)
_CDP, _OFFSET, _SCALAR, _COORDINATE_UNITS, _DELAY, _INTERVAL = 21, 37, 71, 89, 109, 117
_X, _Y, _INLINE, _CROSSLINE, _TIME_SCALAR = 181, 185, 189, 193, 215
_NAMES = {_INLINE: "Inline", _CROSSLINE: "Crossline", _OFFSET: "Offset", _CDP: "CDP"}
_SPOT_CHECKS = 200
_MOST_TRACES_SCANNED = 50_000


def byte_order(binary_header: bytes) -> Literal["big", "little"] | None:
    """The order in which the sample format's code is a valid one."""
    if int.from_bytes(binary_header[24:26], "big") in _FORMAT_CODES:
        return "big"
    return "little" if int.from_bytes(binary_header[24:26], "little") in _FORMAT_CODES else None


@contextmanager
def open_segy(path: Path) -> Iterator[Any]:
    """The segyio file, in its own byte order and with no geometry: inferring that would read every trace."""
    import segyio

    headers = _headers(path)
    if (order := byte_order(headers[3200:])) is None:
        raise InputError("it is not a SEG-Y file (bytes 3225-3226 name no sample format)")
    try:
        with warnings.catch_warnings(action="ignore"):
            file = segyio.open(str(path), ignore_geometry=True, endian=order)
    except (RuntimeError, OSError, IndexError, ValueError) as error:
        cause = "it holds no trace" if path.stat().st_size == _HEADERS else error
        raise InputError(f"it is truncated or damaged ({cause})") from None
    with file:
        yield file


def read_segy(path: Path) -> Metadata:
    """The headers, the axes and the grid. The sample axis has no unit, since SEG-Y does not say time or depth."""
    with open_segy(path) as file:
        first = file.header[0]
        interval = (file.bin[3217] & 0xFFFF or first[_INTERVAL] & 0xFFFF) / 1000
        start, count = _scaled(first[_DELAY], first[_TIME_SCALAR]), len(file.samples)
        last = round(start + interval * (count - 1), 6)
        axes = [Axis("Sample", "sample", 0, None, start, last, count, interval or None), *_trace_axes(file)]
        keys = {"File/Name": path.name, "File/Size": path.stat().st_size, "File/TraceCount": file.tracecount}
        if {"inline", "crossline"} <= {axis.role for axis in axes}:
            keys |= _grid(file)
    headers = _headers(path)
    return Metadata(headers[:3200].hex(), headers[3200:].hex(), axes, keys)


def _headers(path: Path) -> bytes:
    with path.open("rb") as file:
        headers = file.read(_HEADERS)
    if len(headers) < _HEADERS:
        raise InputError(f"it is truncated or not a SEG-Y file (it has {len(headers):,} bytes; the headers need 3,600)")
    return headers


def _scaled(value: int, scalar: int) -> float:
    return value / -scalar if scalar < 0 else float(value * (scalar or 1))


def _spots(count: int) -> list[int]:
    """Traces from all over the file, at no fixed stride."""
    return sorted({0, count - 1, *(int(index * 0.6180339887 % 1 * count) for index in range(_SPOT_CHECKS))})


def _trace_axes(file: Any) -> list[Axis]:
    """Line numbers are trusted only in their standard bytes. Without any, the traces are just counted."""
    ends = file.header[0], file.header[file.tracecount - 1]
    if all(any(end[field] for end in ends) for field in (_INLINE, _CROSSLINE)):
        for fields in ((_INLINE, _CROSSLINE), (_CROSSLINE, _INLINE)):
            if axes := _regular(file, fields) or _regular(file, (*fields, _OFFSET)):
                return axes
        if file.tracecount <= _MOST_TRACES_SCANNED:
            return _ragged(file)
    elif ends[0][_CDP] != ends[1][_CDP] and (axes := _regular(file, (_CDP,))):
        return axes
    return []


def _regular(file: Any, fields: Sequence[int]) -> list[Axis]:
    """The axes, if the traces fill an even grid that is sorted by these fields, the slowest first."""
    first, span, shape = dict(file.header[0]), file.tracecount, []
    for field in fields:
        run = bisect_left(range(span), True, key=lambda index: file.header[index][field] != first[field])
        if span % run:
            return []
        shape.append((field, run, span // run, file.header[run][field] - first[field] if run < span else 0))
        span = run
    if span > 1:
        return []
    for index in _spots(file.tracecount):
        header = file.header[index]
        if any(header[field] != first[field] + index // run % count * step for field, run, count, step in shape):
            return []
    return [
        _axis(field, dimension, first[field], first[field] + (count - 1) * step, count, step)
        for dimension, (field, _, count, step) in enumerate(reversed(shape), 1)
    ]


def _ragged(file: Any) -> list[Axis]:
    """The line numbers of a survey with holes, or in no order."""
    import numpy as np

    axes = []
    for dimension, field in enumerate((_CROSSLINE, _INLINE), 1):
        numbers = np.unique(file.attributes(field)[:]).astype(float)
        steps = np.unique(np.diff(numbers))
        axes.append(_axis(field, dimension, numbers[0], numbers[-1], len(numbers), steps[0] if len(steps) == 1 else 0))
    return axes


def _axis(field: int, dimension: int, first: float, last: float, count: int, step: float) -> Axis:
    name = _NAMES[field]
    return Axis(name, name.lower(), dimension, None, float(first), float(last), count, float(step) or None)


def _grid(file: Any) -> dict[str, Any]:
    """The origin and the spacing per line number, if the traces' coordinates lie on such a grid."""
    import numpy as np

    headers = [file.header[index][_INLINE, _CROSSLINE, _X, _Y, _SCALAR] for index in _spots(file.tracecount)]
    lines = np.array([[1, header[_INLINE], header[_CROSSLINE]] for header in headers], float)
    places = np.array([[_scaled(header[field], header[_SCALAR]) for field in (_X, _Y)] for header in headers])
    grid, _, rank, _ = np.linalg.lstsq(lines, places)
    misfit = float(np.abs(lines @ grid - places).max())
    in_degrees = file.header[0][_COORDINATE_UNITS] in (2, 3, 4)
    if rank < 3 or in_degrees or misfit > np.hypot(*grid[1:].T).min() / 4:
        return {}
    names = ("Origin", "InlineSpacing", "CrosslineSpacing")
    keys = {f"SurveyCoordinateSystem/{name}": row.round(6).tolist() for name, row in zip(names, grid, strict=True)}
    return keys | {"File/GridIsExact": misfit < 1e-4}
