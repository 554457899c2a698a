"""One page of OCR text in Markdown: its figures, its titles and its statements."""

import re
from decimal import Decimal
from pathlib import Path

from tieout.engine.errors import InputError
from tieout.ingest.finance import meaning
from tieout.ingest.finance.figures import find_style, parse_figure
from tieout.ingest.finance.limits import (
    MOST_CELLS_IN_ROW,
    MOST_CHARACTERS,
    MOST_TITLES,
    read_markdown,
    require,
    shorten,
)
from tieout.ingest.finance.markdown_html import without_html
from tieout.ingest.finance.markdown_shifts import YEAR
from tieout.ingest.finance.markdown_statements import Passage, read_passage
from tieout.ingest.finance.markdown_tables import Line, read_table
from tieout.ingest.finance.markdown_text import is_rule, plain, split_cells
from tieout.ingest.finance.statement import Page, Report, Statement

_LONGEST_BROKEN_ROW = 5000
_TITLE = re.compile(
    r"(?P<cf>statements? of cash ?flows?|cash ?flows? statements?)"
    r"|(?P<bs>statements? of financial (?:position|condition)|balance sheets?)"
    r"|(?P<pl>statements? of (?:profit|income|operations|earnings|(?:financial|unaudited) results)"
    r"|profit (?:and|or|&) loss (?:account|statement)|^(?:\w+ )?profit (?:and|&) loss$|income statements?)"
    r"|(?P<comprehensive>statements? of (?:other )?comprehensive (?:income|loss))"
    r"|(?P<other>changes in (?:\S+ )?equity|^notes to\b|^notes forming\b)",
    re.I,
)
_LOOK_ALIKE = re.compile(
    r"^[0-9]+\.|summary|highlights|analysis|insights|extract|\b(?:five|six|ten)[- ]years?|\b(?:off|on)[- ]bal", re.I
)
_MENTION = re.compile(r"\b(?:to|in|on|of|from|through|a|an|free)\b(?: \w+){0,2} ?$", re.I)
_QUALIFIERS = re.compile(r"(?:(?:condensed|interim|(?:un-?)?consolidated|separate|group|company) ?)+", re.I)
_NOTE_HEADING = re.compile(r"^[#*| ]*[0-9]{1,2}(?:\.[0-9]{1,2})*\.?[| ]+\**[A-Z][A-Za-z]", re.M)
_IN_NOTES = re.compile(r"^[#* ]*(?:notes (?:to|forming)\b|[0-9]{1,2}(?:\.[0-9]{0,2})+ +[a-z])", re.I | re.M)
_CONTINUES = re.compile(
    r"total|liabilit|equity|financing activ|cash equiv|per share|profit for|net (?:income|profit)", re.I
)
_NUMBER = re.compile(r"[0-9]+(?:[.,'][0-9]+)*")
_SPACED = re.compile(r"(?<![0-9.,])[0-9]{1,3}(?:[ \u00a0\u202f][0-9]{3}){1,6}(?:[.,][0-9]{1,2})?(?![0-9.,])")


def read_markdown_page(path: Path) -> list[Report]:
    """The page, numbered 0 because only the file's name gives its number."""
    return [parse_page(read_markdown(path))]


def parse_page(text: str) -> Report:
    """A page from its text. Rows that continue the page before are a statement with no `kind`."""
    if "\0" in text:
        raise InputError("it is not a text file")
    numbers, written = zip(*without_html(text), strict=True)
    text, lines = "\n".join(written), _join_broken_rows([*written])
    titles = {at: passage for at, line in enumerate(lines) if (passage := _title(line))}
    require(len(titles), MOST_TITLES, "titles of statements")
    starts = [*titles, len(lines)]
    passages = []
    top = "\n".join(lines[: starts[0]])
    if "|" in top and _CONTINUES.search(top) and not _NOTE_HEADING.search(top):
        passages.append(_fill(Passage(), lines, 0, starts[0]))
    for (start, passage), end in zip(titles.items(), starts[1:], strict=True):
        if passage.kind:
            before = next((plain(line).lstrip("# ") for line in reversed(lines[:start]) if line.strip()), "")
            if _QUALIFIERS.fullmatch(before):
                passage.title = f"{before} {passage.title}"
            passage.is_primary &= not _IN_NOTES.search("\n".join(lines[:start]))
            passages.append(_fill(passage, lines, start + 1, end))
    statements = [statement for passage in passages for statement in read_passage(passage)]
    for statement in statements:
        shorten(statement)
        for row in statement.rows:
            row.line = row.line and numbers[row.line - 1]
        _interpret(statement)
    kinds = sorted({passage.kind for passage in titles.values() if passage.kind and passage.is_primary})
    return Report([Page(0, "scanned" if text.strip() else "none", _figures(text), kinds)], statements)


def _join_broken_rows(lines: list[str]) -> list[str]:
    """A row with a line break in a cell goes on its last line, so that no line's number changes."""
    for at in range(len(lines) - 1):
        line, following = lines[at : at + 2]
        is_open = line.startswith("|") and not line.rstrip().endswith("|") and len(line) < _LONGEST_BROKEN_ROW
        if is_open and following.find("|") > 1:
            lines[at : at + 2] = "", f"{line} {following}"
    return lines


def _title(line: str) -> Passage | None:
    if len(line) > 200 or "|" in line or not (match := _TITLE.search(title := plain(line).lstrip("# "))):
        return None
    is_marked = line.lstrip().startswith(("#", "**")) or title.isupper()
    if title.endswith((":", ";")) or _MENTION.search(title[: match.start()]):
        return None
    if not is_marked and (title.endswith(".") or len(title[: match.start()].split()) > 4):
        return None
    kind = {"comprehensive": "pl", "other": None}.get(str(match.lastgroup), match.lastgroup)
    return Passage(title, kind, not _LOOK_ALIKE.search(title))


def _interpret(statement: Statement) -> None:
    """Finding sums is slow, so a table that could never be evidence goes without them."""
    years = {year for column in statement.columns for year in YEAR.findall(column.heading)}
    statement.is_primary &= len(years) <= 3  # a review of many years
    has_period = any(not column.doubt for column in statement.columns)
    is_headless = not statement.kind and not any(column.heading for column in statement.columns)
    if statement.is_primary and not statement.doubts and (has_period or is_headless):
        meaning.interpret(statement)
    else:
        meaning.classify(statement)
    title = _TITLE.search(statement.title or "")
    if title and title.lastgroup == "comprehensive":  # it is the P&L itself only where it starts from revenue
        statement.is_primary &= any(row.canonical == "revenue_net" for row in statement.rows)


def _fill(passage: Passage, lines: list[str], start: int, end: int) -> Passage:
    grid: dict[int, list[str]] = {}
    for number, line in enumerate([*lines[start:end], "#"], start + 1):
        if is_rule(line) or not line.strip():
            continue
        heads_a_table = number < end and is_rule(lines[number])
        if grid and ("|" not in line or heads_a_table):
            passage.parts.append(read_table(_without_outer_pipes(grid)))
            grid = {}
        if "|" in line:
            if any(cells := split_cells(line)):
                grid[number] = cells
        elif label := plain(line).lstrip("# "):
            passage.parts.append(Line(number, label))
    return passage


def _without_outer_pipes(grid: dict[int, list[str]]) -> dict[int, list[str]]:
    left = not any(cells[0] for cells in grid.values())
    right = not any(cells[-1] for cells in grid.values())
    width = max(map(len, grid.values())) - left - right
    require(width, MOST_CELLS_IN_ROW, "cells in a row")
    require(width * len(grid), MOST_CHARACTERS, "cells in a table")
    return {number: cells[left : len(cells) - right] for number, cells in grid.items()}


def _figures(text: str) -> list[Decimal]:
    written = {*_NUMBER.findall(text), *_SPACED.findall(text)}
    style = find_style(written)
    figures = (parse_figure(number, style) for number in written)
    return sorted({figure.value for figure in figures if figure and figure.value is not None})
