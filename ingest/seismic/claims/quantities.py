"""Numbers, ranges and dates as claims write them."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from decimal import Decimal
from functools import cache
from typing import Any

from tieout.ingest.seismic.claims.records import NotUnderstoodError
from tieout.ingest.seismic.claims.vocabulary import units

_NUMBER = r"[-+]?(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d{1,2})?"
_BETWEEN = r"\s*(?:-|\.\.+|…|to|through|thru|and|x|×|\*|by|,|;|->|→)\s*|\s+"
_LARGEST = 1e18
_HEDGE = r"(?:about|approx\w*\.?|roughly|around|~|≈)\s*"
_MOST_HEDGED = 0.05
_COUNTS = "zero one two three four five six seven eight nine ten eleven twelve"
_SPELT = {word: str(number) for number, word in enumerate(_COUNTS.split())} | {"single": "1", "dual": "2", "twin": "2"}
_EVERY = {"other": 2, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "tenth": 10}
_ANGLE = re.compile(
    r"""(?<![\d.])(\d{1,3})(?:(?:°|\s?deg(?:rees)?|d|[.:]|(?=\s\d+\s\d.*[nsew]\b))\s?(\d\d?(?:\.\d+)?)(?:['′:]|\s?min|\s(?=\d))"""
    r"""\s?(?:(\d\d?(?:\.\d+)?)(?:"|″|''|\s?sec)?)?|(\.\d+)?\s?(?:°|deg(?:rees)?))\s?(north|south|east|west|[nsew])\b"""
)
_WEEKDAY = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)(?:s|rs?|nes|ur)?(?:day)?\b[.,]*", re.IGNORECASE)
_CLOCK = re.compile(r"(?:\bat )?\b(\d\d?)(:\d\d(?::\d\d)?)(?: ?(?:UTC|GMT|Z))?\b", re.IGNORECASE)
_DATES = {
    "YYYY-MM-DD": ("%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y", "%Y %m %d", "%d %m %Y", "%m %d %Y", "%Y %b %d"),
    "YYYY-MM": ("%B %Y", "%b %Y", "%Y %m", "%m %Y"),
    "YYYY": ("%Y",),
}


@dataclass(frozen=True)
class Quantity:
    """A number as it was claimed."""

    number: float
    unit: str | None
    precision: float


@cache
def quantity_pattern() -> re.Pattern[str]:
    """A number, and its unit if it has one."""
    spellings = "|".join(map(re.escape, sorted(units(), key=len, reverse=True)))
    return re.compile(rf"({_NUMBER})(?:[\s-]*({spellings})(?![a-wyz])\.?(?:~(0\.\d{{12}}))?)?")


def read_quantities(value: Any, unit: str | None = None) -> list[Quantity]:
    """Every number in a value, which may hold nothing else. One with no unit takes the last one's, or the key's."""
    items = value if isinstance(value, list) else [value]
    found = [quantity for item in items for quantity in _read(item)]
    if not found:
        raise NotUnderstoodError("it holds no number")
    return [replace(quantity, unit=quantity.unit or found[-1].unit or unit) for quantity in found]


def in_figures(text: str) -> str:
    """In lower case, with figures for `two`, `every other` and 58°26'N."""
    text = re.sub("[µμ]", "u", re.sub("[–—−]", "-", text.lower())).strip()
    text = re.sub(
        rf"\bevery (?:({'|'.join(_EVERY)})|(\d+)(?:nd|rd|th))\b", lambda at: f"every {at[2] or _EVERY[at[1]]}", text
    )
    text = re.sub(rf"\b({'|'.join(_SPELT)})\b(?![ -](?:way|dimension|offset|phase))", lambda at: _SPELT[at[1]], text)
    return _ANGLE.sub(_in_degrees, text)


def _in_degrees(angle: re.Match[str]) -> str:
    """What its last digit is worth follows a tilde."""
    whole, minutes, seconds, decimals, side = angle.groups()
    sign = "-" if side[0] in "sw" else ""
    if not minutes:
        return f"{sign}{whole}{decimals or ''} deg"
    exact = int(whole) + float(minutes) / 60 + float(seconds or 0) / 3600
    half_digit = 0.5 * 10.0 ** -len((seconds or minutes).partition(".")[2]) / (3600 if seconds else 60)
    return f"{sign}{exact:.12f} deg~{half_digit:.12f}"


def _read(item: Any) -> list[Quantity]:
    if isinstance(item, float) and item.is_integer():
        item = int(item)
    text, is_hedged = re.subn(f"^{_HEDGE}", "", in_figures(str(item)).strip("()[] "))
    text = re.sub(r"^(?:from|between|bytes?)\s*", "", text)
    found, at = [], 0
    while match := quantity_pattern().match(text, at):
        number = Decimal(match[1].replace(",", ""))
        if abs(number) > _LARGEST:
            break
        places = int(number.as_tuple().exponent)
        unit = units()[match[2]]["unit"] if match[2] else None
        precision = 0.5 * 10.0**places if places < 0 and number else 0.0
        if is_hedged and not precision:  # "about 70" is good to its last digit that is not 0
            precision = min(
                0.5 * 10.0 ** int(number.normalize().as_tuple().exponent), _MOST_HEDGED * abs(float(number))
            )
        found.append(Quantity(float(number), unit, float(match[3] or precision)))
        if match.end() == len(text):
            return found
        if not (gap := re.compile(_BETWEEN).match(text, match.end())):
            break
        at = gap.end()
    raise NotUnderstoodError(f"{str(item)[:60]!r} is not a number or a range in a known unit")


def read_date(value: Any) -> str:
    """ISO text in UTC, as long as the claim is precise. If day and month may swap: `?`, the year and the text."""
    text = str(value).strip()
    if timed := re.fullmatch(r"(\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[-+]\d\d:?\d\d)?", text):
        with suppress(ValueError, OverflowError):
            moment = datetime.fromisoformat(timed[1] + (timed[2] or "Z").replace("UTC", "Z")).astimezone(UTC)
            return moment.replace(tzinfo=None).isoformat(timespec="microseconds")[: len(timed[1])]
    weekday, clock = _WEEKDAY.search(text), _CLOCK.search(text)
    readings = _readings(_CLOCK.sub(" ", _WEEKDAY.sub(" ", text), count=1).strip(" ,()"))
    if len(readings) > 1 and len({one[:4] for one in readings}) == 1 and not (weekday or clock):
        return f"?{min(readings)[:4]} {text}"
    if len(readings) != 1 or ((weekday or clock) and len(min(readings)) < len("YYYY-MM-DD")):
        raise NotUnderstoodError(f"{text[:60]!r} is not one clear date; write it as YYYY-MM-DD")
    day = readings.pop()
    return f"{day}T{clock[1]:0>2}{clock[2]}" if clock else day


def has_wrong_weekday(text: str) -> bool:
    """Whether a date names a day of the week that it was not on."""
    weekday = _WEEKDAY.search(text)
    return bool(weekday and datetime.fromisoformat(read_date(text)).strftime("%a").lower() != weekday[1].lower())


def _readings(text: str) -> set[str]:
    spellings = [text]
    if re.fullmatch(r"\d{8}", text):
        spellings = [f"{text[:4]} {text[4:6]} {text[6:]}"] * (text[:2] in ("19", "20"))
        spellings += [f"{text[:2]} {text[2:4]} {text[4:]}"] * (text[4:6] in ("19", "20"))
    readings = set()
    for spelt in spellings:
        spelt = re.sub(r"(?i)(?<=\d)(?:st|nd|rd|th)\b|\b(?:of|on|in|the)\b|[-/.,]|(?<=sep)t\b", " ", spelt)
        words = " ".join(re.findall(r"\d+|[^\d\s]+", spelt))
        for shown, layouts in _DATES.items():
            for layout in layouts:
                with suppress(ValueError):
                    readings.add(datetime.strptime(words, layout).isoformat()[: len(shown)])
    return readings
