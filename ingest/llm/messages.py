"""What passes between tieout and a provider, whichever it is."""

from dataclasses import dataclass
from typing import Any, Literal

Ending = Literal["whole", "cut_off", "refused", "malformed"]


@dataclass(frozen=True)
class Attachment:
    """Pages, as one PDF or as one picture each."""

    media_type: Literal["application/pdf", "image/png", "image/jpeg"]
    data: bytes


@dataclass(frozen=True)
class Request:
    """One call."""

    id: str
    """A hash of all that the reply depends on."""
    system: str
    text: str
    schema: dict[str, Any]
    attachments: tuple[Attachment, ...] = ()
    attached_pages: int = 0


@dataclass(frozen=True)
class Reply:
    """What a call returned. The ledger stores it by these field names."""

    text: str
    ending: Ending
