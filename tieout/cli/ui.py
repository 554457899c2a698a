"""`tieout ui`."""

import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from tieout.cli.terminal import open_project, project_option
from tieout.engine.errors import TieoutError

_HOST = "127.0.0.1"
_INSTANCE = """\
telemetry:
  enabled: false
nux:
  enabled: false
concurrency:
  runs:
    max_concurrent_runs: 1
run_coordinator:
  module: dagster
  class: QueuedRunCoordinator
  config:
    dequeue_interval_seconds: 1
"""


@click.command()
@project_option
@click.option("--port", type=click.IntRange(1, 65535), default=3000, show_default=True)
def ui(folder: str, port: int) -> None:
    """Serve the Dagster UI on loopback, with the sensors on."""
    from filelock import FileLock, Timeout

    from tieout.engine.graph.nodes import load_graph
    from tieout.engine.runner.build import project_sql

    project = open_project(folder)
    load_graph(project, project_sql(project))
    _require_free(port)
    home = project.warehouse.folder / "dagster"
    home.mkdir(parents=True, exist_ok=True)
    if not (home / "dagster.yaml").exists():
        (home / "dagster.yaml").write_text(_INSTANCE)
    environment = os.environ | {"TIEOUT_PROJECT": str(project.root)}
    environment.setdefault("PYTHONWARNINGS", "ignore")
    command = [sys.executable, "-m", "dagster", "dev", "-m", "tieout.assets.definitions", "-h", _HOST, "-p", str(port)]
    try:
        with FileLock(home / ".lock", blocking=False), (home / "ui.log").open("w") as log:
            link = _for_dagster(home)
            environment["DAGSTER_HOME"] = str(link)
            _close_abandoned_runs(link)
            click.echo(f"The UI is starting at http://{_HOST}:{port}. Ctrl-C stops it. Its log is {log.name}.")
            # A shell starts background jobs with SIGINT ignored, and Dagster would then ignore SIGTERM too.
            signal.signal(signal.SIGINT, signal.default_int_handler)
            with subprocess.Popen(command, env=environment, cwd=home, stdout=log, stderr=log) as server:
                for number in (signal.SIGINT, signal.SIGTERM):
                    signal.signal(number, lambda *_: server.terminate())
    except Timeout:
        raise TieoutError("`tieout ui` is already running for this project.") from None
    if server.returncode > 0:
        raise TieoutError(f"Dagster stopped with exit code {server.returncode}. See {log.name}.")


def _for_dagster(home: Path) -> Path:
    """Dagster puts its home in SQLite URLs unescaped, so a path that a URL would alter is reached by a link."""
    if not re.search(r"%[0-9A-Fa-f]{2}", str(home)):
        return home
    link = Path(tempfile.mkdtemp(prefix="tieout-"), "dagster")  # it stays, since a run may outlive the server
    link.symlink_to(home, target_is_directory=True)
    return link


def _require_free(port: int) -> None:
    try:
        socket.create_server((_HOST, port)).close()
    except OSError as error:
        raise TieoutError(
            f"Port {port} cannot be used ({os.strerror(error.errno or 0)}). Choose another with --port."
        ) from None


def _close_abandoned_runs(home: Path) -> None:
    """A run that was killed with the last server would look busy to the sensors for ever."""
    import dagster as dg

    from tieout.assets.sensors import UNFINISHED

    with dg.DagsterInstance.from_config(str(home)) as instance:
        for run in instance.get_runs(dg.RunsFilter(statuses=UNFINISHED)):
            instance.report_run_failed(run, "The server stopped during this run.")
