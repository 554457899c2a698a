"""One subject's story, and pages of findings, from the published warehouse.

Each file in `sql/qc/explain/` and `sql/<domain>/explain/` is one part of the story. It is run on demand, with the
subject as `$1`.
"""

from decimal import Decimal
from typing import Any

from tieout.engine.graph.queries import queries
from tieout.engine.project.project import Project
from tieout.engine.store.warehouse import Row, rows
from tieout.review.rules import can_be_accepted, rulings_for
from tieout.review.subjects import find_subject

_FINDINGS = """
    from qc.findings
    where contains(lower(subject), lower($1)) and $2 in ('', domain) and $3 in ('', check_name) and $4 in ('', severity)
        and (not $5 or explanation is null and not is_confirmed)
"""


def explain(project: Project, part: str) -> Row:
    """The subject's row of `qc.subjects`, and a list of rows for each part of its story, as JSON can hold them."""
    subject = find_subject(project, part)
    with project.warehouse.read() as connection:
        [story] = rows(connection, "from qc.subjects where subject = $1", [subject])
        correctable = {domain.name: domain.correct_options for domain in project.domains if domain.correct}
        story |= {
            "can_be_accepted": can_be_accepted(project, subject),
            "can_be_corrected": story["domain"] in correctable,
            "correct_options": correctable.get(story["domain"]),
        }
        for name, query in (queries("explain", "qc") | queries("explain", story["domain"])).items():
            story[name] = [
                {key: _simple(value) for key, value in row.items()} for row in rows(connection, query, [subject])
            ]
    return story


def next_steps(story: Row) -> list[tuple[str, list[str]]]:
    """The commands that would move the subject on, each with its arguments. They are alternatives."""
    subject, reason = story["subject"], ["--reason", "TEXT"]
    for triage in story["triage"]:
        if triage["autonomous"]:
            return [("run", [])]
        if triage["action"] != "flag_review":
            return [(f"review {ruling.replace('_', '-')}", [subject, *reason]) for ruling in rulings_for(triage)]
    open_findings = [row for row in story["findings"] if not row["explanation"] and not row["is_confirmed"]]
    if not open_findings or not (story["triage"] or story["status"] == "flagged"):
        return []
    steps = [("review reject", [subject, *reason])]
    if story["can_be_accepted"]:
        steps.append(("review accept", [subject, *reason]))
    if story["readings"] and story["can_be_corrected"]:
        is_unit = any("_unit_" in row["check_name"] for row in open_findings)
        change = ["--unit", "UNIT"] if is_unit else story["correct_options"].split()
        steps.append(("review correct", [subject, *change, *reason]))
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
