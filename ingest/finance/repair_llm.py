"""The repairs that an LLM makes. SQL has chosen the pages, and checks the answer like any other reading."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from pathlib import Path

from tieout.engine.errors import InputError
from tieout.engine.project.domain import EXTRACT, Attempt, Repair, Task
from tieout.engine.records import from_row
from tieout.engine.store.warehouse import rows
from tieout.engine.work.repair_context import RepairContext
from tieout.ingest.finance.llm_answer import PrintedTable, as_statement, as_text
from tieout.ingest.finance.reading import StatementReading
from tieout.ingest.finance.repair import REPAIRS, name_meanings
from tieout.ingest.finance.repair_rows import Names, carry_over
from tieout.ingest.finance.statement import Statement
from tieout.ingest.llm import Question, ask
from tieout.ingest.text import read_text

FINANCE_PROMPTS = Path(__file__).with_name("prompts")


@dataclass
class _OcrPage:
    page: int
    path: str


@dataclass
class _Order:
    """A row of `finance.llm_briefs`."""

    subject: str
    statement: str
    statement_name: str
    scope: str
    pages: list[int]
    source_pages: list[int]
    pdf_path: str | None
    sound_pages: list[int]
    ocr_pages: list[_OcrPage]
    is_source_proven: bool
    known_scale: Decimal | None
    delivered: Statement | None
    schema_names: list[str]
    printed_figures: list[Decimal]
    previous: Statement | None
    findings: list[str]


def ask_llm(work: RepairContext, tasks: Sequence[Task]) -> Iterator[Attempt]:
    """Have an LLM copy each statement from its pages."""
    meanings = name_meanings(work)
    by_subject = {task.subject: task for task in tasks}
    query = "from finance.llm_briefs where subject in (select unnest(?)) order by subject"
    unreadable: list[Attempt] = []

    def questions() -> Iterator[Question]:
        for row in rows(work.connection, query, [list(by_subject)]):
            order = from_row(_Order, row)
            try:
                yield _question(work, by_subject[order.subject], order, Names(order.schema_names, meanings))
            except (InputError, OSError) as error:
                unreadable.append(Attempt(by_subject[order.subject], failure=f"its OCR text cannot be read: {error}"))

    yield from ask(work, questions())
    yield from unreadable


def _question(work: RepairContext, task: Task, order: _Order, names: Names) -> Question:
    moves = task.action == "fix_manifest"
    pages = order.source_pages if moves else order.pages
    data = {} if order.pdf_path else {"pages": _ocr_text(work, order, pages)}
    advice = {"scope": order.scope, "statement": order.statement_name} | ({} if data else {"pages": ""})
    is_afresh = task.action == EXTRACT or not order.findings
    if not is_afresh:
        data |= {"previous": as_text(order.previous) if order.previous else "", "findings": "\n".join(order.findings)}
    doubts_text = task.action == "reocr" and not order.is_source_proven
    return Question(
        task,
        "extract" if is_afresh else "reextract",
        PrintedTable,
        partial(_reading, order=order, names=names, pages=pages, moves=moves),
        data,
        advice,
        work.project.path(order.pdf_path) if order.pdf_path else None,
        pages,
        needs_sight=bool(order.pdf_path) and (doubts_text or not set(pages) <= set(order.sound_pages)),
    )


def _ocr_text(work: RepairContext, order: _Order, pages: Sequence[int]) -> str:
    wanted = (found for found in order.ocr_pages if found.page in pages)
    return "\n\n".join(f"Page {found.page}:\n{read_text(work.project.path(found.path))}" for found in wanted)


def _reading(table: PrintedTable, order: _Order, names: Names, pages: list[int], moves: bool) -> StatementReading:
    statement = as_statement(table, order.statement, order.scope, pages)
    if order.known_scale and statement.scale not in (None, order.known_scale):
        raise InputError("the LLM gave another unit, and a unit is never changed automatically")
    statement.scale = statement.scale or order.known_scale
    statement = carry_over(statement, order.delivered, names, set(order.printed_figures))
    return StatementReading(statement, pages=pages if moves else None)


LLM_REPAIRS: dict[str, Repair] = dict.fromkeys([*REPAIRS, EXTRACT], ask_llm)
