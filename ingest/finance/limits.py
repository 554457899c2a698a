"""How large an input may be. Each limit is several times the largest real case."""

import re
from pathlib import Path

from tieout.engine.errors import InputError
from tieout.ingest.finance.statement import Statement
from tieout.ingest.text import read_text

MOST_BYTES = 20_000_000
"""In a Markdown file, with any pictures that OCR has embedded."""
MOST_CHARACTERS = 500_000
"""In its text, also once its HTML spans are written out."""
MOST_ROWS = 2000
"""In an extraction."""
MOST_PRINTED_ROWS = 300
"""In a table whose sums tieout has to find: a page's or an LLM's."""
MOST_COLUMNS = 50
"""The periods of a statement."""
MOST_CELLS_IN_ROW = 1000
"""In OCR text, which may run on with empty cells."""
MOST_TERMS = 5000
"""In all the formulas of an extraction."""
MOST_TITLES = 200
"""Of statements, on a page of OCR text."""
MOST_STATEMENTS = 300
"""In a PDF, with their look-alikes."""
MOST_LISTED_PAGES = 200
"""For one statement."""
MOST_CLAIMS = 100_000
"""In one file."""

_PICTURE = re.compile(r"data:image/[\w.+-]{1,20};base64,[A-Za-z0-9+/=]*")


def require(count: int, limit: int, things: str) -> None:
    """Refuse a file that has too many of something."""
    if count > limit:
        raise InputError(f"it has {count:,} {things}, more than the limit of {limit:,}")


def read_markdown(path: Path) -> str:
    """The text of a file that is not too large to be an extraction or a page, without its embedded pictures."""
    require(path.stat().st_size, MOST_BYTES, "bytes")
    text = _PICTURE.sub("", read_text(path))
    require(len(text), MOST_CHARACTERS, "characters")
    return text


def shorten(statement: Statement) -> None:
    """Cut a table that is too long or too wide, with a doubt, so that the report's other statements are still read."""
    if (count := len(statement.rows)) > MOST_PRINTED_ROWS:
        statement.doubts.insert(0, f"It has {count:,} rows, more than the limit of {MOST_PRINTED_ROWS}.")
        del statement.rows[MOST_PRINTED_ROWS:]
    if (count := len(statement.columns)) > MOST_COLUMNS:
        statement.doubts.insert(0, f"It has {count:,} columns, more than the limit of {MOST_COLUMNS}.")
        del statement.columns[MOST_COLUMNS:]
        for row in statement.rows:
            row.cells = [cell for cell in row.cells if cell.column_number <= MOST_COLUMNS]
