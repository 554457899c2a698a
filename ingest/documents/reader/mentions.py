"""Finds the tokens and the mentions of a document's lines."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from tieout.ingest.documents.reader import first_page, labels
from tieout.ingest.documents.reader.dates import find_dates, find_times, period_terms
from tieout.ingest.documents.reader.figures import mark_figures
from tieout.ingest.documents.reader.found import Found
from tieout.ingest.documents.reader.layout import Cell, Line
from tieout.ingest.documents.reader.limits import size_letters, with_limits
from tieout.ingest.documents.reader.names import COMPANY, STREET, find_codes, find_texts, find_town
from tieout.ingest.documents.reader.numbers import find_currencies, find_numbers
from tieout.ingest.documents.reader.ranges import mark_ranges, mark_sizes, size_order
from tieout.ingest.documents.reader.signs import settle_sign
from tieout.ingest.documents.reader.spellings import Spellings, caption_scales
from tieout.ingest.documents.reader.tokens import split_cell
from tieout.ingest.documents.records import Document, Mention, Token
from tieout.ingest.documents.terms import is_own_date, terms
from tieout.ingest.documents.units import UNIT, bracketed_unit, plain_unit


def add_page(document: Document, lines: Sequence[Line], spellings: Spellings) -> tuple[str, str]:
    """Add its tokens and mentions. Returns the page's `by_lines` and `by_blocks`."""
    cells = [cell for line in lines for cell in line.cells]
    scales, tokens = caption_scales(" ".join(cell.text for cell in cells)), {}
    first_mention = len(document.mentions)
    titles = [] if document.pages else first_page.titles(cells)
    dateline = None if document.pages else first_page.dateline(lines, spellings)
    letterhead = [] if document.pages else first_page.letterhead(cells)
    sizes, order = size_letters(cells), size_order(cells)
    for cell in cells:
        tokens[cell] = split_cell(cell, len(document.tokens), document.tokens[-1].marks if document.tokens else 0)
        document.tokens += tokens[cell].values()
        found = _find(cell, spellings, scales) if tokens[cell] else []
        mark_sizes(cell.text, found, order)
        for each in found:
            each.form += _as_title(each, cell.text) if cell in titles else ""
            document.mentions.append(mention := _place(cell, each, found, tokens[cell], len(document.mentions)))
            mention.beside = sizes.get(mention.label, mention.beside)
            mention.above = sizes.get(mention.heading_text, mention.above)
            if cell in letterhead and each.kind == "text" and each.start == 0:
                mention.beside = "letterhead"
            if cell is dateline and each.kind == "date":
                mention.beside, mention.above = "date", ""
                mention.section = first_page.dateline_terms(each.keys[0], cells, spellings)
    mark_figures(document.mentions[first_mention:])
    by_lines, by_blocks, offset = list[str](), list[str](), 0
    for token in (token for cell in cells for token in tokens[cell].values()):
        token.line_offset, offset = offset, offset + len(token.key)
        by_lines.append(token.key)
    offset = 0
    for top in (cell for cell in cells if not cell.above):
        member: Cell | None = top
        while member:
            for token in tokens[member].values():
                token.block_offset, offset = offset, offset + len(token.key)
                by_blocks.append(token.key)
            member = member.below
        by_blocks.append("|")
        offset += 1
    return "".join(by_lines), "".join(by_blocks)


def _as_title(found: Found, text: str) -> str:
    """A code in a title is what the document is about, and a name there is whose it is."""
    if found.kind == "code" and found.form == "number":
        return " part item"
    is_name = found.kind == "text" and found.form in ("", "name") and found.start == 0 and not find_town(text)
    return " name company" if is_name else ""


def _find(cell: Cell, spellings: Spellings, scales: Sequence[float]) -> list[Found]:
    """A date or a duration may run on into the next line."""
    text, size = cell.text, len(cell.text)
    if cell.is_prose and cell.below:
        text += " " + " ".join(cell.below.text.split()[:4])
    dates = find_dates(text, spellings)
    others = [*find_numbers(text, spellings, scales), *find_codes(text)]
    others = [each for each in others if not any(day.start <= each.start and each.end <= day.end for day in dates)]
    texts = list(find_texts(cell))
    postcodes = {each.start for each in texts if each.kind == "code"}
    others = [each for each in others if each.start not in postcodes]
    found = [
        each
        for each in (*dates, *find_times(text), *others, *find_currencies(text, spellings), *texts)
        if each.start < size
    ]
    at = cell.line.cells.index(cell)
    later, earlier = cell.line.cells[at + 1 :], cell.line.cells[1:at][::-1]
    for each in found:
        each.end = min(each.end, size)
        if each.kind == "number" and not each.unit and cell.is_figure:
            each.unit = _unit_cell(later) or _unit_cell(earlier)
        if each.kind == "number":
            settle_sign(cell, each)
        if each.kind == "text" and cell.is_prose and not each.form:
            each.is_common = spellings.is_common(text[each.start : each.end])
    mark_ranges(cell, text, found)
    return [limit for each in found for limit in with_limits(cell, each)]


def _unit_cell(later: Sequence[Cell]) -> str | None:
    """A table may give the unit of a row's figures in a column of its own."""
    first = next((cell.text for cell in later if not cell.is_figure or cell.text == "%"), "")
    return first if re.fullmatch(UNIT, first) else None


def _label_unit(cell: Cell, found: Found, *texts: str) -> str | None:
    """A bare figure has the unit that ends its label or its heading."""
    is_bare = found.kind == "number" and not cell.is_prose and found.end == len(cell.text)
    return next(filter(None, (bracketed_unit(text.strip(" :")) for text in texts)), None) if is_bare else None


def _place(cell: Cell, found: Found, others: Sequence[Found], tokens: dict[int, Token], number: int) -> Mention:
    starts, own = list(tokens), list(tokens.values())
    within = own[bisect_left(starts, found.start) : bisect_left(starts, found.end)]
    within = within or own[max(bisect_right(starts, found.start) - 1, 0) :][:1]
    for token in within[: None if found.kind == "text" else 1]:
        if found.kind != "currency" and (token is within[0] or not token.mentions):
            token.mentions.append(number)
    x0, x1 = cell.span(found.start, found.end)
    beside = ((cell.is_prose or "company" in found.form) and labels.defined_as(cell, found)) or labels.beside(
        cell, found, others
    )
    above, heading = labels.clause(cell, found) if cell.is_prose else (labels.above(cell, x0, x1), labels.section(cell))
    above = "" if beside.endswith(":") and not (cell.is_prose or cell.line.amounts) else above
    beside = "" if STREET.search(beside) or find_town(beside) else beside
    above = "" if STREET.search(above) or (find_town(above) and not cell.is_figure) else above  # "2024 EUR" is no town
    if (
        found.kind == "date"
        and above
        and any(day.end - day.start == len(beside) for day in find_dates(beside, Spellings()))
    ):
        beside = ""
    form, section = found.form.split(), list(terms(heading))
    if found.kind == "text" and COMPANY.search(above) and "," in above:  # another party, and no heading
        section, above = [*section, *terms(above)], ""
    if form == ["tax", "number"] and not cell.role and "buyer" not in terms(beside):
        section.append("seller")
    if cell.role and found.form not in ("", "number", "amount number"):
        (section if cell.is_role_guessed else form).append(cell.role)
    return Mention(
        number,
        found.kind,
        found.text or cell.text[found.start : found.end],
        within[0].token if within else -1,
        within[-1].token if within else -1,
        cell.line.page,
        cell.line.number,
        *(x0, round(cell.y0, 1), x1, round(cell.y1, 1)),
        found.keys,
        found.doubtful_keys,
        found.sign,
        plain_unit(found.unit) if found.unit else _label_unit(cell, found, beside, above),
        cell.is_prose,
        (beside or above).strip(" :")[-80:],
        above[-80:],
        beside=_joined(terms(beside)),
        above=_joined(terms(above)),
        section=" ".join(section),
        nearby=" ".join(terms(labels.nearby(cell, found))) if cell.is_prose else "",
        period=period_terms(terms(above)) if found.kind == "number" and cell.is_figure else "",
        form=" ".join([*form, *terms(found.unit or "")]),
        is_common=found.is_common,
        may_go_on=labels.may_go_on(cell, found),
        is_under_words=bool(cell.above and not cell.above.is_figure and len(cell.above.line.cells) > 1),
        is_mid_column=labels.is_mid_column(cell),
        cells_in_line=sum(any(map(str.isalnum, other.text)) for other in cell.line.cells),
        figures_in_row=labels.figures_in_row(cell) if found.kind == "number" else 1,
        nominal=found.nominal,
        doubt=cell.doubt(found.start, found.end),
    )


def _joined(label: Sequence[str]) -> str:
    return " ".join([*label, "issue"] if is_own_date(label) else label)
