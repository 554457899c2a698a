"""What a page draws, in order: its runs of text, and the paint that lies under and over them."""

import math
from collections.abc import Iterator
from itertools import repeat
from typing import Any, NamedTuple

import numpy
import pymupdf
from numpy.typing import NDArray
from pymupdf import mupdf

from tieout.ingest.pages.paths import rectangles

Box = tuple[float, float, float, float]
Colour = tuple[float, float, float]
"""Red, green and blue, from 0 to 1."""

HAIRLINE = 1.5
"""In points. One rule that is thinner hides no text."""

_AS_SHOWN = mupdf.FzMatrix()
_EVERYWHERE = mupdf.FzRect(mupdf.FzRect.Fixed_INFINITE)


class Clip(NamedTuple):
    """Where drawing shows."""

    box: Box
    is_plain: bool = True
    """All within the box shows as it is drawn: no curve, mask, blend or transparency acts on it."""
    is_pattern: bool = False
    """What is drawn is a mask or a tile, and does not land at its own place."""


class Run(NamedTuple):
    """Glyphs that are drawn in one go, in one colour."""

    order: int
    box: Box
    text: Any
    """MuPDF's `fz_text`, which lives as long as its `Drawing`."""
    matrix: Any
    clip: Clip
    size: float
    """Of its smallest glyphs, in points."""
    colour: Colour | None = None
    """Null for text that is invisible, or that only clips other paint."""
    alpha: float = 1
    stroke: Any = None
    is_invisible: bool = False


class Paint(NamedTuple):
    """A shape, a picture or a shading."""

    order: int
    box: Box
    colour: Colour | None = None
    """Null unless it is one opaque colour."""
    fills_box: bool = False
    picture_width: int = 0
    """In pixels, for a picture."""


class Drawing:
    """A page's content, annotations and form fields, without the layers that are off. Places are as it is shown."""

    def __init__(self, page: pymupdf.Page) -> None:
        self.box: Box = tuple(page.rect)
        self._list = page.get_displaylist().this
        recorder = _Recorder(self.box)
        self._play(recorder, _AS_SHOWN, _EVERYWHERE)
        self.runs, self.paints, self.replacements = recorder.runs, recorder.paints, recorder.replacements
        self.hairlines = recorder.hairlines

    def text_page(self, flags: int, turn: pymupdf.Matrix | None = None) -> pymupdf.TextPage:
        """MuPDF's lines and words, from the glyphs as they are now."""
        matrix = _AS_SHOWN if turn is None else mupdf.FzMatrix(*terms(turn))
        found = mupdf.FzStextPage(mupdf.fz_transform_rect(mupdf.FzRect(*self.box), matrix))
        device = mupdf.fz_new_stext_device(found, mupdf.FzStextOptions(flags))
        self._play(device, matrix, _EVERYWHERE)
        return pymupdf.TextPage(found)

    def pixels(self, area: pymupdf.IRect, zoom: float, with_text: bool = True) -> NDArray[numpy.uint8]:
        """Rows of red, green and blue. `area` is in pixels."""
        canvas = blank(area, pymupdf.csRGB)
        pen = mupdf.fz_new_draw_device(mupdf.FzMatrix(), canvas.this)
        lengths = [] if with_text else [(span, span.len) for run in self.runs for span in spans_of(run.text)]
        for span, _ in lengths:
            span.len = 0
        try:
            self._play(pen, mupdf.fz_scale(zoom, zoom), mupdf.FzRect(area.x0, area.y0, area.x1, area.y1))
        finally:
            for span, length in lengths:
                span.len = length
        return as_array(canvas)

    def _play(self, device: Any, matrix: Any, area: Any) -> None:
        mupdf.fz_run_display_list(self._list, device, matrix, area, mupdf.FzCookie())
        mupdf.fz_close_device(device)


def spans_of(text: Any) -> Iterator[Any]:
    """MuPDF's `fz_text_span` for each part of a run's text that has one font, size and direction."""
    span = text.head
    while span:
        yield span
        span = span.next


def terms(matrix: pymupdf.Matrix) -> tuple[float, float, float, float, float, float]:
    """A point goes to `a * x + c * y + e` and `b * x + d * y + f`."""
    return matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f


def blank(area: pymupdf.IRect, colours: pymupdf.Colorspace) -> pymupdf.Pixmap:
    """White paper."""
    canvas = pymupdf.Pixmap(colours, area, False)
    canvas.clear_with(255)
    return canvas


def as_array(canvas: pymupdf.Pixmap) -> NDArray[numpy.uint8]:
    """Rows of pixels, each with its channels."""
    return numpy.frombuffer(canvas.samples, numpy.uint8).reshape(canvas.height, canvas.width, canvas.n)


class _Recorder(mupdf.FzDevice2):  # type: ignore[misc]
    """A MuPDF device. Each public method is one of its drawing calls, whose first argument is MuPDF's context."""

    def __init__(self, page: Box) -> None:
        super().__init__()
        for name in vars(_Recorder):
            if not name.startswith("_"):
                getattr(self, f"use_virtual_{name}")()
        self.runs: list[Run] = []
        self.paints: list[Paint] = []
        self.hairlines: list[Box] = []
        self.replacements: list[tuple[str, list[Run]]] = []
        """Each text that the PDF gives in place of some runs (its ActualText), with those runs."""
        self._clips = [Clip(page)]
        self._open: list[tuple[str | None, int]] = []
        self._colours: dict[tuple[float, ...], Colour] = {}

    def fill_text(self, _: Any, text: Any, matrix: Any, space: Any, colour: Any, alpha: float, params: Any) -> None:
        self._add_run(text, matrix, self._rgb(space, colour, params), alpha)

    def stroke_text(
        self, _: Any, text: Any, stroke: Any, matrix: Any, space: Any, colour: Any, alpha: float, params: Any
    ) -> None:
        self._add_run(text, matrix, self._rgb(space, colour, params), alpha, stroke)

    def ignore_text(self, _: Any, text: Any, matrix: Any) -> None:
        self._add_run(text, matrix, is_invisible=True)

    def clip_text(self, _: Any, text: Any, matrix: Any, scissor: Any) -> None:
        self._add_run(text, matrix)
        self._push(mupdf.ll_fz_bound_text(text, None, matrix), is_plain=False)

    def clip_stroke_text(self, _: Any, text: Any, stroke: Any, matrix: Any, scissor: Any) -> None:
        self._add_run(text, matrix, stroke=stroke)
        self._push(mupdf.ll_fz_bound_text(text, stroke, matrix), is_plain=False)

    def fill_path(
        self, _: Any, path: Any, even_odd: int, matrix: Any, space: Any, colour: Any, alpha: float, params: Any
    ) -> None:
        box = _box(mupdf.ll_fz_bound_path(path, None, matrix))
        if box[3] - box[1] < HAIRLINE or box[2] - box[0] < HAIRLINE or alpha < 1:
            self._add_paint(box)
        elif mupdf.ll_fz_path_is_rect(path, matrix):
            self._add_paint(box, self._rgb(space, colour, params), fills_box=True)
        else:
            parts, rgb = rectangles(path, matrix), self._rgb(space, colour, params)
            for part in list(map(_box, parts)) or [box]:
                self._add_paint(part, rgb, fills_box=len(parts) == 1)

    def stroke_path(
        self, _: Any, path: Any, stroke: Any, matrix: Any, space: Any, colour: Any, alpha: float, params: Any
    ) -> None:
        rect = mupdf.ll_fz_bound_path(path, None, matrix)
        if (width := stroke.linewidth * mupdf.ll_fz_matrix_max_expansion(matrix)) >= HAIRLINE:
            rect = mupdf.ll_fz_expand_rect(rect, width / 2)
            self._add_paint(_box(rect), self._rgb(space, colour, params) if alpha == 1 else None)
        else:
            self.hairlines.append(_box(rect))

    def fill_shade(self, _: Any, shade: Any, matrix: Any, *how: Any) -> None:
        self._add_paint(_box(mupdf.ll_fz_bound_shade(shade, matrix)))

    def fill_image(self, _: Any, image: Any, matrix: Any, *how: Any) -> None:
        self._add_paint(_box(mupdf.ll_fz_transform_rect(mupdf.fz_unit_rect, matrix)), picture_width=image.w)

    def fill_image_mask(self, _: Any, image: Any, matrix: Any, *how: Any) -> None:
        self.fill_image(_, image, matrix)

    def clip_path(self, _: Any, path: Any, even_odd: int, matrix: Any, scissor: Any) -> None:
        is_plain = bool(mupdf.ll_fz_path_is_rect(path, matrix)) or len(rectangles(path, matrix)) == 1
        self._push(mupdf.ll_fz_bound_path(path, None, matrix), is_plain)

    def clip_stroke_path(self, _: Any, path: Any, stroke: Any, matrix: Any, scissor: Any) -> None:
        self._push(mupdf.ll_fz_bound_path(path, stroke, matrix), is_plain=False)

    def clip_image_mask(self, _: Any, image: Any, matrix: Any, scissor: Any) -> None:
        self._push(mupdf.ll_fz_transform_rect(mupdf.fz_unit_rect, matrix), is_plain=False)

    def begin_group(
        self, _: Any, area: Any, space: Any, isolated: int, knockout: int, blend: int, alpha: float
    ) -> None:
        clip = self._clips[-1]
        self._clips.append(clip if alpha == 1 and not blend and not knockout else clip._replace(is_plain=False))

    def begin_mask(self, *how: Any) -> None:
        self._clips.append(Clip(self._clips[-1].box, is_plain=False, is_pattern=True))

    def end_mask(self, *how: Any) -> None:
        self.pop_clip()
        self._clips.append(self._clips[-1]._replace(is_plain=False))

    def begin_tile(self, *how: Any) -> int:
        self._add_paint(self._clips[-1].box)
        self.begin_mask()
        return 0

    def pop_clip(self, *how: Any) -> None:
        if len(self._clips) > 1:
            self._clips.pop()

    end_group = end_tile = pop_clip

    def begin_metatext(self, _: Any, kind: int, text: str | None) -> None:
        self._open.append((text if kind == mupdf.FZ_METATEXT_ACTUALTEXT else None, len(self.runs)))

    def end_metatext(self, _: Any) -> None:
        text, start = self._open.pop() if self._open else (None, 0)
        if text is not None:
            self.replacements.append((text, self.runs[start:]))

    def _add_run(
        self,
        text: Any,
        matrix: Any,
        colour: Colour | None = None,
        alpha: float = 1,
        stroke: Any = None,
        is_invisible: bool = False,
    ) -> None:
        rect = mupdf.ll_fz_bound_text(text, None, matrix)
        box = rect.x0 + 1, rect.y0 + 1, rect.x1 - 1, rect.y1 - 1  # MuPDF adds a point on each side
        own = mupdf.ll_fz_concat(matrix, mupdf.fz_identity)  # MuPDF's is gone after this call
        span, size = text.head, math.inf
        while span is not None:
            size, span = min(size, mupdf.ll_fz_matrix_expansion(span.trm)), span.next
        size *= mupdf.ll_fz_matrix_expansion(matrix)
        order, is_invisible = len(self.runs) + len(self.paints), is_invisible or not alpha
        self.runs.append(Run(order, box, text, own, self._clips[-1], size, colour, alpha, stroke, is_invisible))

    def _add_paint(
        self, box: Box, colour: Colour | None = None, fills_box: bool = False, picture_width: int = 0
    ) -> None:
        clip = self._clips[-1]
        if not clip.is_pattern:
            order, box = len(self.runs) + len(self.paints), _within(box, clip.box)
            known = clip.is_plain
            self.paints.append(Paint(order, box, colour if known else None, fills_box and known, picture_width))

    def _push(self, rect: Any, is_plain: bool) -> None:
        clip = self._clips[-1]
        self._clips.append(Clip(_within(_box(rect), clip.box), clip.is_plain and is_plain, clip.is_pattern))

    def _rgb(self, space: Any, colour: Any, params: Any) -> Colour | None:
        if space is None:
            return None
        key = (int(space.this), *map(mupdf.floats_getitem, repeat(colour), range(space.n)))
        if (found := self._colours.get(key)) is None:
            found = mupdf.ll_fz_convert_color(space, colour, mupdf.ll_fz_device_rgb(), None, params)[:3]
            self._colours[key] = found
        return found


def _box(rect: Any) -> Box:
    return rect.x0, rect.y0, rect.x1, rect.y1


def _within(box: Box, outer: Box) -> Box:
    x0, y0, x1, y1 = box
    left, top, right, bottom = outer
    if left <= x0 and top <= y0 and x1 <= right and y1 <= bottom:
        return box
    return max(x0, left), max(y0, top), min(x1, right), min(y1, bottom)
