"""A real scheduler and two worker processes, on loopback."""

import os
import signal
import threading
import time

import pytest
from toy import toy_project

distributed = pytest.importorskip("distributed")

NUMBERS = {f"n{number:02}": number for number in range(24)} | {"bad": "x", "crash": "crash"}
RESULTS = "select subject, status, reason from qc.subjects"


def test_a_cluster_gives_the_same_results_even_when_a_worker_is_killed(tmp_path, monkeypatch):
    local = toy_project(tmp_path / "local", NUMBERS, isolated=True)
    local.check()
    reads = tmp_path / "reads"
    monkeypatch.setenv("TOY_READS", str(reads))
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**options) as cluster, distributed.Client(cluster) as client:
        victim = next(iter(client.run(os.getpid).values()))

        def kill_once_reading_starts():
            while not reads.exists():
                time.sleep(0.01)
            os.kill(victim, signal.SIGKILL)

        threading.Thread(target=kill_once_reading_starts, daemon=True).start()
        spread = toy_project(tmp_path / "spread", NUMBERS, isolated=True)
        spread.write("tieout.toml", f"[reading]\nscheduler = '{cluster.scheduler_address}'")
        spread.check()
        assert victim not in client.run(os.getpid, on_error="ignore").values()
        assert cluster.scheduler.n_tasks > 1
    assert spread.query(RESULTS) == local.query(RESULTS)
