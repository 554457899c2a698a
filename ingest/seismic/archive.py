"""A project's surveys, read through the metadata cache. A survey is known by a hash of its metadata alone."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, cast

import msgspec

from tieout.engine.errors import InputError
from tieout.engine.files import digest, write_whole
from tieout.engine.progress import report
from tieout.engine.project.project import Project
from tieout.engine.versions import code_version
from tieout.engine.work.fan_out import fan_out
from tieout.engine.work.pool import Lost, Pool
from tieout.ingest.seismic.catalogue import Catalogue, Entry
from tieout.ingest.seismic.excerpt import Excerpt
from tieout.ingest.seismic.facts import read_summary
from tieout.ingest.seismic.settings import SeismicSettings
from tieout.ingest.seismic.survey import Metadata, Survey
from tieout.ingest.seismic.workers import in_worker, read_metadata, read_or_explain, worker_options

LIBRARIES = ("openvds", "pyproj")
_FEW = 16
"""One worker reads this many surveys sooner than others start."""

_Outcome = dict[str, Any] | str
"""A file's `Metadata` as JSON, or why it has none."""


def summarise(project: Project) -> dict[str, bytes]:
    """Each survey's metadata, or why it has none, by path. A file is read anew only if it has changed."""
    entries = Catalogue(project).files()
    if not entries:
        return {}
    path = project.warehouse.cache / "seismic_metadata" / f"{digest(project.root)}.json"
    version = code_version(read_metadata, LIBRARIES)
    keys = {entry: digest(version, entry.full_path, state) for entry in entries if (state := entry.inode_state())}
    known = _read_cache(path)
    found = {entry: known[key] for entry, key in keys.items() if known.get(key) and _is_current(entry, known[key])}
    # A failure may not recur, so the cache only notes that there was one.
    failed = [entry for entry, key in keys.items() if key in known and not known[key]]
    new = [entry for entry in entries if entry not in found and known.get(keys.get(entry, ""), True)]
    for entry, outcome in _read_all(project, new, failed):
        found[entry] = outcome
        report("Looking at surveys", len(found), len(entries))
    kept = {key: None if isinstance(found[entry], str) else found[entry] for entry, key in keys.items()}
    if kept != known:
        with suppress(OSError):  # a project may be read-only
            write_whole(path, msgspec.json.encode(kept))
    return {entry.path: _summary(entry, found[entry]) for entry in entries}


def _is_current(entry: Entry, metadata: dict[str, Any]) -> bool:
    return entry.holds(Excerpt(**metadata["excerpt"]))


def _read_all(project: Project, new: list[Entry], failed: list[Entry]) -> Iterator[tuple[Entry, _Outcome]]:
    """Files go to the cluster, if there is one. A URL stays on this machine, as does its secret."""
    options = worker_options(cast(SeismicSettings, project.section("seismic")).timeout_seconds)
    settings, read = project.settings.reading, partial(read_or_explain, read_metadata)
    files = [entry for entry in new if isinstance(entry.location, Path)]
    urls = [entry for entry in new if not isinstance(entry.location, Path)]
    spread, here = (files, urls + failed) if len(files) > _FEW else ([], new + failed)
    local = settings.model_copy(update={"scheduler": None} | ({} if len(here) > _FEW else {"workers": 1}))
    for entry, result in chain(fan_out(read, spread, settings, options), fan_out(read, here, local, options)):
        yield entry, result.cause if isinstance(result, Lost) else _as_json(result)


def _as_json(metadata: Metadata) -> dict[str, Any]:
    return dict(msgspec.json.decode(msgspec.json.encode(metadata)))


def read_survey(pool: Pool, entry: Entry) -> tuple[Survey, Excerpt | None]:
    """A survey as it is now, and the bytes that it came from. Raises `InputError` if it is unreadable or disputed."""
    metadata = in_worker(pool, read_metadata, entry)
    [survey] = read_summary(_summary(entry, _as_json(metadata)))
    for rival in entry.rivals:
        other, _ = read_survey(pool, rival)
        if (other.metadata_hash, other.geometry_hash) != (survey.metadata_hash, survey.geometry_hash):
            paths = ", ".join(other.path for other in (entry, *entry.rivals))
            raise InputError(f"different files claim the id {entry.survey_id}; name one by its path: {paths}")
    return survey, metadata.excerpt


def _summary(entry: Entry, outcome: _Outcome) -> bytes:
    content = {"failure": outcome} if isinstance(outcome, str) else {"metadata": outcome | {"excerpt": None}}
    return msgspec.json.encode(
        {"survey_id": entry.survey_id, "full_path": entry.full_path, "format": entry.format, **content}
    )


def _read_cache(path: Path) -> dict[str, Any]:
    try:
        return dict(msgspec.json.decode(path.read_bytes()))
    except (OSError, ValueError, TypeError, RecursionError):
        return {}
