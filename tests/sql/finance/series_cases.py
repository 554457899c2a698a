"""Small statements for the tests across filings. Each case is a ticker, and an OCR page stands for its report."""

TITLES = {"pl": "Statement of Profit or Loss", "bs": "Statement of Financial Position", "cf": "Statement of Cash Flows"}
PAGES = {"pl": 1, "bs": 2, "cf": 3}
FILINGS = {1: "quarterly_2023-03-31", 2: "quarterly_2023-06-30", 3: "quarterly_2023-09-30", 4: "annual_2023"}
CUMULATIVE = {1: "3M Mar 2023", 2: "6M Jun 2023", 3: "9M Sep 2023", 4: "12M Dec 2023"}
DIRECT = {1: "3M Mar 2023", 2: "3M Jun 2023", 3: "3M Sep 2023", 4: "3M Dec 2023"}


def table(head, rows):
    lines = [head, ["---"] * len(head), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def printed(value):
    if isinstance(value, str):
        return value
    return f"({-value:,})" if value < 0 else f"{value:,}"


def deliver(project, ticker, key, columns, rows, kind="pl", unit="thousands", page=None):
    """Rows are (label, canonical, ref, figures…). `page` is True for a page that prints the same, or its own rows."""
    body = table(["Source Item", "Canonical", "Ref", *columns], [[*row[:3], *map(printed, row[3:])] for row in rows])
    text = f"UNIT_TYPE: {unit}\n\n{body}\nSOURCE_PAGES:\n  {kind.upper()}: consolidated={PAGES[kind]}\n"
    project.write(f"data/finance/extracted_{kind}/{ticker}_{key}_consolidated.md", text)
    if page:
        frequency, when = key.split("_")
        lines = [[row[0], *map(printed, row[3:])] for row in (rows if page is True else page)]
        project.write(
            f"data/finance/markdown_pages/{ticker}/{when[:4]}/{ticker}_{frequency.title()}_{when}/page_{PAGES[kind]:03}.md",
            f"# {TITLES[kind]}\n\n(in {unit})\n\n{table(['', *columns], lines)}",
        )


def profit_rows(*revenues):
    costs = [-(revenue * 6 // 10) for revenue in revenues]
    gross = [revenue + cost for revenue, cost in zip(revenues, costs, strict=True)]
    return [
        ("Revenue", "revenue_net", "A", *revenues),
        ("Cost of sales", "cost_of_revenue", "B", *costs),
        ("Gross profit", "gross_profit", "C=A+B", *gross),
        ("Taxation", "taxation", "D", *(-(profit // 4) for profit in gross)),
        ("Profit for the period", "net_profit", "E=C+D", *(profit - profit // 4 for profit in gross)),
    ]


def profit(project, ticker, key, revenues, extra=(), **options):
    """A P&L from its revenue by heading. `key` is a period key, or a quarter of 2023."""
    rows = [*profit_rows(*revenues.values()), *extra]
    deliver(project, ticker, FILINGS.get(key, key), list(revenues), rows, **options)


def year(project, ticker, revenues, headings=CUMULATIVE, **options):
    """A filing for each quarter of 2023 whose revenue is not None."""
    for quarter, revenue in enumerate(revenues, 1):
        if revenue is not None:
            profit(project, ticker, quarter, {headings[quarter]: revenue}, **options)


def cash_flow(project, ticker, quarter, operating, opening=500):
    change = operating - 30 - 20
    rows = [
        ("Net cash from operating activities", "cfo", "A", operating),
        ("Net cash used in investing activities", "cfi", "B", -30),
        ("Net cash used in financing activities", "cff", "C", -20),
        ("Net increase in cash", "net_cash_change", "D=A+B+C", change),
        ("Cash at the beginning of the period", "cash_start", "E", opening),
        ("Cash at the end of the period", "cash_end", "F=D+E", opening + change),
        ("Bank balances", "bank_balances", "G", opening + change + 40),
        ("Overdrafts", "overdrafts", "H", -40),
        ("Cash and cash equivalents", "cash_total", "I=G+H", opening + change),
        ("Interest paid", "interest_paid", "J", 7 * quarter),
        ("Profit before tax", "starting_profit", "K", operating - 9 * quarter),
        ("Depreciation", "depreciation", "L", 9 * quarter),
        ("", "", "M=K+L", operating),
    ]
    deliver(project, ticker, FILINGS[quarter], [CUMULATIVE[quarter]], rows, "cf")


def give_year_ends(project, **ends):
    project.write("data/finance/tickers100.json", [{"Symbol": t, "fiscal_period": end} for t, end in ends.items()])
