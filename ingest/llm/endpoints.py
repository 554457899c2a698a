"""Where an LLM is, what it takes, and its key."""

import os
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from tieout.engine.project.settings import LlmSettings

_HOSTED = {
    "anthropic": ("https://api.anthropic.com", "ANTHROPIC_API_KEY"),
    "openai": ("https://api.openai.com/v1", "OPENAI_API_KEY"),
    "gemini": ("https://generativelanguage.googleapis.com", "GEMINI_API_KEY"),
}


@dataclass(frozen=True)
class Endpoint:
    """An LLM with its defaults filled in."""

    llm: LlmSettings
    refused: set[str] = field(default_factory=set)
    """Parameters that the server has said it knows by another name."""

    @property
    def url(self) -> str:
        """Always given to the SDK, so that no environment variable can send documents elsewhere."""
        return self.llm.base_url or _HOSTED[self.llm.provider][0]

    @property
    def is_hosted(self) -> bool:
        """Is it the provider's own service?"""
        return urlsplit(self.url)[:2] == urlsplit(_HOSTED[self.llm.provider][0])[:2]

    @property
    def key_variable(self) -> str | None:
        """A provider's usual key goes to that provider only."""
        return self.llm.api_key_env or (_HOSTED[self.llm.provider][1] if self.is_hosted else None)

    @property
    def key(self) -> str:
        """Empty if it is needed and not set. The SDKs want one even for a server that does not."""
        return os.environ.get(self.key_variable, "").strip() if self.key_variable else "no-key-needed"

    @property
    def input(self) -> str:
        """Text is the one form that every OpenAI-compatible server takes."""
        return self.llm.input or ("text" if self.llm.provider == "openai" and not self.is_hosted else "pdf")

    @property
    def enforces_schema(self) -> bool:
        """DeepSeek has JSON mode only."""
        default = "json_object" if urlsplit(self.url).hostname == "api.deepseek.com" else "json_schema"
        return (self.llm.response_format or default) == "json_schema"

    @property
    def headers(self) -> dict[str, str]:
        """Those that `headers_env` names. A value is empty if its variable is not set."""
        return {name: os.environ.get(variable, "").strip() for name, variable in self.llm.headers_env.items()}

    @property
    def secrets(self) -> dict[str, str]:
        """By variable: all that is sent from the environment."""
        variables = filter(None, [self.key_variable, *self.llm.headers_env.values()])
        return {variable: os.environ.get(variable, "").strip() for variable in variables}

    def scrubbed(self, text: str, *, is_reply: bool = False) -> str:
        """Servers echo keys in their errors. A key such as `none` or `1234` in a reply is the document's own text."""
        text = text.encode("utf-8", "replace").decode()
        for secret in sorted(self.secrets.values(), key=len, reverse=True):
            is_ordinary = len(secret) < 16 and (secret.isalpha() or secret.isdigit())
            if len(secret) > 3 and not (is_reply and is_ordinary):
                text = text.replace(secret, "[key]")
        return text
