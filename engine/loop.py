"""The repair loop and its guardrails. `tieout run` and the sensor both take their next step from `plan`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from tieout.engine.build import build
from tieout.engine.domain import Task
from tieout.engine.ledger import appending, new_id
from tieout.engine.progress import report
from tieout.engine.project import Project
from tieout.engine.records import from_row


@dataclass(frozen=True)
class Campaign:
    """The cycles that share one budget: those since a person started a run, or the inputs last changed."""

    id: str = field(default_factory=new_id)
    approve_pages: bool = False

    @classmethod
    def latest(cls, project: Project) -> "Campaign":
        """The campaign that a sensor continues."""
        last = project.query("select campaign, inputs from qc.recorded_attempts order by attempt_id desc limit 1")
        return cls(last[0]["campaign"]) if last and last[0]["inputs"] == _inputs_hash(project) else cls()


@dataclass(frozen=True)
class Plan:
    """The next cycle's tasks, or why there are none."""

    cycle: int
    tasks: list[Task]
    stopped_by: str | None = None
    """The guardrail that holds the remaining tasks back."""


def plan(project: Project, campaign: Campaign) -> Plan:
    """What the published triage asks for and the guardrails permit."""
    limits = project.settings.repair
    [used] = project.query(
        "select coalesce(max(cycle), 0) as cycles, (select pass_rate from qc.pass_rate) as pass_rate "
        "from qc.recorded_attempts where campaign = ?",
        [campaign.id],
    )
    pending = project.query(
        "from qc.pending_attempts where ? or not needs_approval order by domain, subject", [campaign.approve_pages]
    )
    cycle = used["cycles"] + 1
    if pending and limits.target_pass_rate is not None and used["pass_rate"] >= limits.target_pass_rate:
        return Plan(cycle, [], f"the pass rate reached repair.target_pass_rate ({limits.target_pass_rate:g})")
    if pending and cycle > limits.max_cycles:
        return Plan(cycle, [], f"it reached repair.max_cycles ({limits.max_cycles})")
    return Plan(cycle, [from_row(Task, row) for row in pending])


def attempt(project: Project, campaign: Campaign, cycle: int, tasks: Sequence[Task]) -> int:
    """Carry out tasks and add what came of each to the ledger. Returns how many were recorded."""
    shared = {"campaign": campaign.id, "cycle": cycle, "inputs": _inputs_hash(project)}
    done = 0
    with project.warehouse.read() as connection, appending(project.ledger, "attempt") as append:
        for domain in project.domains:
            for action, repair in domain.repairs.items():
                if mine := [task for task in tasks if (task.domain, task.action) == (domain.name, action)]:
                    for result in repair(connection, mine):
                        task = {key: value for key, value in vars(result.task).items() if key != "attempt_number"}
                        outcome = {"failure": result.failure, "cost_usd": result.cost_usd, "reading": result.reading}
                        append(task | shared | outcome)
                        done += 1
                        report(f"Repairing, cycle {cycle}", done, len(tasks))
    return done


def run_loop(
    project: Project,
    campaign: Campaign | None = None,
    *,
    rebuild: Callable[[], object] | None = None,
    repair: Callable[[Campaign, Plan], object] | None = None,
) -> Plan:
    """Build, then repair and rebuild until no task is permitted. Returns that last, empty plan.

    `rebuild` and `repair` replace the two steps, so that they can run as Dagster jobs.
    """
    campaign = campaign or Campaign()
    rebuild = rebuild or (lambda: build(project))
    repair = repair or (lambda campaign, step: attempt(project, campaign, step.cycle, step.tasks))
    with project.warehouse.lock():
        rebuild()
        step = plan(project, campaign)
        while step.tasks:
            repair(campaign, step)
            rebuild()
            step, before = plan(project, campaign), step
            if step.cycle == before.cycle:
                return Plan(step.cycle, [], step.stopped_by or "no attempt could be made")
        return step


def _inputs_hash(project: Project) -> str:
    last = project.warehouse.last_receipt()
    return last.inputs if last else ""
