"""The command line. Each command imports what it needs when it runs, so that the others start quickly."""

import click

from tieout.cli.check import check
from tieout.cli.claims import claims
from tieout.cli.diff import diff
from tieout.cli.explain import explain
from tieout.cli.init import init
from tieout.cli.mcp import mcp
from tieout.cli.report import report
from tieout.cli.review import review
from tieout.cli.run import run
from tieout.cli.sql import sql
from tieout.cli.terminal import Commands
from tieout.cli.ui import ui
from tieout.engine.memory import collect_rarely, spare_address_space


@click.group(
    cls=Commands,
    commands=[init, diff, run, check, review, report, explain, sql, ui, claims, mcp],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="tieout")
def main() -> None:
    """Tie what language models extracted to its source, repair it, or flag it with the reason."""
    collect_rarely()
    spare_address_space()
