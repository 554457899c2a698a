"""Totals that stand above their parts, and figures that are printed twice."""

from collections.abc import Sequence

from tieout.ingest.finance.meaning import fits, roles
from tieout.ingest.finance.meaning.lines import Line

_MOST_SHARES = 20
_SURE_BITS = 10
_ANNOUNCED_BITS = 7
_LIKELY_BITS = 4

Splits = dict[Line, list[Line]]


def find_splits(lines: list[Line], totals: set[Line], deducted: set[Line]) -> Splits:
    """Each row that the rows right under it add up to. From the bottom, so that a part may have parts of its own."""
    splits: Splits = {}
    after = list(range(1, len(lines) + 1))
    for at in reversed(range(len(lines))):
        head, end, best = lines[at], at + 1, None
        parts: list[Line] = []
        while end < len(lines) and len(parts) < _MOST_SHARES and not head.is_nil:
            part = lines[end]
            if part in totals and part not in splits and not _is_share(part, head, lines[end + 1 : end + 2]):
                break
            parts.append(part)
            end = after[end]
            fit = _as_split(head, parts, deducted, head in totals)
            if fit and (not best or fit.bits > best[0].bits or (part.is_nil and roles.is_share_of_result(part))):
                best = fit, end
        if not best or _has_own_total(head, lines[best[1] :], totals):
            continue
        if not is_coincidence(head, best[0].parts, lines, totals):
            splits[head], after[at] = list(best[0].parts), best[1]
    return splits


def is_coincidence(line: Line, parts: Sequence[Line], lines: list[Line], totals: set[Line]) -> bool:
    """The row equals the sum of these, but the next total adds up only when it counts both the row and them."""
    places = [lines.index(each) for each in (line, *parts)]
    end = next((at for at in range(max(places) + 1, len(lines)) if lines[at] in totals), None)
    if end is None:
        return False

    def add_up(rows: list[Line]) -> bool:
        return not fits.measure(lines[end], rows, (1,) * len(rows)).failing

    for start in range(min(places), -1, -1):
        if start < min(places) and lines[start] in totals:
            break
        if add_up(lines[start:end]):
            return not add_up([each for each in lines[start:end] if each not in parts])
    return False


def _is_share(part: Line, head: Line, following: Sequence[Line]) -> bool:
    """`Profit attributable to owners` is a share if the minorities' row follows it, and else a total."""
    if part.number == head.number + 1 and part.says("operations") and head.says("operating"):
        return True
    if part.says("attribution") or part.under("attribution"):
        return any(roles.is_minority(line) for line in following) and not roles.is_plain_total(part)
    return False


def _as_split(head: Line, parts: list[Line], deducted: set[Line], is_announced: bool) -> fits.Fit | None:
    is_attribution = any(roles.is_share_of_result(part) for part in parts)
    if sum(not part.is_nil for part in parts) < 2 and not (is_attribution and parts[0].says("owners")):
        return None
    if not is_attribution and head not in deducted and parts[0] in deducted and parts[-1] not in deducted:
        return None
    fit = next(fits.exact_fits(head, parts, iter([((1,) * len(parts), 0)])), None)
    needed = _LIKELY_BITS if is_attribution else _ANNOUNCED_BITS if is_announced else _SURE_BITS
    return fit if fit and fit.bits >= needed else None


def _has_own_total(head: Line, rest: Sequence[Line], totals: set[Line]) -> bool:
    following = next((line for line in rest if not line.is_nil), None)
    if not following or following not in totals or fits.measure(following, [head], (1,)).failing:
        return False
    return (
        following.section in ("", head.section) or roles.is_plain_total(following) or not following.says("net_profit")
    )


def link_split(head: Line, parts: list[Line], splits: Splits) -> None:
    """A row has one formula. Where the whole has its own, the largest share is the whole less the other shares."""
    if not head.parts:
        head.parts, head.link = [(part, 1) for part in parts], "sum"
        for part in parts:
            part.parent = head
    elif free := [part for part in parts if part not in splits and not part.parts]:
        rest = max(free, key=lambda part: (not roles.is_minority(part), sum(map(abs, part.values))))
        rest.parts, rest.link = [(head, 1), *((part, -1) for part in parts if part is not rest)], "rest"


def link_leftovers(lines: list[Line], totals: set[Line]) -> None:
    """Tie runs of rows that are in no sum to a total elsewhere, and a repeated figure to its first printing."""
    used = {part for line in lines for part, _ in line.parts}
    wholes = [line for line in lines if line.parts or (line in used and (line in totals or line.says("opening")))]
    for at, line in enumerate(lines):
        run: list[Line] = []
        for part in lines[at : at + 6]:
            if part.parts or part in used or line.is_nil:
                break
            run.append(part)
            if len(run) > 1 and (whole := _whole_of(run, [w for w in wholes if w.parts and w.number < line.number])):
                link_split(whole, run, {})
                used.update(run)
    for at, line in enumerate(lines):
        if not line.parts and not line.is_nil and (line not in used or line in totals):
            earlier = [other for other in lines[:at] if other in used or other.parts]
            same = [other for other in earlier if other.values == line.values and line not in other.below()]
            same = [other for other in same if all(part is not line for part, _ in other.parts)]
            if same and (fits.measure(line, same[:1], (1,)).bits >= _SURE_BITS or same[0].words == line.words):
                line.parts, line.link = [(same[0], 1)], "repeat"


def _whole_of(run: list[Line], wholes: list[Line]) -> Line | None:
    for whole in wholes:
        fit = next(fits.exact_fits(whole, run, iter([((1,) * len(run), 3)])), None)
        if fit and fit.bits >= _SURE_BITS and not run[-1].is_nil:
            return whole
    return None
