"""The MCP server. A domain adds its tools with a module here that defines `register(server, project)`."""

import logging
import pkgutil
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from mcp.server import MCPServer

_INSTRUCTIONS = (
    "These tools check statements against the source files of a tieout project. Check a value before you state it. "
    "Use the correction of a FAIL, and do not present a NOT_FOUND as fact."
)


def create_server(project: Path) -> MCPServer:
    """With the tools of every module in this package whose name has no leading underscore."""
    server = MCPServer("tieout", instructions=_INSTRUCTIONS, version=version("tieout"), log_level="WARNING")
    for handler in logging.getLogger().handlers:  # or progress would fill the client's log
        handler.setLevel(logging.WARNING)
    for module in pkgutil.iter_modules(__path__):
        if not module.name.startswith("_"):
            import_module(f"{__name__}.{module.name}").register(server, project)
    return server
