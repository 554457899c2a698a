"""Writes reference.md from the SQL: the views that views.md lists, and every check. Run it with `make docs`."""

import re
from itertools import groupby
from pathlib import Path

import duckdb

from tieout.assets import domains
from tieout.engine.graph.sql_files import SqlFile, find_sql, no_rows

DOCS = Path(__file__).parent

_INTRODUCTION = """# Reference

`make docs` writes this page from the SQL. To change it, edit a file's leading comment or its columns.

It has every column of each public view. Only those listed in [Views](views.md) keep their names in later releases.
A check's `error` flags its subject unless it is explained, and a `warn` never does.
"""


def reference() -> str:
    """The page."""
    files = find_sql([domain.name for domain in domains()], DOCS / "no custom SQL")
    by_table = {file.table: file for file in files if file.kind == "model"}
    lines = [_INTRODUCTION, "## Views\n"]
    for view in _public_views():
        lines += _view(by_table[view])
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


def _view(file: SqlFile) -> list[str]:
    described = duckdb.execute(f"describe {no_rows(file.header['columns'])}").fetchall()
    columns = [f"| `{name}` | `{kind.lower()}` |" for name, kind, *_ in described]
    return [f"### `{file.table}`\n", f"{file.description}\n", "| Column | Type |", "|---|---|", *columns, ""]


def _cell(text: str) -> str:
    return text.replace("|", "\\|")


if __name__ == "__main__":
    (DOCS / "reference.md").write_text(reference(), encoding="utf-8", newline="\n")
