"""Which glyphs something may hide. Most pages are cleared here from boxes and colours, and are never drawn."""

from collections.abc import Sequence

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
    glyphs = glyphs_of(runs[at] for at in numpy.flatnonzero(is_hindered | is_faint))
    if not glyphs:
        return []
    faint = {runs[at].order for at in numpy.flatnonzero(is_faint)}
    is_hindered, is_faint = paints.test([glyph.run for glyph in glyphs], [glyph.box for glyph in glyphs])
    doubtful = [
        glyph
        for glyph, hindered, pale in zip(glyphs, is_hindered, is_faint, strict=True)
        if hindered or (pale and glyph.run.order in faint)
        if glyph.run.is_invisible or not glyph.text.isspace()
    ]
    return doubtful + _written_over(runs, doubtful, {glyph.run.order for glyph in doubtful})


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
        self.order, self.boxes, self.fills_box, self.colours = table[:, 0], table[:, 1:5], table[:, 5] > 0, table[:, 6:]
        self.is_thin = (self.boxes[:, 2:] - self.boxes[:, :2]).min(axis=1) < HAIRLINE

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
        is_over, is_thin = self.order[paint] > order[text], self.is_thin[paint]
        hindered[text[is_over & ~is_thin]] = True
        is_rule = is_thin & (self.order[paint] >= 0)
        hindered |= numpy.bincount(text[is_rule], minlength=len(table)) > 3

        text, paint = text[~is_over & ~is_thin], paint[~is_over & ~is_thin]
        is_ground = self.fills_box[paint] & _holds(self.boxes[paint], inner[text])
        ground = numpy.zeros(len(table), int)
        numpy.maximum.at(ground, text[is_ground], paint[is_ground])
        contrast = numpy.abs(self.colours[paint] - colours[text]).max(axis=1) * alpha[text]
        faint = numpy.zeros(len(table), bool)
        faint[text[(paint >= ground[text]) & ~(contrast >= _CLEAR_CONTRAST)]] = True
        return hindered, faint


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


def _written_over(runs: Sequence[Run], doubtful: Sequence[Glyph], taken: set[int]) -> list[Glyph]:
    """Glyphs in the colour of the paper rub out those that they are written over."""
    opaque = [glyph for glyph in doubtful if glyph.run.alpha == 1 and glyph.run.clip.is_plain]
    rubbers = [glyph for glyph in opaque if glyph.run.colour and min(glyph.run.colour) > 1 - _CLEAR_CONTRAST]
    others = [run for run in runs if run.order not in taken]
    if not rubbers or not others:
        return []
    boxes, order = numpy.array([glyph.box for glyph in rubbers]), numpy.array([glyph.run.order for glyph in rubbers])

    def is_under(box: Box, run: Run) -> bool:
        return bool(overlaps(numpy.array([box]), boxes[order > run.order]).any())

    near = [run for run in others if is_under(run.box, run)]
    return [glyph for glyph in glyphs_of(near) if glyph.has_ink and is_under(glyph.box, glyph.run)]
