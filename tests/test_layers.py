"""Imports point one way, with no cycle, and no domain knows another."""

import ast
import re
from graphlib import TopologicalSorter

import pytest
from support import CHECKOUT

from tieout.assets import domains

DOMAINS = [domain.name for domain in domains()]
LAYERS = [
    "tieout.engine.store",
    "tieout.engine.project",
    "tieout.engine.graph",
    "tieout.engine.work",
    "tieout.engine.runner",
    "tieout.ingest",
    "tieout.assets",
    "tieout.review",
]
"""Above the engine's own modules, and below the front doors."""


def modules():
    for folder in ("tieout", "assets", "ingest"):
        for file in (CHECKOUT / folder).rglob("*.py"):
            parts = file.resolve().relative_to(CHECKOUT.resolve()).with_suffix("").parts
            yield ".".join(parts if parts[0] == "tieout" else ("tieout", *parts)).removesuffix(".__init__"), file


FILES = dict(modules())


def imported_by(module):
    """Those inside functions, and those only for types, too."""
    found = set()
    for node in ast.walk(ast.parse(FILES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            found |= {name if name in FILES else node.module for name in names}
        elif isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
    return found


IMPORTS = {module: imported_by(module) & FILES.keys() for module in FILES}


def is_in(module, package):
    return f"{module}.".startswith(f"{package}.")


def height(module):
    outside = -1 if is_in(module, "tieout.engine") else len(LAYERS)
    return next((at for at, layer in enumerate(LAYERS) if is_in(module, layer)), outside)


def test_a_layer_imports_only_those_below_it():
    assert [(one, other) for one in IMPORTS for other in IMPORTS[one] if height(other) > height(one)] == []


def test_no_import_leads_back_to_its_module():
    assert set(TopologicalSorter(IMPORTS).static_order()) == set(FILES)


def test_only_the_command_line_imports_click():
    assert [module for module in FILES if "click" in imported_by(module) and not is_in(module, "tieout.cli")] == []


@pytest.mark.parametrize("domain", DOMAINS)
def test_below_the_front_doors_only_its_three_places_know_a_domain(domain):
    def is_own(module):
        return is_in(module, f"tieout.ingest.{domain}") or module == f"tieout.assets.{domain}"

    users = [one for one in IMPORTS if height(one) < len(LAYERS) and any(map(is_own, IMPORTS[one]))]
    assert [module for module in users if not is_own(module)] == []
    others = [file for file in CHECKOUT.glob("sql/**/*.sql") if CHECKOUT / "sql" / domain not in file.parents]
    assert [file for file in others if re.search(rf"(from|join) {domain}\.", file.read_text(encoding="utf-8"))] == []
