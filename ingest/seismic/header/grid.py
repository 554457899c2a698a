"""Ranges of lines and coordinates, and the trace header bytes that hold them. The two look alike."""

import re
from collections.abc import Iterator, Sequence

from tieout.ingest.seismic.header.cards import Card
from tieout.ingest.seismic.header.values import number
from tieout.ingest.seismic.header.vocabulary import NUMBER, table, whole_words, words
from tieout.ingest.seismic.survey import Fact

_NOUN = r"(?: (?:NUMBERS?|NO\.?|RANGE|CO ORD(?:INATE)?S?))*"
_IS = r"[ .:=~]*"
_LOW, _HIGH = r"(?:FIRST|MIN(?:IMUM)?|START)", r"(?:LAST|MAX(?:IMUM)?|END)"
_STEP = r"(?:INC(?:R|REMENT)?|STEP|BY)"
_RANGE = re.compile(
    rf"{_IS}(?:FROM )?({NUMBER}) *(?:-|TO|\.\.+) *({NUMBER})(?: *\( *(\d+) *\)|[ ,(]*{_STEP}{_IS}(\d+))?", re.I
)
_EXTREMES = re.compile(
    rf"{_IS}{_LOW}{_IS}({NUMBER})[ ,]*{_HIGH}{_IS}({NUMBER})(?:[ ,]*{_STEP}{_IS}(\d+))?(?:[ ,]*TOTAL{_IS}(\d+))?", re.I
)
_BYTES = re.compile(
    r"[ .:=(]*(?:IN |AT )?(BYTES?(?: LOC\w*| POS\w*)?[ :=]*)?(\d{1,3})(?: *- *(\d{1,3}))?(?![\d.])", re.I
)
_TYPED = re.compile(r"\W*(?:\d+[- ]?(?:BYTE|BIT)|INT|[24][IR]\b|[IR][24]\b|IBM|IEEE)", re.I)
_OTHER = re.compile(r"\b(?:SOURCE|SRC|SHOT|REC|RECEIVER|GROUP|INPUT|ORIGINAL|FIELD|EVERY)[ _-]$", re.I)


def read_grid(cards: Sequence[Card]) -> Iterator[Fact]:
    """Ranges and byte positions. Under a heading about the trace header, small numbers are positions."""
    listing = False
    for card in cards:
        listing = bool(words("positions").search(card.text)) or (listing and bool(re.search(r"\d", card.text)))
        positions = list(_positions(card.text, listing))
        taken = {fact.attribute.removesuffix("_byte") for fact in positions}
        ranges = [fact for axis in table("labels")["axes"] if axis not in taken for fact in _ranges(card.text, axis)]
        yield from map(card.cite, [*positions, *ranges])


def _positions(text: str, listing: bool) -> Iterator[Fact]:
    for attribute, label in table("labels")["positions"].items():
        for found in whole_words(f"{label}{_NOUN}").finditer(text):
            before = text[: found.start()]
            if _OTHER.search(before) or re.match(r"[ _-]?LINE", text[found.end() :], re.I):
                continue
            if lead := re.fullmatch(r"\W*BYTES? *(\d{1,3})(?: *- *\d+)?[ :=-]*", before, re.I):
                yield Fact(attribute, number=int(lead[1]))
            elif (at := _BYTES.match(text, found.end())) and 1 <= int(at[2]) <= 239:
                width = int(at[3]) - int(at[2]) if at[3] else None
                corner = re.search(rf"{_LOW}|{_HIGH}|CORNER|ORIG|RANGE|\d{{5}}", text, re.I)
                listed = listing and not corner and int(at[2]) % 2
                if at[1] or (width in (None, 1, 3, 4) and (listed or _TYPED.match(text, at.end()))):
                    yield Fact(attribute, number=int(at[2]))


def _ranges(text: str, axis: str) -> Iterator[Fact]:
    label = table("labels")["axes"][axis]
    for found in whole_words(f"{label}{_NOUN}").finditer(text):
        before, rest = text[: found.start()], text[found.end() :]
        if _OTHER.search(before):
            continue
        if span := _EXTREMES.match(rest) or _RANGE.match(rest):
            low, high = sorted((number(span[1]), number(span[2])))
            step, count = (span[3], span[4]) if span.re is _EXTREMES else (span[3] or span[4], None)
            if (low or high) and not (span.re is _RANGE and high <= 240 and high - low == 3 and low % 4 == 1):
                stated = {"min": low, "max": high, "step": step, "count": count}
                ends = list(stated)[: 2 if axis in ("x", "y", "amplitude") else 4]
                yield from (Fact(f"{axis}_{end}", number=float(at)) for end in ends if (at := stated[end]) is not None)
            continue
        for end, word in (("min", _LOW), ("max", _HIGH), ("step", _STEP)):
            leads = end != "step" and re.search(rf"\b{word}\.? $", before, re.I)
            value = re.match(rf"{'' if leads else f' {word}'}{_IS}({NUMBER})(?! ?(?:M|FT)\b)", rest, re.I)
            if value and (end != "step" or len(axis) > 1):
                yield Fact(f"{axis}_{end}", number=number(value[1]))
