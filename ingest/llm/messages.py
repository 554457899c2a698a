"""What passes between tieout and a provider, whichever it is."""

from dataclasses import dataclass
from typing import Any, Literal

Ending = Literal["whole", "cut_off", "refused", "malformed"]


@dataclass(frozen=True)
class Attachment:
    """Pages, as one PDF or as one picture each."""

    media_type: Literal["application/pdf", "image/png"]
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
    input_tokens: int | None = None
    output_tokens: int | None = None


class CallError(Exception):
    """A call that gave no reply."""

    def __init__(self, message: str, status: int | None = None, retry_after: str | None = None) -> None:
        super().__init__(message)
        self.status, self.retry_after = status, retry_after
        self.may_be_billed = False
        """The request was sent, and the reply never came."""
