"""Cuts a page into tables: each is some lines of heading, and the rows under them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from tieout.ingest.finance.reader.lines import Line, is_year, join, overlap
from tieout.ingest.finance.reader.sheets import Sheet, panels
from tieout.ingest.finance.reader.titles import Title, read_title
from tieout.ingest.pages.words import Word

_CLOSING = re.compile(
    r"integral part|accompanying (?:condensed |consolidated )*notes|annexed notes|"
    r"^\W*(?:see|refer to) (?:the )?(?:\w+ )?notes to|"
    r"read in conjunction|^the notes? (?:on|to|set out)|approved (?:and|by the board)",
    re.IGNORECASE,
)
_DATED = re.compile(r"(?<![\d,.])(?:19|20)\d\d\d?(?![\d,]\d)|\d[-./ ]\w{2,3}[-./ ]\d\d\b|\b(?:FY|[QH]\d) ?['’]?\d\d\b")


@dataclass(slots=True)
class Block:
    """`head` has every line since the last table; `foot` every line up to the next."""

    sheet: Sheet
    head: list[Line]
    body: list[Line] = field(default_factory=list)
    foot: list[Line] = field(default_factory=list)
    titles: list[Title] = field(default_factory=list)
    title_at: int = 0
    """The line of `head` on which the last title starts."""
    page_head: list[Line] = field(default_factory=list)
    """The first lines of its page."""

    @property
    def signs(self) -> list[str]:
        """The currency signs that are printed among its figures."""
        top, bottom = self.body[0].y - 3, self.body[-1].y + 3
        words = (word for word in self.sheet.words if top < word.y < bottom)
        return sorted({sign[0] for word in words if (sign := re.match(r"[A-Z]{0,3}\$|[£€₹]", word.text))})

    @property
    def title(self) -> Title | None:
        return self.titles[-1] if self.titles else None

    @property
    def is_closed(self) -> bool:
        """Whether the words that end a statement follow it."""
        return any(_CLOSING.search(line.text) for line in self.foot)


def find_blocks(sheet: Sheet) -> list[Block]:
    """In reading order. A table ends at a closing sentence, a title or a new heading of dates."""
    blocks: list[Block] = []
    for lines in panels(sheet.words, sheet.fold):
        _mark_single_column(lines)
        block: Block | None = None
        between: list[Line] = []
        for line in lines:
            if not line.has_data or _is_heading(line):
                between.append(line)
                continue
            if block and not _parts_tables(between, line):
                block.body += between
            else:
                if block:
                    block.foot = between
                block = _start(sheet, between)
                block.page_head = lines[:3]
                blocks.append(block)
            block.body.append(line)
            between = []
        if block:
            block.foot = between
    return blocks


def has_prose(lines: Sequence[Line]) -> bool:
    """Whether there are sentences among them. The terms of a class of shares are long, but are a label."""
    long = [line for line in lines if len(line.words) >= 14 and len(line.phrases) == 1]
    return len(long) >= 2 and not re.search(r"(?i)par value|authori[sz]ed", " ".join(line.text for line in long[:2]))


def _mark_single_column(lines: Sequence[Line]) -> None:
    """Where no line is surely a row, labels with one small figure each are rows if those end at one edge."""
    if any(line.has_data for line in lines):
        return
    single = [
        line
        for line in lines
        if len(line.figures) == len(line.phrases) == 1
        and line.phrases[0].x1 < line.figures[0].x0
        and not (is_year(line.figures[0].text) or line.figures[0].text == "000" or _is_heading(line))
    ]
    if any(read_title(line.phrases[0].text) for line in single):
        return  # a list of contents
    for line in single:
        line.is_row = sum(abs(other.figures[0].x1 - line.figures[0].x1) < 0.5 * line.height for other in single) >= 2


def _is_heading(line: Line) -> bool:
    """Dates with footnote marks or with their days set apart, or a running head between two page numbers."""
    if any(len(word.text) > 3 and not is_year(word.text) for word in line.figures):
        return False
    dated = [phrase for phrase in line.phrases if _DATED.search(phrase.text) and len(phrase.text) < 24]
    return len(dated) >= 2 or bool(re.search(r"(?i)(?:annual|interim|quarterly) report", line.text))


def _start(sheet: Sheet, head: list[Line]) -> Block:
    block = Block(sheet, head)
    at = 0
    while at < len(head):
        title, length = _title_at(head, at)
        if title:
            block.titles.append(title)
            block.title_at = at
        at += length
    return block


def _title_at(lines: Sequence[Line], at: int) -> tuple[Title | None, int]:
    """The longest title that starts on this line, and how many lines it takes."""
    line = lines[at]
    spaced = [join(line.phrases[:end]) for end in range(len(line.phrases), 1, -1)]
    for start in [*line.phrases, *spaced]:
        texts, last = [start.text], line
        for below in lines[at + 1 : at + 3]:
            under = [phrase for phrase in below.phrases if overlap(phrase, start.x0, start.x1) > 0]
            if not under or below.y - last.y > 1.7 * start.height or abs(under[0].height / start.height - 1) > 0.1:
                break
            texts.append(under[0].text)
            last = below
        for length in range(len(texts), 0, -1):
            is_name = length > 1 and re.search(r"(?i)(?:limited|ltd|plc|inc|corp\w*|subsidiaries|group)\W*$", texts[0])
            if not is_name and (title := read_title(" ".join(texts[:length]))):
                return title, length
    return None, 1


def _parts_tables(between: Sequence[Line], row: Line) -> bool:
    if any(_CLOSING.search(line.text) for line in between):
        return True
    if any(_is_over(word, row) for line in between for word in _dates(line)):
        return True
    if has_prose([line for line in between if line.words[-1].x1 > row.figures[-1].x0]):
        return True
    if sum(_heads_columns(line, row) for line in between) >= 2:
        return True
    titles = (_title_at(between, at)[0] for at in range(len(between)))
    return any(title and not re.search("(?i)comprehensive|^cash flows?$", title.text) for title in titles)


def _heads_columns(line: Line, row: Line) -> bool:
    """Whether it has words of its own over two or more of the row's figures."""
    return sum(" " in phrase.text and _is_over(phrase, row) for phrase in line.phrases) >= 2


def _dates(line: Line) -> list[Word]:
    years = [word for word in line.figures if is_year(word.text)]
    return years + [phrase for phrase in line.phrases if _DATED.search(phrase.text)]


def _is_over(word: Word, row: Line) -> bool:
    """Whether it stands over the row's figures, and is not a label that runs on."""
    start = min((phrase.x0 for phrase in row.phrases if len(phrase.text) > 3), default=None)
    if start is not None and abs(word.x0 - start) < 4 * word.height:
        return False
    return any(overlap(word, f.x0, f.x1) > -word.height and word.x0 > f.x0 - 14 * word.height for f in row.figures)
