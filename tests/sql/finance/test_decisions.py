"""A person's acceptances, exclusions and corrections, each under a ticker of its own."""

import pytest
from made_up_accounts import extraction_files, filings
from sql.finance.planting import Planted, annual, change, setting

from tieout.engine.errors import TieoutError
from tieout.engine.project.domain import Correction
from tieout.review.decisions import correct, decide
from tieout.review.rules import findings_to_rule_on

SALES, COSTS = annual("ANY", "pl")["pl"].lines[:2]


def subject(ticker):
    return f"finance/{ticker}_Annual_2024/consolidated/pl"


def two_faults(table):
    table.lines[0].figures[0] += 500
    table.lines[1].figures[1] -= 700


def right(ticker, row, column):
    line = annual(ticker, "pl")["pl"].lines[row - 1]
    return Correction(line.label.upper(), str(column), line.texts[column - 1])


def plant_year(planted, ticker):
    """The annual report has no page, and is a thousand times too large."""
    for filing in filings(ticker):
        filing.tables = [filing["pl"]]
        if filing.period_key.startswith("annual"):
            filing["pl"].unit_type = "millions"
        planted.write(extraction_files(filing))


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    planted = Planted(tmp_path_factory.mktemp("decisions"))
    slip = change(SALES.canonical, 500)
    for ticker in ("ACCEPT", "PART", "LAPSE", "RIGHT", "WRONG", "UNDO"):
        planted.plant(ticker, "pl", slip)
    for ticker in ("BLIND", "SUMS"):
        planted.plant(ticker, "pl", slip, source=None)
    planted.plant("TWO", "pl", two_faults)
    planted.plant("UNIT", "pl", setting(unit_type="millions"))
    for ticker in ("JUMP", "OUT", "RESCALE"):
        plant_year(planted, ticker)
    planted.project.check()
    project = planted.project.open()
    for ticker in ("ACCEPT", "PART", "LAPSE", "BLIND", "JUMP"):
        shown = findings_to_rule_on(project, subject(ticker))
        decide(project, [subject(ticker)], "accept", "An erratum", shown[:1] if ticker == "PART" else shown)
    decide(project, [subject("OUT")], "exclude", "A draft")
    for ticker in ("RIGHT", "SUMS", "TWO"):
        correct(project, subject(ticker), right(ticker, 1, 1), "Read by eye")
    undone = correct(project, subject("UNDO"), right("UNDO", 1, 1), "Read by eye")
    decide(project, [subject("UNDO")], "withdraw", "Too hasty", target=undone)
    correct(project, subject("WRONG"), Correction("1", "1", "7"), "A guess")
    for ticker in ("UNIT", "RESCALE"):
        correct(project, subject(ticker), Correction(unit="thousands"), "The caption says so")
    planted.plant("LAPSE", "pl", change(SALES.canonical, 501))
    planted.project.check()
    correct(project, subject("TWO"), right("TWO", 2, 2), "Read by eye")
    planted.project.check()
    return planted


@pytest.mark.parametrize(
    ("ticker", "status"),
    [
        *[(ticker, "accepted") for ticker in ("ACCEPT", "BLIND", "JUMP")],
        *[(ticker, "flagged") for ticker in ("PART", "LAPSE", "OUT", "WRONG", "UNDO")],
        *[(ticker, "repaired") for ticker in ("RIGHT", "TWO", "UNIT")],
        *[(ticker, "consistent") for ticker in ("SUMS", "RESCALE")],
    ],
)
def test_status_queue_and_export_agree(planted, ticker, status):
    column = planted.project.column
    for view in ("qc.subjects", "finance.statements"):
        assert column(f"select status from {view} where subject = ?", subject(ticker)) == [status]
    is_queued = bool(column("from qc.triage where subject = ?", subject(ticker)))
    assert is_queued == (status == "flagged" and ticker != "OUT")
    exported = [path for path in planted.project.root.rglob(f"{ticker}_annual_*.md") if "exports" in path.parts]
    assert bool(exported) == (status != "flagged")


def test_an_acceptance_reaches_only_the_cells_that_its_findings_name(planted):
    assert planted.cells("ACCEPT", "accepted") == {(SALES.canonical, 1)}
    assert not planted.cells("ACCEPT", "flagged")
    assert planted.fact("ACCEPT", SALES.canonical)["value"] == SALES.figures[0] + 500
    trusted = planted.cells("BLIND", "accepted", "verified", "repaired")
    assert (SALES.canonical, 1) in trusted
    assert {column for _, column in trusted} == {1}
    assert not planted.cells("PART", "accepted")


def test_an_accepted_statement_is_in_the_series_but_vouches_for_no_other(planted):
    column = planted.project.column
    assert "accepted" in column("select status from finance.wide_pl where ticker = 'ACCEPT'")
    assert column("select distinct is_sound from finance.dated_columns where ticker = 'ACCEPT'") == [False]


def test_an_excluded_statement_has_one_finding_and_no_part_in_the_series(planted):
    column = planted.project.column
    assert column("select message from qc.findings where subject = ?", subject("OUT")) == [
        "Its filing was excluded: A draft."
    ]
    assert column("select distinct status from finance.facts where subject = ?", subject("OUT")) == ["flagged"]
    assert not column("from finance.figures where subject = ?", subject("OUT"))
    assert not column("from finance.triage where subject = ?", subject("OUT"))
    quarters = "select distinct quarter from finance.quarters where ticker = ? and fiscal_year = 2024 order by 1"
    assert len(column(quarters, "OUT")) == 3
    assert len(column(quarters, "RESCALE")) == 4


def test_a_corrected_unit_changes_the_amounts(planted):
    assert planted.fact("UNIT", SALES.canonical)["amount"] == SALES.figures[0] * 1000


@pytest.mark.parametrize(
    ("correction", "error"),
    [
        (Correction("Whales", "1", "5"), f"names no row(.|\n)*2: {COSTS.label}"),
        (Correction("1", "Jun", "5"), "names 2 columns(.|\n)*1: 12M Jun 2024"),
        (Correction("1", None, "5"), "--column is missing"),
        (Correction("1", "2024", "five"), "not a figure"),
        (Correction(unit="heaps"), "not a unit.*thousands"),
    ],
)
def test_a_bad_correction_lists_the_choices(planted, correction, error):
    with pytest.raises(TieoutError, match=error):
        correct(planted.project.open(), subject("PART"), correction, "A slip")
