"""Every table of the warehouse as a node, in an order in which they can be built."""

import difflib
import inspect
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Literal

from tieout.engine.errors import TieoutError
from tieout.engine.graph.builtin import BUILTIN, readers_of, reading_twins
from tieout.engine.graph.references import References, find_references
from tieout.engine.graph.sql_files import CREATE_MACRO, CUSTOM, CUSTOM_FINDINGS, FINDING_COLUMNS, SqlFile, no_rows
from tieout.engine.project.domain import Section
from tieout.engine.project.project import Project
from tieout.engine.project.settings import Alerts
from tieout.engine.store.warehouse import quote

Kind = Literal["loader", "ledger", "settings", "seed", "model", "check", "export", "union"]

_NO_FINDINGS = no_rows(
    "check_name varchar, severity varchar, message varchar, expected varchar, found varchar, page bigint"
)
_NO_FILES = no_rows(
    "domain varchar, loader varchar, path varchar, content_hash varchar, text_hash varchar, saved_hashes varchar[], "
    "error varchar"
)


@dataclass(frozen=True)
class Node:
    """One table."""

    name: str
    kind: Kind
    domain: str
    description: str
    code: Path
    """The file that defines it."""
    sql: str = ""
    """Empty for a table that Python fills."""
    reads: References = field(default_factory=dict)
    header: dict[str, str] = field(default_factory=dict)

    @property
    def is_view(self) -> bool:
        """Then it is not stored, and cannot use a macro."""
        return "stored" in self.header

    @property
    def is_loaded(self) -> bool:
        """Does Python fill it?"""
        return self.kind in ("loader", "ledger", "settings")

    @property
    def is_custom(self) -> bool:
        """Does it come and go with the project's own SQL?"""
        return self.domain == CUSTOM or self.name.startswith(BUILTIN)


Graph = dict[str, Node]
"""By name, each node after all that it reads."""


def load_graph(project: Project, files: Sequence[SqlFile]) -> Graph:
    """Raises `TieoutError`, with the file and line, for a cycle, an unknown table or SQL that does not parse."""
    queries = [file for file in files if file.kind not in ("macro", "seed")]
    references = find_references(queries, project.warehouse.cache)
    makers = {file.header["creates"]: file.table for file in queries if "creates" in file.header}
    written = [
        Node(file.table, file.kind, file.domain, file.description, file.path, file.text, reads, file.header)
        for file in files
        if file.kind != "macro"
        for reads in [
            {makers.get(name.partition(".")[0], name): at for name, at in references.get(file.table, {}).items()}
        ]
    ]
    own: Graph = {}
    for node in (*_sources(project), *written):
        if (other := own.setdefault(node.name, node)) is not node:
            raise TieoutError(f"{node.code}:1: {node.name} is also defined by {other.code}. Rename one.")
    nodes = own | {union.name: union for union in _unions(own)}
    macros = {name.lower(): file for file in files if file.kind == "macro" for name in CREATE_MACRO.findall(file.text)}
    for node in nodes.values():
        _require_known(node, nodes)
        if node.is_view:
            _refuse_macros(node, {name for name, file in macros.items() if file.domain != CUSTOM or node.is_custom})
    _add_twins(nodes, own[CUSTOM_FINDINGS])
    try:
        order = TopologicalSorter({name: sorted(node.reads) for name, node in nodes.items()}).static_order()
        return {name: nodes[name] for name in order}
    except CycleError as error:
        cycle: list[str] = error.args[1][::-1]
        at = next(
            at for at, name in enumerate(cycle) if nodes[name].kind != "union" and cycle[at + 1] in own[name].reads
        )
        node = nodes[cycle[at]]
        line = node.reads[cycle[at + 1]]
        raise TieoutError(f"{node.code}:{line}: these read each other in a cycle: {' -> '.join(cycle)}.") from None


def _require_known(node: Node, nodes: Graph) -> None:
    for name, line in (node.reads | ({node.header["on"]: 1} if "on" in node.header else {})).items():
        if name not in nodes:
            guesses = [other for other in nodes if other.endswith(f".{name}")] + difflib.get_close_matches(name, nodes)
            advice = f" Did you mean {guesses[0]}?" if guesses else ""
            raise TieoutError(f"{node.code}:{line}: there is no table {name}.{advice}")
    if "on" in node.header and nodes[node.header["on"]].kind == "check":
        raise TieoutError(f"{node.code}:1: `on:` names the check {node.header['on']}; it must name a table.")


def _refuse_macros(node: Node, macros: set[str]) -> None:
    for number, line in enumerate(node.sql.lower().splitlines(), 1):
        if used := macros.intersection(re.findall(r"(\w+)\s*\(", line.partition("--")[0])):
            raise TieoutError(f"{node.code}:{number}: a view cannot use the macro {min(used)}, which only builds have.")


def _add_twins(nodes: Graph, no_findings: Node) -> None:
    """Where a project's own check reads a table that its findings bear on, have it read that table's twin."""
    own = {name for name, node in nodes.items() if node.kind == "check" and node.header.get("into") == CUSTOM_FINDINGS}
    later = readers_of(CUSTOM_FINDINGS, {name: node.reads for name, node in nodes.items() if name not in own})
    waiting = [nodes[name] for name in sorted(own)]
    while waiting:
        node = waiting.pop()
        if not (twinned := later.intersection(node.reads)):
            continue
        reads = {BUILTIN + name if name in twinned else name: line for name, line in node.reads.items()}
        nodes[node.name] = replace(node, sql=reading_twins(node.sql, twinned), reads=reads)
        for name in sorted(name for name in twinned if BUILTIN + name not in nodes):
            description = f"{name} without the findings of the project's own checks, which read it in its place."
            kind = "model" if nodes[name].kind in ("check", "export") else nodes[name].kind  # neither is reported twice
            twin = replace(nodes[name], name=BUILTIN + name, kind=kind, description=description)
            if name == CUSTOM_FINDINGS:
                twin = replace(twin, sql=no_findings.sql, reads={})
            nodes[twin.name] = twin
            waiting.append(twin)


def _sources(project: Project) -> Iterator[Node]:
    """The tables that Python fills, and the one that gathers the input files."""
    here = Path(__file__)
    sources = here.parent.with_name("runner") / "sources.py"
    names = [domain.name for domain in project.domains]
    for name, section in project.settings:
        if isinstance(section, Section) and not isinstance(section, Alerts):
            description = f"The [{name}] table of tieout.toml, with its defaults."
            code = Path(inspect.getfile(type(section)))
            yield Node(f"settings.{name}", "settings", name if name in names else "qc", description, code)
    yield Node("settings.extractors", "settings", "qc", "One row per extractor that may repair a domain.", sources)
    yield Node("settings.checks", "settings", "qc", "One row per check.", sources)
    yield Node("raw.decisions", "ledger", "qc", "One row per subject of a decision in the ledger.", sources)
    yield Node("raw.skipped_files", "loader", "qc", "One row per file or path that is no input, with why.", sources)
    for name in (*names, CUSTOM):
        group = "qc" if name == CUSTOM else name
        yield Node(f"raw.{name}_attempts", "ledger", group, "One row per attempt, with its reading.", sources)
        yield Node(
            f"raw.{name}_decisions", "ledger", group, "One row per subject of a decision, unless withdrawn.", sources
        )
    files = {}
    for domain in project.domains:
        for loader in domain.loaders:
            table = f"raw.{loader.name}"
            code = Path(inspect.getfile(getattr(loader.read, "func", loader.read)))
            yield Node(table, "loader", domain.name, loader.description, code)
            files[table] = (
                f"select {quote(domain.name)} as domain, {quote(loader.name)} as loader, "
                f"path, content_hash, text_hash, saved_hashes, error from {table} where coalesce(record_number, 1) = 1"
            )
    description = "One row per input file, with the cause if it cannot be read."
    yield _gather(Node("qc.input_files", "union", "qc", description, here, _NO_FILES), files)


def _unions(nodes: Graph) -> Iterator[Node]:
    """Each table that an `into:` line names. Where a file of that name has rows or columns, they come first."""
    members = defaultdict(list)
    for node in nodes.values():
        if "into" in node.header:
            members[node.header["into"]].append(node)
    for name, parts in members.items():
        checks = any(part.kind == "check" for part in parts)
        description = f"All rows of {', '.join(part.code.stem if checks else part.name for part in parts)}."
        domain = name.partition(".")[0]
        first = Node(name, "union", domain, description, parts[0].code, _NO_FINDINGS * checks, {}, {"stored": "never"})
        yield _gather(nodes.get(name, first), {part.name: _contribution(part, name) for part in parts})


def _contribution(part: Node, union: str) -> str:
    """What a domain's own file gives to `qc` gets the domain's name, and a check's rows get the check's."""
    is_domains = part.domain != "qc" and not part.name.startswith("qc_")
    added = [f"{quote(part.domain)} as domain"] if union.startswith("qc.") and is_domains else []
    if part.kind == "check":
        added += [f"{quote(part.code.stem)} as check_name", f"{quote(part.header['severity'])} as severity"]
    taken = FINDING_COLUMNS if part.kind == "check" and union == CUSTOM_FINDINGS else ["*"]
    return f"select {', '.join([*added, *taken])} from {part.name}"


def _gather(first: Node, selects: dict[str, str]) -> Node:
    sql = "\nunion all by name\n".join([f"({first.sql}\n)"] * bool(first.sql) + list(selects.values()))
    return replace(first, sql=sql, reads=first.reads | dict.fromkeys(selects, 1))
