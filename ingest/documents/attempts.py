"""The readings that the ledger keeps of repairs and corrections."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from tieout.engine.errors import InputError
from tieout.engine.project.project import Project
from tieout.engine.store.ledger import Record
from tieout.ingest.documents.collections import find_collections
from tieout.ingest.documents.extractions import schema_text
from tieout.ingest.documents.leaves import as_reading
from tieout.ingest.documents.records import Change, DocumentReading
from tieout.ingest.documents.schema import Schema, parse_schema


def stored(data: Any, schema: Schema, changes: Sequence[Change] = ()) -> dict[str, Any]:
    """An attempt's reading. Raises `InputError` for one that is too large or too deep."""
    return {"data": as_reading(data, schema).data, "changes": [vars(change) for change in changes]}


def complete_attempts(project: Project, attempts: list[Record]) -> list[Record]:
    """Each reading with its leaves, by today's schema. One whose schema is broken has no reading for now."""
    schema = collection_schemas(project)

    def completed(kept: Record, subject: str) -> DocumentReading | None:
        try:
            reading = as_reading(json.loads(kept["data"]), schema(subject.split("/")[1]))
        except InputError:
            return None
        reading.changes = [Change(**change) for change in kept.get("changes", ())]
        return reading

    return [
        each | {"reading": each.get("reading") and completed(each["reading"], each["subject"])} for each in attempts
    ]


def collection_schemas(project: Project) -> Callable[[str], Schema]:
    """Gives a collection's schema by its name. The folders are searched once, when the first is asked for."""
    collections = cache(lambda: {each.name: each for each in find_collections(project)})
    return cache(lambda name: parse_schema((found := collections().get(name)) and schema_text(found)))
