"""A person's change to a document's JSON."""

import json
from typing import Any

from tieout.engine.errors import InputError, TieoutError
from tieout.engine.project.domain import Corrected, Correction, CorrectionKind
from tieout.engine.work.repair_context import RepairContext
from tieout.ingest.documents.attempts import collection_schemas
from tieout.ingest.documents.csv_rows import typed
from tieout.ingest.documents.leaves import as_reading
from tieout.ingest.documents.pointers import put
from tieout.ingest.documents.schema import Schema

KINDS = (
    CorrectionKind("Change the value", {"value": "null for none"}, ("pointer",)),
    CorrectionKind(
        "Remove the value or row", {"pointer": "/lines/0"}, (), {"remove": True}, ("documents_row_invented",)
    ),
    CorrectionKind("Add a value or row", {"pointer": "/lines/-", "value": "JSON"}, checks=("documents_row_missing",)),
)


def correct(work: RepairContext, subject: str, correction: Correction) -> Corrected:
    """The value takes the type that the schema gives it, or else that of the one it replaces. `null` is null."""
    if correction.pointer is None:
        raise TieoutError("A document is corrected with --pointer POINTER, and --value VALUE or --remove.")
    query = "select collection, data::varchar from documents.records where subject = ? and data is not null"
    for collection, text in work.connection.execute(query, [subject]).fetchall():
        data, schema = (
            json.loads(work.unpublished["data"] if work.unpublished else text),
            collection_schemas(work.project)(collection),
        )
        try:
            value = _value(work, subject, schema, correction.pointer, correction.value or "")
            place = put(data, correction.pointer, value, remove=correction.remove)
            renumbers = correction.remove or isinstance(value, list)
            return Corrected({"data": as_reading(data, schema).data}, [place], renumbers)
        except InputError as error:
            raise TieoutError(f"{subject} cannot be corrected: {error}.") from None
    raise TieoutError(f"{subject} has no extraction to correct. Add or mend its files instead.")


def _value(work: RepairContext, subject: str, schema: Schema, pointer: str, text: str) -> Any:
    shape = schema.shape_at(pointer)
    query = "from documents.values where subject = ? and pointer = ? and json_type(value) = 'VARCHAR'"
    if not shape.types and work.connection.execute(query, [subject, pointer]).fetchall():
        shape.types = ["string"]
    return None if text == "null" else typed(text, shape)
