"""`tieout run` and `tieout check`."""

from typing import TYPE_CHECKING

import click

from tieout.cli.terminal import open_project, project_option, showing_progress

if TYPE_CHECKING:
    from tieout.engine.loop import Campaign, Plan
    from tieout.engine.project import Project

missing_inputs_option = click.option(
    "--allow-missing-inputs", is_flag=True, help="Publish although an input folder that had files now has none."
)


@click.command()
@project_option
@click.option("--no-repair", is_flag=True, help="Use the ledger's readings, and add none.")
@click.option("--approve-pages", is_flag=True, help="Let repairs take other source pages than those listed.")
@missing_inputs_option
def run(folder: str, no_repair: bool, approve_pages: bool, allow_missing_inputs: bool) -> None:
    """Load, check, repair and publish.

    Exits 0 when it completed, whatever it flagged.
    """
    from tieout.cli.summary import print_summary
    from tieout.engine.loop import Campaign

    project, campaign = open_project(folder), Campaign(approve_pages=approve_pages)
    with showing_progress():
        last = bring_up_to_date(project, allow_missing_inputs, None if no_repair else campaign)
    print_summary(project, campaign, last)


@click.command()
@project_option
@missing_inputs_option
def check(folder: str, allow_missing_inputs: bool) -> None:
    """Load and check, with no repair and no spend.

    Exits 1 if anything is flagged, and 2 if it could not run.
    """
    from tieout.cli.summary import print_summary

    project = open_project(folder)
    with showing_progress():
        bring_up_to_date(project, allow_missing_inputs)
    print_summary(project)
    if project.query("from qc.subjects where status = 'flagged' limit 1"):
        raise SystemExit(1)


def bring_up_to_date(
    project: "Project", allow_missing_inputs: bool = False, campaign: "Campaign | None" = None
) -> "Plan | None":
    """Build, and repair if there is a campaign. Dagster is imported only when there is work for it."""
    from tieout.engine.build import is_current
    from tieout.engine.loop import plan, run_loop

    with project.warehouse.lock():
        if is_current(project):
            step = plan(project, campaign) if campaign else None
            if not step or not step.tasks:
                return step

        from tieout.assets.runner import Runner

        runner = Runner(project, allow_missing_inputs)
        if campaign:
            return run_loop(project, campaign, rebuild=runner.build, repair=runner.repair)
        runner.build()
        return None
