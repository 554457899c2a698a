"""Claims about the processing history: its steps, their order and their numbers."""

import re
from dataclasses import replace
from typing import Any

from tieout.ingest.seismic.claims.flags import truth_of
from tieout.ingest.seismic.claims.records import NotUnderstoodError, Statement
from tieout.ingest.seismic.claims.vocabulary import Key, ordering_of
from tieout.ingest.seismic.header.vocabulary import table, whole_words
from tieout.ingest.seismic.key_words import split, word_set

_ANY_STEP = {"processing", "step", "workflow", "process", "processes", "order", "sequence"}
_OF_THE_HISTORY = _ANY_STEP | {
    "steps",
    "stage",
    "flow",
    "history",
    "operation",
    "performed",
    "done",
    "run",
    "comes",
    "came",
}
_DENIAL = re.compile(
    r"(?:no|not|without)\s+(.+)|(.*?[^\s:])[\s:]+(?:(?:was )?not (?:applied|used|done|performed)|none|off)",
    re.IGNORECASE,
)
_THEN = re.compile(r"-*[-=]>|→|\s>\s|\b(?:and )?then\b|\bfollowed by\b", re.IGNORECASE)
_RELATION = re.compile(
    r"(.*?)\b(immediately |directly |right |just )?"
    r"(?:(before|prior to|preced(?:es|ed|ing)|ahead of)|after|follow(?:s|ing))\b(?! by)(.*)",
    re.IGNORECASE,
)
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_PLACES = {word: at for at, word in enumerate(_ORDINALS.split(), 1)} | {"initial": 1, "last": -1, "final": -1}
_NUMBER = {"number", "no", "position", "index"}


def names_a_step(text: str) -> bool:
    """Whether the text has a word that a header's history would."""
    patterns = table("words")["patterns"]
    return bool(whole_words(f"{patterns['step']}|{patterns['migration']}|RESAMPLING|GAIN|FILTER|MUTING").search(text))


def read_steps(key: Key, texts: list[str]) -> list[Statement]:
    """One step or several. Under a key such as `demultiple`, each must be of that kind."""
    parts = [part.strip() for text in texts for piece in _THEN.split(text) for part in re.split("[,;]", piece)]
    kind = "" if _ANY_STEP & set(key.words) else telling_words(key.text)
    found = [_step(text, kind) for text in list(filter(None, parts)) or texts]
    if len(found) > 1:
        ordering = "stated" if any(map(_THEN.search, texts)) else ordering_of(key)
        return [replace(one, ordering=ordering) for one in found]
    if (
        not found[0].negated
        and (said := _RELATION.fullmatch(texts[0]))
        and telling_words(said[1])
        and telling_words(said[4])
    ):
        return found + [replace(one, option=1) for one in _in_order(said, f"{telling_words(said[1])} {kind}", True)]
    return found


def read_place_in_history(path: list[str], value: Any) -> list[Statement] | None:
    """Under keys such as `first_step`, `step_13`, `step_after_stack`, `stack_step_number` and `mute_before_stack`."""
    words = split(re.sub(r"(?i)(?<=step)(?=\d)", " ", " ".join(path)))
    text, truth = " ".join(words), truth_of(value)
    if isinstance(value, list | dict):
        return None
    if (said := _RELATION.fullmatch(str(value))) and not telling_words(said[1]) and names_a_step(text):
        text, truth = f"{text} {value}".lower(), True  # as in `radon: applied before stack`
    if (said := _RELATION.fullmatch(text)) and telling_words(said[4]):
        if truth is not None and telling_words(said[1]):
            return _either(said, truth)
        if truth is None and isinstance(value, str) and (not telling_words(said[1]) or names_a_step(said[1])):
            literal = [Statement("processing_step", f"{value} {text}", option=1)] if telling_words(said[1]) else []
            return _in_order(said, f"{value} {telling_words(said[1])}", True, "step" in said[1].split()) + literal
    if truth is not None or not {"step", "stage", "process", "operation"} & set(words):
        return None
    rest = [word for word in telling_words(text).split() if word not in _NUMBER]
    if re.fullmatch(r"\d{1,3}(?:\.0)?", str(value)) and names_a_step(" ".join(rest)) and _NUMBER & set(words):
        return [Statement("processing_step", " ".join(rest), listed_as=int(float(value)))]
    number = re.fullmatch(r"(\d{1,3})(?:st|nd|rd|th)?", rest[0]) if len(rest) == 1 else None
    if len(rest) == 1 and (number or rest[0] in _PLACES) and re.search("[A-Za-z]{3}", str(value)):
        return [Statement("processing_step", str(value), listed_as=int(number[1]) if number else _PLACES[rest[0]])]
    return None


def _either(said: re.Match[str], truth: bool) -> list[Statement]:
    """A header may have the words as they are: DECONVOLUTION AFTER STACK."""
    if not truth and said[2]:
        raise NotUnderstoodError("say which step comes first, and not which does not")
    literal = Statement("processing_step", telling_words(said[0]), negated=not truth, option=1)
    ordered = _in_order(said, telling_words(said[1]), truth)
    return [*ordered, literal] if truth else [replace(one, ordering="always") for one in ordered]


def _in_order(said: re.Match[str], step: str, truth: bool, is_next: bool = False) -> list[Statement]:
    steps = [step.strip(), telling_words(said[4])][:: 1 if bool(said[3]) == truth else -1]
    return [Statement("processing_step", one, ordering="adjacent" if said[2] or is_next else "stated") for one in steps]


def telling_words(text: str) -> str:
    """Without the words that any step could have."""
    dropped = _OF_THE_HISTORY | word_set("fillers") - {"to"} | word_set("neutral") - {"2d", "3d"}
    return " ".join(word for word in text.split() if word.lower() not in dropped)


def _step(text: str, kind: str) -> Statement:
    denial = _DENIAL.fullmatch(text)
    named = (denial[1] or denial[2]) if denial else text
    return Statement("processing_step", f"{named} {kind}".strip(), negated=bool(denial))
