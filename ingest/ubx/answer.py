"""The shape of an LLM's reply: one message table, under keys that `transcribe` knows."""

from typing import Literal

from pydantic import Field

from tieout.ingest.llm import Answer


class BitRange(Answer):
    """A named range of bits."""

    name: str
    bit_start: int = Field(description="The lowest bit.")
    bit_end: int = Field(description="The highest bit.")
    description: str | None


class PayloadRow(Answer):
    """One field."""

    name: str
    byte_offset: int = Field(description="From the start of the payload, or of its group.")
    data_type: str = Field(description="As printed, with any array length in square brackets.")
    scale: str | None
    unit: str | None
    description: str | None
    bits: list[BitRange]


class PayloadGroup(Answer):
    """A repeated or optional block of fields."""

    repetition_type: Literal["count_field", "optional", "fill", "constant"]
    count_field: str | None
    constant_count: int | None
    size_bytes: int = Field(description="Of one repetition.")
    base_offset: int | None = Field(description="Where it starts. Null after a group of varying length.")
    fields: list[PayloadRow]


class MessageTable(Answer):
    """One message."""

    class_id: str | None = Field(description="In hexadecimal, as printed. Null if the pages lack the message.")
    message_id: str | None
    direction: str | None
    description: str | None = Field(description="The one-line title.")
    length: str | None = Field(description="The payload's length, as printed.")
    fields: list[PayloadRow]
    repeated_groups: list[PayloadGroup]
