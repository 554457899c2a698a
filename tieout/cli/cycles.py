"""What the repair loop is about to do, and what each cycle did."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

import click

from tieout.assets.runner import Runner
from tieout.cli.summary import percent
from tieout.cli.terminal import say, showing_progress, table
from tieout.engine.progress import log
from tieout.engine.project.domain import Estimate
from tieout.engine.project.project import Project
from tieout.engine.runner.repair import Plan, RepairRun, estimate, plan


def reporting_cycles(project: Project, run: RepairRun) -> Callable[[], None]:
    """To be called after each build. After a cycle it tells the pass rate, and what was fixed and left."""
    history: list[dict[str, str]] = []

    def report_cycle() -> None:
        rows = project.query(f"select subject, diagnosis from qc.triage where {run.scope.sql}")
        left = {row["subject"]: row["diagnosis"] for row in rows}
        if history and history[-1]:
            fixed = [cause for subject, cause in history[-1].items() if subject not in left]
            rate = percent(run.scope.pass_rates(project)[1])
            log.info(f"Cycle {len(history)}: {rate} pass. Fixed {_by_cause(fixed)}. Left {_by_cause(left.values())}.")
        history.append(left)

    return report_cycle


def print_plan(runner: Runner, run: RepairRun) -> None:
    """The triage, and what the first cycle would do about each row."""
    with showing_progress(), runner.preview() as built:
        step = plan(built, run)
        calls = estimate(built, step.tasks)
        triage = built.query(f"from qc.triage where {run.scope.sql} order by action, diagnosis, subject")
    turns = {task.subject: f"by {task.extractor}" for task in step.tasks}
    lines = [
        [
            row["subject"],
            row["diagnosis"],
            row["action"],
            round(row["confidence"], 2),
            turns.get(row["subject"]) or _why_not(row["action"], row["autonomous"]),
        ]
        for row in triage
    ]
    if lines:
        click.echo(table(["subject", "diagnosis", "action", "confidence", "plan"], lines) + "\n")
    because = f", because {step.stopped_by}" if step.stopped_by else ""
    say(f"The first cycle would make {len(step.tasks):,} attempts{because}. Nothing was changed.")
    for line in _forecast(calls):
        say(line, 2)


def announce_cost(project: Project, step: Plan) -> None:
    """To be called before each cycle."""
    for line in _forecast(estimate(project, step.tasks)):
        log.info(f"Cycle {step.cycle} will call {line} The cap is ${project.settings.repair.max_spend_usd:.2f}.")


def _forecast(calls: Sequence[Estimate]) -> Iterator[str]:
    for name in dict.fromkeys(call.extractor for call in calls):
        mine = [call for call in calls if call.extractor == name]
        costs = [call.cost_usd for call in mine if call.cost_usd is not None]
        tokens = sum(call.input_tokens for call in mine), sum(call.output_tokens for call in mine)
        price = f"${sum(costs):.2f}" if costs else "an unknown price"
        likely = f" About ${sum(call.likely_usd or 0 for call in mine):.2f} is likely." if costs else ""
        yield f"{name}: {len(mine):,} calls, up to {tokens[0]:,} tokens in and {tokens[1]:,} out, for {price}.{likely}"


def _why_not(action: str, autonomous: bool) -> str:
    return "for a person" if action == "flag_review" else "held back" if autonomous else "waits for --approve-pages"


def _by_cause(causes: Iterable[str]) -> str:
    counts = Counter(causes)
    parts = [f"{count:,} {cause.replace('_', ' ')}" for cause, count in sorted(counts.items())]
    return f"{counts.total():,} ({', '.join(parts)})" if parts else "none"
