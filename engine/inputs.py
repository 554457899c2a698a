"""Finds and hashes a project's input files."""

import os
import stat
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from tieout.engine.domain import Domain, Loader
from tieout.engine.files import digest, file_digest
from tieout.engine.project import Project

_THREADS = 4


@dataclass(frozen=True)
class InputFile:
    """One file for one loader."""

    location: Path
    path: str
    """As shown to users and stored in the warehouse."""
    content_hash: str
    size_bytes: int = 0
    modified_ns: int = 0
    error: str | None = None
    """Why it could not even be opened."""
    summary: bytes | None = None
    """What stands in for its content, where the loader summarises."""


@dataclass(frozen=True)
class Inputs:
    """All input files, as they were at one moment."""

    files: dict[str, list[InputFile]]
    """By loader."""
    folders: dict[str, bool]
    """Whether each configured path is a folder with files."""

    def hash_of(self, loader: str) -> str:
        """Changes with the loader's files."""
        return digest(*(f"{file.path} {file.content_hash}" for file in self.files[loader]))

    @property
    def hash(self) -> str:
        """Changes when any file is added, removed, renamed or edited."""
        return digest(*(f"{loader} {self.hash_of(loader)}" for loader, files in self.files.items() if files))


def scan(project: Project) -> Inputs:
    """Search every loader's folders, and hash what is there."""
    files, folders = {}, dict[str, bool]()
    with ThreadPoolExecutor(_THREADS) as pool:
        for domain in project.domains:
            for loader in domain.loaders:
                found: set[Path] = set()
                for root in roots(project, domain, loader):
                    here = set(search(root, loader.suffixes, project))
                    name = project.relative(root)
                    folders[name] = folders.get(name, False) or (bool(here) and root.is_dir())
                    found |= here
                if loader.summarise:
                    files[loader.name] = [
                        InputFile(Path(path), path, digest(summary), len(summary), summary=summary)
                        for path, summary in sorted(loader.summarise(project).items())
                    ]
                else:
                    paths = sorted(found)
                    size = len(paths) // (8 * _THREADS) + 1  # a task for each file would cost more than its `stat`
                    batches = (paths[at : at + size] for at in range(0, len(paths), size))
                    described = pool.map(lambda batch: [_describe(project, path) for path in batch], batches)
                    files[loader.name] = list(chain.from_iterable(described))
    return Inputs(files, folders)


def roots(project: Project, domain: Domain, loader: Loader) -> list[Path]:
    """The files and folders that the settings give a loader."""
    value = getattr(project.section(domain.name), loader.setting)
    return [project.path(str(item)) for item in (value if isinstance(value, list | tuple) else [value])]


def search(root: Path, suffixes: tuple[str, ...], project: Project) -> Iterator[Path]:
    """The input files under a root, and the folders there that cannot be listed."""
    if not root.is_dir():
        if os.path.lexists(root):
            yield root
        return
    seen = {os.path.realpath(folder) for folder in (project.ledger, project.warehouse.folder)}
    unlisted: list[OSError] = []
    for folder, subfolders, names in os.walk(root, followlinks=True, onerror=unlisted.append):
        if (real := os.path.realpath(folder)) in seen:
            subfolders.clear()
            continue
        seen.add(real)
        subfolders[:] = sorted(filter(_is_visible, subfolders))
        yield from (Path(folder, name) for name in names if _is_visible(name) and name.lower().endswith(suffixes))
    yield from (Path(error.filename) for error in unlisted)


def _is_visible(name: str) -> bool:
    """Editors' lock files and macOS's resource forks are no inputs."""
    return not name.startswith((".", "~$")) and name != "__MACOSX"


def _describe(project: Project, location: Path) -> InputFile:
    path = project.relative(location)
    try:
        status = location.stat()
        if status.st_size > (limit := project.settings.reading.max_file_mb) * 1e6:
            error = f"it has {status.st_size / 1e6:,.0f} MB, more than reading.max_file_mb ({limit:g})"
        elif stat.S_ISREG(status.st_mode):
            return InputFile(location, path, file_digest(location), status.st_size, status.st_mtime_ns)
        else:
            error = "the folder cannot be listed" if location.is_dir() else "it is a pipe or a device, not a file"
    except OSError as failure:
        error = f"it cannot be opened ({failure.strerror})"
    return InputFile(location, path, digest(error), error=error)
