"""Publishes what was decided, and tells what came of it."""

from dataclasses import dataclass

from tieout.assets.runner import Runner
from tieout.engine.store.ledger import warn_if_ignored
from tieout.engine.store.warehouse import Row

_SUBJECT = "from qc.subjects left join qc.triage using (subject) where subject = ?"
_LAST_ATTEMPT = "select outcome from qc.attempts where subject = ? order by attempt_id desc limit 1"


@dataclass(frozen=True)
class Effect:
    """What a decision changed for its subject."""

    status_before: str
    status: str
    is_confirmed: bool
    """It stays withheld, and has left the queue."""
    can_be_repaired: bool
    uses_last_attempt: bool
    """After a correction: is that the reading in use?"""


def publish(runner: Runner) -> None:
    """A decision is made on current results, and is published at once."""
    if runner.build():
        warn_if_ignored(runner.project.ledger)


def publish_on(runner: Runner, subject: str) -> Effect | None:
    """Publish a decision that was just recorded. None if its subject is gone."""
    [before] = runner.project.query(_SUBJECT, [subject])
    publish(runner)
    is_used = runner.project.query(_LAST_ATTEMPT, [subject]) == [{"outcome": "used"}]
    for row in runner.project.query(_SUBJECT, [subject]):
        return Effect(before["status"], row["status"], row["is_confirmed"], bool(row["autonomous"]), is_used)
    return None


def publish_withdrawal(runner: Runner) -> list[Row]:
    """Publish a withdrawal that was just recorded. Returns the decisions that stand again."""
    replaced = [row["decision_id"] for row in runner.project.query("from qc.decisions where state = 'replaced'")]
    publish(runner)
    return runner.project.query(
        "from qc.decisions where state = 'standing' and list_contains(?, decision_id)", [replaced]
    )
