"""One Markdown table of an OCR page, sorted into headings, labels and figures."""

import re
from dataclasses import dataclass, field

from tieout.ingest.finance.figures import parse_figure
from tieout.ingest.finance.markdown_shifts import (
    NOTE,
    NOTE_HEADING,
    YEAR,
    Grid,
    has_translation_first,
    is_dollars,
    is_text,
    realign,
)
from tieout.ingest.finance.units import parse_caption

_CHANGE_HEADING = re.compile(r"%|\b(?:change|variance|growth)\b", re.I)


@dataclass(slots=True)
class Line:
    """A label, and the text in each figure column. A line with only a label has no texts."""

    number: int
    label: str
    texts: list[str] = field(default_factory=list)
    doubt: str | None = None
    takes_label: bool = False
    """OCR has left its label on the line above."""


@dataclass(slots=True)
class Table:
    """`headings` has one list for each figure column: the header's cells above it, from the top."""

    headings: list[list[str]]
    lines: list[Line]
    above: list[str]
    """The header's other cells, where a caption or the period may be."""
    has_notes: bool = False
    is_translated: bool = False
    """A translation into dollars stood left of the labels, and is left out."""

    @property
    def has_slipped(self) -> bool:
        """Figures under no heading, or a heading over no figures, show that the header and the rows are out of step."""
        has_heading = [any(not parse_caption(text).scale or YEAR.search(text) for text in one) for one in self.headings]
        has_figures = [any(line.texts[at] for line in self.lines if line.texts) for at in range(len(self.headings))]
        return has_heading != has_figures


def read_table(grid: Grid) -> Table:
    """A table from its cells, by line number. Rows that are out of step with the header go back where they must."""
    rows, first = _padded(grid)
    top = {number: cells for number, cells in rows.items() if number < first}
    if is_translated := has_translation_first([*top.values()], [*filter(_has_figures, rows.values())]):
        top = {number: ["" if is_dollars(cell) else cell for cell in cells] for number, cells in top.items()}
        grid = grid | top
    header = {number: cells for number, cells in top.items() if not _spans(cells)}
    table = _read(grid, is_translated)
    if is_translated or table.has_slipped or not table.headings:
        rest = {number: cells for number, cells in rows.items() if number not in header}
        if realigned := realign(header, rest, is_translated):
            table = _read(dict(sorted(realigned.items())), is_translated=False)
    table.is_translated = is_translated
    return table


def _padded(grid: Grid) -> tuple[Grid, int]:
    """Rows of one width, and the number of the first that has figures."""
    width = max(map(len, grid.values()))
    rows = {number: cells + [""] * (width - len(cells)) for number, cells in grid.items()}
    return rows, next((number for number, cells in rows.items() if _has_figures(cells)), max(rows) + 1)


def _read(grid: Grid, is_translated: bool) -> Table:
    rows, first = _padded(grid)
    width = len(rows[min(rows)])
    header = [cells for number, cells in rows.items() if number < first and not _spans(cells)]
    body = [cells for cells in rows.values() if _has_figures(cells)]
    label_at = max(range(width), key=lambda at: sum(is_text(cells[at]) for cells in body))
    has_labels = any(is_text(cells[label_at]) for cells in body)
    places = [
        at
        for at in range(width)
        if (at != label_at or not has_labels)
        and (any(parse_figure(cells[at]) for cells in body) or (at and any(YEAR.search(c[at]) for c in header)))
    ]
    if is_translated:
        places = [at for at in places if at > label_at]
    places = [at for at in places if not _is_aside(at, places, header, body)]
    lines = []
    for number, cells in rows.items():
        if _has_figures(cells):
            lines.append(_line(number, cells, label_at if has_labels else None, places))
            if len(grid[number]) <= max(places, default=0) and len(grid[number]) < len(next(iter(grid.values()))):
                lines[-1].doubt = "the row has fewer cells than the table has columns"
        elif number > first and not _spans(cells) and any(_is_damaged(cells[at]) for at in places):
            lines.append(_line(number, cells, label_at, places))
        elif _spans(cells) or (number > first and not any(YEAR.search(cells[at]) for at in places)):
            lines.append(Line(number, " ".join(dict.fromkeys(filter(None, cells)))))
    above = [cell for cells in header for at, cell in enumerate(cells) if cell and at not in places]
    has_notes = any(NOTE_HEADING.fullmatch(cell) for cells in header for cell in cells)
    return Table(_headings(header, places), lines, above, has_notes)


def _is_damaged(cell: str) -> bool:
    """Mostly digits, yet neither a figure nor a date."""
    return sum(map(str.isdigit, cell)) * 2 > len(cell) and not YEAR.search(cell) and "000" not in cell


def _has_figures(cells: list[str]) -> bool:
    figures = [cell for cell in cells if parse_figure(cell) and not ("000" in cell and parse_caption(cell).scale)]
    years = [cell for cell in figures if YEAR.fullmatch(cell)]
    return len(figures) > len(years)


def _spans(cells: list[str]) -> bool:
    """One text for the whole row: alone in the first cell, or repeated in each."""
    return bool(cells[0]) and set(cells) <= {cells[0], ""}


def _is_aside(at: int, places: list[int], header: list[list[str]], body: list[list[str]]) -> bool:
    """A column of note numbers or of per-cent changes."""
    heading = " ".join(cells[at] for cells in header)
    texts = [cells[at] for cells in body if cells[at] and not is_text(cells[at])]
    if _CHANGE_HEADING.search(heading) or sum(text.endswith("%") for text in texts) * 2 > len(texts):
        return True
    if not all(NOTE.fullmatch(text) for text in texts):
        return bool(NOTE_HEADING.fullmatch(heading.strip())) and sum(map(bool, map(NOTE.fullmatch, texts))) > 2
    is_sparse = at == places[0] and len(places) > 1 and len(texts) < len(body) and not YEAR.search(heading)
    return is_sparse or bool(NOTE_HEADING.search(heading))


def _line(number: int, cells: list[str], label_at: int | None, places: list[int]) -> Line:
    label = "" if label_at is None else cells[label_at]
    line = Line(number, label, [cells[at] for at in places])
    if parse_figure(label):
        line.label, line.takes_label = "", line.texts[:1] == [label]
        if not line.takes_label and not NOTE.fullmatch(label):
            line.doubt = f"'{label}' stands where the label should be, so the row may have slipped sideways"
    elif label and label in line.texts:
        line.texts = ["" if text == label else text for text in line.texts]
        line.doubt = "the label runs into the figures' columns"
    elif label.endswith(":") and any(char.isdigit() for text in line.texts for char in text):
        line.doubt = f"the heading '{label}' has figures, so labels and figures may have slipped apart"
    return line


def _headings(header: list[list[str]], places: list[int]) -> list[list[str]]:
    """A cell that has blanks to its right covers them, where it parts the columns into equal groups."""
    headings: list[list[str]] = [[] for _ in places]
    for depth, cells in enumerate(header):
        texts = [cells[at] for at in places]
        filled = [at for at, text in enumerate(texts) if text]
        size = len(texts) // max(len(filled), 1)
        is_even = filled and len(filled) * size == len(texts) and filled == list(range(0, len(texts), size))
        if is_even and (depth + 1 < len(header) or not any(map(YEAR.search, texts))):
            texts = [texts[at - at % size] for at in range(len(texts))]
        for heading, text in zip(headings, texts, strict=True):
            if text and text not in heading:
                heading.append(text)
    return headings
