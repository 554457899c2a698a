import json
from collections import Counter
from copy import deepcopy
from dataclasses import asdict

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from made_up import extraction, per_manual, per_message
from ubx_sample import BUOYS, TIDE

from tieout.engine.errors import InputError
from tieout.ingest.ubx.extractions import read_extractions
from tieout.ingest.ubx.layout import Bit, Field
from tieout.ingest.ubx.notes import read_notes
from tieout.ingest.ubx.transcribe import transcribe

ANSWER = extraction(TIDE)
NAME = TIDE.name


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("extractions") / "a.json"

    def read(content, reader=read_extractions):
        path.write_text(json.dumps(content))
        return reader(path)

    return read


def with_payload(**payload):
    return transcribe(ANSWER | {"payload": payload})


def with_keys(value, rename):
    if isinstance(value, dict):
        return {rename(key): with_keys(item, rename) for key, item in value.items()}
    return [with_keys(item, rename) for item in value] if isinstance(value, list) else value


def test_a_file_for_a_manual_is_transcribed(read):
    tide, buoys = read(per_manual("K1.pdf", [ANSWER, extraction(BUOYS)], "model-a"))
    assert (tide.manual_file, tide.requested_name, tide.extractor, tide.kind) == ("K1.pdf", NAME, "model-a", "answer")
    assert (tide.definition.class_id, tide.definition.message_id, tide.definition.length_bytes) == (1, 0xE1, 12)
    rate, flags, reserved = tide.definition.fields[2:]
    assert rate == Field("rate", 8, "I2", 1, None, "mm/s", "2^-8", 1 / 256, TIDE.rows[2].description)
    assert [(bit.name, bit.bit_start, bit.bit_end) for bit in flags.bits] == [("heightValid", 0, 0), ("phase", 1, 2)]
    assert reserved.reserved
    [group] = buoys.definition.groups
    assert (group.repeat, group.count_field, group.base_offset, group.size_bytes) == ("count_field", "numBuoys", 8, 8)
    assert (buoys.definition.length_bytes, buoys.definition.base_length_bytes) == (None, 8)


@pytest.mark.parametrize(
    "content",
    [
        per_message("K1.pdf", ANSWER),
        ANSWER,
        [ANSWER],
        {"result": {"definition": [ANSWER]}},
        {"messages": {NAME: {key: value for key, value in ANSWER.items() if key != "name"}}},
        {"message_name": NAME, "payload": ANSWER},
        {"message_name": NAME, "response": f"Here it is:\n```json\n{json.dumps(ANSWER)}\n```"},
        {"message_name": NAME, "answer": ANSWER, "conversation": [ANSWER], "error": None},
        {key: value for key, value in ANSWER.items() if key != "payload"} | ANSWER["payload"],
        with_keys(ANSWER, lambda key: key.title().replace("_", "")),
        with_keys(
            ANSWER, lambda key: {"byte_offset": "offset", "data_type": "type", "class_id": "class"}.get(key, key)
        ),
    ],
)
def test_wrappers_and_key_names_change_nothing(read, content):
    [found] = read(content)
    assert (found.requested_name, found.definition, found.problems) == (NAME, transcribe(ANSWER)[0], [])


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ({"data_type": " u4"}, ("U4", 1, None)),
        ({"data_type": "U3"}, ("U3", 1, None)),
        ({"data_type": "u1[4]"}, ("U1", 4, None)),
        ({"data_type": "CH[]"}, ("CH", None, "N")),
        ({"data_type": "U1[numBytes]"}, ("U1", None, "numBytes")),
        ({"data_type": {"array_of": "u2", "count": "3"}}, ("U2", 3, None)),
        ({"data_type": {"array_of": "U1", "count": "N"}}, ("U1", None, "N")),
        ({"data_type": "U1", "array_of": "U1", "count": 2}, ("U1", 2, None)),
    ],
)
def test_types(written, expected):
    definition, problems = with_payload(fields=[{"name": "a", "byte_offset": 0, **written}])
    [field] = definition.fields
    assert ((field.data_type, field.count, field.count_text), problems) == (expected, [])


@pytest.mark.parametrize(
    ("written", "offset", "problem_count"),
    [("8", 8, 0), (8.0, 8, 0), (None, None, 0), ("8 + 12*N", 8, 0), ("8 + n·12", 8, 0), ("8 + count*4", None, 1)],
)
def test_offsets_in_a_group_stay_as_written(written, offset, problem_count):
    fields = [{"name": "a", "byte_offset": written, "data_type": "U1"}]
    definition, problems = with_payload(repeated_groups=[{"base_offset": 8, "fields": fields}])
    assert (definition.groups[0].fields[0].byte_offset, len(problems)) == (offset, problem_count)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (0, ("0", 0, None)),
        ("16 bytes", ("16 bytes", 16, None)),
        ({"fixed": "12"}, ("12", 12, None)),
        ("8 + 12*N", ("8 + 12*N", None, 8)),
        ("(8) or (104)", ("(8) or (104)", None, 8)),
        ({"variable": {"formula": "N * 10", "min": 10}}, ("N * 10", None, 0)),
        ({"variable": {"min": 12, "max": 13}}, ("12 to 13", None, 12)),
        ({"variable": True, "base": 12, "formula": "12 + n"}, ("12 + n", None, 12)),
        ("depends on the port", ("depends on the port", None, None)),
        (None, (None, None, None)),
    ],
)
def test_lengths(written, expected):
    definition, _ = with_payload(length=written, fields=[])
    assert (definition.length_text, definition.length_bytes, definition.base_length_bytes) == expected


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ({"repetition_type": "derived_from_payload_length"}, {"repeat": "fill"}),
        ({"repetition_type": "variable_count", "count_field": "n"}, {"repeat": "count_field", "count_field": "n"}),
        ({"repetition_type": "fixed_count", "count": 3}, {"repeat": "constant", "constant_count": 3}),
        ({"repetition_type": "optional", "count_field": "n"}, {"repeat": "optional"}),
        ({"base_offset": -1}, {"repeat": None, "base_offset": None, "base_offset_text": "-1"}),
        ({"base_offset": "4 + n*8"}, {"base_offset": None, "base_offset_text": "4 + n*8"}),
    ],
)
@pytest.mark.parametrize("key", ["repeated_groups", "fields"])
def test_groups(key, written, expected):
    definition, _ = with_payload(**{key: [{"fields": [], **written}]})
    assert expected.items() <= asdict(definition.groups[0]).items()


@pytest.mark.parametrize(
    "bitfield",
    [
        [{"name": "a", "bit_start": 5, "bit_end": 2}],
        [{"name": "a", "bits": "5…2"}],
        {"bits": [{"name": "a", "bit_offset": 2, "bit_width": 4}]},
        {"a": {"start": 2, "end": 5}},
    ],
)
def test_bit_ranges(bitfield):
    definition, _ = with_payload(fields=[{"name": "flags", "byte_offset": 0, "data_type": "X1", "bitfield": bitfield}])
    assert definition.fields[0].bits == [Bit("a", 2, 5)]


@pytest.mark.parametrize(
    ("written", "expected"),
    [("2^-2", ("2^-2", 0.25)), (0.1, ("0.1", 0.1)), ({"raw": "1/4"}, ("1/4", 0.25)), ("-", (None, None))],
)
def test_scales(written, expected):
    definition, _ = with_payload(fields=[{"name": "a", "byte_offset": 0, "data_type": "U1", "scale": written}])
    assert (definition.fields[0].scale, definition.fields[0].multiplier) == expected


def test_what_cannot_be_transcribed_is_reported():
    payload = {"fields": ["iTOW", {"byte_offset": "4 + n"}], "trailer": [{"name": "crc"}]}
    definition, problems = transcribe(ANSWER | {"class_id": "NAV", "payload": payload})
    assert (definition.class_id, definition.fields) == (None, [Field("", None, None)])
    assert problems == [
        'The class id is given as "NAV", which is not a number.',
        'The payload\'s list "trailer" is neither fields nor groups, and was not read.',
        'One of the fields is "iTOW", not an object.',
        "Field number 1 has no name.",
        "Field number 1 has no type.",
        "The offset of field number 1 is given as 4 + n, which is not a number.",
    ]


@pytest.mark.parametrize(
    ("answer", "failure"),
    [
        ({"error": "Timed out", "name": NAME}, "Timed out"),
        ({"error": "Timed out"}, "Timed out"),
        ({}, "the answer holds no definition"),
        (None, "the answer holds no definition"),
        ('{"name": "UBX-NAV-TIDE", "payl', "the answer holds no definition"),
    ],
)
def test_an_error_in_place_of_an_answer_is_a_record(read, answer, failure):
    [found] = read({"manual": "K1.pdf", "message_name": NAME, "extracted_structure": answer})
    assert (found.manual_file, found.requested_name, found.definition, found.failure) == ("K1.pdf", NAME, None, failure)


def test_every_entry_of_a_list_is_a_record(read):
    found = read(per_manual("K1.pdf", [ANSWER, ANSWER, None, {"name": "UBX-NAV-BUOYS", "error": "Timed out"}]))
    assert [(e.requested_name, e.failure) for e in found] == [
        (NAME, None),
        (NAME, None),
        ("entry 3", "entry 3 is no message definition: null"),
        ("UBX-NAV-BUOYS", "Timed out"),
    ]


def test_an_answer_keeps_its_own_name(read):
    [found] = read(per_message("K1.pdf", ANSWER) | {"message_name": "UBX-NAV-SWELL"})
    assert (found.requested_name, found.definition.name) == ("UBX-NAV-SWELL", NAME)


def test_variants_take_the_ids_of_their_message(read):
    variants = [{"name": "POLL", "payload": {"length": 0}}, {"name": f"{NAME}-SET", "payload": ANSWER["payload"]}]
    found = read({"name": NAME, "class_id": 1, "message_id": 2, "variants": variants})
    assert [(e.definition.name, e.definition.message_id, e.definition.length_bytes) for e in found] == [
        (f"{NAME}-POLL", 2, 0),
        (f"{NAME}-SET", 2, 12),
    ]


@pytest.mark.parametrize(
    ("review", "kinds"),
    [
        ({"verdict": "correct", "corrected_structure": None}, ["answer"]),
        ({"verdict": "extraction_error", "corrected_structure": [ANSWER, ANSWER]}, ["answer", "review", "review"]),
        (ANSWER, ["answer", "review"]),
    ],
)
def test_a_review_is_kept_apart_from_the_answer(read, review, kinds):
    assert [e.kind for e in read(per_message("K1.pdf", ANSWER) | {"review": review})] == kinds


def test_an_error_log_is_no_answer(read):
    [found] = read([{"message": NAME, "errors": ["Overloaded", "Timed out"], "warnings": []}])
    assert (found.kind, found.requested_name, found.failure) == ("error_log", NAME, "Overloaded; Timed out")


@pytest.mark.parametrize("content", [[], per_manual("K1.pdf", [])])
def test_an_empty_list_is_no_error(read, content):
    assert read(content) == []


@pytest.mark.parametrize(
    "content",
    [
        {},
        7,
        [1, 2],
        {"name": "left-pad", "version": "1.0.0"},
        {"name": "User", "type": "record", "fields": [{"name": "id", "type": "int"}]},
        {"id": 1, "payload": {"text": "hello"}},
        {"messages": [{"role": "user", "content": "hello"}]},
        {"notes": [{"message": NAME, "issue": "A reserved byte was named"}]},
    ],
)
def test_unrelated_json_is_refused(read, content):
    with pytest.raises(InputError, match="holds no UBX message definition"):
        read(content)


def test_an_error_for_no_message_is_quoted(read):
    with pytest.raises(InputError, match="only an error: Quota exceeded"):
        read({"manual": "K1.pdf", "error": "Quota exceeded"})


def places(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from places(item)


KEYS = st.sampled_from(["name", "fields", "payload", "bits", "count", "variable", "fixed", "error", "variants", NAME])
WORDS = st.sampled_from([NAME, "U1[4]", "0x01", "8 + 12*N", "2^-8", "N/A", "{", "\ud83d", "9" * 5000])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@st.composite
def damaged(draw, content):
    content = deepcopy(content)
    for _ in range(draw(st.integers(1, 4))):
        options = list(places(content))
        parent, key = options[draw(st.integers(0, len(options) - 1))]
        parent[key] = draw(JSON)
    return content


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(
    JSON | damaged(per_manual("K1.pdf", [ANSWER, extraction(BUOYS)])), st.sampled_from([read_extractions, read_notes])
)
def test_any_json_gives_records_that_can_be_stored_or_an_input_error(read, content, reader):
    try:
        records = read(content, reader)
    except InputError as error:
        assert str(error).encode()
    else:
        assert msgspec.json.decode(msgspec.json.encode(records)) == [asdict(record) for record in records]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(damaged(ANSWER["payload"]["fields"] + extraction(BUOYS)["payload"]["fields"]))
def test_the_fast_path_gives_what_the_general_one_does(fields):
    def general(value):
        if isinstance(value, dict):
            return {key: general(item) for key, item in value.items()} | ({"": None} if "description" in value else {})
        return [general(item) for item in value] if isinstance(value, list) else value

    fields = [field for field in fields if isinstance(field, dict)]
    assert with_payload(fields=fields) == with_payload(fields=general(fields))


def test_every_real_extraction_is_transcribed_whole(corpus):
    counts = Counter()
    for folder in ("claude", "gemini"):
        for path in (corpus / "ubx" / folder).rglob("*.json"):
            for found in read_extractions(path):
                assert found.problems == [], path
                counts[folder, found.kind, found.definition is not None] += 1
    assert counts == {
        ("claude", "answer", True): 2902,
        ("claude", "error_log", False): 1,
        ("gemini", "answer", True): 502,
        ("gemini", "answer", False): 6,
        ("gemini", "review", True): 57,
        ("gemini", "review", False): 1,
    }


def test_an_answer_that_was_seen_before_is_not_mixed_up_with_its_twin(read):
    def with_offset(offset):
        return ANSWER | {"payload": {"fields": [{"name": "a", "byte_offset": offset, "data_type": "U1"}]}}

    [plain], [erring], [again] = (read(answer) for answer in (ANSWER, {"error": "Cut off", **ANSWER}, ANSWER))
    assert plain == again and again.problems == [] and erring.problems == ["The answer came with an error: Cut off"]
    assert read(with_offset(None))[0].problems == []
    assert "Infinity" in read(with_offset(float("inf")))[0].problems[0]
    assert "not a number" in read(with_offset(2**70) | {"comment": float("nan")})[0].problems[0]
