"""`tieout ui` with the real web server and daemon."""

import json
import socket
import subprocess
import sys
import time
import urllib.request

import dagster as dg
import psutil
import pytest
from sql.documents.pages import form, pdf
from support import copy_sample

pytestmark = pytest.mark.slow


def wait_for(condition, server, log):
    deadline = time.monotonic() + 420
    while not condition():
        assert server.poll() is None and time.monotonic() < deadline, log.read_text()
        time.sleep(1)


def skip_reasons(port):
    query = """{ repositoriesOrError { ... on RepositoryConnection { nodes { sensors {
        sensorState { ticks(limit: 1) { skipReason } } } } } } }"""
    request = urllib.request.Request(
        f"http://127.0.0.1:{port}/graphql", json.dumps({"query": query}).encode(), {"Content-Type": "application/json"}
    )
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=30) as reply:
            return reply.read().decode()
    except OSError:
        return ""


def serve_until_settled(project, tmp_path, then=None):
    """`then` changes the project, and gives the condition to wait for after that."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    log = tmp_path / "ui.log"
    as_a_background_job = ["sh", "-c", 'trap "" INT; exec "$@"', "sh"]
    command = [
        *as_a_background_job,
        sys.executable,
        "-m",
        "tieout",
        "ui",
        "--project",
        project.root,
        "--port",
        str(port),
    ]
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output, cwd=tmp_path) as server:
        try:
            wait_for(lambda: "no attempt is left" in skip_reasons(port), server, log)
            if then:
                wait_for(then(), server, log)
        finally:
            children = psutil.Process(server.pid).children(recursive=True) if server.poll() is None else []
            server.terminate()
            _, left = psutil.wait_procs(children, timeout=60)
            for child in left:
                child.kill()
    assert not left


def test_a_document_that_is_dropped_in_is_checked_repaired_and_exported(project, tmp_path):
    copy_sample(project, "ubx")
    exported = project.root / "warehouse/exports/documents/bills/json/a.json"

    def drop():
        project.write("data/documents/bills/a.json", {"total": 21.5})
        project.write("data/documents/bills/a.pdf", pdf(form(("Total", "12.50"))))
        return exported.is_file

    serve_until_settled(project, tmp_path, drop)
    assert json.loads(exported.read_text()) == {"total": 12.5}
    assert project.query("select delivered_status, status from qc.subjects where domain = 'documents'") == [
        {"delivered_status": "flagged", "status": "repaired"}
    ]


def test_a_failed_check_leads_to_a_repair_and_a_passing_check(project, tmp_path):
    serve_until_settled(copy_sample(project, "ubx"), tmp_path)
    with dg.DagsterInstance.from_config(str(project.root / "warehouse/dagster")) as instance:
        runs = instance.get_runs(ascending=True)
        assert [(run.job_name, run.is_success) for run in runs] == [
            ("tieout_build", True),
            ("tieout_repair", True),
            ("tieout_build", True),
        ]
        history = {}
        for run in runs:
            for entry in instance.all_logs(run.run_id, of_type=dg.DagsterEventType.ASSET_CHECK_EVALUATION):
                result = entry.dagster_event.event_specific_data
                history.setdefault(result.check_name, []).append(result.passed)
    assert history["ubx_page_differs"] == [False, True]
    assert history["ubx_message_invented"] == [False, False]
    assert project.column("select message from ubx.definitions where status = 'flagged'") == ["UBX-NAV-WHALE"]
