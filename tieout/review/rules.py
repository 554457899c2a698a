"""What may be decided about a subject. Each function refuses what may not be, and records the rest in the ledger."""

from collections.abc import Mapping, Sequence

from tieout.engine.errors import TieoutError
from tieout.engine.project.project import Project
from tieout.engine.store.warehouse import Row
from tieout.review.decisions import Case, Ruling, decide, decide_each
from tieout.review.subjects import find_subject
from tieout.review.unpublished import unpublished

EFFECTS: dict[Ruling, str] = {
    "accept": "The findings are explained, so it is published as it is.",
    "reject": "The findings are right, so it stays withheld and leaves the queue.",
    "correct": "It gets a new reading with your change, which is checked like any other.",
    "approve_pages": "The next run repairs it from the proposed pages.",
    "refuse_pages": "It keeps its listed pages, and stays in the queue.",
    "canonical": "This manual's layout is exported for the message, whatever the vote.",
    "exclude": "All of the filing's statements are withheld, and left out of the company's series.",
}


def queue(project: Project) -> list[Row]:
    """The rows of `qc.triage` that wait for a person."""
    return project.query("from qc.triage where not autonomous order by domain, diagnosis, subject")


def rulings_for(triage: Row) -> tuple[Ruling, Ruling]:
    """The two answers to a row of the queue."""
    return ("accept", "reject") if triage["action"] == "flag_review" else ("approve_pages", "refuse_pages")


def findings_to_rule_on(project: Project, subject: str, ruling: Ruling = "accept") -> list[Row]:
    """Those that a decision would cover."""
    return covered(project.query("from qc.findings where subject = ?", [subject]), ruling)


def covered(findings: Sequence[Row], ruling: Ruling) -> list[Row]:
    """A subject's open findings. Where no error is open, a rejection also overrules those that a person accepted."""
    found = [finding for finding in findings if finding["explanation"] is None]
    if ruling == "reject" and not any(finding["severity"] == "error" for finding in found):
        found += [finding for finding in findings if (finding["explanation"] or "").startswith("Accepted: ")]
    return found


def can_be_accepted(project: Project, subject: str) -> bool:
    """False for a flagged subject that has nothing to publish, which no acceptance would change."""
    return not project.query(
        "from qc.domain_statuses where subject = ? and checked_status = 'flagged' and is_empty", [subject]
    )


def rule_on_findings(project: Project, subject: str, ruling: Ruling, reason: str, shown: Sequence[Row]) -> None:
    """Accept or reject the findings that a person was shown."""
    rule_on_each(project, ruling, reason, {subject: shown})


def rule_on_each(project: Project, ruling: Ruling, reason: str, shown: Mapping[str, Sequence[Row]]) -> list[str]:
    """The same for several subjects, all or none. Returns the decisions' ids."""
    exclusions = project.query("from qc.decisions where ruling = 'exclude' and state = 'standing'")
    excluded = {row["subject"]: row["decision_id"] for row in exclusions}
    for subject, findings in shown.items():
        if not findings:
            raise TieoutError(f"{subject} has no open finding to {ruling}.")
        if ruling == "accept" and subject.startswith("file:"):
            raise TieoutError("A file that cannot be read has nothing to publish. Replace it, or use `review reject`.")
        if ruling == "accept" and subject in excluded:
            raise TieoutError(f"{subject} is excluded. To publish it, first withdraw {excluded[subject]}.")
    return decide_each(project, ruling, reason, [Case([subject], findings) for subject, findings in shown.items()])


def proposed_pages(project: Project, subject: str) -> str:
    """The change of pages that waits for approval, in words."""
    for row in project.query("from qc.domain_triage where subject = ? and needs_approval", [subject]):
        return str(row["details"])
    raise TieoutError(f"No change of pages is proposed for {subject}.")


def rule_on_pages(project: Project, subjects: Sequence[str], ruling: Ruling, reason: str) -> list[str]:
    """Approve or refuse each one's change of pages. Returns the decisions' ids."""
    for subject in subjects:
        proposed_pages(project, subject)
    return decide_each(project, ruling, reason, [Case([subject]) for subject in subjects])


def choose_canonical(project: Project, subject: str, reason: str) -> str:
    """Make one manual's layout the canonical one for its message. Returns the decision's id."""
    if not project.query("from ubx.definitions where subject = ? and status <> 'flagged'", [subject]):
        raise TieoutError(f"{subject} is not a UBX message, or is flagged. A flagged one must be accepted first.")
    return decide(project, [subject], "canonical", reason)


def find_filing(project: Project, part: str) -> tuple[str, list[str]]:
    """The one filing that has this in its name, and its statements."""
    found = project.query(
        "select filing, subject from finance.statements where contains(lower(filing), lower(?))", [part]
    )
    found = [row for row in found if row["filing"].lower() == part.lower()] or found
    if len(filings := sorted({row["filing"] for row in found})) != 1:
        raise TieoutError(f"{part} names {len(filings)} filings. {' '.join(filings[:10])}".strip())
    return filings[0], [row["subject"] for row in found]


def withdraw(project: Project, name: str, reason: str) -> Row:
    """Take back the decision with this id, or the latest on this subject, and return its row of `qc.decisions`."""
    query = "from qc.decisions where state <> 'withdrawn' and ? in (decision_id, subject) order by decision_id desc"
    found = project.query(query, [name]) or project.query(query, [find_subject(project, name)])
    if not found:
        raise TieoutError(f"{name} has no decision to withdraw. `tieout review decisions` lists them.")
    withdraw_each(project, [found[0]["decision_id"]], reason)
    return found[0]


def withdraw_each(project: Project, decision_ids: Sequence[str], reason: str) -> list[str]:
    """All or none, published or not. A correction lives on in those made after it, so they must go first."""
    known = {row["decision_id"]: row for row in all_decisions(project) if row["state"] != "withdrawn"}
    if gone := [name for name in decision_ids if name not in known]:
        raise TieoutError(f"The decision {gone[0]} is already withdrawn, or is not in the ledger.")
    corrections = [row for row in known.values() if row["ruling"] == "correct" and row["state"] != "lapsed"]
    for one in (row for row in corrections if row["decision_id"] in decision_ids and row["state"] != "replaced"):
        later = [row["decision_id"] for row in corrections if row["subject"] == one["subject"]]
        if names := ", ".join(name for name in later if name > one["decision_id"]):
            raise TieoutError(f"Later corrections contain this one, so its value would stay. First withdraw {names}.")
    cases = [Case([known[name]["subject"]], target=name) for name in decision_ids]
    return decide_each(project, "withdraw", reason, cases)


def all_decisions(project: Project) -> list[Row]:
    """The rows of `qc.decisions`, the latest first, with those that are not yet published as `waiting`."""
    new = unpublished(project)
    withdrawn = {one["target"] for one in new if one["ruling"] == "withdraw"}
    made = [one | {"state": "waiting", "decided_at": one["at"]} for one in new if one["ruling"] != "withdraw"]
    old = project.query("select * exclude (findings) from qc.decisions")
    old = [row | {"state": "withdrawn"} if row["decision_id"] in withdrawn else row for row in old]
    return sorted([*made, *old], key=lambda row: row["decision_id"], reverse=True)
