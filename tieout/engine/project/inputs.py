"""Finds and hashes a project's input files. Every file and path is given to a loader, or named with the reason."""

import os
import stat
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tieout.engine.errors import TieoutError
from tieout.engine.files import digest
from tieout.engine.memory import TEXT_FACTOR, usable_bytes
from tieout.engine.project.domain import Domain, Loader
from tieout.engine.project.folders import HIDDEN, Listing, list_path
from tieout.engine.project.location import SETTINGS_FILE
from tieout.engine.project.project import Project
from tieout.engine.project.settings import Paths

_THREADS = 4
_NAMED = 5
_UNOPENED = "it cannot be opened"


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
    """Why it is not even given to its reader."""
    summary: bytes | None = None
    """What stands in for its content, where the loader summarises."""


@dataclass(frozen=True)
class SkippedFile:
    """A row of `raw.skipped_files`."""

    path: str
    reason: str
    is_hidden: bool


@dataclass(frozen=True)
class Inputs:
    """All input files, as they were at one moment."""

    files: dict[str, list[InputFile]]
    """By loader."""
    skipped: list[SkippedFile]
    filled: list[str]
    """The folders and the settings that have files."""
    out_of_reach: dict[str, str]
    """Those that give none, each with what is wrong if it had some before."""

    def hash_of(self, loader: str) -> str:
        """Changes with the loader's files."""
        return digest(*(f"{file.path} {file.content_hash}" for file in self.files[loader]))

    @property
    def hash(self) -> str:
        """Changes when any file is added, removed, renamed or edited."""
        return digest(*(f"{loader} {self.hash_of(loader)}" for loader, files in self.files.items() if files))

    def lost(self, filled_before: Iterable[str]) -> list[str]:
        """The folders and the settings that had files, and give none now."""
        return [name for name in filled_before if name in self.out_of_reach]

    def require(self, filled_before: Iterable[str]) -> None:
        """Mounts drop and rights are withdrawn, and the folder would then be published as if its files were gone."""
        if names := self.lost(filled_before):
            lost = "; ".join(f"{name} had input files and {self.out_of_reach[name]}" for name in names[:_NAMED])
            more = f"; {len(names) - _NAMED:,} more are out of reach" if len(names) > _NAMED else ""
            raise TieoutError(
                f"{lost}{more}, so nothing was published. "
                "Bring it back, or pass --allow-missing-inputs if that is meant."
            )


@dataclass(frozen=True)
class _Place:
    """One path of the settings."""

    setting: str
    loader: Loader
    root: Path
    is_written: bool
    is_default: bool
    listing: Listing

    def takes(self, file: Path) -> bool:
        return file == self.root or file.name.lower().endswith(self.loader.suffixes)


def scan(project: Project) -> Inputs:
    """Search every loader's folders, and hash what is there."""
    _require_own_folders(project)
    places = list(_places(project))
    taken, refused, skipped = _share_out(places)
    files, unopened = {}, set[Path]()
    with ThreadPoolExecutor(_THREADS) as pool:
        for loader in (loader for domain in project.domains for loader in domain.loaders):
            if loader.summarise:
                found = [
                    InputFile(Path(path), path, digest(summary), len(summary), summary=summary)
                    for path, summary in sorted(loader.summarise(project).items())
                ]
            else:
                found = _describe_all(project, loader, sorted(taken[loader.name]), pool)
            files[loader.name] = found + [_refuse(project, *item) for item in sorted(refused[loader.name].items())]
            if loader.summarise:
                unopened |= {path for path in taken[loader.name] if not os.access(path, os.R_OK)}
    named = [SkippedFile(project.relative(path), why, why == HIDDEN) for path, why in sorted(skipped.items())]
    unopened |= {
        file.location for found in files.values() for file in found if (file.error or "").startswith(_UNOPENED)
    }
    usable = {name: paths - unopened for name, paths in taken.items()}
    return Inputs(files, named, *_reach(project, places, usable, unopened))


def roots(project: Project, domain: Domain, loader: Loader) -> list[Path]:
    """The files and folders that the settings give a loader."""
    return _paths(project, getattr(project.section(domain.name), loader.setting))


def is_within(name: str, project: Project, domain: Domain) -> bool:
    """Is this one of the domain's settings, or a path in its folders?"""
    folders = [project.relative(root) for loader in domain.loaders for root in roots(project, domain, loader)]
    return name.startswith(f"{domain.name}.") or any(f"{name}/".startswith(f"{folder}/") for folder in folders)


def search(root: Path, suffixes: tuple[str, ...], project: Project) -> list[Path]:
    """The input files under a root."""
    return [file for file in list_path(root, project).files if file == root or file.name.lower().endswith(suffixes)]


def _paths(project: Project, value: object) -> list[Path]:
    return [project.path(str(item)) for item in (value if isinstance(value, list | tuple) else [value])]


def _places(project: Project) -> Iterator[_Place]:
    listed = cache(lambda root: list_path(root, project))
    for domain in project.domains:
        for loader in domain.loaders:
            is_written = loader.setting in project.section(domain.name).model_fields_set
            defaults = _paths(project, getattr(domain.settings(), loader.setting))
            for root in roots(project, domain, loader):
                yield _Place(
                    f"{domain.name}.{loader.setting}", loader, root, is_written, root in defaults, listed(root)
                )


def _share_out(places: Sequence[_Place]) -> tuple[dict[str, set[Path]], dict[str, dict[Path, str]], dict[Path, str]]:
    """Each loader's files; what each must refuse, with the cause; and what is no input, with the reason.

    Where one setting's folder lies within another's, the inner one has the first claim on a file.
    """
    taken, refused = defaultdict[str, set[Path]](set), defaultdict[str, dict[Path, str]](dict)
    holders, skipped = defaultdict[Path, list[_Place]](list), dict[Path, str]()
    for place in places:
        listing, faults = place.listing, refused[place.loader.name]
        for file in listing.files:
            holders[file].append(place)
        skipped |= listing.skipped
        faults |= dict.fromkeys(listing.unlisted, "the folder cannot be listed")
        if listing.is_missing and not place.is_default:
            faults[place.root] = f"there is no such file or folder. Correct {place.setting} in {SETTINGS_FILE}"
        elif place.is_written and not (listing.files or listing.unlisted):
            state = "does not exist" if listing.is_missing else "has no input files"
            skipped[place.root] = f"{place.setting} names it, but it {state}"
    for file, around in holders.items():
        if takers := _innermost([place for place in around if place.takes(file)]):
            for place in takers:
                taken[place.loader.name].add(file)
        elif not os.path.exists(file):  # noqa: PTH110  Path.exists raises where the link's target is forbidden
            refused[around[0].loader.name][file] = f"{_UNOPENED} (it is a link that leads nowhere)"
        elif strict := [p for p in _innermost(around) if not file.name.lower().endswith(p.loader.companions)]:
            kinds = " and ".join(strict[0].loader.suffixes)
            refused[strict[0].loader.name][file] = f"only {kinds} files are read from {strict[0].setting}"
        else:
            skipped[file] = f"it only accompanies the files of {_innermost(around)[0].setting}"
    used = {*holders.keys() - skipped.keys(), *(place.root for place in places if place.listing.files)}
    return taken, refused, {path: reason for path, reason in skipped.items() if path not in used}


def _innermost(places: list[_Place]) -> list[_Place]:
    depth = max((len(place.root.parts) for place in places), default=0)
    return [place for place in places if len(place.root.parts) == depth]


def _reach(
    project: Project, places: Sequence[_Place], usable: Mapping[str, set[Path]], unopened: set[Path]
) -> tuple[list[str], dict[str, str]]:
    """`Inputs.filled` and `Inputs.out_of_reach`."""
    parents = {name: {file.parent for file in files} for name, files in usable.items()}
    folders = {folder for found in parents.values() for parent in found for folder in (parent, *parent.parents)}
    tops = {place.root for place in places}
    inside = {folder for folder in folders if not tops.isdisjoint((folder, *folder.parents))}
    filled = {*map(project.relative, inside), *(place.setting for place in places if usable.get(place.loader.name))}
    lost = {project.relative(place.root): "is now missing or empty" for place in places}
    lost |= {project.relative(file.parent): "none can now be opened" for file in unopened}
    closed = [*unopened, *(folder for place in places for folder in place.listing.unlisted)]
    lost |= dict.fromkeys(map(project.relative, closed), "can no longer be read")
    for place in places:
        if place.listing.is_missing and not place.is_default:
            lost[place.setting] = f"now names {project.relative(place.root)}, which does not exist"
    if any(project.ledger.glob("*/*.jsonl")):
        filled.add("paths.ledger")
    elif project.settings.paths.ledger != Paths().ledger:
        lost["paths.ledger"] = f"now names {project.relative(project.ledger)}, which has none"
    return sorted(filled), {name: state for name, state in lost.items() if name not in filled}


def _require_own_folders(project: Project) -> None:
    """A check that is passed over would let through what it withholds."""
    paths = project.settings.paths
    for name in ("custom", "prompts"):
        if (value := getattr(paths, name)) != getattr(Paths(), name) and not project.path(value).is_dir():
            raise TieoutError(f"There is no folder {value}. Make it, or correct paths.{name} in {SETTINGS_FILE}.")


def _describe_all(project: Project, loader: Loader, paths: Sequence[Path], pool: ThreadPoolExecutor) -> list[InputFile]:
    memory = None if loader.isolated else usable_bytes()

    def describe(batch: Sequence[Path]) -> list[InputFile]:
        return [_describe(project, path, memory) for path in batch]

    size = len(paths) // (8 * _THREADS) + 1  # a task for each file would cost more than its `stat`
    tasks = [pool.submit(describe, paths[at : at + size]) for at in range(0, len(paths), size)]
    return [file for task in tasks for file in task.result()]


def _describe(project: Project, location: Path, memory: int | None) -> InputFile:
    """`memory` is given for a text file, all of which becomes rows."""
    try:
        status = location.stat()
        if status.st_size > (limit := project.settings.reading.max_file_mb) * 1e6:
            error = f"it has {status.st_size / 1e6:,.0f} MB, more than reading.max_file_mb ({limit:g})"
        elif memory and status.st_size * TEXT_FACTOR > memory:
            error = (
                f"it has {status.st_size / 1e6:,.0f} MB, and the {memory / 1e9:.1f} GB of memory that tieout may use "
                f"is enough for a file of {memory / TEXT_FACTOR / 1e6:,.0f} MB"
            )
        elif stat.S_ISREG(status.st_mode):
            path = project.relative(location)
            return InputFile(location, path, project.digests.of(location), status.st_size, status.st_mtime_ns)
        else:
            error = "it is a pipe or a device, not a file"
    except OSError as failure:
        error = f"{_UNOPENED} ({failure.strerror})"
    return _refuse(project, location, error)


def _refuse(project: Project, location: Path, error: str) -> InputFile:
    return InputFile(location, project.relative(location), digest(error), error=error)
