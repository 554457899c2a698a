"""The facts in a SEG-Y text header, each with its card as evidence. Where a card is in doubt, it states nothing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tieout.ingest.seismic import crs
from tieout.ingest.seismic.header.cards import Card, read_cards
from tieout.ingest.seismic.header.fields import read_fields
from tieout.ingest.seismic.header.form import read_form
from tieout.ingest.seismic.header.grid import read_grid
from tieout.ingest.seismic.header.history import read_history
from tieout.ingest.seismic.header.place import read_place
from tieout.ingest.seismic.header.points import read_points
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
            found += map(card.cite, [*read_fields(card, following), *_phrases(card.text), *read_points(card.text)])
    found = [*_with_roles(found), *read_grid(free), *read_history(free)]
    placed = table("labels")["place"]
    others = [fact for fact in found if fact.attribute not in placed]
    return _once(others + read_place(free, [fact for fact in found if fact.attribute in placed], others))


def warm() -> None:
    """Compile the vocabulary and load pyproj, so that the first survey is as quick as the rest."""
    facts(["C 1 CLIENT: NOBODY   INLINES 1-9   TIME MIGRATION"])
    crs.warm()


def _phrases(text: str) -> Iterator[Fact]:
    for attribute, phrase in table("words")["phrases"].items():
        for found in whole_words(phrase).finditer(text):
            before = text[: found.start()]
            if words("not_done").search(text) or re.search(r"ORIGINAL|INPUT|FIELD|BYTES? *\d|\d-\d", before, re.I):
                continue
            if attribute == "area" and re.search("[:=]", before) and not re.match(r" *(?:PROJECT|SURVEY)", text, re.I):
                continue
            kind = next(kind for kind, labels in table("labels").items() if attribute in labels)
            yield from read_value(kind, attribute, found.groupdict().get("value", found[0]))


def _with_roles(found: Sequence[Fact]) -> Iterator[Fact]:
    """Settles the labels whose meaning depends on their neighbours."""
    stated = {fact.attribute for fact in found if not fact.placeholder}
    from_the_field = {"instrument", "observer"} <= stated and not stated & {"processor", "software", "acquisition_date"}
    equipment = None
    for fact in found:
        text = fact.text or ""
        equipment = {"instrument": "instrument", "receiver_type": "receiver"}.get(fact.attribute, equipment)
        if fact.attribute == "_manufacturer" and equipment:
            yield replace(fact, attribute=f"{equipment}_manufacturer")
        elif fact.attribute == "_company" and "client" in stated:
            yield replace(fact, attribute="contractor")
        elif fact.attribute == "header_date" and from_the_field and "REEL" in fact.evidence.upper():
            yield replace(fact, attribute="acquisition_date")
        elif fact.attribute in ("contractor", "processor") and not fact.placeholder:
            yield from _parties(fact)
        elif fact.attribute in table("words")["other_sense"] and _in_other_sense(fact):
            continue
        elif fact.attribute == "receiver_type" and text and not fact.placeholder:
            sensor = re.search(r"(GEOPHONE|HYDROPHONE)S? ?(?:TYPE|MODEL)?\W*" + re.escape(text), fact.evidence, re.I)
            yield replace(fact, text=f"{sensor[1]} {text}") if sensor else fact
        elif not fact.attribute.startswith("_"):
            yield fact
            yield from _of_the_writer(fact)
            if fact.attribute == "survey_name" and (
                place := re.search(r"[\w ]+ (?:FIELD|BASIN|COUNTY\b.*)", text, re.I)
            ):
                yield replace(fact, attribute="area", text=place[0].strip())


def _of_the_writer(fact: Fact) -> Iterator[Fact]:
    """The version of a program or an instrument, and the date that follows the program's name."""
    if fact.attribute not in ("software", "instrument") or fact.placeholder or not fact.text:
        return
    rest = fact.evidence.partition(" ".join(fact.text.split()))[2]
    in_name = re.search(r" V?(\d+(?:\.\d+)*)$", fact.text, re.I) if fact.attribute == "software" else None
    if version := in_name or re.match(r"[^:]*?\bVER(?:SION|\.) ?(\d+(?:\.\d+)*)", fact.text + rest, re.I):
        yield replace(fact, attribute=f"{fact.attribute}_version", text=version[1])
    starts = re.finditer(r"\b\w", rest) if fact.attribute == "software" else ()
    dates = (date for at in starts if (date := read_date(rest[at.start() :])) and len(date) == len("YYYY-MM-DD"))
    if date := next(dates, None):
        clock = re.search(r"\b([01]\d|2[0-3]):[0-5]\d(?::[0-5]\d)?\b(?! ?[AP]M)", rest, re.I)
        yield replace(fact, attribute="header_date", text=f"{date}T{clock[0]}" if clock else date)


def _in_other_sense(fact: Fact) -> bool:
    return bool(re.search(table("words")["other_sense"][fact.attribute], fact.text or "", re.I))


def _parties(fact: Fact) -> Iterator[Fact]:
    """Who did the work, for whom and when."""
    text = fact.text or ""
    role = "processor" if re.search(r"\(PROCESSING\)", text, re.I) else fact.attribute
    for gap in re.finditer(r",? (?:IN |ON )|, ", text, re.I):
        if date := read_date(text[gap.end() :]):
            yield replace(fact, attribute="processing_date" if role == "processor" else "acquisition_date", text=date)
            text = text[: gap.start()]
            break
    if not re.search(r"(?:INSTITUTE?|CENT(?:ER|RE)|AGENCY|OFFICE) FOR", text, re.I):
        text, *clients = re.split(" FOR | ON BEHALF OF ", text, maxsplit=1, flags=re.I)
        yield from (replace(fact, attribute="client", text=client) for client in clients)
    yield replace(fact, attribute=role, text=text)


def _once(found: Sequence[Fact]) -> list[Fact]:
    filled = {fact.attribute for fact in found if not fact.placeholder}
    first: dict[Fact, Fact] = {}
    for fact in sorted(found, key=lambda fact: fact.card or 0):
        if not (fact.placeholder and fact.attribute in filled):
            first.setdefault(replace(fact, evidence="", card=None), fact)
    return list(first.values())
