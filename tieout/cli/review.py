"""List what needs a person, or record a decision."""

import sys
from collections.abc import Callable
from typing import Any

import click

from tieout.assets.runner import Runner
from tieout.cli.queue import print_findings, print_queue, step_through
from tieout.cli.terminal import id_part, open_runner, project_option, say, showing_progress, table, text
from tieout.engine.project.domain import Correction
from tieout.review import decisions, effects, rules
from tieout.review.decisions import Ruling
from tieout.review.effects import Effect, publish, publish_on
from tieout.review.rules import choose_canonical, rule_on_findings, rule_on_pages
from tieout.review.subjects import find_subject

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
        runner = _current(folder)
        if step:
            step_through(runner.project)
            _publish(runner)
        else:
            print_queue(runner.project, sys.stdin.isatty())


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
@click.option("--pointer", type=text, help="A JSON Pointer into a document's extraction, such as /lines/0/amount.")
@click.option("--remove", is_flag=True, help="Take out what --pointer or --row names, such as an invented row.")
@click.option("--add-row", type=text, help="A new row's label. It goes under --row, with --value such as '12; (7)'.")
@click.option("--above", is_flag=True, help="Put the new row above --row.")
@click.option("--label", type=text, help="What --row is printed as.")
@click.option("--name", type=text, help="The canonical name of --row, here and in the company's other filings.")
@click.option("--period", type=text, help="The period of --column, such as '9M Mar 2024'.")
@click.option("--currency", type=text, help="A statement's currency, such as CAD.")
@click.option("--company", type=text, help="The ticker that a filing belongs under.")
@click.option("--value", type=text, help="What the cell should hold, as it is printed. With --pointer it may be JSON.")
@click.option("--unit", type=text, help="A statement's unit, such as thousands.")
def correct(folder: str | None, subject: str, reason: str, **change: Any) -> None:
    """Change a value, a row, a period, a unit, a currency or a company.

    The new reading is checked like any other."""
    runner, subject = _current_with(folder, subject)
    decisions.correct(runner.project, subject, Correction(**change), reason)
    if not (effect := _tell_effect(runner, subject)):
        say(f"Recorded. {subject} now goes by another id.")
    elif not effect.uses_last_attempt:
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
    runner, subject = _current_with(folder, subject)
    choose_canonical(runner.project, subject, reason)
    _tell_effect(runner, subject)


@review.command()
@click.argument("filing", type=id_part)
@_reason_option
@_project_option
def exclude(folder: str | None, filing: str, reason: str) -> None:
    """Withhold all of a filing's statements, and leave them out of its company's series."""
    runner = _current(folder)
    name, statements = rules.find_filing(runner.project, filing)
    decisions.decide(runner.project, statements, "exclude", reason)
    _publish(runner)
    say(f"{name} is excluded, with its {len(statements)} statements.")


@review.command()
@click.argument("decision", type=id_part)
@_reason_option
@_project_option
def withdraw(folder: str | None, decision: str, reason: str) -> None:
    """Take back a decision, named by its id, or the latest on a subject."""
    runner = _current(folder)
    withdrawn = rules.withdraw(runner.project, decision, reason)
    with showing_progress():
        standing_again = effects.publish_withdrawal(runner)
    say(f"Withdrew {withdrawn['ruling']} on {withdrawn['subject']}: {withdrawn['reason']}")
    for row in standing_again:
        say(f"The {row['ruling']} on {row['subject']} that it had replaced stands again: {row['reason']}")


@review.command("decisions")
@_project_option
def list_decisions(folder: str | None) -> None:
    """List the decisions, each with its state: standing, replaced, withdrawn or lapsed."""
    names = ["decision_id", "ruling", "state", "subject", "reason"]
    decisions = _current(folder).project.query("from qc.decisions")
    click.echo(table(names, [[row[name] for name in names] for row in decisions]))


def _rule_on_findings(folder: str | None, subject: str, ruling: Ruling, reason: str) -> None:
    runner, subject = _current_with(folder, subject)
    rule_on_findings(runner.project, subject, ruling, reason, print_findings(runner.project, subject, ruling))
    if (effect := _tell_effect(runner, subject)) and ruling == "accept" and effect.status == "flagged":
        say("It has nothing that could be published. Mend its input, or use `tieout review reject`.")


def _rule_on_pages(folder: str | None, subject: str, ruling: Ruling, reason: str) -> None:
    runner, subject = _current_with(folder, subject)
    say(rules.proposed_pages(runner.project, subject))
    rule_on_pages(runner.project, [subject], ruling, reason)
    _tell_effect(runner, subject)


def _tell_effect(runner: Runner, subject: str) -> Effect | None:
    with showing_progress():
        effect = publish_on(runner, subject)
    if effect:
        status = f"{'still' if effect.status == effect.status_before else 'now'} {effect.status}"
        status = "withheld, and out of the queue" if effect.is_confirmed else status
        say(f"Recorded. {subject} is {status}." + (" Next: tieout run" if effect.can_be_repaired else ""))
    return effect


def _current_with(folder: str | None, part: str) -> tuple[Runner, str]:
    runner = _current(folder)
    return runner, find_subject(runner.project, part)


def _current(folder: str | None) -> Runner:
    runner = open_runner(folder or click.get_current_context().obj)
    _publish(runner)
    return runner


def _publish(runner: Runner) -> None:
    with showing_progress():
        publish(runner)
