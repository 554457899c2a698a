"""Imports point one way, and no domain knows another."""

import ast
import re

import pytest
from support import CHECKOUT

LAYERS = ["engine", "ingest", "assets", "tieout"]
DOMAINS = sorted(path.parent.name for path in CHECKOUT.glob("ingest/*/domain.py"))


def imports(folder):
    for file in (CHECKOUT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield from ((file, f"{node.module}.{alias.name}".split(".")) for alias in node.names)
            elif isinstance(node, ast.Import):
                yield from ((file, alias.name.split(".")) for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_a_layer_imports_only_those_below_it(layer):
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    assert [
        (file, name) for file, name in imports(layer) if name[0] == "tieout" and name[1:2] not in [[a] for a in allowed]
    ] == []


@pytest.mark.parametrize("domain", DOMAINS)
def test_nothing_but_the_front_doors_knows_a_domain(domain):
    own = CHECKOUT / "ingest" / domain
    users = {file for layer in LAYERS[:-1] for file, name in imports(layer) if name[:3] == ["tieout", "ingest", domain]}
    assert [file for file in users if own not in file.parents] == []
    folders = [folder for folder in (*DOMAINS, "qc", "macros") if folder != domain]
    others = [file for folder in folders for file in CHECKOUT.glob(f"sql/{folder}/**/*.sql")]
    assert [file for file in others if re.search(rf"(from|join) {domain}\.", file.read_text(encoding="utf-8"))] == []
