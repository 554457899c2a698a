"""Calls functions in other processes, so that a crash or a hang costs one call.

A worker is a new interpreter. A fork could deadlock on DuckDB's threads, and `multiprocessing` would run a user's main
script again in each worker.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
import weakref
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from functools import partial
from queue import Empty, LifoQueue, SimpleQueue
from typing import IO, Any, TypeVar

from tieout.engine.memory import collect_rarely, ran_out

Item = TypeVar("Item")
Result = TypeVar("Result")

_KILLED = -9
_START_SECONDS = 120
_EXIT_SECONDS = 10
_WORKER = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import _serve; _serve()"


@dataclass(frozen=True)
class Lost:
    """A call whose worker gave no result."""

    cause: str
    may_pass: bool = False
    """The machine was at fault and not the item, so it is worth another try."""


@dataclass(frozen=True)
class WorkerOptions:
    """What one kind of work needs of its workers."""

    timeout_seconds: float
    timeout_setting: str = "reading.timeout_seconds"
    prepare: Callable[[], object] = tuple
    """Called in each new worker, outside the timeout. By default it does nothing."""
    batch_size: int = 32
    """The most items for which a cluster starts one worker."""


class Pool:
    """Threads may share it. A worker starts when it is first needed, stays warm, and is replaced when it is lost."""

    def __init__(self, size: int, options: WorkerOptions) -> None:
        self._size, self._idle, stops = size, LifoQueue[_Worker](), ExitStack()
        for _ in range(size):
            self._idle.put(stops.enter_context(closing(_Worker(options))))
        self._close = weakref.finalize(self, stops.close)

    def call(self, function: Callable[..., Result], *arguments: Any) -> Result | Lost:
        """The function's result, or its exception raised here. All of them must pickle."""
        worker = self._idle.get()
        try:
            result: Result | Lost = worker.call(partial(function, *arguments))
            return result
        finally:
            self._idle.put(worker)

    def map(self, function: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[tuple[Item, Result | Lost]]:
        """Each item with its result, as they finish. The pool is closed afterwards."""
        with ThreadPoolExecutor(self._size) as threads:
            try:
                futures = {threads.submit(self.call, function, item): item for item in items}
                yield from ((futures[future], future.result()) for future in as_completed(futures))
            finally:
                threads.shutdown(wait=False, cancel_futures=True)
                self.close()

    def close(self) -> None:
        """End the workers, busy or not."""
        self._close()


class _Worker:
    """One process at a time. Any thread may close it."""

    def __init__(self, options: WorkerOptions) -> None:
        self._options, self._starting, self._is_closed = options, threading.Lock(), False
        self._process: subprocess.Popen[bytes] | None = None

    def call(self, work: Callable[[], Any]) -> Any:
        request = pickle.dumps(work)
        if not self._process or self._process.poll() is not None:
            self._start()
            if lost := self._ask(pickle.dumps(partial(_prepare, self._options.prepare, request)), _START_SECONDS):
                return lost
        return self._ask(request, self._options.timeout_seconds)

    def close(self) -> None:
        with self._starting:
            self._is_closed = True
            self._kill()

    def _start(self) -> None:
        with self._starting:
            if self._is_closed:
                raise RuntimeError("The pool is closed.")
            self._kill()
            command, self._replies = [sys.executable, "-c", _WORKER, *sys.path], SimpleQueue[bytes]()
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            threading.Thread(target=_listen, args=(self._process.stdout, self._replies), daemon=True).start()

    def _ask(self, request: bytes, seconds: float) -> Any:
        process, reply = self._process, b""
        assert process and process.stdin
        try:
            with suppress(OSError, ValueError):
                pickle.dump(request, process.stdin)
                process.stdin.flush()
            if not (reply := self._replies.get(timeout=min(seconds, threading.TIMEOUT_MAX))):
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_EXIT_SECONDS)
                return _ended(process.returncode)
        except Empty:
            return Lost(f"reading it took more than {seconds:g} s ({self._options.timeout_setting})")
        finally:
            if not reply:  # or the next request would get this one's
                self._kill()
                self._process = None
        result, error = pickle.loads(reply)
        if isinstance(error, MemoryError):
            return Lost(ran_out(), may_pass=True)
        if error:
            raise error
        return result

    def _kill(self) -> None:
        if (process := self._process) and process.stdin:
            process.kill()
            with suppress(OSError):
                process.stdin.close()
            with suppress(subprocess.TimeoutExpired):  # a dead mount can hold even a killed process
                process.wait(1)


def _ended(exit_code: int | None) -> Lost:
    if exit_code == _KILLED:
        return Lost("the system ended the process that read it, as it does when memory runs out", may_pass=True)
    return Lost(f"it crashed the process that read it (exit code {exit_code})")


def _listen(pipe: IO[bytes], messages: SimpleQueue[bytes]) -> None:
    """An empty message says that the other process has gone."""
    with pipe, suppress(Exception):
        while True:
            messages.put(pickle.load(pipe))
    messages.put(b"")


def _prepare(prepare: Callable[[], object], first_request: bytes) -> None:
    """Unpickling imports what the request needs, which must not count against its time."""
    prepare()
    pickle.loads(first_request)


def _serve() -> None:
    """The worker's own loop. It ends with its parent, even when it is busy."""

    def listen() -> None:
        _listen(os.fdopen(os.dup(0), "rb"), requests)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_rarely()
    requests, replies = SimpleQueue[bytes](), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    threading.Thread(target=listen, daemon=True).start()
    while request := requests.get():
        try:
            reply = pickle.dumps((pickle.loads(request)(), None))
        except Exception as error:
            error.add_note(traceback.format_exc())
            reply = pickle.dumps((None, error))
        pickle.dump(reply, replies)
        replies.flush()
