"""Advice for an LLM on the messages that are hard to read: the built-in hints and the project's own."""

import tomllib
from fnmatch import fnmatchcase

from tieout.engine.errors import InputError, TieoutError
from tieout.engine.project.project import Project
from tieout.ingest.llm import prompt_files
from tieout.ingest.text import read_text


def read_hints(project: Project) -> list[tuple[str, str]]:
    """Each name pattern with its hint, the built-in ones first."""
    hints = []
    for path in reversed(prompt_files(project, "ubx", "hints.toml")):
        try:
            entries = tomllib.loads(read_text(path))
        except (tomllib.TOMLDecodeError, InputError) as error:
            raise TieoutError(f"{path}: {error}") from None
        for pattern, hint in entries.items():
            if not isinstance(hint, str):
                raise TieoutError(f'{path}: the hint for {pattern} is not text. Write {pattern} = "the hint".')
            hints.append((_key(pattern), hint.strip()))
    return hints


def hints_for(message: str, hints: list[tuple[str, str]]) -> str:
    """A hint also applies to its message under a suffix."""
    name = _key(message)
    return "\n\n".join(hint for pattern, hint in hints if fnmatchcase(name, pattern) or name.startswith(f"{pattern}-"))


def _key(name: str) -> str:
    return name.upper().replace("_", "-").removeprefix("UBX-")
