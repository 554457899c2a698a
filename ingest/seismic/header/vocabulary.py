"""The header's labels and words, as compiled patterns."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

NUMBER = r"[-+]?(?:\d{1,3}(?:,\d{3})+(?![\d,])|\d{1,12})(?:\.\d+)?(?!\d)"


@cache
def table(name: str) -> dict[str, Any]:
    """One of this package's data files."""
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def expand(pattern: str) -> str:
    """A pattern of the data files as a regular expression. Spaces in brackets, look-behinds and before `*` stay."""
    pattern = re.sub(r"\{([a-z]+)\}", lambda found: table("labels")["short"][found[1]], pattern)
    spaced = re.sub(r"(?<!\\)\[[^]]*\]|\(\?<[!=][^)]*\)| \*|( )", lambda at: r"[ _-]{0,2}" if at[1] else at[0], pattern)
    return f"(?:{spaced})"


@cache
def whole_words(pattern: str) -> re.Pattern[str]:
    """Matches the pattern where it is no part of a longer word."""
    return re.compile(rf"(?<![A-Z]){expand(pattern)}(?:(?<![A-Z])|(?![A-Z]))", re.I)


@cache
def words(name: str) -> re.Pattern[str]:
    """One of the patterns in `words.toml`."""
    return re.compile(expand(table("words")["patterns"][name]), re.I)
