"""The attributes that a claim can be about, and the phrases that name them."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any, Literal

from tieout.ingest.seeds import read_seed
from tieout.ingest.seismic.key_words import common_words, label_of, mend, phrases, split, uniform, word_set

AXES = ("inline", "crossline", "cdp", "shot", "receiver", "offset", "trace", "sample")
COUPLES = ({"inline", "crossline"}, {"x", "y"}, {"latitude", "longitude"})
_SHARING = {"same", "as", "shares", "share", "shared", "with", "matches", "match", "matching", "identical", "equals"}
_OF_ANY_FIELD = {"byte", "location", "number", "coordinate", "word", "field", "index"}
_OF_A_FLAG = {"byte", "order", "encoding", "sample", "projection", "coordinate", "processing"}

Words = frozenset[str]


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
    cost: int = 0
    """How far its words are from a phrase of the target."""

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


def words_of(written: Sequence[str]) -> Words:
    """What the words of a key mean."""
    found = uniform(written)
    if "total" in written and "sample" in found and found.isdisjoint({"trace", "time", "depth"}):
        return found - {"count"} | {"total"}
    if "total" in written and found & set(AXES) and "length" not in found:
        return found | {"count"}
    if "sampling" in written and found - word_set("neutral") <= {"sample", "time", "depth", "inline", "crossline"}:
        return found - {"sample"} | {"step"} if found & {"inline", "crossline"} else found | {"interval"}
    for ends in ({"first", "last"}, {"min", "max"}):
        if ends <= found:
            return found - ends | {"range"}
    return found


def _axis_phrases() -> Iterator[tuple[str, str]]:
    for axis in AXES:
        yield from ((axis, f"{axis} {words}") for words in ("", "number", "dimension"))
        yield from ((f"{axis}_min {axis}_max", f"{axis} {words}") for words in ("range", "number range"))
        for part, words in {
            "min": "first|min number|first number|min coordinate",
            "max": "last|max number|last number|max coordinate",
        }.items():
            yield from ((f"{axis}_{part}", f"{axis} {word}") for word in words.split("|"))
        yield from ((f"{axis}_count", f"{axis} {word}") for word in ("size", "length", "sample count"))
        yield from ((f"{axis}_step", f"{axis} {word}") for word in ("interval", "number step", "coordinate step"))


@cache
def targets() -> dict[Words, list[str]]:
    """What each phrase means: its last entry, and then any of the `last_meanings`."""
    names = [name for name, row in attributes().items() if not row["labelled"] and not name.endswith("_byte")]
    listed = [*_axis_phrases(), *((name, name) for name in names)]
    for table in ("attributes", "pairs", "forms"):
        listed += [(target, phrase) for target, given in _data()[table].items() for phrase in phrases(given)]
    found: dict[Words, list[str]] = defaultdict(list)
    last = _data()["last_meanings"].split()
    listed.sort(key=lambda item: item[0] not in last)
    for target, phrase in reversed(listed):
        meanings = found[words_of(split(phrase))]
        if not meanings or (target in last and target not in meanings):
            meanings.append(target)
    return {frozenset(["".join(split(phrase))]): [target] for target, phrase in listed} | found


@cache
def own_words(target: str) -> Words:
    """The words that add nothing to a key about this target: those of its phrases, and of its context."""
    found = {word for words, names in targets().items() if target in names and len(words) > 1 for word in words}
    context = [words for pattern, words in _data()["context"].items() if re.fullmatch(pattern, target)]
    return frozenset(found | set(" ".join(context).split()))


def other_roles(target: str) -> Words:
    """The words that make a key about something else, although most keys may have them."""
    return frozenset(_data()["other_role"].get(target, "").split())


@cache
def _known_words() -> Words:
    listed = " ".join([*_data()["context"].values(), *_data()["flags"].values(), *units()])
    return common_words().union(*targets(), split(listed))


def mended(written: Sequence[str]) -> list[str]:
    """The words of a key, each in a known spelling if it has one."""
    return [one for word in written for one in mend(word, _known_words())]


@cache
def listed(name: str) -> set[Words]:
    """The phrases of one list of `keys.toml`."""
    return {words_of(split(phrase)) for phrase in phrases(_data()[name])} | {frozenset()}


def is_group(key: str) -> bool:
    """Whether an outer key adds nothing to the keys inside it."""
    return words_of(split(key)) in listed("groups")


def place_kind(key: Key) -> str | None:
    """The kind of place that a key names, where the claim can be true although the file names something else."""
    words = frozenset(key.words) - word_set("neutral") - {"location", "area", "geographic", "acquisition"}
    return " ".join(sorted(words)) if words and words in listed("open_ended") else None


def field_name(written: Sequence[str]) -> str:
    """One name for a field of the trace header or the binary header, however it is written."""
    label = _field_label(written)
    return _fields().get(label, label)


def _field_label(written: Sequence[str]) -> str:
    words = [word for word in label_of(written).split() if word not in _OF_ANY_FIELD]
    return " ".join([word for word in words if word != "trace"] or words)


@cache
def _fields() -> dict[str, str]:
    given = _data()["fields"].items()
    return {_field_label(split(one)): name for name, spelt in given for one in [name, *phrases(spelt)]}


def ordering_of(key: Key) -> Literal["stated", "implied"] | None:
    """Whether a list of steps under this key claims their order."""
    words = set(key.text.split())
    kinds = {kind for kind, given in _data()["ordering"].items() if words & set(given.split())}
    return "stated" if "stated" in kinds else "implied" if kinds == {"implied"} else None


def read_flag(key: str) -> tuple[str, str] | None:
    """The attribute and the text that a true-or-false key such as `is_3d` asserts."""
    words = words_of(split(key))
    found = [
        (len(own), attribute, phrase)
        for attribute, given in _data()["flags"].items()
        for phrase in phrases(given)
        if (own := words_of(split(phrase))) <= words
        and words - own <= (word_set("neutral") | own_words(attribute) & _OF_A_FLAG) - {"2d", "3d", "ebcdic"}
    ]
    return max(found)[1:] if found else None


def read_choice(key: str) -> str | None:
    """The attribute of a key that lists its possible values, such as `prestack_or_poststack`."""
    flags = [read_flag(part) for part in re.split(r" (?:or|vs|versus) ", " ".join(split(key)))]
    found = {flag and flag[0] for flag in flags}
    return found.pop() if len(flags) > 1 and len(found) == 1 else None


def read_sharing(key: str) -> str | None:
    """The property in a key such as `same_crs_as`."""
    words = split(key)
    rest = [word for word in words if word not in _SHARING]
    return " ".join(word for word in rest if word != "survey") if len(rest) < len(words) and rest else None
