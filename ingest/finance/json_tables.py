"""JSON of any usual shape as Markdown tables: rows with their periods, periods with their items, or single figures.

A key or a sibling says what lies under it: a statement, a period, a section or a label. Each figure is put where all
that is said above it leads.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from tieout.ingest.finance.extractions import is_period, role_of, title_of
from tieout.ingest.finance.figures import Style, parse_figure
from tieout.ingest.finance.limits import MOST_COLUMNS, MOST_ROWS, require
from tieout.ingest.finance.markdown_text import cell_text, number_style, table_line

_KEYS = {
    "period": re.compile(
        r"(fiscal |reporting )?(period|year|quarter)( (end|ended|ending)( date)?| label)?|fy|(end |as of )?date"
        r"|as (of|at)|duration|months|column|heading"
    ),
    "periods": re.compile(r"periods|columns|headings|headers?|years|dates"),
    "title": re.compile(r"title|caption|statement( type| name)?|type|scope|consolidation"),
    "figure": re.compile(r"(value|amount|figure)s?|rows|(line )?items|lines|data|statements|tables?|children|results?"),
    "about": re.compile(
        r"company( name)?|entity|ticker|symbol|cik|id|filing|form|document|file|source (file|qc status)|source|metadata"
        r"|(indent )?level|indent|order|index|row( number)?|confidence|is .*|unconfirmed|fiscal year end.*"
    ),
}
_NOTE = re.compile(r"notes?|(source.)?pages?|comments?", re.I)
_KINDS = {"pl": "Income statement", "is": "Income statement", "bs": "Balance sheet", "cf": "Cash flow"}
_SCALES = {"1": "units", "1000": "thousands", "1000000": "millions", "1000000000": "billions"}


@dataclass(frozen=True)
class _Place:
    """All that is said above a value."""

    title: str = ""
    unit: str = ""
    period: str = ""
    periods: tuple[str, ...] = ()
    section: str = ""
    label: str | None = None
    canonical: str = ""
    ref: str = ""
    row: int | None = None
    """Tells apart rows that hold all of their periods and have one label."""


@dataclass
class _Table:
    unit: str = ""
    order: list[tuple[Any, ...]] = field(default_factory=list)
    places: dict[tuple[Any, ...], _Place] = field(default_factory=dict)
    cells: dict[str, dict[tuple[Any, ...], Any]] = field(default_factory=dict)
    seen: Counter[tuple[Any, ...]] = field(default_factory=Counter)

    def add(self, place: _Place, value: Any) -> None:
        """A row that only a later period has goes after the one before it there."""
        name, column = (place.section, place.label, place.row), self.cells.setdefault(place.period, {})
        self.seen[*name, place.period] += 1
        if (key := (*name, self.seen[*name, place.period])) not in self.places:
            is_late = place.row is None and column and len(self.cells) > 1
            self.order.insert(self.order.index(next(reversed(column))) + 1 if is_late else len(self.order), key)
            self.places[key] = place
        column[key], self.unit = value, self.unit or place.unit
        require(len(self.order), MOST_ROWS, "rows")
        require(len(self.cells), MOST_COLUMNS, "periods")

    def text(self, title: str) -> str:
        roles = [role for role in ("canonical", "ref") if any(getattr(place, role) for place in self.places.values())]
        header = ["Line item", *map(str.capitalize, roles), *self.cells]
        lines = [
            title,
            f"UNIT_TYPE: {self.unit}" if self.unit else "",
            "",
            table_line(header),
            "|---" * len(header) + "|",
        ]
        section = ""
        for key in self.order:
            place = self.places[key]
            if place.section != section and (section := place.section):
                lines.append(table_line([section, *[""] * (len(header) - 1)]))
            figures = (cell_text(column.get(key)) for column in self.cells.values())
            lines.append(table_line([place.label or "", *(getattr(place, role) for role in roles), *figures]))
        return "\n".join([*lines, ""])


def json_tables(data: Any) -> list[tuple[str, Style | None]]:
    """One table for each statement, with its decimal mark if that is known."""
    tables = defaultdict[str, _Table](_Table)
    for place, value in _figures(data, _Place()):
        tables[place.title].add(place, value)
    return [
        (table.text(title), number_style(value for column in table.cells.values() for value in column.values()))
        for title, table in tables.items()
    ]


def key_role(key: str) -> str | None:
    """What a key's value is, where the key is no label and no period."""
    words = _words(key).lower()
    return next((role for role, pattern in _KEYS.items() if pattern.fullmatch(words)), None) or role_of(words)


def _words(key: str) -> str:
    """`netIncome` and `net_income` are "net Income" and "net income"."""
    return key if " " in key else re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", key).strip()


def _figures(data: Any, place: _Place) -> Iterator[tuple[_Place, Any]]:
    if isinstance(data, dict):
        yield from _members(data, place)
    elif not isinstance(data, list):
        if place.label is not None and not isinstance(data, bool) and (place.period or parse_figure(cell_text(data))):
            yield place, data
    elif data and all(isinstance(row, list) for row in data):
        headings, rows = (place.periods, data) if place.periods else (tuple(map(cell_text, data[0][1:])), data[1:])
        for row in filter(None, rows):
            yield from _figures(row[1:], replace(place, label=cell_text(row[0]), row=id(row), periods=headings))
    elif place.periods and not any(isinstance(each, dict | list) for each in data):
        periods = [*place.periods, *[""] * len(data)] if len(data) >= len(place.periods) else [""] * len(data)
        for period, value in zip(periods, data, strict=False):
            yield from _figures(value, replace(place, period=period))
    else:
        section = place.section if place.label is None else place.label
        for each in data:
            is_named = isinstance(each, dict) and "label" in map(key_role, each)
            inner = replace(place, label=None, section=section, row=None) if is_named else place
            found = list(_figures(each, inner))
            if is_named and not found:
                section = _told(each, inner)[0].label or section  # a row with no figures heads those after it
            else:
                yield from ((replace(at, section=at.section or section), value) for at, value in found)


def _members(data: dict[str, Any], place: _Place) -> Iterator[tuple[_Place, Any]]:
    place, rest = _told(data, place)
    for key, value in rest.items():
        is_nested = isinstance(value, dict | list)
        if key_role(key) in ("figure", "periods"):
            inner = place
        elif not place.period and is_period(key) and not _has_periods(value) and not title_of(key):
            inner = replace(place, period=key)
        elif is_nested and place.label is None and not title_of(place.title) and (title := _title(key)):
            inner = replace(place, title=f"{place.title} {title}".strip())
        else:
            label = _words(key)
            inner = replace(place, section=place.label or place.section, label=label[:1].upper() + label[1:], row=None)
        yield from _figures(value, inner)


def _has_periods(data: Any) -> bool:
    return isinstance(data, dict) and sum(map(is_period, data)) * 2 >= max(len(data), 1)


def _title(key: str) -> str | None:
    words = _words(key)
    is_title = title_of(words) and not re.search(r"(?i)activit|operating|investing|financing", words)
    return words if is_title or words.lower().endswith("consolidated") else _KINDS.get(key.lower())


def _told(data: dict[str, Any], place: _Place) -> tuple[_Place, dict[str, Any]]:
    """The place with what an object says of itself, and its other members."""
    said, rest = defaultdict[str, list[str]](list), {}
    is_row = "label" in map(key_role, data) or _has_periods(data)
    for key, value in data.items():
        role = key_role(key)
        is_list = isinstance(value, list) and not any(isinstance(each, dict | list) for each in value)
        if role == "note" and not is_row and not _NOTE.fullmatch(key):
            rest[key] = value  # a label that speaks of a change
        elif role in ("about", "unit") and isinstance(value, dict):
            place = _told(value, place)[0]
        elif role in ("about", "note"):
            continue
        elif role in ("periods", "title") and is_list:
            said[role] += map(cell_text, value)
        elif role and role not in ("figure", "periods") and not isinstance(value, dict | list):
            said[role].append(_spelled(key, cell_text(value)))
        else:
            rest[key] = value
    changes: dict[str, Any] = {role: " ".join(said[role]).strip() for role in ("unit", "section", "ref", "canonical")}
    changes = {role: text for role, text in changes.items() if text}
    if said["title"]:
        changes["title"] = " ".join([place.title, *(_title(text) or _words(text) for text in said["title"])]).strip()
    if any(said["period"]):
        changes["period"] = " ".join(filter(None, said["period"]))
    if said["periods"]:
        changes["periods"] = tuple(filter(is_period, said["periods"]))
    if said["label"] and any(map(is_period, said["label"])) and place.label is None and len(said["label"][0]) < 16:
        changes["period"] = said["label"][0]
    elif said["label"] and title_of(said["label"][0]) and any(isinstance(value, list) for value in rest.values()):
        changes["title"] = said["label"][0]
    elif said["label"]:
        has_periods = not said["period"] and any(
            is_period(key) or isinstance(value, dict | list) for key, value in rest.items()
        )
        changes |= {"label": _words(said["label"][0]), "row": id(data) if has_periods else None}
    return replace(place, **changes), rest


def _spelled(key: str, text: str) -> str:
    """A bare number as its key explains it."""
    words = _words(key).lower()
    if key_role(key) == "unit":
        return _SCALES.get(text, text)
    if text.isdigit() and len(text) <= 2 and key_role(key) == "period":
        return f"Q{text}" if "quarter" in words else f"{text}M"
    return text
