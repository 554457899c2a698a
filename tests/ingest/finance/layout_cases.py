"""Made-up statements in the layouts of many countries, from meaning_cases/.

A case has a `# section` or a `label | figure | expected` on each line. A figure is a typical size, or a formula: `=+-`
over the last rows that are in no sum yet, or `=a-b` over rows marked `a:` and `b:`. `~` keeps a row out of the first
kind. Expected is `memo` or the row's names, after `-` if its sign is to be turned. A name with `?` is right by the
row's label or role, and yet is not to be trusted.
"""

import re
from decimal import Decimal
from pathlib import Path
from random import Random

import pymupdf

from tieout.ingest.finance.statement import Cell, Row, Statement

CASES = {
    f"{path.stem}: {text.splitlines()[0]}": text.strip().splitlines()[1:]
    for path in sorted(Path(__file__).with_name("meaning_cases").glob("*.txt"))
    for text in path.read_text(encoding="utf-8").split("== ")[1:]
}


def cell(column, value, decimals=0):
    return Cell(column, f"{value:.{decimals}f}", Decimal(f"{value:.{decimals}f}"), decimals)


def row(label, *values, section=None, decimals=0):
    return Row(label, [cell(at, value, decimals) for at, value in enumerate(values, 1)], section)


def build(name, seed, width=2):
    return build_lines(name[:2], CASES[name], seed, width)


def build_lines(kind, lines, seed, width=2):
    """The statement, with each figure rounded on its own as in print, and what is expected of each row."""
    rng, rows, expected, figures, marks, waiting, section = Random(seed), [], [], [], {}, [], None
    decimals = 2 if any(re.search(r"\d{3}\.00", line) for line in lines) else 0
    for line in lines:
        if line.startswith("#"):
            section = line[2:]
            continue
        label, figure, wanted = [part.strip() for part in f"{line}|".split("|")][:3]
        mark, aside, figure = re.fullmatch(r"(?:(\w): )?(~?)(.*)", figure).groups()
        marks[mark] = len(rows)
        if re.fullmatch(r"=[+-]+", figure):
            figure = [(sign, waiting.pop()) for sign in reversed(figure[1:])]
        elif figure.startswith("="):
            figure = re.findall(r"([+-]?)(\w)", figure)
        waiting += [] if aside else [len(rows)]
        rows.append(Row(label, section=section))
        figures.append(figure)
        expected.append(wanted)
    drift = [[rng.uniform(0.93, 1.07) for _ in rows] for _ in range(width)]

    def value(at, column):
        if isinstance(figures[at], str):
            return float(figures[at]) * drift[column][at]
        return sum(int(f"{sign}1") * value(marks.get(part, part), column) for sign, part in figures[at])

    for at, each in enumerate(rows):
        places = len(figures[at].partition(".")[2]) if isinstance(figures[at], str) else decimals
        each.cells = [cell(column + 1, value(at, column), places) for column in range(width)]
    return Statement(kind, rows=rows), expected


STANDARD = {
    *("revenue_net", "cost_of_revenue", "gross_profit", "operating_profit", "finance_cost", "profit_before_tax"),
    *("taxation", "net_profit", "net_profit_parent", "eps", "eps_diluted", "shares_basic", "shares_diluted"),
    *("cash_and_equivalents", "receivables", "inventory", "total_current_assets", "property_equipment", "goodwill"),
    *("total_assets", "payables", "total_current_liabilities", "total_liabilities", "share_capital"),
    *("retained_earnings", "total_equity"),
    *("cfo", "cfi", "cff", "capex", "dividends_paid", "depreciation_amortization", "cash_end"),
}
OWED = {"payables", "total_current_liabilities", "total_liabilities"}
TITLES = {"pl": "Statements of Income", "bs": "Balance Sheets", "cf": "Statements of Cash Flows"}


def printed(figure):
    return f"({-figure:,})" if figure < 0 else f"{figure:,}" if figure else "-"


def print_page(document, statement, company):
    """Adds the statement as a page, for 2024 and 2023. Returns the page and each row's baseline."""
    page, y, section, baselines = document.new_page(), 120, None, []

    def right(x, y, text):
        page.insert_text((x - pymupdf.get_text_length(text, fontsize=7), y), text, fontsize=7)

    page.insert_text((30, 45), company, fontsize=11)
    page.insert_text((30, 62), f"Consolidated {TITLES[statement.kind]}", fontsize=11)
    page.insert_text((30, 77), "(In thousands, except per share amounts)", fontsize=7)
    right(545, 96, "December 31," if statement.kind == "bs" else "Year Ended December 31,")
    right(500, 108, "2024")
    right(560, 108, "2023")
    for each in statement.rows:
        if each.section != section:
            section, y = each.section, y + 18
            page.insert_text((30, y), section, fontsize=7, fontname="hebo")
        baselines.append(y := y + 13)
        page.insert_text((36, y), each.label, fontsize=7)
        for x, figure in zip((500, 560), each.cells, strict=True):
            right(x, y, printed(figure.value))
    return page, baselines


def expected_items(statement, expected):
    """Each standard item's amount for 2024, which rows that share it add up to."""
    items = {}
    for each, wanted in zip(statement.rows, expected, strict=True):
        figure = each.cells[0].value * (-1 if wanted.startswith("-") else 1)
        per_share = Decimal("0.01") if re.search("pence|cents", each.label) else 1
        for name in STANDARD.intersection(wanted.lstrip("-").split()):
            items[name] = items.get(name, 0) + figure * (per_share if name.startswith("eps") else 1000)
    return {name: abs(amount) if name in OWED else amount for name, amount in items.items() if amount}


def trusted_items(project):
    """The same, as published, by ticker."""
    found = {}
    sql = "from finance.line_items where year(period_end) = 2024 and amount is not null and status = 'verified'"
    for item in project.query(sql):
        found.setdefault(item["ticker"], {})[item["item"]] = item["amount"]
    return found
