import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyproj import CRS

from tieout.ingest.seismic import crs


def values(text, attribute):
    facts = [fact for fact in crs.facts(text) if fact.attribute == attribute and not (fact.negated or fact.placeholder)]
    return [fact.text or fact.number for fact in facts]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("EPSG:23031", 23031),
        ("urn:ogc:def:crs:EPSG::32631", 32631),
        ("23031", 23031),
        ("ED50 / UTM zone 31N", 23031),
        ("UTM Zone 31 North, WGS84", 32631),
        ("WGS_1984_UTM_Zone_50S", 32750),
        ("ED50-UTM31", 23031),
        ("GDA94 MGA54", 28354),
        ("NZGD2000 / NZTM", 2193),
        ("Minna / UTM 32N", 26332),
        ("NAD83(CSRS) UTM 12N", 2956),
        ("UTM zone 31N", None),
        ("WGS 84 UTM zone 31", None),
        ("NAD27 UTM 15N feet", None),
        ("ED50 WGS84 UTM 31N", None),
        ("EPSG:7022", None),
        ("+proj=utm +zone=31 +ellps=intl", None),
    ],
)
def test_a_code_is_given_only_where_the_text_determines_it(text, code):
    assert values(text, "epsg_code") == ([code] if code else [])


@pytest.mark.parametrize("version", ["WKT1_GDAL", "WKT1_ESRI", "WKT2_2019"])
@pytest.mark.parametrize(
    ("code", "datum", "zone", "hemisphere", "unit"),
    [
        (23031, "ED50", [31], "north", "metre"),
        (32750, "WGS 84", [50], "south", "metre"),
        (28355, "GDA94", [55], "south", "metre"),
        (32039, "NAD27", [], "north", "US survey foot"),
    ],
)
def test_every_dialect_of_wkt_gives_the_same_facts(version, code, datum, zone, hemisphere, unit):
    wkt = CRS.from_epsg(code).to_wkt(version)
    found = [values(wkt, name) for name in ("epsg_code", "datum", "utm_zone", "hemisphere", "crs_unit")]
    assert found == [[code], [datum], zone, [hemisphere], [unit]]


def test_an_edited_definition_loses_the_code_that_it_still_carries():
    wkt = CRS.from_epsg(23031).to_wkt("WKT1_GDAL").replace("500000", "400000")
    assert values(wkt, "false_easting") == [400000]
    assert values(wkt, "epsg_code") == values(wkt, "utm_zone") == []


@pytest.mark.parametrize(
    "text", ["", "utmXX", "Unknown", "CANADA", 'PROJCS["ED50 / UTM zone 31N",GEOG', 'LOCAL_CS["x"]']
)
def test_text_that_names_nothing_is_a_placeholder(text):
    assert [fact.placeholder for fact in crs.facts(text)] == [True]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.sampled_from(["UTM", "EPSG:", "ED50", "31", "+proj=", 'PROJCS["', "/"]) | st.text(max_size=4)))
def test_any_text_gets_an_answer(parts):
    assert crs.facts(" ".join(parts))
