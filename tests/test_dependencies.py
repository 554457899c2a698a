"""An import that only another library brings along breaks when that library drops it."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from support import CHECKOUT


def normalised(name):
    return re.sub(r"[-_.]+", "-", re.match(r"[\w.-]+", name)[0]).lower()


def imported(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_every_library_that_the_package_imports_is_declared():
    settings = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))
    project, providers = settings["project"], packages_distributions()
    extras = [name for names in project["optional-dependencies"].values() for name in names]
    declared = {normalised(name) for name in [project["name"], *project["dependencies"], *extras]}
    folders = [CHECKOUT / folder for folder in settings["tool"]["setuptools"]["package-dir"].values()]
    undeclared = set()
    for file in (file for folder in folders for file in folder.rglob("*.py")):
        for top, *inner in (module.split(".") for module in imported(file)):
            # Several distributions share a namespace such as `google`, and each is named after its part of it.
            names = ["-".join([top, *inner[:1]])] if len(set(providers.get(top, []))) > 1 else providers.get(top, [])
            if top not in sys.stdlib_module_names and not declared & set(map(normalised, [top, *names])):
                undeclared.add((top, file.relative_to(CHECKOUT).as_posix()))
    assert undeclared == set()
