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
def _quantity() -> re.Pattern[str]:
    spellings = "|".join(map(re.escape, sorted(units(), key=len, reverse=True)))
    return re.compile(rf"({_NUMBER})(?:[\s-]*({spellings})(?![a-wyz])\.?)?")


def read_quantities(value: Any, unit: str | None = None) -> list[Quantity]:
    """Every number in a value, which may hold nothing else. One with no unit takes the last one's, or the key's."""
    items = value if isinstance(value, list) else [value]
    found = [quantity for item in items for quantity in _read(item)]
    if not found:
        raise NotUnderstoodError("it holds no number")
    return [replace(quantity, unit=quantity.unit or found[-1].unit or unit) for quantity in found]


def _read(item: Any) -> list[Quantity]:
    if isinstance(item, float) and item.is_integer():
        item = int(item)
    text = re.sub("[µμ]", "u", re.sub("[–—−]", "-", str(item).lower())).strip()
    text = re.sub(r"^(?:from|between|bytes?|about|approx\w*\.?|~)\s*", "", text.strip("()[] "))
    found, at = [], 0
    while match := _quantity().match(text, at):
        number = Decimal(match[1].replace(",", ""))
        if abs(number) > _LARGEST:
            break
        places = int(number.as_tuple().exponent)
        unit = units()[match[2]]["unit"] if match[2] else None
        found.append(Quantity(float(number), unit, 0.5 * 10.0**places if places < 0 and number else 0.0))
        if match.end() == len(text):
            return found
        if not (gap := re.compile(_BETWEEN).match(text, match.end())):
            break
        at = gap.end()
    raise NotUnderstoodError(f"{str(item)[:60]!r} is not a number or a range in a known unit")


def read_date(value: Any) -> str:
    """ISO text in UTC, as long as the claim is precise."""
    text = str(value).strip()
    if timed := re.fullmatch(r"(\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[-+]\d\d:?\d\d)?", text):
        with suppress(ValueError, OverflowError):
            moment = datetime.fromisoformat(timed[1] + (timed[2] or "Z").replace("UTC", "Z")).astimezone(UTC)
            return moment.replace(tzinfo=None).isoformat(timespec="microseconds")[: len(timed[1])]
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", text)
    words = " ".join(re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|\bof\b|[-/.,]", " ", text).split())
    readings = set()
    for shown, layouts in _DATES.items():
        for layout in layouts:
            with suppress(ValueError):
                readings.add(datetime.strptime(words, layout).isoformat()[: len(shown)])
    if len(readings) != 1:
        raise NotUnderstoodError(f"{text[:60]!r} is not one clear date; write it as YYYY-MM-DD")
    return readings.pop()
