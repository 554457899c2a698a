"""Serve the checks to an assistant, over MCP."""

import click

from tieout.cli.terminal import open_project, project_option


@click.command()
@project_option
def mcp(folder: str) -> None:
    """Serve the checks to an assistant, over MCP on standard input and output."""
    from tieout.mcp import create_server

    create_server(open_project(folder).root).run()
