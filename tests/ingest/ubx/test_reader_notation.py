import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tieout.ingest.ubx.reader.notation import (
    Formula,
    parse_bit_range,
    parse_formula,
    parse_length,
    parse_scale,
    parse_type,
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0", Formula(0)),
        ("8 + 12*N", Formula(8, {"N": 12})),
        ("N*20", Formula(0, {"N": 20})),
        ("9 + n·12", Formula(9, {"N": 12})),
        ("4 + numKeys·8 + [0..n]", Formula(4, {"numKeys": 8, "N": 1})),
        ("12 + [0,1]·4", Formula(12, {"[0,1]": 4})),
        *((text, None) for text in ("", "4 8", "8 +", "8 - 4", "a*b", "see below", "²", "1.5")),
    ],
)
def test_formulas(text, expected):
    assert parse_formula(text) == expected


def test_a_formula_with_an_unknown_symbol_has_no_value():
    formula = parse_formula("8 + 4*count")
    assert (formula.evaluate({"count": 3}), formula.evaluate({"other": 3})) == (20, None)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("92", [Formula(92)]),
        ("(104) or (8)", [Formula(8), Formula(104)]),
        ("(8 + 4*sensors) or (12 + 4*sensors)", [Formula(8, {"sensors": 4}), Formula(12, {"sensors": 4})]),
        ("(8) or", None),
    ],
)
def test_lengths(text, expected):
    assert parse_length(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("U4", ("U4", 1, None)),
        ("CH [30]", ("CH", 30, None)),
        ("RU1_3", ("RU1_3", 1, None)),
        ("U3", ("U3", 1, None)),
        ("U1[size]", ("U1", None, "size")),
        ("U1[2", None),
        ("Description", None),
    ],
)
def test_types_are_copied_not_judged(text, expected):
    assert parse_type(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0.1", 0.1),
        ("1e-7", 1e-7),
        ("2^-31", 2**-31),
        ("2^4", 16),
        ("1/256", 1 / 256),
        ("180*2^-24", 180 * 2**-24),
        *((text, None) for text in ("-", "0.01*2^n", "1/0", "0^-1", "nan")),
    ],
)
def test_scales(text, expected):
    assert parse_scale(text) == expected


@pytest.mark.parametrize(("text", "expected"), [("bit 3", (3, 3)), ("bits 10…8", (8, 10)), ("bits", None)])
def test_bit_ranges(text, expected):
    assert parse_bit_range(text) == expected


PIECES = [*"0129+-*·/^.()[], nNe²٣", "or", "[0..n]", "[0,1]", "999^99", "1e99", "U1", "bits", "…", "9" * 5000]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_a_usable_value_or_none(text):
    assert all(0 <= formula.constant < 2**63 for formula in parse_length(text) or [])
    assert (scale := parse_scale(text)) is None or 0 < scale < math.inf
    assert (parsed := parse_type(text)) is None or (parsed[1] is None) != (parsed[2] is None)
    assert (bits := parse_bit_range(text)) is None or bits[0] <= bits[1]
