"""The version of the code that did a piece of work: a hash of its source and of what that imports."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from importlib import metadata, resources, util
from pathlib import Path
from typing import Any

from tieout.engine.files import digest, file_digest

_IMPORT = re.compile(r"^\s*from (tieout[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_SEEDS = re.compile(r'read_seed\("(\w+)", "(\w+)"\)')
_DATA = (".csv", ".toml", ".txt", ".md")


def code_version(function: Callable[..., Any], libraries: Iterable[str] = ()) -> str:
    """Changes with the function's module, the tieout modules that it imports, their data files and the libraries."""
    module = getattr(function, "func", function).__module__
    return digest(module_version(module), *map(library_version, libraries))


@cache
def module_version(name: str) -> str:
    """A hash of a module and of all that it takes from tieout: modules, data files beside them, and seeds."""
    sources: set[Path] = set()
    waiting = [_source(name)]
    while waiting:
        if (source := waiting.pop()) and source not in sources:
            sources.add(source)
            waiting += _imports(source)
    data = {file for source in sources for file in source.parent.iterdir() if file.suffix in _DATA}
    seeds = {found for source in sources for found in _SEEDS.findall(source.read_text(encoding="utf-8"))}
    data |= {Path(str(resources.files("tieout.sql")), domain, "seeds", f"{name}.csv") for domain, name in seeds}
    return digest(*sorted(map(file_digest, sources | data)))


@cache
def library_version(name: str) -> str:
    """The installed version, or `absent`."""
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return "absent"


@cache
def _imports(source: Path) -> list[Path | None]:
    found = []
    for module, names in _IMPORT.findall(source.read_text(encoding="utf-8")):
        found.append(path := _source(module))
        if path and path.name == "__init__.py":
            found += [_source(f"{module}.{name}") for name in re.findall(r"\w+", names)]
    return found


def _source(module: str) -> Path | None:
    try:
        spec = util.find_spec(module)
    except (ImportError, ValueError):
        return None
    return Path(spec.origin) if spec and spec.origin and spec.origin.endswith(".py") else None
