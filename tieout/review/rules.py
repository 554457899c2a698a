"""What may be decided about a subject. Each function refuses what may not be, and records the rest in the ledger."""

from collections.abc import Sequence

from tieout.engine.errors import TieoutError
from tieout.engine.project.project import Project
from tieout.engine.store.warehouse import Row
from tieout.review.decisions import Ruling, decide
from tieout.review.subjects import find_subject


def queue(project: Project) -> list[Row]:
    """The rows of `qc.triage` that wait for a person."""
    return project.query("from qc.triage where not autonomous order by domain, diagnosis, subject")


def rulings_for(triage: Row) -> tuple[Ruling, Ruling]:
    """The two answers to a row of the queue."""
    return ("accept", "reject") if triage["action"] == "flag_review" else ("approve_pages", "refuse_pages")


def findings_to_rule_on(project: Project, subject: str, ruling: Ruling = "accept") -> list[Row]:
    """The open findings. Where no error is open, a rejection also overrules those that a person accepted."""
    findings = project.query("from qc.findings where subject = ? and explanation is null", [subject])
    if ruling == "reject" and not any(finding["severity"] == "error" for finding in findings):
        findings += project.query("from qc.findings where subject = ? and explanation like 'Accepted: %'", [subject])
    return findings


def can_be_accepted(project: Project, subject: str) -> bool:
    """False for a flagged subject that has nothing to publish, which no acceptance would change."""
    return not project.query(
        "from qc.domain_statuses where subject = ? and checked_status = 'flagged' and is_empty", [subject]
    )


def rule_on_findings(project: Project, subject: str, ruling: Ruling, reason: str, shown: Sequence[Row]) -> None:
    """Accept or reject the findings that a person was shown."""
    if not shown:
        raise TieoutError(f"{subject} has no open finding to {ruling}.")
    if ruling == "accept" and subject.startswith("file:"):
        raise TieoutError("A file that cannot be read has nothing to publish. Replace it, or use `review reject`.")
    excluded = "from qc.decisions where subject = ? and ruling = 'exclude' and state = 'standing'"
    if ruling == "accept" and (found := project.query(excluded, [subject])):
        raise TieoutError(f"{subject} is excluded. To publish it, first withdraw {found[0]['decision_id']}.")
    decide(project, [subject], ruling, reason, shown)


def rule_on_pages(project: Project, subject: str, ruling: Ruling, reason: str) -> str:
    """Approve or refuse a change of pages. Returns what was proposed."""
    proposal = project.query("from qc.domain_triage where subject = ? and needs_approval", [subject])
    if not proposal:
        raise TieoutError(f"No change of pages is proposed for {subject}.")
    decide(project, [subject], ruling, reason)
    return str(proposal[0]["details"])


def choose_canonical(project: Project, subject: str, reason: str) -> None:
    """Make one manual's layout the canonical one for its message."""
    if not project.query("from ubx.definitions where subject = ? and status <> 'flagged'", [subject]):
        raise TieoutError(f"{subject} is not a UBX message, or is flagged. A flagged one must be accepted first.")
    decide(project, [subject], "canonical", reason)


def exclude_filing(project: Project, part: str, reason: str) -> tuple[str, int]:
    """Withhold the one filing that has this in its name. Returns its name, and how many statements it has."""
    found = project.query(
        "select filing, subject from finance.statements where contains(lower(filing), lower(?))", [part]
    )
    found = [row for row in found if row["filing"].lower() == part.lower()] or found
    if len(filings := sorted({row["filing"] for row in found})) != 1:
        raise TieoutError(f"{part} names {len(filings)} filings. {' '.join(filings[:10])}".strip())
    decide(project, [row["subject"] for row in found], "exclude", reason)
    return filings[0], len(found)


def withdraw(project: Project, name: str, reason: str) -> Row:
    """Take back the decision with this id, or the latest on this subject, and return its row of `qc.decisions`.

    A correction lives on in those made after it, so they must go first.
    """
    query = "from qc.decisions where state <> 'withdrawn' and ? in (decision_id, subject) order by decision_id desc"
    found = project.query(query, [name]) or project.query(query, [find_subject(project, name)])
    if not found:
        raise TieoutError(f"{name} has no decision to withdraw. `tieout review decisions` lists them.")
    decision = found[0]
    if decision["ruling"] == "correct" and decision["state"] == "standing":
        later = project.query(
            "select decision_id from qc.decisions where subject = ? and decision_id > ? "
            "and ruling = 'correct' and state in ('standing', 'replaced') order by all desc",
            [decision["subject"], decision["decision_id"]],
        )
        if later:
            names = ", ".join(row["decision_id"] for row in later)
            raise TieoutError(f"Later corrections contain this one, so its value would stay. First withdraw {names}.")
    decide(project, [decision["subject"]], "withdraw", reason, target=decision["decision_id"])
    return decision
