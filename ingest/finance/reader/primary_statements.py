"""Tells the primary statements from their look-alikes, and settles their scopes."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date

from tieout.ingest.finance.reader.company import name_key, names_in
from tieout.ingest.finance.reader.drafts import Draft
from tieout.ingest.finance.reader.titles import squeezed

_SECONDARY = re.compile(
    r"notes? (?:to|on|forming) |summar|highlights|selected |(?:five|six|ten|\d+)[- ]years?\b|pro ?forma|"
    r"analysis|discussion|schedule i\b|financial information of|guarantor|consolidating|restatement|"
    r"as (?:previously )?reported|following table|as follows|review\b(?<!limited review)|segment|appendix|"
    r"islamic banking business|non-gaap|annexure"
)
_SUMMARY = re.compile(r"summar|highlights|selected |histor(?:y|ical)|key (?:financials|figures)|(?:five|ten)[- ]years?")
_OTHER_BASIS = re.compile(
    r"non-?gaap|pro ?forma|guarantor|consolidating|as previously reported|"
    r"^\W*(?:adjusted|core|underlying) (?:results|earnings)|"
    r"^\W*as adjusted\W*$|^\W*(?:excluding|before) (?:\w+ ){1,2}(?:items|charges)\W*$|"
    r"\b(?:constant[- ]currency|managed|adjusted|comparable|core) basis|^\W*reconciliation of .*\badjusted"
)
_TRADING = re.compile(r"revenue|sales|turnover|expense|costs?\b|interest (?:income|earned)|mark-?up|premium|before")
_NEAR_PAGES = 5
_NAME_START = 4


def choose(drafts: Sequence[Draft], is_sec_filing: bool, company: str | None) -> None:
    """Leave `is_primary` on the best statement of each kind and scope. A scope that no title gives stays null."""
    for draft in drafts:
        draft.statement.is_primary = False
    able = _of_company([draft for draft in drafts if _can_be_primary(draft) and not _is_no_statement(draft)], company)
    merit = {id(draft): _merit(draft, able) for draft in able}
    able.sort(key=lambda draft: -merit[id(draft)])
    if is_sec_filing:
        able.sort(key=lambda draft: any(_is_earlier_twin(other, draft, merit) for other in drafts))
    group = _best([d for d in able if d.statement.scope == "consolidated" and merit[id(d)] > 0])
    if not group:
        unnamed = [draft for draft in able if not draft.statement.scope and merit[id(draft)] > 0]
        _mark(_best(unnamed))
        for draft in _best(unnamed):
            _doubt_rivals(draft, [other for other in unnamed if merit[id(other)] > merit[id(draft)] - 1.5])
        _mark(_best([d for d in able if d.statement.scope == "unconsolidated" and merit[id(d)] > 0]))
        return
    unnamed = [draft for draft in able if not draft.statement.scope]
    for draft in unnamed:
        if draft.statement.kind not in {d.statement.kind for d in group} and _is_among(draft, group, unnamed):
            draft.statement.scope = "consolidated"
            group.append(draft)
    _mark(group)
    single = [draft for draft in able if draft.statement.scope == "unconsolidated"]
    single += [d for d in unnamed if not d.statement.scope and _has_company(d, [*single, *unnamed], _NEAR_PAGES)]
    for draft in _best([draft for draft in single if _stands_beside(draft, group, is_sec_filing)]):
        draft.statement.scope, draft.statement.is_primary = "unconsolidated", True


def _can_be_primary(draft: Draft) -> bool:
    statement = draft.statement
    if len(statement.rows) < 4 or not any(column.period_end for column in statement.columns):
        return False
    first = statement.rows[0].label.lower()
    starts_at_profit = re.match(r"\W*(?:net |consolidated |group )*\(?(?:profit|loss|income|earnings|result)", first)
    is_oci = starts_at_profit and "comprehensive" in draft.chain.text and not re.search(r"from|on |earned", first)
    return statement.kind != "pl" or (not is_oci and bool(_TRADING.search(draft.chain.text)))


def _heading_lines(draft: Draft) -> list[str]:
    """The short lines around its title, without the headings of columns and a page's row of links."""
    block = draft.chain.tables[0].block
    lines = block.head[max(block.title_at - 2, 0) : block.title_at + 4]
    return [line.text for line in lines if len(line.text) < 80 and len(line.phrases) == 1]


def _is_no_statement(draft: Draft) -> bool:
    """It is headed as being on another basis. Or it is headed as a summary, and its title does not claim a scope."""
    lines = [
        line.lower() for line in _heading_lines(draft) if not re.search(r"(?i)\bsee\b|\bnotes?\b|governance|\.$", line)
    ]
    return any(_OTHER_BASIS.search(line) or (_SUMMARY.search(line) and not draft.statement.scope) for line in lines)


def _of_company(drafts: list[Draft], company: str | None) -> list[Draft]:
    """Where some are headed with the cover's company, those headed with another are a subsidiary's or an investee's.

    So are those headed with a name quite unlike the cover's, after a statement of their kind that is headed with none.
    """
    named = {id(draft): {name_key(name) for name in names_in(_heading_lines(draft))} for draft in drafts}
    own = name_key(company or "")
    if any(own in names for names in named.values()):
        return [draft for draft in drafts if own in named[id(draft)] or not named[id(draft)]]
    unheaded = [d.statement for d in drafts if own and not named[id(d)] and _is_complete(d) and not _is_secondary(d)]
    return [
        draft
        for draft in drafts
        if not named[id(draft)]
        or any(name[:_NAME_START] == own[:_NAME_START] for name in named[id(draft)])
        or not any(each.kind == draft.statement.kind and each.pages[0] < draft.statement.pages[0] for each in unheaded)
    ]


def _is_complete(draft: Draft) -> bool:
    return bool(draft.statement.title) and draft.chain.is_whole and draft.chain.tables[-1].block.is_closed


def _is_earlier_twin(other: Draft, draft: Draft, merit: Mapping[int, float]) -> bool:
    """A combined filing prints one set of statements for each registrant, and the first registrant's first."""
    ours, theirs = draft.statement, other.statement
    return (
        (theirs.kind, theirs.scope) == (ours.kind, ours.scope)
        and theirs.pages[0] < ours.pages[0]
        and len(theirs.rows) > len(ours.rows) / 2
        and squeezed(theirs.title or "") == squeezed(ours.title or "")
        and merit.get(id(other), -10) > max(merit[id(draft)] - 1, 0)
    )


def _is_history(draft: Draft) -> bool:
    """Whether it has four or more periods of one length."""
    lengths = Counter(column.months for column in draft.statement.columns)
    return max(lengths.values()) >= 4


def _is_secondary(draft: Draft) -> bool:
    block = draft.chain.tables[0].block
    lines = block.head[max(block.title_at - 6, 0) :] + block.page_head
    return any(title.kind == "other" for title in block.titles[-3:]) or any(
        _SECONDARY.search(line.text.lower()) and not re.search(r"(?i)accompanying|integral|see notes", line.text)
        for line in lines
    )


def _merit(draft: Draft, drafts: Sequence[Draft]) -> float:
    """Primary statements are titled, whole and long, come together, and end with a pointer to the notes."""
    statement = draft.statement
    near = [d for d in drafts if abs(d.statement.pages[0] - statement.pages[0]) <= _NEAR_PAGES and d.statement.title]
    kinds = {d.statement.kind for d in near if d.statement.scope == statement.scope} - {statement.kind}
    years = {column.period_end.year for column in statement.columns if column.period_end}
    return (
        (2 if statement.title else -3)
        + (2 if draft.chain.is_whole else -1)
        + 1.5 * len(kinds)
        + 2 * any(table.block.is_closed for table in draft.chain.tables)
        + min(len(statement.rows), 40) / 20
        + 0.5 * bool(draft.chain.tables[0].header.notes)
        - 5 * _is_secondary(draft)
        - 4 * (len(years) > 3)
        - 1.5 * _is_history(draft)
        - 2 * (_latest(draft) < max(map(_latest, near), default=date.min))
        - statement.pages[0] / 1000
    )


def _best(drafts: Sequence[Draft]) -> list[Draft]:
    """The first of each kind."""
    return list({draft.statement.kind: draft for draft in reversed(drafts)}.values())


def _mark(drafts: Sequence[Draft]) -> None:
    for draft in drafts:
        draft.statement.is_primary = True


def _doubt_rivals(draft: Draft, others: Sequence[Draft]) -> None:
    """Two sets of statements whose titles give no scope cannot be told apart."""
    ours = draft.statement
    for theirs in (other.statement for other in others if other is not draft and other.statement.kind == ours.kind):
        same_periods = [(c.period_end, c.months) for c in ours.columns] == [
            (c.period_end, c.months) for c in theirs.columns
        ]
        values = [{cell.value for row in each.rows for cell in row.cells} for each in (ours, theirs)]
        if same_periods and len(values[0] & values[1]) < 0.9 * len(values[0]):
            ours.doubts.append(f"Page {theirs.pages[0]} has another such statement, and neither names its scope.")


def _latest(draft: Draft) -> date:
    return max(column.period_end or date.min for column in draft.statement.columns)


def _distance(draft: Draft, others: Sequence[Draft]) -> int:
    """In pages, to the nearest statement of another kind."""
    page, kind = draft.statement.pages[0], draft.statement.kind
    return min((abs(p - page) for d in others if d.statement.kind != kind for p in d.statement.pages), default=10**6)


def _has_company(draft: Draft, others: Sequence[Draft], pages: int) -> bool:
    return bool(draft.statement.title) and _distance(draft, [d for d in others if d.statement.title]) <= pages


def _is_among(draft: Draft, group: Sequence[Draft], unnamed: Sequence[Draft]) -> bool:
    """Whether it is one of the group's statements, with the word left out of its title."""
    distance = _distance(draft, group)
    is_nearest = distance < _distance(draft, [d for d in unnamed if d.statement.title]) or distance <= 1
    return distance <= 4 and is_nearest and draft.chain.is_whole and not _is_secondary(draft)


def _stands_beside(draft: Draft, group: Sequence[Draft], is_sec_filing: bool) -> bool:
    """Whether it is the company's own statement. In a filing with the SEC, such tables are notes."""
    if any(draft.chain is other.chain for other in group):
        return True
    is_current = _latest(draft) >= max(map(_latest, group))
    is_named = bool(draft.statement.scope)
    is_long = is_named or (len(draft.statement.rows) >= 5 and draft.chain.is_whole and not _is_history(draft))
    return not is_sec_filing and is_current and is_long and bool(draft.statement.title) and not _is_secondary(draft)
