"""The repair loop and its guardrails. `tieout run` and the sensor both take their next step from `plan`."""

import multiprocessing
import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from tieout.engine.files import digest
from tieout.engine.progress import report
from tieout.engine.project.domain import READER, Attempt, Estimate, Task
from tieout.engine.project.project import Project
from tieout.engine.records import from_row
from tieout.engine.store.ledger import appending, ledger_hash, new_id, read_ledger
from tieout.engine.store.warehouse import quote
from tieout.engine.work.repair_context import RepairContext


@dataclass(frozen=True)
class Scope:
    """The subjects that a run repairs and reports on. All are loaded and checked, since the warehouse is whole."""

    domains: tuple[str, ...] = ()
    patterns: tuple[str, ...] = ()
    """Regular expressions, all of which a subject's id must match."""

    @property
    def sql(self) -> str:
        """A condition on `domain` and `subject`."""
        terms = [f"regexp_matches(subject, {quote(pattern)})" for pattern in self.patterns]
        terms += [f"domain in ({', '.join(map(quote, self.domains))})"] if self.domains else []
        return " and ".join(terms) or "true"

    def pass_rates(self, project: Project) -> tuple[float, float]:
        """The share of subjects that are not flagged: as delivered, and now."""
        [row] = project.query(
            "select coalesce(avg((delivered_status is distinct from 'flagged')::int), 1) as delivered, "
            f"coalesce(avg((status <> 'flagged')::int), 1) as now from qc.subjects where {self.sql}"
        )
        return row["delivered"], row["now"]


@dataclass(frozen=True)
class RepairRun:
    """The cycles that share one budget: those since a person started a run, or the inputs last changed.

    The ledger and `qc.attempts` have its id as `campaign`.
    """

    id: str = field(default_factory=new_id)
    approve_pages: bool = False
    scope: Scope = field(default_factory=Scope)
    reextract: bool = False
    """Also have the first LLM read every subject afresh."""
    out_of_service: dict[str, str] = field(default_factory=dict)
    """Why each LLM that failed is left alone in the later cycles of this command."""

    @classmethod
    def latest(cls, project: Project) -> "RepairRun":
        """The repair run that a sensor continues. One that has paid for calls counts, even if none was answered."""
        work = [r for r in read_ledger(project.ledger) if r["kind"] == "call" or r.get("cycle")]
        return cls(work[-1]["campaign"]) if work and work[-1].get("inputs") == _inputs_hash(project) else cls()

    @classmethod
    def of_this_process(cls, project: Project) -> "RepairRun":
        """A script that repairs one subject after another is one run by a person, with one budget."""
        return cls(digest(multiprocessing.current_process().authkey, os.getpid(), _inputs_hash(project)))


@dataclass(frozen=True)
class Plan:
    """The next cycle's tasks, or why there are none."""

    cycle: int
    tasks: list[Task]
    stopped_by: str | None = None
    """The guardrail that holds the remaining tasks back."""


def plan(project: Project, run: RepairRun) -> Plan:
    """What the published triage asks for and the guardrails permit."""
    limits = project.settings.repair
    [used] = project.query(
        f"select max(cycle) as cycles from qc.attempts where campaign = ? and {run.scope.sql}",
        [run.id],
    )
    pending = project.query(
        f"from qc.pending_attempts where (? or not needs_approval) and {run.scope.sql} order by domain, subject",
        [run.approve_pages],
    )
    if run.reextract:
        pending += project.query(f"from qc.fresh_attempts where {run.scope.sql} order by domain, subject")
    cycle, target = (used["cycles"] or 0) + 1, limits.target_pass_rate
    if pending and not run.reextract and target is not None and run.scope.pass_rates(project)[1] >= target:
        return Plan(cycle, [], f"the pass rate reached repair.target_pass_rate ({target:g})")
    if pending and cycle > limits.max_cycles:
        return Plan(cycle, [], f"it reached repair.max_cycles ({limits.max_cycles})")
    return Plan(cycle, [from_row(Task, row) for row in pending])


@dataclass(frozen=True)
class Done:
    """What a cycle recorded."""

    attempt_count: int
    stopped_by: str | None = None


def attempt(project: Project, run: RepairRun, cycle: int, tasks: Sequence[Task]) -> Done:
    """Carry out tasks, and add what came of each to the ledger as soon as it is known."""
    inputs = _inputs_hash(project)
    shared = {"campaign": run.id, "cycle": cycle, "inputs": inputs}
    done = 0
    with project.warehouse.read() as connection, appending(project.ledger, "attempt") as append:
        work = RepairContext(project, connection, run.id, inputs, run.out_of_service)
        for result in _carry_out(work, tasks):
            record = {**vars(result.task), **shared, **vars(result)}
            append({key: value for key, value in record.items() if key not in ("task", "attempt_number")})
            done += 1
            report(f"Repairing, cycle {cycle}", done, len(tasks))
    return Done(done, work.stopped_by)


def estimate(project: Project, tasks: Sequence[Task]) -> list[Estimate]:
    """The calls that these tasks would pay for. None is made."""
    estimates: list[Estimate] = []
    with project.warehouse.read() as connection:
        work = RepairContext(project, connection, estimates=estimates)
        list(_carry_out(work, [task for task in tasks if task.extractor != READER]))
    return estimates


def _carry_out(work: RepairContext, tasks: Sequence[Task]) -> Iterator[Attempt]:
    domains = {domain.name: domain for domain in work.project.domains}
    batches = defaultdict(list)
    for task in tasks:
        batches[task.extractor != READER, task.domain, task.action].append(task)
    for (by_llm, name, action), batch in sorted(batches.items()):
        yield from (domains[name].llm_repairs if by_llm else domains[name].repairs)[action](work, batch)


def run_loop(
    project: Project, run: RepairRun, rebuild: Callable[[], object], repair: Callable[[RepairRun, Plan], Done]
) -> Plan:
    """Build, then repair and rebuild until no task is permitted. Returns that last, empty plan."""
    with project.warehouse.lock():
        rebuild()
        step = plan(project, run)
        while step.tasks:
            done = repair(run, step)
            if not done.attempt_count:
                if (publication := project.warehouse.last_publication()) and publication.ledger != ledger_hash(
                    project.ledger
                ):
                    rebuild()  # calls that gave no reply are in the ledger too
                return Plan(step.cycle, [], done.stopped_by or "no attempt could be made")
            rebuild()
            step = plan(project, run)
        return step


def _inputs_hash(project: Project) -> str:
    last = project.warehouse.last_publication()
    return last.inputs if last else ""
