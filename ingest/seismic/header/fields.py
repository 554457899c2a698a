"""Labels and their values. A card may hold several, and a value may run on to the next card."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from tieout.ingest.seismic.header.cards import Card
from tieout.ingest.seismic.header.values import read_value
from tieout.ingest.seismic.header.vocabulary import table, whole_words, words
from tieout.ingest.seismic.survey import Fact

_AFTER_LABEL = re.compile(r" *(?:[(\[](?P<hint>[^()\[\]]{1,16})[)\]])?(?P<mark>[ .]*[:=]+| *\.{2,}| +- +)? *")
_END = re.compile(r" {3,}|;| *\*{2,}|(?:,| {2}) *[A-Z][\w ./#()-]{0,24}[:=]| [A-Z][\w#/-]* ?[:=]", re.I)
_TEXT = ("name", "place")


@dataclass(frozen=True)
class _Label:
    start: int
    end: int
    """Where the value starts."""
    meanings: list[tuple[str, str]]
    """Kinds and attributes: DATUM may be a name or an elevation."""
    hint: str
    marked: bool
    """A colon or the like follows."""


def read_fields(card: Card, following: Card | None) -> Iterator[Fact]:
    """The facts under the card's labels."""
    labels = _labels(card.text)
    for label, after in zip(labels, [*labels[1:], None], strict=False):
        rest = card.text[label.end : after.start if after else None]
        value = _END.split(rest, maxsplit=1)[0]
        if re.match(r"[A-Z][\w ./#()-]{0,24}:(?!:?\d)", rest, re.I) and card.text[: label.end].endswith("  "):
            value = ""
        elif not after and value == rest and following and label.marked:
            value = f"{value} {_continuation(card, label, following)}"
        elif label.meanings[0][1] == "area" and not after and re.fullmatch(r"[A-Z ,]+", rest, re.I):
            value = rest
        if re.match(r"\W*BYTES?\b", value, re.I):
            continue
        for kind, attribute in label.meanings:
            if kind in _TEXT and not _is_text(attribute, value, label, card.text):
                continue
            figures = re.sub(" +", " ", re.split(r" {3,}[A-Z][\w ./#()-]*[:=]", rest, flags=re.I)[0], count=1)
            whole = value if kind in _TEXT or not value.strip() else figures
            found = read_value(kind, attribute, whole.strip(" ,;").strip("'\"" if kind in _TEXT else ""), label.hint)
            yield from (fact for fact in found if label.marked or not fact.placeholder)


def has_known_label(text: str) -> bool:
    """Whether the whole of it is a label in `labels.toml`."""
    return any(pattern.fullmatch(text.strip()) and name[0] != "_" for _, name, pattern in _patterns())


@cache
def _patterns() -> list[tuple[str, str, re.Pattern[str]]]:
    kinds = {kind: labels for kind, labels in table("labels").items() if kind not in ("short", "axes", "positions")}
    return [(kind, name, whole_words(label)) for kind, labels in kinds.items() for name, label in labels.items()]


def _labels(text: str) -> list[_Label]:
    spans: dict[tuple[int, int], list[tuple[str, str]]] = {}
    for kind, attribute, pattern in _patterns():
        for found in pattern.finditer(text):
            spans.setdefault((found.start(), -len(found[0].rstrip())), []).append((kind, attribute))
    labels: list[_Label] = []
    reached = 0
    for (start, shortness), meanings in sorted(spans.items()):
        if start < reached or not (tail := _AFTER_LABEL.match(text, start - shortness)):
            continue
        reached = start - shortness
        marked = bool(tail["mark"] or re.search(r"\b(?:BY|FOR)$", text[start:reached], re.I))
        label = _Label(start, tail.end(), meanings, tail["hint"] or "", marked)
        if _is_label(text, label, labels[-1] if labels else None):
            labels.append(label)
    return labels


def _is_label(text: str, label: _Label, previous: _Label | None) -> bool:
    """Whether the words are a label, rather than part of a value or of a label that means something else."""
    in_value = bool(previous and previous.marked and not _END.search(text[previous.end : label.start]))
    if not label.marked:
        if re.search(r"(?:^ *|  )[\d.]+ ?[A-Z]{0,4} $", text[: label.start], re.I) and not (previous and in_value):
            return False  # the value came first: 3000 SAMPLES/TRACE
        numeric = re.match(r"[-+]?\d", text[label.end :]) or words("denial").match(text, label.end)
        measured = any(kind != "name" for kind, _ in label.meanings)
        if not (numeric and measured) and (in_value or re.search(r"[\w,] ?$", text[: label.start])):
            return label.meanings[0][0] == "date" and not in_value
        if previous and previous.marked and previous.end == label.start:
            return False
        if in_value and label.meanings[0] == ("place", "utm_zone"):
            return False
    word = re.search(r"(?<![\w.])([A-Z]+|[23]D)[ /_-]$", text[: label.start], re.I)
    if not word or words("harmless").fullmatch(word[1]):
        return True
    after_value = bool(previous and "  " not in text[previous.end : label.start].strip())
    return after_value and not words("qualifier").fullmatch(word[1])


def _is_text(attribute: str, value: str, label: _Label, text: str) -> bool:
    """Without a colon, only a table's layout or a line's name shows that words are a value."""
    if attribute in ("source_type", "receiver_type", "client", "phase") and re.fullmatch(
        r"[\d., ]+(?:MS|M)?\W*", value, re.I
    ):
        return False
    if attribute == "client" and re.match(r"\d+ ?(?:MS|POINTS?|PT)\b", value, re.I):
        return False  # a filter's operator
    if attribute == "line_name" and re.fullmatch(r"\d+ ?- ?\d+\W*", value):
        return False
    if label.marked or label.meanings[0][0] == "place":
        return True
    if attribute == "line_name":
        return not text[: label.start].strip() and bool(re.fullmatch(r"\S*\d\S*", value.strip()))
    return not text[: label.start].strip() and text[: label.end].endswith("  ") and not value[:1].isdigit()


def _continuation(card: Card, label: _Label, following: Card) -> str:
    """The next card, if it has no label and is indented under the value or follows a value that is cut short."""
    text, value = following.text, card.text[label.end :]
    if re.search(r"[:=]|\S {3,}|^\W*$|^ *END\b|^ *\d+[.)] ", text) or any(at.marked for at in _labels(text)):
        return ""
    indent = len(text) - len(text.lstrip())
    cut_short = re.search(r"(?:\bAND|\bOF|&)$", value, re.I)
    hanging = indent > label.start + 1 and (card.full or not value or value.endswith(","))
    return text.strip() if cut_short or hanging else ""
