"""From the text after a label to facts."""

import re
from datetime import date
from functools import cache

from tieout.ingest.seismic.header.vocabulary import NUMBER, expand, table, words
from tieout.ingest.seismic.survey import Fact

_MONTHS = ["JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"]
_MONTH = r"(?P<m>JAN(?:UARY)?|FEB(?:RUARY)?|MAR(?:CH)?|APR(?:IL)?|MAY|JUNE?|JULY?|AUG(?:UST)?|(?:SEPT?|OCT|NOV|DEC)\w*)"
_YEAR = r"(?P<y>(?:19|20)\d\d)"
_DATES = [
    rf"{_YEAR}[-/. ](?P<m>\d\d?)[-/. ](?P<d>\d\d?)",
    rf"(?P<d>\d\d?)(?:ST|ND|RD|TH)?[-/. ]*{_MONTH}[-/., ]*{_YEAR}",
    rf"{_MONTH}[. ]+(?P<d>\d\d?)[, ]+{_YEAR}",
    rf"{_MONTH}[-/., ]*{_YEAR}",
    rf"(?P<a>\d\d?)[-/.]?(?P<b>\d\d)[-/.]?{_YEAR}",
    rf"{_YEAR}(?P<m>\d\d)(?P<d>\d\d)",
    rf"{_YEAR}(?:-(?P<m>0\d|1[012]))?",
]
_NEEDS_UNIT = ("time_or_length", "time", "volume", "pressure", "velocity")
_USUAL = {"frequency": "Hz", "angle": "deg"}


def number(text: str) -> float:
    return float(text.replace(",", ""))


def read_value(kind: str, attribute: str, text: str, hint: str = "") -> list[Fact]:
    """The facts in a value of a kind in `labels.toml`. `hint` is a unit that came with the label."""
    text, names = text.strip(), attribute.split()
    if words("placeholder").fullmatch(text) and not (text.startswith("0") and kind in ("length", "angle")):
        return [Fact(name, text, placeholder=True) for name in names]
    if (denial := words("denial").match(text)) and (kind != "name" or denial.end() == len(text)):
        deniable = kind == "frequency" or attribute == "amplitude_recovery"
        return [Fact(name, text, negated=deniable, placeholder=not deniable) for name in names]
    if kind in ("name", "place"):
        return [Fact(attribute, " ".join(text.split()))]
    if kind == "date":
        return [Fact(attribute, found)] if (found := read_date(text)) else []
    if kind == "factor":  # any other number is the byte that holds it
        factor = re.match(r"-?(?:10*(?:\.0+)?|0\.0*10*)(?![\d.]| *- *\d)", text)
        return [Fact(attribute, number=float(factor[0]))] if factor else []
    if kind in ("pair", "band"):
        return _two(kind, names, text, hint)
    if attribute == "cable_count" and (cables := re.match(r"(\d\d?) ?X ?(\d{3,5} ?M\b)", text, re.I)):
        return [Fact(attribute, number=int(cables[1])), *_quantity("length", "cable_length", cables[2], "")]
    if kind == "count":
        count = re.match(r"(\d{1,3}(?:,\d{3})+|\d{1,12})(?:\.0+)?(?:$|[,;]? +(?![-x%\d]|TO\b)|[,;)])", text, re.I)
        measured = count and _unit("time_or_length", text[count.end() :])
        return [Fact(attribute, number=number(count[1]))] if count and not measured else []
    return _quantity(kind, attribute, text, hint)


def read_date(text: str) -> str | None:
    """The date that the text starts with. Only its year, where day and month could be either way round."""
    found = next((at for form in _DATES if (at := re.match(rf"{form}(?!\d|[-/.]\d| ?M\b)", text, re.I))), None)
    if not found:
        return None
    parts = found.groupdict()
    month, day = parts.get("m"), parts.get("d")
    if "a" in parts:
        low, high = sorted((int(parts["a"]), int(parts["b"])))
        month, day = (str(low), str(high)) if high > 12 or low == high else (None, None)
    if month and not month.isdigit():
        month = str(_MONTHS.index(month[:3].upper()) + 1) if month[:3].upper() in _MONTHS else "0"
    try:
        return date(int(parts["y"]), int(month or 1), int(day or 1)).isoformat()[: 10 if day else 7 if month else 4]
    except ValueError:
        return None


@cache
def _units(kind: str) -> list[tuple[str, re.Pattern[str]]]:
    given = table("words")["units"]
    return [
        (unit, re.compile(rf" *\(?(?:IN )?{expand(spelt)}(?![A-WYZ]|/[A-Z])", re.I))
        for part in kind.split("_or_")
        for unit, spelt in given[part].items()
    ]


def _unit(kind: str, text: str) -> str | None:
    return next((unit for unit, pattern in _units(kind) if pattern.match(text)), None)


def _quantity(kind: str, attribute: str, text: str, hint: str) -> list[Fact]:
    found = re.match(rf"({NUMBER})(?![.,]\d| *(?:[-/x]|TO) *\d)(.*)", text, re.I)
    if not found:
        return []
    value, rest = number(found[1]), found[2]
    if kind == "frequency" and re.match(r" *(?:HZ)?[ :(-]*(?:OUT|OFF|NOT)\b", rest, re.I):
        return [Fact(attribute, text, negated=True)]
    unit = _unit(kind, rest) or _unit(kind, hint)
    if kind == "angle":
        if re.match(r" *(?:DEG\w*|°|D)? *\d", rest, re.I):
            return []
        value *= -1 if re.match(r" *(?:DEG\w*\b|°)? *(?:W|WEST|S|SOUTH)\b", rest, re.I) else 1
    elif not unit and attribute == "sample_interval" and value >= 250 and not rest.strip():
        return []  # microseconds or millimetres: the binary header knows which
    elif not unit and (kind in _NEEDS_UNIT or re.match(r" ?[A-Z%]", rest, re.I)) and not attribute.startswith("origin"):
        return []
    return [Fact(attribute, number=value, unit=unit or _USUAL.get(kind))]


def _two(kind: str, names: list[str], text: str, hint: str) -> list[Fact]:
    between = "(?:X|BY|\\*)" if kind == "pair" else "(?:->|-|TO)"
    found = re.match(rf"({NUMBER}) *([A-Z']{{0,6}}?) *{between} *({NUMBER})(?! *[-x] *\d)(.*)", text, re.I)
    if not found:
        return []
    first, second = number(found[1]), number(found[3])
    if not second:
        return [Fact(name, text, placeholder=True) for name in names]
    quantity = "length" if kind == "pair" else "frequency"
    unit = _unit(quantity, found[4]) or _unit(quantity, hint) or _USUAL.get(quantity)
    if kind == "pair" and first != second:
        # Contractors differ on which side comes first.
        names, (first, second) = ["bin_short_side", "bin_long_side"], sorted((first, second))
    return [Fact(name, number=value, unit=unit) for name, value in zip(names, (first, second), strict=True)]
