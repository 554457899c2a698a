"""What the tools of all domains share."""

import functools
import inspect
import json
from collections.abc import Awaitable, Callable
from typing import Any

from mcp.server import MCPServer
from mcp.types import CallToolResult, TextContent, ToolAnnotations

Tool = Callable[..., Awaitable[dict[str, Any]]]


def read_only_tool(server: MCPServer, **fields: str) -> Callable[[Tool], Tool]:
    """Add a tool. Its docstring, with `fields` filled in, describes it. An answer with an `error` is a failed call."""

    def add(tool: Tool) -> Tool:
        @functools.wraps(tool)
        async def call(**arguments: Any) -> CallToolResult:
            answer = await tool(**arguments)
            text = TextContent(type="text", text=json.dumps(answer, ensure_ascii=False))
            return CallToolResult(content=[text], structured_content=answer, is_error="error" in answer)

        description = inspect.getdoc(tool) or ""
        for name, text in fields.items():
            description = description.replace(f"<{name}>", text)
        hints = ToolAnnotations(read_only_hint=True, idempotent_hint=True, open_world_hint=False)
        server.add_tool(call, description=description, annotations=hints)
        return tool

    return add
