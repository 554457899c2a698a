"""What a domain hands to the engine. Each `assets/<name>.py` defines one `DOMAIN`."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, get_origin

from pydantic import BaseModel, ConfigDict, ValidationInfo, field_validator

READER = "reader"
"""The built-in reader's name as an extractor."""
PERSON = "person"
"""The extractor of a reading that a person corrected."""
EXTRACT = "extract"
"""The action of `tieout run --reextract`: a fresh reading by an LLM that is shown no earlier one."""


class Section(BaseModel):
    """A table of `tieout.toml`. SQL reads it as the one row of `settings.<name>`."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @field_validator("*", mode="before")
    @classmethod
    def _one_needs_no_list(cls, value: Any, info: ValidationInfo) -> Any:
        wanted = get_origin(cls.model_fields[str(info.field_name)].annotation)
        return [value] if isinstance(value, str) and wanted in (list, tuple) else value


@dataclass(frozen=True)
class Recognition:
    """How `tieout init` knows a loader's inputs in a folder that is not yet a project.

    It takes what has one of the `names`. If nothing has, it takes the files, and the folders mostly of files, whose
    name matches `file_name` and whose start matches `content`, or whose first pages match `pdf_text`.
    """

    names: tuple[str, ...] = ()
    file_name: str = ""
    content: str = ""
    pdf_text: str = ""
    goes_first: bool = False
    """What one loader takes, no later one does."""


@dataclass(frozen=True)
class Recognised:
    """Inputs that `tieout init` found."""

    setting: str
    paths: list[str]
    """From the project's root."""
    file_count: int
    toml: str
    """The lines that name them in `tieout.toml`, under the domain's table."""


@dataclass(frozen=True)
class Loader:
    """Turns files into the table `raw.<name>`.

    The table has `path` (relative to the project), `content_hash`, `text_hash`, `saved_hashes`, `error` and
    `record_number` (from 1), then one column per field of `record`. A file that failed, or gave no record, has one
    row whose `record_number` is null.
    """

    name: str
    description: str
    setting: str
    """The key, in the domain's section, that holds the file or the folders to search."""
    suffixes: tuple[str, ...]
    record: type
    """A dataclass. Nested dataclasses become structs, and lists become lists."""
    read: Callable[[Any], Sequence[Any]]
    """Takes the file's `Path`, and raises `InputError` for a bad file. Results are cached by content, so they must not
    depend on the file's name."""
    isolated: bool = False
    """Always read in a worker process, because the file's library can crash or hang."""
    libraries: tuple[str, ...] = ()
    """Distributions whose version can change the result."""
    summarise: Callable[[Any], Mapping[str, bytes]] | None = None
    """For inputs that are too large to hash, or are not files: takes the `Project`, and gives all that matters of each
    by its `path`. The engine opens none of them. It hashes the summary, and `read` takes that in place of a `Path`."""
    companions: tuple[str, ...] = ()
    """Endings of other files that are usual in its folders, and hold nothing to check. Any other file is flagged."""
    hashes_text: bool = False
    """A basis rests on these files' text, so `text_hash` and `saved_hashes` are filled. Otherwise they are only for a
    text file that cannot be read."""
    recognition: Recognition = Recognition()


@dataclass(frozen=True)
class Task:
    """One permitted attempt: a row of `qc.pending_attempts`."""

    domain: str
    subject: str
    action: str
    extractor: str
    extractor_version: str
    basis: str
    """A hash of the inputs that the subject rests on. The attempt lapses when it changes."""
    attempt_number: int


@dataclass(frozen=True)
class Attempt:
    """What came of a task: a new reading, or the reason that there is none."""

    task: Task
    reading: Any = None
    failure: str | None = None
    cost_usd: float | None = 0.0
    """Null where the LLM's price is unknown."""
    partial: bool = False
    """There may be more to do. It is recorded, and the subject keeps its turn."""
    input_tokens: int | None = None
    output_tokens: int | None = None
    request: str | None = None
    """The hash of the request, under which the ledger has the LLM's reply. Spaces divide those of several."""


@dataclass(frozen=True)
class Estimate:
    """The most that one call could use."""

    extractor: str
    input_tokens: int
    output_tokens: int
    cost_usd: float | None
    likely_usd: float | None = None
    """What a usual call of that size costs."""


@dataclass(frozen=True)
class Correction:
    """A person's change to the reading in use: to a value, a row or a column, or to all of it."""

    row: str | None = None
    column: str | None = None
    value: str | None = None
    unit: str | None = None
    pointer: str | None = None
    remove: bool = False
    add_row: str | None = None
    """The label of a new row, which goes under `row`, or `above` it."""
    above: bool = False
    label: str | None = None
    name: str | None = None
    period: str | None = None
    currency: str | None = None
    company: str | None = None


@dataclass(frozen=True)
class Corrected:
    """A reading with a person's change."""

    reading: Any
    places: list[str]
    """A name for each value that was set, which is the same however the person named it."""
    renumbers: bool = False
    """Other values now go by other numbers or names."""


@dataclass(frozen=True)
class CorrectionKind:
    """One way to correct a subject, in the fields of `Correction`."""

    title: str
    asks: Mapping[str, str]
    """What a person gives, each with an example."""
    takes: tuple[str, ...] = ()
    """What names the value that they chose."""
    fixed: Mapping[str, str | bool] = field(default_factory=dict)
    checks: tuple[str, ...] = ()
    """It is offered first for a finding of one of these."""
    needs_reading: bool = True
    """Without one, it also suits a subject of which nothing was read."""

    @property
    def options(self) -> list[str]:
        """All that it sets."""
        return [*self.takes, *self.fixed, *self.asks]


Repair = Callable[[Any, Sequence[Task]], Iterable[Attempt]]
"""Takes a `RepairContext`, and carries out tasks. One that gets no attempt stays pending."""


@dataclass(frozen=True, eq=False)
class Domain:
    """One kind of document, with its SQL under `sql/<name>/`."""

    name: str
    settings: type[Section]
    loaders: tuple[Loader, ...]
    reading: type
    """The dataclass of an attempt's reading: the type of `raw.<name>_attempts.reading`."""
    repairs: Mapping[str, Repair] = field(default_factory=dict)
    """By the triage action that each carries out. Its docstring describes the re-extraction asset."""
    libraries: tuple[str, ...] = ()
    """Distributions that those use. Installing or upgrading one gives the reader another turn."""
    llm_repairs: Mapping[str, Repair] = field(default_factory=dict)
    """The same, for the tasks that are an LLM's turn."""
    prompts: tuple[Path, ...] = ()
    """Folders of the built-in prompts that those use."""

    correct: Callable[[Any, str, Correction], Corrected] | None = None
    """Takes a `RepairContext` and a subject, and gives its reading with the change. Raises `TieoutError` for a row or
    column that it does not have."""
    corrections: tuple[CorrectionKind, ...] = (CorrectionKind("Change the value", {"value": ""}, ("row", "column")),)
    """Those that it takes, the usual one first."""
    writers: Mapping[str, Callable[[Any, bytes], bytes]] = field(default_factory=dict)
    """By a file's ending: takes the `Project` and the `content` of such an export, and gives the file."""
    complete_attempts: Callable[[Any, list[dict[str, Any]]], list[dict[str, Any]]] | None = None
    """Takes the `Project` and the ledger's attempts, and adds to each reading what the ledger need not keep."""
    recognise: Callable[[Path, Collection[str]], list["Recognised"]] | None = None
    """For inputs that no `Recognition` describes. Takes a folder, and the real paths that other domains have taken."""

    @property
    def actions(self) -> dict[str, Repair]:
        """Every action, with the repair that describes it."""
        return {**self.llm_repairs, **self.repairs}
