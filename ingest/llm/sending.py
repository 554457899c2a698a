"""One try at a request. Its worst cost is in the ledger before it leaves, and its reply before that is used."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from threading import Event

from tieout.engine.project.domain import Estimate
from tieout.engine.store.ledger import Record, new_id
from tieout.engine.work.extractors import llm_version
from tieout.engine.work.repair_context import RepairContext
from tieout.ingest.llm.endpoints import Endpoint
from tieout.ingest.llm.faults import CallError
from tieout.ingest.llm.messages import Request
from tieout.ingest.llm.spend import overrun, price
from tieout.ingest.llm.usage import Usage


@dataclass(frozen=True)
class Call:
    """A request on its way to an LLM."""

    endpoint: Endpoint
    request: Request
    worst: Estimate
    wait_seconds: float


@dataclass(frozen=True)
class Sender:
    """Writes two records for a call, with the same `call`. A kill leaves only the first, so the worst is charged."""

    work: RepairContext
    keep_call: Callable[[Record], None]
    keep_reply: Callable[[Record], None]
    cancelled: Event = field(default_factory=Event)

    def send(self, call: Call) -> tuple[Record, CallError | None]:
        """The second record, and the error if there was no reply."""
        from tieout.ingest.llm import providers

        if self.cancelled.wait(call.wait_seconds):
            raise InterruptedError
        record: Record = {
            "call": new_id(),
            "campaign": self.work.run_id,
            "inputs": self.work.inputs,
            "request": call.request.id,
            "extractor": call.endpoint.llm.extractor,
            "model_version": llm_version(call.endpoint.llm),
            "charge_usd": call.worst.cost_usd,
        }
        self.keep_call(record)
        try:
            reply, usage = providers.call(call.endpoint, call.request, self.work.project.settings.calls.timeout_seconds)
        except CallError as error:
            is_free = not error.may_be_billed and not error.usage
            record |= {"cost_usd": 0.0, "charge_usd": 0.0} if is_free else _billed(call, error.usage)
            record["failure"] = str(error)
            self.keep_call(record)
            return record, error
        record |= _billed(call, usage) | asdict(reply) | {"text": call.endpoint.scrubbed(reply.text, is_reply=True)}
        self.keep_reply(record)
        return record, None


def _billed(call: Call, usage: Usage | None) -> Record:
    """Where the server does not say, the cost is unknown and the charge stays at the worst."""
    if usage is None:
        return {"cost_usd": None, "input_tokens": None, "output_tokens": None}
    cost_usd = price(call.endpoint, usage)
    return {
        "cost_usd": cost_usd,
        "charge_usd": cost_usd,
        **asdict(usage),
        **overrun(call.endpoint, call.request, usage),
    }
