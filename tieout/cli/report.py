"""Write an HTML report that shows each finding on its page."""

import click

from tieout.cli.terminal import open_runner, plain, project_option, showing_progress
from tieout.web.report import write_report


@click.command()
@project_option
@click.option("--open", "launch", is_flag=True, help="Open the report in the browser.")
def report(folder: str, launch: bool) -> None:
    """Write an HTML report that shows each finding on its page.

    It checks first if anything has changed, with no repair and no spend. The report works offline.
    """
    runner = open_runner(folder)
    with showing_progress(), runner.project.warehouse.lock():
        runner.build()
        path = write_report(runner.project)
    click.echo(plain(path))
    if launch:
        click.launch(path.as_uri())
