"""Keeps a call from passing a claim on a survey that the last build withheld."""

from functools import lru_cache

from duckdb import CatalogException

from tieout.engine.errors import InputError
from tieout.engine.project.project import Project
from tieout.engine.store.warehouse import Warehouse


def require_not_withheld(project: Project, path: str) -> None:
    """Raises `InputError` if a check of the project's own flags the survey in this file."""
    warehouse = project.warehouse
    if project.path(project.settings.paths.custom).is_dir() and warehouse.database.is_file():
        status = warehouse.database.stat()
        if reason := _withheld(warehouse, (status.st_ino, status.st_mtime_ns)).get(path):
            raise InputError(f"{path} is withheld by a check of this project: {reason}")


@lru_cache(maxsize=4)
def _withheld(warehouse: Warehouse, publication: tuple[int, int]) -> dict[str, str]:
    with warehouse.read() as connection:
        try:
            return dict(connection.execute("select unnest(paths), reason from seismic.withheld_surveys").fetchall())
        except CatalogException:  # published by an earlier release
            return {}
