"""Text that shows is read as it is printed: marks, false bold, watermarks, turned pages and misnamed signs."""

import pymupdf
import pytest
from page_making import LABEL, make_page, map_characters, text, words

from tieout.ingest.pages import see

END = 200 + pymupdf.get_text_length("1.25", fontsize=10)
ROWS = "".join(
    text("share", 40, 200 - 14 * at) + text(f"{at},111", 200, 200 - 14 * at) + text(f"{at},222", 340, 200 - 14 * at)
    for at in range(1, 6)
)
CELLS = [f"{at},{end}" for at in range(1, 6) for end in (111, 222)]


@pytest.mark.parametrize(
    ("mark", "read"),
    [("2", "²"), ("10", "¹⁰"), (r"\(1\)", "⁽¹⁾"), ("[3]", "⁽³⁾"), ("1,2", "¹,²"), ("a", "ᵃ"), ("-7", "⁻⁷")],
)
def test_a_raised_mark_is_spelt_as_one(mark, read):
    assert words(make_page(text("1.25") + text(mark, END, 203.5, size=6))) == [f"1.25{read}"]


@pytest.mark.parametrize(
    ("content", "read"),
    [
        ("BT /F 10 Tf 200 200 Td (1.25) Tj 3.5 Ts (2) Tj ET", "1.25²"),
        (text("2", END, 203.5, size=6) + text("share", 40, 100) + text("1.25"), "1.25²"),
        (text("2", 196.5, 203.5, size=6) + text("1.25"), "²1.25"),
        (text("1.25") + text("2", END, size=6), "1.252"),
        (text("31") + text("st", 211.2, 203.5, size=6), "31st"),
    ],
    ids=["of full size", "drawn apart", "in front", "small but level", "ordinal"],
)
def test_what_counts_as_a_raised_mark(content, read):
    assert sorted("".join(words(make_page(content)))) == sorted(read)


def pieces(parts, shifts):
    x, content = 200, ""
    for part in parts:
        content += "".join(text(part, x + dx, 200 + dy) for dx, dy in shifts)
        x += pymupdf.get_text_length(part, fontsize=10)
    return content


@pytest.mark.parametrize("parts", [["11,200 all"], ["11,", "200 ", "al", "l"], list("11,200 all")], ids=len)
@pytest.mark.parametrize("shifts", [[(0, 0), (0, 0)], [(0, 0), (0.4, 0)], [(0, 0), (0.3, 0), (0, 0.3), (0.3, 0.3)]])
@pytest.mark.parametrize("ground", ["", "190 190 m 300 190 l 300 240 l 190 220 l f 1 g"], ids=["black", "white"])
def test_overprinted_bold_is_read_once(parts, shifts, ground):
    assert words(make_page(ground + pieces(parts, shifts))) == ["11,200", "all"]


@pytest.mark.parametrize(
    "stamp",
    [
        f"/Pale gs {text('DRAFT 2', 150, 150, 44)}",
        f"0.8 g {text('DRAFT 2', 150, 150, 44)}",
        f"1 0 0 rg 0.3 w 1 Tr {text('DRAFT 2', 150, 150, 44)}",
        f"0.8 g {text('24', 260, 150, 50)}",
        f"/Pale gs {text('Copy 7 of 9', 190, 159)}",
        f"/Pale gs 0.7 0.7 -0.7 0.7 170 110 cm {text('DRAFT 2', 0, 0, 44)}",
    ],
    ids=["translucent", "grey", "outlined", "between the columns", "small", "diagonal"],
)
def test_a_watermark_is_not_among_the_words(stamp):
    assert words(make_page(f"q {stamp} Q {ROWS}")) == CELLS
    assert words(make_page(f"{ROWS} /Multiply gs {stamp}")) == CELLS


def test_a_large_pale_title_is_no_watermark():
    assert words(make_page(f"{ROWS} 0.7 g {text('Results', 40, 240, 40)}")) == ["Results", *CELLS]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("turn", ["", "0 1 -1 0 300 -20 cm", "-1 0 0 -1 400 300 cm"])
def test_words_are_set_upright_and_lead_back_to_where_they_show(rotation, turn):
    page = make_page(turn + text(LABEL, 40) + text("1.25") + text("2", END, 203.5, size=6) + text("7", 200, 180), "")
    page.set_rotation(rotation)
    assert words(page) == ["1.25²", "7"]
    seen = see(page)
    [box] = [pymupdf.Rect(word[:4]) * ~seen.upright for word in seen.words if word.text == "7"]
    assert tuple(box) == pytest.approx(tuple(page.search_for("7")[0] * page.rotation_matrix), abs=0.5)


@pytest.mark.parametrize("character", ["\x03", "2", "K", " ", "\uf02d", "\ufffd"], ids=ascii)
def test_a_minus_sign_is_one_whatever_its_font_calls_it(character):
    page = map_characters(make_page(text("-0.42 K_2 = 2")), {"-": character})
    assert words(page) == ["-0.42", "K_2", "=", "2"]


def test_a_digit_that_its_font_names_in_two_ways_is_unknown():
    assert words(map_characters(make_page(text("1.25")), {"2": "5", "5": "2"})) == ["1.\ufffd\ufffd"]
