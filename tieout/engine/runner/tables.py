"""Brings the tables of the private build up to date. One is built again only when what it is made from has changed."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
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
_SHARED = "qc.earlier_bases"
"""Every domain feeds it and reads it, and it seldom changes. Its readers go by its content, so that a change in one
domain rebuilds no other."""


@dataclass(frozen=True)
class Step:
    """One table as it was last built: a row of `meta.steps`."""

    name: str
    version: str
    row_count: int | None
    """A view's rows are not counted."""
    seconds: float


def update_tables(
    connection: DuckDBPyConnection,
    graph: Graph,
    sources: Mapping[str, Source],
    macros: Sequence[SqlFile],
    code: str,
    scratch: Path,
) -> list[Step]:
    """Returns the steps that ran. `code` is the engine's version."""
    prepare(connection, macros)
    for schema in {"meta", *(name.partition(".")[0] for name in graph)}:
        connection.execute(f"create schema if not exists {schema}")
    connection.execute("create table if not exists meta.steps (name varchar)")
    steps = {row["name"]: Step(**row) for row in rows(connection, "from meta.steps")}
    _drop(connection, steps.keys() - graph.keys())
    versions, built = _versions(graph, sources, macros, code, {}), list[Step]()
    early = {_SHARED, *sources}
    for name, node in reversed(graph.items()):
        early.update(node.reads if name in early else ())
    built += _update(connection, [graph[name] for name in graph if name in early], sources, macros, versions, steps)
    content = digest(connection.execute(f"from {_SHARED} order by all").fetchall())
    versions = _versions(graph, sources, macros, code, {_SHARED: content})
    built += _update(connection, list(graph.values()), sources, macros, versions, steps)
    create_table(connection, "meta.steps", columns(Step), [steps[name] for name in graph], scratch)
    return built


def _versions(
    graph: Graph, sources: Mapping[str, Source], macros: Sequence[SqlFile], code: str, contents: Mapping[str, str]
) -> dict[str, str]:
    """For each table, a hash of all that it is made from. A hash in `contents` stands for its table."""
    versions: dict[str, str] = {}
    for name, node in graph.items():
        shared = [file.text for file in macros if file.domain in ("qc", node.domain)]
        read = (contents.get(other) or versions[other] for other in sorted(node.reads))
        versions[name] = sources[name].version if name in sources else digest(code, node.sql, *shared, *read)
    return versions


def _update(
    connection: DuckDBPyConnection,
    nodes: Sequence[Node],
    sources: Mapping[str, Source],
    macros: Sequence[SqlFile],
    versions: Mapping[str, str],
    steps: dict[str, Step],
) -> list[Step]:
    """Build those of the nodes that are stale, and note them in `steps`."""
    graph = {node.name: node for node in nodes}
    stale = [name for name in graph if name not in steps or steps[name].version != versions[name]]
    _drop(connection, steps.keys() & set(stale) - sources.keys())

    def make(cursor: DuckDBPyConnection, name: str) -> Step:
        started, node, row_count = time.perf_counter(), graph[name], None
        relation = "view" if node.stored == "never" else "table"
        if name in sources:
            sources[name].fill(cursor, steps[name].version if name in steps else "")
        else:
            create_model(cursor, node, relation)
        cursor.execute(f"comment on {relation} {name} is {quote(node.description)}")
        if relation == "table":
            [(row_count,)] = cursor.execute(f"select count(*) from {name}").fetchall()
        return Step(name, versions[name], row_count, round(time.perf_counter() - started, 3))

    filled = [name for name in stale if name in sources]
    for done, name in enumerate(filled):
        report(f"Building {name}", done, len(stale))
        steps[name] = make(connection, name)
    models = [graph[name] for name in stale if name not in sources]
    for done, step in enumerate(_side_by_side(connection, macros, models, make), len(filled) + 1):
        report(f"Building {step.name}", done, len(stale))
        steps[step.name] = step
    return [steps[name] for name in stale]


def _drop(connection: DuckDBPyConnection, names: set[str]) -> None:
    """A table cannot replace a view, nor the reverse."""
    if not names:
        return
    listed = "select schema_name || '.' || view_name from duckdb_views() where not internal"
    views = {name for (name,) in connection.execute(listed).fetchall()}
    for name in names:
        connection.execute(f"drop {'view' if name in views else 'table'} if exists {name}")
    connection.execute("checkpoint")  # frees their blocks, or the file would double


def _side_by_side(
    connection: DuckDBPyConnection,
    macros: Sequence[SqlFile],
    models: Sequence[Node],
    make: Callable[[DuckDBPyConnection, str], Step],
) -> Iterator[Step]:
    """Make each model once those that it reads are made. The first error stops the others."""
    names = {node.name for node in models}
    order = TopologicalSorter({node.name: sorted(names.intersection(node.reads)) for node in models})
    order.prepare()
    domains = {"qc", CUSTOM, *(node.domain for node in models)}
    needed = macros if any(node.is_custom for node in models) else [file for file in macros if file.domain in domains]
    cursors: dict[int, DuckDBPyConnection] = {}

    def work(name: str) -> Step:
        if (thread := threading.get_ident()) not in cursors:
            cursors[thread] = connection.cursor()
            prepare(cursors[thread], needed)
        return make(cursors[thread], name)

    running: set[Future[Step]] = set()
    pool = ThreadPoolExecutor(_AT_ONCE)
    try:
        while order.is_active():
            running |= {pool.submit(work, name) for name in order.get_ready()}
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            for future in finished:
                yield (step := future.result())
                order.done(step.name)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        while any(not future.done() for future in running):
            for cursor in list(cursors.values()):
                cursor.interrupt()
            time.sleep(0.02)
        for cursor in cursors.values():
            cursor.close()
