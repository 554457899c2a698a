"""Ranks what a key can mean, by how far its words are from each phrase of the vocabulary.

Every word of the key must be accounted for, so `parent_sample_interval` is no `sample_interval`. The value's form can
supply a word that the key leaves out.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from tieout.ingest.seismic.claims.vocabulary import (
    COUPLES,
    Key,
    Words,
    is_group,
    listed,
    mended,
    other_roles,
    own_words,
    targets,
    units,
    words_of,
)
from tieout.ingest.seismic.key_words import near, split, word_set
from tieout.ingest.seismic.limits import LONGEST_VALUE

MARGIN = 2
"""A meaning must cost this much less than the next."""
_GROUP, _NEUTRAL, _IMPLIED, _OWN, _NEAR, _UNEXPLAINED = 1, 2, 2, 3, 4, 100
"""What a word costs: of an outer key that only groups, that says nothing, that the value's form supplies, that the
target's other phrases have, that stands for another, and that nothing accounts for."""
_MOST_WORDS = 16


def rank_keys(path: Sequence[str], implied: Words = frozenset()) -> list[Key]:
    """The meanings that account for every word, the cheapest first."""
    return [key for key in _ranked(tuple(path), implied) if key.cost < _UNEXPLAINED]


def closest_targets(path: Sequence[str]) -> list[str]:
    """The attributes that come closest to a key, whether or not they account for its words."""
    return [key.target.replace(" ", " with ") for key in _ranked(tuple(path), frozenset())[:3]]


def read_key(path: Sequence[str]) -> Key | None:
    """What nested keys mean by their words alone."""
    found = rank_keys(path)
    return found[0] if found and not any(is_rival(found[0], other) for other in found[1:]) else None


def is_rival(best: Key, other: Key) -> bool:
    """Whether another meaning is too close to the best. A key that is a phrase of the vocabulary has no rival."""
    return best.cost > _GROUP and other.cost - best.cost < MARGIN


def without_unit(words: Sequence[str]) -> Iterator[tuple[Sequence[str], str | None]]:
    """The words as they are, and then without each unit that they may end in."""
    yield words, None
    for length in (3, 2, 1):
        tail = " ".join(words[-length:]).replace(" per ", "/")
        if len(words) > length and (unit := units().get(tail) or units().get(tail.replace(" ", "/"))):
            yield words[:-length], unit["unit"]


@lru_cache(maxsize=4096)
def _ranked(path: Sequence[str], implied: Words) -> list[Key]:
    if sum(map(len, path)) > LONGEST_VALUE or len(split(" ".join(path))) > 2 * _MOST_WORDS:
        return []
    if len(path) > 1 and path[-1].lower() == "to":  # as the end of a range it is no filler
        path = [*path[:-1], "last"]
    everything = words_of(spelt := split(" ".join(path))).union(spelt)
    is_size = any(split(outer)[-1:] in (["shape"], ["size"], ["dimensions"]) for outer in path)
    found = []
    for start in range(len(path)):
        for written, unit in without_unit([word for key in path[start:] for word in split(key)]):
            words, text = words_of(mended(written)), " ".join(written)
            is_plural = is_size or text.endswith("s")
            for target, cost in _costs(words, implied) if len(words) <= _MOST_WORDS else ():
                cost += _UNEXPLAINED * bool(other_roles(target) & everything) + _GROUP * bool(start)
                found.append(Key(target, tuple(sorted(words)), unit, text, is_plural, cost))
        if not is_group(path[start]):
            break
    best: dict[str, Key] = {}
    for key in sorted(found, key=lambda key: key.cost):
        best.setdefault(key.target, key)
    return list(best.values())


@cache
def _phrases_by_word() -> dict[str, list[Words]]:
    found = defaultdict(list)
    for phrase in targets():
        for word in phrase:
            found[word].append(phrase)
    return dict(found)


def _costs(words: Words, implied: Words) -> Iterator[tuple[str, int]]:
    for phrase in dict.fromkeys(phrase for word in sorted(words) for phrase in _phrases_by_word().get(word, ())):
        is_weak = phrase in listed("vague") or (phrase & words <= word_set("neutral") and len(phrase & words) < 2)
        if phrase == words or not is_weak:
            yield from ((target, _cost(words, phrase, target, implied)) for target in targets()[phrase])


def _cost(words: Words, phrase: Words, target: str, implied: Words) -> int:
    spare, cost = set(words - phrase), 0
    for word in sorted(phrase - words):
        if stand_ins := near(word) & spare:
            spare.remove(min(stand_ins))
            cost += _NEAR
        else:
            cost += _IMPLIED if word in implied else _UNEXPLAINED
    # A target that is about both of a couple does not account for one of them.
    own = own_words(target).difference(*(both for both in COUPLES if both <= own_words(target) and not both <= words))
    return cost + sum(
        _NEUTRAL if word in word_set("neutral") else _OWN if word in own else _UNEXPLAINED for word in spare
    )
