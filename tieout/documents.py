"""Checks one extraction against one document, with no project. It runs the pipeline's own SQL, and writes nothing."""

import json
import os
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel, TypeAdapter

from tieout.engine.errors import InputError, TieoutError
from tieout.engine.records import from_row
from tieout.engine.runner.in_memory import InMemory
from tieout.ingest.documents.changes import Order, carry_out
from tieout.ingest.documents.leaves import as_reading
from tieout.ingest.documents.reader import from_words, read_words
from tieout.ingest.documents.records import Change, Document, DocumentReading
from tieout.ingest.documents.schema import Schema, parse_schema
from tieout.ingest.text import parse_answer, read_text

_VERDICTS, _STATUSES = "documents.verdicts", "documents.reading_statuses"
_FEEDBACK = """Your extraction was checked against the document, and these values failed:
{}Read them again, and reply with the whole extraction. Change nothing else. Give null for what is not printed."""
_MOST_TRIES = 4
_ONE_AT_A_TIME = threading.Lock()
"""Neither PyMuPDF nor the database is for several threads."""


@dataclass(frozen=True)
class Value:
    """One row of `documents.values`."""

    pointer: str
    field: str
    value: Any
    status: str
    reason: str
    printed: str | None
    label: str | None
    page: int | None
    box: list[float] | None


@dataclass(frozen=True)
class Result:
    """`status` is the weakest of the values that count."""

    status: str
    reason: str
    data: Any
    values: list[Value]

    @property
    def flagged(self) -> list[Value]:
        """The values that the document contradicts, and what the extraction leaves out."""
        return [value for value in self.values if value.status == "flagged"]

    @property
    def feedback(self) -> str:
        """What to send back to the LLM that made the extraction. Empty if nothing is flagged."""
        findings = "".join(f"- {value.reason}\n" for value in self.flagged)
        return findings and _FEEDBACK.format(findings)


@dataclass
class _Reading(DocumentReading):
    reading_id: str = "given"
    subject: str = "given"
    collection: str = "given"
    origin: str = "delivered"
    is_first_hand: bool = True
    source_path: str = "given"


def verify(source: str | os.PathLike[str], data: Any, schema: Any = None, *, repair: bool = False) -> Result:
    """Whether the PDF or picture gives each value of `data` to its field.

    `data` is a dict, a list, a Pydantic object, JSON text or the `Path` of a JSON file. `schema` is a JSON Schema in
    any of those forms, or a Pydantic class, which a Pydantic object brings along. With `repair`, the result's `data`
    has each flagged value that the page settles put right. Raises `TieoutError` for what cannot be read.
    """
    if schema is None and isinstance(data, BaseModel):
        schema = type(data)
    with _naming(schema, "The schema"):
        parsed = parse_schema(_schema_text(schema))
    with _naming(data, "The extraction"):
        reading = _Reading(**vars(as_reading(_json(data), parsed)))
    with _ONE_AT_A_TIME:
        with _naming(Path(source), "The document"):
            document = from_words(read_words(Path(source)))
        delivered = result = _checked(reading, {"raw.documents_files": {"given": document}})
        if repair and result.flagged and (repaired := _repaired(reading, parsed)):
            result = _with_repairs(_checked(repaired, {}), repaired.changes)
        return result if len(result.flagged) <= len(delivered.flagged) else delivered


def _checked(reading: _Reading, document: Mapping[str, Any]) -> Result:
    [status] = _rules().read(_STATUSES, "reading_id", {**document, "documents.readings": {"given": reading}})
    rows = _rules().read(_VERDICTS, "position, pointer", {})
    values = [from_row(Value, row | {"value": json.loads(row["value"] or "null")}) for row in rows]
    return Result(status["status"], status["first_error"] or status["reason"], json.loads(reading.data), values)


def _repaired(reading: _Reading, schema: Schema) -> _Reading | None:
    """With those of the page's repairs that hold when they are checked."""
    found = _rules().read("documents.page_repairs", "pointer, row_line", {})
    orders = [from_row(Order, row | {"repair_id": str(number)}) for number, row in enumerate(found)]
    for _ in range(_MOST_TRIES):
        if not orders:
            break
        data = json.loads(reading.data)
        changes = carry_out(data, orders, schema)
        tried = replace(_Reading(**vars(as_reading(data, schema))), changes=changes)
        outcomes = _rules().read("documents.changes", "pointer", {"documents.readings": {"given": tried}})
        if not (failed := {row["repair_id"] for row in outcomes if not row["holds"]}):
            return tried
        orders = [order for order in orders if order.repair_id not in failed]
    return None


def _with_repairs(result: Result, changes: list[Change]) -> Result:
    places = tuple(f"{change.pointer}/" for change in changes if change.pointer is not None)
    values = [
        replace(each, status="repaired")
        if each.status == "verified" and f"{each.pointer}/".startswith(places)
        else each
        for each in result.values
    ]
    return replace(result, values=values, status="repaired" if result.status == "verified" else result.status)


@cache
def _rules() -> InMemory:
    given: Mapping[str, type] = {"raw.documents_files": Document, "documents.readings": _Reading}
    return InMemory("documents", given, [_STATUSES], is_tiny=False)


def _json(data: Any) -> Any:
    if isinstance(data, str | os.PathLike):
        return parse_answer(data if isinstance(data, str) else read_text(Path(data)))
    if isinstance(data, BaseModel):
        data = data.model_dump(by_alias=True)
    return TypeAdapter(Any).dump_python(_with_numbers(data), mode="json", by_alias=True)


def _with_numbers(data: Any) -> Any:
    """Pydantic would write a `Decimal` as text."""
    if isinstance(data, Mapping):
        return {key: _with_numbers(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return list(map(_with_numbers, data))
    return float(data) if isinstance(data, Decimal) else data


def _schema_text(schema: Any) -> str | None:
    if schema is None or (isinstance(schema, str) and schema.lstrip().startswith("{")):
        return schema
    if isinstance(schema, str | os.PathLike):
        return read_text(Path(schema))
    return json.dumps(schema if isinstance(schema, Mapping) else TypeAdapter(schema).json_schema())


@contextmanager
def _naming(given: Any, otherwise: str) -> Iterator[None]:
    name = os.fspath(given) if isinstance(given, os.PathLike) else otherwise
    try:
        yield
    except (InputError, ValueError, RecursionError) as error:
        raise TieoutError(f"{name} cannot be read: {error}.") from None
    except OSError as error:
        raise TieoutError(f"{name} cannot be read: {error.strerror or error}.") from None
