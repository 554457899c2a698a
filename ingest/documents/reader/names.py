"""Identifiers, names and the parts of addresses in a cell, each with what its shape says that it is."""

import re
from collections.abc import Iterator
from functools import lru_cache

from tieout.ingest.documents.reader.found import Found
from tieout.ingest.documents.reader.layout import Cell
from tieout.ingest.documents.terms import terms

PARTIES = ("consignee", "seller", "buyer")
_LEGAL_FORMS = (
    r"inc|incorporated|corp|corporation|company|co|ltd|limited|l\.?l\.?c|l\.?l\.?p|l\.?p|plc|gmbh|ag|kg|a\.g|e\.v|sarl"
    r"|s\.?a\.?s?|s\.?r\.?l|s\.?p\.?a|s\.?l|b\.?v|n\.?v|n\.a|oy|ab|a/s|kft|zrt|ltda|pty|pte|bhd|s/b|trading|enterprise"
)
COMPANY = re.compile(
    rf"(?i:[ ,](?:{_LEGAL_FORMS}))\b(?! \d{{4,5}}\b| [A-Z]\d[A-Z])\.?|株式会社|有限会社|有限公司|בע\"מ"
)
STREET = re.compile(
    r"(?i)(?:stra(?:ß|ss)e|str\.|weg|platz|allee|gasse|straat|laan) ?\d|\d.* (?:street|st|avenue|ave|road|rd|drive|dr"
    r"|lane|ln|boulevard|blvd|court|ct|way|place|suite|parkway)\b|\b(?:rue|chemin|avenue|boulevard|calle|avenida|rua|via"
    r"|jalan|jln|utca|p\.? ?o\.? box|lot)\b.*\d|^\d+\w?,? (?:rue|chemin|avenue|boulevard|allée|place|jalan)\b"
)
_TOWNS = (
    re.compile(r"(?:[A-Z]{1,2}[- ])?(?P<code>\d{4,5}(?: [A-Z]{2}(?= ))?) (?P<city>[^\W\d_a-z][^\d,:]{2,30})(?:,.*)?"),
    re.compile(r"(?:.*, )?(?P<city>[A-Z][^\d,:]{2,30}?),? [A-Z]{2,3},? (?P<code>\d{4,5}(?:-\d{4})?)"),
    re.compile(r"(?P<city>[A-Z][^\d,:]{2,30}), [A-Z][a-z]+(?: [A-Z][a-z]+)? (?P<code>\d{5}(?:-\d{4})?)"),
    re.compile(r"(?P<city>[A-Z][^\d,:]{2,30}?),? [A-Z]{2},? (?P<code>[A-Z]\d[A-Z] ?\d[A-Z]\d)"),
    re.compile(r"(?:.*, )?(?P<city>[A-Z][^\d,:]{2,30}?),? (?P<code>[A-Z]{1,2}\d\w? \d[A-Z]{2})"),
)
_SHAPES = {
    "iban account number": re.compile(r"\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}(?: ?[A-Z\d]{1,3})?\b"),
    "tax number": re.compile(r"\b(?:ATU|BE|DE|DK|ES|FI|FR|GB|HU|IE|IT|LU|NL|PL|PT|SE|CZ)[\dA-Z]\d{7,11}(?:B\d\d)?\b"),
    "email": re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+"),
    "number": re.compile(
        r"(?<![\w.,/-])(?=[A-Za-z/_-]*\d)[A-Za-z\d]+(?:[-/_][A-Za-z\d]+|\.\d{3}(?=[.-]\d))*(?![\w]|[.,]\d)"
    ),
}
_CAPITALS = re.compile(
    r"(?<![\w’'])(?:(?i:bank of ))?[^\W\d_a-z][\w’'&.-]*"
    r"(?:(?<![a-z]{4}\.)(?:,(?= (?i:inc|l\.?l?\.?[cp]|ltd|n\.a)\b))? (?:& )?[^\W\d_a-z][\w’'&.-]*)*"
)
_STARTERS = re.compile(
    "(?i)(?:the |this )?(?:state|commonwealth|republic|province|kingdom|agreement|the|this|in|if|any|each)"
)
_SMALL_WORD = re.compile(r"(?<!BANK )\b(?:THE|OF|AND|OR|TO|IN|BY|BE|ANY|SHALL|THIS|WITH|WITHOUT|AS)\b(?= [A-Z]{2})")
_PARTS = re.compile(r"(?:(?! [-–|●•·] ).)+")
_AFTER_LABEL = re.compile(r"(?:^|[:=](?!\d\d\b)|(?<=\d):(?= )) *((?:[^:=]|(?<=\d):(?=\d))+)$")


def find_codes(text: str) -> list[Found]:
    """Words with a digit, and identifiers of a known shape."""
    found: list[Found] = []
    for form, pattern in _SHAPES.items():
        for match in pattern.finditer(text):
            if len(match[0]) > 2 and not any(other.overlaps(*match.span()) for other in found):
                found.append(Found("code", *match.span(), form=form))
    return found


def find_texts(cell: Cell) -> Iterator[Found]:
    """In a sentence, each run of capitalised words. Otherwise the cell, or what follows its label, and its parts."""
    text = cell.text
    if text.lower() in ("n/a", "n.a."):
        return
    parts = [part for part in _PARTS.finditer(text) if part[0].strip()]
    if any(find_town(part[0].strip(" -–|●•·")) for part in parts[1:]):
        for part in parts:
            start = part.end() - len(part[0].lstrip(" -–|●•·"))
            yield from _phrase(text[start : part.end()], start, "")
    elif cell.is_prose:
        for match in _CAPITALS.finditer(_SMALL_WORD.sub(lambda small: small[0].lower(), text)):
            if not _STARTERS.fullmatch(match[0]) and (match.start() or " " in match[0] or cell.above):
                yield Found("text", *match.span(), form="company name" if COMPANY.search(match[0]) else "")
    elif value := _AFTER_LABEL.search(text):
        yield from _phrase(value[1], value.start(1), _by_position(cell))
    if not cell.is_prose and re.search("[:=]", text) and len(cell.line.amounts) > 1:  # in a row, a colon is no label's
        yield Found("text", 0, len(text))


@lru_cache(maxsize=4096)
def find_town(text: str) -> re.Match[str] | None:
    """A postcode and a city."""
    return next(filter(None, (pattern.fullmatch(text) for pattern in _TOWNS)), None)


def _phrase(text: str, start: int, by_position: str) -> Iterator[Found]:
    town = find_town(text)
    if COMPANY.search(text):
        form = "company name"
    else:
        form = "street address" if STREET.search(text) else "" if town else by_position
    yield Found("text", start, start + len(text), form=form)
    if town:
        yield Found("code", start + town.start("code"), start + town.end("code"), form="postcode")
        yield Found("text", start + town.start("city"), start + town.end("city"), form="city")


def _by_position(cell: Cell) -> str:
    """In an address, the street is above the town, and the name is above the street."""
    if not cell.has_words and re.search(r"\d", cell.text):
        return ""
    if is_street(cell):
        return "street address"
    above = cell.above
    is_first = not (above and (COMPANY.search(above.text) or (_leads_to_street(above) and _may_be_name(above))))
    return "name" if is_first and _leads_to_street(cell) else ""


@lru_cache(maxsize=64)
def is_street(cell: Cell) -> bool:
    """By its words, or by the town below it."""
    is_over_town = cell.has_words and re.search(r"\d", cell.text) and cell.next_down and find_town(cell.next_down.text)
    return bool(STREET.search(cell.text) or (is_over_town and not find_town(cell.text)))


def is_named_address(cell: Cell) -> bool:
    """Whether it is a name over a street, with no company's between them."""
    return (
        _may_be_name(cell) and _leads_to_street(cell) and not (cell.next_down and COMPANY.search(cell.next_down.text))
    )


def _leads_to_street(cell: Cell, within: int = 3) -> bool:
    below = cell.next_down
    if not below or not within or re.search(r"\d", cell.text):
        return False
    return is_street(below) or (below is cell.below and _leads_to_street(below, within - 1))


def _may_be_name(cell: Cell) -> bool:
    """A heading or a form of address is none."""
    return len(cell.words) > 1 and not cell.text.endswith(":") and not {*PARTIES, "address"} & set(terms(cell.text))
