"""How much memory a process may use, and what it says when that runs out."""

import atexit
import gc
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tieout.engine.errors import InputError, TieoutError

_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
_NO_LIMIT = 1 << 60
_M_ARENA_MAX = -8
TEXT_FACTOR = 80
"""Checking and exporting a text file may take this many times its size."""
_SHORTAGE = re.compile(
    r"(?i)out of memory|not enough memory|cannot allocate memory|failed to allocate|bad[ _]alloc"
    r"|\b(?:m|c|re)alloc\b.*failed|failed to map segment|can't start new thread"
)


def collect_rarely() -> None:
    """Parsing JSON and importing Dagster make many objects and few cycles. The default takes half of their time."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # spares the last collection


def allowance_bytes() -> int | None:
    """The least of the limits on this process and on its container, if there is any."""
    limits = []
    if sys.platform != "win32":
        import resource

        limits += [resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    for path in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            limits.append(int(Path(path).read_bytes()))
    return min((limit for limit in limits if 0 < limit < _NO_LIMIT), default=None)


def usable_bytes() -> int | None:
    """The allowance, or the machine's memory if that is less."""
    limits = [allowance_bytes()]
    with suppress(AttributeError, ValueError, OSError):
        limits.append(os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES"))
    return min((limit for limit in limits if limit and limit > 0), default=None)


def spare_address_space() -> None:
    """glibc reserves 64 MB for each thread. `ulimit -v` counts that, so DuckDB's idle threads would take 0.5 GB."""
    if sys.platform == "linux":
        import resource

        if resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY:
            import ctypes

            with suppress(AttributeError):  # another C library
                ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 2)


def is_shortage(error: BaseException | None) -> bool:
    """Did memory run out, here or in what led to this error? Each library says so in its own way."""
    if error is None:
        return False
    is_ours = isinstance(error, InputError | TieoutError)  # these may quote a document
    said = not is_ours and _SHORTAGE.search(str(error)[:300])
    return isinstance(error, MemoryError) or bool(said) or is_shortage(error.__context__)


def ran_out() -> str:
    """The cause, with the limit where one is known."""
    limit = allowance_bytes()
    return "tieout ran out of memory" + (f" (it may use {limit / 1e9:.1f} GB)" if limit else "")


def shortage(work: str) -> str:
    """The message for a run that cannot go on."""
    return (
        f"{ran_out()} while {work}. The last published warehouse stands. "
        "Give it more memory, or split the inputs among several projects."
    )


@contextmanager
def naming_shortage(work: str) -> Iterator[None]:
    """Raises `TieoutError` where memory runs out."""
    try:
        yield
    except Exception as error:
        if is_shortage(error) and not isinstance(error, TieoutError):
            raise TieoutError(shortage(work)) from None
        raise
