"""Cells and lines of Markdown, without their marks."""

import html
import math
import re
import unicodedata
from collections.abc import Iterable
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from tieout.ingest.finance.figures import Style

_TAGS = re.compile(r"<sup>[^<]{0,20}</sup>|</?(?:br|b|i|u|em|strong|span|center|div|p|sub)\b[^<>]{0,80}>", re.I)
_MARKS = re.compile(r"[*`\u200b-\u200f\u2060\ufeff\u00ad\x00-\x08]")
_MATHS = re.compile(r"(?<!\\)\$(?=[^$|]*\\[a-z])([^$|]*)\$")
_COMMANDS = re.compile(r"\\(?:begin|end)\{\w+\}(?:\{[lcr]+\})?|\\[a-z]+|\\\\|[{}]")
_PIPE = re.compile(r"(?<!\\)\|")
_RULE = re.compile(r":?[-–—=]+:?")


def plain(text: str) -> str:
    """The text with no bold marks, tags or escapes, and with single ordinary spaces."""
    if "$" in text and "\\" in text:
        text = _MATHS.sub(lambda match: _COMMANDS.sub(" ", match[1]), text)
    text = html.unescape(_TAGS.sub(" ", text)) if "<" in text or "&" in text else text
    text = " ".join(_MARKS.sub("", re.sub(r"\\([|$%&_*#()-])", r"\1", text)).split())
    if len(text) > 2 and text[0] == text[-1] == "_":
        text = text.strip("_")
    return unicodedata.normalize("NFC", text)


def split_cells(line: str) -> list[str]:
    """What lies between a line's pipes, or else its tabs. An outer pipe gives an empty cell."""
    return [plain(cell) for cell in (_PIPE.split(line) if "|" in line else line.split("\t"))]


def is_rule(line: str) -> bool:
    """Whether this is the line of dashes under a table's headings."""
    return "|" in line and all(_RULE.fullmatch(cell.strip()) for cell in line.strip().strip("|").split("|"))


def cell_text(value: Any) -> str:
    """A value of JSON or of a workbook, on one line."""
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{Decimal(f'{value:.15g}'):f}"
    if isinstance(value, date):
        return (value.date() if isinstance(value, datetime) else value).isoformat()
    return "" if value is None else " ".join(str(value).split())


def table_line(cells: Iterable[str]) -> str:
    """One row of a table."""
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def number_style(values: Iterable[Any]) -> Style | None:
    """Where figures are stored as numbers, `cell_text` gives them a decimal point."""
    kinds = [isinstance(value, int | float) for value in values if re.search(r"\d", str(value))]
    return "point" if sum(kinds) * 2 > len(kinds) else None
