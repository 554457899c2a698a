"""Figures as people write them: with words around them, and several to a value."""

import re
from dataclasses import dataclass
from typing import Any

from tieout.ingest.seismic.claims.quantities import in_figures, quantity_pattern, read_date, read_quantities
from tieout.ingest.seismic.claims.records import NotUnderstoodError
from tieout.ingest.seismic.claims.vocabulary import Words, units

_KEPT = re.compile(r"to|through|thru|and|x|by|step|increment|inc|every|about|approx\w*|roughly|around|from|between")
_BREAK = re.compile(r";|,(?!\d{3}(?!\d))|[()]| / |\bwith\b")
_JOINT = re.compile(r"\s(?:and|x|×|by)\s")
_BOUND = re.compile(r"[^\w\s:=/.#-]|\b(?:over|within|inside|at least|at most|up to)\b")
"""What makes a figure a limit, such as > or `over`."""
_COMPASS = {"e": "easting", "n": "northing"}
_IMPLIED = {"time": "time", "frequency": "frequency", "size": "size", "area": "area"}
_FILE = re.compile(r"\S*\.[a-z]\w{1,4}", re.IGNORECASE)
_MOST_CLAUSES = 6


@dataclass(frozen=True)
class Clause:
    """Such as `IL 10090 to 10150` or `240 channels`."""

    before: str
    """The words before its figures."""
    figures: str
    after: str

    @property
    def label(self) -> str:
        """All of its words."""
        return f"{self.before} {self.after}".strip()


def read_clauses(value: Any) -> list[Clause]:
    """The parts of a text, each with its figures. There are none if it has no figures, or words between them."""
    if not isinstance(value, str) or not re.search(r"\d", text := in_figures(value)):
        return []
    text = re.sub(r"\((il|xl|inline|crossline|xline|x|y|e|n)\)", r" \1 ", text)
    pieces = [piece for piece in _BREAK.split(text) if piece.strip()]
    found = [clause for piece in pieces[: _MOST_CLAUSES + 1] for clause in _clauses(piece)]
    return found if len(found) <= _MOST_CLAUSES and any(clause.figures for clause in found) else []


def _clauses(piece: str) -> list[Clause]:
    parts = [_clause(part) for part in _JOINT.split(piece)]
    if len(parts) > 1 and all(part.label and part.figures for part in parts):
        return parts
    return [_clause(piece)]


def _clause(piece: str) -> Clause:
    spans = [found.span() for found in quantity_pattern().finditer(piece) if _stands_alone(piece, found)]
    if not spans:
        return Clause(piece.strip(), "", "")
    before, figures, after = piece[: spans[0][0]], piece[spans[0][0] : spans[-1][1]], piece[spans[-1][1] :]
    if hedge := re.search(r"(?:~|≈|\b(?:about|approx\w*\.?|roughly|around))\s*", before):
        before, figures = before.replace(hedge[0], " "), f"about {figures}"
    if _BOUND.search(f"{before} {after}"):
        return Clause(piece.strip(), "", "")
    before = re.sub(r"\b(?:from|between|every|runs?|ranges?|ranging)\b|[:=#]", " ", before)
    for word in re.findall(r"[a-z]{2,}", before):  # as in IL 1 to IL 5
        figures = figures if _KEPT.fullmatch(word) else re.sub(rf"(?<= ){word} ?(?=[-\d])", "", figures)
    before, after = (" ".join(_COMPASS.get(word, word) for word in words.split()) for words in (before, after))
    return Clause(before, figures, after.strip("-. "))


def _stands_alone(text: str, found: re.Match[str]) -> bool:
    """The 3 of 3D and the 84 of WGS84 are no figures."""
    word = re.search(r"[a-z]*$", text[: found.start()])
    is_joined = word and word[0] not in ("", "x", "y", "il", "xl", "m")
    return not is_joined and not re.match(r"[234][ -]?d\b", text[found.start() :])


def implied_words(value: Any) -> Words:
    """The words that a value's form stands for: two numbers are a `range`, and a year is a `date`."""
    found = {"file", "name"} if is_file_name(value) else set()
    if is_date(value):
        found.add("date")
    try:
        figures = read_quantities(value)
    except NotUnderstoodError:
        return frozenset(found)
    quantity = quantity_of(figures[0].unit)
    if len(figures) > 1:
        found.add("range")
    return frozenset(found | ({_IMPLIED[quantity]} if quantity in _IMPLIED else set()))


def quantity_of(unit: str | None) -> str:
    """Such as `length`. Empty for no unit."""
    return units().get((unit or "").lower(), {}).get("quantity", "")


def is_file_name(value: Any) -> bool:
    """Whether it ends in an extension."""
    return isinstance(value, str) and bool(_FILE.fullmatch(value.strip().split(" ")[-1]))


def is_date(value: Any) -> bool:
    """Whether it is a date of this century or the last."""
    try:
        return bool(re.search(r"(?:19|20)\d\d", str(value))) and read_date(value).lstrip("?")[:2] in ("19", "20")
    except NotUnderstoodError:
        return False
