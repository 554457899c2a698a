"""Keeps a call from passing a claim on a survey that the last build withheld."""

from duckdb import CatalogException

from tieout.engine.errors import InputError
from tieout.engine.project.project import Project


class WithheldSurveys:
    """The list is read once for each publication."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._known: tuple[object, dict[str, str]] = None, {}

    def refuse(self, path: str) -> None:
        """Raises `InputError` if a check of the project's own flags the survey in this file."""
        project = self._project
        if project.path(project.settings.paths.custom).is_dir() and project.warehouse.database.is_file():
            status = project.warehouse.database.stat()
            if self._known[0] != (publication := (status.st_ino, status.st_mtime_ns)):
                self._known = publication, self._read()
            if reason := self._known[1].get(path):
                raise InputError(f"{path} is withheld by a check of this project: {reason}")

    def _read(self) -> dict[str, str]:
        with self._project.warehouse.read() as connection:
            try:
                return dict(connection.execute("select unnest(paths), reason from seismic.withheld_surveys").fetchall())
            except CatalogException:  # published by an earlier release
                return {}
