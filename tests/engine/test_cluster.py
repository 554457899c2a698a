"""A real scheduler and two worker processes, on loopback."""

import os
import signal
import threading
import time

import pymupdf
import pytest
from sql.documents.pages import form, pdf
from support import make_project
from toy import toy_project

from tieout.ingest.pages import ocr

distributed = pytest.importorskip("distributed")

NUMBERS = {f"n{number:02}": number for number in range(24)} | {"bad": "x", "crash": "crash"}
CLUSTER = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
RESULTS = "select subject, status, reason from qc.subjects"


def test_a_cluster_gives_the_same_results_even_when_a_worker_is_killed(tmp_path, monkeypatch):
    local = toy_project(tmp_path / "local", NUMBERS, isolated=True)
    local.check()
    reads = tmp_path / "reads"
    monkeypatch.setenv("TOY_READS", str(reads))
    with distributed.LocalCluster(**CLUSTER) as cluster, distributed.Client(cluster) as client:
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


@pytest.mark.slow
@pytest.mark.skipif(not ocr.is_installed(), reason="needs the ocr extra")
def test_a_cluster_reads_documents_and_scans_with_the_same_results(tmp_path, monkeypatch):
    monkeypatch.delenv("TIEOUT_CACHE", raising=False)
    page = pdf(form(("Tax", "3.51"), ("Total", "62.00")))
    scan = pymupdf.open(stream=page)[0].get_pixmap(dpi=220, clip=(0, 40, 330, 130)).tobytes("png")
    local, spread = (make_project(tmp_path / name, "documents") for name in ("local", "spread"))
    for project in (local, spread):
        for name, content in (("text.pdf", page), ("scan.png", scan)):
            project.write(f"data/documents/c/{name}", content)
            project.write(f"data/documents/c/{name[:4]}.json", {"tax": 3.51, "total": 26})
    local.check()
    with distributed.LocalCluster(**CLUSTER) as cluster:
        spread.write("tieout.toml", f"[reading]\nscheduler = '{cluster.scheduler_address}'")
        spread.check()
        assert cluster.scheduler.n_tasks >= 2
    values = "select document, pointer, status, reason, box from documents.values order by all"
    assert spread.query(values) == local.query(values)
    assert [row["status"] for row in spread.query(values)] == ["verified", "flagged"] * 2
