"""How much may be claimed at once. Past a limit, an `InputError` names it."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, TypeVar

from tieout.engine.errors import InputError

Value = TypeVar("Value")

MOST_VALUES = 500
"""In one call or one line, as are the next four."""
MOST_LEVELS = 8
"""Of objects and lists inside one another."""
MOST_CHARACTERS = 2_000_000
MOST_STATEMENTS = 5000
"""A list of steps, a range or a coordinate system is one value, and several things to compare."""
MOST_OTHER_SURVEYS = 100
LONGEST_VALUE = 2000
"""In characters, as for a key. A longer one is not understood, and the others are still checked."""
MOST_REPEATS = 10
"""Of one statistic under different keys, since each is compared with each."""
MOST_VALUES_IN_FILE = 100_000


def require_small(claimed: Any, key: str = "") -> None:
    """Refuse what is too deep or too long, without going through all of it. A key counts for each value under it."""

    def spend(value: Any, left: int, levels: int, key_length: int) -> int:
        if not isinstance(value, Mapping | list | tuple):
            return left - key_length - _length(value) - 1
        if not levels:
            raise InputError(f"it is nested more than {MOST_LEVELS} levels deep")
        if isinstance(value, Mapping) and value:
            inner = ((item, key_length + _length(name)) for name, item in getattr(value, "pairs", value.items()))
        else:  # a list is one value, unless it holds objects
            inner = ((item, key_length if isinstance(item, Mapping) else 0) for item in value)
            left -= key_length + 1
        for item, length in inner:
            if (left := spend(item, left, levels - 1, length)) < 0:
                break
        return left

    require_short(MOST_CHARACTERS - spend(claimed, MOST_CHARACTERS, MOST_LEVELS, len(key)))


def require_short(characters: int) -> None:
    """Of one call or one line."""
    if characters > MOST_CHARACTERS:
        raise InputError(f"it is longer than {MOST_CHARACTERS:,} characters, the most at once")


def few_values(values: Iterable[Value]) -> list[Value]:
    """All of them, if they are not too many."""
    if len(found := list(islice(values, MOST_VALUES + 1))) > MOST_VALUES:
        raise InputError(f"it claims too many values: the most at once is {MOST_VALUES}")
    return found


def _length(value: object) -> int:
    try:
        return len(str(value))
    except ValueError:
        raise InputError("it holds a number that is too long") from None
