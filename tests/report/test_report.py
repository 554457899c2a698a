import re
import shutil

import duckdb
import pymupdf
import pytest
from llm_server import serving
from playwright.sync_api import expect, sync_playwright
from support import Scratch, copy_sample, tieout
from toy import toy_project

from tieout.assets import domains
from tieout.assets.metadata import Results
from tieout.engine.runner.build import Build
from tieout.report import write_report

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
HOSTILE = '</script><!--<img src="x.png" onerror="document.title=1"><b id="planted">$data</b>'


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("report"), [found for found in domains() if found.name != "seismic"])
    copy_sample(copy_sample(project, "ubx"), "finance")
    project.run()
    write_report(project.open())
    return project


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("install Chromium to test the report in a browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def page(browser):
    """Fails the test on any script error, blocked resource or request that leaves the disk."""
    page, faults = browser.new_page(offline=True), []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))
    yield page
    page.close()
    assert faults == []


def index(project):
    return project.root / "warehouse" / "report" / "index.html"


def with_hostile(sample, folder, sql):
    """A copy of the sample whose warehouse has had hostile text put in as `$1`."""
    project = Scratch(shutil.copytree(sample.root, folder / "copy"), sample.domains)
    with duckdb.connect(project.open().warehouse.database) as connection:
        connection.execute(sql, [HOSTILE])
    write_report(project.open())
    return project


def test_it_opens_on_the_queue_and_filters_by_cause(sample, page):
    page.goto(index(sample).as_uri())
    queue = sample.column("select subject from qc.triage where not autonomous")
    assert sorted(page.locator("h3").all_inner_texts()) == sorted(queue)
    page.get_by_role("button", name="invented message").click()
    expect(page.locator("h3")).to_have_text(sample.column("select subject from qc.triage where diagnosis ^@ 'invent'"))
    page.get_by_label("Search").fill("no such words")
    expect(page.locator("main")).to_have_text("Nothing matches.")


@pytest.mark.parametrize("width", [1280, 380])
def test_a_repair_marks_the_printed_figure_on_its_page(sample, page, width):
    page.set_viewport_size({"width": width, "height": 900})
    page.goto(index(sample).as_uri() + "#repairs")
    page.get_by_label("Search").fill("distribution 28,523")
    finding = page.locator(".finding", has_text="finance_figure_differs")
    expect(finding.locator("dl div")).to_have_text(["Before: extracted-29,123", "After: as printed-28,523"])
    finding.locator(".crop").scroll_into_view_if_needed()
    expect(finding.locator(".mark")).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") == width

    x, y, across, down = (float(finding.locator(".mark").get_attribute(name)) for name in ("x", "y", "width", "height"))
    picture = finding.locator("image")
    with pymupdf.open(sample.root / "data/finance/pdfs/DEMO/DEMO_Annual_2024.pdf") as document:
        printed = document[1]
        assert printed.get_textbox((x + 3, y + 4, x + across - 3, y + down - 4)).strip("() \n") == "28,523"
        assert float(picture.get_attribute("width")) == pytest.approx(printed.rect.width, abs=0.5)
        drawn = pymupdf.Pixmap(str(index(sample).parent / picture.get_attribute("href")))
        assert drawn.samples == printed.get_pixmap(dpi=144, colorspace=pymupdf.csGRAY).samples
    finding.locator(".crop").click()
    expect(page.locator("dialog .mark")).to_be_in_viewport()


def test_votes_quarters_and_cycles_match_the_warehouse(sample, page):
    page.goto(index(sample).as_uri() + "#votes")
    expect(page.locator(".vote")).to_have_count(sum(sample.column("select total_count from ubx.messages")))
    page.get_by_role("link", name="Quarters").click()
    revenues = sample.query("from finance.quarters where canonical = 'revenue_net' order by period_end")
    expect(page.locator("figure", has_text="Revenue").locator("rect")).to_contain_text(
        [f"Q{row['quarter']}: {row['amount']:,.0f} " for row in revenues]
    )
    page.get_by_role("link", name="Cycles and spend").click()
    [before] = sample.column("select count(*) from qc.subjects where delivered_status = 'flagged'")
    [after] = sample.column("select count(*) from qc.subjects where status = 'flagged'")
    assert before > after
    for step, flagged in [("As delivered", before), ("Cycle 1", after), ("Now", after)]:
        expect(page.locator("tr", has_text=step).locator("td").nth(2)).to_have_text(str(flagged))
    expect(page.get_by_role("heading", name="Spend")).to_have_text("Spend: $0.00")


def test_each_cycle_has_its_pass_rate_and_spend_and_an_unknown_price_is_not_zero(tmp_path, page):
    def answer(body):
        """The file `2` is read rightly at the second attempt, and `4` never."""
        name, attempt = re.search(r"toy/(\d).*attempt (\d)", body).groups()
        return {"printed": "4" if name == attempt else "5"}

    toy = toy_project(tmp_path, {0: 2, 1: 3, 2: 3, 3: 3, 4: 3, 5: 2})
    with serving(answer) as server:
        toy.write("tieout.toml", "[repair]\nuse_reader = false\n" + server.toml() + server.toml(name="b", priced=False))
        toy.run()
    page.goto(write_report(toy.open()).as_uri() + "#runs")
    assert [" ".join(row.split()) for row in page.locator("tr:has(td)").all_inner_texts()] == [
        "As delivered 33.3% 4",
        "Cycle 1 50.0% 3 4 $0.0240",
        "Cycle 2 66.7% 2 3 unknown",
        "Cycle 3 83.3% 1 2 $0.0120",
        "Now 83.3% 1",
        "made-up $0.0360 6 2 0 600 300",
        "b unknown 3 1 0 300 150",
    ]


def test_hostile_text_stays_text_among_ten_thousand_findings(sample, page, tmp_path):
    planted = """
        insert into qc.findings by name
        select
            'ubx' as domain, $1 || n as subject, $1 as check_name, 'error' as severity, $1 as message, $1 as expected,
            $1 as found, $1 as path, $1 as source_path, 1 as page, false as is_confirmed
        from range(10000) as numbers (n)
    """
    page.goto(index(with_hostile(sample, tmp_path, planted)).as_uri() + "#findings")
    page.get_by_label("Check").select_option(HOSTILE)
    expect(page.locator("#count")).to_contain_text("10,000 of")
    assert page.locator("article").count() <= 50
    page.locator("main .more:visible").evaluate("button => button.scrollIntoView()")
    expect(page.locator("article").nth(30)).to_be_attached()
    page.get_by_label("Search").fill("</b>9999")
    expect(page.locator("h3")).to_have_text([HOSTILE + "9999"])
    expect(page.locator("dd")).to_have_text([HOSTILE, HOSTILE])
    assert (page.locator("#planted, img").count(), page.title()) == (0, "tieout report")


def test_a_bad_pdf_costs_only_its_own_pictures_and_the_rest_are_not_drawn_again(sample, tmp_path):
    project = Scratch(shutil.copytree(sample.root, tmp_path / "copy"), sample.domains)
    pages = index(project).parent / "pages"
    before = {path: path.stat().st_ino for path in pages.iterdir()}
    project.write("data/finance/pdfs/DEMO/DEMO_Annual_2024.pdf", "not a PDF")
    write_report(project.open())
    after = {path: path.stat().st_ino for path in pages.iterdir()}
    assert after and after.items() < before.items()
    assert '"failure":"it is not a PDF"' in index(project).read_text("utf-8")


def test_check_metadata_names_the_source_and_page(sample):
    project = sample.open()
    finding = sample.query("from qc.findings where page > 0 and explanation is null order by all")[0]
    with Build(project) as build, build.read() as (connection, steps):
        [shown, *_] = Results(build, {}, connection, steps, is_brief=True)._findings[finding["check_name"]]
    assert (shown["source"], shown["page"]) == (finding["source_path"], finding["page"])


@pytest.mark.slow
def test_the_command_builds_first_even_with_nothing_to_check(project, page):
    result = tieout(project, "report")
    assert (result.returncode, result.stdout.strip()) == (0, str(index(project)))
    page.goto(index(project).as_uri() + "#runs")
    expect(page.locator("h1")).to_have_text("This project has no subjects yet")
