import asyncio

import numpy as np
import pytest
import segyio
from hypothesis import given, settings
from hypothesis import strategies as st
from support import make_project
from survey_files import MadeUpSurvey

import tieout
from tieout.ingest.seismic.statistics import check_consistency

CUBE = MadeUpSurvey(inlines=range(190, 100, -2), crosslines=range(-9, 12, 3), sample_count=40)


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = make_project(tmp_path_factory.mktemp("samples")).root
    whole = CUBE.write_segy(root / "data/seismic/surveys/segy.sgy").read_bytes()
    (root / "data/seismic/surveys/holed.sgy").write_bytes(whole[:3600] + whole[3600 + 2 * (240 + 4 * 40) :])
    pytest.importorskip("openvds")
    CUBE.write_vds(root / "data/seismic/surveys/vds.vds")
    return root


def figures(section):
    values = np.asarray(section, float).ravel()
    return {
        "count": values.size,
        "min": values.min(),
        "max": values.max(),
        "mean": values.mean(),
        "median": np.median(values),
        "std": values.std(),
        "rms": np.sqrt((values**2).mean()),
        **{f"p{level}": np.percentile(values, level) for level in (1, 10, 60, 99.5)},
    }


def recompute(root, *arguments):
    return asyncio.run(tieout.validate_extracted_statistics(*arguments, project=root))


def statuses(answer):
    return [result["status"] for result in answer["results"]]


def assert_agrees_with_segyio(root, survey, path, endian="big"):
    with segyio.open(path, endian=endian) as file:
        inline, crossline = int(file.ilines[-2]), int(file.xlines[2])
        sections = [
            ("inline", inline, file.iline[inline]),
            ("crossline", crossline, file.xline[crossline]),
            ("timeslice", float(file.samples[33]), file.depth_slice[33]),
        ]
    for kind, number, section in sections:
        answer = recompute(root, survey, kind, number, figures(section), 1e-6)
        assert answer.get("overall_status") == "PASS", answer
        found = {result["claim_key"]: result["actual_value"] for result in answer["results"]}
        assert found == pytest.approx(figures(section), rel=1e-6)


@pytest.mark.parametrize("survey", ["segy", "vds"])
def test_statistics_agree_with_numpy(root, survey):
    assert_agrees_with_segyio(root, survey, root / "data/seismic/surveys/segy.sgy")


def test_statistics_of_real_files_agree_with_numpy(corpus, project):
    project.write("tieout.toml", f"[seismic]\nsurveys = ['{corpus}/seismic/surveys', '{corpus}/seismic/segy']")
    for name in ("f3_crop", "f3_crop_lsb", "f3_opendtect", "volve_ps_depth"):
        path = corpus / f"seismic/segy/{name}.sgy"
        for survey in (name, str(path)):
            assert_agrees_with_segyio(project.root, survey, path, "little" if "lsb" in name else "big")
    assert "no samples" in recompute(project.root, "teapot_dome", "inline", 5, {"max": 0})["error"]


def test_missing_traces_do_not_count(root):
    assert recompute(root, "holed", "inline", 190, figures(CUBE.samples()[0, 2:]), 1e-9)["overall_status"] == "PASS"


def test_a_wrong_figure_is_corrected_and_none_is_dropped(root):
    true = figures(CUBE.samples()[0])
    claimed = {
        "Max Amplitude": true["max"] * 1.04,
        "percentiles": {"10": true["p10"], "p60": true["p60"]},
        "stdDev": true["std"] * 1.06,
        "sample_count": true["count"] + 1,
        "mean_abs": true["mean"],
        "min": "low",
        "rms": float("nan"),
    }
    answer = recompute(root, "vds", "inline", 190, claimed)
    assert statuses(answer) == ["PASS"] * 3 + ["FAIL"] * 2 + ["NOT_FOUND"] * 3
    assert answer["corrections"] == pytest.approx({"stdDev": true["std"], "sample_count": true["count"]})


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("inline", 189, {}), "no inline 189"),
        (("timeslice", 0, {}), "the nearest is 8"),
        (("horizon", 190, {}), "inline, crossline, timeslice"),
        (("inline", float("inf"), {}), "section_number"),
        (("inline", 190, {}, 5), "tolerance"),
        (("inline", 190, [1]), "claimed_statistics"),
    ],
)
def test_a_bad_section_is_an_error(root, arguments, cause):
    assert cause in recompute(root, "vds", *arguments)["error"]


@pytest.mark.parametrize(
    ("key", "value", "status", "actual"),
    [
        ("inline", 102, "PASS", 102),
        ("Inline Number", 100, "FAIL", 102),
        ("xline", "-6", "PASS", -6),
        ("crossline", 2, "FAIL", 3),
        ("sample", 164, "PASS", 164),
        ("sample", 9, "FAIL", 8),
        ("twt", "0.1 s", "PASS", 100),
        ("time_s", 100, "FAIL", 164),
        ("depth", 100, "FAIL", None),
        ("cdp", 102, "NOT_FOUND", None),
        ("inline", True, "NOT_FOUND", None),
        ("easting", 102, "NOT_FOUND", None),
    ],
)
def test_locations(root, key, value, status, actual):
    [result] = asyncio.run(tieout.verify_spatial_coordinates("vds", {key: value}, project=root))["results"]
    assert (result["status"], result["actual_value"]) == (status, actual)


@pytest.mark.parametrize(
    ("claimed", "rule"),
    [
        ({"min": 1, "mean": 0.5}, "min ≤ mean"),
        ({"mean": 12, "max": 11}, "mean ≤ max"),
        ({"p10": 5, "p90": 4, "max": 9}, "p10 ≤ p90"),
        ({"median": 5, "p50": 9}, "median = p50"),
        ({"std": -1}, "std ≥ 0"),
        ({"count": 2.5}, "count is a whole number above 0"),
        ({"mean": 30, "std": 40, "rms": 70}, "rms² = mean² + std²"),
        ({"min": -10, "max": 10, "std": 40}, "std ≤ (max - min) / 2"),
        ({"min": 0, "max": 100, "mean": 2, "std": 40}, "std² ≤ (max - mean)(mean - min)"),
        ({"mean": 0, "median": 50, "std": 10}, "|median - mean| ≤ 1 std"),
    ],
)
def test_impossible_figures_fail(claimed, rule):
    answer = asyncio.run(tieout.check_statistical_consistency(claimed))
    assert [result["claim_key"] for result in answer["results"] if result["status"] == "FAIL"] == [rule]


def test_a_lone_figure_is_no_pass():
    assert asyncio.run(tieout.check_statistical_consistency({"std": 3}))["overall_status"] == "NOT_FOUND"


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(-(10**6), 10**6), min_size=2, max_size=30), st.integers(0, 4), st.integers(0, 1))
def test_true_figures_are_consistent_however_rounded(numbers, digits, ddof):
    values = np.array(numbers) / 64
    true = figures(values) | {"std": values.std(ddof=ddof)}
    results = check_consistency({key: round(float(value), digits) for key, value in true.items()})
    assert {result.status for result in results} == {"PASS"}
