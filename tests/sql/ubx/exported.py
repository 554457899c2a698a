"""The UBX exports as their users take them: checked against the schemas, and turned into a module by the example."""

import json
import runpy
import subprocess
import sys
from types import SimpleNamespace

import jsonschema_rs
from support import CHECKOUT

SCHEMAS = {path.name: json.loads(path.read_text("utf-8")) for path in (CHECKOUT / "docs/schemas/ubx").glob("*.json")}


def folder(project):
    return project.root / "warehouse/exports/ubx"


def export(project, name):
    return json.loads((folder(project) / f"{name}.json").read_text("utf-8"))


def schema_errors(name, content):
    registry = jsonschema_rs.Registry([(f"json-schema:///{file}", schema) for file, schema in SCHEMAS.items()])
    validator = jsonschema_rs.validator_for(SCHEMAS[name], registry=registry, validate_formats=True, offline=True)
    return [f"{error.instance_path}: {error.message[:200]}" for error in validator.iter_errors(content)]


def validate_exports(project):
    """Gives the names of the schemas that were used. A file with no schema of its name is one message."""
    used = set()
    for path in folder(project).glob("*.json"):
        name = f"{path.stem}.schema.json" if f"{path.stem}.schema.json" in SCHEMAS else "message.schema.json"
        assert schema_errors(name, export(project, path.stem)) == [], path.name
        used.add(name)
    return used


def generated_codec(project):
    command = [sys.executable, "-I", CHECKOUT / "examples/ubx_codec/generate.py", folder(project)]
    module = project.write("ubx_codec.py", subprocess.run(command, capture_output=True, check=True).stdout)
    return SimpleNamespace(**runpy.run_path(str(module)))
