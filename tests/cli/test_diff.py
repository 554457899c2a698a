"""`tieout diff`, and the previous warehouse that it reads."""

import json
import shutil
from dataclasses import replace

import duckdb
import pytest
from click.testing import CliRunner
from llm_server import Said, serving
from made_up_accounts import extraction_files, filings
from report_pdf import pdf_files
from sql.finance.test_llms import answer, write
from sql.ubx.cases import TIDE, deliver, numbered, publish, with_row
from sql.ubx.test_llms import reply, wanted
from support import Scratch, copy_sample, make_project
from toy import toy_project

from tieout.assets.runner import Runner
from tieout.cli import main
from tieout.diff import compare_warehouses

pytestmark = pytest.mark.slow

SAME, MISREAD, REFUSED, LATE = (numbered(TIDE, number) for number in range(11, 15))


def diff(project, *options):
    return CliRunner().invoke(main, ["diff", "--project", str(project.root), *map(str, options)])


def as_json(project, *options):
    result = diff(project, "--format", "json", *options)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def previous_after(toy, number, build):
    toy.write("data/toy/a.txt", str(number))
    build()
    if (previous := toy.open().warehouse.previous).exists():
        with duckdb.connect(previous, read_only=True) as connection:
            return connection.execute("select value from toy.numbers").fetchone()[0]
    return None


def test_a_command_is_one_run_however_often_it_publishes(tmp_path):
    toy = toy_project(tmp_path, {})
    first, second = Runner(toy.open()), Runner(toy.open())
    steps = [(2, first), (4, first), (6, second), (8, second)]
    assert [previous_after(toy, number, runner.build) for number, runner in steps] == [None, None, 4, 4]


def test_under_the_sensors_a_run_starts_with_a_change_of_inputs(tmp_path):
    toy = toy_project(tmp_path, {})
    assert [previous_after(toy, number, toy.run) for number in (1, 5, 7)] == [None, 2, 6]


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("sample"))
    for domain in ("finance", "seismic", "ubx"):
        copy_sample(project, domain)
    project.check()
    return project


def edited(sample, tmp_path, sql):
    """A project whose previous run is the sample's, and whose results differ from it by `sql`."""
    project = Scratch(tmp_path)
    warehouse = project.open().warehouse
    warehouse.folder.mkdir()
    for file in (warehouse.database, warehouse.previous):
        shutil.copyfile(sample.open().warehouse.database, file)
    with duckdb.connect(warehouse.database) as connection:
        connection.execute(sql)
    return project


CELL = "subject like '%2023-09-30%pl' and canonical = 'revenue_net' and column_number = 1"
FIELD = "subject like '%1.20%TIDE' and name = 'height'"
STORED_FIELDS = "create table ubx.f as from ubx.fields; drop view ubx.fields; alter table ubx.f rename to fields"
CLAIM = "subject = 'seismic/assistant/{}'".format


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        (f"update finance.facts set amount = amount + 1 where {CELL}", [("value", "changed", True)]),
        (f"update finance.facts set status = 'consistent' where {CELL}", [("value", "changed", True)]),
        (f"delete from finance.facts where {CELL}", [("value", "lost", True)]),
        (f"insert into finance.facts from finance.facts where {CELL}", [("value", "new", False)]),
        ("update finance.facts set status = if(status = 'verified', 'repaired', status), label = upper(label)", []),
        (f"{STORED_FIELDS}; update ubx.fields set unit = '\x1b[2J' where {FIELD}", [("value", "changed", True)]),
        (f"update seismic.verdicts set actual_value = '1' where {CLAIM('crs')}", [("value", "changed", True)]),
        (f"update seismic.verdicts set actual_value = '1' where {CLAIM('datum')}", [("value", "changed", False)]),
        (f"delete from qc.subjects where {CLAIM('datum')}", [("subject", "lost", False), ("value", "lost", False)]),
        (f"update qc.subjects set status = 'accepted' where {CLAIM('crs')}", [("subject", "changed", False)]),
        (
            f"update qc.subjects set status = 'flagged' where {CLAIM('vessel')}",
            [("subject", "changed", True), ("value", "changed", True)],
        ),
    ],
)
def test_each_kind_of_change(sample, tmp_path, sql, expected):
    project = edited(sample, tmp_path, sql)
    assert [(row["kind"], row["change"], row["is_regression"]) for row in as_json(project)["changes"]] == expected
    result = diff(project, "--fail-on", "regression")
    assert result.exit_code == any(is_regression for *_, is_regression in expected)
    assert "\x1b" not in result.output


def test_against_takes_a_project_a_folder_or_a_file(sample, tmp_path):
    project = edited(sample, tmp_path, f"delete from qc.subjects where {CLAIM('datum')}")
    for place in ("", "warehouse", "warehouse/tieout.duckdb"):
        assert diff(project, "--against", sample.root / place, "--fail-on", "change").exit_code == 1
    assert diff(sample, "--against", sample.root, "--fail-on", "change").exit_code == 0


def test_what_cannot_be_compared_is_named(sample, tmp_path):
    duckdb.connect(tmp_path / "other.duckdb").close()
    for options, cause in (
        ([], "no previous one"),
        (["--against", tmp_path / "absent"], "no warehouse or project"),
        (["--against", tmp_path / "other.duckdb"], "not a warehouse"),
        (["--against", sample.root / "data/finance/tickers100.json"], "cannot be opened"),
        (["--extractor", "nobody"], "--reextract"),
    ):
        result = diff(sample, *options)
        assert (result.exit_code, cause in result.output) == (2, True), result.output


def test_a_models_messages_against_those_in_use(tmp_path):
    project = make_project(tmp_path, "ubx")
    publish(project, "a", SAME, MISREAD, REFUSED)
    deliver(project, "a", SAME, MISREAD, REFUSED)
    answers = {SAME.name: reply(SAME), MISREAD.name: reply(with_row(MISREAD, 1, type="U4"))}
    with serving(lambda body: answers.get(wanted(body).split(",")[0], Said(ending="refused"))) as server:
        project.write("tieout.toml", server.toml(input="text"))
        project.run(reextract=True)
    publish(project, "b", LATE)
    project.check()
    result = as_json(project, "--extractor", "made-up")
    assert result["counts"] == {"agrees": 1, "differs": 1, "failed": 1, "missing": 1}
    assert result["regressions"] == 2
    shown = diff(project, "--extractor", "made-up", "--fail-on", "regression")
    assert (shown.exit_code, "height I4" in shown.output, "height U4" in shown.output) == (1, True, True)
    assert as_json(project)["counts"]["subjects"] == {"new": 1, "changed": 0, "lost": 0}


def test_a_models_statements_against_those_in_use(tmp_path):
    project, answers = make_project(tmp_path, "finance"), {}
    for ticker, slip in (("SAME", 0), ("SLIP", 7)):
        filing = filings(ticker, company=f"{ticker} Limited")[-1]
        del filing.tables[1:]
        write(project, pdf_files(filing) | extraction_files(filing))
        filing["pl"]["other_income"].figures[0] += slip
        answers[ticker] = answer(filing["pl"])
    with serving(lambda body: answers["SAME" if "SAME Limited" in body else "SLIP"]) as server:
        project.write("tieout.toml", server.toml(input="text"))
        project.run(reextract=True)
    subjects = as_json(project, "--extractor", "made-up")["subjects"]
    slipped, same = (row for row in subjects if row["subject"].endswith("/pl"))
    [value] = slipped["differences"]
    assert (same["outcome"], int(value["extractor"]) - int(value["in_use"])) == ("agrees", 7000)


def test_a_changed_scale_or_bit_range_is_a_change(tmp_path):
    project = make_project(tmp_path, "ubx")
    for message in (TIDE, with_row(with_row(TIDE, 1, scale="1e-2"), 3, bits=[replace(TIDE.rows[3].bits[0], high=1)])):
        publish(project, "A", message)
        project.check()
    changes = compare_warehouses(project.open().warehouse.previous, project.open().warehouse.database)
    assert {(row["subject"].split("/")[1], row["before"], row["after"], row["is_regression"]) for row in changes} == {
        ("A", "1e-3", "1e-2", True),
        ("A", "rising 0..0, quality 1..3", "rising 0..1", True),
        ("canonical", "1e-3", "1e-2", True),
        ("canonical", "0..0", "0..1", True),
        ("canonical", "1..3", None, True),
    }
