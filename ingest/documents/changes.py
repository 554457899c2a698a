"""Makes the changes that SQL has chosen to a document's JSON, in the spelling that its schema and its values use."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice
from typing import Any

from tieout.engine.errors import InputError
from tieout.ingest.documents.pointers import get, join, put, split
from tieout.ingest.documents.records import Change
from tieout.ingest.documents.schema import Schema
from tieout.ingest.documents.terms import fold
from tieout.ingest.documents.units import converted, is_convertible, named_unit

_FULL_STOP = re.compile(r"(?<=[a-z]{3})(?<!Corp)\.$")
"""Not that of an abbreviation."""


@dataclass
class Printed:
    """What a place prints. `like` is the JSON of a value of the same field."""

    kind: str
    text: str
    key: str | None
    number: float | None
    unit: str | None
    like: str | None


@dataclass
class Cell:
    """One value of a new row. One that `is_kept` is the same in all rows."""

    pointer: str
    printed: Printed | None
    is_kept: bool


@dataclass
class Order:
    """A row of `documents.page_repairs` or of `documents.repair_orders`."""

    pointer: str
    operation: str
    text: str | None
    """The right letters for `respell`, and JSON for `borrow`."""
    printed: Printed | None
    row_line: int | None
    row_number: int | None
    cells: list[Cell] | None
    needs: str | None
    repair_id: str | None = None


def carry_out(data: Any, orders: Sequence[Order], schema: Schema) -> list[Change]:
    """Change it in place. The pointers that are returned are those after all rows have moved."""
    places: list[tuple[Any, tuple[str, ...], Order]] = []
    removed = [
        (get(data, order.pointer.rpartition("/")[0]), get(data, order.pointer), order)
        for order in orders
        if order.operation == "remove"
    ]
    for order in (each for each in orders if each.operation not in ("insert", "remove")):
        *path, last = split(order.pointer)
        with suppress(InputError):  # under a null object. It stays flagged, and so is not tried again.
            put(data, order.pointer, _value(data, order, schema))
            places.append((get(data, join("", *path)), (last,), order))
    for order in sorted((each for each in orders if each.cells), key=lambda order: -(order.row_line or 0)):
        rows = get(data, order.pointer)
        rows.insert(order.row_number, row := _row(rows, order, schema))
        places.append((row, (), order))
    for rows, row, _ in removed:
        rows[:] = [each for each in rows if each is not row]
    pointers = {id(node): pointer for pointer, node in _containers(data, "")}
    now = {id(order): join(pointers[id(node)], *keys) for node, keys, order in places if id(node) in pointers}
    return [
        Change(
            None if each.operation == "remove" else now.get(id(each), each.pointer),
            each.repair_id,
            each.needs or "verified",
        )
        for each in orders
    ]


def _containers(node: Any, pointer: str) -> Iterator[tuple[str, Any]]:
    if isinstance(node, dict | list):
        yield pointer, node
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from _containers(child, join(pointer, key))


def _value(data: Any, order: Order, schema: Schema) -> Any:
    if order.printed:
        return _spelt(order.printed, order.pointer, schema)
    return (
        json.loads(order.text or "")
        if order.operation == "borrow"
        else _respelt(get(data, order.pointer), order.text or "")
    )


def _row(rows: list[Any], order: Order, schema: Schema) -> Any:
    """Made from the row before it. An empty cell is left out if another row leaves it out, and is null otherwise."""
    row = deepcopy(rows[max((order.row_number or 0) - 1, 0)])
    for _, node in list(_containers(row, ""))[1:]:
        if isinstance(node, list):
            node.clear()
    for cell in (each for each in order.cells or () if not each.is_kept):
        key, *deeper = split(cell.pointer)
        if not cell.printed and not deeper and any(isinstance(each, dict) and key not in each for each in rows):
            row.pop(key, None)
            continue
        with suppress(InputError):
            put(row, cell.pointer, cell.printed and _spelt(cell.printed, f"{order.pointer}/0{cell.pointer}", schema))
    return row


def _respelt(text: str, printed: str) -> str:
    """With the printed letters where its own differ. Its spaces and marks stay."""
    letters = [letter for each in printed for letter in (each if len(fold(each)) == 1 else fold(each))]
    if len(letters) != sum(len(fold(each)) for each in text):
        return printed
    remaining, has_case = iter(letters), not (printed.isupper() or printed.islower())
    spelt = []
    for old in text:
        new = "".join(islice(remaining, len(fold(old))))  # ß is two letters
        in_case = new if has_case else new.upper() if old.isupper() or text.isupper() else new.lower()
        spelt.append(old if fold(old) == fold(new) else in_case)
    return "".join(spelt)


def _spelt(printed: Printed, pointer: str, schema: Schema) -> Any:
    shape, like = schema.shape_at(pointer), json.loads(printed.like or "null")
    if printed.number is not None:
        number, unit = printed.number, named_unit(split(pointer)[-1], shape.title, shape.description)
        if unit and printed.unit and is_convertible(unit, printed.unit):
            number = converted(number, printed.unit, unit)
        number = int(number) if number.is_integer() else number
        is_text = not {"number", "integer"} & set(shape.types) if shape.types else isinstance(like, str)
        return (printed.text if number >= 0 else str(number)) if is_text else number
    if printed.kind == "date":
        is_iso = shape.format == "date" or "YYYY-MM-DD" in shape.description or like is None
        return printed.key if is_iso or re.match(r"\d{4}-\d\d-\d\d", str(like)) else printed.text
    if printed.kind == "duration":
        count, _, period = (printed.key or "").partition(" ")
        length = float(count)
        length, period = (length / 12, "year") if re.search("(?i)year|anniv|jahr", printed.text) else (length, period)
        return f"{length:g} {period}{'s' * (length != 1)}"
    if printed.kind == "time" and not re.search(r"[AaPp]|^\d:", str(like)):
        return printed.key
    return printed.key if printed.kind == "currency" else _FULL_STOP.sub("", printed.text.strip(" ,;:"))
