"""A project's surveys, read through the metadata cache. A survey is known by a hash of its metadata alone."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, cast

import orjson

from tieout.engine.errors import InputError
from tieout.engine.files import digest, write_whole
from tieout.engine.progress import report
from tieout.engine.project.project import Project
from tieout.engine.versions import code_version
from tieout.engine.work.fan_out import fan_out
from tieout.engine.work.pool import Lost, fan_out_locally
from tieout.ingest.seismic.catalogue import Catalogue, Entry
from tieout.ingest.seismic.excerpt import Excerpt
from tieout.ingest.seismic.facts import read_summary
from tieout.ingest.seismic.probe import START_SECONDS, Prober, read_metadata
from tieout.ingest.seismic.settings import SeismicSettings
from tieout.ingest.seismic.survey import Metadata, Survey

LIBRARIES = ("openvds", "pyproj")
_BATCH = 16
"""Surveys to a worker at a time. No more than this are read sooner than workers start."""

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
            write_whole(path, orjson.dumps(kept))
    return {entry.path: _summary(entry, found[entry]) for entry in entries}


def _is_current(entry: Entry, metadata: dict[str, Any]) -> bool:
    return entry.holds(Excerpt(**metadata["excerpt"]))


def _read_all(project: Project, new: list[Entry], failed: list[Entry]) -> Iterator[tuple[Entry, _Outcome]]:
    """Files go to the cluster, if there is one. A URL stays on this machine, as does its secret."""
    seconds, here = cast(SeismicSettings, project.section("seismic")).timeout_seconds, list(failed)
    # Each survey has a timeout of its own, which must be the one to end a hang.
    settings = project.settings.reading.model_copy(update={"timeout_seconds": _BATCH * (seconds + START_SECONDS)})
    for spread, are_files in ((fan_out, True), (fan_out_locally, False)):
        entries = [entry for entry in new if isinstance(entry.location, Path) == are_files]
        if len(entries) <= _BATCH:
            here += entries
            continue
        batches = [entries[start : start + _BATCH] for start in range(0, len(entries), _BATCH)]
        for batch, outcomes in spread(partial(_read_batch, seconds), batches, settings):
            if isinstance(outcomes, Lost):
                here += batch
            else:
                yield from zip(batch, outcomes, strict=True)
    with Prober(seconds) as prober:
        yield from ((entry, _outcome(prober, entry)) for entry in here)


def _read_batch(seconds: float, batch: list[Entry]) -> list[_Outcome]:
    return [_outcome(_workers_prober(seconds), entry) for entry in batch]


@cache
def _workers_prober(seconds: float) -> Prober:
    """Its child stays warm between batches, and ends with the worker."""
    return Prober(seconds)


def _outcome(prober: Prober, entry: Entry) -> _Outcome:
    try:
        return _as_json(prober.run(read_metadata, entry))
    except InputError as error:
        return str(error)


def _as_json(metadata: Metadata) -> dict[str, Any]:
    return dict(orjson.loads(orjson.dumps(metadata)))


def read_survey(prober: Prober, entry: Entry) -> Survey:
    """One survey as it is now, with no earlier run. Raises `InputError` if it cannot be read or its id is disputed."""
    return read_with_excerpt(prober, entry)[0]


def read_with_excerpt(prober: Prober, entry: Entry) -> tuple[Survey, Excerpt | None]:
    """As `read_survey`, with the bytes that it came from."""
    metadata = prober.run(read_metadata, entry)
    [survey] = read_summary(_summary(entry, _as_json(metadata)))
    for rival in entry.rivals:
        other = read_survey(prober, rival)
        if (other.metadata_hash, other.geometry_hash) != (survey.metadata_hash, survey.geometry_hash):
            paths = ", ".join(other.path for other in (entry, *entry.rivals))
            raise InputError(f"different files claim the id {entry.survey_id}; name one by its path: {paths}")
    return survey, metadata.excerpt


def _summary(entry: Entry, outcome: _Outcome) -> bytes:
    content = {"failure": outcome} if isinstance(outcome, str) else {"metadata": outcome | {"excerpt": None}}
    return orjson.dumps({"survey_id": entry.survey_id, "full_path": entry.full_path, "format": entry.format, **content})


def _read_cache(path: Path) -> dict[str, Any]:
    try:
        return dict(orjson.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
