"""Opens surveys in worker processes, so that a file that crashes or hangs its library costs one answer."""

import os
import re
import stat
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import quote, unquote

from tieout.engine.errors import InputError
from tieout.engine.work.pool import Lost, Pool, WorkerOptions
from tieout.ingest.seismic.header.cards import Card
from tieout.ingest.seismic.header.positions import read_positions
from tieout.ingest.seismic.segy import read_segy
from tieout.ingest.seismic.survey import Metadata
from tieout.ingest.seismic.vds import read_vds

if TYPE_CHECKING:
    from tieout.ingest.seismic.catalogue import Entry

Result = TypeVar("Result")


def connection_string(entry: "Entry") -> str:
    """A remote survey's secret, from the environment."""
    if entry.connection_env and not os.environ.get(entry.connection_env):
        raise InputError(f"the environment variable {entry.connection_env} is not set")
    return os.environ[entry.connection_env] if entry.connection_env else ""


def read_metadata(entry: "Entry") -> Metadata:
    """Call it in a worker."""
    if entry.format == "SEG-Y":
        return read_segy(Path(entry.location))
    return read_vds(entry.location, connection_string(entry))


def worker_options(timeout_seconds: float) -> WorkerOptions:
    """For a pool that opens surveys. Starting a worker costs as much as reading hundreds of them."""
    return WorkerOptions(timeout_seconds, "seismic.timeout_seconds", _prepare_worker, batch_size=512)


def in_worker(pool: Pool, read: Callable[..., Result], entry: "Entry", *arguments: Any) -> Result:
    """`read(entry, *arguments)`. A failure raises `InputError`."""
    result: Result | Lost = pool.call(read_or_explain, read, entry, *arguments)
    if isinstance(result, Lost):
        raise InputError(result.cause)
    return result


def read_or_explain(read: Callable[..., Result], entry: "Entry", *arguments: Any) -> Result | Lost:
    """What a worker runs. The cause of a failure holds no secret."""
    secret = ""
    try:
        secret = connection_string(entry)
        if isinstance(entry.location, Path):
            _require_regular(entry.location)
        return read(entry, *arguments)
    except InputError as error:
        cause = str(error)
    except OSError as error:
        cause = f"it cannot be opened ({error.strerror or error})"
    except Exception as error:
        cause = f"its reader failed ({type(error).__name__}: {error})"
    return Lost(_without(secret, cause))


def _without(secret: str, message: str) -> str:
    """A message with no part of a connection string in it."""
    values = {part.strip() for part in re.split(r"[;=&?]", secret)}
    values |= {spelt for value in values for spelt in (unquote(value), quote(value, safe=""))}
    for value in sorted((value for value in {secret, *values} if len(value) > 3), key=len, reverse=True):
        message = message.replace(value, "***")
    return message.encode("utf-8", "replace").decode()[:500]


def _prepare_worker() -> None:
    for stream in (1, 2):  # the libraries' own messages may quote a secret
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    # Loading these, and compiling the header's patterns, must count against no file's time.
    for library in ("openvds", "numpy", f"{__package__}.catalogue", f"{__package__}.sections"):
        with suppress(ImportError):
            import_module(library)
    read_positions([Card(1, "INLINE: BYTE 9")])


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
