"""What an LLM is asked to answer with, and the statement that the answer makes.

An LLM only copies text. Its figures, headings and caption go through the same parsers as a page's, and the sums, signs
and names are found as they are for the reader's own tables.
"""

from collections.abc import Sequence

from pydantic import Field

from tieout.engine.errors import InputError
from tieout.ingest.finance import meaning
from tieout.ingest.finance.extractions import judge_columns, read_figures
from tieout.ingest.finance.limits import MOST_PRINTED_ROWS
from tieout.ingest.finance.periods import find_day_order, parse_heading
from tieout.ingest.finance.statement import Cell, Row, Statement
from tieout.ingest.finance.units import parse_caption
from tieout.ingest.llm import Answer

_MOST_PERIODS = 24


class PrintedRow(Answer):
    """One line of the statement."""

    page: int | None = Field(description="The page that it is on.")
    section: str | None = Field(description="The nearest line above it that has only text.")
    label: str | None = Field(description="As printed, without its note number.")
    figures: list[str | None] = Field(description="One for each heading, as printed.")


class PrintedTable(Answer):
    """One statement, as it is printed."""

    caption: str | None
    headings: list[str]
    rows: list[PrintedRow]


def as_statement(table: PrintedTable, kind: str, scope: str, pages: Sequence[int]) -> Statement:
    """Raises `InputError` where the answer is no table."""
    if len(table.rows) > MOST_PRINTED_ROWS or len(table.headings) > _MOST_PERIODS:
        limit = f"the limit is {MOST_PRINTED_ROWS} rows and {_MOST_PERIODS} periods"
        raise InputError(f"the LLM's table is too large for one statement: {limit}")
    rows = [row for line in table.rows if (row := _row(line, len(table.headings), pages)).cells]
    if not rows:
        raise InputError("the LLM found no such statement on the pages")
    caption, day_first = parse_caption(table.caption or ""), find_day_order(table.headings)
    columns = [parse_heading(heading, day_first) for heading in table.headings]
    statement = Statement(kind, scope, None, table.caption, caption.scale, caption.currency, list(pages), columns, rows)
    read_figures([cell for row in rows for cell in row.cells])
    judge_columns(statement)
    return meaning.interpret(statement)


def as_text(statement: Statement) -> str:
    """An earlier reading, to show to an LLM."""
    lines = [["", *(column.heading for column in statement.columns)]]
    for row in statement.rows:
        texts = {cell.column_number: cell.text for cell in row.cells}
        lines.append([row.label, *(texts.get(number, "") for number in range(1, len(statement.columns) + 1))])
    return "\n".join(" | ".join(line) for line in lines)


def _row(line: PrintedRow, width: int, pages: Sequence[int]) -> Row:
    cells = [Cell(number, text.strip()) for number, text in enumerate(line.figures, 1) if text and text.strip()]
    if cells and len(line.figures) != width:
        raise InputError(f"a row of the LLM's table has {len(line.figures)} figures under {width} headings")
    return Row((line.label or "").strip(), cells, line.section, page=line.page if line.page in pages else pages[0])
