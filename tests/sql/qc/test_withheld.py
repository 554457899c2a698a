"""What a project's own check flags is withheld from every view and export, and from all that is derived from it."""

import asyncio
import json

import dagster as dg
import pytest
from sql.ubx.cases import TIDE, deliver
from support import copy_sample, make_project, snapshot

from tieout import execute_fix, triage_failure, validate_vds_metadata
from tieout.alerts.results import Results
from tieout.assets.project import project_definitions
from tieout.review.decisions import decide
from tieout.review.rules import findings_to_rule_on

STATEMENT = "finance/DEMO_Annual_2024/consolidated/pl"
ANNUAL_REVENUE = f"""
    select distinct subject, 'Revenue is off.' as message from finance.facts
    where subject = '{STATEMENT}' and status <> 'flagged' and exists (from finance.quarters where quarter = 4)"""
TIDES = """
    select subject, 'No tides.' as message from ubx.definitions
    where message in (select message from ubx.messages where message like '%TIDE')
        and exists (from exports.ubx_messages) and exists (from qc.findings)"""
NEWEST_ANCHOR = "select subject, 'Old.' as message from ubx.definitions where subject like '%1.30%ANCHOR'"


def sample(folder, domain, **checks):
    project = copy_sample(make_project(folder, domain), domain)
    project.run()
    before = exports(project)
    for name, text in checks.items():
        project.write(f"custom/checks/{name}.sql", text)
    project.check()
    return project, before


def exports(project):
    return {
        path.as_posix(): data.decode("latin-1") for path, data in snapshot(project.open().warehouse.exports).items()
    }


def rule(project, subject, ruling):
    decide(project.open(), [subject], ruling, "I looked", findings_to_rule_on(project.open(), subject))
    project.check()


def statuses(project, subject, *views):
    return {
        status for view in views for status in project.column(f"select status from {view} where subject = ?", subject)
    }


def test_a_statement_is_withheld_until_it_is_accepted(tmp_path):
    project, before = sample(tmp_path, "finance", revenue=ANNUAL_REVENUE)
    project.write("custom/models/periods.sql", "from finance.wide_pl where filing = 'DEMO_Annual_2024'")
    fourth = "from finance.quarters where statement = 'pl' and fiscal_year = 2024 and quarter = 4"
    file = "finance/extracted_pl/DEMO_annual_2024_consolidated.md"
    assert file in before and project.column("select action from qc.triage where subject = ?", STATEMENT) == [
        "flag_review"
    ]
    assert not project.query("from qc.pending_attempts")
    assert STATEMENT in {finding.subject for finding in Results.of(project.open()).failures}

    rule(project, STATEMENT, "reject")
    assert statuses(project, STATEMENT, "qc.subjects", "finance.statements", "finance.facts") == {"flagged"}
    assert not project.query("from finance.line_items where subject = ? and amount is not null", STATEMENT)
    assert not project.query(fourth) and not project.query("from custom.periods")
    files = exports(project)
    assert file not in files and "annual_2024" not in files["finance/json_pl/DEMO.json"]
    assert "Annual_2024" not in files["finance/quarterly_pl/DEMO.json"]
    assert "Revenue is off." in files["finance/step6_qc_pl.json"]
    assert STATEMENT not in {finding.subject for finding in Results.of(project.open()).failures}
    assert triage_failure(STATEMENT, project=project.root)["action"] == "flag_review"
    assert not execute_fix(STATEMENT, project=project.root)

    rule(project, STATEMENT, "accept")
    assert statuses(project, STATEMENT, "qc.subjects", "finance.statements") == {"accepted"}
    assert set(project.column("select status from custom.periods")) == {"accepted"}
    assert project.query(fourth) and exports(project)[file] == before[file]


@pytest.mark.slow
def test_a_warning_withholds_nothing_and_only_what_a_check_reads_is_built_twice(tmp_path):
    check = "-- severity: warn\nselect subject, 'Look.' as message from finance.statements"
    project, before = sample(tmp_path, "finance", look=check)
    assert exports(project) == before
    twins = project.column("select name from meta.steps where name like 'builtin%' order by all")
    assert twins == [
        "builtin_finance.statements",
        "builtin_qc.custom_findings",
        "builtin_qc.placed_custom_findings",
        *(f"builtin_qc_finance.{name}" for name in ("custom_errors", "custom_findings", "statuses")),
    ]


@pytest.mark.slow
def test_a_definition_has_no_part_in_a_canonical_message(tmp_path):
    project, before = sample(tmp_path, "ubx", tides=TIDES, anchor=NEWEST_ANCHOR)
    files = exports(project)
    assert "ubx/NAV-TIDE-v0.json" in before.keys() - files.keys() and "NAV-TIDE" not in files["ubx/ubx_messages.json"]
    assert not project.query("from ubx.messages where message like '%TIDE'")
    assert "No tides." in files["ubx/discrepancy_report.json"]
    [anchor] = [json.loads(text) for name, text in files.items() if name.startswith("ubx/CFG-ANCHOR")]
    assert not [manual for manual in anchor["consensus"]["sources"] if "1.30" in manual]
    assert not project.query(
        "select subject, status from ubx.definitions except select subject, status from qc.subjects"
    )
    assert not project.query("from qc.pending_attempts")
    graph = project_definitions(project.open()).resolve_asset_graph()
    assert dg.AssetKey(["builtin_ubx", "messages"]) in graph.toposorted_asset_keys


@pytest.mark.parametrize(
    ("check", "status"),
    [
        ("select subject, 'No.' as message from seismic.verdicts where verdict = 'PASS'", "flagged"),
        ("select subject, 'No.' as message from seismic.surveys", "unverified"),
    ],
)
def test_no_claim_passes_while_it_or_its_survey_is_withheld(tmp_path, check, status):
    project, _ = sample(tmp_path, "seismic")
    passing = project.column("select subject from seismic.verdicts where verdict = 'PASS'")
    project.write("custom/checks/no.sql", check)
    project.check()
    assert passing and not project.query("from seismic.verdicts where verdict = 'PASS'")
    assert set(project.column("select status from qc.subjects where list_contains(?, subject)", passing)) == {status}
    assert project.query("from seismic.verdicts where verdict = 'FAIL'")
    answer = asyncio.run(validate_vds_metadata("wombat_flats", {"dt": "4 ms"}, project=project.root))
    assert ("withheld" in answer.get("error", "")) == (status == "unverified")
    if status == "unverified":
        assert "seismic/survey/wombat_flats" in project.column("select subject from qc.triage where not autonomous")


@pytest.mark.parametrize(("withheld", "status"), [("a", "consistent"), ("[abcd]", "unverified")])
def test_a_withheld_definition_makes_no_other_consistent(tmp_path, withheld, status):
    project = make_project(tmp_path, "ubx")
    for manual in "abcde":
        deliver(project, manual, TIDE)
    check = f"select subject, 'No.' as message from ubx.definitions where manual similar to '{withheld}'"
    project.write("custom/checks/no.sql", check)
    project.check()
    assert statuses(project, "ubx/e/UBX-NAV-TIDE", "qc.subjects", "ubx.definitions") == {status}
    assert project.column("select status from ubx.messages") == [status]
