"""Prices, and the cap on what a campaign may spend."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from tieout.engine.domain import Estimate
from tieout.engine.settings import Guardrails
from tieout.ingest.llm.endpoints import Endpoint
from tieout.ingest.llm.messages import Request

# On the high side, since they reserve money: tables of figures take more tokens than prose.
_BYTES_PER_TOKEN = 2
_TOKENS_PER_PAGE = 5000


def price(endpoint: Endpoint, input_tokens: int, output_tokens: int) -> float | None:
    """In US dollars. An unknown price is None, never zero."""
    model = endpoint.model
    if model.input_usd_per_mtok is not None and model.output_usd_per_mtok is not None:
        return (input_tokens * model.input_usd_per_mtok + output_tokens * model.output_usd_per_mtok) / 1e6
    from genai_prices import Usage, calc_price

    usage = Usage(input_tokens=input_tokens, output_tokens=output_tokens)
    try:
        return float(calc_price(usage, model.model, provider_api_url=endpoint.url).total_price)
    except LookupError:
        return None


def worst_case(endpoint: Endpoint, request: Request) -> Estimate:
    """The call with a generous count of its input, and all the output that it may use."""
    size = len(f"{request.system}{request.text}{json.dumps(request.schema)}".encode(errors="replace"))
    tokens = size // _BYTES_PER_TOKEN + request.attached_pages * _TOKENS_PER_PAGE, endpoint.model.max_output_tokens
    return Estimate(endpoint.model.extractor, *tokens, price(endpoint, *tokens))


@dataclass
class Budget:
    """What a campaign has been charged, one entry per call: None for a call at an unknown price."""

    limits: Guardrails
    charges: list[float | None]

    def refusal(self, cost_usd: float | None, in_flight: Iterable[float | None]) -> str | None:
        """Why one more call cannot start, counting those in flight at their worst."""
        charges = [*self.charges, *in_flight, cost_usd]
        if cost_usd is None and charges.count(None) > self.limits.max_unpriced_calls:
            return f"it reached repair.max_unpriced_calls ({self.limits.max_unpriced_calls}); give the model's prices"
        if cost_usd and sum(charge or 0 for charge in charges) > self.limits.max_spend_usd:
            return f"the next call could pass repair.max_spend_usd (${self.limits.max_spend_usd:.2f})"
        return None
