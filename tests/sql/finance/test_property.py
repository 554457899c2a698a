"""Any sound statement passes, and a change to any one of its figures is caught at that cell."""

from random import Random

import pytest
from made_up_accounts import Line
from report_pdf import report_pdf
from sql.finance.planting import Planted

SEEDS = range(6)
KINDS = ("pl", "bs", "cf")
EXTRA_PARTS = {"pl": ("operating_profit", "Sundry gain"), "cf": ("cfo", "Adjustment")}


def vary(seed):
    """Gives a table further rows of any sign and size, some of them with a dash."""

    def printing(table):
        if table.kind not in EXTRA_PARTS:
            return
        draw, (name, label) = Random(seed), EXTRA_PARTS[table.kind]
        total = table[name]
        for letter in "VWXYZ"[: draw.randrange(5)]:
            figures = [draw.choice([-1, 1]) * draw.randrange(100, 10 ** draw.randrange(3, 6)) for _ in table.columns]
            figures[0] = draw.choice([None, figures[0], figures[0]])
            table.lines.insert(
                table.lines.index(total), Line(f"{label} {letter}", f"extra_{letter.lower()}", letter, figures)
            )
            total.ref += f"+{letter}"
        table.add_up()

    return printing


def misread(row, column, draw):
    def fault(table):
        figure = table.lines[row].figures[column] or 0
        table.lines[row].figures[column] = draw.choice([figure + 1, figure - 900, figure * 10 + 3, -figure or 5])

    return fault


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    """The first seed has every one of its cells changed in turn, and the others a few each."""
    planted, draw = Planted(tmp_path_factory.mktemp("property")), Random(0)
    planted.expected = {}
    for seed in SEEDS:
        for kind in KINDS:
            sound = planted.plant(f"SOUND{seed}{kind}".upper(), kind, printing=vary(seed), seed=seed)
            table, report = sound[kind], report_pdf(sound)
            cells = [(row, column) for row in range(len(table.lines)) for column in range(len(table.columns))]
            for row, column in draw.sample(cells, 2) if seed else cells:
                ticker = f"S{seed}{kind}R{row}C{column}".upper()
                planted.plant(ticker, kind, misread(row, column, draw), vary(seed), source=None, seed=seed)
                planted.write({f"pdfs/{ticker}/{ticker}_Annual_2024.pdf": report})
                planted.expected[ticker] = [[row + 1, column + 1, "flagged"]]
    planted.project.check()
    return planted


def test_a_sound_statement_is_verified(planted):
    statuses = planted.project.column("select status from finance.statements where ticker like 'SOUND%'")
    assert statuses == ["verified"] * len(SEEDS) * len(KINDS)


def test_one_changed_figure_is_the_only_cell_that_is_not_verified(planted):
    found = {}
    for cell in planted.query("select * from finance.facts where status <> 'verified'"):
        found.setdefault(cell["ticker"], []).append([cell["row_number"], cell["column_number"], cell["status"]])
    assert found == planted.expected
