"""Brings the warehouse up to date. It is built in private, and published whole."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass, replace

import duckdb

from tieout.engine.errors import TieoutError
from tieout.engine.files import digest
from tieout.engine.graph.nodes import load_graph
from tieout.engine.graph.sql_files import SqlFile, find_sql
from tieout.engine.memory import allowance_bytes, naming_shortage, spare_address_space
from tieout.engine.progress import report
from tieout.engine.project.inputs import Inputs, scan
from tieout.engine.project.project import Project
from tieout.engine.runner.exports import fetch_exports, folder_hash, stage_exports
from tieout.engine.runner.models import explain_error
from tieout.engine.runner.sources import find_sources
from tieout.engine.runner.tables import Step, update_tables
from tieout.engine.store.ledger import ledger_hash, read_ledger
from tieout.engine.store.warehouse import BUILD_CONFIG, Receipt
from tieout.engine.versions import library_version, module_version
from tieout.engine.work.extractors import extractors
from tieout.engine.work.loading import unfinished_loaders

Connect = Callable[[], AbstractContextManager[duckdb.DuckDBPyConnection]]
"""Opens `Warehouse.private`."""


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
        stamp = digest(inputs.hash, inputs.skipped, project.settings.model_dump_json(), *code)
        return cls(inputs, files, stamp, ledger_hash(project.ledger))

    def matches(self, receipt: Receipt | None) -> bool:
        """Was that publication made from all of this?"""
        if receipt is None or receipt.unfinished:
            return False
        return (receipt.stamp, receipt.ledger) == (self.stamp, self.ledger)


def project_sql(project: Project) -> list[SqlFile]:
    """The SQL files that a project runs."""
    return find_sql([domain.name for domain in project.domains], project.path(project.settings.paths.custom))


def is_current(project: Project) -> bool:
    """Would a build change nothing?"""
    warehouse = project.warehouse
    last = warehouse.last_receipt()
    if last is None or not State.of(project).matches(last):
        return False
    return warehouse.receipt() == last and last.exports == folder_hash(warehouse.exports)


def build(project: Project, *, allow_missing_inputs: bool = False, connect: Connect | None = None) -> list[Step]:
    """Build what is stale and publish it. Returns the steps that ran: none if nothing had changed."""
    warehouse = project.warehouse
    spare_address_space()
    try:
        with naming_shortage("building the warehouse"), warehouse.lock():
            state, last = State.of(project), warehouse.receipt()
            exports = folder_hash(warehouse.exports) if last else ""
            exports_intact = last is not None and last.exports == exports
            if state.matches(last) and exports_intact:
                return []
            latest = warehouse.last_receipt()
            if latest and not allow_missing_inputs:
                state.inputs.require(latest.folders)
            graph = load_graph(project, state.files)
            sources = find_sources(
                project, graph, state.inputs, read_ledger(project.ledger), last.unfinished if last else ()
            )
            macros = [file for file in state.files if file.kind == "macro"]
            warehouse.begin(reuse=last is not None)
            opened = connect() if connect else duckdb.connect(warehouse.private, config=BUILD_CONFIG)
            with opened as connection, closing(connection), ThreadPoolExecutor(1) as background:
                steps = update_tables(connection, graph, sources, macros, _engine_version(), warehouse.scratch)
                is_due = not exports_intact or any(graph[step.name].kind == "export" for step in steps)
                staged = warehouse.scratch / "exports" if is_due else None
                unfinished = unfinished_loaders(connection)
                checkpoint = background.submit(connection.cursor().execute, "checkpoint")
                if staged:
                    report("Writing exports")
                    if allowance_bytes():  # the two together would need more memory
                        checkpoint.result()
                    files = fetch_exports(connection, [node for node in graph.values() if node.kind == "export"])
                    exports = stage_exports(files, staged, warehouse.exports)
                checkpoint.result()
            receipt = Receipt(state.stamp, state.ledger, state.inputs.hash, exports, state.inputs.filled, unfinished)
            warehouse.publish(receipt, staged)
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
