"""One build of the warehouse: load each domain, run the SQL models, publish. It is private until it is whole."""

import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import replace
from typing import Self

import duckdb

from tieout.engine.errors import TieoutError
from tieout.engine.graph.nodes import Graph, load_graph
from tieout.engine.graph.sql_files import leaving_out
from tieout.engine.memory import allowance_bytes, naming_shortage, spare_address_space
from tieout.engine.progress import report
from tieout.engine.project.inputs import is_within
from tieout.engine.project.project import Project
from tieout.engine.runner.exports import fetch_exports, folder_hash, stage_exports, written_by_domains
from tieout.engine.runner.models import explain_error
from tieout.engine.runner.sources import find_sources
from tieout.engine.runner.state import State, engine_version
from tieout.engine.runner.tables import Step, Tables
from tieout.engine.store.ledger import read_ledger
from tieout.engine.store.warehouse import BUILD_CONFIG, Publication
from tieout.engine.work.loading import unfinished_loaders

Connection = AbstractContextManager[duckdb.DuckDBPyConnection]


class Build:
    """Holds the project's lock while it is open. Each step does whatever the earlier ones have left to do.

    `is_first` says whether it is a command's first, whose predecessor is kept for `tieout diff`. Outside a command,
    that is so after each change of the inputs, the settings or the SQL.
    """

    def __init__(self, project: Project, allow_missing_inputs: bool = False, is_first: bool | None = None) -> None:
        self.project, self.graph, self.built = project, Graph(), list[Step]()
        self.connect: Callable[[], Connection] = lambda: duckdb.connect(project.warehouse.private, config=BUILD_CONFIG)
        self._allow_missing_inputs, self._is_first = allow_missing_inputs, is_first
        self._lock, self._private = ExitStack(), ExitStack()
        self._tables: Tables | None = None
        self._has_run_models = False

    def __enter__(self) -> Self:
        """Take the lock, and find what has changed. Nothing is written yet."""
        spare_address_space()
        warehouse = self.project.warehouse
        with ExitStack() as stack, self._explaining():
            stack.enter_context(warehouse.lock())
            self._state, self._last = State.of(self.project), warehouse.publication()
            self._are_exports_intact = self._last is not None and self._last.exports == folder_hash(warehouse.exports)
            self.is_published = self._state.matches(self._last) and self._are_exports_intact
            if not self.is_published:
                self._plan()
            self._lock = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        """What was not published is given up."""
        with self._lock:
            self._private.close()

    def load(self, domain: str) -> None:
        """Fill a domain's tables from its input files, its settings and its part of the ledger. `qc` has the rest."""
        if self.is_published:
            return
        if domain in self._losing:
            self._state.inputs.require(self._filled_before)
        with self._explaining():
            for node in self.graph.values():
                if node.is_loaded and node.domain == domain:
                    self._open().fill(node, self._sources[node.name])

    def run_models(self) -> None:
        """Build every stale model, check and export."""
        if self.is_published or self._has_run_models:
            return
        self._state.inputs.require(self._filled_before)
        for domain in ("qc", *(domain.name for domain in self.project.domains)):
            self.load(domain)
        with self._explaining():
            self._open().run_models(self.project.warehouse.scratch)
        self.built, self._has_run_models = self._open().built, True

    def publish(self) -> None:
        """Write the exports, and swap them and the warehouse into place."""
        if self.is_published:
            return
        self.run_models()
        warehouse, state = self.project.warehouse, self._state
        with self._explaining():
            unfinished = unfinished_loaders(self._connection)
            staged = (
                None if self._are_exports_intact and not self._have_exports_changed() else warehouse.scratch / "exports"
            )
            exports = self._last.exports if self._last else ""
            with ThreadPoolExecutor(1) as background:
                checkpoint = background.submit(self._connection.cursor().execute, "checkpoint")
                if staged:
                    report("Writing exports")
                    if allowance_bytes():  # the two together would need more memory
                        checkpoint.result()
                    nodes = [node for node in self.graph.values() if node.kind == "export"]
                    files = written_by_domains(self.project, fetch_exports(self._connection, nodes))
                    exports = stage_exports(files, staged, warehouse.exports)
                checkpoint.result()
            self._private.close()
            latest = warehouse.last_publication()
            is_first = (latest is None or latest.stamp != state.stamp) if self._is_first is None else self._is_first
            publication = Publication(
                state.stamp, state.ledger, state.inputs.hash, exports, state.inputs.filled, unfinished
            )
            warehouse.publish(publication, staged, keeps_previous=is_first)
            shutil.rmtree(warehouse.scratch, ignore_errors=True)
        self.is_published = True

    @contextmanager
    def read(self) -> Iterator[tuple[duckdb.DuckDBPyConnection, dict[str, Step]]]:
        """The tables as they are now, in private or once published, with how each was built."""
        if self.is_published:
            with self.project.warehouse.read() as connection:
                yield connection, {row[0]: Step(*row) for row in connection.execute("from meta.steps").fetchall()}
        else:
            steps = self._open().steps
            yield self._connection, steps

    def _plan(self) -> None:
        """A domain that is not in use is left out, but for its public views."""
        project, state, latest = self.project, self._state, self.project.warehouse.last_publication()
        self._filled_before = latest.folders if latest and not self._allow_missing_inputs else []
        lost = state.inputs.lost(self._filled_before)
        self._losing = {d.name for d in project.domains if any(is_within(name, project, d) for name in lost)}
        ledger = read_ledger(project.ledger)
        unused = state.unused_domains(project, ledger) - self._losing
        used = replace(project, domains=tuple(domain for domain in project.domains if domain.name not in unused))
        files = leaving_out(state.files, unused)
        project.warehouse.require_usable()
        self.graph = load_graph(used, files)
        self._macros = [file for file in files if file.kind == "macro"]
        unfinished = self._last.unfinished if self._last else ()
        self._sources = find_sources(used, state.files, state.inputs, ledger, unfinished)

    def _open(self) -> Tables:
        if not self._tables:
            self.project.warehouse.begin(reuse=self._last is not None)
            self._connection = self._private.enter_context(closing(self._private.enter_context(self.connect())))
            self._tables = Tables(self._connection, self.graph, self._macros, engine_version())
        return self._tables

    def _have_exports_changed(self) -> bool:
        tables = self._open()
        before, now = (
            {name: step.content for name, step in steps.items() if name.startswith("exports.")}
            for steps in (tables.before, tables.steps)
        )
        return before != now

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            with naming_shortage("building the warehouse"):
                yield
        except OSError as error:
            place = error.filename or self.project.warehouse.folder
            raise TieoutError(f"The warehouse could not be built: {place}: {error.strerror or error}.") from None
        except duckdb.Error as error:
            raise TieoutError(f"The warehouse could not be built: {explain_error(error)[0]}") from None
