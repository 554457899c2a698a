"""Repair from the page. SQL has chosen and proven the table; this only copies it."""

from collections.abc import Iterator, Sequence

from tieout.engine.project.domain import Attempt, Task
from tieout.engine.records import from_row
from tieout.engine.work.repair_context import RepairContext
from tieout.ingest.ubx.layout import Definition


def reextract(work: RepairContext, tasks: Sequence[Task]) -> Iterator[Attempt]:
    """Read each wrong or missing message again, from the table that its manual prints."""
    tables = dict(work.connection.execute("select subject, definition from ubx.repair_sources").fetchall())
    for task in tasks:
        if task.subject in tables:
            yield Attempt(task, reading=from_row(Definition, tables[task.subject]))
        else:
            yield Attempt(task, failure="the manual has no table for this message that the reader could prove")
