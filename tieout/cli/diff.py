"""Compare the published results with the previous run's."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from tieout.cli.terminal import plain, project_option, say, table
from tieout.diff import compare_extractor, compare_fields, compare_warehouses, find_database
from tieout.engine.errors import TieoutError
from tieout.engine.project.location import find_warehouse

Rows = Sequence[dict[str, Any]]

_CHANGES = ("new", "changed", "lost")
_OUTCOMES = ("agrees", "differs", "failed", "missing")
_SUBJECTS_SHOWN, _LINES_SHOWN = 30, 8


@click.command()
@project_option
@click.option("--against", type=Path, metavar="PATH", help="Another project, warehouse folder or warehouse file.")
@click.option("--extractor", metavar="NAME", help="Compare this extractor's readings with those in use.")
@click.option("--format", "style", type=click.Choice(["text", "json"]), default="text", show_default=True)
@click.option("--fail-on", type=click.Choice(["regression", "change"]), help="Exit 1 if there is one.")
def diff(folder: str, against: Path | None, extractor: str | None, style: str, fail_on: str | None) -> None:
    """Compare the published results with the previous run's.

    A regression is a status that fell, or a trusted value that changed or was lost.
    """
    if against and extractor is not None:
        raise TieoutError("Give --against or --extractor, not both.")
    warehouse = find_warehouse(folder)
    warehouse.require_published()
    result: dict[str, Any]
    if extractor is not None:
        subjects = compare_extractor(warehouse.database, extractor)
        changes = [row for row in subjects if row["outcome"] != "agrees"]
        result = {"extractor": extractor, "counts": _count(subjects, "outcome", _OUTCOMES), "subjects": subjects}
        result |= {"fields": fields} if (fields := compare_fields(warehouse.database, extractor)) else {}
    else:
        if not against and not warehouse.previous.is_file():
            raise TieoutError("Only one run has published here, so there is no previous one. Use --against PATH.")
        before = find_database(against) if against else warehouse.previous
        changes = compare_warehouses(before, warehouse.database)
        counts = {
            f"{kind}s": _count([row for row in changes if row["kind"] == kind], "change", _CHANGES)
            for kind in ("subject", "value")
        }
        result = {"against": str(before), "counts": counts, "changes": changes}
    regressions = sum(row["is_regression"] for row in changes)
    if style == "json":
        click.echo(json.dumps({"regressions": regressions, **result}, indent=2))
    else:
        (_print_changes if extractor is None else _print_extractor)(result)
        say(f"{regressions} regression{'' if regressions == 1 else 's'}." if changes else "No differences.")
    if (fail_on == "change" and changes) or (fail_on == "regression" and regressions):
        raise SystemExit(1)


def _count(records: Rows, column: str, names: Sequence[str]) -> dict[str, int]:
    counts = Counter(row[column] for row in records)
    return {name: counts[name] for name in names}


def _print_changes(result: dict[str, Any]) -> None:
    say(f"Compared with {result['against']}.")
    if not result["changes"]:
        return
    click.echo("\n" + table(["", *_CHANGES], [[kind, *counts.values()] for kind, counts in result["counts"].items()]))
    groups: dict[str, list[str]] = {}
    for row in result["changes"]:
        before, after = (
            " ".join(filter(None, [row[side], f"({row[f'status_{side}']})"])) if row[f"status_{side}"] else None
            for side in ("before", "after")
        )
        shown = " -> ".join(filter(None, [before, after]))
        mark = "REGRESSION " if row["is_regression"] else ""
        groups.setdefault(row["subject"], []).append(f"{mark}{row['change']} {row['item'] or 'subject'}: {shown}")
    _print_groups(groups)


def _print_extractor(result: dict[str, Any]) -> None:
    say(f"The readings of {result['extractor']}, against those in use.")
    click.echo("\n" + table(_OUTCOMES, [list(result["counts"].values())]))
    if in_use := sum(row["is_in_use"] for row in result["subjects"]):
        say(f"{in_use} of those that agree are themselves the reading in use.")
    if fields := result.get("fields"):
        lines = [
            [
                *(row[name] for name in ("collection", "field")),
                f"{row['correct']:,} of {row['known']:,}",
                row["best_other"] and f"{row['other_correct']:,} of {row['other_known']:,} ({row['best_other']})",
            ]
            for row in fields[:_SUBJECTS_SHOWN]
        ]
        click.echo("\n" + table(["collection", "field", "correct", "best other extractor"], lines))
    _print_groups(
        {
            f"{row['subject']} ({row['status']})": [f"failed: {row['failure']}"]
            if row["failure"]
            else [
                f"{value['item']}: {value['in_use'] or 'nothing'} in use, {value['extractor'] or 'nothing'} read"
                for value in row["differences"]
            ]
            for row in result["subjects"]
            if row["outcome"] in ("differs", "failed")
        }
    )


def _print_groups(groups: dict[str, list[str]]) -> None:
    for heading, lines in list(groups.items())[:_SUBJECTS_SHOWN]:
        more = [f"and {len(lines) - _LINES_SHOWN} more"] if len(lines) > _LINES_SHOWN else []
        shown = [heading, *(f"  {line}" for line in lines[:_LINES_SHOWN] + more)]
        click.echo("\n" + "\n".join(plain(line).replace("\n", "\\n") for line in shown))
    if len(groups) > _SUBJECTS_SHOWN:
        click.echo(f"\nAnd {len(groups) - _SUBJECTS_SHOWN} more subjects. --format json lists everything.")
    click.echo()
