"""The columns in which a table's figures stand."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from tieout.ingest.finance.reader.lines import Line, is_figure, overlap, runs
from tieout.ingest.pages.words import Word

NOTE_REFERENCE = re.compile(
    r"(?:(?:Notes? )?[(\[]?(?:[A-Z]{1,3}[.-]?)?\d{1,2}(?:\.\d{1,2})*\.? ?(?:\(?[a-zA-Z]{1,3}\)|[a-zA-Z])?[)\]]?"
    r"(?: ?(?:[,&/;–-]|and) ?| |$))+"
)


@dataclass(slots=True)
class Track:
    """A column of figures, before its heading is known."""

    words: list[Word]
    x0: float
    x1: float

    @property
    def x(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def looks_like_notes(self) -> bool:
        numbers = [word.text for word in self.words if any(map(str.isdigit, word.text))]
        return sum(bool(NOTE_REFERENCE.fullmatch(text)) for text in numbers) > 0.8 * len(numbers)

    @property
    def is_per_cent(self) -> bool:
        """Most of its figures are marked so, or only the first, which is 100, as in a column of shares of sales."""
        first = min(self.words, key=lambda word: word.y).text
        is_share = re.fullmatch(r"100(?:\.0+)?%", first) and not any("," in word.text for word in self.words)
        return bool(is_share) or sum("%" in word.text for word in self.words) > len(self.words) / 2


def find_tracks(lines: Sequence[Line]) -> list[Track]:
    """From the left. Figures share a track when their right edges agree, or when they lie over one another."""
    rows = [line for line in lines if line.has_data]
    line_of = {word: at for at, line in enumerate(rows) for word in line.figures}
    groups: list[list[Word]] = []
    for word in sorted(line_of, key=lambda word: word.x1):
        if groups and word.x1 - groups[-1][-1].x1 < 0.4 * word.height:
            groups[-1].append(word)
        else:
            groups.append([word])
    tracks: list[Track] = []
    for group in sorted(groups, key=len, reverse=True):
        new = _track(group)
        used = {line_of[word] for word in group}
        free = [old for old in tracks if sum(line_of[word] in used for word in old.words) <= len(used) / 10]
        near = max(free, key=lambda old: min(old.x1, new.x1) - max(old.x0, new.x0), default=None)
        if near and min(near.x1, new.x1) - max(near.x0, new.x0) > -0.5 * group[0].height:
            tracks[tracks.index(near)] = _track(near.words + group)
        else:
            tracks.append(new)
    least = 1 if len(rows) < 4 else 2
    return sorted((track for track in tracks if len(track.words) >= least), key=lambda track: track.x)


def place(line: Line, tracks: Sequence[Track]) -> tuple[dict[int, list[Word]], list[Word]]:
    """The line's words by track, and those that are in none.

    A figure that touches a long label counts if it ends where its column does, and other figures stand beside it.
    So does a word that is no figure, as when a scan turns 72 into `n`: it is an unreadable cell.
    """
    cells: dict[int, list[Word]] = {}
    rest: list[Word] = []
    for word in line.figures:
        at = max(range(len(tracks)), key=lambda at: overlap(word, tracks[at].x0, tracks[at].x1))
        if overlap(word, tracks[at].x0, tracks[at].x1) > -0.8 * word.height:
            cells.setdefault(at, []).append(word)
        else:
            rest.append(word)
    for run in runs([word for word in line.words if word not in line.figures]):
        while cells and len(run) > 1 and is_figure(run[0].text) and (free := _ending_at(run[0], tracks)) not in cells:
            if abs(tracks[free].x1 - run[0].x1) > 0.7 * run[0].height or tracks[free].looks_like_notes:
                break
            cells[free] = [run.pop(0)]
        while run and (cells or _ends_in_figures(run)):
            word = run[-1]
            at = _ending_at(word, tracks)
            track = tracks[at]
            if re.fullmatch(r"[$£€₹¥]", word.text):
                run.pop()
            elif at in cells or abs(track.x1 - word.x1) > 0.7 * word.height:
                break
            elif run[0].x0 > track.x0 - word.height and len(run) <= 3 and not track.looks_like_notes:
                cells[at], run = run, []
            elif is_figure(word.text):
                cells[at] = [run.pop()]
            else:
                break
        rest += run
    return cells, sorted(rest)


def _ending_at(word: Word, tracks: Sequence[Track]) -> int:
    return min(range(len(tracks)), key=lambda at: abs(tracks[at].x1 - word.x1))


def _ends_in_figures(run: Sequence[Word]) -> bool:
    return len(run) > 2 and all(is_figure(word.text) and re.search(r"\d,\d{3}", word.text) for word in run[-2:])


def _track(words: list[Word]) -> Track:
    """Its edges leave out the odd figure that sticks out."""
    numbers = [word for word in words if any(map(str.isdigit, word.text))] or words
    starts = sorted(word.x0 for word in numbers)
    return Track(words, starts[len(starts) // 8], median(word.x1 for word in numbers))
