"""The few lines that end a run: what stands, what was repaired, what is left and what to type next."""

from collections import Counter
from itertools import groupby

import click

from tieout.cli.terminal import command_for, plain, say, table
from tieout.engine.inputs import roots
from tieout.engine.loop import Campaign, Plan
from tieout.engine.project import Project
from tieout.engine.warehouse import Row

_STATUSES = ("verified", "repaired", "accepted", "consistent", "unverified", "flagged")
_EXAMPLES = 3


def print_summary(project: Project, campaign: Campaign | None = None, last: Plan | None = None) -> None:
    """`last` is the plan that ended the loop, if the loop ran."""
    counts = project.query("select domain, status, count(*) as total from qc.subjects group by all order by all")
    if not counts:
        places = {path for d in project.domains for loader in d.loaders for path in roots(project, d, loader)}
        say(f"Nothing to check. Inputs go in: {', '.join(sorted(map(project.relative, places)))}.")
        return
    lines = []
    for domain, group in groupby(counts, key=lambda row: row["domain"]):
        totals = Counter({row["status"]: row["total"] for row in group})
        lines.append([domain, totals.total(), *(totals[status] for status in _STATUSES)])
    click.echo(table(["domain", "subjects", *_STATUSES], lines))
    [rate] = project.query("from qc.pass_rate")
    say()
    say(f"Pass rate: {percent(rate['delivered_pass_rate'])} as delivered, {percent(rate['pass_rate'])} now.")
    if campaign and last:
        _print_repairs(project, campaign, last)
    _print_left(project)


def percent(share: float) -> str:
    """Never rounded up to 100%."""
    return f"{min(share, 0.999) if share < 1 else share:.1%}"


def _print_repairs(project: Project, campaign: Campaign, last: Plan) -> None:
    attempts = project.query(
        "select subject, reason, cost_usd, outcome = 'used' and status in ('repaired', 'verified', 'accepted', "
        "'consistent') as helped from qc.attempts left join qc.subjects using (subject) where campaign = ? "
        "order by subject",
        [campaign.id],
    )
    if attempts:
        helped = [row for row in attempts if row["helped"]]
        spend = sum(row["cost_usd"] or 0 for row in attempts)
        say()
        say(f"Repaired {len(helped):,} in {len(attempts):,} attempts, for ${spend:.2f}{':' if helped else '.'}")
        _print_examples(helped, "reason", 2)
    if last.stopped_by:
        say(f"Repair stopped because {last.stopped_by}.")


def _print_left(project: Project) -> None:
    left = project.query("from qc.triage order by action = 'flag_review' desc, action, diagnosis, subject")
    for (action, diagnosis), group in groupby(left, key=lambda row: (row["action"], row["diagnosis"])):
        members = list(group)
        waiting = "for review" if action == "flag_review" else f"to {action}"
        say()
        say(f"Left {waiting}, {diagnosis.replace('_', ' ')} ({len(members):,}):")
        _print_examples(members, "details", 2)
    if any(row["autonomous"] for row in left):
        following = command_for(project, "run")
    elif any(row["action"] != "flag_review" for row in left):
        following = command_for(project, "run", "--approve-pages")
    else:
        following = command_for(project, "sql", f'"select * from qc.{"triage" if left else "subjects"}"')
    click.echo(plain(f"\nPublished {project.relative(project.warehouse.database)}. Next: {following}"))


def _print_examples(members: list[Row], column: str, indent: int) -> None:
    for row in members[:_EXAMPLES]:
        say(f"{row['subject']}: {row[column]}", indent)
    if len(members) > _EXAMPLES:
        say(f"and {len(members) - _EXAMPLES:,} more", indent)
