"""Made-up reports in the layouts of US filings and earnings releases."""

from ingest.finance.test_reader import CLOSING, draw, table


def page(text):
    return table((), text)


def cover(company, form="10-K", ended="December 31, 2023", symbols=(), tax_id="", state="Delaware"):
    securities = "".join(f"Common Stock or Notes\n{symbol}\nNew York Stock Exchange\n" for symbol in symbols)
    return page(f"""
UNITED STATES
SECURITIES AND EXCHANGE COMMISSION
Washington, D.C. 20549
FORM {form}
For the {"quarterly period" if "Q" in form else "fiscal year"} ended {ended}
Commission file number 1-2345
{company}
(Exact name of registrant as specified in its charter)
{state}
{tax_id}
Securities registered pursuant to Section 12(b) of the Act:
Title of each class
{"Trading Symbol(s)" if symbols else ""}
Name of each exchange on which registered
{securities}Indicate by check mark whether the registrant has filed all reports.
""")


def release(lead, headline="Reports Second Quarter Results"):
    return page(f"{headline}\n{lead} today announced its results.")


def earnings(
    head="| Year Ended December 31, >\n| 2023 | 2022",
    sizes=(10, 9),
    caption="(In millions, except per share amounts)",
    more="",
    title="Consolidated Statements of Income",
    closing=CLOSING,
    **where,
):
    """A statement of income with a column for each size. Revenue is 1,000 times it, and net income 300 times."""
    parts = {
        "Net sales": 1000,
        "Cost of sales": 600,
        "Income before income taxes": 400,
        "Income tax expense": 100,
        "Net income": 300,
    }
    lines = [
        " | ".join([label, *(f"{'$' * (label == 'Net sales')}{value * size:,}" for size in sizes)])
        for label, value in parts.items()
    ]
    text = "\n".join(filter(None, [title, caption, head, *lines, more, closing]))
    return table([330 + 90 * at for at in range(len(sizes))], text, **where)


def position(head="| December 31, | December 31,\n| 2023 | 2022", title="Consolidated Balance Sheets", **where):
    body = """
Cash and cash equivalents | $1,500 | $1,400
Inventories | 2,500 | 2,200
Total assets | 4,000 | 3,600
Accounts payable | 1,000 | 1,100
Total liabilities | 1,000 | 1,100
Common stock | 1,200 | 1,200
Retained earnings | 1,800 | 1,300
Total stockholders' equity | 3,000 | 2,500
Total liabilities and stockholders' equity | 4,000 | 3,600
"""
    return table((330, 420), f"{title}\n(In millions)\n{head}{body}{CLOSING}", **where)


def pdf(*pages):
    return draw(*pages).tobytes(no_new_id=True)
