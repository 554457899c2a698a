"""Joins the tables that continue one another, on a page or across pages."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tieout.ingest.finance.meaning import kind_of
from tieout.ingest.finance.reader.blocks import has_prose
from tieout.ingest.finance.reader.tables import Table
from tieout.ingest.finance.reader.titles import squeezed
from tieout.ingest.finance.units import currency_word, parse_caption

_NEEDS = {
    "pl": (r"revenue|sales|turnover|income|expense|cost", r"profit|loss|net income|earnings|return|surplus"),
    "bs": (
        r"cash|bank balance|receivable|debtors",
        r"payable|creditors|liabilit",
        r"capital|stock|retained|deficit|reserve",
    ),
    "cf": (r"operati", r"(?:cash|balance).*\b(?:end|beginning|start|at|as of)\b|closing|opening|ending"),
}
_EQUITY = re.compile(r"equity|share capital|retained|accumulated|shareholders|stockholders|unappropriated|represented")
_OWN_MEASURES = re.compile(r"(?i)non-?gaap|free cash flow|adjusted (?:ebit|earnings|net|operating|diluted)")
_APPENDIX = re.compile(r"supplement|non-?cash|reconcil|per (?:\w+ )?share|cash paid|attributable|analysis of")


@dataclass(slots=True)
class Chain:
    """The tables of one statement."""

    kind: str | None
    tables: list[Table]

    @property
    def text(self) -> str:
        """Its sections and labels, one row to a line."""
        return "\n".join(_text(table) for table in self.tables)

    @property
    def is_whole(self) -> bool:
        """Whether it has the sorts of row that its kind starts and ends with."""
        text = self.text
        if self.kind == "bs" and not (_EQUITY.search(text) and re.search(r"assets", text)):
            return False
        return self.kind is not None and all(re.search(pattern, text) for pattern in _NEEDS[self.kind])


def find_chains(tables: Sequence[Table]) -> list[Chain]:
    """`tables` are in reading order."""
    chains: list[Chain] = []
    for table in tables:
        if chains and _continues(chains[-1], table):
            chains[-1].tables.append(table)
        elif not table.block.title and len(table.entries) < 3:
            continue
        elif title := table.block.title:
            chains.append(Chain(None if title.kind == "other" else title.kind, [table]))
        else:
            chains.append(Chain(kind_of(None, table.labels) if table.header.is_dated else None, [table]))
    return [chain for chain in chains if chain.kind]


def _continues(chain: Chain, table: Table) -> bool:
    first, last, title = chain.tables[0], chain.tables[-1], table.block.title
    if not chain.kind or table.page - last.page > 1 or not _same_columns(first, table):
        return False
    if (table.scope and first.scope and table.scope != first.scope) or _starts_again(chain, table):
        return False
    if title:
        named = first.block.title
        if title.kind != chain.kind or (chain.kind == "pl" and named and _is_oci(title.text) != _is_oci(named.text)):
            return False
        is_next_page = bool(named and table.page > last.page and squeezed(title.text) == squeezed(named.text))
        return title.is_continued or is_next_page or not chain.is_whole or _is_appendix(table)
    if has_prose(table.block.head):
        return False
    if not chain.is_whole:
        return table.page > last.page or not last.block.is_closed
    if _is_other_table(table):
        return False
    if last.block.is_closed:
        return chain.kind == "cf" and (
            _is_appendix(table) if table.page == last.page else "financing" not in chain.text
        )
    return (chain.kind != "bs" and _is_appendix(table)) or not table.header.is_dated or _lacks_end(chain)


def _lacks_end(chain: Chain) -> bool:
    """A page may break before a statement's last total."""
    ends = {"bs": r"total.*(?:liabilities|equity)|net assets", "cf": r"\bend|closing", "pl": r"per (?:\w+ )?share"}
    return not re.search(
        ends[chain.kind or "pl"], "\n".join(chain.text.split("\n")[-12 if chain.kind != "bs" else -1 :])
    )


def _same_columns(first: Table, other: Table) -> bool:
    ours, theirs = first.header.headings, other.header.headings
    if len(ours) != len(theirs):
        return False
    return not other.header.is_dated or all(
        (a.year or (a.column.period_end and a.column.period_end.year))
        == (b.year or (b.column.period_end and b.column.period_end.year))
        and (not a.column.period_end or not b.column.period_end or a.column.period_end == b.column.period_end)
        and (not a.column.months or not b.column.months or a.column.months == b.column.months)
        and (not a.scope or not b.scope or a.scope == b.scope)
        for a, b in zip(ours, theirs, strict=True)
    )


def _starts_again(chain: Chain, table: Table) -> bool:
    known = {squeezed(label) for part in chain.tables for label in part.labels}
    labels = [squeezed(label) for label in table.labels if label]
    return len(labels) > 5 and sum(label in known for label in labels) > 0.6 * len(labels)


def _is_oci(title: str) -> bool:
    return bool(re.search(r"of(?:other|total)?comprehensive|comprehensiveincomestatement", squeezed(title)))


def _is_other_table(table: Table) -> bool:
    """It is of the company's own measures, or its columns are headed by words that are no period and no unit."""
    words = [text for heading in table.header.headings for text in heading.texts if not _is_unit(text)]
    return bool(_OWN_MEASURES.search(" ".join(line.text for line in table.block.head[-8:]))) or (
        not table.header.is_dated and len(" ".join(words).split()) > 3 * len(table.header.headings)
    )


def _is_unit(text: str) -> bool:
    return bool(currency_word(text) or parse_caption(text).scale)


def _is_appendix(table: Table) -> bool:
    start = [line.text for line in table.block.head[-6:]] + table.labels[:1]
    return bool(_APPENDIX.search(re.sub(r"except.*", "", "\n".join(start).lower())))


def _text(table: Table) -> str:
    return "\n".join(f"{entry.section or ''}: {entry.text}".lower() for entry in table.entries)
