"""Check one extraction against one document, with no project."""

import json
from collections import Counter
from dataclasses import asdict
from pathlib import Path

import click

from tieout.cli.terminal import say, table
from tieout.documents import verify as verify_document

_LONGEST = 40


@click.command()
@click.option("--schema", type=click.Path(path_type=Path), help="The extraction's JSON Schema.")
@click.option("--format", "style", type=click.Choice(["table", "json"]), default="table", show_default=True)
@click.argument("source", type=click.Path(path_type=Path))
@click.argument("extraction", type=click.Path(path_type=Path))
def verify(schema: Path | None, style: str, source: Path, extraction: Path) -> None:
    """Check one extraction against one document, with no project.

    SOURCE is a PDF or a picture, and EXTRACTION a JSON file. Exits 1 if a value is flagged, and 2 if it could not run.
    """
    result = verify_document(source, extraction, schema)
    if style == "json":
        click.echo(json.dumps(asdict(result), indent=2))
    else:
        lines = [
            [
                each.pointer,
                _short(json.dumps(each.value, ensure_ascii=False)),
                each.status,
                each.page,
                _short(each.label),
            ]
            for each in result.values
        ]
        click.echo(table(["pointer", "value", "status", "page", "label"], lines) + "\n")
        for value in result.flagged:
            say(value.reason)
        counts = ", ".join(
            f"{count:,} {name}" for name, count in Counter(v.status for v in result.values).most_common()
        )
        say(f"{source.name} is {result.status}: {counts or 'it has no values'}.")
    if result.flagged:
        raise SystemExit(1)


def _short(text: str | None) -> str | None:
    return text if not text or len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"
