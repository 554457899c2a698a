"""Who may make attempts, and the version of each. A new version gives every subject its attempts back."""

from dataclasses import dataclass
from pathlib import Path

from tieout.engine.files import digest, file_digest
from tieout.engine.project.domain import READER, Domain
from tieout.engine.project.project import Project
from tieout.engine.project.settings import LlmSettings
from tieout.engine.versions import code_version
from tieout.engine.work.loading import loader_version


@dataclass(frozen=True)
class Extractor:
    """A row of `settings.extractors`."""

    domain: str
    extractor: str
    extractor_version: str
    position: int
    """0 for the reader, then the LLMs in the order of `tieout.toml`."""


def extractors(project: Project) -> list[Extractor]:
    """The reader and the LLMs, for each domain."""
    found = []
    for domain in project.domains:
        found.append(Extractor(domain.name, READER, reader_version(domain), 0))
        if domain.llm_repairs and project.settings.models:
            own = project.path(project.settings.paths.prompts)
            prompts = _prompts_hash(*domain.prompts, own, own / domain.name)
            for position, llm in enumerate(project.settings.models, 1):
                found.append(Extractor(domain.name, llm.extractor, digest(llm_version(llm), prompts), position))
    return found


def reader_version(domain: Domain) -> str:
    """Changes when the built-in reader might do better than it did."""
    repairs = [code_version(repair, domain.libraries) for repair in domain.repairs.values()]
    return digest(*map(loader_version, domain.loaders), *repairs)


def llm_version(llm: LlmSettings) -> str:
    """Changes when the LLM might answer otherwise. Its name, price and key make no difference."""
    return digest(llm.provider, llm.model, llm.base_url, llm.input, llm.response_format, llm.max_output_tokens)


def _prompts_hash(*folders: Path) -> str:
    return digest(*(file_digest(file) for folder in folders for file in sorted(folder.glob("[!.]*")) if file.is_file()))
