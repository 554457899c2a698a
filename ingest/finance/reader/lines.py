"""A page's words, gathered into lines and phrases."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from statistics import median

from tieout.ingest.pages.words import RAISED, Word, in_rows

PHRASE_GAP = 0.55
"""In heights of the text: wider than a space, narrower than the gap between columns."""

_SIGN = r"(?:[A-Z]{0,3}[$£€¥₹₩]|Rs\.?)"
_DIGITS = r"(?:\d{1,3}(?:[,.'’ ]\d{3}|,\d\d(?=,))+|\d+)(?:[.,]\d+)?|\.\d+"
_FIGURE = re.compile(rf"[<>]?{_SIGN}? ?[(\-–−+]? ?{_SIGN}? ?(?:{_DIGITS}) ?[p¢c%]? ?[)\-]?[p¢c%]?")
_NIL = re.compile(rf"{_SIGN}?\(?[-‐‑‒–—―−_]{{1,3}}\)?%?|nil|n/a|n\.a\.", re.IGNORECASE)
_CURRENCY = re.compile(rf"{_SIGN}|[`₨]")
_LEADER = re.compile(r"[.…·]{3,}|…+|[-_=–—─]{4,}")
_MARKED = re.compile(r"(.*[\d)])(?:[*†‡#]+|(?<=\d{3})\([1-9a-z]\)|(?<=\.\d\d)\([1-9a-z]\))")
_STRAY_COMMA = re.compile(r"[(\-–−]?\d{1,3}(?:,\d{3})+\)?,")
_YEAR = re.compile(r"(?:199\d|20[0-4]\d)\d?")
_GROUP_START = re.compile(r"[(\-–−+]?\d{1,3}(?: \d{3})*")
_GROUP_END = re.compile(r"\d{3}(?:[.,]\d+)?\)?")


@dataclass(slots=True)
class Line:
    """Words side by side. Its `figures` are those that stand apart from any text."""

    words: list[Word]
    phrases: list[Word]
    figures: list[Word]
    y: float
    height: float
    is_row: bool = False
    """Whether its neighbours show it to be a table's row."""

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def has_data(self) -> bool:
        """Whether it is surely a table's row, and not a heading or a page's number."""
        if self.is_row:
            return True
        plain = [word.text for word in self.figures if not is_year(word.text) and word.text.strip("()") != "000"]
        if any(re.search(r"\d[,.'’ ]\d{3}", text) for text in plain):
            return True
        if len(self.figures) - len(plain) >= 2:
            return False
        return len(plain) >= 2 and (bool(self.phrases) or not all(re.fullmatch(r"\(?\d\d?\)?", t) for t in plain))


@lru_cache(maxsize=65536)
def is_figure(text: str) -> bool:
    """Whether it has the shape of a number or of a dash that stands for none."""
    return bool(_FIGURE.fullmatch(text) or _NIL.fullmatch(text))


def is_year(text: str) -> bool:
    """A footnote's digit may cling to it."""
    return bool(_YEAR.fullmatch(text))


def join(words: Sequence[Word], gap: str = " ") -> Word:
    """One word that covers them all."""
    x0, y0, x1, y1, texts, _ = zip(*words, strict=True)
    return Word(min(x0), min(y0), max(x1), max(y1), gap.join(texts))


def overlap(word: Word, x0: float, x1: float) -> float:
    """The width that they share; negative for a gap."""
    return min(word.x1, x1) - max(word.x0, x0)


def runs(words: Sequence[Word]) -> list[list[Word]]:
    """The words of a line, parted wherever the gap is wider than a space."""
    found: list[list[Word]] = []
    for word in words:
        if found and word.x0 - found[-1][-1].x1 < PHRASE_GAP * min(word.height, found[-1][-1].height):
            found[-1].append(word)
        else:
            found.append([word])
    return found


def find_lines(words: Iterable[Word]) -> list[Line]:
    """From top to bottom, without leaders and loose currency signs, and with split figures made whole."""
    rows = [_mended(row) for row in in_rows(filter(None, map(_cleaned, words)), _continues)]
    spaced = sum(_is_one_number(*pair) for row in rows for pair in pairwise(row))
    if spaced > sum(bool(re.search(r"\d[,.'’]\d{3}", word.text)) for row in rows for word in row):
        rows = [_grouped(row) for row in rows]
    return [make_line(row) for row in rows if row]


def make_line(words: list[Word]) -> Line:
    """The words must be in order from the left."""
    phrases, figures = [], []
    for run in runs(words):
        numbers = [word for word in run if not _CURRENCY.fullmatch(word.text)]
        if numbers and all(is_figure(word.text) for word in numbers) and run[-1].text.strip("()") != "000":
            figures += numbers
        elif numbers or not any(is_figure(word.text) for word in words):
            phrases.append(join(run))
    if figures and not all(is_year(word.text) for word in figures):
        inside = [word for word in words if any(overlap(word, p.x0, p.x1) > 0 for p in phrases)]
        words = sorted({*inside, *figures})
    return Line(words, phrases, figures, median(word.y for word in words), median(word.height for word in words))


def _continues(row: list[Word], word: Word) -> bool:
    middle = row[len(row) // 2]
    return word.y - middle.y < 0.36 * min(word.height, middle.height)


def _cleaned(word: Word) -> Word | None:
    text = word.text
    if text.isascii() and text.isalnum():
        return word
    if not text.isascii():
        text = re.sub("[\u200b\u00ad\ufeff]" if len(text) > 1 else "[\u200b\ufeff]", "", text).replace("\u00ad", "-")
        text = unicodedata.normalize("NFKC", RAISED.sub("", text)).strip()
    if parts := [part for part in _LEADER.split(text) if part]:
        if len(parts) > 1 or parts[0] != text:
            return _part(word._replace(text=text), parts[0] if len(parts) == 1 else " ".join(parts))
        marked = _MARKED.fullmatch(text)
        return _part(word, marked[1]) if marked and is_figure(marked[1]) else word._replace(text=text)
    return None


def _part(word: Word, text: str) -> Word:
    """The share of the word's box that this part of its text fills."""
    start = word.text.find(text)
    return word._replace(text=text) if start < 0 else word.part(start, start + len(text))


def _mended(row: list[Word]) -> list[Word]:
    """Drop leaders, overprinted copies and stray commas, and give a loose bracket or minus sign to its figure."""
    words: list[Word] = []
    for run in runs([word for word in row if word.text not in (".", "·", "|")]):
        rule = sum(word.text == "-" for word in run) >= 4
        for word in run:
            last = words[-1] if words else None
            if (rule and word.text == "-") or (last and last.text == word.text and word.x0 < last.x):
                continue
            if last and _is_count(last, word):
                words[-1] = join([last, word])
            elif last and _belong_together(last, word, len(run)):
                words[-1] = join([last, word], "")
            elif len(run) == 1 and _STRAY_COMMA.fullmatch(word.text):
                words.append(word._replace(text=word.text[:-1]))
            else:
                words.append(word)
    return words


def _is_count(left: Word, right: Word) -> bool:
    """`9 months` is no figure, however wide OCR makes the space."""
    is_near = right.x0 - left.x1 < 1.3 * right.height
    return is_near and len(left.text) <= 2 and left.text.isdigit() and right.text.lower().startswith(("month", "week"))


def _belong_together(left: Word, right: Word, run_length: int) -> bool:
    gap = (right.x0 - left.x1) / right.height
    if not is_figure(left.text + right.text) or _NIL.fullmatch(right.text):
        return False
    if right.text in (")", "%", ")%", "p", "¢"):
        return gap < 1.5
    if left.text in ("(", "$("):
        return gap < 6
    if left.text in ("-", "−", "–"):
        return gap < 0.35 and run_length <= 3 and right.text[0].isdigit()
    return gap < 0.06 and not _CURRENCY.fullmatch(left.text)


def _is_one_number(left: Word, right: Word) -> bool:
    near = right.x0 - left.x1 < 0.4 * right.height
    return near and bool(_GROUP_END.fullmatch(right.text) and _GROUP_START.fullmatch(left.text))


def _grouped(row: list[Word]) -> list[Word]:
    words: list[Word] = []
    for word in row:
        if words and _is_one_number(words[-1], word):
            words[-1] = join([words[-1], word])
        else:
            words.append(word)
    return words
