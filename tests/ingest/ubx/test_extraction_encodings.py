"""UTF-8 is parsed strictly first and UTF-16 only leniently, and that must never show in the result."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tieout.engine.errors import InputError
from tieout.ingest.ubx.extractions import read_extractions

TIDE = {"name": "UBX-NAV-TIDE", "class_id": 1, "message_id": 2, "fields": [{"name": "height", "data_type": "U2"}]}
ITEMS = st.sampled_from(
    [
        TIDE,
        TIDE | {"manual": "own.pdf", "model": "own-model"},
        TIDE | {"error": "cut short"},
        TIDE | {"message_id": float("nan")},
        TIDE | {"description": "half of a pair \ud83d"},
        TIDE | {"class_id": 10**400},
        {"message_name": "UBX-NAV-WAVE", "structure": TIDE, "review": {"corrected": TIDE}},
        {"name": "UBX-NAV-LOST", "error": "timed out"},
        f"```json\n{json.dumps(TIDE)}\n```",
        [TIDE, None],
        7,
        None,
    ]
)
WRAPPERS = st.fixed_dictionaries(
    {"messages": st.lists(ITEMS, max_size=4)},
    optional={name: st.sampled_from(["a", "b"]) for name in ("manual", "model", "error")}
    | {"message_name": st.just("UBX-NAV-ASKED"), "more": st.lists(ITEMS, max_size=2)},
)


def outcome(path, content, encoding):
    path.write_text(json.dumps(content), encoding)
    try:
        return read_extractions(path)
    except InputError as error:
        return str(error)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(WRAPPERS)
def test_the_result_is_the_same_in_either_encoding(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "encoded.json"
    assert outcome(path, content, "utf-8") == outcome(path, content, "utf-16")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_nesting_is_counted_from_the_top_of_the_file(tmp_path, encoding):
    def nested(levels):
        return {"messages": [TIDE | {"note": json.loads("[" * (levels - 3) + "]" * (levels - 3))}]}

    assert outcome(tmp_path / "a.json", nested(100), encoding)[0].requested_name == "UBX-NAV-TIDE"
    assert "the limit is 100 levels" in outcome(tmp_path / "a.json", nested(101), encoding)
