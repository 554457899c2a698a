"""The warehouse's files. A build happens in a private copy, which is then renamed into place."""

import json
import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import duckdb

from tieout.engine.errors import TieoutError
from tieout.engine.files import file_digest, write_whole
from tieout.engine.memory import allowance_bytes
from tieout.engine.progress import log, report

Row = dict[str, Any]

BUILD_CONFIG: dict[str, Any] = {
    "storage_compatibility_version": "v1.2.0",  # DuckDB 1.x clients cannot open the 2.0 format
    "default_block_size": 32768,  # each of several hundred tables takes at least one block
    "autoinstall_known_extensions": False,
    "disabled_compression_methods": "fsst",  # trying it on every text column takes a quarter of the time of a write
    "checkpoint_threshold": "1GB",  # each checkpoint writes the whole catalog again
    **({"memory_limit": f"{limit // 3}B"} if (limit := allowance_bytes()) else {}),  # past it, DuckDB uses the disk
}
READ_CONFIG: dict[str, Any] = {"autoinstall_known_extensions": False}


def rows(connection: duckdb.DuckDBPyConnection, sql: str, parameters: Sequence[Any] = ()) -> list[Row]:
    """A query's result as dictionaries."""
    result = connection.execute(sql, list(parameters))
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def quote(text: object) -> str:
    """A SQL string literal."""
    return "'" + str(text).replace("'", "''") + "'"


@contextmanager
def attached(connection: duckdb.DuckDBPyConnection, database: Path, name: str) -> Iterator[None]:
    """Attach a published file read-only, or a copy of it while another program has it locked."""
    if database.with_name(f"{database.name}.wal").exists():
        raise TieoutError(
            f"Another program has written to {database}, so it may not hold what tieout published. "
            "Close that program, run `tieout check`, and open the warehouse read-only from now on."
        )
    with ExitStack() as stack:
        try:
            connection.execute(f"attach {quote(database)} as {name} (type duckdb, read_only)")
        except duckdb.Error as error:
            if "lock" not in str(error).lower():
                raise TieoutError(f"{database} cannot be opened; `tieout run` rebuilds it. {error}") from None
            folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
            connection.execute(f"attach {quote(shutil.copy(database, folder))} as {name} (type duckdb, read_only)")
        yield


@dataclass(frozen=True)
class Publication:
    """What a published warehouse was made from."""

    stamp: str
    """A hash of the inputs, the settings, the SQL and the code."""
    ledger: str
    """A hash of the ledger."""
    inputs: str
    """A hash of the input files alone."""
    exports: str
    """A hash of the exported files."""
    folders: list[str] = field(default_factory=list)
    """The input folders and the settings that had files."""
    unfinished: list[str] = field(default_factory=list)
    """The loaders that could not read a file through no fault of that file, and so try again."""


class Warehouse:
    """The folder that holds all that can be rebuilt."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.exports, self.dagster_home = folder, folder / "exports", folder / "dagster"
        self.database = folder / "tieout.duckdb"
        self.previous = folder / "previous.duckdb"  # the database as it stood before the last run
        self.scratch = folder / "build"  # emptied at the start of each build
        self.private = self.scratch / self.database.name  # the file being built
        # Results that are kept by content hash. Projects and CI jobs can share them.
        self.cache = Path(os.environ.get("TIEOUT_CACHE") or folder / "cache").expanduser().absolute()
        self._write_ahead_log, self._publications = folder / "tieout.duckdb.wal", folder / "published.json"

    def is_locked(self) -> bool:
        """Is a run at work on this project?"""
        from filelock import FileLock, Timeout

        try:
            with FileLock(self.folder / ".lock", blocking=False):
                return False
        except Timeout:
            return True

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Wait for any other run on this project. A holder may take the lock again."""
        from filelock import FileLock, Timeout

        self.folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.folder / ".lock", is_singleton=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            log.info("Waiting for another run on this project to finish.")
            lock.acquire()
        try:
            yield
        finally:
            lock.release()

    def require_published(self) -> None:
        """Raises `TieoutError` if nothing has been published yet."""
        if not self.database.is_file():
            raise TieoutError(f"There is no warehouse at {self.database} yet. Run `tieout run` first.")

    @contextmanager
    def read(self, config: dict[str, Any] | None = None) -> Iterator[duckdb.DuckDBPyConnection]:
        """A read-only connection to the published file."""
        self.require_published()
        # Attaching, unlike connecting by path, never reuses this process's view of an earlier publication.
        with duckdb.connect(config=READ_CONFIG) as connection, attached(connection, self.database, "tieout"):
            connection.execute("use tieout")
            for name, value in (config or {}).items():
                connection.execute(f"set {name} = {quote(value)}")
            yield connection

    def publications(self) -> dict[str, Publication]:
        """The last two publications, by the hash of their file, the newest last."""
        try:
            stored = json.loads(self._publications.read_bytes())
            return {key: Publication(**value) for key, value in stored.items()}
        except (OSError, ValueError, TypeError, AttributeError):
            return {}

    def last_publication(self) -> Publication | None:
        """What the latest publication was made from, without a look at the file itself."""
        return next(reversed(self.publications().values()), None)

    def publication(self) -> Publication | None:
        """What the published file was made from. None if it is absent, or not as tieout left it."""
        if not self.database.is_file() or self._write_ahead_log.exists():
            return None
        return self.publications().get(file_digest(self.database))

    def copy_to(self, other: "Warehouse") -> None:
        """Give another folder this publication to build on."""
        shutil.copyfile(self.database, other.database)
        shutil.copyfile(self._publications, other._publications)

    def begin(self, reuse: bool) -> None:
        """Clear away any earlier build, and start from the published tables if they can be trusted."""
        shutil.rmtree(self.scratch, ignore_errors=True)
        self.scratch.mkdir(parents=True)
        if reuse:
            shutil.copyfile(self.database, self.private)
        elif self.database.exists():
            log.warning(f"{self.database} was changed by another program, so it is rebuilt. Open it read-only.")

    def require_usable(self) -> None:
        """A build replaces two of its folders, and a project may have had a `warehouse/` before it had tieout."""
        if b"?" in str(self.folder.resolve()).removeprefix("\\\\?\\").encode(errors="replace"):
            raise TieoutError(f"DuckDB cannot write in {self.folder}: it has a ? or a bad byte. Set paths.warehouse.")
        if self._publications.exists() or self.database.exists() or self.private.exists():
            return
        for folder in (self.exports, self.scratch):
            if folder.is_dir() and any(folder.iterdir()):
                raise TieoutError(
                    f"{folder} has files, but tieout has published nothing there and would replace them. "
                    "Move them, or name another folder in paths.warehouse."
                )

    def publish(self, publication: Publication, exports: Path | None, keeps_previous: bool) -> None:
        """Swap in the closed private file, and the staged exports if there are new ones."""
        report("Publishing")
        with self.private.open("rb+") as file:
            os.fsync(file.fileno())
        if keeps_previous:
            self._keep_previous()
        # The old publication stays, so that a kill before the rename leaves a file that is still recognised.
        key = file_digest(self.private)
        publications = dict([item for item in self.publications().items() if item[0] != key][-1:]) | {key: publication}
        write_whole(self._publications, json.dumps({k: asdict(v) for k, v in publications.items()}).encode())
        if exports:
            if self.exports.exists():
                self.exports.rename(self.scratch / "replaced")
            exports.rename(self.exports)
        self._write_ahead_log.unlink(missing_ok=True)
        self.private.replace(self.database)

    def _keep_previous(self) -> None:
        if not self.database.is_file():
            self.previous.unlink(missing_ok=True)
            return
        kept = self.scratch / self.previous.name
        try:
            kept.hardlink_to(self.database)
        except OSError:  # some file systems have no hard links
            shutil.copyfile(self.database, kept)
        kept.replace(self.previous)
