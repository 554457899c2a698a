"""Ranges of lines and coordinates. They look like the trace header bytes that hold them."""

import re
from collections.abc import Iterator, Sequence

from tieout.ingest.seismic.header.cards import Card
from tieout.ingest.seismic.header.positions import HIGH, LOW, NOUN, OTHER, positions_by_card
from tieout.ingest.seismic.header.values import number
from tieout.ingest.seismic.header.vocabulary import NUMBER, table, whole_words
from tieout.ingest.seismic.survey import Fact

_IS = r"[ .:=~]*"
_STEP = r"(?:INC(?:R|REMENT)?|STEP|BY)"
_RANGE = re.compile(
    rf"{_IS}(?:FROM )?({NUMBER}) *(?:-|TO|\.\.+) *({NUMBER})(?: *\( *(\d+) *\)|[ ,(]*{_STEP}{_IS}(\d+))?", re.I
)
_EXTREMES = re.compile(
    rf"{_IS}{LOW}{_IS}({NUMBER})[ ,]*{HIGH}{_IS}({NUMBER})(?:[ ,]*{_STEP}{_IS}(\d+))?(?:[ ,]*TOTAL{_IS}(\d+))?", re.I
)
_CLAIMABLE = ("inline", "crossline", "x", "y")


def read_grid(cards: Sequence[Card]) -> Iterator[Fact]:
    """Ranges and byte positions."""
    for card, positions in positions_by_card(cards):
        taken = {position.name for position in positions}
        stated = [Fact(f"{at.name}_byte", number=at.byte) for at in positions if at.byte and at.name in _CLAIMABLE]
        ranges = [fact for axis in table("labels")["axes"] if axis not in taken for fact in _ranges(card.text, axis)]
        yield from map(card.cite, [*stated, *ranges])


def _ranges(text: str, axis: str) -> Iterator[Fact]:
    label = table("labels")["axes"][axis]
    for found in whole_words(f"{label}{NOUN}").finditer(text):
        before, rest = text[: found.start()], text[found.end() :]
        if OTHER.search(before):
            continue
        if span := _EXTREMES.match(rest) or _RANGE.match(rest):
            low, high = sorted((number(span[1]), number(span[2])))
            step, count = (span[3], span[4]) if span.re is _EXTREMES else (span[3] or span[4], None)
            if (low or high) and not (span.re is _RANGE and high <= 240 and high - low == 3 and low % 4 == 1):
                stated = {"min": low, "max": high, "step": step, "count": count}
                ends = list(stated)[: 2 if axis in ("x", "y", "amplitude") else 4]
                yield from (Fact(f"{axis}_{end}", number=float(at)) for end in ends if (at := stated[end]) is not None)
            continue
        for end, word in (("min", LOW), ("max", HIGH), ("step", _STEP)):
            leads = end != "step" and re.search(rf"\b{word}\.? $", before, re.I)
            value = re.match(rf"{'' if leads else f' {word}'}{_IS}({NUMBER})(?! ?(?:M|FT)\b)", rest, re.I)
            if value and (end != "step" or len(axis) > 1):
                yield Fact(f"{axis}_{end}", number=number(value[1]))
