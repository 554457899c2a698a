"""Sums, signs and roles, on made-up statements in the layouts of many countries."""

from decimal import Decimal
from random import Random

import pytest
from ingest.finance.layout_cases import CASES, STANDARD, build, row

from tieout.ingest.finance.meaning import classify, interpret, kind_of
from tieout.ingest.finance.statement import Cell, Row, Statement, Term
from tieout.ingest.seeds import read_seed

RESERVED = {row["key_name"] for row in read_seed("finance", "key_names")}
KEY_NAMES = RESERVED - {
    *("net_assets", "net_current_assets", "net_current_liabilities", "total_assets_less_current_liabilities"),
    *("capital_employed", "net_profit_parent", "nci_income", "temporary_equity", "nci", "fx_effect_on_cash"),
}
CHOSEN_BY_WORDING = STANDARD - RESERVED
"""test_line_items.py holds these to the same cases."""


def gaps(statement):
    """The labels of totals that differ from their terms by more than rounding."""
    failing = set()
    for total in statement.rows:
        for at, stated in enumerate(total.cells if total.terms else []):
            parts = [(term.sign, statement.rows[term.row_number - 1]) for term in total.terms]
            found = sum(sign * part.sign * part.cells[at].value for sign, part in parts)
            if abs(found - total.sign * stated.value) > Decimal(len(parts) + 1).scaleb(-stated.decimals) / 2:
                failing.add(total.label)
    return failing


def loose(statement):
    """The labels of rows that are in no sum and are no memo."""
    parts = {term.row_number for each in statement.rows for term in each.terms}
    rows = [each for at, each in enumerate(statement.rows, 1) if not (each.terms or at in parts or each.is_memo)]
    return [each.label for each in rows if any(figure.value for figure in each.cells)]


@pytest.mark.parametrize("name", CASES)
def test_a_layout_closes_with_the_right_roles_and_signs(name):
    for seed in range(12):
        statement, expected = build(name, seed, width=1 + seed % 3 if seed > 8 else 2)
        interpret(statement)
        for each, wanted in zip(statement.rows, expected, strict=True):
            role = next(iter(wanted.strip("-?").split()), "")
            role = "" if role in CHOSEN_BY_WORDING else role
            is_shown = role or each.canonical in KEY_NAMES
            found = "memo" if each.is_memo and each.measure == "money" else each.canonical if is_shown else ""
            assert (each.label, each.sign < 0, found) == (each.label, wanted.startswith("-"), role)
        assert (gaps(statement), loose(statement)) == (set(), [])


@pytest.mark.parametrize("name", CASES)
def test_a_misprinted_part_is_never_in_a_sum_of_a_table_that_closes(name):
    sound = interpret(build(name, 0)[0])
    for at in sorted({term.row_number - 1 for each in sound.rows for term in each.terms}):
        statement, _ = build(name, 0)
        wrong = statement.rows[at]
        for column in range(1 + at % 2):
            wrong.cells[column].value += 37 + 16 * column
        interpret(statement)
        assert gaps(statement) or loose(statement) or wrong.is_memo, wrong.label
        assert not (wrong.is_memo and wrong.canonical in KEY_NAMES)


@pytest.mark.parametrize("errors", [(100, 0), (100, 70)])
def test_a_total_that_does_not_add_up_keeps_its_terms(errors):
    rows = [row("Cash", 4120, 3977), row("Debtors", 2213, 1904), row("Stocks", 871, 655)]
    rows += [row("Total current assets", 7204 + errors[0], 6536 + errors[1]), row("Plant", 9001, 8112)]
    rows += [row("Total assets", 16205 + errors[0], 14648 + errors[1])]
    statement = interpret(Statement("bs", rows=rows))
    assert [each.ref for each in rows] == ["A", "B", "C", "D=A+B+C", "E", "F=D+E"]
    assert gaps(statement) == {"Total current assets"}


def test_small_figures_that_add_up_by_chance_are_no_sum():
    rows = [row("Cash", 2, 3), row("Debtors", 3, 1), row("Stocks", 5, 4), row("Total assets", 10, 8)]
    assert [each.ref for each in interpret(Statement("bs", rows=rows)).rows] == ["A", "B", "C", "D=A+B+C"]


def test_random_figures_make_no_sums_however_long_the_table():
    rng = Random(1)
    rows = [row(rng.choice(["Other", "Total", ""]), *rng.sample(range(10**5, 10**7), 2)) for _ in range(120)]
    statement = interpret(Statement("pl", rows=rows))
    assert {each.label for each in rows if each.terms} <= gaps(statement)
    assert len(loose(statement)) > 60


@pytest.mark.parametrize("label", ["Net income", "Total assets", "Sales", "CFO", "EPS", "Cash end", "Total equity"])
def test_a_label_does_not_become_a_key_name_or_its_synonym(label):
    assert interpret(Statement(None, rows=[row(label, 12, 15)])).rows[0].canonical.endswith(("_other", "_per_share"))


@pytest.mark.parametrize(
    ("label", "section", "measure", "scale"),
    [
        ("Basic earnings per share (pence)", None, "per_share", Decimal("0.01")),
        ("Basic", "Loss per share (cents)", "per_share", Decimal("0.01")),
        ("Basic", "Earnings per share", "per_share", None),
        ("Basic", "Shares used in computing earnings per share (in thousands)", "shares", 1000),
        ("Effective tax rate", None, "ratio", None),
    ],
)
def test_a_row_has_its_own_measure_and_scale(label, section, measure, scale):
    found = classify(Statement("pl", rows=[row("Revenue", 900), row(label, 12.25, section=section, decimals=2)]))
    assert [(each.measure, each.scale, each.is_memo) for each in found.rows] == [
        ("money", None, False),
        (measure, scale, True),
    ]


def test_classifying_an_extraction_trusts_its_names_and_formulas():
    rows = [row("Basic", 16000), row("Basic", 1), row("Authorised capital", 50), row("Of which", 5), row("Total", 5)]
    rows[0].canonical, rows[1].canonical, rows[4].terms = "shares_basic", "eps", [Term(4)]
    classify(Statement("pl", rows=rows))
    assert [each.measure for each in rows] == ["shares", "per_share", "money", "money", "money"]
    assert [each.is_memo for each in rows] == [True, True, True, False, False]
    assert [each.ref for each in rows] == [None] * 5


@pytest.mark.parametrize("kind", ["pl", "bs", "cf", None])
def test_empty_and_unreadable_tables_are_left_without_sums(kind):
    rows = [Row(""), Row("Total", [Cell(2, "1?", doubt="unreadable")]), Row("Net loss", [Cell(1, "-")])]
    assert interpret(Statement(kind)).rows == []
    assert [each.terms for each in interpret(Statement(kind, rows=rows)).rows] == [[], [], []]


@pytest.mark.parametrize(
    ("title", "labels", "kind"),
    [
        ("Consolidated Statements of Financial Condition", [], "bs"),
        ("Profit & Loss Account", [], "pl"),
        ("Cashflow statement", [], "cf"),
        ("Statement of changes in equity", ["Profit for the year", "Revenue"], None),
        (None, ["Turnover", "Profit before tax"], "pl"),
        (None, ["Profit before tax", "Net cash from operating activities", "Net increase in cash"], "cf"),
        (None, ["Total liabilities", "Total equity"], "bs"),
        (None, ["Directors", "Auditors"], None),
    ],
)
def test_the_kind_comes_from_the_title_or_else_the_labels(title, labels, kind):
    assert kind_of(title, labels) == kind


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("bs: equity printed only without minorities", "Retained earnings"),
        ("pl: costs printed as positive, with a mixed block and a gain among the expenses", "Income taxes"),
        ("pl: a consolidated result under another name", "Income taxes"),
    ],
)
def test_a_table_that_lost_a_row_does_not_close(name, label):
    statement, _ = build(name, 0)
    statement.rows = [each for each in statement.rows if each.label != label]
    interpret(statement)
    assert gaps(statement) or loose(statement)


def test_a_lost_bracket_in_a_balance_sheet_is_not_excused_by_a_minus():
    rows = [row("Share capital", 5120, 5120), row("Deficit", 2213, 0), row("Total equity", 2907, 5120)]
    assert gaps(interpret(Statement("bs", rows=rows))) == {"Total equity"}


@pytest.mark.parametrize("start", ["Amounts due", "Loans", "Advances", "Transfers"])
def test_money_that_goes_opposite_ways_has_two_names(start):
    rows = [row(f"{start} {way} subsidiaries", 12, 15) for way in ("from", "to")]
    stem = start.lower().replace(" ", "_")
    names = [each.canonical for each in interpret(Statement("bs", rows=rows)).rows]
    assert names == [f"{stem}_from_subsidiaries", f"{stem}_to_subsidiaries"]


@pytest.mark.parametrize("order", [(0, 1, 2), (1, 2, 0)])
@pytest.mark.parametrize("label", ["Inventories", "Total inventories"])
def test_a_row_that_happens_to_equal_its_neighbours_is_not_their_total(order, label):
    parts = [row("Cash", 9640, 8110), row("Trade receivables", 6425, 5070), row(label, 3215, 3040)]
    rows = [*(parts[at] for at in order), row("Total current assets", 19280, 16220)]
    interpret(Statement("bs", rows=rows))
    assert [[term.row_number for term in each.terms] for each in rows] == [[], [], [], [1, 2, 3]]
