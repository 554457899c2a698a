import json

import pytest

from tieout.engine.errors import InputError
from tieout.ingest.ubx.notes import read_notes

NOTE = {
    "message": "UBX-CFG-ANCHOR",
    "protocol_version": 1,
    "issue": "A reserved byte was named",
    "canonical_source": "K1-SEA-1.30",
    "older_manuals": ["K1-SEA-1.10", "K1-SEA-1.20"],
    "ticket": {"number": 7},
}


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "notes.json").write_text(json.dumps(content))
        return read_notes(tmp_path / "notes.json")

    return read


@pytest.mark.parametrize("content", [{"updated": "2024-03-01", "notes": [NOTE]}, [NOTE], NOTE])
def test_a_note_is_read_and_kept_whole(read, content):
    [note] = read(content)
    assert (note.message, note.protocol_version, note.canonical_source) == ("UBX-CFG-ANCHOR", 1, "K1-SEA-1.30")
    assert (note.older_manuals, note.newer_manuals, note.variant) == (["K1-SEA-1.10", "K1-SEA-1.20"], [], None)
    assert json.loads(note.original) == NOTE


def test_hand_typed_values_are_read(read):
    [note] = read([{"Message": " UBX-CFG-ANCHOR", "protocolVersion": "0x02", "newer_manuals": "A-1.0, B-2.0"}])
    assert (note.message, note.protocol_version, note.newer_manuals) == ("UBX-CFG-ANCHOR", 2, ["A-1.0", "B-2.0"])


def test_no_notes_is_no_error(read):
    assert read({"notes": []}) == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"name": "a package"}, "holds no protocol notes"),
        ([NOTE, "remember this"], 'note 2 names no "message"'),
        ([NOTE | {"protocol_version": "27.31"}], "note 1 is 27.31, not a whole number"),
    ],
)
def test_a_bad_file_names_the_cause(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_the_real_notes_are_read(corpus):
    notes = read_notes(corpus / "ubx/protocol_notes.json")
    assert [note.protocol_version for note in notes] == [0, 0, 2]
    assert [note.canonical_source is not None for note in notes] == [False, True, True]
