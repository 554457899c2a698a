"""A word and its place on the page."""

import re
from typing import NamedTuple

RAISED_FORMS = dict(
    zip("0123456789+-−–()[]abcdefghijklmnoprstuvwxyz", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ", strict=True)
)
"""How a word spells a footnote's mark or an exponent."""
RAISED = re.compile("[{0}]+(?:,[{0}]+)*".format("".join(RAISED_FORMS.values())))
"""Such a mark, or a list of them."""


class Word(NamedTuple):
    """A word and its box, in points from the top left of the page."""

    x0: float
    y0: float
    x1: float
    y1: float
    text: str

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    @property
    def x(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def y(self) -> float:
        return (self.y0 + self.y1) / 2
