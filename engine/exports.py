"""Writes the rows of the `exports` tables as files."""

import json
import os
from collections.abc import Iterable
from decimal import Decimal
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import orjson
from duckdb import DuckDBPyConnection

from tieout.engine.errors import TieoutError
from tieout.engine.files import data_digest, digest, file_digest
from tieout.engine.graph import Node


class Export(NamedTuple):
    """One file."""

    node: Node
    path: PurePosixPath
    content: str | None


def folder_hash(folder: Path) -> str:
    """Changes with any file's name or content."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return (
        _hash_of({path.relative_to(folder).as_posix(): file_digest(path) for path in files}) if folder.is_dir() else ""
    )


def _hash_of(files: dict[str, str]) -> str:
    return digest(*sorted(files.items()))


def fetch_exports(connection: DuckDBPyConnection, nodes: Iterable[Node]) -> list[Export]:
    """Every file to be written."""
    exports = []
    for node in nodes:
        for path, content in connection.execute(f"select path, content::varchar from {node.name}").fetchall():
            relative = PurePosixPath(node.domain, path or "..")
            if relative.is_absolute() or ".." in relative.parts or "\\" in path:
                raise TieoutError(f"{node.code}:1: the path {path!r} is outside the exports folder.")
            exports.append(Export(node, relative, content))
    return exports


def stage_exports(exports: Iterable[Export], staged: Path, published: Path) -> str:
    """Write them under `staged`, and give its `folder_hash`. A file that equals its published copy keeps its times."""
    staged.mkdir()
    written = {}
    for node, path, content in exports:
        target, old = staged / path, published / path
        if target.exists():
            raise TieoutError(f"{node.code}:1: two exports have the path '{path.relative_to(node.domain)}'.")
        data = _pretty(content or "null") if path.suffix == ".json" else (content or "").encode()
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(data)
        written[str(path)] = data_digest(data)
        if old.is_file() and file_digest(old) == written[str(path)]:
            os.utime(target, ns=(old.stat().st_atime_ns, old.stat().st_mtime_ns))
    return _hash_of(written)


def _pretty(content: str) -> bytes:
    """Indent, with every digit of each number kept."""
    value = json.loads(content, parse_float=_number, parse_constant=lambda _: None)
    return orjson.dumps(value, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def _number(text: str) -> orjson.Fragment:
    whole = Decimal(text) == Decimal(text).to_integral_value() and "e" not in text.lower()
    return orjson.Fragment(text.partition(".")[0] if whole else text if "e" in text.lower() else text.rstrip("0"))
