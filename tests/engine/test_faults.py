"""Kills, a full disk and other accidents, in real processes."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from random import Random

import psutil
import pytest
from support import CHECKOUT, copy_sample, make_project, snapshot
from toy import toy_project

from tieout.engine.store.ledger import read_ledger

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")]

SUBJECTS = "select subject, status from qc.subjects"


def start(project, domains="toy.toy_project(root, {}, True).domains", before="pass", **options):
    """`tieout run`, with only the project's own domain, so that it spends its time on the work."""
    script = (
        "import sys, pathlib, support, toy, tieout.assets, tieout.cli\n"
        f"root = pathlib.Path(sys.argv[1]); found = {domains}; tieout.assets.domains = lambda: found\n"
        f"{before}\n"
        "tieout.cli.main(['run', '--project', sys.argv[1]])"
    )
    environment = os.environ | {"PYTHONPATH": str(CHECKOUT / "tests")}
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    return psutil.Popen(
        [sys.executable, "-c", script, project.root], env=environment, cwd=project.root, **pipes, **options
    )


@pytest.fixture
def toy(tmp_path):
    toy = toy_project(tmp_path / "toy", {"even": 2, "odd": 3}, isolated=True)
    toy.check()
    return toy


@pytest.mark.slow
def test_a_kill_at_any_moment_of_a_repairing_run_loses_nothing(tmp_path):
    ubx = "support.make_project(root, 'ubx').domains"
    checked, calm = (copy_sample(make_project(tmp_path / name, "ubx"), "ubx") for name in ("checked", "calm"))
    checked.check()
    shutil.copytree(checked.root, calm.root, dirs_exist_ok=True)
    started = time.monotonic()
    assert start(calm, ubx).wait() == 0
    seconds, random = time.monotonic() - started, Random(1)
    old, new = checked.query(SUBJECTS), calm.query(SUBJECTS)
    assert old != new

    for number in range(20):
        project = make_project(shutil.copytree(checked.root, tmp_path / str(number)), "ubx")
        run = start(project, ubx)
        time.sleep(random.uniform(0.35, 1) * seconds)  # the first third goes on imports
        run.kill()
        run.communicate()
        assert project.query(SUBJECTS) in (old, new)
        recorded = read_ledger(project.open().ledger)
        project.run()
        assert read_ledger(project.open().ledger)[: len(recorded)] == recorded
        assert project.query(SUBJECTS) == new and len(project.query("from qc.attempts")) == 6
        assert snapshot(project.root / "warehouse/exports") == snapshot(calm.root / "warehouse/exports")


@pytest.mark.parametrize(("sent", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_run_leaves_the_warehouse_and_no_worker(toy, tmp_path, monkeypatch, sent, code):
    before, reads = toy.query(SUBJECTS), tmp_path / "reads"
    monkeypatch.setenv("TOY_READS", str(reads))
    toy.write("data/toy/hang.txt", "hang")
    run = start(toy, before="import signal; signal.signal(signal.SIGINT, signal.default_int_handler)")
    while not reads.exists():
        assert run.poll() is None
        time.sleep(0.05)
    workers = run.children(recursive=True)
    run.send_signal(sent)
    assert "Traceback" not in run.communicate(timeout=120)[1]
    assert run.returncode == code
    _, left = psutil.wait_procs(workers, timeout=5)
    assert [worker for worker in left if worker.status() != psutil.STATUS_ZOMBIE] == []
    assert toy.query(SUBJECTS) == before


def test_a_disk_that_fills_is_a_clear_error_and_the_next_run_completes(toy):
    before = toy.query(SUBJECTS)
    toy.write("data/toy/even.txt", "4")
    run = start(toy, before="import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))")
    said = run.communicate()[1]
    assert run.returncode == 2 and re.search("could not be built|cannot be written", said) and "Traceback" not in said
    assert toy.query(SUBJECTS) == before
    toy.run()
    assert toy.column("select status from qc.subjects") == ["verified", "repaired"]


@pytest.mark.parametrize("folder", ["warehouse", "data"])
def test_a_read_only_folder_is_a_clear_error(toy, folder):
    toy.write("data/toy/even.txt", "4")
    # Root writes anywhere until it gives up that capability.
    if os.geteuid() == 0 and not shutil.which("setpriv"):
        pytest.skip("as root, this needs setpriv")
    drop = "os.environ.get('DROPPED') or os.execvpe('setpriv', ['setpriv', '--bounding-set=-dac_override', "
    drop += "'--inh-caps=-dac_override', *sys.orig_argv], os.environ | {'DROPPED': '1'})"
    (toy.root / folder).chmod(0o555)
    run = start(toy, before=f"import os; {drop}" if os.geteuid() == 0 else "pass")
    said = run.communicate()[1]
    (toy.root / folder).chmod(0o755)
    assert run.returncode == 2 and "Permission denied" in said and "Traceback" not in said
    assert toy.column("select status from qc.subjects") == ["verified", "flagged"]


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_ledgers_from_two_branches_merge(toy):
    def git(*arguments):
        subprocess.run(
            ["git", "-c", "user.name=t", "-c", "user.email=t@example.com", *arguments], cwd=toy.root, check=True
        )

    git("init", "-qb", "base")
    git("add", "data")
    git("commit", "-qm", "Inputs")
    for branch in ("left", "right"):
        git("checkout", "-qb", branch, "base")
        toy.run()
        git("add", "data")
        git("commit", "-qm", branch)
    git("merge", "-q", "--no-edit", "left")
    toy.run()
    assert len(toy.query("from qc.attempts")) == 2
    assert toy.column("select status from qc.subjects") == ["verified", "repaired"]


def test_a_file_past_the_size_limit_is_refused_unread(toy):
    with toy.write("data/toy/huge.txt", "").open("wb") as file:
        file.truncate(50_000_000_000)
    toy.check()
    assert (
        "more than reading.max_file_mb (250)"
        in toy.column("select reason from qc.subjects where subject like 'file:%'")[0]
    )
