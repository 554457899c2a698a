"""Re-extraction assets. They append to the ledger, an external asset, so the graph has no cycle."""

import inspect
from collections.abc import Collection, Iterator
from pathlib import Path

import dagster as dg
from pydantic import Field

from tieout.assets.build_resource import OpenBuild, PrivateBuild, logged_to
from tieout.assets.specs import LEDGER, asset_key, link_to
from tieout.engine.project.project import Project
from tieout.engine.runner.repair import RepairRun, Scope, attempt, plan
from tieout.engine.store.ledger import new_id, warn_if_ignored


class RepairConfig(dg.Config):
    """Options of one cycle."""

    continues: str = ""
    """The repair run whose cycles and spend it counts towards. One that a person starts has its own."""
    approve_pages: bool = False
    reextract: bool = False
    domains: list[str] = Field(default=[])
    subject_patterns: list[str] = Field(default=[])
    """Regular expressions, all of which a subject's id must match."""


def repair_key(domain: str, action: str) -> dg.AssetKey:
    """The asset that carries out a triage action."""
    return dg.AssetKey([domain, "repair", action])


def ledger_asset(project: Project) -> dg.AssetSpec:
    """Where attempts and decisions are kept."""
    return dg.AssetSpec(
        LEDGER,
        description="Attempts and decisions, as append-only JSON lines. The repair assets add to it.",
        group_name="qc",
        kinds={"file"},
        metadata={"path": dg.MetadataValue.path(project.ledger)},
    )


def repair_assets(
    defined: Project, open_build: OpenBuild, only: Collection[dg.AssetKey] = (), of_command: RepairRun | None = None
) -> dg.AssetsDefinition:
    """One asset per domain and action, or `only` those. Materializing them is one cycle."""
    specs = [
        dg.AssetSpec(
            repair_key(domain.name, action),
            deps=[asset_key("qc.triage"), asset_key("qc.pending_attempts")],
            description=inspect.getdoc(repair),
            group_name=domain.name,
            kinds={"python"},
            metadata=link_to(Path(inspect.getfile(repair))),
            skippable=True,
        )
        for domain in defined.domains
        for action, repair in domain.actions.items()
        if not only or repair_key(domain.name, action) in only
    ]

    @dg.multi_asset(name="repair_subjects", specs=specs, can_subset=True)
    def repair_subjects(
        context: dg.AssetExecutionContext, config: RepairConfig, tieout_duckdb: PrivateBuild
    ) -> Iterator[dg.MaterializeResult[None]]:
        scope = Scope(tuple(config.domains), tuple(config.subject_patterns))
        run = of_command or RepairRun(config.continues or new_id(), config.approve_pages, scope, config.reextract)
        with logged_to(context):
            build = tieout_duckdb.shared(open_build)
            build.publish()  # another run may have added to the ledger since this one was asked for
            project = build.project
            step = plan(project, run)
            keys = sorted(context.selected_asset_keys)
            tasks = [task for task in step.tasks if repair_key(task.domain, task.action) in keys]
            done = attempt(project, run, step.cycle, tasks)
            if not of_command:  # the command warns once, at its end
                warn_if_ignored(project.ledger)
        tieout_duckdb.release()
        for key in keys:
            metadata: dict[str, int | str] = {
                "dagster/row_count": sum(repair_key(task.domain, task.action) == key for task in tasks),
                "cycle": step.cycle,
                "attempts_in_cycle": done.attempt_count,
                "stopped_by": done.stopped_by or step.stopped_by or "",
            }
            yield dg.MaterializeResult(asset_key=key, metadata=metadata)

    return repair_subjects
