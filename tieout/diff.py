"""Compares two warehouses, or one extractor with the readings in use, by the SQL in `sql/<domain>/diff/`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from tieout.engine.errors import TieoutError
from tieout.engine.graph.queries import queries
from tieout.engine.graph.sql_files import CUSTOM, read_sql, sql_folder
from tieout.engine.project.location import find_warehouse
from tieout.engine.runner.models import create_macros
from tieout.engine.store.warehouse import READ_CONFIG, Row, Warehouse, attached, quote, rows


def find_database(place: Path) -> Path:
    """The published file that a path means: itself, or that of a warehouse folder or of a project."""
    place = Path(os.path.expanduser(place))  # noqa: PTH111  Path.expanduser raises for a name such as ~draft
    if not place.exists():
        raise TieoutError(f"There is no warehouse or project at {place}.")
    if not place.is_dir():
        return place.resolve()
    warehouse = Warehouse(place) if Warehouse(place).database.is_file() else find_warehouse(place)
    if not warehouse.database.is_file():
        raise TieoutError(f"There is no warehouse at {warehouse.database} yet. Run `tieout run` there first.")
    return warehouse.database.resolve()


def compare_warehouses(before: Path, after: Path) -> list[Row]:
    """The subjects and values that are new, changed or lost, with the regressions first."""
    shared = queries("diff", "qc")
    with _comparing() as connection:
        for side, database in (("before", before), ("after", after)):
            with _using(connection, database) as domains:
                _insert(connection, "compared_subjects", shared["subjects"], side=side)
                for domain in domains:
                    own = queries("diff", domain)
                    _insert(connection, "compared_values", own["published"], side=side, domain=domain)
                    if "published_if_present" in own:
                        with suppress(duckdb.CatalogException):  # a warehouse without the table has no such values
                            _insert(
                                connection, "compared_values", own["published_if_present"], side=side, domain=domain
                            )
        return rows(connection, shared["changes"])


def compare_extractor(database: Path, name: str) -> list[Row]:
    """For each subject that an LLM can read: whether this one agrees, differs, failed or is missing."""
    shared = queries("diff", "qc")
    with _comparing() as connection, _using(connection, database) as domains:
        query = "select extractor from qc.attempts union select extractor from qc.first_readings order by 1"
        known = [row["extractor"] for row in rows(connection, query)]
        if name not in known:
            choice = f"Choose from {', '.join(known)}, or have" if known else "Have"
            raise TieoutError(f"{name} has made no reading. {choice} it read with `tieout run --reextract`.")
        connection.execute(f"create temp table extractor_attempts as {shared['attempts']}", {"name": name})
        for domain in domains:
            _insert(connection, "compared_values", queries("diff", domain)["extractor"], domain=domain)
        return rows(connection, shared["outcomes"])


def compare_fields(database: Path, name: str) -> list[Row]:
    """For each field with known answers: how many this extractor has right, beside the best of the others."""
    with _comparing() as connection, _using(connection, database) as domains:
        found = filter(None, (queries("diff", domain).get("fields") for domain in domains))
        return [row for query in found for row in rows(connection, query, [name])]


def _insert(connection: duckdb.DuckDBPyConnection, table: str, query: str, **constants: str) -> None:
    columns = ", ".join(f"{quote(value)} as {name}" for name, value in constants.items())
    connection.execute(f"insert into {table} by name select {columns}, * from ({query})")


@contextmanager
def _comparing() -> Iterator[duckdb.DuckDBPyConnection]:
    with duckdb.connect(config=READ_CONFIG) as connection:
        connection.execute("set enable_progress_bar = false")
        macros = [*sql_folder("macros").glob("*.sql"), *sql_folder("macros").parent.glob("*/macros/*.sql")]
        create_macros(connection, [read_sql(path, "qc", "macro") for path in sorted(macros)])
        connection.execute(queries("diff", "qc")["tables"])
        yield connection


@contextmanager
def _using(connection: duckdb.DuckDBPyConnection, database: Path) -> Iterator[list[str]]:
    """Query one warehouse, and give the domains that have subjects there."""
    with attached(connection, database, "published"):
        try:
            connection.execute("use published")
            found = rows(connection, "select distinct domain from qc.subjects where domain <> ? order by 1", [CUSTOM])
            yield [row["domain"] for row in found]
        except (duckdb.CatalogException, duckdb.BinderException) as error:
            cause = str(error).splitlines()[0]
            raise TieoutError(f"{database} is not a warehouse that this tieout can compare. {cause}") from None
        connection.execute("use memory; detach published")
