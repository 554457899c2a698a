"""Tables that add up although they were misread, and pages of random words."""

import random

import pymupdf
import pytest
from manual_pdf import Bits, Block, Manual, Message, Row, manual_pdf

from tieout.engine.records import json_line
from tieout.ingest.pages.words import Word
from tieout.ingest.ubx.reader import read_manual
from tieout.ingest.ubx.reader.cover import read_cover
from tieout.ingest.ubx.reader.lines import Line, read_lines
from tieout.ingest.ubx.reader.outline import match_bookmarks, outlined_pages, read_bookmarks
from tieout.ingest.ubx.reader.table import read_tables

ROWS = [Row("height", "I4", "Of water", "km", "10"), Row("flags", "X1", bits=[Bits("wet", 0, 0)]), Row("count", "U1")]
TIDE = Message("UBX-NAV-TIDE", 0x01, 0xE0, "Tide", ROWS, [Block("count", [Row("id", "U2")])])

both_styles = pytest.mark.parametrize("old_style", [False, True], ids=["new", "old"])


def printed(old_style, messages=(TIDE,)):
    return pymupdf.open(stream=manual_pdf(Manual("SPG 1.10", list(messages), old_style=old_style)))


def doubts(document, tmp_path):
    document.save(tmp_path / "manual.pdf")
    [table] = read_manual(tmp_path / "manual.pdf")[0].tables
    return " ".join(table.doubts)


def write_beside(page, word, text, size=8, rise=0):
    """The word is written again, so that the PDF has it in one line with the text, as a typesetter would."""
    [(x0, y0, x1, y1, *_)] = [found for found in page.get_text("words") if found[4] == word]
    page.add_redact_annot((x0, y0 + 3, x1, y1 - 3))
    page.apply_redactions()
    writer = pymupdf.TextWriter(page.rect)
    writer.append((x0, y1 - 2.4), word, fontsize=8)
    writer.append((writer.last_point.x, y1 - 2.4 - rise), text, fontsize=size)
    writer.write_text(page)


@both_styles
@pytest.mark.parametrize(
    ("word", "doubt"),
    [
        ("10", "Part of the scale '10³' on page 3 is raised."),
        ("height", "Part of the name 'height³' on page 3 is raised."),
        ("km", ""),
        ("water", ""),
    ],
)
def test_a_superscript_is_a_doubt_where_it_would_change_the_meaning(tmp_path, old_style, word, doubt):
    document = printed(old_style)
    write_beside(document[2], word, "3", size=5, rise=2.5)
    assert doubts(document, tmp_path) == doubt


@both_styles
def test_a_hidden_word_in_a_table_is_not_read(tmp_path, old_style):
    document = printed(old_style)
    [place] = document[2].search_for("height")
    document[2].insert_text((place.x1, place.y1 - 2.4), "Max", fontsize=8, color=(1, 1, 1))
    assert doubts(document, tmp_path) == ""
    assert "Max" not in repr(read_manual(tmp_path / "manual.pdf")[0].tables)


@both_styles
def test_the_text_that_ocr_left_on_a_scan_is_a_doubt(tmp_path, old_style):
    document = printed(old_style)
    document[2].insert_image(document[2].rect, pixmap=document[2].get_pixmap(dpi=100), overlay=False)
    for xref in document[2].get_contents():
        document.update_stream(xref, document.xref_stream(xref).replace(b"BT", b"BT 3 Tr"))
    assert doubts(document, tmp_path) == "Page 3 has invisible text in the table, as OCR leaves on a scan."


@both_styles
@pytest.mark.parametrize("character", ["\ufffd", "\uf06d"], ids=["unknown", "private"])
def test_a_unit_with_an_unnamed_character_is_a_doubt(old_style, character):
    lines = read_lines(printed(old_style), [3])
    for line in lines:
        line.words = [word._replace(text=f"{character}m") if word.text == "km" else word for word in line.words]
    assert "its font does not name" in " ".join(read_tables(lines)[0].doubts)


def test_a_bit_whose_name_took_in_other_words_is_a_doubt(tmp_path):
    message = Message("UBX-NAV-TIDE", 0x01, 0xE0, "Tide", [Row("flags", "X1", bits=[Bits("wet or", 0, 0)])])
    assert "does not look like a bit's name" in doubts(printed(False, [message]), tmp_path)


@both_styles
def test_any_words_in_any_lines_give_tables_that_can_be_stored(old_style):
    lines, chance = read_lines(printed(old_style), [3]), random.Random(1)
    words = [word.text for line in lines for word in line.words] + ["9" * 40, "²", "٣", "[", "(", "*", "N", "0xZZ"]
    sure = set()
    for _ in range(150):
        rows = [list(line.words) for line in lines]
        for _ in range(chance.choice([1, 3, 20])):
            row = chance.choice(rows)
            at, x = chance.randrange(len(row)), chance.uniform(50, 500)
            match chance.randrange(5):
                case 0:
                    row[at] = row[at]._replace(text=chance.choice(words))
                case 1:
                    row.append(Word(x, row[0].y0, x + 9, row[0].y1, chance.choice(words)))
                case 2 if len(row) > 1:
                    del row[at]
                case 3:
                    rows.insert(chance.randrange(len(rows)), list(row))
                case _:
                    rows.remove(row)
        rows = [sorted(row, key=lambda word: word.x0) for row in rows]
        tables = read_tables(
            [Line(lines[0].sheet, lines[0].seen, row, " ".join(word.text for word in row)) for row in rows]
        )
        match_bookmarks(tables, [])
        assert json_line(tables)
        sure |= {not table.doubts for table in tables}
    assert sure == {True, False}


def test_any_cover_and_any_outline_are_read():
    pieces = ["Title", "protocol", "version", "27.", "31", "-", "99", "Feb", "2020", "2020-13-45", "R01", "HPG 1.32"]
    pieces += ["UBX-NAV-TIDE (0x01 0xe0)", "Message\xa0UBX-NAV-TIDE", "Bitfield\xa0flags", "Revision and date", "\n"]
    chance = random.Random(1)
    for _ in range(100):
        document = pymupdf.open()
        document.new_page().insert_text((72, 72), " ".join(chance.choices(pieces, k=chance.randrange(12))))
        manual = read_cover(document)
        outline = [[chance.randrange(4), chance.choice(pieces[-6:]), chance.randrange(-1, 4)] for _ in range(4)]
        manual.bookmarks, manual.tables = read_bookmarks(outline), read_tables(read_lines(document, [1]))
        assert set(outlined_pages(outline, manual.bookmarks, 2) or ()) <= {1, 2}
        assert json_line(manual)
