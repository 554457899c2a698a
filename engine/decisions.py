"""A person's rulings. Each is a ledger record that names the inputs and the findings that it was made on."""

import getpass
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from tieout.engine.domain import PERSON, Correction, Work
from tieout.engine.errors import TieoutError
from tieout.engine.ledger import appending, new_id
from tieout.engine.project import Project
from tieout.engine.warehouse import Row

Ruling = Literal["accept", "reject", "exclude", "approve_pages", "refuse_pages", "canonical", "correct", "withdraw"]

_SHOWN = ("check_name", "message", "expected", "found")


def open_findings(project: Project, subject: str) -> list[Row]:
    """What a person is shown before a ruling: the findings that nothing explains."""
    return project.query("from qc.findings where subject = ? and explanation is null", [subject])


def decide(
    project: Project,
    subjects: Sequence[str],
    ruling: Ruling,
    reason: str,
    findings: Sequence[Row] = (),
    target: str | None = None,
) -> str:
    """Record one decision on some subjects, as they are in the published warehouse. Returns its id."""
    if not reason.strip():
        raise TieoutError("A decision needs a reason.")
    known = project.query("from qc.domain_subjects where list_contains(?, subject)", [list(subjects)])
    places = {row["subject"]: {"domain": row["domain"], "basis": row["basis"]} for row in known}
    shared = {
        "decision_id": new_id(),
        "decided_by": _user(),
        "ruling": ruling,
        "reason": reason.strip().encode("utf-8", "replace").decode(),
        "target": target,
        "findings": [{key: finding[key] for key in _SHOWN} for finding in findings],
    }
    with appending(project.ledger, "decision") as append:
        for subject in subjects:
            append({"subject": subject, **places.get(subject, {"domain": "custom", "basis": ""}), **shared})
    return str(shared["decision_id"])


def correct(project: Project, subject: str, correction: Correction, reason: str) -> str:
    """Add the reading in use, with one change, as a new reading. Returns the decision's id."""
    [known] = project.query("from qc.domain_subjects where subject = ?", [subject]) or [{"domain": None}]
    apply = next((domain.correct for domain in project.domains if domain.name == known["domain"]), None)
    if not apply or subject.startswith("file:"):
        raise TieoutError(f"{subject} has no reading to correct. Change its input file instead.")
    with project.warehouse.read() as connection:
        reading = apply(Work(project, connection), subject, correction)
    attempt_id = new_id()
    # The decision goes first: a correction counts only while its decision stands.
    decision_id = decide(project, [subject], "correct", reason, target=attempt_id)
    task = {"domain": known["domain"], "subject": subject, "basis": known["basis"], "action": "correct"}
    with appending(project.ledger, "attempt") as append:
        append({"id": attempt_id, **task, "extractor": PERSON, "cost_usd": 0.0, "reading": reading})
    return decision_id


def _user() -> str | None:
    with suppress(KeyError, OSError):
        return getpass.getuser()
    return None
