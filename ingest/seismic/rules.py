"""The pipeline's own SQL files, run on a few rows in an in-memory DuckDB."""

import json
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import duckdb

from tieout.engine.files import digest
from tieout.engine.graph.nodes import Graph, Node, load_graph
from tieout.engine.graph.sql_files import CUSTOM
from tieout.engine.project.inputs import Inputs
from tieout.engine.project.project import Project
from tieout.engine.records import json_line, sql_type
from tieout.engine.runner.build import project_sql
from tieout.engine.runner.models import create_model, prepare
from tieout.engine.runner.sources import find_sources
from tieout.engine.store.warehouse import Row, quote, rows

_REMEMBERED = 500


class Rules:
    """The tables that lead to `targets`, with no input file and an empty ledger. For one thread at a time."""

    def __init__(self, project: Project, targets: Sequence[str]) -> None:
        self._connection = duckdb.connect(config={"threads": 1, "temp_directory": ""})
        loaders = [loader for domain in project.domains for loader in domain.loaders]
        self._types = {f"raw.{loader.name}": sql_type(loader.record) for loader in loaders}
        self._given: dict[str, bytes] = {}
        self._answers: dict[str, list[Row]] = {}
        self._parsed: dict[str, duckdb.Statement] = {}
        self._stale: set[str] = set()
        with tempfile.TemporaryDirectory() as folder:  # so that nothing is written in the project
            paths = project.settings.paths.model_copy(update={"warehouse": folder})
            project = replace(project, settings=project.settings.model_copy(update={"paths": paths}))
            project.warehouse.scratch.mkdir()
            files = [file for file in project_sql(project) if file.domain != CUSTOM]
            whole = load_graph(project, files)
            self._graph = _leading_to(whole, targets)
            nothing = Inputs({loader.name: [] for loader in loaders}, [], [], {})
            sources = find_sources(project, whole, nothing, [])
            prepare(self._connection, [file for file in files if file.kind == "macro"])
            for name, node in self._graph.items():
                self._connection.execute(f"create schema if not exists {name.partition('.')[0]}")
                if name in sources:
                    sources[name].fill(self._connection, "")
                else:
                    create_model(self._connection, node)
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
            for name, node in _leading_to(self._graph, [table]).items():
                if name in self._stale:
                    self._rebuild(node)
                    self._stale.remove(name)
            if len(self._answers) == _REMEMBERED:
                del self._answers[next(iter(self._answers))]
            self._answers[key] = rows(self._connection, f"from {table} order by {order}")
        return self._answers[key]

    def _rebuild(self, node: Node) -> None:
        """Parsing the SQL is a fifth of a call's time, so it is done once."""
        if node.name not in self._parsed:
            sql = f"create or replace table {node.name} as\n{node.sql}"
            [self._parsed[node.name]] = self._connection.extract_statements(sql)
        try:
            self._connection.execute(self._parsed[node.name])
        except duckdb.Error:
            create_model(self._connection, node)  # which names the file and the line

    def _fill(self, table: str, text: bytes) -> None:
        if self._given.get(table) == text:
            return
        self._given.pop(table, None)
        changed = {table}
        for name, node in self._graph.items():
            if changed & node.reads.keys():
                changed.add(name)
                self._stale.add(name)
        shape = json.dumps([{"path": "varchar", "record": self._types[table]}])
        self._connection.execute(
            f"create or replace table {table} as select path, '' as content_hash, null::varchar as error, "
            "1::bigint as record_number, record.* "
            f"from (select unnest(from_json({quote(text.decode())}, {quote(shape)}), max_depth := 2))"
        )
        self._given[table] = text


def _leading_to(graph: Graph, targets: Sequence[str]) -> Graph:
    needed = set(targets)
    for name in reversed(graph):
        if name in needed:
            needed |= graph[name].reads.keys()
    return {name: node for name, node in graph.items() if name in needed}
