from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tieout.ingest.finance.figures import Figure, find_style, parse_figure


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,234", "1234"),
        ("(1,234)", "-1234"),
        ("**( 1,234 )**", "-1234"),
        ("−8", "-8"),
        ("–8", "-8"),
        ("8-", "-8"),
        ("1\u00a0234,5", "1234.5"),
        ("1\u202f234", "1234"),
        ("1.234,5", "1234.5"),
        ("1.234.567", "1234567"),
        ("1’234.50", "1234.50"),
        ("12,34,567", "1234567"),
        ("$ (0.19)", "-0.19"),
        ("(Rs. 500)", "-500"),
        ("(0.19)p", "-0.19"),
        ("0.125", "0.125"),
        ("1,250¹", "1250"),
        ("(0)", "0"),
    ],
)
def test_a_figure_is_read_with_its_sign_and_decimals(text, value):
    figure = parse_figure(text)
    assert (str(figure.value), figure.decimals, figure.doubt) == (value, len(value.partition(".")[2]), None)


@pytest.mark.parametrize("text", ["-", "—", "$ –", "N/A", "n/a", "Nil"])
def test_a_dash_has_no_value_and_no_doubt(text):
    assert parse_figure(text) == Figure()


@pytest.mark.parametrize("text", ["", "$", "Note 4", "1e9", "NaN", "2023-24", "((5))"])
def test_other_text_is_no_figure(text):
    assert parse_figure(text) is None


@pytest.mark.parametrize(
    ("text", "style", "why"),
    [
        ("1.234", None, "may be 1.234 or 1234"),
        ("(1,234", "point", "only one bracket"),
        ("1,23,4", "point", "grouped in no known way"),
        ("12,34", "point", "a lost digit"),
        ("9" * 30, None, "too many digits"),
    ],
)
def test_a_doubt_says_why(text, style, why):
    assert why in parse_figure(text, style).doubt


@pytest.mark.parametrize(
    ("cells", "style"),
    [
        (["1.234", "6.15"], "point"),
        (["1.234", "6,15"], "comma"),
        (["1.234", "1.234.567"], "comma"),
        (["1.234", "2.500", "3.734", "412"], "comma"),
        (["1,234", "5,678", "1.234"], "point"),
        (["1,234", "5,678", "9,100", "12,34"], "point"),
        (["12 345", "6 789", "1,234"], "comma"),
        (["1.234", "2.500", "3.734"], None),
    ],
)
def test_a_table_s_other_cells_settle_its_style(cells, style):
    assert find_style(cells) == style


@settings(derandomize=True, deadline=None)
@given(st.integers(-(10**15), 10**15), st.sampled_from([",.", ".,", " ,", " .", "'."]))
def test_any_grouping_gives_the_same_value(cents, marks):
    value = Decimal(cents).scaleb(-2)
    text = f"{value:,}".translate(str.maketrans(",.", marks))
    assert parse_figure(text, find_style([text])) == Figure(value, 2)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("0123456789.,' ()-−%p$٣²") | st.text())
def test_any_text_gives_nothing_or_a_figure_that_the_warehouse_can_hold(text):
    figure = parse_figure(text, find_style([text]))
    assert figure is None or abs(figure.value or 0) < 10**22
