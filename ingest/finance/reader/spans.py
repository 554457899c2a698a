"""Which columns each phrase of a heading stands over."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise, takewhile
from statistics import median

from tieout.ingest.finance.periods import MONTH_NAMES, TO_DATE, find_months
from tieout.ingest.finance.reader.grid import Track
from tieout.ingest.finance.reader.lines import Line, join, overlap, runs
from tieout.ingest.finance.reader.titles import scope_of
from tieout.ingest.finance.units import currency_word, parse_caption
from tieout.ingest.pages.words import Word

MONTH = rf"(?<![a-z])(?:{MONTH_NAMES})(?![a-z])"
YEAR = r"(?<!\d)(?:19|20)\d\d(?!\d)"
_NUMERIC_DATE = r"\d\d?[-./]\d\d?[-./]\d\d"
_COUNT = re.compile(r"(?i)(?:\b(?:three|six|nine|twelve|half|\w+teen|\w+ty-\w+)|(?<![\d./-])\d\d?)[ -]?$")
_RANGE_START = re.compile(rf"(?i)(?:{MONTH}|\d\.\d)[\d., ]* ?(?:to|[-–])$")
_FACETS: tuple[Callable[[str], object], ...] = (
    lambda text: re.search(rf"(?i){YEAR}|{_NUMERIC_DATE}|{MONTH}[-'’]\d\d\b", text),
    lambda text: re.search(rf"(?i){MONTH}|{_NUMERIC_DATE}", text),
    lambda text: find_months(text) or TO_DATE.search(text) or re.search(r"(?i)to date|period ended", text),
    lambda text: len(text) < 40 and scope_of(text),
    currency_word,
)


def phrases_of(line: Line, tracks: Sequence[Track]) -> list[Word]:
    """Headings set close together are parted where their words start again, or where a date ends."""
    phrases = []
    for run in runs(line.words):
        parts = [[run[0]]]
        is_over = any(run[0].x0 > t.x0 - 5 * run[0].height and overlap(join(run), t.x0, t.x1) > 0 for t in tracks)
        for last, word in pairwise(run):
            again = word.text == parts[-1][0].text and word.text.lower() not in ("the", "of", "in", "and")
            ended = re.search(rf"{YEAR}\)?$", last.text) and not re.match(r"(?i)and|to\b|[-–&]", word.text)
            apart = any(a.x < last.x1 and word.x0 < b.x and a.x1 - word.height < word.x0 for a, b in pairwise(tracks))
            if is_over and apart and (again or ended):
                parts.append([])
            parts[-1].append(word)
        phrases += [join(part) for part in parts]
    return _with_shared_day(phrases, line)


def _with_shared_day(phrases: list[Word], line: Line) -> list[Word]:
    """In `Years ended December 31, 2023   2022   2021`, the words before the first year hold for each."""
    years = list(takewhile(lambda phrase: re.fullmatch(YEAR, phrase.text), reversed(phrases)))[::-1]
    first = phrases[-len(years) - 1] if 0 < len(years) < len(phrases) else None
    found = first and re.fullmatch(rf"(?i)(.*{MONTH} (?:30|31), ){YEAR}", first.text)
    if not (first and found):
        return phrases
    years.insert(0, next(word for word in line.words if word.x1 == first.x1))
    lead = [first._replace(x1=first.x0, text=found[1])] if parse_caption(found[1]).scale else []
    day = re.sub(r"(?i)^.*?(?=(?:\w+ months|years?|quarters?) ended)", "", found[1])
    return [*phrases[: -len(years)], *lead, *(year._replace(text=day + year.text) for year in years)]


def pitch_of(tracks: Sequence[Track]) -> float:
    """The usual distance from one column to the next."""
    steps = sorted(b.x1 - a.x1 for a, b in pairwise(tracks))
    return steps[(len(steps) - 1) // 2] if steps else 7 * median(word.height for word in tracks[0].words)


def spread(lines: Sequence[Sequence[Word]], tracks: Sequence[Track]) -> tuple[list[list[str]], list[str]]:
    """Each track's phrases from the top, and the phrases that belong to the whole table.

    Phrases of one sort (years, lengths, scopes, ...) share out the tracks between them.
    """
    lines = _stacked(lines)
    over: dict[Word, set[int]] = {}
    for facet in _FACETS:
        phrases: list[Word] = []
        for line in reversed(lines):
            for phrase in filter(lambda phrase: facet(phrase.text), line):
                if not any(overlap(phrase, other.x0, other.x1) > 1 for other in phrases if other not in line):
                    phrases.append(phrase)
            if len(phrases) >= len(tracks):
                break
        for phrase, span in _share(sorted(phrases, key=lambda phrase: phrase.x), tracks).items():
            over[phrase] = over.get(phrase, span) & span
    texts: list[list[str]] = [[] for _ in tracks]
    general = []
    for phrase in (phrase for line in lines for phrase in line):
        span = over.get(phrase, set())
        if (phrase not in over and not any(facet(phrase.text) for facet in _FACETS)) or (
            phrase not in over and len(under(phrase, tracks)) == 1 and find_months(phrase.text)
        ):
            span = under(phrase, tracks)
        for at in span:
            texts[at].append(phrase.text)
        if not span:
            general.append(phrase.text)
    return texts, general


def group_tracks(lines: Sequence[Sequence[Word]], tracks: Sequence[Track]) -> set[int] | None:
    """The tracks under `Consolidated`, where the phrases beside it name parts of the business. Else null."""
    for line in lines:
        whole = [phrase for phrase in line if phrase.text.lower() == "consolidated"]
        parts = [phrase for phrase in line if phrase not in whole]
        if len(whole) == 1 and parts and not any(facet(phrase.text) for phrase in parts for facet in _FACETS):
            spans = _share(sorted(line, key=lambda phrase: phrase.x), tracks)
            if {len(span) for span in spans.values()} == {len(tracks) / len(line)} and len(tracks) > len(line):
                return spans[whole[0]]
    return None


def under(phrase: Word, tracks: Sequence[Track]) -> set[int]:
    """The tracks right under it, or the nearest if that is near."""
    shares = [overlap(phrase, track.x0, track.x1) for track in tracks]
    found = {at for at, share in enumerate(shares) if share > 0}
    return found or ({shares.index(max(shares))} if max(shares) > -2 * phrase.height else set())


def _stacked(lines: Sequence[Sequence[Word]]) -> list[list[Word]]:
    """`Three` over `months ended`, or `31` over `March`, is one phrase."""
    stacked = [list(line) for line in lines]
    for upper, lower in pairwise(stacked):
        for phrase in [phrase for phrase in upper if _COUNT.search(phrase.text) or _RANGE_START.search(phrase.text)]:
            below = [other for other in lower if overlap(phrase, other.x0, other.x1) > 0]
            if len(below) == 1 and (
                _RANGE_START.search(phrase.text) or re.match(rf"(?i)month|week|year|{MONTH}", below[0].text)
            ):
                upper.remove(phrase)
                lower[lower.index(below[0])] = join([phrase, below[0]])
    return stacked


def _share(phrases: Sequence[Word], tracks: Sequence[Track]) -> dict[Word, set[int]]:
    """The runs of tracks that fit the phrases best, all centred on their runs or all flush with one side."""
    if not phrases:
        return {}
    pitch = pitch_of(tracks)
    even = len(tracks) / len(phrases)
    misfits: tuple[Callable[[Word, Track, Track], float], ...] = (
        lambda phrase, first, last: phrase.x - (first.x0 + last.x1) / 2,
        lambda phrase, first, last: phrase.x - (first.x1 - 0.85 * pitch + last.x1) / 2,
        lambda phrase, first, last: phrase.x1 - last.x1,
        lambda phrase, first, last: phrase.x0 - (first.x0 + first.x1 - 0.85 * pitch) / 2,
    )

    @cache
    def best(way: int, at: int, start: int) -> tuple[float, tuple[tuple[int, int], ...]]:
        if at == len(phrases):
            return (0 if start == len(tracks) else float("inf")), ()
        cost, spans = best(way, at + 1, start)
        options = [(cost + 1.5 * pitch, ((start, start), *spans))]
        for end in range(start + 1, len(tracks) + 1):
            cost, spans = best(way, at + 1, end)
            ways = misfits[:3] if end - start == 1 else [misfits[way]]
            cost += min(abs(misfit(phrases[at], tracks[start], tracks[end - 1])) for misfit in ways)
            options.append((cost + 0.08 * pitch * abs(end - start - even), ((start, end), *spans)))
        return min(options)

    flush_cost = (0, 0, 0.15 * pitch, 0.25 * pitch)
    _, spans = best(min(range(len(misfits)), key=lambda way: best(way, 0, 0)[0] + flush_cost[way]), 0, 0)
    return {phrase: _within_reach(phrase, span, tracks) for phrase, span in zip(phrases, spans, strict=True)}


def _within_reach(phrase: Word, span: tuple[int, int], tracks: Sequence[Track]) -> set[int]:
    """A phrase that is centred on fewer tracks than it was given leaves the others without one."""
    start, end = span
    if end - start < 3:
        return set(range(start, end))
    pitch = pitch_of(tracks)

    def misfit(last: int) -> float:
        right = tracks[last].x1
        return min(abs(phrase.x - (left + right) / 2) for left in (tracks[start].x0, tracks[start].x1 - 0.85 * pitch))

    is_flush = abs(phrase.x1 - tracks[end - 1].x1) < pitch / 4
    is_short = not is_flush and misfit(end - 2) < 0.1 * pitch and misfit(end - 1) > 0.4 * pitch
    return set(range(start, end - is_short))
