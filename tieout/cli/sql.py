"""`tieout sql`."""

import csv
import re
import sys
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import click

from tieout.cli.terminal import project_option, table
from tieout.engine.errors import TieoutError

_LOCKED_DOWN = {"enable_external_access": False, "enable_progress_bar": False, "lock_configuration": True}
_FORMULA = re.compile(r"(?![-+][\d.,]*$)\s*[=+\-@]|[\t\r]")


@click.command()
@project_option
@click.option("--format", "style", type=click.Choice(["table", "csv", "json"]), default="table", show_default=True)
@click.argument("query")
def sql(folder: str, style: str, query: str) -> None:
    """Query the published warehouse.

    QUERY is one select, or - to read it from standard input. Try "show all tables".
    """
    import duckdb

    from tieout.engine.location import find_warehouse

    text = sys.stdin.read().removeprefix("\ufeff") if query == "-" else query
    with find_warehouse(folder).read(_LOCKED_DOWN) as connection:
        try:
            statements = connection.extract_statements(text)
            # A pivot expands to a temporary type and a select.
            if not statements or statements[-1].type != duckdb.StatementType.SELECT:
                raise TieoutError("`tieout sql` only reads: give it a select.")
            result = connection.execute(text)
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

    def other(value: Any) -> Any:
        return orjson.Fragment(str(_trimmed(value))) if isinstance(value, Decimal) else str(value)

    def whole(value: Any) -> Any:
        return orjson.Fragment(str(value)) if type(value) is int else value  # a hugeint is too wide for orjson

    keys = [name if name not in names[:at] else f"{name}_{names[:at].count(name)}" for at, name in enumerate(names)]
    objects = (dict(zip(keys, map(whole, record), strict=True)) for record in records)
    lines = [orjson.dumps(item, default=other, option=orjson.OPT_NON_STR_KEYS) for item in objects]
    click.echo(b"[" + b",\n ".join(lines) + b"]")


def _trimmed(value: Any) -> Any:
    """A decimal without the zeros that its column's scale adds."""
    if isinstance(value, Decimal) and "." in (text := format(value, "f")):
        return Decimal(text.rstrip("0").rstrip("."))
    return value
