"""The words of a claim's key or of a header's label, made uniform."""

import re
import tomllib
from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

_ENDINGS = (("ies", "y"), ("s", ""), ("es", ""), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"), ("ly", ""))
_SHORTEST_MISSPELT, _SHORTEST_PART, _LONGEST_WORD = 8, 3, 30


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("key_words.toml").read_text(encoding="utf-8"))


@cache
def word_set(name: str) -> frozenset[str]:
    """The `fillers` or the `neutral` words."""
    return frozenset(_data()[name].split())


@cache
def near(word: str) -> frozenset[str]:
    """The words that can stand for this one."""
    return frozenset(other for words in map(str.split, _data()["near"]) if word in words for other in words) - {word}


def split(key: str) -> list[str]:
    """The words of a key in any style, in lower case."""
    key = re.sub(r"(?<=[a-z])(?=[A-Z](?!i?B\b))|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})", " ", key)
    key = re.sub(r"#\W*$", " number", key)
    key = re.sub("[µμ]", "u", key).replace("#", " count ").lower()
    return re.findall(r"[^\W_]+", key)


def phrases(listed: str) -> list[str]:
    """Those of a list in a data file."""
    return [" ".join(phrase.split()) for phrase in listed.split("|")]


@cache
def _spellings() -> tuple[re.Pattern[str], dict[str, str]]:
    meanings = {phrase: word for word, listed in _data()["words"].items() for phrase in phrases(listed)}
    return re.compile(rf"\b(?:{'|'.join(sorted(meanings, key=len, reverse=True))})\b"), meanings


def uniform(words: Sequence[str]) -> frozenset[str]:
    """One spelling for each meaning, and no fillers."""
    pattern, meanings = _spellings()
    return frozenset(pattern.sub(lambda match: meanings[match[0]], " ".join(words)).split()) - word_set("fillers")


def label_of(words: Iterable[str]) -> str:
    """What a label and a key have in common when they name the same thing."""
    kept = uniform(list(words)) - word_set("neutral")
    return " ".join(sorted({re.sub(r"(?<=\w{3}[^su])s$", "", word) for word in kept}))


@lru_cache(maxsize=1024)
def spellings_of(word: str) -> str:
    """The single words that a header may have for this one, between bars."""
    listed = phrases(_data()["words"].get(word, word))
    return "|".join(dict.fromkeys([word, *(one for one in listed if len(one) > 1 and " " not in one)]))


@cache
def common_words() -> frozenset[str]:
    """Every word that has a meaning here."""
    listed = [*_spellings()[1], *_spellings()[1].values(), *" ".join(_data()["near"]).split()]
    return frozenset(word for word in listed if word.isalnum()) | word_set("fillers") | word_set("neutral")


def mend(word: str, known: Collection[str]) -> list[str]:
    """An unknown word as known ones: with another ending, two run together, or with one letter wrong."""
    if word in known or len(word) > _LONGEST_WORD or not word.isalpha():
        return [word]
    for ending, other in _ENDINGS:
        if word.endswith(ending) and len(stem := word.removesuffix(ending) + other) > _SHORTEST_PART and stem in known:
            return [stem]
    for at in range(_SHORTEST_PART, len(word)):
        parts = [word[:at], word[at:]]
        is_whole = len(parts[1]) >= _SHORTEST_PART or parts[1] in ("x", "y")
        if is_whole and all(part in known and part not in word_set("fillers") for part in parts):
            return parts
    close = [one for one in known if _is_one_slip(word, one)] if len(word) >= _SHORTEST_MISSPELT - 1 else []
    return close[:1] if len({uniform([one]) for one in close}) == 1 else [word]


def _is_one_slip(word: str, known: str) -> bool:
    """A letter left out or added, or two swapped. Another letter, or another start, often makes another word."""
    if word[:2] != known[:2] or len(known) < _SHORTEST_MISSPELT:
        return False
    short, long = sorted((word, known), key=len)
    if len(short) < len(long):
        return any(long[:at] + long[at + 1 :] == short for at in range(len(long) - 1))
    return any(word[:at] + word[at + 1] + word[at] + word[at + 2 :] == known for at in range(len(word) - 1))
