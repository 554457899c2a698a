"""Amounts, durations and currencies in a text."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from tieout.ingest.documents.reader.found import Found
from tieout.ingest.documents.reader.spellings import SCALES, Spellings
from tieout.ingest.documents.units import UNIT

_SIGNS = {"€": "EUR", "£": "GBP", "₪": "ILS", "₹": "INR", "₩": "KRW", "円": "JPY", "R$": "BRL", "US$": "USD"}
_SIGNS |= {
    "RM": "MYR",
    "NT$": "TWD",
    "zł": "PLN",
    "Ft": "HUF",
    "Euro": "EUR",
    "Euros": "EUR",
    "euros": "EUR",
    "C$": "CAD",
    "A$": "AUD",
    'ש"ח': "ILS",
    "Rp": "IDR",
}
_SIGNS["%"] = "%"
_SHARED_SIGNS = {"$": "USD CAD AUD NZD SGD HKD MXN TWD ARS CLP COP", "¥": "JPY CNY", "元": "CNY TWD"}
_MONEY = r"(?:[$€£¥₪₹₩]|R\$|RM|Rp\.?|Rs\.?|[A-Z]{3})"
_NUMBER = re.compile(
    r"\d{1,3}(?: \d{3})+,\d+|(?<![^ ])\d{1,3}(?: \d{3})+(?= ?(?:€|Ft|zł|kr|[Ee]uros?\b|EUR|CHF|$))"
    r"|\d+(?:[.,'’]\d+)*|(?<![\w.])\.\d+"
)
_MINUS = re.compile(rf"(?:(?<![\w%)'\"]) ?(?<!\d )[-−–]|^[-−–] |[−▲△] ?)(?:{_MONEY} ?)?$|{_MONEY} ?[-−–]$")
_SIDE = re.compile(rf"(?: ?{_MONEY})? ?(?:(?P<credit>CR|Cr|H|in credit)|DR|Dr|DB|S|OD|in debit|overdrawn)\.?$")
_BOUND_BEFORE = re.compile(r"(?i)(?:(?P<maximum>[<≤]=?|up to|under)|(?P<minimum>[>≥]=?|\bover)) ?$")
_BOUND_AFTER = re.compile(
    rf"(?i)(?: ?(?:{UNIT}))? ?\(?(?:(?P<maximum>max)|(?P<minimum>min\.)|(?P<typical>typ))(?![a-z])"
)
_IN_CODE = re.compile(r"[A-Za-z]-?$(?<![ \d][x×X])(?<!\bRM)(?<!\bRp)")
_SCALE = re.compile(
    rf" ?({'|'.join(name for name in SCALES if name not in ('000', 'm', 'k'))})(?:s|en)?(?![a-z])", re.I
)
_PERIODS = {"day": (1, "day"), "week": (7, "day"), "month": (1, "month"), "year": (12, "month")}
_PERIODS |= {"anniversar": (12, "month"), "jahr": (12, "month"), "monat": (1, "month"), "tag": (1, "day")}
_PERIODS |= {"jour": (1, "day"), "día": (1, "day"), "mois": (1, "month"), "mes": (1, "month"), "año": (12, "month")}
_PER_YEAR = {"hour": 0, "day": 0, "week": 52, "month": 12, "quarter": 4, "year": 1}
_PER = re.compile(
    r"(?i) ?(?:(?:per |/ ?|an? |each )(hour|day|week|month|mo|quarter|year|yr|annum)"
    r"|(hourly|daily|weekly|monthly|quarterly|annually))\b"
)
_PERIOD = re.compile(
    rf"(?:st|nd|rd|th)?\)?[- ](?:(?:calendar|business) )?({'|'.join(_PERIODS)})(?:s|y|e|en|es)?\b", re.I
)


def number_key(number: float) -> str:
    """The same for every spelling of a number, whatever its sign."""
    return f"{abs(number):.13g}"


def find_numbers(text: str, spellings: Spellings, scales: Sequence[float] = ()) -> Iterator[Found]:
    """Each number, and again as a duration where it is one. `scales` are those of the page's captions."""
    for match in _NUMBER.finditer(text):
        before, after = text[max(match.start() - 8, 0) : match.start()], text[match.end() :]
        is_in_code = _IN_CODE.search(before) and before[-3:] not in currency_codes()
        if not is_in_code and len(match[0]) < 25 and (readings := _readings(match[0], spellings.decimal_mark)):
            yield from _with_meaning(match.span(), readings, before, after, scales)
    if text.lower() == "nil":
        yield Found("number", 0, len(text), ["0"], form="amount number")
    if spellings.language:
        pattern, numbers = _number_words(spellings.language)
        for match in pattern.finditer(text):
            after = re.sub(r"^ ?\(\d+\w*\)", "", text[match.end() :])
            found = _with_meaning(match.span(), [numbers[match[0].lower()]], "", after, ())
            yield from (each for each in found if each.kind == "duration" or numbers[match[0].lower()] > 1)


def _readings(text: str, decimal_mark: str | None) -> list[float]:
    """Two, where a mark before three digits could be either kind."""
    text = re.sub("['’ ]", "", text)
    marks = re.findall("[.,]", text)
    if not marks:
        return [float(text)]
    whole, _, last = text.rpartition(marks[-1])
    as_decimal, as_grouped = re.sub("[.,]", "", whole) + "." + last, re.sub("[.,]", "", text)
    is_grouped = bool(re.fullmatch(r"[1-9]\d{0,2}(?:,\d\d)*(?:([.,])\d{3})(?:\1\d{3})*", text))
    if len(set(marks)) == 2:
        is_whole = re.fullmatch(r"\d{1,3}(?:[.,]\d\d)*(?:[.,]\d{3})+", whole) and marks.count(marks[-1]) == 1
        return [float(as_decimal)] if is_whole else []
    if len(marks) > 1:
        return [float(as_grouped)] if is_grouped else []
    if not is_grouped or marks[0] == decimal_mark:
        return [float(as_decimal)]
    return [float(as_grouped)] if decimal_mark else [float(as_grouped), float(as_decimal)]


def _with_meaning(
    span: tuple[int, int], readings: list[float], before: str, after: str, scales: Sequence[float]
) -> Iterator[Found]:
    found, number = Found("number", *span, form="amount number"), readings[0]
    if _MINUS.search(before) or re.match(rf"(?! - [^\W\d]) ?{_MONEY}?-(?: |$)(?!\W*\d)", after):
        found.sign = "minus"
    elif re.search(rf"\((?:{_MONEY} ?)?$", before) and re.match(rf" ?(?:{_MONEY}|%)? ?\)", after):
        found.sign = "brackets"
    elif (side := _SIDE.match(after)) and span[1] - span[0] > 3:
        found.sign = "credit" if side["credit"] else "debit"
    if len(readings) > 1:
        found.doubtful_keys = list(map(number_key, readings))
    elif (scale := _SCALE.match(after)) or (
        re.search("[$€£]$", before) and (scale := re.match(r"([mk])\b", after, re.I))
    ):
        found.keys, found.doubtful_keys = [number_key(number * SCALES[scale[1].lower()])], [number_key(number)]
    elif re.match(r"\)? ?(%|percent|per cent)", after):
        found.keys, found.doubtful_keys = [number_key(number)], [number_key(number / 100)]
        found.unit, found.form = "%", "rate percentage"
    else:
        scaled = [number_key(number * scale) for scale in scales]
        found.keys = [number_key(number), *scaled[: len(scaled) == 1]]
        found.doubtful_keys = scaled if len(scaled) > 1 else []
        found.unit = unit[1] if (unit := re.match(rf"\)? ?({UNIT})(?![^\W_])", after)) else None
    if (per := _PER.match(after)) and found.keys:
        period_name = (per[1] or per[2]).lower()
        name = next(name for name in _PER_YEAR if period_name.startswith(name[:2]) or name == "year")
        found.form += f" per_{name}"
        found.doubtful_keys += [
            number_key(number * _PER_YEAR[name] / times) for times in (1, 12) if _PER_YEAR[name] not in (0, times)
        ]
    if re.search("[<≤>≥]=? ?$", before):
        found.keys, found.doubtful_keys = [], found.keys + found.doubtful_keys
    if bound := _BOUND_BEFORE.search(before) or _BOUND_AFTER.match(after):
        found.form += f" {bound.lastgroup}"
    yield found
    if period := _PERIOD.match(after):
        times, name = _PERIODS[period[1].lower()]
        yield Found("duration", span[0], span[1] + period.end(), [f"{number_key(number * times)} {name}"], form="term")


def find_currencies(text: str, spellings: Spellings) -> Iterator[Found]:
    """A sign that several currencies share is doubtful, unless the document says which it is."""
    for match in _currency_pattern().finditer(text):
        name = match[0]
        if name not in _SIGNS and name not in _SHARED_SIGNS and name not in currency_codes():
            continue
        if code := spellings.dollar if name == "$" else _SIGNS.get(name, None if name in _SHARED_SIGNS else name):
            yield Found("currency", *match.span(), [code], form="unit" if code == "%" else "currency")
        else:
            yield Found("currency", *match.span(), doubtful_keys=_SHARED_SIGNS[name].split(), form="currency")


@cache
def currency_codes() -> frozenset[str]:
    """Those in use today, but for the few that are also common words."""
    from babel.core import get_global

    lists = get_global("territory_currencies").values()
    codes = {code for currencies in lists for code, _, end, is_tender in currencies if is_tender and not end}
    return frozenset(codes - {"ALL", "TOP", "CUP", "TRY", "BOB", "SOS", "MAD", "GEL", "PEN", "AMD", "KGS"})


@cache
def _currency_pattern() -> re.Pattern[str]:
    """It also matches any three capitals, which is much quicker than a choice of all the codes."""
    names = sorted({*_SIGNS, *_SHARED_SIGNS}, key=len, reverse=True)
    words = [name for name in names if name.isascii() and name.isalpha()]
    signs = "|".join(re.escape(name) for name in names if name not in words)
    return re.compile(f"{signs}|(?<![A-Za-z])(?:[A-Z]{{3}}|{'|'.join(words)})(?![A-Za-z])")


@cache
def _number_words(language: str) -> tuple[re.Pattern[str], dict[str, int]]:
    from num2words import num2words

    counted = [*range(1, 101), *range(200, 1000, 100), *range(1000, 100_001, 1000)]
    numbers = {num2words(number, lang=language): number for number in counted}
    numbers |= {num2words(number, lang=language, to="ordinal"): number for number in range(1, 13)}
    numbers |= {name.replace("-", " "): number for name, number in numbers.items()}
    names = "|".join(sorted(map(re.escape, numbers), key=len, reverse=True))
    return re.compile(rf"(?<![\w-])(?:{names})\b(?! (?:hundred|thousand))", re.IGNORECASE | re.ASCII), numbers
