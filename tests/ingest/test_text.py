import codecs

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tieout.engine.errors import InputError
from tieout.engine.files import decode
from tieout.ingest.text import parse_json, read_json, read_text

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_json_reads_the_same_in_every_encoding(tmp_path, encoding):
    path = tmp_path / "a.json"
    path.write_bytes('{\r\n"unit": "m² – °"\r\n}'.encode(encoding))
    assert read_json(path) == {"unit": "m² – °"}


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
@example('<meta charset="windows-1252">é')
@example("# coding: cp1252\né")
@example("%PDF-1.7 é")
@example("\x1b[0m\x1a")
def test_valid_utf8_is_never_taken_for_another_encoding(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("text", ["| £1 | £2 |", "€ 5", "4000 µs", "1,000\n" * 500_000 + "café\n"], ids=len)
@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
def test_one_character_anywhere_shows_windows_1252(text, mark):
    assert decode(mark + text.encode("cp1252")) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le"])
def test_only_a_part_of_a_file_may_end_within_a_character(encoding):
    cut = "Café sales in €".encode(encoding)[:-1]
    assert decode(cut, is_whole=False) == "Café sales in "
    with pytest.raises(InputError, match="cut short"):
        decode(cut)


def test_line_ends_become_newlines(tmp_path):
    path = tmp_path / "a.txt"
    path.write_bytes(b"a\r\nb\rc\n")
    assert read_text(path) == "a\nb\nc\n"


def test_a_raw_line_break_in_a_string_is_kept():
    assert parse_json('["a\nb"]') == ["a\nb"]


def test_a_markdown_fence_is_ignored():
    assert parse_json('```json\n{"a": "```"}\n```\n') == {"a": "```"}


def test_half_a_surrogate_pair_is_replaced_and_a_whole_one_kept():
    assert parse_json(r'["a\ud83d", "\ud83d\ude00"]') == ["a?", "😀"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b'{"a": 1,\n"b"', "line 2, column 4"),
        (b"[" * 100_000, "nested too deeply"),
        (b"9" * 5000, "not valid JSON"),
        (codecs.BOM_UTF16_LE + b"{\x00}", "UTF-16 text but is cut short"),
        ("[1, 2]".encode("utf-32")[:-1], "cut short"),
    ],
    ids=["empty", "truncated", "deep", "huge number", "damaged", "damaged UTF-32"],
)
def test_a_broken_file_names_the_cause(tmp_path, data, cause):
    path = tmp_path / "a.json"
    path.write_bytes(data)
    with pytest.raises(InputError, match=cause):
        read_json(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("text", ["[" * 200, "]" * 200, '\\"' + "{" * 200, "\\\\"])
def test_brackets_in_a_string_are_no_nesting(tmp_path, text, encoding):
    path = tmp_path / "a.json"
    path.write_text(f'["{text}", {"[" * 99}{"]" * 99}]', encoding)
    assert len(read_json(path)) == 2
    path.write_text(f'["{text}", {"[" * 100}{"]" * 100}]', encoding)
    with pytest.raises(InputError, match="nested too deeply"):
        read_json(path)
