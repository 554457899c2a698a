"""Mends text that shows, but whose characters say something else than the print does."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import compress
from typing import Any, NamedTuple

import numpy
import pymupdf
from pymupdf import mupdf

from tieout.ingest.pages.doubts import MOST_PAIRS, overlaps
from tieout.ingest.pages.drawing import Box, Colour, Drawing, Run, spans_of, terms
from tieout.ingest.pages.glyphs import UNKNOWN, Glyph, distinct, glyphs_of
from tieout.ingest.pages.words import RAISED_FORMS

_MARK = re.compile(r"(?:[(\[]?[-+−–]?(?:\d\d?|[a-zA-Z]|[ivx]{2,4})[)\]]?(?:, ?|(?<=[)\]]) ?|$)){1,4}|[-+−–()\[\]]")
_FIGURE = re.compile("[0-9\ufffd\ue000-\uf8ff]")
_DIGIT_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_SAME_PLACE = 0.15
"""In sizes of the font. No two letters of a word are so close, and the copies that make false bold are closer."""
_BAND = 4
"""In points. Spans are looked up by the band of the page that their baseline is in."""


class Span(NamedTuple):
    """Level text of one font, size and colour, on the page set upright."""

    box: Box
    baseline: float
    size: float
    text: str
    is_pale: bool


def read_spans(lines: Iterable[dict[str, Any]]) -> list[Span]:
    """From lines as PyMuPDF's `extractDICT` gives them. A bitmap font's stated size, under a point, is of no use."""
    return [
        Span(span["bbox"], span["origin"][1], span["size"], text, _is_pale_code(span["color"], span["alpha"]))
        for line in lines
        for span in line["spans"]
        if (text := span["text"].strip()) and span["size"] >= 1
    ]


class Lettering:
    """Finds spans that need mending, and only then goes down to their glyphs."""

    def __init__(self, drawing: Drawing, upright: pymupdf.Matrix, spans: Sequence[Span]) -> None:
        self._upright, self._spans = upright, spans
        self._runs = distinct(drawing.runs)
        self._glyphs: dict[int, list[tuple[float, float, Glyph]]] = {}
        self._bands: dict[int, list[Span]] = defaultdict(list)
        for span in spans:
            self._bands[int(span.baseline // _BAND)].append(span)

    def mend_characters(self) -> bool:
        """Among figures, a glyph shaped as a minus sign is one, whatever its font calls it."""
        is_mended = False
        verdicts: dict[int, dict[tuple[int, int], str]] = defaultdict(dict)
        for span in (span for run in self._runs_at_figures() for span in spans_of(run.text)):
            font = span.font
            known, owner = verdicts[int(font.this)], mupdf.FzTextSpan(span)
            for item in map(owner.items, range(span.len)):
                if (shown := known.get(key := (item.gid, item.ucs))) is None:
                    shown = known[key] = _shown_instead(font, *key)
                if shown:
                    item.ucs, is_mended = ord(shown), True
        return is_mended

    def drop_copies(self) -> bool:
        """Bold that is made by printing a line, a word or a glyph again counts once."""
        doubled = [
            span
            for span in self._spans
            if any(_is_printed_over(span, other) for other in self._near(span, -_SAME_PLACE, _SAME_PLACE))
        ]
        kept: dict[str, list[Glyph]] = defaultdict(list)
        glyphs = dict.fromkeys(glyph for span in doubled for glyph in self._glyphs_in(span, _SAME_PLACE * span.size))
        for glyph in sorted(glyphs, key=lambda glyph: glyph.order):
            reach = _SAME_PLACE * glyph.size
            if any(abs(glyph.x - other.x) < reach and abs(glyph.y - other.y) < reach for other in kept[glyph.text]):
                glyph.read_as("")
            else:
                kept[glyph.text].append(glyph)
        return any(not glyph.text for glyph in glyphs)

    def raise_marks(self) -> bool:
        """A footnote's mark or an exponent gets its superscript characters, so that it is no digit of its figure."""
        marks = [
            span
            for span in self._spans
            if len(span.text) <= 16 and _MARK.fullmatch(span.text)
            if any(_is_raised_beside(span, other) for other in self._near(span, 0.1, 1.5))
        ]
        for glyph in (glyph for span in marks for glyph in self._glyphs_in(span)):
            if raised := RAISED_FORMS.get(glyph.text.lower()):
                glyph.read_as(raised)
        return bool(marks)

    def drop_watermarks(self) -> bool:
        """Large or pale text that lies across the lines of other text is no part of them."""
        sizes = sorted(span.size for span in self._spans)
        usual = sizes[len(sizes) // 2] if sizes else 0
        stamps = [span for span in self._spans if (span.is_pale or span.size >= 2 * usual) and self._is_across(span)]
        for span in stamps:
            for glyph in list(self._glyphs_in(span, span.size)):
                if not span.is_pale or _is_pale(glyph.run.colour or (0, 0, 0), glyph.run.alpha):
                    glyph.read_as("")
            self._bands[int(span.baseline // _BAND)].remove(span)
        return bool(stamps)

    def _runs_at_figures(self) -> list[Run]:
        runs = [run for run in self._runs if not run.is_invisible]
        places = [(*span.box, span.size) for span in self._spans if _FIGURE.search(span.text)]
        if not runs or not places or len(runs) * len(places) > MOST_PAIRS:
            return runs if places else []
        a, b, c, d, e, f = terms(self._upright)
        corners = numpy.array([run.box for run in runs]).reshape(-1, 2, 2) @ [[a, b], [c, d]] + [e, f]
        table = numpy.array(places)
        near = table[:, :4] + table[:, 4:] * [-1, 0.3, 1, -0.3]
        touches = overlaps(numpy.hstack([corners.min(1), corners.max(1)]), near)
        return list(compress(runs, numpy.asarray(touches.any(axis=1))))

    def _is_across(self, span: Span) -> bool:
        left, _, right, _ = span.box
        top, bottom = span.baseline - 0.7 * span.size, span.baseline
        beside = [
            other
            for other in self._near(span, -0.7, 0.4)
            if other.size <= span.size / 2 or (span.is_pale and not other.is_pale and other.text != span.text)
            if top < other.baseline - 0.35 * other.size < bottom
        ]
        if any(min(right, other.box[2]) - max(left, other.box[0]) > other.size for other in beside):
            return True
        before = {round(other.baseline) for other in beside if other.box[0] < left}
        after = {round(other.baseline) for other in beside if other.box[2] > right}
        return span.is_pale and len(before & after) >= 2

    def _near(self, span: Span, least: float, most: float) -> Iterator[Span]:
        """The others whose baseline is about so many of its sizes below its own."""
        first, last = (int((span.baseline + reach * min(span.size, 1000)) // _BAND) for reach in (least, most))
        return (other for band in range(first, last + 1) for other in self._bands.get(band, ()) if other is not span)

    def _glyphs_in(self, span: Span, off_baseline: float = 0.1) -> Iterator[Glyph]:
        x0, y0, x1, y1 = pymupdf.Rect(span.box) * ~self._upright
        a, b, c, d, e, f = terms(self._upright)
        for run in self._runs:
            if run.box[0] <= x1 and x0 <= run.box[2] and run.box[1] <= y1 and y0 <= run.box[3]:
                if run.order not in self._glyphs:
                    found = glyphs_of([run])
                    self._glyphs[run.order] = [(a * g.x + c * g.y + e, b * g.x + d * g.y + f, g) for g in found]
                for x, y, glyph in self._glyphs[run.order]:
                    is_inside = span.box[0] - 0.1 <= x < span.box[2] - 0.1 and abs(y - span.baseline) <= off_baseline
                    if is_inside and glyph.text and abs(glyph.size - span.size) < 0.02 * span.size:
                        yield glyph


def _shown_instead(font: object, number: int, code: int) -> str:
    """Empty where the glyph may well be what its font says. A digit that has two names is unknown."""
    if number < 0 or not 0 <= code <= 0xFFFF:
        return ""
    said = chr(code)
    is_doubtful = code < 0x250 or unicodedata.category(said) == "Co" or said == UNKNOWN
    if not is_doubtful or said in "-_~¯¬\xad":
        return ""
    ink = mupdf.ll_fz_bound_glyph(font, number, mupdf.fz_identity)
    height = ink.y1 - ink.y0
    if 0.01 < height < 0.16 and ink.x1 - ink.x0 > max(0.15, 1.8 * height) and ink.y0 > 0.1 and ink.y1 < 0.5:
        return "-"
    if "0" <= said <= "9" and (name := mupdf.ll_fz_get_glyph_name2(font, number)) in _DIGIT_NAMES:
        return "" if name == _DIGIT_NAMES[int(said)] else UNKNOWN
    return ""


def _is_pale(colour: Colour, alpha: float) -> bool:
    """Translucent or light. White text that is left is on something dark."""
    red, green, blue = colour
    return 0 < alpha < 0.7 or 0.55 < 0.3 * red + 0.59 * green + 0.11 * blue < 0.97


@cache
def _is_pale_code(colour: int, alpha: int) -> bool:
    return _is_pale(pymupdf.sRGB_to_pdf(colour), alpha / 255)


def _is_printed_over(span: Span, other: Span) -> bool:
    shared = min(span.box[2], other.box[2]) - max(span.box[0], other.box[0])
    return shared > _SAME_PLACE * span.size and abs(span.baseline - other.baseline) < _SAME_PLACE * span.size


def _is_raised_beside(mark: Span, text: Span) -> bool:
    rise = (text.baseline - mark.baseline) / text.size
    after, before = (mark.box[0] - text.box[2]) / text.size, (text.box[0] - mark.box[2]) / text.size
    if 0.35 * text.size < mark.size < 0.9 * text.size:
        leads_figure = -0.2 < before < 0.35 and re.match(r"[(\-−–]?\d", text.text)
        return 0.12 < rise < 0.75 and bool(-0.3 < after < 0.6 or leads_figure)
    return (
        0.9 <= mark.size / (text.size or 1) < 1.02 and 0.25 < rise < 0.6 and -0.1 < after < 0.15 and len(text.text) > 2
    )
