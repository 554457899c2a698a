"""Repair from the page and from another extractor, and how extractors compare."""

import json

import pytest
from sql.documents.pages import form, pdf, table
from sql.documents.test_collections import command
from support import make_project

from tieout import verify

ROWS = [("Tarred rope", 12, 3.5), ("Brass cleat", 7, 8.25), ("Mooring buoy", 3, 41.75), ("Anchor chain", 25, 6.4)]
PAGE = pdf([
    *form(("Order number", "PO-7731"), ("Customer", "Heron Boatyard Ltd"), ("Delivery date", "23 March 2025")),
    "",
    *table(("Description", "Quantity", "Price"), *((name, str(count), f"{price:.2f}") for name, count, price in ROWS)),
    "",
    *form(("Total", "1,385.25")),
])  # fmt: skip
ITEMS = [{"description": name, "quantity": count, "price": price} for name, count, price in ROWS]
TRUE = {
    "order_number": "PO-7731",
    "customer": "Heron Boatyard Ltd",
    "delivery_date": "2025-03-23",
    "items": ITEMS,
    "total": 1385.25,
}
MISTAKES = {
    "digit": {"total": 1335.25},
    "scale": {"total": 138525},
    "sign": {"total": -1385.25},
    "letter": {"customer": "Heron Boatyord Ltd"},
    "date": {"delivery_date": "2024-03-23"},
    "code": {"order_number": "PO-7781"},
    "null": {"order_number": None},
    "other row": {"items": [ITEMS[0] | {"price": 8.25}, *ITEMS[1:]]},
    "dropped row": {"items": [ITEMS[0], *ITEMS[2:]]},
    "invented row": {"items": [ITEMS[0], {"description": "Signal flag", "quantity": 9, "price": 2.2}, *ITEMS[1:]]},
    "several": {"total": 1.0, "items": [ITEMS[0], ITEMS[2], ITEMS[3] | {"quantity": 26}]},
}


@pytest.fixture(scope="module")
def repaired(tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("repair"), "documents")
    for name, mistake in MISTAKES.items():
        project.write(f"data/documents/orders/{name}.pdf", PAGE)
        project.write(f"data/documents/orders/{name}.json", TRUE | mistake)
    project.write("data/documents/doubt/a.pdf", pdf(form(("Total", "10.50"), ("Total", "20.50"), ("Weight", "7.25"))))
    project.write("data/documents/doubt/a.json", {"total": 33.75, "weight": 7.35})
    project.write("data/documents/two/documents/a.pdf", pdf([{50: "Net", 220: "10.50"}, {50: "Tax", 220: "2.25"}]))
    project.write("data/documents/two/extractions/one/a.json", {"net": 10.5, "tax": 9.75})
    project.write("data/documents/two/extractions/other/a.json", {"net": 77.5, "tax": 2.25})
    project.run()
    return project


def record(project, collection, document="a"):
    query = "select status, data::varchar as data from documents.records where collection = ? and document = ?"
    [row] = project.query(query, collection, document)
    return row["status"], json.loads(row["data"])


@pytest.mark.parametrize("name", MISTAKES)
def test_the_page_puts_a_mistake_right(repaired, name):
    assert record(repaired, "orders", name) == ("repaired", TRUE)


def test_only_what_changed_is_repaired_and_not_the_rows_that_moved(repaired):
    query = "select pointer from documents.values where document = ? and status = 'repaired' order by 1"
    assert repaired.column(query, "dropped row") == [f"/items/1/{key}" for key in ("description", "price", "quantity")]
    assert repaired.column(query, "invented row") == []


def test_a_value_with_two_possible_places_stays_flagged_while_another_is_repaired(repaired):
    assert record(repaired, "doubt") == ("flagged", {"total": 33.75, "weight": 7.25})


def test_each_value_is_taken_from_the_extractor_that_has_it_verified(repaired):
    assert record(repaired, "two") == ("repaired", {"net": 10.5, "tax": 2.25})


def test_a_second_run_tries_nothing_again(repaired):
    before = repaired.column("select count(*) from qc.attempts")
    repaired.run()
    assert repaired.column("select count(*) from qc.attempts") == before


def test_extractors_are_compared_field_by_field_with_no_labels(repaired):
    query = "select extractor, field, known, correct from documents.extractors where collection = 'two' order by all"
    assert [tuple(row.values()) for row in repaired.query(query)] == [
        ("one", "/net", 1, 1), ("one", "/tax", 1, 0), ("other", "/net", 1, 0), ("other", "/tax", 1, 1),
    ]  # fmt: skip
    said = " ".join(command(repaired, "diff", "--extractor", "one").output.split())
    assert "two /tax 0 of 1 1 of 1 (other)" in said and "/tax: 2.25 in use, 9.75 read" in said


def test_a_persons_correction_is_a_known_answer_and_is_not_repaired(project):
    project.write("data/documents/c/a.pdf", pdf(form(("Total", "10.50"))))
    project.write("data/documents/c/a.json", {"total": 11.5, "mood": "calm"})
    command(project, "review", "correct", "c/a", "--pointer", "/mood", "--value", "angry", "--reason", "I asked")
    project.run()
    assert record(project, "c") == ("flagged", {"total": 11.5, "mood": "angry"})
    assert project.query("select known, correct from documents.extractors where field = '/mood'") == [
        {"known": 1, "correct": 0}
    ]


def test_a_repair_is_counted_though_its_document_has_an_unverified_value(project):
    project.write("data/documents/c/a.pdf", pdf(form(("Total", "10.50"))))
    project.write("data/documents/c/a.json", {"total": 11.5, "is_paid": True})
    assert "Repaired 1 in 1 attempts" in command(project, "run").output
    assert record(project, "c") == ("unverified", {"total": 10.5, "is_paid": True})


def test_verify_returns_the_mended_data_and_the_text_for_what_is_left(tmp_path):
    (path := tmp_path / "a.pdf").write_bytes(PAGE)
    result = verify(path, TRUE | MISTAKES["several"], repair=True)
    assert (result.status, result.data, result.feedback) == ("repaired", TRUE, "")
    result = verify(path, TRUE | {"total": 1335.25, "deposit": 455.5}, repair=True)
    assert (result.status, result.data) == ("flagged", TRUE | {"deposit": 455.5})
    assert "- /deposit is 455.5, which the document does not print." in result.feedback
    assert "/total" not in result.feedback


def test_a_repaired_document_counts_once_towards_what_is_usual(repaired):
    query = "select distinct asked_elsewhere from documents.evidence where collection = 'orders' and field = '/total'"
    assert repaired.column(query) == [len(MISTAKES) - 1]


def test_a_null_is_not_filled_from_a_label_that_only_resembles_its_field(project):
    described = {"type": ["string", "null"], "description": "PO number of the buyer quoted on an invoice"}
    project.write("data/documents/c/schema.json", {"properties": {"customer_reference": described}})
    for name, label in zip("abc", ["PO number", "Order no", "Purchase order"], strict=True):
        project.write(f"data/documents/c/{name}.pdf", pdf(form((label, f"PO-{ord(name)}41"))))
        project.write(f"data/documents/c/{name}.json", {"customer_reference": f"PO-{ord(name)}41"})
    project.write("data/documents/c/d.pdf", pdf(table(("YOUR QUOTE", "SHIP VIA"), ("Q-88120", "Ground"))))
    project.write("data/documents/c/d.json", {"customer_reference": None})
    project.run()
    data = project.column("select data from documents.records where document = 'd'")[0]
    assert json.loads(data) == {"customer_reference": None}
