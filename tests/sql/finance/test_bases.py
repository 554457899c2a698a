"""A decision rests on what its inputs say, and not on how they are saved or named."""

import hashlib
import json
import shutil
from unicodedata import normalize

import pytest
from support import CHECKOUT, save_texts, tieout

from tieout.engine.files import data_digest, digest, file_digest
from tieout.engine.store.ledger import appending
from tieout.review.decisions import decide
from tieout.review.subjects import find_subject

pytestmark = pytest.mark.slow

SAMPLE = CHECKOUT / "data/finance"
EXTRACTION = "extracted_pl/DEMO_annual_2024_consolidated.md"
OTHER = EXTRACTION.replace("_pl", "_bs")
SUBJECT = "finance/DEMO_Annual_2024/consolidated/pl"
MANIFEST = "data/finance/step2_statement_pages.json"


def deliver(project, cited, pdf="DEMO", extraction="DEMO"):
    report = (SAMPLE / "pdfs/DEMO/DEMO_Annual_2024.pdf").read_bytes()
    project.write(f"data/finance/pdfs/{pdf}/{pdf}_Annual_2024.pdf", report)
    text = (SAMPLE / EXTRACTION).read_text("utf-8").partition("SOURCE_PAGES")[0]
    text += f"SOURCE_PAGES:\n  PL: consolidated={cited}\n" if cited else ""
    project.write(f"data/finance/{EXTRACTION.replace('DEMO', extraction)}", text)


def list_pages(project, pages):
    project.write(MANIFEST, json.dumps({"DEMO": {"annual_2024": {"consolidated": {"PL": pages}}}}))


def states(project):
    project.check()
    return project.column("select state from qc.decisions union all select outcome from qc.attempts")


@pytest.mark.parametrize(("cited", "listed"), [(None, None), (2, None), (1, None), (2, [1])])
def test_records_stand_under_the_exported_manifest_and_in_another_encoding(project, cited, listed):
    deliver(project, cited)
    if listed:
        list_pages(project, listed)
    project.run(approve_pages=True)
    decide(project.open(), [SUBJECT], "approve_pages" if listed or cited == 1 else "exclude", "It is so.")
    before = states(project)
    assert len(before) == 2 and "lapsed" not in before
    shutil.copy(project.root / "warehouse/exports/finance/step2_statement_pages.json", project.root / MANIFEST)
    save_texts(project, lambda data: (data.decode().replace("\n", " \r\n") + "\r\n").encode("utf-16"))
    assert states(project) == before


def test_a_basis_is_made_of_its_own_files_alone_and_in_one_order(project):
    """Ledgers name it, so this is the only way in which it may be worked out."""

    def md5(text):
        return hashlib.md5(text.encode()).hexdigest()

    deliver(project, 2)
    project.write("data/finance/markdown_pages/DEMO_Annual_2024/page_1.md", "# Report\n")
    project.write("data/finance/extracted_bs/DEMO_annual_2024_consolidated.md", (SAMPLE / OTHER).read_bytes())
    project.write("data/finance/extracted_bs/ELSE_annual_2024_consolidated.md", (SAMPLE / OTHER).read_bytes())
    project.check()
    sources = f"1:{digest('# Report')} {file_digest(SAMPLE / 'pdfs/DEMO/DEMO_Annual_2024.pdf')}"
    text = (project.root / "data/finance" / EXTRACTION).read_text("utf-8").strip()
    assert project.column("select basis from finance.subject_bases where subject = ?", SUBJECT) == [
        md5(f"text|{md5(sources)}|{digest(text)}")
    ]


def test_other_pages_in_the_manifest_overrule_an_approval(project):
    deliver(project, 1)
    project.run(approve_pages=True)
    list_pages(project, [4])
    assert states(project) == ["lapsed"]
    assert project.column("select listed_pages from finance.subjects where subject = ?", SUBJECT) == [[4]]


def test_copies_that_differ_in_line_ends_count_once(project):
    for folder, end in (("a", "\n"), ("b", "\r\n")):
        project.write(f"data/finance/markdown_pages/{folder}/DEMO_Annual_2024/page_001.md", f"# Report{end}")
    project.write("data/finance/markdown_pages/a/DEMO_Annual_2024/page_001.png", "a picture")
    project.check()
    assert project.query("from qc.findings") == []


def test_an_accent_saved_in_two_ways_is_one_company(project):
    composed, decomposed = "DÉMO", normalize("NFD", "DÉMO")
    deliver(project, 2, pdf=decomposed, extraction=composed)
    project.check()
    subject = SUBJECT.replace("DEMO", composed)
    assert project.column("select distinct ticker from finance.statements") == [composed]
    assert "finance_figure_differs" in project.column("select check_name from qc.findings where subject = ?", subject)
    assert find_subject(project.open(), f"{decomposed.lower()} pl") == subject
    assert tieout(project, "run", "--no-repair", "--ticker", decomposed).returncode == 0


@pytest.mark.parametrize("name", ["ACME_annual_2024.json", "ACME_annual_2024.csv"])
def test_an_extraction_in_a_format_that_is_not_read_is_flagged(project, name):
    project.write(f"data/finance/extracted_pl/{name}", "{}")
    project.write("data/finance/extracted_pl/README.md", "# Made in May")
    project.check()
    assert project.column("select subject from qc.subjects where status = 'flagged'") == [
        f"file:data/finance/extracted_pl/{name}"
    ]


def test_a_rejection_that_names_the_bytes_of_rival_pages_stands(project):
    pages = {"a": b"# One\n", "b": b"# Other\n"}
    for folder, text in pages.items():
        project.write(f"data/finance/markdown_pages/{folder}/DEMO_Annual_2024/page_1.md", text.replace(b"\n", b"\r\n"))
    basis = hashlib.md5(" ".join(sorted(map(data_digest, pages.values()))).encode()).hexdigest()
    with appending(project.open().ledger, "decision") as append:
        subject = {"domain": "finance", "subject": "finance/DEMO_Annual_2024/page_1"}
        append(subject | {"basis": basis, "decision_id": "1", "ruling": "reject"})
    assert states(project) == ["standing"]
