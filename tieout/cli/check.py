"""Load and check, with no repair and no spend."""

import sys
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path

import click

from tieout.alerts.baseline import mark_known, read_baseline, write_baseline
from tieout.alerts.formats import FORMATS, seen_from_here, verdict
from tieout.alerts.results import Results
from tieout.cli.run import missing_inputs_option
from tieout.cli.summary import print_summary
from tieout.cli.terminal import open_runner, plain, project_option, showing_progress


@click.command()
@project_option
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "junit", "github"]),
    default="text",
    show_default=True,
    help="What standard output holds.",
)
@click.option(
    "--fail-on",
    type=click.Choice(["error", "warn"]),
    default="error",
    show_default=True,
    help="The lowest severity that exits 1.",
)
@click.option("--baseline", type=click.Path(dir_okay=False, path_type=Path), help="Known findings, which fail nothing.")
@click.option("--write-baseline", "writes", is_flag=True, help="Write today's findings to the --baseline file.")
@missing_inputs_option
def check(
    folder: str, form: str, fail_on: str, baseline: Path | None, writes: bool, allow_missing_inputs: bool
) -> None:
    """Load and check, with no repair and no spend.

    Exits 1 on a finding that is not explained, confirmed or in the baseline, and 2 if it could not run.
    """
    if writes and not baseline:
        raise click.UsageError("--write-baseline needs --baseline FILE.")
    runner = open_runner(folder, allow_missing_inputs)
    project = runner.project
    known = read_baseline(baseline) if baseline and not writes else None
    with redirect_stdout(sys.stderr), showing_progress():
        runner.build()
    results = replace(Results.of(project), fail_on=fail_on)
    if baseline and writes:
        write_baseline(baseline, results.findings)
        known = read_baseline(baseline)
        click.echo(plain(f"Wrote {baseline}."), err=True)
    if known:
        results = replace(results, findings=mark_known(results.findings, known))
        if gone := known.total() - sum(finding.in_baseline for finding in results.findings):
            click.echo(f"No longer found: {gone:,} of the baseline. --write-baseline drops them.", err=True)
    if form == "text":
        print_summary(project)
        click.echo()
    elif form != "github":
        click.echo(verdict(results), err=True)
    click.echo(FORMATS[form](seen_from_here(project, results)))
    if results.failures:
        raise SystemExit(1)
