"""A person's rulings. Each is a ledger record that names the inputs and the findings that it was made on."""

import getpass
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from tieout.engine.errors import TieoutError
from tieout.engine.project.domain import PERSON, Correction
from tieout.engine.project.project import Project
from tieout.engine.store.ledger import Record, add_together, new_id
from tieout.engine.store.warehouse import Row
from tieout.engine.work.repair_context import RepairContext

Ruling = Literal["accept", "reject", "exclude", "approve_pages", "refuse_pages", "canonical", "correct", "withdraw"]

_SHOWN = ("check_name", "message", "expected", "found")


def decide(
    project: Project,
    subjects: Sequence[str],
    ruling: Ruling,
    reason: str,
    findings: Sequence[Row] = (),
    target: str | None = None,
) -> str:
    """Record one decision on some subjects, as they are in the published warehouse. Returns its id."""
    query = "select check_name from qc.domain_findings where list_contains(?, subject) and follows_from_basis"
    fixed = {row["check_name"] for row in project.query(query, [list(subjects)])}
    shown = [{key: one[key] for key in _SHOWN} | {"follows_from_basis": one["check_name"] in fixed} for one in findings]
    records = _records(project, subjects, ruling, reason, {"target": target, "findings": shown})
    add_together(project.ledger, "decision", records)
    return str(records[0]["decision_id"])


def correct(project: Project, subject: str, correction: Correction, reason: str) -> str:
    """Add the reading in use, with one change, as a new reading. Returns the decision's id."""
    if correction.value is None and correction.unit is None and not correction.remove:
        raise TieoutError("Give --unit, or --value with its --row and --column or its --pointer.")
    [known] = project.query("from qc.domain_statuses where subject = ?", [subject]) or [{"domain": None}]
    domain = next((domain for domain in project.domains if domain.name == known["domain"]), None)
    if not domain or not domain.correct or subject.startswith("file:"):
        raise TieoutError(f"{subject} has no reading to correct. Change its input file instead.")
    if (correction.pointer or correction.remove) and "--pointer" not in domain.correct_options:
        raise TieoutError(f"{subject} is corrected with {domain.correct_options}.")
    with project.warehouse.read() as connection:
        made = domain.correct(RepairContext(project, connection), subject, correction)
    attempt_id = _next_id(project)
    details = {"target": attempt_id, "findings": [], "places": made.places}
    [decision] = _records(project, [subject], "correct", reason, details, after=attempt_id)
    task = {"domain": known["domain"], "subject": subject, "basis": known["basis"], "action": "correct"}
    attempt = {"kind": "attempt", "id": attempt_id, **task, "extractor": PERSON, "cost_usd": 0.0}
    add_together(project.ledger, "decision", [decision, attempt | {"reading": made.reading}])
    return str(decision["decision_id"])


def _records(
    project: Project, subjects: Sequence[str], ruling: Ruling, reason: str, details: Record, after: str = ""
) -> list[Record]:
    if not reason.strip():
        raise TieoutError("A decision needs a reason.")
    known = project.query("from qc.domain_statuses where list_contains(?, subject)", [list(subjects)])
    bases = {row["subject"]: {"domain": row["domain"], "basis": row["basis"]} for row in known}
    shared = {
        "decision_id": new_id(after) if after else _next_id(project),
        "decided_by": _user(),
        "ruling": ruling,
        "reason": reason.strip().encode("utf-8", "replace").decode(),
        **details,
    }
    return [{"subject": name, **bases.get(name, {"domain": "custom", "basis": ""}), **shared} for name in subjects]


def _next_id(project: Project) -> str:
    """The later of two decisions holds, so a new one follows all that the person could see, whatever the clocks say."""
    ids = "select decision_id as id from raw.decisions union all select attempt_id from qc.attempts"
    [row] = project.query(f"select coalesce(max(id), '') as latest from ({ids})")
    return new_id(after=row["latest"])


def _user() -> str | None:
    with suppress(KeyError, OSError):
        return getpass.getuser()
    return None
