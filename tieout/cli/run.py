"""`tieout run`."""

import re
from typing import TYPE_CHECKING

import click

from tieout.cli.terminal import id_part, open_project, project_option, showing_progress
from tieout.engine.errors import TieoutError

if TYPE_CHECKING:
    from tieout.engine.project.project import Project
    from tieout.engine.runner.repair import Campaign, Done, Plan

missing_inputs_option = click.option(
    "--allow-missing-inputs", is_flag=True, help="Publish although an input folder that had files now has none."
)


@click.command()
@project_option
@click.option("--no-repair", is_flag=True, help="Use the ledger's readings, and add none.")
@click.option("--approve-pages", is_flag=True, help="Let repairs take other source pages than those listed.")
@click.option("--reextract", is_flag=True, help="Have the first model read everything afresh. Better readings stay.")
@click.option("--dry-run", is_flag=True, help="Print the triage and the planned actions, and change nothing.")
@click.option("--domain", "domains", multiple=True, help="Repair and report on this domain only. May be repeated.")
@click.option("--ticker", "tickers", type=id_part, multiple=True, help="The same for one company's statements.")
@click.option(
    "--statement",
    "statements",
    multiple=True,
    type=click.Choice(["pl", "bs", "cf"], case_sensitive=False),
    help="The same for one kind of financial statement.",
)
@missing_inputs_option
def run(
    folder: str,
    no_repair: bool,
    approve_pages: bool,
    reextract: bool,
    dry_run: bool,
    domains: tuple[str, ...],
    tickers: tuple[str, ...],
    statements: tuple[str, ...],
    allow_missing_inputs: bool,
) -> None:
    """Load, check, repair and publish.

    Exits 0 when it completed, whatever it flagged.
    """
    from tieout.cli.cycles import print_plan
    from tieout.cli.summary import print_summary
    from tieout.engine.runner.repair import Campaign, Scope
    from tieout.engine.store.ledger import warn_if_ignored

    project = open_project(folder)
    known = [domain.name for domain in project.domains]
    if unknown := [name for name in domains if name not in known]:
        raise TieoutError(f"There is no domain {unknown[0]}. Choose from {', '.join(known)}.")
    if reextract and (no_repair or not project.settings.models):
        raise TieoutError("--reextract needs one of [[models]] in tieout.toml, and cannot go with --no-repair.")
    patterns = [f"(?i)^finance/({'|'.join(map(re.escape, tickers))})_"] if tickers else []
    patterns += [f"^finance/.*/({'|'.join(statements)})$"] if statements else []
    campaign = Campaign(approve_pages=approve_pages, scope=Scope(domains, tuple(patterns)), reextract=reextract)
    if dry_run:
        print_plan(project, campaign, allow_missing_inputs)
        return
    with showing_progress():
        last = bring_up_to_date(project, allow_missing_inputs, None if no_repair else campaign)
        warn_if_ignored(project.ledger)
    print_summary(project, campaign, last)


def bring_up_to_date(
    project: "Project", allow_missing_inputs: bool = False, campaign: "Campaign | None" = None
) -> "Plan | None":
    """Build, and repair if there is a campaign. Dagster is imported only to repair."""
    from tieout.cli.cycles import reporting_cycles
    from tieout.engine.runner.build import build
    from tieout.engine.runner.repair import run_loop

    def rebuild() -> None:
        build(project, allow_missing_inputs=allow_missing_inputs)

    def repair(campaign: "Campaign", step: "Plan") -> "Done":
        from tieout.assets.runner import run_repair_job

        return run_repair_job(project, campaign, step)

    if campaign:
        return run_loop(project, campaign, rebuild=reporting_cycles(project, campaign, rebuild), repair=repair)
    rebuild()
    return None
