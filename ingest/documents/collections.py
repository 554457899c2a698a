"""Which files make up each collection, and what its documents are called."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast
from unicodedata import normalize

from tieout.engine.project.inputs import search
from tieout.engine.project.project import Project
from tieout.ingest.documents.reader import SUFFIXES
from tieout.ingest.documents.settings import DocumentsSettings

DATA_SUFFIXES = (".json", ".jsonl", ".ndjson", ".csv")
SCHEMA_NAME = re.compile(r"(?i)(?:.*[._-])?schema\.json")


@dataclass
class Collection:
    """Each file has its name: its path within its folder, without its suffix."""

    name: str
    schemas: list[Path] = field(default_factory=list)
    """More than one is an error."""
    documents: dict[Path, str] = field(default_factory=dict)
    extractions: dict[Path, str] = field(default_factory=dict)


def find_collections(project: Project) -> list[Collection]:
    """Those that `[[documents.collections]]` names come first, and a file belongs only to the first that has it."""
    settings, found = cast(DocumentsSettings, project.section("documents")), dict[str, Collection]()
    taken = set[Path]()

    def files(roots: Iterable[Path], suffixes: tuple[str, ...]) -> Iterator[tuple[Path, tuple[str, ...]]]:
        for root in (project.path(str(root)) for root in roots):
            for file in sorted(set(search(root, suffixes, project)) - taken):
                taken.add(file)
                yield file, file.parts[len(root.parts) :] or (file.name,)

    for each in settings.collections:
        collection = found.setdefault(_text(each.name), Collection(_text(each.name)))
        collection.schemas += [project.path(str(each.schema_file))] if each.schema_file else []
        taken |= set(collection.schemas)
        collection.documents |= {file: _name(parts) for file, parts in files(each.documents, SUFFIXES)}
        for file, parts in files(each.extractions, DATA_SUFFIXES):
            if not collection.schemas and len(parts) == 1 and SCHEMA_NAME.fullmatch(file.name):
                collection.schemas.append(file)
            elif not SCHEMA_NAME.fullmatch(file.name):
                is_one_of_several = len(each.extractions) > 1 and file not in map(
                    project.path, map(str, each.extractions)
                )
                collection.extractions[file] = _name(file.parts[-len(parts) - 1 :] if is_one_of_several else parts)
    for file, parts in files(settings.folders, SUFFIXES + DATA_SUFFIXES):
        name, *within = parts if len(parts) > 1 else (file.parent.name, *parts)
        collection = found.setdefault(_text(name), Collection(_text(name)))
        if len(within) == 1 and SCHEMA_NAME.fullmatch(file.name):
            collection.schemas.append(file)
        else:
            is_sorted = len(within) > 1 and within[0].lower() in ("documents", "extractions")
            target = collection.documents if file.name.lower().endswith(SUFFIXES) else collection.extractions
            target[file] = _name(within[is_sorted:])
    return list(found.values())


def without_suffix(name: str) -> str:
    """`a.pdf.json` is `a`, and `No. 7` stays."""
    for suffixes in (DATA_SUFFIXES, SUFFIXES):
        name = name.rpartition(".")[0] if name.lower().endswith(suffixes) else name
    return name


def _name(parts: Iterable[str]) -> str:
    return without_suffix(_text("/".join(parts)))


def _text(name: str) -> str:
    return normalize("NFC", name.encode("utf-8", "backslashreplace").decode())
