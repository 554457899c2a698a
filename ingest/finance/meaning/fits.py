"""Whether some rows add up to another, and how unlikely that is to be chance.

Evidence and freedom are both in bits. A total of 5,000 met exactly gives about 12 in each column; a free choice
of sign for ten parts takes 10 away. So small figures support only the plainest sums.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import log2

from tieout.ingest.finance.meaning.lines import Line

Signs = tuple[int, ...]
_MOST_FREE_SIGNS = 10


@dataclass(frozen=True, slots=True)
class Fit:
    """Parts with their signs, measured against a total."""

    parts: tuple[Line, ...]
    signs: Signs
    bits: float
    """The evidence in the columns that agree, less the freedom that was used to find it."""
    agreeing: int
    failing: int
    worst_gap: float
    """As a share of the largest figure in its column."""


def measure(total: Line, parts: Sequence[Line], signs: Signs, freedom: float = 0) -> Fit:
    """Compare in each column where the total is printed and every figure is readable."""
    bits, agreeing, failing, worst = -freedom, 0, 0, 0.0
    unknown = total.blank.union(total.unreadable, *(part.unreadable for part in parts))
    for at, stated in enumerate(total.values):
        values = [sign * part.values[at] for part, sign in zip(parts, signs, strict=True)]
        size = max(abs(stated), *map(abs, values))
        if at in unknown or not size:
            continue
        slack = [line.slack[at] for line in (total, *parts)]
        gap = abs(stated - sum(values))
        if gap <= sum(slack) + size * 1e-13:
            agreeing += 1
            bits += max(0, log2(max(abs(stated), size / 4) / (2 * gap + 2 * max(slack))))
        else:
            failing += 1
            worst = max(worst, gap / size)
    return Fit(tuple(parts), signs, bits, agreeing, failing, worst)


def plain_signs(total: Line, parts: Sequence[Line], deducted: set[Line]) -> Iterator[tuple[Signs, float]]:
    """All added; or, as the labels suggest, those that are printed as positive deductions taken away."""
    yield (1,) * len(parts), 0
    side = -1 if total in deducted else 1
    by_label = tuple(side * (-1 if part in deducted else 1) for part in parts)
    if -1 in by_label:
        yield by_label, 1


def other_signs(total: Line, parts: Sequence[Line], deducted: set[Line]) -> Iterator[tuple[Signs, float]]:
    """Some added and the rest taken away, or plain signs but for one."""
    count = len(parts)
    for cut in range(count):
        yield (1,) * cut + (-1,) * (count - cut), 1 + log2(count)
        if cut:
            yield (-1,) * cut + (1,) * (count - cut), 3 + log2(count)
    for signs, freedom in plain_signs(total, parts, deducted):
        for at in range(count):
            yield (*signs[:at], -signs[at], *signs[at + 1 :]), freedom + 2 + log2(count)


def free_signs(total: Line, parts: Sequence[Line], deducted: set[Line]) -> Iterator[tuple[Signs, float]]:
    """Any signs that meet the total's largest column."""
    count = sum(not part.is_nil for part in parts)
    if count > _MOST_FREE_SIGNS:
        return
    at = lead_column(total)
    sums: list[tuple[float, Signs]] = [(0, ())]
    for part in parts:
        choices = (1,) if part.is_nil else (1, -1)
        sums = [(so_far + sign * part.values[at], (*signs, sign)) for so_far, signs in sums for sign in choices]
    slack = 1.001 * sum(line.slack[at] for line in (total, *parts))
    yield from ((signs, count + 3) for found, signs in sums if abs(found - total.values[at]) <= slack)


def lead_column(total: Line) -> int:
    """Where the total is largest."""
    sizes = [abs(value) for value in total.values]
    return sizes.index(max(sizes))


def exact_fits(total: Line, parts: Sequence[Line], choices: Iterator[tuple[Signs, float]]) -> Iterator[Fit]:
    """The choices of sign that add up in every column. One column is tried first, for speed."""
    at = lead_column(total)
    values = [part.values[at] for part in parts]
    slack = 1.001 * (total.slack[at] + sum(part.slack[at] for part in parts))
    is_unknown = any(at in part.unreadable for part in parts)
    for signs, freedom in choices:
        if is_unknown or abs(sum(v * sign for v, sign in zip(values, signs, strict=True)) - total.values[at]) <= slack:
            fit = measure(total, parts, signs, freedom)
            if fit.agreeing and not fit.failing:
                yield fit
