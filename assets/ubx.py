"""The UBX domain: its settings, its four kinds of input and its repairs."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from tieout.engine.project.domain import EXTRACT, Domain, Loader, Recognition, Section
from tieout.ingest.companions import BESIDE_PDFS
from tieout.ingest.llm import PROMPTS
from tieout.ingest.ubx.correct import KINDS, correct
from tieout.ingest.ubx.extractions import Extraction, read_extractions
from tieout.ingest.ubx.keys.extractions import KeyExtraction, read_key_extractions
from tieout.ingest.ubx.notes import Note, read_notes
from tieout.ingest.ubx.questions import SECOND_PASS, UBX_PROMPTS, ask_llm
from tieout.ingest.ubx.reader import Manual, read_manual
from tieout.ingest.ubx.reading import MessageReading
from tieout.ingest.ubx.repair import reextract

FieldAttribute = Literal["name", "offset", "type", "size", "unit", "scale"]


class UbxSettings(Section):
    """`[ubx]` in `tieout.toml`."""

    extractions: list[Path] = Field([Path("data/ubx/by-manual")], description="Files or folders of extractions.")
    manuals: list[Path] = Field([Path("data/ubx/manuals")], description="Files or folders of PDF manuals.")
    config_keys: list[Path] = Field(
        [Path("data/ubx/config-keys")], description="Files or folders of extracted configuration keys."
    )
    notes: list[Path] = Field([Path("data/ubx/validated/protocol_notes.json")], description="Earlier rulings.")
    consensus_share: float = Field(0.75, gt=0.5, le=1, description="The share of manuals that a consensus needs.")
    consensus_manuals: int = Field(3, ge=2, description="The number of agreeing manuals that a consensus needs.")
    fingerprint_attributes: list[FieldAttribute] = Field(
        ["name", "offset", "type", "size"], min_length=1, description="What the fingerprint covers of each field."
    )
    other_revision_share: float = Field(
        0.2, gt=0, le=1, description="The share of a manual's messages that must differ to suggest another revision."
    )


DOMAIN = Domain(
    name="ubx",
    settings=UbxSettings,
    loaders=(
        Loader(
            name="ubx_key_extractions",
            description="What an LLM delivered for one configuration key of one manual.",
            setting="config_keys",
            suffixes=(".json",),
            record=KeyExtraction,
            read=read_key_extractions,
            recognition=Recognition(("config[-_]keys",), content=r'"key_id":\s*"0x', goes_first=True),
        ),
        Loader(
            name="ubx_extractions",
            description="What an LLM delivered for one message of one manual.",
            setting="extractions",
            suffixes=(".json",),
            record=Extraction,
            read=read_extractions,
            recognition=Recognition(("by-manual",), content='"UBX-[A-Z]', goes_first=True),
        ),
        Loader(
            name="ubx_manuals",
            description="One PDF manual: its cover, its outline and the message tables that the reader found.",
            setting="manuals",
            suffixes=(".pdf",),
            record=Manual,
            read=read_manual,
            recognition=Recognition(("manuals", "*[-_]manuals"), "ubx|u-blox|interface.?description", goes_first=True),
            companions=BESIDE_PDFS,
            isolated=True,
            libraries=("pymupdf",),
        ),
        Loader(
            name="ubx_notes",
            description="An earlier ruling on a message that differs between manuals.",
            setting="notes",
            suffixes=(".json",),
            record=Note,
            read=read_notes,
            recognition=Recognition(("protocol_notes.json", "validated/protocol_notes.json")),
        ),
    ),
    reading=MessageReading,
    repairs={"reextract": reextract},
    llm_repairs=dict.fromkeys(("reextract", SECOND_PASS, EXTRACT), ask_llm),
    prompts=(UBX_PROMPTS, PROMPTS),
    correct=correct,
    corrections=KINDS,
)
