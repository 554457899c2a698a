"""The key rows of a cash flow statement."""

from tieout.ingest.finance.meaning.lines import Line, only, outermost

_ACTIVITIES = {"cfo": "operating", "cfi": "investing", "cff": "financing"}


def cash_keys(lines: list[Line]) -> dict[str, Line | None]:
    """Each key name's row, or null where none is sure."""
    lines = [line for line in lines if line.row.measure == "money"]
    activities = _activities(lines)
    keys = {name: _activity_total(lines, activities, cue) for name, cue in _ACTIVITIES.items()}
    flows = [total for total in keys.values() if total]
    inside = {part for total in flows for part in (total, *total.below())}
    rest = [line for line in lines if line not in inside]
    change = keys["net_cash_change"] = _change(rest, flows)
    keys["cash_start"], keys["cash_end"] = _balances([line for line in rest if line is not change], change, flows)
    return keys


def name_exchange_effects(lines: list[Line], keys: dict[str, Line | None]) -> None:
    """Those on cash itself, not those within an activity."""
    inside = {part for name in _ACTIVITIES if (total := keys[name]) for part in total.below()}
    rolled = {part for name in ("cash_end", "net_cash_change") if (total := keys[name]) for part in total.below()}
    effects = [line for line in lines if line.says("exchange") and not line.name and line not in inside]
    for line in effects:
        if not line.terms and (line in rolled or line.says("cash")) and not line.row.is_memo:
            line.name = "fx_effect_on_cash"


def _activities(lines: list[Line]) -> dict[Line, str | None]:
    """The activity that each row stands under."""
    found: dict[Line, str | None] = {}
    current = None
    for line in lines:
        named = [cue for cue in _ACTIVITIES.values() if cue in line.section]
        if named and (line.under(*named) or len(named) > 1):
            current = named[0] if len(named) == 1 else None
        found[line] = current
    return found


def _is_discontinued(line: Line) -> bool:
    if line.says("continuing", "discontinued"):
        return not line.says("continuing")
    return line.under("discontinued") and not line.under("continuing") and not line.terms


def _activity_total(lines: list[Line], activities: dict[Line, str | None], cue: str) -> Line | None:
    labelled = [line for line in lines if line.says(cue) and line.says("flow") and not line.says("not_activity")]
    labelled = [line for line in labelled if not line.row.is_memo or line.parent or line.terms]
    named = [line for line in labelled if not _is_discontinued(line)]
    others = [other for other in _ACTIVITIES.values() if other != cue]
    for line in lines:
        if line.terms and line not in labelled and line.says("anonymous", "operations", "bare_flow"):
            parts = line.below()
            is_within = all(activities[part] == cue and not part.says(*others) for part in parts if part in activities)
            if (
                is_within
                and line.parent
                and (any(part in named for part in parts) or _joins_activities(line.parent, activities))
            ):
                named.append(line)
    if cue == "operating" and not named:
        beside = [line for line in lines if line.parent and any(part.says(*others) for part in line.parent.terms)]
        named = [line for line in beside if line.says("operations") and not _is_discontinued(line)]
    tops = outermost(named)
    found = (
        only(tops)
        or only(line for line in tops if line.parent)
        or only(line for line in tops if line.parent and line.terms)
    )
    if found and found.says("continuing") and not found.says("discontinued"):
        left_out = [line for line in labelled if _is_discontinued(line) and not line.is_nil]
        return None if set(left_out) - set(found.below()) else found
    return found


def _joins_activities(total: Line, activities: dict[Line, str | None]) -> bool:
    return len({activities.get(part) for part in total.terms}) > 1


def _change(lines: list[Line], flows: list[Line]) -> Line | None:
    named = [line for line in lines if line.says("cash_change") and not _is_discontinued(line)]
    named = [line for line in named if line.terms or not line.says("exchange")]
    named = [line for line in named if not line.says("continuing")] or named
    if not named:
        sums = [line for line in lines if len(flows) > 1 and set(flows) <= set(line.terms)]
        return only(
            line
            for line in sums
            if not any(part.says("opening") for part in (line, *line.below())) and not line.says("closing")
        )
    summed = [line for line in named if set(flows) & set(line.below())]
    return only(outermost(summed)) or only(named)


def _is_dated(line: Line) -> bool:
    return not line.terms and not line.says("exchange") and line.says("closing", "dated")


def _balances(lines: list[Line], change: Line | None, flows: list[Line]) -> tuple[Line | None, Line | None]:
    """The opening and closing cash that the flows roll between, whatever other balances are printed."""
    balances = [line for line in lines if line.says("cash", "bare_balance") or line.under("cash")]
    balances = [line for line in balances if not line.says("not_balance", "cash_change")]
    starts = [line for line in balances if line.says("opening")]
    ends = [line for line in balances if line.says("closing") and line not in starts]
    moves = {*flows, *(line for line in lines if change and line.values == change.values), change}
    for end in [*ends, *(line for line in lines if line.says("cash", "anonymous") and line not in starts)]:
        inside = end.below()
        if moves & set(inside) and not end.says("cash_change"):
            opening = [line for line in starts if line in inside]
            opening = opening or [line for line in balances if line in end.terms and _is_dated(line)]
            if opening:
                unadjusted = [line for line in opening if not any(part.says("exchange") for part in line.below())]
                return only(outermost(unadjusted)), end
    return only(outermost(starts)), only(outermost(ends))
