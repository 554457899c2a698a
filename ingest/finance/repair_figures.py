"""OCR takes commas for dots and dots for commas, with full confidence. Such a figure stands only if a sum proves it."""

import re
from collections import Counter
from collections.abc import Sequence

from tieout.ingest.finance.statement import Statement
from tieout.ingest.pages.words import Word

_GROUPED = re.compile(r"(?<![\d.,])([1-9]\d{0,2}(?:[.,]\d{2,3})*[.,]\d{3})([.,]\d{1,2})?(?![\d.,])")
_ONE_MARK = re.compile(r"\D*[1-9]\d{0,2}[.,]\d{3}\D*")
_OTHER_MARK = {",": ".", ".": ","}


def mend_marks(words: Sequence[Word]) -> list[Word]:
    """Give each grouped figure the thousands mark that most of the page's figures have."""
    marks = Counter(mark for word in words for whole, _ in _GROUPED.findall(word.text) for mark in whole)
    mark = "." if marks["."] > marks[","] else ","

    def mend(figure: re.Match[str]) -> str:
        return figure[1].replace(_OTHER_MARK[mark], mark) + (figure[2] or "").replace(mark, _OTHER_MARK[mark])

    return [word._replace(text=_GROUPED.sub(mend, word.text)) for word in words]


def doubt_marks(statement: Statement) -> None:
    """Doubt each figure such as 1,234 whose size rests on its one mark, unless it is a whole number in a sum."""
    summed = {term.row_number for row in statement.rows for term in row.terms}
    summed |= {number for number, row in enumerate(statement.rows, 1) if row.terms}
    texts = [cell.text for number in summed for cell in statement.rows[number - 1].cells if cell.value]
    # Sums hold just as well when every comma was taken for a dot.
    is_anchored = any("," in text or not _ONE_MARK.fullmatch(text) for text in texts)
    for number, row in enumerate(statement.rows, 1):
        is_settled = is_anchored and number in summed and row.measure == "money"
        for cell in row.cells:
            if _ONE_MARK.fullmatch(cell.text) and (cell.decimals or not is_settled):
                cell.doubt = cell.doubt or f"OCR cannot tell a comma from a dot in {cell.text}, and no sum settles it"
