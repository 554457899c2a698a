"""What the Dagster UI shows about a table, a check or the warehouse."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import dagster as dg
from duckdb import DuckDBPyConnection

from tieout.assets.specs import WAREHOUSE, asset_key, check_key, checks
from tieout.engine.files import digest
from tieout.engine.graph.lineage import Columns, column_lineage
from tieout.engine.graph.nodes import Graph, Node
from tieout.engine.runner.build import Build
from tieout.engine.runner.tables import Step
from tieout.engine.store.warehouse import Publication, Row, rows

_SHOWN_ROWS = 20


def build_id(publication: Publication | None) -> str:
    """Names a publication, so that a sensor can tell whether Dagster has recorded all of it."""
    return digest(publication.stamp, publication.ledger) if publication else ""


@dataclass
class Results:
    """One look at a build's tables. A brief one leaves out what is slow: column lineage, and the rows of views."""

    build: Build
    graph: Graph
    connection: DuckDBPyConnection
    steps: dict[str, Step]
    is_brief: bool

    def selected(self, context: dg.AssetExecutionContext) -> Iterator[dg.MaterializeResult[None] | dg.AssetCheckResult]:
        """A result for each asset and check of a step. Without one for each asset, Dagster would skip the next step."""
        order = {asset_key(name): at for at, name in enumerate(self.graph)}
        for key in sorted(context.selected_asset_keys, key=lambda key: order.get(key, 0)):
            if key == WAREHOUSE:
                yield dg.MaterializeResult(asset_key=key, metadata=self.warehouse())
            elif step := self.steps.get(".".join(key.path)):
                node = self.graph[step.name]
                for file in self._unreadable(node):
                    context.log.warning(f"{file['path']} cannot be read: {file['error']}. It is flagged.")
                yield dg.MaterializeResult(
                    asset_key=key, metadata=self.table(node), data_version=dg.DataVersion(step.content)
                )
            else:
                yield dg.MaterializeResult(
                    asset_key=key, metadata={"note": "Not built: nothing in the project uses it."}
                )
        for node in checks(self.graph):
            if check_key(node) in context.selected_asset_check_keys and node.code.stem in self._check_results:
                yield dg.AssetCheckResult(**self.check(node))

    def warehouse(self) -> dict[str, Any]:
        """Where it is, and how many subjects have each status."""
        warehouse = self.build.project.warehouse
        statuses = rows(
            self.connection, "select domain, status, count(*) as subjects from qc.subjects group by all order by all"
        )
        metadata: dict[str, Any] = {
            "path": dg.MetadataValue.path(warehouse.database),
            "dagster/row_count": sum(step.row_count or 0 for step in self.steps.values()),
            "tables_rebuilt": len(self.build.built),
            "statuses": dg.MetadataValue.md(markdown_table(statuses) if statuses else "There are no subjects."),
        }
        return metadata if self.is_brief else metadata | {"build": build_id(warehouse.last_publication())}

    def table(self, node: Node) -> dict[str, Any]:
        """Row count, columns and column lineage, and for an input table its files."""
        step = self.steps[node.name]
        metadata: dict[str, Any] = {"build_seconds": step.seconds}
        if step.row_count is not None or not self.is_brief:
            metadata["dagster/row_count"] = step.row_count or len(self.connection.sql(f"from {node.name}"))
        if _holds_files(node):
            metadata["files"] = len(self.connection.sql(f"select distinct path from {node.name}"))
        if unreadable := self._unreadable(node):
            metadata["unreadable_files"] = dg.MetadataValue.md(markdown_table(unreadable))
        if self.is_brief:
            return metadata
        lineage = {
            column: [dg.TableColumnDep(asset_key(table), name) for table, name in sources if self._is_asset(table)]
            for column, sources in column_lineage(node, self._columns, self.build.project.warehouse.cache).items()
        }
        metadata["dagster/column_schema"] = dg.TableSchema.from_name_type_dict(self._columns[node.name])
        return metadata | ({"dagster/column_lineage": dg.TableColumnLineage(lineage)} if lineage else {})

    def check(self, node: Node) -> dict[str, Any]:
        """The arguments of the check's result, with its first findings."""
        key = check_key(node)
        result, findings = self._check_results[key.name], self._findings[key.name]
        metadata = {
            "findings": result["finding_count"],
            "subjects": result["subject_count"],
            "explained": result["explained_count"],
        }
        if findings:
            metadata["first_findings"] = dg.MetadataValue.md(markdown_table(findings))
            metadata["query"] = f"select * from qc.findings where check_name = '{key.name}'"
        return {
            "asset_key": key.asset_key,
            "check_name": key.name,
            "passed": result["passed"],
            "severity": dg.AssetCheckSeverity[result["severity"].upper()],
            "description": findings[0]["message"] if findings else None,
            "metadata": metadata,
        }

    @cached_property
    def _check_results(self) -> dict[str, Row]:
        return {row["check_name"]: row for row in rows(self.connection, "from qc.check_results")}

    @cached_property
    def _columns(self) -> dict[str, Columns]:
        columns = defaultdict[str, Columns](dict)
        for row in rows(self.connection, "from duckdb_columns() order by column_index"):
            columns[f"{row['schema_name']}.{row['table_name']}"][row["column_name"]] = row["data_type"]
        return columns

    @cached_property
    def _findings(self) -> dict[str, list[Row]]:
        first = (
            "select check_name, subject, message, expected, found, source_path as source, page, "
            "nullif(path, source_path) as file, line from qc.findings where explanation is null and not is_confirmed "
            "qualify row_number() over (partition by check_name order by subject, message) <= ? order by all"
        )
        findings = defaultdict(list)
        for row in rows(self.connection, first, [_SHOWN_ROWS]):
            findings[row.pop("check_name")].append(row)
        return findings

    def _unreadable(self, node: Node) -> list[Row]:
        query = f"select path, error from {node.name} where error is not null order by all limit {_SHOWN_ROWS}"
        return rows(self.connection, query) if _holds_files(node) else []

    def _is_asset(self, table: str) -> bool:
        return self.graph[table].kind != "check"


def _holds_files(node: Node) -> bool:
    return node.kind == "loader" and node.domain != "qc"


def markdown_table(records: Sequence[Row]) -> str:
    """Text from documents stays text: every mark that Markdown could act on is escaped."""
    names = [name for name in records[0] if any(record[name] is not None for record in records)]
    lines = [names, ["---"] * len(names), *([_escaped(record[name]) for name in names] for record in records)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _escaped(value: object) -> str:
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(str("" if value is None else value).split()))
