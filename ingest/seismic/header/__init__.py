"""The facts in a SEG-Y text header, each with its card as evidence. Where a card is in doubt, it states nothing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tieout.ingest.seismic.header.cards import Card, read_cards
from tieout.ingest.seismic.header.fields import read_fields
from tieout.ingest.seismic.header.form import read_form
from tieout.ingest.seismic.header.grid import read_grid
from tieout.ingest.seismic.header.history import read_history
from tieout.ingest.seismic.header.place import read_place
from tieout.ingest.seismic.header.values import read_date, read_value
from tieout.ingest.seismic.header.vocabulary import table, whole_words, words
from tieout.ingest.seismic.survey import Fact


def facts(cards: Sequence[str]) -> list[Fact]:
    """All that the cards state, in their order. A blank that no other card fills is a placeholder."""
    found: list[Fact] = []
    free: list[Card] = []
    for card in read_cards(cards):
        form = read_form(card.text)
        found += map(card.cite, form or ())
        free.append(card if form is None else replace(card, text=""))
    for card, following in zip(free, [*free[1:], None], strict=False):
        if card.text:
            found += map(card.cite, [*read_fields(card, following), *_phrases(card.text)])
    found = [*_with_roles(found), *read_grid(free), *read_history(free)]
    placed = table("labels")["place"]
    others = [fact for fact in found if fact.attribute not in placed]
    return _once(others + read_place(free, [fact for fact in found if fact.attribute in placed], others))


def _phrases(text: str) -> Iterator[Fact]:
    for attribute, phrase in table("words")["phrases"].items():
        for found in whole_words(phrase).finditer(text):
            before = text[: found.start()]
            if words("not_done").search(before) or re.search(r"ORIGINAL|INPUT|FIELD|BYTES? *\d|\d-\d", before, re.I):
                continue
            if attribute == "area" and re.search("[:=]", before) and not re.match(r" *(?:PROJECT|SURVEY)", text, re.I):
                continue
            kind = next(kind for kind, labels in table("labels").items() if attribute in labels)
            yield from read_value(kind, attribute, found.groupdict().get("value", found[0]))


def _with_roles(found: Sequence[Fact]) -> Iterator[Fact]:
    """Settles the labels whose meaning depends on their neighbours."""
    has_client = any(fact.attribute == "client" and not fact.placeholder for fact in found)
    equipment = None
    for fact in found:
        text = fact.text or ""
        equipment = {"instrument": "instrument", "receiver_type": "receiver"}.get(fact.attribute, equipment)
        if fact.attribute == "_manufacturer" and equipment:
            yield replace(fact, attribute=f"{equipment}_manufacturer")
        elif fact.attribute == "_company" and has_client:
            yield replace(fact, attribute="contractor")
        elif fact.attribute in ("contractor", "processor") and (dated := _dated(text)):
            yield replace(fact, text=dated[0])
            role = "acquisition_date" if fact.attribute == "contractor" else "processing_date"
            yield replace(fact, attribute=role, text=dated[1])
        elif fact.attribute == "sample_format" and not re.search("IBM|IEEE|INT|FLOAT|BIT|BYTE", text, re.I):
            continue
        elif fact.attribute == "receiver_type" and text and not fact.placeholder:
            sensor = re.search(r"(GEOPHONE|HYDROPHONE)S? ?(?:TYPE|MODEL)?\W*" + re.escape(text), fact.evidence, re.I)
            yield replace(fact, text=f"{sensor[1]} {text}") if sensor else fact
        elif not fact.attribute.startswith("_"):
            yield fact
            if fact.attribute == "survey_name" and (
                place := re.search(r"[\w ]+ (?:FIELD|BASIN|COUNTY\b.*)", text, re.I)
            ):
                yield replace(fact, attribute="area", text=place[0].strip())


def _dated(text: str) -> tuple[str, str] | None:
    """A company and the date after it."""
    for gap in re.finditer(r",? (?:IN |ON )|, ", text, re.I):
        if date := read_date(text[gap.end() :]):
            return text[: gap.start()], date
    return None


def _once(found: Sequence[Fact]) -> list[Fact]:
    filled = {fact.attribute for fact in found if not fact.placeholder}
    first: dict[Fact, Fact] = {}
    for fact in sorted(found, key=lambda fact: fact.card or 0):
        if not (fact.placeholder and fact.attribute in filled):
            first.setdefault(replace(fact, evidence="", card=None), fact)
    return list(first.values())
