"""The shape of an answer about claims, which all of the tools share."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from tieout.engine.errors import InputError

Answer = dict[str, Any]


@dataclass(frozen=True)
class Result:
    """The verdict on one claimed value."""

    claim_key: str
    claimed_value: Any
    actual_value: Any
    status: str
    message: str
    evidence: str | None = None


def tally(results: Sequence[Result]) -> Answer:
    """The results, with their counts, their overall status and the correction of each that failed."""
    counts = Counter(result.status for result in results)
    if counts["PASS"]:
        overall = "PASS" if counts["PASS"] == len(results) else "PARTIAL"
    else:
        overall = "FAIL" if counts["FAIL"] else "NOT_FOUND"
    failed = [result for result in results if result.status == "FAIL" and result.actual_value is not None]
    return {
        "overall_status": overall,
        "pass_count": counts["PASS"],
        "fail_count": counts["FAIL"],
        "not_found_count": counts["NOT_FOUND"],
        "corrections": {result.claim_key: result.actual_value for result in failed},
        "results": [asdict(result) for result in results],
    }


def require_claims(name: str, claimed: object) -> Mapping[str, Any]:
    """An argument that holds claims. None holds none."""
    if claimed is not None and not isinstance(claimed, Mapping):
        raise InputError(f"{name} must be an object of keys and values, and it is a {type(claimed).__name__}")
    return claimed or {}
