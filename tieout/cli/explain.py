"""Tell one subject's story."""

import json
import shlex
from collections.abc import Callable, Sequence
from typing import Any

import click

from tieout.cli.terminal import command_for, open_project, plain, project_option, say, table
from tieout.review import explain as stories

Rows = Sequence[dict[str, Any]]


@click.command()
@project_option
@click.option("--format", "style", type=click.Choice(["text", "json"]), default="text", show_default=True)
@click.argument("subject")
def explain(folder: str, style: str, subject: str) -> None:
    """Tell one subject's story: its findings, evidence, readings, attempts and decisions.

    Part of the SUBJECT's id is enough. It reads the published warehouse, and builds nothing.
    """
    project = open_project(folder)
    story = stories.explain(project, subject)
    steps = stories.next_steps(story)
    commands = {command_for(project, step.command, shlex.join(step.arguments)): step.effect for step in steps}
    if style == "json":
        click.echo(json.dumps(story | {"next": list(commands), "next_effects": list(commands.values())}, indent=2))
        return
    say(story["subject"])
    say(f"{story['status']}{', and confirmed by a person' if story['is_confirmed'] else ''}: {story['reason']}", 2)
    for name in sorted((name for name, part in story.items() if part and isinstance(part, list)), key=_position):
        say()
        say(name.capitalize())
        _PRINTERS.get(name, _print_table)(story[name])
    say()
    say("Next" + (", one of" if len(commands) > 1 else "") if commands else "Nothing is waiting on it.")
    for command, effect in commands.items():
        click.echo(f"  {plain(command)}")
        say(effect, 6)


def _position(name: str) -> int:
    """A domain's own parts follow the findings."""
    order = ["sources", "findings", "", "values", "readings", "attempts", "decisions", "triage"]
    return order.index(name if name in order else "")


def _place(path: str | None, unit: str, numbers: Sequence[int | None]) -> str:
    known = [str(number) for number in numbers if number is not None]
    where = f"{unit}{'s' if len(known) > 1 else ''} {', '.join(known)}" if known else None
    return ", ".join(filter(None, [path, where]))


def _print_sources(sources: Rows) -> None:
    for source in sources:
        say(_place(source["path"], "page", source["pages"] or []), 2)


def _print_findings(findings: Rows) -> None:
    for finding in findings:
        say(f"{finding['severity']}: {finding['message']} ({finding['check_name']})", 2)
        details = {
            "expected": finding["expected"],
            "found": finding["found"],
            "in": _place(finding["path"], "line", [finding["line"]]),
            "source": _place(finding["source_path"], "page", [finding["page"]]),
            "explained": finding["explanation"],
            "confirmed": finding["is_confirmed"] and "by a person",
        }
        for name, value in details.items():
            if value:
                say(f"{name + ':':<11}{value}", 6)


def _print_readings(readings: Rows) -> None:
    for number, reading in enumerate(readings, 1):
        maker = "As delivered" if reading["origin"] == "delivered" else f"By {reading['extractor']}"
        say(f"{number}. {maker}" + (f", in {reading['path']}" if reading["path"] else ""), 2)
        say(f"{'In use' if reading['is_in_use'] else 'Not in use'}, {reading['grade']}. {reading['why']}", 6)
        if reading["error"]:
            say(reading["error"], 6)


def _print_triage(triage: Rows) -> None:
    for row in triage:
        say(f"{row['diagnosis'].replace('_', ' ')}: {row['details']}", 2)


def _print_table(records: Rows) -> None:
    """Empty columns are left out, and a row's `note` goes under it."""
    names = [name for name in records[0] if name != "note" and any(row[name] is not None for row in records)]
    header, rule, *lines = table(names, [[_cell(row[name]) for name in names] for row in records]).split("\n")
    click.echo(f"  {header}\n  {rule}")
    for line, row in zip(lines, records, strict=True):
        click.echo(f"  {line}")
        if row.get("note"):
            say(row["note"], 6)


def _cell(value: Any) -> Any:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(map(str, value)) if isinstance(value, list) else value


_PRINTERS: dict[str, Callable[[Rows], None]] = {
    "sources": _print_sources,
    "findings": _print_findings,
    "readings": _print_readings,
    "triage": _print_triage,
}
