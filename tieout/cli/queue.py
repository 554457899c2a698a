"""The review queue, as a list and one subject at a time."""

from itertools import groupby

import click

from tieout.cli.terminal import command_for, plain, say
from tieout.engine.errors import TieoutError
from tieout.engine.project.project import Project
from tieout.engine.store.warehouse import Row
from tieout.review import rules
from tieout.review.decisions import Ruling


def print_queue(project: Project, is_terminal: bool) -> None:
    """What waits for a person, by cause."""
    queue = rules.queue(project)
    for (domain, diagnosis), group in groupby(queue, key=lambda row: (row["domain"], row["diagnosis"])):
        members = list(group)
        say(f"{domain}: {diagnosis.replace('_', ' ')} ({len(members):,})")
        for row in members:
            say(row["subject"] + ("" if row["action"] == "flag_review" else " (a change of pages to approve)"), 2)
            say(row["details"], 6)
        say()
    say(f"{len(queue):,} for review." if queue else "Nothing needs a person.")
    if repairable := project.query("from qc.triage where autonomous"):
        click.echo(plain(f"{len(repairable):,} can be repaired unattended: {command_for(project, 'run')}"))
    if queue:
        step = command_for(project, "review", "--step" if is_terminal else "--help")
        click.echo(plain(f"Next: {command_for(project, 'serve', '--open')}, to decide beside the pages."))
        click.echo(plain(f"Or here: {command_for(project, 'explain', 'SUBJECT')}, then decide: {step}"))


def print_findings(project: Project, subject: str, ruling: Ruling = "accept") -> list[Row]:
    """Show the findings that a decision would cover, and return them."""
    findings = rules.findings_to_rule_on(project, subject, ruling)
    for finding in findings:
        say(f"{finding['severity']}: {finding['message']} ({finding['check_name']})", 2)
    return findings


def step_through(project: Project) -> None:
    """Each decision is in the ledger as soon as it is made, so quitting loses none."""
    queue = rules.queue(project)
    for number, row in enumerate(queue, 1):
        subject = row["subject"]
        say(f"[{number} of {len(queue)}] {subject}")
        findings = print_findings(project, subject)
        say(row["details"], 2)
        choices = {ruling.removesuffix("_pages"): ruling for ruling in rules.rulings_for(row)}
        answer = click.prompt("Decision", "skip", type=click.Choice([*choices, "skip", "quit"]))
        if answer == "quit":
            return
        if answer in choices:
            try:
                if row["action"] == "flag_review":
                    rules.rule_on_findings(project, subject, choices[answer], click.prompt("Reason"), findings)
                else:
                    rules.rule_on_pages(project, [subject], choices[answer], click.prompt("Reason"))
            except TieoutError as error:
                say(str(error))
        say()
    say("That is the whole queue.")
