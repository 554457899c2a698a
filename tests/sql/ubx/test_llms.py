"""Models in the UBX domain, against a server on loopback."""

import re
from dataclasses import replace

import pymupdf
import pytest
from llm_server import serving
from manual_pdf import Row, extraction, with_offsets
from sql.ubx.cases import BUOYS, LONG_CALL, SHORT_CALL, TIDE, deliver, numbered, publish, statuses, with_row
from support import make_project

from tieout.engine.errors import TieoutError
from tieout.ingest.ubx.hints import hints_for, read_hints
from tieout.ingest.ubx.layout import Definition, Field
from tieout.ingest.ubx.passages import Passage
from tieout.ingest.ubx.sightings import sight

pytestmark = pytest.mark.slow

FIRST, ALONE, OUTLIER, CHANGED, PROVEN, HOPELESS = (numbered(TIDE, n) for n in range(11, 17))
NONSENSE = {
    numbered(TIDE, 21).name: lambda m: with_row(m, 1, name="level"),
    numbered(TIDE, 22).name: lambda m: with_row(m, 1, type="U4"),
    numbered(TIDE, 23).name: lambda m: with_row(m, 1, unit="cm"),
    numbered(TIDE, 24).name: lambda m: replace(m, rows=m.rows[:-1]),
    numbered(TIDE, 25).name: lambda m: replace(m, rows=[m.rows[1], m.rows[0], *m.rows[2:]]),
    numbered(TIDE, 26).name: lambda m: FIRST,
}
MISREAD = [numbered(TIDE, n) for n in range(21, 27)]
MISPRINT = replace(TIDE, name="UBX-NAV-SLIP", rows=[Row("east", "U4"), Row("north", "U4")], printed_length="6")


def wrong(message):
    return with_row(message, 1, type="U4")


def unknown_style(*messages, bookmarks=False):
    """A manual with plain lines in place of ruled tables."""
    document, outline = pymupdf.open(), []
    for message in messages:
        heading = f"{message.name} (0x{message.class_id:02x} 0x{message.message_id:02x})"
        lines = [heading, message.title, f"Length: {message.starts()[-1][0]} bytes"]
        for offset, row in with_offsets(message.rows):
            cells = [str(offset), row.name, row.type, row.unit, row.scale, row.description, *(b.name for b in row.bits)]
            lines.append(" | ".join(filter(None, cells)))
        document.new_page().insert_text((50, 100), lines, fontsize=9)
        outline.append([1, heading, document.page_count])
    document.set_toc(outline if bookmarks else [])
    return document.tobytes()


def reply(message):
    def rows(block):
        return [
            vars(row) | {"byte_offset": offset, "data_type": row.type, "bits": list(map(bit, row.bits))}
            for offset, row in with_offsets(block.rows)
        ]

    def bit(bits):
        return {"name": bits.name, "bit_start": bits.low, "bit_end": bits.high, "description": None}

    answer = extraction(message)
    groups = [
        {"constant_count": None, "size_bytes": block.size} | group | {"fields": rows(block)}
        for block, group in zip(message.blocks, answer["payload"].get("repeated_groups", []), strict=True)
    ]
    length = answer["payload"]["length"]
    length = message.printed_length or length.get("fixed") or length["variable"]["formula"]
    return answer | {"direction": None, "length": length, "fields": rows(message), "repeated_groups": groups}


def wanted(body):
    return re.search(r'name=."message.">.n(.*?).n</data>', body)[1]


def model(body):
    name = wanted(body).split(",")[0]
    if name == SHORT_CALL.name:
        return reply(SHORT_CALL if wanted(body).endswith("page 1") else LONG_CALL)
    known = {m.name: m for m in (FIRST, ALONE, OUTLIER, CHANGED, PROVEN, wrong(HOPELESS), BUOYS, MISPRINT, *MISREAD)}
    return reply(NONSENSE.get(name, lambda message: message)(known[name]))


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("models"), "ubx")
    project.write("data/ubx/manuals/new.pdf", unknown_style(SHORT_CALL, LONG_CALL, FIRST, *MISREAD))
    changed = with_row(CHANGED, 1, name="level")
    project.write("data/ubx/manuals/odd.pdf", unknown_style(ALONE, OUTLIER, changed, bookmarks=True))
    deliver(project, "odd", ALONE, wrong(OUTLIER), changed)
    for manual in "abc":
        deliver(project, manual, OUTLIER, CHANGED)
    publish(project, "usual", PROVEN, HOPELESS, BUOYS, MISPRINT)
    deliver(project, "usual", wrong(PROVEN), wrong(HOPELESS), BUOYS)
    project.write("prompts/ubx/hints.toml", f'{PROVEN.name} = "Mind the sign."')
    project.check()
    project.without_model = statuses(project)
    with serving(model) as server:
        project.write("tieout.toml", "[repair]\nuse_reader = false\n" + server.toml(priced=False, input="text"))
        project.run()
        project.bodies, project.repaired = list(server.bodies), statuses(project)
        project.run(reextract=True)
        project.fresh = server.bodies[len(project.bodies) :]
    return project


def prompts(world, message):
    return [body for body in world.bodies if wanted(body).startswith(f"{message.name},")]


def canonical(world, message):
    sql = "select variant, status, agreement_count from ubx.messages where message = ? order by all"
    return [tuple(row.values()) for row in world.query(sql, message.name)]


def test_an_unreadable_manual_is_one_flagged_file_without_a_model(world):
    about = {subject: status for subject, status in world.without_model.items() if "new" in subject}
    assert about == {"file:data/ubx/manuals/new.pdf": "flagged"}


def test_a_repair_gets_the_pages_the_errors_and_the_hints(world):
    [body] = prompts(world, PROVEN)
    assert all(text in body for text in ("Byte offset", "Mind the sign.", "is height (U4), but on page"))
    assert world.repaired[f"usual/{PROVEN.name}"] == "repaired"
    assert world.repaired[f"usual/{HOPELESS.name}"] == "flagged"


def test_a_model_cannot_make_an_unproven_table_trusted(world):
    assert prompts(world, MISPRINT)
    assert world.repaired[f"usual/{MISPRINT.name}"] == "flagged"


def test_an_outlier_is_shown_the_consensus_and_is_no_vote_for_it(world):
    [body] = prompts(world, OUTLIER)
    assert "3 of 4 manuals agree" in body
    assert "The layout in the other manuals" in body
    assert world.repaired[f"odd/{OUTLIER.name}"] == "consistent"
    assert canonical(world, OUTLIER) == [(None, "consistent", 3)]


def test_an_echo_of_the_consensus_that_the_page_lacks_is_not_used(world):
    assert prompts(world, CHANGED)
    assert world.repaired[f"odd/{CHANGED.name}"] == "flagged"


def test_a_second_pass_confirms_a_single_source(world):
    [body] = prompts(world, ALONE)
    assert "one field at a time" in body
    assert canonical(world, ALONE) == [(None, "single_source_verified", 1)]
    assert world.repaired[f"odd/{ALONE.name}"] == "consistent"


def test_a_manual_in_an_unknown_style_is_extracted(world):
    assert world.repaired[f"new/{FIRST.name}@3"] == "consistent"
    assert len(prompts(world, FIRST)) == 2
    assert canonical(world, SHORT_CALL) == [(variant, "single_source_verified", 1) for variant in ("type1", "type2")]


@pytest.mark.parametrize("number", range(len(MISREAD)))
def test_what_the_text_lacks_is_flagged_and_unpublished(world, number):
    assert world.repaired[f"new/{MISREAD[number].name}@{number + 4}"] == "flagged"
    assert canonical(world, MISREAD[number]) == []


def test_a_fresh_reading_sees_no_earlier_one_and_displaces_nothing_better(world):
    assert any(wanted(body).startswith(BUOYS.name) for body in world.fresh)
    assert not any('name=\\"previous' in body for body in world.fresh)
    assert statuses(world) == world.repaired


def test_hints_match_suffixes_and_patterns_and_a_bad_file_is_named(tmp_path):
    project = make_project(tmp_path, "ubx")
    hints = read_hints(project.open())
    assert "long report" in hints_for("UBX-RXM-RLM-LONG", hints)
    assert "UTC" in hints_for("UBX-MGA-INI-TIME_UTC", hints)
    assert not hints_for("UBX-NAV-PVT", hints)
    for text in ("UBX-NAV-PVT = 3", "no toml"):
        project.write("prompts/ubx/hints.toml", text)
        with pytest.raises(TieoutError, match=r"hints\.toml"):
            read_hints(project.open())


def test_a_wrapped_name_and_an_array_of_one_are_found_in_the_text():
    lines = ["0xB5 0x62 0x01 0xE0 1", "0 U1[1] lastHigh - The time", "of the", "last high", "Water water"]
    definition = Definition(TIDE.name, 1, 0xE0, length_text="1", fields=[Field("lastHighWater", 0, "U1")])
    sightings, row_count = sight(definition, [Passage(TIDE.name, 1, lines)])
    assert ([sighting.is_in_text for sighting in sightings], row_count) == ([True] * 3, 1)
