"""A person's rulings. Each is a ledger record that names the inputs and the findings that it was made on."""

import getpass
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Literal

from tieout.engine.errors import TieoutError
from tieout.engine.project.domain import PERSON, Correction, CorrectionKind
from tieout.engine.project.project import Project
from tieout.engine.store.ledger import Record, add_together, new_id
from tieout.engine.store.warehouse import Row
from tieout.engine.work.repair_context import RepairContext
from tieout.review.unpublished import unpublished

Ruling = Literal["accept", "reject", "exclude", "approve_pages", "refuse_pages", "canonical", "correct", "withdraw"]

STILL_CHECKING = "The last decision on {} is still being checked. Try again when that is done."
_SHOWN = ("check_name", "message", "expected", "found")


@dataclass(frozen=True)
class Case:
    """What one decision is about. `target` is the decision that it withdraws, or the reading that it makes."""

    subjects: Sequence[str]
    findings: Sequence[Row] = ()
    target: str | None = None


def decide(
    project: Project,
    subjects: Sequence[str],
    ruling: Ruling,
    reason: str,
    findings: Sequence[Row] = (),
    target: str | None = None,
) -> str:
    """Record one decision on some subjects, as they are in the published warehouse. Returns its id."""
    return decide_each(project, ruling, reason, [Case(subjects, findings, target)])[0]


def decide_each(project: Project, ruling: Ruling, reason: str, cases: Sequence[Case]) -> list[str]:
    """Record a decision for each case, or none. Returns their ids."""
    records = _records(project, ruling, reason, cases, _latest_id(project))
    add_together(project.ledger, "decision", records)
    return list(dict.fromkeys(record["decision_id"] for record in records))


def correct(project: Project, subject: str, correction: Correction, reason: str) -> str:
    """Add the reading in use, with one change, as a new reading. Returns the decision's id."""
    [known] = project.query("from qc.domain_statuses where subject = ?", [subject]) or [{"domain": None}]
    domain = next((domain for domain in project.domains if domain.name == known["domain"]), None)
    given = {name for name, value in asdict(correction).items() if value not in (None, False)}
    needs_reading = not domain or all(kind.needs_reading for kind in domain.corrections if given & set(kind.asks))
    if not domain or not domain.correct or (subject.startswith("file:") and needs_reading):
        raise TieoutError(f"{subject} has no reading to correct. Change its input file instead.")
    _require_a_change(subject, given, domain.corrections)
    earlier = [one for one in unpublished(project) if one.get("subject") == subject]
    if not can_build_on(earlier):
        raise TieoutError(STILL_CHECKING.format(subject))
    readings = [one["reading"] for one in earlier if one["reading"]]
    with project.warehouse.read() as connection:
        work = RepairContext(project, connection, unpublished=readings[-1] if readings else None)
        made = domain.correct(work, subject, correction)
    attempt_id = new_id(after=_latest_id(project))
    [decision] = _records(project, "correct", reason, [Case([subject], target=attempt_id)], after=attempt_id)
    decision |= {"places": made.places, "renumbers": made.renumbers}
    task = {"domain": known["domain"], "subject": subject, "basis": known["basis"], "action": "correct"}
    attempt = {"kind": "attempt", "id": attempt_id, **task, "extractor": PERSON, "cost_usd": 0.0}
    add_together(project.ledger, "decision", [decision, attempt | {"reading": made.reading}])
    return str(decision["decision_id"])


def can_build_on(earlier: Sequence[Record]) -> bool:
    """Whether a correction may follow a subject's unpublished decisions: its values must still go by the same names."""
    return not any(one.get("ruling") == "withdraw" or one.get("renumbers") for one in earlier)


def as_options(kind: CorrectionKind) -> list[str]:
    """The arguments of `tieout review correct` for it."""
    values = {name: [] if kind.fixed.get(name) is True else [name.upper()] for name in kind.options}
    return [word for name, value in values.items() for word in (f"--{name.replace('_', '-')}", *value)]


def _require_a_change(subject: str, given: set[str], kinds: Sequence[CorrectionKind]) -> None:
    usual = " ".join(as_options(kinds[0]))
    if unknown := given - {name for kind in kinds for name in kind.options}:
        raise TieoutError(f"{subject} takes no --{min(unknown).replace('_', '-')}. It is corrected with {usual}.")
    if not given - {"row", "column", "pointer", "above"}:
        raise TieoutError(f"Say what to change, as in {usual}.")


def _records(project: Project, ruling: Ruling, reason: str, cases: Sequence[Case], after: str) -> list[Record]:
    if not reason.strip():
        raise TieoutError("A decision needs a reason.")
    among, subjects = "subject in (select unnest(?))", [subject for case in cases for subject in case.subjects]
    known = project.query(f"select subject, domain, basis from qc.domain_statuses where {among}", [subjects])
    bases = {row["subject"]: row for row in known}
    query = f"select subject, check_name from qc.domain_findings where {among} and follows_from_basis"
    fixed = {(row["subject"], row["check_name"]) for row in project.query(query, [subjects])}
    shared = {"decided_by": _user(), "ruling": ruling, "reason": reason.strip().encode("utf-8", "replace").decode()}
    return [
        {
            **bases.get(subject, {"subject": subject, "domain": "custom", "basis": ""}),
            "decision_id": decision_id,
            **shared,
            "target": case.target,
            "findings": [
                {key: one[key] for key in _SHOWN} | {"follows_from_basis": (subject, one["check_name"]) in fixed}
                for one in case.findings
            ],
        }
        for decision_id, case in ((new_id(after), case) for case in cases)
        for subject in case.subjects
    ]


def _latest_id(project: Project) -> str:
    """The later of two decisions holds, so a new one follows all that the person could see, whatever the clocks say."""
    ids = "select decision_id as id from raw.decisions union all select attempt_id from qc.attempts"
    [row] = project.query(f"select coalesce(max(id), '') as latest from ({ids})")
    return str(max([row["latest"], *(one["decision_id"] for one in unpublished(project))]))


def _user() -> str | None:
    with suppress(KeyError, OSError):
        return getpass.getuser()
    return None
