"""A user's folder: its settings, its domains and where its results are."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tieout.engine.files import KnownDigests
from tieout.engine.project.domain import Domain, Section
from tieout.engine.project.location import Folder, find_root
from tieout.engine.project.settings import Settings, load_settings
from tieout.engine.store.warehouse import Row, Warehouse, rows


@dataclass(frozen=True)
class Project:
    """Any folder with `data/` or `tieout.toml`."""

    root: Path
    settings: Settings
    domains: tuple[Domain, ...]
    digests: KnownDigests = field(default_factory=KnownDigests, compare=False, repr=False)
    """Of the input files. Each command or run opens the project anew, and so reads them all once."""

    @classmethod
    def open(cls, folder: Folder, domains: Sequence[Domain]) -> "Project":
        """Read and validate the folder's settings."""
        root = find_root(folder)
        return cls(root, load_settings(root, domains), tuple(domains))

    def path(self, setting: str) -> Path:
        """A path from the settings or from a `path` column, made absolute."""
        return self.root / os.path.expanduser(setting)  # noqa: PTH111  Path.expanduser raises for a name such as ~draft

    def relative(self, path: Path) -> str:
        """How a path is shown and stored: from the project's root where it is inside."""
        with suppress(ValueError):
            path = path.relative_to(self.root)
        return path.as_posix().encode("utf-8", "backslashreplace").decode()

    def section(self, name: str) -> Section:
        """One table of the settings."""
        section: Section = getattr(self.settings, name)
        return section

    @property
    def ledger(self) -> Path:
        """The ledger's folder."""
        return self.path(self.settings.paths.ledger)

    @property
    def warehouse(self) -> Warehouse:
        """The published results and the place where the next are built."""
        return Warehouse(self.path(self.settings.paths.warehouse))

    def query(self, sql: str, parameters: Sequence[Any] = ()) -> list[Row]:
        """Rows from the published warehouse."""
        with self.warehouse.read() as connection:
            return rows(connection, sql, parameters)
