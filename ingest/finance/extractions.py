"""One statement in Markdown: a table of `Source Item | Canonical | Ref | periods…`, or only of labels and periods."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from tieout.engine.errors import InputError
from tieout.ingest.finance import meaning, plain_tables
from tieout.ingest.finance.figures import Figure, Style, find_style, parse_figure
from tieout.ingest.finance.formulas import resolve, tidy_ref
from tieout.ingest.finance.limits import MOST_COLUMNS, MOST_LISTED_PAGES, MOST_ROWS, require
from tieout.ingest.finance.markdown_text import is_rule, plain, split_cells
from tieout.ingest.finance.periods import doubt_repeats, find_day_order, parse_heading, parse_loose_heading
from tieout.ingest.finance.statement import Cell, Extraction, Row, Statement
from tieout.ingest.finance.units import parse_caption

_ROLES = {
    "label": re.compile(r"(source|line)? ?(item|label)s?( name)?|description|particulars|line|name|account|metric"),
    "canonical": re.compile(r"canonical( name| field| item)?"),
    "ref": re.compile(r"ref(erence)?s?|formula"),
    "section": re.compile(r"section|category|group"),
    "unit": re.compile(r"units?( type| of measure)?|scale"),
    "currency": re.compile(r"currency( code)?"),
    "note": re.compile(r"notes?( no| ref)?|(source )?pages?|comments?|#|.*(%|\bchange|variance|growth|yoy).*"),
}
_KINDS = {
    "pl": re.compile(
        r"profit (&|and|or) loss|income statement|\bp ?& ?l\b|statements? of (income|operations|earnings)", re.I
    ),
    "bs": re.compile(r"balance sheet|financial position", re.I),
    "cf": re.compile(r"cash ?flow", re.I),
}
_SCOPE = re.compile(r"\b(?:(?:un)?consolidated|standalone)\b", re.I)
_PAGE_ERROR = re.compile(r"[-#> ]*page[_ ]error\b ?:? ?(.*)", re.I)
_UNIT_TYPE = re.compile(r"[-#> ]*unit[_ ]?type ?[:=] ?(.*)", re.I)
_WHOLE = re.compile(r"^units$|\bin (whole|full|actual) |\bin units\b", re.I)
_SOURCE_PAGES = re.compile(r"[-#> ]*source[_ ]?pages?\b ?:? ?(.*)", re.I)
_LISTED = re.compile(r"\b(pl|bs|cf)\b|\b((?:un)?consolidated)\b|\b([0-9]{1,4})(?: ?[-–] ?([0-9]{1,4}))?\b", re.I)


class NoTable(InputError):
    """The text holds no statement."""


@dataclass
class _Header:
    """Where each column stands in one table. A file may repeat its header, or split its table in two."""

    width: int
    has_outer_pipe: bool
    roles: dict[str, int]
    periods: dict[int, str]


def role_of(heading: str) -> str | None:
    """What a column or a key holds, if that is no figure: `label`, `canonical`, `section`, `unit` and so on."""
    name = heading.lower().replace("_", " ").rstrip(".:")
    return next((role for role, pattern in _ROLES.items() if pattern.fullmatch(name)), None)


@lru_cache(maxsize=4096)
def is_period(text: str) -> bool:
    """Whether a heading or a key names a period, if only by its year."""
    column = parse_loose_heading(text, day_first=True)
    return bool(column.period_end or column.year)


def title_of(line: str) -> tuple[str, str | None] | None:
    """The kind and the scope that a title names."""
    kinds = [kind for kind, pattern in _KINDS.items() if pattern.search(line.replace("_", " "))]
    scope = _SCOPE.search(line.replace("_", " "))
    return (kinds[0], scope and _scope(scope[0])) if len(kinds) == 1 and len(line) < 160 else None


def parse_extraction(text: str, kind: str | None = None, style: Style | None = None) -> Extraction:
    """Raises `InputError` where the text holds neither a table nor a PAGE_ERROR.

    `kind` stands in where it has no title, and `style` is its decimal mark, if that is known.
    """
    if "\0" in text:
        raise InputError("it is not a text file")
    lines = text.split("\n")
    prose = [plain(line) for line in lines]
    error = next((match[1] or "UNSPECIFIED" for line in prose if (match := _PAGE_ERROR.fullmatch(line))), None)
    statement = Statement(kind)
    captions = _read_tables(lines, statement)
    if not statement.rows:
        if error:
            return Extraction(None, error, text)
        if not text.strip():
            raise NoTable("it is empty")
        raise NoTable("it has no rows under a header such as 'Line item | FY2024 | FY2023'")
    read_figures([cell for row in statement.rows for cell in row.cells], style)
    above = [line for line in prose[: statement.rows[-1].line] if "|" not in line]
    _read_titles(above if statement.is_plain else [line for line in above if _is_title(line)], statement)
    _read_unit(prose, [*above, *captions] if statement.is_plain else [], statement)
    statement.pages = _source_pages(prose, statement)
    statement.kind = statement.kind or meaning.kind_of(None, [row.label for row in statement.rows])
    judge_columns(statement)
    resolve(statement.rows)
    meaning.classify(statement)
    plain_tables.mark_costs(statement)
    plain_tables.allow_for_rounding(statement)
    if statement.is_plain:
        plain_tables.complete(statement)
    else:
        plain_tables.sign_costs(statement)
        meaning.find_roles(statement)
    return Extraction(statement, error, text)


def _read_tables(lines: list[str], statement: Statement) -> list[str]:
    """Fill in the rows and the columns. Returns the cells that may name the unit."""
    header, section, in_table, captions = None, None, False, list[str]()
    places: dict[tuple[str, int], int] = {}
    headings: list[str] = []
    numbers: dict[int, int] = {}
    for at, line in enumerate(lines):
        cells = split_cells(line)
        if not any(cells) or is_rule(line):
            continue
        is_ruled = at + 1 < len(lines) and is_rule(lines[at + 1])
        if found := _header(cells, may_be_plain=is_ruled or not header):
            header, in_table, seen = found, True, Counter[str]()
            captions += [re.sub(r"(?:19|20)\d\d", "", cell) for cell in cells]
            for place, heading in header.periods.items():
                key = heading.lower(), seen[heading.lower()]
                seen[heading.lower()] += 1
                if key not in places:
                    headings.append(heading)
                numbers[place] = places.setdefault(key, len(headings))
            require(len(headings), MOST_COLUMNS, "periods")
        elif len(cells) == 1:
            in_table = False
        elif not in_table and is_ruled and not _has_figure(cells):
            header = None  # a table of the LLM's own remarks
        elif header and (in_table or len(cells) >= header.width or not cells[0]):
            row, caption = _row(cells, header, numbers)
            captions += [caption] if row.cells else [row.label] * (not statement.rows)
            if row.cells or row.ref:
                row.section, row.line = row.section or section, at + 1
                statement.rows.append(row)
            else:
                section = row.label or section
    require(len(statement.rows), MOST_ROWS, "rows")
    day_first = find_day_order(headings)
    statement.is_plain = not any(row.ref for row in statement.rows)
    statement.is_unnamed = statement.is_plain and not any(row.canonical for row in statement.rows)
    parse = parse_loose_heading if statement.is_plain else parse_heading
    statement.columns = [parse(heading, day_first) for heading in headings]
    return captions


def _has_figure(cells: list[str]) -> bool:
    return any(parse_figure(cell) for cell in cells)


def _header(cells: list[str], may_be_plain: bool) -> _Header | None:
    """Figures may look like years, so a line that only names periods is a header only where a table starts."""
    has_outer_pipe = not cells[0] and (not cells[-1] or not is_period(cells[1]))
    cells = cells[has_outer_pipe : len(cells) - (not cells[-1])]
    roles: dict[str, int] = {}
    aside = set()
    for at, cell in enumerate(cells):
        if role := role_of(cell):
            roles.setdefault(role, at)
            aside.add(at)
    periods = {at: cell for at, cell in enumerate(cells) if at not in {roles.get("label", 0), *aside}}
    named, dated = len(roles.keys() & {"label", "canonical", "ref"}), sum(map(is_period, periods.values()))
    is_plain = may_be_plain and dated * 2 > sum(map(bool, periods.values())) and not parse_figure(cells[0])
    if periods and (named > 1 or (named and dated) or is_plain):
        return _Header(len(cells), has_outer_pipe, {"label": 0} | roles, periods)
    return None


def _row(cells: list[str], header: _Header, numbers: dict[int, int]) -> tuple[Row, str]:
    """With the unit that its own cell names."""
    if not cells[0] and (header.has_outer_pipe or len(cells) > header.width):
        cells = cells[1 : len(cells) - (not cells[-1])]
    while len(cells) > header.width and not cells[-1]:
        cells.pop()
    padded = cells + [""] * header.width
    named = {role: padded[at] for role, at in header.roles.items()}
    canonical = re.sub(r"[\s-]+", "_", named.get("canonical", "").lower()).strip("_–—")
    row = Row(named["label"], section=named.get("section") or None, ref=tidy_ref(named.get("ref", "")))
    row.canonical = None if canonical in ("", "n/a") else canonical
    row.cells = [Cell(numbers[at], padded[at]) for at in header.periods if padded[at]]
    if len(cells) != header.width and row.cells:
        row.doubt = f"the row has {len(cells)} cells under {header.width} headings, so its figures' columns are unsure"
    return row, named.get("unit", "")


def read_figures(cells: list[Cell], style: Style | None = None) -> None:
    """Give each of a table's cells the value of its text, or a doubt."""
    style = style or find_style(cell.text for cell in cells)
    for cell in cells:
        figure = parse_figure(cell.text, style) or Figure(doubt=f"'{cell.text[:40]}' is not a figure")
        cell.value, cell.decimals, cell.doubt = figure.value, figure.decimals, figure.doubt


def _is_title(line: str) -> bool:
    return line.startswith("#") or bool(_SCOPE.fullmatch(line))


def _scope(word: str) -> str:
    return "consolidated" if word.lower() == "consolidated" else "unconsolidated"


def _read_titles(lines: list[str], statement: Statement) -> None:
    titles = [line.lstrip("# ") for line in lines if len(line) < 160 and not line.endswith(".")]
    scopes = {_scope(scope) for title in titles for scope in _SCOPE.findall(title)}
    kinds = {kind: title for title in titles for kind, pattern in _KINDS.items() if pattern.search(title)}
    if len(scopes) == 1:
        statement.scope = scopes.pop()
    if len(kinds) == 1:
        statement.kind, statement.title = kinds.popitem()
    if len(scopes) > 1 or len(kinds) > 1:
        statement.doubts.append("The file's titles name more than one statement. Give each its own file.")


def _read_unit(prose: list[str], others: list[str], statement: Statement) -> None:
    """From UNIT_TYPE, else from the first of the other texts that names a scale. A bare currency names none."""
    written = [match[1] for line in prose if (match := _UNIT_TYPE.fullmatch(line)) and match[1]]
    scaled = (text for text in others if _WHOLE.search(text) or (parse_caption(text).scale or 1) > 1)
    written = written or ["units" if _WHOLE.search(text) else text for text in scaled][:1]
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
            column.months, column.year = None, None if column.period_end else column.year
        elif statement.kind and not (column.months or column.doubt or column.year):
            column.doubt = f"the heading '{column.heading[:80]}' does not say how many months it covers"
    doubt_repeats(statement.columns)
