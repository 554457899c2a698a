"""The command line."""

import click

from tieout.cli.terminal import Commands
from tieout.engine.memory import collect_rarely, spare_address_space


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tieout")
def main() -> None:
    """Tie what language models extracted to its source, repair it, or flag it with the reason."""
    collect_rarely()
    spare_address_space()
