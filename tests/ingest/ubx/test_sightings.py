import pymupdf
from hypothesis import given, settings
from hypothesis import strategies as st

from tieout.ingest.ubx.passages import read_passages
from tieout.ingest.ubx.sightings import sight
from tieout.ingest.ubx.transcribe import transcribe

WORDS = st.sampled_from(
    [
        "UBX-NAV-TIDE",
        "(0x01",
        "0xe1)",
        "0xb5",
        "0",
        "4",
        "U1",
        "U1[N]",
        "version",
        "Length",
        "8 + 4*N",
        "(",
        "^",
        "-",
        "\\",
    ]
)
PHRASES = st.lists(WORDS, max_size=5).map(" ".join)
ROWS = st.lists(
    st.fixed_dictionaries(
        {}, optional=dict.fromkeys(["name", "byte_offset", "data_type", "unit", "description"], PHRASES)
    ),
    max_size=3,
)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(PHRASES, max_size=8), PHRASES, ROWS, ROWS)
def test_no_text_and_no_answer_bear_out_a_field_that_is_not_there(lines, phrase, fields, repeated):
    with pymupdf.open() as document:
        document.new_page().insert_text((50, 50), "\n".join(["UBX-NAV-TIDE (0x01 0xe1)", "0 U1 version", *lines]))
        passages = read_passages(document, [1])
    invented = {"name": "invented", "byte_offset": 0, "data_type": "U1"}
    groups = [{"count_field": phrase, "base_offset": phrase, "fields": repeated}]
    answer = {"class_id": phrase, "length": phrase, "fields": [*fields, invented], "repeated_groups": groups}
    sightings, _ = sight(transcribe(answer, "UBX-NAV-TIDE")[0], passages)
    assert passages[0].row_count > 0
    assert [sighting.is_in_text for sighting in sightings if sighting.what.startswith("invented")] == [False]
