"""The SEG-Y reader against the standard, and against what files say of themselves."""

import asyncio
import struct
from dataclasses import replace
from itertools import product

import msgspec
import pytest
from segy_files import Segy
from support import make_project

import tieout
from tieout.engine.errors import InputError
from tieout.ingest.seismic.facts import read_summary
from tieout.ingest.seismic.segy import read_segy

PLAIN = Segy()
TWO = Segy(revision=b"\2\0")
NO_LINES = {"inline_min": None, "crossline_min": None}
LINES = {"inline_min": 11, "inline_max": 14, "crossline_min": 51, "crossline_max": 53}
WHOLE = LINES | {"total_traces": 12, "sample_count": 6, "sample_interval": 4, "first_trace_x": 5000}


def described(segy, folder):
    [survey] = read_summary(
        msgspec.json.encode({"format": "SEG-Y", "metadata": read_segy(segy.write(folder / "made.sgy"))})
    )
    return survey


def assert_states(segy, folder, due):
    facts = sorted(described(segy, folder).facts, key=lambda fact: -fact.rank)
    stated = {fact.attribute: fact.text if fact.number is None else fact.number for fact in facts}
    assert {name: stated.get(name) for name in due} == due


def moved(inline=(9, "i"), crossline=(21, "i")):
    """The standard's bytes hold indices, which look just as much like a grid."""
    return lambda i, j: {(189, "i"): 1 + i, (193, "i"): 1 + j, inline: 11 + i, crossline: 51 + j}


@pytest.mark.parametrize(
    "cards",
    [
        "INLINE NUMBER: BYTES 9-12\nCROSSLINE NUMBER: BYTES 21-24",
        "BYTES   9- 12: INLINE NUMBER\nBYTES  21- 24: CROSSLINE NUMBER",
        "BYTES 9-12: INLINE    BYTES 21-24: XLINE",
        "BYTE 9 = IL, BYTE 21 = XL",
        "INLINE/CROSSLINE: BYTES 9/21",
        "CROSSLINE AND INLINE NUMBERS ARE IN BYTES 21-24 AND 9-12",
        "Inline number stored in trace header bytes 9 to 12\nXline number stored in trace header bytes 21 to 24",
        "INLINE (BYTES 9-12), XLINE (BYTES 21-24)",
        "INLINE @ 9   XLINE @ 21",
        "TRACE HEADER POSITIONS:\n009-012  4I  INLINE\n021-024  4I  CROSSLINE",
        "TRACE HEADER POSITIONS:\nINLINE 9 4\nCROSSLINE 21 4",
        "INLINE START BYTE: 9\nXLINE START BYTE: 21",
        "INLINE: 9-12\nXLINE: 21-24",
        "ORIGINAL INLINE: BYTES 189-192\nINLINE: BYTES 9-12\nXLINE: BYTES 21-24",
    ],
)
def test_lines_come_from_the_bytes_that_the_text_header_names(tmp_path, cards):
    assert_states(Segy(cards.splitlines(), trace=moved()), tmp_path, LINES | {"inline_spacing": 50, "cdp_min": None})


@pytest.mark.parametrize(
    ("cards", "inline", "crossline"),
    [
        (["INLINE: BYTES 221-222", "XLINE: BYTES 223-224"], (221, "h"), (223, "h")),
        (["INLINE: BYTE 221 (2-BYTE INT)   XLINE: BYTE 225 (4-BYTE INT)"], (221, "h"), (225, "i")),
        (["INLINE BYTE 9 IEEE FLOAT", "XLINE BYTE 13 IEEE FLOAT"], (9, "f"), (13, "f")),
        (["INLINE BYTES 193-196", "XLINE BYTES 189-192"], (193, "i"), (189, "i")),
    ],
)
def test_a_line_number_has_the_type_that_the_header_gives(tmp_path, cards, inline, crossline):
    assert_states(Segy(cards, trace=moved(inline, crossline)), tmp_path, LINES)


@pytest.mark.parametrize(
    "stanza",
    [
        '((SEG:Layout:text/xml))<segy-layout><entry name="iline" byte="9" type="int4"/>'
        '<entry type="int4" name="xline" byte="21"/></segy-layout>',
        "((SEG: Trace Header Mapping ver 1.0))\r\nHeader name = SEG00000\r\nField name 1 = iline\r\n"
        "Byte position 1 = 9\r\n"
        "Value format code 1 = 2\r\nField name 2 = xline\r\nByte position 2 = 21\r\nValue format code 2 = 2\r\n",
        "INLINE: BYTES 9-12\r\nCROSSLINE: BYTES 21-24\r\n",
    ],
)
def test_an_extended_header_may_name_the_bytes(tmp_path, stanza):
    assert_states(replace(TWO, extended=[stanza], trace=moved()), tmp_path, LINES)


@pytest.mark.parametrize(
    "cards",
    [
        "INLINE NUMBERS ARE KEPT IN HEADER WORD 3",
        "INLINE: BYTES 9-12",
        "SOURCE LINE = 189-192  SOURCE NUMBER = 193-196",
        "BYTES 189-192: CDP X\nBYTES 193-196: CDP Y",
        "LINE NUMBER: BYTES 9-12\nTRACE NUMBER: BYTES 21-24",
        "INLINE: BYTES 9-12, XLINE: BYTES 21-24\nINLINE: BYTES 189-192, XLINE: BYTES 193-196",
        "INLINE: BYTE 7\nXLINE: BYTE 11",
    ],
)
def test_bytes_that_are_in_doubt_give_no_lines(tmp_path, cards):
    assert_states(Segy(cards.splitlines(), trace=moved()), tmp_path, NO_LINES)


@pytest.mark.parametrize(
    "cards",
    [
        "INLINE: 1-4\nXLINE: 101-104",
        "INLINE: BYTES 221-224\nXLINE: BYTES 225-228",
        "LINE NUMBER: BYTES 189-192\nTRACE NUMBER: BYTES 193-196",
        "INLINE: BYTES 189-192\nCDP NUMBER: BYTES 193-196",
        "4 INLINES OF 4 BYTE IEEE SAMPLES\nBIN SIZE 25 X 25",
        "INLINE RANGE 189-192",
        "TRACE HEADER POSITION:\nINLINE BYTES 189-193    | OFFSET BYTES 037-041\nCROSSLINE BYTES 193-197 |",
    ],
)
def test_the_standard_s_bytes_count_where_no_others_hold_the_lines(tmp_path, cards):
    assert_states(Segy(cards.splitlines()), tmp_path, LINES)


def extension(i, j):
    return {(240 + 161, "d"): 5000.25 + 25 * j, (240 + 169, "d"): 7000 + 50 * i}


def more_for_one(i, j):
    return 2 if (i, j) == (1, 1) else 1


def longer_for_one(i, j):
    return 9 if (i, j) == (2, 1) else 6


ONE_MORE = {"extra_headers": lambda i, j: 1}
MARK = {(3297, "I"): 0x01020304}
UNEVEN = {"sample_max": None, "sample_count": None, "total_samples": None}
DEPTH = ["VERTICAL DOMAIN: DEPTH"]
LAYOUTS = {
    "extended interval": (
        replace(TWO, binary={(3217, "H"): 62, (3273, "d"): 62.5}),
        {"sample_interval": 0.0625, "sample_max": 0.3125},
    ),
    "extended count": (
        replace(TWO, binary={(3221, "H"): 4464, (3269, "I"): 70_000}, samples=lambda i, j: bytes(280_000)),
        LINES | {"sample_count": 70_000},
    ),
    "extended fold": (replace(TWO, binary={(3227, "h"): 1, (3293, "I"): 80_000}), {"fold": 80_000}),
    "unassigned bytes": (Segy(binary={(3273, "d"): 62.5, (3269, "I"): 9, (3507, "I"): 1, (3529, "i"): 2}), WHOLE),
    "extra headers 2.0": (replace(TWO, binary={(3507, "I"): 1}, **ONE_MORE), WHOLE),
    "extra headers 2.1": (Segy(revision=b"\2\1", binary={(3507, "H"): 1, (3509, "H"): 26}, **ONE_MORE), WHOLE),
    "survey type 2.1": (Segy(revision=b"\2\1", binary={(3509, "H"): 1}), WHOLE | {"segy_revision": 2.1}),
    "extended coordinates": (
        replace(TWO, binary={(3507, "I"): 1}, trace=extension, **ONE_MORE),
        {"first_trace_x": 5000.25, "crossline_spacing": 25},
    ),
    "extra headers that vary": (
        replace(
            TWO,
            binary={(3503, "h"): 0, (3507, "I"): 2},
            extra_headers=more_for_one,
            trace=lambda i, j: {(240 + 157, "H"): more_for_one(i, j)},
        ),
        WHOLE,
    ),
    "trailers": (replace(TWO, binary={(3529, "i"): 33}, trailer=["notes"] * 33), WHOLE),
    "uncounted trailers": (replace(TWO, binary={(3529, "i"): -1}, trailer=["((SEG:UserData))", *[""] * 32]), WHOLE),
    "counted traces": (replace(TWO, binary={(3529, "i"): -1, (3513, "Q"): 12}, trailer=[""] * 33), WHOLE),
    "uncounted text headers": (Segy(binary={(3505, "h"): -1}, extended=["notes", "((SEG: EndText))"]), WHOLE),
    "first trace's offset": (replace(TWO, binary={(3505, "h"): 0, (3521, "Q"): 6800}, extended=["notes"]), WHOLE),
    "no text headers in revision 0": (Segy(revision=b"\0\0", binary={(3505, "h"): 77}), WHOLE),
    "tape label": (Segy(label=b"   1SY1.0RECORD".ljust(128)), WHOLE),
    "little-endian 2.0": (replace(TWO, order="<", binary=MARK), WHOLE | {"segy_revision": 2, "byte_order": "little"}),
    "little-endian 2.1": (Segy(revision=b"\2\1", order="<", binary=MARK), {"segy_revision": 2.1}),
    "little-endian 1": (Segy(order="<"), {"segy_revision": 1}),
    "revision as one number": (Segy(revision=b"\1\2", order="<"), {"segy_revision": 2.1}),
    "swapped pairs": (replace(TWO, order="pairs", binary=MARK), WHOLE | {"byte_order": "pairwise swapped"}),
    "time scalar": (Segy(trace=lambda i, j: {(109, "h"): 25, (215, "h"): -10}), {"sample_min": 2.5}),
    "no time scalar in revision 0": (
        Segy(revision=b"\0\0", trace=lambda i, j: {(109, "h"): 25, (215, "h"): -10}),
        {"sample_min": 25},
    ),
    "a time scalar that is none": (Segy(trace=lambda i, j: {(109, "h"): 25, (215, "h"): 53}), {"sample_min": None}),
    "delays that vary": (Segy(trace=lambda i, j: {(109, "h"): i}), {"sample_min": None, "sample_interval": 4}),
    "lengths that vary": (
        Segy(
            binary={(3503, "h"): 0},
            trace=lambda i, j: {(115, "H"): longer_for_one(i, j)},
            samples=lambda i, j: bytes(4 * longer_for_one(i, j)),
        ),
        WHOLE | UNEVEN,
    ),
    "intervals that vary": (
        Segy(binary={(3503, "h"): 0}, trace=lambda i, j: {(117, "H"): 4000 - 1000 * j}),
        {"sample_interval": None, "sample_count": 6},
    ),
    "count only in the traces": (Segy(binary={(3221, "H"): 0}), WHOLE),
    "a wrong count that fits": (Segy(binary={(3221, "H"): 72, (3503, "h"): 0}), WHOLE),
    "a cropped trace's old count": (Segy(trace=lambda i, j: {(115, "H"): 900}), WHOLE),
    "depth traces": (
        replace(TWO, binary={(3217, "H"): 5}, trace=lambda i, j: {(29, "h"): 25, (117, "H"): 5}),
        {"domain": "depth", "sample_interval": 5, "sample_unit": "m"},
    ),
    "depth in millimetres": (replace(TWO, cards=DEPTH), {"sample_interval": 4, "sample_unit": "m"}),
    "depth by its range": (Segy(["Depth min: -22.00 max: 2.00 delta: 24.00"]), {"domain": "depth", "sample_unit": "m"}),
    "depth or time": (Segy(["KIRCHHOFF PSDM STACK"]), {"domain": None, "sample_interval": None, "sample_count": 6}),
    "no word of the domain": (PLAIN, {"domain": None, "sample_interval": 4}),
    "moved coordinates": (
        Segy(
            ["CDP X: BYTES 73-76", "CDP Y: BYTES 77-80"],
            trace=lambda i, j: {(73, "i"): 80_000 + 100 * j, (77, "i"): 90_000 + 200 * i},
        ),
        {"first_trace_x": 8000, "crossline_spacing": 10, "inline_spacing": 20},
    ),
    "coordinates for line numbers": (
        Segy(revision=b"\0\0", trace=lambda i, j: {(189, "i"): 431_000 + j, (193, "i"): 6_348_000 + i}),
        NO_LINES | {"first_trace_x": None},
    ),
    "padding": (
        Segy(trace=lambda i, j: {} if i or j else dict.fromkeys(((181, "i"), (185, "i"), (189, "i"), (193, "i")), 0)),
        LINES | {"cdp_count": 11, "x_min": 5000, "first_trace_x": 5025},
    ),
    "an empty corner": (Segy(bins=[(0, 0), (0, 1), (1, 0), (1, 1), (1, 2)]), {"cdp_count": 5, "x_max": 5050}),
    "one stray trace": (
        Segy(bins=list(product(range(40), range(40))), trace=lambda i, j: {(189, "i"): 999} if i == j == 7 else {}),
        {"inline_max": 999},
    ),
    "a 2D line": (Segy(bins=[(0, j) for j in range(5)]), {"crossline_max": 55, "survey_type": "poststack"}),
    "sparse gathers": (Segy(bins=[(0, 0), (0, 0), (1, 1), (2, 2)]), {"survey_type": "3D"}),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_layout(tmp_path, name):
    assert_states(LAYOUTS[name][0], tmp_path, LAYOUTS[name][1])


@pytest.mark.parametrize(("name", "kind"), [("a 2D line", "3D"), ("sparse gathers", "poststack")])
def test_axes_alone_do_not_show_the_kind_of_survey(tmp_path, name, kind):
    assert kind not in [fact.text for fact in described(LAYOUTS[name][0], tmp_path).facts]


@pytest.mark.parametrize(("last", "due"), [(14, 14), (400, None), (12, None)])
def test_the_text_header_s_lines_must_fit_an_uneven_file_that_is_too_large_to_read(tmp_path, monkeypatch, last, due):
    monkeypatch.setattr("tieout.ingest.seismic.segy.lines.MOST_TRACES_SCANNED", 5)
    assert_states(Segy([f"INLINE RANGE: 11 TO {last}.0"], bins=PLAIN.bins[1:]), tmp_path, {"inline_max": due})


@pytest.mark.parametrize("segy", [replace(TWO, binary={(3513, "Q"): 13}), replace(TWO, binary={(3529, "i"): 1})])
def test_a_file_with_less_than_it_promises_is_truncated(tmp_path, segy):
    with pytest.raises(InputError, match="truncated"):
        described(segy, tmp_path)


@pytest.mark.parametrize(
    ("segy", "metadata_hash"),
    [
        (PLAIN, "ca37323bb2276b4c421112ab75b0e9fc"),
        (Segy(["INLINE: BYTES 9-12", "XLINE: BYTES 21-24"], trace=moved()), "07d22fb683d01a6e371641b95279af73"),
        (LAYOUTS["no time scalar in revision 0"][0], "a3667a04f2d1cf21c5792b8cbd86a230"),
        (LAYOUTS["padding"][0], "bbc0483e2f2f61edc2ed9fbce522bc0f"),
    ],
)
def test_the_hash_that_stored_decisions_rest_on_stays_the_same(tmp_path, segy, metadata_hash):
    assert described(segy, tmp_path).metadata_hash == metadata_hash


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return make_project(tmp_path_factory.mktemp("segy")).root


def section(root, name, segy, *where):
    segy.write(root / f"data/seismic/surveys/{name}.sgy")
    return asyncio.run(tieout.validate_extracted_statistics(name, *where, {}, project=root))


def pair(code, low, high):
    return struct.pack(f">{code}", low), struct.pack(f">{code}", high), low, high


FORMATS = {
    1: (bytes.fromhex("c276a000"), bytes.fromhex("40280000"), -118.625, 0.15625),
    2: pair("i", -70_000, 9),
    3: pair("h", -300, 9),
    4: (bytes.fromhex("00028006"), bytes.fromhex("00000109"), -1.5, 265),
    5: pair("f", -1.5, 9),
    6: pair("d", -1.1, 9),
    7: (bytes.fromhex("fffefd"), bytes.fromhex("010203"), -259, 66_051),
    8: pair("b", -3, 9),
    9: pair("q", -(2**40), 9),
    10: pair("I", 1, 2**32 - 2),
    11: pair("H", 1, 65_000),
    12: pair("Q", 1, 2**63),
    15: (bytes.fromhex("010203"), bytes.fromhex("fffefd"), 66_051, 16_776_957),
    16: pair("B", 1, 250),
}


@pytest.mark.parametrize("order", "><")
@pytest.mark.parametrize("code", FORMATS)
def test_every_sample_format(root, code, order):
    low, high, *due = FORMATS[code]
    stored = (low + high) * 3 if order == ">" else (low[::-1] + high[::-1]) * 3
    segy = replace(TWO, order=order, binary={(3225, "h"): code}, samples=lambda i, j: stored)
    found = section(root, f"format_{code}_{ord(order)}", segy, "inline", 12)["actual_statistics"]
    assert [found["min"], found["max"], found["count"]] == [*due, 18]


@pytest.mark.parametrize("name", ["extra headers that vary", "uncounted trailers", "swapped pairs", "tape label"])
def test_sections_are_found_in_any_layout(root, name):
    for *where, low, high in (("inline", 12, 10, 13.25), ("crossline", 53, 2, 33.25), ("timeslice", 8, 0.5, 32.5)):
        found = section(root, name, LAYOUTS[name][0], *where)["actual_statistics"]
        assert (found["min"], found["max"]) == (low, high)


def test_a_section_follows_the_named_bytes(root):
    segy = Segy(["INLINE: BYTES 9-12", "XLINE: BYTES 21-24"], trace=moved())
    assert section(root, "moved", segy, "inline", 12)["actual_statistics"]["min"] == 10
    assert "no inline 2" in section(root, "moved", segy, "inline", 2)["error"]


def test_traces_with_different_delays_have_no_time_slice(root):
    assert "no sample axis" in section(root, "delays", LAYOUTS["delays that vary"][0], "timeslice", 8)["error"]
