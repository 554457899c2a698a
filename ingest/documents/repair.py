"""Repair at no cost. SQL has chosen the changes, and checks the reading that they give."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby

from tieout.engine.errors import InputError
from tieout.engine.project.domain import Attempt, Task
from tieout.engine.records import from_row
from tieout.engine.store.warehouse import rows
from tieout.engine.work.repair_context import RepairContext
from tieout.ingest.documents.attempts import collection_schemas, stored
from tieout.ingest.documents.changes import Order, carry_out

_ORDERS = """
    select * from documents.repair_orders
    inner join (select reading_id, collection, data from documents.readings) using (reading_id)
    where subject in (select unnest(?)) order by subject, pointer, repair_id
"""


def repair_values(work: RepairContext, tasks: Sequence[Task]) -> Iterator[Attempt]:
    """Take a document's flagged values from their places, or from another extractor that has them verified."""
    by_subject, schemas = {task.subject: task for task in tasks}, collection_schemas(work.project)
    for subject, group in groupby(rows(work.connection, _ORDERS, [list(by_subject)]), lambda row: row["subject"]):
        orders = list(group)
        try:
            data, schema = json.loads(orders[0]["data"]), schemas(orders[0]["collection"])
            changes = carry_out(data, [from_row(Order, order) for order in orders], schema)
            # The reader keeps its turn: SQL orders no change twice, and an LLM's answer may give it more to take.
            yield Attempt(by_subject[subject], stored(data, schema, changes), partial=True)
        except InputError as error:
            yield Attempt(by_subject[subject], failure=str(error))
