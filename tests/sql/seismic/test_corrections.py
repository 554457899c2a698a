"""What a failed claim is told, and that it is told of the file as it is now."""

import asyncio
import json
import os
import time
import unicodedata
from dataclasses import replace

import pytest
from segy_files import Segy
from support import make_project
from survey_files import MadeUpSurvey

import tieout
from tieout.ingest.seismic import archive

SURVEYS = "data/seismic/surveys"
COMPOSED, DECOMPOSED = (unicodedata.normalize(form, "Åsgård") for form in ("NFC", "NFD"))
MOVED = Segy(["INLINE: BYTES 9-12", "XLINE: BYTES 21-24"], trace=lambda i, j: {(9, "i"): 1 + i, (21, "i"): 1 + j})
FILES = {
    "plain": Segy(["PROCESSING SEQUENCE:", "1) SRME 2) RADON"]),
    "depth": Segy(["VERTICAL DOMAIN: DEPTH"]),
    "traces": Segy(trace=lambda i, j: {(117, "H"): 1000}),
    "text": Segy(["SAMPLE INTERVAL: 2000 US", "SAMPLE FORMAT: IBM FLOAT"]),
    "agreed": Segy(["SAMPLE INTERVAL: 0.004 S", "MEASUREMENT SYSTEM: METERS"]),
    f"a/{COMPOSED} 1": Segy(),
    f"a/{DECOMPOSED} 2": Segy(),
    "b/é": Segy(),
    "b/e\u0301": Segy(["CLIENT: OTHER"]),
}
CLAIMS = {
    "nyquist": ("plain", "nyquist_hz", 250),
    "rate": ("plain", "sample_rate", "500 Hz"),
    "origin": ("plain", "origin", [5000, 5000]),
    "order": ("plain", "processing_sequence", ["radon", "SRME"]),
    "unit": ("depth", "sample_interval_ms", 4),
    "traces": ("traces", "sample_interval", "8 ms"),
    "format": ("text", "sample_format", "16-bit integer"),
    "composed": (f"{COMPOSED} 2", "same_inline_range_as", f"a/{DECOMPOSED} 1"),
    "decomposed": (f"a/{DECOMPOSED} 1", "same_inline_range_as", f"{COMPOSED} 2"),
}


def call(project, *arguments):
    return asyncio.run(tieout.validate_vds_metadata(*arguments, project=project.root))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("corrections"), "seismic")
    for name, segy in FILES.items():
        segy.write(project.root / SURVEYS / f"{name}.sgy")
    fields = ("survey_id", "claim_key", "claimed_value")
    lines = [{"id": name, **dict(zip(fields, claim, strict=True))} for name, claim in CLAIMS.items()]
    project.write("data/seismic/claims/made.json", json.dumps(lines))
    project.write("data/seismic/claims/empty.jsonl", "")
    project.check()
    return project


def finding(project, subject):
    [row] = project.query("from qc.findings where subject = ?", f"seismic/{subject}")
    return row


@pytest.mark.parametrize(
    ("name", "expected", "found"),
    [
        ("nyquist", "125 Hz", "250 Hz"),
        ("rate", "250 Hz", "500 Hz"),
        ("origin", '{"first_trace_x":"5000 m","first_trace_y":"7000 m"}', "[5000, 5000]"),
        ("order", "SRME -> RADON", '["radon", "SRME"]'),
        ("unit", "4 m", "4 ms"),
    ],
)
def test_a_correction_is_in_the_claim_s_terms(built, name, expected, found):
    row = finding(built, f"made/{name}")
    assert (row["expected"], row["found"]) == (expected, found)


def test_headers_that_differ_are_both_shown(built):
    assert (
        "as 4 ms, not 8 ms. Its sources differ: trace header bytes 117-118 says 1 ms"
        in (finding(built, "made/traces")["message"])
    )
    assert "says IBM FLOAT" in finding(built, "made/format")["message"]
    warned = "select subject, expected, found from qc.findings where check_name like '%contradicts%' order by 1"
    assert [tuple(row.values()) for row in built.query(warned)] == [
        ("seismic/survey/text", "4 ms", "2000 us"),
        ("seismic/survey/traces", "4 ms", "1 ms"),
    ]


@pytest.mark.parametrize("name", ["composed", "decomposed"])
def test_an_accent_is_found_however_it_was_saved(built, name):
    survey, key, value = CLAIMS[name]
    assert built.column("select verdict from seismic.verdicts where id = ?", name) == ["PASS"]
    assert call(built, survey, {key: value})["overall_status"] == "PASS"
    assert asyncio.run(tieout.list_surveys(survey[-8:-2], project=built.root))["total"] == 2


def test_files_whose_names_differ_only_in_how_an_accent_is_saved_dispute_one_id(built):
    if len(list((built.root / SURVEYS / "b").iterdir())) == 1:
        pytest.skip("this file system takes them for one name")
    assert finding(built, "survey/b/é")["check_name"] == "seismic_survey_disputed"
    assert "different files claim" in call(built, "b/é", {})["error"]


def test_an_empty_claim_file_is_flagged(built):
    [row] = built.query("select status, reason from qc.subjects where subject like '%empty.jsonl'")
    assert row["status"] == "flagged" and "holds no claim" in row["reason"]


@pytest.mark.parametrize("kind", ["segy", "vds"])
def test_a_change_that_leaves_the_file_s_times_alone_is_noticed(tmp_path, monkeypatch, kind):
    """As a write through a memory map can, or one on a mount that keeps no time of change."""
    if kind == "vds":
        pytest.importorskip("openvds")
    project, path = make_project(tmp_path, "seismic"), tmp_path / SURVEYS / f"a.{kind}"
    monkeypatch.setattr("tieout.ingest.seismic.catalogue.state_with_head", lambda path: "the same")
    summaries = []
    for first in (101, 201):
        getattr(MadeUpSurvey(inlines=range(first, first + 5)), f"write_{kind}")(path)
        assert call(project, "a", {"inline_min": first})["overall_status"] == "PASS"
        summaries.append(archive.summarise(project.open()))
    assert summaries[0] != summaries[1]


def test_a_file_that_takes_over_an_id_is_used_at_once(tmp_path, monkeypatch):
    pytest.importorskip("openvds")
    project = make_project(tmp_path, "seismic")
    monkeypatch.setattr("tieout.ingest.seismic.catalogue._QUICK_SECONDS", -1)  # as for a large archive
    Segy().write(tmp_path / SURVEYS / "a.sgy")
    os.utime(tmp_path / SURVEYS, (0, time.time() - 60))
    assert call(project, "a", {})["file"].endswith(".sgy")
    MadeUpSurvey().write_vds(tmp_path / SURVEYS / "a.vds")
    monkeypatch.setattr("tieout.ingest.seismic.catalogue.time", type("Stopped", (), {"monotonic": lambda: 0}))
    assert call(project, "a", {})["file"].endswith(".vds")
    project.check()
    assert "a.sgy, which is not used" in project.column("select reason from qc.subjects")[0]


def test_a_change_of_lines_in_named_bytes_is_noticed(tmp_path):
    project = make_project(tmp_path, "seismic")
    MOVED.write(tmp_path / SURVEYS / "a.sgy")
    project.run()
    replace(MOVED, trace=lambda i, j: {(9, "i"): 5 + i, (21, "i"): 1 + j}).write(tmp_path / SURVEYS / "a.sgy")
    project.check()
    row = finding(project, "survey/a")
    assert "inline_max is 4" in row["expected"] and "inline_max is 8" in row["found"]
