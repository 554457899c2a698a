"""What the words around a figure say of its sign."""

import re

from tieout.ingest.documents.reader.found import Found
from tieout.ingest.documents.reader.layout import Cell

_AFTER_WORD = re.compile(r"(?P<word>[A-Za-z]{3,})(?<!was)(?<!ere)(?<!oss) \((?P<currency>[$€£])?$")
_SPELT_OUT = re.compile(
    r"(?i)one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+(?:teen|[rfxnh]ty)|hundred|thousand"
    r"|dollars?|pounds?|euros?|(?:per)?cents?|only"
)


def settle_sign(cell: Cell, found: Found) -> None:
    """Brackets are no minus around an aside, as in `thirty (30)`. A lone CR or DR is that of the figure before it."""
    later = cell.line.cells[cell.line.cells.index(cell) + 1 :]
    if found.sign == "brackets" and (before := _AFTER_WORD.search(cell.text[: found.start])):
        is_in_label = re.search(r"\d", cell.text[found.end :]) or any(each.is_figure for each in later[:1])
        is_small = found.unit == "%" or (not before["currency"] and found.end - found.start <= 2)
        if cell.is_prose or _SPELT_OUT.fullmatch(before["word"]) or (is_small and is_in_label):
            found.sign = "none"
    elif found.sign == "none" and cell.is_figure:
        marks = [each.text for each in (*later[:1], cell.below) if each and each.text in ("CR", "DR")]
        found.sign = "none" if not marks else "credit" if marks[0] == "CR" else "debit"
