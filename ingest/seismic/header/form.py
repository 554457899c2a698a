"""Cards that follow the standard's form, whose printed words state nothing."""

import re
from difflib import SequenceMatcher, get_close_matches
from functools import cache

from tieout.ingest.seismic.header.values import read_value
from tieout.ingest.seismic.header.vocabulary import table
from tieout.ingest.seismic.survey import Fact

_ENOUGH = 0.75


def read_form(text: str) -> list[Fact] | None:
    """What was written into the card, and a placeholder for each blank. None if it is no card of the form."""
    tokens = list(re.finditer(r"[A-Za-z]+|\d+", text))
    spelt = [token[0].upper() for token in tokens]
    for printed, slots in _forms():
        if not spelt or spelt[0] != printed[0]:
            continue
        mended = [next(iter(get_close_matches(word, printed, 1, 0.85)), word) for word in spelt]
        blocks = SequenceMatcher(None, printed, mended, autojunk=False).get_matching_blocks()
        at = {block.a + step: tokens[block.b + step] for block in blocks for step in range(block.size)}
        if len(at) < _ENOUGH * len(printed) and not (len(at) == len(spelt) > 4):
            continue
        found = []
        for index, slot in slots.items():
            following = min((later for later in at if later > index), default=None)
            if index in at and following in (index + 1, None):
                value = text[at[index].end() : at[following].start() if following else None]
                found += _filled(slot, value.strip(" :=_"), at[following][0] if following else "")
            elif index in at:
                found += _filled(slot, re.split(" {2,}", text[at[index].end() :].lstrip(":=")[1:])[0], "")
        return found
    return None


@cache
def _forms() -> list[tuple[list[str], dict[int, str]]]:
    forms = []
    for line in table("words")["form"]:
        printed: list[str] = []
        slots = {}
        for word in line.split():
            if word.startswith("{"):
                slots[len(printed) - 1] = word.strip("{}")
            else:
                printed.append(word)
        forms.append((printed, slots))
    return forms


def _filled(slot: str, value: str, following: str) -> list[Fact]:
    attribute, _, option = slot.partition("=")
    if option:
        ticked = value.upper() in ("X", "YES", "Y", "*")
        return read_value("name", attribute, option.replace("_", " ") if ticked else "")
    if "," in slot:
        return read_value("band", slot.replace(",", " "), value)
    kind = next((kind for kind, labels in table("labels").items() if attribute in labels), "name")
    return read_value(kind, attribute, re.split(r" {3,}| {2,}(?=[\w ]+:)", value)[0], following)
