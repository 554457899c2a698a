"""Writes the rows of the `exports` tables as files."""

import json
import os
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import msgspec
from duckdb import DuckDBPyConnection

from tieout.engine.errors import TieoutError
from tieout.engine.files import data_digest, digest, file_digest, write_whole
from tieout.engine.graph.nodes import Node
from tieout.engine.project.project import Project
from tieout.engine.store.warehouse import quote
from tieout.engine.versions import code_version

_SPARE_ZEROS = re.compile(rb"\.\d*0(?=,?\n|\Z)")
"""In indented JSON, only a number can end a line with a digit."""


class Export(NamedTuple):
    """One file."""

    node: Node
    path: PurePosixPath
    content: bytes | None


def folder_hash(folder: Path) -> str:
    """Changes with any file's name or content."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return (
        _hash_of({path.relative_to(folder).as_posix(): file_digest(path) for path in files}) if folder.is_dir() else ""
    )


def _hash_of(files: dict[str, str]) -> str:
    return digest(*sorted(files.items()))


def fetch_exports(connection: DuckDBPyConnection, nodes: Iterable[Node]) -> Iterator[Export]:
    """Every file to be written, one at a time."""
    for node in nodes:
        for path, content in _files(connection, node):
            relative = PurePosixPath(node.domain, path or "..")
            if relative.is_absolute() or ".." in relative.parts or "\\" in path:
                raise TieoutError(f"{node.code}:1: the path {path!r} is outside the exports folder.")
            yield Export(node, relative, content)


def written_by_domains(project: Project, exports: Iterable[Export]) -> Iterator[Export]:
    """With each domain's `writers` applied. Their files are cached, since most are the same from build to build."""
    writers = {(domain.name, suffix): write for domain in project.domains for suffix, write in domain.writers.items()}
    cache, used = project.warehouse.folder / "cache" / "exports", set()
    for export in exports:
        if write := writers.get((export.node.domain, export.path.suffix)):
            content = export.content or b""
            key = digest(code_version(write), data_digest(content), project.root, project.warehouse.folder)
            used.add(cached := cache / key)
            if not cached.is_file():
                write_whole(cached, write(project, content))
            export = export._replace(content=cached.read_bytes())
        yield export
    for stale in set(cache.glob("*")) - used:
        stale.unlink()


def _files(connection: DuckDBPyConnection, node: Node) -> Iterator[tuple[str, bytes | None]]:
    """Rows with a `piece` are joined in its order. DuckDB takes ten times a value's size to build one that large."""
    columns = connection.sql(f"from {node.name}").columns
    if "content" not in columns:
        yield from _copies(connection, node)
        return
    piece = "piece" if "piece" in columns else "null"
    result = connection.execute(f"select path, {piece}, encode(content::varchar) from {node.name}")
    pieces = defaultdict(list)
    for path, order, content in iter(result.fetchone, None):
        if order is None:
            yield path, content
        else:
            pieces[path].append((order, content or b""))
    for path in list(pieces):
        yield path, b"".join(content for _, content in sorted(pieces.pop(path)))


def _copies(connection: DuckDBPyConnection, node: Node) -> Iterator[tuple[str, bytes]]:
    """A row with a `query` gives that query's rows, as Parquet or else as CSV."""
    with tempfile.TemporaryDirectory() as folder:
        for path, query in connection.execute(f"select path, query from {node.name}").fetchall():
            copy, form = Path(folder, "copy"), "parquet" if path.endswith(".parquet") else "csv"
            connection.execute(f"copy ({query}) to {quote(copy)} (format {form})")
            yield path, copy.read_bytes()


def stage_exports(exports: Iterable[Export], staged: Path, published: Path) -> str:
    """Write them under `staged`, and give its `folder_hash`. A file that equals its published copy keeps its times."""
    staged.mkdir()
    written = {}
    for node, path, content in exports:
        target, old = staged / path, published / path
        if target.exists():
            raise TieoutError(f"{node.code}:1: two exports have the path '{path.relative_to(node.domain)}'.")
        try:
            data = _pretty(content or b"null") if path.suffix == ".json" else content or b""
        except ValueError as error:
            raise TieoutError(f"{node.code}:1: the content of {path.name} is not JSON ({error}).") from None
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(data)
        written[str(path)] = data_digest(data)
        if old.is_file() and file_digest(old) == written[str(path)]:
            os.utime(target, ns=(old.stat().st_atime_ns, old.stat().st_mtime_ns))
    return _hash_of(written)


def _pretty(content: bytes) -> bytes:
    """Indent, with every digit of each number kept but the zeros that end a fraction. NaN and infinity become null."""
    try:
        indented = msgspec.json.format(content)
    except msgspec.DecodeError:
        value = json.loads(content, parse_float=msgspec.Raw, parse_constant=lambda _: None)
        indented = msgspec.json.format(msgspec.json.encode(value))
    indented = _SPARE_ZEROS.sub(lambda found: found[0].rstrip(b"0").rstrip(b"."), indented)
    return indented + b"\n"
