"""Find which rows add up to which.

Rows are read from the top. Those that are in no sum yet wait on a stack, and a total takes its parts from the top of
it, so nested and running totals need no rule of their own. Each looser search runs only if the plainer ones fail.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, combinations
from math import log2

from tieout.ingest.finance.meaning import fits, roles
from tieout.ingest.finance.meaning.fits import Fit, Signs
from tieout.ingest.finance.meaning.implausible_sums import is_sensible
from tieout.ingest.finance.meaning.lines import Line
from tieout.ingest.finance.meaning.splits import find_splits, is_coincidence, link_leftovers, link_split

_MOST_PARTS = 60
_MOST_SEARCHED = 24
_SURE_BITS = 10
"""What a sum needs when the label does not suggest one, or when it fails in some columns."""
_LIKELY_BITS = 5
_LARGEST_MISPRINT = 0.2
_MOST_FAILURES = 10
"""After this many totals with no parts, the table is beyond the looser searches."""

Chooser = Callable[[Line, Sequence[Line], set[Line]], Iterator[tuple[Signs, float]]]


def find_sums(lines: list[Line], kind: str | None) -> None:
    """Link the money rows. Weak matches and misprints are allowed only if that leaves fewer rows unexplained."""
    parsers = [
        _Parser(lines, kind, _SURE_BITS, allow_misprints=False),
        _Parser(lines, kind, _LIKELY_BITS, allow_misprints=False),
        _Parser(lines, kind, _SURE_BITS, allow_misprints=True),
    ]
    if left_over := parsers[0].run():
        counts = [left_over, *(parser.run() for parser in parsers[1:])]
        parsers[counts.index(min(counts))].run()
    if kind == "pl":
        _bridge_breaks(lines)


def unsummed(lines: Sequence[Line]) -> list[Line]:
    """The rows with a figure that are neither a total nor a part."""
    used = {part for line in lines for part, _ in line.parts}
    return [line for line in lines if not (line.parts or line in used or line.is_nil)]


def _bridge_breaks(lines: list[Line]) -> None:
    """Where a P&L's running total stops and starts again, a row is missing or misread: state the sum that fails."""
    used = {part for line in lines for part, _ in line.parts}
    last: Line | None = None
    for at, line in enumerate(lines):
        shares = [part for part in line.terms if part.number > line.number]
        if last and (shares or not line.parts) and _continues(line, last):
            between = [part for part in lines[:at] if part.number > last.number and part not in used and not part.parts]
            line.parts = [(part, -1 if roles.is_deducted(part, "pl") else 1) for part in (last, *between)]
            line.link = "sum"
            for part in (last, *between, *shares):
                part.parent = None if part in shares else line
            link_split(line, shares, {})
        if line.link == "sum":
            is_open = line not in used and not any(other.values == line.values for other in lines[at + 1 :])
            is_end = line.says("net_profit", "comprehensive", "adjusted") and not line.says("continuing", "before_tax")
            last = line if is_open and not is_end else None


def _continues(line: Line, last: Line) -> bool:
    if line.is_nil or line.row.is_memo or line.says("adjusted", "discontinued", "minority"):
        return False
    return line.says("running_result") and (last.says("before_tax") or not line.says("attribution"))


class _Parser:
    def __init__(self, lines: list[Line], kind: str | None, unannounced_bits: int, allow_misprints: bool) -> None:
        self.lines, self.kind, self.allow_misprints = lines, kind, allow_misprints
        self.deducted = {line for line in lines if roles.is_deducted(line, kind)}
        self.totals = {line for line in lines if roles.looks_like_total(line, kind)}
        self.stack: list[Line] = []
        self.seen: list[Line] = []
        self.unannounced_bits, self.failures = unannounced_bits, 0

    def run(self) -> int:
        """Link the rows, and count those left over."""
        self.stack, self.seen, self.failures = [], [], 0
        for line in self.lines:
            line.parts, line.link, line.parent = [], None, None
        splits = find_splits(self.lines, self.totals, self.deducted)
        shares = {part for parts in splits.values() for part in parts}
        for line in self.lines:
            if line not in shares:
                self._read(line, has_parts_below=line in splits)
            if line in splits:
                link_split(line, splits[line], splits)
        link_leftovers(self.lines, self.totals)
        return sum(not line.row.is_memo for line in unsummed(self.lines))

    def _read(self, line: Line, has_parts_below: bool) -> None:
        fit = self._nil_total(line) if line.is_nil else self._search(line, has_parts_below)
        if fit and not is_coincidence(line, fit.parts, self.lines, self.totals):
            line.parts = list(zip(fit.parts, fit.signs, strict=True))
            line.link = "sum" if all(part in self.stack for part in fit.parts) else "side"
            for part in fit.parts:
                if part in self.stack and (line.link == "sum" or not part.parts):
                    self.stack.remove(part)
                    part.parent = line
        self.stack.append(line)
        self.seen.append(line)

    def _search(self, line: Line, has_parts_below: bool) -> Fit | None:
        if self.kind == "pl" and self._ends_a_breakdown(line):
            return None
        if line not in self.totals:
            return self._unannounced(line)
        fit = self._best(line, self._tails(), fits.plain_signs, -1)
        if fit or self.failures >= _MOST_FAILURES:
            return fit
        fit = self._best(line, self._tails(_MOST_SEARCHED), fits.other_signs, 2)
        if fit or has_parts_below:
            return fit
        if self.kind == "pl":
            fit = self._best(line, self._tails(14), fits.free_signs, _LIKELY_BITS)
        fit = fit or self._in_some_columns(line)
        if not fit and not self._is_repeat(line):
            fit = self._over_a_gap(line) or self._from_anywhere(line)
            self.failures += not fit
        return fit or self._misprint(line)

    def _ends_a_breakdown(self, line: Line) -> bool:
        """A total is printed again under its shares. The last of them is a part, and not the total less the others."""
        at = self.lines.index(line) + 1
        again = self.lines[at] if at < len(self.lines) else None
        first = next((other for other in reversed(self.stack) if again and other.values == again.values), None)
        shares = [*self.stack[self.stack.index(first) + 1 :], line] if first and first.parts else []
        if not again or sum(not share.is_nil for share in shares) < 2:
            return False
        return not fits.measure(again, shares, (1,) * len(shares)).failing

    def _unannounced(self, line: Line) -> Fit | None:
        """A total whose label gives no hint needs strong evidence, and takes rows away only in a P&L."""
        if self.kind == "pl" and roles.is_share_of_result(line):
            return None
        fit = self._best(line, self._tails(), fits.plain_signs, self.unannounced_bits)
        if not fit and self.kind == "pl" and not roles.is_cost(line):
            fit = self._best(line, self._tails(12), fits.other_signs, 2 * _SURE_BITS)
        if not fit or (self.kind == "bs" and -1 in fit.signs):
            return None
        return fit if sum(not part.is_nil for part in fit.parts) > 1 else None

    def _tails(self, longest: int = _MOST_PARTS) -> Iterator[list[Line]]:
        """The ends of the stack, shortest first: without the rows that stand aside, then with them."""
        stack = self.stack[-2 * longest :]
        body = [line for line in stack if not line.row.is_memo and line.link != "side"]
        for view in [body] if body == stack else [body, stack]:
            yield from (view[-count:] for count in range(1, min(len(view), longest) + 1))

    def _best(self, line: Line, tails: Iterable[list[Line]], signs: Chooser, needed: float) -> Fit | None:
        found = [
            fit
            for parts in tails
            for fit in fits.exact_fits(line, parts, signs(line, parts, self.deducted))
            if fit.bits >= needed and is_sensible(line, fit, self.kind)
        ]
        return max(found, key=lambda fit: fit.bits + self._neatness(fit), default=None)

    def _neatness(self, fit: Fit) -> float:
        """Nil and tiny rows fit either way. Prefer a sum that starts where a section or a block does."""
        first = fit.parts[0]
        at = self.stack.index(first)
        before = self.stack[at - 1] if at else None
        starts_block = not before or bool(before.parts or first.parts) or before.section != first.section
        return 2.5 * starts_block - 0.01 * len(fit.parts) - 3 * (first.is_nil and bool(first.parts))

    def _nil_total(self, line: Line) -> Fit | None:
        """A total of dashes takes the rows of its section, if they are nil or cancel out."""
        if line not in self.totals or line.blank.issuperset(range(len(line.values))):
            return None
        block: list[Line] = []
        for part in reversed(self.stack):
            if part.parts or part.section != line.section or part in self.totals:
                break
            block.insert(0, part)
        fit = fits.measure(line, block, (1,) * len(block)) if block else None
        return fit if fit and not fit.failing else None

    def _near_fits(self, line: Line) -> Iterator[Fit]:
        for parts in self._tails():
            choices = list(fits.plain_signs(line, parts, self.deducted))
            if len(parts) <= 4 and self.kind != "cf":
                choices += fits.other_signs(line, parts, self.deducted)
            yield from (fits.measure(line, parts, signs, freedom) for signs, freedom in choices)

    def _in_some_columns(self, line: Line) -> Fit | None:
        """A misprint in one column: the others show what the parts are."""
        found = [fit for fit in self._near_fits(line) if fit.agreeing and fit.bits >= _LIKELY_BITS + 2]
        found = [fit for fit in found if len(fit.parts) > 1 and is_sensible(line, fit, self.kind)]
        best = max(found, key=lambda fit: (fit.agreeing, fit.bits + self._neatness(fit)), default=None)
        wider = self._over_a_gap(line) if best else None
        return wider if best and wider and wider.bits > best.bits else best

    def _misprint(self, line: Line) -> Fit | None:
        """A total that fails in every column, by little, over a whole block."""
        if not self.allow_misprints or line.row.is_memo or line.says("adjusted"):
            return None
        found = [
            fit
            for fit in self._near_fits(line)
            if len(fit.parts) > 1 and 0 < fit.worst_gap < _LARGEST_MISPRINT and fit.bits >= -1
            if self._neatness(fit) > 0 and not any(part.row.is_memo for part in fit.parts if not part.is_nil)
        ]
        return min(found, key=lambda fit: fit.worst_gap, default=None)

    def _is_repeat(self, line: Line) -> bool:
        return not line.says("anonymous") and any(other.values == line.values for other in self.seen)

    def _over_a_gap(self, line: Line) -> Fit | None:
        """The parts lie on both sides of a run of rows that are not among them."""
        stack, at = self.stack[-_MOST_SEARCHED:], fits.lead_column(line)
        slack = 1.001 * sum(each.slack[at] for each in (line, *stack))
        tails = []
        for signs, _ in fits.plain_signs(line, stack, self.deducted):
            upto = [0, *accumulate(sign * part.values[at] for part, sign in zip(stack, signs, strict=True))]
            tails += [
                stack[start:gap] + stack[resume:]
                for start, gap, resume in combinations(range(len(stack) + 1), 3)
                if abs(upto[gap] - upto[start] + upto[-1] - upto[resume] - line.values[at]) <= slack
            ]
        tails = [parts for parts in tails if sum(not part.is_nil for part in parts) > 1]
        return self._best(line, tails, fits.plain_signs, _LIKELY_BITS + 2 * log2(len(stack) + 1))

    def _from_anywhere(self, line: Line) -> Fit | None:
        """Two or three earlier rows, wherever they are: net current assets under total assets."""
        pool = [other for other in self.seen if not other.is_nil and (other.parts or other in self.stack)]
        pool = pool[-_MOST_SEARCHED:]
        for count, rows in ((2, pool), (3, pool[-14:])):
            freedom = count * log2(len(rows) + 1)
            found = [
                replace(fit, bits=fit.bits + sum(part in self.stack for part in parts) - fit.signs.count(-1))
                for parts in combinations(rows, count)
                for fit in fits.exact_fits(line, parts, fits.free_signs(line, parts, self.deducted))
                if fit.bits >= freedom and is_sensible(line, fit, self.kind)
            ]
            if found:
                return max(found, key=lambda fit: fit.bits)
        return None
