"""Opens surveys in a child process, so that a file that crashes or hangs its library costs one answer."""

import os
import pickle
import re
import stat
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, TYPE_CHECKING, Any, TypeVar
from urllib.parse import quote, unquote

from tieout.engine.errors import InputError
from tieout.ingest.seismic.header.cards import Card
from tieout.ingest.seismic.header.positions import read_positions
from tieout.ingest.seismic.segy import read_segy
from tieout.ingest.seismic.survey import Metadata
from tieout.ingest.seismic.vds import read_vds

if TYPE_CHECKING:
    from tieout.ingest.seismic.catalogue import Entry

Result = TypeVar("Result")
START_SECONDS = 120
_CHILD = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import _serve; _serve()"


def connection_string(entry: "Entry") -> str:
    """A remote survey's secret, from the environment."""
    if entry.connection_env and not os.environ.get(entry.connection_env):
        raise InputError(f"the environment variable {entry.connection_env} is not set")
    return os.environ[entry.connection_env] if entry.connection_env else ""


def read_metadata(entry: "Entry") -> Metadata:
    """For `Prober.run`."""
    if entry.format == "SEG-Y":
        return read_segy(Path(entry.location))
    return read_vds(entry.location, connection_string(entry))


class Prober:
    """One child process, which stays warm and is replaced when it is lost. Threads take turns with it."""

    def __init__(self, timeout_seconds: float = 30) -> None:
        self.timeout_seconds = timeout_seconds
        self._lock = threading.RLock()
        self._child: subprocess.Popen[bytes] | None = None
        self._replies: SimpleQueue[Any] = SimpleQueue()

    def __enter__(self) -> "Prober":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self) -> None:
        """Have the child ready, with its libraries loaded. `run` does this when it must."""
        with self._lock:
            if self._child and self._child.poll() is None:
                return
            self.close()
            # The libraries' own messages may quote a secret, so they go nowhere.
            command, pipe = [sys.executable, "-c", _CHILD, *sys.path], subprocess.PIPE
            self._child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
            self._replies = SimpleQueue()
            threading.Thread(target=_listen, args=(self._child.stdout, self._replies), daemon=True).start()
            self._reply(START_SECONDS)

    def run(self, function: Callable[..., Result], entry: "Entry", *arguments: Any) -> Result:
        """`function(entry, *arguments)` in the child. All must pickle. A failure raises `InputError`."""
        secret, request = connection_string(entry), pickle.dumps((function, entry, arguments))
        with self._lock:
            self.start()
            assert self._child and self._child.stdin
            with suppress(OSError):
                self._child.stdin.write(request)
                self._child.stdin.flush()
            result: Result
            result, failure = self._reply(self.timeout_seconds)
        if failure is not None:
            raise InputError(_without(secret, failure))
        return result

    def close(self) -> None:
        """End the child. The next `run` starts another."""
        with self._lock:
            child, self._child = self._child, None
            if child and child.stdin:
                child.kill()
                with suppress(OSError):
                    child.stdin.close()
                with suppress(subprocess.TimeoutExpired):  # a dead mount can hold even a killed process
                    child.wait(1)

    def _reply(self, seconds: float) -> Any:
        child = self._child
        assert child
        try:
            reply = self._replies.get(timeout=seconds)
        except Empty:
            self.close()
            raise InputError(f"reading it took more than {seconds:g} s (seismic.timeout_seconds)") from None
        except BaseException:  # or the next request would get this one's reply
            self.close()
            raise
        if reply is None:
            self.close()
            raise InputError(f"it crashed the process that read it (exit code {child.returncode})")
        return reply


def _without(secret: str, message: str) -> str:
    """A message with no part of a connection string in it."""
    values = {part.strip() for part in re.split(r"[;=&?]", secret)}
    values |= {spelt for value in values for spelt in (unquote(value), quote(value, safe=""))}
    for value in sorted((value for value in {secret, *values} if len(value) > 3), key=len, reverse=True):
        message = message.replace(value, "***")
    return message.encode("utf-8", "replace").decode()[:500]


def _listen(pipe: IO[bytes], replies: SimpleQueue[Any]) -> None:
    with pipe, suppress(Exception):
        while True:
            replies.put(pickle.load(pipe))
    replies.put(None)


def _serve() -> None:
    """The child: it answers until its parent goes."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    # Loading these, and compiling the header's patterns, must count against no file's time.
    for library in ("openvds", "numpy", f"{__package__}.catalogue", f"{__package__}.sections"):
        with suppress(ImportError):
            import_module(library)
    read_positions([Card(1, "INLINE: BYTE 9")])
    reply: tuple[Any, str | None] = (None, None)
    while True:
        replies.write(pickle.dumps(reply))
        replies.flush()
        function, entry, arguments = pickle.load(sys.stdin.buffer)
        try:
            if isinstance(entry.location, Path):
                _require_regular(entry.location)
            reply = function(entry, *arguments), None
        except InputError as error:
            reply = None, str(error)
        except OSError as error:
            reply = None, f"it cannot be opened ({error.strerror or error})"
        except Exception as error:
            reply = None, f"its reader failed ({type(error).__name__}: {error})"


def _require_regular(path: Path) -> None:
    status = path.stat()
    if stat.S_ISDIR(status.st_mode):
        raise InputError("it is a folder that cannot be listed")
    if not stat.S_ISREG(status.st_mode):
        raise InputError("it is a pipe or a device, not a file")
    if not status.st_size:
        raise InputError("it is empty")
    if re.search("[\ud800-\udfff]", str(path)):
        raise InputError("its path is not UTF-8, which the libraries that read surveys need; rename it")
