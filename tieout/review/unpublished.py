"""Decisions that are in the ledger and not yet in the warehouse, as while a rebuild runs behind the review app."""

from tieout.engine.project.project import Project
from tieout.engine.store.ledger import Record, read_decision_files


def unpublished(project: Project) -> list[Record]:
    """Oldest first, each correction with its `reading`. A decision and its withdrawal that both wait cancel out."""
    [known] = project.query("select coalesce(list(distinct decision_id), []) as ids from raw.decisions")
    records, published = read_decision_files(project.ledger), {None, *known["ids"]}
    readings = {record["id"]: record.get("reading") for record in records if record["kind"] == "attempt"}
    new = [one for one in records if one["kind"] == "decision" and one.get("decision_id") not in published]
    withdrawn = {one.get("target") for one in new if one.get("ruling") == "withdraw"} - published
    return [
        one | {"reading": readings.get(one.get("target"))}
        for one in sorted(new, key=lambda one: one["decision_id"])
        if one["decision_id"] not in withdrawn and one.get("target") not in withdrawn
    ]
