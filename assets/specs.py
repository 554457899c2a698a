"""The SQL graph as Dagster sees it: an asset per table, and an asset check per check."""

import warnings
from collections.abc import Sequence
from pathlib import Path

import dagster as dg

from tieout.engine.graph.nodes import Graph, Node

BUILD_JOB, REPAIR_JOB = "tieout_build", "tieout_repair"
LEDGER = dg.AssetKey("ledger")
WAREHOUSE = dg.AssetKey("warehouse")

_KINDS = {"loader": "python", "ledger": "python", "settings": "python", "seed": "csv", "export": "file"}


def asset_key(table: str) -> dg.AssetKey:
    """`ubx.fields` is `ubx/fields`."""
    return dg.AssetKey(table.split("."))


def link_to(code: Path) -> dict[str, dg.CodeReferencesMetadataValue]:
    """Metadata that the UI shows as a link to the file."""
    with warnings.catch_warnings(action="ignore", category=dg.BetaWarning):
        reference = dg.LocalFileCodeReference(file_path=str(code), line_number=1, label=code.name)
        return {"dagster/code_references": dg.CodeReferencesMetadataValue(code_references=[reference])}


def tables(graph: Graph) -> list[Node]:
    """The nodes that are assets."""
    return [node for node in graph.values() if node.kind != "check"]


def checks(graph: Graph) -> list[Node]:
    """The nodes that are asset checks."""
    return [node for node in graph.values() if node.kind == "check"]


def asset_specs(graph: Graph, nodes: Sequence[Node]) -> dict[str, dg.AssetSpec]:
    """These tables by name, and the published `warehouse`, which comes after them all."""
    specs = {
        node.name: dg.AssetSpec(
            asset_key(node.name),
            deps=[LEDGER] if node.kind == "ledger" else sorted(map(asset_key, _upstream(node, graph))),
            description=node.description + (f"\n\n```sql\n{node.sql}\n```" if node.reads and node.sql else ""),
            group_name=node.domain,
            kinds={_KINDS.get(node.kind, "sql"), "duckdb"},
            metadata={"dagster/table_name": node.name, **link_to(node.code)},
            skippable=True,
        )
        for node in nodes
    }
    read = {dependency.asset_key for spec in specs.values() for dependency in spec.deps}
    published = dg.AssetSpec(
        WAREHOUSE,
        deps=[spec.key for spec in specs.values() if spec.key not in read],
        description="The published DuckDB file and exports. Every run rebuilds all stale tables, then swaps it.",
        group_name="qc",
        kinds={"duckdb"},
        metadata=link_to(Path(__file__).with_name("steps.py")),
        skippable=True,
    )
    return specs | {"warehouse": published}


def check_key(node: Node) -> dg.AssetCheckKey:
    """A check is shown on the table that its `on:` header names, or else on the findings."""
    return dg.AssetCheckKey(asset_key(node.header.get("on", "qc.findings")), node.code.stem)


def check_specs(graph: Graph) -> list[dg.AssetCheckSpec]:
    """None blocks: findings never stop publication."""
    return [
        dg.AssetCheckSpec(key.name, asset=key.asset_key, description=node.description, metadata=link_to(node.code))
        for node in checks(graph)
        for key in [check_key(node)]
    ]


def _upstream(node: Node, graph: Graph) -> set[str]:
    """A check is no asset, so a table that gathers findings depends on what the checks read."""
    found = set()
    for name in node.reads:
        found |= _upstream(graph[name], graph) if graph[name].kind == "check" else {name}
    return found
