"""An LLM extracts and repairs documents, through each SDK against a server on loopback."""

import json

import jsonschema_rs
import pytest
from llm_server import COST_USD, PROVIDERS, Said, serving
from sql.documents.pages import form, pdf, table
from sql.documents.test_collections import command
from sql.documents.test_repair import record
from support import make_project

from tieout.ingest.documents.llm_schema import MOST_FIELDS, merged, outline, parts, restored, with_nulls
from tieout.ingest.documents.schema import parse_schema

ITEMS = [{"article_number": f"AX-{500 + at}", "quantity": 11 + at, "price": 100.25 + 3 * at} for at in range(90)]
SCHEMA = {
    "$defs": {
        "Item": {
            "type": "object",
            "properties": {
                "article_number": {"type": "string", "pattern": "^AX"},
                "quantity": {"type": "integer", "minimum": 1},
                "price": {"anyOf": [{"type": "number"}, {"type": "null"}]},
            },
            "required": ["article_number"],
        }
    },
    "type": "object",
    "properties": {
        "order": {"type": "object", "properties": {"number": {"type": "string"}, "comment": {"type": "string"}}},
        "items": {"type": "array", "items": {"$ref": "#/$defs/Item"}},
    },
}


def pages():
    rows = [(item["article_number"], str(item["quantity"]), f"{item['price']:.2f}") for item in ITEMS]
    found = [table(("Article number", "Quantity", "Price"), *rows[at : at + 10]) for at in range(0, 90, 10)]
    return pdf([*form(("Order number", "PO-7731")), "", *found[0]], *found[1:])


def sent_schema(body):
    def search(node):
        if isinstance(node, dict) and node.get("additionalProperties") is False:
            return node
        children = node.values() if isinstance(node, dict) else node if isinstance(node, list) else ()
        return next(filter(None, map(search, children)), None)

    return search(json.loads(body))


def reads_its_pages(body):
    is_first = "pages 1, " in body or 'page 1\\"' in body
    answer = {"order": {"number": "PO-7731" if is_first else None, "comment": None}}
    answer["items"] = ITEMS[:80] if is_first else ITEMS[80:]
    jsonschema_rs.validate(sent_schema(body), answer)
    return Said(answer, delay=0.2 * is_first)


@pytest.fixture(scope="module")
def extracted(tmp_path_factory):
    """Each provider is the first LLM in turn, and extracts a document of its own."""
    project = make_project(tmp_path_factory.mktemp("llms"), "documents")
    project.write("data/documents/orders/schema.json", SCHEMA)
    bodies = {}
    for provider in PROVIDERS:
        project.write(f"data/documents/orders/{provider}.pdf", pages())
        with serving(reads_its_pages) as server:
            project.write("tieout.toml", server.toml(provider, name=provider))
            project.run()
            bodies[provider] = server.bodies
    return project, bodies


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_long_document_is_extracted_in_parts_and_merged(extracted, provider):
    project, bodies = extracted
    assert record(project, "orders", provider) == ("verified", {"order": {"number": "PO-7731"}, "items": ITEMS})
    assert len(bodies[provider]) == 2 and not any("$ref" in body or "pattern" in body for body in bodies[provider])
    assert project.column("select cost_usd from qc.attempts where extractor = ?", provider) == [2 * COST_USD]


def test_a_bad_reply_is_never_trusted_and_none_is_paid_for_twice(tmp_path):
    replies = {
        "1001": Said('{"total": 10', ending="cut_off"),
        "1002": Said(ending="refused"),
        "1003": {"total": 99.75},
        "1004": {"total": "much"},
        "1005": {"other": 1},
    }
    project = make_project(tmp_path, "documents")
    project.write("data/documents/c/schema.json", {"properties": {"total": {"type": "number"}}})
    for name in replies:
        project.write(f"data/documents/c/{name}.pdf", pdf([f"Bill no. X{name}X", *form(("Total", "10.50"))]))
    with serving(lambda body: next(reply for name, reply in replies.items() if f"X{name}X" in body)) as server:
        project.write("tieout.toml", "[repair]\nuse_reader = false\nmax_attempts = 1\n" + server.toml())
        project.run()
        statuses = project.column("select status from documents.records order by document")
        assert statuses == ["unverified", "unverified", "flagged", "flagged", "unverified"]
        for file in (project.root / "data/ledger/attempts").iterdir():
            file.unlink()
        project.run()
        assert len(server.bodies) == len(replies)
        assert project.column("select status from documents.records order by document") == statuses


def test_the_llm_gets_only_what_the_page_cannot_settle(project):
    other_page = ["Terms of carriage, of no concern here."]
    page = form(("Total", "10.50"), ("Total", "20.50"), ("Weight", "7.25"))
    for name in ("right", "invents"):
        project.write(f"data/documents/c/{name}.pdf", pdf([f"Bill X{name}X", *page], other_page))
        project.write(f"data/documents/c/{name}.json", {"total": 33.75, "weight": 7.35})
    with serving(lambda body: {"field_1": 20.5 if "XrightX" in body else 44.25}) as server:
        project.write("tieout.toml", "[repair]\nmax_attempts = 1\n" + server.toml())
        said = " ".join(command(project, "run").output.split())
    assert record(project, "c", "right") == ("consistent", {"total": 20.5, "weight": 7.25})
    assert record(project, "c", "invents") == ("flagged", {"total": 33.75, "weight": 7.25})
    assert [list(sent_schema(body)["properties"]) for body in server.bodies] == [["field_1"]] * 2
    assert not any("carriage" in body or "/weight" in body for body in server.bodies)
    assert "Cycle 2 will call made-up: 2 calls" in said and "is likely" in said


def asked(schema):
    parsed = parse_schema(json.dumps(schema))
    return parsed, [with_nulls(part) for part in parts(outline(parsed, parsed.shape_at("")))]


def test_a_wide_schema_is_split_and_has_no_more_unions_than_any_provider_takes():
    numbers = {f"f{at}": {"type": ["number", "null"]} for at in range(MOST_FIELDS + 30)}
    schema, found = asked({"properties": {"all": {"properties": numbers}}})
    assert [len(part["properties"]["all"]["properties"]) for part in found] == [MOST_FIELDS, 30]
    assert "anyOf" not in json.dumps(found)
    answers = [
        restored({"all": answer}, schema, schema.shape_at("")) for answer in ({"f0": "1.5"}, {"f129": "2", "f128": ""})
    ]
    assert merged(*answers) == {"all": {"f0": 1.5, "f129": 2, "f128": None}}


def test_a_recursive_schema_and_a_free_object_end_as_json_in_a_text():
    node = {"type": "object", "properties": {"child": {"$ref": "#"}, "more": {"type": "object"}}}
    schema, [part] = asked(node)
    assert "As JSON" in json.dumps(part["properties"]["child"]["properties"]["child"])
    assert restored({"more": '{"a": 1}', "child": None}, schema, schema.shape_at("")) == {"more": {"a": 1}}
