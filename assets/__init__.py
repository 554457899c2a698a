"""Dagster's assets, jobs and sensors, and one module for each domain.

A domain's module only declares its loaders and repairs, and imports no Dagster, so that a command with nothing to
build need not wait for it.
"""

from importlib import import_module, resources

from tieout.engine.project.domain import Domain


def domains() -> tuple[Domain, ...]:
    """The `DOMAIN` of each module here that has a folder of its name in `sql/`."""
    folders = sorted(folder.name for folder in resources.files("tieout.sql").iterdir() if folder.is_dir())
    names = [name for name in folders if (resources.files(__name__) / f"{name}.py").is_file()]
    return tuple(import_module(f"{__name__}.{name}").DOMAIN for name in names)
