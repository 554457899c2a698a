"""The tokens that a response says were billed, in any of the three wire formats."""

from dataclasses import dataclass
from typing import Any

_INPUT = ("input_tokens", "prompt_tokens", "promptTokenCount")
_OUTPUT = ("output_tokens", "completion_tokens", "candidatesTokenCount")
_READS = ("cache_read_input_tokens", "prompt_tokens_details.cached_tokens", "cachedContentTokenCount")
_WRITES = (
    "cache_creation_input_tokens",
    "prompt_tokens_details.cache_write_tokens",
    "prompt_tokens_details.cache_creation_tokens",
    "prompt_tokens_details.cache_creation_input_tokens",
)


@dataclass(frozen=True)
class Usage:
    """The ledger stores it by these field names, which are also those of genai-prices."""

    input_tokens: int
    """Those read from a cache or written to one included."""
    output_tokens: int
    """Reasoning included."""
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    cache_write_1h_tokens: int = 0
    """The part of the writes that is kept for an hour, which costs more."""


def read_usage(body: dict[str, Any]) -> Usage | None:
    """None unless both directions are counted: half a count would look like a cheap call."""
    usage = body.get("usage") or body.get("usageMetadata")

    def count(*paths: str) -> int:
        return max(_number(usage, path) for path in paths)

    for_an_hour = count("cache_creation.ephemeral_1h_input_tokens")
    writes = max(count(*_WRITES), count("cache_creation.ephemeral_5m_input_tokens") + for_an_hour)
    reads, inputs = count(*_READS), count(*_INPUT) + count("toolUsePromptTokenCount")
    # Anthropic counts cached tokens beside the input, and so do some gateways in front of it.
    if not count("prompt_tokens", "promptTokenCount") or reads + writes > inputs:
        inputs += reads + writes
    outputs = count(*_OUTPUT) + count("thoughtsTokenCount")
    if (reasoning := count("completion_tokens_details.reasoning_tokens", "reasoning_tokens")) > outputs:
        outputs += reasoning
    total = count("total_tokens", "totalTokenCount")
    outputs = max(outputs, total - inputs)  # some servers count reasoning nowhere else
    is_whole = inputs and (outputs or total or (isinstance(usage, dict) and usage.get("output_tokens") == 0))
    return Usage(inputs, outputs, reads, writes, for_an_hour) if is_whole else None


def _number(value: Any, path: str) -> int:
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    try:
        return min(max(int(float(value)), 0), 10**9)
    except (TypeError, ValueError, OverflowError):
        return 0
