"""What an LLM is asked about a message. SQL has chosen the pages and gathered what goes with them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from tieout.engine.errors import InputError
from tieout.engine.project.domain import EXTRACT, Attempt, Task
from tieout.engine.records import from_row
from tieout.engine.work.repair_context import RepairContext
from tieout.ingest.llm import Question, ask
from tieout.ingest.pages.pdf import open_pdf
from tieout.ingest.ubx.answer import MessageTable
from tieout.ingest.ubx.hints import hints_for, read_hints
from tieout.ingest.ubx.passages import read_passages
from tieout.ingest.ubx.reading import MessageReading
from tieout.ingest.ubx.sightings import sight
from tieout.ingest.ubx.transcribe import transcribe

SECOND_PASS = "second_pass"
UBX_PROMPTS = Path(__file__).with_name("prompts")


def ask_llm(work: RepairContext, tasks: Sequence[Task]) -> Iterator[Attempt]:
    """Have an LLM read each message from its pages."""
    return ask(work, _questions(work, tasks))


def _questions(work: RepairContext, tasks: Sequence[Task]) -> Iterator[Question]:
    briefs = dict(work.connection.execute("select subject, briefs from ubx.llm_briefs as briefs").fetchall())
    hints = read_hints(work.project)
    for task in tasks:
        brief = briefs[task.subject]
        prompt, data = _prompt(task, brief)
        source = work.project.path(brief["source_path"])
        yield Question(
            task,
            prompt,
            MessageTable,
            partial(_reading, brief["message"], source, brief["pages"], "consensus" in data),
            data={"message": brief["wanted"], **data},
            advice={"hints": hints_for(brief["message"], hints)},
            source=source,
            pages=brief["pages"],
        )


def _prompt(task: Task, brief: dict[str, Any]) -> tuple[str, dict[str, str]]:
    if task.action == EXTRACT or brief["previous"] is None:
        return "extract", {}
    previous = {"previous": _compact(brief["previous"])}
    if task.action == SECOND_PASS:
        return SECOND_PASS, previous
    errors = {"errors": "\n".join(brief["errors"] or [])}
    if brief["consensus"] is None:
        return "reextract", previous | errors
    return "outlier", previous | errors | {"consensus": _compact(brief["consensus"])}


def _compact(layout: str) -> str:
    """Without the keys that hold nothing."""
    return json.dumps(json.loads(layout, object_hook=lambda o: {k: v for k, v in o.items() if v not in (None, [])}))


def _reading(message: str, source: Path, pages: list[int], saw_consensus: bool, answer: MessageTable) -> MessageReading:
    if answer.class_id is None or answer.message_id is None:
        raise InputError("the LLM did not find the message on its pages")
    definition, problems = transcribe(answer.model_dump(), message)
    if problems:
        raise InputError(f"the reply is of no use: {problems[0]}")
    with open_pdf(source) as document:
        passages = read_passages(document, pages)
    reading = from_row(MessageReading, asdict(definition))
    reading.pages, reading.saw_consensus = pages, saw_consensus
    reading.sightings, reading.printed_row_count = sight(definition, passages)
    return reading
