"""An extraction's JSON as leaves, each with the keys by which it is looked for on a page."""

import json
import math
import re
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from tieout.engine.errors import InputError
from tieout.ingest.documents.fields import Step, describe_all
from tieout.ingest.documents.pointers import join
from tieout.ingest.documents.reader.dates import find_dates, find_times
from tieout.ingest.documents.reader.numbers import currency_codes, find_numbers, number_key
from tieout.ingest.documents.reader.spellings import Spellings
from tieout.ingest.documents.records import DocumentReading, Field, Leaf
from tieout.ingest.documents.schema import MOST_DEPTH, Schema
from tieout.ingest.documents.terms import fold
from tieout.ingest.documents.units import in_other_units, named_unit

MOST_LEAVES = 100_000
_NOTHING = {"", "na", "none", "null", "unknown", "notapplicable", "notspecified"}
_NOTHING |= {"notfound", "notavailable", "notstated", "notprovided"}
_CHECKED = {"iban": "iban", "isin": "isin", "lei": "lei", "cusip": "cusip", "isbn": "isbn", "gtin": "ean", "ean": "ean"}
_ENGLISH = Spellings("en", ".")
_ABSENT = object()
_NO_ROW = "?"
"""Starts the pointers of a row that stands in for those of an empty array, so that its fields are still known."""


def as_reading(data: Any, schema: Schema) -> DocumentReading:
    """Raises `InputError` for one that is too large or too deep."""
    data, paths, leaves = _finite(data), dict[str, list[Step]](), []
    for leaf, path, value in _walk(data, schema, [Step(None, schema.shape([schema.root]))], Leaf("", "", None, "")):
        paths.setdefault(leaf.field, path[1:] or path)
        leaves += [] if leaf.pointer.startswith(_NO_ROW) else [(leaf, value)]
        if len(leaves) > MOST_LEAVES:
            raise InputError(f"it has more than the limit of {MOST_LEAVES:,} values")
    fields = describe_all(paths)
    for leaf, value in leaves:
        _give_keys(leaf, value, fields[leaf.field], paths[leaf.field][-1])
    text = json.dumps(data, ensure_ascii=False)
    return DocumentReading(text, [leaf for leaf, _ in leaves], list(fields.values()), schema.violations(data))


def _finite(data: Any) -> Any:
    """pandas writes NaN for an empty cell."""
    if isinstance(data, dict):
        return {key: _finite(value) for key, value in data.items()}
    if isinstance(data, list):
        return list(map(_finite, data))
    return None if isinstance(data, float) and not math.isfinite(data) else data


def _walk(node: Any, schema: Schema, path: list[Step], at: Leaf) -> Iterator[tuple[Leaf, list[Step], Any]]:
    """An object that is left out, or null, stands for its own leaves, but not for those of objects within it."""
    shape = path[-1].shape
    if len(path) > MOST_DEPTH:
        raise InputError(f"it is nested more deeply than the limit of {MOST_DEPTH} levels")
    is_container = isinstance(node, dict | list)
    if not is_container and (node is not _ABSENT or not (shape.properties or shape.items)):
        at.value = None if node is _ABSENT else json.dumps(node, ensure_ascii=False)
        yield at, path, node
    if isinstance(node, list):
        step = Step(None, schema.shape(shape.items))
        if not node and shape.items and not at.pointer.startswith(_NO_ROW):
            yield from _walk(
                {} if step.shape.properties else None, schema, [*path, step], Leaf(_NO_ROW, f"{at.field}/*", None, "")
            )
        for index, child in enumerate(node):
            pointer = join(at.pointer, index)
            row = (at.pointer, pointer) if isinstance(child, dict | list) else (at.array, at.record)
            yield from _walk(child, schema, [*path, step], Leaf(pointer, f"{at.field}/*", None, at.pointer, *row))
    elif isinstance(node, dict) or (node is None or node is _ABSENT):
        given = node if isinstance(node, dict) else {}
        for key in given | shape.properties:
            step = Step(key, schema.shape(shape.properties.get(key, shape.others)))
            if isinstance(node, dict) or not step.shape.properties:
                inner = Leaf(join(at.pointer, key), join(at.field, key), None, at.pointer, at.array, at.record)
                yield from _walk(given.get(key, _ABSENT), schema, [*path, step], inner)


def _give_keys(leaf: Leaf, value: Any, field: Field, step: Step) -> None:
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e300:
        leaf.kind, leaf.number, leaf.key = "number", float(value), number_key(value)
        if unit := named_unit(step.key or "", step.shape.title, step.shape.description):
            leaf.in_other_units = tuple(f"{name} {number_key(n)}" for name, n in in_other_units(value, unit))
    elif isinstance(value, str) and (fold(value) not in _NOTHING or value.strip() == "%"):
        leaf.text_key = fold(value) or None
        _read_text(leaf, value.strip(), field)


def _read_text(leaf: Leaf, text: str, field: Field) -> None:
    leaf.kind = "text"
    if len(text) > 60:
        return
    whole = re.sub(r"(?<=\d)[T ]00:00(?::00)?(?:\.0+)?(?:Z|\+00:?00)?$", "", text)
    days = [each for each in find_dates(whole, Spellings()) if each.end - each.start == len(whole)]
    amounts = list(find_numbers(text, _ENGLISH))
    spans = [each for each in amounts if each.kind == "duration" and each.start == 0 and each.end >= len(text) - 1]
    spans += [each for each in find_times(text) if each.end - each.start == len(text)]
    if days or spans:
        found = (days or spans)[0]
        leaf.kind, leaf.key = found.kind, found.keys[0]
    elif text in currency_codes() or text == "%":
        leaf.kind, leaf.key = "currency", text
    elif re.fullmatch(r"[-−(]?[$€£]? ?(?:\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+\.\d+)\)?", text) and amounts:
        leaf.kind, leaf.key = "number", amounts[0].keys[0]
        leaf.number, leaf.text_key = float(leaf.key) * (1 if amounts[0].sign == "none" else -1), None
    elif re.fullmatch(r"(?=.*\d)[\w./-]{3,}|[A-Z]{2}\d\d(?: [A-Z\d]{1,4})+", text):
        leaf.kind, leaf.bad_check_digits = "code", _bad_check_digits(text, field)
    if re.fullmatch(r"-?(?:0|[1-9]\d{0,14})", text):
        leaf.key, leaf.number = number_key(int(text)), float(text)


def _bad_check_digits(text: str, field: Field) -> str | None:
    """Only where the field's name says which kind of identifier it is."""
    name = {term.term for term in field.terms if term.role == "name"}
    kinds = [(kind.upper(), module) for kind, module in _CHECKED.items() if kind in name]
    if {"tax", "number"} <= name and re.match(r"[A-Z]{2}[A-Z\d]\d", text):
        kinds.append(("VAT number", "vatin"))
    for kind, module in kinds:
        errors = import_module("stdnum.exceptions")
        try:
            import_module(f"stdnum.{module}").validate(text)
        except errors.InvalidChecksum:
            return kind
        except errors.ValidationError:
            continue
    return None
