"""The HTTP client that every SDK is given, so that `tieout.toml` alone decides what is sent, and where."""

import json
import time
from collections.abc import Mapping
from typing import Any

import httpx2

from tieout.ingest.llm.endpoints import Endpoint

_CONNECT_SECONDS = 30


class Connection(httpx2.Client):
    """Sends an SDK's body with headers of its own, follows no redirect, and keeps the response."""

    def __init__(self, endpoint: Endpoint, timeout_seconds: float) -> None:
        # HTTPS passes through a proxy in a tunnel, but plain HTTP would show it the documents and the key.
        super().__init__(transport=None if endpoint.url.startswith("https:") else httpx2.HTTPTransport())
        self.endpoint, self.seconds = endpoint, timeout_seconds
        self.protocol_headers: Mapping[str, str] = {}
        """The key and the version, as the provider wants them."""
        self.was_used = False
        self.response: httpx2.Response | None = None

    def send(self, request: httpx2.Request, **_: Any) -> httpx2.Response:
        """The SDK's headers are all left out, since the environment can add to them and replace any of them."""
        headers = httpx2.Headers(
            {"accept": "application/json", "content-type": "application/json", "user-agent": "tieout"}
        )
        headers.update(self.protocol_headers)
        headers.update(self.endpoint.headers)
        timeout = httpx2.Timeout(self.seconds, connect=min(self.seconds, _CONNECT_SECONDS))
        request = httpx2.Request(
            request.method,
            request.url,
            headers=headers,
            content=request.read(),
            extensions={"timeout": timeout.as_dict()},
        )
        self.was_used, self.response = True, None
        deadline, chunks = time.monotonic() + self.seconds, []
        streamed = super().send(request, stream=True, follow_redirects=False)
        try:
            for chunk in streamed.iter_raw():
                # Some servers send blanks while they work, and each would start the timeout again.
                if not chunk.strip() and time.monotonic() > deadline:
                    raise httpx2.ReadTimeout("the reply never came", request=request)
                chunks.append(chunk)
        finally:
            streamed.close()
        self.response = httpx2.Response(
            streamed.status_code, headers=streamed.headers, content=b"".join(chunks), request=request
        )
        return self.response

    @property
    def body(self) -> dict[str, Any]:
        """The response as a JSON object. Empty if it is none."""
        try:
            body = json.loads(self.response.content) if self.response else None
        except (ValueError, RecursionError):
            return {}
        body = body[0] if isinstance(body, list) and body else body  # Google puts some errors in a list
        return body if isinstance(body, dict) else {}
