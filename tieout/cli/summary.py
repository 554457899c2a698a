"""The few lines that end a run: what stands, what was repaired, what is left and what to type next."""

import textwrap
from collections import Counter
from itertools import groupby

import click

from tieout.cli.terminal import command_for, plain, say, table
from tieout.engine.errors import TieoutError
from tieout.engine.graph.queries import queries
from tieout.engine.project.inputs import roots
from tieout.engine.project.project import Project
from tieout.engine.runner.repair import Plan, RepairRun, Scope

_STATUSES = ("verified", "repaired", "accepted", "consistent", "unverified", "flagged")
_EXAMPLES = 3


def print_summary(project: Project, run: RepairRun | None = None, last: Plan | None = None) -> None:
    """`last` is the plan that ended the loop, if the loop ran."""
    scope = run.scope if run else Scope()
    counts = project.query(
        f"select domain, status, count(*) as total from qc.subjects where {scope.sql} group by all order by all"
    )
    if not counts and scope != Scope():
        raise TieoutError("No subject matches --domain, --ticker and --statement. See the ids in qc.subjects.")
    if not counts:
        places = {path for d in project.domains for loader in d.loaders for path in roots(project, d, loader)}
        say(f"Nothing to check. Inputs go in: {', '.join(sorted(map(project.relative, places)))}.")
        _print_skipped(project)
        return
    lines = []
    for domain, group in groupby(counts, key=lambda row: row["domain"]):
        totals = Counter({row["status"]: row["total"] for row in group})
        lines.append([domain, totals.total(), *(totals[status] for status in _STATUSES)])
    click.echo(table(["domain", "subjects", *_STATUSES], lines))
    delivered, now = scope.pass_rates(project)
    say()
    say(f"Pass rate: {percent(delivered)} as delivered, {percent(now)} now.")
    for domain in {row["domain"]: None for row in counts}:
        for query in queries("summary", domain).values():
            for row in project.query(query):
                say(row["line"])
    _print_skipped(project)
    if run and last:
        _print_repairs(project, run, last)
    _print_left(project, scope)


def percent(share: float) -> str:
    """Never rounded up to 100%."""
    return f"{min(share, 0.999) if share < 1 else share:.1%}"


def _print_skipped(project: Project) -> None:
    skipped = project.query("select path, reason from raw.skipped_files where not is_hidden order by path")
    if skipped:
        more = f" raw.skipped_files lists {len(skipped) - 1:,} more." if len(skipped) > 1 else ""
        say(f"Not read: {skipped[0]['path']}, since {skipped[0]['reason']}.{more}")


def _print_repairs(project: Project, run: RepairRun, last: Plan) -> None:
    attempts = project.query(
        "select subject, reason, cost_usd, outcome = 'used' and (status not in ('flagged', 'unverified') or "
        "status = 'unverified' and subject in (select subject from qc.values where status = 'repaired')) as helped "
        "from qc.attempts left join qc.subjects using (subject) where campaign = ? "
        "and outcome <> 'recorded' order by subject",
        [run.id],
    )
    if attempts:
        helped = [row for row in attempts if row["helped"]]
        spend = sum(row["cost_usd"] or 0 for row in attempts)
        unpriced = " and some calls at an unknown price" if any(row["cost_usd"] is None for row in attempts) else ""
        say()
        said = f"Repaired {len(helped):,} in {len(attempts):,} attempts, for ${spend:.2f}{unpriced}"
        say(said + (":" if helped else "."))
        for row in helped[:_EXAMPLES]:
            say(row["subject"], 2)
            say(_short(row["reason"]), 6)
        if len(helped) > _EXAMPLES:
            say(f"and {len(helped) - _EXAMPLES:,} more", 2)
    if last.stopped_by:
        say(f"Repair stopped because {last.stopped_by}.")


def _print_left(project: Project, scope: Scope) -> None:
    left = project.query(
        "select action, diagnosis, count(*) as total, bool_or(autonomous) as autonomous, min(subject) as example, "
        f"arg_min_null(details, subject) as details from qc.triage where {scope.sql} "
        "group by action, diagnosis order by action = 'flag_review' desc, action, diagnosis"
    )
    if left:
        say()
        say(f"Left: {sum(row['total'] for row in left):,}")
    for row in left:
        waiting = "for review" if row["action"] == "flag_review" else f"next {row['action']}"
        say(f"{row['total']:,} {row['diagnosis'].replace('_', ' ')}, {waiting}{', such as' * (row['total'] > 1)}:", 2)
        say(row["example"], 4)
        say(_short(row["details"]), 6)
    if any(row["autonomous"] for row in left):
        following = command_for(project, "run")
    elif any(row["action"] != "flag_review" for row in left):
        following = command_for(project, "run", "--approve-pages")
    elif left:
        following = command_for(project, "review")
    else:
        following = command_for(project, "sql", '"select * from qc.subjects"')
    click.echo(plain(f"\nPublished {project.relative(project.warehouse.database)}. Next: {following}"))


def _short(text: str | None) -> str:
    return textwrap.shorten(text or "", 200, placeholder=" …")
