"""Brings the tables of the private build up to date.

A table is built again only when its SQL, or the content of a table that it reads, has changed. So a change stops
spreading at the first table that comes out as it was.
"""

import time
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from graphlib import TopologicalSorter
from pathlib import Path

from duckdb import DuckDBPyConnection

from tieout.engine.files import digest
from tieout.engine.graph.nodes import Graph, Node
from tieout.engine.graph.sql_files import CUSTOM, SqlFile
from tieout.engine.progress import report
from tieout.engine.records import columns
from tieout.engine.runner.models import create_model, prepare
from tieout.engine.runner.sources import Source
from tieout.engine.store.json_lines import create_table
from tieout.engine.store.warehouse import quote, rows

_AT_ONCE = 3
"""Most models are too small to keep two cores busy."""


@dataclass(frozen=True)
class Step:
    """One table as it was last built: a row of `meta.steps`."""

    name: str
    version: str
    """A hash of all that it is made from."""
    row_count: int | None
    """A view's rows are not counted."""
    seconds: float
    content: str = ""
    """The version at which its rows last changed."""


class Tables:
    """The tables of one open build. `code` is the engine's version."""

    def __init__(self, connection: DuckDBPyConnection, graph: Graph, macros: Sequence[SqlFile], code: str) -> None:
        self._connection, self._graph, self._macros = connection, graph, macros
        self._shared = {
            domain: digest(code, *(file.text for file in macros if domain == CUSTOM or file.domain in ("qc", domain)))
            for domain in {node.domain for node in graph.values()}
        }
        self._cursors, self._idle = [connection], [connection]
        prepare(connection, macros)
        for schema in {"meta", *(name.partition(".")[0] for name in graph)}:
            connection.execute(f"create schema if not exists {schema}")
        connection.execute("create table if not exists meta.steps (name varchar)")
        self.before = {row["name"]: Step(**row) for row in rows(connection, "from meta.steps")}
        self.steps = {name: step for name, step in self.before.items() if name in graph}
        for name in self.before.keys() - graph.keys():
            self._drop(connection, name)
        kept = {
            "meta",
            "main",
            *(node.header.get("creates") for node in graph.values()),
            *(n.partition(".")[0] for n in graph),
        }
        for row in rows(connection, "select schema_name from duckdb_schemas() where not internal"):
            if row["schema_name"] not in kept:
                connection.execute(f"drop schema {row['schema_name']} cascade")

    @property
    def built(self) -> list[Step]:
        """The steps that ran."""
        return [step for name, step in self.steps.items() if step is not self.before.get(name)]

    def fill(self, node: Node, source: Source) -> None:
        """Fill a table from Python, unless it is current."""
        present = self.steps[node.name].version if node.name in self.steps else ""
        if present != source.version:
            started = time.perf_counter()
            source.fill(self._connection, present)
            self.steps[node.name] = _described(self._connection, node, source.version, source.version, started)

    def run_models(self, scratch: Path) -> None:
        """Build each stale model once those that it reads are current. The first error stops the others."""
        order = TopologicalSorter({name: sorted(node.reads) for name, node in self._graph.items()})
        order.prepare()
        running, pool, done = set[Future[Step]](), ThreadPoolExecutor(_AT_ONCE), 0
        try:
            while order.is_active():
                ready = order.get_ready()
                for node in map(self._graph.__getitem__, ready):
                    if version := self._stale_version(node):
                        running.add(pool.submit(self._make, node, version))
                    else:
                        order.done(node.name)
                        done += 1
                if not ready:
                    finished, running = wait(running, return_when=FIRST_COMPLETED)
                    for step in (future.result() for future in finished):
                        self.steps[step.name] = step
                        order.done(step.name)
                        report(f"Building {step.name}", done := done + 1, len(self._graph))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            while any(not future.done() for future in running):
                for cursor in list(self._cursors):
                    cursor.interrupt()
                time.sleep(0.02)
            for cursor in self._cursors[1:]:
                cursor.close()
            self._cursors, self._idle = [self._connection], [self._connection]
        create_table(self._connection, "meta.steps", columns(Step), [self.steps[name] for name in self._graph], scratch)

    def _stale_version(self, node: Node) -> str | None:
        """The version that the model is to have, if it has another."""
        if node.is_loaded:
            return None
        contents = (self.steps[name].content for name in sorted(node.reads))
        version = digest(self._shared[node.domain], node.sql, *contents)
        return None if node.name in self.steps and self.steps[node.name].version == version else version

    def _make(self, node: Node, version: str) -> Step:
        started, before, cursor = time.perf_counter(), self.steps.get(node.name), self._take_cursor()
        schema, _, table = node.name.partition(".")
        is_compared = before is not None and before.row_count is not None and not node.is_view
        if is_compared:
            cursor.execute(f'alter table {node.name} rename to "{table} before"')
        elif before:
            self._drop(cursor, node.name)
        create_model(cursor, node, "view" if node.is_view else "table")
        content = version
        if before and is_compared:
            content = before.content if _are_equal(cursor, node.name, f'{schema}."{table} before"') else version
            cursor.execute(f'drop table {schema}."{table} before"')
        step = _described(cursor, node, version, content or version, started)
        self._idle.append(cursor)
        return step

    def _take_cursor(self) -> DuckDBPyConnection:
        """Each needs the macros for itself, so another is opened only when all are busy."""
        try:
            return self._idle.pop()
        except IndexError:
            self._cursors.append(cursor := self._connection.cursor())
            prepare(cursor, self._macros)
            return cursor

    def _drop(self, cursor: DuckDBPyConnection, name: str) -> None:
        cursor.execute(f"drop {'view' if self.before[name].row_count is None else 'table'} if exists {name}")


def _are_equal(cursor: DuckDBPyConnection, one: str, other: str) -> bool:
    """By their columns and every row. A hash could miss a change, and leave a stale status standing."""
    shapes = [(table.columns, list(map(str, table.types)), len(table)) for table in map(cursor.table, (one, other))]
    return shapes[0] == shapes[1] and not cursor.execute(f"(from {one} except all from {other}) limit 1").fetchall()


def _described(cursor: DuckDBPyConnection, node: Node, version: str, content: str, started: float) -> Step:
    cursor.execute(f"comment on {'view' if node.is_view else 'table'} {node.name} is {quote(node.description)}")
    row_count = None if node.is_view else cursor.execute(f"select count(*) from {node.name}").fetchall()[0][0]
    return Step(node.name, version, row_count, round(time.perf_counter() - started, 3), content)
