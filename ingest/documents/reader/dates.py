"""Dates in a text, with month names in many languages."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import cache
from itertools import zip_longest

from tieout.ingest.documents.reader.found import Found
from tieout.ingest.documents.reader.spellings import Spellings
from tieout.ingest.documents.terms import fold, terms

_LOCALES = "en de de_AT fr es it pt nl sv da nb fi pl cs hu ro tr id ru uk el he ar"
_ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "民國": 1911, "民国": 1911}
_MONTH = r"(?P<month>[^\W\d_]{3,12})"
_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th|er|o|°)?"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_TIME = re.compile(
    r"(?<![\d:.,])(?P<hour>[01]?\d|2[0-3])(?=:|h\d| ?[aApP]\.?[mM]\b|\.\d\d ?(?:Uhr|uur|[ap]m)\b)"
    r"(?:[:h.](?P<minute>[0-5]\d)(?P<seconds>:[0-5]\d)?)?(?: ?(?P<half>[aApP])(?:\.?[mM])?\b)?(?![\d:])"
)
_UNTIL = re.compile(r" ?(?:[-–]|to) ?")
_FORMS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?<!\d){_YEAR}(?P<mark>[-/.]) ?(?P<month>[01]?\d)(?P=mark) ?{_DAY}(?!\d)",
        rf"(?:(?P<era>{'|'.join(_ERAS)}) ?)?(?P<year>\d{{1,4}}) ?[年년] ?(?P<month>\d\d?) ?[月월] ?{_DAY} ?[日일]",
        r"(?<![\d./-])(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)(?P<year>(?:19|20)?\d\d)(?:(?![-/.]?\d)|(?=\d\d:\d\d|-\d{4}\b))",
        rf"(?<![\d,.]){_DAY}(?: day)?(?: of| de)?[-./ ]{{0,2}}{_MONTH}(?: de)?[-.,/ ]{{0,3}}{_YEAR}(?!\d)",
        rf"\b{_MONTH}\.?[- ]?{_DAY} ?[,. ] ?{_YEAR}(?!\d)",
        rf"(?<!\d){_YEAR}\.? {_MONTH}\.? {_DAY}(?!\d)",
        rf"(?<![\d,.]){_DAY}(?P<mark>[-/ ]){_MONTH}(?P=mark)(?P<year>\d\d)(?![\d:]|[.,]\d)",
        rf"\b{_MONTH}\.? {_DAY}(?![\d,]|\.\d)",
        rf"(?<![\d,.]){_DAY}\.?[- ]{_MONTH}\b",
        r"^(?P<first>\d\d)(?P<mark>/)(?P<second>\d\d)(?![\d/])",
        r"^(?P<first>\d\d)(?P<mark>\.)(?P<second>\d\d)\.$",
        r"^(?P<first>0\d|\d\d(?=-0))(?P<mark>-)(?P<second>\d\d)$",
    )
]


def find_dates(text: str, spellings: Spellings) -> list[Found]:
    """A date that can be read in two ways has both as doubtful keys. Its last key is its own spelling."""
    found: list[Found] = []
    for pattern in _FORMS if re.search(r"\d", text) else ():
        for match in pattern.finditer(text):
            days = list(dict.fromkeys(_readings(match.groupdict(), spellings)))
            if days and not any(other.overlaps(*match.span()) for other in found):
                sure, doubtful = (days, []) if len(days) == 1 else ([], days)
                found.append(Found("date", *match.span(), [*sure, fold(match[0])], doubtful, "date"))
    return found


def find_times(text: str) -> Iterator[Found]:
    """Its keys have its hour of 24, with and without seconds. In `2:00 - 4:30 PM` both are in the afternoon."""
    matches = [match for match in _TIME.finditer(text) if match["minute"] or match["half"]]
    for match, later in zip_longest(matches, matches[1:]):
        hour, half = int(match["hour"]), match["half"]
        if not half and later and _UNTIL.fullmatch(text, match.end(), later.start()):
            half = later["half"] if hour % 12 <= int(later["hour"]) % 12 else None
        clock = f"{hour % 12 + 12 * (half in 'pP') if half and hour <= 12 else hour:02}:{match['minute'] or '00'}"
        keys = [clock + match["seconds"], clock] if match["seconds"] else [clock, f"{clock}:00"]
        yield Found("time", match.start(), match.end(), keys, form="time")


def period_terms(heading: Sequence[str]) -> str:
    """The length of a column's period, or else its month, and its year."""
    years = [term for term in heading if re.fullmatch(r"(19|20)\d\d", term)]
    lengths = [term for term in heading if term in terms("three six nine twelve quarter half")]
    months = [str(_months()[term[:3]]) for term in heading if term[:3] in _months() and len(term) < 10]
    if short := re.fullmatch(r"(?:.* )?([qh] \d|\d m|fy) (?:20)?(\d\d)", " ".join(heading)):  # Q2/24
        return f"{short[1].replace(' ', '')} 20{short[2]}"
    weeks = re.findall(r"\b\d\d? week", " ".join(heading))
    return " ".join([*(lengths or weeks or months[-2:]), years[-1]]) if years else ""


def _readings(parts: dict[str, str | None], spellings: Spellings) -> Iterator[str]:
    if first := parts.get("first"):
        second, is_day_first = parts["second"] or "", parts["mark"] == "." or spellings.is_day_first
        pairs = [(int(first), int(second))] * (is_day_first is not False) + [(int(second), int(first))] * (
            not is_day_first
        )
    else:
        name = parts["month"] or ""
        month = int(name) if name.isdigit() else _months().get(fold(name), 0)
        is_word = name.islower() and (spellings.language in ("en", None) or len(name) < 6)  # as "may" is
        pairs = [(int(parts["day"] or 0), month if parts.get("year") or not is_word else 0)]
    years = list(spellings.years)
    if year := parts.get("year"):
        century = 0 if len(year) > 2 else 2000 if int(year) < 70 else 1900
        years = [int(year) + _ERAS.get(parts.get("era") or "", century)]
    for each in years:
        for day, month in pairs:
            with suppress(ValueError):
                yield date(each, month, day).isoformat()


@cache
def _months() -> dict[str, int]:
    from babel.dates import get_month_names

    months = {"sept": 9}
    for locale in _LOCALES.split():
        for names in (
            get_month_names("wide", "format", locale),
            get_month_names("wide", "stand-alone", locale),
            get_month_names("abbreviated", "format", locale),
        ):
            for number, name in names.items():
                months.setdefault(fold(name), number)
                if locale == "he":  # "in March" is one word
                    months.setdefault(f"ב{fold(name)}", number)
    return months
