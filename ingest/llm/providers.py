"""One call through each official SDK, with the SDK's own retries off.

Each uses `create` rather than `parse`, which would raise before the usage could be read.
"""

import base64
from collections.abc import Callable
from typing import Any

from tieout.ingest.llm.endpoints import Endpoint
from tieout.ingest.llm.messages import Attachment, CallError, Ending, Reply, Request


def call(endpoint: Endpoint, request: Request, timeout_seconds: float) -> Reply:
    """Raises `CallError` for an HTTP error, a timeout or a lost connection."""
    import httpx2

    try:
        return _PROVIDERS[endpoint.model.provider](endpoint, request, timeout_seconds)
    except ImportError:
        raise
    except Exception as error:
        response = getattr(error, "response", None)
        if (status := getattr(response, "status_code", 0)) >= 300:
            text = endpoint.scrubbed(str(getattr(error, "message", None) or error))
            raise CallError(text[:300], status, getattr(response, "headers", {}).get("retry-after")) from None
        cause = error if isinstance(error, httpx2.TransportError) else error.__cause__
        if isinstance(cause, httpx2.TransportError):
            timed_out = isinstance(cause, httpx2.TimeoutException)
            failure = CallError(f"no reply in {timeout_seconds:g} s" if timed_out else "the connection failed")
            failure.may_be_billed = not isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout)
            raise failure from None
        # A 200 that is not the provider's format fails anywhere in the SDK or in the reading of it.
        return Reply(endpoint.scrubbed(f"{type(error).__name__}: {error}")[:300], "malformed")


def _anthropic(endpoint: Endpoint, request: Request, timeout: float) -> Reply:
    import anthropic

    content: list[Any] = [
        {
            "type": "document" if item.media_type == "application/pdf" else "image",
            "source": {"type": "base64", "media_type": item.media_type, "data": _base64(item)},
        }
        for item in request.attachments
    ]
    schema: Any = {"format": {"type": "json_schema", "schema": request.schema}}
    with anthropic.Anthropic(api_key=endpoint.key, base_url=endpoint.url, timeout=timeout, max_retries=0) as client:
        message = client.messages.create(
            model=endpoint.model.model,
            max_tokens=endpoint.model.max_output_tokens,
            system=request.system,
            messages=[{"role": "user", "content": [*content, {"type": "text", "text": request.text}]}],
            output_config=schema if endpoint.enforces_schema else anthropic.omit,
        )
    ending = _ending(message.stop_reason, ["end_turn"], ["max_tokens", "model_context_window_exceeded"], ["refusal"])
    text = "".join(block.text for block in message.content or [] if block.type == "text")
    return Reply(text, ending, *_counts(message.usage, ["input_tokens"], ["output_tokens"]))


def _openai(endpoint: Endpoint, request: Request, timeout: float) -> Reply:
    import openai

    parts: list[Any] = [
        {"type": "file", "file": {"filename": "pages.pdf", "file_data": url}}
        if item.media_type == "application/pdf"
        else {"type": "image_url", "image_url": {"url": url}}
        for item in request.attachments
        for url in [f"data:{item.media_type};base64,{_base64(item)}"]
    ]
    limit = endpoint.model.max_output_tokens
    # Compatible servers refuse the newer names, and OpenAI's reasoning models the older one.
    options: dict[str, Any] = (
        {"max_completion_tokens": limit, "store": False} if endpoint.is_hosted else {"max_tokens": limit}
    )
    options["response_format"] = (
        {"type": "json_schema", "json_schema": {"name": "answer", "strict": True, "schema": request.schema}}
        if endpoint.enforces_schema
        else {"type": "json_object"}
    )
    with openai.OpenAI(api_key=endpoint.key, base_url=endpoint.url, timeout=timeout, max_retries=0) as client:
        completion = client.chat.completions.create(
            model=endpoint.model.model,
            messages=[
                {"role": "system", "content": request.system},
                {
                    "role": "user",
                    "content": [*parts, {"type": "text", "text": request.text}] if parts else request.text,
                },
            ],
            **options,
        )
    counts = _counts(completion.usage, ["prompt_tokens"], ["completion_tokens"])
    if not completion.choices:
        return Reply("", "malformed", *counts)
    choice = completion.choices[0]
    if choice.message.refusal:
        return Reply(str(choice.message.refusal), "refused", *counts)
    content = choice.message.content or ""
    text = content if isinstance(content, str) else "".join(part["text"] for part in content if part["type"] == "text")
    return Reply(text, _ending(choice.finish_reason, ["stop"], ["length", "model_length"], ["content_filter"]), *counts)


def _gemini(endpoint: Endpoint, request: Request, timeout: float) -> Reply:
    from google import genai
    from google.genai import types

    config = types.GenerateContentConfig(
        system_instruction=request.system,
        max_output_tokens=endpoint.model.max_output_tokens,
        response_mime_type="application/json",
        response_json_schema=request.schema if endpoint.enforces_schema else None,
        automatic_continuation=False,  # it would send the request again, past the spend cap
        automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
    )
    parts = [types.Part.from_bytes(data=item.data, mime_type=item.media_type) for item in request.attachments]
    content = types.Content(role="user", parts=[*parts, types.Part(text=request.text)])
    options = types.HttpOptions(base_url=endpoint.url, timeout=max(1, round(timeout * 1000)))
    with genai.Client(vertexai=False, api_key=endpoint.key, http_options=options) as client:
        response = client.models.generate_content(model=endpoint.model.model, contents=content, config=config)
    counts = _counts(
        response.usage_metadata, ["prompt_token_count"], ["candidates_token_count", "thoughts_token_count"]
    )
    if not response.candidates:
        return Reply("", "refused" if response.prompt_feedback else "malformed", *counts)
    candidate = response.candidates[0]
    written = (candidate.content.parts if candidate.content else None) or []
    blocked = ["SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "IMAGE_SAFETY"]
    ending = _ending(getattr(candidate.finish_reason, "value", None), ["STOP"], ["MAX_TOKENS", "CONTINUATION"], blocked)
    return Reply("".join(part.text or "" for part in written if not part.thought), ending, *counts)


def _ending(reason: str | None, whole: list[str], cut_off: list[str], refused: list[str]) -> Ending:
    return (
        "whole"
        if reason in whole
        else "cut_off"
        if reason in cut_off
        else "refused"
        if reason in refused
        else "malformed"
    )


def _counts(usage: object, inputs: list[str], outputs: list[str]) -> tuple[int | None, int | None]:
    def total(names: list[str]) -> int:
        return sum(n for name in names if isinstance(n := getattr(usage, name, 0), int) and 0 <= n < 10**9)

    return (total(inputs), total(outputs)) if total(inputs) else (None, None)


def _base64(attachment: Attachment) -> str:
    return base64.b64encode(attachment.data).decode()


_PROVIDERS: dict[str, Callable[[Endpoint, Request, float], Reply]] = {
    "anthropic": _anthropic,
    "openai": _openai,
    "gemini": _gemini,
}
