"""A row as the inference works on it: plain words, figures by column, and its place among the sums."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from tieout.ingest.finance.meaning.vocabulary import plain, says
from tieout.ingest.finance.statement import Row, Statement


@dataclass(eq=False, slots=True)
class Line:
    """One row. Floats are enough to propose a sum; SQL proves it in decimals."""

    number: int
    row: Row
    words: str
    section: str
    values: list[float]
    """As printed, and 0 for a blank or a dash."""
    slack: list[float]
    """Half of each figure's last unit."""
    blank: set[int]
    unreadable: set[int]
    parts: list[tuple["Line", int]] = field(default_factory=list, repr=False)
    """The printed figures of these, each times its sign, add up to this one's."""
    link: str | None = None
    """`sum`, `side` for a sum of rows that belong to other sums, `rest` for a whole less its other shares, `repeat`."""
    parent: "Line | None" = field(default=None, repr=False)
    name: str | None = None

    def says(self, *cues: str) -> bool:
        """Whether the label has any of these cues."""
        return any(says(self.words, cue) for cue in cues)

    def under(self, *cues: str) -> bool:
        """Whether the section's heading has any of these cues."""
        return bool(self.section) and any(says(self.section, cue) for cue in cues)

    @property
    def is_nil(self) -> bool:
        return not any(self.values) and not self.unreadable

    @property
    def is_positive(self) -> bool:
        return sum(self.values) > 0

    @property
    def is_sum(self) -> bool:
        return self.link in ("sum", "side")

    @property
    def terms(self) -> list["Line"]:
        """Its parts, where it is a total."""
        return [part for part, _ in self.parts] if self.is_sum else []

    def below(self) -> list["Line"]:
        """Its parts, their parts and so on."""
        found: dict[Line, None] = {}
        waiting = self.terms
        while waiting:
            if (line := waiting.pop()) not in found:
                found[line] = None
                waiting += line.terms
        return list(found)

    def above(self) -> Iterator["Line"]:
        """The total that it is part of, that one's total and so on."""
        line = self.parent
        while line:
            yield line
            line = line.parent


def lines_of(statement: Statement) -> list[Line]:
    """Every row, in order."""
    width = max((cell.column_number for row in statement.rows for cell in row.cells), default=0)
    lines = []
    for number, row in enumerate(statement.rows, 1):
        words, section = plain(row.label), plain(row.section)
        line = Line(number, row, words, section, [0.0] * width, [0.0] * width, set(range(width)), set())
        for cell in row.cells:
            at = cell.column_number - 1
            line.blank.discard(at)
            if cell.value is not None:
                line.values[at], line.slack[at] = float(cell.value), 0.5 * 10.0**-cell.decimals
            elif cell.doubt:
                line.unreadable.add(at)
        lines.append(line)
    return lines


def outermost(lines: Iterable[Line]) -> list[Line]:
    """Those that are not part of another of them."""
    lines = list(lines)
    inner = {part for line in lines for part in line.below()}
    return [line for line in lines if line not in inner]


def only(lines: Iterable[Line]) -> Line | None:
    """The first, if all print the same figures."""
    lines = list(lines)
    lines = [line for line in lines if not line.is_nil] or lines
    return lines[0] if lines and all(line.values == lines[0].values for line in lines) else None
