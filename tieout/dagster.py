"""tieout inside your own Dagster project."""

import dagster as dg

from tieout.assets import domains
from tieout.assets.project import project_definitions
from tieout.engine.project.location import Folder
from tieout.engine.project.project import Project

__all__ = ["definitions"]


def definitions(project: Folder = ".") -> dg.Definitions:
    """A project's assets, checks, jobs and sensors, for `dg.Definitions.merge`. It sets no executor and no logger."""
    return project_definitions(Project.open(project, domains()), prefix="tieout_")
