"""One publication of the warehouse, held open, so that a page or a decision sees one state and costs no opening."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

import duckdb

from tieout.engine.graph.queries import queries
from tieout.engine.project.project import Project
from tieout.engine.store.warehouse import READ_CONFIG, Row, Warehouse, attached

_web_queries = cache(lambda domain: queries("web", domain))


class _HeldWarehouse(Warehouse):
    """It closes when the last request that uses it is done."""

    def __init__(self, warehouse: Warehouse) -> None:
        super().__init__(warehouse.folder)
        self.require_published()
        self._connection, self._attachment = duckdb.connect(config=READ_CONFIG), ExitStack()
        self._attachment.enter_context(attached(self._connection, self.database, "tieout"))

    @contextmanager
    def read(self, config: dict[str, Any] | None = None) -> Iterator[duckdb.DuckDBPyConnection]:
        with self._connection.cursor() as cursor:
            yield cursor.execute("use tieout")


@dataclass(frozen=True)
class Snapshot(Project):
    """A project whose queries all read the publication that it was taken of."""

    version: str = field(kw_only=True)
    held: Warehouse = field(kw_only=True)

    @classmethod
    def of(cls, project: Project) -> "Snapshot":
        """Of what is published now."""
        version = published_version(project)
        return cls(
            project.root, project.settings, project.domains, version=version, held=_HeldWarehouse(project.warehouse)
        )

    @property
    def warehouse(self) -> Warehouse:
        """The one that is held."""
        return self.held

    @cached_property
    def used_domains(self) -> list[str]:
        """Those that have subjects."""
        return [row["domain"] for row in self.query("select distinct domain from qc.subjects order by 1")]

    def having(self, name: str) -> list[str]:
        """Those of them that have a query of that name."""
        return [domain for domain in self.used_domains if name in _web_queries(domain)]

    def select(self, domain: str, name: str, /, **parameters: Any) -> list[Row]:
        """The rows of `sql/<domain>/web/<name>.sql`, if there is that file, with the parameters that it names."""
        if not (sql := _web_queries(domain).get(name)):
            return []
        with self.held.read() as connection:
            result = connection.execute(sql, {key: parameters[key] for key in re.findall(r"\$([a-z_]+)", sql)})
            names = [column[0] for column in result.description]
            return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def published_version(project: Project) -> str:
    """Changes with each publication. Empty while there is none."""
    try:
        stat = project.warehouse.database.stat()
    except OSError:
        return ""
    return f"{stat.st_ino}-{stat.st_mtime_ns}"
