"""The bit ranges of older manuals: a table gives the names, lowest first, and only a picture gives the positions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tieout.ingest.ubx.enumerations import listed_constants
from tieout.ingest.ubx.layout import Bit, Definition
from tieout.ingest.ubx.reader.lines import Line
from tieout.ingest.ubx.reader.notation import type_size
from tieout.ingest.ubx.reader.rows import prose

if TYPE_CHECKING:
    import pymupdf

BITFIELD = re.compile(r"Bitfield (\S+)")
_CONTINUED = re.compile(r"Bitfield .* continued")
_LETTER_PIXELS = 6
_LEGEND_PIXELS = 31


@dataclass(slots=True)
class _Range:
    start: int
    end: int
    signed: bool
    letters: int = 0
    """The length of the name that is drawn under it."""


def add_bitfields(definition: Definition, lines: list[Line]) -> None:
    """Give each field its bits. Their positions stay null unless the picture settles them."""
    fields = definition.fields + [item for group in definition.groups for item in group.fields]
    starts = [index for index, line in enumerate(lines) if BITFIELD.fullmatch(line.text)]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        title, *rest = lines[start:end]
        owner = next((item for item in fields if item.name == title.words[1].text and not item.bits), None)
        header = next((index for index, line in enumerate(rest) if line.text == "Name Description"), None)
        if owner is None or header is None:
            continue
        owner.bits = _named_bits(rest[header:])
        ranges = _pictured_ranges(title, rest[header], 8 * (type_size(owner.data_type) or 0))
        for bit, found in zip(owner.bits, _pair(owner.bits, ranges), strict=False):
            if found:
                bit.bit_start, bit.bit_end, bit.data_type = found.start, found.end, "I" if found.signed else "U"


def _pair(bits: list[Bit], ranges: list[_Range]) -> list[_Range | None]:
    """Each name's range, where the names' lengths fit the picture in one way only. The table may omit a range."""

    def earliest(names: list[Bit], candidates: list[_Range]) -> list[_Range | None]:
        rest = iter(candidates)
        return [next((found for found in rest if found.letters == len(bit.name)), None) for bit in names]

    upward, downward = earliest(bits, ranges), earliest(bits[::-1], ranges[::-1])[::-1]
    return [low if low == high else None for low, high in zip(upward, downward, strict=True)] if all(upward) else []


def _named_bits(lines: list[Line]) -> list[Bit]:
    """A name that fills its cell goes on in the next line, unless a rule lies between the two."""
    starts = [word.x0 for word in lines[0].words]
    rows: list[tuple[list[str], list[str]]] = []
    above: Line | None = None
    for line in lines:
        if line.text == "Name Description" or _CONTINUED.fullmatch(line.text):
            above = None
            continue
        name, description = line.cells(starts)
        if " " in name:
            break
        if name and not (above and _wraps(above, line, starts[1])):
            rows.append(([], []))
        if rows:
            rows[-1][0].append(name)
            rows[-1][1].append(description)
        above = line if name else None
    return [
        Bit("".join(name), None, None, description=prose(text), constants=listed_constants("\n".join(text)))
        for name, text in rows
    ]


def _wraps(above: Line, line: Line, right: float) -> bool:
    name = above.words[0]
    if right - name.x1 > 2.2 * (name.x1 - name.x0) / len(name.text):
        return False
    top, bottom = ((word.y0 + word.y1) / 2 for word in (name, line.words[0]))
    return not any(x0 <= line.left + 1 <= x1 and top < y < bottom for x0, x1, y in _level_rules(line))


def _level_rules(line: Line) -> Iterator[tuple[float, float, float]]:
    """The left end, right end and height of each level line on its page, and of each box's top and bottom."""
    a, b, c, d, e, f = line.sheet.rotation_matrix * line.seen.upright
    for path in line.sheet.get_cdrawings():
        for kind, first, *rest in path["items"]:
            if kind in ("re", "l"):
                ends = (first[:2], first[2:]) if kind == "re" else (first, rest[0])
                (x0, y0), (x1, y1) = sorted((a * x + c * y + e, b * x + d * y + f) for x, y in ends)
                if kind == "re" or abs(y0 - y1) < 0.1:
                    yield from ((x0, x1, y0), (x0, x1, y1))


def _pictured_ranges(title: Line, header: Line, width: int) -> list[_Range]:
    """The ranges in the one picture between a bitfield's title and its table."""
    import pymupdf

    found = []
    for sheet in {line.page: line.sheet for line in (title, header)}.values():
        top = title.top if sheet is title.sheet else sheet.rect.height * 0.09
        bottom = header.top if sheet is header.sheet else sheet.rect.height
        found += [
            (sheet, image)
            for image in sheet.get_text("dict", flags=pymupdf.TEXT_PRESERVE_IMAGES, clip=(0, top, 1e4, bottom))[
                "blocks"
            ]
            if image["type"] == 1 and top <= image["bbox"][1] < bottom
        ]
    if len(found) != 1 or not width:
        return []
    return _ranges(pymupdf.Pixmap(pymupdf.csRGB, pymupdf.Pixmap(found[0][1]["image"])), width)


def _ranges(picture: "pymupdf.Pixmap", width: int) -> list[_Range]:
    """A row of square cells, highest bit first: a white or clear one is reserved, and a black edge parts two ranges."""
    pitch = (picture.width - 1) / width
    if pitch < 8 or picture.height < pitch or pitch != int(pitch):
        return []
    ranges: list[_Range] = []
    for bit in range(width):
        right = int(pitch) * (width - bit)
        red, green, blue, *alpha = picture.pixel(right - 2, 2)
        if min(red, green, blue) > 240 or alpha == [0]:
            continue
        if max(picture.pixel(right, 2)[:3]) < 100:
            ranges.append(_Range(bit, bit, signed=blue > green))
        elif ranges and ranges[-1].end == bit - 1:
            ranges[-1].end = bit
        else:
            return []
    for found in ranges:
        found.letters = _label_length(picture, int(pitch), width - 1 - found.end)
    return ranges


def _label_length(picture: "pymupdf.Pixmap", pitch: int, cell: int) -> int:
    """A name is drawn upright in a fixed-width font under its range's highest bit, above the legend."""
    samples, size = picture.samples_mv, picture.n
    blank = bytes(picture.pixel(picture.width - 1, picture.height - 1)) * pitch
    inked = [
        y
        for y in range(pitch + 2, picture.height - _LEGEND_PIXELS)
        if samples[(start := y * picture.stride + cell * pitch * size) : start + pitch * size] != blank
    ]
    return (inked[-1] - inked[0]) // _LETTER_PIXELS + 1 if inked else 0
