"""The HTML tables of an OCR page, written again as Markdown tables."""

import re
from html.parser import HTMLParser

from tieout.ingest.finance.figures import parse_figure
from tieout.ingest.finance.limits import MOST_CHARACTERS, require
from tieout.ingest.finance.markdown_shifts import YEAR

_TABLE = re.compile(r"<table\b.*?(?:</table\s*>|\Z)", re.I | re.S)
_WRAPPERS = re.compile(r"</?(?:html|body)>|</h[1-6]>", re.I)
_HEADING = re.compile(r"<h[1-6]>", re.I)
_MAX_SPAN = 50


def without_html(text: str) -> list[tuple[int, str]]:
    """Each line, with its number in the file. The rows of an HTML table may share one."""
    text = _HEADING.sub("# ", _WRAPPERS.sub("", text))
    lines: list[tuple[int, str]] = []
    end, number, size = 0, 1, 0
    for table in _TABLE.finditer(text):
        lines += enumerate(text[end : table.start()].split("\n"), number)
        parser = _Rows(lines[-1][0], size)
        parser.feed(table[0].replace("<![", "&lt;!["))  # a damaged marked section stops the parser
        parser.handle_endtag("table")
        end, number, size = table.end(), lines[-1][0] + table[0].count("\n"), parser.size
        lines += _markdown(parser.rows)
    return [*lines, *enumerate(text[end:].split("\n"), number)]


def _markdown(rows: list[tuple[int, list[str]]]) -> list[tuple[int, str]]:
    """Rows of one text at the top are lines of their own, because they may hold the title."""
    lines, in_table = [], False
    for number, cells in rows:
        if not in_table and set(cells) <= {cells[0], ""}:
            lines.append((number, cells[0]))
            continue
        lines.append((number, f"| {' | '.join(cells)} |"))
        if not in_table:
            lines.append((number, "|-|"))
        in_table = True
    return lines


class _Rows(HTMLParser):
    """A heading is repeated in each column that it spans. A figure stands only in the last."""

    def __init__(self, first_line: int, size: int) -> None:
        super().__init__()
        self.size = size
        """The characters in the page's cells so far."""
        self.rows: list[tuple[int, list[str]]] = []
        self._first_line = self._line = first_line
        self._cells: list[str] = []
        self._text: list[str] | None = None
        self._width = self._height = 1
        self._covered_until: dict[int, int] = {}
        self._in_footnote_mark = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "tr":
            self._end_row()
            self._line = self._first_line + self.getpos()[0] - 1
        elif tag in ("td", "th", "caption"):
            self._end_cell()
            self._text = []
            self._width, self._height = (_span(dict(attrs).get(name)) for name in ("colspan", "rowspan"))
        elif tag in ("br", "p", "div", "sup"):
            self.handle_data(" ")
            self._in_footnote_mark = tag == "sup"

    def handle_endtag(self, tag: str) -> None:
        self._in_footnote_mark &= tag != "sup"
        if tag in ("td", "th"):
            self._end_cell()
        elif tag in ("tr", "caption", "table"):
            self._end_row()

    def handle_data(self, data: str) -> None:
        if self._text is not None and not self._in_footnote_mark:
            self._text.append(data)

    def _end_cell(self) -> None:
        if self._text is None:
            return
        text = " ".join("".join(self._text).split()).replace("|", r"\|")
        while self._covered_until.get(len(self._cells), 0) > len(self.rows):
            self._cells.append("")
            self.size += 1
        filler = "" if parse_figure(text) and not YEAR.fullmatch(text) else text
        for cell in [*[filler] * (self._width - 1), text]:
            self._covered_until[len(self._cells)] = len(self.rows) + self._height
            self._cells.append(cell)
            self.size += len(cell) + 1
        require(self.size, MOST_CHARACTERS, "characters or more once its HTML spans are written out")
        self._text, self._in_footnote_mark = None, False

    def _end_row(self) -> None:
        self._end_cell()
        if self._cells:
            self.rows.append((self._line, self._cells))
        self._cells = []


def _span(text: str | None) -> int:
    return min(int(text), _MAX_SPAN) if text and re.fullmatch("[1-9][0-9]{0,3}", text) else 1
