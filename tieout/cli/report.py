"""`tieout report`."""

import click

from tieout.cli.terminal import open_project, plain, project_option, showing_progress


@click.command()
@project_option
@click.option("--open", "launch", is_flag=True, help="Open the report in the browser.")
def report(folder: str, launch: bool) -> None:
    """Write an HTML report that shows each finding on its page.

    It checks first if anything has changed, with no repair and no spend. The report works offline.
    """
    from tieout.cli.run import bring_up_to_date
    from tieout.report import write_report

    project = open_project(folder)
    with showing_progress(), project.warehouse.lock():
        bring_up_to_date(project)
        path = write_report(project)
    click.echo(plain(path))
    if launch:
        click.launch(path.as_uri())
