"""What a build would be made from now, and whether that differs from what is published."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tieout.engine.files import digest
from tieout.engine.graph.sql_files import CUSTOM, SqlFile, find_sql
from tieout.engine.progress import report
from tieout.engine.project.inputs import Inputs, scan
from tieout.engine.project.project import Project
from tieout.engine.store.ledger import Record, ledger_hash
from tieout.engine.store.warehouse import Publication
from tieout.engine.versions import library_version, module_version
from tieout.engine.work.extractors import extractors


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
        code = [engine_version(), *map(repr, extractors(project)), *(file.table + file.text for file in files)]
        stamp = digest(inputs.hash, inputs.skipped, project.settings.model_dump_json(), *code)
        return cls(inputs, files, stamp, ledger_hash(project.ledger))

    def matches(self, publication: Publication | None) -> bool:
        """Was that publication made from all of this?"""
        if publication is None or publication.unfinished:
            return False
        return (publication.stamp, publication.ledger) == (self.stamp, self.ledger)

    def unused_domains(self, project: Project, ledger: Sequence[Record]) -> set[str]:
        """Those with no input file and no record in the ledger, and which the project's own SQL does not name."""
        own_sql = "\n".join(file.text for file in self.files if file.domain == CUSTOM and file.kind != "seed")
        recorded = {record.get("domain") for record in ledger}
        return {
            domain.name
            for domain in project.domains
            if not any(self.inputs.files[loader.name] for loader in domain.loaders)
            and domain.name not in recorded
            and not re.search(domain.name, own_sql, re.IGNORECASE)
        }


def project_sql(project: Project) -> list[SqlFile]:
    """The SQL files that a project runs."""
    return find_sql([domain.name for domain in project.domains], project.path(project.settings.paths.custom))


def engine_version() -> str:
    """Changes with the code that builds."""
    return digest(module_version("tieout.engine.runner.build"), library_version("duckdb"))
