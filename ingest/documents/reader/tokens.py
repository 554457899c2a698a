"""A cell's text as tokens."""

import re
from itertools import pairwise

from tieout.ingest.documents.reader.layout import Cell
from tieout.ingest.documents.records import Token
from tieout.ingest.documents.terms import CJK, fold

_TOKEN = re.compile(rf"[{CJK}]|[^\W\d_{CJK}]+|\d+")


def split_cell(cell: Cell, first: int, marks: int) -> dict[int, Token]:
    """By where each starts in the cell's text."""
    matches = [match for match in _TOKEN.finditer(cell.text) if fold(match[0])]
    matches = matches or list(re.finditer("[%$€£¥₪₹₩]", cell.text))
    ends = [match.start() for match in matches[1:]] + [None]
    tokens, line = {}, cell.line
    for at, (match, end) in enumerate(zip(matches, ends, strict=False)):
        x0, x1 = cell.span(*match.span())
        marks += bool(re.search(r"\d[.,]\d", cell.text[max(match.start() - 2, 0) : match.start() + 1]))
        text = cell.text[match.start() : end] + ("" if end else " ")
        box = x0, round(cell.y0, 1), x1, round(cell.y1, 1)
        tokens[match.start()] = Token(first + at, fold(match[0]), text, line.page, line.number, *box, marks=marks)
    for one, other in pairwise(matches):
        gap = _gap(cell, one, other)
        tokens[one.start()].gap_after = tokens[other.start()].gap_before = gap
    return tokens


def _gap(cell: Cell, one: re.Match[str], other: re.Match[str]) -> int:
    between = cell.text[one.end() : other.start()]
    if re.search(f"[{CJK}]", one[0] + other[0]):
        return 2
    if between in ("", "-", "/", "_") or (between in (".", ",") and one[0].isdigit() and other[0].isdigit()):
        return 0 if one[0].isdigit() or other[0].isdigit() else 1
    if between != " ":
        return 2
    before, after = cell.text[: one.end()].rpartition(" ")[2], cell.text[other.start() :].partition(" ")[0]
    if (
        one.start() == 0 and re.fullmatch(r"\d{1,3}", before) and re.match(r"[A-Z].*\d", after)
    ):  # a row's number, then a code
        return 2
    return (
        1
        if _look(before) == _look(after) or (_look(after) == "lower" and not cell.is_prose and _look(before) != "code")
        else 2
    )


def _look(word: str) -> str:
    if re.search(r"\d", word):
        return "code"
    letters = word.lstrip("(“\"'")
    return "capitals" if letters.isupper() else "title" if letters[:1].isupper() else "lower"
