"""A cell's text as tokens."""

import re
from itertools import pairwise

from tieout.ingest.documents.reader.layout import Cell
from tieout.ingest.documents.records import Token
from tieout.ingest.documents.terms import CJK, COMPARISONS, fold

_TOKEN = re.compile(rf"[{CJK}]|[^\W\d_{CJK}]+|\d+|[<≤>≥](?==? ?\d)")
_UNTICKED = re.compile(r"(?:\[ ?\]|\( \)|[☐□○◯]) ?$")


def split_cell(cell: Cell, first: int, marks: int) -> dict[int, Token]:
    """By where each starts in the cell's text."""
    matches = [match for match in _TOKEN.finditer(cell.text) if _key(match[0])]
    matches = matches or list(re.finditer("[%$€£¥₪₹₩]", cell.text))
    ends = [match.start() for match in matches[1:]] + [None]
    tokens, line = {}, cell.line
    for at, (match, end) in enumerate(zip(matches, ends, strict=False)):
        x0, x1 = cell.span(*match.span())
        marks += bool(re.search(r"\d[.,]\d", cell.text[max(match.start() - 2, 0) : match.start() + 1]))
        text = cell.text[match.start() : end] + ("" if end else " ")
        box = x0, round(cell.y0, 1), x1, round(cell.y1, 1)
        tokens[match.start()] = Token(first + at, _key(match[0]), text, line.page, line.number, *box, marks=marks)
    for one, other in pairwise(matches):
        gap = _gap(cell, one, other)
        tokens[one.start()].gap_after = tokens[other.start()].gap_before = gap
    for match in (each for each in matches if each[0].isalpha() and each[0].isascii()):
        before = cell.text[: match.start()] or "".join(
            other.text for other in line.cells[: line.cells.index(cell)][-1:]
        )
        if _UNTICKED.search(before[-4:]):
            tokens[match.start()].gap_before = 1
    if matches and _wraps(cell):
        tokens[matches[-1].start()].gap_after = 1
    if matches and cell.above and _wraps(cell.above):
        tokens[matches[0].start()].gap_before = 1
    return tokens


def _key(text: str) -> str:
    return COMPARISONS.get(text) or fold(text)


def _wraps(cell: Cell) -> bool:
    """A phrase in a table or a form goes on in the next line."""
    below = cell.below
    if not below or cell.is_prose or cell.is_figure or len(below.line.cells) > 1 or len(cell.line.cells) == 1:
        return False
    return bool(re.match("[a-z]+( |$)", below.text) and (cell.text[-1] in ",-" or len(cell.words) > 3))


def _gap(cell: Cell, one: re.Match[str], other: re.Match[str]) -> int:
    between = cell.text[one.end() : other.start()]
    if re.search(f"[{CJK}]", one[0] + other[0]):
        return 2
    if one[0] in COMPARISONS:
        return 0
    if between in ("", "-", "/", "_") or (between in (".", ",") and one[0].isdigit() and other[0].isdigit()):
        return 0 if one[0].isdigit() or other[0].isdigit() else 1
    if between != " ":
        return 2
    before, after = cell.text[: one.end()].rpartition(" ")[2], cell.text[other.start() :].partition(" ")[0]
    if (
        one.start() == 0 and re.fullmatch(r"\d{1,3}", before) and re.match(r"[A-Z].*\d", after)
    ):  # a row's number, then a code
        return 2
    is_one_phrase = not cell.is_prose and "code" not in (_look(before), _look(after))
    return 1 if is_one_phrase or _look(before) == _look(after) else 2


def _look(word: str) -> str:
    if re.search(r"\d", word):
        return "code"
    letters = word.lstrip("(“\"'")
    return "capitals" if letters.isupper() else "title" if letters[:1].isupper() else "lower"
