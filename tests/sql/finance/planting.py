"""Many made-up filings in one project, each under a ticker of its own and with one fault."""

from made_up_accounts import Line, extraction_files, filings
from report_pdf import pdf_files
from support import make_project


def annual(ticker, kind, **options):
    """A sound annual report that has only one kind of statement."""
    filing = filings(ticker, **{"company": "Planted Limited"} | options)[-1]
    filing.tables = [table for table in filing.tables if table.kind == kind]
    filing.renumber()
    return filing


class Planted:
    def __init__(self, folder):
        self.project = make_project(folder, "finance")
        self.query = self.project.query

    def write(self, files):
        for path, content in files.items():
            self.project.write(f"data/finance/{path}", content)

    def plant(self, ticker, kind, fault=None, printing=None, source=pdf_files, **options):
        """`printing` changes the report and so its extraction too. `fault` changes the extraction alone."""
        printed = annual(ticker, kind, **options)
        if printing:
            printing(printed[kind])
        delivered = printed.copy()
        if fault:
            fault(delivered[kind])
        self.write(extraction_files(delivered) | (source(printed) if source else {}))
        return printed

    def status(self, ticker):
        return " ".join(self.project.column("select status from finance.statements where ticker = ?", ticker))

    def findings(self, ticker, severity="error"):
        """The findings on the ticker's readings in use, before any check across filings."""
        return self.query(
            """select findings.* from qc.findings as findings
            where subject like 'finance/' || ? || '\\_%' escape '\\' and severity = ?
                and check_name in (select check_name from finance.reading_findings)""",
            ticker,
            severity,
        )

    def checks(self, ticker, severity="error"):
        return {finding["check_name"].removeprefix("finance_") for finding in self.findings(ticker, severity)}

    def cells(self, ticker, *statuses):
        sql = "select canonical, column_number, status from finance.facts where ticker = ?"
        return {(c["canonical"], c["column_number"]) for c in self.query(sql, ticker) if c["status"] in statuses}

    def fact(self, ticker, canonical):
        sql = "select * from finance.facts where ticker = ? and canonical = ? and column_number = 1"
        return self.query(sql, ticker, canonical)[0]


def change(canonical, by, add_up=False):
    """A fault that moves the first figure of a row, and maybe the totals above it."""

    def fault(table):
        table[canonical].figures[0] += by
        if add_up:
            table.add_up()

    return fault


def setting(row=None, /, **values):
    """A fault that sets attributes of one row, or of the table."""

    def fault(table):
        for name, value in values.items():
            setattr(table[row] if row else table, name, value)

    return fault


def rows(*lines):
    """A change that replaces the table's rows: label, canonical, ref, then a figure for each column."""

    def replace(table):
        table.lines = [Line(label, canonical, ref, list(figures)) for label, canonical, ref, *figures in lines]

    return replace


def both(canonical):
    return {(canonical, 1), (canonical, 2)}
