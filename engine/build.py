"""Brings the warehouse up to date. A table is built again only when what it is made from has changed."""

import shutil
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass, replace

import duckdb

from tieout.engine.errors import TieoutError
from tieout.engine.exports import folder_hash, stage_exports
from tieout.engine.extractors import extractors
from tieout.engine.files import digest
from tieout.engine.graph import Graph, load_graph
from tieout.engine.inputs import Inputs, scan
from tieout.engine.ledger import ledger_hash, read_ledger
from tieout.engine.loading import create_table
from tieout.engine.models import create_macros, create_model, explain_error
from tieout.engine.progress import report
from tieout.engine.project import Project
from tieout.engine.records import columns
from tieout.engine.sources import Source, find_sources
from tieout.engine.sqlfiles import SqlFile, find_sql
from tieout.engine.versions import library_version, module_version
from tieout.engine.warehouse import BUILD_CONFIG, Receipt, quote, rows

Connect = Callable[[], AbstractContextManager[duckdb.DuckDBPyConnection]]
"""Opens `Warehouse.private`."""


@dataclass(frozen=True)
class Step:
    """One table as it was last built: a row of `meta.steps`."""

    name: str
    version: str
    row_count: int
    seconds: float


@dataclass(frozen=True)
class State:
    """All that a build would be made from now."""

    inputs: Inputs
    files: list[SqlFile]
    stamp: str
    ledger: str

    @classmethod
    def of(cls, project: Project) -> "State":
        """Hash the inputs, the ledger, the settings, the SQL and the code."""
        report("Looking for changes")
        inputs, files = scan(project), project_sql(project)
        code = [_engine_version(), *map(repr, extractors(project)), *(file.table + file.text for file in files)]
        stamp = digest(inputs.hash, project.settings.model_dump_json(), *code)
        return cls(inputs, files, stamp, ledger_hash(project.ledger))

    def matches(self, receipt: Receipt | None) -> bool:
        """Was that publication made from this?"""
        return receipt is not None and (receipt.stamp, receipt.ledger) == (self.stamp, self.ledger)


def project_sql(project: Project) -> list[SqlFile]:
    """The SQL files that a project runs."""
    return find_sql([domain.name for domain in project.domains], project.path(project.settings.paths.custom))


def is_current(project: Project) -> bool:
    """Would a build change nothing?"""
    receipt = project.warehouse.receipt()
    if receipt is None or receipt.exports != folder_hash(project.warehouse.exports):
        return False
    return State.of(project).matches(receipt)


def build(project: Project, *, allow_missing_inputs: bool = False, connect: Connect | None = None) -> list[Step]:
    """Build what is stale and publish it. Returns the steps that ran: none if nothing had changed."""
    warehouse = project.warehouse
    try:
        with warehouse.lock():
            state, last = State.of(project), warehouse.receipt()
            exports = folder_hash(warehouse.exports) if last else ""
            exports_intact = last is not None and last.exports == exports
            if state.matches(last) and exports_intact:
                return []
            if not allow_missing_inputs:
                _require_folders(project, state.inputs)
            graph = load_graph(project, state.files)
            sources = find_sources(project, graph, state.inputs, read_ledger(project.ledger))
            warehouse.begin(reuse=last is not None)
            staged = None
            opened = connect() if connect else duckdb.connect(warehouse.private, config=BUILD_CONFIG)
            with opened as connection, closing(connection):
                steps = _run(connection, project, graph, sources, [f for f in state.files if f.kind == "macro"])
                if not exports_intact or any(graph[step.name].kind == "export" for step in steps):
                    report("Writing exports")
                    staged = warehouse.scratch / "exports"
                    nodes = [node for node in graph.values() if node.kind == "export"]
                    stage_exports(connection, nodes, staged, warehouse.exports)
                    exports = folder_hash(staged)
                connection.execute("checkpoint")
            folders = [name for name, has_files in state.inputs.folders.items() if has_files]
            warehouse.publish(Receipt(state.stamp, state.ledger, state.inputs.hash, exports, folders), staged)
            shutil.rmtree(warehouse.scratch, ignore_errors=True)
            return steps
    except OSError as error:
        place = error.filename or warehouse.folder
        raise TieoutError(f"The warehouse could not be built: {place}: {error.strerror or error}.") from None
    except duckdb.Error as error:
        raise TieoutError(f"The warehouse could not be built: {explain_error(error)[0]}") from None


@contextmanager
def preview(project: Project, *, allow_missing_inputs: bool = False) -> Iterator[Project]:
    """The project as a build would leave it, with its own warehouse untouched."""
    if is_current(project):
        yield project
        return
    with tempfile.TemporaryDirectory() as folder:
        paths = project.settings.paths.model_copy(update={"warehouse": folder})
        copy = replace(project, settings=project.settings.model_copy(update={"paths": paths}))
        if project.warehouse.receipt():
            project.warehouse.copy_to(copy.warehouse)
        build(copy, allow_missing_inputs=allow_missing_inputs)
        yield copy


def _engine_version() -> str:
    return digest(module_version(__name__), library_version("duckdb"))


def _require_folders(project: Project, inputs: Inputs) -> None:
    """Network mounts drop, and an empty folder would then publish as an empty archive."""
    last = project.warehouse.last_receipt()
    if gone := [name for name in (last.folders if last else []) if inputs.folders.get(name) is False]:
        raise TieoutError(
            f"{', '.join(gone)} had input files and is now missing or empty, so nothing was published. "
            "Bring it back, or pass --allow-missing-inputs if that is meant."
        )


def _run(
    connection: duckdb.DuckDBPyConnection,
    project: Project,
    graph: Graph,
    sources: dict[str, Source],
    macros: Sequence[SqlFile],
) -> list[Step]:
    connection.execute("set errors_as_json = true; set enable_progress_bar = false; set TimeZone = 'UTC'")
    for schema in {"meta", *(name.partition(".")[0] for name in graph)}:
        connection.execute(f"create schema if not exists {schema}")
    connection.execute("create table if not exists meta.steps (name varchar)")
    steps = {row["name"]: Step(**row) for row in rows(connection, "from meta.steps")}
    for name in steps.keys() - graph.keys():
        connection.execute(f"drop table if exists {name}")
        del steps[name]
    create_macros(connection, macros)

    versions: dict[str, str] = {}
    for name, node in graph.items():
        shared = [file.text for file in macros if file.domain in ("qc", node.domain)]
        made_from = digest(_engine_version(), node.sql, *shared, *(versions[other] for other in sorted(node.reads)))
        versions[name] = sources[name].version if name in sources else made_from
    stale = [name for name in graph if name not in steps or steps[name].version != versions[name]]
    for done, name in enumerate(stale):
        report(f"Building {name}", done, len(stale))
        started = time.perf_counter()
        if name in sources:
            sources[name].fill(connection, steps[name].version if name in steps else "")
        else:
            create_model(connection, graph[name])
        connection.execute(f"comment on table {name} is {quote(graph[name].description)}")
        [(row_count,)] = connection.execute(f"select count(*) from {name}").fetchall()
        steps[name] = Step(name, versions[name], row_count, round(time.perf_counter() - started, 3))
    create_table(connection, "meta.steps", columns(Step), steps.values(), project.warehouse.scratch)
    return [steps[name] for name in stale]
