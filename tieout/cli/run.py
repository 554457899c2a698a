"""Load, check, repair and publish."""

import re
from functools import partial

import click

from tieout.cli.cycles import announce_cost, print_plan, reporting_cycles
from tieout.cli.summary import print_summary
from tieout.cli.terminal import id_part, open_runner, project_option, showing_progress
from tieout.engine.errors import TieoutError
from tieout.engine.runner.repair import RepairRun, Scope
from tieout.engine.store.ledger import warn_if_ignored

missing_inputs_option = click.option(
    "--allow-missing-inputs", is_flag=True, help="Publish although an input folder that had files now has none."
)


@click.command()
@project_option
@click.option("--no-repair", is_flag=True, help="Use the ledger's readings, and add none.")
@click.option("--approve-pages", is_flag=True, help="Let repairs take other source pages than those listed.")
@click.option("--reextract", is_flag=True, help="Have the first LLM read everything afresh. Better readings stay.")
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
    runner = open_runner(folder, allow_missing_inputs)
    project = runner.project
    known = [domain.name for domain in project.domains]
    if unknown := [name for name in domains if name not in known]:
        raise TieoutError(f"There is no domain {unknown[0]}. Choose from {', '.join(known)}.")
    if reextract and (no_repair or not project.settings.models):
        raise TieoutError("--reextract needs one of [[models]] in tieout.toml, and cannot go with --no-repair.")
    patterns = [f"(?i)^finance/({'|'.join(map(re.escape, tickers))})_"] if tickers else []
    patterns += [f"^finance/.*/({'|'.join(statements)})$"] if statements else []
    repair_run = RepairRun(approve_pages=approve_pages, scope=Scope(domains, tuple(patterns)), reextract=reextract)
    if dry_run:
        print_plan(runner, repair_run)
        return
    with showing_progress():
        if no_repair:
            runner.build()
        last = (
            None
            if no_repair
            else runner.repair(repair_run, reporting_cycles(project, repair_run), partial(announce_cost, project))
        )
        warn_if_ignored(project.ledger)
    print_summary(project, repair_run, last)
