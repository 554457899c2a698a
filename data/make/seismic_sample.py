"""Writes the sample's two made-up surveys, and claims about them, into data/seismic/."""

import json
from pathlib import Path
from typing import Any

from pyproj import CRS
from survey_files import MadeUpSurvey

PUFFIN_BANK = MadeUpSurvey(
    cards=[
        "CLIENT: MADE-UP PETROLEUM",
        "AREA: PUFFIN BANK",
        "PROCESSED BY: IMAGINARY IMAGING",
        "SOURCE: AIRGUN ARRAY",
        "SAMPLE INTERVAL: 4 MS",
        "NOTCH FILTER: OUT",
        "MIGRATION: KIRCHHOFF PRE-STACK TIME MIGRATION",
    ],
    inlines=range(1201, 1219, 2),
    crosslines=range(340, 353),
    sample_count=26,
    first_sample=100,
    keys={
        "SurveyCoordinateSystem/CRSWkt": CRS.from_epsg(23031).to_wkt("WKT1_GDAL"),
        "ImportInformation/InputFileName": "puffin_bank_final.sgy",
        "ImportInformation/InputFileSize": 43_848.0,
        "ImportInformation/ImportTimeStamp": "2024-05-17T09:41:00.000Z",
    },
)
WOMBAT_FLATS = MadeUpSurvey(
    cards=[
        "CLIENT: NOWHERE GEOTHERMAL",
        "AREA: WOMBAT FLATS",
        "SOURCE: VIBROSEIS",
        "VERTICAL DOMAIN: DEPTH",
        "SAMPLE INTERVAL: 5 M",
        "GEODETIC DATUM: WGS 84",
        "PROJECTION: UTM ZONE 54 SOUTH",
    ],
    inlines=range(57, 63),
    crosslines=range(2010, 2054, 4),
    sample_count=21,
    first_sample=250,
    interval=5.0,
    unit="m",
    origin=(388_150.0, 6_902_400.0),
    inline_spacing=(-18.0, 24.0),
    crossline_spacing=(4.0, 3.0),
)
CLAIMS: list[tuple[str, str, str, Any]] = [
    ("interval", "puffin_bank", "sample_interval", "4 ms"),
    ("crs", "puffin_bank", "crs", "EPSG:23031"),
    ("migration", "puffin_bank", "migration", "Kirchhoff PSTM"),
    ("inlines", "puffin_bank", "inline_range", "1201-1217"),
    ("original", "puffin_bank", "original_filename", "puffin_bank_final.sgy"),
    ("datum", "puffin_bank", "datum", "WGS 84"),
    ("vessel", "puffin_bank", "vessel", "MV Pretend"),
    ("depth-step", "wombat_flats", "sample_interval", "5 m"),
    ("crosslines", "wombat_flats", "crossline_count", 11),
    ("hemisphere", "wombat_flats", "hemisphere", "south"),
    ("time-step", "wombat_flats", "sample_interval_ms", 5),
    ("imported", "wombat_flats", "import_date", "2023-11-02"),
]


def write_sample(folder: Path) -> None:
    """One survey as VDS and one as SEG-Y."""
    PUFFIN_BANK.write_vds(folder / "surveys/puffin_bank.vds")
    WOMBAT_FLATS.write_segy(folder / "surveys/wombat_flats.sgy")
    names = ("id", "survey_id", "claim_key", "claimed_value")
    lines = [json.dumps(dict(zip(names, claim, strict=True))) + "\n" for claim in CLAIMS]
    (folder / "claims").mkdir(exist_ok=True)
    (folder / "claims/assistant.jsonl").write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    write_sample(Path(__file__).parent.parent / "seismic")
