"""The repairs that finance triage can ask for. SQL has chosen the source and the pages, and checks what comes of it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal

from tieout.engine.errors import InputError
from tieout.engine.project.domain import Attempt, Repair, Task
from tieout.engine.records import from_row
from tieout.engine.store.warehouse import rows
from tieout.engine.work.repair_context import RepairContext
from tieout.ingest.finance.reading import StatementReading
from tieout.ingest.finance.repair_ocr import ScannedReport
from tieout.ingest.finance.repair_rows import Names, carry_over
from tieout.ingest.finance.statement import Report, Statement
from tieout.ingest.pages.ocr import NotInstalled, Ocr, OverLimit

_NO_OCR = "some pages need OCR, which is not installed (`pip install '.[ocr]'` in tieout's clone)"
_NO_SOURCE = "the filing has no such statement that the reader could prove"
_OTHER_UNIT = "the page's unit differs from the extraction's, and a unit is never fixed automatically"


@dataclass
class _Order:
    """A row of `finance.repair_orders`."""

    subject: str
    statement: str
    scope: str
    source: Statement | None
    delivered: Statement | None
    listed_pages: list[int]
    printed_figures: list[Decimal]
    schema_names: list[str]
    pdf_path: str | None
    pdf_hash: str | None
    ocr_pages: list[int]
    search_pages: list[int]


def reextract(work: RepairContext, tasks: Sequence[Task]) -> Iterator[Attempt]:
    """Read each statement again, from the table that its filing prints."""
    for task, order, names in _orders(work, tasks):
        yield _copy(task, order, names)


def fix_manifest(work: RepairContext, tasks: Sequence[Task]) -> Iterator[Attempt]:
    """Move each statement to the pages that print it, and read it from there."""
    for task, order, names in _orders(work, tasks):
        yield _copy(task, order, names, pages=order.source.pages if order.source else None)


def reocr(work: RepairContext, tasks: Sequence[Task]) -> Iterator[Attempt]:
    """Read each statement's pages again: from the PDF's text where that is sound, else with offline OCR."""
    limit = work.project.settings.repair.max_ocr_pages
    ocr, orders = Ocr(work.project, limit), list(_orders(work, tasks))
    reports = {
        order.subject: ScannedReport(ocr, work.project.path(order.pdf_path), order.pdf_hash)
        for _, order, _ in orders
        if order.pdf_path and order.pdf_hash and (order.ocr_pages or order.search_pages)
    }
    # One batch keeps every core busy. Each task meets its own error again below.
    with suppress(InputError, NotInstalled, OverLimit):
        ocr.read(s for _, o, _ in orders if o.subject in reports for s in reports[o.subject].scans(o.ocr_pages))
    held = []
    for task, order, names in orders:
        try:
            if report := reports.get(task.subject):
                yield _from_ocr(task, order, names, report.find(order.statement, order.ocr_pages, order.search_pages))
            else:
                yield _copy(task, order, names)
        except InputError as error:
            yield Attempt(task, failure=str(error))
        except NotInstalled:
            work.stop(_NO_OCR)
            if work.project.settings.models:  # gives a vision LLM the next turn
                yield Attempt(task, failure=_NO_OCR)
        except OverLimit:
            held.append(task)
    if held:
        work.stop(reason := f"it reached repair.max_ocr_pages ({limit})")
        if limit:
            yield Attempt(held[0], failure=reason, partial=True)


def name_meanings(work: RepairContext) -> dict[str, str]:
    """The built-in name that each synonym stands for."""
    return dict(work.connection.execute("select synonym, canonical from finance.synonyms").fetchall())


def _orders(work: RepairContext, tasks: Sequence[Task]) -> Iterator[tuple[Task, _Order, Names]]:
    meanings = name_meanings(work)
    by_subject = {task.subject: task for task in tasks}
    query = "from finance.repair_orders where subject in (select unnest(?)) order by subject"
    for row in rows(work.connection, query, [list(by_subject)]):
        order = from_row(_Order, row)
        yield by_subject[order.subject], order, Names(order.schema_names, meanings)


def _copy(task: Task, order: _Order, names: Names, pages: list[int] | None = None) -> Attempt:
    if not order.source:
        return Attempt(task, failure=_NO_SOURCE)
    if _changes_unit(order, order.source):
        return Attempt(task, failure=_OTHER_UNIT)
    statement = carry_over(order.source, order.delivered, names, set(order.printed_figures))
    return Attempt(task, StatementReading(statement, pages=pages))


def _from_ocr(task: Task, order: _Order, names: Names, evidence: Report) -> Attempt:
    """Sound text outranks OCR, which is then only its witness. Pages that are not listed wait for approval."""
    if not evidence.statements:
        reading = StatementReading(evidence=evidence) if evidence.pages else None
        return Attempt(task, reading, "OCR found no such statement")
    found = [s for s in evidence.statements if s.scope in (order.scope, None)]
    found = [s for s in found if not order.listed_pages or set(s.pages) <= set(order.listed_pages)]
    source = order.source or max(found, key=lambda s: (s.scope == order.scope, len(s.rows)), default=None)
    if not source or _changes_unit(order, source):
        return Attempt(task, StatementReading(evidence=evidence))
    printed = {figure for page in evidence.pages if page.number in source.pages for figure in page.figures}
    others = (other for other in evidence.statements if other is not source)
    printed -= {abs(cell.value) for other in others for row in other.rows for cell in row.cells if cell.value}
    return Attempt(task, StatementReading(carry_over(source, order.delivered, names, printed), evidence))


def _changes_unit(order: _Order, source: Statement) -> bool:
    delivered = order.delivered
    return bool(delivered and delivered.scale and source.scale and delivered.scale != source.scale)


REPAIRS: dict[str, Repair] = {"reextract": reextract, "reocr": reocr, "fix_manifest": fix_manifest}
