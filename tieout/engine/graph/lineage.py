"""Which columns each column is made from, found by sqlglot and cached."""

import json
import logging
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from tieout.engine.files import digest, write_whole
from tieout.engine.graph.nodes import Node
from tieout.engine.graph.references import for_sqlglot

Columns = dict[str, str]
Lineage = dict[str, list[tuple[str, str]]]
"""By column: the tables and columns that it reads."""


def column_lineage(node: Node, tables: Mapping[str, Columns], cache: Path) -> Lineage:
    """Empty for a table that Python fills, and for SQL that sqlglot can parse but not resolve."""
    if not (node.reads and node.sql):
        return {}
    inputs = {name: tables.get(name, {}) for name in node.reads}
    store = cache / "lineage" / f"{digest(node.sql, inputs)}.json"
    with suppress(OSError, ValueError):
        return {column: [(a, b) for a, b in sources] for column, sources in json.loads(store.read_bytes()).items()}
    if node.kind == "union":
        found = {c: [(name, c) for name, columns in inputs.items() if c in columns] for c in tables.get(node.name, {})}
    else:
        found = _trace(for_sqlglot(node.sql), inputs)
    write_whole(store, json.dumps(found).encode())
    return found


def _trace(sql: str, inputs: Mapping[str, Columns]) -> Lineage:
    from sqlglot import exp
    from sqlglot.errors import SqlglotError
    from sqlglot.lineage import lineage

    logging.getLogger("sqlglot").setLevel(logging.ERROR)
    schema: dict[str, dict[str, Columns]] = {}
    for name, columns in inputs.items():
        database, _, table = name.partition(".")
        schema.setdefault(database, {})[table] = dict.fromkeys(columns, "unknown")
    try:
        roots = lineage(None, sql, schema=dict(schema), dialect="duckdb", trim_selects=False)
    except (SqlglotError, ValueError, RecursionError):
        return {}
    found = {}
    for column, root in roots.items():
        leaves = {
            (f"{leaf.expression.db}.{leaf.expression.name}", leaf.name.rpartition(".")[2].strip('"'))
            for leaf in root.walk()
            if isinstance(leaf.expression, exp.Table)
        }
        found[column] = sorted((table, name) for table, name in leaves if name in inputs.get(table, {}))
    return found
