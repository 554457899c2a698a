"""What a claim's key means."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import resources
from itertools import combinations
from typing import Any, Literal

from tieout.ingest.seeds import read_seed
from tieout.ingest.seismic.limits import LONGEST_VALUE

AXES = ("inline", "crossline", "cdp", "shot", "receiver", "offset", "trace", "sample")
_MOST_WEAK_WORDS = 3
_SHARING = {"same", "as", "shares", "share", "shared", "with", "matches", "match", "matching", "identical", "equals"}


@dataclass(frozen=True)
class Key:
    """A key that was understood."""

    target: str
    """An attribute, two of them with a space between, an axis, or the name of a form."""
    words: tuple[str, ...]
    unit: str | None = None
    text: str = ""
    """The words as they were written."""
    is_plural: bool = False
    """`inlines: 5` is a count, and `inline: 5` a position."""

    @property
    def takes_unit(self) -> bool:
        """Whether its value is a time, a length or the like, and the key itself does not say in what."""
        name = self.target.split()[0]
        is_measured = name in ("bin", "sample_interval", "sample_min", "sample_max")
        return not self.unit and (is_measured or bool(attributes().get(name, {}).get("unit")))


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads((resources.files(__package__) / "keys.toml").read_text(encoding="utf-8"))


@cache
def attributes() -> dict[str, dict[str, str]]:
    """The rows of `attributes.csv`, by name."""
    return {row["attribute"]: row for row in read_seed("seismic", "attributes")}


@cache
def units() -> dict[str, dict[str, str]]:
    """The rows of `units.csv`, by each spelling."""
    return {spelling: row for row in read_seed("seismic", "units") for spelling in row["spellings"].split("|")}


def split(key: str) -> list[str]:
    """The words of a key in any style, in lower case."""
    key = re.sub(r"(?<=[a-z])(?=[A-Z](?!i?B\b))|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})", " ", key)
    key = re.sub("[µμ]", "u", key).replace("#", " count ").lower()
    return re.findall(r"[^\W_]+", key)


def _phrases(listed: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in listed.split("|")]


@cache
def _spellings() -> tuple[re.Pattern[str], dict[str, str]]:
    uniform = {phrase: word for word, listed in _data()["words"].items() for phrase in _phrases(listed)}
    return re.compile(rf"\b(?:{'|'.join(sorted(uniform, key=len, reverse=True))})\b"), uniform


def _uniform(words: Sequence[str]) -> tuple[str, ...]:
    pattern, uniform = _spellings()
    found = set(pattern.sub(lambda match: uniform[match[0]], " ".join(words)).split())
    if "total" in words and "sample" in found and "trace" not in found:
        return "sample", "total", *sorted(found - _fillers() - {"sample", "count"})
    if "total" in words and found & set(AXES):
        found.add("count")
    return tuple(sorted(found - _fillers()))


@cache
def _fillers() -> set[str]:
    return set(_data()["fillers"].split())


def _axis_phrases() -> Iterator[tuple[str, str]]:
    for axis in AXES:
        yield from ((axis, f"{axis} {words}") for words in ("", "number", "dimension"))
        yield from ((f"{axis}_min {axis}_max", f"{axis} {words}") for words in ("range", "number range", "min max"))
        for part, words in {
            "min": "first|min number|first number|min coordinate",
            "max": "last|max number|last number|max coordinate",
        }.items():
            yield from ((f"{axis}_{part}", f"{axis} {word}") for word in words.split("|"))
        yield from ((f"{axis}_count", f"{axis} {word}") for word in ("size", "length", "sample count"))
        yield from ((f"{axis}_step", f"{axis} {word}") for word in ("interval", "number step", "coordinate step"))


@cache
def _targets() -> dict[tuple[str, ...], str]:
    """Where two entries have the same words, the later one counts."""
    listed = [*_axis_phrases(), *((name, name) for name in attributes())]
    for table in ("attributes", "pairs", "forms"):
        listed += [(target, phrase) for target, phrases in _data()[table].items() for phrase in _phrases(phrases)]
    targets = {_uniform(split(phrase)): target for target, phrase in listed}
    run_together = {("".join(split(phrase)),): target for target, phrase in listed}
    return run_together | targets


@cache
def _listed(name: str) -> set[tuple[str, ...]]:
    return {_uniform(split(phrase)) for phrase in _phrases(_data()[name])} | {()}


def _target(words: tuple[str, ...]) -> str | None:
    """As few weak words as possible are dropped, and the result must be the same whichever they are."""
    if words in _targets():
        return _targets()[words]
    weak = set(words) & set(_data()["weak"].split())
    for count in range(1, min(len(weak), _MOST_WEAK_WORDS) + 1):
        shorter = {tuple(word for word in words if word not in dropped) for dropped in combinations(weak, count)}
        if found := {_targets()[rest] for rest in shorter - _listed("vague") if rest in _targets()}:
            return found.pop() if len(found) == 1 else None
    return None


def _has_other_role(target: str, path: Sequence[str]) -> bool:
    """Whether a word that was left out makes it a claim about something else."""
    listed = _data()["other_role"].get(target, "").split()
    return bool(listed) and not set(listed).isdisjoint(_uniform(split(" ".join(path))))


def _without_unit(words: Sequence[str]) -> Iterator[tuple[Sequence[str], str | None]]:
    yield words, None
    for length in (3, 2, 1):
        tail = " ".join(words[-length:]).replace(" per ", "/")
        if len(words) > length and (unit := units().get(tail) or units().get(tail.replace(" ", "/"))):
            yield words[:-length], unit["unit"]


def read_key(path: Sequence[str]) -> Key | None:
    """What nested keys mean together. An outer key may be left out only if it is a mere group."""
    return _read_key(tuple(path)) if sum(map(len, path)) <= LONGEST_VALUE else None


@lru_cache(maxsize=4096)
def _read_key(path: Sequence[str]) -> Key | None:
    if len(path) > 1 and path[-1].lower() == "to":  # as the end of a range it is no filler
        path = [*path[:-1], "last"]
    for start in range(len(path)):
        for words, unit in _without_unit([word for key in path[start:] for word in split(key)]):
            if (uniform := _uniform(words)) and (target := _target(uniform)):
                if _has_other_role(target, path):
                    return None
                is_size = any(split(outer)[-1:] in (["shape"], ["size"], ["dimensions"]) for outer in path)
                return Key(target, uniform, unit, " ".join(words), is_size or words[-1].endswith("s"))
        if not is_group(path[start]):
            break
    return None


def is_group(key: str) -> bool:
    """Whether an outer key adds nothing to the keys inside it."""
    return _uniform(split(key)) in _listed("groups")


def is_open_ended(key: Key) -> bool:
    """Whether the claim can be true although the file names something else."""
    return key.words in _listed("open_ended")


def ordering_of(key: Key) -> Literal["stated", "implied"] | None:
    """Whether a list of steps under this key claims their order."""
    words = set(key.text.split())
    kinds = {kind for kind, listed in _data()["ordering"].items() if words & set(listed.split())}
    return "stated" if "stated" in kinds else "implied" if kinds == {"implied"} else None


def read_flag(key: str) -> tuple[str, str] | None:
    """The attribute and the text that a true-or-false key such as `is_3d` asserts."""
    words = _uniform([word for word in split(key) if word not in ("data", "survey")])
    for attribute, listed in _data()["flags"].items():
        for phrase in _phrases(listed):
            if _uniform(split(phrase)) == words:
                return attribute, phrase
    return None


def read_sharing(key: str) -> str | None:
    """The property in a key such as `same_crs_as`."""
    words = split(key)
    rest = [word for word in words if word not in _SHARING]
    return " ".join(word for word in rest if word != "survey") if len(rest) < len(words) and rest else None
