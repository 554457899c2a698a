"""One subject's story, and pages of findings, from the published warehouse.

Each file in `sql/qc/explain/` and `sql/<domain>/explain/` is one part of the story. It is run on demand, with the
subject as `$1`.
"""

from collections.abc import Collection, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from tieout.engine.graph.queries import queries
from tieout.engine.project.domain import CorrectionKind
from tieout.engine.project.project import Project
from tieout.engine.store.warehouse import Row, rows
from tieout.review.decisions import Ruling, as_options
from tieout.review.rules import EFFECTS, can_be_accepted, rulings_for
from tieout.review.subjects import find_subject

_FINDINGS = """
    from qc.findings
    where contains(lower(subject), lower($1)) and $2 in ('', domain) and $3 in ('', check_name) and $4 in ('', severity)
        and (not $5 or explanation is null and not is_confirmed)
"""


class Step(NamedTuple):
    """A command of tieout's, and what it would do."""

    command: str
    arguments: list[str]
    effect: str


def explain(project: Project, part: str) -> Row:
    """The subject's row of `qc.subjects`, and a list of rows for each part of its story, as JSON can hold them."""
    subject = find_subject(project, part)
    [story] = project.query("from qc.subjects where subject = $1", [subject])
    story |= {"can_be_accepted": can_be_accepted(project, subject)} | story_parts(project, story["domain"], subject)
    kinds = correction_kinds(project, story["domain"], story["findings"])
    return story | {
        "can_be_corrected": bool(kinds),
        "correct_options": " ".join(as_options(kinds[0])) if kinds else None,
    }


def story_parts(project: Project, domain: str, subject: str, without: Collection[str] = ()) -> dict[str, list[Row]]:
    """By name."""
    with project.warehouse.read() as connection:
        return {
            name: [{key: _simple(value) for key, value in row.items()} for row in rows(connection, query, [subject])]
            for name, query in (queries("explain", "qc") | queries("explain", domain)).items()
            if name not in without
        }


def correction_kinds(project: Project, domain: str, findings: Sequence[Row]) -> list[CorrectionKind]:
    """Those that the domain takes. One that is meant for an open finding comes first."""
    failed = {row["check_name"] for row in findings if not row["explanation"]}
    kinds = [kind for each in project.domains if each.name == domain and each.correct for kind in each.corrections]
    return sorted(kinds, key=lambda kind: failed.isdisjoint(kind.checks))


def next_steps(story: Row) -> list[Step]:
    """The commands that would move the subject on. They are alternatives."""

    def step(ruling: Ruling, *options: str) -> Step:
        arguments = [story["subject"], *options, "--reason", "TEXT"]
        return Step(f"review {ruling.replace('_', '-')}", arguments, EFFECTS[ruling])

    for triage in story["triage"]:
        if triage["autonomous"]:
            return [Step("run", [], "tieout tries to repair it, within the spend cap.")]
        if triage["action"] != "flag_review":
            return list(map(step, rulings_for(triage)))
    open_findings = [row for row in story["findings"] if not row["explanation"] and not row["is_confirmed"]]
    if not open_findings or not (story["triage"] or story["status"] == "flagged"):
        return []
    steps = [step("reject"), *[step("accept")] * story["can_be_accepted"]]
    if story["readings"] and story["can_be_corrected"]:
        steps.append(step("correct", *story["correct_options"].split()))
    return steps


def list_findings(
    project: Project,
    subject: str,
    domain: str,
    check_name: str,
    severity: str,
    only_open: bool,
    limit: int,
    offset: int,
) -> Row:
    """One page of the findings that match, with their total. An empty filter keeps all."""
    filters = [subject, domain, check_name, severity, only_open]
    page = f"select * exclude (box) {_FINDINGS} order by all limit $6 offset $7"
    with project.warehouse.read() as connection:
        [total] = rows(connection, f"select count(*) as total {_FINDINGS}", filters)
        return total | {"findings": rows(connection, page, [*filters, limit, offset])}


def _simple(value: Any) -> Any:
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else float(value)
    return value
