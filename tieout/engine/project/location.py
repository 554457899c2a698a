"""Finds a project and its warehouse, with no import that `tieout sql` would have to wait for."""

import json
import os
import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tieout.engine.errors import InputError, TieoutError
from tieout.engine.files import decode
from tieout.engine.store.warehouse import Warehouse

SETTINGS_FILE = "tieout.toml"
WAREHOUSE = "warehouse"

Folder = str | os.PathLike[str]


def find_root(folder: Folder) -> Path:
    """The folder as an absolute path, if it is a project."""
    root = Path(os.path.expanduser(folder)).resolve()  # noqa: PTH111  Path.expanduser raises for a name such as ~draft
    if not (root / "data").is_dir() and not (root / SETTINGS_FILE).is_file():
        raise TieoutError(f"{root} is not a tieout project: it has no data/ and no {SETTINGS_FILE}. Use --project DIR.")
    return root


def read_toml(root: Path) -> dict[str, Any]:
    """The project's settings file, not yet validated. Empty where there is none."""
    path = root / SETTINGS_FILE
    try:
        return tomllib.loads(decode(path.read_bytes()))
    except FileNotFoundError:
        return {}
    except (OSError, InputError, tomllib.TOMLDecodeError, RecursionError) as error:
        raise TieoutError(f"{path} cannot be read: {error}") from None


def find_warehouse(folder: Folder) -> Warehouse:
    """Where the project publishes."""
    root = find_root(folder)
    paths = read_toml(root).get("paths")
    setting = paths.get("warehouse", WAREHOUSE) if isinstance(paths, dict) else WAREHOUSE
    return Warehouse(root / os.path.expanduser(str(setting)))  # noqa: PTH111


def toml_paths(root: Path, relative: Sequence[str]) -> str:
    """A TOML array of these paths."""
    paths = [str(root / path) if path.startswith("~") else path for path in relative]  # else a home folder
    if unspellable := [path for path in paths if re.search("[\x7f\ud800-\udfff]", path)]:
        raise TieoutError(f"The name {unspellable[0]} is not text that tieout.toml can hold. Rename it.")
    return json.dumps(paths, ensure_ascii=False, indent=4 if len(paths) > 3 else None)
