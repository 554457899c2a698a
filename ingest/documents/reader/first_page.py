"""What the first page's layout says: its title, its letterhead, a letter's date, and whose each address is."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tieout.ingest.documents.reader.dates import find_dates
from tieout.ingest.documents.reader.layout import Cell, Line
from tieout.ingest.documents.reader.names import COMPANY, PARTIES, find_town, is_named_address, is_street
from tieout.ingest.documents.reader.spellings import Spellings
from tieout.ingest.documents.terms import terms

_GREETING = re.compile(
    r"Dear |Ladies and |Gentlemen|Sehr geehrte|Madame|Monsieur|Estimad[oa]|Geachte |Gentile |Prezad[oa]"
)
_KINDS_OF_DOCUMENT = frozenset(
    {"invoice", "order", "receipt", "statement", "report", "agreement", "pack", "sheet", "date"}
)


def titles(cells: Sequence[Cell]) -> list[Cell]:
    """The first page's first line of words, and what is in its largest type near the top."""
    top = [cell for cell in cells[:10] if not cell.is_prose and len(cell.text) > 3 and ":" not in cell.text]
    tallest = max((cell.height for cell in top), default=0)
    return [cell for cell in top if cell is top[0] or (cell.height >= 0.95 * tallest and re.search(r"\d", cell.text))]


def letterhead(cells: Sequence[Cell]) -> list[Cell]:
    """The name at the top, if one has no label and is in the largest type of those there. A collection may learn it."""
    names = [cell for cell in cells[:5] if cell.line.number < 3 and _is_bare_name(cell)]
    return [max(names, key=lambda cell: round(cell.height))] if names else []


def _is_bare_name(cell: Cell) -> bool:
    before = cell.line.cells[: cell.line.cells.index(cell)][-1:]
    if any(each and (each.text.endswith(":") or _party_of(each)) for each in (cell, cell.above, *before)):
        return False
    is_sentence = sum(word.text.islower() for word in cell.words) >= 2
    is_title = bool(_KINDS_OF_DOCUMENT & set(terms(cell.text)))
    return cell.has_words and not (is_sentence or is_title or re.search(r"[\d:]", cell.text))


def dateline(lines: Sequence[Line], spellings: Spellings) -> Cell | None:
    """A letter's date, which has a line to itself above the greeting."""
    for at, line in enumerate(lines[:25]):
        if _GREETING.match(line.cells[0].text):
            alone = [each.cells[0] for each in lines[:at] if len(each.cells) == 1]
            dated = [c for c in alone if any(d.end - d.start == len(c.text) for d in find_dates(c.text, spellings))]
            return dated[0] if len(dated) == 1 else None
    return None


def dateline_terms(day: str, cells: Sequence[Cell], spellings: Spellings) -> str:
    """What a letter's date stands for. One that names another day may take effect then, or be about an older paper."""
    others = {found.keys[0] for cell in cells if cell.is_prose for found in find_dates(cell.text, spellings)} - {day}
    return "issue effective" if not others else "issue" if min(others) > day else ""


def mark_parties(lines: Sequence[Line]) -> None:
    """Give each address on the first page its party: that of its heading, or else as a letter has them.

    There the first company is the sender, and the first address of another is the recipient's. That is not so
    on an order, or where a heading says who sells.
    """
    cells = [cell for line in lines for cell in line.cells if not cell.is_prose or COMPANY.search(cell.text)]
    for cell in cells:
        _spread(_under(cell), _party_of(cell), is_guess=False)
    is_said = any(cell.role == "seller" for cell in cells) or any(terms(c.text) == ("order",) for c in cells[:8])
    sender = None if is_said else next((cell for cell in cells[:8] if COMPANY.search(cell.text)), None)
    if sender and any(
        cell.line.number < sender.line.number and cell is not sender.above and is_named_address(cell) for cell in cells
    ):
        sender = None
    for cell in cells if sender and not sender.role else ():
        if sender and cell.text.startswith(sender.text):
            is_wrapped = cell.above and not cell.above.above and cell.y0 - cell.above.y1 < 0.3 * cell.height
            _spread(cell.above if is_wrapped else cell, "seller", is_guess=True)
    town = next(
        (cell for cell in cells if find_town(cell.text) and not cell.role and not _is_return_address(cell)), None
    )
    roles = {cell.role for cell in cells}
    if town and "seller" in roles and "buyer" not in roles:
        for _ in range(3):
            upper = town.above or next(
                (cell for cell in cells if cell.next_down is town and (is_street(cell) or is_street(town))), None
            )
            town = upper if upper and not upper.role else town
        _spread(town, "buyer", is_guess=True)


def _party_of(heading: Cell) -> str:
    said = set(terms(heading.text)) - {"address", "date"}
    return min(said) if len(said) == 1 and said <= set(PARTIES) and not COMPANY.search(heading.text) else ""


def _is_return_address(town: Cell) -> bool:
    """It is on one line with the sender's name, close behind it."""
    before = town.line.cells[: town.line.cells.index(town) + 1]
    is_close = all(one.gap_to(other.x0, other.x1) < 3 * town.height for one, other in pairwise(before))
    return is_close and before[0].role == "seller"


def _under(heading: Cell) -> Cell | None:
    later = heading.line.cells[heading.line.cells.index(heading) + 1 :]
    return heading.below or (later[0] if later else None)


def _spread(cell: Cell | None, party: str, is_guess: bool) -> None:
    """Down the block, as far as the town. A guess for the sender also ends at a blank line."""
    for _ in range(7):
        if cell and party and not cell.role and not _party_of(cell):
            cell.role, cell.is_role_guessed, below = party, is_guess, cell.next_down
            is_apart = below and (
                below is not cell.below or (is_guess and party == "seller" and below.y0 - cell.y1 > 0.6 * cell.height)
            )
            goes_on = below and (not is_apart or is_street(below) or (is_street(cell) and find_town(below.text)))
            cell = below if goes_on and not find_town(cell.text) else None
