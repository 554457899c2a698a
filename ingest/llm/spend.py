"""Prices, and the cap on what a repair run may spend."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict
from math import ceil

from tieout.engine.project.domain import Estimate
from tieout.engine.project.settings import Guardrails
from tieout.engine.store.ledger import Record
from tieout.engine.work.extractors import llm_version
from tieout.ingest.llm.endpoints import Endpoint
from tieout.ingest.llm.messages import Request
from tieout.ingest.llm.usage import Usage

# On the high side, since they reserve money. Text counts a token for each byte, as figures do for some LLMs.
_TOKENS_PER_PAGE = 5000
_TOKENS_PER_CALL = 500
_OVERRUN_MARGIN = 2
_USUAL_SHARE, _USUAL_OUTPUT = 3, 1500
"""A usual call has a third of the most input tokens, and that many in its reply. They only go into the forecast."""
_CACHE_WRITE_RATE, _CACHE_WRITE_1H_RATE = 1.25, 2
"""Times the input's price, where the user gives the prices. They are Anthropic's."""


def price(endpoint: Endpoint, usage: Usage) -> float | None:
    """In US dollars. An unknown price is None, never zero."""
    llm = endpoint.llm
    if llm.input_usd_per_mtok is not None and llm.output_usd_per_mtok is not None:
        inputs = (
            usage.input_tokens
            + usage.cache_write_tokens * (_CACHE_WRITE_RATE - 1)
            + usage.cache_write_1h_tokens * (_CACHE_WRITE_1H_RATE - _CACHE_WRITE_RATE)
        )
        return (inputs * llm.input_usd_per_mtok + usage.output_tokens * llm.output_usd_per_mtok) / 1e6
    import genai_prices

    try:
        listed = genai_prices.calc_price(genai_prices.Usage(**asdict(usage)), llm.model, provider_api_url=endpoint.url)
    except LookupError:
        return None
    return float(listed.total_price)


def overrun(endpoint: Endpoint, request: Request, usage: Usage) -> dict[str, float]:
    """How many times the expected most a server billed, in each direction in which it billed more."""
    inputs, outputs = _most_tokens(endpoint, request)
    times = {"input_overrun": usage.input_tokens / inputs, "output_overrun": usage.output_tokens / outputs}
    return {name: value for name, value in times.items() if value > 1}


def _most_tokens(endpoint: Endpoint, request: Request) -> tuple[int, int]:
    size = len(f"{request.system}{request.text}{json.dumps(request.schema)}".encode(errors="replace"))
    return _TOKENS_PER_CALL + size + request.attached_pages * _TOKENS_PER_PAGE, endpoint.llm.max_output_tokens


class Budget:
    """What a repair run has been charged, and the most that its next call could be."""

    def __init__(self, limits: Guardrails, run_id: str, records: Iterable[Record]) -> None:
        self.limits, self.run_id = limits, run_id
        self.calls: dict[str, Record] = {}
        self.overruns: defaultdict[tuple[str, str], float] = defaultdict(float)
        for record in records:
            self.add(record)

    def add(self, record: Record) -> None:
        """A call's second record takes the place of its first."""
        if record.get("campaign") == self.run_id:
            self.calls[record.get("call") or record["id"]] = record
        for name in record.keys() & {"input_overrun", "output_overrun"}:
            key = record["model_version"], name
            self.overruns[key] = max(self.overruns[key], record[name])

    def worst_case(self, endpoint: Endpoint, request: Request) -> Estimate:
        """All the input written to a cache, and all the output used. More for an LLM that has ever billed more."""
        version, most = llm_version(endpoint.llm), _most_tokens(endpoint, request)
        inputs, outputs = (
            ceil(tokens * max(1, _OVERRUN_MARGIN * self.overruns[version, name]))
            for tokens, name in zip(most, ("input_overrun", "output_overrun"), strict=True)
        )
        ways = [Usage(inputs, outputs, 0, written, kept) for written, kept in ((0, 0), (inputs, 0), (inputs, inputs))]
        prices = [cost for usage in ways if (cost := price(endpoint, usage)) is not None]
        likely = price(endpoint, Usage(most[0] // _USUAL_SHARE, min(most[1], _USUAL_OUTPUT)))
        return Estimate(endpoint.llm.extractor, inputs, outputs, max(prices, default=None), likely)

    def refusal(self, call: Estimate, in_flight: Iterable[Estimate]) -> str | None:
        """Why one more call cannot start, counting those in flight at their worst."""
        charges = [record["charge_usd"] for record in self.calls.values()]
        charges += [other.cost_usd for other in (*in_flight, call)]
        if call.cost_usd is None and charges.count(None) > self.limits.max_unpriced_calls:
            return f"it reached repair.max_unpriced_calls ({self.limits.max_unpriced_calls}); give the LLM's prices"
        if call.cost_usd and sum(charge or 0 for charge in charges) > self.limits.max_spend_usd:
            unsure = sum(r["charge_usd"] or 0 for r in self.calls.values() if r.get("cost_usd") is None)
            held = f", of which ${unsure:.2f} is held for calls whose cost the server never gave" if unsure else ""
            return f"the next call could pass repair.max_spend_usd (${self.limits.max_spend_usd:.2f}){held}"
        return None
