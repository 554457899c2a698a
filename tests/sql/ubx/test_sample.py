import re
import shutil
from pathlib import Path

import pymupdf
import pytest
from manual_pdf import Bits, Block, Manual, Message, Row, extraction, manual_pdf
from support import make_project
from ubx_sample import MANUALS, sample_files

from tieout.ingest.ubx.reader import read_manual
from tieout.ingest.ubx.transcribe import transcribe

DATA = Path(__file__).parents[3] / "data"

COUNTS = [Row("numA"), Row("flags", "X1", bits=[Bits("ready", 0, 0), Bits("mode", 1, 3)])]
MESSAGES = [
    Message("UBX-TST-POLL", 0x70, 1, "No payload", direction="Poll request"),
    Message(
        "UBX-TST-LONG", 0x70, 2, "Two pages", [Row(f"value{i}", "I2", "word " * 20, "m", "0.1") for i in range(30)]
    ),
    Message("UBX-TST-TWO", 0x70, 3, "Two groups", COUNTS, [Block("numA", [Row("a", "U2")]), Block("N", [Row("b")])]),
    Message("UBX-TST-OPTION", 0x70, 4, "Optional group", COUNTS, [Block("optional", [Row("a", "U1[3]")])]),
    Message("UBX-TST-THRICE", 0x70, 5, "Constant group", COUNTS, [Block(3, [Row("a", "R4"), Row("b", "CH[4]")])]),
]


def content(name, data):
    """A PDF's compressed bytes may differ between versions of its library. Its text and bookmarks may not."""
    if not name.endswith(".pdf"):
        return data.decode().splitlines()
    with pymupdf.open(stream=data) as document:
        return [page.get_text() for page in document], document.get_toc()


def layout(definition):
    blocks = [definition.fields, *(group.fields for group in definition.groups)]
    return (
        (definition.name, definition.class_id, definition.message_id),
        [(group.repeat, group.size_bytes, group.count_field, group.constant_count) for group in definition.groups],
        [
            [(f.name, f.byte_offset, f.data_type, f.count, f.unit, f.scale, [b.name for b in f.bits]) for f in block]
            for block in blocks
        ],
    )


def read_back(manual, folder):
    (folder / manual.file_name).write_bytes(manual_pdf(manual))
    [printed] = read_manual(folder / manual.file_name)
    return printed


def test_the_script_writes_the_committed_sample():
    paths = [path for path in (DATA / "ubx").rglob("*") if path.suffix in (".pdf", ".json")]
    committed = {path.relative_to(DATA / "ubx").as_posix(): content(path.name, path.read_bytes()) for path in paths}
    assert committed == {name: content(name, data) for name, data in sample_files().items()}


def test_a_manual_is_printed_to_the_same_bytes_each_time():
    assert manual_pdf(MANUALS[0]) == manual_pdf(MANUALS[0])


@pytest.mark.parametrize("old_style", [False, True])
def test_a_made_up_manual_is_read_as_its_faithful_extractions(tmp_path, old_style):
    manual = Manual("SPG 1.10", [*MESSAGES, *MANUALS[0].messages], old_style=old_style)
    printed = read_back(manual, tmp_path)
    assert (printed.firmware, printed.protocol_version, printed.published) == ("SPG 1.10", "90.10", manual.published)
    assert [bookmark.name for bookmark in printed.bookmarks] == [message.name for message in manual.messages]
    assert [doubt for table in printed.tables for doubt in table.doubts] == []
    assert len(printed.tables[1].definition.pages) > 1
    expected = [layout(transcribe(extraction(message))[0]) for message in manual.messages]
    assert [layout(table.definition) for table in printed.tables] == expected


@pytest.mark.parametrize("old_style", [False, True])
def test_a_misprint_is_printed(tmp_path, old_style):
    message = Message("UBX-TST-BAD", 0x70, 1, "Bad", [Row("a"), Row("b", printed_offset="3")], printed_length="9")
    [table] = read_back(Manual("SPG 1.10", [message], old_style=old_style), tmp_path).tables
    assert (table.definition.length_bytes, table.definition.fields[1].byte_offset) == (9, 3)


def test_the_sample_ends_as_its_readme_says(tmp_path):
    shutil.copytree(DATA / "ubx", tmp_path / "data/ubx")
    project = make_project(tmp_path, "ubx")
    project.run()
    rows = project.query("select manual, message, status from ubx.definitions")
    found = {(re.search(r"\d\.\d\d", row["manual"])[0], row["message"]): row["status"] for row in rows}

    releases = [manual.firmware.split()[1] for manual in MANUALS]
    expected = dict.fromkeys(found, "verified")
    planted = re.findall(r"^\| `(UBX\S+)` \| (\S+) \|.*\| `(\w+)` \|$", (DATA / "README.md").read_text("utf-8"), re.M)
    for message, firmware, status in planted:
        expected |= {(release, message): status for release in releases if firmware in ("all", release)}
    assert len(planted) == 6
    assert len(rows) == sum(len(manual.messages) for manual in MANUALS) + 1
    assert found == expected

    exported = "".join(path.name for path in (tmp_path / "warehouse/exports/ubx").glob("*.json"))
    assert "NAV-TIDE" in exported
    assert "WHALE" not in exported
