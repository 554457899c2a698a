import csv
import json
import re
import subprocess
import sys

import pytest
from support import copy_sample, make_project, snapshot, tieout


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    project = copy_sample(make_project(tmp_path_factory.mktemp("cli") / "my project"), "ubx")
    project.first_run = tieout(project, "run")
    return project


def test_run_ends_with_a_summary_and_exits_0_whatever_it_flagged(sample):
    assert (sample.first_run.returncode, "Traceback" in sample.first_run.stderr) == (0, False)
    for said in ("verified", "as delivered", "Repaired 6", "UBX-NAV-WHALE", "Next: tieout"):
        assert said in sample.first_run.stdout


def test_a_second_run_changes_nothing(sample):
    before = snapshot(sample.root)
    assert tieout(sample, "run").returncode == 0
    assert snapshot(sample.root) == before


def test_check_exits_1_on_a_finding_and_replays_without_dagster(sample):
    argv = [sys.executable, "-X", "importtime", "-m", "tieout", "check", "--project", sample.root]
    done = subprocess.run(argv, capture_output=True, text=True)
    assert done.returncode == 1
    assert "dagster" not in done.stderr and "pymupdf" not in done.stderr


def test_check_exits_0_when_nothing_is_flagged_and_2_when_it_cannot_run(project):
    done = tieout(project, "check")
    assert done.returncode == 0 and "data/ubx/manuals" in done.stdout
    project.write("custom/models/broken.sql", "select\n  nothing")
    done = tieout(project, "check")
    assert done.returncode == 2 and "broken.sql:2" in done.stderr and "Traceback" not in done.stderr


def test_a_folder_that_is_no_project_or_has_no_warehouse_says_so(project):
    assert "Run `tieout run` first" in tieout(project, "sql", "select 1").stderr
    (project.root / "data").rmdir()
    done = tieout(project, "run")
    assert done.returncode == 2 and "not a tieout project" in done.stderr


def test_two_runs_at_once_both_finish_while_the_warehouse_is_open(project):
    copy_sample(project, "ubx").check()
    argv = [sys.executable, "-m", "tieout", "run", "--project", project.root]
    with project.open().warehouse.read():
        runs = [subprocess.Popen(argv, stdout=subprocess.DEVNULL) for _ in range(2)]
        assert [run.wait() for run in runs] == [0, 0]
    attempts = project.column("select subject from qc.attempts")
    assert len(attempts) == len(set(attempts)) == 6


def test_sql_formats(sample):
    query = (
        "select date '2024-03-31' as day, 1200.50::decimal(28, 6) as amount, sum(-3) as n, '=1+1' as text, null as x"
    )
    assert json.loads(tieout(sample, "sql", "--format", "json", query).stdout) == [
        {"day": "2024-03-31", "amount": 1200.5, "n": -3, "text": "=1+1", "x": None}
    ]
    assert (
        tieout(sample, "sql", "--format", "csv", query).stdout == "day,amount,n,text,x\n2024-03-31,1200.5,-3,'=1+1,\n"
    )
    assert tieout(sample, "sql", "select chr(27) || '[2J' as text").stdout.splitlines()[-1] == r"\x1b[2J"
    assert tieout(sample, "sql", "--format", "json", "select 1 where false").stdout == "[]\n"


@pytest.mark.parametrize(
    "query", ["delete from qc.subjects", "drop table qc.subjects; select 1", "copy (select 1) to '{}'; select 1"]
)
def test_sql_cannot_change_the_warehouse(sample, query):
    database = sample.open().warehouse.database
    before = database.read_bytes()
    assert tieout(sample, "sql", query.format(database)).returncode == 2
    assert database.read_bytes() == before


def test_each_cycle_says_what_it_fixed_and_left(sample):
    assert re.search(r"Cycle 1: 96.0% pass\. Fixed 6 \(.*\)\. Left 1 \(1 invented message\)", sample.first_run.stderr)


@pytest.mark.slow
def test_a_dry_run_prints_the_plan_and_changes_nothing(project):
    before = snapshot(copy_sample(project, "ubx").root)
    done = tieout(project, "run", "--dry-run")
    assert done.stdout.count("by reader") == 6 and done.stdout.count("for a person") == 1
    assert snapshot(project.root) == before


def test_a_run_narrowed_to_nothing_says_so(sample):
    assert "Choose from" in tieout(sample, "run", "--domain", "ubz").stderr
    assert "No subject matches" in tieout(sample, "run", "--ticker", "NONE").stderr


def test_a_deleted_export_is_written_again_although_no_input_changed(sample):
    export = next(sample.root.glob("warehouse/exports/**/*.json"))
    export.unlink()
    assert tieout(sample, "run").returncode == 0 and export.is_file()


def test_sql_prints_no_python_objects(sample):
    query = r"""select map {'a': 1.50::decimal(9, 4)} as m, [{'d': date '2024-03-31', 'x': null}] as l,
        map {2.50: [true]} as k, 'a\x00'::blob as b"""
    expected = {"m": {"a": 1.5}, "l": [{"d": "2024-03-31", "x": None}], "k": {"2.5": [True]}, "b": r"a\x00"}
    cells = [json.dumps(expected[name], separators=(",", ":")) for name in "mlk"] + [expected["b"]]
    printed = {style: tieout(sample, "sql", "--format", style, query).stdout for style in ("json", "csv", "table")}
    assert json.loads(printed["json"]) == [expected]
    assert list(csv.reader(printed["csv"].splitlines()))[1] == cells
    assert printed["table"].splitlines()[-1].split() == cells
