"""The reader on made-up manuals of both generations, and on the model-labelled real ones."""

import json
import random
from dataclasses import replace
from datetime import date

import pymupdf
import pytest
from manual_pdf import Bits, Block, Manual, Message, Row, manual_pdf

from tieout.engine.errors import InputError
from tieout.ingest.ubx.reader import read_manual
from tieout.ingest.ubx.reader.lines import page_lines
from tieout.ingest.ubx.reader.notation import type_size

FLAGS = Row("flags", "X1", bits=[Bits("wet", 0, 0), Bits("numWaves", 3, 5)])
TIDE = Message(
    "UBX-NAV2-TIDE",
    0x29,
    0xE0,
    "Height of the tide",
    [
        Row("heightAboveTheLowestTide", "I4", "Height of the water " * 6 + "now", "mm", "2^-4"),
        FLAGS,
        Row("reserved0", "U1[3]"),
    ],
    comment="Sent at the turn of the tide. " * 6 + "Made up.",
)
COUNT = [Row("numBuoys", "U2")]
PAIR = [Row("id", "U2"), Row("depth", "I4")]
MESSAGES = [
    TIDE,
    replace(TIDE, title="Poll the tide", rows=[]),
    Message("UBX-MON-LONG", 0x0A, 0xE1, "Three pages", [Row(f"gauge{n}", "U2") for n in range(100)]),
    Message("UBX-MON-COUNT", 0x0A, 0xE2, "Counted", COUNT, [Block("numBuoys", PAIR)]),
    Message("UBX-MON-FILL", 0x0A, 0xE3, "Filling", [], [Block("N", PAIR)]),
    Message("UBX-MON-THREE", 0x0A, 0xE4, "Constant", COUNT, [Block(3, PAIR)]),
    Message("UBX-MON-MAYBE", 0x0A, 0xE5, "Optional", COUNT, [Block("numBuoys", PAIR), Block("optional", [FLAGS])]),
    Message("UBX-MON-REST", 0x0A, 0xE6, "Two groups", COUNT, [Block("numBuoys", PAIR), Block("N", [Row("key")])]),
]


@pytest.fixture(params=[False, True], ids=["new", "old"])
def old_style(request):
    return request.param


@pytest.fixture
def read(tmp_path):
    def read(data):
        (path := tmp_path / "manual.pdf").write_bytes(data)
        return read_manual(path)[0]

    return read


def printed(messages, old_style, **options):
    return manual_pdf(Manual("SPG 1.10", messages, old_style=old_style, **options))


def adds_up(definition):
    """Whether every probe offset and the probe length follow from the fields' sizes."""
    start = 0
    blocks = [(definition.fields, 0, 1, None)]
    blocks += [(group.fields, group.probe_index, group.probe_count, group.size_bytes) for group in definition.groups]
    for fields, index, count, stated in blocks:
        sizes = [type_size(field.data_type) * field.count for field in fields]
        expected = [start + index * sum(sizes) + sum(sizes[:n]) for n in range(len(sizes))]
        if [field.probe_offset for field in fields] != expected or stated not in (None, sum(sizes)):
            return False
        start += count * sum(sizes)
    return start == definition.probe_length


def assert_as_printed(manual, messages=MESSAGES):
    assert [table.doubts for table in manual.tables] == [[]] * len(messages)
    for table, message in zip(manual.tables, messages, strict=True):
        found = table.definition
        assert (found.name, found.class_id, found.message_id) == (message.name, message.class_id, message.message_id)
        assert (found.description, found.direction, found.comment) == (message.title, "Output", message.comment)
        assert [
            [(f.name, f.data_type, f.count, f.unit, f.scale, f.description) for f in block.fields]
            for block in (found, *found.groups)
        ] == [
            [(r.name, r.type[:2], r.count, r.unit, r.scale, r.description) for r in block.rows]
            for block in (message, *message.blocks)
        ]
        assert adds_up(found)


@pytest.mark.parametrize("bookmarks", [True, False])
def test_every_table_is_read_as_printed(read, old_style, bookmarks):
    manual = read(printed(MESSAGES, old_style, bookmarks=bookmarks))
    assert_as_printed(manual)
    assert [table.bookmark_number for table in manual.tables] == (list(range(1, 9)) if bookmarks else [None] * 8)
    assert [table.section for table in manual.tables[:3]] == ["3.1.1.1", "3.1.1.2", "3.2.1.1"]
    assert len(manual.tables[2].definition.pages) >= 3


def test_groups_and_lengths(read, old_style):
    definitions = [table.definition for table in read(printed(MESSAGES[2:], old_style)).tables]
    assert [
        (d.length_bytes, d.base_length_bytes, [(g.repeat, g.base_offset_text or g.base_offset) for g in d.groups])
        for d in definitions
    ] == [
        (200, None, []),
        (None, 2, [("count_field", 2)]),
        (None, 0, [("fill", 0)]),
        (20, None, [("constant", 2)]),
        (None, 2, [("count_field", 2), ("optional", "2 + numBuoys*6")]),
        (None, 2, [("count_field", 2), ("fill", "2 + numBuoys*6")]),
    ]
    assert [field.byte_offset for field in definitions[1].groups[0].fields] == [0, 2]
    assert len({group.probe_count for group in definitions[-1].groups}) == 2


def test_the_oldest_manuals_have_no_prefix_and_one_heading_for_both_ids(read, monkeypatch):
    monkeypatch.setattr("manual_pdf._FRAME_HEADINGS", ("Header", "ID", "", "Length (Bytes)", "Payload", "Checksum"))
    manual = read(printed([replace(TIDE, name="NAV2-TIDE")], old_style=True))
    assert_as_printed(manual, [TIDE])
    assert [bookmark.name for bookmark in manual.bookmarks] == [TIDE.name]


def test_cells_that_touch_are_parted_and_a_word_that_overflows_is_not():
    page = pymupdf.open().new_page()
    page.insert_text((100, 100), "heightmm", fontname="cour", fontsize=10)
    (line,) = page_lines(page)
    assert (line.cells([100, 136]), line.cells([100, 133])) == (["height", "mm"], ["heightmm", ""])


def test_a_heading_with_other_ids_than_its_table_is_a_doubt(read, old_style):
    document = pymupdf.open(stream=printed([TIDE], old_style))
    page = document[2]
    heading = page.search_for("0xe0)")[0]
    page.add_redact_annot(heading)
    page.apply_redactions()
    page.insert_text((heading.x0 + 3, heading.y1 - 3), "0xe1)", fontsize=10)
    assert read(document.tobytes()).tables[0].doubts == ["The heading and the table print different ids."]


def test_the_cover(read, old_style):
    manual = read(printed([TIDE], old_style))
    assert (manual.title, manual.firmware, manual.protocol_version) == ("Kestrel K1 SPG 1.10", "SPG 1.10", "90.10")
    assert (manual.published, manual.document_number, manual.revision) == (date(2024, 1, 15), "DEMO-24011500", "R01")


def test_a_field_has_its_place_multiplier_and_bits(read, old_style):
    data = printed([TIDE], old_style)
    height, flags, reserved = read(data).tables[0].definition.fields
    assert (height.multiplier, height.reserved, reserved.reserved) == (1 / 16, False, True)
    assert pymupdf.open(stream=data)[flags.page - 1].get_textbox(flags.box).split()[:2] == ["4", "X1"]
    ranges = [(None, None)] * 2 if old_style else [(0, 0), (3, 5)]
    assert [(bit.name, (bit.bit_start, bit.bit_end)) for bit in flags.bits] == [
        ("wet", ranges[0]),
        ("numWaves", ranges[1]),
    ]


@pytest.mark.parametrize(
    ("drawn", "expected"),
    [
        ([("wet", 0, 0), ("numWaves", 3, 5)], [(0, 0), (3, 5)]),
        ([("wet", 0, 0), ("unlisted2", 1, 2), ("numWaves", 3, 5)], [(0, 0), (3, 5)]),
        ([("wet", 0, 0), ("dry", 1, 2), ("numWaves", 3, 5)], [(None, None), (3, 5)]),
        ([("numWaves", 0, 0), ("wet", 3, 5)], [(None, None)] * 2),
    ],
    ids=["as listed", "one more", "ambiguous", "other order"],
)
def test_old_bit_ranges_come_from_the_picture_when_it_settles_them(read, drawn, expected):
    picture = pymupdf.Pixmap(pymupdf.csRGB, (0, 0, 161, 133))
    picture.clear_with(255)
    for name, low, high in drawn:
        left, right = 20 * (7 - high), 20 * (8 - low)
        picture.set_rect((left, 0, right + 1, 21), (0, 0, 0))
        picture.set_rect((left + 1, 1, right, 20), (200, 255, 200))
        picture.set_rect((left + 6, 28, left + 14, 27 + 6 * len(name)), (0, 0, 0))
    document = pymupdf.open(stream=printed([TIDE], old_style=True))
    title = document[-1].search_for("Bitfield flags")[0]
    document[-1].insert_image((60, title.y1, 70, title.y1 + 8), pixmap=picture)
    bits = read(document.tobytes()).tables[0].definition.fields[1].bits
    assert [(bit.bit_start, bit.bit_end) for bit in bits] == expected


def test_an_old_bit_name_that_wraps_is_one_name_and_one_that_fills_its_cell_is_not_joined(read):
    names = ["aNameThatGoesOnAndOn", "thirteenLong1", "next"]
    message = replace(TIDE, rows=[Row("flags", "X1", bits=[Bits(name, n, n) for n, name in enumerate(names)])])
    assert [bit.name for bit in read(printed([message], old_style=True)).tables[0].definition.fields[0].bits] == names


@pytest.mark.parametrize("size", [14, 60])
def test_a_diagonal_watermark_is_ignored(read, old_style, size):
    document = pymupdf.open(stream=printed(MESSAGES, old_style))
    for page in document:
        turn = (pymupdf.Point(100, 500), pymupdf.Matrix(45))
        page.insert_text(turn[0], "Draft 1 of a made-up manual", fontsize=size, morph=turn)
    assert_as_printed(read(document.tobytes()))


def test_misprints_are_copied_and_fail_the_proof(read, old_style):
    wrong_offset = replace(TIDE, rows=[Row("a", "U4"), Row("b", "U4", printed_offset="6")])
    wrong_length = replace(TIDE, rows=[Row("a", "U4"), Row("b", "U4")], printed_length="6")
    wrong_stride = replace(MESSAGES[3], blocks=[Block("numBuoys", [PAIR[0], Row("b", "I4", printed_offset="4 + 8*N")])])
    tables = read(printed([wrong_offset, wrong_length, wrong_stride], old_style)).tables
    assert (tables[0].definition.fields[1].byte_offset, tables[1].definition.length_bytes) == (6, 6)
    assert [(table.doubts, adds_up(table.definition)) for table in tables] == [([], False)] * 3


@pytest.mark.parametrize(
    ("message", "doubt"),
    [
        (replace(TIDE, printed_length="it depends"), "The length 'it depends'"),
        (replace(TIDE, printed_length="(8) or (12)"), "The length"),
        (replace(MESSAGES[3], printed_length="2 + 6*other"), "The length"),
        (replace(TIDE, rows=[Row("a", printed_offset="?")]), "The offset of a"),
        (replace(TIDE, rows=[Row("a b")]), "field's name"),
    ],
)
def test_what_cannot_be_read_is_a_doubt(read, old_style, message, doubt):
    assert doubt in " ".join(read(printed([message], old_style)).tables[0].doubts)


def test_a_page_that_is_only_an_image_inside_a_table_is_a_doubt(read, old_style):
    document = pymupdf.open(stream=printed([MESSAGES[2]], old_style))
    document.delete_page(3)
    document.new_page(3)
    assert "A page inside the table has no text." in read(document.tobytes()).tables[0].doubts


def test_a_scan_and_another_document_get_their_causes(read):
    scan, letter = pymupdf.open(), pymupdf.open()
    for page in pymupdf.open(stream=printed([TIDE], old_style=False)):
        scan.new_page().insert_image(page.rect, pixmap=page.get_pixmap(dpi=30))
    letter.new_page().insert_text((72, 72), "Message RE-SENT\nDear reader")
    with pytest.raises(InputError, match="no text layer"):
        read(scan.tobytes())
    with pytest.raises(InputError, match="no UBX message table"):
        read(letter.tobytes())


def test_random_damage_is_read_or_refused_quietly(read, old_style, capfd):
    whole, chance, outcomes = printed(MESSAGES[:2] + MESSAGES[6:], old_style), random.Random(1), set()
    for _ in range(60):
        start, size = chance.randrange(len(whole)), chance.choice([1, 20, 400])
        try:
            outcomes.add(bool(read(whole[:start] + chance.randbytes(size) + whole[start + size :]).tables))
        except InputError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
    assert capfd.readouterr() == ("", "")


def labelled(table):
    def rows(block):
        return [
            (f["name"], f["offset"], f["type"], f["count"], (f["unit"] or "").replace(" ", "")) for f in block["fields"]
        ]

    head = table["name"], int(table["class_id"], 16), int(table["message_id"], 16), str(table["length"])
    return head, rows(table), [(g["repeat"], g["size"], g["count_field"], rows(g)) for g in table["groups"]]


def as_label(table):
    def rows(block):
        return [(f.name, f.byte_offset, f.data_type, f.count, (f.unit or "").replace(" ", "")) for f in block.fields]

    head = table.name, table.class_id, table.message_id, table.length_text
    return (
        head,
        rows(table),
        [(g.constant_count or g.repeat, g.size_bytes, g.count_field, rows(g)) for g in table.groups],
    )


@pytest.mark.slow
@pytest.mark.parametrize("outline", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_real_manuals_match_their_labels(corpus, read, outline):
    paths = sorted(corpus.glob("ubx/*manuals/*.pdf"))
    assert paths
    for path in paths:
        document = pymupdf.open(path)
        if not outline:
            document.set_toc([])
        manual = read(path.read_bytes() if outline else document.tobytes())
        labels = json.loads((corpus / "ubx/labels/layouts" / f"{path.stem}.json").read_text(encoding="utf-8"))
        assert [as_label(table.definition) for table in manual.tables] == list(map(labelled, labels))
        assert [table for table in manual.tables if table.doubts or not adds_up(table.definition)] == []
        assert [table.bookmark_number for table in manual.tables if outline] == list(
            range(1, len(manual.bookmarks) + 1)
        )
        assert manual.protocol_version and manual.published and manual.document_number


@pytest.mark.slow
def test_real_bit_pictures_agree_with_the_bit_rows_of_newer_manuals(corpus):
    pictured, rows = {}, {}
    for path in sorted(corpus.glob("ubx/more-manuals/*.pdf")):
        manual = read_manual(path)[0]
        for found in (table.definition for table in manual.tables):
            for field in (field for block in (found, *found.groups) for field in block.fields):
                ranges = {(found.name, field.name, bit.name): (bit.bit_start, bit.bit_end) for bit in field.bits}
                (pictured if manual.published.year < 2020 else rows).update(ranges)
    shared = sorted(pictured.keys() & rows.keys())
    assert len(shared) > 200
    # That table leaves out psmState, whose name is as long as its neighbour's, so the picture cannot tell them apart.
    differing = {key: pictured[key] for key in shared if pictured[key] != rows[key]}
    assert differing == {("UBX-NAV-PVT", "flags", "diffSoln"): (None, None)}
