"""Wall time and peak memory of a command, with all its child processes."""

import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_mb: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s" + (f", {self.peak_mb:,.0f} MB" if self.peak_mb else "")


def measure(command: Sequence[str | Path], exit_codes: Sequence[int] = (0,)) -> Cost:
    """Memory is the sum of resident sizes, sampled every 100 ms."""
    started, peak = time.perf_counter(), 0
    with psutil.Popen([str(part) for part in command], stdout=subprocess.DEVNULL) as process:
        while True:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))
            with suppress(psutil.TimeoutExpired):
                code = process.wait(0.1)
                break
    if code not in exit_codes:
        sys.exit(f"{command} exited {code}")
    return Cost(time.perf_counter() - started, peak / 1e6)


def tieout(command: str, project: Path, *arguments: str) -> Cost:
    """The cost of one tieout command."""
    return measure([Path(sys.executable).with_name("tieout"), command, "--project", project, *arguments], (0, 1))


def verdict(name: str, figure: object, target: str, holds: bool) -> bool:
    """Print one line of a report."""
    print(f"{'holds' if holds else 'SHORT'}  {name}: {figure} (target: {target})", flush=True)
    return holds
