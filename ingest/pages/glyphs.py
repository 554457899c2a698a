"""The single glyphs of a run. Changing one changes both the text and the picture that its `Drawing` gives."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from pymupdf import mupdf

from tieout.ingest.pages.drawing import Box, Run, spans_of

UNKNOWN = "\ufffd"
_NOTHING = -1


@dataclass(slots=True, eq=False)
class Glyph:
    """One drawn sign. Places are in points on the page as it is shown."""

    run: Run
    text: str
    """More than one character for a ligature."""
    x: float
    y: float
    """Where it starts on its baseline."""
    size: float
    box: Box
    """Around its ink."""
    shape: Box
    """The same for the glyph upright at size 1, with y upwards from the baseline."""
    items: list[Any]
    """MuPDF's `fz_text_item` for each character. Only the first has a shape."""

    @property
    def order(self) -> int:
        return self.run.order

    @property
    def has_ink(self) -> bool:
        return self.shape[2] - self.shape[0] > 0.001

    def read_as(self, text: str) -> None:
        """Give it another character, or none, and leave the picture as it is."""
        self.text = text
        for at, item in enumerate(self.items):
            item.ucs = ord(text) if text and not at else _NOTHING

    def remove(self) -> None:
        """Take it out of the text and the picture."""
        self.read_as("")
        self.items[0].gid = _NOTHING


def glyphs_of(runs: Iterable[Run]) -> list[Glyph]:
    """Those that are still read, in the order of drawing. Text that is both filled and outlined comes once."""
    glyphs: list[Glyph] = []
    known: dict[tuple[float, ...], dict[int, tuple[Box, Box]]] = {}
    for run in distinct(runs):
        matrix = run.matrix
        a, b, c, d, e, f = matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f
        for span in spans_of(run.text):
            font, turn = span.font, mupdf.ll_fz_concat(span.trm, matrix)
            turn.e = turn.f = 0
            size = mupdf.ll_fz_matrix_expansion(turn)
            shapes = known.setdefault((int(font.this), turn.a, turn.b, turn.c, turn.d), {})
            last = None
            for item in map(mupdf.FzTextSpan(span).items, range(span.len)):
                code, number = item.ucs, item.gid
                if not 0 <= code <= 0x10FFFF:
                    continue
                if number < 0 and last:
                    last.text += chr(code)
                    last.items.append(item)
                    continue
                if number not in shapes:
                    shapes[number] = _bounds(font, number, turn), _bounds(font, number, mupdf.fz_identity)
                (x0, y0, x1, y1), shape = shapes[number]
                u, v = item.x, item.y
                x, y = a * u + c * v + e, b * u + d * v + f
                last = Glyph(run, chr(code), x, y, size, (x + x0, y + y0, x + x1, y + y1), shape, [item])
                glyphs.append(last)
    return glyphs


def distinct(runs: Iterable[Run]) -> list[Run]:
    """Without the runs that draw the same glyphs again, as an outline does."""
    first: dict[int, Run] = {}
    for run in runs:
        first.setdefault(int(run.text.this), run)
    return list(first.values())


@contextmanager
def left_out(glyphs: Iterable[Glyph]) -> Iterator[None]:
    """Meanwhile, the picture is drawn without them."""
    numbers = [(glyph.items[0], glyph.items[0].gid) for glyph in glyphs]
    for item, _ in numbers:
        item.gid = _NOTHING
    try:
        yield
    finally:
        for item, number in numbers:
            item.gid = number


def _bounds(font: Any, number: int, matrix: Any) -> Box:
    if number < 0:
        return 0, 0, 0, 0
    rect = mupdf.ll_fz_bound_glyph(font, number, matrix)
    return (rect.x0, rect.y0, rect.x1, rect.y1) if rect.x0 <= rect.x1 else (0, 0, 0, 0)
