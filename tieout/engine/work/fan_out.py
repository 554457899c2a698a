"""Spreads work over this machine's cores, or over a dask.distributed cluster where the settings name one."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial

from tieout.engine.errors import TieoutError
from tieout.engine.project.settings import ReadingSettings
from tieout.engine.work.pool import Item, Lost, Pool, Result, WorkerOptions

_BATCHES_PER_THREAD = 4
_CONNECT_SECONDS = 30


def fan_out(
    function: Callable[[Item], Result],
    items: Sequence[Item],
    settings: ReadingSettings,
    options: WorkerOptions | None = None,
) -> Iterator[tuple[Item, Result | Lost]]:
    """Each item with its result, as they finish. The function and the items must pickle."""
    options = options or WorkerOptions(settings.timeout_seconds)
    if settings.scheduler and items:
        return _on_cluster(function, items, settings, options)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return Pool(min(settings.workers or cores, len(items) or 1), options).map(function, items)


def _on_cluster(
    function: Callable[[Item], Result], items: Sequence[Item], settings: ReadingSettings, options: WorkerOptions
) -> Iterator[tuple[Item, Result | Lost]]:
    """The scheduler gives a lost worker's batches to another."""
    try:
        from distributed import Client, as_completed
    except ImportError:
        raise TieoutError("reading.scheduler needs dask: pip install '.[dask]' in tieout's clone") from None
    try:
        client = Client(settings.scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TieoutError(
            f"The scheduler at {settings.scheduler} (reading.scheduler) cannot be used: {error}"
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
            count = max(sum(client.nthreads().values()) * _BATCHES_PER_THREAD, len(items) // options.batch_size + 1)
            batches = [items[start::count] for start in range(min(count, len(items)))]
            futures = {client.submit(partial(_call_each, function, b, options), pure=False): b for b in batches}
            for future, results in as_completed(futures, loop=client.loop, with_results=True):
                yield from zip(futures[future], results, strict=True)
        except Exception as error:
            raise TieoutError(f"The cluster at {settings.scheduler} failed: {type(error).__name__}: {error}") from None


def _call_each(
    function: Callable[[Item], Result], items: Sequence[Item], options: WorkerOptions
) -> list[Result | Lost]:
    """In a child of dask's worker, which a crash or a hang leaves unharmed. PyMuPDF is not thread-safe either."""
    with closing(Pool(1, options)) as pool:
        return [pool.call(function, item) for item in items]
