"""Collections in a project: their inputs, views, typed tables, exports and decisions."""

import csv
import json

import duckdb
import pymupdf
import pytest
from click.testing import CliRunner
from sql.documents.pages import form, pdf, table
from support import Scratch, copy_sample, make_project

from tieout.cli import main
from tieout.ingest.pages import ocr

ODD = '=it\'s "odd"; drop'
SCHEMA = {"properties": {"total": {"type": "number"}, "reference": {"type": "string"}}}


def bill(number):
    return pdf(form(("Reference", f"00{number}"), ("Total", f"{number}.50"), ("Zorble", f"{number + 300}")))


def data(number):
    return {"reference": f"00{number}", "total": number + 0.5}


def command(project, *arguments):
    return CliRunner().invoke(main, [*arguments, "--project", str(project.root)], catch_exceptions=False)


def statuses(project, collection):
    query = "select document, status from documents.records where collection = ?"
    return {row["document"]: row["status"] for row in project.query(query, collection)}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("documents"), "documents")

    def write(collection, files):
        for name, content in files.items():
            project.write(f"data/documents/{collection}/{name}", content)

    write("forms", {f"documents/{name}.pdf": bill(n) for n, name in enumerate([*"abcdef", "sub/g", "none"], 11)})
    lines = [json.dumps({"file": "c.pdf", "data": data(13)}), "{broken", json.dumps({"document": "d", **data(14)})]
    write("forms", {
        "schema.json": SCHEMA,
        "extractions/a.json": json.dumps(data(11)).encode("utf-16"),
        "extractions/B.pdf.json": f"Here it is:\n```json\n{json.dumps(data(12))}\n```\n",
        "extractions/batch.jsonl": "\n".join(lines),
        "extractions/sheet.csv": "document;reference;total\r\ne.pdf;0015;15,5\r\n",
        "extractions/good/f.json": data(16),
        "extractions/bad/f.json": data(16) | {"total": 61.5},
        "extractions/sub/g.json": data(17),
        "extractions/orphan.json": data(1),
    })  # fmt: skip
    locked = pymupdf.open(stream=bill(1)).tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="x")
    write("faults", {"locked.pdf": locked, "locked.json": data(1), "twin.pdf": bill(2), "twin.png": bill(3)})
    write("faults", {"cut.pdf": bill(4), "cut.json": '{"total": '})
    write("broken", {"schema.json": {"properties": {"a": {"type": 5}}}, "a.pdf": bill(5), "a.json": data(5)})
    write(
        "learned",
        {
            f"{n}.{kind}": bill(n) if kind == "pdf" else {"size": n + 300}
            for n in (21, 22, 23)
            for kind in ("pdf", "json")
        },
    )
    write(
        "pair",
        {f"{n}.{kind}": bill(n) if kind == "pdf" else {"size": n + 300} for n in (21, 22) for kind in ("pdf", "json")},
    )
    write(ODD, {"a.pdf": bill(31), "a.json": {ODD: "=1+1", "Subject": "x", "../a": [{"b/c": 1}], "B": 1, "b": 1}})
    project.check()
    return project


def test_every_form_of_extraction_finds_its_document(built):
    assert statuses(built, "forms") == {
        **dict.fromkeys([*"abcdef", "sub/g"], "verified"),
        **{"none": "unverified", "orphan": "flagged", "batch:2": "flagged"},
    }


def test_the_best_extractors_reading_is_used_and_each_is_counted(built):
    assert built.column("select extractor from documents.records where document = 'f'") == ["good"]
    query = "select flagged from documents.extractors where field = '/total' and extractor in ('bad', 'good')"
    assert built.column(f"{query} order by extractor") == [1, 0]


def test_a_bad_file_is_one_flagged_subject_and_a_broken_schema_stops_only_its_collection(built):
    found = built.query("from qc.subjects where status = 'flagged' and regexp_matches(subject, 'faults|broken')")
    reasons = {row["subject"].rpartition("/")[2]: row["reason"] for row in found}
    said = {
        "locked": "encrypted",
        "twin": "Different files",
        "cut.json": "not valid JSON",
        "schema.json": "/properties/a/type",
    }
    assert reasons.keys() == said.keys() and all(said[name] in reasons[name] for name in said)
    assert statuses(built, "broken") == {"a": "unverified"}


def test_a_label_is_learned_from_two_other_documents(built):
    assert set(statuses(built, "learned").values()) == {"verified"}
    assert set(statuses(built, "pair").values()) == {"consistent"}
    assert built.column("select labels from documents.fields where collection = 'learned'") == [["Zorble"]]


def test_odd_names_stay_text(built):
    name = ODD.replace('"', '""')
    [row] = built.query(f'from collections."{name}"')
    assert (row[ODD], row["Subject#2"], row["B"], row["b#2"]) == ("=1+1", "x", 1, 1)
    assert built.column(f'select "b/c" from collections."{name}__../a"') == [1]
    with (built.root / f"warehouse/exports/documents/{ODD}/{ODD}.csv").open(encoding="utf-8") as file:
        assert next(csv.DictReader(file))[f"'{ODD}"] == "'=1+1"


@pytest.fixture
def sample(tmp_path):
    return copy_sample(make_project(tmp_path, "documents"), "documents")


def exported(project, query="select distinct document from '{}/invoices/invoices__lines.parquet' order by 1"):
    return [name for (name,) in duckdb.execute(query.format(project.root / "warehouse/exports/documents")).fetchall()]


def test_a_flagged_document_is_withheld_but_its_values_are_listed(sample):
    sample.check()
    assert exported(sample) == ["inv-1001", "inv-1002", "inv-1003"]
    assert sorted(path.stem for path in sample.root.glob("warehouse/exports/documents/invoices/json/*")) == exported(
        sample
    )
    assert exported(sample, "select pointer from '{}/values.csv' where status = 'flagged'") == ["/issue_date"]


def test_a_rule_on_a_typed_table_flags_the_value_that_it_names(sample):
    rule = "select subject, pointer || '/quantity' as pointer, 'Too many.' as message from collections.invoices__lines"
    sample.write("custom/checks/few.sql", f"{rule} where document = 'inv-1001' and pointer = '/lines/1'")
    sample.check()
    flagged = "select name from qc.values where status = 'flagged' and subject like '%1001'"
    assert sample.column(flagged) == ["/lines/1/quantity"]
    assert exported(sample) == ["inv-1002", "inv-1003"]
    path = sample.root / "data/documents/invoices/extractions/inv-1001.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"lines": []}))
    sample.check()
    assert sample.column(flagged) == []


def test_a_correction_is_checked_and_survives_the_warehouse(sample):
    fix = ["review", "correct", "inv-1004", "--reason", "I looked", "--pointer"]
    assert "there is nothing at /lines/9/amount" in command(sample, *fix, "/lines/9/amount", "--value", "1").output
    assert "now repaired" in command(sample, *fix, "/issue_date", "--value", "2025-08-16").output
    (sample.root / "warehouse").rename(sample.root / "old")
    sample.check()
    assert sample.column("select pointer from documents.values where status = 'repaired'") == ["/issue_date"]
    assert exported(
        sample, "select issue_date::varchar from '{}/invoices/invoices.csv' where document = 'inv-1004'"
    ) == ["2025-08-16"]


def test_an_acceptance_raises_no_other_value(project):
    project.write("data/documents/c/a.pdf", bill(11))
    project.write("data/documents/c/a.json", {"total": 12.5, "mood": "calm"})
    assert "now unverified" in command(project, "review", "accept", "c/a", "--reason", "Agreed by phone").output
    assert project.column("select status from documents.values") == ["accepted", "unverified"]


def test_a_folder_of_pdfs_and_json_gives_findings_in_two_commands(tmp_path):
    project = Scratch(tmp_path)
    for name, number, total in (("one", 11, 11.5), ("two", 12, 21.5)):
        project.write(f"pdfs/{name}.pdf", bill(number))
        project.write(f"out/gpt/{name}.json", data(number) | {"total": total})
    project.write("bill.schema.json", SCHEMA)
    command(project, "init")
    assert 'schema_file = "bill.schema.json"' in (tmp_path / "tieout.toml").read_text()
    assert "[finance]" not in (tmp_path / "tieout.toml").read_text()
    said = " ".join(command(project, "run").output.split())
    assert "Values in documents: 3 verified, 1 repaired." in said
    assert '/total is 21.5, but page 1 under "Total" has' in said


def test_the_command_exits_as_check_does(tmp_path):
    project = Scratch(tmp_path)
    source = str(project.write("a.pdf", pdf(table(("Item", "Price"), ("Rope", "12.50")))))
    for extraction, code in (({"price": 12.5}, 0), ({"price": 15.2}, 1), ("{", 2)):
        assert CliRunner().invoke(main, ["verify", source, str(project.write("a.json", extraction))]).exit_code == code


@pytest.mark.skipif(not ocr.is_installed(), reason="needs the ocr extra")
def test_a_photo_is_read_by_ocr(project):
    project.write("data/documents/c/a.jpg", pymupdf.open(stream=bill(47))[0].get_pixmap(dpi=150).tobytes("jpeg"))
    project.write("data/documents/c/a.json", {"total": 47.5})
    project.check()
    assert statuses(project, "c") == {"a": "verified"}


def test_a_scan_without_ocr_says_what_to_install(tmp_path, monkeypatch):
    from tieout import verify

    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    (path := tmp_path / "a.png").write_bytes(pymupdf.open(stream=bill(47))[0].get_pixmap().tobytes("png"))
    result = verify(path, {"total": 47.5})
    assert result.status == "unverified" and "pip install '.[ocr]'" in result.reason
