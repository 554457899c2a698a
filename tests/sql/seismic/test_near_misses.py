"""False claims that look like what a file states, and true ones that do not."""

import json
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
from pyproj import CRS
from support import make_project
from survey_files import MadeUpSurvey

from tieout.ingest.seismic.claims import understand, vocabulary
from tieout.ingest.seismic.claims.ranking import rank_keys
from tieout.ingest.seismic.key_words import word_set
from tieout.ingest.seismic.locations import check_location
from tieout.ingest.seismic.survey import Axis

pytest.importorskip("openvds")

WKT = "SurveyCoordinateSystem/CRSWkt"
UTM = CRS.from_epsg(23031).to_wkt("WKT1_GDAL")
NO_GRID = {f"SurveyCoordinateSystem/{name}": None for name in ("Origin", "InlineSpacing", "CrosslineSpacing", "Unit")}
CUBE = MadeUpSurvey(
    cards=[
        "SAMPLE INTERVAL: 8 MS",
        "DATA TYPE: 2D DEPTH SECTION",
        "BIN SIZE: 20 X 10 M",
        "ACQUISITION DATE: 2008-06-22",
        "KIRCHHOFF TIME MIGRATION",
    ],
    binary={3217: 2000},
    keys={
        WKT: UTM,
        "ImportInformation/InputFileName": "cube.sgy",
        "ImportInformation/InputFileSize": 1_234_567.0,
        "ImportInformation/ImportTimeStamp": "2021-03-05T10:30:07+02:00",
        "ImportInformation/InputTimeStamp": "Thu Jan 2 2020",
    },
)
SURVEYS = {
    "names": MadeUpSurvey(
        cards=[
            "CLIENT: NORTHERN GEOTHERMAL RESEARCH CENTRE",
            "PROCESSED BY: GANNET IMAGING LTD",
            "CONTRACTOR: PETREL GS",
            "OBSERVER: ABC",
            "LINE: B-12",
            "CREW: 417",
            "SURVEY: KX0415 SKUA 3D",
            "AREA: SKUA BASIN",
            "VESSEL: TERN B",
            "SOFTWARE: PETREL 2017.2",
            "ACQUISITION DATE: 2008 TO MARCH 2009",
            "KIRCHHOFF TIME MIGRATION, REVERSE TIME MIGRATION",
        ]
    ),
    "digits": MadeUpSurvey(cards=["LINE: L12-3"]),
    "denials": MadeUpSurvey(
        cards=[
            "POLARITY: NOT REVERSED",
            "PHASE: NON ZERO",
            "LOW CUT: 0 HZ",
            "NO AGC",
            "NO RESIDUAL STATICS",
            "NO DEPTH MIGRATION",
            "PROCESSING SEQUENCE:",
            "1) DEPTH TO TIME CONVERSION 2) RESAMPLE FROM 4 MS TO 2 MS 3) MUTE",
            "4) BANDPASS 3-5-60-80 HZ 5) NOISE BAND EDITING 6) BAD RECORDS REMOVED",
        ]
    ),
    "qualified": MadeUpSurvey(
        cards=[
            "TIDAL STATICS, NO RESIDUAL STATICS",
            "NO FRONT END MUTE",
            "NO POST STACK AGC",
            "GAP DECON, SURFACE CONSISTENT DECON NOT APPLIED",
            "NO RESIDUAL MIGRATION",
        ]
    ),
    "unmigrated": MadeUpSurvey(cards=["DATA HAS NOT BEEN MIGRATED", "DATA HAS NOT HAD AGC"]),
    "figures": MadeUpSurvey(
        cards=[
            "PROCESSING SEQUENCE:",
            "1) BANDPASS 3-5-60-80 HZ 2) AGC 500 MS WINDOW 3) RESAMPLE 4 TO 2 MS",
            "4) LOW CUT FILTER 3 HZ 18 DB/OCT",
            "5) GAP DECON 24 MS GAP 240 MS OPERATOR",
            "6) 3D KIRCHHOFF PSTM 75 DEG DIP 4000 M APERTURE",
        ]
    ),
    "resampled": MadeUpSurvey(cards=["PROCESSING SEQUENCE:", "1) RESAMPLE TO 4 MS FROM 2 MS 2) MUTE"]),
    "sequence": MadeUpSurvey(
        cards=[
            "MIGRATION: KIRCHHOFF PSTM",
            "PROCESSING SEQUENCE:",
            "1) SRME              4) NMO AND STACK",
            "2) DECON             5) DECON",
            "3) RADON             6) AGC AFTER MUTE",
        ]
    ),
    "listed": MadeUpSurvey(cards=["PROCESSING FLOW:", "SRME, DECON", "RADON", "", "AGC: 500 MS"]),
    "chain": MadeUpSurvey(cards=["SRME -> DECON THEN RADON"]),
    "places": MadeUpSurvey(cards=["AREA: SKUA FIELD 15/9, TEXAS COUNTY, OKLAHOMA, USA", "COUNTRY: ERITANIA"]),
    "origins": MadeUpSurvey(cards=["ORIGIN X: 300", "ORIGIN Y: 700"], origin=(1000.0, 9000.0), interval=3),
    "imported": MadeUpSurvey(binary={3255: 2}),
    "feet": MadeUpSurvey(
        cards=[
            "GROUP INTERVAL: 110",
            "COORDINATE UNITS: FEET",
            "POLARITY: PEAK IS IMPEDANCE INCREASE AND TROUGH IS IMPEDANCE DECREASE",
        ],
        binary={3255: 2},
    ),
    "unitless": MadeUpSurvey(cards=["GROUP INTERVAL: 110", "BIN SIZE: 25 X 12.5 M"], binary={3255: 0}, keys=NO_GRID),
    "land": MadeUpSurvey(
        cards=[
            "CLIENT: TERN OIL",
            "GEOPHONES PER GROUP: 12",
            "NO OF GROUPS: 480",
            "RECORDING DATE: 2009-06-22",
            "HIGH CUT: 123 HZ",
        ]
    ),
    "cube": CUBE,
    "deep": MadeUpSurvey(
        inlines=range(1, 7, 2),
        interval=5,
        unit="m",
        crossline_spacing=(10.16, -7.62),
        keys={WKT: UTM.replace('"central_meridian",3', '"central_meridian",4')},
    ),
    "worded": MadeUpSurvey(
        cards=[
            "SEGY OUTPUT FROM Petrel 2019.3 Tuesday, March 03 2020 09:05:00",
            "NO OF SOURCES: 2     POP INTERVAL: 25 M",
            "Coil Res.: 375 ohms     Party Chief: R. Tern     Bubble Period: 90 ms",
            "Coordinate scale factor: 100.00000",
            "IDAHO STATE PLANE WEST ZONE",
            "CORNER1: INLINE 101, XLINE 20, UTM-X 432715.2, UTM-Y 6349870.0",
            "INLINE DIRECTION: 127 DEGREES      XLINE DIRECTION: 37 DEGREES",
            "PROCESSING SEQUENCE:",
            "1) REFORMAT 2) DECON 3) RESAMPLE 4MS 4) KIRCHHOFF MIGRATION",
            "5) 5-40 DEGREE ANGLE MUTE 6) STACK 7) DECON",
            "TRACE HEADER POSITIONS:",
            "SOURCE X = 73-76   ELEV. SCALER = 69-70",
            "",
            "GAIN WAS SET BY THE CREW",
        ]
    ),
    "spelt": MadeUpSurvey(
        cards=["DATE: 03042011", "TRACES/RECORD: 50", "PROJECT: RESERVE #7"], binary={3213: 48, 3215: 2}
    ),
    "placed": MadeUpSurvey(keys={WKT: UTM}),
    "zoned": MadeUpSurvey(keys={WKT: CRS.from_epsg(32040).to_wkt("WKT1_ESRI")}),
    "geographic": replace(CUBE, keys={WKT: CRS.from_epsg(4326).to_wkt()}),
    "island": replace(CUBE, keys={WKT: CRS.from_epsg(2193).to_wkt()}),
}
LISTED = tomllib.loads(Path(__file__).with_name("near_misses.toml").read_text(encoding="utf-8"))
CASES = [(survey, *claim, verdict) for survey, due in LISTED.items() for verdict in due for claim in due[verdict]]


@pytest.fixture(scope="module")
def verdicts(tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("near"), "seismic")
    for name, survey in SURVEYS.items():
        survey.write_vds(project.root / f"data/seismic/surveys/{name}.vds")
    lines = [json.dumps({"survey_id": survey, "claimed_metadata": {key: value}}) for survey, key, value, _ in CASES]
    project.write("data/seismic/claims/near.jsonl", "\n".join(lines))
    project.check()
    return project.query("select verdict, message from seismic.verdicts order by line")


@pytest.mark.parametrize("number", range(len(CASES)), ids=["{}-{}={}".format(*case) for case in CASES])
def test_verdict(verdicts, number):
    assert verdicts[number]["verdict"] == CASES[number][3], verdicts[number]["message"]


@pytest.mark.parametrize(
    ("key", "said", "unsaid"),
    [
        ("client", ["The file is silent"], "card"),
        ("gain_type", ["may speak of it", 'card 14 "GAIN WAS SET BY THE CREW"'], "silent"),
        ("bubble_period_ratio", ["not understood", "closest cards: card 3"], "silent"),
        ("parent_sample_interval", ["not understood", "closest attributes are sample_interval"], "silent"),
        ("covered_area", ["The file implies"], "gives"),
    ],
)
def test_the_file_is_called_silent_only_when_it_is(verdicts, key, said, unsaid):
    [message] = [row["message"] for row, case in zip(verdicts, CASES, strict=True) if case[:2] == ("worded", key)]
    assert all(words in message for words in said) and unsaid not in message


def test_two_meanings_within_the_margin_are_not_understood():
    assert "may mean sample_format or input_file_format" in understand("data_file_format", "IBM")[0].problem


@pytest.mark.parametrize(
    ("key", "value", "attribute"),
    [
        ("area", "Skua", "area"),
        ("area", "12 km2", "covered_area"),
        ("datum", "ED50", "datum"),
        ("datum", "200 m", "datum_elevation"),
        ("scale_factor", 0.9996, "scale_factor"),
        ("scale_factor", -100, "coordinate_scalar"),
        ("acquisition", "June 2009", "acquisition_date"),
    ],
)
def test_the_form_of_a_value_chooses_among_the_meanings_of_its_key(key, value, attribute):
    assert understand(key, value)[0].attribute == attribute


def test_no_phrase_of_the_vocabulary_is_taken_for_another():
    listed = tomllib.loads(Path(vocabulary.__file__).with_name("keys.toml").read_text(encoding="utf-8"))
    for target, phrases in (listed["attributes"] | listed["pairs"] | listed["forms"]).items():
        for phrase in phrases.split("|"):
            meanings = [key.target for key in rank_keys([phrase]) if key.cost == 0]
            assert target in (meanings if target in listed["last_meanings"].split() else meanings[:1]), phrase
    assert not word_set("neutral") & vocabulary.units().keys()


def test_a_trace_s_place_in_its_gather_is_no_offset():
    axes = [Axis("Trace (offset)", "offset", 1, None, 1, 120, 120, 1)]
    assert [result.status for result in check_location(axes, {"offset": 50, "trace": 50})] == ["NOT_FOUND", "PASS"]


def test_a_line_beside_a_stored_one_is_not_on_a_coarse_axis():
    axes = [Axis("CDP", "cdp", 1, None, 0, 10_000, 6, 2000)]
    assert [result.status for result in check_location(axes, {"cdp": 2001, "cmp": 2000})] == ["FAIL", "PASS"]
