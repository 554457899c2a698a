"""`[documents]` in `tieout.toml`."""

from pathlib import Path

from pydantic import Field

from tieout.engine.project.domain import Section


class NamedCollection(Section):
    """One of `[[documents.collections]]`, whose files may be anywhere."""

    name: str = Field(pattern=r"^[^./\\][^/\\]*$")
    documents: list[Path] = Field(description="Files or folders of PDFs and pictures.")
    extractions: list[Path] = Field(default=[], description="Files or folders of JSON, JSON Lines and CSV.")
    schema_file: Path | None = Field(default=None, description="Its JSON Schema.")


class DocumentsSettings(Section):
    """`[documents]` in `tieout.toml`."""

    folders: list[Path] = Field([Path("data/documents")], description="Each folder in these is a collection.")
    collections: list[NamedCollection] = Field(default=[], description="Collections that are laid out otherwise.")

    @property
    def documents(self) -> list[Path]:
        """Wherever a document may be."""
        return [*self.folders, *(path for each in self.collections for path in each.documents)]

    @property
    def extractions(self) -> list[Path]:
        """Wherever an extraction or a schema may be."""
        named = (path for each in self.collections for path in (*each.extractions, each.schema_file) if path)
        return [*self.folders, *named]
