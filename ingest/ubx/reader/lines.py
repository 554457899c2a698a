"""Pages as lines of placed words, without running heads, footers and watermarks."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tieout.ingest.pages import see
from tieout.ingest.pages.words import Word, in_rows

if TYPE_CHECKING:
    import pymupdf

    from tieout.ingest.pages.page import SeenPage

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


@dataclass(slots=True)
class Line:
    """The words at one height, from left to right."""

    sheet: "pymupdf.Page"
    seen: "SeenPage"
    words: list[Word]
    text: str

    @property
    def page(self) -> int:
        return self.seen.number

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
        parts = [word._replace(text="")]
        for letter in self.seen.letters(word):
            if any(abs(letter.x0 - x) < 0.3 for x in starts):
                parts.append(word._replace(x0=letter.x0, text=""))
            parts[-1] = parts[-1]._replace(text=parts[-1].text + plain(letter.text).strip())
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
    seen = see(sheet)
    words = [word._replace(text=plain(word.text).strip()) for word in seen.words if word.height < _HUGE]
    rows = in_rows((word for word in words if word.text), lambda row, word: word.y - row[0].y <= _SAME_LINE)
    return [Line(sheet, seen, row, " ".join(word.text for word in row)) for row in rows]


def _edges(lines: list[Line]) -> list[Line]:
    return lines[:3] + lines[3:][-3:]


def _margin_key(line: Line) -> tuple[int, str] | None:
    """What a running head or footer has in common from page to page."""
    if _MARGIN < line.top / line.seen.size[1] < 1 - _MARGIN * 0.8 or _TABLE_WORDS.match(line.text):
        return None
    return round(line.top), re.sub(r"\d+", "", line.text)


def _above_footer(lines: list[Line]) -> list[Line]:
    for index in range(max(0, len(lines) - 3), len(lines)):
        line = lines[index]
        if _PAGE_NUMBER.search(line.text) and line.top > line.seen.size[1] * 0.85:
            return lines[:index]
    return lines
