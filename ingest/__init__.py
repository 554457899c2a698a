"""Files to rows: one package per domain, and the readers that they share."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tieout.engine.domain import Domain


def domains() -> "tuple[Domain, ...]":
    """The `DOMAIN` of each folder here that has a `domain.py`."""
    folders = sorted(path.parent.name for path in Path(__file__).parent.glob("*/domain.py"))
    return tuple(import_module(f"{__name__}.{folder}.domain").DOMAIN for folder in folders)
