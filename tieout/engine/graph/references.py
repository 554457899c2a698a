"""The tables that a SQL file reads, found by sqlglot and cached by the file's text."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tieout.engine.errors import TieoutError
from tieout.engine.files import digest, write_whole
from tieout.engine.graph.sql_files import SqlFile
from tieout.engine.versions import module_version

References = dict[str, int]
"""Each table's name, and the line that first names it."""

_KEPT = 2000
_parsed: dict[str, References] = {}


def find_references(files: Sequence[SqlFile], cache: Path) -> dict[Path, References]:
    """By file."""
    store, known = cache / "references.json", dict[str, References]()
    with suppress(OSError, ValueError):
        known = json.loads(store.read_bytes())
    keys = {file.path: digest(module_version(__name__), file.text) for file in files}
    if new := {keys[file.path]: file for file in files if keys[file.path] not in known}:
        _parsed.update({key: _parse(file) for key, file in new.items() if key not in _parsed})
        known = {key: known[key] for key in list(known)[-_KEPT:] + list(keys.values()) if key in known}
        known |= {key: _parsed[key] for key in new}
        with suppress(OSError):
            write_whole(store, json.dumps(known).encode())
    return {path: known[key] for path, key in keys.items()}


def _parse(file: SqlFile) -> References:
    import sqlglot
    from sqlglot import exp

    try:
        parsed = sqlglot.parse(file.text, dialect="duckdb")
    except sqlglot.ParseError as error:
        first = error.errors[0] if error.errors else {"line": 1, "description": error, "highlight": ""}
        cause = str(first["description"]).partition(" for <class")[0].partition(" but got <Token")[0]
        raise TieoutError(f"{file.path}:{first['line']}: {cause}, near {first['highlight']!r}.") from None
    except sqlglot.TokenError as error:
        line = file.text.count("\n", 0, getattr(error, "start", None) or 0) + 1
        raise TieoutError(f"{file.path}:{line}: a quote or a comment is not closed.") from None
    statements = [statement for statement in parsed if statement and not isinstance(statement, exp.Semicolon)]
    if len(statements) != 1 or not isinstance(statements[0], exp.Query | exp.Pivot):
        raise TieoutError(f"{file.path}:1: the file must hold exactly one select.")
    steps = {step.alias.lower() for step in statements[0].find_all(exp.CTE)}
    references: References = {}
    for table in statements[0].find_all(exp.Table):
        if isinstance(table.this, exp.Identifier) and (table.db or table.name.lower() not in steps):
            name, line = f"{table.db}.{table.name}".lstrip(".").lower(), table.this.meta.get("line", 1)
            references[name] = min(line, references.get(name, line))
    return references
