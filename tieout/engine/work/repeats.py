"""Values that many records repeat (`Loader.repeated`). The cache and the warehouse hold each once, under its hash."""

import os
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from duckdb import DuckDBPyConnection

from tieout.engine.files import data_digest
from tieout.engine.memory import Memo
from tieout.engine.project.domain import Loader
from tieout.engine.records import columns, json_line
from tieout.engine.store.json_lines import read_lines

FOLDER = "repeated"
"""In the loader's cache."""


class Store:
    """Writes values to the cache. An object that it has seen is not serialised again."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._seen = Memo[int, tuple[Any, str]]()
        self._unwritten: dict[str, bytes] = {}

    def key(self, value: Any) -> str | None:
        """The hash under which `flush` puts the value."""
        if value is None:
            return None
        if seen := self._seen.get(id(value)):
            return seen[1]
        line = json_line(value)
        key = data_digest(line)
        self._unwritten[key] = line
        self._seen.add(id(value), (value, key), len(line))  # holding the value keeps its id from being reused
        return key

    def flush(self) -> None:
        """Write what the cache lacks. A file's name is its hash, so a torn one is noticed when it is read."""
        if self._unwritten:
            self._folder.mkdir(parents=True, exist_ok=True)
        for key, line in self._unwritten.items():
            with suppress(FileExistsError), _open(self._folder, key, "xb") as file:
                file.write(line)
        self._unwritten.clear()


def record_columns(loader: Loader) -> dict[str, str]:
    """The columns that a record gives its loader's table."""
    return columns(loader.record) | ({loader.repeated: "varchar"} if loader.repeated else {})


def update_values(connection: DuckDBPyConnection, loader: Loader, folder: Path, scratch: Path, keep: bool) -> list[str]:
    """Give the table of values those that the loader's table names. Returns the hashes that the cache lacks."""
    table, named = loader.repeated_table, f"select {loader.repeated} as hash from raw.{loader.name}"
    types = {"hash": "varchar", "value": columns(loader.record)[str(loader.repeated)]}
    if not keep:
        connection.execute(f"create or replace table {table} (hash varchar, value {types['value']})")
    connection.execute(f"delete from {table} where hash not in ({named} where hash is not null)")
    wanted = connection.execute(f"{named} where hash is not null except select hash from {table} order by all")
    source, lacking, longest = scratch / "values.jsonl", [], 1
    with source.open("wb") as lines:
        for (key,) in wanted.fetchall():
            if value := _read(folder, key):
                longest = max(longest, lines.write(b'{"hash":"%b","value":%b}\n' % (key.encode(), value.rstrip())))
            else:
                lacking.append(key)
    connection.execute(f"insert into {table} from {read_lines([source], types, longest)}")
    return lacking


def _read(folder: Path, key: str) -> bytes | None:
    """A damaged file is removed, so that it can be written again."""
    with suppress(FileNotFoundError):
        with _open(folder, key, "rb") as file:
            value: bytes = file.read()
        if data_digest(value) == key:
            return value
        (folder / key).unlink()
    return None


def _open(folder: Path, key: str, mode: str) -> IO[Any]:
    """For so many small files, pathlib would cost more than the reading."""
    return open(f"{folder}{os.sep}{key}", mode)  # noqa: PTH123
