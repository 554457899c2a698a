"""The trace header bytes that a text header names for the line numbers and the coordinates."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tieout.ingest.seismic.header.cards import Card
from tieout.ingest.seismic.header.vocabulary import table, whole_words, words

NOUN = r"(?: (?:NUMBERS?|NO\.?|RANGE|CO ORD(?:INATE)?S?))*"
LOW, HIGH = r"(?:FIRST|MIN(?:IMUM)?|START)", r"(?:LAST|MAX(?:IMUM)?|END)"
OTHER = re.compile(r"\b(?:SOURCE|SRC|SHOT|REC|RECEIVER|GROUP|INPUT|ORIGINAL|FIELD|EVERY)[ _-]$", re.I)
_SPAN = r"(?P<first>\d{1,3})(?: *(?:-|TO|:|\.\.) *(?P<last>\d{1,3}))?(?!\d|\.\d)"
_WORD = r"BYTES?(?: LOC\w*| POS\w*| NO\.?| NUMBERS?)?[ :=#]*"
_AFTER = re.compile(
    r"[ .:=(\[,>-]*(?:(?:IS|ARE|STORED|FOUND|LOCATED|WRITTEN|IN|AT|TO|THE|TRACE|HEADERS?|HDR|START\w*)[ :]+)*"
    rf"(?:(?P<word>{_WORD}|@ *)|(?:LOC\w*|POS\w*)[ :=]*)?{_SPAN}(?! ?-?(?:BYTE|BIT)S?\b(?! *\d)|[IR]\b)",
    re.I,
)
_BEFORE = re.compile(
    rf"(?P<word>{_WORD})?(?<![\d.]){_SPAN}[ :=)|-]*(?:\(?(?:[IR]\*?\d|\d[IR]|INT\w*)\)?[ :=-]+)?$", re.I
)
_TYPED = re.compile(r"\W*(?:\d+[- ]?(?:BYTE|BIT)|INT|[24][IR]\b|[IR][24]\b|IBM|IEEE)", re.I)
_WIDTHS = {1: "h", 7: "q"}
"""By the last byte less the first."""
_LINES = ("inline", "crossline")


@dataclass(frozen=True)
class Position:
    """Where one thing is kept."""

    name: str
    """A key of the `positions` in `labels.toml`."""
    byte: int | None
    """None where the header speaks of its place in a way that is not understood."""
    code: str | None = None
    """Of `struct`, or `ibm` or `float`. None where it is not said."""


def read_positions(cards: Sequence[Card]) -> list[Position]:
    """All that the cards name. A line number whose place is spoken of, and nowhere understood, has no byte."""
    by_card = list(positions_by_card(cards))
    found = [position for _, positions in by_card for position in positions]
    for name in set(_LINES) - {position.name for position in found}:
        if any(_is_unclear(card.text, name) for card, _ in by_card):
            found.append(Position(name, None))
    return found


def positions_by_card(cards: Sequence[Card]) -> Iterator[tuple[Card, list[Position]]]:
    """Under a heading about the trace header, small numbers are positions."""
    listing = False
    for card in cards:
        listing = bool(words("positions").search(card.text)) or (listing and bool(re.search(r"\d", card.text)))
        yield card, list(_in_pairs(card.text)) or list(_one_by_one(card.text, listing))


def is_about(cards: Sequence[Card], name: str, byte: int) -> bool:
    """Whether a card gives these bytes to something other than `name`, which it does not mention."""
    place = re.compile(rf"BYTES?\W*{byte}(?!\d)|(?<![\d.]){byte} *- *{byte + 3}(?!\d)", re.I)
    names = (name, "line") if name == "inline" else (name,)
    return any(
        place.search(card.text)
        and not any(_labels(card.text, one) for one in names)
        and re.search("[A-Z]{2}", re.sub("(?i)BYTES?", "", card.text.upper()))
        for card in cards
    )


def may_be_positions(cards: Sequence[Card]) -> tuple[int, int] | None:
    """The first bytes of the inline and the crossline, if the header gives each a span that four bytes could have."""
    spans: dict[str, int] = {}
    for card in cards:
        for name in _LINES:
            for label in _labels(card.text, name):
                at = _AFTER.match(card.text, label.end())
                if at and at["last"] and int(at["last"]) == int(at["first"]) + 3 <= 240 and int(at["first"]) % 2:
                    spans.setdefault(name, int(at["first"]))
    return (spans["inline"], spans["crossline"]) if len(set(spans.values())) == 2 else None


def _labels(text: str, name: str) -> list[re.Match[str]]:
    return [
        found
        for found in whole_words(table("labels")["positions"][name] + NOUN).finditer(text)
        if not OTHER.search(text[: found.start()]) and not re.match(r"[ _-]?LINE", text[found.end() :], re.I)
    ]


def _in_pairs(text: str) -> Iterator[Position]:
    """Such as `INLINE/CROSSLINE: BYTES 9/21`."""
    labels = table("labels")["positions"]
    for one, other in (_LINES, _LINES[::-1], ("x", "y")):
        both = whole_words(f"{labels[one]}{NOUN} *(?:/|,|&|AND) *{labels[other]}{NOUN}").search(text)
        first = both and not OTHER.search(text[: both.start()]) and _AFTER.match(text, both.end())
        if first and "BYTE" in text.upper():
            second = re.compile(rf" *(?:/|,|&|AND) *(?:{_WORD})?{_SPAN}", re.I).match(text, first.end())
            if second:
                yield from (_position(name, at, text[second.end() :]) for name, at in ((one, first), (other, second)))
            else:
                yield from (Position(name, None) for name in (one, other))


def _one_by_one(text: str, listing: bool) -> Iterator[Position]:
    if not re.search(r"\d", text):
        return
    found = sorted(
        ((label, name) for name in table("labels")["positions"] for label in _labels(text, name)),
        key=lambda item: (item[0].start(), -item[0].end()),
    )
    found = [item for at, item in enumerate(found) if all(item[0].start() >= other.end() for other, _ in found[:at])]
    leads = re.match(
        rf"\W*(?:[A-Z ]+: *)?{_WORD}\d" + (r"|\W*\d{1,3}(?: *- *\d{1,3})?\b(?![.)])" if listing else ""), text, re.I
    )
    leads = leads if leads and found and leads.end() <= found[0][0].start() else None
    is_corner = re.search(rf"{LOW}(?!\w* (?:AT )?BYTE)|{HIGH}|CORNER|ORIG|RANGE|\d{{5}}", text, re.I)
    for index, (label, name) in enumerate(found):
        end = found[index + 1][0].start() if index + 1 < len(found) else len(text)
        at = _BEFORE.search(text[: label.start()]) if leads else _AFTER.match(text, label.end())
        if not at or not 1 <= int(at["first"]) <= 239:
            continue
        width = int(at["last"]) - int(at["first"]) if at["last"] else None
        is_listed = listing and not is_corner and int(at["first"]) % 2
        if at["word"] or (width in (None, 1, 3, 4) and (is_listed or _TYPED.match(text, at.end()))):
            kind = text[at.end("last" if at["last"] else "first") : end]
            yield _position(name, at, re.split(r"BYTES? *\d+ *-", kind, flags=re.I)[0])


def _position(name: str, at: re.Match[str], kind: str) -> Position:
    """`kind` is the text after the place, which may give the number's type."""
    first = int(at["first"])
    width = _WIDTHS.get(int(at["last"]) - first) if at["last"] else None
    code = next((code for code, pattern in table("words")["types"].items() if whole_words(pattern).search(kind)), None)
    if not at["last"] and re.match(r" +2(?: |$)", kind):  # a column of lengths
        width = "h"
    return Position(name, first, "d" if width == "q" and code in ("f", "float") else width or code)


def _is_unclear(text: str, name: str) -> bool:
    usual = "189" if name == "inline" else "193"
    numbers = [number.lstrip("0") for number in re.findall(r"(?<![\d.])\d{1,3}(?![\d.])", text)]
    return bool(numbers and usual not in numbers and words("place").search(text) and _labels(text, name))
