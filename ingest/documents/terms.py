"""The words of a label or a field's name as terms, which are the same in every spelling and language that is known.

glossary.csv has a term's other words. One that ends in `*` is also looked for inside compound words. Terms with the
same `rivals` rule each other out, as net and gross do.
"""

import csv
import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
GENERIC = frozenset({"number", "date", "name", "amount", "description", "type", "text", "line", "list", "entry"})
"""They say little about which field is meant."""

_SMALL_WORDS = """a an the of for to in on at by and or as is are be it its this that with from if any all each per e g
not such which whose shall will has have was were printed shown exactly one der die das des dem den und für von zum zur
im le la les l d de du et à el los las del y do da dos das di il"""
_WORD = re.compile(rf"[{CJK}]+|[^\W\d_{CJK}]+°?|\d+|[%#]")
_SPACED = re.compile(f"(?<=[{CJK}]) (?=[{CJK}])")
_CO = re.compile(r"(?i)\bco[-_](?=[a-z])")
COMPARISONS = {"<": "lt", "≤": "le", ">": "gt", "≥": "ge"}
_COMPARISON = re.compile(r"[<≤>≥](?==? ?\d)")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_ENDING = re.compile(r"(?<=\w{3})(?:(?<=[^s])s|ing|ed|e|es)$")


@lru_cache(maxsize=65536)
def fold(text: str) -> str:
    """Its letters and digits alone, without case or accents. A comparison before a figure counts as letters."""
    text = _COMPARISON.sub(lambda mark: COMPARISONS[mark[0]], text)
    return "".join(letter for letter in unicodedata.normalize("NFKD", text).casefold() if letter.isalnum())


@lru_cache(maxsize=65536)
def terms(text: str) -> tuple[str, ...]:
    """Each once, in order."""
    words = [
        fold(word) or word
        for word in _WORD.findall(_CO.sub("joint ", _SPACED.sub("", unicodedata.normalize("NFKC", text))))
    ]
    whole, found, at = _glossary()[0], list[str](), 0
    while at < len(words):
        size = next(
            (size for size in (3, 2) if " ".join(words[at : at + size]) in whole and at + size <= len(words)), 1
        )
        found += _of_word(" ".join(words[at : at + size]))
        at += size
    text = " ".join(found).replace("without tax", "net").replace("with tax", "gross")
    return tuple(dict.fromkeys(term for term in text.split() if term not in ("with", "without")))


def is_own_date(said: Iterable[str]) -> bool:
    """Whether those terms name the date of an invoice or a statement, which is its date of issue."""
    return set(said) in ({"invoice", "date"}, {"statement", "date"})


def name_terms(key: str) -> tuple[str, ...]:
    """Of a key in any style: `dueDate`, `due_date` or `Due Date`."""
    return terms(_CAMEL.sub(" ", key))


def rivals(own: set[str]) -> set[str]:
    """The terms that these rule out."""
    groups = _glossary()[2]
    taken = {groups[term] for term in own if term in groups}
    return {term for term, group in groups.items() if group in taken} - own


@lru_cache(maxsize=65536)
def _of_word(word: str) -> tuple[str, ...]:
    whole, parts, _ = _glossary()
    stem = _ENDING.sub("", re.sub("(?<=...)ies$", "y", word))
    if known := whole.get(word) or whole.get(word.removesuffix("s")) or whole.get(f"{stem}*"):
        return known
    if word in _small_words():
        return ()
    if inner := [term for part in parts.findall(word) for term in whole[part]]:
        rest = [piece for piece in parts.split(word) if len(piece) > 4 and piece.isascii()]
        return (*inner, *rest)
    if re.match(f"[{CJK}]", word):
        return tuple(word[at : at + 2] for at in range(max(len(word) - 1, 1)))
    return (stem,)


@cache
def _small_words() -> frozenset[str]:
    return frozenset(map(fold, _SMALL_WORDS.split()))


@cache
def _glossary() -> tuple[dict[str, tuple[str, ...]], re.Pattern[str], dict[str, str]]:
    """The terms by word, the words that may be parts of others, and each term's group of rivals."""
    rows = list(csv.DictReader(Path(__file__).with_name("glossary.csv").read_text(encoding="utf-8").splitlines()))
    whole, parts = dict[str, tuple[str, ...]](), []
    for row in rows:
        meaning = tuple(row["term"].split())
        for word in filter(None, [row["term"], *row["words"].split("|")]):
            key = " ".join(fold(part) or part for part in word.removesuffix("*").split())
            whole.setdefault(key, meaning)
            if word.endswith("*") or re.match(f"[{CJK}]", word):
                parts.append(key)
        whole.setdefault(_ENDING.sub("", row["term"]) + "*", meaning)
    pattern = re.compile("|".join(sorted(parts, key=len, reverse=True)))
    return whole, pattern, {row["term"]: row["rivals"] for row in rows if row["rivals"]}
