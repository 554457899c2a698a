"""A domain's own SQL, run on a few rows in an in-memory DuckDB, for calls that answer with no build."""

import json
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from typing import Any

import duckdb

from tieout.engine.graph.nodes import Node
from tieout.engine.graph.references import parse_references
from tieout.engine.graph.sql_files import packaged_sql
from tieout.engine.records import json_line, sql_type
from tieout.engine.runner.models import create_model, prepare
from tieout.engine.store.warehouse import Row, Warehouse, attached, quote, rows


class InMemory:
    """The tables that lead from the `given` ones, each with the type of its records, to `targets`. For one thread.

    With a `published` warehouse, only the targets are built, and any other table is read from there.
    """

    def __init__(
        self,
        domain: str,
        given: Mapping[str, type],
        targets: Sequence[str],
        *,
        is_tiny: bool,
        published: Warehouse | None = None,
    ) -> None:
        self._connection = duckdb.connect(config={"threads": 1, "temp_directory": ""})
        self._types, self._texts = given, dict[str, bytes]()
        self._reads, self._stale = dict[str, set[str]](), set[str]()
        files = packaged_sql([domain])
        prepare(self._connection, [file for file in files if file.kind == "macro"])
        self._files = {file.table: file for file in files if file.kind != "macro"}
        self._connection.execute(f"create schema raw; create schema {domain}; create schema checks")
        self._own, self._attachment = set(targets) if published else None, ExitStack()
        if published:
            self._attachment.enter_context(attached(self._connection, published.database, "published"))
        for table in given:
            self._fill(table, b"[]")
        for table in targets:
            self._add(table)
        if is_tiny:  # on a few rows it costs more than it saves
            self._connection.execute("pragma disable_optimizer")

    def read(self, table: str, order: str, given: Mapping[str, Mapping[str, Any]]) -> list[Row]:
        """A table's rows, when these `raw` tables hold one record for each path."""
        self._add(table)
        for name, records in given.items():
            self._fill(name, json_line([{"path": path, "record": record} for path, record in records.items()]))
        self._refresh(table)
        return rows(self._connection, f"from {table} order by {order}")

    def close(self) -> None:
        """Let go of the warehouse."""
        self._connection.close()
        self._attachment.close()

    def _add(self, table: str) -> None:
        """After all that it reads. A model is also a view, since parsing it anew would add an eighth to a call."""
        if table in self._reads or table in self._types:
            return
        if self._own is not None and table not in self._own:
            self._connection.execute(f"create view {table} as from published.{table}")
            self._reads[table] = set()
            return
        file = self._files[table]
        reads = set() if file.kind == "seed" else set(parse_references(file.path, file.text))
        for other in reads:
            self._add(other)
        self._reads[table] = reads
        node = Node(f"{table}_source", "seed" if file.kind == "seed" else "model", "", "", file.path, file.text)
        create_model(self._connection, node, "table" if file.kind == "seed" else "view")
        self._stale.add(table)
        self._refresh(table)

    def _refresh(self, table: str) -> None:
        if table in self._stale:
            for other in self._reads[table]:
                self._refresh(other)
            self._connection.execute(f"create or replace table {table} as from {table}_source")
            self._stale.discard(table)

    def _fill(self, table: str, text: bytes) -> None:
        if self._texts.pop(table, None) != text:
            for name, reads in self._reads.items():
                if reads & {table, *self._stale}:
                    self._stale.add(name)
            shape = json.dumps([{"path": "varchar", "record": sql_type(self._types[table])}])
            self._connection.execute(
                f"create or replace table {table} as select path, '' as content_hash, null::varchar as error, "
                "1::bigint as record_number, record.* "
                f"from (select unnest(from_json({quote(text.decode())}, {quote(shape)}), max_depth := 2))"
            )
        self._texts[table] = text
