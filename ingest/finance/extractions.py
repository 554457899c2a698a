"""Extractions: one Markdown table of `Source Item | Canonical | Ref | periods…`, as LLMs write and people save it."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from tieout.engine.errors import InputError
from tieout.ingest.finance import meaning
from tieout.ingest.finance.figures import Figure, find_style, parse_figure
from tieout.ingest.finance.formulas import resolve, tidy_ref
from tieout.ingest.finance.limits import MOST_COLUMNS, MOST_LISTED_PAGES, MOST_ROWS, read_markdown, require
from tieout.ingest.finance.markdown_text import is_rule, plain, split_cells
from tieout.ingest.finance.periods import doubt_repeats, find_day_order, parse_heading
from tieout.ingest.finance.statement import Cell, Extraction, Row, Statement
from tieout.ingest.finance.units import parse_caption

_ROLES = {
    "label": re.compile(r"(source|line)? ?(item|label)s?|description|particulars"),
    "canonical": re.compile(r"canonical( name| field| item)?"),
    "ref": re.compile(r"ref(erence)?s?|formula"),
    "note": re.compile(r"notes?"),
}
_KINDS = {
    "pl": re.compile(r"profit (&|and|or) loss|income statement|\bp ?& ?l\b", re.I),
    "bs": re.compile(r"balance sheet|financial position", re.I),
    "cf": re.compile(r"cash ?flow", re.I),
}
_SCOPE = re.compile(r"\b(?:un)?consolidated\b", re.I)
_PAGE_ERROR = re.compile(r"[-#> ]*page[_ ]error\b ?:? ?(.*)", re.I)
_UNIT_TYPE = re.compile(r"[-#> ]*unit[_ ]?type ?[:=] ?(.*)", re.I)
_SOURCE_PAGES = re.compile(r"[-#> ]*source[_ ]?pages?\b ?:? ?(.*)", re.I)
_LISTED = re.compile(r"\b(pl|bs|cf)\b|\b((?:un)?consolidated)\b|\b([0-9]{1,4})(?: ?[-–] ?([0-9]{1,4}))?\b", re.I)


@dataclass
class _Header:
    """Where each column stands in one table. A file may repeat its header, or split its table in two."""

    width: int
    has_outer_pipe: bool
    roles: dict[str, int]
    periods: dict[int, str]


def read_extraction(path: Path, kind: str | None = None) -> list[Extraction]:
    """The file's one statement, or its PAGE_ERROR. `kind` stands in where the file has no title."""
    return [parse_extraction(read_markdown(path), kind)]


def parse_extraction(text: str, kind: str | None = None) -> Extraction:
    """An extraction from its text. Raises `InputError` where that holds neither a table nor a PAGE_ERROR."""
    if "\0" in text:
        raise InputError("it is not a text file")
    lines = text.split("\n")
    prose = [plain(line) for line in lines]
    error = next((match[1] or "UNSPECIFIED" for line in prose if (match := _PAGE_ERROR.fullmatch(line))), None)
    statement = Statement(kind)
    _read_tables(lines, statement)
    if not statement.rows:
        if error:
            return Extraction(None, error, text)
        if not text.strip():
            raise InputError("it is empty")
        raise InputError("it has no rows under a header such as 'Source Item | Canonical | Ref | 12M Dec 2024'")
    _read_titles(prose[: statement.rows[-1].line], statement)
    _read_unit(prose, statement)
    statement.pages = _source_pages(prose, statement)
    judge_columns(statement)
    resolve(statement.rows)
    meaning.classify(statement)
    meaning.find_roles(statement)
    return Extraction(statement, error, text)


def _read_tables(lines: list[str], statement: Statement) -> None:
    header, section, in_table = None, None, False
    places: dict[tuple[str, int], int] = {}
    headings: list[str] = []
    numbers: dict[int, int] = {}
    for at, line in enumerate(lines):
        cells = split_cells(line)
        if not any(cells) or is_rule(line):
            continue
        if found := _header(cells):
            header, in_table, seen = found, True, Counter[str]()
            for place, heading in header.periods.items():
                key = heading.lower(), seen[heading.lower()]
                seen[heading.lower()] += 1
                if key not in places:
                    headings.append(heading)
                numbers[place] = places.setdefault(key, len(headings))
            require(len(headings), MOST_COLUMNS, "periods")
        elif len(cells) == 1:
            in_table = False
        elif not in_table and at + 1 < len(lines) and is_rule(lines[at + 1]) and not _has_figure(cells):
            header = None  # a table of the LLM's own remarks
        elif header and (in_table or len(cells) >= header.width or not cells[0]):
            row = _row(cells, header, numbers)
            if row.cells or row.ref:
                row.section, row.line = section, at + 1
                statement.rows.append(row)
            else:
                section = row.label or section
    require(len(statement.rows), MOST_ROWS, "rows")
    day_first = find_day_order(headings)
    statement.columns = [parse_heading(heading, day_first) for heading in headings]
    read_figures([cell for row in statement.rows for cell in row.cells])


def _has_figure(cells: list[str]) -> bool:
    return any(parse_figure(cell) for cell in cells)


def _header(cells: list[str]) -> _Header | None:
    has_outer_pipe = not cells[0]
    cells = cells[has_outer_pipe : len(cells) - (not cells[-1])]
    roles: dict[str, int] = {}
    for at, cell in enumerate(cells):
        name = cell.lower().replace("_", " ").rstrip(".:")
        if role := next((role for role, pattern in _ROLES.items() if pattern.fullmatch(name)), None):
            roles.setdefault(role, at)
    periods = {at: cell for at, cell in enumerate(cells) if at not in {roles.get("label", 0), *roles.values()}}
    named = len(roles.keys() - {"note"})
    if periods and (named > 1 or (named and any(parse_heading(cell).period_end for cell in periods.values()))):
        return _Header(len(cells), has_outer_pipe, {"label": 0} | roles, periods)
    return None


def _row(cells: list[str], header: _Header, numbers: dict[int, int]) -> Row:
    if not cells[0] and (header.has_outer_pipe or len(cells) > header.width):
        cells = cells[1 : len(cells) - (not cells[-1])]
    while len(cells) > header.width and not cells[-1]:
        cells.pop()
    padded = cells + [""] * header.width
    named = {role: padded[at] for role, at in header.roles.items()}
    canonical = re.sub(r"[\s-]+", "_", named.get("canonical", "").lower()).strip("_–—")
    row = Row(named["label"], ref=tidy_ref(named.get("ref", "")))
    row.canonical = None if canonical in ("", "n/a") else canonical
    row.cells = [Cell(numbers[at], padded[at]) for at in header.periods if padded[at]]
    if len(cells) != header.width and row.cells:
        row.doubt = f"the row has {len(cells)} cells under {header.width} headings, so its figures' columns are unsure"
    return row


def read_figures(cells: list[Cell]) -> None:
    """Give each of a table's cells the value of its text, or a doubt."""
    style = find_style(cell.text for cell in cells)
    for cell in cells:
        figure = parse_figure(cell.text, style) or Figure(doubt=f"'{cell.text[:40]}' is not a figure")
        cell.value, cell.decimals, cell.doubt = figure.value, figure.decimals, figure.doubt


def _read_titles(prose: list[str], statement: Statement) -> None:
    titles = [line.lstrip("# ") for line in prose if line.startswith("#") or _SCOPE.fullmatch(line)]
    scopes = {scope.lower() for title in titles for scope in _SCOPE.findall(title)}
    kinds = {kind: title for title in titles for kind, pattern in _KINDS.items() if pattern.search(title)}
    if len(scopes) == 1:
        statement.scope = scopes.pop()
    if len(kinds) == 1:
        statement.kind, statement.title = kinds.popitem()
    if len(scopes) > 1 or len(kinds) > 1:
        statement.doubts.append("The file's titles name more than one statement. Give each its own file.")


def _read_unit(prose: list[str], statement: Statement) -> None:
    written = [match[1] for line in prose if (match := _UNIT_TYPE.fullmatch(line)) and match[1]]
    captions = [parse_caption(text) for text in written]
    if len({caption.scale for caption in captions}) > 1:
        statement.unit_text = " / ".join(written)
        statement.doubts.append(f"The file gives UNIT_TYPE more than once: {statement.unit_text[:80]}.")
    elif captions:
        statement.unit_text, statement.scale, statement.currency = written[0], captions[0].scale, captions[0].currency


def _source_pages(prose: list[str], statement: Statement) -> list[int]:
    """The pages listed for this kind and scope, or all of them where the list names only one statement."""
    start = next((at for at, line in enumerate(prose) if _SOURCE_PAGES.fullmatch(line)), len(prose))
    listed: dict[tuple[str | None, str | None], list[int]] = {}
    kind = scope = None
    for line in prose[start:]:
        line = _SOURCE_PAGES.sub(r"\1", line) if _SOURCE_PAGES.fullmatch(line) else line
        if re.search(r"[a-z]", re.sub(r"\b(pages?|pp?|and|none)\b", "", _LISTED.sub("", line).lower())):
            break
        for new_kind, new_scope, first, last in _LISTED.findall(line):
            kind, scope = new_kind.lower() or kind, new_scope.lower() or scope
            if first:
                listed.setdefault((kind, scope), []).extend(range(int(first), int(last or first) + 1)[:50])
    own = [
        pages
        for (kind, scope), pages in listed.items()
        if len(listed) == 1 or (kind in (None, statement.kind) and scope in (None, statement.scope))
    ]
    found = sorted({page for pages in own for page in pages if page})
    require(len(found), MOST_LISTED_PAGES, "SOURCE_PAGES")
    return found


def judge_columns(statement: Statement) -> None:
    """Doubt each heading that lacks its length or repeats another's period."""
    filled = {cell.column_number for row in statement.rows for cell in row.cells}
    while statement.columns and not statement.columns[-1].heading and len(statement.columns) not in filled:
        statement.columns.pop()
    for column in statement.columns:
        if statement.kind == "bs":
            column.months = None
        elif statement.kind and not column.months and not column.doubt:
            column.doubt = f"the heading '{column.heading[:80]}' does not say how many months it covers"
    doubt_repeats(statement.columns)
