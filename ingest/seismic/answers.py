"""The shape of an answer about claims, which all of the tools share."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from tieout.engine.errors import InputError
from tieout.ingest.seismic.limits import few_values, require_small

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


def inner_values(claimed: Mapping[str, Any]) -> list[tuple[list[str], Any]]:
    """Each value that is no object, with the keys that lead to it."""

    def walk(path: list[str], values: Mapping[str, Any]) -> Iterator[tuple[list[str], Any]]:
        for key, value in values.items():
            if isinstance(value, Mapping) and value:
                yield from walk([*path, str(key)], value)
            else:
                yield [*path, str(key)], value

    try:
        require_small(claimed)
        return few_values(walk([], claimed))
    except InputError as error:
        raise InputError(f"The claims cannot be read: {error}") from None
