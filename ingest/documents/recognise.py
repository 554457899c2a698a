"""Finds collections in a folder that is not yet a project: documents, and extractions that have their names."""

import json
import os
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from tieout.engine.errors import InputError
from tieout.engine.files import decode
from tieout.engine.project.domain import Recognised
from tieout.engine.project.location import toml_paths
from tieout.ingest.documents.collections import DATA_SUFFIXES, SCHEMA_NAME, without_suffix
from tieout.ingest.documents.reader import SUFFIXES

_USUAL = "data/documents"
_SKIPPED = {"custom", "ledger", "node_modules", "prompts", "venv", "warehouse", "site-packages"}
_NAMELESS = {"documents", "docs", "files", "input", "inputs", "pdf", "pdfs", "scans", "images"}
_MOST_FOLDERS, _BYTES_SAMPLED = 2000, 65_536


def recognise(root: Path, taken: Collection[str]) -> list[Recognised]:
    """The usual folder, and one collection for each other folder of documents that extractions name."""
    documents, data = defaultdict[Path, set[str]](set), defaultdict[Path, list[Path]](list)
    for file in _files(root):
        if any(os.path.realpath(path) in taken for path in (file, *file.parents)):
            continue
        if file.name.lower().endswith(SUFFIXES):
            documents[file.parent].add(without_suffix(file.name))
        else:
            data[file.parent].append(file)
    usual = [folder for folder in documents if folder.is_relative_to(root / _USUAL)]
    line = f'folders = ["{_USUAL}"]  # Each folder in these is a collection.'
    found = [Recognised("folders", [_USUAL], sum(len(documents.pop(each)) for each in usual), line)] if usual else []
    names = set[str]()
    for folder, stems in sorted(documents.items()):
        extractions = [path for place in sorted(data) for path in _about(stems, place, data[place], not taken)]
        if extractions and not folder.is_relative_to(root / _USUAL):
            name = _name(root, folder)
            name = name if name not in names else f"{name}-{len(names)}"
            names.add(name)
            found.append(_collection(root, name, folder, len(stems), _merged(extractions, folder), data))
    return found


def _files(root: Path) -> Iterator[Path]:
    for folder, subfolders, names in islice(os.walk(root), _MOST_FOLDERS):
        subfolders[:] = sorted(name for name in subfolders if name not in _SKIPPED and not name.startswith("."))
        wanted = (name for name in sorted(names) if name.lower().endswith(SUFFIXES + DATA_SUFFIXES))
        yield from (Path(folder, name) for name in wanted if not name.startswith("."))


def _about(stems: set[str], folder: Path, files: list[Path], may_list: bool) -> list[Path]:
    """The folder, if most of its files are named after these documents. Otherwise each file that is, or names one.

    Among another domain's inputs, a file that only names documents is more likely a list of them.
    """
    files = [file for file in files if not SCHEMA_NAME.fullmatch(file.name)]
    named = [file for file in files if without_suffix(file.name) in stems]
    if 2 * len(named) > len(files):
        return [folder]
    return named + [file for file in files[:20] if may_list and file not in named and _names_one(file, stems)]


def _names_one(file: Path, stems: set[str]) -> bool:
    with suppress(OSError, InputError):
        if file.is_file():
            with file.open("rb") as opened:
                text = decode(opened.read(_BYTES_SAMPLED), is_whole=False)
            return any(
                f"{stem}{end}" in text
                for stem in islice(stems, 2000)
                for end in (*SUFFIXES, '"', ",", ";")
                if len(stem) > 3
            )
    return False


def _merged(places: list[Path], documents: Path) -> list[Path]:
    """Folders side by side are those of several extractors, and so are named by the folder above them."""
    parents = {place.parent for place in places}
    is_shared = len(places) > 1 and len(parents) == 1 and all(place.is_dir() for place in places)
    return list(parents) if is_shared and not documents.is_relative_to(min(parents)) else places


def _name(root: Path, folder: Path) -> str:
    while folder != root and folder.name.lower() in _NAMELESS:
        folder = folder.parent
    return folder.name.strip(".").replace("\\", "_") or "documents"


def _collection(
    root: Path, name: str, folder: Path, count: int, extractions: list[Path], data: dict[Path, list[Path]]
) -> Recognised:
    near = [place for path in (*extractions, folder) for place in (path, *path.parents) if place.is_relative_to(root)]
    schemas = [file for place in near for file in data.get(place, ()) if SCHEMA_NAME.fullmatch(file.name)]
    own, others = ([path.relative_to(root).as_posix() for path in paths] for paths in ([folder], extractions))
    lines = [
        "\n[[documents.collections]]",
        f"name = {json.dumps(name, ensure_ascii=False)}",
        f"documents = {toml_paths(root, own)}",
        f"extractions = {toml_paths(root, others)}",
        *(f"schema_file = {toml_paths(root, [file.relative_to(root).as_posix()])[1:-1]}" for file in schemas[:1]),
    ]
    return Recognised(f"collections ({name})", list(dict.fromkeys(own + others)), count, "\n".join(lines))
