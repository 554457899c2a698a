"""What the commands share: the project option, exit codes, progress and tables."""

import io
import logging
import os
import re
import shlex
import socket
import sys
import textwrap
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from numbers import Number
from pathlib import Path
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

import click
from rich.cells import cell_len

from tieout.engine.errors import TieoutError
from tieout.engine.memory import naming_shortage
from tieout.engine.progress import listening

if TYPE_CHECKING:
    from tieout.assets.runner import Runner
    from tieout.engine.project.project import Project

COMMANDS = (
    "init",
    "run",
    "check",
    "verify",
    "serve",
    "review",
    "explain",
    "report",
    "diff",
    "sql",
    "ui",
    "claims",
    "mcp",
)
"""Each is a function of its name, in the module of its name."""
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_QUIET_SECONDS = 10
LOOPBACK = "127.0.0.1"

project_option = click.option(
    "--project", "folder", default=".", envvar="TIEOUT_PROJECT", metavar="DIR", help="The project's folder."
)


class Commands(click.Group):
    """Exits 2 whenever a command could not run, so that 1 always means a finding."""

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        """Only the one that runs is imported, so that it starts quickly."""
        return getattr(import_module(f"tieout.cli.{name}"), name) if name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Each with the first line of its module."""
        sources = {name: Path(__file__).with_name(f"{name}.py").read_text(encoding="utf-8") for name in COMMANDS}
        with formatter.section("Commands"):
            formatter.write_dl([(name, source.partition("\n")[0].strip('"')) for name, source in sources.items()])

    def invoke(self, ctx: click.Context) -> Any:
        """Run the command. A character that the output's encoding lacks is spelled out."""
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            with naming_shortage("running the command"):
                return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except KeyboardInterrupt:
            click.echo("Interrupted. The last published warehouse stands, and the ledger is intact.", err=True)
            ctx.exit(130)
        except TieoutError as error:
            click.echo(f"Error: {plain(error)}", err=True)
        except OSError as error:
            click.echo(f"Error: {plain(error.filename or 'A file')}: {error.strerror or error}.", err=True)
        except Exception:
            traceback.print_exc()
        ctx.exit(2)


def text(argument: str) -> str:
    """The type of an argument that goes into SQL. click reports the `ValueError` for bytes that are no text."""
    return argument.encode().decode()


def id_part(argument: str) -> str:
    """The type of an argument that is part of a subject's id, in which accents are composed."""
    return normalize("NFC", text(argument))


def open_project(folder: str) -> "Project":
    """The project, with every installed domain."""
    from tieout.assets import domains
    from tieout.engine.project.project import Project

    return Project.open(folder, domains())


def open_runner(folder: str, allow_missing_inputs: bool = False) -> "Runner":
    """What starts this command's Dagster runs."""
    from tieout.assets.runner import Runner

    context = click.get_current_context()
    command = "tieout" + context.command_path.removeprefix(context.find_root().command_path)
    return Runner(open_project(folder), command, allow_missing_inputs)


def listen(port: int) -> socket.socket:
    """On loopback."""
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise TieoutError(f"Port {port} cannot be used ({cause}). Choose another with --port.") from None


def command_for(project: "Project", command: str, rest: str = "") -> str:
    """A command line that works from where the person is."""
    place = "" if project.root == Path.cwd().resolve() else f"--project {shlex.quote(str(project.root))}"
    return " ".join(filter(None, ["tieout", command, place, rest]))


def plain(text: object) -> str:
    """Text from a document, with the characters that a terminal would obey spelled out."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], str(text))


def say(text: str = "", indent: int = 0) -> None:
    """Print a paragraph, wrapped for reading."""
    wrapper = textwrap.TextWrapper(110, " " * indent, " " * indent, break_long_words=False, break_on_hyphens=False)
    click.echo(wrapper.fill(plain(text)))


def table(header: Sequence[str], records: Sequence[Sequence[object]]) -> str:
    """Columns lined up, with numbers on the right. Nothing is cut."""
    body = [["" if value is None else plain(value).replace("\n", "\\n") for value in record] for record in records]
    names = [plain(name) for name in header]
    widths = [max(cell_len(line[at]) for line in [names, *body]) for at in range(len(names))]
    right = [any(isinstance(record[at], Number) for record in records) for at in range(len(names))]

    def padded(at: int, text: str) -> str:
        gap = " " * (widths[at] - cell_len(text))
        return gap + text if right[at] else text + gap

    lines = [names, ["-" * width for width in widths], *body]
    return "\n".join("  ".join(padded(at, text) for at, text in enumerate(line)).rstrip() for line in lines)


@contextmanager
def showing_progress() -> Iterator[None]:
    """On standard error: a spinner in a terminal, and a line every few seconds in a log."""
    from rich.console import Console
    from rich.text import Text

    console = Console(stderr=True, highlight=False, soft_wrap=True)
    said: set[str] = set()
    last = time.monotonic()

    def show(level: int, message: str) -> None:
        nonlocal last
        if level > logging.DEBUG:
            if message not in said:
                said.add(message)
                console.print(Text(("Warning: " if level >= logging.WARNING else "") + plain(message)))
        elif sys.stderr.isatty():
            status.update(Text(plain(message)))
        elif time.monotonic() - last > _QUIET_SECONDS:
            last = time.monotonic()
            console.print(Text(plain(message)))

    with console.status("Starting") as status, listening(show):
        yield
