"""The cards of a text header, without their prefixes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tieout.ingest.seismic.survey import Fact

_FULL, _WIDTH = 76, 80


@dataclass(frozen=True)
class Card:
    number: int
    text: str
    """With its indentation."""
    full: bool = False
    """The text reaches the right margin."""

    def cite(self, fact: Fact) -> Fact:
        """The fact, with this card as its evidence."""
        return replace(
            fact, evidence=f"text header card {self.number}: {' '.join(self.text.split())}", card=self.number
        )


def split_cards(header: bytes) -> tuple[list[str], str]:
    """The lines of a text header, and whether it is EBCDIC or ASCII."""
    readings = {"ASCII": header.decode("cp1252", "replace"), "EBCDIC": header.decode("cp037")}
    encoding = max(readings, key=lambda name: len(re.findall("[A-Za-z0-9 ]", readings[name])))
    text = readings[encoding]
    lines = re.split("\r\n?|\n", text.rstrip("\0 "))
    if len(lines) < 2 or max(map(len, lines)) > _WIDTH:
        lines = [text[start : start + _WIDTH] for start in range(0, len(text), _WIDTH)]
    cards = [re.sub("[\x00-\x1f\x7f-\xa0]", " ", line).rstrip() for line in lines]
    return cards if any(cards) else [], encoding


def read_cards(lines: Sequence[str]) -> list[Card]:
    """Takes `C 1`, `C01`, `C1`, `C`, or a bare card number off each line. Bars between fields become gaps."""
    lines = [re.sub(r"[\x00-\x1f\x7f-\xa0]", " ", line[:160]).rstrip() for line in lines]
    counted = sum(bool(re.match(rf" ?0?{number}(?: |$)", line)) for number, line in enumerate(lines, 1))
    cards = []
    for number, line in enumerate(lines, 1):
        letter = "[A-Z]?" if counted > max(2, len(lines) / 2) else "[A-Z]"
        text = re.sub(rf"^ ?(?:{letter} ?0?{number}(?!\d)|C ?\d\d?(?![\dD])|C(?= |$))[:.]?", "", line, flags=re.I)
        cards.append(Card(number, re.sub("[|¦]", "   ", text).rstrip(), len(line) >= _FULL))
    return cards
