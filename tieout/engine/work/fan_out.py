"""Spreads work over this machine's cores, or over a dask.distributed cluster where the settings name one."""

import multiprocessing
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from tieout.engine.errors import TieoutError
from tieout.engine.project.settings import Reading
from tieout.engine.work.pool import Item, Lost, Result, fan_out_locally

_BATCHES_PER_THREAD = 4
_LARGEST_BATCH = 32
_CONNECT_SECONDS = 30


def fan_out(
    function: Callable[[Item], Result], items: Sequence[Item], settings: Reading
) -> Iterator[tuple[Item, Result | Lost]]:
    """Each item with its result, as they finish. The function and the items must pickle."""
    return (_on_cluster if settings.scheduler and items else fan_out_locally)(function, items, settings)


def _on_cluster(
    function: Callable[[Item], Result], items: Sequence[Item], settings: Reading
) -> Iterator[tuple[Item, Result | Lost]]:
    """The scheduler gives a lost worker's batches to another."""
    try:
        from distributed import Client, as_completed
    except ImportError:
        raise TieoutError("reading.scheduler needs dask: pip install 'tieout[dask]'") from None
    try:
        client = Client(settings.scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TieoutError(
            f"The scheduler at {settings.scheduler} (reading.scheduler) cannot be used: {error}"
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
            count = max(sum(client.nthreads().values()) * _BATCHES_PER_THREAD, len(items) // _LARGEST_BATCH + 1)
            batches = [items[start::count] for start in range(min(count, len(items)))]
            futures = {client.submit(_Batch(function, batch, settings), pure=False): batch for batch in batches}
            for future, results in as_completed(futures, loop=client.loop, with_results=True):
                yield from ((futures[future][at], result) for at, result in results)
        except Exception as error:
            raise TieoutError(f"The cluster at {settings.scheduler} failed: {type(error).__name__}: {error}") from None


class _Batch:
    """Runs in a child of the worker, which a crash or a hang leaves unharmed. PyMuPDF is not thread-safe either."""

    def __init__(self, function: Callable[[Any], Any], items: Sequence[Any], settings: Reading) -> None:
        self.function, self.items, self.settings = function, items, settings.model_copy(update={"workers": 1})

    def __call__(self) -> list[tuple[int, Any]]:
        multiprocessing.current_process().daemon = False  # dask's workers are daemons, which may have no children
        places = {id(item): at for at, item in enumerate(self.items)}
        return [
            (places[id(item)], result) for item, result in fan_out_locally(self.function, self.items, self.settings)
        ]
