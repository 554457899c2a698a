"""Asks an LLM about a claim that no rule understood. It only proposes; SQL compares."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from tieout.engine.errors import InputError
from tieout.engine.project.domain import Attempt, Task
from tieout.engine.store.warehouse import rows
from tieout.engine.work.repair_context import RepairContext
from tieout.ingest.llm import Answer, Question, ask
from tieout.ingest.seismic.reading import Proposal, SeismicReading

PROMPTS = Path(__file__).with_name("prompts")


class Place(Answer):
    """The reply."""

    attribute: str
    value: str | None
    card: int | None


def propose(work: RepairContext, tasks: Sequence[Task]) -> Iterator[Attempt]:
    """Ask an LLM which card of the text header is about each claim that no rule understood."""
    claims = {row["subject"]: row for row in rows(work.connection, "from seismic.open_claims")}
    # The claimed value is held back, so that the LLM cannot go looking for it.
    questions = (
        Question(task, "claim", Place, _as_reading, {"claim": claim["claim_key"], "cards": claim["cards"]})
        for task in tasks
        if (claim := claims.get(task.subject))
    )
    return ask(work, questions)


def _as_reading(place: Place) -> SeismicReading:
    if not place.value or not place.card or not 0 < place.card < 10_000:
        raise InputError("the LLM found no card about it")
    return SeismicReading(proposal=Proposal(place.attribute[:100], place.value[:400], place.card))
