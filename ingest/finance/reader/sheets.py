"""A page's words, upright and level, and the panels that stand side by side on it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from tieout.ingest.finance.reader.lines import Line, find_lines, is_figure
from tieout.ingest.pages.words import UNMOVED, Word, moved

_STEEPEST = 0.035
"""The greatest slope that is looked for: two degrees."""


@dataclass(frozen=True, slots=True)
class Sheet:
    """The words of a page as they are read. `matrix` and `slope` lead back to the page as it is shown."""

    number: int
    words: Sequence[Word]
    matrix: tuple[float, ...] = UNMOVED
    slope: float = 0
    fold: float | None = None
    """The middle of a page that is wide enough to be two."""
    doubt: str | None = None
    """Why its words may not be all that it shows."""

    def box(self, word: Word) -> list[float]:
        """Where the word is shown."""
        dx, dy = _turn(word, -self.slope)
        return moved((word.x0 + dx, word.y0 + dy, word.x1 + dx, word.y1 + dy), self.matrix)


def levelled(sheet: Sheet) -> Sheet:
    """Undo a scan's skew: the slope is the one at which the most words share a line."""
    words = [word for word in sheet.words if len(word.text) < 3 or word.height < 2.5 * (word.x1 - word.x0)]
    if len(words) < 10:
        return sheet
    reach = median(word.height for word in words) / 4

    def sharpness(slope: float) -> float:
        ys = sorted(word.y - slope * word.x for word in words)
        start, pairs = 0, 0
        for at, y in enumerate(ys):
            while y - ys[start] > reach:
                start += 1
            pairs += at - start
        return pairs

    slope = max(sorted((_STEEPEST * step / 35 for step in range(-35, 36)), key=abs), key=sharpness)
    shifts = [(word, *_turn(word, slope)) for word in words]
    level = [Word(w.x0 + dx, w.y0 + dy, w.x1 + dx, w.y1 + dy, w.text) for w, dx, dy in shifts]
    return replace(sheet, words=level, slope=slope)


def panels(words: Sequence[Word], fold: float | None = None) -> list[list[Line]]:
    """The lines of each part of the page, from the left: a spread has two pages, and a page may have two tables."""
    lines = find_lines(words)
    gutter = fold if fold is not None and _is_spread(lines, fold) else _gutter(lines)
    if gutter is None:
        return [lines]
    return [*panels([w for w in words if w.x < gutter]), *panels([w for w in words if w.x >= gutter])]


def _turn(word: Word, slope: float) -> tuple[float, float]:
    """How far the word moves when the page is turned about its corner."""
    sine, cosine = slope / math.hypot(1, slope), 1 / math.hypot(1, slope)
    return word.x * cosine + word.y * sine - word.x, word.y * cosine - word.x * sine - word.y


def _is_spread(lines: Sequence[Line], fold: float) -> bool:
    """Whether nothing crosses the fold, and each half has text of its own, beyond the headings of columns."""
    if sum(word.x0 < fold + 4 and word.x1 > fold - 4 for line in lines for word in line.words) > 1:
        return False
    starts = [x0 for line in lines if line.has_data for x0, x1 in _row_spans(line)]
    if min(sum(x < fold for x in starts), sum(x > fold for x in starts)) >= 2:
        return True
    first = next((line.y for line in lines if line.has_data), 0)
    texts = [p for line in lines if line.y >= first for p in line.phrases if sum(map(str.isalpha, p.text)) >= 8]
    return min(sum(phrase.x < fold for phrase in texts), sum(phrase.x > fold for phrase in texts)) >= 6


def _gutter(lines: Sequence[Line]) -> float | None:
    """An empty strip with a table on one side and other text on the other, which no row crosses."""
    rows = [span for line in lines if line.has_data for span in _row_spans(line)]
    if len(rows) < 5:
        return None
    texts = [phrase for line in lines for phrase in line.phrases if sum(map(str.isalpha, phrase.text)) >= 8]
    pieces = [piece for line in lines for piece in (*line.phrases, *line.figures)]
    best: tuple[float, float] | None = None
    for x in {round(phrase.x0) - 2.0 for phrase in texts}:
        left = [phrase for phrase in texts if phrase.x1 < x]
        right = [phrase for phrase in texts if phrase.x0 > x]
        if min(len(left), len(right)) < 5 or sum(x0 < x < x1 for x0, x1 in rows) > len(rows) / 20:
            continue
        top, bottom = max(left[0].y, right[0].y), min(left[-1].y, right[-1].y)
        crossing = sum(piece.x0 < x < piece.x1 and top <= piece.y <= bottom for piece in pieces)
        starts = sum(phrase.x0 < x + 3 * phrase.height for phrase in right)
        if crossing <= 1 and starts >= 5 and top < bottom and (not best or (starts, -x) > best):
            best = starts, -x
    return -best[1] if best else None


def _row_spans(line: Line) -> list[tuple[float, float]]:
    """From each label to the last of its figures."""
    labels = [phrase for phrase in line.phrases if sum(map(str.isalpha, phrase.text)) >= 4]
    spans = []
    for label, following in pairwise([*labels, None]):
        assert label
        end = following.x0 if following else math.inf
        if figures := [word for word in line.figures if label.x1 <= word.x0 < end and is_figure(word.text)]:
            spans.append((label.x0, figures[-1].x1))
    return spans
