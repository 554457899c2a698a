"""Gives each line of figures its whole label and its section."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from tieout.ingest.finance.reader.grid import NOTE_REFERENCE, Track, place
from tieout.ingest.finance.reader.lines import Line, join, runs
from tieout.ingest.pages.words import Word

_RUNS_ON = re.compile(
    r"(?:\b(?:of|and|or|to|for|from|in|on|at|by|the|with|before|after|through|under|as|an?|per|net|other|than|"
    r"attributable|including|excluding)|[,;&/–-])$",
    re.IGNORECASE,
)
_STANDS_ALONE = re.compile(r"(?i)^(?:commitments?|contingenc\w+)(?:,| and | & )|^(?:the )?notes?$")
_ITEM_MARK = re.compile(r"^(?:\(?(?:[a-z]|[ivx]{1,4})[.)]|\d{1,2}[.)]|[-–—•·▪])\s+(?=\S)")
_TRAILING_MARK = re.compile(r"(?:\s*(?:\(\d(?:, ?\d)*\)|[*†‡]+))+$")
_LEADS_SECTIONS = re.compile(r"(?i)per (?:\w+ )?share|activities|shares|supplement|non-?cash|^In (?:cents|pence)")
_SHARE_CLASS = re.compile(
    r"(?i)(?:(?:class|series) \w+ |convertible |redeemable )*(?:common|preferred|ordinary) (?:stock|shares)"
)
_SHARE_TERMS = re.compile(
    r"(?i)\W*(?:shares |[\d,.]+ (?:\w+ )?shares )?(?:authori[sz]ed|issued|outstanding)\b"
    r"(?! (?:share )?capital|and (?:fully )?paid|, sub)"
)
_SMALL_UNIT = re.compile(r"(?i)\W*(?:US |euro )?(cents|pence)(?: per share)?\W*")


@dataclass(slots=True)
class Entry:
    """A line of a table: its label's words, and its figures by track."""

    line: Line
    label: list[Word]
    cells: dict[int, list[Word]]
    strays: list[str]
    """Amounts that stand among the columns, but in none."""
    section: str | None = None
    before: list["Entry"] = field(default_factory=list)
    after: list["Entry"] = field(default_factory=list)

    @property
    def own_text(self) -> str:
        return " ".join(word.text for word in self.label)

    @property
    def text(self) -> str:
        whole = " ".join(part.own_text for part in (*self.before, self, *self.after) if part.label)
        return _TRAILING_MARK.sub("", _ITEM_MARK.sub("", whole)).strip()

    @property
    def extent(self) -> Word:
        words = [word for part in (*self.before, self, *self.after) for word in part.label]
        return join(words + [word for cell in self.cells.values() for word in cell])


def find_entries(
    lines: Sequence[Line], tracks: Sequence[Track], values: Collection[int], notes: Collection[int]
) -> list[Entry]:
    """One for each line with a figure in a track of `values`."""
    entries = [_entry(line, tracks, values, notes) for line in lines]
    entries = _merged([entry for entry in entries if entry.label or entry.cells])
    steps = [b.line.y - a.line.y for a, b in pairwise(entries) if a.cells and b.cells]
    pitch = median(steps) if steps else 1.2 * lines[0].height
    edge = max((entry.label[-1].x1 for entry in entries if entry.label), default=0)
    start = min((entry.label[0].x0 for entry in entries if entry.label), default=0)
    wall = min((track.x0 for track in tracks if track.x0 > start + 8 * lines[0].height), default=edge)
    reach = min(max(edge, start + 0.8 * (wall - start)), wall)
    rows = [at for at, entry in enumerate(entries) if entry.cells]
    taken: set[int] = set()
    for at in rows:
        _take_split_label(entries, at, pitch, taken)
    for at in rows:
        _take_above(entries, at, pitch, reach, taken)
    for at in rows:
        _take_share_terms(entries, at, taken)
    for at in rows:
        _take_below(entries, at, pitch, taken)
    _name_sections([entry for at, entry in enumerate(entries) if at not in taken])
    return [entries[at] for at in rows]


def _entry(line: Line, tracks: Sequence[Track], values: Collection[int], notes: Collection[int]) -> Entry:
    cells, rest = place(line, tracks)
    last = max(tracks[at].x1 for at in values)
    first = min(tracks[at].x0 for at in values)
    label: list[Word] = []
    strays: list[str] = []
    for run in runs(rest):
        phrase = join(run)
        in_notes = any(tracks[at].x0 - phrase.height < phrase.x < tracks[at].x1 + phrase.height for at in notes)
        is_reference = NOTE_REFERENCE.fullmatch(phrase.text) or (in_notes and len(phrase.text) < 7)
        is_mark = not label and re.fullmatch(r"[A-Z]|[IVX]+\.?", phrase.text)
        is_aside = any(tracks[at].x0 - 2 * phrase.height < phrase.x0 < tracks[at].x for at in values)
        if is_aside and not cells and not label and (unit := _SMALL_UNIT.fullmatch(phrase.text)):
            label = [phrase._replace(text=f"In {unit[1].lower()}:")]
        elif run[0] in line.figures and re.search(r"\d[,.]\d{3}", phrase.text) and phrase.x1 > first:
            strays.append(phrase.text)
        elif phrase.x0 < last and not (is_aside or is_reference or is_mark or re.fullmatch(r"\W", phrase.text)):
            label += run
    return Entry(line, label, {at: words for at, words in cells.items() if at in values}, strays)


def _merged(entries: list[Entry]) -> list[Entry]:
    """A row whose figures sit on two baselines is one row."""
    merged: list[Entry] = []
    for entry in entries:
        last = merged[-1] if merged else None
        near = last and entry.line.y - last.line.y < 0.6 * min(entry.line.height, last.line.height)
        if last and near and last.cells and entry.cells and not last.cells.keys() & entry.cells.keys():
            last.cells |= entry.cells
            last.label += entry.label
        else:
            merged.append(entry)
    return merged


def _is_free(entries: Sequence[Entry], at: int, taken: Collection[int]) -> bool:
    return 0 <= at < len(entries) and at not in taken and not entries[at].cells


def _take_split_label(entries: Sequence[Entry], at: int, pitch: float, taken: set[int]) -> None:
    """Figures may be centred on a label of two lines, or sit a little off its baseline."""
    row = entries[at]
    for other, parts in ((at - 1, row.before), (at + 1, row.after)):
        if not row.label and _is_free(entries, other, taken):
            distance = abs(entries[other].line.y - row.line.y)
            if distance < min(0.7 * pitch, 0.8 * row.line.height):
                parts.append(entries[other])
                taken.add(other)


def _take_above(entries: Sequence[Entry], at: int, pitch: float, reach: float, taken: set[int]) -> None:
    row = entries[at]
    if row.after and not row.before:
        return
    if not row.text and at >= 2 and _figures(entries[at - 2]) == _figures(row):
        return  # a total, under a row whose dashes OCR did not see
    at -= len(row.before)
    while _is_free(entries, at - 1, taken):
        above, first = entries[at - 1], entries[at]
        if first.line.y - above.line.y > 1.4 * max(pitch, first.line.height) or not _wraps(above, first, reach):
            return
        row.before.insert(0, above)
        at -= 1
        taken.add(at)


def _take_share_terms(entries: Sequence[Entry], at: int, taken: set[int]) -> None:
    """A class of shares may be named some lines above its figures, with the numbers authorised and issued between."""
    row = entries[at]
    start = end = at - len(row.before)
    while _SHARE_TERMS.match(entries[start].own_text) and _is_free(entries, start - 1, taken):
        start -= 1
    if start < end and _SHARE_CLASS.match(entries[start].own_text):
        row.before[:0] = entries[start:end]
        taken.update(range(start, end))


def _figures(entry: Entry) -> dict[int, str]:
    return {at: join(words).text for at, words in entry.cells.items()}


def _wraps(above: Entry, below: Entry, reach: float) -> bool:
    """Whether the upper line is the start of the lower one's label, and not a heading."""
    upper, lower = above.own_text, below.own_text
    if _STANDS_ALONE.search(upper) and not _goes_on(lower):
        return False
    if not lower:
        return True
    if (
        upper.endswith(":")
        or (re.search(r" [–—-]$", upper) and lower[0].isupper() and len(upper) < 40)
        or _ITEM_MARK.match(lower)
    ):
        return False
    if _goes_on(lower) or upper.count("(") > upper.count(")"):
        return True
    if re.search(r"(?i)[,)] net$", upper) and not re.match(r"(?i)\(|of\b|less\b", lower) and len(upper) < 45:
        return False  # a heading such as `Other income (expense), net`
    if _RUNS_ON.search(upper):
        return not re.search(r"(?i)(?:attributable to|adjustments? for|changes? in|represented by)$", upper) or (
            len(upper) > 45
        )
    is_full = above.label[-1].x1 + (below.label[0].x1 - below.label[0].x0) + below.line.height > reach
    return (
        is_full
        and len(upper) > 30
        and not re.search(r"(?i)^analysis|activities$|per (?:\w+ )?share\b.{0,20}$|year$", upper)
    )


def _goes_on(text: str) -> bool:
    """Whether a line reads as the rest of a sentence."""
    return bool(re.match(r"\(?[a-z](?![A-Z])|[$&]|\d[\d,.]*\b", text)) and not _ITEM_MARK.match(text)


def _take_below(entries: Sequence[Entry], at: int, pitch: float, taken: set[int]) -> None:
    row = entries[at]
    at += len(row.after)
    while _is_free(entries, at + 1, taken) and row.text:
        below = entries[at + 1]
        is_near = below.line.y - entries[at].line.y < 1.3 * max(pitch, below.line.height)
        is_open = row.text.count("(") > row.text.count(")") or re.search(r"(?i)\b(?:of|and|to|the|from)$", row.text)
        if not is_near or not (_goes_on(below.own_text) or is_open):
            return
        row.after.append(below)
        at += 1
        taken.add(at)


def _name_sections(entries: Sequence[Entry]) -> None:
    section: str | None = None
    follows_heading = False
    for entry in entries:
        if entry.cells:
            entry.section = section
        elif _SHARE_TERMS.match(entry.own_text) and re.search(r"\d,\d{3}", entry.own_text):
            continue  # the terms of the class of shares above it
        elif follows_heading and section and (_goes_on(entry.own_text) or _LEADS_SECTIONS.search(section)):
            section = f"{section} {entry.text}"
        else:
            section = entry.text
        follows_heading = not entry.cells
