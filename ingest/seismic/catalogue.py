"""The known surveys. A `survey_id` is only ever looked up here, and never used as a path or a URL."""

import difflib
import time
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast
from urllib.parse import unquote

from tieout.engine.errors import InputError
from tieout.engine.files import state_with_head
from tieout.engine.project.inputs import search
from tieout.engine.project.project import Project
from tieout.ingest.seismic.excerpt import Excerpt
from tieout.ingest.seismic.settings import Remote, SeismicSettings

SUFFIXES = (".vds", ".sgy", ".segy")
_QUICK_SECONDS = 0.02


@dataclass(frozen=True)
class Entry:
    """Where one survey is."""

    survey_id: str
    format: str
    """`VDS` or `SEG-Y`."""
    path: str
    """As shown to users: from the project's root, or the URL."""
    location: Path | str
    """A file, or a URL."""
    connection_env: str | None = None
    rivals: "tuple[Entry, ...]" = ()
    """Other files of the same format that claim this id."""

    @property
    def full_path(self) -> str:
        """The location, as text that can be stored."""
        return _text(str(self.location))

    def inode_state(self) -> str | None:
        """That of its file, with its first headers, which editors write through a memory map.

        None for a URL, and where it cannot be relied on.
        """
        try:
            return state_with_head(self.location) if isinstance(self.location, Path) else None
        except (OSError, ValueError):
            return None

    def holds(self, excerpt: Excerpt) -> bool:
        """Whether its file still has these bytes."""
        return isinstance(self.location, Path) and excerpt.is_in(self.location)


def composed(name: str) -> str:
    """macOS saves an accent as a character of its own, and a keyboard does not."""
    return unicodedata.normalize("NFC", name)


class Catalogue:
    """Lists and resolves a project's surveys. It opens none of them."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._names: dict[str, list[Entry]] = {}
        self._folders: dict[Path | None, int | None] = {}
        self._good_until = 0.0

    def files(self) -> list[Entry]:
        """Every file and URL, also those that another hides."""
        project, found = self._project, dict[Path, Entry]()
        settings = cast(SeismicSettings, project.section("seismic"))
        for root in (project.path(str(setting)) for setting in settings.surveys):
            for file in search(root, SUFFIXES, project):
                name = Path(*file.parts[len(root.parts) :] or [file.name]).as_posix()
                survey_id = _text(name.rpartition(".")[0] if name.lower().endswith(SUFFIXES) else name)
                found.setdefault(file, Entry(survey_id, _format(name), project.relative(file), file))
        return sorted([*found.values(), *map(_remote, settings.remote)], key=lambda entry: entry.path)

    def surveys(self) -> list[Entry]:
        """One entry for each id, in order."""
        return _winners(self.files())

    def resolve(self, survey_id: str) -> Entry:
        """The one survey with this id, bare stem or path. Otherwise an `InputError` names the candidates."""
        survey_id = composed(survey_id)
        listed = self._names.get(survey_id)
        if time.monotonic() > self._good_until or not listed or any(map(self._has_moved, listed)):
            self._index()
        names = self._names
        found = names.get(survey_id, [])
        if len(found) == 1:
            return found[0]
        if found:
            candidates = ", ".join(f"{entry.survey_id} ({entry.path})" for entry in found)
            raise InputError(f"{survey_id!r} names {len(found)} surveys. Choose from: {candidates}")
        near = difflib.get_close_matches(survey_id[:200], list(names), n=12, cutoff=0.4)
        ids = list(dict.fromkeys(entry.survey_id for name in near for entry in names[name]))[:3]
        advice = f"The nearest names are {', '.join(ids)}" if ids else "No known survey has a name like it"
        raise InputError(f"There is no survey {survey_id[:200]!r}. {advice}")

    def _has_moved(self, entry: Entry) -> bool:
        """Whether its folder has changed since it was listed, so that another file may now have its id."""
        return self._folders.get(_folder(entry)) != _folder_state(_folder(entry))

    def _index(self) -> None:
        """A large archive is listed again only now and then, so that calls spend 1% of their time on it."""
        started, names = time.monotonic(), defaultdict(list)
        files = self.files()
        winners = _winners(files)
        for entry in winners:
            names[entry.survey_id.rpartition("/")[2]].append(entry)
        by_path = {path: [entry] for entry in files for path in (entry.path, entry.full_path)}
        by_id = {entry.survey_id: [entry] for entry in winners}
        self._names = {composed(name): found for name, found in (by_path | names | by_id).items()}
        self._folders = {folder: _folder_state(folder) for folder in set(map(_folder, files))}
        seconds = time.monotonic() - started
        self._good_until = started + (100 * seconds if seconds > _QUICK_SECONDS else 0)


def _folder(entry: Entry) -> Path | None:
    return entry.location.parent if isinstance(entry.location, Path) else None


def _folder_state(folder: Path | None) -> int | None:
    try:
        return folder.stat().st_mtime_ns if folder else None
    except (OSError, ValueError):
        return None


def _winners(files: list[Entry]) -> list[Entry]:
    by_id = defaultdict(list)
    for entry in files:
        by_id[composed(entry.survey_id)].append(entry)
    winners = []
    for _, entries in sorted(by_id.items()):
        first, *rivals = [entry for entry in entries if entry.format == "VDS"] or entries
        winners.append(replace(first, rivals=tuple(rivals)) if rivals else first)
    return winners


def _remote(remote: Remote) -> Entry:
    if remote.url.startswith("file://"):
        return Entry(remote.survey_id, _format(remote.url), remote.url, Path(unquote(remote.url[len("file://") :])))
    return Entry(remote.survey_id, "VDS", remote.url, remote.url, remote.connection_env)


def _format(name: str) -> str:
    return "SEG-Y" if name.lower().endswith(SUFFIXES[1:]) else "VDS"


def _text(name: str) -> str:
    return name.encode("utf-8", "backslashreplace").decode()
