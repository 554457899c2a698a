"""What becomes of a decision when another follows it, or when it is cut short."""

import os

import pytest
from sql.finance.planting import Planted, change
from sql.finance.test_decisions import SALES, right, subject, two_faults
from support import CHECKOUT

from tieout.engine.errors import TieoutError
from tieout.engine.project.domain import Correction
from tieout.engine.store.ledger import read_ledger
from tieout.review.decisions import correct, decide
from tieout.review.rules import findings_to_rule_on, rule_on_findings, withdraw

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    planted = Planted(tmp_path_factory.mktemp("later"))
    for ticker in ("TURN", "MEND", "AGAIN", "OUT", "KILL", "TORN"):
        planted.plant(ticker, "pl", change(SALES.canonical, 500))
    for ticker in ("TWO", "HALF"):
        planted.plant(ticker, "pl", two_faults)
    planted.project.check()
    project = planted.project.open()

    def rule(ticker, ruling):
        decide(project, [subject(ticker)], ruling, "Seen", findings_to_rule_on(project, subject(ticker), ruling))

    rule("TURN", "accept")
    rule("MEND", "reject")
    rule("HALF", "accept")
    rule("OUT", "accept")
    decide(project, [subject("OUT")], "exclude", "A draft")
    correct(project, subject("AGAIN"), Correction("1", "2024", "7"), "A guess")
    for ticker in ("MEND", "TWO", "HALF"):
        correct(project, subject(ticker), right(ticker, 1, 1), "Read by eye")
    planted.project.check()
    rule("TURN", "reject")
    correct(project, subject("AGAIN"), right("AGAIN", 1, 1), "Read by eye")
    correct(project, subject("TWO"), right("TWO", 2, 2), "Read by eye")
    planted.project.check()
    return planted


def decisions(planted, ticker):
    return planted.project.query("from qc.decisions where subject = ?", subject(ticker))


@pytest.mark.parametrize(
    ("ticker", "first", "status"),
    [
        ("TURN", "replaced", "flagged"),
        ("MEND", "replaced", "repaired"),
        ("HALF", "replaced", "flagged"),
        ("OUT", "replaced", "flagged"),
        ("AGAIN", "replaced", "repaired"),
        ("TWO", "standing", "repaired"),
    ],
)
def test_the_state_of_the_earlier_decision(planted, ticker, first, status):
    assert [row["state"] for row in decisions(planted, ticker)] == [first, "standing"]
    for view in ("qc.subjects", "finance.statements"):
        assert planted.project.column(f"select status from {view} where subject = ?", subject(ticker)) == [status]


def test_a_correction_that_a_later_one_contains_cannot_be_withdrawn_first(planted):
    first, second = decisions(planted, "TWO")
    with pytest.raises(TieoutError, match=f"First withdraw {second['decision_id']}"):
        withdraw(planted.project.open(), first["decision_id"], "A slip")


def test_a_correction_is_written_whole_or_not_at_all(planted, monkeypatch):
    project = planted.project.open()
    before, seen = len(read_ledger(project.ledger)), []
    monkeypatch.setattr(os, "fsync", lambda _: seen.append(len(read_ledger(project.ledger))))
    correct(project, subject("KILL"), right("KILL", 1, 1), "Read by eye")
    assert set(seen) == {before} and len(read_ledger(project.ledger)) == before + 2


def test_a_correction_whose_reading_is_missing_does_not_stand(planted):
    decide(planted.project.open(), [subject("TORN")], "correct", "Read by eye", target="never-written")
    planted.project.check()
    assert [row["state"] for row in decisions(planted, "TORN")] == ["lapsed"]


def test_an_excluded_statement_cannot_be_accepted(planted):
    project = planted.project.open()
    shown = findings_to_rule_on(project, subject("OUT"), "accept")
    with pytest.raises(TieoutError, match="is excluded"):
        rule_on_findings(project, subject("OUT"), "accept", "Anyway", shown)
    decide(project, [subject("OUT")], "accept", "Anyway", shown)
    planted.project.check()
    assert planted.project.column("select status from finance.statements where ticker = 'OUT'") == ["flagged"]


def test_an_exclusion_holds_for_a_statement_of_the_filing_that_is_extracted_later(project):
    name = "extracted_{}/DEMO_annual_2024_consolidated.md"
    for statement in ("pl", "bs"):
        path = f"data/finance/{name.format(statement)}"
        project.write(path, (CHECKOUT / path).read_bytes())
        project.check()
        if statement == "pl":
            decide(project.open(), [subject("DEMO")], "exclude", "A draft")
    assert project.column("select status from finance.statements") == ["flagged", "flagged"]
