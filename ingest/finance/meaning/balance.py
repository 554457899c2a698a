"""The key rows of a balance sheet. An unlabelled total is known by the rows that it covers."""

import re

from tieout.ingest.finance.meaning import roles
from tieout.ingest.finance.meaning.lines import Line, only, outermost
from tieout.ingest.finance.meaning.vocabulary import says

_TOTALS = {
    "total_current_assets": ("current_assets", {"current assets"}),
    "total_non_current_assets": ("(non_?current|long_term)_assets", {"non-current assets"}),
    "total_current_liabilities": ("current_liabilities", {"current liabilities"}),
    "total_non_current_liabilities": ("(non_?current|long_term)_liabilities", {"non-current liabilities"}),
    "total_assets": ("assets", {"assets", "current assets", "non-current assets"}),
    "total_liabilities": ("liabilities", {"liabilities", "current liabilities", "non-current liabilities"}),
}


def balance_keys(lines: list[Line]) -> dict[str, Line | None]:
    """Each key name's row, or null where none is sure."""
    lines = _main_table([line for line in lines if line.row.measure == "money"])
    sides = _sides(lines)
    keys: dict[str, Line | None] = {}
    for name, (words, covered) in _TOTALS.items():
        pattern = re.compile(rf"(sub_?)?total_(of_|consolidated_|group_)?{words}|{words}_(sub_?)?total")
        named = [
            line for line in lines if pattern.fullmatch(line.words) or (line.terms and re.fullmatch(words, line.words))
        ]
        found = only(outermost(named)) if named else _covering(lines, sides, covered)
        keys[name] = None if found in keys.values() else found
    keys["total_equity"], keys["equity_attributable_to_parent"] = _equity(lines, sides)
    named = [
        line for line in lines if line.says("equity_and_liabilities") and (line.terms or roles.is_plain_total(line))
    ]
    funding = {"equity", *_TOTALS["total_liabilities"][1]}
    found = only(outermost(named)) if named else _covering(lines, sides, funding)
    keys["total_equity_and_liabilities"] = None if found in keys.values() else found
    _match_grand_totals(lines, keys)
    return keys


def name_claims(lines: list[Line], keys: dict[str, Line | None]) -> None:
    """Name the minorities, and what stands between liabilities and equity."""
    placed = {part for name in ("total_assets", "total_liabilities", "total_equity", "equity_attributable_to_parent")
              if (total := keys[name]) for part in (total, *total.below())}  # fmt: skip
    whole = keys["total_equity_and_liabilities"]
    between = [line for line in (whole.below() if whole else []) if line not in placed and not line.name]
    between = [line for line in between if not placed & set(line.below())]
    cue = "temporary_equity" if keys["total_equity"] else "redeemable"
    for line in outermost(line for line in between if line.says(cue) or line.under("redeemable")):
        line.name = "temporary_equity"
    for line in outermost(line for line in lines if _is_minority_equity(line) and not line.name):
        line.name = "nci"


def _main_table(lines: list[Line]) -> list[Line]:
    """Up to the second of the two grand totals: a table beneath may print the same labels for a part of the group."""
    assets = next((at for at, line in enumerate(lines) if line.words == "total_assets"), None)
    funding = next((at for at, line in enumerate(lines) if line.says("equity_and_liabilities") and line.terms), None)
    if assets is None or funding is None or lines[assets].values != lines[funding].values:
        return lines
    last = max(part.number for at in (assets, funding) for part in (lines[at], *lines[at].below()))
    return [line for line in lines if line.number <= last]


def _side(words: str) -> str | None:
    """What a heading puts under it. `funding` is equity and liabilities together."""
    is_owed, is_equity = says(words, "liabilities_section"), says(words, "equity_section")
    if (is_owed and is_equity) or says(words, "funding_section"):
        return "funding"
    if is_owed or says(words, "assets_section"):
        term = "non-current " if says(words, "non_current") else "current " if says(words, "current") else ""
        return term + ("liabilities" if is_owed else "assets")
    return "equity" if is_equity else None


def _sides(lines: list[Line]) -> dict[Line, str | None]:
    """The side of each row that is not a total, from the last heading that names one."""
    sides: dict[Line, str | None] = {}
    side, section = None, ""
    for line in lines:
        if line.section != section:
            side, section = _side(line.section) or side, line.section
        if line.is_sum and line.terms[0].number > line.number:
            side = _side(line.words) or side
        if side and line.says("after_current"):
            side = side.split()[-1]
        if line.is_sum or line.is_nil or line.row.is_memo or line.link == "repeat":
            continue
        if line.words.startswith("creditors"):
            sides[line] = _side(line.words)
        elif side == "funding":
            sides[line] = "equity" if line.says("equity_part") or line.under("funding_section") else "liabilities"
        else:
            sides[line] = "equity" if _is_minority_equity(line) else side
    return sides


def _covering(lines: list[Line], sides: dict[Line, str | None], covered: set[str]) -> Line | None:
    """The unlabelled total of all the rows on these sides, and of no others."""
    wanted = {line for line, side in sides.items() if side in covered and line.parent}
    totals = [line for line in lines if line.says("anonymous") and line.terms]
    return only(line for line in totals if wanted and wanted == {part for part in line.below() if part in sides})


def _is_minority_equity(line: Line) -> bool:
    is_total = line.says("equity_total", "equity_and_liabilities") and bool(line.terms)
    is_other = line.says("redeemable") or any(
        word in line.words for word in ("payable", "due_", "loan", "liabilit", "put_")
    )
    return roles.is_minority(line) and not is_other and not (is_total and not all(map(roles.is_minority, line.terms)))


def _equity(lines: list[Line], sides: dict[Line, str | None]) -> tuple[Line | None, Line | None]:
    """Equity with the minorities, and without them."""
    minorities = [line for line in lines if _is_minority_equity(line) and not line.is_nil]
    named = [line for line in lines if line.says("equity_total") and not _is_minority_equity(line)]
    named = [line for line in named if line.terms or roles.is_plain_total(line) or line.says("attribution", "holders")]
    for line in lines:
        is_sum_of_both = any(part in named for part in line.terms) and all(
            part in named or _is_minority_equity(part) or part.is_nil for part in line.terms
        )
        if line.says("anonymous") and is_sum_of_both:
            named.append(line)
    if (whole := _covering(lines, sides, {"equity"})) and whole not in named:
        named.append(whole)
    complete = [line for line in named if set(minorities) <= set(line.below())]
    complete = complete or [line for line in outermost(named) if set(minorities[-1:]) & set(line.below())]
    if not complete and not any(line.parent for line in minorities):
        complete = (
            [line for line in named if line.words == "total_equity" and line.number > minorities[-1].number]
            if minorities
            else []
        )
    total = only(outermost(complete)) or only(line for line in complete if line.words == "total_equity")
    owners = [line for line in named if line is not total and not any(map(_is_minority_equity, line.below()))]
    if total and not owners and any(map(_is_minority_equity, total.terms)) and len(total.terms) == 2:
        owners = [line for line in total.terms if line.says("anonymous")]
    return total, only(outermost(owners)) if any(map(_is_minority_equity, lines)) else None


def _match_grand_totals(lines: list[Line], keys: dict[str, Line | None]) -> None:
    """Where only one side's total is known, the other is the unlabelled total that equals it."""
    names = ("total_assets", "total_equity_and_liabilities")
    for known, missing in (names, names[::-1]):
        if (total := keys[known]) and not keys[missing]:
            ends = [line for line in lines if line.says("anonymous") and line.terms and not line.parent]
            ends = [line for line in ends if line not in keys.values() and line.values == total.values]
            keys[missing] = only(ends)
