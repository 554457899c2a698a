import re
import shutil

import pytest
from llm_server import serving
from playwright.sync_api import expect
from support import Scratch, copy_sample, tieout
from toy import toy_project

from tieout.assets import domains
from tieout.assets.metadata import Results
from tieout.engine.runner.build import Build
from tieout.review.rules import findings_to_rule_on, rule_on_findings
from tieout.web.report import write_report

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("report"), [found for found in domains() if found.name != "documents"])
    for domain in ("ubx", "finance", "seismic"):
        copy_sample(project, domain)
    project.run()
    claim = "seismic/assistant/datum"
    rule_on_findings(project.open(), claim, "reject", "It is <ED50>", findings_to_rule_on(project.open(), claim))
    project.check()
    write_report(project.open())
    return project


def index(project):
    return project.root / "warehouse" / "report" / "index.html"


def test_it_has_the_queue_the_unverified_and_the_decisions(sample, page):
    page.goto(index(sample).as_uri())
    page.get_by_role("link", name="ubx: invented message").click()
    invented = sample.column("select subject from qc.triage where diagnosis ^@ 'invent'")
    expect(page.locator(".entry:visible .name")).to_have_text(invented)
    page.get_by_label("Search").fill("no such words")
    expect(page.get_by_text("Nothing matches.")).to_be_visible()
    page.get_by_role("link", name="Find").click()
    page.get_by_label("Status").select_option("unverified")
    unverified = sample.column("select subject from qc.subjects where status = 'unverified' order by 1")
    expect(page.locator("li:visible .name")).to_have_text(unverified)
    page.get_by_role("link", name="Decisions").click()
    expect(page.locator("li")).to_contain_text(["It is <ED50>"])


@pytest.mark.parametrize(
    ("words", "width"), [("distribution 28,523", 1280), ("distribution 28523", 380), ("1.00 hull", 1280)]
)
def test_a_repair_is_marked_on_its_page_and_back_returns_to_its_row(sample, page, words, width):
    page.set_viewport_size({"width": width, "height": 900})
    page.goto(index(sample).with_name("find.html").as_uri())
    page.get_by_label("Search").fill(words)
    page.locator("li:visible a").click()
    expect(page.locator(".mark.repaired.chosen")).to_be_in_viewport(ratio=0.7)
    assert (index(sample).parent / page.locator("image").get_attribute("href")).is_file()
    assert page.locator("[data-ruling], #correct").count() == 0
    page.go_back()
    expect(page.locator("li:visible a")).to_be_focused()


def test_votes_quarters_and_cycles_match_the_warehouse(sample, page):
    page.goto(index(sample).as_uri())
    [before] = sample.column("select count(*) from qc.subjects where delivered_status = 'flagged'")
    [after] = sample.column("select count(*) from qc.subjects where status = 'flagged'")
    [repairs] = sample.column("select count(*) from qc.attempts where outcome <> 'recorded'")
    assert before > after and repairs < len(sample.query("from qc.attempts"))
    for step, flagged in [("As delivered", before), ("Cycle 1", after), ("Now", after)]:
        expect(page.locator("tr", has_text=step).locator("td").nth(2)).to_have_text(str(flagged))
    expect(page.locator("tr", has_text="Cycle 1").locator("td").nth(3)).to_have_text(str(repairs))
    page.get_by_role("link", name="Votes").click()
    expect(page.locator(".vote")).to_have_count(sum(sample.column("select total_count from ubx.messages")))
    page.get_by_role("link", name="Quarters").click()
    revenues = sample.query("from finance.quarters where canonical = 'revenue_net' order by period_end")
    for bar, row in zip(page.locator("figure", has_text="Revenue").locator("a").all(), revenues, strict=True):
        assert f"Q{row['quarter']}: {row['amount']:,.0f} " in bar.get_attribute("aria-label")


def test_each_cycle_has_its_pass_rate_and_spend_and_an_unknown_price_is_not_zero(tmp_path, page):
    def answer(body):
        """The file `2` is read rightly at the second attempt, and `4` never."""
        name, attempt = re.search(r"toy/(\d).*attempt (\d)", body).groups()
        return {"printed": "4" if name == attempt else "5"}

    toy = toy_project(tmp_path, {0: 2, 1: 3, 2: 3, 3: 3, 4: 3, 5: 2})
    with serving(answer) as server:
        toy.write("tieout.toml", "[repair]\nuse_reader = false\n" + server.toml() + server.toml(name="b", priced=False))
        toy.run()
    page.goto(write_report(toy.open()).as_uri())
    assert [" ".join(row.split()) for row in page.locator("tr:not(:has(th))").all_inner_texts()] == [
        "As delivered 33.3% 4",
        "Cycle 1 50.0% 3 4 $0.0240",
        "Cycle 2 66.7% 2 3 unknown",
        "Cycle 3 83.3% 1 2 $0.0120",
        "Now 83.3% 1",
        "made-up $0.0360 6 2 0 600 300",
        "b unknown 3 1 0 300 150",
    ]


def test_a_bad_pdf_costs_only_its_own_pictures_and_the_rest_are_not_drawn_again(sample, tmp_path):
    project = Scratch(shutil.copytree(sample.root, tmp_path / "copy"), sample.domains)
    pages = index(project).parent / "pages"
    before = {path: path.stat().st_ino for path in pages.iterdir()}
    project.write("data/finance/pdfs/DEMO/DEMO_Annual_2024.pdf", "not a PDF")
    write_report(project.open())
    after = {path: path.stat().st_ino for path in pages.iterdir()}
    assert after and after.items() < before.items()
    assert any("it is not a PDF" in path.read_text("utf-8") for path in pages.parent.glob("subject-*.html"))


def test_check_metadata_names_the_source_and_page(sample):
    project = sample.open()
    finding = sample.query("from qc.findings where page > 0 and explanation is null order by all")[0]
    with Build(project) as build, build.read() as (connection, steps):
        [shown, *_] = Results(build, {}, connection, steps, is_brief=True)._findings[finding["check_name"]]
    assert (shown["source"], shown["page"]) == (finding["source_path"], finding["page"])


def test_the_command_builds_first_even_with_nothing_to_check(project, page):
    result = tieout(project, "report")
    assert (result.returncode, result.stdout.strip()) == (0, str(index(project)))
    page.goto(index(project).as_uri())
    expect(page.locator("h1")).to_have_text("This project has no subjects yet")
