"""What a table's heading says of each column: its period, scope and currency, or that it holds no amounts."""

import calendar
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import pairwise

from tieout.ingest.finance.periods import (
    TO_DATE,
    closing_year,
    find_day_order,
    find_months,
    find_weeks,
    may_be_named,
    month_end,
    parse_heading,
    years_from,
)
from tieout.ingest.finance.reader.grid import Track
from tieout.ingest.finance.reader.lines import Line, overlap
from tieout.ingest.finance.reader.spans import MONTH, YEAR, group_tracks, phrases_of, pitch_of, spread, under
from tieout.ingest.finance.reader.titles import read_title, scope_of
from tieout.ingest.finance.statement import Column
from tieout.ingest.finance.units import currency_word, parse_caption
from tieout.ingest.pages.words import Word

PART_OF_YEAR = re.compile(r"\b(?:Q(?P<quarter>[1-4])(?! ?[-–] ?Q)|H(?P<half>[12])|(?P<months>[69])M)\b")
_MONTH_NUMBER, _TO, _LAST_DAY = r"(1[0-2]|0?[1-9])", r" ?(?:[-–—]|to) ?", r"(?:2[89]|3[01])"
_RANGES = [
    re.compile(rf"(?<![\d./-]){_MONTH_NUMBER}{_TO}{_MONTH_NUMBER}(?= ?[/ ] ?{YEAR})"),
    re.compile(rf"(?<![\d./-])0?1[./]{_MONTH_NUMBER}\.?{_TO}{_LAST_DAY}[./]{_MONTH_NUMBER}(?!\d)\.?"),
    re.compile(
        rf"(?i)(?:\b0?1 )?({MONTH})\.?(?: 0?1)?{_TO}(?:{_LAST_DAY} )?({MONTH})\.?(?: {_LAST_DAY},?)?(?! \d\d?\b)"
    ),
]
_BROKEN_LENGTH = re.compile(r"(?i)\bmonths?\b|\b(?:preceding|corresponding|prev\w* ?ious)\b.{0,8}\d\b|\ufffd")
_NOTES = re.compile(r"(?i)\(?(?:notes?|schedules?|sch|refs?|pages?|s[lr]?\.? ?no)\.?(?: ?nos?\.?| ref\w*\.?)?\)?")
_CHANGE = re.compile(
    r"(?i)%|\b(?:change|chg|variance|var|growth|increase|decrease|incr|decr|per ?cent|better|worse)\b|"
    r"\b(?:un)?fav(?:orable)?\b|\binc\.? ?(?:/|\(dec)|\bb ?/ ?\(?w\b|\+/-|Δ"
)
_RUNNING_HEAD = re.compile(r"(?i)\breport\b|\bpage \d|\bform 10|www\.|table of contents|accounts \d{4}")
_DAY_AND_MONTH = re.compile(
    rf"(?i)(?P<day>(?<!\d)\d\d?(?:st|nd|rd|th)? ?{MONTH}|{MONTH}\.? ?\d\d?(?!\d))[ ,]*(?P<year>{YEAR})?"
)


@dataclass(slots=True)
class Heading:
    """A period's column. It has two tracks where parts and totals are printed side by side."""

    tracks: list[int]
    column: Column
    scope: str | None = None
    texts: list[str] = field(default_factory=list)
    year: int | None = None
    """Where a year is all that the page says of its end."""


@dataclass(slots=True)
class Header:
    """`general` is the text that holds for every column."""

    headings: list[Heading]
    notes: list[int]
    general: list[str]
    length: int
    """How many lines it takes. Those after it are the first section headings."""

    @property
    def is_dated(self) -> bool:
        return any(heading.column.period_end or heading.year for heading in self.headings)


def read_header(lines: Sequence[Line], tracks: Sequence[Track], earlier_edges: Sequence[float]) -> Header:
    """`lines` run from the title, or the end of the last table, to the first figures.

    `earlier_edges` are where the amounts end in the table that this one may continue.
    """
    phrased = [[p for p in phrases_of(line, tracks) if not _RUNNING_HEAD.search(p.text)] for line in lines]
    flat = [phrase for line in phrased for phrase in line]
    continued = _continued(tracks, flat, earlier_edges)
    notes = [at for at in range(len(tracks)) if at not in continued and _holds_notes(at, tracks, flat)]
    amounts = [at for at, track in enumerate(tracks) if at not in notes and not _holds_changes(at, tracks, flat)]
    if not amounts:
        return Header([], notes, [], len(lines))
    kept, others = [tracks[at] for at in amounts], [track for at, track in enumerate(tracks) if at not in amounts]
    over = [[phrase for phrase in line if _is_over(phrase, kept, others)] for line in phrased]
    texts, general = _spread_past_changes(over, tracks, amounts, notes)
    general += [p.text for line, used in zip(phrased, over, strict=True) for p in line if p not in used]
    length = max((at + 1 for at, line in enumerate(phrased) if over[at] or any(map(_is_caption, line))), default=0)
    context = " ".join(
        p.text for at, line in enumerate(phrased[:length]) for p in line if p.text in general and len(p.text) < 200
    )
    day_first = find_day_order([*map(" ".join, texts), context])
    headings = [_heading(at, own, day_first) for at, own in zip(amounts, texts, strict=True)]
    if group := group_tracks(over, kept):
        headings = [heading for at, heading in enumerate(headings) if at in group]
    _apply_subtitle(headings, context)
    headings = _one_per_period(_in_reporting_currency(headings), tracks)
    _doubt_borrowed_lengths(headings, [phrase.text for line in over for phrase in line])
    _doubt_odd_years(headings)
    return Header(headings, notes, general, length)


def _spread_past_changes(
    lines: Sequence[Sequence[Word]], tracks: Sequence[Track], amounts: Sequence[int], notes: Sequence[int]
) -> tuple[list[list[str]], list[str]]:
    """A heading may be centred on its amounts and their change. Taken for the amounts' alone, it makes two alike."""
    texts, general = spread(lines, [tracks[at] for at in amounts])
    places = [at for at in range(len(tracks)) if at not in notes]
    if len(places) > len(amounts) > len(set(map(tuple, texts))):
        wide, rest = spread(lines, [tracks[at] for at in places])
        wide = [own for at, own in zip(places, wide, strict=True) if at in amounts]
        if len(set(map(tuple, wide))) == len(amounts) and len(set(map(len, wide))) == 1:
            return wide, rest
    return texts, general


def _is_caption(phrase: Word) -> bool:
    text = phrase.text
    is_subtitle = re.match(r"(?i)\(?(?:for the|as at|as of|at \d|years? ended|un-?audited)", text)
    return bool(read_title(text) or is_subtitle or _NOTES.fullmatch(text) or parse_caption(text).scale)


def _continued(tracks: Sequence[Track], phrases: Sequence[Word], edges: Sequence[float]) -> set[int]:
    """The tracks that carry on all of an earlier table's columns, with no heading of their own."""
    if any(_NOTES.fullmatch(p.text) or (re.search(YEAR, p.text) and under(p, tracks)) for p in phrases):
        return set()
    shift = tracks[-1].x1 - edges[-1] if edges else 0  # facing pages have different margins
    found = {
        at
        for at, track in enumerate(tracks)
        if any(abs(track.x1 - shift - edge) < 0.5 * track.words[0].height for edge in edges)
    }
    return found if len(found) == len(edges) else set()


def _holds_notes(at: int, tracks: Sequence[Track], phrases: Sequence[Word]) -> bool:
    """Note, page or serial numbers: headed as such, or small and under no date."""
    track = tracks[at]
    above = [phrase.text for phrase in phrases if under(phrase, tracks) == {at}]
    is_dated = any(len(text) < 24 and re.search(YEAR, text) for text in above)
    if any(map(_NOTES.fullmatch, above)):
        return track.looks_like_notes or not is_dated
    if is_dated or at == len(tracks) - 1 or not track.looks_like_notes:
        return False
    has_dashes = any(not any(map(str.isdigit, word.text)) for word in track.words)
    return not has_dashes and any(word.text[-1].isdigit() for word in track.words)


def _holds_changes(at: int, tracks: Sequence[Track], phrases: Sequence[Word]) -> bool:
    own = [phrase for phrase in phrases if len(phrase.text) < 22 and under(phrase, tracks) == {at}]
    near = [phrase for phrase in own if phrase.x0 > tracks[at].x0 - 5 * phrase.height]
    if tracks[at].is_per_cent or any(_CHANGE.search(phrase.text) for phrase in near):
        return True
    is_dated = any(re.search(YEAR, phrase.text) for phrase in own)
    return not is_dated and any(
        len(phrase.text) < 22 and _CHANGE.search(phrase.text) and at in _either_side(phrase, tracks)
        for phrase in phrases
    )


def _either_side(phrase: Word, tracks: Sequence[Track]) -> set[int]:
    """The two tracks that it is centred over, as `Change` is over an amount and a per cent."""
    for at, (left, right) in enumerate(pairwise(tracks)):
        if left.x0 < phrase.x < right.x0 and (right.is_per_cent or left.is_per_cent) and at >= 2:
            return {at, at + 1}
    return set()


def _is_over(phrase: Word, tracks: Sequence[Track], others: Sequence[Track]) -> bool:
    """Whether it heads columns of amounts, and is not a subtitle that happens to reach them."""
    text = phrase.text
    if _NOTES.fullmatch(text) or _CHANGE.search(text) or read_title(text) or len(text) > 70:
        return False
    if re.search(rf"{YEAR},? (?:and|&) ", text, re.IGNORECASE) or re.search(r"(?i)\b(?:limited|ltd|plc|inc)\b", text):
        return False
    pitch, width = pitch_of(tracks), phrase.x1 - phrase.x0
    if any(overlap(phrase, track.x0, track.x1) > 0 for track in tracks):
        covered = sum(max(overlap(phrase, min(t.x1 - pitch, t.x0), t.x1 + pitch / 4), 0) for t in tracks)
        return covered > 0.7 * width
    if any(overlap(phrase, track.x0, track.x1) > 0 for track in others):
        return tracks[0].x1 < phrase.x < tracks[-1].x0
    return any(track.x1 - pitch < phrase.x < track.x1 + pitch / 2 for track in tracks) and width < 1.5 * pitch


def _heading(track: int, texts: list[str], day_first: bool | None) -> Heading:
    own = " ".join(text for text in texts if not re.fullmatch(r"\(?\d\d?\)?", text) or len(text) == 2)
    own = _with_plain_range(re.sub(r"\b(20[0-4]\d)\d\b", r"\1", own))
    scopes = {scope_of(text) for text in texts if len(text) < 40} - {None}
    heading = Heading([track], parse_heading(own, day_first), scopes.pop() if len(scopes) == 1 else None, texts)
    years = set(re.findall(YEAR, own))
    if not heading.column.period_end and len(years) == 1 and not re.search(rf"(?i){MONTH}|\d[-./]\d\d?[-./]", own):
        year = int(years.pop())
        heading.year = year + bool(re.search(rf"{year} ?[-/–] ?{(year + 1) % 100:02}\b", own))
    if any(_BROKEN_LENGTH.search(text) and not find_months(text) for text in texts) and heading.column.months:
        heading.column.doubt = f"the heading '{heading.column.heading}' gives a length that cannot be read"
    return heading


def _with_plain_range(text: str) -> str:
    """`1-6/2023`, `1.1.-30.6.2023` and `2023 1 Jan-30 Jun` are all `Jan-Jun 2023`."""
    years = set(re.findall(YEAR, text))
    span = next(filter(None, (pattern.search(text) for pattern in _RANGES)), None)
    if len(years) != 1 or not span:
        return text
    first, last = (calendar.month_abbr[int(month)] if month.isdigit() else month for month in span.groups())
    rest = re.sub(rf"{YEAR}|/", "", text.replace(span[0], ""))
    return " ".join(f"{first}-{last} {years.pop()} {rest}".split())


def _apply_subtitle(headings: Sequence[Heading], context: str) -> None:
    """What the columns' own headings leave out, where the subtitle can only mean all of them."""
    lengths = find_months(context)
    own_lengths = {heading.column.months for heading in headings}
    is_mixed = len(own_lengths) > 1 and bool(own_lengths & {None, 12})
    is_uniform = all(heading.year and not PART_OF_YEAR.search(heading.column.heading) for heading in headings)
    named = _dates_by_year(headings, context) if is_uniform else {}
    is_mixed = is_mixed and not _ends_year(headings, lengths)
    for heading in headings:
        is_whole_year = is_mixed and heading.column.months in (None, 12) and not TO_DATE.search(heading.column.heading)
        if heading.year and is_uniform and not is_whole_year:
            heading.column = _dated_by_subtitle(heading.column, heading.year, named, context)
            heading.year = None if heading.column.period_end else heading.year
        if own_lengths == {None} and len(lengths) == 1:
            heading.column.months, heading.column.weeks = lengths[0], find_weeks(context)


def _ends_year(headings: Sequence[Heading], subtitle_lengths: Sequence[int]) -> bool:
    """Whether each quarter has twelve months that end with it, and not the last full year, beside it."""
    quarters, years = ({h.year for h in headings if h.column.months == months} for months in (3, 12))
    is_said = any(h.column.quarter == 4 or re.search(r"(?i)(?:twelve|12) months", h.column.heading) for h in headings)
    return quarters == years and 2 * len(years) == len(headings) and (is_said or 12 in subtitle_lengths)


def _dates_by_year(headings: Sequence[Heading], context: str) -> dict[int, set[date]]:
    """The subtitle's dates, by the year that heads each one's column. The latest date is the latest column's."""
    found = (parse_heading(match[0]).period_end for match in _DAY_AND_MONTH.finditer(context) if match["year"])
    ends = set(filter(None, found))
    if not ends:
        return {}
    latest, name = max(ends), max(heading.year or 0 for heading in headings)
    if not may_be_named(latest, name) or any(not match["year"] for match in _DAY_AND_MONTH.finditer(context)):
        return {year: {end for end in ends if end.year == year} for year in {end.year for end in ends}}
    shift = name - closing_year(latest)
    by_year: dict[int, set[date]] = {}
    for end in ends:
        by_year.setdefault(closing_year(end) + shift, set()).add(end)
    return by_year


def _dated_by_subtitle(column: Column, year: int, named: Mapping[int, set[date]], context: str) -> Column:
    if year in named:
        return (
            replace(column, period_end=min(named[year]), has_day=True, doubt=None) if len(named[year]) == 1 else column
        )
    days = [parse_heading(f"{m['day']} {year}").period_end for m in _DAY_AND_MONTH.finditer(context) if not m["year"]]
    ends = {years_from(end, year - other) for other, dates in named.items() for end in dates} | set(filter(None, days))
    if len(ends) != 1:
        return column
    end = ends.pop()
    last = month_end(end.year, end.month)
    if end == last:
        return replace(column, period_end=end, has_day=True, doubt=None)
    doubt = None if 7 < end.day < 25 or end.day > 27 else f"the heading '{column.heading}' gives a year but no day"
    return replace(column, period_end=last, has_day=False, doubt=doubt)


def _in_reporting_currency(headings: list[Heading]) -> list[Heading]:
    """A translation for convenience has fewer columns than the accounts, or is in dollars."""
    currencies = [currency_word(" ".join(heading.texts)) for heading in headings]
    counts = Counter(currencies)
    if len(counts) < 2 or None in counts:
        return headings
    main = max(counts, key=lambda code: (counts[code], code not in ("USD", "dollars")))
    return [heading for heading, code in zip(headings, currencies, strict=True) if code == main]


def _one_per_period(headings: list[Heading], tracks: Sequence[Track]) -> list[Heading]:
    """Of several tracks under one period, the total is the column; or they take turns, and are one column."""
    groups: list[list[Heading]] = []
    for heading in headings:
        if groups and _period(groups[-1][0]) == _period(heading) and (heading.column.period_end or heading.year):
            groups[-1].append(heading)
        else:
            groups.append([heading])
    kept = []
    for group in groups:
        totals = [heading for heading in group if re.search(r"(?i)\b(?:total|statutory)\b", " ".join(heading.texts))]
        ys = Counter(round(word.y / 3) for heading in group for word in tracks[heading.tracks[0]].words)
        if len(totals) == 1:
            kept += totals
        elif len(group) > 1 and sum(count > 1 for count in ys.values()) <= len(ys) / 5:
            kept.append(replace(group[-1], tracks=[heading.tracks[0] for heading in group]))
        else:
            kept += group
    return kept


def _period(heading: Heading) -> tuple[object, ...]:
    return heading.scope, heading.column.period_end, heading.column.months, heading.year


def _doubt_borrowed_lengths(headings: Sequence[Heading], phrases: Sequence[str]) -> None:
    """`Six months` over two Junes may not hold for the December beside them. Quarters beside a year do differ."""
    lengths = {heading.column.months for heading in headings}
    for months in lengths - {None, 3 if len(lengths) > 1 else None}:
        same = [h.column for h in headings if h.column.months == months and h.column.period_end]
        if sum(months in find_months(text) for text in phrases) < len(same):
            days = [column.period_end.timetuple().tm_yday for column in same if column.period_end]
            if months == 3 and len(days) > 2 and not 15 < abs(days[-1] - days[0]) < 350:
                continue  # the quarters in between stand under the same words
            for column, day in zip(same, days, strict=True):
                if 15 < abs(day - days[0]) < 350:
                    column.doubt = f"the heading '{column.heading}' does not say how long its period is"


def _doubt_odd_years(headings: Sequence[Heading]) -> None:
    """Years end in one month. `Previous year` over another date is what is left of a longer heading."""
    years = [h.column for h in headings if h.column.months == 12 and h.column.period_end]
    for column in years:
        if re.search(r"(?i)(?:previous|prior|last|current) year(?! end)", column.heading) and len(headings) > len(
            years
        ):
            column.doubt = f"the heading '{column.heading}' does not say how long its period is"
