"""Claimed statistics against those of a section's samples."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from tieout.engine.errors import InputError
from tieout.ingest.seismic.answers import Result
from tieout.ingest.seismic.statistics import Figure

_USUAL_LEVELS = (10.0, 25.0, 75.0, 90.0)
_NOISE = 1e-6
"""Of the rms: what float32 leaves of a figure that is really zero."""


def summarise(samples: Any, levels: Sequence[float]) -> dict[str, float]:
    """The statistics of the finite values in an array, with these percentiles and the usual ones."""
    import numpy as np

    values = samples[np.isfinite(samples)].astype(np.float64)
    if not values.size:
        raise InputError("that section holds no samples")
    levels = sorted({*levels, *_USUAL_LEVELS})
    mean, variance = float(values.mean()), float(values.var())
    low, high, median, *others = np.percentile(values, [0, 100, 50, *levels], overwrite_input=True).tolist()
    return {
        "count": values.size,
        "min": low,
        "max": high,
        "mean": mean,
        "median": median,
        "std": math.sqrt(variance),
        "variance": variance,
        "rms": math.sqrt(mean * mean + variance),
        **{f"p{level:g}": value for level, value in zip(levels, others, strict=True)},
    }


def compare(figure: Figure, statistics: Mapping[str, float], tolerance: float, section: str) -> Result:
    """`tolerance` is a share of the true figure. A count has none."""
    if result := figure.not_understood():
        return result
    actual = statistics[figure.name or ""]
    noise = (_NOISE * statistics["rms"]) ** (2 if figure.name == "variance" else 1)
    allowed = 0 if figure.name == "count" else max(tolerance * abs(actual), noise)
    holds = abs((figure.number or 0) - actual) <= allowed
    message = f"The {figure.name} is {actual:.9g}"
    if not holds and figure.name != "count":
        message += f", and the claim is more than {tolerance * 100:g}% from it"
    evidence = f"{statistics['count']:,} samples of {section}"
    return Result(figure.key, figure.value, actual, "PASS" if holds else "FAIL", f"{message}.", evidence)
