"""The documents domain: a user's own documents, schemas and extractions."""

from tieout.engine.project.domain import Domain, Loader
from tieout.ingest.companions import ANY
from tieout.ingest.documents import correct, extractions
from tieout.ingest.documents.attempts import complete_attempts
from tieout.ingest.documents.collections import DATA_SUFFIXES
from tieout.ingest.documents.reader import SUFFIXES, read_document
from tieout.ingest.documents.recognise import recognise
from tieout.ingest.documents.records import Document, DocumentReading
from tieout.ingest.documents.repair import repair_values
from tieout.ingest.documents.repair_llm import DOCUMENTS_PROMPTS, LLM_REPAIRS
from tieout.ingest.documents.settings import DocumentsSettings
from tieout.ingest.llm import PROMPTS
from tieout.ingest.pages import ocr

DOMAIN = Domain(
    name="documents",
    settings=DocumentsSettings,
    loaders=(
        Loader(
            name="documents_files",
            description="One PDF or picture: its tokens, and all that it prints that could be a value.",
            setting="documents",
            suffixes=SUFFIXES,
            record=Document,
            read=read_document,
            companions=ANY,
            isolated=True,
            libraries=("pymupdf", "babel", "num2words", *ocr.LIBRARIES),
        ),
        Loader(
            name="documents_folders",
            description="One document's collection and name.",
            setting="documents",
            suffixes=SUFFIXES,
            record=extractions.Listed,
            read=extractions.read_listed,
            summarise=extractions.summarise_collections,
            companions=ANY,
        ),
        Loader(
            name="documents_extractions",
            description="What one extractor delivered for one document, with what its schema says of each value.",
            setting="extractions",
            suffixes=DATA_SUFFIXES,
            record=extractions.Extraction,
            read=extractions.read_extractions,
            summarise=extractions.summarise_extractions,
            companions=ANY,
            libraries=("jsonschema-rs", "python-stdnum", "babel", "pint"),
        ),
    ),
    reading=DocumentReading,
    repairs={"repair_values": repair_values},
    llm_repairs=LLM_REPAIRS,
    prompts=(DOCUMENTS_PROMPTS, PROMPTS),
    correct=correct.correct,
    corrections=correct.KINDS,
    complete_attempts=complete_attempts,
    recognise=recognise,
)
