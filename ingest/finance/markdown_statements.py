"""The tables and loose lines under one title of an OCR page, as statements. Damage becomes a doubt, never a guess."""

import re
from dataclasses import dataclass, field, replace

from tieout.ingest.finance.figures import Figure, find_style, parse_figure
from tieout.ingest.finance.markdown_shifts import NOTE, YEAR
from tieout.ingest.finance.markdown_tables import Line, Table
from tieout.ingest.finance.periods import doubt_repeats, find_day_order, find_months, parse_heading
from tieout.ingest.finance.statement import Cell, Column, Row, Statement
from tieout.ingest.finance.units import parse_caption

_SCOPES = {
    "unconsolidated": re.compile(r"\b(?:un-?consolidated|stand-?alone|separate|parent|company)\b", re.I),
    "consolidated": re.compile(r"(?<!un-)\b(?:consolidated|group)\b", re.I),
}
_PERIOD = re.compile(r"\b(?:ended|ending|as at|as of|as on)\b|^at\b", re.I)
_MONTH = re.compile(r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|[0-9][-/.][0-9]", re.I)
_AMOUNT = re.compile(r"[0-9],[0-9]{3}\b")


@dataclass(slots=True)
class Passage:
    """A title and all that stands under it. A line outside a table has only a label."""

    title: str | None = None
    kind: str | None = None
    is_primary: bool = True
    parts: list[Table | Line] = field(default_factory=list)


def read_passage(passage: Passage) -> list[Statement]:
    """One statement for each scope that the columns show, or none where no table has figures."""
    tables = [part for part in passage.parts if isinstance(part, Table) and any(line.texts for line in part.lines)]
    if not tables:
        return []
    first = tables[0]
    statement = Statement(passage.kind, title=passage.title, is_primary=passage.is_primary)
    lines = _join_lines(passage, first, statement.doubts)
    start = next(at for at, line in enumerate(lines) if line.texts)
    above = [passage.title or "", *(line.label for line in lines[:start]), *first.above]
    places = _reporting_columns(first.headings, statement.doubts)
    _read_caption(statement, above + [text for at in places for text in first.headings[at]])
    columns = _columns([" ".join(heading) for heading in first.headings], above, passage.kind)
    if first.has_slipped:
        for column in columns:
            column.doubt = column.doubt or f"the heading '{column.heading}' may not stand over its own figures"
    scopes = {at: _scope(" ".join(first.headings[at])) for at in places}
    if any(scopes.values()) and not all(scopes.values()):
        statement.doubts.append("Only some columns say whether they are the group's or the company's.")
        scopes = dict.fromkeys(places)
    found = []
    for scope in dict.fromkeys(scopes.values()):
        own = [at for at in places if scopes[at] == scope]
        one = replace(
            statement, columns=[columns[at] for at in own], rows=_rows(lines, own), doubts=[*statement.doubts]
        )
        one.scope = scope or _scope(passage.title or "")
        _note_damage(one)
        found.append(one)
    return [statement for statement in found if statement.rows]


def _scope(text: str) -> str | None:
    text = re.sub(r"(?i)\b(?:company|group),? (?:limited|ltd|plc|inc)\b", "", text)
    named = [scope for scope, pattern in _SCOPES.items() if pattern.search(text)]
    return named[0] if len(named) == 1 else None


def _join_lines(passage: Passage, first: Table, doubts: list[str]) -> list[Line]:
    """All lines that share the first table's columns. A label over one loose figure for each column is a row."""
    lines: list[Line] = []
    loose: list[Line] = []
    strays = 0
    for part in [*passage.parts, Line(0, "")]:
        if isinstance(part, Line) and parse_figure(part.label) and not parse_caption(part.label).scale:
            loose.append(part)
            continue
        if first.has_notes and len(loose) == len(first.headings) + 1 and NOTE.fullmatch(loose[0].label):
            loose = loose[1:]
        if len(loose) == len(first.headings) and lines and parse_caption(lines[-1].label).is_bare:
            strays += not (first.is_translated and isinstance(part, Line) and part.label)  # dollars precede a label
        elif len(loose) == len(first.headings) > 1 and any(line.texts for line in lines) and not lines[-1].texts:
            lines[-1] = Line(lines[-1].number, lines[-1].label, [line.label for line in loose])
        else:
            strays += sum(bool(re.search("[0-9][,.][0-9]", line.label)) for line in loose)
        loose = []
        if isinstance(part, Line):
            strays += len(_AMOUNT.findall(part.label)) > 1 and len(re.findall("[a-z]", part.label)) < 80
            lines.append(part)
        elif _starts_with_notes(part, first):
            lines += [replace(line, texts=line.texts[1:]) for line in part.lines]
        elif _continues(part, first):
            lines += part.lines
        elif any(line.texts for line in part.lines):
            doubts.append(f"The table that starts with '{part.lines[0].label}' has other columns, and was left out.")
    if strays:
        doubts.append("Some figures stand outside the table, with no row or column.")
    return lines


def _starts_with_notes(table: Table, first: Table) -> bool:
    """With no headings and a note in every row, a table alone cannot tell its notes from figures."""
    if not first.has_notes or any(table.headings) or len(table.headings) != len(first.headings) + 1:
        return False
    return all(NOTE.fullmatch(line.texts[0]) for line in table.lines if line.texts)


def _continues(table: Table, first: Table) -> bool:
    if not any(line.texts for line in table.lines):
        return True
    years = [[YEAR.findall(" ".join(heading)) for heading in one.headings] for one in (table, first)]
    lengths = [[find_months(" ".join(heading)) for heading in one.headings] for one in (table, first)]
    return len(table.headings) == len(first.headings) and all(own == to or not any(own) for own, to in (years, lengths))


def _reporting_columns(headings: list[list[str]], doubts: list[str]) -> list[int]:
    """The columns, leaving out a translation into dollars."""
    named = [[caption for caption in map(parse_caption, heading) if caption.scale] for heading in headings]
    in_dollars = {
        at for at, captions in enumerate(named) if any(one.has_dollars or one.currency == "USD" for one in captions)
    }
    if not in_dollars or not any(named[at] for at in range(len(named)) if at not in in_dollars):
        return list(range(len(headings)))
    if not all(named):
        doubts.append("The columns are in two currencies, and the headings do not say which is in which.")
    return [at for at, captions in enumerate(named) if captions and at not in in_dollars]


def _read_caption(statement: Statement, texts: list[str]) -> None:
    captions = {text: caption for text in texts if len(text) < 160 and (caption := parse_caption(text)).scale}
    captions = {text: caption for text, caption in captions.items() if not caption.is_bare} or captions
    if len({caption.scale for caption in captions.values()}) > 1:
        statement.doubts.append(f"The captions give different scales: {'; '.join(captions)}.")
    elif captions:
        statement.unit_text, caption = next(iter(captions.items()))
        statement.scale, statement.currency = caption.scale, caption.currency


def _columns(headings: list[str], above: list[str], kind: str | None) -> list[Column]:
    """Each heading's period. What it leaves out comes from the one line above that states the period."""
    stated = list(dict.fromkeys(text for text in above if _PERIOD.search(text)))
    context = parse_heading(" ".join(stated))
    lengths = find_months(" ".join(stated))
    day_first = find_day_order(headings + stated)
    columns = []
    for heading in headings:
        column = parse_heading(heading, day_first)
        if column.doubt and stated and len(years := YEAR.findall(heading)) == 1 and not _MONTH.search(heading):
            column = parse_heading(f"{YEAR.sub('', stated[-1]).rstrip(', ')} {years[0]}", day_first)
            column.heading, column.months = heading, next(iter(find_months(heading)), column.months)
        if kind == "bs":
            column.months = None
        elif not column.months and column.period_end:
            if len(lengths) == 1 and (not context.period_end or context.period_end.month == column.period_end.month):
                column.months = lengths[0]
            elif kind:
                column.doubt = f"the heading '{heading}' does not say how many months it covers"
        columns.append(column)
    return columns


def _rows(lines: list[Line], places: list[int]) -> list[Row]:
    style = find_style(line.texts[at] for line in lines if line.texts for at in places)
    rows, section = list[Row](), None
    for before, line in zip([Line(0, ""), *lines], lines, strict=False):
        if not line.texts:
            if not _PERIOD.search(line.label) and not parse_caption(line.label).scale:
                section = line.label
            continue
        label = before.label if line.takes_label and not before.texts else line.label
        if label[:1].islower() and before.label and not before.texts and before.label != label:
            label = f"{before.label} {label}"
        if section and section == before.label and label.startswith(section):
            section = rows[-1].section if rows else None
        row = Row(label, section=section, doubt=line.doubt, line=line.number)
        for number, text in enumerate((line.texts[at] for at in places), 1):
            if text:
                figure = parse_figure(text, style) or Figure(doubt=f"'{text[:40]}' is not a figure")
                row.cells.append(Cell(number, text, figure.value, figure.decimals, doubt=figure.doubt))
        if row.cells:
            rows.append(row)
    return rows


def _note_damage(statement: Statement) -> None:
    if sum(not row.label for row in statement.rows) * 2 > len(statement.rows):
        statement.doubts.append("Most rows have lost their labels.")
    doubt_repeats(statement.columns)
