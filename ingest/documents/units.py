"""The units of measure that a field may name, and its value in the others of that kind."""

import re
from functools import cache
from typing import Any

_KINDS = ["nA uA mA A kA", "mV V kV", "mW W kW MW", "Wh kWh MWh", "pF nF uF", "Hz kHz MHz GHz", "ns us ms"]
_KINDS += ["nm um mm cm m km inch ft", "ug mg g kg t oz lb", "ml L", "Pa kPa MPa bar psi", "day week month year", "°C"]
_UNITS = {unit: kind.split() for kind in _KINDS for unit in kind.split()}
UNIT = "|".join(sorted(_UNITS, key=len, reverse=True)).replace("u", "[uµμ]") + "|(?i:(?:day|week|month|year)s?)"
_NAMED = re.compile(rf"[(\[]({UNIT})[)\]]\s*$")
_LAST_WORD = {unit.lower(): unit for unit in _UNITS.keys() - {"MW", "t", "L", "us", "bar", *_UNITS["day"]}}
_LAST_WORD |= {f"{unit}s": unit for unit in _UNITS["day"]} | {"c": "°C", "celsius": "°C", "kgs": "kg", "volts": "V"}
_FRACTION = re.compile(r"(?i)\bas a (?:decimal|fraction)|between 0 and 1\b")


def named_unit(key: str, title: str, description: str) -> str | None:
    """From `Current (A)` or `weight_kg`. A share that is to be given as a fraction has the unit `1`."""
    if named := _NAMED.search(key) or _NAMED.search(title):
        return plain_unit(named[1])
    last = re.split(r"[_ -]|(?<=[a-z])(?=[A-Z][a-z]*$)", key)[-1].lower()
    return "1" if _FRACTION.search(description) else _LAST_WORD.get(last) if len(key) > 1 else None


def units_like(unit: str | None) -> list[str]:
    """Those of its kind, itself included."""
    return _UNITS.get(unit or "", [])


def plain_unit(unit: str) -> str:
    """Micro is spelt u, and a period has no plural."""
    if (period := unit.lower().removesuffix("s")) in _UNITS["day"]:
        return period
    return re.sub("[µμ]", "u", unit)


def in_other_units(number: float, unit: str) -> dict[str, float]:
    """By unit."""
    if unit == "1":
        return {"%": number * 100}
    return {other: number * _factor(unit, other) for other in _UNITS[unit] if other != unit}


@cache
def _factor(unit: str, other: str) -> float:
    return float(_registry().Quantity(1.0, unit).to(other).magnitude)


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry()
