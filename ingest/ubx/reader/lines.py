"""Pages as lines of placed words, without running heads, footers and watermarks."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import pymupdf

SLACK = 2.0
"""How far, in points, a cell's text may start to the left of its column's heading."""
_SAME_LINE = 4.0
_HUGE = 36.0
_MARGIN = 0.1
_PAGE_NUMBER = re.compile(r"\bPage \d+( of \d+)?$")
_TABLE_WORDS = re.compile(
    r"(Message|Byte|Bitfield|Payload|Type|Comment|Description|Firmware|bits?"
    r"|Start of|End of|Header|Name)\b|\d+(\.\d+)* |.* continued$"
)
_PLAIN = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\xa0": " "}
    | dict.fromkeys("\xad‐‑−", "-")
    | dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff", "")
)


class Word(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float
    text: str
    oddity: str | None = None
    """`raised` if part of it is a superscript, or `invisible`. Its text may then not be what a person reads."""


@dataclass(slots=True)
class Line:
    """The words at one height, from left to right."""

    sheet: "pymupdf.Page"
    page: int
    words: list[Word]
    text: str

    @property
    def left(self) -> float:
        return self.words[0].x0

    @property
    def top(self) -> float:
        return self.words[0].y0

    @property
    def height(self) -> float:
        return self.words[0].y1 - self.words[0].y0

    def between(self, left: float, right: float = float("inf")) -> str:
        """The words that start from the column at `left` up to the column at `right`."""
        return " ".join(word.text for word in self.words if left - SLACK <= word.x0 < right - SLACK)

    def cells(self, starts: Sequence[float]) -> list[str]:
        """The text under each column. The first column also takes what stands to its left."""
        cells: list[list[str]] = [[] for _ in starts]
        column = 0
        for whole in self.words:
            crossed = [x for x in starts[column + 1 :] if whole.x0 + SLACK < x < whole.x1 - 1]
            for word in self._split(whole, crossed) if crossed else (whole,):
                while column + 1 < len(starts) and word.x0 >= starts[column + 1] - SLACK:
                    column += 1
                cells[column].append(word.text)
        return [" ".join(cell) for cell in cells]

    def _split(self, word: Word, starts: list[float]) -> list[Word]:
        """Part the texts of cells that touch: a new cell has a letter exactly at its column's start."""
        middle = (word.y0 + word.y1) / 2
        letters = [
            letter
            for block in self.sheet.get_text("rawdict", flags=0, clip=word[:4])["blocks"]
            for line in block["lines"]
            for span in line["spans"]
            for letter in span["chars"]
            if letter["bbox"][1] < middle < letter["bbox"][3] and word.x0 - 0.1 <= letter["bbox"][0] < word.x1 - 0.1
        ]
        parts = [word._replace(text="")]
        for letter in letters:
            if any(abs(letter["bbox"][0] - x) < 0.3 for x in starts):
                parts.append(word._replace(x0=letter["bbox"][0], text=""))
            parts[-1] = parts[-1]._replace(text=parts[-1].text + plain(letter["c"]).strip())
        return parts if "".join(part.text for part in parts) == word.text else [word]


def plain(text: str) -> str:
    """Without ligatures, invisible characters and look-alike hyphens."""
    return text if text.isascii() else text.translate(_PLAIN)


def read_lines(document: "pymupdf.Document", pages: Iterable[int]) -> list[Line]:
    """The body text of these 1-based pages, in reading order."""
    sheets = [page_lines(document[page - 1]) for page in pages]
    margins = [[(line, key) for line in lines if (key := _margin_key(line))] for lines in map(_edges, sheets)]
    seen = Counter(key for margin in margins for _, key in margin)
    repeats = max(2, min(3, len(sheets)))
    running = {id(line) for margin in margins for line, key in margin if seen[key] >= repeats}
    return [line for lines in sheets for line in _above_footer(lines) if id(line) not in running]


def page_lines(sheet: "pymupdf.Page") -> list[Line]:
    """Every level line of one page."""
    rows: list[list[Word]] = []
    level = float("-inf")
    for word in sorted(_level_words(sheet), key=lambda word: word.y0 + word.y1):
        if (middle := (word.y0 + word.y1) / 2) - level > _SAME_LINE:
            rows.append([])
            level = middle
        rows[-1].append(word)
    page = (sheet.number or 0) + 1
    ordered = (sorted(row, key=lambda word: word[:5]) for row in rows)
    return [Line(sheet, page, row, " ".join(word.text for word in row)) for row in ordered]


def _level_words(sheet: "pymupdf.Page") -> list[Word]:
    text = sheet.get_textpage(flags=0)
    oddities = {
        (block["number"], number): list(_oddities(line["spans"]))
        for block in text.extractDICT()["blocks"]
        for number, line in enumerate(block["lines"])
        if line["dir"][0] >= 0.999
    }
    words = []
    for x0, y0, x1, y1, raw, block, line, _ in text.extractWORDS():
        odd = oddities.get((block, line))
        if odd is not None and y1 - y0 < _HUGE and (label := plain(raw).strip()):
            oddity = next((kind for left, right, kind in odd if left + 0.5 < x1 and x0 < right - 0.5), None)
            words.append(Word(x0, y0, x1, y1, label, oddity))
    return words


def _oddities(spans: list[dict[str, Any]]) -> Iterator[tuple[float, float, str]]:
    """The left and right edge of each raised or invisible part of a line."""
    for before, span in zip([None, *spans], spans, strict=False):
        if not span["alpha"]:
            yield span["bbox"][0], span["bbox"][2], "invisible"
        elif before and span["size"] < 0.9 * before["size"] and span["origin"][1] < before["origin"][1] - 1:
            yield span["bbox"][0], span["bbox"][2], "raised"


def _edges(lines: list[Line]) -> list[Line]:
    return lines[:3] + lines[3:][-3:]


def _margin_key(line: Line) -> tuple[int, str] | None:
    """What a running head or footer has in common from page to page."""
    if _MARGIN < line.top / line.sheet.rect.height < 1 - _MARGIN * 0.8 or _TABLE_WORDS.match(line.text):
        return None
    return round(line.top), re.sub(r"\d+", "", line.text)


def _above_footer(lines: list[Line]) -> list[Line]:
    for index in range(max(0, len(lines) - 3), len(lines)):
        line = lines[index]
        if _PAGE_NUMBER.search(line.text) and line.top > line.sheet.rect.height * 0.85:
            return lines[:index]
    return lines
