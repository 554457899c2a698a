"""The values that a field's description lists with their meanings: `0 = no fix, 1 = dead reckoning only`."""

import re
from functools import lru_cache
from itertools import pairwise

from tieout.ingest.ubx.layout import Constant

_NUMBER = r"(?:0[xX][0-9A-Fa-f]+|\d+)"
_SEPARATOR = r"(?:=>?|->|:(?!\d)|(?<=\s)[-–](?=\s)|[-–](?=[A-Z]))"
_MORE = rf"(?:\s*(?:[-–…/,]|\.\.\.?|or|to|and|[<>]=?\s*n\s*[<>]=?)\s*{_NUMBER})"
_ITEM = rf"(?P<value>-?{_NUMBER})(?P<more>{_MORE}*)\s*(?P<separator>{_SEPARATOR})\s*"
_BULLETED = re.compile(rf"•\s*{_ITEM}")
_LISTED = re.compile(rf"(?:(?:^|(?<=[\n(])|(?<=[,;:.?]\s))(?:[-*] )?|(?<=\s)(?={_NUMBER}=\S)){_ITEM}")
_ANYWHERE = re.compile(rf"(?<![\w.]){_ITEM}")
_LIKELY = re.compile(r"[0-9A-Fa-f]\s*[-–=:]")
_OF_BITS = re.compile(r"\b(?:each|per|one) bit\b|\bbit (?:position|number)|\bbits?:?\s*$", re.IGNORECASE)
_FULL_LINE = 0.8


def listed_constants(description: str | None) -> list[Constant]:
    """Empty unless it is clear where each item starts. A range of values is left out. Line breaks help, if known."""
    if not description or not _LIKELY.search(description):
        return []
    return [Constant(value, description=meaning) for value, meaning in _items(description)]


@lru_cache(maxsize=8192)
def _items(text: str) -> tuple[tuple[str, str], ...]:
    has_bullets = "•" in text
    marks = list((_BULLETED if has_bullets else _LISTED).finditer(text))
    if len(marks) < 2 or _OF_BITS.search(text[: marks[0].start()]):
        return ()
    if not has_bullets and _has_unclear_items(text, marks):
        return ()
    if any(re.fullmatch(r"0\d+", mark["value"]) for mark in marks):  # 00, 01, 10 and 11 are binary
        return ()
    width = max(map(len, text.split("\n")))
    ends = [*(mark.start() for mark in marks[1:]), len(text)]
    meanings = [_meaning(text, mark.end(), end, width) for mark, end in zip(marks, ends, strict=True)]
    return tuple(
        (mark["value"], meaning) for mark, meaning in zip(marks, meanings, strict=True) if meaning and not mark["more"]
    )


def _has_unclear_items(text: str, marks: list[re.Match[str]]) -> bool:
    """Whether something else is written like an item, as in `from 1 = Sun to 7 = Sat` or `bit 0: on, 1: off`."""
    ends, separators = {mark.end() for mark in marks}, {mark["separator"] for mark in marks}
    others = (other for other in _ANYWHERE.finditer(text) if other.end() not in ends)
    return any(other["separator"] in separators for other in others)


def _meaning(text: str, start: int, end: int, width: int) -> str:
    """It ends at a bullet, at a bracket that it did not open, or with a line that a new sentence could have filled."""
    lines = text[start:end].split("•")[0].split("\n")
    used = start - text.rfind("\n", 0, start) - 1
    meaning = lines[0]
    for above, line in pairwise(lines):
        is_short = used + len(above) + len(line.partition(" ")[0]) < width * _FULL_LINE
        if is_short and line[:1].isupper() and meaning:
            break
        meaning, used = meaning + ("" if re.search(r"\w-$", meaning) else " ") + line, 0
    depth = 0
    for at, letter in enumerate(meaning):
        depth += (letter == "(") - (letter == ")")
        if depth < 0:
            meaning = meaning[:at]
            break
    return meaning.strip().rstrip(",;.").strip()
