"""Single answers, as a chat gives them: a company, an item, a period, and a value such as "$1.58 billion"."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

from tieout.engine.errors import InputError
from tieout.ingest.finance.figures import parse_figure
from tieout.ingest.finance.grids import csv_grid
from tieout.ingest.finance.limits import MOST_CLAIMS, require
from tieout.ingest.finance.markdown_text import cell_text
from tieout.ingest.finance.periods import parse_loose_heading
from tieout.ingest.finance.units import parse_caption
from tieout.ingest.text import parse_json, parse_json_lines, read_text

SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv")

_KEYS = {
    "company": ("company", "ticker", "symbol", "companyname"),
    "item": ("item", "metric", "lineitem"),
    "period": ("period", "fiscalyear", "year", "date", "periodend"),
    "value": ("value", "amount", "answer"),
    "unit": ("unit", "units", "scale"),
    "currency": ("currency",),
    "scope": ("scope",),
    "id": ("id",),
}
_SCALES = {"k": 3, "thousand": 3, "lakh": 5, "m": 6, "mm": 6, "mn": 6, "million": 6, "cr": 7, "crore": 7}
_SCALES |= {"b": 9, "bn": 9, "billion": 9, "t": 12, "tn": 12, "trillion": 12, "p": -2, "pence": -2, "c": -2, "cent": -2}
_NUMBER = re.compile(r"\.?\d(?:[\d.,' ]*\d)?")
_FILLER = {
    "about",
    "approximately",
    "approx",
    "roughly",
    "around",
    "per",
    "share",
    "shares",
    "a",
    "in",
    "units",
    "unit",
}
_FILLER |= {"us", "u", "s", "rs", "dollar", "dollars"}


@dataclass
class Claim:
    """One line of a file of claims, or one call. The first fields are as they were written."""

    line: int
    id: str | None = None
    company: str | None = None
    item: str | None = None
    period: str | None = None
    value: str | None = None
    scope: str = "consolidated"
    period_end: date | None = None
    has_day: bool = False
    fiscal_year: int | None = None
    quarter: int | None = None
    months: int | None = None
    amount: Decimal | None = None
    """In whole units."""
    half_unit: Decimal | None = None
    """Half of its last digit, in whole units."""
    has_scale: bool = False
    currency: str | None = None
    """An ISO code, or `$` for any dollar."""
    not_understood: str | None = None
    failure: str | None = None
    """Why the line is not a claim."""


def read_claims(path: Path) -> list[Claim]:
    """One bad line costs only itself."""
    text = read_text(path)
    entries = list(_csv_entries(text) if path.suffix.lower() == ".csv" else _json_entries(text))
    require(len(entries), MOST_CLAIMS, "claims")
    if not entries:
        raise InputError("it has no claims")
    return [
        Claim(line, failure=entry) if isinstance(entry, str) else parse_claim(entry, line) for line, entry in entries
    ]


def _json_entries(text: str) -> Iterator[tuple[int, dict[str, Any] | str]]:
    with suppress(InputError):
        whole = parse_json(text)
        whole = whole.get("claims", [whole]) if isinstance(whole, dict) else whole
        if isinstance(whole, list):
            yield from enumerate((each if isinstance(each, dict) else "it is not a JSON object" for each in whole), 1)
            return
    for data, number, problem in parse_json_lines(text):
        yield number or 1, problem or (data if isinstance(data, dict) else "it is not a JSON object")


def _csv_entries(text: str) -> Iterator[tuple[int, dict[str, Any] | str]]:
    header: list[str] = []
    for number, cells in enumerate(csv_grid(text), 1):
        if not header:
            header = cells if set(map(_letters, cells)) & set(_KEYS["item"]) else []
        elif any(cells[len(header) :]):
            yield number, "it has more cells than there are headings"
        elif any(cells):
            yield number, dict(zip(header, cells, strict=False))


def _letters(key: str) -> str:
    return re.sub(r"[^a-z]", "", key.lower())


def parse_claim(entry: dict[str, Any], line: int = 1) -> Claim:
    """With its period and its value in terms that SQL can compare."""
    given = {_letters(key): cell_text(value)[:300] for key, value in entry.items()}
    said = {name: next((given[key] for key in keys if given.get(key)), "") for name, keys in _KEYS.items()}
    value = " ".join(filter(None, (said["currency"], said["value"], said["unit"])))
    claim = Claim(line, said["id"] or None, said["company"], said["item"], said["period"], value)
    if missing := [name for name in ("company", "item", "period", "value") if not said[name]]:
        claim.failure = f"it has no {' and no '.join(missing)}"
        return claim
    if re.search(r"(?i)unconsolidated|standalone|parent|company", said["scope"]):
        claim.scope = "unconsolidated"
    quarter = given.get("quarter", "")
    column = parse_loose_heading(f"{'Q' * quarter.isdigit()}{quarter} {said['period']}".strip())
    claim.period_end, claim.has_day = column.period_end, column.has_day
    claim.months, claim.fiscal_year, claim.quarter = column.months, column.year, column.quarter
    if column.doubt or re.search(r"(?i)\b(h2|2h|second half|ttm|ltm|trailing|calendar|cy)(?![a-z])", said["period"]):
        claim.not_understood = f'the period "{claim.period}" is none such as FY2024, Q3 2024 or 9M Sep 2024'
    elif not _read_value(claim, value):
        claim.not_understood = f'the value "{value}" is not one amount, such as $1.58 billion'
    return claim


def _read_value(claim: Claim, text: str) -> bool:
    if len(numbers := _NUMBER.findall(text)) != 1 or "%" in text:
        return False
    figure = parse_figure(numbers[0], "point" if re.fullmatch(r"\d+\.\d+", numbers[0]) else None)
    if not figure or figure.value is None or figure.doubt:
        return False
    before, _, after = text.lower().partition(numbers[0])
    words = [word if word in _FILLER else word.removesuffix("s") for word in re.findall(r"[^\W\d_]+", after)]
    powers = {_SCALES[word] for word in words if word in _SCALES}
    rest = [word for word in [*re.findall(r"[^\W\d_]+", before), *words] if word not in {*_SCALES, *_FILLER}]
    is_negative = bool(re.search(r"[-−–(]|negative|minus|loss", before) or re.search("loss|outflow", after))
    rest = [word for word in rest if word not in ("negative", "minus", "loss", "los", "of", "outflow", "net")]
    caption = parse_caption(f"{before} {after}")
    if len(powers) > 1 or (rest and not caption.currency and not re.search("rupee", after)) or len(rest) > 2:
        return False
    power = powers.pop() if powers else 0
    if abs(amount := figure.value.scaleb(power)) >= 10**18:
        return False
    claim.amount, claim.has_scale = -amount if is_negative else amount, power != 0
    claim.half_unit = Decimal("0.5").scaleb(power - figure.decimals)
    claim.currency = caption.currency or ("$" if caption.has_dollars else None)
    return True
