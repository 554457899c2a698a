"""Claimed statistics: what their keys mean, and whether they can all be true of one set of samples."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations
from typing import Any

from tieout.engine.errors import InputError
from tieout.ingest.seismic.answers import Result, inner_values
from tieout.ingest.seismic.limits import LONGEST_VALUE, MOST_REPEATS

UNDERSTOOD = "min, max, mean, median, std, variance, rms, count and percentiles such as p10"

_SPELLINGS = {
    "min": "min|minimum|lowest",
    "max": "max|maximum|highest",
    "mean": "mean|average|avg",
    "median": "median",
    "std": "std|stddev|stdev|sd|sigma|standarddeviation",
    "variance": "var|variance",
    "rms": "rms|rootmeansquare",
    "count": "n|count|num|number|total|size",
}
_FILLERS = {"amplitude", "amplitudes", "amp", "value", "values", "sample", "samples", "of", "statistics", "stats"}
_PERCENTILE = re.compile(r"(?:percentiles?|pct|p)+\.?([\d.]+)(?:th|st|nd|rd)?|([\d.]+)(?:th|st|nd|rd)?percentile")
_NUMBER = re.compile(r"[-+]?(?:[1-9]\d{0,2}(?:,\d{3})+|\d*)(?:\.\d*)?(?:[eE][-+]?\d+)?")
_LEVELS = {"min": 0.0, "median": 50.0, "max": 100.0}
_ROUNDING = 0.01
_LONGEST_KEY = 200


@dataclass(frozen=True)
class Figure:
    """One claimed number."""

    key: str
    value: Any
    name: str | None
    """A key of `_SPELLINGS`, or such as `p10`. None if the key is not understood."""
    number: float | None

    @property
    def level(self) -> float | None:
        """The percentage of samples that lie below it, for a percentile, the median or an extreme."""
        name = self.name or ""
        return float(name[1:]) if name.startswith("p") else _LEVELS.get(name)

    def not_understood(self) -> Result | None:
        """Its result, if it cannot be checked."""
        if self.name and self.number is not None:
            return None
        why = "the value is not a finite number" if self.name else f"the statistics are {UNDERSTOOD}"
        return Result(self.key, self.value, None, "NOT_FOUND", f"The claim was not understood: {why}.")


def read_figures(claimed: Mapping[str, Any]) -> list[Figure]:
    """One for each inner value."""
    values = inner_values(claimed)
    return [Figure(".".join(path), value, _name(" ".join(path)), read_number(value)) for path, value in values]


def read_number(value: Any) -> float | None:
    """A finite number, which may be written as text."""
    text = str(value).strip().replace("−", "-")
    try:
        number = float(text.replace(",", "")) if len(text) <= LONGEST_VALUE and _NUMBER.fullmatch(text) else math.nan
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def _name(key: str) -> str | None:
    if len(key) > _LONGEST_KEY:
        return None
    words = re.findall(r"[a-z]+|\d+(?:\.\d+)?", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", key).lower())
    joined = "".join(word for word in words if word not in _FILLERS)
    if found := _PERCENTILE.fullmatch(joined):
        level = read_number(found[1] or found[2])
        # `p1_5` is not p15.
        return f"p{level:g}" if level is not None and level <= 100 and sum(w[0].isdigit() for w in words) == 1 else None
    return next((name for name, spellings in _SPELLINGS.items() if re.fullmatch(spellings, joined)), None)


def check_consistency(claimed: Mapping[str, Any]) -> list[Result]:
    """One result for each rule that the figures allow to be tried, and one for each figure that none covers."""
    figures = read_figures(claimed)
    known = [figure for figure in figures if not figure.not_understood()]
    if max(Counter(figure.name for figure in known).values(), default=0) > MOST_REPEATS:
        raise InputError(f"The claims cannot be read: one statistic is given more than {MOST_REPEATS} times")
    results, covered = [], set[str]()
    for rule, holds, used in (*_order_rules(known), *_spread_rules(known)):
        values = {figure.key: figure.value for figure in used}
        # A figure that is merely possible on its own is consistent with nothing.
        if len(used) > 1 or not holds:
            covered |= values.keys()
            shown = ", ".join(f"{key} = {value}" for key, value in values.items())
            message = f"{rule} {'holds' if holds else 'must hold, and does not'}: {shown}."
            results.append(Result(rule, values, None, "PASS" if holds else "FAIL", message))
    alone = "No other figure given bears on it."
    return results + [
        figure.not_understood() or Result(figure.key, figure.value, None, "NOT_FOUND", alone)
        for figure in figures
        if figure.key not in covered
    ]


_Rule = tuple[str, bool, list[Figure]]


def _order_rules(figures: list[Figure]) -> Iterator[_Rule]:
    def at_most(low: Figure, high: Figure) -> _Rule:
        return f"{low.name} ≤ {high.name}", _exact(low) <= _exact(high), [low, high]

    ranked = sorted((figure for figure in figures if figure.level is not None), key=lambda figure: figure.level or 0)
    for one, other in combinations(figures, 2):
        if one.name == other.name or (one.level is not None and one.level == other.level):
            yield f"{one.key} = {other.key}", _overlap(_span(one), _span(other)), [one, other]
    for at, low in enumerate(ranked):
        above = [figure for figure in ranked[at:] if figure.level != low.level]
        yield from (at_most(low, high) for high in above if high.level == above[0].level)
    for mean in (figure for figure in figures if figure.name == "mean"):
        yield from (at_most(figure, mean) for figure in ranked if figure.level == 0)
        yield from (at_most(mean, figure) for figure in ranked if figure.level == 100)
    for figure in figures:
        if figure.name in ("std", "variance", "rms"):
            yield f"{figure.name} ≥ 0", _exact(figure) >= 0, [figure]
        elif figure.name == "count":
            yield "count is a whole number above 0", _exact(figure) >= 1 and _exact(figure).is_integer(), [figure]


def _spread_rules(figures: list[Figure]) -> Iterator[_Rule]:
    """Each is tried at the most favourable values that would round to the figures."""
    named = {figure.name: figure for figure in figures}
    low, high, mean, rms, count = map(named.get, ("min", "max", "mean", "rms", "count"))
    if rms and mean:
        yield "|mean| ≤ rms", _size(mean)[0] <= _size(rms)[1], [mean, rms]
    if rms and low and high:
        yield "rms ≤ max(|min|, |max|)", _size(rms)[0] <= max(_size(low)[1], _size(high)[1]), [rms, low, high]
    if count and low and high and _exact(count) == 1:
        yield "min = max for one sample", _overlap(_span(low), _span(high)), [count, low, high]
    if not (spread := named.get("std") or named.get("variance")):
        return
    least, most = (size if spread.name == "std" else math.sqrt(size) for size in _size(spread))
    if spread.name == "std" and (variance := named.get("variance")):
        yield "variance = std²", _overlap(_size(variance), (least * least, most * most)), [variance, spread]
    used = [spread]
    if count and _exact(count) > 1:  # it may be the sample's deviation, which divides by count - 1
        least, used = least * math.sqrt(1 - 1 / _exact(count)), [spread, count]
    if rms and mean:
        possible = math.hypot(_size(mean)[0], least), math.hypot(_size(mean)[1], most)
        yield "rms² = mean² + std²", _overlap(_size(rms), possible), [rms, mean, *used]
    elif rms:
        yield "std ≤ rms", least <= _size(rms)[1], [rms, *used]
    if low and high:
        bottom, top = _span(low)[0], _span(high)[1]
        yield "std ≤ (max - min) / 2", least <= (top - bottom) / 2, [low, high, *used]
        if mean:
            centre = min(max((top + bottom) / 2, _span(mean)[0]), _span(mean)[1])
            holds = least * least <= (top - centre) * (centre - bottom)
            yield "std² ≤ (max - mean)(mean - min)", holds, [low, high, mean, *used]
    for figure in figures:
        if mean and figure.level not in (None, 0, 100):
            share = (figure.level or 0) / 100
            reach = math.sqrt(max(share, 1 - share) / min(share, 1 - share))  # Cantelli's inequality
            possible = _span(mean)[0] - reach * most, _span(mean)[1] + reach * most
            yield f"|{figure.name} - mean| ≤ {reach:.3g} std", _overlap(_span(figure), possible), [figure, mean, spread]


def _exact(figure: Figure) -> float:
    return figure.number or 0.0


def _span(figure: Figure) -> tuple[float, float]:
    """Half of the last digit given, or 1%, either way."""
    number = _exact(figure)
    digit = 10.0 ** min(int(Decimal(repr(number).removesuffix(".0")).as_tuple().exponent), 0)
    slack = 0 if figure.name == "count" else max(digit / 2, abs(number) * _ROUNDING)
    return number - slack, number + slack


def _size(figure: Figure) -> tuple[float, float]:
    """The span of its absolute value."""
    low, high = _span(figure)
    return max(low, -high, 0), max(-low, high)


def _overlap(one: tuple[float, float], other: tuple[float, float]) -> bool:
    return one[0] <= other[1] and other[0] <= one[1]
