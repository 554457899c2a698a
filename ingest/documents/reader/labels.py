"""The words around a mention that may say what it is. A cell's mentions come in turn, so small caches serve."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from tieout.ingest.documents.reader.found import Found
from tieout.ingest.documents.reader.layout import DAY, Cell, Line
from tieout.ingest.documents.reader.names import COMPANY, is_street
from tieout.ingest.documents.terms import terms
from tieout.ingest.documents.units import UNIT

_WORDS_BEFORE, _WORDS_AFTER = 18, 8
_HEADING_LINES = 3
_ONLY_CURRENCY = re.compile(r"\W*(?:USD|EUR|GBP|CHF|RM|Rp|Rs)\W*")
_PAIR = re.compile(r": *\S")
_AS_ROLE = re.compile(r"[^a-z]*(?:[A-Z]\S* |of ){0,8}?(?<=[,.A-Z]) ?as (?:an? |the )?([A-Z][\w -]{2,40})")
_NUMBER_OF_CLAUSE = r"(?:(?i:section|article) )?(?:\d+(?:\.\d+)*\.?|\(\w{1,3}\)) "
_NUMBERED = re.compile(_NUMBER_OF_CLAUSE)
_CLAUSE = re.compile(rf"(?:{_NUMBER_OF_CLAUSE})?([A-Z][^\d.:()“\"]{{2,60}})[.:] ")
_DEFINITION = re.compile(r"[“\"]([^”\"]{2,45})[”\"][^.]{0,40}? mean")
_COUNTED = re.compile(r"\)? [a-z]+s (?:of )(?!the |this |such )[a-z]+(?: (?!and |or )[a-z]+)?")
_NOTE = re.compile(r"(?i)\(?(?:\$ |dollars |amounts )?in (?:thousands|millions|billions)\b.*|\(unaudited\)")
_PERIOD = re.compile(r"(?:FY ?|[A-Z][a-z]+ \d\d?, )?(?:19|20)\d\d\W{0,3}")
_BETWEEN_ENDS = re.compile(rf"(?:°?[CF]|{UNIT})? ?(?:(?i:to|bis|au)|a|~|\.\.\.|[-–/x×]|(?i:typ|min)\.? ?/)? ?[-+−]?")
_SYMBOL = re.compile(r"[A-Z]_\w{1,4}|[A-Z]\w{0,3} ?= ?[-−]?\d.{0,12}")
_YEAR = re.compile(r"(?:FY ?)?(?:19|20)\d\d\W{0,3}")


def beside(cell: Cell, found: Found, others: Sequence[Found]) -> str:
    """What is before it in its cell, or else the nearest words before it on its line."""
    earlier = [other.end for other in others if other.end <= found.start and other.kind in ("code", "date", "number")]
    if cell.is_prose and cell.text[: found.start].endswith((" and ", " or ")) and not found.form:
        return ""
    for start in sorted({0, *earlier}, reverse=True):
        own = re.split(r"[;,] | [-–|●•] (?=\D)", cell.text[start : found.start].strip(" :="))[-1]
        if start and own in ("vom", "dated", "du", "of"):  # it is the date of what has that number
            return re.sub(r"\S*\d\S* ", "", " ".join(cell.text[: found.start].split()[-5:]))
        if earlier and len(own) < 30 and _BETWEEN_ENDS.fullmatch(_without(cell.text, start, found, others)):
            continue
        if any(term.isalpha() or term == "%" for term in terms(own)) and not (_ONLY_CURRENCY.fullmatch(own)):
            return " ".join(own.split()[-(4 if cell.is_prose else 12) :])
    if cell.is_prose:
        runs_on = not found.start and cell.above and cell.above.is_prose and cell.above.text[-1] not in ".;,"
        return " ".join(cell.above.text.split()[-4:]) if cell.above and runs_on else ""
    if cell.is_figure and cell.above and cell.above.is_figure and cell.above.text.endswith((" to", " bis", "~")):
        cell = cell.above  # the end of a range that wraps
    if _is_under_labels(cell):
        return ""
    cells = cell.line.cells
    for other in reversed(cells[: cells.index(cell)]):
        if not other.is_figure and not _is_mark(other) and not _ONLY_CURRENCY.fullmatch(other.text):
            is_pair = _PAIR.search(other.text) or (not cell.is_figure and other.is_prose)
            return "" if is_pair else _with_start(other)
        if other in cell.line.amounts and not cell.is_figure and len(other.text) > 3:
            return ""
    return _between_lines(cell)


def _without(text: str, start: int, found: Found, others: Sequence[Found]) -> str:
    """What is before a mention, from `start` on, without the figures and dates there."""
    figures = [range(each.start, each.end) for each in others if each.kind in ("date", "number")]
    return "".join(text[at] for at in range(start, found.start) if not any(at in each for each in figures)).strip(
        " :=-+−"
    )


@lru_cache(maxsize=4)
def _is_under_labels(cell: Cell) -> bool:
    """Whether it is in a form's one row of values, each under its own label."""
    if len(cell.line.cells) < 3 or not cell.above:
        return False
    run = [each for each in cell.line.cells if each.above and each.above.line is cell.above.line]
    labelled = [each for each in run if each.above and each.above.has_words and not re.search(r"\d\d", each.above.text)]
    is_table = sum(bool(each.below and each.below.is_figure and each.is_figure) for each in run) > 0
    has_colons = any(":" in each.text for each in run)
    return cell in labelled and len(labelled) >= 3 and not is_table and not has_colons


def _is_mark(cell: Cell) -> bool:
    """A currency, a unit, a symbol or a condition, with a label of its own before it."""
    is_symbol = (
        len(cell.text) <= 4
        or _SYMBOL.fullmatch(cell.text)
        or re.fullmatch(r"[A-Z][A-Za-z()]{1,5}, ?[A-Z][A-Za-z]{1,4}", cell.text)
    )
    before = cell.line.cells[: cell.line.cells.index(cell)]
    return bool(is_symbol and before and not before[-1].is_figure and not cell.text.endswith((":", ".")))


def _with_start(label: Cell) -> str:
    """A label may wrap, with its figure on the last line."""
    above = label.above
    is_wrapped = above and len(above.line.cells) == 1 and label.text[0].islower() and not above.text.endswith(":")
    return f"{above.text} {label.text}" if above and is_wrapped else label.text


def _between_lines(cell: Cell) -> str:
    """A label that is set a little higher than its value."""
    for line in cell.line.others(1):
        before = [other for other in line.cells if other.x1 <= cell.x0 and other.y1 > cell.y0 + 0.2 * cell.height]
        if before and not before[-1].is_figure:
            return before[-1].text
    return ""


@lru_cache(maxsize=4)
def above(cell: Cell, x0: float, x1: float) -> str:
    """The heading of its column, where it is in a row of figures. Otherwise what is right above it."""
    if cell.above and _is_under_labels(cell):
        return _with_upper_lines(cell.above, cell.above.text)
    if cell.line.amounts and (len(cell.line.cells) > 1 or cell.is_figure):
        return _heading(cell, x0, x1, downwards=False) or (
            _heading(cell, x0, x1, downwards=True) if len(cell.line.cells) > 3 else ""
        )
    for line in cell.line.others(6):
        other = min(line.cells, key=lambda other: other.gap_to(x0, x1))
        if cell.y0 - other.y1 > 2.5 * cell.height:
            break
        if other.gap_to(x0, x1) < 0:
            return (
                ""
                if other.is_prose or other.is_figure or _PAIR.search(other.text)
                else _with_upper_lines(other, _own_words(other, cell))
            )
    return ""


def _heading(cell: Cell, x0: float, x1: float, downwards: bool) -> str:
    """The first line that has words over this column and no figure near it. One that stands alone is a note, unless
    it is right over a short row.
    """
    last = cell
    for line in cell.line.others(25 if downwards else 70, downwards=downwards):
        other = min(line.cells, key=lambda other: other.gap_to(x0, x1))
        gap, distance = other.gap_to(x0, x1), max(last.y0 - other.y1, other.y0 - last.y1)
        if distance > (2.5 if downwards else 14) * cell.height:
            break
        if _NOTE.fullmatch(other.text):
            continue
        if (other in line.amounts and gap < 0) or any(
            amount.gap_to(x0, x1) < 45 * cell.height and not _has_own_heading(amount, other) for amount in line.amounts
        ):
            last = other
        elif not other.is_prose and (other.has_words or re.search(r"[\w%#]", other.text)) and gap < 3 * cell.height:
            is_alone = len(line.cells) - len(line.amounts) == 1
            is_over_short_row = (
                gap < 0 and distance <= 2.5 * cell.height and (cell.is_figure or len(cell.line.cells) < 3)
            )
            if is_alone and (downwards or not is_over_short_row):
                continue
            if gap < 0 or _nearest(cell.line, other.x0, other.x1) is cell:
                return _own_words(other, cell) if downwards else _with_upper_lines(other, _own_words(other, cell))
    return ""


def _has_own_heading(amount: Cell, heading: Cell) -> bool:
    """Then it is a row of another table, which stands beside this heading."""
    return (
        sum(not each.is_figure for each in heading.line.cells if (each.x0 > amount.x0) == (heading.x0 > amount.x0)) >= 3
    )


def _nearest(line: Line, x0: float, x1: float) -> Cell:
    cells = [cell for cell in line.cells if re.search(r"\w", cell.text)] or line.cells
    return min(cells, key=lambda cell: cell.gap_to(x0, x1))


def _own_words(heading: Cell, cell: Cell) -> str:
    """Headings that are set close together are one cell."""
    if sum(other.gap_to(heading.x0, heading.x1) < 0 for other in cell.line.cells if re.search(r"\w", other.text)) < 2:
        return heading.text
    return " ".join(word.text for word in heading.words if _nearest(cell.line, word.x0, word.x1) is cell)


def _with_upper_lines(heading: Cell, text: str) -> str:
    """A heading may wrap, and may stand under one that spans several columns."""
    taken, last, reach = 1, heading, 1.5 if re.search(r"\d", text) or len(text) < 5 else 1
    for line in heading.line.others(4):
        other = min(
            line.cells,
            key=lambda other: (
                abs(other.x0 + other.x1 - heading.x0 - heading.x1) if other.gap_to(heading.x0, heading.x1) > 0 else -1
            ),
        )
        gap = other.gap_to(heading.x0, heading.x1)
        if (
            taken == _HEADING_LINES
            or last.y0 - other.y1 > last.height * reach * (1 + (last is heading and bool(_YEAR.fullmatch(text))))
            or (gap < 0 and (other.is_prose or (other in line.amounts and not DAY.fullmatch(other.text))))
        ):
            break
        spans = (
            _PERIOD.fullmatch(heading.text) and gap < 8 * heading.height and other.x0 > heading.line.cells[0].x0 - 100
        )
        is_title = len(line.cells) == 1 and other.x1 - other.x0 > 3.5 * (last.x1 - last.x0) and not spans
        if (
            (gap < 0 or (spans and other.has_words and other.x0 > 100))
            and not is_title
            and not other.text.endswith(":")
        ):
            text, taken, last = f"{other.text} {text}", taken + 1, other
    return text


def may_go_on(cell: Cell, found: Found) -> bool:
    """For a code, whether more follows in its cell. For text, whether the line below is no row or part of its own.

    A company's name ends with its legal form, and what follows a name in brackets may or may not belong to it.
    """
    if found.kind != "text" or found.end < len(cell.text):
        return (
            found.kind == "code"
            and found.form == "number"
            and bool(re.match(r" ?[-/] ?\w| \d", cell.text[found.end :]))
        )
    below, ends = cell.below, [form.end() for form in COMPANY.finditer(cell.text.rstrip(","))]
    if cell.text.endswith(")") and found.form:
        return True
    if ends and ends[-1] == len(cell.text.rstrip(",")):
        return False
    if not below or "city" in found.form or ("name" in found.form.split() and is_street(below)):
        return False
    is_row = below.line.amounts or _PAIR.search(below.text) or (found.start == 0 and _has_label(below))
    return not is_row


def _has_label(cell: Cell) -> bool:
    return any(other.text.endswith(":") for other in cell.line.cells[: cell.line.cells.index(cell)][-1:])


@lru_cache(maxsize=4)
def is_mid_column(cell: Cell) -> bool:
    """Whether more figures follow it in its column. A heading then names the column, and no single figure."""
    later = (other for line in cell.line.others(4, downwards=True) for other in line.amounts)
    return cell.is_figure and any(
        other.gap_to(cell.x0, cell.x1) < 0 and other.y0 - cell.y1 < 3 * cell.height for other in later
    )


@lru_cache(maxsize=4)
def figures_in_row(cell: Cell) -> int:
    """How many figures share its label."""
    runs = groupby(cell.line.cells, lambda other: other.is_figure or other is cell)
    return next(
        sum(other in cell.line.amounts or other is cell for other in run)
        for run in (list(run) for _, run in runs)
        if cell in run
    )


@lru_cache(maxsize=4)
def section(cell: Cell) -> str:
    """The nearest heading that stands alone above its row: at the row's margin, or as its figures' caption."""
    first, is_in_row = cell.line.cells[0], len(cell.line.amounts) > 1
    for line in cell.line.others(20 if is_in_row else 14) if first is not cell else ():
        heading = line.cells[0]
        if len(line.cells) == 1 and not heading.is_prose and heading.has_words and not _NOTE.fullmatch(heading.text):
            is_caption = is_in_row and heading.x0 > first.x1 and not re.search(r"\d|(?i:month|year)", heading.text)
            if heading.x0 <= first.x0 + 2 or is_caption:
                return heading.text
        if len(line.cells) > 1 and "total" in terms(heading.text):
            break
    return ""


def clause(cell: Cell, found: Found) -> tuple[str, str]:
    """The term that its sentence defines, and the heading that its paragraph starts with."""
    first, text = cell, cell.text[: found.start]
    for _ in range(12):
        if not (first.above and first.above.is_prose) or _NUMBERED.match(first.text) or _DEFINITION.match(first.text):
            break
        first = first.above
        text = f"{first.text} {text}"
    if defined := _DEFINITION.match(text):
        return ("", defined[1]) if re.search(r"(?<=[a-z)]{3})\. ", text) else (defined[1], "")
    if (run_in := _CLAUSE.match(f"{text} ")) and len(run_in[1].split()) <= 7:
        return "", run_in[1]
    alone = _CLAUSE.fullmatch(f"{first.above.text.rstrip('.')}. ") if first.above and not first.above.is_prose else None
    return "", alone[1] if alone else ""


def nearby(cell: Cell, found: Found) -> str:
    """The rest of its sentence, within reach."""
    before, after, other = cell.text[: found.start], cell.text[found.end :], cell
    for _ in range(2):
        if other.above and other.above.is_prose:
            other = other.above
            before = f"{other.text} {before}"
    if cell.below and cell.below.is_prose:
        after += f" {cell.below.text}"
    before, after = re.split(r"(?<=[a-z)]{3})\. ", before)[-1], re.split(r"(?<=[a-z)”]{2})\. |^\. ", after)[0]
    return " ".join([*before.split()[-_WORDS_BEFORE:], *after.split()[:_WORDS_AFTER]])


def defined_as(cell: Cell, found: Found) -> str:
    """The name that a contract gives it, as in `1 May 2024 (the "Start Date")` or `Acme Inc., as Agent`.

    A count is named by what follows it, as in `20 days of leave`.
    """
    after = cell.text[found.end :] + (f" {cell.below.text}" if cell.below else "")
    if counted := found.kind == "number" and _COUNTED.match(after):
        return counted[0].strip()
    if role := "company" in found.form and re.match(_AS_ROLE, cell.text[found.start : found.end] + after[:60]):
        return role[1]
    named = re.match(r"[^()“\"]{0,90}?\([^()“\"]{0,45}[“\"]([^”\"]{2,45})[”\"]", after)
    return named[1] if named and (found.kind == "text" or not re.search(r"\d", after[: named.start(1)])) else ""
