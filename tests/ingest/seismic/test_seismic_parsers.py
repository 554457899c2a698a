"""No input to a parser ends in a traceback."""

import asyncio
import json
import struct
from contextlib import suppress
from dataclasses import replace

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from seismic_sample import PUFFIN_BANK
from support import make_project
from survey_files import MadeUpSurvey

import tieout
from tieout.cli.claims import _pairs
from tieout.engine.errors import InputError, TieoutError
from tieout.engine.files import digest
from tieout.engine.records import json_line
from tieout.ingest.seismic import fallback, vds
from tieout.ingest.seismic.catalogue import Catalogue
from tieout.ingest.seismic.claims import read_claims
from tieout.ingest.seismic.claims.quantities import read_date, read_quantities
from tieout.ingest.seismic.claims.records import NotUnderstoodError
from tieout.ingest.seismic.claims.vocabulary import attributes
from tieout.ingest.seismic.facts import read_summary
from tieout.ingest.seismic.header.cards import split_cards
from tieout.ingest.seismic.locations import check_location
from tieout.ingest.seismic.segy import read_segy
from tieout.ingest.seismic.statistics import check_consistency
from tieout.ingest.seismic.survey import Axis, Metadata


def quick(examples):
    return settings(derandomize=True, deadline=None, max_examples=examples, suppress_health_check=list(HealthCheck))


def made_of(*pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=7).map("".join)


TEXT = st.text(st.characters(exclude_categories=()), max_size=12) | made_of("\0", "\ud800", "'", "\\", "(", "{}")
FIGURES = made_of("4", "0", "-", "1e99", "1e308", ".", ",", " ", "ms", "s", " to ", "2020", "T", ":", "+", "May", "٣")
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT | FIGURES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=4,
)
FLOATS = st.floats(width=32, allow_nan=False, allow_infinity=False) | st.sampled_from([0.0, 1.0, 4.0])
AXES = st.lists(
    st.builds(
        lambda role, unit, first, last, count: Axis(
            role.title(), role, 0, unit, first, last, count, (last - first) / (count - 1) if count > 1 else None
        ),
        st.sampled_from(["sample", "inline", "crossline", "cdp", "offset", "other"]),
        st.sampled_from([None, "ms", "s", "m", "ft", "furlong"]),
        FLOATS,
        FLOATS,
        st.integers(1, 2**31),
    ),
    max_size=4,
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("properties")


@pytest.fixture(scope="module")
def archive(folder):
    project = make_project(folder / "project", "seismic")
    for name in ("bank", "a/twin", "b/twin"):
        PUFFIN_BANK.write_segy(project.root / f"data/seismic/surveys/{name}.sgy")
    return project


def damaged(data, changes):
    data = bytearray(data)
    for at, new in changes:
        data[at : at + len(new)] = new
    return bytes(data)


def described(metadata):
    [survey] = read_summary(msgspec.json.encode({"format": "VDS", "metadata": metadata}))
    assert json_line(survey) and {fact.attribute for fact in survey.facts} <= attributes().keys()
    assert all(fact.number is None or fact.number - fact.number == 0 for fact in survey.facts)


def test_a_number_with_an_exponent_keeps_the_hash_that_stored_claims_rest_on():
    metadata = {"text_header": "", "binary_header": "", "axes": [], "keys": {"a/1e5": -3.4e38, "a/b": 1e-7}}
    [survey] = read_summary(json_line({"format": "VDS", "metadata": metadata}))
    keys = b'{"a/1e5":-3.4e+38,"a/b":1e-7,"File/Name":null}'
    assert survey.metadata_hash == digest(b'{"text_header":"","binary_header":"","axes":[],"keys":%b}' % keys)


FIELDS = st.sampled_from(["id", "survey_id", "claim_key", "claimed_value", "claimed_metadata", "validation_type"])
OBJECTS = st.dictionaries(FIELDS, VALUES).map(lambda given: {"survey_id": "s", "claim_key": "dt"} | given)
DOCUMENTS = st.lists(OBJECTS.map(json.dumps) | TEXT, max_size=3).map("\n".join) | st.lists(OBJECTS).map(json.dumps)


@quick(120)
@given(st.binary(max_size=30) | DOCUMENTS.map(lambda text: text.encode("utf-8", "surrogatepass")))
def test_a_claim_file(folder, data):
    (file := folder / "claims.jsonl").write_bytes(data)
    with suppress(InputError):
        claims = read_claims(file)
        assert all(json_line(claim) and (claim.failure or claim.parts) for claim in claims)
        assert len({claim.line for claim in claims}) == len(claims)


CLAIM = {"survey_id": "s", "claim_key": "dt", "claimed_value": "4 µs"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("indent", [None, 0, 2])
@pytest.mark.parametrize(("whole", "count"), [(CLAIM, 1), ([CLAIM, CLAIM], 2)])
def test_a_claim_file_may_be_one_json_document(tmp_path, encoding, indent, whole, count):
    text = json.dumps(whole, indent=indent, ensure_ascii=False).replace("\n", "\r\n")
    (file := tmp_path / "claims.json").write_bytes(f"{text}\r\n\r\n".encode(encoding))
    assert [(claim.line, claim.claimed_value) for claim in read_claims(file)] == [(1, "4 µs"), (2, "4 µs")][:count]


@pytest.mark.parametrize("content", [b"", b" \r\n\n", b"[]", b"\xef\xbb\xbf", "\n".encode("utf-16")])
def test_a_claim_file_with_no_claim_cannot_be_read(tmp_path, content):
    (file := tmp_path / "claims.jsonl").write_bytes(content)
    with pytest.raises(InputError, match="no claim"):
        read_claims(file)


@quick(200)
@given(FIGURES | VALUES)
def test_a_quantity_or_a_date(value):
    with suppress(NotUnderstoodError):
        assert all(abs(quantity.number) <= 1e18 for quantity in read_quantities(value))
    with suppress(NotUnderstoodError):
        assert read_date(value)[:4].isdigit()


KEYS = st.sampled_from([*attributes(), "bin", "shape", "z", "nyquist", "origin", "same_crs_as", "no", "has", "bits"])


@quick(25)
@given(st.dictionaries(KEYS | TEXT | st.tuples(KEYS, KEYS).map("_".join), VALUES, min_size=8, max_size=20))
def test_a_call_answers_every_claim(archive, claimed):
    answer = asyncio.run(tieout.validate_vds_metadata("bank", claimed, project=archive.root))
    assert len(answer.get("results", [])) >= len(claimed), answer
    assert all(result["message"] and result["status"] for result in answer["results"])


@quick(60)
@given(st.lists(made_of("a", "=", "{", "}", '"a":', "1", "[", "]", "NaN", "1e999").filter(lambda text: text != "-")))
def test_the_arguments_of_the_command(arguments):
    with suppress(TieoutError):
        assert all(isinstance(key, str) for key, _ in _pairs(arguments))


@quick(60)
@given(TEXT | made_of("bank", "twin", "a", "/", "..", ".sgy", "data/seismic/surveys/"))
def test_a_survey_s_name(archive, name):
    catalogue = Catalogue(archive.open())
    with suppress(InputError):
        assert catalogue.resolve(name) in catalogue.files()


@quick(150)
@given(AXES, st.dictionaries(made_of("inline", "time", "depth", "z", "_s", "_m", "offset"), VALUES, max_size=4))
def test_a_location(axes, claimed):
    assert len(check_location(axes, claimed)) >= len(claimed)


NAMES = st.sampled_from(["min", "max", "mean", "std", "var", "rms", "n", "median"]) | made_of("p", "0", "1", ".", "9")


@quick(200)
@given(st.dictionaries(NAMES, st.floats() | st.integers() | FIGURES, max_size=7))
def test_statistics(claimed):
    assert bool(check_consistency(claimed)) == bool(claimed)


@quick(60)
@given(TEXT, st.none() | TEXT, st.none() | st.integers())
def test_an_llm_s_answer(attribute, value, card):
    with suppress(InputError):
        place = fallback.Place.model_construct(attribute=attribute, value=value, card=card)
        assert json_line(fallback._as_reading(place))


@quick(100)
@given(st.binary(max_size=300) | st.text(max_size=300).map(str.encode))
def test_the_bytes_of_a_text_header(data):
    cards, _ = split_cards(data)
    assert all(len(card) <= 80 and "\0" not in card for card in cards)


METADATA_KEYS = [
    *(f"SurveyCoordinateSystem/{name}" for name in ("Origin", "InlineSpacing", "CrosslineSpacing", "Unit", "CRSWkt")),
    *(f"ImportInformation/{name}" for name in ("InputFileName", "InputFileSize", "ImportTimeStamp")),
    *("SEGY/Endianness", "SEGY/DataSampleFormatCode", "File/Name", "File/TraceCount"),
]
STORED = (
    st.integers(-(2**31), 2**31) | st.floats() | st.text(max_size=9) | st.lists(st.floats(), min_size=2, max_size=3)
)


@quick(300)
@given(
    st.binary(max_size=60) | st.binary(min_size=400, max_size=401),
    AXES,
    st.fixed_dictionaries({}, optional=dict.fromkeys(METADATA_KEYS, STORED)),
)
def test_a_binary_header_and_vds_metadata(binary, axes, keys):
    described(Metadata("", binary.hex(), axes, keys))


FIELD_BYTES = [
    3216,
    3220,
    3224,
    3254,
    3500,
    3504,
    *(3600 + 288 * trace + at for trace in (0, 1, 7, 34) for at in (20, 36, 70, 108, 116, 180, 188, 192, 214)),
]
WORDS = st.sampled_from([b"\0\0", b"\xff\xff", b"\x80\0", b"\0\1", b"\0\0\0\0"]) | st.binary(min_size=1, max_size=4)


@quick(150)
@given(
    st.lists(st.tuples(st.sampled_from(FIELD_BYTES), WORDS), max_size=5),
    st.sampled_from([None] * 5 + [3599, 3600, 3700, 3888]),
)
def test_a_segy_file(folder, changes, length):
    file = MadeUpSurvey().write_segy(folder / "changed.sgy")
    file.write_bytes(damaged(file.read_bytes(), changes)[:length])
    with suppress(InputError):
        described(read_segy(file))


@pytest.fixture(scope="module")
def container(folder):
    pytest.importorskip("openvds")
    return MadeUpSurvey().write_vds(folder / "whole.vds").read_bytes()


@quick(200)
@given(st.lists(st.tuples(st.booleans(), st.integers(0, 31), WORDS), min_size=1, max_size=4))
def test_the_index_of_a_vds_file(folder, container, changes):
    [table] = struct.unpack_from("<q", container, 16)
    (file := folder / "changed.vds").write_bytes(
        damaged(container, [(table * far + at, new) for far, at, new in changes])
    )
    with suppress(InputError):
        assert vds._require_whole(file) is None


def test_a_text_header_has_a_limit(folder, container):
    file = replace(MadeUpSurvey(), keys={"SEGY/TextHeader": b"C" * (vds.LONGEST_TEXT_HEADER + 1)}).write_vds(
        folder / "long.vds"
    )
    with pytest.raises(InputError, match=f"more than {vds.LONGEST_TEXT_HEADER:,} bytes"):
        vds.read_vds(file)


@pytest.mark.parametrize("value", [4, "4", {"value": 4}])
def test_a_unit_beside_the_claimed_value_is_its_unit(tmp_path, value):
    line = {"survey_id": "any", "claim_key": "sample_interval", "claimed_value": value, "unit": "s"}
    (path := tmp_path / "claims.jsonl").write_text(json.dumps(line))
    (part,) = read_claims(path)[0].parts
    assert {(said.number, said.unit) for said in part.statements} == {(4, "s")}
