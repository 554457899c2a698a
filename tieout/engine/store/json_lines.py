"""Python's records reach DuckDB as files of JSON lines."""

import glob
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from tieout.engine.records import json_line
from tieout.engine.store.warehouse import quote


def create_table(
    connection: DuckDBPyConnection, name: str, types: Mapping[str, str], records: Iterable[Any], scratch: Path
) -> None:
    """Make a table from dictionaries or dataclasses."""
    source = scratch / "rows.jsonl"
    source.write_bytes(b"".join(map(json_line, records)))
    connection.execute(f"create or replace table {name} as from {read_lines([source], types)}")


def read_lines(sources: Sequence[Path], types: Mapping[str, str]) -> str:
    """The SQL that reads these files. The longest line may be a whole file.

    Without `records`, DuckDB first samples the files to guess it, which takes five times as long as reading them.
    """
    paths = ", ".join(quote(glob.escape(str(source))) for source in sources)
    struct = ", ".join(f"{quote(name)}: {quote(kind)}" for name, kind in types.items())
    longest = max(source.stat().st_size for source in sources)
    return (
        f"read_json([{paths}], format = 'newline_delimited', records = true, columns = {{{struct}}}, "
        f"maximum_object_size = {max(1 << 20, longest + 1)}, hive_partitioning = false)"
    )
