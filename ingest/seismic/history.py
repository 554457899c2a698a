"""Records each survey's metadata in the ledger, so that a later change to it is noticed."""

from collections.abc import Iterator, Sequence

from tieout.engine.project.domain import Attempt, Task
from tieout.engine.records import from_row
from tieout.engine.store.warehouse import rows
from tieout.engine.work.repair_context import RepairContext
from tieout.ingest.seismic.reading import SeismicReading


def record_metadata(work: RepairContext, tasks: Sequence[Task]) -> Iterator[Attempt]:
    """Record what each new or changed survey states, so that a later change is noticed."""
    query = (
        "select subject, history.metadata_hash, history.geometry_hash, "
        "[fact for fact in facts if not fact.derived] as facts from seismic.survey_history as history "
        "join raw.seismic_surveys using (path) where not is_recorded"
    )
    present = {row["subject"]: row for row in rows(work.connection, query)}
    for task in tasks:
        yield Attempt(task, reading=from_row(SeismicReading, present[task.subject]))
