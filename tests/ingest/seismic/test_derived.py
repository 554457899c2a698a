"""What a grid implies, and conversions by it."""

import asyncio
from dataclasses import replace

import pytest
from pyproj import Geod, Transformer
from support import make_project
from survey_files import MadeUpSurvey

from tieout import seismic

PLACED = MadeUpSurvey(cards=["CRS: ED50 / UTM ZONE 31N"])
SURVEYS = {
    "placed": PLACED,
    "descending": replace(PLACED, inlines=range(109, 100, -2)),
    "nowhere": MadeUpSurvey(),
    "elsewhere": replace(PLACED, cards=["CRS: EPSG:27200"], origin=(9_000_000.0, 1000.0)),
    "flat": replace(PLACED, origin=(0.0, 0.0), inline_spacing=(0.0, 0.0), crossline_spacing=(0.0, 0.0)),
}
TO_DEGREES = Transformer.from_crs(23031, 4230)


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("derived"), "seismic")
    for name, survey in SURVEYS.items():
        survey.write_segy(project.root / f"data/seismic/surveys/{name}.sgy")
    return project.root


def convert(root, survey, **place):
    return asyncio.run(seismic.convert_coordinates(survey, project=root, **place))


@pytest.mark.parametrize("survey", ["placed", "descending"])
def test_each_pair_gives_the_same_place(root, survey):
    x, y = 431_000 + 105 * 15 + 23 * 10, 6_348_000 + 105 * 20 - 23 * 7.5
    latitude, longitude = TO_DEGREES.transform(x, y)
    pairs = [{"inline": 105, "crossline": 23}, {"x": x, "y": y}, {"latitude": latitude, "longitude": longitude}]
    for pair in pairs:
        answer = convert(root, survey, **pair)
        for due in pairs:
            assert {name: answer[name] for name in due} == pytest.approx(due, abs=1e-7)
        assert (answer["nearest"], answer["is_inside"]) == ({"inline": 105, "crossline": 23}, True)
        assert (answer["unit"], answer["datum"], answer["derived"]) == ("m", "ED50", True)


def test_a_place_outside_the_survey_gets_the_nearest_trace(root):
    answer = convert(root, "placed", inline=140.5, crossline=22.4)
    assert (answer["inline"], answer["is_inside"], answer["nearest"]) == (
        140.5,
        False,
        {"inline": 109, "crossline": 22},
    )


@pytest.mark.parametrize("survey", ["nowhere", "elsewhere"])
def test_there_are_no_degrees_without_a_system_that_fits(root, survey):
    assert convert(root, survey, inline=105, crossline=23)["latitude"] is None
    assert "no coordinate system" in convert(root, survey, latitude=57, longitude=2)["error"]


@pytest.mark.parametrize(
    ("survey", "place", "cause"),
    [
        ("placed", {}, "one pair"),
        ("placed", {"inline": 101, "x": 5}, "one pair"),
        ("placed", {"x": float("nan"), "y": 1}, "finite"),
        ("placed", {"latitude": 1.9, "longitude": 57.3}, "outside the area"),
        ("placed", {"latitude": 99, "longitude": 2}, "outside the area"),
        ("flat", {"inline": 101, "crossline": 20}, "no grid"),
    ],
)
def test_what_cannot_be_converted_says_why(root, survey, place, cause):
    assert cause in convert(root, survey, **place)["error"]


def test_derived_facts_are_marked_and_the_area_is_that_within_the_corners(root):
    facts = asyncio.run(seismic.validate_vds_metadata("placed", None, "discover", project=root))["facts"]
    assert all(fact.get("derived", False) == fact["evidence"].startswith("derived from") for fact in facts)
    values = {(fact["attribute"], fact.get("label")): fact["value"] for fact in facts}
    corners = ["101/20", "101/26", "109/26", "109/20"]
    ring = [[values[f"point_{name}", corner] for corner in corners] for name in ("longitude", "latitude")]
    square_metres = abs(Geod(ellps="intl").polygon_area_perimeter(*ring)[0])
    assert values["outline_area", None] == pytest.approx(square_metres / 1e6, rel=0.002)
    assert values["covered_area", None] == 35 * 50 * 12.5 / 1e6
    assert values["coordinate_scalar", None] == -100
