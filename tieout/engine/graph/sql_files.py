"""The SQL files, and what their headers say."""

import glob
import os
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from typing import Literal

from tieout.engine.errors import InputError, TieoutError
from tieout.engine.files import decode, digest, file_digest, files_under

Kind = Literal["model", "check", "export", "seed", "macro"]

CUSTOM = "custom"
"""The schema of a project's own SQL."""

PLACEHOLDER = "DOMAIN"
"""In `sql/qc/each_domain/`, and in the shared queries, it stands for a domain's name."""

CUSTOM_FINDINGS = "qc.custom_findings"
FINDING_COLUMNS = {
    **dict.fromkeys(["subject", "message", "expected", "found", "path", "pointer"], "VARCHAR"),
    **dict.fromkeys(["page", "line"], "BIGINT"),
}
"""What is taken from a project's own check. Only `message` is required."""

_KINDS: dict[str, Kind] = {
    "staging": "model",
    "models": "model",
    "checks": "check",
    "exports": "export",
    "seeds": "seed",
    "macros": "macro",
}
CREATE_MACRO = re.compile(
    r"(?im)(?:^|(?<=;)|(?<=\*/))[ \t]*create\s+(?:or\s+replace\s+)?"
    r"(?:temp(?:orary)?\s+)?(?:macro|function)\s+(\S+?)(?=[\s(])"
)
_READS_FILES = re.compile(r"(?i)\b(?:read_\w+|\w+_scan|glob)\s*\(\s*(\[[^\]]*\]|'(?:[^']|'')*')")
_READS_DATE = re.compile(r"(?i)\b(?:current_date|current_timestamp|(?:today|now)\s*\()")
_COLUMNS = "columns:"
_SETTING = re.compile(r"((?i:severity)|on|into|creates|stored(?=:\s*never$)):\s*(\S+)")


@dataclass(frozen=True)
class SqlFile:
    """One model, check, export, seed or set of macros."""

    path: Path
    domain: str
    kind: Kind
    text: str
    description: str
    header: dict[str, str]
    table: str
    """The table that it becomes."""


def sql_folder(name: str) -> Path:
    """A folder of the package's SQL."""
    places = [Path(root, name) for root in import_module("tieout.sql").__path__]
    return next(filter(Path.is_dir, places), places[0])


def packaged_sql(folders: Sequence[str]) -> list[SqlFile]:
    """The shared macros, and the package's SQL in these folders."""
    files = [read_sql(path, "qc", "macro") for path in sorted(sql_folder("macros").glob("*.sql"))]
    return files + [file for name in folders for file in _in_folder(sql_folder(name), name)]


def find_sql(domains: Sequence[str], custom: Path) -> list[SqlFile]:
    """All that a project runs. Those in `qc/each_domain/` are there for each domain, and for the subjects of none."""
    files = packaged_sql([*domains, "qc"])
    for path in sorted(sql_folder("qc").glob("each_domain/*/*.sql")):
        shared = read_sql(path, "qc", "model")
        files += [
            replace(
                shared,
                domain="qc" if name == CUSTOM else name,
                table=f"qc_{name}.{path.stem}",
                text=shared.text.replace(PLACEHOLDER, name),
            )
            for name in (*domains, CUSTOM)
        ]
    own = list(_in_folder(custom, CUSTOM))
    _require_placed(custom, {file.path for file in own})
    return [*files, *own]


def leaving_out(files: Sequence[SqlFile], domains: Collection[str]) -> list[SqlFile]:
    """Of these domains only the public views are left, with no rows. Their `columns:` lines say what they hold.

    The shared SQL's copy for subjects of no domain goes too, unless a check could name one, or it is the only copy.
    """
    kept = [file for file in files if file.domain not in domains]
    others = [file for file in kept if not file.table.startswith(f"qc_{CUSTOM}.")]
    has_own_checks = any(file.header.get("into") == CUSTOM_FINDINGS for file in kept)
    if not has_own_checks and any(file.table.startswith("qc_") for file in others):
        kept = others
    for file in files:
        if file.domain in domains and "columns" in file.header:
            columns = file.header["columns"]
            kept.append(replace(file, text=no_rows(columns), header={"stored": "never", "columns": columns}))
    return kept


def no_rows(columns: str) -> str:
    """An empty select with these columns, each a name and a type."""
    return f"select unnest(null::struct({columns})) where false"


def _require_placed(custom: Path, found: set[Path]) -> None:
    """A check that is silently left out would look like one that passes."""
    real = {path.resolve() for path in found}
    for path in sorted(files_under(custom, ".sql")):
        if path.resolve() not in real:
            raise TieoutError(
                f"{path}:1: this file would not run. Make it {custom.name}/checks/{path.stem}.sql if it selects bad "
                f"rows, or {custom.name}/models/{path.stem}.sql if it is a table. macros/ and exports/ hold SQL too."
            )


def _in_folder(folder: Path, domain: str) -> Iterator[SqlFile]:
    for name, kind in _KINDS.items():
        suffix = ".csv" if kind == "seed" else ".sql"
        for path in sorted(files_under(folder / name, suffix)):
            if path.suffix == suffix:
                yield read_sql(path, domain, kind)


def read_sql(path: Path, domain: str, kind: Kind) -> SqlFile:
    """A file with its leading comment split into a description and settings."""
    try:
        text = decode(path.read_bytes()) if domain == CUSTOM else path.read_text(encoding="utf-8")
    except (OSError, InputError) as error:
        raise TieoutError(f"{path} cannot be read: {error}") from None
    if not re.fullmatch(r"[a-z_][a-z0-9_]*", path.stem):
        raise TieoutError(f"{path}:1: the file names a table, so use only a-z, 0-9 and _ in its name.")
    words, header = _header(text, "#" if kind == "seed" else "--")
    if kind == "check" and header.setdefault("severity", "error") not in ("error", "warn"):
        raise TieoutError(f"{path}:1: the severity is {header['severity']}; it must be error or warn.")
    if "stored" in header and kind in ("check", "seed"):
        raise TieoutError(f"{path}:1: a {kind} is always stored, so it cannot have `stored:`.")
    if kind == "check" and domain == CUSTOM:
        header.setdefault("into", CUSTOM_FINDINGS)
    if domain == CUSTOM and kind != "seed" and (outside := _outside(text)):
        text += f"\n-- Made from files or a date with the hash {digest(*outside)}"
    table = {"export": f"exports.{domain}_", "check": "checks."}.get(kind, f"{domain}.") + path.stem
    return SqlFile(path, domain, kind, text, " ".join(words).strip(), header, table)


def _outside(text: str) -> list[object]:
    """The files that a query names, and the date if it asks. A table is built again only when its text changes."""
    patterns = [name for given in _READS_FILES.findall(text) for name in re.findall(r"'((?:[^']|'')*)'", given)]
    names = (glob.glob(os.path.expanduser(name.replace("''", "'")), recursive=True) for name in patterns)  # noqa: PTH111, PTH207
    files = [(name, file_digest(Path(name))) for found in names for name in sorted(found) if Path(name).is_file()]
    return [*files, datetime.now(UTC).date()] if _READS_DATE.search(text) else [*files]


def _header(text: str, marker: str) -> tuple[list[str], dict[str, str]]:
    """It ends at a blank line, but a check's severity is found anywhere above its query."""
    words, header, has_ended = [], dict[str, str](), False
    for line in takewhile(lambda line: line.startswith(marker) or not line.strip(), text.lstrip().splitlines()):
        has_ended = has_ended or not line.strip()
        comment = line.removeprefix(marker).strip()
        name, value = map(str.lower, setting.groups()) if (setting := _SETTING.fullmatch(comment)) else ("", "")
        if has_ended:
            if name == "severity" and value in ("error", "warn"):
                header.setdefault(name, value)
        elif name:
            header[name] = value
        elif comment.startswith(_COLUMNS):
            header["columns"] = f"{header.get('columns', '')} {comment.removeprefix(_COLUMNS).strip()}".strip()
        else:
            words.append(comment)
    return words, header
