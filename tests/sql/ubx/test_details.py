"""Bit ranges, scales and units: each has its own evidence, and what lacks it is not exported as if it had."""

import json
from dataclasses import replace
from datetime import date

import pytest
from manual_pdf import Bits, extraction
from sql.ubx.cases import TIDE, deliver, findings, numbered, publish, statuses, with_row
from support import make_project

from tieout.engine.project.domain import Correction
from tieout.review.decisions import correct


def with_bits(*bits):
    return with_row(TIDE, 3, bits=[Bits(*one) for one in bits])


def edited(field, **changes):
    """An extraction with one field's JSON changed."""
    answer = extraction(TIDE)
    answer["payload"]["fields"][field].update(changes)
    return answer


def typed(data_type, **more):
    return edited(3, bitfield={"bits": [{"name": "quality", "bit_start": 1, "bit_end": 3, "type": data_type, **more}]})


RISING, QUALITY = ("rising", 0, 0), ("quality", 1, 3)
SHIFTED, GROWN = with_bits(RISING, ("quality", 3, 5)), with_bits(RISING, QUALITY, ("surge", 4, 4))
OVERLAPPING, OUTSIDE = with_bits(("rising", 0, 1), QUALITY), with_bits(RISING, ("quality", 6, 8))
TENFOLD, UNSCALED = with_row(TIDE, 1, scale="1e-2"), with_row(TIDE, 1, scale=None)
MISWORKED = edited(1, scale={"raw": "1e-3", "multiplier": 0.01})
INVALID, DIFFERS, DISPUTED = ["bits_invalid"], ["scale_or_bits_differ"], ["scale_or_bits_disputed"]


def both(status):
    return {(*RISING, status), (*QUALITY, status)}


# The pages by manual, what manuals A, B, … deliver, the exported ranges, and the findings on A. Manual old has the
# older style, whose pictures of bits the reader cannot read here, and manual new has no extraction.
BITS = {
    "one manual": ({}, [TIDE], both("unverified"), []),
    "consensus": ({}, [TIDE] * 3, both("consistent"), []),
    "outvoted": ({}, [SHIFTED, TIDE, TIDE, TIDE], both("consistent"), DISPUTED),
    "no consensus": ({}, [SHIFTED, TIDE, TIDE], {(*RISING, "consistent")}, DISPUTED),
    "a flag that one manual adds": ({}, [GROWN, TIDE, TIDE], both("consistent") | {("surge", 4, 4, "unverified")}, []),
    "two names for the same bits": (
        {},
        [with_bits(RISING, ("grade", 1, 3)), TIDE],
        {(*RISING, "unverified")},
        DISPUTED,
    ),
    "all overlap": ({}, [OVERLAPPING] * 4, set(), INVALID * 2),
    "all outside": ({}, [OUTSIDE] * 4, set(), INVALID),
    "the impossible has no say": ({}, [OUTSIDE] * 2 + [TIDE] * 3, both("consistent"), INVALID),
    "listed twice": ({}, [with_bits(RISING, ("rising", 1, 1))], set(), INVALID * 2),
    "wider than its type": ({}, [typed("U:2")], set(), INVALID),
    "wider than its width": ({}, [typed("U", width=2)], set(), INVALID),
    "as wide as its type": ({}, [typed("U:3")], {(*QUALITY, "unverified")}, []),
    "signed against unsigned": ({}, [typed("I"), typed("U")], set(), DISPUTED),
    "own page": ({"A": TIDE}, [SHIFTED] * 4, both("verified"), DIFFERS),
    "another manual's page": ({"new": TIDE}, [SHIFTED] * 4, both("verified"), DISPUTED),
    "invented by all": ({"A": TIDE}, [GROWN] * 4, both("verified"), DIFFERS),
    "newer than the page": ({"new": TIDE}, [GROWN] * 3, both("verified") | {("surge", 4, 4, "consistent")}, []),
    "the later page": ({"A": SHIFTED, "new": TIDE}, [SHIFTED], both("verified"), []),
    "a misprinted page": ({"A": OVERLAPPING}, [OVERLAPPING], set(), INVALID * 2),
    "a picture and a vote": ({"old": TIDE}, [TIDE] * 3, both("consistent"), []),
    "a picture and a page": ({"old": TIDE, "A": TIDE}, [TIDE], both("verified"), []),
    "a picture alone": ({"old": TIDE}, [], set(), []),
    "a withheld page": ({"new": SHIFTED}, [TIDE] * 3, both("consistent"), []),
}
# The same for the height's scale: its text, multiplier and status.
SCALES = {
    "scale in one manual": ({}, [TIDE], ("1e-3", 0.001, "unverified"), []),
    "scale spelled otherwise": ({}, [edited(1, scale="10⁻³"), TIDE, TIDE], ("1e-3", 0.001, "consistent"), []),
    "scale outvoted": ({}, [TENFOLD, TIDE, TIDE, TIDE], ("1e-3", 0.001, "consistent"), DISPUTED),
    "scale left out": ({}, [UNSCALED, TIDE, TIDE, TIDE], ("1e-3", 0.001, "consistent"), DISPUTED),
    "scale disputed": ({}, [TENFOLD, TIDE], (None, None, "disputed"), DISPUTED),
    "scale on another page": ({"new": TIDE}, [TENFOLD] * 4, ("1e-3", 0.001, "verified"), DISPUTED),
    "no scale on the page": ({"A": UNSCALED}, [TIDE] * 4, (None, None, "verified"), DIFFERS),
    "wrong multiplier": ({}, [MISWORKED] * 3, (None, None, "flagged"), ["multiplier_differs"]),
    "wrong multiplier once": ({}, [MISWORKED, *[TIDE] * 3], ("1e-3", 0.001, "consistent"), ["multiplier_differs"]),
    "rounded multiplier": (
        {},
        [edited(1, scale={"raw": "2^-31", "multiplier": 4.66e-10})],
        ("2^-31", 2**-31, "unverified"),
        [],
    ),
    "a product": ({}, [edited(1, scale="180 * 2**(-24)")], ("180 * 2**(-24)", 180 * 2**-24, "unverified"), []),
    "a formula": ({}, [edited(1, scale="0.01*2^n")], ("0.01*2^n", None, "unverified"), []),
    "too large": ({}, [edited(1, scale="9^999/0")], ("9^999/0", None, "unverified"), []),
}
UNITS = {
    "s/s squared": "s/s^2",
    "s/s²": "s/s^2",
    "semi-circles / sec": "semicircle/s",
    "0.1_mm": "0.1 mm",
    "DBHZ": "dBHz",
    "°C": "degC",
    "m/(s*hertz)": "m/(s*Hz)",
    "mA": "mA",
}
CASES = BITS | SCALES | {unit: ({}, [with_row(TIDE, 1, unit=unit)]) for unit in UNITS}
CASES["wrapped unit"] = ({"new": with_row(TIDE, 1, unit="s/s squared")}, [])
CASES["unit given once"] = ({}, [TIDE, *[with_row(TIDE, 1, unit=None)] * 3])
CASES["direction"] = ({}, [replace(TIDE, direction="Input"), *[replace(TIDE, direction="Polled/periodic")] * 2])
CASES["printed direction"] = ({"new": replace(TIDE, direction="Get/Set")}, [TIDE] * 3)
CORRECTIONS = {
    "corrected bits": (Correction("flags", "bits", "quality 1..3"), [SHIFTED] * 3),
    "corrected scale": (Correction("height", "scale", "1e-3"), [TIDE, TENFOLD]),
}
CASES |= {case: ({}, delivered) for case, (_, delivered) in CORRECTIONS.items()}
PICTURED, PICTURED_AND_WRONG = 200, 201


def name_of(case):
    return f"{TIDE.name}{list(CASES).index(case)}"


def answer(item, number):
    found = item if isinstance(item, dict) else extraction(item)
    return found | {"name": f"{TIDE.name}{number}", "message_id": number}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("details"), "ubx")
    cases = list(enumerate(CASES.values()))
    for manual, year in (("old", 2024), ("new", 2023)):
        printed = [numbered(pages[manual], n) for n, (pages, *_) in cases if manual in pages]
        publish(project, manual, *printed, old_style=manual == "old", published=date(year, 1, 1))
    printed = [numbered(pages["A"], n) for n, (pages, *_) in cases if "A" in pages]
    publish(project, "A-printed", *printed, published=date(2020, 1, 1))
    for n, (pages, delivered, *_) in cases:
        for manual, item in zip("ABCDE", delivered, strict=False):
            deliver(project, "A-printed" if manual in pages else manual, answer(item, n), model=f"m{n}")
    publish(project, "pictured", numbered(TIDE, PICTURED), numbered(TIDE, PICTURED_AND_WRONG), old_style=True)
    deliver(project, "pictured", numbered(TIDE, PICTURED), numbered(with_row(TIDE, 1, type="U4"), PICTURED_AND_WRONG))
    withheld = f"ubx/new/{name_of('a withheld page')}"
    check = f"select subject, 'Not wanted' as message from ubx.definitions where subject = '{withheld}'"
    project.write("custom/checks/unwanted.sql", f"-- A subject is not wanted.\n{check}")
    project.run()
    for case, (correction, _) in CORRECTIONS.items():
        correct(project.open(), f"ubx/A/{name_of(case)}", correction, "Read by eye")
    project.check()
    return project


def exported(project, name):
    return json.loads((project.root / "warehouse/exports/ubx" / f"{name[4:]}-v0.json").read_text("utf-8"))


def ranges(message):
    return {(bit["name"], bit["bit_start"], bit["bit_end"], bit["status"]) for bit in message["fields"][3]["bits"]}


def findings_on_first(project, case):
    return findings(project, f"{'A-printed' if 'A' in CASES[case][0] else 'A'}/{name_of(case)}")


@pytest.mark.parametrize("case", BITS)
def test_bits(project, case):
    *_, expected, found = BITS[case]
    assert ranges(exported(project, name_of(case))) == expected
    assert findings_on_first(project, case) == found


@pytest.mark.parametrize("case", SCALES)
def test_scales(project, case):
    *_, expected, found = SCALES[case]
    height = exported(project, name_of(case))["fields"][1]
    assert (height["scale"], height["multiplier"], height["scale_status"]) == expected
    assert findings_on_first(project, case) == found


def test_a_wrong_detail_does_not_withhold_its_message(project):
    flagged = [subject for subject, status in statuses(project).items() if status == "flagged"]
    assert flagged == [f"new/{name_of('a withheld page')}"]


def test_the_export_says_what_supports_each_and_what_is_withheld(project):
    flags = exported(project, name_of("no consensus"))["fields"][3]
    assert [bit["support"] for bit in flags["bits"]] == ["3 of 3 manuals"]
    assert [(one["name"], one["value"], one["status"], one["support"]) for one in flags["withheld"]] == [
        ("flags.quality", "1..3", "disputed", "2 of 3 manuals"),
        ("flags.quality", "3..5", "disputed", "1 of 3 manuals"),
    ]
    later = exported(project, name_of("the later page"))["fields"][3]
    assert later["bits"][1]["support"].endswith("of new")
    assert [(one["value"], one["status"]) for one in later["withheld"]] == [("3..5", "superseded")]
    pictured = exported(project, name_of("a picture alone"))["fields"][3]
    assert [one["name"] for one in pictured["withheld"]] == ["flags.quality", "flags.rising"]
    report = json.loads((project.root / "warehouse/exports/ubx/discrepancy_report.json").read_text("utf-8"))
    assert name_of("all overlap") in {one["message"] for one in report["withheld_details"]}


@pytest.mark.parametrize(("number", "status"), [(PICTURED, "verified"), (PICTURED_AND_WRONG, "repaired")])
def test_bits_that_are_only_pictured_stay_even_through_a_repair(project, number, status):
    name = f"{TIDE.name}{number}"
    assert (statuses(project)[f"pictured/{name}"], findings(project, f"pictured/{name}")) == (status, [])
    assert ranges(exported(project, name)) == both("unverified")


@pytest.mark.parametrize("unit", UNITS)
def test_a_unit_has_one_spelling_beside_the_printed_one(project, unit):
    height = exported(project, name_of(unit))["fields"][1]
    assert (height["unit"], height["printed_unit"]) == (UNITS[unit], unit)


def test_a_unit_that_wraps_at_a_space_keeps_it(project):
    height = exported(project, name_of("wrapped unit"))["fields"][1]
    assert (height["unit"], height["printed_unit"], height["unit_status"]) == ("s/s^2", "s/s squared", "verified")


def test_a_unit_that_most_manuals_leave_out_is_kept(project):
    height = exported(project, name_of("unit given once"))["fields"][1]
    assert (height["unit"], height["unit_status"]) == ("m", "unverified")


def test_a_direction_is_the_pages_or_the_commonest_in_one_spelling(project):
    assert exported(project, name_of("direction"))["direction"] == "periodic_polled"
    message = exported(project, name_of("printed direction"))
    assert (message["direction"], message["printed_direction"]) == ("get_set", "Get/Set")


def test_a_persons_correction_outranks_the_vote(project):
    assert ranges(exported(project, name_of("corrected bits"))) == {(*QUALITY, "accepted")}
    height = exported(project, name_of("corrected scale"))["fields"][1]
    assert (height["multiplier"], height["scale_status"]) == (0.001, "accepted")
