"""Repair from the page. SQL has chosen and proven the table; this only copies it."""

from collections.abc import Iterator, Sequence

from tieout.engine.project.domain import Attempt, Task
from tieout.engine.records import from_row
from tieout.engine.work.repair_context import RepairContext
from tieout.ingest.ubx.keys.key import Key
from tieout.ingest.ubx.layout import Definition
from tieout.ingest.ubx.reading import MessageReading


def reextract(work: RepairContext, tasks: Sequence[Task]) -> Iterator[Attempt]:
    """Read each wrong or missing message or key again, from the table that its manual prints."""
    tables = dict(work.connection.execute("select subject, definition from ubx.repair_sources").fetchall())
    keys = dict(work.connection.execute("select subject, stated from ubx.key_repair_sources").fetchall())
    for task in tasks:
        if task.subject in keys:
            key = from_row(Key, keys[task.subject])
            yield Attempt(task, reading=MessageReading(key.name, None, None, key=key))
        elif task.subject in tables:
            yield Attempt(task, reading=from_row(Definition, tables[task.subject]))
        else:
            yield Attempt(task, failure="the manual has no table for this message that the reader could prove")
