"""Writes the rows of the `exports` tables as files."""

import json
import os
from collections.abc import Iterable
from decimal import Decimal
from pathlib import Path, PurePosixPath

import orjson
from duckdb import DuckDBPyConnection

from tieout.engine.errors import TieoutError
from tieout.engine.files import digest, file_digest
from tieout.engine.graph import Node


def folder_hash(folder: Path) -> str:
    """Changes with any file's name or content."""
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return digest(folder.is_dir(), *(f"{path.relative_to(folder)} {file_digest(path)}" for path in files))


def stage_exports(connection: DuckDBPyConnection, nodes: Iterable[Node], staged: Path, published: Path) -> None:
    """Write all files under `staged`. One that equals its published copy keeps that copy's times."""
    staged.mkdir()
    for node in nodes:
        for path, content in connection.execute(f"select path, content::varchar from {node.name}").fetchall():
            relative = PurePosixPath(node.domain, path or "..")
            if relative.is_absolute() or ".." in relative.parts or "\\" in path:
                raise TieoutError(f"{node.code}:1: the path {path!r} is outside the exports folder.")
            target, old = staged / relative, published / relative
            if target.exists():
                raise TieoutError(f"{node.code}:1: two exports have the path {path!r}.")
            data = _pretty(content or "null") if relative.suffix == ".json" else (content or "").encode()
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data)
            if old.is_file() and old.read_bytes() == data:
                os.utime(target, ns=(old.stat().st_atime_ns, old.stat().st_mtime_ns))


def _pretty(content: str) -> bytes:
    """Indent, with every digit of each number kept."""
    value = json.loads(content, parse_float=_number, parse_constant=lambda _: None)
    return orjson.dumps(value, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def _number(text: str) -> orjson.Fragment:
    whole = Decimal(text) == Decimal(text).to_integral_value() and "e" not in text.lower()
    return orjson.Fragment(text.partition(".")[0] if whole else text if "e" in text.lower() else text.rstrip("0"))
