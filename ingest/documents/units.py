"""The units of measure that a field may name, and its value in the others of that kind."""

import re
from functools import cache
from typing import Any

_PERIODS = "day week month year"
_KINDS = ["nA uA mA A kA", "mV V kV", "mW W kW MW", "Wh kWh MWh", "pF nF uF", "Hz kHz MHz GHz", "ns us ms"]
_KINDS += ["nm um mm cm m km inch ft yd mile", "ug mg g kg t oz lb", "ml L gal", "Pa kPa MPa bar psi", "°C °F"]
_KINDS += [_PERIODS, "second minute hour"]
_UNITS = {unit: kind.split() for kind in _KINDS for unit in kind.split()}
_SPELLINGS = {
    "inch": "in inches ″",
    "ft": "feet",
    "yd": "yards",
    "mile": "mi miles",
    "g": "grams",
    "kg": "kgs",
    "t": "tonnes",
    "lb": "lbs",
    "m": "metres meters",
    "ml": "mL",
    "L": "litres liters",
    "gal": "gallons",
    "V": "volts",
    "°C": "celsius ℃",
    "°F": "fahrenheit ℉",
    "bp": "bps",
    "second": "seconds sec",
    "minute": "minutes mins",
    "hour": "hours hrs",
} | {period: f"{period}s" for period in _PERIODS.split()}
_PLAIN = {other.lower(): unit for unit, others in _SPELLINGS.items() for other in others.split()}
_PLAIN |= {unit: unit for unit in ("kg", "lb", "bp", *_PERIODS.split())}
_SYMBOLS = "|".join(sorted(_UNITS.keys() - {"second"}, key=len, reverse=True)).replace("|u", "|[uµμ]")
_WORDS = "|".join(sorted(_PLAIN.keys() - {"in"}, key=len, reverse=True))
UNIT = f"(?i:{_WORDS})|{_SYMBOLS}|in(?! [a-zA-Z]{{2}}|-)"

_SHARES: dict[str, dict[str, float]] = {"1": {"%": 100}, "bp": {"%": 0.01}, "cent": {"whole": 0.01}}
"""A fraction, basis points and cents, which pint does not know as pages print them."""
_NAMED = re.compile(rf"[(\[]({UNIT})[)\]]\s*$")
_LAST_WORD = {unit.lower(): unit for unit in _UNITS.keys() - {"MW", "t", "L", "us", "bar", "mile", "A", "V", "W"}}
_LAST_WORD = {word: unit for word, unit in (_LAST_WORD | _PLAIN).items() if word not in _UNITS["day"] + _UNITS["hour"]}
_LAST_WORD |= {"cents": "cent", "pence": "cent"}
_LETTERS = {
    "a": ("A", "curr"),
    "v": ("V", "volt|^v"),
    "w": ("W", "power|dissip"),
    "c": ("°C", "temp"),
    "f": ("°F", "temp"),
}
_LETTERS |= {"in": ("inch", "length|width|height|depth|diam|size")}
"""These end a key as its unit only after the name of a quantity: `vitamin_c` is no temperature."""
_FRACTION = re.compile(r"(?i)\bas a (?:decimal|fraction)|between 0 and 1\b")
_IN_CENTS = re.compile(r"(?i)\bin (?:cents|pence|minor units)\b")


def named_unit(key: str, title: str, description: str) -> str | None:
    """From `Current (A)` or `weight_kg`. A share that is to be given as a fraction has the unit `1`."""
    if unit := bracketed_unit(key) or bracketed_unit(title):
        return unit
    if _FRACTION.search(description) or _IN_CENTS.search(description):
        return "1" if _FRACTION.search(description) else "cent"
    last = re.split(r"[_ -]|(?<=[a-z])(?=[A-Z][a-z]*$)", key)[-1].lower()
    if last in _LETTERS:
        return _LETTERS[last][0] if re.search(_LETTERS[last][1], key[: -len(last)], re.IGNORECASE) else None
    return _LAST_WORD.get(last) if len(key) > 1 else None


def bracketed_unit(label: str) -> str | None:
    """From the end of `Weight (lb)`."""
    return plain_unit(named[1]) if (named := _NAMED.search(label)) else None


def units_like(unit: str | None) -> list[str]:
    """Those of its kind, itself included."""
    return [unit, *_SHARES[unit]] if unit in ("bp", "cent") else _UNITS.get(unit or "", [])


def plain_unit(unit: str) -> str:
    """Its one spelling, in which micro is u."""
    return _PLAIN.get(unit.lower()) or re.sub("[µμ]", "u", unit)


def in_other_units(number: float, unit: str) -> list[tuple[str, float]]:
    """Each with the figure that a page would print. Between systems that may be rounded: 99.8 kg is 220 lb."""
    found = []
    for other in _SHARES.get(unit) or (each for each in _UNITS[unit] if each != unit):
        exact = converted(number, unit, other)
        found.append((other, exact))
        for rounded in {round(exact, places) for places in range(3)} - {float(f"{exact:.13g}")}:
            back = converted(rounded, other, unit)
            if round(back, len(f"{number:g}".partition(".")[2])) == number and abs(back - number) < 0.005 * abs(number):
                found.append((other, rounded))
    return sorted(found)


def converted(number: float, unit: str, other: str) -> float:
    """Both units are of one kind."""
    factor, offset = _conversion(unit, other)
    return float(f"{number * factor + offset:.11g}")


def is_convertible(unit: str, other: str) -> bool:
    """Whether they are two units of one kind."""
    return unit != other and other in (_SHARES.get(unit) or _UNITS[unit])


@cache
def _conversion(unit: str, other: str) -> tuple[float, float]:
    if unit in _SHARES or other in _SHARES:
        return (_SHARES[unit][other] if unit in _SHARES else 1 / _SHARES[other][unit]), 0
    zero, one = (float(_registry().Quantity(each, unit).to(other).magnitude) for each in (0.0, 1.0))
    return one - zero, zero


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry()
