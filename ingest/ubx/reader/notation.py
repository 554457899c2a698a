"""The manuals' notation for lengths, offsets, types and scales. Each parser gives None for what it cannot read."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

ANY = "N"
"""The symbol for `n`, `N` and `[0..n]`: a repetition in an offset, and any number of them in a length."""
OPTIONAL = "[0,1]"

_FACTOR = re.compile(r"(?P<number>[0-9]{1,9})|(?P<any>[nN]|\[[0-9]+(\.\.\.?|…)\w+\])|(?P<name>[A-Za-z_]\w*|\[0,1\])")
_TYPE = re.compile(r"([A-Za-z]{1,2}[0-9]{0,2}(?:_[0-9])?)(?:\[([^\[\]]*)\])?")
_POWER = re.compile(r"([0-9]{1,3})\^\(?([-+]?[0-9]{1,2})\)?")
_DECIMAL = re.compile(r"[0-9]{1,20}(\.[0-9]{1,20})?([eE][-+]?[0-9]{1,2})?")


@dataclass(slots=True)
class Formula:
    """A constant plus a multiple of each symbol."""

    constant: int = 0
    factors: dict[str, int] = field(default_factory=dict)

    def evaluate(self, values: Mapping[str, int]) -> int | None:
        """None if a symbol has no value."""
        if not self.factors.keys() <= values.keys():
            return None
        return self.constant + sum(factor * values[symbol] for symbol, factor in self.factors.items())


def parse_formula(text: str) -> Formula | None:
    """`8`, `8 + 12*N`, `4 + numKeys·8 + [0..n]`."""
    if re.search(r"\w\s+\w", text):
        return None
    formula = Formula()
    for term in "".join(text.split()).split("+"):
        product, symbols = 1, []
        for factor in re.split(r"[*·⋅×∙•]", term):
            if not (match := _FACTOR.fullmatch(factor)):
                return None
            if match["number"]:
                product *= int(factor)
            else:
                symbols.append(match["name"] or ANY)
        if len(symbols) > 1 or product >= 2**31:
            return None
        if symbols:
            formula.factors[symbols[0]] = formula.factors.get(symbols[0], 0) + product
        else:
            formula.constant += product
    return formula


def parse_length(text: str) -> list[Formula] | None:
    """The alternatives of a length, shortest first: two for `(8) or (104)`, else one."""
    parts = [part.strip().removeprefix("(").removesuffix(")") for part in re.split(r"\bor\b", text)]
    formulas = [formula for part in parts if (formula := parse_formula(part))]
    if len(formulas) != len(parts):
        return None
    return sorted(formulas, key=lambda formula: (formula.constant, len(formula.factors)))


def parse_type(text: str) -> tuple[str, int | None, str | None] | None:
    """The element type, the array length, and the text of a length that varies."""
    if not (match := _TYPE.fullmatch("".join(text.split()))):
        return None
    element, count = match.groups()
    if count is None:
        return element, 1, None
    return (element, int(count), None) if re.fullmatch(r"[0-9]{1,9}", count) else (element, None, count or ANY)


def type_size(element: str | None) -> int | None:
    """Bytes of one element."""
    match = re.fullmatch(r"[A-Z]{1,2}([1248])(_[0-9])?", element or "")
    return int(match[1]) if match else 1 if element == "CH" else None


def parse_scale(text: str) -> float | None:
    """`0.1`, `1e-7`, `2^-31`, `180*2^-24`, `1/256`."""
    above, slash, below = "".join(text.split()).partition("/")
    numerator = math.prod(_number(factor) or 0.0 for factor in re.split(r"[*·]", above))
    denominator = _number(below) if slash else 1.0
    return numerator / denominator if denominator and 0 < numerator / denominator < math.inf else None


def _number(text: str) -> float | None:
    if (power := _POWER.fullmatch(text)) and int(power[1]):
        return float(float(power[1]) ** int(power[2]))
    return float(text) if _DECIMAL.fullmatch(text) else None


def parse_bit_type(text: str) -> tuple[str | None, int | None]:
    """The type and the width of a bit range: `U` and 4 for `U:4`."""
    data_type, _, width = "".join(text.split()).partition(":")
    return data_type or None, int(width) if re.fullmatch(r"[0-9]{1,3}", width) else None


def parse_bit_range(text: str) -> tuple[int, int] | None:
    """The lowest and highest bit of `bit 3` or `bits 7…4`."""
    if not (match := re.fullmatch(r"bits?([0-9]{1,3})(?:(?:…|\.\.\.?|-)([0-9]{1,3}))?", "".join(text.split()))):
        return None
    ends = int(match[1]), int(match[2] or match[1])
    return min(ends), max(ends)
