"""Why a call gave no reply: whose fault it was, whether it may have been billed, and how long to wait."""

import json
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any, Literal

from tieout.ingest.llm.endpoints import Endpoint
from tieout.ingest.llm.usage import Usage, read_usage

Cause = Literal["key", "llm", "subject", "passing", "garbled", "unknown"]
"""`key` and `llm` would fail every request, `subject` only this one, and `passing` perhaps not the next try."""

_EMPTY_BALANCE = re.compile(r"insufficient.(quota|balance|credit|fund)|credit balance|billing.hard.limit", re.I)
_OF_THE_KEY = re.compile(r"api.key", re.I)
_OF_THE_LLM = re.compile(
    r"balance|billing|credit|budget|quota|usage limit|unsupported.(parameter|value)|not supported|not support"
    r"|max_\w*tokens|maxOutputTokens|response_format|output_config|schema|invalid.model",
    re.I,
)
_OF_THE_SUBJECT = re.compile(
    r"too (long|large|many (tokens|pages|images))|context.(length|window|size|limit)"
    r"|(image|pdf|file|payload|token count).{0,80}exceed|content.(filter|policy|management)"
    r"|(could not|unable to) process (the |input )?(image|pdf)",
    re.I,
)


@dataclass
class CallError(Exception):
    """A call that gave no reply."""

    message: str
    cause: Cause
    status: int | None = None
    may_be_billed: bool = False
    usage: Usage | None = None
    """What the server billed all the same, if it said."""
    wait_seconds: float | None = None
    """How long the server asked to be left alone."""

    def __str__(self) -> str:
        return f"HTTP {self.status}: {self.message}" if self.status else self.message


def refusal(endpoint: Endpoint, status: int, headers: Mapping[str, str], body: dict[str, Any], text: str) -> CallError:
    """From a response that holds an error. Gateways send some with a 200, and the true status inside."""
    error = body["error"] if isinstance(body.get("error"), dict) else body
    was_accepted = status < 300
    if was_accepted:
        status = code if isinstance(code := error.get("code"), int) and 400 <= code < 600 else 400
    message = "it redirects elsewhere; check base_url" if status < 400 else str(error.get("message") or text)
    words = f"{message} {error.get('code')} {error.get('type')} {error.get('param')}"
    # A gateway may lose a reply that was made and billed. A provider does not bill its own errors.
    was_lost = status in (408, 499) or (status >= 500 and status not in (503, 529))
    return CallError(
        " ".join(endpoint.scrubbed(message).split())[:300],
        _cause(status, words),
        status,
        was_accepted or (was_lost and not (status == 500 and endpoint.is_hosted)),
        read_usage(body),
        _wait_seconds(headers, error),
    )


def _cause(status: int, words: str) -> Cause:
    """Only a refusal that names the request's size or content is the subject's fault."""
    if status < 400 or status in (402, 404, 405, 407, 410) or _EMPTY_BALANCE.search(words):
        return "llm"
    if status in (408, 409, 425, 429, 499) or status >= 500:
        return "passing"
    if status in (401, 403) or _OF_THE_KEY.search(words):
        return "key"
    if status != 413 and _OF_THE_LLM.search(words):
        return "llm"
    return "subject" if status == 413 or _OF_THE_SUBJECT.search(words) else "unknown"


def _wait_seconds(headers: Mapping[str, str], error: dict[str, Any]) -> float | None:
    """Gemini gives it in the body. Retry-After is a number of seconds or a date."""
    if delay := re.search(r'"retryDelay": "(\d+(?:\.\d+)?)s"', json.dumps(error)):
        return float(delay[1])
    for name, seconds in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if re.fullmatch(r"\d+(\.\d+)?", text := headers.get(name, "").strip()):
            return float(text) * seconds
    try:
        return max(parsedate_to_datetime(headers.get("retry-after", "")).timestamp() - time.time(), 0)
    except (ValueError, OverflowError):
        return None
