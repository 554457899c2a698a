"""Re-extraction assets. They append to the ledger, an external asset, so the graph has no cycle."""

import inspect
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import dagster as dg
from pydantic import Field

from tieout.assets.build_resource import OpenBuild, PrivateBuild, logged_to
from tieout.assets.specs import LEDGER, asset_key, link_to
from tieout.engine.project.project import Project
from tieout.engine.runner.repair import Campaign, Scope, attempt, plan
from tieout.engine.store.ledger import new_id, warn_if_ignored


class RepairConfig(dg.Config):
    """Options of one cycle."""

    campaign: str = ""
    """The campaign whose budget it uses. A run that a person starts has a new one."""
    run: str = ""
    """Given by `tieout run`, whose cycles are one run."""
    approve_pages: bool = False
    reextract: bool = False
    domains: list[str] = Field(default=[])
    subject_patterns: list[str] = Field(default=[])
    """Regular expressions, all of which a subject's id must match."""


def repair_config(campaign: Campaign) -> dict[str, Any]:
    """The run config that continues a campaign."""
    config = {
        "campaign": campaign.id,
        "run": campaign.run,
        "approve_pages": campaign.approve_pages,
        "reextract": campaign.reextract,
        "domains": list(campaign.scope.domains),
        "subject_patterns": list(campaign.scope.patterns),
    }
    return {"ops": {"repair_subjects": {"config": config}}}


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


def repair_assets(defined: Project, open_build: OpenBuild, only: Collection[dg.AssetKey] = ()) -> dg.AssetsDefinition:
    """One asset per domain and action, or `only` those. A run of them is one cycle."""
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
        campaign = Campaign(
            config.campaign or new_id(), config.approve_pages, scope, config.reextract, config.run or new_id()
        )
        with logged_to(context):
            build = tieout_duckdb.shared(open_build)
            build.publish()  # another run may have added to the ledger since this one was asked for
            project = build.project
            step = plan(project, campaign)
            keys = sorted(context.selected_asset_keys)
            tasks = [task for task in step.tasks if repair_key(task.domain, task.action) in keys]
            done = attempt(project, campaign, step.cycle, tasks)
            if not config.run:  # the command warns once, at its end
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
