"""Recognises the inputs in a folder that is not yet a project, by each loader's `Recognition`."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from tieout.engine.errors import InputError
from tieout.engine.files import decode
from tieout.engine.project.domain import Domain, Recognised, Recognition
from tieout.engine.project.location import toml_paths
from tieout.ingest.pages import see
from tieout.ingest.pages.pdf import open_pdf

_PLACES = (".", "data", "artifacts", "artifacts/stage3")
"""It looks at what lies directly in these, and in each domain's own folder."""
_SKIPPED = {
    "custom",
    "exports",
    "labels",
    "ledger",
    "node_modules",
    "prompts",
    "tests",
    "validated",
    "venv",
    "warehouse",
}
_FOLDERS_SAMPLED, _FILES_SAMPLED, _BYTES_SAMPLED, _PAGES_SAMPLED = 200, 20, 65_536, 3


def find_inputs(root: Path, domains: Sequence[Domain]) -> dict[str, list[Recognised]]:
    """By domain, each setting for which the folder has files."""
    loaders = [(domain, loader) for domain in domains for loader in domain.loaders]
    places = [root / place for place in _PLACES] + [root / top / d.name for top in ("data", ".") for d in domains]
    entries = [entry for place in places for entry in sorted(place.glob("[!.]*")) if entry not in places]
    known_files = {name for _, loader in loaders for name in loader.recognition.names if Path(name).suffix}
    others = [entry for entry in entries if entry.name not in _SKIPPED | known_files and not _is_warehouse(entry)]
    found, taken = {domain.name: list[Recognised]() for domain in domains}, set[str]()
    for domain, loader in sorted(loaders, key=lambda pair: not pair[1].recognition.goes_first):
        rule = loader.recognition
        named = [path for place in places for name in rule.names for path in sorted(place.glob(name))]
        paths = [path for path in named if os.path.realpath(path) not in taken and any(_files(path, loader.suffixes))]
        if not paths and (rule.file_name or rule.content):
            paths = [p for p in others if os.path.realpath(p) not in taken and _looks_like(p, loader.suffixes, rule)]
        distinct = {os.path.realpath(path): path for path in paths}
        taken |= distinct.keys()
        if distinct:
            description = domain.settings.model_fields[loader.setting].description or ""
            relative = [path.relative_to(root).as_posix() for path in distinct.values()]
            count = sum(1 for path in distinct.values() for _ in _files(path, loader.suffixes))
            line = f"{loader.setting} = {toml_paths(root, relative)}  # {description}"
            found[domain.name].append(Recognised(loader.setting, relative, count, line))
    # PDFs that only their folder's name gave to a domain go to another that finds their extractions.
    doubtful = {
        domain.name: found[domain.name][0].paths
        for domain, loader in loaders
        if loader.recognition.pdf_text
        and [each.setting for each in found[domain.name]] == [loader.setting]
        and not any(
            _looks_like(root / path, loader.suffixes, loader.recognition) for path in found[domain.name][0].paths
        )
    }
    taken -= {os.path.realpath(root / path) for paths in doubtful.values() for path in paths}
    for domain in domains:
        own = domain.recognise(root, taken) if domain.recognise else []
        claimed = [Path(path) for each in own for path in each.paths]
        found[domain.name] += own
        for name, folders in doubtful.items():
            found[name] = [] if any(one.is_relative_to(path) for one in claimed for path in folders) else found[name]
    return {name: items for name, items in sorted(found.items()) if items}


def _is_warehouse(path: Path) -> bool:
    return os.path.lexists(path / "published.json")


def _files(path: Path, suffixes: tuple[str, ...], folders: int | None = None) -> Iterator[Path]:
    listings = [(str(path.parent), list[str](), [path.name])] if path.is_file() else os.walk(path)
    for folder, subfolders, names in islice(listings, folders):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        wanted = (name for name in sorted(names) if name.lower().endswith(suffixes) and not name.startswith("."))
        yield from (Path(folder, name) for name in wanted)


def _looks_like(path: Path, suffixes: tuple[str, ...], rule: Recognition) -> bool:
    files = list(islice(_files(path, suffixes, _FOLDERS_SAMPLED), _FILES_SAMPLED))
    matching = [
        file
        for file in files
        if (
            re.search(rule.file_name, file.name, re.IGNORECASE)
            and (not rule.content or re.search(rule.content, _start(file)))
        )
        or (rule.pdf_text and re.search(rule.pdf_text, _first_pages(file), re.IGNORECASE))
    ]
    return 2 * len(matching) > len(files)


def _start(file: Path) -> str:
    with suppress(OSError, InputError):
        if file.is_file():
            with file.open("rb") as opened:
                return decode(opened.read(_BYTES_SAMPLED), is_whole=False)
    return ""


def _first_pages(file: Path) -> str:
    with suppress(OSError, InputError):
        if file.is_file():
            with open_pdf(file) as document:
                return " ".join(
                    word for page in islice(document.pages(), _PAGES_SAMPLED) for word in see(page).rough_text.split()
                )
    return ""
