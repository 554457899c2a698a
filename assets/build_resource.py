"""The resource through which a run's steps share one private build."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack

import dagster as dg
from dagster_duckdb import DuckDBResource
from pydantic import Field, PrivateAttr

from tieout.engine.progress import listening
from tieout.engine.runner.build import Build

OpenBuild = Callable[[bool], AbstractContextManager[Build]]
"""Takes `allow_missing_inputs`."""


class PrivateBuild(DuckDBResource):
    """The DuckDB file that is being built. It is held from a run's first step to its last."""

    allow_missing_inputs: bool = Field(
        default=False, description="Publish although an input folder that had files has none."
    )
    _held: ExitStack = PrivateAttr(default_factory=ExitStack)
    _build: Build | None = PrivateAttr(None)

    def shared(self, open_build: OpenBuild) -> Build:
        """The run's build, which the first step to ask for it opens."""
        if not self._build:
            self._build = self._held.enter_context(open_build(self.allow_missing_inputs))
            self._build.connect = self.get_connection
        return self._build

    def release(self) -> None:
        """Close the build, and release the project's lock."""
        self._build = None
        self._held.close()

    def teardown_after_execution(self, context: dg.InitResourceContext) -> None:
        """A step may have failed."""
        self.release()


def logged_to(context: dg.AssetExecutionContext) -> AbstractContextManager[None]:
    """Send the engine's messages to the run's log."""
    return listening(lambda level, message: context.log.log(level, message) if level >= logging.INFO else None)
