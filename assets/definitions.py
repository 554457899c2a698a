"""The code location that `tieout ui` loads, for the project in TIEOUT_PROJECT or the working directory."""

import os

import dagster as dg

from tieout.assets import domains
from tieout.assets.project import project_definitions
from tieout.engine.project.project import Project

defs = dg.Definitions.merge(
    project_definitions(Project.open(os.environ.get("TIEOUT_PROJECT", "."), domains())),
    dg.Definitions(executor=dg.in_process_executor),
)
