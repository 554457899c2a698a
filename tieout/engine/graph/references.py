"""The tables that a SQL file reads, found by sqlglot and cached by the file's text."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from tieout.engine.errors import TieoutError
from tieout.engine.files import digest, write_whole
from tieout.engine.graph.sql_files import SqlFile
from tieout.engine.versions import module_version

References = dict[str, int]
"""Each table's name, and the line that first names it."""

_KEPT = 2000


def find_references(files: Sequence[SqlFile], cache: Path) -> dict[str, References]:
    """By the table that each file becomes."""
    store, known = cache / "references.json", dict[str, References]()
    with suppress(OSError, ValueError):
        known = json.loads(store.read_bytes())
    keys = {file.table: digest(module_version(__name__), file.text) for file in files}
    if new := {keys[file.table]: file for file in files if keys[file.table] not in known}:
        known = {key: known[key] for key in list(known)[-_KEPT:] + list(keys.values()) if key in known}
        known |= {key: parse_references(file.path, file.text) for key, file in new.items()}
        with suppress(OSError):
            write_whole(store, json.dumps(known).encode())
    return {table: known[key] for table, key in keys.items()}


def for_sqlglot(sql: str) -> str:
    """DuckDB takes `qc.values` as a name, and sqlglot only in quotes."""
    return re.sub(r"(?i)(?<=\w\.)values\b", '"values"', sql)


@lru_cache(maxsize=_KEPT)
def parse_references(path: Path, text: str) -> References:
    """Those of one file."""
    import sqlglot
    from sqlglot import exp

    try:
        parsed = sqlglot.parse(for_sqlglot(text), dialect="duckdb")
    except sqlglot.ParseError as error:
        first = error.errors[0] if error.errors else {"line": 1, "description": error, "highlight": ""}
        cause = str(first["description"]).partition(" for <class")[0].partition(" but got <Token")[0]
        raise TieoutError(f"{path}:{first['line']}: {cause}, near {first['highlight']!r}.") from None
    except sqlglot.TokenError as error:
        line = text.count("\n", 0, getattr(error, "start", None) or 0) + 1
        raise TieoutError(f"{path}:{line}: a quote or a comment is not closed.") from None
    statements = [statement for statement in parsed if statement and not isinstance(statement, exp.Semicolon)]
    if len(statements) != 1 or not isinstance(statements[0], exp.Query | exp.Pivot):
        raise TieoutError(f"{path}:1: the file must hold exactly one select.")
    steps = {step.alias.lower() for step in statements[0].find_all(exp.CTE)}
    references: References = {}
    for table in statements[0].find_all(exp.Table):
        if isinstance(table.this, exp.Identifier) and (table.db or table.name.lower() not in steps):
            name, line = f"{table.db}.{table.name}".lstrip(".").lower(), table.this.meta.get("line", 1)
            references[name] = min(line, references.get(name, line))
    return references
