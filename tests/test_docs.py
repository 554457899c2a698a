"""The docs' examples, run against the sample. Each page starts from a copy of it as `tieout run` leaves it."""

import ast
import asyncio
import inspect
import os
import re
import runpy
import shlex
import shutil
import tempfile
import textwrap
import tomllib
from pathlib import Path
from urllib.parse import unquote

import click
import pytest
from click.testing import CliRunner
from support import CHECKOUT, Scratch

import tieout
from tieout.cli import main

PAGES = [CHECKOUT / "README.md", CHECKOUT / "CHANGELOG.md", *sorted(CHECKOUT.glob("docs/*.md"))]
FENCE = re.compile(r"^( *)```(\w*)[^\n]*\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
OWN_FILE = re.compile(r"(?:--|#) *((?:custom|prompts)/[\w/]+\.\w+)")
SAVE_AS = re.compile(r"`(custom/[\w/]+\.sql)`:\n\n```sql\n")
# They serve, or need a model, a person or a browser.
ONLY_PARSED = {"ui", "mcp", "serve", "--reextract", "--step", "--open"}


def blocks(page, *languages):
    """A file that the sentence before a block names becomes the comment on its first line."""
    found = FENCE.findall(SAVE_AS.sub(r"\n```sql\n-- \1\n", page.read_text(encoding="utf-8")))
    return [(language, textwrap.dedent(text)) for _, language, text in found if language in languages]


def prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def pages_with(*languages):
    pages = [page for page in PAGES if not languages or blocks(page, *languages)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    root = tmp_path_factory.mktemp("docs") / "sample"
    shutil.copytree(CHECKOUT / "data", root / "data", ignore=shutil.ignore_patterns("ledger", "make"))
    project = Scratch(root)
    project.run()
    return project


def parse(arguments):
    command, context = main, None
    while isinstance(command, click.Group) and arguments and not arguments[0].startswith("-"):
        context = click.Context(command, context)
        _, command, arguments = command.resolve_command(context, arguments)
    command.make_context(command.name, list(arguments), context)


def run_line(line):
    """It must exit 0, unless its comment says "exits N". `check` may exit 1, since the sample has findings."""
    lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    words = list(lexer)
    words = words[: next((at for at, word in enumerate(words) if word in ("|", ">", ">>", "||")), None)]
    if "&&" in words:
        run_line(shlex.join(words[: words.index("&&")]))
        run_line(shlex.join(words[words.index("&&") + 1 :]))
    elif words[:1] == ["cd"]:
        os.chdir(words[1])
    elif words[:1] == ["tieout"] and ONLY_PARSED & set(words):
        parse(words[1:])
    elif words[:1] == ["tieout"]:
        if words[1:3] == ["init", "--sample"]:  # it wants an empty folder
            os.chdir(tempfile.mkdtemp(dir=Path.cwd().parent))
        result = CliRunner().invoke(main, words[1:], catch_exceptions=False)
        stated = re.search(r"#.*\bexits (\d)", line, re.IGNORECASE)
        allowed = {int(stated[1])} if stated else {0, 1} if words[1] == "check" else {0}
        assert result.exit_code in allowed, f"{line}\n{result.output}"


def run_sql(project, text):
    if own := OWN_FILE.match(text):
        project.write(own[1], text)
        assert project.check(), f"{own[1]} built nothing"
    else:
        result = CliRunner().invoke(main, ["sql", "-"], input=text)
        assert result.exit_code == 0, f"{text}\n{result.output}"
        assert project.query(text), f"{text}\ngives no row on the sample"


def run_python(text, names):
    outcome = eval(compile(text, "<docs>", "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names)
    if inspect.iscoroutine(outcome):
        asyncio.run(outcome)


@pytest.mark.slow
@pages_with("sh", "sql", "python")
def test_the_examples_run(page, sample, tmp_path, monkeypatch):
    project = Scratch(shutil.copytree(sample.root, tmp_path / "project"))
    monkeypatch.chdir(project.root)
    monkeypatch.setenv("TIEOUT_CACHE", str(sample.open().warehouse.cache))
    for name in ("TIEOUT_PROJECT", "GITHUB_STEP_SUMMARY"):
        monkeypatch.delenv(name, raising=False)
    names = {"tieout": tieout, "__name__": "example", "__file__": str(project.root / "example.py")}
    for language, text in blocks(page, "sh", "sql", "python"):
        if language == "sh":
            for line in text.replace("\\\n", " ").splitlines():
                run_line(line)
        elif language == "sql":
            if page.name != "domains.md":  # its blocks are the toy domain's files, which test_new_domain.py runs
                run_sql(project, text)
        else:
            run_python(text, names)


@pages_with("toml")
def test_the_settings_are_valid(page, tmp_path):
    """A block whose first line is a comment that names a file of prompts is only parsed."""
    project = Scratch(tmp_path)
    for _, text in blocks(page, "toml"):
        assert tomllib.loads(text)
        if not OWN_FILE.match(text):
            project.write("tieout.toml", text)
            project.open()


@pages_with()
def test_the_links_resolve(page):
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    broken = []
    for link in re.findall(r"(?:\]\(|\bsrc=\"|\bhref=\")(?!\w+:)([^)\s\"]+)", text):
        path, _, anchor = unquote(link).partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_reference_is_current():
    generated = runpy.run_path(str(CHECKOUT / "docs/make_reference.py"))["reference"]()
    assert generated == (CHECKOUT / "docs/reference.md").read_text(encoding="utf-8"), "Run `make docs`."
