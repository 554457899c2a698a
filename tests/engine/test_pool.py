import os
import subprocess
import sys
import time
from contextlib import closing

import pytest

from tieout.engine.work.pool import Lost, Pool, WorkerOptions


@pytest.fixture
def pool():
    with closing(Pool(2, WorkerOptions(60))) as pool:
        yield pool


def test_a_worker_stays_warm_through_an_exception_and_a_print(pool):
    worker = pool.call(os.getpid)
    with pytest.raises(ValueError, match="invalid literal"):
        pool.call(int, "x")
    assert pool.call(os.write, 1, b"noise") == 5
    assert pool.call(os.getpid) == worker != os.getpid()


def test_a_crash_costs_one_call(pool):
    assert pool.call(sys.exit, 3) == Lost("it crashed the process that read it (exit code 3)")
    assert pool.call(abs, -1) == 1


def test_a_caller_that_stops_early_does_not_wait_for_the_rest(pool):
    results, started = pool.map(time.sleep, [0, 600, 600, 600]), time.monotonic()
    assert next(results) == (0, None)
    results.close()
    assert time.monotonic() - started < 30


def test_a_script_with_no_main_guard_runs_once(tmp_path):
    (script := tmp_path / "script.py").write_text(
        "from tieout.engine.work.pool import Pool, WorkerOptions\n"
        "print(sorted(Pool(2, WorkerOptions(60)).map(abs, [-1, -2])))\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("[(-2, 2), (-1, 1)]\n", "")
