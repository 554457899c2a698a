"""A decision on subjects that were shown a while ago. It is refused if they have changed since."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from tieout.engine.errors import TieoutError
from tieout.engine.files import digest
from tieout.engine.project.domain import Correction
from tieout.engine.project.project import Project
from tieout.engine.store.warehouse import Row
from tieout.review import decisions, rules
from tieout.review.decisions import STILL_CHECKING, Ruling
from tieout.review.unpublished import unpublished

_AMONG = "where subject in (select unnest($1::varchar[]))"
_STATES = f"""
    select subject, basis, reading_id, action, details, decided
    from qc.domain_statuses
    left join (select subject, action, details from qc.triage {_AMONG}) using (subject)
    left join (
        select subject, list(decision_id order by decision_id) as decided
        from qc.decisions {_AMONG} and state <> 'withdrawn'
        group by subject
    ) using (subject)
    {_AMONG}
"""
_CONTESTED = """
    from ubx.definitions
    semi join (from ubx.messages where agreement_count < total_count) using (message)
    where subject = ? and status <> 'flagged'
"""


class Changed(TieoutError):
    """What the person was shown is no longer so."""


class Shown:
    """Some subjects as they are now: their findings, and a mark that changes with all that a decision rests on."""

    def __init__(self, project: Project, subjects: Sequence[str]) -> None:
        self.findings, self.waiting = defaultdict[str, list[Row]](list), defaultdict[str, list[Row]](list)
        order = "explanation is not null, severity, page, box[2], check_name, message"
        for row in project.query(f"from qc.findings {_AMONG} order by {order}", [list(subjects)]):
            self.findings[row["subject"]].append(row)
        for record in unpublished(project):
            self.waiting[record["subject"]].append(record)
        self.marks = {row["subject"]: self._mark(row) for row in project.query(_STATES, [list(subjects)])}

    def _mark(self, state: Row) -> str:
        findings = sorted(map(repr, self.findings[state["subject"]]))
        return digest(state, findings, [record["decision_id"] for record in self.waiting[state["subject"]]])


def offered(project: Project, subject: str, findings: Sequence[Row], triage: Sequence[Row]) -> list[Ruling]:
    """The rulings on a subject that would change something, other than a correction."""
    rulings: list[Ruling] = []
    if triage and triage[0]["action"] != "flag_review" and not triage[0]["autonomous"]:
        rulings += rules.rulings_for(triage[0])
    else:
        if rules.covered(findings, "accept") and rules.can_be_accepted(project, subject):
            rulings.append("accept")
        if not all(finding["is_confirmed"] for finding in rules.covered(findings, "reject")):
            rulings.append("reject")
    if project.query("from finance.statements where subject = ? and not is_excluded", [subject]):
        rulings.append("exclude")
    return [*rulings, "canonical"] if project.query(_CONTESTED, [subject]) else rulings


def settle(
    project: Project, ruling: Ruling, reason: str, marks: Mapping[str, str], correction: Correction | None = None
) -> list[str]:
    """Decide on the subjects that had these marks when they were shown. Returns the decisions' ids."""
    shown, subjects = Shown(project, list(marks)), list(marks)
    for subject in subjects:
        if shown.marks.get(subject) != marks[subject]:
            raise Changed(f"Nothing was recorded: {subject} has changed since it was shown. Look at it again.")
        if shown.waiting[subject] and ruling != "correct":
            raise TieoutError(STILL_CHECKING.format(subject))
    match ruling, subjects:
        case "accept" | "reject", [_, *_]:
            findings = {subject: rules.covered(shown.findings[subject], ruling) for subject in subjects}
            return rules.rule_on_each(project, ruling, reason, findings)
        case "approve_pages" | "refuse_pages", [_, *_]:
            return rules.rule_on_pages(project, subjects, ruling, reason)
        case "correct", [subject]:
            return [decisions.correct(project, subject, correction or Correction(), reason)]
        case "canonical", [subject]:
            return [rules.choose_canonical(project, subject, reason)]
        case "exclude", [subject] if found := project.query("from finance.statements where subject = ?", [subject]):
            return [decisions.decide(project, rules.find_filing(project, found[0]["filing"])[1], ruling, reason)]
    raise TieoutError(f"The ruling {ruling} does not apply to what was chosen.")
