"""Models in the repair loop, against a server on loopback. The built-in reader's repairs are turned off."""

import json
import re

import pymupdf
import pytest
from llm_server import Said, serving
from made_up_accounts import extraction_files, filings, manifest, ocr_files
from report_pdf import pdf_files
from support import make_project

from tieout.ingest.pages import ocr

pytestmark = pytest.mark.slow

NO_READER = "[repair]\nuse_reader = false\nmax_attempts = 2\n"
TRUSTED = "status not in ('flagged', 'unverified')"
CASES = {}


def report(ticker):
    """A profit and loss statement whose other income is 412."""
    filing = filings(ticker, company=f"{ticker} Limited")[-1]
    del filing.tables[1:]
    filing["pl"]["other_income"].figures[0] = 412
    filing["pl"].add_up()
    return filing


def answer(table):
    rows = [{"page": table.page, "section": None, "label": line.label, "figures": line.texts} for line in table.lines]
    return {"caption": table.caption, "headings": [f"12M {c.end:%d %B %Y}" for c in table.columns], "rows": rows}


def misread(table, figure=777, add_up=True):
    table["other_income"].figures[0] = figure
    if add_up:
        table.add_up()


def faulty(printed):
    delivered = printed.copy()
    misread(delivered["pl"], 472, add_up=False)
    delivered["pl"]["other_income"].canonical = "sundry_takings"
    return extraction_files(delivered)


def unproven(printed):
    """The reader cannot tell the periods."""
    printed = printed.copy()
    for column, heading in zip(printed["pl"].columns, ("This year", "Last year"), strict=True):
        column.heading = heading
    return pdf_files(printed)


def unfound(printed):
    """The statement is a run of words, and no table."""
    table, document = printed["pl"], pymupdf.open()
    document.new_page().insert_text((50, 70), printed.company)
    page = document.new_page()
    page.insert_text((50, 70), table.title, fontsize=14)
    words = " and ".join(f"{line.label} was {' against '.join(line.texts)}" for line in table.lines)
    page.insert_textbox((50, 100, 500, 700), f"{words} for {printed.company}")
    return dict.fromkeys(pdf_files(printed), document.tobytes())


def case(status):
    """A case returns its files, and may change the table that the model answers with."""

    def register(plant):
        CASES[plant.__name__.upper().replace("_", "")] = plant, status

    return register


@case("repaired")
def right(printed, said):
    return pdf_files(printed) | faulty(printed)


@case("flagged")
def wrong(printed, said):
    misread(said)
    return pdf_files(printed) | faulty(printed)


@case("flagged")
def other_unit(printed, said):
    said.caption = "In millions of US dollars"
    return unproven(printed) | faulty(printed)


@case("repaired")
def only_ocr(printed, said):
    return ocr_files(printed) | faulty(printed)


@case("repaired")
def moved(printed, said):
    listed = printed.copy()
    listed["pl"].page = 1
    return pdf_files(printed) | faulty(listed) | {"step2_statement_pages.json": manifest([listed])}


@case("consistent")
def unproven_right(printed, said):
    return unproven(printed) | faulty(printed)


@case("flagged")
def unproven_wrong(printed, said):
    misread(said)
    return unproven(printed) | faulty(printed)


@case("consistent")
def first(printed, said):
    return unfound(printed)


@case("flagged")
def first_wrong(printed, said):
    misread(said)
    return unfound(printed)


@case("flagged")
def first_short(printed, said):
    del said.lines[3:6]
    return unfound(printed)


@case("flagged")
def misprint(printed, said):
    for table in (printed["pl"], said):
        misread(table, 9_412, add_up=False)
    return pdf_files(printed)


def write(project, files):
    for path, content in files.items():
        project.write(f"data/finance/{path}", content)


def ticker_in(body):
    return re.search(r"([A-Z]+) Limited", body)[1] if " Limited" in body else "ONLYOCR"


def attempts(project, ticker):
    return project.query("from qc.attempts where starts_with(subject, ?) order by attempt_id", f"finance/{ticker}_")


@pytest.fixture(scope="module")
def repaired(tmp_path_factory):
    project, answers = make_project(tmp_path_factory.mktemp("models"), "finance"), {}
    for ticker, (plant, _) in CASES.items():
        said = report(ticker)["pl"]
        write(project, plant(report(ticker), said))
        answers[ticker] = answer(said)

    def reply(body):
        return answers["MISPRINT" if "image_url" in body else ticker_in(body)]

    with serving(reply) as server, serving(reply) as seeing:
        project.write("tieout.toml", NO_READER + server.toml() + seeing.toml(name="seeing", input="images"))
        project.run(approve_pages=True)
    project.prompts = {ticker_in(body): body for body in reversed(server.bodies)}
    return project


@pytest.mark.parametrize("ticker", CASES)
def test_each_case_ends_as_it_should(repaired, ticker):
    [found] = repaired.query("from finance.statements where ticker = ? and statement = 'pl'", ticker)
    assert attempts(repaired, ticker)
    assert found["status"] == CASES[ticker][1], found["reason"]


def test_no_invented_figure_is_trusted(repaired):
    query = "select distinct value from finance.facts where label = 'Other income' and column_number = 1 and "
    assert repaired.column(f"{query} {TRUSTED} and ticker <> 'MISPRINT'") == [412]
    assert not repaired.query(f"from finance.facts where ticker in ('FIRSTWRONG', 'FIRSTSHORT') and {TRUSTED}")


def test_a_figure_that_the_page_lacks_is_named(repaired):
    messages = repaired.column("select message from qc.findings where check_name = 'finance_figure_not_on_page'")
    assert any("as 777, which is not in the text of page 2" in message for message in messages)


def test_cells_of_an_unproven_page_end_no_higher_than_consistent(repaired):
    query = "select distinct status from finance.facts where ticker in ('FIRST', 'UNPROVENRIGHT') and measure = 'money'"
    assert repaired.column(query) == ["consistent"]
    assert len(attempts(repaired, "FIRST")) == 1


def test_the_users_names_are_kept(repaired):
    query = "select ticker from finance.facts where canonical = 'sundry_takings' and value = 412 order by ticker"
    assert repaired.column(query) == ["MOVED", "ONLYOCR", "RIGHT", "UNPROVENRIGHT"]


def test_a_model_cannot_change_the_unit(repaired):
    assert "unit is never changed" in attempts(repaired, "OTHERUNIT")[0]["failure"]


def test_the_model_is_shown_the_earlier_reading_and_its_findings_and_ocr_text_as_data(repaired):
    text = json.dumps(json.loads(repaired.prompts["ONLYOCR"])["messages"]).replace('\\"', "")
    marked = dict(re.findall(r"<data name=(\w+)>(.*?)</data>", text))
    assert "Other income | 472" in marked["previous"]
    assert "page 2 has 412" in marked["findings"]
    assert "412" in marked["pages"]


def test_approved_pages_are_moved(repaired):
    query = "select listed_pages from finance.subjects where ticker = 'MOVED' and statement = 'pl'"
    assert repaired.column(query) == [[2]]


def test_a_fresh_reading_with_777_leaves_the_pages_412(tmp_path):
    project, printed, said = make_project(tmp_path, "finance"), report("FRESH"), report("FRESH")["pl"]
    misread(said)
    write(project, pdf_files(printed) | faulty(printed))
    with serving(answer(said)) as server:
        project.write("tieout.toml", server.toml())
        project.run(reextract=True)
    [body] = server.bodies
    assert "472" not in body
    outcomes = {row["action"]: row["outcome"] for row in attempts(project, "FRESH")}
    assert outcomes == {"reextract": "used", "extract": "not_used"}
    query = "select value, status from finance.facts where label = 'Other income' and column_number = 1"
    assert project.query(query) == [{"value": 412, "status": "repaired"}]


def test_replies_that_are_all_cut_off_stop_at_the_limit_and_the_prompt_does_not_grow(tmp_path):
    project, printed = make_project(tmp_path, "finance"), report("CUT")
    write(project, pdf_files(printed) | faulty(printed))
    with serving(Said('{"caption": "In thou', ending="cut_off")) as server:
        project.write("tieout.toml", NO_READER + server.toml())
        project.run()
    assert ["cut off" in row["failure"] for row in attempts(project, "CUT")] == [True, True]
    assert len({len(body) for body in server.bodies}) == 1
    assert project.column("select status from finance.statements where statement = 'pl'") == ["flagged"]


@pytest.mark.skipif(not ocr.is_installed(), reason="needs OCR")
def test_a_vision_model_reads_a_scan_after_offline_ocr_and_against_its_text(tmp_path):
    project, printed = make_project(tmp_path, "finance"), report("SCAN")
    [(path, content)] = unfound(printed).items()
    document = pymupdf.open(stream=content)
    picture = document[1].get_pixmap(dpi=150)
    document.delete_page(1)
    page = document.new_page()
    page.insert_image(page.rect, pixmap=picture)
    write(project, {path: document.tobytes(deflate=True), "step2_statement_pages.json": manifest([printed])})
    with serving(answer(printed["pl"])) as server:
        project.write("tieout.toml", server.toml(input="pdf"))
        project.run()
    made = [row for row in attempts(project, "SCAN") if row["subject"].endswith("/pl")]
    assert [(row["action"], row["extractor"] == "reader") for row in made] == [("reocr", True), ("reocr", False)]
    assert all("image/png" in body for body in server.bodies)
    assert project.column("select status from finance.statements where statement = 'pl'") == ["consistent"]
