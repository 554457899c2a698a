"""The tables that Python fills: input files, the ledger and the settings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any
from unicodedata import normalize

from duckdb import DuckDBPyConnection

from tieout.engine.files import digest
from tieout.engine.graph.sql_files import CUSTOM, SqlFile
from tieout.engine.project.domain import PERSON, Loader, Section
from tieout.engine.project.inputs import InputFile, Inputs, SkippedFile
from tieout.engine.project.project import Project
from tieout.engine.records import columns, json_line, sql_type
from tieout.engine.store.json_lines import create_table
from tieout.engine.store.ledger import Record, new_id
from tieout.engine.work.extractors import Extractor, extractors
from tieout.engine.work.loading import load, loader_version

_ATTEMPT_COLUMNS = {
    **dict.fromkeys(["attempt_id", "subject", "action", "extractor", "extractor_version", "basis"], "varchar"),
    **dict.fromkeys(["campaign", "inputs", "failure"], "varchar"),
    **dict.fromkeys(["cycle", "input_tokens", "output_tokens"], "bigint"),
    **{"created_at": "timestamp", "cost_usd": "double", "partial": "boolean"},
}
_DECISION_COLUMNS = {
    **dict.fromkeys(
        ["decision_id", "decided_by", "domain", "subject", "ruling", "reason", "basis", "target"], "varchar"
    ),
    "decided_at": "timestamp",
    "findings": "struct(check_name varchar, message varchar, expected varchar, found varchar, "
    "follows_from_basis boolean)[]",
    "places": "varchar[]",
}


@dataclass(frozen=True)
class Source:
    """How to fill one table."""

    version: str
    fill: Callable[[DuckDBPyConnection, str], None]
    """Takes the version of the table that is there now, or an empty one."""


@dataclass(frozen=True)
class _Check:
    domain: str
    check_name: str
    severity: str
    description: str


def find_sources(
    project: Project, files: Sequence[SqlFile], inputs: Inputs, ledger: Sequence[Record], unfinished: Sequence[str] = ()
) -> dict[str, Source]:
    """By table name. The `unfinished` loaders run again, whatever has changed."""
    sources = {}

    def add(name: str, types: Mapping[str, str], records: Sequence[Any]) -> None:
        version = digest(types, json_line(records).decode())
        scratch = project.warehouse.scratch
        sources[name] = Source(version, lambda connection, _: create_table(connection, name, types, records, scratch))

    for name, section in project.settings:
        if isinstance(section, Section):
            add(f"settings.{name}", columns(type(section)), [section])
    add("settings.extractors", columns(Extractor), extractors(project))
    checks = [file for file in files if file.kind == "check"]
    described = [_Check(file.domain, file.path.stem, file.header["severity"], file.description) for file in checks]
    add("settings.checks", columns(_Check), described)
    add("raw.skipped_files", columns(SkippedFile), inputs.skipped)
    ledger = [_composed(record) for record in ledger]
    decisions = [{**r, "decided_at": r["at"].removesuffix("+00:00")} for r in ledger if r["kind"] == "decision"]
    add("raw.decisions", _DECISION_COLUMNS, decisions)
    withdrawn = {one.get("target") for one in decisions if one.get("ruling") == "withdraw"}
    attempts = [
        {**record, "attempt_id": record["id"], "created_at": record["at"].removesuffix("+00:00")}
        for record in _attempts_in_effect(ledger)
    ]
    for name, owner in {CUSTOM: None, **{domain.name: domain for domain in project.domains}}.items():
        own = [attempt for attempt in attempts if attempt.get("domain") == name]
        own = owner.complete_attempts(project, own) if own and owner and owner.complete_attempts else own
        add(f"raw.{name}_attempts", _ATTEMPT_COLUMNS | {"reading": sql_type(owner.reading if owner else Any)}, own)
        own = [one for one in decisions if one.get("domain") == name and one.get("decision_id") not in withdrawn]
        add(f"raw.{name}_decisions", _DECISION_COLUMNS, own)
    for domain in project.domains:
        for loader in domain.loaders:
            turn = new_id() if loader.name in unfinished else project.settings.reading.timeout_seconds
            version = f"{loader_version(loader)}-{digest(inputs.hash_of(loader.name), turn)}"
            sources[f"raw.{loader.name}"] = Source(version, partial(_load, project, loader, inputs.files[loader.name]))
    return sources


def _attempts_in_effect(ledger: Sequence[Record]) -> list[Record]:
    """The attempts, without withdrawn corrections. One made under a withdrawn approval lapses, and keeps its cost."""
    decisions = [record for record in ledger if record["kind"] == "decision"]
    ended = {one.get("target"): one.get("decision_id") or "" for one in decisions if one.get("ruling") == "withdraw"}
    withdrawn = [one for one in decisions if one.get("decision_id") and one["decision_id"] in ended]
    dropped = {one.get("target") for one in withdrawn} | ended.keys()
    approvals = [one for one in withdrawn if one.get("ruling") == "approve_pages"]

    def lapses(attempt: Record) -> bool:
        return attempt.get("extractor") != PERSON and any(
            one.get("subject") == attempt.get("subject")
            and one["decision_id"] < attempt["id"] < ended[one["decision_id"]]
            for one in approvals
        )

    attempts = (record for record in ledger if record["kind"] == "attempt" and record["id"] not in dropped)
    return [attempt | {"basis": "withdrawn"} if lapses(attempt) else attempt for attempt in attempts]


def _composed(record: Record) -> Record:
    """An accent can be stored in two ways. A subject's id has the composed one, whatever its file's name had."""
    return record | {"subject": normalize("NFC", record["subject"])} if record.get("subject") else record


def _load(
    project: Project, loader: Loader, files: Sequence[InputFile], connection: DuckDBPyConnection, present: str
) -> None:
    load(connection, project, loader, files, keep=present.startswith(loader_version(loader)))
