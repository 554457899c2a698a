"""What a repair or a correction is given to work with."""

from dataclasses import dataclass, field
from typing import Any

from duckdb import DuckDBPyConnection

from tieout.engine.project.domain import Estimate
from tieout.engine.project.project import Project


@dataclass
class RepairContext:
    """What a repair works with during one cycle."""

    project: Project
    connection: DuckDBPyConnection
    """To the published warehouse, read-only."""
    run_id: str = ""
    inputs: str = ""
    """The hash of the input files, by which a sensor knows whether to continue the repair run."""
    out_of_service: dict[str, str] = field(default_factory=dict)
    """By LLM: why it is not called again."""
    estimates: list[Estimate] | None = None
    """In a dry run, the list that takes the calls in place of the LLMs."""
    stopped_by: str | None = None
    unpublished: dict[str, Any] | None = None
    """For a correction: the reading of the subject's last one, to build on, until that is in the warehouse."""

    def stop(self, reason: str) -> None:
        """Name the guardrail that held tasks back, in words that follow "Repair stopped because"."""
        self.stopped_by = reason
