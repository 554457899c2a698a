"""Reads one block of a page as a table: one statement's worth of rows for each scope in it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tieout.ingest.finance.figures import Style, find_style, parse_figure
from tieout.ingest.finance.reader.blocks import Block
from tieout.ingest.finance.reader.grid import find_tracks
from tieout.ingest.finance.reader.headings import Header, Heading, read_header
from tieout.ingest.finance.reader.lines import Line, is_year, join
from tieout.ingest.finance.reader.rows import Entry, find_entries
from tieout.ingest.finance.reader.sheets import Sheet
from tieout.ingest.finance.reader.spans import YEAR
from tieout.ingest.finance.reader.titles import scope_of
from tieout.ingest.finance.statement import Cell, Row
from tieout.ingest.finance.units import parse_caption
from tieout.ingest.pages.words import Word

_MOST_HEAD_LINES = 16
_MOST_TRACKS = 20
_PART_OF_REPORT = re.compile(r"(?i)(?:[\w-]+ ){1,2}(?:financial statements|accounts)")
_FOOTER = re.compile(r"(?i)integral part|accompanying|annexed|\breport\b|\bpage\b|^\(?\d\)|^\*|form 10")


@dataclass(slots=True)
class Table:
    """The rows under one heading. A statement is one table, or several that continue one another."""

    block: Block
    header: Header
    entries: list[Entry]
    edges: list[float]
    """Where its columns of amounts end."""

    @property
    def page(self) -> int:
        return self.block.sheet.number

    @property
    def labels(self) -> list[str]:
        return [entry.text for entry in self.entries]

    @property
    def scope(self) -> str | None:
        """From the title, a word such as `Group` on a line of its own, or the page's running head."""
        titled = [title.scope for title in self.block.titles if title.scope and title.kind != "other"]
        short = [text for text in self.header.general if re.fullmatch(r"(?i)\W*(?:the )?[\w-]+(?: company)?\W*", text)]
        named = {scope_of(text) for text in short} - {None}
        running = [phrase.text for line in self.block.page_head for phrase in line.phrases]
        named = named or {scope_of(text) for text in running if _PART_OF_REPORT.fullmatch(text)} - {None}
        return titled[-1] if titled else named.pop() if len(named) == 1 else None

    def rows(self, headings: Sequence[Heading], style: Style | None) -> list[Row]:
        """Those that have a cell under one of these headings."""
        sheet, rows = self.block.sheet, []
        for entry in self.entries:
            found = [[word for at in heading.tracks for word in entry.cells.get(at, ())] for heading in headings]
            if cells := [_cell(number, words, sheet, style) for number, words in enumerate(found, 1) if words]:
                rows.append(Row(entry.text, cells, entry.section, page=sheet.number, box=sheet.box(entry.extent)))
                if entry.strays and len(cells) < len(headings):
                    rows[-1].doubt = f"'{entry.strays[0]}' stands in none of the columns"
        return rows


def read_tables(blocks: Iterable[Block]) -> list[Table]:
    """`blocks` are in reading order. One that has no heading may have the columns of the table before it."""
    tables: list[Table] = []
    for block in blocks:
        follows = tables and not block.title and block.sheet.number - tables[-1].page <= 1
        if table := _read_table(block, tables[-1].edges if follows else []):
            tables.append(table)
    return tables


def _read_table(block: Block, earlier_edges: Sequence[float]) -> Table | None:
    """Null where the block has no column of amounts."""
    tracks = find_tracks(block.body)
    if not tracks or len(tracks) > _MOST_TRACKS:
        return None
    head = block.head[block.title_at :] if block.title else block.head[-_MOST_HEAD_LINES:]
    if not any(re.search(YEAR, line.text) for line in head):
        head = block.head[-_MOST_HEAD_LINES:]
    early = next((at for at, line in enumerate(head) if _is_sparse_row(line, head[:at], block.body[0])), len(head))
    header = read_header(head[:early], tracks, earlier_edges)
    values = {at for heading in header.headings for at in heading.tracks}
    if not values:
        return None
    tail = _tail(block)
    entries = find_entries([*head[header.length :], *block.body, *tail], tracks, values, header.notes)
    while entries and entries[-1].line in tail and not entries[-1].text:
        entries.pop()
    edges = [tracks[at].x1 for at in sorted(values)]
    return Table(block, header, entries, edges) if any(entry.text for entry in entries) else None


def style_of(tables: Sequence[Table]) -> Style | None:
    """The decimal mark of a statement's figures."""
    header = tables[0].header
    captions = [*header.general, *(text for heading in header.headings for text in heading.texts)]
    scales = {parse_caption(text).scale for text in captions if len(text) < 200} - {None}
    texts = (w.text for table in tables for entry in table.entries for c in entry.cells.values() for w in c)
    return find_style(texts, in_thousands=scales == {1000})


def _is_sparse_row(line: Line, above: Sequence[Line], first: Line) -> bool:
    """A first row with one small figure, which could not be told from a heading until the columns were known."""
    figures = [word for word in line.figures if not is_year(word.text) and word.text != "000"]
    is_dated = any(re.search(YEAR, other.text) for other in above[1:])
    is_near = first.y - line.y < 5 * line.height
    return (
        bool(figures and line.phrases and is_dated and is_near)
        and figures == line.figures
        and (line.phrases[-1].x1 < figures[0].x0 and len(line.phrases) == 1 and not re.search(r"\d{4}", line.text))
    )


def _tail(block: Block) -> list[Line]:
    """The lines right under the last full row: the end of its label, or rows with one figure."""
    tail, last = [], block.body[-1]
    for line in block.foot:
        if (
            line.y - last.y > 2.2 * last.height
            or _FOOTER.search(line.text)
            or any(is_year(w.text) for w in line.figures)
        ):
            break
        tail.append(last := line)
    return tail


def _cell(number: int, words: Sequence[Word], sheet: Sheet, style: Style | None) -> Cell:
    word = join(words)
    cell = Cell(number, word.text, page=sheet.number, box=sheet.box(word))
    figure = parse_figure(re.sub(r"^_+$", "-", word.text), style) if len(words) == 1 else None
    if figure:
        cell.value, cell.decimals, cell.doubt = figure.value, figure.decimals, figure.doubt
    else:
        cell.doubt = f"'{word.text}' cannot be read as one figure"
    return cell
