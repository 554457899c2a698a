"""The JSON files beside the extractions: the page manifest, tickers, allowlists and the user's own names."""

import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from tieout.engine.errors import InputError
from tieout.ingest.finance.limits import MOST_LISTED_PAGES, require
from tieout.ingest.finance.periods import parse_heading
from tieout.ingest.text import read_json

_KINDS = {"pl": "pl", "profitloss": "pl", "bs": "bs", "balancesheet": "bs", "cf": "cf", "cashflow": "cf"}
_SCOPES = ("consolidated", "unconsolidated")
_PERIOD_KEY = re.compile(r"(?:annual_[0-9]{4}|quarterly_[0-9]{4}-[0-9]{2}-[0-9]{2})(?:~[a-z0-9]+)?")


@dataclass(slots=True)
class Listing:
    """The pages of one statement. The list is empty where the manifest says that there are none."""

    ticker: str
    period_key: str
    scope: str
    statement: str
    pages: list[int]


@dataclass(slots=True)
class Ticker:
    """One company."""

    ticker: str
    company: str | None
    industry: str | None
    fiscal_period: str | None
    """As written: `06-30`."""
    year_end_month: int | None
    """A 52/53-week year that ends in a month's first week counts for the month before."""


@dataclass(slots=True)
class Allowance:
    """One allowlist entry. It has a `fiscal_year`, or for a balance sheet a `period`."""

    ticker: str
    scope: str | None
    """Null where the entry names none."""
    fiscal_year: int | None
    period: str | None
    """A period key or an ISO date."""
    period_end: date | None
    """The date in `period`, where it has one."""
    reason: str | None


@dataclass(slots=True)
class SchemaName:
    """One of the user's own canonical names."""

    company_type: str
    """`CORPORATE`, `BANK` or `INSURANCE`."""
    statement: str
    canonical: str


def read_manifest(path: Path) -> list[Listing]:
    """`{ticker: {period key: {scope: {PL|BS|CF: [pages]}}}}`. Keys that hold no object, such as a date, are remarks."""
    listings = []
    for ticker, filings in _objects(_object(read_json(path), "ticker")):
        for key, scopes in _objects(filings):
            if not _PERIOD_KEY.fullmatch(key.lower()):
                raise InputError(f"{ticker} has the period '{key}', not annual_YYYY or quarterly_YYYY-MM-DD")
            one_set = any(_fold(name) in _KINDS for name in scopes)
            for scope, kinds in [("consolidated", scopes)] if one_set else _objects(scopes):
                listings += [
                    Listing(ticker, key.lower(), _scope(scope), _KINDS[_fold(kind)], _pages(pages, f"{ticker} {key}"))
                    for kind, pages in kinds.items()
                    if _fold(kind) in _KINDS
                ]
    return listings


def read_tickers(path: Path) -> list[Ticker]:
    """A list of objects with `Symbol`, `Company Name`, `Industry` and `fiscal_period`, or such objects by symbol."""
    value = read_json(path)
    if isinstance(value, dict) and (by_symbol := list(_objects(value))):
        value = [{"symbol": symbol, **entry} for symbol, entry in by_symbol]
    tickers = []
    for ticker, entry in _entries(value, "tickers"):
        period = entry.get("fiscalperiod")
        month = _year_end_month(period, ticker) if period else None
        company = entry.get("companyname") or entry.get("company") or entry.get("name")
        tickers.append(Ticker(ticker, company, entry.get("industry"), period, month))
    return tickers


def read_allowlist(path: Path) -> list[Allowance]:
    """`{"allowlist": [{"ticker", "fiscal_year" or "period", "consolidation", "reason"}]}`."""
    allowances = []
    for ticker, entry in _entries(read_json(path), "allowlist"):
        year = re.fullmatch(r"(?:FY ?)?([0-9]{4})(?:\.0)?", entry.get("fiscalyear", ""), re.I)
        period = entry.get("period", "").lower() or None
        column = parse_heading(period or "")
        end = column.period_end if column.has_day else None
        if end and not _PERIOD_KEY.fullmatch(period or ""):
            period = end.isoformat()
        if not (year or end or _PERIOD_KEY.fullmatch(period or "")):
            raise InputError(f"the entry for {ticker} has no fiscal_year such as 2024, or period such as 2024-06-30")
        scope = entry.get("consolidation") or entry.get("scope")
        allowances.append(
            Allowance(ticker, scope and _scope(scope), int(year[1]) if year else None, period, end, entry.get("reason"))
        )
    return allowances


def read_schema(path: Path) -> list[SchemaName]:
    """`{CORPORATE|BANK|INSURANCE: {profit_loss|balance_sheet|cash_flow: [names]}}`."""
    found = []
    for company_type, kinds in _objects(_object(read_json(path), "type of company")):
        for kind, names in kinds.items():
            if _fold(kind) not in _KINDS or names is None:
                continue
            if not isinstance(names, list | dict) or not all(isinstance(name, str) for name in names):
                raise InputError(f"{company_type} {kind} is {_excerpt(names)}, not a list of names")
            found += [SchemaName(company_type.upper(), _KINDS[_fold(kind)], name.strip().lower()) for name in names]
    return found


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).split())


def _fold(key: str) -> str:
    return "".join(filter(str.isalnum, key)).lower()


def _excerpt(value: Any) -> str:
    written = json.dumps(value, ensure_ascii=False)
    return written if len(written) <= 60 else written[:59] + "…"


def _object(value: Any, key: str) -> dict[str, Any]:
    if not isinstance(value, dict) or (value and not any(isinstance(item, dict) for item in value.values())):
        raise InputError(f"it holds {_excerpt(value)}, not an object for each {key}")
    return value


def _objects(value: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    return ((_tidy(key), item) for key, item in value.items() if isinstance(item, dict) and not key.startswith("_"))


def _entries(value: Any, name: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each entry's ticker, and its values as text under folded keys."""
    if isinstance(value, dict):
        value = next((item for key, item in value.items() if _fold(key) == name), value) or []
    if not isinstance(value, list):
        raise InputError(f'it holds {_excerpt(value)}, not a list or {{"{name}": [...]}}')
    for number, item in enumerate(value, 1):
        pairs = item.items() if isinstance(item, dict) else [("ticker", item)] if isinstance(item, str) else []
        entry = {_fold(key): text for key, part in pairs if part is not None and (text := _tidy(str(part)))}
        if not (ticker := entry.get("ticker") or entry.get("symbol")):
            raise InputError(f"entry {number} names no ticker: {_excerpt(item)}")
        yield ticker, entry


def _scope(text: str) -> str:
    if _fold(text) not in _SCOPES:
        raise InputError(f"the scope '{text[:40]}' is neither consolidated nor unconsolidated")
    return _fold(text)


def _pages(value: Any, where: str) -> list[int]:
    pages: set[int] = set()
    for item in value if isinstance(value, list) else re.findall(r"[^,;]+", "" if value is None else str(value)):
        match = re.fullmatch(r"([0-9]{1,5})(?:\.0)?(?: ?- ?([0-9]{1,5}))?", str(item).strip())
        if not match or not 0 < int(match[1]) <= int(match[2] or match[1]):
            raise InputError(f"{where} lists the page {_excerpt(item)}, but pages are whole numbers from 1")
        pages.update(range(int(match[1]), int(match[2] or match[1]) + 1))
        require(len(pages), MOST_LISTED_PAGES, f"pages for one statement of {where}")
    return sorted(pages)


def _year_end_month(text: str, ticker: str) -> int:
    written = f"{text}-28" if text.isdigit() else text
    column = parse_heading(written)
    if not column.period_end or not re.search(r"[0-9]{4}", written):
        column = parse_heading(f"{written}-2000", day_first=False)
    if not column.period_end:
        raise InputError(f"{ticker} has the fiscal_period '{text[:40]}', not a month and day such as 06-30")
    return (column.period_end.month - 1 - (column.period_end.day <= 7)) % 12 + 1
