"""The processing history: steps and migrations, in the header's words, and whether they were done."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from tieout.ingest.seismic.header.cards import Card
from tieout.ingest.seismic.header.vocabulary import table, whole_words, words
from tieout.ingest.seismic.survey import Fact

_NUMBERING = r"(?<!\S)\(?\d\d?[).](?= |[A-Z])"
_ARROW = re.compile(r"[-=]>|(?<=[A-Z)] )>(?= [A-Z23])|\bTHEN\b|\bFOLLOWED BY\b", re.I)
_BREAK = re.compile(
    rf"{_NUMBERING}|{_ARROW.pattern}|[,;>]|(?<![:=\s]) {{2,}}(?![ :=])|(?<=\w{5})\. |\. (?=NO\b)| - |\bBUT\b", re.I
)
_NAMED = re.compile(r"\W*(?:CLIENT|COMPANY|CONTRACTOR|AREA|VESSEL|PROCESSED BY|PROCESSOR|OPERATOR)\b", re.I)

_Place = tuple[int, int, int]
"""Of a step: which list it is in, its printed number there, and how many clauses came before it."""


def read_history(cards: Sequence[Card]) -> Iterator[Fact]:
    """A step for each clause that names one, or that is numbered under a heading about processing."""
    found = list(_read_steps(cards))
    places = sorted({place for _, place in found if place})
    printed = sorted({place[:2] for place in places if place[1]})
    is_one_list = len({at for at, _ in printed}) == 1 and [number for _, number in printed] == list(
        range(1, len(printed) + 1)
    )
    for fact, place in found:
        if place and fact.attribute == "processing_step" and not (fact.negated or fact.placeholder):
            fact = replace(
                fact, step_number=places.index(place) + 1, label=str(place[1]) if is_one_list and place[1] else None
            )
        yield fact
    if is_one_list and _is_whole(cards, found, len(printed)):
        last = next(fact for fact, place in found if place and place[:2] == printed[-1])
        yield Fact("step_count", number=len(printed), evidence=last.evidence, card=last.card)


def _is_whole(cards: Sequence[Card], found: Sequence[tuple[Fact, _Place | None]], count: int) -> bool:
    """Whether no card has a further number, whose step was not recognised, and no step follows with no number."""
    numbers = [int(re.sub(r"\D", "", at)) for card in cards for at in re.findall(_NUMBERING, card.text, re.I)]
    end = max(fact.card or 0 for fact, place in found if place and place[1])
    return count + 1 not in numbers and not any(fact.card == end + 1 and not fact.negated for fact, _ in found)


def _read_steps(cards: Sequence[Card]) -> Iterator[tuple[Fact, _Place | None]]:
    """Steps have an order where they are numbered, joined by arrows, or follow a heading with nothing in between."""
    listing, under_heading, lists, numbers, clauses = False, False, 0, set[int](), count()
    for card, text in _joined(cards):
        if heading := words("history").match(text):
            listing, under_heading, lists, numbers, text = True, True, lists + 1, set(), text[heading.end() :]
            if not text.strip():
                yield card.cite(Fact("processing_step", "", placeholder=True)), None
        numbered = bool(re.match(rf" *{_NUMBERING}", text))
        listing = listing and bool(numbered or heading)
        is_chain, in_columns = bool(_ARROW.search(text)), bool(re.search(r"[^\s:=] {3,}[^\s:=]", text))
        if is_chain and numbers and not numbered:
            lists, numbers = lists + 1, set()
        number = 0 if is_chain or (under_heading and not numbers and not in_columns) else None
        denied, has_step = False, False
        for gap, clause in zip(["", *_BREAK.findall(text)], _BREAK.split(text), strict=True):
            if printed := re.search(r"\d+", gap):
                if (number := int(printed[0])) in numbers:
                    lists, numbers = lists + 1, set()
                numbers.add(number)
            clause = " ".join(clause.split()).strip("-*. ")
            if clause and not _NAMED.match(clause):
                found = list(_read_clause(clause, listing))
                place = None if number is None else (lists, number, next(clauses))
                # "No AGC, mute or filter" may deny the whole list.
                doubtful = denied and not numbered and not re.search("[:=]", clause)
                yield from ((card.cite(fact), place) for fact in found if fact.negated or not doubtful)
                denied = denied or bool("," in text and found and words("not_done").match(clause))
                has_step = has_step or bool(found)
        under_heading = under_heading and bool(heading or has_step)


def _joined(cards: Sequence[Card]) -> Iterator[tuple[Card, str]]:
    """Each card's text, with the next card's first clause where a phrase is broken between them."""
    qualifiers = table("words")["patterns"]["migration_word"]
    broken = whole_words(f"(?:{qualifiers}|NO|WITHOUT|PROJECTION|NOISE)$")
    taken = 0
    for card, following in zip(cards, [*cards[1:], None], strict=False):
        text, taken = card.text[taken:], 0
        if following and broken.search(text) and not re.search(r"[:=] *\w+$", text):
            head = _BREAK.split(following.text.lstrip(), maxsplit=1)[0]
            if ":" not in head and (words("migration").search(head) or whole_words("FILTER|AGC").search(head)):
                text, taken = f"{text} {head}", following.text.index(head) + len(head)
        yield card, text


def _read_clause(clause: str, listed: bool) -> Iterator[Fact]:
    patterns = table("words")["patterns"]
    qualifier = f"(?:{patterns['migration_word']})"
    migration = (
        f"(?:{qualifier} )*(?:{patterns['migration']})(?:[ _(:=-]+(?:{qualifier}|{patterns['migration']})(?![A-Z]))*"
    )
    clause = re.sub(r"(?<=MIGRATION) (?:TYPE|ALGORITHM|METHOD) ?(?=[:=])", "", clause, flags=re.I)
    migrations = list(whole_words(migration).finditer(clause))
    steps = list(whole_words(patterns["step"]).finditer(clause))
    moods = {found: _mood(clause, found) for found in [*migrations, *steps]}
    for found, mood in moods.items():
        if mood != "unsaid":
            named = found[0] + (")" if "(" in found[0] else "")
            negated, blank = mood == "denied", mood == "blank"
            if found in migrations:
                yield Fact("migration", named, negated=negated, placeholder=blank)
            if set(moods.values()) != {"done"} or _is_title(clause):
                yield Fact("processing_step", named, negated=negated, placeholder=blank)
    plain = listed and not moods and not re.search("[:=]", clause) and not words("not_done").search(clause)
    if plain or (set(moods.values()) == {"done"} and not _is_title(clause)):
        yield Fact("processing_step", clause)


def _is_title(clause: str) -> bool:
    return bool(re.match(r"(?:FILE ?)?NAME\b|DATA ?TYPE|PRODUCT|THIS\b|SURVEY|PROJECT\b|LINE\b", clause, re.I))


def _mood(clause: str, found: re.Match[str]) -> str:
    """`done`, `denied`, `blank`, or `unsaid` where the step is only mentioned."""
    before, after = clause[: found.start()], clause[found.end() :]
    before = re.split(r"\bWITH\b", before, flags=re.I)[-1]
    value = re.match(r"(?: [A-Z]+){0,2}? ?[:=?] ?(.*)", after, re.I)
    if words("not_done").search(before) or found[0].upper().count("UNMIGRAT"):
        return "denied"
    if words("denial").match(value[1]) if value else re.search(r"\bNOT\b|^\W*(?:NONE|OFF|OUT)\b", after, re.I):
        return "denied"
    if value and (words("placeholder").fullmatch(value[1]) or re.match(r"[A-Z ]+:", value[1], re.I)):
        return "blank"
    if words("not_said").search(before) or words("not_a_step").match(after):
        return "unsaid"
    return "done"
