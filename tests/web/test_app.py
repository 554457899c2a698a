"""The review app in a real browser, on the sample and a few awkward sources. The last tests clear its queue."""

import http.client
import json
import re
import shutil
from urllib.parse import urlencode

import pymupdf
import pytest
from made_up_invoices import SCHEMA, invoice, invoice_pdf
from playwright.sync_api import expect
from review_app import serving_app
from support import Scratch, copy_sample, tieout

from tieout.engine.store.ledger import read_ledger
from tieout.ingest.pages import ocr

HOSTILE = '</script><!--<img src="x.png" onerror="document.title=1"><b id="planted">{{ 7 * 7 }}</b>'
MANUAL = "Kestrel-K1-SEA-1.30_InterfaceDescription"
REBUILD_MS = 120_000


def turned(content, angle):
    """With each page's text on its side."""
    with pymupdf.open(stream=content) as upright, pymupdf.open() as result:
        for page in upright:
            sheet = result.new_page(width=page.rect.height, height=page.rect.width)
            sheet.show_pdf_page(sheet.rect, upright, page.number, rotate=angle)
        result.set_toc(upright.get_toc())
        return result.tobytes()


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("app") / "sample")
    for domain in ("documents", "finance", "seismic", "ubx"):
        copy_sample(project, domain)
    for path in (f"data/ubx/manuals/{MANUAL}.pdf", "data/finance/pdfs/DEMO/DEMO_Quarterly_2024-03-31.pdf"):
        project.write(path, turned((project.root / path).read_bytes(), 90))
    folder, scan = "data/documents/invoices", pymupdf.open(stream=invoice_pdf(invoice(8)))[0]
    project.write(f"{folder}/documents/turned.pdf", turned(invoice_pdf(invoice(7)), 270))
    project.write(f"{folder}/documents/scan.png", scan.get_pixmap(matrix=pymupdf.Matrix(2, 2).prerotate(91)).tobytes())
    project.write(f"{folder}/extractions/turned.json", invoice(7))
    project.write(f"{folder}/extractions/scan.json", invoice(8))
    project.run()
    project.write("tieout.toml", "[repair]\nuse_reader = false\n")
    project.write("data/documents/late/schema.json", SCHEMA)
    for number, wrong in {
        1: {"total": 1.5, "issue_date": "2020-02-20"},
        2: {"tax": 9.5, HOSTILE: HOSTILE},
        3: {"tax": 9.5},
    }.items():
        project.write(f"data/documents/late/{number}.pdf", invoice_pdf(invoice(number)))
        project.write(f"data/documents/late/{number}.json", invoice(number) | wrong)
    return project


@pytest.fixture(scope="module")
def app(sample):
    with serving_app(sample) as address:
        yield address


@pytest.fixture(scope="module")
def read_picture():
    if not ocr.is_installed():
        pytest.skip("install the ocr extra to read what a mark covers")
    engine = ocr._engine.__wrapped__()
    return lambda png: engine(png, use_det=False).txts[0].replace(" ", "")


def visit(page, app, subject, **parameters):
    page.goto(f"{app}/subject?{urlencode({'id': subject, **parameters})}")


def press(page, keys, then):
    for key in keys.split():
        page.keyboard.press(key)
    expect(page.locator("#toast span")).to_contain_text(then)
    page.wait_for_load_state()


def ask(app, path, body=None, **headers):
    connection = http.client.HTTPConnection(app.removeprefix("http://"))
    connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
    response = connection.getresponse()
    return response.status, response.read().decode(errors="replace")


def decisions(sample):
    return [record for record in read_ledger(sample.open().ledger) if record["kind"] == "decision"]


@pytest.mark.parametrize(
    ("subject", "value", "turns", "printed"),
    [
        ("documents/invoices/inv-1001", "/total", 0, f"{invoice(1001)['total']:,.2f}"),
        ("documents/invoices/turned", "/total", 0, f"{invoice(7)['total']:,.2f}"),
        ("documents/invoices/scan", "/total", 3, f"{invoice(8)['total']:,.2f}"),
        ("finance/DEMO_Annual_2024/consolidated/bs", "Intangible assets, 2024-06-30", 0, "33,474"),
        ("finance/DEMO_Quarterly_2024-03-31/consolidated/bs", "Intangible assets, 2023-06-30", 0, "32,217"),
        (f"ubx/{MANUAL}/UBX-NAV-TIDE", "height", 0, "Waterlevelabovechartdatum"),
    ],
)
def test_a_verified_value_is_marked_on_its_own_words(app, page, read_picture, subject, value, turns, printed):
    visit(page, app, subject, value=value)
    expect(page.locator("#detail .tag")).to_have_text("verified")
    expect(mark := page.locator(".mark.chosen")).to_be_in_viewport(ratio=0.99)
    for _ in range(turns):
        page.keyboard.press("t")
    page.evaluate("Object.assign(new Image(), {src: document.querySelector('image').href.baseVal}).decode()")
    box = mark.bounding_box()
    assert box["height"] < 30
    mark.evaluate("mark => mark.parentNode.remove()")
    assert printed in read_picture(page.screenshot(clip=box))


@pytest.mark.parametrize(("claim", "line"), [("migration", "C 7 MIGRATION: KIRCHHOFF"), ("depth-step", "Sample axis")])
def test_a_claim_shows_its_place_in_the_file(app, page, claim, line):
    visit(page, app, f"seismic/assistant/{claim}")
    expect(page.locator("#lines .chosen")).to_contain_text([line])
    expect(page.locator("#lines .chosen")).to_be_in_viewport()


def test_a_mark_chooses_its_value_and_says_why_and_a_repair_shows_only_what_changed(app, page):
    visit(page, app, "finance/DEMO_Annual_2024/consolidated/pl")
    expect(page.locator(".finding span")).to_have_text(["-29,123 → -28,523"])
    page.locator(".mark[data-value='2']").click()
    expect(page.locator(".value.chosen")).to_contain_text("-201,449")
    expect(page.locator("#detail")).to_contain_text('It is part of "Gross profit", whose parts add up.')
    page.reload()
    expect(page.locator(".value.chosen")).to_contain_text("-201,449")


def test_a_figure_is_found_without_its_marks_and_back_returns_to_its_row(app, page):
    page.goto(app)
    page.keyboard.press("/")
    expect(page.get_by_label("Search")).to_be_focused()
    page.keyboard.type("28523\n")
    expect(page.locator(".found")).to_contain_text(["printed (28,523)"])
    page.keyboard.press("j")
    page.keyboard.press("Enter")
    expect(page.locator("#detail")).to_contain_text("Distribution costs")
    page.go_back()
    expect(page.locator(".found a")).to_be_focused()
    assert page.url == f"{app}/find?q=28523"


@pytest.mark.parametrize(("key", "then"), [("5", "manuals agree on the canonical layout"), ("6", "Revenue, 3M")])
def test_a_vote_and_a_bar_lead_to_their_page_with_no_mouse(app, page, key, then):
    page.goto(app)
    with page.expect_navigation():
        page.keyboard.press(key)
    page.keyboard.press("j")
    page.keyboard.press("Enter")
    expect(page.locator("#detail")).to_contain_text(then)
    expect(page.locator(".mark.chosen")).to_be_in_viewport()


def test_no_page_is_wider_than_a_phone_and_a_documents_text_stays_text(app, page):
    page.set_viewport_size({"width": 380, "height": 800})
    for path in ("", "queue", "decisions", "votes", "quarters", "find?q=planted", "subject?id=documents/late/2"):
        page.goto(f"{app}/{path}")
        assert page.evaluate("document.documentElement.scrollWidth") == 380, path
        assert (page.locator("#planted, img").count(), page.title() == "1") == (0, False)
    page.locator(".value").last.click()
    expect(page.locator("#detail")).to_contain_text(HOSTILE)


def test_it_answers_only_its_own_pages_and_shows_only_known_sources(app, sample):
    token = {"X-Tieout-Token": re.search('data-token="(.*?)"', ask(app, "/")[1])[1]}
    rejection = {"ruling": "reject", "reason": "So", "marks": {"seismic/assistant/datum": "stale"}}
    assert ask(app, "/", Host="elsewhere.invalid")[0] == 403
    assert ask(app, "/decide", rejection, Origin="http://elsewhere.invalid", **token)[0] == 403
    assert ask(app, "/decide", rejection)[0] == ask(app, "/decide", rejection, **{"X-Tieout-Token": "guess"})[0] == 403
    assert ask(app, "/decide", rejection, **token)[0] == 409
    assert ask(app, "/decide", {"ruling": "burn"}, **token)[0] == ask(app, "/find?start=-1")[0] == 400
    for path in ("data/documents/late/1.pdf&page=1", "documents/late/1&page=2", "seismic/assistant/datum&page=1"):
        assert ask(app, f"/picture?id={path}")[0] == 404
    assert ask(app, "/static/../app.py")[0] == ask(app, "/subject?id=nothing")[0] == 404
    assert decisions(sample) == []


def test_the_queue_is_cleared_by_keyboard_beside_a_second_tab(app, page, sample):
    visit(other := page.context.new_page(), app, "seismic/assistant/datum")
    other.route("**/state*", lambda route: None)
    page.goto(app)
    with page.expect_navigation():
        page.keyboard.press("n")
    for then in ("/total", "/tax"):  # two values of one document, the second before the first is published
        page.keyboard.press("c")
        expect(page.get_by_label("value", exact=True)).to_be_focused()
        press(page, "Enter", "Corrected documents/late/1")
        expect(page.locator("#detail b").first).to_have_text(then)
    press(page, "a", "Accepted documents/late/2")
    press(page, "u", "Undid")
    expect(page.locator("[data-ruling=reject]")).to_be_visible(timeout=REBUILD_MS)
    page.keyboard.press("w")
    page.keyboard.type("Not ours\n")
    press(page, "r", "Rejected documents/late/2")
    page.keyboard.press("c")
    page.get_by_label("value", exact=True).fill("")
    page.locator(".choice[data-kind]").evaluate_all(
        "(choices, y) => choices.find((each) => each.getAttribute('y') === y).dispatchEvent(new Event('click'))",
        page.locator(".mark.chosen").get_attribute("y"),
    )
    press(page, "Enter", "Corrected documents/late/3")
    page.keyboard.press("c")
    expect(page.get_by_label("unit")).to_have_value("thousands")
    press(page, "Enter", "Corrected finance/")
    with page.expect_navigation():
        page.keyboard.press("2")
    press(page, "j * r", "Rejected 2 subjects")
    press(other, "a", "has changed since it was shown")
    press(page, "j x r", "WHALE")
    expect(page.locator(".empty")).to_have_text("The queue is clear.")
    expect(page.locator("#activity")).to_be_empty(timeout=REBUILD_MS)

    [first] = sample.column("select data::varchar from documents.records where subject = 'documents/late/1'")
    assert json.loads(first) == invoice(1)
    assert sample.column("select status from documents.records where collection = 'late' order by document") == [
        "repaired",
        "flagged",
        "repaired",
    ]
    assert "Not ours" in [record["reason"] for record in decisions(sample)]
    assert tieout(sample, "check").returncode == 0


@pytest.mark.slow
def test_it_follows_a_command_and_its_decisions_outlive_the_warehouse(app, page, sample):
    """It goes on from the cleared queue."""
    page.goto(f"{app}/queue")
    assert tieout(sample, "review", "withdraw", "WHALE", "--reason", "Look again").returncode == 0
    expect(page.locator(".entry")).to_contain_text(["WHALE"])
    press(page, "j x r", "Rejected")
    expect(page.locator("#activity")).to_be_empty(timeout=REBUILD_MS)
    shutil.rmtree(sample.root / "warehouse")
    assert tieout(sample, "check").returncode == 0
