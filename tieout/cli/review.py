"""`tieout review`: the queue, and a person's decisions."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from tieout.cli.terminal import id_part, open_project, project_option, say, showing_progress, table, text
from tieout.engine.errors import TieoutError

if TYPE_CHECKING:
    from tieout.engine.project.project import Project
    from tieout.review.decisions import Ruling

_reason_option = click.option("--reason", required=True, help="Why. It is kept in the ledger.")
# With no default, so that a subcommand falls back on the --project given before it.
_project_option = click.option("--project", "folder", metavar="DIR", help="The project's folder.")


@click.group(invoke_without_command=True)
@project_option
@click.option("--step", is_flag=True, help="Go through the queue, one subject at a time.")
@click.pass_context
def review(context: click.Context, folder: str, step: bool) -> None:
    """List what needs a person, or record a decision.

    A decision covers the findings that it was shown, and lapses when the subject's inputs change.
    Part of a subject's id is enough.
    """
    context.obj = folder
    if context.invoked_subcommand is None:
        from tieout.cli.queue import print_queue, step_through

        project = _current(folder)
        if step:
            step_through(project)
            _current(folder)
        else:
            print_queue(project, sys.stdin.isatty())


def _ruling(name: str) -> Callable[[Callable[..., None]], click.Command]:
    """A subcommand with a subject and a reason."""

    def declare(function: Callable[..., None]) -> click.Command:
        return review.command(name)(click.argument("subject")(_reason_option(_project_option(function))))

    return declare


@_ruling("accept")
def accept(folder: str | None, subject: str, reason: str) -> None:
    """The findings are explained: publish the subject as it is."""
    _rule_on_findings(folder, subject, "accept", reason)


@_ruling("reject")
def reject(folder: str | None, subject: str, reason: str) -> None:
    """The findings are right: the subject stays withheld, and leaves the queue."""
    _rule_on_findings(folder, subject, "reject", reason)


@_ruling("correct")
@click.option("--row", type=text, help="A row's label or number, or a field's name.")
@click.option("--column", type=text, help="A period's heading or number, or a field's attribute, such as type.")
@click.option("--value", type=text, help="What the cell should hold, as it is printed.")
@click.option("--unit", type=text, help="A statement's unit, such as thousands.")
def correct(folder: str | None, subject: str, reason: str, **change: Any) -> None:
    """Change a cell or the unit. The new reading is checked like any other."""
    from tieout.engine.project.domain import Correction
    from tieout.review import decisions

    if change["value"] is None and change["unit"] is None:
        raise click.UsageError("Give --unit, or --value with its --row and --column.")
    with _deciding(folder, subject) as (project, subject):
        decisions.correct(project, subject, Correction(**change), reason)
    [last] = project.query("from qc.attempts where subject = ? order by attempt_id desc limit 1", [subject])
    if last["outcome"] != "used":
        say("The corrected reading is not in use, because it checks out no better. `tieout explain` shows why.")


@_ruling("approve-pages")
def approve_pages(folder: str | None, subject: str, reason: str) -> None:
    """Let the next run repair the statement from the proposed pages."""
    _rule_on_pages(folder, subject, "approve_pages", reason)


@_ruling("refuse-pages")
def refuse_pages(folder: str | None, subject: str, reason: str) -> None:
    """Keep the listed pages, even under --approve-pages."""
    _rule_on_pages(folder, subject, "refuse_pages", reason)


@_ruling("canonical")
def canonical(folder: str | None, subject: str, reason: str) -> None:
    """Make this manual's layout the canonical one for its message."""
    from tieout.review.decisions import decide

    with _deciding(folder, subject) as (project, subject):
        if not project.query("from ubx.definitions where subject = ? and status <> 'flagged'", [subject]):
            raise TieoutError(f"{subject} is not a UBX message, or is flagged. A flagged one must be accepted first.")
        decide(project, [subject], "canonical", reason)


@review.command()
@click.argument("filing", type=id_part)
@_reason_option
@_project_option
def exclude(folder: str | None, filing: str, reason: str) -> None:
    """Withhold all of a filing's statements, and leave them out of its company's series."""
    from tieout.review.decisions import decide

    project = _current(folder)
    found = project.query(
        "select filing, subject from finance.statements where contains(lower(filing), lower(?))", [filing]
    )
    found = [row for row in found if row["filing"].lower() == filing.lower()] or found
    if len(filings := sorted({row["filing"] for row in found})) != 1:
        raise TieoutError(f"{filing} names {len(filings)} filings. {' '.join(filings[:10])}".strip())
    decide(project, [row["subject"] for row in found], "exclude", reason)
    _current(folder)
    say(f"{filings[0]} is excluded, with its {len(found)} statements.")


@review.command()
@click.argument("decision", type=id_part)
@_reason_option
@_project_option
def withdraw(folder: str | None, decision: str, reason: str) -> None:
    """Take back a decision, named by its id, or the latest on a subject."""
    from tieout.review import decisions
    from tieout.review.subjects import find_subject

    project = _current(folder)
    query = "from qc.decisions where state <> 'withdrawn' and ? in (decision_id, subject) order by decision_id desc"
    found = project.query(query, [decision]) or project.query(query, [find_subject(project, decision)])
    if not found:
        raise TieoutError(f"{decision} has no decision to withdraw. `tieout review decisions` lists them.")
    replaced = project.query("select decision_id from qc.decisions where state = 'replaced'")
    decisions.withdraw(project, found[0], reason)
    _current(folder)
    say(f"Withdrew {found[0]['ruling']} on {found[0]['subject']}: {found[0]['reason']}")
    again = "from qc.decisions where state = 'standing' and list_contains(?, decision_id)"
    for row in project.query(again, [[row["decision_id"] for row in replaced]]):
        say(f"The {row['ruling']} on {row['subject']} that it had replaced stands again: {row['reason']}")


@review.command("decisions")
@_project_option
def list_decisions(folder: str | None) -> None:
    """List the decisions, each with its state: standing, replaced, withdrawn or lapsed."""
    names = ["decision_id", "ruling", "state", "subject", "reason"]
    click.echo(table(names, [[row[name] for name in names] for row in _current(folder).query("from qc.decisions")]))


def _rule_on_findings(folder: str | None, subject: str, ruling: "Ruling", reason: str) -> None:
    from tieout.cli.queue import print_findings, rule_on

    with _deciding(folder, subject) as (project, subject):
        rule_on(project, subject, ruling, reason, print_findings(project, subject, ruling))
    if ruling == "accept" and project.query("from qc.subjects where subject = ? and status = 'flagged'", [subject]):
        say("It has nothing that could be published. Mend its input, or use `tieout review reject`.")


def _rule_on_pages(folder: str | None, subject: str, ruling: "Ruling", reason: str) -> None:
    from tieout.review.decisions import decide

    with _deciding(folder, subject) as (project, subject):
        proposal = project.query("from qc.domain_triage where subject = ? and needs_approval", [subject])
        if not proposal:
            raise TieoutError(f"No change of pages is proposed for {subject}.")
        say(proposal[0]["details"])
        decide(project, [subject], ruling, reason)


@contextmanager
def _deciding(folder: str | None, part: str) -> Iterator[tuple["Project", str]]:
    """A decision is made on current results, and is published at once."""
    from tieout.review.subjects import find_subject

    project = _current(folder)
    subject = find_subject(project, part)
    [before] = project.query("select status from qc.subjects where subject = ?", [subject])
    yield project, subject
    _current(folder)
    for row in project.query("from qc.subjects left join qc.triage using (subject) where subject = ?", [subject]):
        status = f"{'still' if row['status'] == before['status'] else 'now'} {row['status']}"
        status = "withheld, and out of the queue" if row["is_confirmed"] else status
        say(f"Recorded. {subject} is {status}." + (" Next: tieout run" if row["autonomous"] else ""))


def _current(folder: str | None) -> "Project":
    from tieout.engine.runner.build import build
    from tieout.engine.store.ledger import warn_if_ignored

    project = open_project(folder or click.get_current_context().obj)
    with showing_progress():
        if build(project):
            warn_if_ignored(project.ledger)
    return project
