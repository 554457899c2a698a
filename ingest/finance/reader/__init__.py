"""Reads the financial statements in a report from the positions of its words.

Words make lines (`words`), and lines blocks (`blocks`). A block's figures stand in tracks (`grid`), to which its
heading gives periods (`spans`, `headings`) and its text labels (`rows`). Tables that continue one another are one
statement (`chains`, `drafts`), which the others complete (`completion`, `years`, `halves`). `choice` picks the primary
ones. `cover` lists what the report says of itself, and `currency` settles a bare sign.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from tieout.ingest.finance.limits import MOST_STATEMENTS, require
from tieout.ingest.finance.meaning import interpret
from tieout.ingest.finance.reader.blocks import find_blocks
from tieout.ingest.finance.reader.chains import find_chains
from tieout.ingest.finance.reader.company import find_company, likely_names
from tieout.ingest.finance.reader.completion import complete
from tieout.ingest.finance.reader.cover import read_cover
from tieout.ingest.finance.reader.currency import set_currencies
from tieout.ingest.finance.reader.drafts import make_drafts
from tieout.ingest.finance.reader.lines import find_lines
from tieout.ingest.finance.reader.pdf_pages import numbers_in, sheet_of
from tieout.ingest.finance.reader.primary_statements import choose
from tieout.ingest.finance.reader.sheets import Sheet, levelled
from tieout.ingest.finance.reader.split_periods import join_halves
from tieout.ingest.finance.reader.tables import read_tables
from tieout.ingest.finance.reader.titles import kinds_named
from tieout.ingest.finance.statement import Mention, Page, Report, Statement
from tieout.ingest.pages import see
from tieout.ingest.pages.ocr import Scanned
from tieout.ingest.pages.pdf import open_pdf

__all__ = ["read_pages", "read_report"]

_FRONT_PAGES = 6
_FEWEST_FIGURES = 3
_TELLTALE = re.compile(r"(?i)^(?:total assets|gross profit|profit before tax|net cash .{0,40}operating)", re.MULTILINE)
_GROUP_STATEMENT = re.compile(r"(?i)\bconsolidated\s+(?:balance\s+sheet|statements?\s+of|income\s+statement)")
_ANNUAL = re.compile(r"(?i)annual\s+(?:financial\s+)?report|form\s+10-k")
_WHOLE_YEAR = re.compile(r"(?i)(?:profit|loss)\)?\s+for\s+the\s+(?:financial\s+)?year")
_INTERIM = re.compile(
    r"(?i)quarterly report|interim (?:report|financial|results)|half[- ]?year|form\s+10-q|months\s+ended"
)


def read_report(path: Path) -> list[Report]:
    """One record: each page's state and figures, and the statements. Only pages that may hold one are laid out."""
    report, texts, sheets = Report(), {}, {}
    with open_pdf(path) as document:
        for number, page in enumerate(map(see, document.pages()), 1):
            text = texts[number] = page.rough_text
            found = Page(number, page.text_layer, numbers_in(text), kinds_named(text))
            follows = any(earlier.titles and earlier.number in sheets for earlier in report.pages[-2:])
            is_wanted = (found.titles and len(found.figures) >= _FEWEST_FIGURES) or (follows and number - 1 in sheets)
            if is_wanted and found.text_layer in ("sound", "scanned"):
                sheets[number] = sheet_of(page, found)
            report.pages.append(found)
        report.mentions = read_cover(texts)
        report.statements = _read(sheets.values(), texts, report.mentions)
        if len({statement.kind for statement in report.statements if statement.is_primary}) < 3:
            for found in report.pages:
                if found.number not in sheets and found.text_layer == "sound" and _TELLTALE.search(texts[found.number]):
                    sheets[found.number] = sheet_of(see(document[found.number - 1]), found)
            report.statements = _read([sheets[number] for number in sorted(sheets)], texts, report.mentions)
    _name_only_scope(report, texts)
    return [_finished(report, texts)]


def read_pages(pages: Mapping[int, Scanned]) -> Report:
    """The statements in OCR's words, by page number. A scope that the pages do not name stays null."""
    sheets = [levelled(Sheet(number, *pages[number])) for number in sorted(pages)]
    texts = {
        sheet.number: "\n".join(
            word.text for line in find_lines(sheet.words) for word in sorted([*line.phrases, *line.figures])
        )
        for sheet in sheets
    }
    found = [Page(number, "scanned", numbers_in(text), kinds_named(text)) for number, text in texts.items()]
    return _finished(Report(found, _read(sheets, texts, [])), texts)


def _read(sheets: Iterable[Sheet], texts: dict[int, str], cover: Sequence[Mention]) -> list[Statement]:
    tables = read_tables(block for sheet in sheets for block in find_blocks(sheet))
    drafts = [draft for chain in find_chains(tables) for draft in make_drafts(chain)]
    require(len(drafts), MOST_STATEMENTS, "statements and tables like them")
    said = {mention.topic: mention.value for mention in cover}
    form = said.get("form")
    is_annual = (
        _is_annual(texts, {table.page for table in tables}) if form in (None, "release") else "Q" not in str(form)
    )
    complete(drafts, is_annual, texts)
    drafts = join_halves(drafts)
    is_american = "country" in said or any("EXCHANGE COMMISSION" in text and "20549" in text for text in texts.values())
    choose(drafts, is_american or form not in (None, "release"), said.get("company"))
    set_currencies(drafts, texts, said.get("country"))
    return [draft.statement for draft in drafts if draft.statement.title or draft.statement.is_primary]


def _is_annual(texts: Mapping[int, str], table_pages: Iterable[int]) -> bool:
    """Whether the cover or the statements speak of a year, and neither of a shorter period."""
    front = " ".join(list(texts.values())[:_FRONT_PAGES])
    tables = " ".join(texts[page] for page in table_pages)
    if _INTERIM.search(front):
        return False
    return bool(_ANNUAL.search(front) or (_WHOLE_YEAR.search(tables) and not _INTERIM.search(tables)))


def _name_only_scope(report: Report, texts: Mapping[int, str]) -> None:
    """A filing's only set of statements is `consolidated`, unless the group's may be on pages that were not read.

    A set takes at least three pages in a row. Fewer without text are pictures or dividers.
    """
    primaries = [statement for statement in report.statements if statement.is_primary]
    if any(statement.scope == "consolidated" for statement in primaries):
        return
    is_legible = "xxx" not in "".join("." if page.text_layer == "sound" else "x" for page in report.pages)
    has_group = any(s.scope == "consolidated" and len(s.rows) >= 10 for s in report.statements) or (
        not is_legible and any(map(_GROUP_STATEMENT.search, texts.values()))
    )
    is_only_set = len({statement.scope for statement in primaries}) == 1 and is_legible and not has_group
    for statement in primaries:
        if has_group and not statement.scope:
            statement.doubts.append("Its title gives no scope, and the report speaks of consolidated statements.")
        if is_only_set or not statement.scope:
            statement.scope = "consolidated"


def _finished(report: Report, texts: Mapping[int, str]) -> Report:
    own = sorted({page for statement in report.statements if statement.is_primary for page in statement.pages})
    report.company = find_company([texts[page] for page in own], [text[:600] + text[-300:] for text in texts.values()])
    if report.company:
        report.mentions.append(Mention("company", report.company, "statements"))
    elif not any(mention.topic == "company" for mention in report.mentions):
        report.mentions += [Mention("company", name, "text") for name in likely_names(texts.values())]
    for statement in report.statements:
        interpret(statement)
    return report
