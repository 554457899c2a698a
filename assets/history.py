"""The project's Dagster instance, which the UI and the command line share."""

import json
import re
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import dagster as dg

from tieout.engine.files import write_whole
from tieout.engine.store.warehouse import Warehouse

UNFINISHED = [dg.DagsterRunStatus[name] for name in ("QUEUED", "NOT_STARTED", "STARTING", "STARTED", "CANCELING")]
STARTED_BY = "tieout/started_by"
"""The tag of a run that a command carries out in its own process."""


@contextmanager
def dagster_home(warehouse: Warehouse) -> Iterator[Path]:
    """Dagster puts its home in SQLite URLs unescaped, so a path that a URL would alter is reached by a link."""
    home = warehouse.dagster_home
    settings = {
        "telemetry": {"enabled": False},
        "nux": {"enabled": False},
        "concurrency": {"runs": {"max_concurrent_runs": 1}},
        "run_coordinator": _part("dagster", "QueuedRunCoordinator", dequeue_interval_seconds=1),
        "event_log_storage": _part("tieout.assets.event_log", "EventLog", base_dir=str(home / "history")),
        "compute_logs": _part("dagster._core.storage.noop_compute_log_manager", "NoOpComputeLogManager"),
    }
    write_whole(home / "dagster.yaml", json.dumps(settings, indent=2, ensure_ascii=False).encode())
    with ExitStack() as stack:
        if re.search(r"%[0-9A-Fa-f]{2}", str(home)):
            link = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tieout-")), "dagster")
            link.symlink_to(home, target_is_directory=True)
            home = link
        yield home


def close_abandoned_runs(instance: dg.DagsterInstance, of_commands: bool) -> None:
    """A run that was killed with its command, or with the last server, would look busy for ever."""
    for run in instance.get_runs(dg.RunsFilter(statuses=UNFINISHED)):
        if (STARTED_BY in run.tags) == of_commands:
            instance.report_run_failed(run, "Its process stopped during this run.")


def _part(module: str, name: str, **config: object) -> dict[str, object]:
    return {"module": module, "class": name, "config": config}
