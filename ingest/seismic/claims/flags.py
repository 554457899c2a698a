"""Claims whose values are true or false."""

import re
from dataclasses import replace
from typing import Any

from tieout.ingest.seismic.claims.ranking import read_key
from tieout.ingest.seismic.claims.records import NotUnderstoodError, Statement
from tieout.ingest.seismic.claims.vocabulary import attributes, is_group, read_flag
from tieout.ingest.seismic.key_words import split

_TRUTHS = {"true": True, "yes": True, "applied": True, "on": True, "in": True}
_TRUTHS |= dict.fromkeys(("false", "no", "none", "not applied", "off", "out", "unmigrated", "not migrated"), False)
_CAN_BE_ABSENT = ("migration", "amplitude_recovery", "notch_filter", "alias_filter", "low_cut", "high_cut")
_DENIALS = {"no", "not", "without"}
_DONE = {"applied", "performed", "used", "done"}
_HAS = {"has", "was", "is", "includes"}
_AN_ACTION = re.compile(r"(?:ed|ing|ion|filter|gain|mute|statics?|stack|decon|demultiple|analysis|merge)$")


def truth_of(value: Any) -> bool | None:
    """None if the value is neither true nor false."""
    return _TRUTHS.get(str(value).strip().lower())


def read_truth(path: list[str], value: Any) -> Statement | None:
    """What the key says, or its denial. None if the value is neither true nor false."""
    word = str(value).strip().lower()
    if word not in _TRUTHS:
        return None
    words = split(path[-1])
    plain = [one for one in words if one not in _DENIALS]
    is_denial = len(plain) == len(words) - 1 and word in ("true", "false", "yes", "no")
    statement = _asserted(path[:-1], plain) if is_denial or plain == words else None
    if statement is None:
        raise NotUnderstoodError(f"no rule knows what true or false means for {'.'.join(path)[:80]!r}")
    return replace(statement, negated=_TRUTHS[word] == is_denial)


def _asserted(outer: list[str], words: list[str]) -> Statement | None:
    """What a key says when its value is true."""
    key = read_key([*outer, " ".join(words)])
    if all(map(is_group, outer)) and (flag := read_flag(" ".join(words))):
        return Statement(*flag)
    if key and key.target in _CAN_BE_ABSENT:
        return Statement(key.target)
    step = " ".join(word for word in words if word not in _DONE | _HAS)
    if key:
        is_step = key.target == "processing_step"
    else:  # `has_noise` is not about noise attenuation
        is_action = _HAS & set(words) and _AN_ACTION.search(step)
        is_step = bool(_DONE & set(words) or is_action or (outer and _is_history(outer[-1])))
    is_plain = all(is_group(name) or _is_history(name) for name in outer)
    if is_step and is_plain:
        return Statement("processing_step", step)
    return _sentence(outer, words)


def _sentence(outer: list[str], words: list[str]) -> Statement | None:
    """A key that holds its own value, as `coordinates_in_feet` and `sample_format_is_ibm` do."""
    for at in range(1, len(words) - 1):
        if words[at] in ("is", "are", "was", "in"):
            subject = " ".join(words[:at])
            keys = [read_key([*outer, subject]), read_key([*outer, f"{subject} unit"]) if words[at] == "in" else None]
            if key := next(
                (key for key in keys if key and attributes().get(key.target, {}).get("type") == "choice"), None
            ):
                return Statement(key.target, " ".join(words[at + 1 :]))
    return None


def _is_history(name: str) -> bool:
    key = read_key([name])
    return bool(key and key.target == "processing_step" and "processing" in key.words)
