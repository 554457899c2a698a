"""Bad files and absurd values cost only themselves, and a page that the reader is unsure of is no evidence."""

import copy
from random import Random

import pymupdf
import pytest
from manual_pdf import Manual, extraction, manual_pdf
from sql.ubx.cases import BUOYS, TIDE, deliver, findings, publish, statuses, with_row
from support import make_project

PDF = manual_pdf(Manual("SPG 1.00", [TIDE, BUOYS]))
ABSURD = [2**31, 2**63 - 1, -(2**63), -1, 0, 1e308, "9" * 40, "U99999999999", "U4[4294967297]", "{}{0}", "", None, []]


def changed(change, **options):
    with pymupdf.open(stream=PDF) as document:
        change(document)
        return document.tobytes(**options)


def as_pictures(document):
    for page in document:
        picture = page.get_pixmap(dpi=30)
        page.add_redact_annot(page.rect)
        page.apply_redactions()
        page.insert_image(page.rect, pixmap=picture)


def erase(text):
    def change(document):
        for page in document:
            for box in page.search_for(text):
                page.add_redact_annot(box)
            page.apply_redactions()

    return change


BAD_FILES = {
    "by-manual/broken.json": ('{"messages": [', "not valid JSON"),
    "by-manual/package.json": ('{"private": true, "scripts": {}}', "no "),
    "manuals/locked.pdf": (changed(id, encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="x"), "encrypted"),
    "manuals/cut.pdf": (PDF[: len(PDF) // 2], "truncated"),
    "manuals/scan.pdf": (changed(as_pictures), "text"),
}


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("bad"), "ubx")
    for name, (content, _) in BAD_FILES.items():
        project.write(f"data/ubx/{name}", content)
    for manual in ("good", "absurd"):
        publish(project, manual, TIDE, BUOYS)
    deliver(project, "good", TIDE, BUOYS)
    for manual, text in (("unsure", "I4"), ("unfound", "Header")):
        project.write(f"data/ubx/manuals/{manual}.pdf", changed(erase(text)))
        deliver(project, manual, with_row(TIDE, 1, type="U4"))

    random = Random(1)
    for number in range(600):
        answer = copy.deepcopy(extraction(random.choice([TIDE, BUOYS])))
        for holder, key in random.sample(list(places(answer)), 3):
            holder[key] = random.choice(ABSURD)
        deliver(project, f"absurd{number}" if number % 10 else "absurd", answer, model=str(number))
    project.run()
    return project


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_one_flagged_subject_that_names_it_and_the_cause(run, name):
    [finding] = run.query(
        "from qc.findings join qc.subjects using (subject) where subject = ?", f"file:data/ubx/{name}"
    )
    assert finding["status"] == "flagged"
    assert name in finding["message"] and BAD_FILES[name][1] in finding["message"]


def test_the_rest_of_the_run_completes(run):
    assert {statuses(run)[f"good/{message.name}"] for message in (TIDE, BUOYS)} == {"verified"}


def test_a_table_with_a_doubt_neither_confirms_nor_refutes(run):
    assert "table_unproven" in findings(run, f"unsure/{TIDE.name}")
    assert "page_differs" not in findings(run, f"unsure/{TIDE.name}")
    assert (
        run.query(
            "from qc.subjects where subject = ? and status in ('verified', 'repaired')", f"ubx/unsure/{TIDE.name}"
        )
        == []
    )


def test_a_table_that_the_outline_lists_but_the_reader_misses_is_not_invented(run):
    assert "message_invented" not in findings(run, f"unfound/{TIDE.name}")
    assert statuses(run)[f"unfound/{TIDE.name}"] not in ("verified", "repaired")
