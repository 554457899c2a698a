"""Query the published warehouse."""

import csv
import re
import sys
from collections.abc import Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import count
from typing import Any

import click
import duckdb
import msgspec

from tieout.cli.terminal import project_option, table, text
from tieout.engine.errors import InputError, TieoutError
from tieout.engine.files import decode
from tieout.engine.project.location import find_warehouse

_LOCKED_DOWN = {"enable_external_access": False, "enable_progress_bar": False, "lock_configuration": True}
_FORMULA = re.compile(r"(?![-+][\d.,]*$)\s*[=+\-@]|[\t\r]")


@click.command()
@project_option
@click.option("--format", "style", type=click.Choice(["table", "csv", "json"]), default="table", show_default=True)
@click.argument("query", type=text)
def sql(folder: str, style: str, query: str) -> None:
    """Query the published warehouse.

    QUERY is one select, or - to read it from standard input. Try "show all tables".
    """

    try:
        query = decode(sys.stdin.buffer.read()) if query == "-" else query
    except InputError as error:
        raise TieoutError(f"Standard input cannot be read: {error}.") from None
    with find_warehouse(folder).read(_LOCKED_DOWN) as connection:
        try:
            statements = connection.extract_statements(query)
            # A pivot expands to a temporary type and a select.
            if not statements or statements[-1].type != duckdb.StatementType.SELECT:
                raise TieoutError("`tieout sql` only reads: give it a select.")
            result = connection.execute(query)
            names, records = [column[0] for column in result.description], result.fetchall()
        except duckdb.Error as error:
            raise TieoutError(str(error)) from None
    {"table": _print_table, "csv": _print_csv, "json": _print_json}[style](names, records)


def _print_table(names: list[str], records: Sequence[Sequence[Any]]) -> None:
    click.echo(table(names, [[_cell(value) for value in record] for record in records]))


def _print_csv(names: list[str], records: Sequence[Sequence[Any]]) -> None:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    writer = csv.writer(sys.stdout, lineterminator="\n")
    for record in (names, *records):
        writer.writerow(f"'{v}" if isinstance(v, str) and _FORMULA.match(v) else v for v in map(_cell, record))


def _print_json(names: list[str], records: Sequence[Sequence[Any]]) -> None:
    keys: list[str] = []
    for name in names:
        others = (f"{name}_{number}" for number in count(1))
        keys.append(name if name not in keys else next(key for key in others if key not in keys + names))
    lines = [_json(dict(zip(keys, record, strict=True))) for record in records]
    click.echo(b"[" + b",\n ".join(lines) + b"]")


def _cell(value: Any) -> Any:
    """A list, map or struct is JSON. A decimal loses the zeros that its scale adds. A blob is as DuckDB casts it."""
    if isinstance(value, dict | list | tuple):
        return _json(value).decode()
    if isinstance(value, Decimal) and "." in (digits := format(value, "f")):
        return Decimal(digits.rstrip("0").rstrip("."))
    if isinstance(value, bytes):
        return "".join(chr(byte) if 32 <= byte < 127 and byte not in b"\\'\"" else f"\\x{byte:02X}" for byte in value)
    return value


def _json(value: Any) -> bytes:
    def key(name: Any) -> str:
        if isinstance(name, bool):
            return str(name).lower()
        return name.isoformat() if isinstance(name, date) else str(_cell(name))

    def exact(value: Any) -> Any:
        """Dates, times and intervals are written as Python writes them."""
        if isinstance(value, dict):
            return {key(name): exact(item) for name, item in value.items()}
        if isinstance(value, list | tuple):
            return list(map(exact, value))
        if isinstance(value, date | time):
            return value.isoformat()
        return str(value) if isinstance(value, timedelta) else _cell(value)

    return msgspec.json.Encoder(enc_hook=str, decimal_format="number").encode(exact(value))
