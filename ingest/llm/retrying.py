"""One request, with bounded retries. Its reply is in the ledger before anything else sees it."""

import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from email.utils import parsedate_to_datetime
from threading import Event

from tieout.engine.domain import Estimate
from tieout.engine.ledger import Record
from tieout.engine.settings import Calls
from tieout.ingest.llm.endpoints import Endpoint
from tieout.ingest.llm.messages import CallError, Request
from tieout.ingest.llm.providers import call
from tieout.ingest.llm.spend import price


@dataclass(frozen=True)
class Call:
    """A request on its way to a model."""

    endpoint: Endpoint
    request: Request
    worst: Estimate


def is_passing(error: CallError) -> bool:
    """Might the same request work later?"""
    return error.status is None or error.status in (408, 409, 425, 429) or error.status >= 500


def send(job: Call, settings: Calls, keep: Callable[[Record], None], cancelled: Event) -> Record:
    """The reply's ledger record. Raises the last `CallError`.

    A request that was sent and never answered may have been billed, so it is raised at once, for the budget to count.
    """
    retries = 0
    while True:
        try:
            reply = call(job.endpoint, job.request, settings.timeout_seconds)
            break
        except CallError as error:
            if error.may_be_billed or not is_passing(error) or retries >= settings.max_retries:
                raise
            if cancelled.wait(min(_wait_seconds(error.retry_after, retries), settings.max_wait_seconds)):
                raise
            retries += 1
    reply = replace(reply, text=job.endpoint.scrubbed(reply.text))
    cost = price(job.endpoint, reply.input_tokens, reply.output_tokens or 0) if reply.input_tokens else None
    record = {
        "request": job.request.id,
        "extractor": job.endpoint.model.extractor,
        "cost_usd": cost,
        "charge_usd": job.worst.cost_usd if cost is None else cost,
        **asdict(reply),
    }
    keep(record)
    return record


def _wait_seconds(retry_after: str | None, retries: int) -> float:
    """Retry-After is a number of seconds or a date."""
    text = (retry_after or "").strip()
    if text.replace(".", "", 1).isdecimal():
        return float(text)
    try:
        return max(parsedate_to_datetime(text).timestamp() - time.time(), 0)
    except (ValueError, OverflowError):
        return 2.0**retries
