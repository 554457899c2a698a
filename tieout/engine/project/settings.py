"""`tieout.toml`: the engine's own tables, and one for each domain."""

import difflib
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, Self, get_args

from pydantic import Field, ValidationError, create_model, field_validator, model_validator

from tieout.engine.errors import TieoutError
from tieout.engine.project.domain import PERSON, READER, Domain, Section
from tieout.engine.project.location import SETTINGS_FILE, WAREHOUSE, read_toml

WEBHOOK_URL = r"https?://[^@\s/?#]+([/?][!-~]*)?"


class Paths(Section):
    """Where tieout writes, and where your own SQL is."""

    ledger: str = Field(default="data/ledger", description="Attempts and decisions. Keep it in version control.")
    warehouse: str = Field(default=WAREHOUSE, description="All that can be rebuilt.")
    custom: str = Field(default="custom", description="Your own models/, checks/, seeds/, macros/ and exports/.")
    prompts: str = Field(default="prompts", description="Your own prompts, in place of the built-in ones.")


class Guardrails(Section):
    """The limits on unattended repair."""

    use_reader: bool = Field(
        default=True, description="False leaves repairs to the LLMs; the reader still supplies evidence."
    )
    target_pass_rate: float | None = Field(
        default=None, gt=0, le=1, description="Stop once this share of subjects is not flagged."
    )
    max_cycles: int = Field(default=10, ge=0, description="Rounds of repair and rebuild.")
    max_attempts: int = Field(
        default=3, ge=0, description="Per subject, until its inputs, the reader, the prompt or the LLMs change."
    )
    min_confidence: float = Field(default=0.9, ge=0, le=1, description="Triage acts alone only above this.")
    max_ocr_pages: int = Field(default=50, ge=0, description="Pages sent to OCR in one cycle.")
    max_spend_usd: float = Field(default=5.0, ge=0, description="Checked before each LLM call.")
    max_unpriced_calls: int = Field(default=100, ge=0, description="Calls to LLMs whose price is unknown.")


class Calls(Section):
    """How LLMs are called."""

    concurrency: int = Field(default=4, ge=1, le=64, description="Calls in flight at once.")
    timeout_seconds: float = Field(default=600, gt=0, description="For one call.")
    max_retries: int = Field(default=3, ge=0, le=10, description="After a rate limit, an outage or a timeout.")
    max_wait_seconds: float = Field(default=60, ge=0, description="The longest wait before a retry.")


class LlmSettings(Section):
    """One of `[[models]]`. Documents leave the machine only to these."""

    provider: Literal["anthropic", "openai", "gemini"]
    model: str = Field(min_length=1, description="The provider's id for it.")
    name: str | None = Field(default=None, min_length=1, description="Its name as an extractor. By default its id.")
    base_url: str | None = Field(default=None, description="Another endpoint that speaks the provider's protocol.")
    api_key_env: str | None = Field(default=None, description="The environment variable that holds its key.")
    headers_env: dict[str, str] = Field(
        default={}, description="More headers to send, each with the environment variable that holds its value."
    )
    input: Literal["pdf", "images", "text"] | None = Field(
        default=None, description="The form in which pages are sent."
    )
    response_format: Literal["json_schema", "json_object"] | None = Field(
        default=None, description="`json_object` puts the schema in the prompt, for servers that cannot enforce one."
    )
    max_output_tokens: int = Field(default=16_000, ge=1, description="Thinking included.")
    input_usd_per_mtok: float | None = Field(default=None, ge=0, description="In place of the price list.")
    output_usd_per_mtok: float | None = Field(default=None, ge=0, description="In place of the price list.")

    @property
    def extractor(self) -> str:
        """Its name in the ledger and in `qc.attempts`."""
        return self.name or self.model

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        if (self.input_usd_per_mtok is None) != (self.output_usd_per_mtok is None):
            raise ValueError("give both input_usd_per_mtok and output_usd_per_mtok, or neither")
        if self.api_key_env is not None and not re.fullmatch(r"[A-Z_][A-Z0-9_]*", self.api_key_env):
            raise ValueError("api_key_env is the name of a variable, in capitals, and never the key itself")
        for header, variable in self.headers_env.items():
            if not re.fullmatch(r"[A-Za-z0-9_-]+", header) or not re.fullmatch(r"[A-Z_][A-Z0-9_]*", variable):
                raise ValueError("headers_env gives each header the name of a variable, in capitals, never its value")
        if self.base_url is not None and not re.fullmatch(r"https?://[^@?#\s/]+(/[^?#\s]*)?", self.base_url):
            raise ValueError("base_url must be an http or https address with no password and no query")
        return self


class ReadingSettings(Section):
    """How input files are read."""

    workers: int | None = Field(default=None, ge=1, description="Processes that read files. All cores if unset.")
    timeout_seconds: float = Field(default=300, gt=0, description="A file that takes longer is flagged.")
    max_file_mb: float = Field(default=250, gt=0, description="A larger file is flagged unread. Surveys have no limit.")
    scheduler: str | None = Field(default=None, description="The address of a dask scheduler whose workers read.")


class Alerts(Section):
    """Where `tieout ui` posts each newly failing check. The address is a secret, so this is no table."""

    webhook_url: str | None = Field(default=None, repr=False, description="The webhook's address.")
    webhook_url_env: str | None = Field(default=None, description="The environment variable that holds the address.")
    timeout_seconds: float = Field(default=10, gt=0, le=20, description="For one delivery.")

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        if self.webhook_url is not None and self.webhook_url_env is not None:
            raise ValueError("give webhook_url or webhook_url_env, not both")
        if self.webhook_url is not None and not re.fullmatch(WEBHOOK_URL, self.webhook_url):
            raise ValueError("webhook_url must be an http or https address with no password")
        if self.webhook_url_env is not None and not re.fullmatch(r"[A-Z_][A-Z0-9_]*", self.webhook_url_env):
            raise ValueError("webhook_url_env is the name of a variable, in capitals, and never the address itself")
        return self


class Settings(Section):
    """All of `tieout.toml`. `load_settings` adds a field for each domain."""

    paths: Paths = Paths()
    repair: Guardrails = Guardrails()
    reading: ReadingSettings = ReadingSettings()
    calls: Calls = Calls()
    alerts: Alerts = Alerts()
    models: tuple[LlmSettings, ...] = ()

    @field_validator("models")
    @classmethod
    def _have_their_own_names(cls, models: tuple[LlmSettings, ...]) -> tuple[LlmSettings, ...]:
        names = [READER, PERSON, *(llm.extractor for llm in models)]
        if taken := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"{taken[0]} is taken; give the LLM a `name` of its own")
        return models


def settings_type(domains: Sequence[Domain]) -> type[Settings]:
    """`Settings` with the domains' tables."""
    tables: dict[str, Any] = {domain.name: (domain.settings, domain.settings()) for domain in domains}
    return create_model("Settings", __base__=Settings, **tables)


def load_settings(root: Path, domains: Sequence[Domain]) -> Settings:
    """The validated settings, or an error that lists each bad key."""
    model = settings_type(domains)
    try:
        return model.model_validate(read_toml(root))
    except ValidationError as error:
        problems = [_describe(model, problem["loc"], problem["type"], problem["msg"]) for problem in error.errors()]
        raise TieoutError(f"{root / SETTINGS_FILE}: " + "\n  ".join(problems)) from None


def _describe(model: type[Section], location: tuple[int | str, ...], kind: str, message: str) -> str:
    key = ".".join(str(part) for part in location if isinstance(part, str))
    if kind != "extra_forbidden":
        return f"{key}: {message.removeprefix('Value error, ')}."
    known = _keys(model)
    table, _, name = key.rpartition(".")
    siblings = [other.rpartition(".")[2] for other in known if other.rpartition(".")[0] == table]
    guesses = [other for other in known if other.rpartition(".")[2] == name]
    guesses += [f"{table}.{other}".lstrip(".") for other in difflib.get_close_matches(name, siblings)]
    advice = f"Did you mean {guesses[0]}?" if guesses else f"Choose from {', '.join(siblings)}."
    return f"there is no setting {key}. {advice}"


def _keys(model: type[Section]) -> list[str]:
    keys = []
    for name, field in model.model_fields.items():
        keys.append(name)
        for inner in (field.annotation, *get_args(field.annotation)):
            if isinstance(inner, type) and issubclass(inner, Section):
                keys += [f"{name}.{key}" for key in _keys(inner)]
    return keys
