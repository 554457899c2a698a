"""What the Dagster UI shows about a published table or check."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import dagster as dg

from tieout.assets.specs import asset_key, check_key
from tieout.engine.graph.lineage import Columns, column_lineage
from tieout.engine.graph.nodes import Graph, Node
from tieout.engine.project.project import Project
from tieout.engine.store.warehouse import Row, rows

_SHOWN_FINDINGS = 20


class Published:
    """One look at the published warehouse."""

    def __init__(self, project: Project, graph: Graph) -> None:
        self.graph, self.cache = graph, project.warehouse.cache
        self.columns: dict[str, Columns] = defaultdict(dict)
        self.findings: dict[str, list[Row]] = defaultdict(list)
        with project.warehouse.read() as connection:
            self.steps = {row["name"]: row for row in rows(connection, "from meta.steps")}
            for name, step in self.steps.items():
                if step["row_count"] is None:  # a view, which the build does not count
                    [(step["row_count"],)] = connection.execute(f"select count(*) from {name}").fetchall()
            self.results = {row["check_name"]: row for row in rows(connection, "from qc.check_results")}
            for row in rows(connection, "from duckdb_columns() order by column_index"):
                self.columns[f"{row['schema_name']}.{row['table_name']}"][row["column_name"]] = row["data_type"]
            first = (
                "select check_name, subject, message, expected, found, source_path as source, page, "
                "nullif(path, source_path) as file, line from qc.findings "
                "where explanation is null and not is_confirmed "
                "qualify row_number() over (partition by check_name order by subject, message) <= ? order by all"
            )
            for row in rows(connection, first, [_SHOWN_FINDINGS]):
                self.findings[row.pop("check_name")].append(row)

    def table(self, node: Node) -> dict[str, Any]:
        """Row count, columns and column lineage."""
        step = self.steps[node.name]
        lineage = {
            column: [dg.TableColumnDep(asset_key(table), name) for table, name in sources if self._is_asset(table)]
            for column, sources in column_lineage(node, self.columns, self.cache).items()
        }
        metadata = {
            "dagster/row_count": step["row_count"],
            "dagster/column_schema": dg.TableSchema.from_name_type_dict(self.columns[node.name]),
            "build_seconds": step["seconds"],
        }
        return metadata | ({"dagster/column_lineage": dg.TableColumnLineage(lineage)} if lineage else {})

    def check(self, node: Node) -> dict[str, Any]:
        """The arguments of the check's result, with its first findings."""
        key = check_key(node)
        result, findings = self.results[key.name], self.findings[key.name]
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

    def _is_asset(self, table: str) -> bool:
        return self.graph[table].kind != "check"


def markdown_table(records: Sequence[Row]) -> str:
    """Text from documents stays text: every mark that Markdown could act on is escaped."""
    names = [name for name in records[0] if any(record[name] is not None for record in records)]
    lines = [names, ["---"] * len(names), *([_escaped(record[name]) for name in names] for record in records)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _escaped(value: object) -> str:
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(str("" if value is None else value).split()))
