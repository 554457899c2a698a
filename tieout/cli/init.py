"""Start a project around the inputs that are there."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

import click

from tieout.assets import domains
from tieout.cli.terminal import command_for, open_project, plain, project_option, say, table
from tieout.engine.errors import TieoutError
from tieout.engine.project.domain import Recognised
from tieout.engine.project.inputs import roots
from tieout.engine.project.location import SETTINGS_FILE, WAREHOUSE
from tieout.engine.project.project import Project
from tieout.layouts import find_inputs

_PACKAGE = Path(__file__).parent.parent
_PATHS_SHOWN = 3
_HEADER = """\
# tieout's settings. Paths start from this folder, and folders are searched recursively.
# Inputs that are not named here are looked for under data/, in a folder for each domain.
"""
_OTHER_WAREHOUSE = """
[paths]
# warehouse/ already holds other files.
warehouse = "tieout-warehouse"
"""
_FOOTER = """
# No document leaves this machine unless an LLM is named here.
# [[models]]
# provider = "anthropic"  # or "openai" or "gemini"
# model = "the provider's id for it"
"""


@click.command()
@project_option
@click.option("--sample", is_flag=True, help="Copy a made-up sample of every domain into data/.")
def init(folder: str, sample: bool) -> None:
    """Start a project, and point it at the inputs that are there.

    Nothing is moved or overwritten.
    """
    root = Path(os.path.expanduser(folder)).resolve()  # noqa: PTH111  Path.expanduser raises for a name such as ~draft
    if root.is_file():
        raise TieoutError(f"{root} is a file. Give --project a folder.")
    root.mkdir(parents=True, exist_ok=True)
    found = find_inputs(root, domains())
    if sample:
        _copy_sample(root, [domain.name for domain in domains()], has_inputs=bool(found))
        found = find_inputs(root, domains())
    if found:
        records = [
            [f"{name}.{item.setting}", item.file_count, _shortened(item.paths)]
            for name in found
            for item in found[name]
        ]
        click.echo(table(["setting", "files", "found in"], records) + "\n")
    settings = root / SETTINGS_FILE
    if os.path.lexists(settings):
        say(f"{SETTINGS_FILE} already exists, and is left as it is.")
    else:
        paths = _OTHER_WAREHOUSE if _holds_other_files(root / WAREHOUSE) else ""
        settings.write_text(_HEADER + paths + _tables(found) + _FOOTER, encoding="utf-8")
        say(f"Wrote {settings}.")
    project = open_project(folder)
    _ignore_warehouse(project)
    if not found:
        _say_where_inputs_go(project)
    click.echo("\nNext:")
    for command, purpose in (("run", "check, repair and publish"), ("review", "see what needs a person")):
        click.echo(plain(f"  {command_for(project, command)}  # {purpose}"))


def _copy_sample(root: Path, domains: Sequence[str], has_inputs: bool) -> None:
    source = _PACKAGE / "sample" if (_PACKAGE / "sample").is_dir() else _PACKAGE.parent / "data"  # in a checkout
    files = [file for domain in domains for file in sorted((source / domain).rglob("[!.]*")) if file.is_file()]
    if not files:
        raise TieoutError(f"This installation has no sample at {source}. Install tieout again.")
    targets = {file: root / "data" / file.relative_to(source) for file in files}
    missing = {file: target for file, target in targets.items() if not os.path.lexists(target)}
    if missing and has_inputs:
        raise TieoutError(f"{root} already has inputs. Keep the made-up sample apart from them, with --project DIR.")
    for file, target in missing.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target)
    say(f"Copied the sample to {root / 'data'}." if missing else "The sample is already here.")


def _shortened(paths: Sequence[str]) -> str:
    more = f" and {len(paths) - _PATHS_SHOWN} more" if len(paths) > _PATHS_SHOWN else ""
    return ", ".join(paths[:_PATHS_SHOWN]) + more


def _holds_other_files(folder: Path) -> bool:
    if not folder.is_dir():
        return os.path.lexists(folder)
    names = {path.name for path in folder.iterdir()}
    return bool(names - {"README.md", ".gitkeep"}) and not names & {".lock", "published.json", "dagster"}


def _tables(found: dict[str, list[Recognised]]) -> str:
    return "".join(f"\n[{domain}]\n" + "".join(f"{item.toml}\n" for item in items) for domain, items in found.items())


def _ignore_warehouse(project: Project) -> None:
    if project.root not in project.warehouse.folder.parents:
        return
    file, name = project.root / ".gitignore", project.relative(project.warehouse.folder)
    text = file.read_bytes() if file.exists() else b""
    if name.encode() not in (line.strip().removesuffix(b"/*").strip(b"/") for line in text.splitlines()):
        with file.open("ab") as opened:
            opened.write((b"\n" if text and not text.endswith(b"\n") else b"") + f"/{name}/\n".encode())
        say(f"Added {name}/ to .gitignore. Commit {project.relative(project.ledger)}/, which keeps your decisions.")


def _say_where_inputs_go(project: Project) -> None:
    say("No inputs were recognised. Put them in these places, or name their own in tieout.toml:")
    records = [
        [f"{domain.name}.{loader.setting}", ", ".join(map(project.relative, roots(project, domain, loader)))]
        for domain in project.domains
        for loader in {each.setting: each for each in domain.loaders}.values()
    ]
    click.echo("\n" + table(["setting", "looked for in"], records) + "\n")
    click.echo(plain(f"To try a made-up sample instead: {command_for(project, 'init', '--sample')}"))
