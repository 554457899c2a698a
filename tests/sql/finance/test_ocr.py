"""Reports that are only pictures, read through real OCR."""

from decimal import Decimal

import pymupdf
import pytest
from made_up_accounts import extraction_files, filings
from report_pdf import report_pdf
from support import make_project

from tieout.engine.errors import TieoutError
from tieout.engine.files import file_digest
from tieout.ingest.finance.repair_figures import doubt_marks, mend_marks
from tieout.ingest.finance.statement import Cell, Row, Statement, Term
from tieout.ingest.pages import ocr
from tieout.ingest.pages.words import Word

PDF = "data/finance/pdfs/SCAN/SCAN_Annual_2024.pdf"


def scanned(filing, pages, turn=0):
    """The report, with those pages as pictures."""
    document = pymupdf.open(stream=report_pdf(filing))
    for number in pages:
        picture = document[number - 1].get_pixmap(matrix=pymupdf.Matrix(2, 2).prerotate(turn))
        document.delete_page(number - 1)
        page = document.new_page(number - 1, width=picture.width / 2, height=picture.height / 2)
        page.insert_image(page.rect, pixmap=picture)
    return document.tobytes(deflate=True)


def trusted(project, kind):
    query = "select value from finance.facts where statement = ? and status in ('verified', 'repaired', 'accepted')"
    return project.column(f"{query} order by row_number, column_number", kind)


def figures(table):
    """Earnings per share are in no sum, so OCR alone does not prove them."""
    return [figure for line in table.lines if line.canonical != "eps" for figure in line.figures]


def statuses(project):
    return {row["statement"]: row["status"] for row in project.query("from finance.statements")}


@pytest.fixture(scope="module")
def scan(tmp_path_factory):
    """One page that is a picture, on which a comma looks like a dot. OCR is rationed, then missing, then allowed."""
    project, right = make_project(tmp_path_factory.mktemp("ocr"), "finance"), filings("SCAN")[-1]
    del right.tables[1:]
    printed = right.copy()
    printed["pl"]["taxation"].figures[0] = right["pl"]["taxation"].texts[0].replace(",", ".")
    project.write(PDF, scanned(printed, [2]))
    project.write("tieout.toml", "[repair]\nmax_ocr_pages = 0")
    found = {"project": project, "right": right, "held": project.run(), "waiting": project.query("from qc.triage")}
    project.write("tieout.toml", "")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ocr, "is_installed", lambda: False)
        found["without"] = project.run()
    found["advice"] = project.column("select message from qc.findings where check_name = 'finance_needs_ocr'")
    project.run()
    return found


def test_a_picture_of_a_statement_is_read_and_a_dot_for_a_comma_is_not_believed(scan):
    assert statuses(scan["project"])["pl"] == "verified"
    assert trusted(scan["project"], "pl") == figures(scan["right"]["pl"])


def test_the_page_limit_holds_ocr_back_and_says_so(scan):
    assert scan["held"].stopped_by == "it reached repair.max_ocr_pages (0)"
    assert {(row["diagnosis"], row["action"]) for row in scan["waiting"]} == {("ocr_corruption", "reocr")}


def test_a_cached_page_is_free(scan):
    project = scan["project"].open()
    words = ocr.Ocr(project, pages_left=0).read([ocr.Scan(project.path(PDF), file_digest(project.path(PDF)), 2)])
    assert "Revenue" in [word[4] for word in words[2].words]


def test_without_the_extra_the_finding_says_what_to_install_and_the_subject_keeps_its_turn(scan):
    assert "pip install '.[ocr]'" in scan["without"].stopped_by
    assert scan["advice"] and all("pip install '.[ocr]'" in message for message in scan["advice"])
    assert "used" in scan["project"].column("select outcome from qc.attempts")


@pytest.mark.slow
def test_a_whole_scan_is_searched_over_several_cycles(project):
    filing = filings("SCAN")[-1]
    filing["bs"].break_before = "share_capital"
    filing.renumber()
    filing["cf"].page += 1
    project.write(PDF, scanned(filing, range(1, 7), turn=0.7))
    project.write("tieout.toml", "[repair]\nmax_ocr_pages = 4")
    assert project.run().stopped_by is None
    for table in filing.tables:
        assert trusted(project, table.kind) == figures(table)
    assert project.column("select max(cycle) from qc.attempts") == [3]
    assert len(list((project.root / "warehouse/cache/ocr").rglob("*[0-9].json"))) == 4


@pytest.mark.slow
def test_ocr_repairs_a_figure_on_a_sideways_page_and_never_a_unit(project):
    filing = filings("SCAN")[-1]
    delivered = filing.copy()
    delivered["pl"]["taxation"].figures[0] -= 700
    delivered["cf"].unit_type = "millions"
    project.write(PDF, scanned(filing, [2, 4], turn=90))
    for path, content in extraction_files(delivered).items():
        project.write(f"data/finance/{path}", content)
    project.run()
    assert statuses(project) == {"pl": "repaired", "bs": "verified", "cf": "flagged"}


@pytest.mark.slow
def test_ocr_is_the_witness_that_a_report_does_not_add_up(project):
    filing = filings("SCAN")[-1]
    filing["bs"]["inventories"].figures[0] += 900
    project.write(PDF, report_pdf(filing))
    project.run()
    assert statuses(project) == {"pl": "verified", "bs": "accepted", "cf": "verified"}


@pytest.mark.parametrize(
    ("read", "mended"),
    [
        ("1,200 3,400 (5.600)", "1,200 3,400 (5,600)"),
        ("1,200,000 3.400,000 1.045.10", "1,200,000 3,400,000 1,045.10"),
        ("12,34,567 12.34,567", "12,34,567 12,34,567"),
        ("1.200.000 3,400 7,50", "1.200.000 3.400 7,50"),
        ("1,200 0.125 31.03.2024 31.03.24 4.5", "1,200 0.125 31.03.2024 31.03.24 4.5"),
    ],
)
def test_marks_follow_the_page(read, mended):
    assert [word.text for word in mend_marks([Word(0, 0, 1, 1, text) for text in read.split()])] == mended.split()


@pytest.mark.parametrize(
    ("texts", "doubted"),
    [
        (["1,200", "3,400", "4,600", "1,234"], ["1,234"]),
        (["1,200", "3,400", "4,600", "1.23"], []),
        (["1.200", "3.400", "4.600", "1.23"], ["1.200", "3.400", "4.600"]),
    ],
)
def test_a_lone_mark_is_believed_only_in_a_sum_that_has_a_sure_figure(texts, doubted):
    rows = [Row(text, [Cell(1, text, Decimal(text.replace(",", "")))]) for text in texts]
    rows[2].terms = [Term(1), Term(2)]
    doubt_marks(Statement("pl", rows=rows))
    assert [row.label for row in rows if row.cells[0].doubt] == doubted


def test_running_out_of_memory_stops_the_run_and_is_not_held_against_the_page(project, monkeypatch):
    def read_page(scan):
        raise MemoryError

    monkeypatch.setattr(ocr, "read_page", read_page)
    monkeypatch.setattr(ocr, "is_installed", lambda: True)
    monkeypatch.setattr(ocr, "fan_out", lambda work, scans, _: ((scan, work(scan)) for scan in scans))
    with pytest.raises(TieoutError, match=r"a\.pdf stopped: tieout ran out of memory"):
        ocr.Ocr(project.open(), 1).read([ocr.Scan(project.root / "a.pdf", "hash", 1)])
