"""The SQL files, and what their headers say."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Literal

from tieout.engine.errors import InputError, TieoutError
from tieout.engine.files import decode

Kind = Literal["model", "check", "export", "seed", "macro"]

CUSTOM = "custom"
"""The schema of a project's own SQL."""

_KINDS: dict[str, Kind] = {
    "staging": "model",
    "models": "model",
    "checks": "check",
    "exports": "export",
    "seeds": "seed",
    "macros": "macro",
}
_SETTING = re.compile(r"(severity|on|into):\s*(\S+)")


@dataclass(frozen=True)
class SqlFile:
    """One model, check, export, seed or set of macros."""

    path: Path
    domain: str
    kind: Kind
    text: str
    description: str
    header: dict[str, str]

    @property
    def table(self) -> str:
        """The table that it becomes."""
        if self.kind == "export":
            return f"exports.{self.domain}_{self.path.stem}"
        return f"{'checks' if self.kind == 'check' else self.domain}.{self.path.stem}"


def find_sql(domains: Sequence[str], custom: Path) -> list[SqlFile]:
    """The package's SQL for these domains, with `qc`, the shared macros and the project's own."""
    root = Path(str(resources.files("tieout.sql")))
    files = [read_sql(path, "qc", "macro") for path in sorted(root.glob("macros/*.sql"))]
    files += [file for domain in (*domains, "qc") for file in _in_folder(root / domain, domain)]
    return [*files, *_in_folder(custom, CUSTOM)]


def _in_folder(folder: Path, domain: str) -> Iterator[SqlFile]:
    for name, kind in _KINDS.items():
        for path in sorted((folder / name).rglob("*.csv" if kind == "seed" else "*.sql")):
            if not path.name.startswith("."):
                yield read_sql(path, domain, kind)


def read_sql(path: Path, domain: str, kind: Kind) -> SqlFile:
    """A file with its leading comment split into a description and settings."""
    try:
        text = decode(path.read_bytes())
    except (OSError, InputError) as error:
        raise TieoutError(f"{path} cannot be read: {error}") from None
    if not re.fullmatch(r"[a-z_][a-z0-9_]*", path.stem):
        raise TieoutError(f"{path}:1: the file names a table, so use only a-z, 0-9 and _ in its name.")
    marker, words, header = "#" if kind == "seed" else "--", [], {}
    for line in text.lstrip().splitlines():
        if not line.startswith(marker):
            break
        line = line.removeprefix(marker).strip()
        if setting := _SETTING.fullmatch(line):
            header[setting[1]] = setting[2]
        else:
            words.append(line)
    if kind == "check" and header.setdefault("severity", "error") not in ("error", "warn"):
        raise TieoutError(f"{path}:1: the severity is {header['severity']}; it must be error or warn.")
    if kind == "check" and domain == CUSTOM:
        header.setdefault("into", "qc.custom_findings")
    return SqlFile(path, domain, kind, text, " ".join(words).strip(), header)
