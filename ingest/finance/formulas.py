"""The Ref column of an extraction: `A`, `C=A+B` or `X=W-(U+V)`. A formula is parsed, never evaluated."""

import re
from collections import defaultdict
from collections.abc import Sequence
from string import ascii_uppercase

from tieout.ingest.finance.limits import MOST_TERMS, require
from tieout.ingest.finance.statement import Row, Term

LONGEST = 1000
"""Characters in a formula. The longest real statement needs a fifth of that."""

_SIGNS = str.maketrans(dict.fromkeys("−‐‑‒–—", "-") | {"[": "(", "]": ")", "`": None, "\\": None})
_NAME = r"[A-Z][A-Z0-9_]*"


class FormulaError(ValueError):
    """Its text ends a sentence that starts with the formula."""


def tidy_ref(text: str) -> str | None:
    """A Ref in capitals with no spaces round its signs, or None for a blank or a placeholder."""
    ref = re.sub(r" ?([-+=()]) ?", r"\1", " ".join(text.translate(_SIGNS).upper().split()))
    return None if ref.strip("-") in ("", "N/A") else ref


def parse_formula(formula: str) -> list[tuple[str, int]]:
    """Each name in a sum such as `W-(U+V)`, with its sign."""
    if len(formula) > LONGEST:
        raise FormulaError(f"is over {LONGEST:,} characters long")
    terms, brackets, sign, wants_term = [], [1], 1, True
    for token in re.findall(rf"{_NAME}|\S", formula):
        if token in ("+", "-"):
            sign, wants_term = (sign if wants_term else 1) * (-1 if token == "-" else 1), True
        elif token == "(" and wants_term:
            brackets.append(brackets[-1] * sign)
            sign = 1
        elif token == ")" and not wants_term and len(brackets) > 1:
            brackets.pop()
        elif wants_term and re.fullmatch(_NAME, token):
            terms.append((token, brackets[-1] * sign))
            wants_term = False
        else:
            raise FormulaError(f"is not a sum of rows: '{token[:20]}' is out of place")
    if wants_term or len(brackets) > 1:
        raise FormulaError("is not a sum of rows: it stops short")
    return terms


def resolve(rows: Sequence[Row]) -> None:
    """Give each row whose `ref` is a formula its `terms`, or else its `ref_problem`."""
    numbers = defaultdict(list)
    for number, row in enumerate(rows, 1):
        numbers[_split(row.ref)[0]].append(number)
    for number, row in enumerate(rows, 1):
        if (formula := _split(row.ref)[1]) is not None:
            try:
                row.terms = [Term(_find(name, numbers, number), sign) for name, sign in parse_formula(formula)]
            except FormulaError as error:
                _reject(row, str(error))
    require(sum(len(row.terms) for row in rows), MOST_TERMS, "terms in its formulas")
    for row in [row for number, row in enumerate(rows, 1) if _reaches_itself(number, rows)]:
        _reject(row, "names its own row, by way of other formulas")


def write_refs(rows: Sequence[Row]) -> None:
    """Name each row by its place, with the formula of its terms."""
    for number, row in enumerate(rows, 1):
        formula = "".join(f"{'+' if term.sign > 0 else '-'}{_letters(term.row_number)}" for term in row.terms)
        row.ref = f"{_letters(number)}={formula.removeprefix('+')}" if formula else _letters(number)


def _letters(number: int) -> str:
    """1 is A, and 27 is AA."""
    before, last = divmod(number - 1, 26)
    return (_letters(before) if before else "") + ascii_uppercase[last]


def _split(ref: str | None) -> tuple[str, str | None]:
    """The row's name and its formula. Either may be absent."""
    name, equals, formula = (ref or "").partition("=")
    if equals:
        return name, formula
    return ("", name) if re.search(r"[+-]", name) else (name, None)


def _find(name: str, numbers: dict[str, list[int]], own: int) -> int:
    found = numbers.get(name, [])
    if own in found:
        raise FormulaError("names its own row")
    if len(found) != 1:
        raise FormulaError(f"names {name[:20]}, which is the Ref of {f'{len(found)} rows' if found else 'no row'}")
    return found[0]


def _reaches_itself(number: int, rows: Sequence[Row]) -> bool:
    seen, waiting = set[int](), [number]
    while waiting and number not in seen:
        parts = {term.row_number for term in rows[waiting.pop() - 1].terms} - seen
        seen |= parts
        waiting += parts
    return number in seen


def _reject(row: Row, reason: str) -> None:
    ref = str(row.ref)
    row.terms, row.ref_problem = [], f"the formula {ref if len(ref) <= 60 else ref[:59] + '…'} {reason}"
