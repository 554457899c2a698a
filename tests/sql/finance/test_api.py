import subprocess
import sys

import pytest
from made_up_accounts import extraction_files, filings
from report_pdf import pdf_files
from support import make_project

import tieout
from tieout.engine.errors import TieoutError

pytestmark = pytest.mark.slow

PRINTED = {ticker: filings(ticker, seed)[-1] for seed, ticker in enumerate(["ACME", "BOLT", "COIL"])}
PRINTED["ACME"]["bs"].break_before = "share_capital"
PRINTED["ACME"].renumber()
PRINTED["BOLT"]["bs"]["inventories"].figures[0] += 900


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("api"))
    delivered = {ticker: filing.copy() for ticker, filing in PRINTED.items()}
    delivered["ACME"]["pl"]["other_income"].figures[0] *= 10
    delivered["BOLT"]["pl"].unit_type = "millions"
    delivered["COIL"]["pl"]["taxation"].figures[0] -= 700
    delivered["COIL"]["cf"].page, delivered["COIL"]["cf"].lines = 1, delivered["COIL"]["cf"].lines[:3]
    for ticker in PRINTED:
        for path, content in (pdf_files(PRINTED[ticker]) | extraction_files(delivered[ticker])).items():
            project.write(f"data/finance/{path}", content)
    return project.root


def file(root, ticker, kind):
    return root / f"data/finance/extracted_{kind}/{ticker}_annual_2024_consolidated.md"


def test_importing_the_package_loads_nothing_else():
    code = "import sys, tieout; assert not [m for m in sys.modules if m.startswith(('tieout.', 'duckdb'))]"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_verify_names_the_wrong_figure(root):
    right = PRINTED["ACME"]["pl"]["other_income"].figures[0]
    assert tieout.verify_against_source(file(root, "ACME", "pl")) == {
        "source_pages": [2],
        "extraction_matches_source": False,
        "source_has_arithmetic_error": False,
        "discrepancies": [
            {"field": "other_income", "period": "12M Jun 2024", "extracted": right * 10, "source": right, "ratio": 10}
        ],
    }


def test_verify_tells_a_misprint_from_a_misreading(root):
    answer = tieout.verify_against_source(file(root, "BOLT", "bs").relative_to(root), project=root)
    assert (answer["extraction_matches_source"], answer["source_has_arithmetic_error"]) == (True, True)


def test_verify_does_not_pass_a_wrong_unit(root):
    answer = tieout.verify_against_source(file(root, "BOLT", "pl"))
    assert not answer["extraction_matches_source"]
    assert [(found["field"], found["ratio"]) for found in answer["discrepancies"]] == [("UNIT_TYPE", 1000)]


def test_page_continuation(root, monkeypatch):
    monkeypatch.chdir(root / "data")
    assert tieout.check_page_continuation("ACME", "ACME_Annual_2024", 3) == {
        "has_continuation": True,
        "continuation_page": 4,
        "continuation_type": "equity_liabilities",
    }
    assert tieout.check_page_continuation("ACME", "annual_2024", 4)["continuation_type"] == "none"


def test_bs_format(root):
    assert tieout.detect_bs_format(file(root, "ACME", "bs")) == "standard"


def test_a_wrong_figure_is_triaged_and_fixed_alone(root):
    found = tieout.triage_failure({"ticker": "ACME", "filing": "annual_2024", "statement": "PL"}, project=root)
    assert (found["diagnosis"], found["action"], found["autonomous"]) == ("extraction_error", "reextract", True)
    assert tieout.execute_fix(found, project=root) is True
    assert tieout.triage_failure(found["subject"], project=root)["action"] is None
    assert tieout.triage_failure(file(root, "COIL", "pl"))["action"] == "reextract"


def test_a_misprint_is_allowlisted(root):
    found = tieout.triage_failure(file(root, "BOLT", "bs"))
    assert (found["diagnosis"], found["action"], found["autonomous"]) == ("source_error", "allowlist", True)
    assert "900" in found["details"]


def test_a_unit_is_not_fixed_even_when_asked(root):
    found = tieout.triage_failure(file(root, "BOLT", "pl"))
    assert tieout.execute_fix(found, project=root, approve_pages=True) is False
    with pytest.raises(TieoutError, match="calls for flag_review, not reextract"):
        tieout.execute_fix(found | {"action": "reextract"}, project=root)


def test_pages_change_only_with_approval(root):
    assert tieout.execute_fix(file(root, "COIL", "cf")) is False
    assert tieout.execute_fix(file(root, "COIL", "cf"), approve_pages=True) is True


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda root: tieout.verify_against_source(root / "absent.md"), "There is no file"),
        (lambda root: tieout.detect_bs_format(file(root, "ACME", "pl")), "holds no balance sheet"),
        (lambda root: tieout.check_page_continuation("ACME", "annual_1999", 1, project=root), "has no filing"),
        (lambda root: tieout.check_page_continuation("ACME", "annual_2024", 99, project=root), "has no page 99"),
        (lambda root: tieout.triage_failure({}, project=root), "Name the statement"),
        (lambda root: tieout.triage_failure("finance/X_Annual_2024/consolidated/pl", project=root), "no statement"),
    ],
)
def test_a_bad_question_gets_a_clear_error(root, ask, message):
    with pytest.raises(TieoutError, match=message):
        ask(root)
