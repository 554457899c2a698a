"""Writes reference.md from the SQL: the views that views.md lists, and every check. Run it with `make docs`."""

import re
import tempfile
from itertools import groupby
from pathlib import Path

from tieout.assets import domains
from tieout.engine.graph.sql_files import SqlFile, find_sql
from tieout.engine.project.project import Project
from tieout.engine.runner.build import build

DOCS = Path(__file__).parent

_INTRODUCTION = """# Reference

`make docs` writes this page from the SQL. To change it, edit a file's leading comment or its columns.

It has every column of each public view. Only those listed in [Views](views.md) keep their names in later releases.
A check's `error` flags its subject unless it is explained, and a `warn` never does.
"""


def reference(project: Project) -> str:
    """The page, for a project that has been built with every domain."""
    files = find_sql([domain.name for domain in project.domains], project.root / "no custom SQL")
    by_table = {file.table: file for file in files if file.kind == "model"}
    lines = [_INTRODUCTION, "## Views\n"]
    for view in _public_views():
        lines += _view(project, by_table[view])
    lines.append("## Checks\n")
    checks = sorted((file for file in files if file.kind == "check"), key=lambda file: (file.domain, file.path.stem))
    for domain, group in groupby(checks, key=lambda file: file.domain):
        lines += [f"### Checks in `{domain}`\n", "| Check | Severity | Finds |", "|---|---|---|"]
        lines += [f"| `{file.path.stem}` | {file.header['severity']} | {_cell(file.description)} |" for file in group]
        lines.append("")
    return "\n".join(lines)


def _public_views() -> list[str]:
    first_cells = re.findall(r"^\|([^|]*)\|", (DOCS / "views.md").read_text(encoding="utf-8"), re.MULTILINE)
    return re.findall(r"`(\w+\.\w+)`", " ".join(first_cells))


def _view(project: Project, file: SqlFile) -> list[str]:
    columns = [
        f"| `{column['column_name']}` | `{column['column_type'].lower()}` |"
        for column in project.query(f"describe {file.table}")
    ]
    return [f"### `{file.table}`\n", f"{file.description}\n", "| Column | Type |", "|---|---|", *columns, ""]


def _cell(text: str) -> str:
    return text.replace("|", "\\|")


def main() -> None:
    """Build an empty project, which has every view."""
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "data").mkdir()
        project = Project.open(folder, domains())
        build(project)
        (DOCS / "reference.md").write_text(reference(project), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
