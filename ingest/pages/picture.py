"""Looks for glyphs in the page's picture. A glyph is seen where the picture would be different without it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy
import pymupdf
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from pymupdf import mupdf

from tieout.ingest.pages.drawing import Box, Drawing, as_array, blank
from tieout.ingest.pages.glyphs import Glyph, distinct, glyphs_of, left_out
from tieout.ingest.pages.pdf import MOST_PIXELS

_ZOOM = 2.0
_PIXELS_PER_SIZE = 20
"""Large glyphs need no more than this."""
_LEAST_CONTRAST = 0.07
"""Of the way from black to white. Fainter print cannot be made out."""
_INK_CONTRAST = 0.15
_BOLDER = 0.04
"""In sizes of the font: how much wider false bold makes a stroke on each side."""
_MOST_PASSES = 6


@dataclass(frozen=True)
class Area:
    """A part of the page, in pixels."""

    rect: pymupdf.IRect
    zoom: float

    @classmethod
    def around(cls, boxes: Sequence[Box], drawing: Drawing, zoom: float) -> "Area":
        """The part of the page that holds the boxes, at that zoom or the greatest that the limit on pixels allows."""
        corners = numpy.clip(numpy.nan_to_num(boxes), drawing.box[:2] * 2, drawing.box[2:] * 2)
        start, end = corners[:, :2].min(axis=0), corners[:, 2:].max(axis=0)
        zoom = min(zoom, (MOST_PIXELS - 2) / max(*(end - start), 1))
        x0, y0, x1, y1 = (math.floor(value * zoom) for value in (*start, *end))
        return cls(pymupdf.IRect(x0, y0, max(x0, x1) + 1, max(y0, y1) + 1), zoom)

    def slices(self, box: Box) -> tuple[slice, slice]:
        """The rows and columns that the box touches."""
        x0, y0, x1, y1 = box
        zoom, left, top = self.zoom, self.rect.x0, self.rect.y0
        return (
            slice(max(0, math.floor(y0 * zoom) - top), max(0, math.ceil(y1 * zoom) - top)),
            slice(max(0, math.floor(x0 * zoom) - left), max(0, math.ceil(x1 * zoom) - left)),
        )


def shares_seen(drawing: Drawing, glyphs: Sequence[Glyph]) -> dict[Glyph, float]:
    """How much of each glyph's ink shows, from 0 to 1."""
    zoom = min(_ZOOM, _PIXELS_PER_SIZE / max(1, min(glyph.size for glyph in glyphs)))
    area = Area.around([glyph.box for glyph in glyphs], drawing, zoom)
    with left_out(glyphs):
        without = drawing.pixels(area.rect, area.zoom)
    change = _difference(drawing.pixels(area.rect, area.zoom), without)
    shares = {glyph: 0.0 for glyph in glyphs if not change[area.slices(glyph.box)].any()}
    passes = _apart([glyph for glyph in glyphs if glyph not in shares], area)
    for chosen in passes[:_MOST_PASSES]:
        own = change
        if len(passes) > 1:
            with left_out(set(glyphs).difference(chosen)):
                own = numpy.minimum(change, _difference(drawing.pixels(area.rect, area.zoom), without))
        ink = _ink(chosen, area)
        seen = ink * (own >= ink * _LEAST_CONTRAST)
        for glyph in chosen:
            place = area.slices(glyph.box)
            shares[glyph] = int(seen[place].sum()) / (int(ink[place].sum()) or 1) * _share_on_page(glyph, drawing)
    return shares | {glyph: 0.5 for chosen in passes[_MOST_PASSES:] for glyph in chosen}


def show_print(drawing: Drawing, boxes: Sequence[Box]) -> list[bool]:
    """Whether the page without its text has more than one flat colour in each box."""
    area = Area.around(boxes, drawing, 1)
    backdrop = drawing.pixels(area.rect, area.zoom, with_text=False)[..., 1]
    parts = (backdrop[area.slices(box)] for box in boxes)
    return [bool(part.size) and int(part.max()) - int(part.min()) > 255 * _INK_CONTRAST for part in parts]


def show_shapes(drawing: Drawing, glyphs: Sequence[Glyph]) -> list[bool]:
    """Whether the page without its text has print in the very shape of each glyph, or a little bolder."""
    area = Area.around([_widened(glyph.box, glyph.size / 4) for glyph in glyphs], drawing, 2 * _ZOOM)
    backdrop, ink = drawing.pixels(area.rect, area.zoom, with_text=False), _ink(glyphs, area)
    found = []
    for glyph in glyphs:
        place, around = area.slices(glyph.box), backdrop[area.slices(_widened(glyph.box, glyph.size / 4))]
        if not ink[place].any():
            found.append(False)
            continue
        paper = numpy.median(numpy.concatenate([around[0], around[-1]]), axis=0).astype(numpy.uint8)
        depth = _difference(backdrop[place], paper)
        printed = depth > max(255 * _INK_CONTRAST, depth.max() / 2)
        body = ink[place] > ink[place].max() * 0.6
        reach = max(1, round(glyph.size * area.zoom * _BOLDER))
        near = sliding_window_view(numpy.pad(ink[place] > 0, reach), (2 * reach + 1,) * 2).any(axis=(2, 3))
        found.append(bool(printed[body].mean() > 0.9 and (printed & ~near).sum() < 0.03 * printed.sum()))
    return found


def _widened(box: Box, by: float) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def _difference(one: NDArray[numpy.uint8], other: NDArray[numpy.uint8]) -> NDArray[numpy.uint8]:
    apart = numpy.maximum(one, other) - numpy.minimum(one, other)
    most: NDArray[numpy.uint8] = numpy.maximum(numpy.maximum(apart[..., 0], apart[..., 1]), apart[..., 2])
    return most


def _share_on_page(glyph: Glyph, drawing: Drawing) -> float:
    (x0, y0, x1, y1), (left, top, right, bottom) = glyph.box, drawing.box
    inside = max(0, min(x1, right) - max(x0, left)) * max(0, min(y1, bottom) - max(y0, top))
    return inside / ((x1 - x0) * (y1 - y0) or 1)


def _apart(glyphs: Sequence[Glyph], area: Area) -> list[list[Glyph]]:
    """Sets in which no run lies over another, so that one picture tells about each glyph of a set."""
    passes: list[tuple[list[Glyph], NDArray[numpy.bool_]]] = []
    for _, group in groupby(glyphs, lambda glyph: glyph.order):
        own = list(group)
        places = [area.slices(_core(glyph.box)) for glyph in own]
        free = (found for found in passes if not any(found[1][place].any() for place in places))
        if not (found := next(free, None)):
            if len(passes) <= _MOST_PASSES:
                passes.append(([], numpy.zeros((area.rect.height, area.rect.width), bool)))
            found = passes[-1]
        found[0].extend(own)
        for place in places:
            found[1][place] = True
    return [chosen for chosen, _ in passes]


def _core(box: Box) -> Box:
    """Neighbours touch at their edges."""
    x0, y0, x1, y1 = box
    dx, dy = (x1 - x0) / 5, (y1 - y0) / 5
    return x0 + dx, y0 + dy, x1 - dx, y1 - dy


def _ink(glyphs: Sequence[Glyph], area: Area) -> NDArray[numpy.uint8]:
    """How much of each pixel the glyphs would fill with nothing in their way, from 0 to 255."""
    canvas = blank(area.rect, pymupdf.csGRAY)
    pen = mupdf.fz_new_draw_device(mupdf.FzMatrix(area.zoom, 0, 0, area.zoom, 0, 0), canvas.this)
    grey, params, black = mupdf.ll_fz_device_gray(), mupdf.fz_default_color_params, mupdf.new_floats(1)
    runs = distinct(glyph.run for glyph in glyphs)
    places = {(glyph.order, glyph.x, glyph.y) for glyph in glyphs}
    with left_out(glyph for glyph in glyphs_of(runs) if (glyph.order, glyph.x, glyph.y) not in places):
        for run in runs:
            if run.stroke:
                mupdf.ll_fz_stroke_text(pen.m_internal, run.text, run.stroke, run.matrix, grey, black, 1, params)
            else:
                mupdf.ll_fz_fill_text(pen.m_internal, run.text, run.matrix, grey, (0,), 1, params)
    mupdf.fz_close_device(pen)
    mupdf.delete_floats(black)
    return 255 - as_array(canvas)[..., 0]
