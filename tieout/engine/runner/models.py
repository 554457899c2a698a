"""Runs one SQL file against the private build."""

import glob
import json
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import dropwhile
from pathlib import Path

import duckdb

from tieout.engine.errors import TieoutError
from tieout.engine.graph.builtin import BUILTIN
from tieout.engine.graph.nodes import Node
from tieout.engine.graph.sql_files import CREATE_MACRO, CUSTOM_FINDINGS, FINDING_COLUMNS, SqlFile
from tieout.engine.memory import is_shortage, shortage
from tieout.engine.store.warehouse import quote


def prepare(connection: duckdb.DuckDBPyConnection, macros: Sequence[SqlFile]) -> None:
    """Give a connection the settings and the macros that models run with."""
    connection.execute("set errors_as_json = true; set enable_progress_bar = false; set TimeZone = 'UTC'")
    create_macros(connection, macros)


def create_macros(connection: duckdb.DuckDBPyConnection, files: Sequence[SqlFile]) -> None:
    """Macros are temporary, because stored ones do not survive the rename. They may be in any order."""
    waiting = []
    for file in files:
        with _blamed_on(file.path, file.text):
            waiting += [(file, statement.query) for statement in connection.extract_statements(file.text)]
    while waiting:
        failed, errors = [], []
        for file, query in waiting:
            temporary = CREATE_MACRO.sub(r"create temp macro \1", query)
            try:
                with _blamed_on(file.path, file.text, -file.text.find(query.strip())):
                    connection.execute(temporary)
            except TieoutError as error:
                failed.append((file, query))
                errors.append(error)
        if len(failed) == len(waiting):
            raise next((error for error in errors if "does not exist" not in str(error)), errors[0])
        waiting = failed


def create_model(connection: duckdb.DuckDBPyConnection, node: Node, relation: str = "table") -> None:
    """Make the node's table or view. One that `creates` a schema has a `name` and a `query` for each view."""
    start = f"create or replace {relation} {node.name} as\n"
    with _blamed_on(node.code, node.sql, len(start)):
        if node.kind == "seed":
            _create_seed(connection, node, start)
        else:
            connection.execute(start + node.sql)
    if schema := node.header.get("creates"):
        connection.execute(f"drop schema if exists {schema} cascade; create schema {schema}")
        for name, query in connection.execute(f"select replace(name, '\"', '\"\"'), query from {node.name}").fetchall():
            connection.execute(f'create view {schema}."{name}" as {query}')
    if node.kind in ("check", "export") or node.name.startswith(f"{BUILTIN}checks."):
        _conform(connection, node)


def _create_seed(connection: duckdb.DuckDBPyConnection, node: Node, start: str) -> None:
    """From the decoded text, since DuckDB reads neither UTF-16 nor blank lines above a heading."""
    lines = dropwhile(lambda line: not line.strip() or line.startswith("#"), node.sql.splitlines(keepends=True))
    with tempfile.TemporaryDirectory() as folder:
        (plain := Path(folder, node.code.name)).write_text("".join(lines), encoding="utf-8")
        options = "header = true, delim = ',', quote = '\"', sample_size = -1"
        connection.execute(f"{start}from read_csv({quote(glob.escape(str(plain)))}, {options})")


def _conform(connection: duckdb.DuckDBPyConnection, node: Node) -> None:
    types = {row[0].lower(): row[1] for row in connection.execute(f"describe {node.name}").fetchall()}
    if node.kind == "export":
        if "path" not in types or not types.keys() & {"content", "query"}:
            raise TieoutError(f"{node.code}:1: an export must select path and content.")
        return
    if node.header.get("into") == CUSTOM_FINDINGS:
        _conform_own(connection, node, types)
    elif "message" not in types or not types.keys() & {"subject", "reading_id"}:
        raise TieoutError(f"{node.code}:1: a check must select message, and subject or reading_id.")
    for column in ("expected", "found"):
        if types.get(column, "VARCHAR") != "VARCHAR":
            text = f"{column}::varchar"
            if types[column].startswith(("DECIMAL", "DOUBLE", "FLOAT")):
                text = rf"regexp_replace({text}, '\.0*$|(\.\d*[1-9])0+$', '\1')"
            connection.execute(f"alter table {node.name} alter {column} type varchar using {text}")


def _conform_own(connection: duckdb.DuckDBPyConnection, node: Node, types: dict[str, str]) -> None:
    """Give a project's own check every column of a finding. A page or line in words, like `p. 12`, gives its number."""
    if "message" not in types:
        raise TieoutError(f"{node.code}:1: a check must select message, as in: select subject, 'Too big.' as message")
    for column, wanted in FINDING_COLUMNS.items():
        if column not in types:
            connection.execute(f"alter table {node.name} add column {column} {wanted}")
        elif types[column] != wanted and column not in ("expected", "found"):
            text = f"{column}::varchar"
            value = rf"try_cast(regexp_extract({text}, '\d+') as bigint)" if wanted == "BIGINT" else text
            connection.execute(f"alter table {node.name} alter {column} type {wanted} using {value}")


@contextmanager
def _blamed_on(path: Path, text: str, shift: int = 0) -> Iterator[None]:
    """Turn DuckDB's error into one that names the file and line. `shift` is where the text began in the query."""
    try:
        yield
    except duckdb.Error as error:
        message, position = explain_error(error)
        if is_shortage(error):
            raise TieoutError(shortage(f"building {path.stem}")) from None
        if isinstance(error, duckdb.IOException | duckdb.FatalException):
            raise TieoutError(f"The warehouse could not be built, at {path.stem}: {message}") from None
        line = text.encode().count(b"\n", 0, max(position - shift, 0)) + 1
        raise TieoutError(f"{path}:{line}: {message}") from None


def explain_error(error: duckdb.Error) -> tuple[str, int]:
    """The message and its place in the query, from a connection that has `errors_as_json` on."""
    text = str(error)
    try:
        details = json.loads(text[text.index("{") :])
        return details["exception_message"], int(details.get("position", 0))
    except (ValueError, KeyError):
        return text, 0
