"""Figures as reports print them and people save them: `(1,234)`, `−1 234,5`, `12,34,567`, `$ 0.19`, `4.2p`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Literal

Style = Literal["point", "comma"]
"""A table's decimal mark."""

MOST_DIGITS = 18
MOST_DECIMALS = 6

_LARGEST = Decimal(f"{'9' * MOST_DIGITS}.{'9' * MOST_DECIMALS}")
_MINUS = str.maketrans(dict.fromkeys("−‐‑‒–—―﹣－─", "-") | dict.fromkeys("’‘ʼ", "'"))
_MARKS = re.compile(r"[*_`†‡\\¹²³⁰⁴-⁹⁽⁾\u200b-\u200f\u2060\ufeff\u00ad]")
_CURRENCY = re.compile(r"(?:US|HK|NZ|[ACS])?\$|[£€¥₹₨]|(?<![a-z])(?:Rs|Re|PKR|INR|LKR|USD|GBP|EUR)(?![a-z])\.?", re.I)
_NOTHING = re.compile(r"\(?(?:-[- ]*|n/?a|n\.a\.?|nil|none|null)\)?%?", re.I)
_FIGURE = re.compile(
    r"(?P<before>[-+( ]*)(?P<digits>\.?[0-9](?:[0-9.,' ]*[0-9])?)(?P<after>[-) ]*)"
    r"(?P<suffix>%|p|c|¢|pence|cents?)?(?P<last>[) ]*)"
)
_GROUPED = re.compile(r"[0-9]+|[1-9][0-9]{0,2}(?:_[0-9]{3})+|[1-9][0-9]?(?:_[0-9]{2})+_[0-9]{3}")
_MARK_OF: dict[Style, str] = {"point": ".", "comma": ","}


@dataclass(frozen=True, slots=True)
class Figure:
    """What one cell says. A dash or `N/A` has no value and no doubt."""

    value: Decimal | None = None
    decimals: int = 0
    doubt: str | None = None
    suffix: str | None = None
    """`%`, `p` for pence or `c` for cents. The value is as printed."""


@lru_cache(maxsize=16384)
def parse_figure(text: str, style: Style | None = None) -> Figure | None:
    """The figure that is the whole of `text`, or None where it is blank or is not a figure.

    With no `style`, `1,234` is read as in English, and `1.234` is a fraction with a doubt.
    """
    plain = _plain(text)
    if _NOTHING.fullmatch(plain):
        return Figure()
    if not (match := _FIGURE.fullmatch(plain)):
        return None
    signs = (match["before"] + match["after"] + match["last"]).replace(" ", "")
    if signs not in ("", "+", "-", "()", "(", ")", "(-)", "-()"):
        return None
    suffix = match["suffix"] and match["suffix"][0].replace("¢", "c")
    number, doubt = _choose(match["digits"], style)
    if number is None:
        return Figure(doubt=f"'{plain}' {doubt}", suffix=suffix)
    whole, _, fraction = number.partition(".")
    if len(whole) > MOST_DIGITS or Decimal(number) > _LARGEST:
        return Figure(doubt=f"'{plain}' has too many digits to be one figure", suffix=suffix)
    value = Decimal(number)
    if len(fraction) > MOST_DECIMALS:
        value = round(value, MOST_DECIMALS)
    if signs in ("(", ")"):
        doubt = "has only one bracket, so its sign is unsure"
    if value and signs not in ("", "+"):
        value = -value
    return Figure(value, min(len(fraction), MOST_DECIMALS), doubt and f"'{plain}' {doubt}", suffix)


def find_style(texts: Iterable[str], in_thousands: bool = False) -> Style | None:
    """The decimal mark that a table's cells show, or None where they do not settle it.

    `in_thousands` is what its caption says.
    """
    seen: Counter[str] = Counter()
    for text in texts:
        if match := _FIGURE.fullmatch(_plain(text)):
            seen[_evidence(match["digits"])] += 1
    if seen["point"] != seen["comma"]:
        if seen["comma"] > seen["point"] and seen["1,234"] <= seen["1.234"] + seen["comma"] + seen["spaced"]:
            return "comma"
        return "point"  # a few damaged cells do not outweigh a table full of `1,234`
    if seen["spaced"] and bool(seen["1,234"]) != bool(seen["1.234"]) and seen["spaced"] > seen["1,234"] + seen["1.234"]:
        return "comma" if seen["1,234"] else "point"
    if seen["1,234"] and seen["1,234"] >= seen["1.234"]:
        return "point"
    # A table printed to three decimals would have no whole numbers, and would not have been rounded to thousands.
    is_whole = seen["whole"] > 0 or in_thousands
    return "comma" if is_whole and seen["whole"] < seen["1.234"] and seen["1.234"] >= 3 else None


def _plain(text: str) -> str:
    if len(text) > 80:
        text = " ".join(text.split())[:80]
    text = unicodedata.normalize("NFKC", _MARKS.sub("", text)).translate(_MINUS)
    return " ".join(_CURRENCY.sub("", text).split())


def _read(digits: str, style: Style) -> str | None:
    """The digits as a plain decimal, where they are well formed in this style."""
    whole, mark, fraction = digits.partition(_MARK_OF[style])
    if mark and not fraction.isdigit():
        return None
    if len(set(re.findall(r"\D", whole))) > 1 or not _GROUPED.fullmatch(re.sub(r"\D", "_", whole) or "0"):
        return None
    return (re.sub(r"\D", "", whole) or "0") + (f".{fraction}" if mark else "")


def _evidence(digits: str) -> str:
    point, comma = _read(digits, "point"), _read(digits, "comma")
    if point and comma:
        if point != comma:
            return "1,234" if "," in digits else "1.234"
        return "whole" if digits.isdigit() else "spaced"
    return "point" if point else "comma" if comma else "malformed"


def _choose(digits: str, style: Style | None) -> tuple[str | None, str | None]:
    """The plain decimal, and the end of a sentence that says what is doubtful about it."""
    point, comma = _read(digits, "point"), _read(digits, "comma")
    if point and comma and point != comma:
        if style is None and "." in digits:
            return point, f"may be {point} or {comma}: no other figure shows whether the point groups thousands"
        return (comma if style == "comma" else point), None
    if comma and not point and "," in digits and style == "point":
        return comma, "has a decimal comma or a lost digit, where the other figures group thousands with commas"
    return point or comma, None if point or comma else "has its digits grouped in no known way"
