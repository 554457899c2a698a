"""The text and the words of a page, as a person sees them."""

import re
from collections import Counter
from functools import cached_property
from typing import Any, Literal, NamedTuple

import pymupdf
from pymupdf import mupdf

from tieout.ingest.pages.drawing import Drawing
from tieout.ingest.pages.glyphs import UNKNOWN
from tieout.ingest.pages.hidden import remove_hidden, share_of_page
from tieout.ingest.pages.lettering import Lettering, read_spans
from tieout.ingest.pages.words import Word

TextLayer = Literal["sound", "none", "garbled", "scanned"]

_UNMAPPED = re.compile("[\ufffd\ue000-\uf8ff\x00-\x08\x0e-\x1f]")
_COMMON = re.compile(r"the|and|of|to|in|for|al|on|er|re|at|en")
_SCAN_PIXELS = 700
_LEVEL = 0.99
"""The cosine of the steepest line that runs with the others: eight degrees."""


class _Mended(NamedTuple):
    text_page: pymupdf.TextPage
    level_lines: set[tuple[int, int]]
    """By the number of their block, and their place in it."""
    had_false_characters: bool


class SeenPage:
    """Nothing here holds hidden text. `rough_text` is cheap, and the rest is worked out when it is first asked for."""

    def __init__(self, page: pymupdf.Page) -> None:
        self.number = (page.number or 0) + 1
        self._drawing = Drawing(page)
        self._hidden = remove_hidden(self._drawing)
        ignored = mupdf.FZ_STEXT_IGNORE_ACTUALTEXT if self._hidden.has_false_replacement else 0
        self._flags = pymupdf.TEXT_MEDIABOX_CLIP | ignored
        self._rough = self._drawing.text_page(self._flags)
        self.rough_text: str = self._rough.extractText()
        """For searching. Its lettering is not mended, so a raised mark may be one of its digits."""

    @cached_property
    def text(self) -> str:
        """In the order of the file, with ligatures spelt out, and U+FFFD for a glyph that cannot be named."""
        return str(self._mended.text_page.extractText())

    @property
    def words(self) -> list[Word]:
        """Those that run the way most of the text does, on the page set upright."""
        return self._words[0]

    @property
    def turned_words(self) -> list[Word]:
        """Those that run another way, as in a margin, a narrow column's heading or a diagonal watermark."""
        return self._words[1]

    @cached_property
    def upright(self) -> pymupdf.Matrix:
        """From the page as it is shown to the page turned so that most of its text is level."""
        counts: Counter[int] = Counter()
        for line in _lines(self._rough_lines).values():
            x, y = line["dir"]
            quarter_turns = (0 if x > 0 else 2) if abs(x) >= abs(y) else (1 if y > 0 else 3)
            counts[quarter_turns] += sum(len(span["text"]) for span in line["spans"])
        turn = pymupdf.Matrix(-90 * max(counts, key=counts.__getitem__, default=0))
        whole = pymupdf.Rect(self._drawing.box) * turn
        return pymupdf.Matrix(turn.a, turn.b, turn.c, turn.d, -whole.x0, -whole.y0)

    @cached_property
    def size(self) -> tuple[float, float]:
        """The width and height of the page set upright."""
        whole = pymupdf.Rect(self._drawing.box) * self.upright
        return whole.width, whole.height

    @cached_property
    def text_layer(self) -> TextLayer:
        """`scanned` is the text that OCR left on a scan. A scan with only a stamp or a running head has `none`."""
        text = self.rough_text
        size = len(text) - text.count(" ") - text.count("\n")
        if not size:
            return "none"
        sample = text[:1500]
        common = len(_COMMON.findall(sample.lower()))
        is_gibberish = common < len(sample) / 40 and sum(map(str.isalpha, sample)) > max(300, 40 * common)
        if is_gibberish or len(_UNMAPPED.findall(text)) > max(20, size / 8):
            return "garbled"
        if size < 200:
            pictures = [paint for paint in self._drawing.paints if paint.picture_width]
            is_fine = any(picture.picture_width >= _SCAN_PIXELS for picture in pictures)
            if is_fine and share_of_page(pictures, self._drawing) > 0.3:
                return "none"
        return "scanned" if self._hidden.is_ocr else "sound"

    @property
    def is_ocr(self) -> bool:
        """Whether its text is what OCR left on a scan, and so may differ from the print."""
        return self._hidden.is_ocr

    @property
    def is_blank(self) -> bool:
        """Whether it has no text, and too little else to hold any."""
        paints = self._drawing.paints
        return not self.rough_text.strip() and len(paints) < 10 and not any(paint.picture_width for paint in paints)

    @property
    def largest_picture(self) -> float:
        """The share of the page that it covers. One with much text over it is a background, and does not count."""
        boxes = [
            (paint, pymupdf.Rect(paint.box) * self.upright) for paint in self._drawing.paints if paint.picture_width
        ]
        shares = [(share_of_page([paint], self._drawing), box) for paint, box in boxes]
        large = sorted((each for each in shares if each[0] > 0.01), key=lambda each: -each[0])
        return next((share for share, box in large if sum((w.x, w.y) in box for w in self.words) < 40), 0)

    @property
    def has_outlined_text(self) -> bool:
        """Whether it has hundreds of shapes of a letter's size, as where a form's or a drawing's text became curves."""
        shapes = [paint.box for paint in self._drawing.paints if not (paint.fills_box or paint.picture_width)]
        return sum(1 < x1 - x0 < 12 and 2 < y1 - y0 < 12 for x0, y0, x1, y1 in shapes + self._drawing.hairlines) >= 300

    @property
    def has_pictured_figure(self) -> bool:
        """Whether a picture with print in it was pasted over digits. The word in their place is U+FFFD."""
        return bool(self._hidden.pictured)

    @property
    def has_misleading_text(self) -> bool:
        """Whether a program that takes the PDF's own text would get characters that the page does not show."""
        return bool(self._hidden.count or self._hidden.has_false_replacement or self._mended.had_false_characters)

    @property
    def all_letters(self) -> list[Word]:
        """Each character of `words`, and the spaces between them."""
        return self._letters

    def letters(self, word: Word) -> list[Word]:
        """Each character of one of `words`, with its own box."""
        return [
            each for each in self._letters if each.y0 < word.y < each.y1 and word.x0 - 0.1 <= each.x0 < word.x1 - 0.1
        ]

    @cached_property
    def _rough_lines(self) -> dict[str, Any]:
        return dict(self._rough.extractDICT())

    @cached_property
    def _mended(self) -> _Mended:
        is_upright = self.upright == pymupdf.Identity
        text_page, lines = (self._rough, _level(self._rough_lines)) if is_upright else self._read_upright()
        lettering = Lettering(self._drawing, self.upright, read_spans(lines.values()))
        if had_false_characters := lettering.mend_characters():
            text_page, lines = self._read_upright()
            lettering = Lettering(self._drawing, self.upright, read_spans(lines.values()))
        steps = [] if self.is_ocr else [lettering.drop_watermarks, lettering.raise_marks]
        if sum(step() for step in [lettering.drop_copies, *steps]):
            text_page, lines = self._read_upright()
        return _Mended(text_page, set(lines), had_false_characters)

    def _read_upright(self) -> tuple[pymupdf.TextPage, dict[tuple[int, int], dict[str, Any]]]:
        text_page = self._drawing.text_page(self._flags, self.upright)
        return text_page, _level(text_page.extractDICT())

    @cached_property
    def _words(self) -> tuple[list[Word], list[Word]]:
        level: list[Word] = []
        turned: list[Word] = []
        text_page, level_lines, _ = self._mended
        for x0, y0, x1, y1, text, block, line, _ in text_page.extractWORDS():
            if y1 > y0:
                (level if (block, line) in level_lines else turned).append(Word(x0, y0, x1, y1, text))
        for box in self._hidden.pictured:
            unread = Word._make([*(pymupdf.Rect(box) * self.upright), UNKNOWN, 0])
            if not any(word.x0 < unread.x < word.x1 and word.y0 < unread.y < word.y1 for word in level):
                level.append(unread)
        return level, turned

    @cached_property
    def _letters(self) -> list[Word]:
        lines = _level(self._mended.text_page.extractRAWDICT()).values()
        letters = (each for line in lines for span in line["spans"] for each in span["chars"])
        return [Word._make([*each["bbox"], each["c"], 0]) for each in letters]


def _lines(found: dict[str, Any]) -> dict[tuple[int, int], dict[str, Any]]:
    return {(block["number"], at): line for block in found["blocks"] for at, line in enumerate(block["lines"])}


def _level(found: dict[str, Any]) -> dict[tuple[int, int], dict[str, Any]]:
    return {place: line for place, line in _lines(found).items() if line["dir"][0] >= _LEVEL}
