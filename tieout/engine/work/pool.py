"""Runs a function over many items in other processes, so that a crash or a hang costs one item."""

import multiprocessing
import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, as_completed
from contextlib import contextmanager
from dataclasses import dataclass
from types import ModuleType
from typing import TypeVar

from tieout.engine.memory import collect_rarely, ran_out
from tieout.engine.project.settings import Reading

Item = TypeVar("Item")
Result = TypeVar("Result")

_KILLED = -9
_hiding = threading.Lock()
_hidden: list[ModuleType] = []


@dataclass(frozen=True)
class Lost:
    """An item whose worker gave no result."""

    cause: str
    may_pass: bool = False
    """The machine was at fault and not the item, so it is worth another try."""


def fan_out_locally(
    function: Callable[[Item], Result], items: Sequence[Item], settings: Reading
) -> Iterator[tuple[Item, Result | Lost]]:
    """Each item with its result, as they finish on this machine's cores. The function and the items must pickle."""
    from pebble import ProcessExpired, ProcessPool

    if not items:
        return
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # Forking a process that holds DuckDB's and Dagster's threads can deadlock.
    context = multiprocessing.get_context("spawn")
    with _main_hidden():
        pool = ProcessPool(min(settings.workers or cores, len(items)), initializer=_start_worker, context=context)
        try:
            futures: dict[Future[Result], Item] = {
                pool.schedule(function, [item], timeout=settings.timeout_seconds): item for item in items
            }
            for future in as_completed(futures):
                try:
                    yield futures[future], future.result()
                except TimeoutError:
                    limit = f"{settings.timeout_seconds:g} s (reading.timeout_seconds)"
                    yield futures[future], Lost(f"reading it took more than {limit}")
                except ProcessExpired as error:
                    yield futures[future], _ended(error.exitcode)
                except MemoryError:
                    yield futures[future], Lost(ran_out(), may_pass=True)
        finally:
            pool.stop()
            pool.join()


def _ended(exit_code: int) -> Lost:
    if exit_code == _KILLED:
        return Lost("the system ended the process that read it, as it does when memory runs out", may_pass=True)
    return Lost(f"it crashed the process that read it (exit code {exit_code})")


def _start_worker() -> None:
    def follow_parent() -> None:
        """A worker that is busy when its run is killed would otherwise stay."""
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    collect_rarely()
    threading.Thread(target=follow_parent, daemon=True).start()


@contextmanager
def _main_hidden() -> Iterator[None]:
    """A spawned process imports the caller's main script, which would run a user's script again."""
    with _hiding:
        _hidden.append(_hidden[0] if _hidden else sys.modules["__main__"])
        sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        with _hiding:
            main = _hidden.pop()
            if not _hidden:
                sys.modules["__main__"] = main
