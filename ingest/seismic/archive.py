"""A project's surveys, read through the metadata cache. A survey is known by a hash of its metadata alone."""

from contextlib import suppress
from pathlib import Path
from typing import Any, cast

import orjson

from tieout.engine.errors import InputError
from tieout.engine.files import digest, write_whole
from tieout.engine.inputs import inode_state
from tieout.engine.progress import report
from tieout.engine.project import Project
from tieout.engine.versions import code_version
from tieout.ingest.seismic.catalogue import Catalogue, Entry
from tieout.ingest.seismic.facts import read_summary
from tieout.ingest.seismic.probe import Prober, read_metadata
from tieout.ingest.seismic.settings import SeismicSettings
from tieout.ingest.seismic.survey import Survey

LIBRARIES = ("openvds", "segyio", "pyproj")


def summarise(project: Project) -> dict[str, bytes]:
    """Each survey's metadata, or why it has none, by path. A file is opened only if its inode has changed."""
    entries = Catalogue(project).files()
    if not entries:
        return {}
    cache = project.warehouse.cache / "seismic_metadata" / f"{digest(project.root)}.json"
    version = code_version(read_metadata, LIBRARIES)
    known, kept, summaries = _read_cache(cache), {}, {}
    with Prober(cast(SeismicSettings, project.section("seismic")).timeout_seconds) as prober:
        for done, entry in enumerate(entries):
            report("Looking at surveys", done, len(entries))
            state = _state(entry)
            key = digest(version, entry.full_path, state)
            try:
                metadata = known[key] if state and key in known else prober.run(read_metadata, entry)
            except InputError as error:  # not cached, since it may not recur
                summaries[entry.path] = _summary(entry, failure=str(error))
                continue
            summaries[entry.path] = _summary(entry, metadata=metadata)
            if state:
                kept[key] = metadata
    if kept.keys() != known.keys():
        with suppress(OSError):  # a project may be read-only
            write_whole(cache, orjson.dumps(kept))
    return summaries


def read_survey(prober: Prober, entry: Entry) -> Survey:
    """One survey as it is now, with no earlier run. Raises `InputError` if it cannot be read or its id is disputed."""
    [survey] = read_summary(_summary(entry, metadata=prober.run(read_metadata, entry)))
    for rival in entry.rivals:
        if read_survey(prober, rival).metadata_hash != survey.metadata_hash:
            paths = ", ".join(other.path for other in (entry, *entry.rivals))
            raise InputError(f"different files claim the id {entry.survey_id}; name one by its path: {paths}")
    return survey


def _summary(entry: Entry, **content: Any) -> bytes:
    return orjson.dumps({"survey_id": entry.survey_id, "full_path": entry.full_path, "format": entry.format, **content})


def _state(entry: Entry) -> str | None:
    try:
        return inode_state(entry.location.stat()) if isinstance(entry.location, Path) else None
    except OSError:
        return None


def _read_cache(path: Path) -> dict[str, Any]:
    try:
        return dict(orjson.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
