import json
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import make_project
from survey_files import MadeUpSurvey

from tieout.engine.records import json_line
from tieout.ingest.seismic.claims import MOST_LEVELS, MOST_VALUES, call_claim, read_claims, understand
from tieout.ingest.seismic.claims.vocabulary import attributes

pytest.importorskip("openvds")

MARINE = MadeUpSurvey(
    cards=[
        "CLIENT: MARRAM OIL          PROCESSED BY: DUNLIN GEOPHYSICAL",
        "AREA: DANISH NORTH SEA      VESSEL: SEA PINK",
        "NOTCH: OUT",
        "CRS: ED50 / UTM ZONE 31N",
        "PROCESSING SEQUENCE:",
        "1) SRME 2) TAU-P DECONVOLUTION 3) KIRCHHOFF PRE-STACK TIME MIGRATION",
    ],
    origin=(1000.0, 9000.0),
    keys={
        "ImportInformation/InputFileName": "marine_final.sgy",
        "ImportInformation/InputFileSize": 1_234_567.0,
        "ImportInformation/ImportTimeStamp": "2021-03-05T10:30:07.250Z",
    },
)
SURVEYS = {
    "marine": MARINE,
    "origin/twin": MARINE,
    "fine": MadeUpSurvey(interval=1.999, inlines=range(5, -9, -3), keys={"SurveyCoordinateSystem/CRSWkt": "utmXX"}),
    "east/line": MadeUpSurvey(interval=1, binary={3217: 2000}),
    "west/line": MadeUpSurvey(),
}
CASES = [
    (survey, key, value, verdict)
    for survey, verdicts in tomllib.loads(Path(__file__).with_name("claims.toml").read_text(encoding="utf-8")).items()
    for verdict, claims in verdicts.items()
    for key, value in claims
]


def claim(name, survey, key, value):
    return json.dumps({"id": name, "survey_id": survey, "claim_key": key, "claimed_value": value}, ensure_ascii=False)


def nested(levels):
    return {"dimensions": nested(levels - 1)} if levels else 1


LINES = [
    claim("sources", "east/line", "sample_interval", "4 ms"),
    claim("origin", "marine", "origin", [1000, 1000]),
    '{"id": "cut", "survey_id": "mar',
    "",
    claim("unknown", "marin", "inlines", 5),
    claim("ambiguous", "line", "inlines", 5),
    claim("odd", "marine", "mood", "calm"),
    '{"survey_id": "marine", "claimed_metadata": {"inlines": 6, "inlines": 5, "dt": "4 ms"}}',
    claim("origin", "marine", "inlines", 5),
    claim("blank", "fine", "crs", "Somewhere Grid"),
    claim("silent", "marine", "fold", 60),
]
ODD_VALUES = [
    None,
    "",
    [],
    {},
    [[]],
    [None],
    1e308,
    -(10**30),
    float("nan"),
    "\ud800",
    "a\0b",
    "{}",
    "'",
    "%s",
    0,
    "-0.0",
]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("claims"), "seismic")
    for name, survey in SURVEYS.items():
        survey.write_vds(project.root / f"data/seismic/surveys/{name}.vds")
    cases = [claim(str(number), *case[:3]) for number, case in enumerate(CASES)]
    odd = [{"survey_id": "marine", "claimed_metadata": dict.fromkeys(attributes(), value)} for value in ODD_VALUES]
    for name, lines in {"cases": cases, "lines": LINES, "odd": map(json.dumps, odd)}.items():
        project.write(f"data/seismic/claims/{name}.jsonl", "\n".join(lines))
    project.check()
    return project


@pytest.fixture(scope="module")
def verdicts(built):
    return {row["subject"].removeprefix("seismic/"): row for row in built.query("from seismic.verdicts")}


@pytest.mark.parametrize("number", range(len(CASES)), ids=[f"{key}={value}" for _, key, value, _ in CASES])
def test_verdict(verdicts, number):
    row = verdicts[f"cases/{number}"]
    assert row["verdict"] == CASES[number][3], row["message"]
    assert row["verdict"] == "NOT_FOUND" or (row["evidence"] and row["actual_value"])


def test_both_values_are_shown_where_the_sources_differ(verdicts):
    row = verdicts["lines/sources"]
    assert (row["verdict"], row["actual_value"]) == ("FAIL", "1 ms")
    assert "binary header bytes 3217-3218 says 2 ms" in row["message"]


def test_an_origin_fails_on_y(verdicts):
    assert verdicts["lines/origin"]["message"] == "The file gives the origin y as 9000 m, not 1000."


def test_not_found_says_why(verdicts):
    assert "not understood" in verdicts["lines/odd"]["message"]
    assert "placeholder" in verdicts["lines/blank"]["message"]
    assert "silent" in verdicts["lines/silent"]["message"]
    assert "nearest names are marine" in verdicts["lines/unknown"]["message"]
    assert "east/line, west/line" in verdicts["lines/ambiguous"]["message"]


def test_findings_name_their_lines(built):
    found = built.query("select line, check_name, severity from qc.findings where path like '%/lines.jsonl' order by 1")
    assert [tuple(row.values()) for row in found] == [
        (1, "seismic_claim_false", "error"),
        (2, "seismic_claim_false", "error"),
        (3, "seismic_claim_line_broken", "error"),
        (5, "seismic_claim_survey_unusable", "error"),
        (6, "seismic_claim_survey_unusable", "error"),
        (7, "seismic_claim_not_understood", "warn"),
        (8, "seismic_claim_false", "error"),
    ]


def test_every_line_is_a_subject_of_its_own(built):
    statuses = built.column(
        "select status from qc.subjects join seismic.claims using (subject) where path like '%/lines.%' order by line"
    )
    assert statuses == [*["flagged"] * 5, "unverified", "flagged", "verified", "unverified", "unverified"]


def test_each_inner_value_has_a_verdict(built):
    query = (
        "select verdict from seismic.value_verdicts where path like '%/lines.jsonl' and line = 8 order by part_number"
    )
    assert built.column(query) == ["FAIL", "PASS", "PASS"]


def test_only_a_llm_can_try_what_was_not_understood(built):
    query = "select action, reader_can_try, llm_can_try from qc.domain_triage where subject = 'seismic/lines/odd'"
    assert built.query(query) == [{"action": "reextract", "reader_can_try": False, "llm_can_try": True}]


def test_no_odd_value_passes_or_is_dropped(built):
    rows = built.query(
        "select verdict, message, claimed_value from seismic.value_verdicts where path like '%/odd.jsonl'"
    )
    assert len(rows) == len(ODD_VALUES) * len(attributes())
    assert [row for row in rows if not row["message"]] == []
    assert {row["claimed_value"] for row in rows if row["verdict"] == "PASS"} <= {"0", '"-0.0"'}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_a_file_may_be_saved_any_way(tmp_path, encoding, end):
    (file := tmp_path / "claims.jsonl").write_bytes(f"{end}{claim('a', 's', 'dt', '4 µs')}{end}".encode(encoding))
    [read] = read_claims(file)
    assert (read.line, read.parts[0].statements[0].unit) == (2, "us")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("[1]", "not a JSON object"),
        ("[" * 100_000, "nested too deeply"),
        ('{"claim_key": "dt", "claimed_value": 4}', "no survey_id"),
        ('{"survey_id": "s", "claim_key": "dt"}', "claimed_value"),
        ('{"survey_id": "s", "survey_id": "t"}', "twice"),
        ('{"survey_id": "s", "validation_type": "grid"}', "validation_type"),
        (claim("a", "s", "dt", nested(MOST_LEVELS + 1)), f"more than {MOST_LEVELS} levels"),
        (claim("a", "s", "dt", dict.fromkeys(range(MOST_VALUES + 1), 1)), f"most at once is {MOST_VALUES}"),
    ],
    ids=lambda text: text[:20],
)
def test_a_broken_line_says_why(tmp_path, line, cause):
    (file := tmp_path / "claims.jsonl").write_text(f"{line}\n{claim('b', 's', 'dt', nested(MOST_LEVELS))}")
    broken, whole = read_claims(file)
    assert cause in broken.failure
    assert whole.failure is None


def test_the_validation_type_settles_a_vague_key_and_hides_none():
    assert understand("date", "2021", "import_info")[0].attribute == "import_time"
    assert understand("date", "2021")[0].attribute == "header_date"
    assert understand("dt", 4, "crs") == understand("dt", 4)


KEYS = st.sampled_from([*attributes(), "bin", "shape", "inlines", "nyquist", "unit", "name", "origin", "same_crs_as"])
PIECES = [
    "4",
    "0",
    "-",
    "1e9",
    ".",
    " ",
    "ms",
    "Hz",
    " x ",
    "(",
    ")",
    "step ",
    "EPSG:",
    "4326",
    "UTM ",
    "no ",
    "2020",
    ",",
]
TEXTS = st.text(max_size=9) | st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXTS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS | TEXTS, inner, max_size=3),
    max_leaves=6,
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.dictionaries(KEYS | TEXTS, VALUES, min_size=1, max_size=5))
def test_any_claim_ends_in_statements(claimed):
    read = call_claim("s", claimed)
    assert read.failure or len(read.parts) >= len(claimed)
    for part in read.parts:
        assert part.statements
        assert all(one.problem or one.attribute in attributes() for one in part.statements)
    assert json.loads(json_line(replace(read, line=7)))["line"] == 7
