"""Serve the Dagster UI on loopback, with the sensors on."""

import os
import signal
import subprocess
import sys

import click

from tieout.cli.terminal import LOOPBACK, listen, open_project, project_option
from tieout.engine.errors import TieoutError


@click.command()
@project_option
@click.option("--port", type=click.IntRange(1, 65535), default=3000, show_default=True)
def ui(folder: str, port: int) -> None:
    """Serve the Dagster UI on loopback, with the sensors on."""
    import dagster as dg
    from filelock import FileLock, Timeout

    from tieout.assets.history import close_abandoned_runs, dagster_home
    from tieout.engine.graph.nodes import load_graph
    from tieout.engine.runner.state import project_sql

    project = open_project(folder)
    load_graph(project, project_sql(project))
    listen(port).close()
    home = project.warehouse.dagster_home
    home.mkdir(parents=True, exist_ok=True)
    environment = os.environ | {"TIEOUT_PROJECT": str(project.root)}
    environment.setdefault("PYTHONWARNINGS", "ignore")
    command = [
        sys.executable,
        "-m",
        "dagster",
        "dev",
        "-m",
        "tieout.assets.definitions",
        "-h",
        LOOPBACK,
        "-p",
        str(port),
    ]
    try:
        with (
            FileLock(home / ".lock", blocking=False),
            (home / "ui.log").open("w") as log,
            dagster_home(project.warehouse) as link,
        ):
            environment["DAGSTER_HOME"] = str(link)
            with dg.DagsterInstance.from_config(str(link)) as instance:
                close_abandoned_runs(instance, of_commands=False)
            click.echo(f"The UI is starting at http://{LOOPBACK}:{port}. Ctrl-C stops it. Its log is {log.name}.")
            # A shell starts background jobs with SIGINT ignored, and Dagster would then ignore SIGTERM too.
            signal.signal(signal.SIGINT, signal.default_int_handler)
            with subprocess.Popen(command, env=environment, cwd=home, stdout=log, stderr=log) as server:
                for number in (signal.SIGINT, signal.SIGTERM):
                    signal.signal(number, lambda *_: server.terminate())
    except Timeout:
        raise TieoutError("`tieout ui` is already running for this project.") from None
    if server.returncode > 0:
        raise TieoutError(f"Dagster stopped with exit code {server.returncode}. See {log.name}.")
