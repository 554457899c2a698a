"""What a report's cover says of it: the company, its symbol and country, the form and the period."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import islice
from pathlib import Path

from tieout.ingest.finance.periods import MONTH_NAMES, parse_heading
from tieout.ingest.finance.statement import Mention

Said = Iterator[tuple[str, str]]

_COVER_WITHIN_PAGES = 40
"""An annual report may bind a letter and pictures in front of its form."""
_MOST_CHARACTERS = 8000
_DATE = rf"(?:(?:{MONTH_NAMES})\.? ?\d\d? ?,? ?|\d\d?(?:st|nd|rd|th)? (?:{MONTH_NAMES}),? )\d{{4}}"
_SYMBOL = r"[A-Z]{1,5}(?:[.-][A-Z])?"
_FORM = re.compile(r"(?i)\bform ?(10 ?[-‑–] ?[KQ]|[24]0 ?[-‑–] ?F)T?\b( ?/ ?A\b)?")
_COMMISSION = re.compile(r"(?i)securities\s+and\s+exchange\s+commission")
_PERIOD = re.compile(rf"(?i)\bfor the (?:[\w-]+ ){{0,3}}(?:year|period|quarter|months|weeks) ended:? ({_DATE})")
_NAMED_YEAR = re.compile(r"(?i)\bannual report,? (20\d\d)\b(?! ?[-/–])|(?<![-/–\d])(20\d\d) annual report")
_LEGAL_FORM = re.compile(
    r"(?i)\b(?:inc|incorporated|corp|corporation|company|co|ltd|limited|plc|l\.?l\.?c|l\.?p|n\.v|s\.a|bancorp|trust)\.?$"
)
_BOILERPLATE = re.compile(
    r"(?i)commission|registrant|exchange|pursuant|period|file n|identification|jurisdiction|charter|address|"
    r"telephone|table of|state of|^(?:an?|or) |^\W*$|^[\d -]+$"
)
_END_OF_HEAD = re.compile(r"(?i)securities\s+registered|indicate\s+by\s+check")
_NO_SYMBOLS = frozenset(
    {"NYSE", "NONE", "LLC", "INC", "OTC", "OTCQX", "OTCQB", "AMEX", "CBOE", "YES", "NO", "NA", "OR"}
)
_LISTING = re.compile(rf"[(\[](?i:nasdaq|nyse)[^():\]]{{0,30}}: ?({_SYMBOL})\b")
_FOREIGN_LISTING = re.compile(r"\b(?:TSXV?|ASX|NZX|HKEX|SEHK|SGX|BMV)\b")
_NAME_BEFORE = re.compile(r"((?:(?:[A-Z\d]|[a-z][A-Z])[\w&'’.-]*,? (?:& |of )?){1,7}(?:plc )?)(?:\([^()]*\) )?$")
_RELEASE = re.compile(
    r"(?i)\b(?:reports?|announces?|delivers|today (?:announced|reported|released))\b"
    r".{0,120}\b(?:quarter|year|q[1-4]|fiscal)\b|\b(?:news|press|earnings) release\b|\btoday (?:announced|reported)\b"
)
_QUARTER = re.compile(r"(?i)\b(first|second|third|fourth)[- ]quarter|\bQ([1-4])\b")
_ORDINALS = ("first", "second", "third", "fourth")
_MARKET = re.compile(r"(?i)market\s+for\s+(?:the\s+)?(?:registrant|company|our)\S*\s+common")
_TRADED_AS = re.compile(
    rf"(?i:under the (?:\w+ )?symbol|(?:ticker|trading) symbol(?: is| ?[-–—:]))[ :“\"']+({_SYMBOL})\b"
)


def read_cover(texts: Mapping[int, str]) -> list[Mention]:
    """`texts` are the pages' by number. A form's cover is read if there is one, else the first page with text."""
    front = [(page, text[:_MOST_CHARACTERS]) for page, text in islice(texts.items(), _COVER_WITHIN_PAGES)]
    for page, text in front:
        top = _flat(text[:1200])
        if _COMMISSION.search(top) and "20549" in top and _FORM.search(top):
            return [Mention(*said, "cover", page) for said in _form(text)] + _market_symbol(texts)
    written = [(page, text) for page, text in front if text.strip()]
    is_exhibit = bool(written and re.search(r"(?i)form\s+8-k", written[0][1][:1200]))
    for page, text in written[: 8 if is_exhibit else 1]:
        flat = _flat(text)
        if _RELEASE.search(flat[:2500]) and not _COMMISSION.search(flat[:1200]) and "nnual report" not in flat[:200]:
            return [Mention(*said, "release", page) for said in _release(flat)]
    return [Mention(*said, "front", page) for page, text in written[:1] for said in _front(_flat(text))]


def _flat(text: str) -> str:
    return " ".join(text.split())


def _form(text: str) -> Said:
    flat, head = _flat(text), _END_OF_HEAD.split(text)[0]
    if form := _FORM.search(flat):
        yield "form", re.sub(r"\W+", "-", form[1].upper()) + ("/A" if form[2] else "")
    yield from _period(flat)
    if name := _registrant(head):
        yield "company", name
    if (number := re.search(r"(?<![\d-])\d\d-\d{7}(?![\d-])", head)) and number[0].strip("0-"):
        yield "tax_id", number[0]
    address = re.sub(r"(?i)washington,? d\.? ?c\.?,? 20549|new york stock", "", _flat(head))
    if form and form[1].startswith("10") and _american(address):
        yield "country", "US"
    if table := re.search(r"(?is)trading\s+symbol.*?(?=12\s*\(g\)|indicate\s+by\s+check|\Z)", text):
        for line in map(_flat, table[0].split("\n")):
            found = re.fullmatch(rf"[“\"]?({_SYMBOL})[”\"]?", line) or re.search(
                rf"(?<=[a-z\d)]) ({_SYMBOL}) (?:The )?(?:New York|Nasdaq|NASDAQ|NYSE)", line
            )
            if found and found[1] not in _NO_SYMBOLS:
                yield "symbol", found[1]


def _registrant(head: str) -> str | None:
    """The first name with a legal form, else the line over the words that explain it. A combined filing has several."""
    before, *after = re.split(r"(?i)\(\s*exact\s+name", head, maxsplit=1)
    lines = [_without_small_capitals(_flat(line)) for line in before.split("\n")]
    lines = [re.sub(r"^\d{1,3}-\d+ ", "", line) for line in lines if len(line) < 80 and not _BOILERPLATE.search(line)]
    named = [line for line in lines if _LEGAL_FORM.search(line) and " " in line]
    if named or (after and lines and not re.search(r"(?i)\d{4}|^form|^\(|^\W*(or)?\W*$", lines[-1])):
        return named[0] if named else lines[-1]
    return _registrant(after[0]) if after else None


def _without_small_capitals(name: str) -> str:
    """Small capitals part each word from its first letter: `A CME W IDGETS`."""
    mended, count = re.subn(r"\b([A-Z]) (?=[A-Z]{2})", r"\1", name)
    return mended if count > 1 else name


def _market_symbol(texts: Mapping[int, str]) -> list[Mention]:
    """Covers had no symbol before 2019. The item on the market for the shares gives it."""
    for page, text in texts.items():
        following = texts.get(page + 1, "")
        item = _MARKET.search(text) if "ymbol" in text or "ymbol" in following else None
        if item and (found := _TRADED_AS.search(_flat(f"{text[item.end() :]} {following}")[:2500])):
            return [Mention("symbol", found[1], "text", page)]
    return []


def _release(text: str) -> Said:
    yield "form", "release"
    listing = _LISTING.search(text)
    if listing:
        yield "symbol", listing[1]
        if name := _NAME_BEFORE.search(text[max(listing.start() - 120, 0) : listing.start()]):
            yield "company", re.sub(r"(?i)^.*\b(?:(?:19|20)\d\d|results|earnings),? ", "", name[1]).strip(" ,")
    if quarter := _QUARTER.search(text[:600]):
        yield "quarter", quarter[2] or str(_ORDINALS.index(quarter[1].lower()) + 1)
    lead = re.search(r"(?i)\btoday\b", text)
    end = listing.start() if listing else lead.start() if lead else 0
    if _american(text[max(end - 200, 0) : end]) and not _FOREIGN_LISTING.search(text):
        yield "country", "US"


def _front(text: str) -> Said:
    yield from _period(text[:1500])
    if year := _NAMED_YEAR.search(text[:600]):
        yield "year", year[1] or year[2]


def _period(text: str) -> Said:
    if (found := _PERIOD.search(text)) and (end := parse_heading(found[1]).period_end):
        yield "period_end", end.isoformat()


def _american(text: str) -> bool:
    return bool(_american_places().search(text))


@cache
def _american_places() -> re.Pattern[str]:
    places = tomllib.loads(Path(__file__).with_name("places.toml").read_text(encoding="utf-8"))
    names, short = ("|".join(map(re.escape, p)) for p in (places["states"] + places["cities"], places["abbreviations"]))
    return re.compile(rf"\b(?i:{names})\b|, (?:{short})(?=,? \d{{5}}\b|,? ?[-–—(]|,? (?i:{MONTH_NAMES})\b)")
