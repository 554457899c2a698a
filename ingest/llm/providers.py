"""One call through each official SDK, with the SDK's own retries off.

Each uses `create` rather than `parse`, which would raise before the usage could be read.
"""

import base64
import re
from collections.abc import Callable
from functools import partial
from math import ceil
from typing import Any

import httpx2

from tieout.ingest.llm.connection import Connection
from tieout.ingest.llm.endpoints import Endpoint
from tieout.ingest.llm.faults import CallError, refusal
from tieout.ingest.llm.messages import Attachment, Ending, Reply, Request
from tieout.ingest.llm.usage import Usage, read_usage

_NEVER_SENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError, httpx2.LocalProtocolError)


def call(endpoint: Endpoint, request: Request, timeout_seconds: float) -> tuple[Reply, Usage | None]:
    """Raises `CallError` where there is no reply in the provider's format."""
    try:
        connection = Connection(endpoint, timeout_seconds)
    except (ImportError, OSError, ValueError, httpx2.InvalidURL) as error:  # its text may hold a proxy's password
        raise CallError(f"{type(error).__name__}: check the proxy and certificate variables", "llm") from None
    with connection:
        try:
            reply = _PROVIDERS[endpoint.llm.provider](endpoint, request, connection)
        except Exception as error:  # a 200 that is not the provider's format fails anywhere in the SDK
            raise _explained(error, endpoint, connection) from None
    usage = read_usage(connection.body)
    if reply.ending == "malformed" and not reply.text and not usage:
        raise _explained(None, endpoint, connection)
    return reply, usage


def _explained(error: Exception | None, endpoint: Endpoint, connection: Connection) -> CallError:
    response, body = connection.response, connection.body
    if not connection.was_used:
        return CallError(endpoint.scrubbed(f"{type(error).__name__}: {error}")[:300], "llm")
    if response is None:
        cause = error if isinstance(error, httpx2.RequestError) else error and error.__cause__
        timed_out = isinstance(cause, httpx2.TimeoutException) and not isinstance(cause, _NEVER_SENT)
        message = f"no reply in {connection.seconds:g} s" if timed_out else "the connection failed"
        return CallError(message, "passing", may_be_billed=not isinstance(cause, _NEVER_SENT))
    if response.status_code >= 300 or body.get("error"):
        return refusal(endpoint, response.status_code, response.headers, body, response.text)
    return CallError("the server's reply was malformed", "garbled", may_be_billed=True, usage=read_usage(body))


def _anthropic(endpoint: Endpoint, request: Request, connection: Connection) -> Reply:
    import anthropic
    from anthropic._constants import ANTHROPIC_API_VERSION

    content: list[Any] = [
        {
            "type": "document" if item.media_type == "application/pdf" else "image",
            "source": {"type": "base64", "media_type": item.media_type, "data": _base64(item)},
        }
        for item in request.attachments
    ]
    schema: Any = {"format": {"type": "json_schema", "schema": request.schema}}
    with anthropic.Anthropic(
        api_key=endpoint.key,
        base_url=endpoint.url,
        timeout=connection.seconds,
        max_retries=0,
        http_client=connection,
        open_telemetry=False,  # the environment could have it export the documents
    ) as client:
        connection.protocol_headers = client.auth_headers | {"anthropic-version": ANTHROPIC_API_VERSION}
        message = client.messages.create(
            model=endpoint.llm.model,
            max_tokens=endpoint.llm.max_output_tokens,
            system=request.system,
            messages=[{"role": "user", "content": [*content, {"type": "text", "text": request.text}]}],
            output_config=schema if endpoint.enforces_schema else anthropic.omit,
        )
    ending = _ending(message.stop_reason, ["end_turn"], ["max_tokens", "model_context_window_exceeded"], ["refusal"])
    text = "".join(block.text for block in message.content or [] if block.type == "text")
    return Reply(text, ending)


def _openai(endpoint: Endpoint, request: Request, connection: Connection) -> Reply:
    import openai

    parts: list[Any] = [
        {"type": "file", "file": {"filename": "pages.pdf", "file_data": url}}
        if item.media_type == "application/pdf"
        else {"type": "image_url", "image_url": {"url": url}}
        for item in request.attachments
        for url in [f"data:{item.media_type};base64,{_base64(item)}"]
    ]
    options: dict[str, Any] = {"store": False} if endpoint.is_hosted else {}
    options["response_format"] = (
        {"type": "json_schema", "json_schema": {"name": "answer", "strict": True, "schema": request.schema}}
        if endpoint.enforces_schema
        else {"type": "json_object"}
    )
    options["messages"] = [
        {"role": "system", "content": request.system},
        {"role": "user", "content": [*parts, {"type": "text", "text": request.text}] if parts else request.text},
    ]
    # Most compatible servers refuse the limit's newer name, and reasoning LLMs, on Azure too, the older one.
    takes_newer_name = endpoint.is_hosted or "max_tokens" in endpoint.refused
    limit = endpoint.llm.max_output_tokens
    with openai.OpenAI(api_key=endpoint.key, base_url=endpoint.url, max_retries=0, http_client=connection) as client:
        connection.protocol_headers = {"authorization": f"Bearer {endpoint.key}"}
        create = partial(client.chat.completions.create, model=endpoint.llm.model, **options)
        try:
            completion = create(max_completion_tokens=limit) if takes_newer_name else create(max_tokens=limit)
        except openai.BadRequestError as error:
            if takes_newer_name or not re.search(r"max_tokens.*not supported.*max_completion_tokens", error.message):
                raise
            endpoint.refused.add("max_tokens")
            completion = create(max_completion_tokens=limit)
    if not completion.choices:
        return Reply("", "malformed")
    choice = completion.choices[0]
    if choice.message.refusal:
        return Reply(str(choice.message.refusal), "refused")
    content = choice.message.content or ""
    text = content if isinstance(content, str) else "".join(part["text"] for part in content if part["type"] == "text")
    return Reply(text, _ending(choice.finish_reason, ["stop"], ["length", "model_length"], ["content_filter"]))


def _gemini(endpoint: Endpoint, request: Request, connection: Connection) -> Reply:
    from google import genai
    from google.genai import types

    config = types.GenerateContentConfig(
        system_instruction=request.system,
        max_output_tokens=endpoint.llm.max_output_tokens,
        response_mime_type="application/json",
        response_json_schema=request.schema if endpoint.enforces_schema else None,
        automatic_continuation=False,  # it would send the request again, past the spend cap
        automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
    )
    parts = [types.Part.from_bytes(data=item.data, mime_type=item.media_type) for item in request.attachments]
    content = types.Content(role="user", parts=[*parts, types.Part(text=request.text)])
    # What is not given here is taken from the environment, which can also have requests recorded or replayed.
    options = types.HttpOptions(base_url=endpoint.url, api_version="v1", httpx_client=connection)
    live = genai.client.DebugConfig(client_mode=None, replays_directory=None, replay_id=None)
    connection.protocol_headers = {"x-goog-api-key": endpoint.key, "x-server-timeout": str(ceil(connection.seconds))}
    with genai.Client(vertexai=False, api_key=endpoint.key, http_options=options, debug_config=live) as client:
        response = client.models.generate_content(model=endpoint.llm.model, contents=content, config=config)
    if not response.candidates:
        return Reply("", "refused" if response.prompt_feedback else "malformed")
    candidate = response.candidates[0]
    written = (candidate.content.parts if candidate.content else None) or []
    blocked = ["SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "IMAGE_SAFETY"]
    ending = _ending(getattr(candidate.finish_reason, "value", None), ["STOP"], ["MAX_TOKENS", "CONTINUATION"], blocked)
    return Reply("".join(part.text or "" for part in written if not part.thought), ending)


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


def _base64(attachment: Attachment) -> str:
    return base64.b64encode(attachment.data).decode()


_PROVIDERS: dict[str, Callable[[Endpoint, Request, Connection], Reply]] = {
    "anthropic": _anthropic,
    "openai": _openai,
    "gemini": _gemini,
}
