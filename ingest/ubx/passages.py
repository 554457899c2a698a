"""A manual's text, cut at the messages' headings. It assumes no table style, so it serves where the reader fails."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from unicodedata import normalize

from tieout.ingest.pages import see

if TYPE_CHECKING:
    import pymupdf

_HEADING = re.compile(
    r"(?:\d[\d.]* )?(?:Message:? )?(?:UBX-(?P<full>[A-Z0-9]{2,5}-[A-Z0-9_-]+)(?: \(0x.*\))?"
    r"|(?P<short>[A-Z0-9]{2,5}-[A-Z0-9_-]+) \(0x.*\))"
)
_TYPE = re.compile(r"(?:[UIX][1248]|R[48]|CH)(?:\[.*)?")
_DASHES = str.maketrans("‐‑–−", "----")
_SAME_LINE_POINTS = 4


@dataclass
class Passage:
    """The lines from one message's heading to the next."""

    name: str
    page: int
    lines: list[str] = field(default_factory=list)

    @property
    def row_count(self) -> int:
        """How many lines start like a payload row, with an offset and a type."""
        starts = [words(line)[:4] for line in self.lines if line[0].isdigit()]
        return sum(any(map(_TYPE.fullmatch, start)) for start in starts)

    @property
    def has_table(self) -> bool:
        return self.row_count > 0 or any("0xb5" in line.lower() for line in self.lines)


def words(text: str) -> list[str]:
    """Without the punctuation and operators between them."""
    return re.findall(r"[^\s+*·×|,;:()=]+", normalize("NFKC", text).translate(_DASHES))


def read_passages(document: "pymupdf.Document", pages: Iterable[int]) -> list[Passage]:
    """The passages on these 1-based pages that hold a table."""
    passages: list[Passage] = []
    for page in pages:
        for line in _lines(document[page - 1]):
            if match := _HEADING.fullmatch(line):
                name = f"UBX-{match['full'] or match['short']}"
                if passages and not passages[-1].has_table and name.startswith(passages[-1].name):
                    passages[-1].name = name
                else:
                    passages.append(Passage(name, page))
            elif passages and "0xb5" in line.lower() and any("0xb5" in seen.lower() for seen in passages[-1].lines):
                passages.append(Passage(passages[-1].name, page))
            if passages:
                passages[-1].lines.append(line)
    return [passage for passage in passages if passage.has_table]


def _lines(page: "pymupdf.Page") -> Iterator[str]:
    rows: list[list[tuple[float, float, str]]] = []
    for bottom, left, word in sorted((word.y1, word.x0, word.text) for word in see(page).words):
        if not rows or bottom - rows[-1][0][1] > _SAME_LINE_POINTS:
            rows.append([])
        rows[-1].append((left, bottom, word))
    for row in rows:
        yield normalize("NFKC", " ".join(word for *_, word in sorted(row))).translate(_DASHES)
