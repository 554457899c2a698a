"""What a text header gives under labels of its own: the bytes of any field, a step's figures, and any other entry.

Each fact has a label, in the words that a claim's key is reduced to.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from tieout.ingest.seismic.claims.quantities import Quantity, quantity_pattern, read_quantities
from tieout.ingest.seismic.claims.records import NotUnderstoodError
from tieout.ingest.seismic.claims.vocabulary import field_name
from tieout.ingest.seismic.header.cards import Card, read_cards
from tieout.ingest.seismic.header.fields import has_known_label
from tieout.ingest.seismic.header.vocabulary import words
from tieout.ingest.seismic.key_words import label_of, split
from tieout.ingest.seismic.survey import Fact

_NAME = r"(?P<name>(?:[23]D )?[A-Z](?:[A-Z_./#()-]| {1,2}(?=[A-Z(#]))*)"
_SPAN = r"(?P<first>\d{1,4})(?: ?- *(?P<last>\d{1,4}))?(?![\d.-])"
_PLACES = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"BYTES? +{_SPAN} *[:=] *{_NAME}",
        rf"{_NAME}(?<!BYTE)(?<!BYTES) *[:=]? *(?:BYTES? +)?{_SPAN}(?= *(?:$|[,;(]|INT|\d+[- ](?:BIT|BYTE)| [A-Z]))"
        r"(?: +INT\w* - (?P<size>[248]) BYTE)?",
    )
]
_ENTRY = re.compile(
    rf"(?:^ *|  |[,;] *|(?<=\d) ){_NAME} *[:=] *(?P<value>[^\s:=,;](?:[^\s:=;]| (?! ))*)(?=  |[,;]|$)", re.I
)
_CLAUSE = re.compile(r"[,;] |   ")
_MOST_CARDS = 400


def entry_facts(lines: Sequence[str], stated: Sequence[Fact]) -> Iterator[Fact]:
    """`stated` are the facts that were read from these cards by their known labels."""
    found, read = list[Fact](), {fact.card for fact in stated}
    for card, header in _under_headings(read_cards(lines[:_MOST_CARDS])):
        places = list(_places(card, header)) if header else []
        found += map(card.cite, places or _entries(card.text, card.number in read))
    cards = Counter(label for label, _ in {(one.label, one.card) for one in found if one.attribute.startswith("entry")})
    # A label that several cards have does not say which of them is meant.
    yield from (fact for fact in found if not fact.attribute.startswith("entry") or cards[fact.label] == 1)
    for fact in stated:
        if fact.text and not (fact.negated or fact.placeholder):
            yield from (
                replace(one, evidence=fact.evidence, card=fact.card) for one in _within(fact.attribute, fact.text)
            )


def _within(attribute: str, text: str) -> list[Fact]:
    """A step's figures, and a program's version under the program's name."""
    if attribute == "software" and (named := re.fullmatch(r"(\w+)(?: VERSION)? (\d[\d.]*)", text, re.I)):
        return [Fact("entry_text", named[2], label=label_of([named[1].lower(), "version"]))]
    return _figures("step", text) if attribute == "processing_step" else []


def _under_headings(cards: Sequence[Card]) -> Iterator[tuple[Card, str | None]]:
    """Each card, with `trace` or `binary` if it is in a list of that header's bytes."""
    header = None
    for card in cards:
        is_heading = re.search(r"HEADER.*:\W*$", card.text, re.I)
        if words("positions").search(card.text) and (is_heading or not header):
            header = "binary" if re.search("BINARY", card.text, re.I) else "trace"
        elif is_heading or not re.search(r"\d", card.text):
            header = None
        yield card, header or ("trace" if re.search(r"\d +INT\w* - \d BYTE", card.text, re.I) else None)


def _places(card: Card, header: str) -> Iterator[Fact]:
    for found in next(filter(None, (list(pattern.finditer(card.text)) for pattern in _PLACES)), []):
        first = int(found["first"])
        size = found.groupdict().get("size")
        last = int(found["last"]) if found["last"] else first + int(size) - 1 if size else None
        is_placed = 0 < first <= 240 or (header == "binary" and 3200 < first <= 3600)
        if is_placed and (last is None or 0 < last - first < 8) and (name := field_name(split(found["name"]))):
            yield Fact(f"{header}_header_byte", f"{first}-{last}" if last else None, first, label=name)


@lru_cache(maxsize=4096)
def _entries(text: str, was_read: bool) -> list[Fact]:
    """`LABEL: VALUE`, and on a card that says nothing else, a clause with one run of figures."""
    facts = []
    for found in _ENTRY.finditer(text):
        label, value = label_of(split(found["name"])), found["value"].strip(",'\" ")
        if not label or has_known_label(found["name"]) or words("placeholder").fullmatch(value):
            continue
        figures = []
        with suppress(NotUnderstoodError):
            figures = [] if "version" in label else _numbers("entry", label, read_quantities(value.removesuffix(".")))
        facts += figures or [Fact("entry_text", value, label=label)]
    if not (was_read or re.search("[:=]", text) or words("not_done").search(text)):
        facts += [fact for clause in _CLAUSE.split(text) for fact in _figures("entry", clause)]
    return facts


@lru_cache(maxsize=4096)
def _figures(kind: str, text: str) -> list[Fact]:
    """Of a resampling, only the interval that it ends with."""
    text = re.sub(r"\b[234][ -]?d\b", " ", text.lower())
    if "resampl" in text:
        text = re.sub(r"\bfrom [\d.]+ ?[a-z]*|[\d.]+ ?[a-z]* (?=to \d)", " ", text)
    spans = [found.span() for found in quantity_pattern().finditer(text)]
    if not spans or re.search("[a-z]$", text[: spans[0][0]]) or re.match("[a-z]", text[spans[-1][1] :]):
        return []
    label = label_of(split(f"{text[: spans[0][0]]} {text[spans[-1][1] :]}"))
    try:
        return _numbers(kind, label, read_quantities(text[spans[0][0] : spans[-1][1]])) if label else []
    except NotUnderstoodError:
        return []


def _numbers(kind: str, label: str, figures: Sequence[Quantity]) -> list[Fact]:
    """Two that are equal, as the sides of a square are, also count as one."""
    named = dict(zip(("first_", "second_"), figures, strict=True)) if len(figures) == 2 else {}
    if len(figures) <= 2 and figures[0] == figures[-1]:
        named[""] = figures[0]
    return [Fact(f"{kind}_{place}figure", None, one.number, one.unit, label=label) for place, one in named.items()]
