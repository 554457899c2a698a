"""An LLM extracts a document, or reads its flagged values again. SQL checks the answer like any other reading."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from pathlib import Path
from typing import Any

from tieout.engine.errors import InputError
from tieout.engine.project.domain import EXTRACT, Attempt, Repair, Task
from tieout.engine.records import from_row
from tieout.engine.store.warehouse import rows
from tieout.engine.work.repair_context import RepairContext
from tieout.ingest.documents.attempts import collection_schemas, stored
from tieout.ingest.documents.llm_schema import Json, closed, merged, outline, parts, restored, with_nulls
from tieout.ingest.documents.pointers import get, join, put, split
from tieout.ingest.documents.records import Change
from tieout.ingest.documents.schema import Schema, Shape
from tieout.ingest.llm import Question, ask

DOCUMENTS_PROMPTS = Path(__file__).with_name("prompts")

PAGES_PER_CALL = 8
"""In a first attempt. Each later one takes half as many, since a reply may have been cut off."""
_ROOT = "items"
"""The key under which a schema that is no object is asked for."""


@dataclass
class _Finding:
    pointer: str
    cause: str
    reason: str


@dataclass
class _Brief:
    """A row of `documents.llm_briefs`."""

    subject: str
    collection: str
    source_path: str
    page_count: int
    scanned_pages: list[int]
    data: str | None
    pages: list[int]
    findings: list[_Finding]


@dataclass
class _Job:
    task: Task
    brief: _Brief
    schema: Schema
    pointers: list[str]
    """What is asked for again. None of them, for a whole extraction."""
    question_count: int = 0


def ask_llm(work: RepairContext, tasks: Sequence[Task]) -> Iterator[Attempt]:
    """Have an LLM extract each document that has no extraction, or read the flagged values again."""
    by_subject, schemas = {task.subject: task for task in tasks}, collection_schemas(work.project)
    query = "from documents.llm_briefs where subject in (select unnest(?)) order by subject"
    jobs, answers = dict[str, _Job](), defaultdict[str, list[Attempt]](list)
    for brief in (from_row(_Brief, row) for row in rows(work.connection, query, [list(by_subject)])):
        task = by_subject[brief.subject]
        pointers = _flagged(brief) if task.action == "repair_values" else []
        jobs[brief.subject] = _Job(task, brief, schemas(brief.collection), pointers)
    for answer in ask(work, (question for job in jobs.values() for question in _questions(work, job))):
        job, found = jobs[answer.task.subject], answers[answer.task.subject]
        found.append(answer)
        if len(found) == job.question_count:
            yield _attempt(job, found)


def _flagged(brief: _Brief) -> list[str]:
    """Where a row is wrong, its whole array is read again."""
    pointers = [
        each.pointer.rpartition("/")[0] if each.cause == "row_invented" else each.pointer for each in brief.findings
    ]
    return [own for own in dict.fromkeys(pointers) if not any(own.startswith(f"{other}/") for other in pointers)]


def _questions(work: RepairContext, job: _Job) -> list[Question]:
    brief, size = job.brief, max(PAGES_PER_CALL >> (job.task.attempt_number - 1), 1)
    all_pages, data = list(range(1, brief.page_count + 1)), dict[str, str]()
    if not job.pointers:
        whole = outline(job.schema, job.schema.shape_at(""))
        whole, pages = whole if "properties" in whole else closed({_ROOT: whole}), all_pages
    else:
        shapes = {pointer: _shape(job, pointer) for pointer in job.pointers}
        whole = closed({f"field_{at}": _described(job, *each) for at, each in enumerate(shapes.items(), 1)})
        data = {"findings": _findings(job)}
        pages = brief.pages or all_pages[:PAGES_PER_CALL]
        if not any(shape.items for shape in shapes.values()):
            pages, size = pages[:PAGES_PER_CALL], PAGES_PER_CALL
    runs = [sorted(pages)[at : at + size] for at in range(0, len(pages), size)]
    questions = [
        Question(
            job.task,
            "repair" if job.pointers else "extract",
            with_nulls(part),
            lambda answer, order=(at, number): [order, answer],  # type: ignore[misc]
            data,
            source=work.project.path(brief.source_path),
            pages=run,
            needs_sight=bool(set(run) & set(brief.scanned_pages)),
        )
        for at, part in enumerate(parts(whole))
        for number, run in enumerate(runs)
    ]
    job.question_count = len(questions)
    return questions


def _shape(job: _Job, pointer: str) -> Shape:
    """With no schema, the value that is there tells the type."""
    shape = job.schema.shape_at(pointer)
    if not (shape.types or shape.properties or shape.items):
        with suppress(InputError):
            return job.schema.shape([_like(get(json.loads(job.brief.data or ""), pointer))])
    return shape


def _like(value: Any) -> Json:
    if isinstance(value, dict):
        return {"properties": {key: _like(inner) for key, inner in value.items()}}
    if isinstance(value, list):
        return {"items": {"anyOf": list(map(_like, value))}}
    names = {str: "string", int: "number", float: "number", bool: "boolean"}
    return {"type": [names[type(value)], "null"]} if value is not None else {}


def _described(job: _Job, pointer: str, shape: Shape) -> Json:
    node = outline(job.schema, shape)
    return node | {"description": f"{pointer or 'The whole extraction'}. {node.get('description', '')}".strip()}


def _findings(job: _Job) -> str:
    """A value in a row comes with that row, which tells the LLM which one is meant."""
    data, lines = json.loads(job.brief.data or ""), [each.reason for each in job.brief.findings]
    for pointer in dict.fromkeys(pointer.rpartition("/")[0] for pointer in job.pointers):
        if pointer and split(pointer)[-1].isdigit():
            lines.append(f"The row {pointer} is {json.dumps(get(data, pointer), ensure_ascii=False)}")
    return "\n".join(lines)


def _attempt(job: _Job, answers: list[Attempt]) -> Attempt:
    """One for all of a document's calls, which fails if any of them did."""
    costs = [answer.cost_usd for answer in answers]
    attempt = replace(
        answers[0],
        reading=None,
        failure=next((answer.failure for answer in answers if answer.failure), None),
        cost_usd=None if None in costs else sum(filter(None, costs)),
        input_tokens=sum(answer.input_tokens or 0 for answer in answers),
        output_tokens=sum(answer.output_tokens or 0 for answer in answers),
        request=" ".join(answer.request for answer in answers if answer.request),
    )
    if attempt.failure:
        return attempt
    try:
        in_order = [answer for _, answer in sorted((answer.reading for answer in answers), key=lambda each: each[0])]
        return replace(attempt, reading=(_repaired if job.pointers else _extracted)(job, in_order))
    except InputError as error:
        return replace(attempt, failure=f"the reply is of no use: {error}")


def _extracted(job: _Job, answers: list[Json]) -> Json:
    root = job.schema.shape_at("")
    data = reduce(merged, (restored(each if root.properties else each[_ROOT], job.schema, root) for each in answers))
    if not data:
        raise InputError("it has no value")
    return stored(data, job.schema)


def _repaired(job: _Job, answers: list[Json]) -> Json:
    data = json.loads(job.brief.data or "")
    for at, pointer in enumerate(job.pointers, 1):
        shape = _shape(job, pointer)
        value = reduce(merged, (restored(answer.get(f"field_{at}"), job.schema, shape) for answer in answers))
        if not pointer:
            data = value
            continue
        with suppress(InputError):  # a null that was left out already
            put(data, pointer, value, remove=value is None and not shape.allows_null and _is_key(data, pointer))
    return stored(data, job.schema, [Change(pointer, needs="consistent") for pointer in job.pointers])


def _is_key(data: Any, pointer: str) -> bool:
    return isinstance(get(data, join("", *split(pointer)[:-1])), dict)


LLM_REPAIRS: dict[str, Repair] = dict.fromkeys(["repair_values", "extract_document", EXTRACT], ask_llm)
