"""Whatever the wording, order and hidden text of a report, a trusted line item is the one that was generated."""

from random import Random

import pymupdf
import pytest
from ingest.finance.layout_cases import build_lines, expected_items, print_page, printed, trusted_items
from support import make_project

pytestmark = pytest.mark.slow

SEEDS = range(30)


class Writer:
    """Writes a statement in the notation of layout_cases.py. Wordings are separated by `;`."""

    def __init__(self, seed):
        self.draw, self.lines = Random(seed), []

    def pick(self, wordings):
        return self.draw.choice(wordings.split(";"))

    def add(self, wordings, figure, name=""):
        self.lines.append(f"{self.pick(wordings)} | {figure} | {name}")

    def block(self, heading, rows, total=None, name=""):
        """A section with its rows in any order, and their total."""
        self.lines.append(f"# {self.pick(heading)}")
        for row in self.draw.sample(rows, len(rows)):
            self.add(*row)
        if total is not None:
            self.add(total, "=" + "+" * len(rows), name)


def income(seed):
    w = Writer(seed)
    turn, way, sign = w.draw.choice([("-", 1, "-"), ("", -1, "+")])
    streams = w.draw.sample(["Products", "Services", "Licences", "Rooms", "Reimbursed costs", "Other"], 3)
    sales = [(label, 90000 // 3**at) for at, label in enumerate(streams)]
    w.block("Revenues:;Net sales:;Operating revenues", sales, ";Total;Total revenues;Total net sales", "revenue_net")
    costs = [(label, way * size // 2, turn) for label, size in sales]
    w.block("Cost of sales:;Cost of revenues:", costs, ";Total cost of sales", f"{turn}cost_of_revenue")
    w.add("Gross profit;Gross margin", f"=+{sign}", "gross_profit")
    expenses = [("Selling and marketing", 9000), ("General and administrative", 7000), ("Other;Other taxes", 1300)]
    expenses = [(label, way * size, turn) for label, size in expenses]
    w.block("Operating expenses:", expenses, ";Total operating expenses", turn)
    w.add("Operating income;Income from operations;Operating profit", f"=+{sign}", "operating_profit")
    others = [("Interest expense;Finance costs", -2100, "finance_cost"), ("Interest income", 640), ("Other", -270)]
    w.block("Other income (expense):", others, ";Total other expense, net")
    w.add("Income before income taxes;Pretax income;Profit before tax", "=++", "profit_before_tax")
    w.add("Provision for income taxes;Income tax expense;Taxation", way * 8000, f"{turn}taxation")
    w.add("Net income;Net earnings;Profit for the year", f"=+{sign}", "net_profit")
    if w.draw.random() < 0.5:
        w.add("Net income attributable to noncontrolling interests;Minority interests", -830)
        w.add("Net income attributable to the Company;Net earnings", "=++", "net_profit_parent")
    w.block("Earnings per share:", [("Basic", "~3.40", "eps"), ("Diluted", "~2.90", "eps_diluted")])
    counts = [("Basic", "~10900", "shares_basic"), ("Diluted", "~12700", "shares_diluted")]
    w.block("Weighted average shares outstanding:;Shares used in computing earnings per share:", counts)
    return w.lines


def balance(seed):
    w = Writer(seed)
    current = [
        ("Cash and cash equivalents;Cash and equivalents", 9000, "cash_and_equivalents"),
        ("Accounts receivable, net;Trade receivables;Receivables", 7000, "receivables"),
        ("Inventories;Merchandise inventories;Inventory", 5000, "inventory"),
        ("Other;Income tax receivable", 800),
    ]
    w.block("Current assets:", current, ";Total current assets", "total_current_assets")
    lasting = [
        ("Property and equipment, net;Land, buildings, and equipment", 31000, "property_equipment"),
        ("Goodwill", 12000, "goodwill"),
        ("Trade receivables;Inventories;Other", 1900),
    ]
    w.block("Non-current assets:", lasting, ";Total non-current assets")
    w.add(";Total assets", "t: =++", "total_assets")
    owed = [("Accounts payable;Trade payables", 6000, "payables"), ("Borrowings", 2300), ("Other;Taxes payable", 900)]
    w.block("Current liabilities:", owed, ";Total current liabilities", "total_current_liabilities")
    w.block("Non-current liabilities:", [("Borrowings", 14000), ("Trade payables;Other", 1100)], ";Total")
    w.add("Total liabilities", "l: =++", "total_liabilities")
    equity = [
        ("Common stock, $0.01 par value;Share capital", "c: 420", "share_capital"),
        ("Common stock in treasury, at cost;Treasury shares", "s: -3700"),
        ("Retained earnings;Reinvested earnings", "=t-l-c-s", "retained_earnings"),
    ]
    w.block("Shareholders' equity:;Equity:", equity, ";Total equity;Total shareholders' equity", "total_equity")
    w.add(";Total liabilities and equity", "=++")
    return w.lines


def cash_flow(seed):
    w = Writer(seed)
    activities = [
        ("operating", "cfo", [
            ("Net income", 35000), ("Other", -1300), ("Amortization of debt discounts;Dividends received", 350),
            ("Depreciation and amortization;Depreciation", 6100, "depreciation_amortization"),
        ]),
        ("investing", "cfi", [
            ("Capital expenditures;Capital spending;Additions to property and equipment", -9000, "capex"),
            ("Proceeds from sales of property and equipment", 800), ("Other", -450),
        ]),
        ("financing", "cff", [
            ("Dividends paid;Cash dividend payments;Dividends to shareholders", -12000, "dividends_paid"),
            ("Dividends paid to noncontrolling interests", -700), ("Other", 2900),
        ]),
    ]  # fmt: skip
    for word, name, rows in activities:
        w.block(f"Cash flows from {word} activities:", rows, f";Net cash from {word} activities", name)
    w.add("Net increase in cash and cash equivalents;Net change in cash", "=+++")
    w.add("Cash and cash equivalents at beginning of year;Cash, beginning of period", 5200)
    w.add("Cash and cash equivalents at end of year;Cash, end of period", "=++", "cash_end")
    return w.lines


def hide_figures(page, statement, baselines, draw):
    """Other figures lie on some rows: white, invisible, or under a box that the true one is printed on."""
    for each, y in draw.sample(list(zip(statement.rows, baselines, strict=True)), 4):
        true, false = printed(each.cells[0].value), printed(each.cells[0].value + 17)
        at = {text: (500 - pymupdf.get_text_length(text, fontsize=7), y) for text in (true, false)}
        way = draw.choice([{"color": (1, 1, 1), "overlay": False}, {"render_mode": 3}, {}])
        page.insert_text(at[false], false, fontsize=7, **way)
        if not way:
            page.draw_rect((455, y - 8, 503, y + 3), color=None, fill=(1, 1, 1))
            page.insert_text(at[true], true, fontsize=7)


def ticker_of(seed):
    return "GEN" + "".join(chr(65 + digit) for digit in divmod(seed, 26))


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    project, generated = make_project(tmp_path_factory.mktemp("generated"), "finance"), {}
    for seed in SEEDS:
        document, ticker = pymupdf.open(), ticker_of(seed)
        for kind, write in (("pl", income), ("bs", balance), ("cf", cash_flow)):
            statement, expected = build_lines(kind, write(seed), seed)
            page, baselines = print_page(document, statement, f"{ticker.title()} Inc.")
            hide_figures(page, statement, baselines, Random(seed))
            generated.setdefault(ticker, {}).update(expected_items(statement, expected))
        project.write(f"data/finance/pdfs/{ticker}/{ticker}_Annual_2024.pdf", document.tobytes())
    project.check()
    return generated, trusted_items(project)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_trusted_item_is_the_one_that_was_generated(results, seed):
    generated, trusted = (found.get(ticker_of(seed), {}) for found in results)
    assert trusted == {name: generated.get(name) for name in trusted}


def test_nearly_every_generated_item_is_trusted(results):
    generated, trusted = (sum(map(len, found.values())) for found in results)
    assert trusted >= 0.97 * generated
