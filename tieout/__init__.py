"""tieout ties extracted values to evidence, repairs them from the source, or flags them with the reason."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tieout.documents import verify
    from tieout.finance import (
        check_page_continuation,
        detect_bs_format,
        execute_fix,
        triage_failure,
        verify_against_source,
        verify_figure,
    )
    from tieout.seismic import (
        check_statistical_consistency,
        convert_coordinates,
        list_surveys,
        validate_extracted_statistics,
        validate_vds_metadata,
        verify_spatial_coordinates,
    )

__all__ = [
    "check_page_continuation",
    "check_statistical_consistency",
    "convert_coordinates",
    "detect_bs_format",
    "execute_fix",
    "list_surveys",
    "triage_failure",
    "validate_extracted_statistics",
    "validate_vds_metadata",
    "verify",
    "verify_against_source",
    "verify_figure",
    "verify_spatial_coordinates",
]


def __getattr__(name: str) -> Any:
    """Import on first use, so that the command line starts quickly."""
    for module in ("documents", "seismic", "finance") if name in __all__ else ():
        if hasattr(found := import_module(f"tieout.{module}"), name):
            return getattr(found, name)
    raise AttributeError(f"module 'tieout' has no attribute '{name}'")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
