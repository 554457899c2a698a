"""Files to `raw` tables. Each file is read once per content and code version, into a cache of JSON lines."""

import os
import shutil
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb

from tieout.engine.errors import InputError
from tieout.engine.files import digest, file_digest, write_whole
from tieout.engine.memory import is_shortage, ran_out
from tieout.engine.progress import report
from tieout.engine.project.domain import Loader
from tieout.engine.project.inputs import InputFile
from tieout.engine.project.project import Project
from tieout.engine.records import columns, json_line, struct_type
from tieout.engine.store.json_lines import create_table, read_lines
from tieout.engine.versions import code_version, module_version
from tieout.engine.work import text_hashes
from tieout.engine.work.fan_out import fan_out
from tieout.engine.work.pool import Lost

_FILE_COLUMNS = {"path": "varchar", "content_hash": "varchar", **text_hashes.COLUMNS, "error": "varchar"}
_TRIED_AGAIN = ". The next run tries it again"
_WORTH_A_POOL_BYTES = 20_000_000
_WORTH_A_POOL_SUMMARIES = 200


@dataclass(frozen=True)
class _Job:
    read: Callable[[Any], Sequence[Any]]
    file: InputFile
    target: Path
    hashes_text: bool
    is_text: bool


def loader_version(loader: Loader) -> str:
    """Changes when the same file could give other rows."""
    version = code_version(loader.read, loader.libraries)
    return digest(version, module_version(__name__), loader.hashes_text)


def unfinished_loaders(connection: duckdb.DuckDBPyConnection) -> list[str]:
    """Those that could not read a file through no fault of that file."""
    found = connection.execute("select distinct loader from qc.input_files where contains(error, ?)", [_TRIED_AGAIN])
    return sorted(name for (name,) in found.fetchall())


def load(
    connection: duckdb.DuckDBPyConnection, project: Project, loader: Loader, files: Sequence[InputFile], keep: bool
) -> None:
    """Bring `raw.<loader>` up to date. With `keep`, the rows of unchanged files stay as they are."""
    table, cache = f"raw.{loader.name}", project.warehouse.cache / loader.name / loader_version(loader)
    if not keep:
        types = _FILE_COLUMNS | {"record_number": "bigint"} | columns(loader.record)
        create_table(connection, table, types, [], project.warehouse.scratch)
    _update_rows(connection, project, loader, files, cache)
    if cache.is_relative_to(project.warehouse.folder):  # a shared cache also serves other projects
        _prune(cache.parent, {cache.name})
        _prune(cache, {f"{file.content_hash}.jsonl" for file in files})


def _update_rows(
    connection: duckdb.DuckDBPyConnection, project: Project, loader: Loader, files: Sequence[InputFile], cache: Path
) -> None:
    table, scratch = f"raw.{loader.name}", project.warehouse.scratch
    listed = [{"path": file.path, "content_hash": file.content_hash} for file in files]
    create_table(connection, "listed_files", _FILE_COLUMNS, listed, scratch)
    connection.execute(
        f"delete from {table} as loaded where error is not null or not exists "
        "(from listed_files as listed where (listed.path, listed.content_hash) = (loaded.path, loaded.content_hash))"
    )
    loaded = {path for (path,) in connection.execute(f"select distinct path from {table}").fetchall()}
    new = [file for file in files if file.path not in loaded]
    connection.execute("delete from listed_files where path in (select path from " + table + ")")

    errors = {file.content_hash: file.error for file in new if file.error}
    is_text = not (loader.isolated or loader.summarise)
    jobs = {
        file.content_hash: _Job(loader.read, file, cache / f"{file.content_hash}.jsonl", loader.hashes_text, is_text)
        for file in new
    }
    errors |= _fill_cache(project, loader, [job for key, job in jobs.items() if key not in errors])
    errors |= _insert(connection, loader, {key: job.target for key, job in jobs.items() if key not in errors})
    if failed := [file for file in new if file.content_hash in errors]:
        rows = [{"path": f.path, "content_hash": f.content_hash, "error": errors[f.content_hash]} for f in failed]
        create_table(connection, "listed_files", _FILE_COLUMNS, rows, scratch)
        connection.execute(f"insert into {table} by name from listed_files")
    connection.execute("drop table listed_files")


def _fill_cache(project: Project, loader: Loader, jobs: list[_Job]) -> dict[str, str]:
    """Read what the cache lacks. Returns the failures that are not cached, because they may not recur."""
    jobs = sorted((job for job in jobs if not _is_whole(job.target)), key=lambda job: -job.file.size_bytes)
    results: Iterable[tuple[_Job, Lost | None]]
    many_summaries = loader.summarise is not None and len(jobs) > _WORTH_A_POOL_SUMMARIES
    if loader.isolated or many_summaries or sum(job.file.size_bytes for job in jobs) > _WORTH_A_POOL_BYTES:
        results = fan_out(_read_into_cache, jobs, project.settings.reading)
    else:
        results = ((job, _read_into_cache(job)) for job in jobs)
    errors, activity = {}, f"Reading {loader.name.replace('_', ' ')}"
    report(activity, 0, len(jobs))
    for done, (job, lost) in enumerate(results, 1):
        report(activity, done, len(jobs))
        if lost:
            errors[job.file.content_hash] = lost.cause + (_TRIED_AGAIN if lost.may_pass else "")
    return errors


def _is_whole(cached: Path) -> bool:
    """A power cut can leave a cache file empty or short, and its input would then give no rows."""
    try:
        with cached.open("rb", buffering=0) as file:
            file.seek(-1, os.SEEK_END)
            return file.read() == b"\n"
    except OSError:
        return False


def _read_into_cache(job: _Job) -> Lost | None:
    file = job.file
    try:
        lines = _lines(job)
        if not file.summary and _has_changed(file):
            return Lost("it changed while it was being read", may_pass=True)
    except Exception as error:
        if is_shortage(error):
            return Lost(ran_out(), may_pass=True)
        if isinstance(cause := error.__context__ if isinstance(error, InputError) else error, OSError) and cause.errno:
            return Lost(f"reading it failed ({cause.strerror})", may_pass=True)
        return Lost(f"its reader failed ({type(error).__name__}: {str(error)[:200]!a})")
    write_whole(job.target, lines)
    return None


def _lines(job: _Job) -> bytes:
    """What the cache keeps of a file: its records, or its own fault."""
    file = job.file
    try:
        records, fault = job.read(file.summary or file.location), None
    except InputError as error:
        if is_shortage(error) or getattr(error.__context__, "errno", None):
            raise
        records, fault = [], str(error).encode("utf-8", "replace").decode()
    key: dict[str, Any] = {"content_hash": file.content_hash}
    if job.hashes_text or (fault and job.is_text):
        key |= text_hashes.text_hashes(file.location.read_bytes())
    lines = (json_line({**key, "record_number": at, "record": record}) for at, record in enumerate(records, 1))
    return b"".join(lines) or json_line({**key, "error": fault})


def _has_changed(file: InputFile) -> bool:
    """Rows that were cached under another content's hash would be served for that content from then on."""
    return file.location.stat().st_mtime_ns != file.modified_ns or file_digest(file.location) != file.content_hash


def _insert(connection: duckdb.DuckDBPyConnection, loader: Loader, sources: dict[str, Path]) -> dict[str, str]:
    """Add cached rows to the table. Returns the files that hold a value which its column cannot."""
    if not sources:
        return {}
    types = {
        "content_hash": "varchar",
        **text_hashes.COLUMNS,
        "error": "varchar",
        "record_number": "bigint",
        "record": struct_type(columns(loader.record)),
    }
    try:
        connection.execute(
            f"insert into raw.{loader.name} select listed.path, content_hash, cached.text_hash, cached.saved_hashes, "
            f"cached.error, record_number, record.* from {read_lines(list(sources.values()), types)} as cached "
            "join listed_files as listed using (content_hash)"
        )
    except (duckdb.InvalidInputException, duckdb.ConversionException, duckdb.OutOfMemoryException) as error:
        items = list(sources.items())
        if len(items) == 1 and isinstance(error, duckdb.OutOfMemoryException):
            return {items[0][0]: ran_out() + _TRIED_AGAIN}
        if len(items) == 1:
            items[0][1].unlink()
            cause = str(error).splitlines()[0].rpartition('.jsonl"')[2].strip(", ")
            return {items[0][0]: f"it holds a value that cannot be stored ({cause[:200]})"}
        half = len(items) // 2
        return _insert(connection, loader, dict(items[:half])) | _insert(connection, loader, dict(items[half:]))
    return {}


def _prune(folder: Path, wanted: set[str]) -> None:
    for name in set(os.listdir(folder) if folder.is_dir() else ()) - wanted:  # noqa: PTH208  there may be very many
        if (folder / name).is_dir():
            shutil.rmtree(folder / name, ignore_errors=True)
        else:
            (folder / name).unlink()
