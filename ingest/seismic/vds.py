"""Metadata from a VDS file. OpenVDS can crash on a damaged one, so call this in a worker."""

import math
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tieout.engine.errors import InputError
from tieout.ingest.seismic.excerpt import Excerpt, Reader
from tieout.ingest.seismic.survey import Axis, Metadata

LONGEST_TEXT_HEADER = 320_000
"""A hundred times the standard's."""
_MAGIC = b"HueDataStore"
_LAYOUT = b"VolumeDataLayout"
_TEXT_HEADERS = ("SEGY/TextHeader", "SEG-Y/TextHeader", "/SEGYTextHeader")
_BINARY_HEADERS = ("SEGY/BinaryHeader", "SEG-Y/BinaryHeader", "/SEGYBinaryHeader")
_ROLES = {
    "inline": ("inline", "iline", "il"),
    "crossline": ("crossline", "xline", "xl"),
    "sample": ("sample", "time", "depth", "twt"),
    "cdp": ("cdp", "cmp"),
    "shot": ("shot", "gather"),
    "receiver": ("receiver",),
    "offset": ("offset", "traceoffset"),
    "trace": ("trace",),
}


@contextmanager
def open_vds(location: Path | str, connection: str = "") -> Iterator[Any]:
    """The handle of a file or a URL. Nothing that came from it may be used afterwards."""
    if isinstance(location, Path):
        _require_whole(location)
    try:
        import openvds
    except ImportError:
        raise InputError(
            "VDS files need the openvds package, which is not installed (it exists for x86-64 Linux and Windows only)"
        ) from None
    try:
        if isinstance(location, Path):
            handle = openvds.open(openvds.VDSFileOpenOptions(str(location)))
        elif connection and location.startswith(("http://", "https://")):  # which take a token only as a query
            handle = openvds.open(f"{location}?{connection.removeprefix('?')}", "")
        else:
            handle = openvds.open(location, connection)
    except RuntimeError as error:
        raise InputError(f"OpenVDS cannot open it ({str(error).strip()})") from None
    try:
        yield handle
    finally:
        openvds.close(handle)


def read_vds(location: Path | str, connection: str = "") -> Metadata:
    """The headers, the axes and every metadata key that is not a blob."""
    excerpt = _layout_bytes(location) if isinstance(location, Path) else None
    with open_vds(location, connection) as handle:
        import openvds

        layout = openvds.getLayout(handle)
        keys: dict[str, Any] = {}
        blobs: dict[str, str] = {}
        for key in layout.getMetadataKeys():
            name, kind = f"{key.category}/{key.name}", key.type.name
            if kind != "BLOB":
                keys[name] = _value(layout, kind, key)
            elif name in _TEXT_HEADERS + _BINARY_HEADERS:
                blobs[name] = bytes(layout.getMetadataBLOB(key.category, key.name)).hex()
        axes = vds_axes(layout)
    texts = [blobs.get(name) or str(keys.get(name) or "").encode().hex() for name in _TEXT_HEADERS]
    if max(map(len, texts)) > 2 * LONGEST_TEXT_HEADER:
        raise InputError(f"its text header has more than {LONGEST_TEXT_HEADER:,} bytes")
    binaries = [blobs.get(name) for name in _BINARY_HEADERS]
    return Metadata(next(filter(None, texts), ""), next(filter(None, binaries), ""), axes, keys, None, excerpt)


def vds_axes(layout: Any) -> list[Axis]:
    """The axes of an open file, each known by its name and not by its place."""
    axes = []
    for dimension in range(layout.getDimensionality()):
        axis = layout.getAxisDescriptor(dimension)
        first, last, count = _shortest(axis.coordinateMin), _shortest(axis.coordinateMax), axis.numSamples
        if not math.isfinite(last - first) or count < 1:
            raise InputError(f"it is damaged (the {axis.name} axis has no valid range)")
        word = "".join(filter(str.isalpha, axis.name.lower()))
        role = next((role for role, words in _ROLES.items() if word in words), "other")
        unit = None if axis.unit in ("", "unitless") else axis.unit
        step = float(f"{(last - first) / (count - 1):.6g}") if count > 1 else None
        axes.append(Axis(axis.name, role, dimension, unit, first, last, count, step))
    return axes


def _value(layout: Any, kind: str, key: Any) -> Any:
    try:
        return getattr(layout, f"getMetadata{kind}")(key.category, key.name)
    except UnicodeDecodeError as error:
        return error.object.decode("cp1252", "replace")


def _shortest(value: float) -> float:
    """The decimal that was meant by a 32-bit float."""
    import numpy as np

    return float(str(np.float32(value)))


def _require_whole(path: Path) -> None:
    """OpenVDS opens a file that was cut short as long as its index is there, so compare the index with the size."""
    size = path.stat().st_size
    with path.open("rb") as file:
        for chunks in _index(Reader(file), size):
            _require_size(size, max(offset + length for offset, length in chunks))


def _layout_bytes(path: Path) -> Excerpt:
    """The part of the container that holds the axes and the metadata, and the index that leads to it."""
    size = path.stat().st_size
    with path.open("rb") as file:
        reader = Reader(file)
        for chunks in _index(reader, size, _LAYOUT):
            for offset, length in chunks:
                if offset > 0 and 0 < length <= size - offset:
                    reader.read(offset, length)
    return reader.excerpt()


def _require_size(size: int, end: int) -> None:
    if end > size:
        raise InputError(f"it is truncated or damaged (it has {size:,} bytes, and its index points to byte {end:,})")


def _index(reader: Reader, size: int, only: bytes = b"") -> Iterator[list[tuple[int, int]]]:
    """The offsets and lengths of the chunks on each page of the container's index, or of its layers named `only`."""

    def read(offset: int, length: int) -> bytes:
        if offset < 0 or not 0 <= length < 1 << 28:
            raise InputError("it is damaged (its index is not valid)")
        _require_size(size, offset + length)
        return reader.read(offset, length)

    if reader.read(0, len(_MAGIC)) != _MAGIC:
        raise InputError("it is not a VDS file")
    table, layer_count, name_length = struct.unpack("<qii", read(16, 16))
    for layer in range(layer_count):
        entry = read(table + layer * (32 + name_length), 32)
        if only and not read(table + layer * (32 + name_length) + 32, name_length).startswith(only):
            continue
        directory, chunk_count, _, per_page, _, chunk_extra, layer_extra = struct.unpack("<q6i", entry)
        if per_page < 1 or not 0 <= chunk_extra < 1 << 16:
            raise InputError("it is damaged (its index is not valid)")
        pages = read(directory + 16 + layer_extra, 8 * math.ceil(chunk_count / per_page))
        for (page,) in struct.iter_unpack("<q", pages):
            if page:
                yield list(struct.iter_unpack(f"<qi{4 + chunk_extra}x", read(page, (16 + chunk_extra) * per_page)))
