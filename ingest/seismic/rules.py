"""The pipeline's own SQL files, run on a few rows in an in-memory DuckDB."""

import json
import tempfile
from collections.abc import Mapping, Sequence
from importlib import resources
from pathlib import Path
from typing import Any

import duckdb

from tieout.engine.files import digest
from tieout.engine.graph.nodes import Node
from tieout.engine.graph.references import find_references
from tieout.engine.graph.sql_files import read_sql
from tieout.engine.records import json_line, sql_type
from tieout.engine.runner.models import create_model, prepare
from tieout.engine.store.warehouse import Row, quote, rows
from tieout.ingest.seismic.claims.records import Claim
from tieout.ingest.seismic.survey import Survey

_REMEMBERED = 500
_SQL = Path(str(resources.files("tieout.sql")))
_RECORDS = {"raw.seismic_surveys": Survey, "raw.seismic_claims": Claim}


class Rules:
    """The seismic tables that lead from surveys and claims to `targets`. For one thread at a time."""

    def __init__(self, targets: Sequence[str]) -> None:
        self._connection = duckdb.connect(config={"threads": 1, "temp_directory": ""})
        self._given: dict[str, bytes] = {}
        self._answers: dict[str, list[Row]] = {}
        self._reads: dict[str, set[str]] = {}
        """Each table comes after those that it reads."""
        self._stale: set[str] = set()
        macros = [*_SQL.glob("macros/*.sql"), *_SQL.glob("seismic/macros/*.sql")]
        prepare(self._connection, [read_sql(path, "seismic", "macro") for path in sorted(macros)])
        self._connection.execute("create schema raw; create schema seismic; create schema checks")
        for table in _RECORDS:
            self._fill(table, b"[]")
        with tempfile.TemporaryDirectory() as cache:  # so that nothing is written in the project
            for table in targets:
                self._add(table, Path(cache))
        self._connection.execute("pragma disable_optimizer")  # on so few rows it costs more than it saves

    def read(self, table: str, order: str, given: Mapping[str, Mapping[str, Any]]) -> list[Row]:
        """A target's rows, when these `raw` tables hold one record for each path. Recent answers are remembered."""
        texts = {
            name: json_line([{"path": path, "record": record} for path, record in records.items()])
            for name, records in given.items()
        }
        key = digest(table, order, *(part for item in texts.items() for part in item))
        if key not in self._answers:
            for name, text in texts.items():
                self._fill(name, text)
            self._refresh_stale(table)
            if len(self._answers) == _REMEMBERED:
                del self._answers[next(iter(self._answers))]
            self._answers[key] = rows(self._connection, f"from {table} order by {order}")
        return self._answers[key]

    def _add(self, table: str, cache: Path) -> None:
        """Create the table, after all that it reads."""
        if table in self._reads or table in _RECORDS:
            return
        schema, _, name = table.partition(".")
        folders = ["checks"] if schema == "checks" else ["staging", "models", "seeds"]
        [path] = (path for folder in folders for path in (_SQL / "seismic" / folder).rglob(f"{name}.*"))
        file = read_sql(path, "seismic", "seed" if path.suffix == ".csv" else "model")
        if file.kind == "seed":
            self._reads[table] = set()
            create_model(self._connection, Node(table, "seed", file.domain, file.description, path, file.text))
            return
        reads = find_references([file], cache)[file.table]
        for other in reads:
            self._add(other, cache)
        self._reads[table] = set(reads)
        view = Node(f"{table}_view", "model", file.domain, file.description, path, file.text)
        create_model(self._connection, view, "view")
        self._refresh(table)

    def _refresh(self, table: str) -> None:
        """From its view, because parsing the SQL anew would add an eighth to a call's time."""
        self._connection.execute(f"create or replace table {table} as from {table}_view")
        self._stale.discard(table)

    def _refresh_stale(self, table: str) -> None:
        if table in self._stale:
            for other in self._reads[table]:
                self._refresh_stale(other)
            self._refresh(table)

    def _fill(self, table: str, text: bytes) -> None:
        if self._given.get(table) == text:
            return
        self._given.pop(table, None)
        changed = {table}
        for name, reads in self._reads.items():
            if changed & reads:
                changed.add(name)
                self._stale.add(name)
        shape = json.dumps([{"path": "varchar", "record": sql_type(_RECORDS[table])}])
        self._connection.execute(
            f"create or replace table {table} as select path, '' as content_hash, null::varchar as error, "
            "1::bigint as record_number, record.* "
            f"from (select unnest(from_json({quote(text.decode())}, {quote(shape)}), max_depth := 2))"
        )
        self._given[table] = text
