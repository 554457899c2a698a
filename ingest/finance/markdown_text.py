"""Cells and lines of Markdown, without their marks."""

import html
import re
import unicodedata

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
