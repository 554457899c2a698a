"""A page's words as lines and cells, and the cells as blocks that are read downwards."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, groupby

from tieout.ingest.documents.reader.realign import realigned
from tieout.ingest.documents.terms import CJK
from tieout.ingest.pages.words import RAISED, Word, in_rows

_CELL_GAP = 0.6
"""Times a word's height. OCR's boxes are tighter, so there it is twice that."""
_PROSE_WORDS = 9
_SHOUTED = frozenset({"THE", "OF", "AND", "OR", "TO", "IN", "BY", "BE", "ANY", "SHALL", "THIS", "WITH"})
"""Contracts have whole clauses in capitals."""
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff]")
_AMOUNT = re.compile(r"^(?!(?:FY ?)?(?:19|20)\d\d\W{0,3}$|\d\d?'$|\(.*[a-zA-Z].*\)$).*\d")
DAY = re.compile(r"\d\d?[-./]\d\d?[-./](?:19|20)\d\d")
_LETTERS = re.compile(rf"[^\W\d_]{{2}}|[{CJK}]")


@dataclass(eq=False)
class Cell:
    """Words that follow each other closely on a line, in the order in which they are read."""

    words: list[Word]
    line: "Line"
    above: "Cell | None" = None
    below: "Cell | None" = None
    """Its neighbours in a block."""
    is_prose: bool = False
    role: str = ""
    """The term for the party whose address it is part of."""
    is_role_guessed: bool = False

    def __post_init__(self) -> None:
        self.text = " ".join(word.text for word in self.words)
        self.x0, self.x1 = min(word.x0 for word in self.words), max(word.x1 for word in self.words)
        self.y0, self.y1 = min(word.y0 for word in self.words), max(word.y1 for word in self.words)
        self.height = self.y1 - self.y0
        self.starts = [0, *accumulate(len(word.text) + 1 for word in self.words)]

    @cached_property
    def is_figure(self) -> bool:
        """An amount, a date or a code, or only marks: nothing that could be a label."""
        letters = sum(map(str.isalpha, self.text))
        has_digits = any(map(str.isdigit, self.text))
        is_label = re.match(r"Q|(?:H[12]|FY|9M)\W?\d|[A-Z][A-Za-z]{2}\W+\d[\d.,]* ?%", self.text)
        return (not letters and self.text not in ("%", "#")) or (has_digits and letters <= 3 and not is_label)

    @property
    def has_words(self) -> bool:
        """More than single letters."""
        return bool(_LETTERS.search(self.text))

    @cached_property
    def next_down(self) -> "Cell | None":
        """The cell below it, also across a blank line, as in an address."""
        later = (other for line in self.line.others(6, downwards=True) for other in line.cells)
        first = next((other for other in later if other.gap_to(self.x0, self.x1) < 0), None)
        return first if first and first.y0 - self.y1 < 2.8 * self.height else None

    def span(self, start: int, end: int) -> tuple[float, float]:
        """The left and right of a slice of its text."""
        edges = []
        for at in self._words_within(start, end):
            word, offset = self.words[at], self.starts[at]
            step = (word.x1 - word.x0) / len(word.text)
            edges += [word.x0 + max(start - offset, 0) * step, word.x0 + min(end - offset, len(word.text)) * step]
        return round(min(edges), 1), round(max(edges), 1)

    def doubt(self, start: int, end: int) -> float:
        """OCR's, about a slice of its text."""
        return max(self.words[at].doubt for at in self._words_within(start, end))

    def _words_within(self, start: int, end: int) -> range:
        return range(bisect_right(self.starts, start) - 1, min(bisect_right(self.starts, end - 1), len(self.words)))

    def gap_to(self, x0: float, x1: float) -> float:
        """Across the page. Below zero where they overlap."""
        return max(self.x0, x0) - min(self.x1, x1)


@dataclass(eq=False)
class Line:
    """The cells that are level with each other, in the order in which they are read."""

    number: int
    page: int
    previous: "Line | None"
    following: "Line | None" = None
    cells: list[Cell] = field(default_factory=list)

    def others(self, most: int, *, downwards: bool = False) -> Iterator["Line"]:
        """The lines above it on its page, or below it, the nearest first."""
        line: Line | None = self
        for _ in range(most):
            if not (line := line and (line.following if downwards else line.previous)):
                return
            yield line

    @cached_property
    def amounts(self) -> list[Cell]:
        """The cells that hold a figure, other than a year. Dates with no other figure are the headings of columns."""
        figures = [cell for cell in self.cells if cell.is_figure and _AMOUNT.search(cell.text)]
        are_headings = (
            len(figures) > 1
            and all(DAY.fullmatch(cell.text) for cell in figures)
            and not any(cell.above and cell.above.has_words and len(cell.above.line.cells) > 1 for cell in figures)
        )
        return [] if are_headings else figures


def lay_out(words: Sequence[Word], page: int, first_number: int, is_ocr: bool = False) -> list[Line]:
    """The page's lines, from the top. Those of two tables side by side come one table after the other."""
    plain = (word._replace(text=_plain(word.text)) for word in words)
    lines: list[Line] = []
    for panel in _panels([word for word in plain if word.text]):
        lines += _lines(panel, page, first_number + len(lines), is_ocr)
    return lines


def _panels(words: list[Word]) -> list[list[Word]]:
    """Two, if a gutter runs down the middle, each side has labelled figures, and their rows are often not level."""
    left, right = min((word.x0 for word in words), default=0), max((word.x1 for word in words), default=0)
    middle = (left + right) / 2
    if any(word.x0 < middle + 8 and middle - 8 < word.x1 for word in words):
        return [words]
    sides = [[word for word in words if word.x1 < middle], [word for word in words if word.x0 > middle]]
    one, other = (
        [
            row
            for row in in_rows(side, _is_level)
            if _LETTERS.search(row[0].text + row[len(row) > 1].text) and row[-1].text[-1].isdigit()
        ]
        for side in sides
    )
    level_count = sum(any(_is_level(row, each[0]) for each in other) for row in one)
    return sides if 8 <= min(len(one), len(other)) > level_count / 0.75 else [words]


def _lines(words: Sequence[Word], page: int, first_number: int, is_ocr: bool) -> list[Line]:
    rows = in_rows(words, _is_level)
    is_reversed = 3 * sum(bool(_RIGHT_TO_LEFT.search(word.text)) for word in words) > len(words)
    lines: list[Line] = []
    for row in realigned([list(_runs(row, _CELL_GAP * (1 + is_ocr))) for row in rows]):
        line = Line(first_number + len(lines), page, lines[-1] if lines else None)
        line.cells = [Cell(_in_reading_order(_unspaced(run)), line) for run in row][:: -1 if is_reversed else 1]
        for cell in line.cells:
            _link(cell)
        if lines:
            lines[-1].following = line
        lines.append(line)
    for cell in (cell for line in lines for cell in line.cells):
        cell.is_prose = _is_sentence(cell) or bool(cell.above and cell.above.is_prose and _runs_on(cell.above, cell))
    return lines


def _plain(text: str) -> str:
    """Without footnote marks, but with the power of a unit."""
    text = text if re.fullmatch(r"\W*[a-z]{1,2}[²³]\W*", text) else RAISED.sub("", text)
    return "".join(unicodedata.normalize("NFKC", text).split()).strip("\u200e\u200f")


def _is_level(row: list[Word], word: Word) -> bool:
    return abs(word.y - row[0].y) < 0.45 * min(word.height, row[0].height)


def _runs(row: list[Word], gap: float) -> Iterator[list[Word]]:
    run = [row[0]]
    for word in row[1:]:
        if word.x0 - run[-1].x1 > gap * min(word.height, run[-1].height):
            yield run
            run = []
        run.append(word)
    yield run


def _unspaced(run: list[Word]) -> list[Word]:
    """Three or more single characters in a row are one word that is set wide."""
    words, whole = [], "".join(word.text for word in run)
    if re.search(f"[{CJK}]", whole) and sum(len(word.text) == 1 and word.text.isdigit() for word in run) > 2:
        return [run[0]._replace(x1=run[-1].x1, text=whole)]
    for is_single, group in groupby(run, lambda word: len(word.text) == 1):
        found = list(group)
        text = "".join(word.text for word in found)
        if is_single and len(found) > 2 and not re.fullmatch(r"\d[-–x×/]\d", text):
            found = [found[0]._replace(x1=found[-1].x1, text=text)]
        words += found
    return words


def _in_reading_order(run: list[Word]) -> list[Word]:
    """Hebrew and Arabic run from the right, and Latin words among them from the left."""
    if not any(_RIGHT_TO_LEFT.search(word.text) for word in run):
        return run
    groups = groupby(reversed(run), lambda word: bool(re.search("[A-Za-z]", word.text)))
    return [word for is_latin, group in groups for word in list(group)[:: -1 if is_latin else 1]]


def _link(cell: Cell) -> None:
    for line in cell.line.others(4):
        overlapping = [other for other in line.cells if other.gap_to(cell.x0, cell.x1) < 0]
        if other := next((each for each in overlapping if each.has_words), overlapping[0] if overlapping else None):
            if not other.below and cell.y0 - other.y1 < 1.3 * min(cell.height, other.height):
                other.below, cell.above = cell, other
            return


def _is_sentence(cell: Cell) -> bool:
    wordy = [word for word in cell.words if word.text[0].islower()]
    is_shouted = len(cell.words) > _PROSE_WORDS and sum(word.text in _SHOUTED for word in cell.words) >= 3
    return (len(cell.words) >= _PROSE_WORDS and len(wordy) >= max(3, 0.28 * len(cell.words))) or is_shouted


def _runs_on(earlier: Cell, cell: Cell) -> bool:
    return not earlier.text.endswith((".", ":")) and cell.y0 - earlier.y1 < 0.7 * cell.height and cell.has_words
