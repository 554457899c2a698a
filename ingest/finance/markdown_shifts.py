"""Rows that OCR has shifted sideways, put back under their headings where only one way is possible."""

import re

from tieout.ingest.finance.figures import parse_figure
from tieout.ingest.finance.units import parse_caption

YEAR = re.compile(r"(?:19|20)[0-9]{2}")
NOTE = re.compile(r"(?!.*,[0-9]{3})[0-9]{1,2}(?:\.[0-9]{1,2}){0,2}(?: ?\(?[a-z]\)?)?(?: ?[,&] ?[0-9.]{1,6})*")
NOTE_HEADING = re.compile(r"\bnotes?\b", re.I)

Grid = dict[int, list[str]]


def is_text(cell: str) -> bool:
    """Whether the cell has words, and is no figure."""
    return bool(re.search(r"[^\W\d_]{2}", cell)) and not parse_figure(cell)


def is_dollars(cell: str) -> bool:
    """Whether the cell is a caption in US dollars."""
    caption = parse_caption(cell)
    return bool(caption.scale) and caption.currency == "USD"


def has_translation_first(header: list[list[str]], body: list[list[str]]) -> bool:
    """Dollars are named before another currency, and most labels have figures on both sides."""
    captions = sorted(
        (at, is_dollars(cell)) for cells in header for at, cell in enumerate(cells) if parse_caption(cell).scale
    )
    if not captions or not captions[0][1] or captions[-1][1]:
        return False
    shapes = ["".join("t" if is_text(cell) else "f" for cell in cells if cell) for cells in body]
    return sum("ftf" in shape for shape in shapes) * 2 > len(shapes)


def realign(header: Grid, rest: Grid, is_translated: bool) -> Grid | None:
    """The table as label, note and one cell for each period, or None if any row could be read in two ways."""
    places = sorted({at for cells in header.values() for at, cell in enumerate(cells) if YEAR.search(cell)})
    others = [cell for cells in header.values() for at, cell in enumerate(cells) if at and cell and at not in places]
    if not places or not all(NOTE_HEADING.fullmatch(cell) or parse_caption(cell).scale for cell in others):
        return None
    if is_translated:
        left, places = places[: len(places) // 2], places[len(places) // 2 :]
        if not any(all(YEAR.search(cells[at]) for at in places) for cells in header.values()) or any(
            [cells[at] for at in left] != [cells[at] for at in places]
            for cells in header.values()
            if YEAR.search(cells[places[0]])
        ):
            return None
    has_notes = any(NOTE_HEADING.fullmatch(cell) for cells in header.values() for cell in cells)
    grid = {}
    for number, cells in header.items():
        captions = [cell for at, cell in enumerate(cells) if at not in places and parse_caption(cell).scale]
        first = "" if is_translated or 0 in places else cells[0]
        grid[number] = [" ".join(dict.fromkeys([first, *captions])).strip(), "Note" * has_notes]
        grid[number] += [cells[at] for at in places]
    waiting = 0
    for number, cells in rest.items():
        row = _row(cells, len(places), has_notes, is_translated)
        if row is None:
            return None
        if waiting in grid and not row[0] and any(row[2:]) and parse_figure(cells[0]) and not is_translated:
            row[0] = grid.pop(waiting)[0]  # its label filled the line above
        grid[number] = row
        waiting = 0 if any(row[2:]) else number
    return {number: cells for number, cells in grid.items() if any(cells)}


def _row(cells: list[str], count: int, has_notes: bool, is_translated: bool) -> list[str] | None:
    filled = [cell for cell in cells if cell]
    labels = [at for at, cell in enumerate(cells) if is_text(cell)]
    if len(set(filled)) == 1 and (labels or (has_notes and len(filled) > count and NOTE.fullmatch(filled[0]))):
        return [filled[0] if labels else "", *[""] * (count + 1)]
    if len(labels) > 1 or (labels and any(cells[: labels[0]]) and not is_translated):
        return None
    label, after = (cells[labels[0]], cells[labels[0] + 1 :]) if labels else ("", cells)
    texts = [cell for cell in after if cell]
    if is_translated and not labels:
        return ["", "", *texts[count:]] if len(texts) == 2 * count else None
    if len(texts) == count + 1 and has_notes and NOTE.fullmatch(texts[0]):
        return [label, *texts]
    if len(texts) != count:
        return None
    has_empty_note_cell = bool(labels) and not after[0]
    if has_notes and NOTE.fullmatch(texts[0]) and not has_empty_note_cell:
        return None  # it may be a note, in a row that lacks a figure
    return [label, "", *texts]
