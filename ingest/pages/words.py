"""A word and its place on the page."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

RAISED_FORMS = dict(
    zip("0123456789+-−–()[]abcdefghijklmnoprstuvwxyz", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ", strict=True)
)
"""How a word spells a footnote's mark or an exponent."""
RAISED = re.compile("[{0}]+(?:,[{0}]+)*".format("".join(RAISED_FORMS.values())))
"""Such a mark, or a list of them."""
UNMOVED = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)


class Word(NamedTuple):
    """A word and its box, in points from the top left of the page."""

    x0: float
    y0: float
    x1: float
    y1: float
    text: str
    doubt: float = 0
    """How many characters of its line OCR expects to have misread."""

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    @property
    def x(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def y(self) -> float:
        return (self.y0 + self.y1) / 2

    def part(self, start: int, end: int) -> "Word":
        """A slice of the text, with its share of the box."""
        step = (self.x1 - self.x0) / len(self.text)
        return self._replace(x0=self.x0 + start * step, x1=self.x0 + end * step, text=self.text[start:end])


def moved(box: Sequence[float], matrix: Iterable[float]) -> list[float]:
    """The box around that one's corners, once a matrix has moved them."""
    a, b, c, d, e, f = matrix
    corners = [(x, y) for x in (box[0], box[2]) for y in (box[1], box[3])]
    xs, ys = [a * x + c * y + e for x, y in corners], [b * x + d * y + f for x, y in corners]
    return [round(edge, 2) for edge in (min(xs), min(ys), max(xs), max(ys))]


def in_rows(words: Iterable[Word], continues: Callable[[list[Word], Word], bool]) -> list[list[Word]]:
    """From top to bottom, each from the left. `continues` says if a word is level with the row's higher words."""
    rows: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.y):
        if rows and continues(rows[-1], word):
            rows[-1].append(word)
        else:
            rows.append([word])
    return [sorted(row) for row in rows]
