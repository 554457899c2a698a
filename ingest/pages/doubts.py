"""Which glyphs something may hide. Most pages are cleared here from boxes and colours, and are never drawn."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import compress

import numpy
from numpy.typing import NDArray

from tieout.ingest.pages.drawing import HAIRLINE, Box, Drawing, Paint, Run
from tieout.ingest.pages.glyphs import Glyph, glyphs_of
from tieout.ingest.pages.picture import Area

_CLEAR_CONTRAST = 0.2
"""Text that differs so much from what is behind it, in some channel, is surely seen."""
_SLACK = 0.5
"""In points: so slight an overlap hides nothing."""
_SMALLEST = 1.0
"""In points. Smaller text is a speck."""
_STRIPS = 4
_NO_COLOUR = (numpy.nan,) * 3
MOST_PAIRS = 1_000_000
_BACKDROP_ZOOM = 0.5

Flags = NDArray[numpy.bool_]
Floats = NDArray[numpy.float64]


def doubtful_glyphs(drawing: Drawing) -> list[Glyph]:
    """Those that are invisible, tiny, cut, painted over, or close in colour to what is behind them."""
    runs, surfaces = drawing.runs, _surfaces(drawing.paints)
    if not runs or _is_dark_on_light(runs, surfaces):
        return []
    paints = _Paints(surfaces)
    backdrop = _Backdrop(drawing)
    hindered, faint = paints.test(runs, [run.box for run in runs], _SLACK)
    suspects = [
        run
        for run, is_hindered, is_faint in zip(runs, hindered, faint, strict=True)
        if is_hindered or run.size < _SMALLEST or (is_faint and not backdrop.sets_off(run, run.box, share=1))
    ]
    doubtful = []
    if glyphs := [glyph for glyph in glyphs_of(suspects) if glyph.run.is_invisible or not glyph.text.isspace()]:
        hindered, faint = paints.test([glyph.run for glyph in glyphs], [glyph.box for glyph in glyphs], math.inf)
        doubtful = [
            glyph
            for glyph, is_hindered, is_faint in zip(glyphs, hindered, faint, strict=True)
            if is_hindered or is_speck(glyph) or (is_faint and not backdrop.sets_off(glyph.run, glyph.box, share=0.75))
        ]
    return doubtful + _written_over(runs, doubtful)


def is_speck(glyph: Glyph) -> bool:
    """Whether it is too small to be read. A bitmap font may state a tiny size and have large shapes."""
    x0, y0, x1, y1 = glyph.box
    return glyph.size < _SMALLEST and (x1 - x0) * (y1 - y0) < _SMALLEST**2 and abs(glyph.shape[3]) < 2


def overlaps(boxes: Floats, others: Floats) -> Flags:
    """A row for each box, and a column for each of the others."""
    a, b = boxes[:, None, :], others[None, :, :]
    found: Flags = (a[..., 0] < b[..., 2]) & (b[..., 0] < a[..., 2]) & (a[..., 1] < b[..., 3]) & (b[..., 1] < a[..., 3])
    return found


class _Paints:
    """All of a page's paint as arrays, with the paper first."""

    def __init__(self, paints: Sequence[Paint]) -> None:
        rows = [(paint.order, *paint.box, paint.fills_box, *(paint.colour or _NO_COLOUR)) for paint in paints]
        table = numpy.array([(-1, -1e9, -1e9, 1e9, 1e9, 1, 1, 1, 1), *rows], float)
        self.order, self.boxes, self.fills_box, self.colours = table[:, 0], table[:, 1:5], table[:, 5] > 0, table[:, 6:]

    def test(self, runs: Sequence[Run], boxes: Sequence[Box], slack: float) -> tuple[Flags, Flags]:
        """For the text in each box: whether something gets in its way, and whether it may lack contrast.

        The outer fifth of a box does not count, up to `slack` points.
        """
        table = numpy.array(
            [
                (run.order, *box, *run.clip.box, run.alpha * run.clip.is_plain, *(run.colour or _NO_COLOUR))
                for run, box in zip(runs, boxes, strict=True)
            ],
            float,
        )
        step = max(1, MOST_PAIRS // len(self.order))
        hindered, faint = zip(
            *(self._test(table[at : at + step], slack) for at in range(0, len(table), step)), strict=True
        )
        return numpy.concatenate(hindered), numpy.concatenate(faint)

    def _test(self, table: Floats, slack: float) -> tuple[Flags, Flags]:
        order, boxes, clips, alpha, colours = table[:, 0], table[:, 1:5], table[:, 5:9], table[:, 9], table[:, 10:]
        extents = boxes[:, 2:] - boxes[:, :2]
        margin = numpy.minimum(slack, extents / 5)
        inner = numpy.hstack([boxes[:, :2] + margin, boxes[:, 2:] - margin])
        hindered = (alpha == 0) | numpy.isnan(colours[:, 0]) | ~_holds(clips, inner)

        text, paint = numpy.nonzero(overlaps(inner, self.boxes))
        is_over = self.order[paint] > order[text]
        hindered[text[is_over]] = True

        text, paint = text[~is_over], paint[~is_over]
        is_ground = self.fills_box[paint] & _holds(self.boxes[paint], inner[text])
        ground = numpy.zeros(len(table), int)
        numpy.maximum.at(ground, text[is_ground], paint[is_ground])
        contrast = numpy.abs(self.colours[paint] - colours[text]).max(axis=1) * alpha[text]
        faint = numpy.zeros(len(table), bool)
        faint[text[(paint >= ground[text]) & ~(contrast >= _CLEAR_CONTRAST)]] = True
        return hindered, faint


def _surfaces(paints: Sequence[Paint]) -> list[Paint]:
    """Without the rules, which hide nothing unless they are so close that they make a surface."""
    found: list[Paint] = []
    level: dict[float, list[Paint]] = {}
    upright: dict[float, list[Paint]] = {}
    for paint in paints:
        x0, y0, x1, y1 = paint.box
        if x1 - x0 >= HAIRLINE <= y1 - y0:
            found.append(paint)
        elif x1 > x0 and y1 > y0:
            rules, place = (level, y0) if x1 - x0 > y1 - y0 else (upright, x0)
            rules.setdefault(place, []).append(paint)
    for rules in (level, upright):
        places = sorted(rules)
        starts = [at for at in range(len(places) - _STRIPS) if places[at + _STRIPS] - places[at] <= _STRIPS * HAIRLINE]
        found += [
            paint for at in {at + step for at in starts for step in range(_STRIPS + 1)} for paint in rules[places[at]]
        ]
    return sorted(found, key=lambda paint: paint.order)


def _is_dark_on_light(runs: Sequence[Run], paints: Sequence[Paint]) -> bool:
    """The commonest page: all its paint is light and comes first, and all its text is dark and whole."""
    if any(paint.order > runs[0].order or not paint.colour or min(paint.colour) < 0.6 for paint in paints):
        return False
    for run in runs:
        (x0, y0, x1, y1), (left, top, right, bottom) = run.box, run.clip.box
        is_whole = left <= x0 and top <= y0 and x1 <= right and y1 <= bottom and run.clip.is_plain
        if not (is_whole and run.alpha == 1 and run.size >= _SMALLEST and run.colour and min(run.colour) < 0.4):
            return False
    return True


def _holds(outer: Floats, inner: Floats) -> Flags:
    return numpy.asarray(((outer[:, :2] <= inner[:, :2]) & (outer[:, 2:] >= inner[:, 2:])).all(axis=1))


class _Backdrop:
    """A coarse picture of the page without its text. It clears most text that lies on a photograph or a curve."""

    def __init__(self, drawing: Drawing) -> None:
        self._drawing = drawing

    def sets_off(self, run: Run, box: Box, share: float) -> bool:
        """Whether that share of what is in the box contrasts with the run."""
        if not run.colour or run.alpha < _CLEAR_CONTRAST:
            return False
        area, pixels = self._picture
        contrast = numpy.abs(pixels[area.slices(box)] / 255 - run.colour).max(axis=2) * run.alpha
        return bool(contrast.size and (contrast >= _CLEAR_CONTRAST).mean() >= share)

    @cached_property
    def _picture(self) -> tuple[Area, NDArray[numpy.uint8]]:
        area = Area.around([self._drawing.box], self._drawing, _BACKDROP_ZOOM)
        return area, self._drawing.pixels(area.rect, area.zoom, with_text=False)


def _written_over(runs: Sequence[Run], doubtful: Sequence[Glyph]) -> list[Glyph]:
    """The glyphs under a later one that has the colour of the paper."""
    white = {glyph.order for glyph in doubtful if min(glyph.run.colour or (0,)) > 1 - _CLEAR_CONTRAST}
    covers = [run for run in runs if run.order in white and run.alpha == 1 and run.clip.is_plain]
    under = list(compress(runs, _lie_under(runs, covers)))
    if not under:
        return []
    taken = {(glyph.order, glyph.x, glyph.y) for glyph in doubtful}
    glyphs = [glyph for glyph in glyphs_of(under) if (glyph.order, glyph.x, glyph.y) not in taken and glyph.has_ink]
    return list(compress(glyphs, _lie_under(glyphs, glyphs_of(covers))))


def _lie_under(lower: Sequence[Run] | Sequence[Glyph], upper: Sequence[Run] | Sequence[Glyph]) -> list[bool]:
    if not upper:
        return [False] * len(lower)
    boxes, order = numpy.array([each.box for each in upper]), numpy.array([each.order for each in upper])
    table = numpy.array([(each.order, *each.box) for each in lower]).reshape(-1, 5)
    found: list[bool] = []
    step = max(1, MOST_PAIRS // len(upper))
    for part in (table[at : at + step] for at in range(0, len(table), step)):
        found += [bool(row.any()) for row in overlaps(part[:, 1:], boxes) & (part[:, :1] < order)]
    return found
