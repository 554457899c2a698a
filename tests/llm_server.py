"""A server on loopback that speaks the Anthropic, OpenAI and Gemini wire formats."""

import json
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PROVIDERS = ("anthropic", "openai", "gemini")
INPUT_TOKENS, OUTPUT_TOKENS = 100, 50
COST_USD = (INPUT_TOKENS * 10 + OUTPUT_TOKENS * 100) / 1e6


@dataclass
class Said:
    """What the server does with one request. `content` is text, or a value to send as JSON."""

    content: object = ""
    ending: str = "whole"
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0
    raw: bytes | None = None
    usage: dict | None = None
    """In place of the usual count of tokens, in the provider's own words."""
    error: dict = field(default_factory=dict)
    """More members of an error."""
    blanks: bool = False
    """Keep the connection alive with blank lines, and never answer."""
    hang_up: bool = False


def wire_format(path, said):
    text = said.content if isinstance(said.content, str) else json.dumps(said.content)
    at = ["whole", "cut_off", "refused"].index(said.ending)
    if said.status != 200:
        error = {"type": "error", "code": said.status, "message": text, "status": "ERROR"}
        return {"type": "error", "error": error | said.error}
    if said.usage is not None:
        name = "usageMetadata" if path.endswith(":generateContent") else "usage"
        return wire_format(path, replace(said, usage=None)) | {name: said.usage}
    if path.endswith("/messages"):
        return {
            "id": "msg",
            "type": "message",
            "role": "assistant",
            "model": "m",
            "content": [{"type": "text", "text": text}],
            "stop_reason": ["end_turn", "max_tokens", "refusal"][at],
            "usage": {"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS},
        }
    if path.endswith("/chat/completions"):
        message = {"role": "assistant", "content": text, "refusal": "No." if said.ending == "refused" else None}
        return {
            "id": "chat",
            "object": "chat.completion",
            "created": 0,
            "model": "m",
            "choices": [{"index": 0, "message": message, "finish_reason": ["stop", "length", "stop"][at]}],
            "usage": {"prompt_tokens": INPUT_TOKENS, "completion_tokens": OUTPUT_TOKENS, "total_tokens": 150},
        }
    assert path.endswith(":generateContent"), path
    content = {"role": "model", "parts": [{"text": "Let me think.", "thought": True}, {"text": text}]}
    return {
        "candidates": [{"content": content, "finishReason": ["STOP", "MAX_TOKENS", "SAFETY"][at]}],
        "usageMetadata": {"promptTokenCount": INPUT_TOKENS, "candidatesTokenCount": 30, "thoughtsTokenCount": 20},
    }


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, body = self.server, self.rfile.read(int(self.headers["Content-Length"])).decode()
        with server.lock:
            server.bodies.append(body)
            server.headers.append(str(self.headers))
            server.paths.append(self.path)
            server.times.append(time.monotonic())
            server.open_calls += 1
            server.most_at_once = max(server.most_at_once, server.open_calls)
            said = server.script.pop(0) if len(server.script) > 1 else server.script[0]
        said = said(body) if callable(said) else said
        said = said if isinstance(said, Said) else Said(said)
        server.closing.wait(said.delay)
        with server.lock:
            server.open_calls -= 1
        if said.hang_up:
            return
        if said.blanks:
            with suppress(OSError):
                self.send_response(200)
                self.end_headers()
                while not server.closing.wait(0.05):
                    self.wfile.write(b"\n")
            return
        data = said.raw or json.dumps(wire_format(self.path.partition("?")[0], said)).encode()
        with suppress(OSError):
            self.send_response(said.status)
            for name, value in (
                {"Content-Type": "application/json", "Content-Length": len(data)} | said.headers
            ).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        pass


class LlmServer(ThreadingHTTPServer):
    """Follows `script`, and repeats its end. An entry is content, a `Said`, or a function of the body."""

    def __init__(self, script):
        super().__init__(("127.0.0.1", 0), Handler)
        self.script, self.bodies, self.headers, self.paths, self.times = list(script), [], [], [], []
        self.lock, self.closing, self.open_calls, self.most_at_once = threading.Lock(), threading.Event(), 0, 0

    @property
    def url(self):
        return f"http://127.0.0.1:{self.server_port}"

    def toml(self, provider="openai", priced=True, **more):
        """The `[[models]]` table that points here."""
        prices = {"input_usd_per_mtok": 10, "output_usd_per_mtok": 100} if priced else {}
        keys = (
            {"provider": provider, "model": "made-up", "base_url": self.url, "max_output_tokens": 1000} | prices | more
        )
        return "[[models]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())


@contextmanager
def serving(*script):
    with LlmServer(script) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
