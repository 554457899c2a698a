"""What users have stored must open in every later release. Never edit a folder under stored/: add one."""

import codecs
import shutil
from unicodedata import normalize

import pytest
from support import CHECKOUT, make_project, save_texts
from toy import toy_project

from tieout.engine.store.ledger import read_ledger


def test_a_format_1_ledger_and_settings_keep_their_effect(tmp_path):
    project = make_project(shutil.copytree(CHECKOUT / "tests/stored/format_1", tmp_path / "project"))
    project.check()
    assert project.query("select extractor, outcome, count(*) as n from qc.attempts group by all order by all") == [
        {"extractor": "made-up", "outcome": "failed", "n": 1},
        {"extractor": "person", "outcome": "used", "n": 1},
        {"extractor": "reader", "outcome": "recorded", "n": 1},
        {"extractor": "reader", "outcome": "used", "n": 4},
    ]
    rulings = "select ruling, state, status, is_confirmed from qc.decisions join qc.subjects using (subject) order by 1"
    assert [tuple(row.values()) for row in project.query(rulings)] == [
        ("accept", "standing", "accepted", False),
        ("correct", "standing", "repaired", False),
        ("reject", "standing", "flagged", True),
    ]
    assert [record["cost_usd"] for record in read_ledger(project.open().ledger) if record["kind"] == "reply"] == [0.006]


@pytest.mark.parametrize("with_attempts", [True, False])
def test_stored_replies_are_used_again_with_no_call(tmp_path, with_attempts, monkeypatch):
    monkeypatch.delenv("STORED_KEY", raising=False)  # so no call can be made
    toy = toy_project(shutil.copytree(CHECKOUT / "tests/stored/paid_replies", tmp_path / "project"), {})
    if not with_attempts:
        shutil.rmtree(toy.root / "data/ledger/attempts")
    assert toy.run().stopped_by is None
    assert toy.column("select status from qc.subjects") == ["repaired"]
    assert toy.query("select extractor, cost_usd from qc.attempts") == [
        {"extractor": name, "cost_usd": 0.006} for name in ("anthropic", "openai", "gemini")
    ]


RELEASE = CHECKOUT / "tests/stored/release_0_1"
"""Part of the sample, with the ledgers that release 0.1 wrote for it as it was saved in four ways."""
DECISIONS = "select ruling, state, status, is_confirmed from qc.decisions join qc.subjects using (subject) order by all"
ATTEMPTS = "select domain, extractor, outcome from qc.attempts order by all"
REPAIRS = [("seismic", "reader", "recorded")] * 2 + [("ubx", "reader", "used")]


def released(folder, ledger):
    shutil.copytree(RELEASE / "data", folder / "data")
    shutil.copytree(RELEASE / "ledgers" / ledger, folder / "data/ledger")
    return make_project(folder)


def tuples(project, sql):
    return [tuple(row.values()) for row in project.query(sql)]


def assert_stands(project):
    project.check()
    assert tuples(project, DECISIONS) == [
        ("accept", "standing", "accepted", False),
        ("approve_pages", "standing", "repaired", False),
        ("correct", "standing", "repaired", False),
        *[("reject", "standing", "flagged", True)] * 4,
    ]
    assert tuples(project, ATTEMPTS) == [("finance", "person", "used"), ("finance", "reader", "used"), *REPAIRS]
    assert project.query("from qc.findings where check_name = 'seismic_metadata_changed'") == []


@pytest.mark.parametrize("ledger", ["lf", "crlf"])
def test_records_stand_after_a_checkout_with_either_line_end(tmp_path, ledger):
    project = released(tmp_path, ledger)
    assert_stands(project)
    save_texts(project, lambda data: data.replace(b"\n", b"\r\n"))
    assert_stands(project)
    save_texts(project, lambda data: codecs.BOM_UTF8 + data)
    assert_stands(project)


@pytest.mark.slow
def test_records_stand_when_the_exported_manifest_becomes_the_input(tmp_path):
    project = released(tmp_path, "lf")
    project.check()
    shutil.copy(tmp_path / "warehouse/exports/finance/step2_statement_pages.json", tmp_path / "data/finance")
    assert_stands(project)


@pytest.mark.slow
def test_records_stand_when_a_file_that_was_passed_over_is_now_read(tmp_path):
    project = released(tmp_path, "lf")
    rows = [{"label": "Revenue", "FY2024": 1}]
    project.write("data/finance/extracted_pl/DEMO_annual_2024_consolidated.json", {"unit": "thousands", "rows": rows})
    assert_stands(project)


@pytest.mark.slow
def test_records_lapse_when_a_file_says_something_else(tmp_path):
    project = released(tmp_path, "crlf")
    save_texts(project, lambda data: data.replace(b"332,498", b"332,499").replace(b"Half-year", b"Interim"))
    project.check()
    assert project.column("select distinct state from qc.decisions where domain = 'finance'") == ["lapsed"]
    assert project.column("select distinct outcome from qc.attempts where domain = 'finance'") == ["lapsed"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ledger", "pdfs", "others"), [("decomposed", "NFD", "NFD"), ("decomposed", "NFC", "NFC"), ("mixed", "NFD", "NFC")]
)
def test_records_stand_however_an_accent_is_saved(tmp_path, ledger, pdfs, others):
    project = released(tmp_path, ledger)
    for path in sorted((tmp_path / "data").rglob("*"), reverse=True):
        form = pdfs if path.suffix == ".pdf" or path.parent.name in ("pdfs", "markdown_pages") else others
        accented = lambda text: normalize(form, text.replace("DEMO", "DÉMO").replace("Kestrel", "Késtrel"))  # noqa: B023, E731
        if path.suffix == ".json":
            path.write_text(accented(path.read_text("utf-8")), "utf-8")
        path.rename(path.with_name(accented(path.name)))
    project.check()
    assert project.column("select distinct ticker from finance.statements") == ["DÉMO"]
    assert tuples(project, DECISIONS) == [
        ("correct", "standing", "repaired", False),
        *[("exclude", "standing", "flagged", True)] * 3,
        ("reject", "standing", "flagged", True),
    ]
    assert tuples(project, ATTEMPTS) == [("finance", "person", "used"), *REPAIRS]
