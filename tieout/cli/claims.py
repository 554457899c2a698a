"""Check claims against a seismic survey's metadata."""

import asyncio
import json
import sys
from collections.abc import Iterator, Sequence
from typing import Any

import click

from tieout.cli.terminal import plain, project_option, table
from tieout.engine.errors import InputError, TieoutError
from tieout.engine.files import decode
from tieout.ingest.seismic.limits import MOST_CHARACTERS, MOST_LEVELS, require_short
from tieout.seismic import validate_vds_metadata


@click.command()
@project_option
@click.option("--type", "validation_type", default="all", help="segy_header, crs, dimensions, import_info or discover.")
@click.option("--format", "style", type=click.Choice(["table", "json"]), default="table", show_default=True)
@click.argument("survey")
@click.argument("given", metavar="[CLAIMS]...", nargs=-1)
def claims(folder: str, validation_type: str, style: str, survey: str, given: tuple[str, ...]) -> None:
    """Check claims against a seismic survey's metadata.

    Each of CLAIMS is KEY=VALUE, a JSON object, or - to read one from standard input. With none, it prints what the
    file states. Exits 1 if a claim fails, and 2 if it could not run.
    """

    if given and validation_type == "discover":
        raise TieoutError("--type discover checks no claims. Leave out one or the other.")
    claimed = _unique(list(_pairs(given)))
    if given and not claimed:
        raise TieoutError("There is no claim to check. To see what the file states, give none.")
    answer = asyncio.run(
        validate_vds_metadata(survey, claimed, validation_type if given else "discover", project=folder)
    )
    if style == "json":
        click.echo(json.dumps(answer, indent=2))
    if "error" in answer:
        raise TieoutError(answer["error"])
    if style == "table":
        _print_table(answer)
    if answer["fail_count"]:
        raise SystemExit(1)


def _pairs(given: Sequence[str]) -> Iterator[tuple[str, Any]]:
    for text in given:
        if text == "-" or text.lstrip().startswith("{"):
            try:
                claimed = json.loads(_standard_input() if text == "-" else text, object_pairs_hook=_unique)
            except InputError as error:
                raise TieoutError(f"The claims cannot be read: {error}.") from None
            except RecursionError:
                raise TieoutError(f"The claims are nested more than {MOST_LEVELS} levels deep.") from None
            except ValueError as error:
                raise TieoutError(f"The claims are not valid JSON: {error}.") from None
            if not isinstance(claimed, dict):
                raise TieoutError("The claims must be a JSON object of keys and values.")
            yield from claimed.items()
            continue
        key, equals, value = text.partition("=")
        if not key or not equals:
            raise TieoutError(f"{text!r} is not a claim. Write KEY=VALUE, such as sample_interval='4 ms'.")
        yield key, _value(value)


def _standard_input() -> str:
    most_bytes = 4 * MOST_CHARACTERS + 4  # in UTF-32, with its mark
    data = sys.stdin.buffer.read(most_bytes + 1)
    text = decode(data) if len(data) <= most_bytes else None
    require_short(len(data if text is None else text))
    return text or ""


def _value(text: str) -> Any:
    """JSON where it is that. A decimal stays text, because 4.0 claims more than 4."""
    try:
        value = json.loads(text, object_pairs_hook=_unique)
    except (ValueError, RecursionError):
        return text
    return text if isinstance(value, float) else value


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    claimed: dict[str, Any] = {}
    for key, value in pairs:
        if key in claimed:
            raise TieoutError(f"{key} is claimed twice. Give its values as one list, or check them one at a time.")
        claimed[key] = value
    return claimed


def _print_table(answer: dict[str, Any]) -> None:
    if "facts" in answer:
        names, records, counts = ["attribute", "label", "value", "unit", "evidence"], answer["facts"], ""
    else:
        names, records = ["status", "claim_key", "claimed_value", "actual_value", "message"], answer["results"]
        counts = ": {overall_status}, {pass_count} pass, {fail_count} fail, {not_found_count} not found".format(
            **answer
        )
    click.echo(table(names, [[_shown(record.get(name)) for name in names] for record in records]))
    click.echo(plain(f"\n{answer['file']}{counts}"))


def _shown(value: Any) -> str | None:
    return value if value is None or isinstance(value, str) else json.dumps(value, ensure_ascii=False)
