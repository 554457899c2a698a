"""Column headings: `9M Mar 2023`, `30-Jun-24`, `Three months ended April 1, 2023`, `31/03/2024`."""

import calendar
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date

from tieout.ingest.finance.statement import Column

_NAMES = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_COUNTS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen".split()  # noqa: SIM905
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
_WEEKS = {f"{name} {unit}": tens + n for name, tens in _TENS.items() for n, unit in enumerate(_COUNTS[:9], 1)} | _TENS
_MONTHS_OF_WEEKS = {range(12, 18): 3, range(24, 30): 6, range(36, 42): 9, range(51, 54): 12}
_NUMBERS = (
    _WEEKS | {word: number for number, word in enumerate(_COUNTS, 1)} | {"sixteen": 16, "seventeen": 17, "eighteen": 18}
)
_DASHES = str.maketrans(dict.fromkeys("−‐‑‒–—―", "-") | dict.fromkeys("*_`", " ") | {"’": "'"})

MONTH_NAMES = (
    r"jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_MONTH = rf"(?<![a-z])(?P<month>{MONTH_NAMES})(?![a-z])"
_DAY = r"(?<![0-9])(?P<day>[0-3]?[0-9])(?![0-9])(?: ?(?:st|nd|rd|th)\b)?"
_YEAR = r"(?<![0-9])(?P<year>(?:19|20)[0-9]{2})(?![0-9])"
_ANY_YEAR = r"(?<![0-9])(?P<year>(?:19|20)?[0-9]{2})(?![0-9])"
_GAP = r"[-/.,' ]{0,3}"
_NUMERIC = re.compile(rf"(?<![0-9])(?P<first>[0-3]?[0-9]) ?[-/.] ?(?P<second>[0-3]?[0-9]) ?[-/.] ?{_ANY_YEAR}")
_DATES = [
    re.compile(rf"{_YEAR}[-/.](?P<month>[01]?[0-9])[-/.]{_DAY}"),
    re.compile(rf"{_YEAR}[-/.]{_MONTH}[-/.]{_DAY}"),
    re.compile(r"(?<![0-9])(?P<year>20[0-9]{2})(?P<month>[01][0-9])(?P<day>[0-3][0-9])(?![0-9])"),
    _NUMERIC,
    re.compile(rf"{_MONTH}{_GAP}{_DAY}{_GAP}{_YEAR}"),
    re.compile(rf"{_DAY}{_GAP}(?:of )?{_MONTH}{_GAP}{_ANY_YEAR}"),
    re.compile(rf"{_MONTH}{_GAP}{_DAY}{_GAP}{_ANY_YEAR}"),
    re.compile(rf"{_MONTH}{_GAP}{_YEAR}"),
    re.compile(rf"(?<![0-9])(?P<month>[01]?[0-9])[-/.]{_YEAR}"),
    re.compile(rf"{_YEAR}[-/](?P<month>0[1-9]|1[0-2])(?![0-9])"),
]
_YEARLESS = [re.compile(rf"{_DAY}{_GAP}{_MONTH}"), re.compile(rf"{_MONTH}{_GAP}{_DAY}"), re.compile(_MONTH)]
_SHORT = re.compile(rf"{_MONTH}{_GAP}{_ANY_YEAR}")
_COUNTED = re.compile(
    rf"(?<![a-z0-9])(?P<count>[0-9]{{1,2}}|{'|'.join(word.replace(' ', '[- ]') for word in _NUMBERS)})"
    r"[- ]?(?P<unit>months?|mths?|mos?|m|weeks?|wks?)(?![a-z])"
)
TO_DATE = re.compile(r"(?i)\bytd\b|year[- ]to[- ]date|\bcumulative\b")
_ORDINALS = ("first", "second", "third", "fourth")
_QUARTER = re.compile(rf"(?i)\b(?:q([1-4])|([1-4])q)(?![a-z0-9])|\b({'|'.join(_ORDINALS)})[- ](?:fiscal )?quarter")
_NAMED = {
    6: re.compile(
        r"half[- ]?year(?:ly)?|first half|\bq1 ?- ?q?2\b|\btwo (?:fiscal )?quarters\b|\b(?:h1|1h|hy)(?![a-z])"
    ),
    9: re.compile(r"\bq1 ?- ?q?3\b|\bthree (?:fiscal )?quarters\b"),
    3: re.compile(r"\bquarter(?:ly|s)?\b|\bqtr\b|\b(?:q[1-4]|[1-4]q)\b"),
    12: re.compile(r"\byears?\b(?![- ]to[- ]date)|\bannual\b|\bfy(?![a-z])"),
}
_RANGE = re.compile(rf"{_MONTH}[-/.,0-9 ]{{0,12}}?(?:-|\bto\b|\bthrough\b) ?(?:[0-9]{{1,2}}[a-z]{{0,2}} )?@")
_YEAR_SPAN = re.compile(r"(?<![-/.0-9])((?:19|20)[0-9]{2})[-/–]([0-9]{2})(?![-/.0-9])")
_NO_DATE = "does not give a month and a year"


def parse_heading(text: str, day_first: bool | None = None) -> Column:
    """The period that a heading names. `months` is null where it gives no length, which is no doubt in itself.

    `day_first` settles a date such as `03/04/2024`: see `find_day_order`.
    """
    column = Column(" ".join(text.replace("*", "").split()))
    lengths, rest = _take_lengths(_plain(text))
    matches, rest = _take_dates(rest)
    if not matches:
        matches, rest = _take_scattered_date(rest)
    if day_first is None:
        day_first = find_day_order([text])
    try:
        days = sorted({_date(parts, day_first) for parts in matches})
        if len(days) == 2 and re.search(r"@ ?(?:-|to|through) ?@", rest):
            start = days[0] if matches[0].get("day") or matches[0].get("first") else days[0].replace(day=1)
            between = round((days[1] - start).days / 30.44)
            lengths, days = [between] if not lengths or "from" in rest else sorted({between, *lengths}), days[1:]
        if len(days) != 1:
            raise ValueError("holds several dates" if days else _NO_DATE)
        column.period_end, column.has_day = days[0], bool(matches[-1].get("day") or matches[-1].get("first"))
        if not lengths and (span := _RANGE.search(rest)):
            lengths = [(days[0].month - _month(span["month"])) % 12 + 1]
        if len(lengths) > 1 or not all(1 <= months <= 24 for months in lengths):
            raise ValueError("does not give one length for its period")
    except ValueError as error:
        column.doubt = f"the heading '{column.heading[:80]}' {error}"
    if len(lengths) == 1 and 1 <= lengths[0] <= 24:
        column.months = lengths[0]
    column.weeks, column.quarter = find_weeks(text), find_quarter(text)
    return column


def parse_loose_heading(text: str, day_first: bool | None = None) -> Column:
    """As `parse_heading`, but `FY2024`, `3Q24` and `fy_2024` give a `year` and no doubt. A page must date them."""
    spelled = re.sub(r"(?<=\d)_(?=\d\d(?!\d))", "-", text)
    spelled = re.sub(
        r"(?i)(?<![a-z0-9])(fy|q[1-4]|[1-4]q|h[12]|[12]h|[369]m)[ ']?(?=fy|\d\d(?![-/.\d]))", r"\1 ", spelled
    )
    spelled = re.sub(r"(?i)\b(fy|q[1-4]|[1-4]q|h[12]|[12]h|[369]m) (\d\d)$", r"\1 20\2", spelled.replace("_", " "))
    spelled = re.sub(r"(?i)\b(q[1-4]|[1-4]q)(?=\d{4})|(?<=\d{4})(?=q[1-4])", r"\1 ", spelled)
    spelled = re.sub(r"(?i)\b(?:19|20)\d\d[-/]((?:19|20)\d\d)\b", r"\1", spelled)
    column = parse_heading(spelled, day_first)
    column.heading = " ".join(text.replace("*", "").split())
    if span := _YEAR_SPAN.search(spelled):  # as in 2023-24, which is no month
        is_next = int(span[2]) == (int(span[1]) + 1) % 100 and (int(span[2]) > 12 or "fy" in spelled.lower())
        spelled = spelled.replace(span[0], str(int(span[1]) + 1)) if is_next else spelled
        column.period_end, column.doubt = (None, _NO_DATE) if is_next else (column.period_end, column.doubt)
    years = set(re.findall(_YEAR, spelled))
    if column.period_end and not column.doubt:
        column.year = None if column.months else column.period_end.year
    elif len(years) == 1 and _NO_DATE in (column.doubt or ""):
        lengths = find_months(re.sub(r"(?i)\b(h2|2h)\b", "6M", spelled))
        column.year, column.doubt, column.months = int(years.pop()), None, min(lengths, default=None)
    return column


def find_weeks(text: str) -> int | None:
    """The number of weeks that the text names, if it names one."""
    counts = {_count(match) for match in _COUNTED.finditer(_plain(text)) if match["unit"].startswith("w")}
    return counts.pop() if len(counts) == 1 else None


def find_quarter(text: str) -> int | None:
    """The number in `Q3` or `Third Quarter`. Of several, as in `Q1-Q3`, the last."""
    found = [int(a or b or _ORDINALS.index(word.lower()) + 1) for a, b, word in _QUARTER.findall(text[:400])]
    return found[-1] if found else None


def find_months(text: str) -> list[int]:
    """Each distinct length of period that the text names, in months."""
    return _take_lengths(_plain(text))[0]


def find_day_order(texts: Iterable[str]) -> bool | None:
    """Whether a table's numeric dates put the day first, or None where they do not settle it."""
    orders = set()
    for text in texts:
        for parts in _take_dates(_plain(text))[0]:
            if "first" in parts and (int(parts["first"]) > 12) != (int(parts["second"]) > 12):
                orders.add(int(parts["first"]) > 12)
    return orders.pop() if len(orders) == 1 else None


def doubt_repeats(columns: Sequence[Column]) -> None:
    """Doubt each heading that names the same period as another."""
    periods = Counter((column.period_end, column.months) for column in columns)
    for column in columns:
        if not column.doubt and not column.year and periods[column.period_end, column.months] > 1:
            column.doubt = f"the heading '{column.heading[:80]}' names the same period as another column"


def month_end(year: int, month: int) -> date:
    """The month's last day."""
    return date(year, month, calendar.monthrange(year, month)[1])


def closing_year(end: date) -> int:
    """The calendar year that a period closes in. One of 52 or 53 weeks may run a few days into the next."""
    return end.year - (end.month == 1 and end.day <= 7)


def may_be_named(end: date, year: int) -> bool:
    """Whether a year that ends on this day may be called `year`. One that ends by March may be named for its start."""
    return year == end.year or (year == end.year - 1 and end.month <= 3)


def years_from(day: date, years: int) -> date:
    """The same day so many years later. A month's last day stays its last."""
    last = month_end(day.year + years, day.month)
    return last if day == month_end(day.year, day.month) else last.replace(day=min(day.day, last.day))


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text[:400]).translate(_DASHES).lower().replace("@", " ").split())


def _count(match: re.Match[str]) -> int:
    return _NUMBERS.get(match["count"].replace("-", " ")) or int(match["count"])


def _take_lengths(text: str) -> tuple[list[int], str]:
    lengths = []
    for match in _COUNTED.finditer(text):
        count = _count(match)
        if match["unit"].startswith("w"):
            count = next((n for weeks, n in _MONTHS_OF_WEEKS.items() if count in weeks), round(count * 7 / 30.44))
        lengths.append(count)
    text = _COUNTED.sub(" ", text)
    named = []
    for months, pattern in _NAMED.items():
        text, found = pattern.subn(" ", text)
        named += [months] * found
    if TO_DATE.search(text):  # as in "third quarter, year to date"
        named = [months for months in named if months not in (3, 12)]
    if len(set(named)) > 1:  # as in "quarter ended 30 June, previous year"
        named = [months for months in named if months != 12]
    return list(dict.fromkeys(lengths or named)), " ".join(text.split())


def _take_dates(text: str) -> tuple[list[dict[str, str]], str]:
    """The parts of each date in order, and the text with `@` for each."""
    found = []
    for pattern in _DATES:
        found += [(match.start(), match.groupdict()) for match in pattern.finditer(text)]
        text = pattern.sub(lambda match: "@".ljust(len(match[0]), "\0"), text)
    return [parts for _, parts in sorted(found, key=lambda item: item[0])], text.replace("\0", "")


def _take_scattered_date(text: str) -> tuple[list[dict[str, str]], str]:
    """A date whose year stands apart, as in a heading of several lines, or is short, as in `Jun-24`."""
    years = set(re.findall(_YEAR, text))
    if not years and (match := _SHORT.search(text)) and not re.search(r"[a-z]\.? (?:28|29|30|31)$", match[0]):
        return [match.groupdict()], _SHORT.sub("@", text)
    if len(years) == 1 and len({_month(name) for name in re.findall(_MONTH, text)}) == 1:
        for pattern in _YEARLESS:
            if matches := list(pattern.finditer(text)):
                return [match.groupdict() | {"year": min(years)} for match in matches], pattern.sub("@", text)
    return [], text


def _month(name: str) -> int:
    return int(name) if name.isdigit() else _NAMES.index(name[:3]) + 1


def _date(parts: dict[str, str], day_first: bool | None) -> date:
    year = int(parts["year"])
    if year < 100:
        year += 2000 if year < 70 else 1900
    if "first" in parts:
        first, second = int(parts["first"]), int(parts["second"])
        if max(first, second) > 12 or first == second:
            day_first = first > 12
        if day_first is None:
            raise ValueError("may put the day or the month first, and no other heading shows which")
        day, month = (first, second) if day_first else (second, first)
        parts = {"day": str(day), "month": str(month)}
    try:
        month = _month(parts["month"])
        return date(year, month, int(parts["day"])) if parts.get("day") else month_end(year, month)
    except ValueError:
        raise ValueError("names a day that is not in the calendar") from None
