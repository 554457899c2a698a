"""The words of financial statements: cues.toml says what a label is, and names.csv what to call it."""

import csv
import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from tieout.ingest.seeds import read_seed

_HERE = Path(__file__).parent
_LONGEST_LABEL = 240
_LIST_MARK = re.compile(r"^\s*(\(?([a-z]|[ivx]{1,4}|\d{1,2})[.)]\s*|([ivx]{1,4}|\d{1,2})\s+(?=[a-z(]))+")
_MARK = r"(?:[a-z]|[ivx]{1,4}|\d{1,2})"
_ASIDE = re.compile(rf"[(\[]\s*(?:(?:refer |see )?notes?\b[^)\]]*|(?!p\)){_MARK}(?:\s*[-+–=±/]+\s*{_MARK})*)\s*[)\]]")


@lru_cache(maxsize=4096)
def plain(label: str | None) -> str:
    """`IV. Profit/(loss) before tax (II-III)` as `profit_loss_before_tax`."""
    text = unicodedata.normalize("NFKC", (label or "")[:_LONGEST_LABEL]).lower().replace("&", " and ")
    text = _ASIDE.sub(" ", _LIST_MARK.sub("", text))
    return "_".join(re.findall(r"[a-z0-9]+", re.sub(r"['’`]", "", text)))


@lru_cache(maxsize=65536)
def says(words: str, cue: str) -> bool:
    """Whether a plain label has a cue."""
    return bool(_compiled(f"{{{cue}}}").search(words))


def ordinary_name(kind: str | None, words: str) -> str | None:
    """The first name in the vocabulary that fits a plain label."""
    return next((name for of, name, pattern in _names() if of == kind and _compiled(pattern).search(words)), None)


@cache
def reserved_names() -> frozenset[str]:
    """Those that checks and series rely on, and those that SQL's synonyms turn into one."""
    keys = {row["key_name"] for row in read_seed("finance", "key_names")}
    return frozenset(keys | {row["synonym"] for row in read_seed("finance", "synonyms") if row["canonical"] in keys})


@cache
def _cues() -> dict[str, str]:
    return tomllib.loads((_HERE / "cues.toml").read_text(encoding="utf-8"))


@cache
def _names() -> list[list[str]]:
    return list(csv.reader((_HERE / "names.csv").read_text(encoding="utf-8").splitlines()))[1:]


def _expanded(pattern: str) -> str:
    return re.sub(r"\{([a-z_]+)\}", lambda found: f"(?:{_expanded(_cues()[found[1]])})", pattern)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    edged = re.sub(r"(?<!\?)<", "(?<![^_])", _expanded(pattern).replace(">", "(?![^_])"))
    return re.compile(edged, re.VERBOSE)
