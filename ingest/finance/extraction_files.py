"""An extraction file in any format, as one Markdown table for each statement in it."""

import re
from pathlib import Path

from tieout.engine.errors import InputError
from tieout.ingest.finance.extractions import NoTable, parse_extraction, title_of
from tieout.ingest.finance.figures import Style
from tieout.ingest.finance.grids import csv_grid, grid_lines, workbook_grids
from tieout.ingest.finance.json_tables import json_tables
from tieout.ingest.finance.limits import MOST_BYTES, MOST_STATEMENTS, read_markdown, require
from tieout.ingest.finance.markdown_text import plain
from tieout.ingest.finance.statement import Extraction, Statement
from tieout.ingest.text import parse_answer

SUFFIXES = (".md", ".markdown", ".json", ".csv", ".tsv", ".xlsx")

_ENDS_IN_FIGURE = re.compile(r"\d[\s|)]*$")
_SHARED = re.compile(r"[-#> ]*(unit[_ ]?type\b|(un)?consolidated$)", re.I)


def read_extraction(path: Path, kind: str | None = None) -> list[Extraction]:
    """Each statement in the file, or its PAGE_ERROR. `kind` stands in where a lone statement has no title."""
    require(path.stat().st_size, MOST_BYTES, "bytes")
    texts: list[tuple[str, Style | None]]
    match path.suffix.lower():
        case ".xlsx":
            texts = [table for title, grid in workbook_grids(path) for table in grid_lines(grid, title)]
        case ".csv" | ".tsv":
            texts = grid_lines(csv_grid(read_markdown(path)))
        case ".json":
            texts = json_tables(parse_answer(read_markdown(path)))
        case _:
            texts = [(read_markdown(path), None)]
    parts = [(part, style) for text, style in texts for part in _statements(text)]
    require(len(parts), MOST_STATEMENTS, "tables")
    if len(parts) == 1:
        found = [parse_extraction(parts[0][0], kind, parts[0][1])]
    else:
        found = [extraction for text, style in parts if (extraction := _one_of_several(text, style))]
    if not any(each.page_error or (each.statement and each.statement.rows) for each in found):
        raise InputError("it has no rows of figures under periods, as in 'Line item | FY2024 | FY2023'")
    for extraction in found if path.suffix.lower() == ".json" else ():
        for row in extraction.statement.rows if extraction.statement else ():
            row.line = None
    return found


def _one_of_several(text: str, style: Style | None) -> Extraction | None:
    """A statement with figures under no known header is given with no rows, and so is flagged. Other text is None."""
    try:
        return parse_extraction(text, None, style)
    except NoTable:
        lines = [plain(line) for line in text.split("\n")]
        titles = [title for line in lines if not line.endswith(".") and (title := title_of(line))]
        has_figures = sum(bool(_ENDS_IN_FIGURE.search(line)) for line in lines) > len(titles)
        return Extraction(Statement(*titles[0]), None, text) if titles and has_figures else None


def _statements(text: str) -> list[str]:
    """Cut it at each title of another statement than the table above. Each part keeps the lines' numbers."""
    lines, starts, current, has_table, after_table = text.split("\n"), [0], None, False, 0
    for at, line in enumerate(lines):
        if "|" in line:
            has_table, after_table = True, at + 1
        elif not line.rstrip().endswith(".") and (title := title_of(plain(line))) and "|" in "".join(lines[at:][:12]):
            title = title[0], title[1] or (current and current[1])
            if has_table and current and title != current:
                starts.append(_top(lines, after_table, at))
            current, has_table = title, False
    if len(starts) == 1:
        return [text]
    parts = [lines[start:end] for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)]
    shared = [line for line in parts[0] if _SHARED.match(plain(line))][: starts[1]]
    texts = ["\n".join(parts[0])]
    for start, part in zip(starts[1:], parts[1:], strict=True):
        own = "\n".join(part).lower()
        lent = [line for line in shared if not re.search("unit" if "unit" in line.lower() else "consolidated", own)]
        texts.append("\n".join([*lent, *[""] * (start - len(lent)), *part]))
    return texts


def _top(lines: list[str], first: int, title: int) -> int:
    """Where a statement starts: with the first heading since the last table."""
    return next((at for at in range(first, title) if lines[at].startswith("#")), title)
