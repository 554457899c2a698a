"""A throw-away project that tests fill, build and query."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from tieout.assets import domains
from tieout.engine.project.project import Project
from tieout.engine.runner.build import Build
from tieout.engine.runner.repair import RepairRun, attempt, run_loop

CHECKOUT = Path(__file__).parent.parent


class Scratch:
    def __init__(self, root, only=None):
        self.root = root
        self.domains = only or domains()
        (root / "data").mkdir(parents=True, exist_ok=True)

    def open(self):
        return Project.open(self.root, self.domains)

    def write(self, relative, content):
        path = self.root / relative
        path.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, str | bytes):
            content = json.dumps(content)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def check(self, **options):
        """The steps of a build, without the second that it takes Dagster to record them."""
        with Build(self.open(), **options) as build:
            build.publish()
        return build.built

    def run(self, repair_run=None, **options):
        project = self.open()

        def repair(repair_run, step):
            return attempt(project, repair_run, step.cycle, step.tasks)

        return run_loop(project, repair_run or RepairRun(**options), self.check, repair)

    def query(self, sql, *parameters):
        return self.open().query(sql, parameters)

    def column(self, sql, *parameters):
        return [next(iter(row.values())) for row in self.query(sql, *parameters)]


def make_project(folder, domain=None):
    """Naming the one domain that a test needs saves building the others' empty tables."""
    return Scratch(folder, [found for found in domains() if found.name == domain])


def tieout(project, command, *arguments, **options):
    """The installed command, in a process of its own."""
    argv = [sys.executable, "-m", "tieout", command, "--project", str(project.root), *map(str, arguments)]
    return subprocess.run(argv, capture_output=True, text=True, encoding="utf-8", cwd=project.root.parent, **options)


def copy_sample(project, domain):
    shutil.copytree(CHECKOUT / "data" / domain, project.root / "data" / domain)
    return project


def snapshot(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def save_texts(project, change):
    """Save each text file under data/ again, the ledger too."""
    for path in (project.root / "data").rglob("*"):
        if path.suffix in (".md", ".json", ".jsonl"):
            path.write_bytes(change(path.read_bytes()))
