"""`tieout sql`."""

import csv
import re
import sys
from collections.abc import Sequence
from datetime import date, time
from decimal import Decimal
from itertools import count
from typing import Any

import click

from tieout.cli.terminal import project_option, table, text
from tieout.engine.errors import InputError, TieoutError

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
    import duckdb

    from tieout.engine.files import decode
    from tieout.engine.location import find_warehouse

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
    click.echo(table(names, [[_trimmed(value) for value in record] for record in records]))


def _print_csv(names: list[str], records: Sequence[Sequence[Any]]) -> None:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    writer = csv.writer(sys.stdout, lineterminator="\n")
    for record in (names, *records):
        writer.writerow(f"'{v}" if isinstance(v, str) and _FORMULA.match(v) else _trimmed(v) for v in record)


def _print_json(names: list[str], records: Sequence[Sequence[Any]]) -> None:
    import orjson

    def exact(value: Any) -> Any:
        """orjson takes no decimal, no hugeint and no time with a zone."""
        if isinstance(value, dict):
            return {key if isinstance(key, str | date | bool) else str(key): exact(v) for key, v in value.items()}
        if isinstance(value, list | tuple):
            return list(map(exact, value))
        if isinstance(value, Decimal) or type(value) is int:
            return orjson.Fragment(str(_trimmed(value)))
        return value.isoformat() if isinstance(value, time) else value

    keys: list[str] = []
    for name in names:
        others = (f"{name}_{number}" for number in count(1))
        keys.append(name if name not in keys else next(key for key in others if key not in keys + names))
    objects = (dict(zip(keys, map(exact, record), strict=True)) for record in records)
    lines = [orjson.dumps(item, default=str, option=orjson.OPT_NON_STR_KEYS) for item in objects]
    click.echo(b"[" + b",\n ".join(lines) + b"]")


def _trimmed(value: Any) -> Any:
    """A decimal without the zeros that its column's scale adds."""
    if isinstance(value, Decimal) and "." in (digits := format(value, "f")):
        return Decimal(digits.rstrip("0").rstrip("."))
    return value
