"""Calls to a running MCP server, and a cold `tieout run`, on an archive of 2,858 made-up surveys."""

import asyncio
import os
import statistics
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from mcp import Client, StdioServerParameters
from measure import tieout, verdict

sys.path.append(str(Path(__file__).parent.parent / "data/make"))

from seismic_sample import PUFFIN_BANK

SURVEYS = 2858
CALLS = 20
CLAIMS = {
    "sample_interval": "4 ms",
    "crs": "EPSG:23031",
    "migration": "Kirchhoff PSTM",
    "datum": "WGS 84",
    "dimensions": {"Crossline": {"min": 340}},
}


def write_archive(folder: Path) -> None:
    """Each has its own metadata, and one in ten is SEG-Y."""
    for number in range(SURVEYS - 2):
        cards = [*PUFFIN_BANK.cards, f"JOB NUMBER: {number}", *(f"REMARK {n} ON JOB {number}" for n in range(20))]
        survey = replace(PUFFIN_BANK, cards=cards, inlines=range(number + 1, number + 4), sample_count=8)
        path = folder / f"block_{number // 100}/survey_{number}"
        if number % 10:
            survey.write_vds(path.with_suffix(".vds"))
        else:
            survey.write_segy(path.with_suffix(".sgy"))
    _write_large(folder)


def _write_large(folder: Path) -> None:
    """Reading metadata depends on the count of chunks and traces, so these have many, and few samples in each."""
    thin = replace(PUFFIN_BANK, inlines=range(1, 1_000_001), crosslines=range(340, 341), sample_count=65)
    thin.write_vds(folder / "large_vds.vds")  # 93,750 chunks, as in 100 GB
    path = replace(thin, inlines=range(1, 2), crosslines=range(340, 1340), sample_count=2).write_segy(
        folder / "large_segy.sgy"
    )
    traces = np.fromfile(path, ">i4", offset=3600).reshape(1000, -1)
    with path.open("ab") as file:
        for inline in range(2, 1001):
            traces[:, 188 // 4] = inline
            file.write(traces.tobytes())


async def time_calls(project: Path) -> dict[str, list[float]]:
    """Milliseconds at the client, for each kind of call."""
    server = StdioServerParameters(command=sys.executable, args=["-m", "tieout", "mcp", "--project", str(project)])
    async with Client(server) as client:

        async def call(survey: str, claims: dict[str, Any]) -> float:
            started = time.perf_counter()
            result = await client.call_tool("validate_vds_metadata", {"survey_id": survey, "claimed_metadata": claims})
            if result.is_error or not (result.structured_content or {})["pass_count"]:
                sys.exit(f"{survey}: {result.content}")
            return 1000 * (time.perf_counter() - started)

        await call("survey_1", CLAIMS)
        times: dict[str, list[float]] = {}
        for number, survey in enumerate([*(f"survey_{2 + 139 * n}" for n in range(CALLS)), "large_vds", "large_segy"]):
            size = f", {survey}" if survey.startswith("large") else ""
            times.setdefault(f"new survey{size}", []).append(await call(survey, CLAIMS))
            times.setdefault(f"repeat{size}", []).append(await call(survey, CLAIMS))
            times.setdefault("new claims", []).append(await call(survey, CLAIMS | {"inline_count": number}))
        return times


def main() -> int:
    os.environ.pop("TIEOUT_CACHE", None)
    with tempfile.TemporaryDirectory() as folder:
        project, results = Path(folder), []
        write_archive(project / "data/seismic/surveys")
        print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
        for kind, times in asyncio.run(time_calls(project)).items():
            limit = 50 if kind.startswith("repeat") else 200
            figure = f"median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms"
            results.append(verdict(f"Call, {kind}", figure, f"{limit} ms", max(times) < limit))
        cold = tieout("run", project)
        results.append(
            verdict(f"{SURVEYS:,} surveys", cold, "60 s, 1,000 MB", cold.seconds < 60 and cold.peak_mb < 1000)
        )
        print(f"Load average {os.getloadavg()[0]:.1f}")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
