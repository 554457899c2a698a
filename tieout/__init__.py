"""tieout ties extracted values to evidence, repairs them from the source, or flags them with the reason."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tieout.finance import (
        check_page_continuation,
        detect_bs_format,
        execute_fix,
        triage_failure,
        verify_against_source,
    )

__all__ = ["check_page_continuation", "detect_bs_format", "execute_fix", "triage_failure", "verify_against_source"]


def __getattr__(name: str) -> Any:
    """Import on first use, so that the command line starts quickly."""
    if name in __all__:
        return getattr(import_module("tieout.finance"), name)
    raise AttributeError(f"module 'tieout' has no attribute '{name}'")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
