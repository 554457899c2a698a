"""Which glyphs something may hide. Most pages are cleared here from boxes and colours, and are never drawn."""

from collections.abc import Sequence
from itertools import compress
from statistics import median

import numpy
from numpy.typing import NDArray

from tieout.ingest.pages.drawing import HAIRLINE, Box, Drawing, Run
from tieout.ingest.pages.glyphs import Glyph, glyphs_of
from tieout.ingest.pages.picture import Area

_CLEAR_CONTRAST = 0.2
"""Text that differs so much from what is behind it, in some channel, is surely seen."""
_SLACK = 0.5
"""In points: so slight an overlap hides nothing."""
_SMALLEST = 1.0
"""In points. Smaller text is a speck."""
_STRIPS = 4
_MOST_PAIRS = 1_000_000
_BACKDROP_ZOOM = 0.5

Flags = NDArray[numpy.bool_]
Floats = NDArray[numpy.float64]


def doubtful_glyphs(drawing: Drawing) -> list[Glyph]:
    """Those that are invisible, tiny, cut, painted over, or close in colour to what is behind them."""
    runs = drawing.runs
    if not runs:
        return []
    paints = _Paints(drawing)
    is_hindered, is_faint = paints.test(runs, [run.box for run in runs])
    if (unsettled := numpy.flatnonzero(is_faint & ~is_hindered)).size:
        is_faint[unsettled] = _lack_contrast(drawing, [runs[at] for at in unsettled])
    doubtful = []
    if glyphs := glyphs_of(runs[at] for at in numpy.flatnonzero(is_hindered | is_faint)):
        faint = {runs[at].order for at in numpy.flatnonzero(is_faint)}
        is_hindered, is_faint = paints.test([glyph.run for glyph in glyphs], [glyph.box for glyph in glyphs])
        doubtful = [
            glyph
            for glyph, hindered, pale in zip(glyphs, is_hindered, is_faint, strict=True)
            if hindered or (pale and glyph.order in faint)
            if glyph.run.is_invisible or not glyph.text.isspace()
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

    def __init__(self, drawing: Drawing) -> None:
        rows = [(-1, -1e9, -1e9, 1e9, 1e9, 1, 1.0, 1.0, 1.0)] + [
            (paint.order, *paint.box, paint.fills_box, *(paint.colour or (numpy.nan,) * 3)) for paint in drawing.paints
        ]
        table = numpy.array(rows, float)
        table = table[(table[:, 3] > table[:, 1]) & (table[:, 4] > table[:, 2])]
        is_thin = table[:, 3:5] - table[:, 1:3] < HAIRLINE
        is_kept = ~is_thin.any(axis=1)
        for axis in (0, 1):
            if (rules := numpy.flatnonzero(is_thin[:, axis])).size > _STRIPS:
                is_kept[rules[_are_crowded(table[rules, 1 + axis])]] = True
        table = table[is_kept]
        self.order, self.boxes, self.fills_box, self.colours = table[:, 0], table[:, 1:5], table[:, 5] > 0, table[:, 6:]

    def test(self, runs: Sequence[Run], boxes: Sequence[Box]) -> tuple[Flags, Flags]:
        """For the text in each box: whether something gets in its way, and whether it may lack contrast."""
        table = numpy.array(
            [
                (run.order, *box, *run.clip.box, run.alpha * run.clip.is_plain, *(run.colour or (numpy.nan,) * 3))
                for run, box in zip(runs, boxes, strict=True)
            ],
            float,
        )
        step = max(1, _MOST_PAIRS // len(self.order))
        hindered, faint = zip(*(self._test(table[at : at + step]) for at in range(0, len(table), step)), strict=True)
        return numpy.concatenate(hindered) | [run.size < _SMALLEST for run in runs], numpy.concatenate(faint)

    def _test(self, table: Floats) -> tuple[Flags, Flags]:
        order, boxes, clips, alpha, colours = table[:, 0], table[:, 1:5], table[:, 5:9], table[:, 9], table[:, 10:]
        extents = boxes[:, 2:] - boxes[:, :2]
        margin = numpy.minimum(_SLACK, extents / 4)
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


def _are_crowded(places: Floats) -> Flags:
    """Rules hide nothing, unless they are so close that they make a surface."""
    levels = numpy.unique(places.round(1))
    is_start = levels[_STRIPS:] - levels[:-_STRIPS] <= _STRIPS * HAIRLINE
    crowded = numpy.convolve(is_start, numpy.ones(_STRIPS + 1)) > 0 if is_start.size else numpy.zeros(len(levels), bool)
    return crowded[numpy.searchsorted(levels, places.round(1))]


def _holds(outer: Floats, inner: Floats) -> Flags:
    found: Flags = (outer[:, :2] <= inner[:, :2]).all(axis=1) & (outer[:, 2:] >= inner[:, 2:]).all(axis=1)
    return found


def _lack_contrast(drawing: Drawing, runs: Sequence[Run]) -> list[bool]:
    """A coarse picture of the page without its text clears most runs that lie on a photograph or a curved shape."""
    area = Area.around([run.box for run in runs], drawing, _BACKDROP_ZOOM)
    backdrop = drawing.pixels(area.rect, area.zoom, with_text=False)
    lacking = []
    for run in runs:
        behind = backdrop[area.slices(run.box)] / 255
        contrast = numpy.abs(behind - run.colour).max(axis=2) * run.alpha
        lacking.append(not contrast.size or bool(contrast.min() < _CLEAR_CONTRAST))
    return lacking


def _written_over(runs: Sequence[Run], doubtful: Sequence[Glyph]) -> list[Glyph]:
    """The glyphs under a later one that is large, or has the colour of the paper."""
    large = 2 * median(run.size for run in runs)
    solid = {run.order: run for run in runs if run.colour and run.alpha == 1 and run.clip.is_plain}
    white = {glyph.order for glyph in doubtful if min(glyph.run.colour or (0,)) > 1 - _CLEAR_CONTRAST}
    covers = [run for order, run in solid.items() if run.size >= large or order in white]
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
    table, found = numpy.array([(each.order, *each.box) for each in lower]).reshape(-1, 5), []
    step = max(1, _MOST_PAIRS // len(upper))
    for part in (table[at : at + step] for at in range(0, len(table), step)):
        found += (overlaps(part[:, 1:], boxes) & (part[:, :1] < order)).any(axis=1).tolist()
    return found
