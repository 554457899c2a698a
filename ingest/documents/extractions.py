"""A collection's schema and extractions as rows.

What an extraction says depends on its schema and on the names of the documents, so each loader is given a summary that
holds all of those.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from tieout.engine.errors import InputError
from tieout.engine.files import digest
from tieout.engine.project.project import Project
from tieout.ingest.documents.collections import Collection, find_collections, without_suffix
from tieout.ingest.documents.csv_rows import NAMING_KEYS, read_csv
from tieout.ingest.documents.leaves import as_reading
from tieout.ingest.documents.records import DocumentReading
from tieout.ingest.documents.schema import Schema, parse_schema
from tieout.ingest.documents.terms import fold
from tieout.ingest.text import Entry, parse_answer, parse_json_lines, read_text

_DATA_KEYS = ("data", "extraction", "result", "output", "response")


@dataclass
class Listed:
    """One document of a collection."""

    collection: str
    document: str
    source_path: str
    schema_problem: str | None = None
    has_schema: bool = False


@dataclass
class Extraction:
    """What one extractor delivered for one document."""

    collection: str
    document: str
    extractor: str
    line: int | None = None
    data_hash: str | None = None
    """The same however the file is saved."""
    reading: DocumentReading | None = None
    problem: str | None = None


@dataclass
class _Summary:
    collection: str
    name: str = ""
    suffix: str = ""
    text: str = ""
    schema: str | None = None
    documents: list[str] = field(default_factory=list)
    """Those that it may be about."""
    problem: str | None = None


class _Names:
    """Finds a document by its name, or by the end of it, in any letter case."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names, self._by_ending = set(names), defaultdict(set)
        for name in self._names:
            for key in {name.casefold(), name.rpartition("/")[2].casefold()}:
                self._by_ending[key].add(name)

    def split(self, path: str) -> tuple[str, str] | None:
        """The folders before the document's name, and that name."""
        parts = without_suffix(path.replace("\\", "/")).split("/")
        for at in range(len(parts)):
            ending = "/".join(parts[at:])
            if len(found := {ending} & self._names or self._by_ending.get(ending.casefold(), set())) == 1:
                return "/".join(parts[:at]), min(found)
        return None


def schema_text(collection: Collection) -> str | None:
    """Raises `InputError` if it cannot be used."""
    if len(collection.schemas) > 1:
        raise InputError(f"the collection {collection.name} has {len(collection.schemas)} schemas; keep one")
    text = _text_of(collection.schemas[0]) if collection.schemas else None
    parse_schema(text)
    return text


def summarise_collections(project: Project) -> dict[str, bytes]:
    """Each collection's documents, under the path of their folder."""
    summaries = defaultdict(list)
    for collection in find_collections(project):
        try:
            problem = None
            schema_text(collection)
        except InputError as error:
            problem = f"{project.relative(collection.schemas[0])} cannot be used: {error}"
        for path, name in collection.documents.items():
            summaries[project.relative(path.parent)].append(
                Listed(collection.name, name, project.relative(path), problem, bool(collection.schemas))
            )
    return {path: msgspec.json.encode(listed) for path, listed in summaries.items()}


def read_listed(summary: bytes) -> list[Listed]:
    """The documents of one folder."""
    return msgspec.json.decode(summary, type=list[Listed])


def summarise_extractions(project: Project) -> dict[str, bytes]:
    """By path, each extraction file and each schema. A broken schema stops its collection's extractions."""
    summaries = dict[Path, _Summary]()
    for collection in find_collections(project):
        try:
            schema, problem = schema_text(collection), None
        except InputError as error:
            schema, problem = None, str(error)
        summaries |= {path: _Summary(collection.name, problem=problem) for path in collection.schemas}
        names = _Names(collection.documents.values())
        for path, name in () if problem else collection.extractions.items():
            own, suffix = names.split(name), path.suffix.lower()
            documents = [own[1]] if own and suffix == ".json" else sorted(collection.documents.values())
            summaries[path] = summary = _Summary(collection.name, name, suffix, "", schema, documents)
            try:
                summary.text = _text_of(path, project.settings.reading.max_file_mb)
            except InputError as error:
                summary.problem = str(error)
    return {project.relative(path): msgspec.json.encode(summary) for path, summary in summaries.items()}


def read_extractions(given: bytes) -> list[Extraction]:
    """Those in one file. A schema has none."""
    summary = msgspec.json.decode(given, type=_Summary)
    if summary.problem:
        raise InputError(summary.problem)
    if not summary.suffix:
        return []
    schema, names = parse_schema(summary.schema), _Names(summary.documents)
    if summary.suffix == ".json":
        entries = _split(parse_answer(summary.text), summary, names)
    else:
        entries = read_csv(summary.text, schema) if summary.suffix == ".csv" else parse_json_lines(summary.text)
    if not entries:
        raise InputError("it holds no extraction")
    return [_extraction(entry, summary, schema, names, len(entries) == 1) for entry in entries]


def _text_of(path: Path, most_mb: float = 250) -> str:
    try:
        if not path.is_file() or path.stat().st_size > most_mb * 1e6:
            raise InputError(f"it is no file, or is larger than reading.max_file_mb ({most_mb:g})")
        return read_text(path)
    except OSError as error:
        raise InputError(f"it cannot be opened ({error.strerror})") from None


def _split(data: Any, summary: _Summary, names: _Names) -> list[Entry]:
    """A JSON file that is named after no document may hold several: in an array, or by their names."""
    if not names.split(summary.name):
        if isinstance(data, list) and data and all(_naming_key(each) for each in data):
            return [Entry(each, number) for number, each in enumerate(data, 1)]
        if isinstance(data, dict) and any(map(names.split, data)):
            return [Entry({"document": key, "data": each}, at) for at, (key, each) in enumerate(data.items(), 1)]
    return [Entry(data)]


def _naming_key(data: Any) -> str | None:
    keys = (
        {fold(key): key for key, value in data.items() if isinstance(value, str | int)}
        if isinstance(data, dict)
        else {}
    )
    return next((keys[name] for name in NAMING_KEYS if name in keys), None)


def _extraction(entry: Entry, summary: _Summary, schema: Schema, names: _Names, is_alone: bool) -> Extraction:
    data, own = entry.data, names.split(summary.name) if is_alone else None
    declared, key = schema.shape([schema.root]).properties, _naming_key(entry.data)
    named = names.split(str(data[key])) if key else None
    if own or not entry.line:
        extractor, document = own or summary.name.rpartition("/")[::2]
    elif key:
        extractor, document = summary.name, named[1] if named else without_suffix(str(data[key]))
    else:
        problem = entry.problem or "it names no document: give it the key or the column `document`"
        return Extraction(summary.collection, f"{summary.name}:{entry.line}", summary.name, entry.line, problem=problem)
    if key and key not in declared and (not own or named == ("", document)):
        data = {name: value for name, value in data.items() if name != key}
        data = next(_wrapped(data, declared), data)
    found = Extraction(summary.collection, document, extractor or "delivered", entry.line)
    try:
        found.reading = as_reading(data, schema)
        found.data_hash = digest(found.reading.data)
    except InputError as error:
        found.problem = str(error)
    return found


def _wrapped(data: dict[str, Any], declared: dict[str, Any]) -> Iterator[Any]:
    """A line may hold its extraction under a key, beside notes such as the time it took."""
    for key in _DATA_KEYS:
        if key in data and key not in declared and not declared.keys() & data.keys():
            inner = data[key]
            if isinstance(inner, str) and inner.lstrip().startswith(("{", "```")):
                yield parse_answer(inner)
            elif isinstance(inner, dict) or len(data) == 1:
                yield inner
