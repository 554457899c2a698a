from datetime import date
from decimal import Decimal

from tieout.ingest.finance.repair_rows import Names, carry_over
from tieout.ingest.finance.statement import Cell, Column, Row, Statement, Term


def row(label, canonical, value, parts=()):
    return Row(label, [Cell(1, str(value), Decimal(value))], canonical=canonical, terms=[Term(n) for n in parts])


def statement(*rows):
    return Statement("pl", columns=[Column("2024", date(2024, 6, 30), 12)], rows=list(rows))


def carried(source, delivered, names=None, printed=()):
    new = carry_over(statement(*source), statement(*delivered), names or Names(), set(map(Decimal, printed)))
    return [(found.canonical, found.cells[0].value) for found in new.rows]


def test_names_follow_labels_when_figures_were_swapped():
    source = [row("Purchase of investments", None, 10), row("Purchases of investment land", None, 20)]
    delivered = [row("Purchase of investments", "bought", 20), row("Purchase of investment land", "land", 10)]
    assert carried(source, delivered) == [("bought", 10), ("land", 20)]


def test_an_unlabelled_total_is_known_by_its_figures():
    assert carried([row("", None, 30)], [row("Total costs", "costs", 30)]) == [("costs", 30)]


def test_an_unlabelled_total_with_wrong_figures_is_known_by_its_parts():
    source = [row("Wages", None, 10), row("Rent", None, 20), row("", None, 30, [1, 2])]
    delivered = [row("Wages", "wages", 41), row("Rent", "rent", 52), row("Subtotal", "costs", 93, [1, 2])]
    assert carried(source, delivered, printed=[41, 52, 93]) == [("wages", 10), ("rent", 20), ("costs", 30)]


def test_a_repeated_label_is_paired_in_step():
    source = [row("Loans", None, 1), row("Other", None, 2), row("Deposits", None, 3), row("Other", None, 4)]
    delivered = [row("Deposits", "deposits", 3), row("Other", "other_deposits", 9)]
    assert carried(source, delivered) == [(None, 1), (None, 2), ("deposits", 3), ("other_deposits", 4)]


def test_a_new_row_does_not_take_a_name_that_the_user_gave_to_another():
    source = [row("Sales", "revenue_net", 90), row("Total income", None, 100)]
    names = Names(meanings={"revenue": "revenue_net"})
    assert carried(source, [row("Total income", "revenue", 100)], names) == [(None, 90), ("revenue", 100)]


def test_new_rows_prefer_the_schema():
    source = [row("Sales", "revenue_net", 90), row("Royalty income", None, 5), row("Tax", "taxation", 3)]
    names = Names(["turnover", "royalty_income"], {"turnover": "revenue_net"})
    assert carried(source, [], names) == [("turnover", 90), ("royalty_income", 5), ("taxation", 3)]


def test_a_label_alone_makes_no_key_figure():
    names = Names(["net_profit"], {"net_income": "net_profit"})
    assert carried([row("Net income", None, 90)], [], names) == [(None, 90)]


def test_a_row_printed_outside_the_table_is_kept_and_an_invented_one_is_not():
    delivered = [row("Sales", "sales", 90), row("Interest paid", "interest", 12), row("EBITDA", "ebitda", 55)]
    assert carried([row("Sales", None, 90)], delivered, printed=[90, 12]) == [("sales", 90), ("interest", 12)]


def test_an_unprinted_total_is_kept_only_if_it_adds_up_from_the_printed_figures():
    source = [row("Wages", None, 10), row("Rent", None, 20)]
    delivered = [row("Wages", "wages", 10), row("Rent", "rent", 20), row("Costs", "costs", 30, [1, 2])]
    assert carried(source, delivered)[2:] == [("costs", 30)]
    delivered[1:] = [row("Rent", "rent", 25), row("Costs", "costs", 35, [1, 2])]
    assert carried(source, delivered) == [("wages", 10), ("rent", 20)]
