"""The sample, and the builder of made-up reports."""

import re

import pymupdf
import pytest
from finance_sample import sample_files
from made_up_accounts import extraction_files, filings, ocr_files
from report_pdf import pdf_files, report_pdf
from support import CHECKOUT, copy_sample, make_project, snapshot


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    project = copy_sample(make_project(tmp_path_factory.mktemp("sample"), "finance"), "finance")
    project.run()
    return project


def words(name, data):
    """Compressed bytes may differ between versions of the PDF library."""
    is_pdf = name.endswith(".pdf")
    return ("".join(page.get_text() for page in pymupdf.open(stream=data)) if is_pdf else data.decode()).split()


def test_the_script_writes_the_committed_sample():
    committed = {path.as_posix(): words(path.name, data) for path, data in snapshot(CHECKOUT / "data/finance").items()}
    assert committed == {name: words(name, data) for name, data in sample_files().items()}


def test_a_report_is_printed_to_the_same_bytes_each_time():
    assert report_pdf(filings("DEMO")[0]) == report_pdf(filings("DEMO")[0])


@pytest.mark.parametrize("seed", range(5))
def test_made_up_accounts_are_sound(seed):
    reports = filings("DEMO", seed, year_end_month=seed + 1)
    for filing in reports:
        assert filing["bs"]["total_assets"].figures == filing["bs"]["total_equity_and_liabilities"].figures
        assert filing["cf"]["cash_end"].figures[0] == filing["bs"]["cash_and_equivalents"].figures[0] > 0
    first, half = (filing["pl"]["net_profit"].figures for filing in reports[:2])
    assert first[0] + half[2] == half[0]


def test_the_sample_ends_as_its_readme_says(sample):
    readme = (CHECKOUT / "data/README.md").read_text("utf-8")
    planted = re.findall(r"^\| ((?:Annual|Quarterly)_\S+) \| (\w+) \|.*\| `(\w+)` \|$", readme, re.M)
    found = {row["subject"]: row["status"] for row in sample.query("select subject, status from qc.subjects")}
    expected = dict.fromkeys(found, "verified")
    for filing, kind, status in planted:
        kinds = ("pl", "bs", "cf") if kind == "all" else (kind,)
        expected |= {f"finance/DEMO_{filing}/consolidated/{one}": status for one in kinds}
    assert (len(planted), len(found)) == (5, 12)
    assert found == expected
    assert sample.column("select diagnosis || ' ' || action from qc.triage") == ["unit_variation flag_review"]


def test_the_sample_s_fourth_quarter_is_derived(sample):
    *_, nine_months, year = (filing["pl"]["revenue_net"].figures[0] for filing in filings("DEMO", seed=7))
    assert sample.query(
        "select amount, method from finance.quarters where canonical = 'revenue_net' and period_end = '2024-06-30'"
    ) == [{"amount": (year - nine_months) * 1000, "method": "12M-9M"}]


def test_inputs_keep_their_kind_when_they_are_moved(project):
    filing = filings("DEMO")[0]
    settings = {"pdfs": "pdfs", "markdown_pages": "ocr_pages"}
    settings |= {f"extracted_{table.kind}": f"extractions_{table.kind}" for table in filing.tables}
    moved = {folder: f"moved/{number}" for number, folder in enumerate(settings)}
    for name, data in (pdf_files(filing) | ocr_files(filing) | extraction_files(filing)).items():
        folder, _, rest = name.partition("/")
        project.write(f"{moved[folder]}/{rest}", re.sub(rb"(?m)^### .*", b"", data) if "extracted" in folder else data)
    project.write("tieout.toml", "[finance]\n" + "".join(f'{settings[old]} = "{new}"\n' for old, new in moved.items()))
    project.check()
    assert project.column("select subject || ' ' || status from qc.subjects order by all") == [
        f"finance/{filing.name}/consolidated/{kind} verified" for kind in ("bs", "cf", "pl")
    ]
